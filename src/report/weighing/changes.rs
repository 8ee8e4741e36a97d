//! Why a commander has given up one design for another.

use super::{Weighed, motives::NO_MATCH};
use crate::{
    journal::{
        Event, Journal, What,
        event::Decider,
        intention::{Assumption, Because, Intent},
        option::{Factor, Objection},
        question::{Choice, Question},
    },
    report::{
        factors::chances,
        narrator::{Narrator, Tense},
        story::verdict::MORE,
        words::roughly,
    },
    rules::{Minutes, Point, keys::Consideration as For, measure::least},
};

/// Metres between the places of two designs of one kind that make them two designs.
const ELSEWHERE: f32 = 15_000.0;
/// In his chance of winning the campaign.
const A_GAIN: f32 = 0.03;

/// The enemy at whom it is aimed.
fn quarry(design: Choice) -> Option<Point> {
    match design {
        Choice::Strike { at } | Choice::StrikeBetween { at, .. } | Choice::OntoTheRear { at, .. } => Some(at),
        _ => None,
    }
}

/// A blow that follows its quarry is one design, and so is a retreat by stages.
pub fn is_the_same_design(one: Choice, other: Choice) -> bool {
    let place = |design| if let Choice::Concentrate { at } = design { Some(at) } else { quarry(design) };
    one.is_like(other) && place(one).zip(place(other)).is_none_or(|(here, there)| here.distance(there) < ELSEWHERE)
}

/// What counts most for a new design against the old one, when he has tried both on the map.
fn what_tells(new: &Weighed, old: &Weighed, tense: Tense) -> Option<String> {
    let (t, total) = (
        |present, past| tense.of(present, past),
        |of: &Weighed, kind: &Factor| -> f32 {
            of.option.factors.iter().filter(|factor| factor.reason == kind.reason).map(|factor| factor.value).sum()
        },
    );
    let (good, bad) = (new.factors.iter().map(|each| (each, true)), old.factors.iter().map(|each| (each, false)));
    let counts =
        good.chain(bad).filter(|((factor, _), is_new)| (factor.value > 0.0) == *is_new || factor.reason == For::Chance);
    let ((factor, words), is_new) = least(counts, |((factor, _), _)| total(old, factor) - total(new, factor))?;
    Some(match factor.reason {
        For::Chance if new.option.merit < old.option.merit + A_GAIN => {
            format!("He {} little to choose between it and his last plan.", t("sees", "saw"))
        }
        For::Idle => {
            format!("His orders {} to advance, and he {} wait no longer.", t("are", "were"), t("can", "could"))
        }
        For::Chance => format!(
            "He now {} this the likelier to win the campaign: {}, against {:.0} for his last plan.",
            t("thinks", "thought"),
            chances(new.option.merit),
            old.option.merit * 100.0
        ),
        For::EnemyLosses | For::OwnLosses if tense == Tense::Present => {
            let cost = if factor.reason == For::OwnLosses { "him less" } else { "the enemy more" };
            format!("Its chance is much that of his last plan, but he expects it to cost {cost}.")
        }
        For::Orders if new.option.choice.offensive() => format!("He {} under orders to attack.", t("is", "was")),
        For::Orders => format!("He {} no orders to attack.", t("has", "had")),
        // A history has no room for the lesser reasons.
        _ if tense == Tense::Past => return None,
        For::Character | For::Doctrine => "It suits him better than his last plan.".into(),
        _ if is_new => format!("He prefers it because {words}."),
        _ => format!("He gives up his last plan because, by it, {words}."),
    })
}

