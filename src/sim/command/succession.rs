//! Officers are hit, taken or run away, and others step into their places.

use bevy_ecs::prelude::*;

use crate::{
    journal::{Event, EventId, What, event::Fate, frame::Presence, question::Phase},
    rules::{
        Minutes,
        dice::{Dice, Purpose},
        ratings::AVERAGE,
    },
    scenario::cast::{CommandId, OfficerId},
    sim::world::{
        Alert, Bravery, ById, Clock, Condition, Desk, Field, Fitness, Game, Holder, Log, Mind, SPAWNED, by_id,
    },
};

/// Minutes between throws for an officer's safety.
const RISK_EVERY: u32 = 2;

type Posts = (&'static mut Holder, &'static mut Mind);
type Officers<'w, 's> = ById<'w, 's, Posts>;

/// One post at a time, since a fall changes who holds the posts beneath it.
pub fn fall_and_succeed(
    (game, clock, field, alert): (Res<Game>, Res<Clock>, Res<Field>, Res<Alert>),
    mut log: ResMut<Log>,
    mut officers: Query<Posts>,
    mut conditions: Query<&mut Condition>,
    mut bodies: Query<(&Bravery, &mut Fitness)>,
    mut desks: Query<&mut Desk>,
) {
    let on_land = game.kind().on_land();
    if on_land
        && clock.called != clock.now
        && (!clock.every(RISK_EVERY) || (!clock.round() && field.acting().next().is_none()))
    {
        return;
    }
    let (mut officers, mut bodies) = (by_id(&mut officers), by_id(&mut bodies));
    for id in game.cast.command_ids().filter(|&id| field.leader(id).present) {
        let (holder, _) = officers.get_mut(id);
        let (leaving, exposed) =
            (holder.leaving.take(), on_land && alert.of(id) && !game.post(id).garrison && holder.present());
        let chance = || {
            let (&bravery, fitness) = bodies.get_mut(holder.officer);
            (exposed && clock.every(RISK_EVERY))
                .then(|| befalls(&game, &field, (id, holder), bravery, fitness, clock.now))
                .flatten()
        };
        let Some(fate) = leaving.map(|(fate, _)| fate).or_else(chance) else {
            continue;
        };
        let fall = log.write(leaving.map(|(_, cause)| cause), holder.at, What::Falls { officer: holder.officer, fate });
        if matches!(fate, Fate::Wounded { .. }) {
            holder.free_at = clock.now + game.setting.a_move();
        } else {
            succeed(&game, &field, id, fall, &mut log, &mut officers, &mut conditions);
            // The umpire ruled on the man, and not on his post.
            for &post in &game.post(id).branch {
                if officers.get(post).0.officer != field.leader(post).officer {
                    let mut desk = desks.get_mut(game.entity(post)).expect(SPAWNED);
                    (desk.overruled, desk.dice) = (None, None);
                }
            }
        }
    }
}

fn befalls(
    game: &Game,
    field: &Field,
    (id, holder): (CommandId, &Holder),
    bravery: Bravery,
    fitness: &mut Fitness,
    now: Minutes,
) -> Option<Fate> {
    let (rules, side) = (&game.rules().officers, game.cast[id].side);
    if field.leader(id).quiet && !field.under(game, id).any(|block| block.under_fire) {
        return None;
    }
    let (mut exposure, mut escorted) = (0.0f32, false);
    field.each_near(side, holder.at, rules.among_troops.0, |block| {
        escorted |= block.formed();
        if block.under_fire {
            let heat = if block.engaged { 1.0 } else { rules.cannonade_risk };
            exposure = exposure.max(heat * (rules.thick_of_it - block.at.distance(holder.at) / rules.among_troops.0));
        }
    });
    let beset = !escorted && field.any_near(side.enemy(), holder.at, rules.beset.0, |block| block.formed());
    if exposure == 0.0 && !beset {
        return None;
    }
    let mut dice = game.dice(Purpose::Wound, holder.officer.0, now, 0);
    let minutes = RISK_EVERY as f32 * if game.cast[id].subordinates.is_empty() { 1.0 } else { rules.senior_risk };
    let escort = if game.cast[id].superior.is_none() { rules.senior_risk } else { 1.0 };
    if beset && dice.chance(minutes * escort * rules.capture_chance) {
        return Some(Fate::Captured);
    }
    if !dice.chance(minutes * rules.hit_chance * exposure * f32::from(bravery.0) / f32::from(AVERAGE)) {
        return None;
    }
    Some(hit(game, fitness, &mut dice))
}

