//! Three units in four are standing idle at any time. Those are left alone until something concerns them.

use bevy_ecs::prelude::*;

use crate::{
    rules::{Minutes, Point, reaction::Nerve, troops::Arm},
    sim::world::{Action, Block, Clock, Condition, Deed, Disturbed, Field, Game, ROUND, STEP, Stance, Tether},
};

/// Minutes between the looks that a unit on the move takes at who is on its ground. One that stands looks on a round,
/// when it can see those who are far from the enemy too.
const DRESSES_EVERY: u32 = 2;
/// Minutes between a battery's choices of target.
const LAYS_EVERY: u32 = 4;
/// Rounds between the looks of a unit at rest with no foe in sight: near the enemy, and far from him.
const LOOKS_EVERY: [u32; 2] = [3, 12];
/// Metres.
const A_MINUTES_MOVE: f32 = 100.0;

/// Minutes since its last turn, among units that take turns at something.
fn since_its_turn(me: &Block, now: Minutes, every: u32) -> u32 {
    (now.whole() + me.id.0) % every
}

pub fn dresses(me: &Block, now: Minutes) -> bool {
    let since = if me.moved == Point::ZERO { now.whole() % ROUND } else { since_its_turn(me, now, DRESSES_EVERY) };
    me.span > 1 || (me.formed() && since == 0)
}

pub fn lays(me: &Block, now: Minutes) -> bool {
    since_its_turn(me, now, LAYS_EVERY) == 0
}

/// One search for each brigade on the move, in place of several for each of its units.
fn look_out(game: &Game, field: &mut Field, reach: f32) {
    for units in
        field.acting.chunk_by(|one, next| field.blocks[one.index()].command == field.blocks[next.index()].command)
    {
        let (blocks, first) = (units.iter().map(|id| &field.blocks[id.index()]), &field.blocks[units[0].index()]);
        if blocks.clone().any(|block| block.moved != Point::ZERO) && !blocks.clone().any(|block| block.sees_a_foe) {
            let (low, high) =
                blocks.fold((first.at, first.at), |(low, high), block| (low.min(block.at), high.max(block.at)));
            let (id, around) = (first.command, reach + low.distance(high) / 2.0);
            let clear = !field.any_near(game.cast[id].side.enemy(), low.midpoint(high), around, |_| true);
            field.leaders[id.index()].clear_for = if clear { reach } else { 0.0 };
        }
    }
}

/// Finds who is awake: those with something to do, those whose look is due, and those with an enemy moving near.
pub fn wake((game, clock, disturbed): (Res<Game>, Res<Clock>, Res<Disturbed>), mut field: ResMut<Field>) {
    let (rules, now, field) = (game.rules(), clock.now, &mut *field);
    let reach = rules.tactics.notice.0.max(if clock.night { rules.campaign.sleeps_apart.0 } else { 0.0 });
    look_out(&game, field, reach + A_MINUTES_MOVE);
    let mut awake = std::mem::take(&mut field.is_awake);
    awake.fill(clock.turned == now);
    disturbed.0.iter().for_each(|id| awake[id.index()] = true);
    for me in field.acting() {
        awake[me.id.index()] |= me.rests_until.is_none_or(|until| until <= now) | field.leader(me.command).alarmed;
        if me.moved != Point::ZERO || matches!(me.deed, Deed::Charge(_)) {
            field.each_enemy_near(me, reach, |enemy| awake[enemy.id.index()] = true);
        }
    }
    field.awake.clear();
    field.awake.extend(field.acting.iter().filter(|id| awake[id.index()]));
    field.is_awake = awake;
}

/// Gives a unit that wakes the good of the minutes for which it was left alone.
pub fn make_up(game: &Game, me: &Block, now: Minutes, condition: &mut Condition, action: &mut Action) {
    let Some(since) = action.idle_since.take() else { return };
    let until = now - Minutes::new(me.span.into());
    let in_peace = condition.last_hit.map_or(since, |hit| since.max(hit + game.rules().combat.under_fire_for));
    let minutes = (until - in_peace).as_f32();
    condition.recover(game.rules(), minutes);
    condition.draw_powder(game, if me.wagons_empty { 0.0 } else { minutes });
    action.lasted = action.lasted.saturating_add((until - since).whole() as u16);
}

/// Puts it to rest if it had no wish to move, and would do the same nothing until its next look or its next change.
pub fn settle(
    (me, alert): (&Block, bool),
    now: Minutes,
    stirs: bool,
    (stance, condition): (&Stance, &Condition),
    action: &mut Action,
) {
    let still = !stirs && me.moved == Point::ZERO && stance.facing == me.facing && action.waited == 0;
    let idle = still
        && matches!(action.deed, Deed::Stand | Deed::ToStation)
        && stance.formation == me.fighter.formation
        && action.headlong_until <= now
        && matches!(condition.tether, Tether::InHand)
        && !me.engaged
        && (me.arm() != Arm::Horse || action.foe.is_none());
    action.idle_since = idle.then_some(now);
    action.rests_until = idle.then(|| {
        let rally = if condition.nerve == Nerve::Steady { now } else { condition.next_rally.max(now + STEP) };
        let changes = [stance.formed_at, condition.blown_until, action.opens_until, rally];
        let to_come = changes.into_iter().chain(action.rests_until).filter(|&time| time > now);
        to_come.fold(next_look(me, alert, now, action), Minutes::min)
    });
}

fn next_look(me: &Block, alert: bool, now: Minutes, action: &Action) -> Minutes {
    if me.arm() == Arm::Guns && alert {
        return now + Minutes::new(LAYS_EVERY - since_its_turn(me, now, LAYS_EVERY));
    }
    let at_ease = action.foe.is_none() && (action.rests_until.is_some() || dresses(me, now));
    let (round, every) = (now.whole() / ROUND, if at_ease { LOOKS_EVERY[usize::from(!alert)] } else { 1 });
    Minutes::new((round + every - (round + me.id.0) % every) * ROUND)
}
