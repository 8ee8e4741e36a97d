//! Orders between leaders, and from a leader to the men who can hear him.

use bevy_ecs::prelude::*;

use crate::{
    journal::{
        What,
        event::{Carrier, Mishap},
        mission::Mission,
    },
    rules::Minutes,
    sim::{
        command::hand_in,
        world::{Brigade, Desk, Duty, Field, Figure, Game, Letter, Log, Mind, Rider, SPAWNED},
    },
};

/// A shout is heard at once. Further off, a boy runs with it.
pub fn carry(
    mut commands: Commands,
    (game, field): (Res<Game>, Res<Field>),
    mut log: ResMut<Log>,
    mut runners: Query<(Entity, &mut Rider)>,
    mut officers: Query<(&mut Desk, &mut Mind)>,
) {
    let mut abroad: Vec<_> = runners.iter_mut().filter(|(_, runner)| runner.held_until < log.now).collect();
    abroad.sort_by_key(|(_, runner)| runner.id);
    for (entity, mut runner) in abroad {
        let receiver = field.leader(runner.to);
        let shouted = matches!(&runner.letter, Letter::Order(order) if order.by == Carrier::Voice);
        let near = shouted || runner.at.distance(receiver.at) < game.rules().skirmish.close;
        let way =
            (receiver.present && !near).then(|| game.terrain().streets.route(runner.at, receiver.at)?.pop()).flatten();
        if let Some(next) = way {
            runner.at = runner.at.move_towards(next, game.rules().skirmish.runner_pace * game.step().as_f32());
            continue;
        }
        let (mut desk, mut mind) = officers.get_mut(game.entity(runner.to)).expect(SPAWNED);
        hand_in(
            &runner,
            &mut log,
            receiver.officer,
            (!receiver.present || !near).then_some(Mishap::NobodyThere),
            (&mut desk, &mut mind),
        );
        commands.entity(entity).despawn();
    }
}

/// A new order is an event. Those who missed it pick it up when they come within earshot.
pub fn shout(
    (game, field): (Res<Game>, Res<Field>),
    mut log: ResMut<Log>,
    mut officers: Query<(&Duty, &mut Brigade)>,
    mut figures: Query<&mut Figure>,
) {
    for id in game.cast.command_ids() {
        let ((duty, mut drill), leader) = (officers.get_mut(game.entity(id)).expect(SPAWNED), field.leader(id));
        let (first, mut heard) = (drill.mission.is_none(), 0);
        for block in field
            .under(&game, id)
            .filter(|block| first || (leader.present && block.at.distance(leader.at) <= game.rules().skirmish.shout))
        {
            // Until he is told otherwise, a man keeps the place that he began in.
            let order = if duty.since == Minutes::ZERO { Mission { at: block.at, ..duty.own } } else { duty.own };
            let mut figure = figures.get_mut(game.entity(block.id)).expect(SPAWNED);
            if figure
                .order
                .is_none_or(|known| duty.since > Minutes::ZERO && (known.task, known.at) != (order.task, order.at))
            {
                figure.order = Some(order);
            }
            heard += 1;
        }
        if drill.mission.replace(duty.own) != Some(duty.own)
            && duty.since > Minutes::ZERO
            && leader.present
            && heard > 1
        {
            let of = field.under(&game, id).count() as u16 - 1;
            log.write(
                duty.cause,
                leader.at,
                What::Shouts { officer: leader.officer, mission: duty.own, heard: heard - 1, of },
            );
        }
    }
}
