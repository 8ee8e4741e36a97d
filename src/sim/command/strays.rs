//! A unit that has rallied far from its brigadier is out of his drill: he sends for it, and its commander throws.

use bevy_ecs::prelude::*;

use super::orders::write_order;
use crate::{
    journal::mission::{Mission, Task},
    rules::{Minutes, measure::toward, orders::Reading, ratings::Skill},
    sim::{
        generals::{Reader, read},
        world::{
            Characters, Clock, Condition, Duty, Field, Game, Holder, Letter, Log, Manner, Rider, SPAWNED, Station,
            Tether, by_id,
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
    mut units: Query<(&mut Condition, &mut Station)>,
) {
    let (rules, now, mut units) = (game.rules(), clock.now, by_id(&mut units));
    for block in field.acting().filter(|block| block.formed()) {
        let (condition, station) = units.get_mut(block.id);
        if matches!(condition.tether, Tether::InHand) {
            continue;
        }
        let (holder, duty) = officers.get(game.entity(block.command)).expect(SPAWNED);
        let colonel = game.cast[block.id].colonel;
        match &condition.tether {
            Tether::Strayed(_) if holder.at.distance(block.at) < rules.orders.detached_beyond.0 / 2.0 => {
                condition.tether = Tether::InHand
            }
            Tether::Strayed(due) if *due <= now && holder.present() => {
                let mission = Mission::new(Task::March, holder.at, toward(block.at, holder.at), A_UNITS_FRONT);
                let (post, cause) = (block.command, condition.cause.or(duty.cause).unwrap_or_default());
                let clarity = characters.staff_work(post, holder.officer);
                let order =
                    write_order(&mut log, holder, clarity, colonel, (mission, Vec::new()), cause, *due > Minutes::ZERO);
                commands.spawn(Rider::mount(&mut clock, post, post, holder.at, Letter::Recall(block.id, order)));
                condition.tether = Tether::Strayed(now + Minutes::HOUR);
            }
            Tether::Reading(order, due) if *due <= now => {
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
                condition.tether = match reading {
                    Reading::Obey => Tether::InHand,
                    Reading::Dither => Tether::Reading(order.clone(), now + rules.decisions.a_move),
                    Reading::Clarify => Tether::Strayed(now + rules.decisions.a_move),
                    Reading::Mistake | Reading::Ignore => Tether::Strayed(now + Minutes::HOUR),
                };
                if let Some(mission) = understood.first().filter(|_| reading == Reading::Mistake) {
                    let place = Some((mission.at, mission.facing));
                    *station = Station { place, manner: Manner::Support, ..Station::default() };
                }
            }
            _ => {}
        }
    }
}
