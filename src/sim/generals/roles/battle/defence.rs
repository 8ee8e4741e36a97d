//! Which ground to hold, and how to stand on it.

use super::{
    attack::re_form,
    forming,
    front::{fit, frontage},
    staff_map::StaffMap,
};
use crate::{
    journal::{
        mission::{Mission, Sector, Task},
        option::{ScoredOption, Stroke},
        question::{Choice, Tactic},
    },
    rules::{
        Point,
        keys::Consideration as For,
        measure::{least, toward},
        ratings::Skill,
        troops::{Arm, Ground},
    },
    sim::generals::knowledge::{
        enemy::{Enemy, SAME_FRONT},
        force::KnownBrigade,
        position::Position,
        situation::{ObjectiveKind, Orders, Situation},
    },
};

/// The first of his errors of judgement that is about ground.
const ABOUT_GROUND: usize = 8;
/// Metres outside the end of his line, and before it, where he looks for a covert.
const BESIDE: [f32; 4] = [150.0, 400.0, 650.0, -200.0];
const BEFORE: [f32; 4] = [450.0, 250.0, 700.0, 50.0];
/// Metres within which two lines are the same.
const SAME_LINE: f32 = 120.0;

/// The line that he holds or, on the march, would form on the head of his army.
pub fn present_line(situation: &Situation, enemy: Option<&Enemy>) -> Sector {
    let (rules, own) = (&situation.rules.front, &situation.own);
    let facing = enemy.map_or(situation.mission.facing, |enemy| enemy.line.sector.facing);
    if let Some(front) = situation.front().filter(|front| enemy.is_none() || front.facing.dot(facing) > SAME_FRONT) {
        return front;
    }
    let head = enemy.map_or(0.0, |enemy| {
        let out_of_range = rules.supports_behind.0.max(situation.rules.attack.stands_off.0 - enemy.gap);
        (own.at.distance(enemy.at) - enemy.gap - out_of_range).min(rules.second_line_to.0)
    });
    let natural = frontage(&situation.free_parts().line) * (1.0 - situation.doctrine.reserve);
    let theirs = enemy.map_or(0.0, |enemy| enemy.line.sector.frontage);
    Sector { at: own.at + facing * head.max(0.0), facing, frontage: theirs.min(natural * rules.stretches).max(natural) }
}

/// Whether an enemy coming from a place could reach what he guards without meeting a line.
pub fn uncovers(situation: &Situation, line: Sector, enemy: Point) -> bool {
    let (margin, goal) = (situation.rules.defence.covers_within.0, situation.objective);
    let (from, to) = (line.ahead(enemy), line.ahead(goal));
    let crosses = enemy.lerp(goal, from / (from - to).max(1.0));
    situation.objective_kind == ObjectiveKind::Guard
        && (to > margin / 2.0 || from < 0.0 || !line.spans(crosses, margin))
}

/// The line just before what he guards.
pub fn before_his_objective(situation: &Situation, line: Sector, enemy: Point) -> Sector {
    let facing = toward(situation.objective, enemy);
    let ahead = situation.rules.defence.before_his_charge.0.min(situation.objective.distance(enemy) / 2.0);
    Sector {
        at: situation.terrain.short_of_water(situation.objective, situation.objective + facing * ahead),
        facing,
        ..line
    }
}

/// The present line, and those that he could reach in time. A better Defence looks at more.
fn positions(situation: &Situation, enemy: &Enemy) -> Vec<Sector> {
    let (rules, here) = (&situation.rules.defence, present_line(situation, Some(enemy)));
    let mut lines = vec![here];
    let from = if uncovers(situation, here, enemy.at) { before_his_objective(situation, here, enemy.at) } else { here };
    lines.extend((from != here).then_some(from));
    let room = ((enemy.gap - rules.no_time_within.0) / 2.0).min(rules.looks_within.0);
    let each_way = i32::from(situation.ratings[Skill::Defence]) / 2;
    let steps = (-each_way..=each_way).filter(|&step| step != 0).map(|step| room * step as f32 / each_way as f32);
    let shifted = steps.filter(|ahead| room > 0.0 && ahead.abs() > SAME_LINE).map(|ahead| from.shifted(0.0, ahead));
    lines.extend(shifted.map(|line| Sector { at: situation.terrain.footing(line.at), ..line }));
    lines
}

/// Those that look best from the map alone, and differ enough to be worth trying. His present line is first.
fn likely_positions(situation: &Situation, enemy: &Enemy) -> Vec<Position> {
    let rules = &situation.rules.defence;
    let mut all: Vec<_> =
        positions(situation, enemy).into_iter().map(|line| Position::read(situation.terrain, line)).collect();
    let present = all.remove(0);
    all.sort_by(|a, b| b.worth(situation.rules).total_cmp(&a.worth(situation.rules)));
    all.sort_by_key(|position| uncovers(situation, position.line, enemy.at));
    let mut chosen = vec![present];
    for position in all {
        let differs = |other: &Position| other.line.at.distance(position.line.at) > rules.positions_differ_by;
        if chosen.len() < rules.positions_weighed && chosen.iter().all(differs) {
            chosen.push(position);
        }
    }
    chosen
}

fn hold(
    situation: &Situation,
    map: &StaffMap,
    enemy: &Enemy,
    choice: Choice,
    (index, line): (usize, Sector),
) -> ScoredOption {
    let (orders, _) = stand_on(situation, line.to(Task::Hold), choice);
    let (scorer, mut option) = (situation.scorer(), map.try_out(choice, (&orders, &[]), ABOUT_GROUND + index));
    scorer.weigh(&mut option, For::UnderWay, f32::from(situation.front() == Some(line)));
    scorer.weigh(&mut option, For::UncoversHisAim, f32::from(uncovers(situation, line, enemy.at)));
    option.sketch.push(Stroke::Line(line.ends()[0], line.ends()[1]));
    option
}

