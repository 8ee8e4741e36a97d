//! Copies the truth into `Field`, and finds who is near enough to the enemy to act every minute.

use bevy_ecs::prelude::*;

use crate::{
    journal::{frame::Presence, mission::Task},
    rules::{
        Minutes, Point, Rulebook,
        combat::Fighter,
        ratings::{Skill, bravery_of_ten, share_of_best},
        space::footprint,
        troops::{Arm, Ground},
    },
    scenario::cast::UnitId,
    sim::world::{
        Action, Alert, Block, Bravery, Clock, Condition, Disturbed, Duty, Field, Game, Holder, Leader, Ranks, STEP,
        Scodit, Stance, Station, Training, by_id,
    },
};

/// Metres: beyond cannon shot, and more than horse can cover in a round.
const ALERT_WITHIN: f32 = 2000.0;
/// Metres: more than foot can cover in a round.
const STUMBLES_ON: f32 = 600.0;

type UnitParts<'a> = (&'a Stance, &'a Ranks, &'a Condition, &'a Training, &'a Station, &'a Action);

pub fn survey(
    (game, clock): (Res<Game>, Res<Clock>),
    (mut field, mut alert, mut disturbed): (ResMut<Field>, ResMut<Alert>, ResMut<Disturbed>),
    mut units: Query<UnitParts>,
    mut posts: Query<(&Holder, &Duty)>,
    mut officers: Query<(&Scodit, &Bravery)>,
) {
    let (units, posts, officers) = (by_id(&mut units), by_id(&mut posts), by_id(&mut officers));
    let (field, cast) = (&mut *field, &game.cast);
    let block = |id: UnitId| block(&game, clock.now, id, units.get(id));
    let refresh = |old: &mut Block, was_awake: bool| match old.rests_until {
        Some(until) if !was_awake && !old.under_fire && until > clock.now => old.span = 1,
        _ => *old = block(old.id),
    };
    if field.blocks.is_empty() {
        field.blocks.extend(cast.unit_ids().map(block));
        field.is_awake.resize(cast.units.len(), false);
    } else if clock.now - clock.last_round.0 <= STEP {
        // Those who are not alert change only on a round, so they are looked at then and the minute after.
        field.blocks.iter_mut().zip(&field.is_awake).for_each(|(old, &was_awake)| refresh(old, was_awake));
    } else {
        field.acting.iter().for_each(|id| refresh(&mut field.blocks[id.index()], field.is_awake[id.index()]));
    }
    disturbed.0.drain(..).for_each(|id| field.blocks[id.index()] = block(id));
    field.acting.clear();
    field.leaders.clear();
    field.given_way.take();
    for id in cast.command_ids() {
        let (acts, from) = (clock.round() || alert.of(id), field.acting.len());
        let mut quiet = true;
        for block in cast[id].units.iter().take_while(|_| acts).map(|unit| &field.blocks[unit.index()]) {
            if block.present {
                let plays = block.arm() == Arm::Guns && block.firing();
                quiet &= (block.rests_until.is_some() || plays) && !block.sees_a_foe;
                field.acting.push(block.id);
            }
        }
        let (holder, duty) = posts.get(id);
        let officer = officers.get(holder.officer);
        let (quiet, alert) = (quiet && field.acting.len() > from, alert.of(id));
        field.leaders.push(Leader { quiet, alert, ..leader(game.rules(), clock.now, holder, duty, officer) });
    }
    #[cfg(test)]
    field.acting().for_each(|kept| assert_eq!(*kept, block(kept.id), "a unit at rest was changed, and not roused"));
    field.index_acting();
    if clock.round() {
        sound_the_alert(&game, &clock, field, &mut alert);
    }
}

