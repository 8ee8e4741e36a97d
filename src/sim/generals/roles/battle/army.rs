//! The courses open to one who makes his own plan of battle, each tried on the map.

use super::{
    attack::{Operation, blows},
    defence,
    staff_map::StaffMap,
};
use crate::{
    journal::{
        mission::Sector,
        option::{ScoredOption, Stroke},
        question::{Choice, Movement, Wing},
    },
    rules::{
        keys::Consideration as For,
        measure::{least, toward},
        ratings::Skill,
    },
    sim::generals::knowledge::{
        enemy::{self, Enemy},
        situation::{ObjectiveKind, Situation},
    },
    terrain::Travel,
};

/// A way round may come near the enemy at one point in so many.
const MOSTLY_CLEAR: usize = 8;

pub fn courses(situation: &Situation, map: &StaffMap, enemy: &Enemy) -> Vec<ScoredOption> {
    let attacks = attacks(situation, enemy).into_iter();
    let mut options: Vec<_> = attacks.filter_map(|choice| attack(situation, map, enemy, choice)).collect();
    options.extend(way_round(situation, enemy));
    if !situation.eager || enemy.motion == Movement::Advancing {
        options.extend(defence::options(situation, map, enemy));
    }
    let lines = || std::iter::once(&enemy.line).chain(&enemy.others);
    let drawn: Vec<_> = lines().map(|line| Stroke::Enemy(line.front(-1.0), line.front(1.0))).collect();
    options.iter_mut().for_each(|option| option.sketch.extend(&drawn));
    options
}

/// Those that he tries. The plainest come first, and a poor general gets no further.
/// Of two wings, he thinks first of the nearer.
fn attacks(situation: &Situation, enemy: &Enemy) -> Vec<Choice> {
    let line = enemy.line.sector;
    let wings = if line.across(situation.own.at) < 0.0 { [Wing::Left, Wing::Right] } else { [Wing::Right, Wing::Left] };
    let mut all = vec![Choice::Attack { wing: Wing::Centre }, Choice::GeneralAttack];
    all.extend(wings.map(|wing| Choice::Attack { wing }));
    all.extend(wings.map(|wing| Choice::PinAndFlank { wing }));
    all.push(Choice::Envelop);
    all.truncate(situation.scorer().plans(Skill::Offence).max(situation.scorer().plans(Skill::Strategy)));
    all.retain(|choice| match choice {
        Choice::Attack { wing: Wing::Centre } | Choice::PinAndFlank { .. } => true,
        Choice::Envelop => situation.own.fit > enemy.fit,
        _ => line.frontage > 2.0 * situation.rules.attack.narrowest_lane.0,
    });
    all
}

fn attack(situation: &Situation, map: &StaffMap, enemy: &Enemy, choice: Choice) -> Option<ScoredOption> {
    let blows = Some(blows(situation, enemy, choice)).filter(|blows| !blows.is_empty())?;
    let about = match choice {
        Choice::Attack { wing } => wing as usize,
        Choice::PinAndFlank { wing } => Wing::Right as usize + 1 + wing as usize,
        _ => 2 * (Wing::Right as usize + 1),
    };
    let operation = Operation::lay_out(situation, enemy, choice, &blows);
    let mut option = map.try_out(choice, (&operation.now, &operation.then), about);
    let failures = situation.failed.iter().filter(|failed| **failed == choice).count();
    situation.scorer().weigh(&mut option, For::FailedBefore, failures as f32);
    option.sketch.extend(blows.iter().rev().map(|blow| Stroke::Arrow {
        from: blow.start(),
        via: blow.via,
        to: blow.lane.at,
    }));
    let [left, right] = Sector { at: enemy.line.front(0.0), ..enemy.line.sector }
        .shifted(0.0, -situation.rules.attack.stands_off.0)
        .ends();
    option.sketch.push(Stroke::Line(left, right));
    Some(option)
}

/// By a road to his goal that keeps clear of the enemy, if he has only to get there.
fn way_round(situation: &Situation, enemy: &Enemy) -> Option<ScoredOption> {
    let (rules, from, goal) = (&situation.rules.attack, situation.own.at, situation.objective);
    let free_to_go = situation.objective_kind == ObjectiveKind::Reach && situation.own.engaged == 0.0;
    if !free_to_go
        || !enemy::bars_the_way(from, goal, enemy, rules.berth.0)
        || enemy.at.distance(goal) < rules.wide_berth
    {
        return None;
    }
    let avoid: Vec<_> = enemy.sightings.iter().map(|body| (body.at, rules.wide_berth.0)).collect();
    let route = situation.terrain.route(from, goal, Travel::ByRoad, &avoid)?;
    let clear = |point: &&_| enemy.sightings.iter().all(|body| body.at.distance(**point) > rules.berth);
    let by = *least(route.iter().filter(clear), |point| (**point - enemy.at).dot(toward(from, goal)).abs())?;
    if route.iter().filter(|point| !clear(point)).count() * MOSTLY_CLEAR >= route.len() {
        return None;
    }
    let (scorer, detour) = (situation.scorer(), from.distance(by) + by.distance(goal) - from.distance(goal));
    let mut option = scorer.option(Choice::GoRound { by }, 1.0);
    scorer.weigh(&mut option, For::LongMarch, detour);
    option.sketch.push(Stroke::Arrow { from, via: Some(by), to: goal });
    Some(option)
}
