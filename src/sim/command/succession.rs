//! Officers are hit, taken or run away, and others step into their places.

use bevy_ecs::prelude::*;

use crate::{
    journal::{Event, EventId, What, event::Fate, frame::Presence, question::Phase},
    rules::{
        Minutes, Point,
        dice::{Dice, Purpose},
        ratings::AVERAGE,
    },
    scenario::cast::{CommandId, OfficerId, SideId},
    sim::world::{Block, Bravery, Clock, Condition, Desk, Field, Fitness, Game, Holder, Id, Log, Mind, SPAWNED},
};

/// Minutes between throws for an officer's safety.
const RISK_EVERY: u32 = 2;
const HUNTED_EVERY: u32 = 60;

type Officers<'w, 's> = Query<'w, 's, (&'static Id<CommandId>, &'static mut Holder, &'static mut Mind)>;

fn holder_of<'a>(game: &Game, officers: &'a Officers, id: CommandId) -> &'a Holder {
    officers.get(game.entity(id)).expect(SPAWNED).1
}

/// One post at a time, since a fall changes who holds the posts beneath it.
pub fn fall_and_succeed(
    (game, clock, field): (Res<Game>, Res<Clock>, Res<Field>),
    mut log: ResMut<Log>,
    mut officers: Officers,
    mut conditions: Query<&mut Condition>,
    mut bodies: Query<(&Bravery, &mut Fitness)>,
    mut desks: Query<&mut Desk>,
) {
    let on_land = game.kind().on_land();
    let throws = on_land && clock.every(RISK_EVERY);
    if on_land && !throws && !clock.round() {
        return;
    }
    let is_exposed = |id: CommandId| throws && field.contact(id).alert && !game.post(id).garrison;
    let at_risk = officers.iter().filter(|(id, holder, _)| holder.leaving.is_some() || is_exposed(id.0));
    let mut at_risk: Vec<_> = at_risk.map(|(id, ..)| id.0).filter(|&id| field.leader(id).present).collect();
    at_risk.sort_unstable();
    for id in at_risk {
        let (_, mut holder, _) = officers.get_mut(game.entity(id)).expect(SPAWNED);
        let leaving = holder.leaving.is_some().then(|| holder.leaving.take()).flatten();
        let chance = || {
            let (&bravery, fitness) = bodies.get_mut(game.entity(holder.officer)).expect(SPAWNED);
            (is_exposed(id) && holder.present())
                .then(|| befalls(&game, &field, (id, &holder), bravery, fitness.into_inner(), clock.now))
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
                if holder_of(&game, &officers, post).officer != field.leader(post).officer {
                    let mut desk = desks.get_mut(game.entity(post)).expect(SPAWNED);
                    (desk.overruled, desk.dice) = (None, None);
                }
            }
        }
    }
}

/// He is far from any formed friend, with the enemy on both sides of him.
fn is_cut_off(game: &Game, field: &Field, side: SideId, at: Point) -> bool {
    let within = game.rules().officers.cut_off_within.0;
    let is_opposite = |one: &Block| {
        field.any_near(side.enemy(), at, within, |other| other.formed() && (one.at - at).dot(other.at - at) < 0.0)
    };
    !field.any_near(side, at, within, Block::formed)
        && field.nearest(side.enemy(), at, within, Block::formed).is_some_and(is_opposite)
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
    if now.whole().is_multiple_of(HUNTED_EVERY) && is_cut_off(game, field, side, holder.at) {
        let is_found = game.dice(Purpose::Wound, holder.officer.0, now, 1).chance(rules.found_when_cut_off);
        return is_found.then_some(Fate::Captured);
    }
    if field.contact(id).is_quiet && !field.under(game, id).any(|block| block.under_fire) {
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
    let is_in_front = game.cast[id].subordinates.is_empty() || rules.fights_in_front(bravery.0);
    let minutes = RISK_EVERY as f32 * if is_in_front { 1.0 } else { rules.senior_risk };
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
    let (cast, holder_of) = (&game.cast, |id| holder_of(game, officers, id));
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
            // One who has only led a few squadrons does not pass over the commander of a corps.
            let is_slight =
                |sub: &CommandId| cast[*sub].men * cast[vacant].subordinates.len() as u32 * 2 < cast[vacant].men;
            all.min_by_key(|sub| (stand_in(sub), !at_hand(sub), cast.chain(*sub).count(), is_slight(sub)))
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
    officers.get_mut(game.entity(vacant)).expect(SPAWNED).1.heir = None;
    let fallen = holder_of(game, officers, vacant).clone();
    let stands_in =
        |officer: OfficerId, at| Holder { officer, at, off_day: false, defeats: 0, free_at: log.now + delay, ..fallen };
    let successor = match next {
        NextInLine::Deputy(deputy) => Some(stands_in(deputy, fallen.at)),
        NextInLine::Subordinate(sub) => {
            Some(Holder { free_at: log.now + delay + delay, defeats: 0, ..holder_of(game, officers, sub).clone() })
        }
        NextInLine::Colonel => game.post(vacant).branch.iter().flat_map(|&each| &cast[each].units).find_map(|&unit| {
            let mut condition = conditions.get_mut(game.entity(unit)).expect(SPAWNED);
            let free = field[unit].present
                && cast[unit].colonel != fallen.officer
                && !std::mem::replace(&mut condition.colonel_promoted, true);
            free.then(|| stands_in(cast[unit].colonel, field[unit].at))
        }),
    };
    let (_, mut holder, mut mind) = officers.get_mut(game.entity(vacant)).expect(SPAWNED);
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