fn block(
    game: &Game,
    now: Minutes,
    id: UnitId,
    (stance, ranks, condition, training, station, action): UnitParts,
) -> Block {
    let (rules, unit, ground) = (game.rules(), &game.cast[id], game.terrain().ground(stance.at));
    let (width, depth) = footprint(rules, unit.troops.arm, stance.formation, ranks.men, ranks.guns);
    Block {
        id,
        side: unit.side,
        command: unit.command,
        present: stance.presence == Presence::Present,
        at: stance.at,
        facing: stance.facing,
        moved: stance.moved,
        half_width: width / 2.0,
        depth,
        fighter: Fighter {
            troops: unit.troops,
            formation: stance.formation,
            forming: stance.formed_at > now,
            men: ranks.men,
            guns: ranks.guns,
            training: training.rounded(),
            nerve: condition.nerve,
            fatigue: condition.fatigue,
            blown: condition.blown_until > now,
            short_of_powder: condition.powder <= rules.combat.powder_short_at,
            ground: if stance.dug_in && ground == Ground::Open { Ground::Breastwork } else { ground },
        },
        began: ranks.began,
        fit: condition.fit(rules, ranks),
        starving: condition.is_starving(rules),
        wagons_empty: condition.drawn >= rules.supply.powder_carried,
        marched: condition.marched,
        span: 1,
        deed: action.deed,
        manner: station.manner,
        engaged: action.foe.is_some_and(|(_, gap)| gap < rules.tactics.musket_shot),
        under_fire: condition.last_hit.is_some_and(|hit| now - hit <= rules.combat.under_fire_for),
        sees_a_foe: action.foe.is_some(),
        rests_until: action.rests_until,
        balk: action.balk,
    }
}

fn leader(
    rules: &Rulebook,
    now: Minutes,
    holder: &Holder,
    duty: &Duty,
    (scodit, bravery): (&Scodit, &Bravery),
) -> Leader {
    let in_charge = holder.present() && holder.free_at <= now;
    let presence = rules.reactions.officers_presence + share_of_best(bravery_of_ten(bravery.0));
    Leader {
        officer: holder.officer,
        present: holder.present(),
        at: holder.at,
        morale_modifier: if in_charge { scodit.morale_modifier(rules) } else { rules.reactions.leaderless },
        offence: scodit[Skill::Offence],
        defence: scodit[Skill::Defence],
        presence: if in_charge { presence } else { 0.0 },
        road: duty.road,
        progress: duty.progress,
        task: duty.own.task,
        retreating: duty.mission.task == Task::Withdraw,
        quiet: false,
        alert: false,
        alarmed: false,
        clear_for: 0.0,
    }
}

fn sound_the_alert(game: &Game, clock: &Clock, field: &mut Field, alert: &mut Alert) {
    for id in game.cast.command_ids() {
        let threatened = |at: Point| {
            // An enemy whom nobody could notice must not change how they are stepped.
            let guns_going = clock.fights.iter().any(|fight| fight.at.distance(at) < game.rules().battle.one_fight);
            let noticed = |enemy: &Block| {
                guns_going
                    || enemy.at.distance(at) < STUMBLES_ON
                    || (!enemy.lies_hidden() && game.terrain().in_sight(at, enemy.at))
            };
            field.any_near(game.cast[id].side.enemy(), at, ALERT_WITHIN, noticed)
        };
        let (leader, enemy) = (field.leader(id).at, game.cast[id].side.enemy());
        let near = !clock.night
            && (threatened(leader)
                || (field.any_near(enemy, leader, ALERT_WITHIN + field.spread(game, id, leader), |_| true)
                    && field.under(game, id).any(|block| threatened(block.at))));
        // They are owed the minutes since they last acted, whichever way they go on from here.
        let was = std::mem::replace(&mut alert.0[id.index()], near);
        let span = if was { 1 } else { clock.last_round.1 };
        game.cast[id].units.iter().for_each(|unit| field.blocks[unit.index()].span = span);
        let leader = &mut field.leaders[id.index()];
        (leader.alert, leader.alarmed) = (near, near && !was);
    }
}
