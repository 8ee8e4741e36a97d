//! What an admiral can signal.

use crate::{
    journal::{
        mission::Task,
        option::ScoredOption,
        question::{Belief, Choice, Question},
    },
    rules::{Point, decision::QuestionKind, measure::toward, modifier::Reason, ratings::Skill},
    scenario::format::Aim,
    sim::generals::knowledge::{answers, circumstances, force::Force, judgement, objective, thinker::Thinker},
};

/// With less Naval Tactics he does not think of leaving the line.
const BREAKS_THE_LINE_FROM: u8 = 8;

/// His options, and the odds under which he strikes off an attack.
pub fn tactics(me: &Thinker, question: Question, own: &Force, belief: &Belief) -> (Vec<ScoredOption>, f32) {
    let (courses, eager) = (&me.rules().courses, objective::eager(me, belief));
    let scored = |choice, basis, counts: &[(Reason, u8)], merit| ScoredOption {
        test: Some(circumstances::test_on(me, basis, counts)),
        ..me.scorer(eager).option(choice, merit)
    };
    let onward = Choice::AdvanceOn { to: objective::objective(me), several_roads: false };
    let Some(enemy) = &belief.enemy else {
        return (vec![me.scorer(eager).option(onward, 1.0)], 0.0);
    };
    let (gage, gap) = (toward(enemy.at, own.at).dot(me.wind) > 0.0, own.at.distance(enemy.at));
    if question == Question::OwnCourse {
        // His division is only part of the fleet, so he does not count the whole enemy against it.
        let unbidden = [(Reason::AgainstOrders, 1), (Reason::WeatherGage, gage.into())];
        let option = match own.spent() > 0.15 {
            true => scored(Choice::HaulOff, &courses.defend, &[(Reason::AgainstOrders, 1)], 0.0),
            false => scored(Choice::CloseAction, &courses.attack, &unbidden, 1.0),
        };
        return (Vec::from_iter((gap < 4000.0).then_some(option)), 0.0);
    }
    let pressed = if eager { answers::put_off(me, QuestionKind::Course) } else { 0 };
    let theirs: f32 = me.beliefs.credited(me.now).map(|enemy| enemy.fit).sum();
    // Ships can be counted, so he errs half as much as a general.
    let counted = own.fit / theirs.max(0.5);
    let odds = judgement::judged(me, counted, Skill::Defence, 1).midpoint(counted);
    let counts = [circumstances::offence(me, belief, pressed), vec![(Reason::WeatherGage, gage.into())]].concat();
    let mut options = vec![
        scored(Choice::EngageInLine, &courses.defend, &counts, odds),
        scored(Choice::CloseAction, &courses.attack, &counts, odds * if gage { 1.0 } else { 0.8 }),
    ];
    options.extend(
        (me.rating(Skill::Defence) >= BREAKS_THE_LINE_FROM && own.engaged == 0.0)
            .then(|| scored(Choice::BreakTheLine, &courses.attack, &counts, odds * 1.1)),
    );
    let hopeless = me.rules().decisions.hopeless_odds * if eager { 1.2 } else { 2.0 };
    options.extend(
        (!gage && gap > 3000.0 && pressed < 2).then(|| scored(Choice::SeekTheGage, &courses.manoeuvre, &[], odds)),
    );
    if matches!(me.game.post(me.id).aim, Aim::Reach(_)) {
        options = vec![scored(onward, &courses.manoeuvre, &[], odds)]
            .into_iter()
            .chain(options.into_iter().filter(|_| own.engaged > 0.0))
            .collect();
    }
    options.extend(
        (odds < 0.7)
            .then(|| scored(Choice::RefuseBattle, &courses.defensive, &[(Reason::OutnumberedDefending, 1)], odds)),
    );
    (options, hopeless)
}

/// The task, the place, and for how many moves he will leave it flying.
pub fn signal_for(me: &Thinker, choice: Choice, own: &Force, enemy: Option<Point>) -> (Task, Point, u32) {
    let enemy = enemy.unwrap_or(own.at);
    match choice {
        Choice::SeekTheGage => (Task::March, enemy + me.wind.normalize_or_zero() * 5000.0, 6),
        Choice::AdvanceOn { to, .. } => (Task::March, to, 9),
        Choice::EngageInLine => (Task::Pin, enemy, 12),
        Choice::CloseAction => (Task::Attack, enemy, 15),
        Choice::BreakTheLine => (Task::BreakThrough, enemy, 15),
        Choice::HaulOff => (Task::Rearguard, own.at + toward(enemy, own.at) * 3500.0, 15),
        _ => (Task::Hold, own.at, 4),
    }
}
