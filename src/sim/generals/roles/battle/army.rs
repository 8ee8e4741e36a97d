//! The courses open to one who makes his own plan of battle, each with what counts for and against it.

use super::{
    attack::{Blow, blows},
    defence,
};
use crate::{
    journal::{
        mission::Sector,
        option::{ScoredOption, Stroke},
        question::{Choice, Movement, Sighting, Wing},
    },
    rules::{
        keys::Consideration as For,
        measure::{least, right_of, toward},
        ratings::Skill,
    },
    sim::generals::knowledge::{
        enemy::{self, Enemy},
        position::{OUTWORKS, Position, is_anchored},
        situation::{ObjectiveKind, Situation},
    },
    terrain::Travel,
};

/// A way round may come near the enemy at one point in so many.
const MOSTLY_CLEAR: usize = 8;

pub fn courses(situation: &Situation, enemy: &Enemy) -> Vec<ScoredOption> {
    let (rules, offence) = (&situation.rules.attack, situation.ratings[Skill::Offence]);
    let mut attacks = vec![Choice::Attack { wing: Wing::Centre }];
    if enemy.line.sector.frontage > 2.0 * rules.narrowest_lane.0 {
        attacks.push(Choice::GeneralAttack);
        attacks.extend(
            [Wing::Left, Wing::Right]
                .map(|wing| Choice::Attack { wing })
                .into_iter()
                .filter(|_| offence >= rules.concentrates_from),
        );
    }
    attacks.extend(
        [Wing::Left, Wing::Right]
            .map(|wing| Choice::PinAndFlank { wing })
            .into_iter()
            .filter(|_| offence.max(situation.ratings[Skill::Strategy]) >= rules.turns_flanks_from),
    );
    attacks.extend((offence >= rules.envelops_from && situation.own.fit > enemy.fit).then_some(Choice::Envelop));
    let mut options: Vec<_> = attacks.into_iter().filter_map(|choice| attack(situation, enemy, choice)).collect();
    options.extend(way_round(situation, enemy));
    if !situation.eager || enemy.motion == Movement::Advancing {
        options.extend(defence::options(situation, enemy));
    }
    let lines = || std::iter::once(&enemy.line).chain(&enemy.others);
    let drawn: Vec<_> = lines().map(|line| Stroke::Enemy(line.front(-1.0), line.front(1.0))).collect();
    options.iter_mut().for_each(|option| option.sketch.extend(&drawn));
    options
}

fn in_lane(blow: &Blow, margin: f32) -> impl Fn(&&Sighting) -> bool {
    move |body| blow.lane.spans(body.at, margin) && blow.lane.ahead(body.at).abs() < blow.lane.frontage.max(margin)
}

/// His men in the blow, against those in its way and a share of the rest, who can come up.
fn odds(situation: &Situation, enemy: &Enemy, blows: &[Blow]) -> f32 {
    let rules = &situation.rules.attack;
    let seen: f32 = enemy.sightings.iter().map(|body| body.fit).sum();
    let in_the_way = |body: &&Sighting| {
        let by_the_corner = |blow: &Blow| blow.via.is_some_and(|via| body.at.distance(via) < rules.stands_off);
        blows.iter().any(|blow| in_lane(blow, rules.beyond.0)(body) || by_the_corner(blow))
    };
    let seen_there = enemy.sightings.iter().filter(in_the_way).map(|body| body.fit).sum::<f32>() / seen.max(1.0);
    // Those whom he cannot see may be anywhere along the line.
    let lanes = (blows.iter().map(|blow| blow.lane.frontage).sum::<f32>() / enemy.line.sector.frontage).min(1.0);
    let in_view = (seen / enemy.fit.max(1.0)).min(1.0);
    let there = seen_there * in_view + lanes * (1.0 - in_view);
    let theirs = enemy.fit * (there + (1.0 - there) * rules.can_come_up);
    let ours: f32 = blows.iter().map(Blow::men).sum();
    (ours + (situation.own.fit - ours).max(0.0) * rules.can_come_up) / theirs.max(1.0)
}

