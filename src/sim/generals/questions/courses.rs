//! The plans of battle that a commander weighs, those that he strikes off, and the throw that each needs.

use super::column;
use crate::{
    journal::{
        option::{Objection, ScoredOption},
        question::{Choice, Movement},
    },
    rules::{decision::QuestionKind, keys::Consideration, modifier::Reason, ratings::Skill},
    sim::generals::{
        knowledge::{
            answers, appraisal, circumstances,
            enemy::Enemy,
            objective, own_troops, reckoning,
            situation::{ObjectiveKind, Situation},
            thinker::Thinker,
        },
        ladder::Ladder,
        roles::battle::{army, defence, staff_map::StaffMap},
    },
};

/// The least chance with which he will attack. With no duty to, he wants a good one; under one, he lowers his sights
/// as he is pressed. Without his army about him he strikes only when he is all but sure.
fn least_chance(me: &Thinker, situation: &Situation, enemy: &Enemy, pressed: u8) -> f32 {
    let rules = &me.rules().conduct;
    let has_time = objective::has_a_tomorrow(me);
    let (wants, lowers) = if has_time { rules.chance_with_a_tomorrow } else { rules.chance_in_battle };
    match () {
        _ if has_time && !column::is_ready_for_battle(me, &situation.own, enemy) => rules.chance_unready,
        _ if situation.eager => wants / (1.0 + lowers * f32::from(pressed)),
        _ => rules.chance_unbidden,
    }
}

/// With no place that he must fight for, he may draw off from a battle that he expects to lose. Its merit is his chance if he stays.
fn refusal(me: &Thinker, situation: &Situation, map: &StaffMap, enemy: &Enemy) -> Option<ScoredOption> {
    let (own, rules, scorer) = (&situation.own, &me.rules().conduct, situation.scorer());
    if situation.objective_kind != ObjectiveKind::Free || column::is_with_his_army(me, own) {
        return None;
    }
    let chance = map.as_things_stand(own_troops::help(me)).chance();
    let slipping_away = column::slipping_away(me, own, enemy);
    let is_free = own.engaged < rules.at_grips_with * own.fit && enemy.motion == Movement::Advancing;
    let mut option = scorer.leaning(Choice::RefuseBattle, chance);
    scorer.weigh_as(&mut option, Consideration::ChanceIfHeStays, chance, rules.refuses_under - chance);
    scorer.weigh(&mut option, Consideration::SlippingAway, f32::from(slipping_away));
    (slipping_away || chance < if is_free { rules.refuses_under } else { rules.overwhelmed_under }).then_some(option)
}

pub fn courses(me: &Thinker) -> Ladder {
    let (situation, rules) = (reckoning::situation(me), me.rules());
    let belief = appraisal::belief(me, &situation.own, situation.enemy.as_ref(), true);
    let Some(enemy) = &situation.enemy else {
        return Ladder::ranked(belief, Vec::new(), |_| false).ending_in(0, Choice::StandFast);
    };
    let pressed = if situation.eager { answers::put_off(me, QuestionKind::Course) } else { 0 };
    let attacking = circumstances::offence(me, &belief, pressed);
    let marching = [
        (Reason::Pressed, pressed),
        (Reason::Tired, circumstances::tired(me)),
        (Reason::NightFalling, circumstances::night_falling(me)),
    ];
    let holding = [
        (Reason::OutnumberedDefending, circumstances::outnumbered(me, &belief).min(1)),
        (Reason::TiredDefending, circumstances::tired(me)),
    ];
    let map = StaffMap::new(&situation, enemy);
    let mut options = army::courses(&situation, &map, enemy);
    let hopeless = least_chance(me, &situation, enemy, pressed);
    // One who must wait for the rest of his army waits on the best ground that he can find.
    if objective::has_a_tomorrow(me) && options.iter().all(|option| option.choice.attacks() && option.merit < hopeless)
    {
        options.extend(defence::options(&situation, &map, enemy));
    }
    match self::refusal(me, &situation, &map, enemy) {
        // A corps that meets an army does not think of fighting it.
        Some(refusal) if refusal.merit < rules.conduct.overwhelmed_under => {
            let wants = rules.conduct.refuses_under;
            options.iter_mut().for_each(|option| option.objection = option.is_too_risky(wants));
            return Ladder { options: vec![refusal], ..Ladder::ranked(belief, options, |_| true) };
        }
        refusal => options.extend(refusal),
    }
    // An army in retreat turns on the enemy only to open its road.
    let is_going = me.mind.design.as_ref().is_some_and(|design| design.choice.retires())
        && !appraisal::bars_the_way(me, &situation.own, enemy);
    for option in &mut options {
        option.test = Some(match option.choice {
            choice if choice.attacks() => circumstances::test_on(me, &rules.courses.attack, &attacking),
            Choice::GoRound { .. } => circumstances::test_on(me, &rules.courses.manoeuvre, &marching),
            Choice::RefuseBattle => circumstances::test_on(me, &rules.courses.defensive, &holding),
            _ => circumstances::test_on(me, &rules.courses.defend, &holding),
        });
        let truce = me.mind.is_under_a_truce(me.now).then_some(Objection::Ceasefire);
        option.objection = truce
            .or(is_going.then_some(Objection::JustBeaten))
            .or(option.is_too_risky(hopeless))
            .filter(|_| option.choice.attacks());
    }
    let mut ladder = Ladder::ranked(belief, options, |option| option.objection.is_some());
    let bound = situation.eager && objective::resolved(me) > 0 && situation.objective_kind != ObjectiveKind::Free;
    let tries = rules.conduct.tries + usize::from(me.rating(Skill::Strategy)) / rules.conduct.strategy_a_try.max(1);
    if bound {
        ladder.leave_him_one();
        return ladder.resolved(tries, Choice::StandFast);
    }
    // Waiting is the last resort. A man who has some notion of defence dresses it up with a feint.
    let feints = situation.eager
        && !(situation.objective_kind == ObjectiveKind::Free || me.battle_begun)
        && me.rating(Skill::Defence) >= rules.defence.feints_from
        && enemy.motion == Movement::Standing
        && pressed == 0
        && me.mind.plan.as_ref().is_none_or(|plan| !plan.choice.attacks())
        && me.mind.answered.iter().all(|answer| answer.kind != QuestionKind::Assault);
    ladder.ending_in(tries, if feints { Choice::Feint } else { Choice::StandFast })
}