pub fn hit(game: &Game, fitness: &mut Fitness, dice: &mut Dice) -> Fate {
    let rules = &game.rules().officers;
    if dice.chance(rules.killed_share) {
        return Fate::Killed;
    }
    fitness.wound(if dice.chance(rules.grave_share) { dice.two().total() } else { dice.d(6) })
}

/// Who is next in line for a post.
enum NextInLine {
    Deputy(OfficerId),
    Subordinate(CommandId),
    /// A unit's commander, if any is left.
    Colonel,
}

fn next_in_line(game: &Game, officers: &Officers, vacant: CommandId, captured: bool) -> NextInLine {
    let (cast, holder_of) = (&game.cast, |id: CommandId| officers.get(id).0);
    let fallen = holder_of(vacant);
    let free = |sub: &CommandId| {
        let holder = holder_of(*sub);
        holder.present() && holder.leaving.is_none() && !game.post(*sub).garrison
    };
    let at_hand = |sub: &CommandId| {
        game.scale().successor_within.is_none_or(|reach| holder_of(*sub).at.distance(fallen.at) < reach)
    };
    // A chief of staff shares his commander's capture.
    let deputy = cast[vacant].deputy.filter(|_| fallen.officer == cast[vacant].officer && !captured);
    // A colonel who has just stepped into a senior post does not pass over the generals.
    let stand_in = |sub: &CommandId| holder_of(*sub).officer.index() >= cast.commands.len();
    let senior = match (fallen.heir, deputy) {
        (Some(heir), _) if cast[vacant].chief_of_staff == Some(heir) => return NextInLine::Deputy(heir),
        (Some(heir), _) => cast.command_ids().find(|&id| id != vacant && holder_of(id).officer == heir),
        (None, Some(deputy)) => return NextInLine::Deputy(deputy),
        // An army goes to a general, however junior or far off.
        (None, None) if cast[vacant].superior.is_none() => {
            let all = game.post(vacant).branch.iter().copied().skip(1).filter(free);
            all.min_by_key(|sub| (stand_in(sub), !at_hand(sub), cast.chain(*sub).count()))
        }
        (None, None) => cast[vacant].subordinates.iter().copied().filter(free).filter(at_hand).min_by_key(stand_in),
    };
    senior.map_or(NextInLine::Colonel, NextInLine::Subordinate)
}

/// A deputy or the senior subordinate steps up, and his own post is filled in turn, down to a unit's commander.
fn succeed(
    game: &Game,
    field: &Field,
    vacant: CommandId,
    fall: EventId,
    log: &mut Log,
    officers: &mut Officers,
    conditions: &mut Query<&mut Condition>,
) {
    let (cast, delay) =
        (&game.cast, if game.kind().on_land() { game.rules().officers.succession } else { game.setting.a_move() });
    let captured = matches!(log.events.last(), Some(Event { what: What::Falls { fate: Fate::Captured, .. }, .. }));
    let next = next_in_line(game, officers, vacant, captured);
    officers.get_mut(vacant).0.heir = None;
    let fallen = officers.get(vacant).0.clone();
    let stands_in =
        |officer: OfficerId, at| Holder { officer, at, off_day: false, defeats: 0, free_at: log.now + delay, ..fallen };
    let successor = match next {
        NextInLine::Deputy(deputy) => Some(stands_in(deputy, fallen.at)),
        NextInLine::Subordinate(sub) => {
            Some(Holder { free_at: log.now + delay + delay, defeats: 0, ..officers.get(sub).0.clone() })
        }
        NextInLine::Colonel => game.post(vacant).branch.iter().flat_map(|&each| &cast[each].units).find_map(|&unit| {
            let mut condition = conditions.get_mut(game.entity(unit)).expect(SPAWNED);
            let free = field[unit].present
                && cast[unit].colonel != fallen.officer
                && !std::mem::replace(&mut condition.colonel_promoted, true);
            free.then(|| stands_in(cast[unit].colonel, field[unit].at))
        }),
    };
    let (holder, mind) = officers.get_mut(vacant);
    let Some(successor) = successor else {
        holder.presence = Presence::Gone;
        return;
    };
    // The staff and its papers remain, but the plan was in the fallen man's head.
    let plan = mind.plan.take().filter(|plan| plan.phase == Phase::Retreat);
    (*holder, *mind) = (successor, Mind { plan, summons_answered: mind.summons_answered, ..Mind::default() });
    log.write(Some(fall), holder.at, What::Succeeds { officer: holder.officer, command: vacant });
    if let NextInLine::Subordinate(sub) = next {
        succeed(game, field, sub, fall, log, officers, conditions);
    }
}
