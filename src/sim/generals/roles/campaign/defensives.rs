//! The designs that wait for the enemy or draw away from him: each position on his road, and the ways of retreat.

use super::staff_map::{Draft, StaffMap};
use crate::{
    journal::{
        mission::Sector,
        option::{ScoredOption, Stroke},
        question::Choice,
    },
    rules::{
        Point,
        keys::Consideration,
        measure::{least, toward},
        ratings::Skill,
    },
    sim::generals::{
        knowledge::{
            outlook::{EnemyGroup, Outlook},
            position::Position,
        },
        roles::battle::front::frontage,
    },
    terrain::road_map::Marches,
};

/// Shares of `position_within`, before and behind a junction, at which he looks for a line.
const LINES: [f32; 7] = [0.0, -0.2, 0.33, -0.5, 0.66, -0.8, 1.0];
/// Of the way, which the enemy must be further than he from a place for the road there to be his.
const A_START: f32 = 0.7;

pub fn options(map: &StaffMap) -> Vec<ScoredOption> {
    let outlook = map.outlook;
    let Some(enemy) = outlook.groups.first() else {
        let at = outlook.terrain.road_map().place_near(outlook.guarded);
        return Vec::from_iter((!outlook.scorer.eager).then(|| map.try_out(Choice::Concentrate { at })));
    };
    let theirs = outlook.marches(enemy.at);
    let mut options: Vec<_> = places(outlook, enemy, &theirs).into_iter().map(|at| stand(map, &theirs, at)).collect();
    let best = options.iter().map(|option| option.chance_in_battle().min(option.merit)).fold(0.0, f32::max);
    if best < outlook.strategy().thinks_of_retreat_under || outlook.has_given_way {
        options.extend(retreats(outlook, &theirs).into_iter().map(|choice| map.try_out(choice)));
    }
    options
}

/// The junctions on the enemy's road to what he guards, and on the road by which he would himself fall back.
/// A better Defence tries more.
fn places(outlook: &Outlook, enemy: &EnemyGroup, theirs: &Marches) -> Vec<Point> {
    let (rules, ours) = (outlook.strategy(), outlook.marches(outlook.at));
    let mut places: Vec<_> = theirs.road(outlook.guarded).into_iter().map(|(junction, _)| junction.at).collect();
    let rivals: Vec<_> = outlook.armies().map(|group| outlook.marches(group.at)).collect();
    let theirs_by = |at: Point| rivals.iter().map(|rival| rival.to(at)).fold(theirs.to(at), f32::min);
    places.retain(|&at| theirs_by(at) > rules.on_its_way && ours.to(at) * A_START < theirs_by(at) + rules.on_its_way.0);
    if places.is_empty() {
        let home = ours.road(outlook.base).into_iter().map(|(junction, _)| junction.at);
        places.extend(home.filter(|at| at.distance(enemy.at) > rules.on_its_way).take(2));
    }
    places.sort_by(|a, b| ours.to(*a).total_cmp(&ours.to(*b)));
    places.dedup_by(|next, kept| next.distance(*kept) < rules.ring);
    places.truncate(outlook.scorer.plans(Skill::Defence).div_ceil(2));
    let mut places: Vec<_> = places.into_iter().map(|at| best_line(outlook, theirs, at).at).collect();
    // He may stay where he has made his stand, or where a retreat has brought him.
    let standing = outlook.design.as_ref().and_then(|design| match design.choice {
        Choice::Concentrate { .. } => Some(design.goal),
        retreat => (retreat.retires() && outlook.at.distance(design.goal) < rules.ring).then_some(design.goal),
    });
    places.retain(|&at| {
        standing
            .is_none_or(|there| at.distance(there) > rules.ring && !outlook.is_under_way(Choice::Concentrate { at }))
    });
    places.extend(standing);
    places
}

/// The front of an army at a place, square to the road by which the enemy will come.
pub fn front_at(outlook: &Outlook, theirs: &Marches, at: Point) -> Sector {
    let rules = outlook.strategy();
    let road = theirs.road(at).into_iter().rev().map(|(junction, _)| junction.at);
    let from = road.chain([theirs.from]).find(|from| from.distance(at) > rules.position_front).unwrap_or(theirs.from);
    Sector { at, facing: toward(at, from), frontage: frontage(&outlook.columns).min(rules.position_front.0) }
}

fn best_line(outlook: &Outlook, theirs: &Marches, junction: Point) -> Sector {
    let (front, within) = (front_at(outlook, theirs, junction), outlook.strategy().position_within.0);
    let lines = LINES.map(|share| Sector { at: outlook.terrain.footing(front.point(0.0, share * within)), ..front });
    least(lines, |&line| -Position::read(outlook.terrain, line).worth(outlook.rules)).unwrap_or(front)
}

fn stand(map: &StaffMap, theirs: &Marches, at: Point) -> ScoredOption {
    let position = Position::read(map.outlook.terrain, front_at(map.outlook, theirs, at));
    let mut option =
        map.try_out(Draft { ground: position.worth(map.outlook.rules), ..Choice::Concentrate { at }.into() });
    let yielded = theirs.to(at) - theirs.to(map.outlook.at);
    map.outlook.scorer.weigh(&mut option, Consideration::GivesUpGround, yielded.max(0.0));
    option.sketch.push(Stroke::Line(position.line.ends()[0], position.line.ends()[1]));
    option
}

/// A stage toward home or his ally, by a road that he can be on first, and not back toward the enemy.
fn retreats(outlook: &Outlook, theirs: &Marches) -> Vec<Choice> {
    let rules = outlook.strategy();
    let barred = |junction: Point| {
        // The ground that he stands on is his own, however near the enemy.
        let reach = outlook.rules.supply.road_barred_within.0.min(outlook.at.distance(junction));
        let held = |group: &EnemyGroup| group.at.distance(junction) < reach;
        outlook.broken_bridges.contains(&junction) || outlook.armies().any(held)
    };
    let ours = outlook.terrain.road_map().marches(outlook.at, barred);
    let stage = |goal: Point, short: f32| {
        let to = ours.along(goal, (ours.to(goal) - short).min(rules.a_retreat.0))?;
        let leads_away = theirs.to(to) > A_START * theirs.to(outlook.at).min(rules.threatens.0);
        (to.distance(outlook.at) > rules.ring && ours.to(to) * A_START < theirs.to(to) && leads_away).then_some(to)
    };
    let worth_joining = outlook.ally.filter(|ally| !ally.in_the_field || ally.men > rules.a_host * outlook.men);
    let on_ally = worth_joining.and_then(|ally| stage(ally.at, if ally.in_the_field { rules.ring.0 } else { 0.0 }));
    let is_clear = |place: &Point| outlook.armies().all(|group| group.at.distance(*place) > rules.one_host);
    // He does not march past what he guards, if it is behind him and he can get there.
    let is_behind = |place: &Point| ours.to(*place) < theirs.to(*place);
    let homes = [Some(outlook.guarded).filter(is_behind), Some(outlook.base)].into_iter().flatten();
    let choices = [
        on_ally.map(|to| Choice::RetreatOnAlly { to }),
        homes.filter(is_clear).find_map(|home| stage(home, 0.0)).map(|to| Choice::RetreatOnBase { to }),
    ];
    choices.into_iter().flatten().collect()
}
