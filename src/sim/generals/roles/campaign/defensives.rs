//! The designs that wait for the enemy or draw away from him: each position on his road, and the ways of retreat.

use crate::{
    journal::{
        mission::Sector,
        option::{ScoredOption, Stroke},
        question::Choice,
    },
    rules::{
        Point,
        keys::Consideration as For,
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
/// Days that it takes to draw up, once the columns are there.
const DRAWING_UP: f32 = 0.15;
/// Of the way, which the enemy must be further than he from a place for the road there to be his.
const A_START: f32 = 0.7;
/// Of those whom he cannot place, for each day that he looks beyond tomorrow.
const TURN_UP: f32 = 0.35;
/// The first of his errors of judgement that is about a defence.
const ABOUT_A_STAND: usize = 2;

pub fn options(outlook: &Outlook) -> Vec<ScoredOption> {
    let Some(enemy) = outlook.groups.first() else {
        let at = outlook.terrain.road_map().place_near(outlook.guarded);
        return vec![outlook.option(Choice::Concentrate { at }, 1.0, None)];
    };
    let theirs = outlook.marches(enemy.at);
    let mut options: Vec<_> =
        places(outlook, enemy, &theirs).into_iter().map(|at| stand(outlook, enemy, &theirs, at)).collect();
    let best = options.iter().map(|option| option.merit).fold(0.0, f32::max);
    let retiring = outlook.design.as_ref().is_some_and(|design| design.choice.retires());
    let reach = outlook.strategy().threatens.0 * outlook.foresight() * if retiring { 2.0 } else { 1.0 };
    if (best < outlook.strategy().retreats_under || outlook.just_won == Some(false))
        && enemy.at.distance(outlook.at) < reach
    {
        options.extend(retreats(outlook, enemy, &theirs, best));
    }
    options
}

/// The junctions on the enemy's road to what he guards, and on the road by which he would himself fall back.
/// A better Defence looks at more.
fn places(outlook: &Outlook, enemy: &EnemyGroup, theirs: &Marches) -> Vec<Point> {
    let (rules, ours) = (outlook.strategy(), outlook.marches(outlook.at));
    let mut places: Vec<_> = theirs.road(outlook.guarded).into_iter().map(|(junction, _)| junction.at).collect();
    places.retain(|&at| theirs.to(at) > rules.on_its_way && ours.to(at) * A_START < theirs.to(at) + rules.on_its_way.0);
    if places.is_empty() {
        let home = ours.road(outlook.base).into_iter().map(|(junction, _)| junction.at);
        places.extend(home.filter(|at| at.distance(enemy.at) > rules.on_its_way).take(2));
    }
    places.sort_by(|a, b| ours.to(*a).total_cmp(&ours.to(*b)));
    places.truncate(rules.positions.min(1 + usize::from(outlook.rating(Skill::Defence)) * 2 / 3));
    let mut places: Vec<_> = places.into_iter().map(|at| best_line(outlook, theirs, at).at).collect();
    let standing = outlook
        .design
        .as_ref()
        .filter(|design| matches!(design.choice, Choice::Concentrate { .. }))
        .map(|design| design.goal);
    places.retain(|&at| standing.is_none() || !outlook.is_under_way(Choice::Concentrate { at }));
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

/// A battle on a position, with those who can be there before the enemy is.
fn stand(outlook: &Outlook, enemy: &EnemyGroup, theirs: &Marches, at: Point) -> ScoredOption {
    let (marches, scorer) = (outlook.marches(at), &outlook.scorer);
    let position = Position::read(outlook.terrain, front_at(outlook, theirs, at));
    let days = outlook.days(theirs.to(at));
    let (own, ally) = (outlook.own_there(&marches, days - DRAWING_UP), outlook.ally_there(&marches, days));
    let beyond = outlook.foresight() - 1.0;
    let against =
        outlook.enemy_there(&marches, days + beyond + DRAWING_UP) + outlook.unplaced * (TURN_UP * beyond).min(1.0);
    let odds = outlook.judged((own + ally) / against, ABOUT_A_STAND);
    let mut option = outlook.option(Choice::Concentrate { at }, odds, Some(enemy));
    let uncovers = theirs.to(at) + marches.to(outlook.guarded) > theirs.to(outlook.guarded) + outlook.strategy().ring.0;
    scorer.weigh_as(&mut option, For::AllyAtHand, ally, (ally / outlook.men.max(1.0)).min(1.0));
    for (reason, figure) in [
        (For::Crest, position.rise.max(0.0)),
        (For::Obstacle, position.obstacle),
        (For::DeadGround, position.dead_ground),
        (For::FlanksRest, f32::from(position.flanks_rest)),
        (For::GivesUpGround, (outlook.at.distance(outlook.guarded) - at.distance(outlook.guarded)).max(0.0)),
        (For::DaysAway, outlook.days(marches.to(outlook.at))),
        (For::UncoversHisAim, f32::from(u8::from(uncovers))),
        (For::LineBarred, f32::from(u8::from(!outlook.line_is_open(at, None)))),
    ] {
        scorer.weigh(&mut option, reason, figure);
    }
    option.sketch.push(Stroke::Line(position.line.ends()[0], position.line.ends()[1]));
    option
}

/// A stage toward his base or his ally, by a road that he can be on first. `odds` are those of the best stand.
fn retreats(outlook: &Outlook, enemy: &EnemyGroup, theirs: &Marches, odds: f32) -> Vec<ScoredOption> {
    let rules = outlook.strategy();
    let barred = |junction: Point| {
        let held = |group: &EnemyGroup| group.at.distance(junction) < outlook.rules.supply.road_barred_within;
        outlook.broken_bridges.contains(&junction) || outlook.armies().any(held)
    };
    let ours = outlook.terrain.road_map().marches(outlook.at, barred);
    let stage = |goal: Point, short: f32| {
        let to = ours.along(goal, (ours.to(goal) - short).min(rules.a_retreat.0))?;
        (to.distance(outlook.at) > rules.ring && ours.to(to) * A_START < theirs.to(to)).then_some(to)
    };
    let worth_joining = outlook.ally.filter(|ally| !ally.in_the_field || ally.men > rules.a_host * outlook.men);
    let on_ally = worth_joining.and_then(|ally| stage(ally.at, if ally.in_the_field { rules.ring.0 } else { 0.0 }));
    let choices = [
        on_ally.map(|to| Choice::RetreatOnAlly { to }),
        stage(outlook.base, 0.0)
            .filter(|_| outlook.armies().all(|group| group.at.distance(outlook.base) > rules.one_host))
            .map(|to| Choice::RetreatOnBase { to }),
    ];
    choices.into_iter().flatten().map(|choice| outlook.option(choice, odds, Some(enemy))).collect()
}