impl Narrator<'_> {
    /// In a sentence. Nothing for his first design, or where a battle or the dice have said why.
    pub fn change_of_mind(&self, journal: &Journal, decision: &Event, tense: Tense) -> Option<String> {
        let What::Decision { officer, question: Question::Design, choice, by: Decider::Dice, .. } = decision.what
        else {
            return None;
        };
        if let Some(news) = self.upset(journal, decision, tense) {
            return Some(news);
        }
        let (taken_at, last) = journal.design_before(decision)?;
        let mut since =
            journal.of_officer(officer, decision.minute).filter(|it| (taken_at.id..decision.id).contains(&it.id));
        let has_fought = since.any(|event| matches!(&event.what, What::BattleOver(battle) if battle.pitched));
        let asked = journal.causes(decision.cause).find(|event| matches!(event.what, What::Weighs { .. }))?;
        let (weighed, t) = (self.weighed(&asked.what), |present, past| tense.of(present, past));
        let is_news = !has_fought || choice.offensive() || last.retires();
        let taken = weighed.first().filter(|first| first.option.choice == choice && is_news)?;
        if is_the_same_design(last, choice) {
            let is_another_way = matches!((last, choice), (Choice::OntoTheRear { by: was, .. }, Choice::OntoTheRear { by, .. }) if self.landmark(was) != self.landmark(by));
            return is_another_way.then(|| {
                format!(
                    "It {} his old plan, fitted to where he now {} the enemy to be.",
                    t("is", "was"),
                    t("takes", "took")
                )
            });
        }
        if taken.counts(For::AllyInBattle) {
            return Some(format!("He {} his ally's guns.", t("can hear", "could hear")));
        }
        let is_open = |way: Choice| weighed.iter().any(|each| each.option.choice.is_like(way));
        match (last, choice) {
            (Choice::RetreatOnAlly { .. }, Choice::RetreatOnBase { .. }) if !is_open(last) => {
                return Some(format!("He no longer {} a safe road to his ally.", t("sees", "saw")));
            }
            (Choice::RetreatOnBase { .. }, Choice::RetreatOnAlly { .. }) if !is_open(last) => {
                return Some(format!("He {} go no further toward his base.", t("can", "could")));
            }
            (_, Choice::Screen | Choice::CarryOn) => {}
            _ if last.retires() && !choice.retires() => {
                return Some(format!(
                    "He {} that he {} gone back far enough.",
                    t("thinks", "thought"),
                    t("has", "had")
                ));
            }
            _ => {}
        }
        // The same design as he has weighed it again, or else any that has the same quarry.
        let is_at_him = |other| quarry(last).zip(quarry(other)).is_some_and(|(was, is)| was.distance(is) < ELSEWHERE);
        let best = |is_like: &dyn Fn(Choice) -> bool| {
            least(weighed.iter().filter(|each| is_like(each.option.choice)), |each| -each.option.score())
        };
        let Some(again) = best(&|other| is_the_same_design(other, last)).or_else(|| best(&is_at_him)) else {
            let place = self.landmark(quarry(last).filter(|_| !choice.retires())?);
            return Some(format!(
                "He no longer {} the enemy's main army to be near {place}.",
                t("believes", "believed")
            ));
        };
        if again.number == taken.number {
            let is_plainer = matches!(choice, Choice::Strike { .. }) && !has_fought;
            return is_plainer.then(|| format!("He {} nothing more to be gained by manoeuvre.", t("sees", "saw")));
        }
        let (hungry, own) = again.option.forecast.as_ref().map_or((0.0, 0.0), |forecast| {
            (forecast.hungry(), forecast.prospects.first().and_then(|it| it.clash).map_or(f32::MAX, |it| it.men[0]))
        });
        match again.option.objection {
            Some(Objection::TooRisky { .. }) if tense == Tense::Past => None,
            Some(Objection::TooRisky { wants }) if !choice.retires() => {
                Some(format!("His last plan no longer gives him the {} that he wants for a battle.", chances(wants)))
            }
            Some(Objection::ArmyUnbeaten) if choice.offensive() => Some(format!(
                "The town {} wait, now that he {} an army to strike at.",
                t("can", "could"),
                t("has", "had")
            )),
            Some(Objection::MustRest) if choice != Choice::Screen && !choice.retires() => {
                Some(format!("His army {} too worn for the battle that his last plan would bring.", t("is", "was")))
            }
            Some(_) => None,
            None if hungry > NO_MATCH * own => Some(format!(
                "By his last plan he {} {} of his men to starve.",
                t("expects", "expected"),
                roughly(hungry as u32)
            )),
            // One stage of a retreat leads to the next without any change of mind.
            None => what_tells(taken, again, tense)
                .filter(|_| last != Choice::Screen && !(last.retires() && choice.retires())),
        }
    }

    /// What he has learnt since he last weighed his design, if he has now taken another of his own accord.
    pub fn fresh_news(&self, journal: &Journal, decision: &Event) -> Option<String> {
        let What::Decision { officer, question: Question::Design, choice, by: Decider::Dice, .. } = decision.what
        else {
            return None;
        };
        let (_, last) = journal.design_before(decision)?;
        let is_his_own = !choice.retires() && choice != Choice::CarryOn && !last.is_like(choice);
        let his = journal.of_officer(officer, decision.minute).rev().filter(|event| event.id < decision.id);
        let mut reviews = his.filter_map(|event| match &event.what {
            What::Weighs { question: Question::Design, belief, .. } => Some((belief, &event.what)),
            _ => None,
        });
        let [(now, weighed), (then, was_weighed)] = [reviews.next()?, reviews.next()?];
        let is_worn = |asked: &What| {
            asked.weighed().any(|(_, it)| matches!(it.objection, Some(Objection::MustRest | Objection::JustBeaten)))
        };
        if !is_his_own || self.upset(journal, decision, Tense::Present).is_some() {
            return None;
        }
        if choice.offensive() && is_worn(was_weighed) && !is_worn(weighed) {
            return Some("His army is fit to fight again.".into());
        }
        let (now, then) = (now.enemy.as_ref()?, then.enemy.as_ref()?);
        let [is, was] = [now, then].map(|enemy| format!("{} near {}", roughly(enemy.men), self.landmark(enemy.at)));
        let has_changed = now.men.max(then.men) as f32 > MORE * now.men.min(then.men) as f32;
        (has_changed || now.at.distance(then.at) > ELSEWHERE / 2.0)
            .then(|| format!("His latest news puts the enemy at {is}, and not {was}."))
    }

    /// Why a campaign's commander has a second plan for one day's battle.
    pub fn change_of_plan(&self, journal: &Journal, decision: &Event) -> Option<String> {
        let What::Decision { officer, question: Question::Course, by: Decider::Dice, .. } = decision.what else {
            return None;
        };
        let his = journal.of_officer(officer, decision.minute).rev().filter(|event| event.id < decision.id);
        let mut today = his.take_while(|event| self.day(event.minute) == self.day(decision.minute));
        let last = today.find_map(|event| match &event.what {
            What::Intention { intention, .. } if self.setting.scenario.is_campaign() => Some(intention),
            _ => None,
        })?;
        let lately = journal.events_between(decision.minute - Minutes::DAY * 2, decision.minute);
        match (last.aim, last.because) {
            (Intent::ReForm, _) if lately.iter().all(|event| event.what != What::BattleJoined) => None,
            (Intent::ReForm, Some(Because::Won)) => Some("His last attack has gained its ground.".into()),
            (Intent::ReForm, _) => Some("His last attack is over, and has not broken them.".into()),
            (Intent::Pursue, _) => Some("The enemy has turned at bay.".into()),
            (Intent::Chosen(_), _) => self.upset(journal, decision, Tense::Present),
            _ => None,
        }
    }

    /// The assumption whose failure made him think again.
    fn upset(&self, journal: &Journal, decision: &Event, tense: Tense) -> Option<String> {
        let his = journal.of_officer(decision.what.officer()?, decision.minute).rev();
        let because = his.take_while(|event| event.id > decision.id).find_map(|event| match &event.what {
            What::Intention { intention, .. } => intention.because,
            _ => None,
        });
        let Some(Because::Failed(assumption)) = because else { return None };
        let has = tense.of("has", "had");
        Some(match assumption {
            Assumption::EnemyBefore { .. } => format!("The enemy {has} shifted his ground."),
            Assumption::EnemyAtMost { .. } => {
                format!("More of the enemy {} come up than he reckoned on.", tense.of("have", "had"))
            }
            Assumption::EnemyUnshaken { .. } => format!("He {has} seen the enemy waver."),
            Assumption::EnemyStays { at, .. } => {
                format!("He {has} heard that the enemy {has} left {}.", self.landmark(at))
            }
            Assumption::NoEnemyNear { at, .. } => {
                format!("He {has} heard that the enemy {} drawing near {}.", tense.of("is", "was"), self.landmark(at))
            }
        })
    }
}
