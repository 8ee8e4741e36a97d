//! A campaign's dispatches raise questions: what came of that attack, and why is he still there? The line that answers
//! one is a headline, however little it weighs by itself.

use super::{
    narrator::Narrator,
    weight::{ONE_FIELD, STILL_FRESH, Weight},
};
use crate::{
    journal::{
        Event, Journal, What,
        intention::{Because, Intent},
        question::{Choice, Phase, Question},
    },
    rules::Minutes,
};

/// So often a commander who stands still is asked why.
const A_LONG_WAIT: Minutes = Minutes::new(44 * 60);

impl Narrator<'_> {
    pub(super) fn ties_a_loose_end(&self, journal: &Journal, event: &Event) -> bool {
        let kinds = [Self::gives_up_an_attack, Self::stays_too_long, Self::strikes_the_air, Self::begins_to_gather];
        kinds.iter().any(|is_one| is_one(self, journal, event))
    }

    /// A reader wants to know why a commander stands still: every few days, and whenever his ally is fighting.
    fn stays_too_long(&self, journal: &Journal, event: &Event) -> bool {
        let What::Decision { officer, question: Question::Design, choice: Choice::CarryOn, .. } = event.what else {
            return false;
        };
        let Some((taken, design)) = journal.design_before(event) else { return false };
        let is_a_review =
            |it: &&Event| it.id < event.id && matches!(it.what, What::Decision { question: Question::Design, .. });
        let spell = |review: &Event| (review.minute - taken.minute).whole() / A_LONG_WAIT.whole();
        let is_the_first = journal.of_officer(officer, event.minute).rfind(is_a_review).map(spell) < Some(spell(event));
        (is_the_first || self.hears_his_ally(journal, event))
            && !design.offensive()
            && self.why_he_stays(journal, event).is_some()
    }

    /// He may turn on an enemy at hand in the same hour that he takes a design against another.
    fn begins_to_gather(&self, journal: &Journal, event: &Event) -> bool {
        let What::Intention { officer, intention } = &event.what else { return false };
        if intention.aim != Intent::Gather || self.depth(*officer) > 0 {
            return false;
        }
        let his = journal.of_officer(*officer, event.minute).rev().filter(|earlier| earlier.id < event.id);
        let mut lately = his.take_while(|earlier| event.minute - earlier.minute < Minutes::DAY + STILL_FRESH);
        !lately.any(|earlier| {
            matches!(&earlier.what, What::Intention { intention: was, .. } if was.aim == Intent::Gather && was.at.distance(intention.at) < ONE_FIELD)
        })
    }

    /// The attack that a campaign's reader was told of is over, and there has been no fight worth a name.
    fn strikes_the_air(&self, journal: &Journal, event: &Event) -> bool {
        let What::Intention { officer, intention } = &event.what else { return false };
        if intention.aim != Intent::ReForm || self.depth(*officer) > 0 || !self.setting.scenario.is_campaign() {
            return false;
        }
        let his = journal.of_officer(*officer, event.minute).rev().filter(|earlier| earlier.id < event.id);
        let is_its_end =
            |it: &&Event| matches!(&it.what, What::Intention { intention, .. } if intention.aim == Intent::ReForm);
        let mut since_the_last = his.take_while(|earlier| !is_its_end(earlier));
        let is_told = |it: &Event| {
            matches!(it.what, What::Decision { choice, .. } if choice.attacks())
                && self.news(journal, it) == Weight::Headline
        };
        let lately = || journal.events_between(event.minute - Minutes::DAY, event.minute).iter();
        since_the_last.any(is_told)
            && !lately().any(|it| it.what == What::BattleJoined && it.at.distance(event.at) < ONE_FIELD)
    }

    /// The reader has been told that he would attack, and no battle has come of it.
    fn gives_up_an_attack(&self, journal: &Journal, event: &Event) -> bool {
        let What::Intention { officer, intention } = &event.what else { return false };
        let is_called_off = intention.because == Some(Because::EnemyGone) && intention.aim != Intent::Gather;
        let his = journal.of_officer(*officer, event.minute).rev().filter(|earlier| earlier.id < event.id);
        let mut since_his_last = his.take_while(|earlier| match &earlier.what {
            What::Intention { intention, .. } => intention.because != Some(Because::EnemyGone),
            What::Phase { phase, .. } => !matches!(phase, Phase::Assault | Phase::Retreat | Phase::Pursuit),
            What::BattleOver(battle) => !battle.pitched,
            _ => true,
        });
        let announces = |earlier: &Event| {
            let attacks = match &earlier.what {
                What::Intention { intention, .. } => intention.aim == Intent::Gather,
                What::Decision { choice, .. } => choice.attacks(),
                _ => false,
            };
            attacks && self.weight(earlier) == Weight::Headline && !self.repeats(journal, earlier)
        };
        is_called_off && self.setting.scenario.is_campaign() && since_his_last.any(announces)
    }
}