pub fn options(situation: &Situation, map: &StaffMap, enemy: &Enemy) -> Vec<ScoredOption> {
    let rules = &situation.rules.defence;
    let positions = likely_positions(situation, enemy);
    let on = |(index, position): (usize, &Position)| {
        let choice = Choice::HoldLine { feature: position.rests_on(situation.rules), at: position.line.at };
        (index, hold(situation, map, enemy, choice, (index, position.line)))
    };
    let mut lines: Vec<_> = positions.iter().enumerate().map(on).collect();
    lines.sort_by(|a, b| b.1.score().total_cmp(&a.1.score()));
    let best @ (_, line) = (lines[0].0, positions[lines[0].0].line);
    let mut options: Vec<_> = lines.into_iter().map(|(_, option)| option).collect();
    let brigades = situation.brigades.iter().filter(|each| each.arm == Arm::Foot).count();
    // The plainest come first, and a poor general gets no further.
    let has_time_for = |more: usize| situation.scorer().plans(Skill::Defence) > rules.positions_weighed + more;
    if has_time_for(1) && brigades > rules.fewest_brigades && enemy.gap > rules.no_time_within {
        options.push(hold(situation, map, enemy, Choice::DefendInDepth { at: line.at }, best));
    }
    if let Some(at) = covert(situation, enemy, line)
        .filter(|_| has_time_for(2) && brigades > rules.fewest_brigades && !situation.battle_begun)
    {
        let mut ambush = hold(situation, map, enemy, Choice::Ambush { at }, best);
        situation.scorer().weigh(&mut ambush, For::Concealment, 1.0);
        ambush.sketch.insert(0, Stroke::Arrow { from: at, via: None, to: killing_ground(situation, line, at) });
        options.push(ambush);
    }
    options
}

fn killing_ground(situation: &Situation, line: Sector, covert: Point) -> Point {
    let across = line.across(covert);
    line.point(across - across.signum() * situation.rules.defence.ambush_springs.0, line.ahead(covert).max(BEFORE[1]))
}

/// A wood beside the way that the enemy must come, which he can reach first.
fn covert(situation: &Situation, enemy: &Enemy, line: Sector) -> Option<Point> {
    let places = BESIDE.into_iter().flat_map(|beside| {
        BEFORE
            .into_iter()
            .flat_map(move |before| [-1.0, 1.0].map(|side| line.point(side * (line.half() + beside), before)))
    });
    let unseen =
        |at: &Point| enemy.sightings.iter().all(|body| body.at.distance(*at) > situation.rules.defence.no_time_within);
    places.filter(|&at| situation.terrain.ground(at) == Ground::Wood && situation.terrain.dry(line.at, at)).find(unseen)
}

/// The line that an option of his was for.
pub fn line_for(situation: &Situation, enemy: Option<&Enemy>, choice: Choice) -> Sector {
    let here = present_line(situation, enemy);
    let Some(enemy) = enemy else { return here };
    let at = match choice {
        Choice::HoldLine { at, .. } | Choice::DefendInDepth { at } => at,
        Choice::Ambush { .. } => {
            match options(situation, &StaffMap::new(situation, enemy), enemy).first().map(|option| option.choice) {
                Some(Choice::HoldLine { at, .. }) => at,
                _ => here.at,
            }
        }
        _ => return here,
    };
    let alike = least(positions(situation, enemy), |line| line.at.distance(at)).unwrap_or(here);
    if alike.at.distance(at) < SAME_LINE { alike } else { Sector { at, ..alike } }
}

/// The orders that put his army on a line, and what is worth remarking of them. One that is there stays as it stands.
pub fn stand_on(situation: &Situation, line: Mission, choice: Choice) -> (Orders, Option<Tactic>) {
    let (rules, parts) = (&situation.rules.defence, situation.free_parts().line);
    let deep = matches!(choice, Choice::DefendInDepth { .. });
    let near = situation.rules.front.near_enough.0 / 2.0;
    let there = situation.front().is_some_and(|front| front.at.distance(line.at) < near) && !situation.mission.errand;
    let share = match () {
        _ if deep => rules.in_depth,
        _ if situation.ratings[Skill::Defence] >= situation.rules.front.keeps_a_reserve_from => {
            situation.doctrine.reserve
        }
        _ => 0.0,
    };
    let mut orders = match &situation.enemy {
        _ if !there || deep => situation.man(line, share),
        Some(enemy) => re_form(situation, &enemy.line),
        None => Orders::new(),
    };
    if situation.front().is_none_or(|front| front.facing.dot(line.facing) < SAME_FRONT) {
        forming::cover(situation, line.sector(), &mut orders);
    }
    let held_back: Vec<_> = parts
        .iter()
        .filter(|part| {
            orders.iter().all(|(command, mission)| *command != part.command || mission.task == Task::Reserve)
        })
        .copied()
        .collect();
    let tactic =
        if held_back.is_empty() { Tactic::NoReserve } else { Tactic::KeepsReserve { men: fit(&held_back) as u32 } };
    let tactic = Some(tactic).filter(|_| (!there || deep) && parts.len() > 2);
    if let Choice::Ambush { at } = choice {
        let foot =
            situation.brigades.iter().filter(|each| each.at_call && each.arm == Arm::Foot && situation.is_spare(each));
        let lies_in_wait = |each: &KnownBrigade| {
            (
                each.command,
                Mission::new(Task::Ambush, at, toward(at, killing_ground(situation, line.sector(), at)), each.width),
            )
        };
        orders.extend(least(foot, |each| each.at.distance(at)).map(lies_in_wait));
    }
    (orders, tactic)
}
