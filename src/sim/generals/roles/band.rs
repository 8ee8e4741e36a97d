//! What a leader can do with a few men in a town.

use crate::{
    journal::{
        mission::Task,
        option::ScoredOption,
        question::{Belief, Choice, Question},
    },
    rules::{
        Point,
        measure::{least, toward},
        modifier::Reason,
        ratings::Skill,
    },
    sim::generals::knowledge::{
        answers, circumstances, force::Force, judgement, objective, own_troops, thinker::Thinker,
    },
    terrain::map::encloses,
};

/// His options, and the odds under which he strikes off an attack.
pub fn ploys(me: &Thinker, question: Question, own: &Force, belief: &Belief) -> (Vec<ScoredOption>, f32) {
    let (courses, goal, eager) = (&me.rules().courses, objective::objective(me), objective::eager(me, belief));
    let pressed = if eager { answers::put_off(me, question.kind()) } else { 0 };
    let scored = |choice, basis, counts: &[(Reason, u8)], merit| ScoredOption {
        test: Some(circumstances::test_on(me, basis, counts)),
        ..me.scorer(eager).option(choice, merit)
    };
    let (mut options, his_own) = (Vec::new(), question == Question::OwnCourse);
    let unbidden = (Reason::AgainstOrders, u8::from(his_own));
    if let Some(enemy) = &belief.enemy {
        let odds = judgement::judged(me, own.fit / enemy.men.max(1) as f32, Skill::Offence, 1);
        let counts = [circumstances::offence(me, belief, pressed), vec![unbidden]].concat();
        options.push(scored(Choice::FallOn { at: enemy.at }, &courses.attack, &counts, odds));
        let by = back_way(me, own.at, enemy.at)
            .filter(|_| eager && !his_own && own.engaged == 0.0 && own_troops::parts(me).len() > 1);
        options.extend(
            by.map(|by| scored(Choice::GoRound { by }, &courses.manoeuvre, &[(Reason::Pressed, pressed)], odds)),
        );
    }
    if own.at.distance(goal) > 10.0 && !his_own {
        let choice = if objective::marches_on_objective(me) {
            Choice::AdvanceOn { to: goal, several_roads: false }
        } else {
            Choice::TakeGround { at: goal }
        };
        options.extend((belief.enemy.is_none() || !eager).then(|| me.scorer(eager).option(choice, 1.0)));
    }
    let (map, streets) = (&me.terrain().map, &me.terrain().streets);
    let untried = |at: &Point| !me.mind.failed.contains(&Choice::Sack { at: *at });
    let shops = streets
        .doors
        .iter()
        .map(|door| (door.outside, map.buildings[door.building].loot))
        .filter(|(at, loot)| *loot > 0 && untried(at));
    let shop = least(shops, |(at, loot)| at.distance(own.at) / f32::from(*loot).sqrt())
        .filter(|(at, _)| at.distance(own.at) < 45.0);
    let greedy = me.rating(Skill::Greed) > 6 && !me.game.side(me.command().side).home && own.engaged == 0.0;
    options.extend(
        shop.filter(|_| greedy).map(|(at, _)| scored(Choice::Sack { at }, &courses.manoeuvre, &[unbidden], 1.0)),
    );
    (options, me.rules().decisions.hopeless_odds * if eager { 1.0 } else { 2.0 })
}

/// A corner well off to one side of the enemy, from which a street leads to him.
fn back_way(me: &Thinker, from: Point, enemy: Point) -> Option<Point> {
    let (terrain, way) = (me.terrain(), toward(from, enemy));
    let length = |from: Point, to| {
        let path = terrain.streets.route(from, to)?;
        Some(path.iter().zip(path.iter().skip(1).chain([&from])).map(|(one, other)| one.distance(*other)).sum::<f32>())
    };
    let outdoors = |at: &Point| {
        terrain.streets.roomy(*at) && terrain.map.buildings.iter().all(|building| !encloses(&building.outline, *at))
    };
    let places = [-30.0, -24.0, -20.0, 20.0, 24.0, 30.0]
        .into_iter()
        .flat_map(|aside| [-4.0, 4.0].map(|on| terrain.within(enemy + way.perp() * aside + way * on)));
    let ways = places
        .filter(|at| from.distance(enemy) > 22.0 && outdoors(at) && !terrain.streets.clear(*at, from.midpoint(enemy)));
    least(ways.filter_map(|at| Some((at, length(from, at)? + length(at, enemy)?))), |(_, length)| *length)
        .map(|(at, _)| at)
}

/// The task, the place, and for how many moves he will leave it be.
pub fn shout_for(me: &mut Thinker, choice: Choice, own: &Force) -> (Task, Point, u32) {
    match choice {
        Choice::FallOn { at } => (Task::Attack, at, 14),
        Choice::GoRound { by } => (
            Task::Attack,
            least(me.beliefs.credited(me.now), |enemy| enemy.at.distance(by)).map_or(by, |enemy| enemy.at),
            20,
        ),
        Choice::AdvanceOn { to, .. } => (Task::Advance, to, 20),
        Choice::TakeGround { at } => (Task::Hold, at, 15),
        Choice::Sack { at } => {
            me.mind.failed.push(choice);
            (Task::March, at, 12)
        }
        _ => (Task::Hold, me.holder.at, if own.at.distance(objective::objective(me)) > 10.0 { 3 } else { 10 }),
    }
}
