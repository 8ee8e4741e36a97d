//! A unit that has rallied far from its brigadier is out of his hand: he sends for it, and its commander throws.

use bevy_ecs::prelude::*;

use super::orders::write_order;
use crate::{
    journal::mission::{Mission, Task},
    rules::{Minutes, measure::toward, orders::Reading, ratings::Skill},
    sim::{
        generals::{Reader, read},
        world::{
            Assignment, Behaviour, Characters, Clock, Condition, Control, Duty, Field, Game, Holder, Letter, Log,
            Rider, SPAWNED,
        },
    },
};

/// Metres.
const A_UNITS_FRONT: f32 = 200.0;

pub fn recall(
    mut commands: Commands,
    (game, field): (Res<Game>, Res<Field>),
    mut clock: ResMut<Clock>,
    mut log: ResMut<Log>,
    characters: Characters,
    officers: Query<(&Holder, &Duty)>,
    mut units: Query<(&mut Condition, &mut Assignment)>,
) {
    let (rules, now) = (game.rules(), clock.now);
    for block in field.acting().filter(|block| block.formed() && !block.under_command) {
        let (mut condition, mut assignment) = units.get_mut(game.entity(block.id)).expect(SPAWNED);
        let (holder, duty) = officers.get(game.entity(block.command)).expect(SPAWNED);
        let colonel = game.cast[block.id].colonel;
        match &condition.control {
            Control::Strayed(_) if holder.at.distance(block.at) < rules.orders.detached_beyond.0 / 2.0 => {
                condition.control = Control::UnderCommand
            }
            Control::Strayed(due) if *due <= now && holder.present() => {
                let mission = Mission::new(Task::March, holder.at, toward(block.at, holder.at), A_UNITS_FRONT);
                let (post, cause) = (block.command, condition.cause.or(duty.cause).unwrap_or_default());
                let clarity = characters.staff_work(post, holder.officer);
                let order =
                    write_order(&mut log, holder, clarity, colonel, (mission, Vec::new()), cause, *due > Minutes::ZERO);
                commands.spawn(Rider::mount(&mut clock, post, post, holder.at, Letter::Recall(block.id, order)));
                condition.control = Control::Strayed(now + Minutes::HOUR);
            }
            Control::Reading(order, due) if *due <= now => {
                let ratings = characters.ratings(colonel);
                let reader = Reader {
                    officer: colonel,
                    ratings: &ratings,
                    senders_personality: characters.ratings(order.from)[Skill::Personality],
                    at: block.at,
                    off_day: false,
                    slighted: false,
                    dice: None,
                    under_fire: block.under_fire,
                };
                let (reading, understood, _) = read(&game, &mut log, &reader, order);
                condition.control = match reading {
                    Reading::Obey => Control::UnderCommand,
                    Reading::Dither => Control::Reading(order.clone(), now + rules.decisions.a_move),
                    Reading::Clarify => Control::Strayed(now + rules.decisions.a_move),
                    Reading::Mistake | Reading::Ignore => Control::Strayed(now + Minutes::HOUR),
                };
                if let Some(mission) = understood.first().filter(|_| reading == Reading::Mistake) {
                    let place = Some((mission.at, mission.facing));
                    *assignment = Assignment { place, behaviour: Behaviour::Support, ..Assignment::default() };
                }
            }
            _ => {}
        }
    }
}
