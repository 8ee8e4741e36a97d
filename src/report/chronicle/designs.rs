//! The designs of a campaign that lasted long enough to matter, each with the reason for it.

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        event::Decider,
        question::{Choice, Question},
    },
    report::{Tense, paper::Passage, words::capital},
    rules::Minutes,
    scenario::cast::OfficerId,
};

/// One that he gives up sooner, with no battle, is only a second thought.
const LASTS: Minutes = Minutes::new(24 * 60);
/// Metres between two places of assembly that make two designs.
const ELSEWHERE: f32 = 15_000.0;
/// Of his own men: fewer of the enemy make no battle.
const NO_MATCH: f32 = 0.2;
/// The ways of saying that he chose it.
pub const DECIDED: [&str; 4] = ["decided", "resolved", "made up his mind", "chose"];
const USUAL_HOPES: std::ops::Range<f32> = 0.4..0.85;
/// The least chance for each, the best first.
const HOPES: [(f32, &str); 5] = [
    (0.85, "and had no doubt of the issue"),
    (0.6, "and thought that he would win it"),
    (0.4, "and thought it an even fight"),
    (0.2, "though he did not much like his chances"),
    (0.0, "though he had little hope of it"),
];

/// A blow that follows its quarry is one design, and so is a retreat by stages.
fn is_the_same(one: Choice, other: Choice) -> bool {
    match (one, other) {
        (Choice::Concentrate { at }, Choice::Concentrate { at: there }) => at.distance(there) < ELSEWHERE,
        _ => one.is_like(other),
    }
}

impl Historian<'_> {
    /// Whether he kept to it for a day, or until it brought on a battle.
    fn lasted(&self, decision: &Event, (he, design): (OfficerId, Choice)) -> bool {
        let later = self.journal.events_between(decision.minute, decision.minute + LASTS).iter();
        let ends = |event: &Event| match event.what {
            What::Decision { officer, question: Question::Design, choice, .. } => {
                (officer == he && choice != Choice::CarryOn && !is_the_same(choice, design)).then_some(false)
            }
            What::BattleJoined => {
                let is_his = |end: &Event| matches!(&end.what, What::BattleOver(battle) if battle.pitched && battle.commanders.contains(&Some(he)));
                self.journal.effects_of(event.id, self.journal.until).any(is_his).then_some(true)
            }
            _ => None,
        };
        later.filter(|event| event.id > decision.id).find_map(ends).unwrap_or(true)
    }

    /// Worded to follow its hour.
    pub(super) fn design(&mut self, decision: &Event) -> Option<String> {
        let What::Decision { officer, choice, .. } = decision.what else { return None };
        let is_told = self.designs_told.iter().any(|&(he, was)| he == officer && is_the_same(was, choice));
        let is_the_end = self.journal.until - decision.minute < LASTS && !choice.offensive();
        if is_told || is_the_end || choice == Choice::CarryOn {
            return None;
        }
        if !self.lasted(decision, (officer, choice)) {
            self.second_thoughts.push(officer);
            return None;
        }
        self.designs_told.retain(|(he, _)| *he != officer);
        self.designs_told.push((officer, choice));
        let (deed, reasons) = self.resolution(decision, self.vary("decided", DECIDED), false)?;
        // The margin has the dice for the first of his designs that is told.
        let his = format!("{}'s dice", capital(self.narrator.name(officer)));
        if !self.blocks.iter().any(|block| matches!(block, Passage::Margin(dice) if dice.starts_with(&his))) {
            self.blocks.extend(self.margin(decision));
        }
        Some(Vec::from_iter([deed].into_iter().chain(reasons)).join(" "))
    }

    /// As the inspector gives it, but without the figures, which are kept for the battle.
    pub(super) fn motive(&self, decision: &Event, asked: &Event) -> Option<String> {
        let What::Decision { choice, by: Decider::Dice, .. } = decision.what else { return None };
        let (narrator, weighed) = (self.narrator, self.narrator.weighed(&asked.what));
        if let Some(best) = weighed.first().filter(|first| first.option.choice != choice).map(|first| &first.label) {
            return Some(self.vary(
                "shrank",
                [
                    format!("He thought it best to {best}, but could not bring himself to it."),
                    format!("His own judgement was to {best}, and he shrank from it."),
                ],
            ));
        }
        if choice.retires() || choice == Choice::Screen {
            return narrator.motive(self.journal, decision, Tense::Past);
        }
        let clash = narrator.expected_battle(self.journal, decision)?;
        let (place, chance) = (narrator.landmark(clash.at?), clash.chance?);
        if clash.men[1] < NO_MATCH * clash.men[0] {
            return choice.offensive().then(|| "He expected to find no more than a detachment in his way.".into());
        }
        // After the first few, only a forecast that is out of the way is worth giving.
        if self.turns.borrow().get("expected").is_some_and(|&turn| turn > 0) && USUAL_HOPES.contains(&chance) {
            return None;
        }
        let (day, (_, hope)) =
            (self.date(asked.minute + clash.after), HOPES.iter().find(|(least, _)| chance >= *least)?);
        Some(self.vary(
            "expected",
            [
                format!("He looked for a battle near {place} on {day}, {hope}."),
                format!(
                    "By his reckoning that meant a battle at {place} about {day}, {}.",
                    hope.replacen("and ", "and he ", 1)
                ),
            ],
        ))
    }
}