fn attack(situation: &Situation, enemy: &Enemy, choice: Choice) -> Option<ScoredOption> {
    let (scorer, blows) = (situation.scorer(), blows(situation, enemy, choice));
    let main = blows.last()?;
    let about = match choice {
        Choice::Attack { wing } => wing as usize,
        Choice::PinAndFlank { wing } => Wing::Right as usize + 1 + wing as usize,
        _ => 2 * (Wing::Right as usize + 1),
    };
    let mut option = scorer.option(choice, situation.judged(odds(situation, enemy, &blows), Skill::Offence, about));
    weigh_the_ground(situation, enemy, main, &mut option);
    let there: Vec<_> = enemy.sightings.iter().filter(in_lane(main, situation.rules.attack.beyond.0)).collect();
    let sum = |of: fn(&Sighting) -> f32| there.iter().map(|body| of(body)).sum::<f32>();
    let bearing =
        sum(|body| body.guns) * if main.via.is_some() { situation.rules.attack.guns_bear_on_a_flank } else { 1.0 };
    scorer.weigh_as(&mut option, For::UnderGuns, bearing, bearing / main.lane.frontage);
    scorer.weigh(&mut option, For::EnemyShaken, 1.0 - (sum(|body| body.fit) + 1.0) / (sum(|body| body.most) + 1.0));
    scorer.weigh(&mut option, For::HisMoment, (enemy.spent - situation.own.spent()).max(0.0));
    let march = |blow: &Blow| blow.via.map_or(blow.lane.across(blow.start()).abs(), |via| blow.start().distance(via));
    let march = blows.iter().map(march).fold(0.0, f32::max);
    let haste = if situation.battle_begun { situation.rules.attack.marching_in_battle } else { 1.0 };
    scorer.weigh_as(&mut option, For::LongMarch, march, march * haste);
    scorer.weigh(
        &mut option,
        For::FailedBefore,
        situation.failed.iter().filter(|failed| **failed == choice).count() as f32,
    );
    let threatens = |body: &&Sighting| body.at.distance(main.lane.at) < situation.rules.reserves.second_force_within;
    let second: f32 = enemy.others.iter().flat_map(|line| &line.bodies).filter(threatens).map(|body| body.fit).sum();
    scorer.weigh_as(&mut option, For::SecondForce, second, (second / main.men()).min(1.0));
    if situation.objective_kind == ObjectiveKind::Take
        && main.via.is_none()
        && main.lane.spans(situation.objective, 0.0)
    {
        scorer.weigh(&mut option, For::TowardHisAim, 1.0);
    }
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

fn weigh_the_ground(situation: &Situation, enemy: &Enemy, blow: &Blow, option: &mut ScoredOption) {
    let (scorer, terrain, rules) = (situation.scorer(), situation.terrain, &situation.rules.attack);
    let held = blow.lane.shifted(0.0, -rules.beyond.0);
    let position = Position::read(terrain, Sector { facing: -held.facing, ..held });
    let start = terrain.within(held.point(0.0, -rules.stands_off.0));
    scorer.weigh(option, For::Uphill, position.rise.max(0.0));
    let outposts = terrain.farms().filter(|&at| {
        held.spans(at, 0.0) && (-rules.stands_off.0..-OUTWORKS).contains(&held.ahead(at)) && situation.is_not_his(at)
    });
    let walls = f32::from(position.strongpoints)
        + outposts.count() as f32
        + position.works * held.frontage / rules.narrowest_lane.0;
    scorer.weigh_as(
        option,
        For::StrongpointsInTheWay,
        walls.ceil(),
        walls * rules.narrowest_lane.0 / held.frontage.max(rules.narrowest_lane.0),
    );
    let river = !terrain.dry(blow.start(), start) || !terrain.dry(start, terrain.within(held.at));
    scorer.weigh(option, For::WaterInTheWay, if river { 1.0 } else { position.obstacle / 2.0 });
    if situation.ratings[Skill::Offence] >= rules.uses_dead_ground_from && !terrain.in_sight(held.at, start) {
        scorer.weigh(option, For::CoveredApproach, 1.0);
    }
    if blow.via.is_some() {
        let line = enemy.line.sector;
        let side = line.across(blow.lane.at).signum();
        let anchored = is_anchored(terrain, enemy.line.front(side), right_of(line.facing) * side);
        scorer.weigh(option, if anchored { For::AnchoredFlank } else { For::OpenFlank }, 1.0);
    }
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
