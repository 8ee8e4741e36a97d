//! Units' tests of nerve: losses, frights, panic and rallying.

use bevy_ecs::prelude::*;

use super::morale_checks::MoraleChecks;
use crate::{
    journal::{event::UnitFate, frame::Presence},
    rules::{
        Minutes,
        modifier::Reason,
        reaction::{Nerve, Occasion, Trait},
    },
    sim::world::{
        Activity, Block, Bravery, Busy, Clock, Control, Field, Game, Log, SPAWNED, Shock, Shocks, Struck, Troop,
    },
};

/// Minutes between tests for a unit that is caught.
const SUMMONED_EVERY: u32 = 3;
/// Metres from the edge of the map.
const AT_THE_EDGE: f32 = 40.0;

pub fn count_losses(
    (game, field, busy): (Res<Game>, Res<Field>, Res<Busy>),
    mut log: ResMut<Log>,
    (mut shocks, mut struck): (ResMut<Shocks>, ResMut<Struck>),
    mut units: Query<Troop>,
) {
    let rules = game.rules();
    struck.0.extend(busy.deciding.iter().filter(|&&id| !field[id].formed()));
    struck.0.sort_unstable();
    struck.0.dedup();
    for me in struck.0.drain(..).map(|id| &field[id]) {
        let mut troop = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        if troop.condition.nerve == Nerve::Routed && matches!(troop.action.activity, Activity::Flee(_)) {
            let fugitives = troop.ranks.men as f32 * rules.reactions.fugitives;
            troop.ranks.scatter(fugitives);
        }
        if troop.ranks.men == me.fighter.men || troop.placement.presence == Presence::Gone {
            continue;
        }
        if let cause @ Some(_) = troop.lose_heart(rules, &mut log, me) {
            shocks.0.push(Shock { unit: me.id, occasion: Occasion::Losses, by: None, cause });
            if troop.ranks.men <= troop.ranks.began / rules.reactions.destroyed_at_one_in.max(1) {
                troop.leave(rules, &mut log, me, UnitFate::Destroyed, cause);
            }
        }
    }
}

pub fn stand_shocks(
    (game, clock, field): (Res<Game>, Res<Clock>, Res<Field>),
    mut log: ResMut<Log>,
    mut shocks: ResMut<Shocks>,
    mut units: Query<Troop>,
) {
    let (rules, now) = (game.rules(), clock.now);
    let morale_checks = MoraleChecks { game: &game, field: &field, now };
    // Panic adds to the list as it is worked through.
    let mut next = 0;
    while let Some(&shock) = shocks.0.get(next) {
        next += 1;
        let mut troop = units.get_mut(game.entity(shock.unit)).expect(SPAWNED);
        let braced = shock.occasion != Occasion::Losses && troop.condition.braced_until > now;
        if braced || troop.condition.nerve == Nerve::Routed || troop.placement.presence == Presence::Gone {
            continue;
        }
        troop.condition.braced_until = now + rules.decisions.a_move;
        let result = morale_checks.stands(&mut log, &troop, &shock);
        morale_checks.unnerve(&mut shocks, &mut troop, &field[shock.unit], result.nerve, result.event);
    }
    shocks.0.clear();
}

pub fn rally(
    (game, clock, field, busy): (Res<Game>, Res<Clock>, Res<Field>, Res<Busy>),
    mut log: ResMut<Log>,
    mut units: Query<(Troop, &Bravery)>,
) {
    let (rules, now) = (game.rules(), clock.now);
    let morale_checks = MoraleChecks { game: &game, field: &field, now };
    for me in busy.deciding.iter().map(|&id| &field[id]).filter(|block| block.fighter.nerve != Nerve::Steady) {
        let (mut troop, bravery) = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        let (nerve, cause, bravery) = (troop.condition.nerve, troop.condition.cause, (Trait::Bravery, bravery.0));
        if troop.placement.presence == Presence::Gone {
            continue;
        }
        if !nerve.formed() && clock.every(SUMMONED_EVERY) && morale_checks.is_caught(me, troop.action.blocked) {
            if !morale_checks.examine(&mut log, me, Occasion::LastStand, &[bravery], &[], (nerve, cause)).passed {
                troop.leave(rules, &mut log, me, UnitFate::Surrendered, cause);
            }
            continue;
        }
        let running = matches!(troop.action.activity, Activity::Flee(_) | Activity::GiveGround(_));
        let ahead = me.at + me.facing * AT_THE_EDGE;
        let at_the_edge = game.terrain().within(ahead) != ahead;
        let is_past_rallying = troop.condition.is_past_rallying(rules);
        let has_got_away = || {
            (is_past_rallying || troop.action.lasted > game.scale().routed_leave_after)
                && !field.any_near(me.side.enemy(), me.at, rules.reactions.got_away.0, Block::formed)
        };
        if nerve == Nerve::Routed && running && (at_the_edge || has_got_away()) {
            troop.leave(rules, &mut log, me, UnitFate::Dispersed, cause);
        }
        if troop.condition.next_rally > now || running || me.engaged || is_past_rallying {
            continue;
        }
        troop.condition.next_rally = morale_checks.next_rally(me);
        let counts = [
            (Reason::HeavyLosses, troop.ranks.steps.saturating_sub(1)),
            (Reason::RanBefore, troop.condition.routs.saturating_sub(1)),
            (Reason::OfficerAtHand, morale_checks.officer_at_hand(me).into()),
            morale_checks.fear(me),
        ];
        let traits = [(Trait::Morale, troop.morale.current), bravery];
        let result = morale_checks.examine(&mut log, me, Occasion::Rally, &traits, &counts, (nerve, cause));
        if result.passed {
            (troop.condition.nerve, troop.condition.cause, troop.condition.failed_rallies) =
                (result.nerve, Some(result.event), 0);
            if nerve == Nerve::FallingBack
                && me.at.distance(field.leader(me.command).at) > rules.orders.detached_beyond
                && matches!(troop.condition.control, Control::UnderCommand | Control::Strayed(_))
            {
                troop.condition.control = Control::Strayed(Minutes::ZERO);
            }
        } else if nerve == Nerve::Routed {
            troop.condition.failed_rallies += 1;
        }
    }
}
