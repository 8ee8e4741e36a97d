//! The designs of a campaign that lasted long enough to matter, each with the reason for it.

use super::{
    course::beginning,
    historian::Historian,
    plans::{THEREABOUTS, whose_choice},
};
use crate::{
    journal::{
        Event, What,
        event::SupplyNews,
        option::Objection,
        question::{Belief, Choice, Question},
    },
    report::{
        Tense,
        weighing::{changes::is_the_same_design, motives::NO_MATCH},
        words::{capital, spelt},
    },
    rules::Minutes,
    scenario::cast::CommandId,
};

/// One that he gives up sooner, with no battle, is only a second thought.
const LASTS: Minutes = Minutes::new(20 * 60);
/// For one army in one stage.
const MOST_DESIGNS: usize = 2;
/// A design that he takes so soon is the one that he opens with.
const THE_OPENING: Minutes = Minutes::new(24 * 60);
/// One that he takes later is given with its day.
const A_DELAY: Minutes = Minutes::new(6 * 60);
/// The ways of saying that he chose it.
pub const DECIDED: [&str; 3] = ["decided", "resolved", "chose"];
/// The least chance for each, the best first, and the ways of saying it.
const HOPES: [(f32, [&str; 2]); 5] = [
    (0.85, ["and had no doubt of the issue", "and was sure of success"]),
    (0.6, ["and expected to win", "with good hopes"]),
    (0.4, ["and thought it an even chance", "knowing that it might go either way"]),
    (0.2, ["though he did not much like his chances", "though he thought the odds against him"]),
    (0.0, ["though he had little hope", "though he all but despaired"]),
];

fn wordings(chance: f32) -> [&'static str; 2] {
    HOPES.iter().find(|(least, _)| chance >= *least).map_or([""; 2], |(_, words)| *words)
}

/// The same for all chances that a historian would not tell apart.
pub fn hopes(chance: f32) -> &'static str {
    wordings(chance)[0]
}

/// What he believed of another body says nothing of this blow.
fn is_aimed_at(design: Choice, belief: &Belief) -> bool {
    let (Choice::Strike { at } | Choice::OntoTheRear { at, .. }) = design else { return false };
    belief.enemy.as_ref().is_some_and(|enemy| enemy.at.distance(at) < THEREABOUTS[0])
}

/// An army's designs in one stage.
#[derive(Default)]
pub struct Designs<'a> {
    pub told: Vec<&'a Event>,
    /// How many more he took up, and dropped.
    pub dropped: usize,
}

impl<'a> Historian<'a> {
    /// Worded to follow what he meant to do.
    pub(super) fn hoping(&self, chance: f32) -> &'static str {
        self.vary(hopes(chance), wordings(chance))
    }

    /// Each that differs from the one before.
    fn designs_between(&self, army: CommandId, from: Minutes, to: Minutes) -> Vec<(&'a Event, Choice)> {
        let design = |event: &'a Event| match event.what {
            What::Decision { question: Question::Design, choice, .. } if choice != Choice::CarryOn => {
                Some((event, choice)).filter(|_| self.reader.army_in(event) == Some(army))
            }
            _ => None,
        };
        let mut all: Vec<_> = self.journal.events_between(from, to).iter().filter_map(design).collect();
        all.dedup_by(|next, last| is_the_same_design(next.1, last.1));
        all
    }

    /// The longest, and the one that he had at the end.
    pub(super) fn designs_of(&mut self, army: CommandId, from: Minutes, to: Minutes) -> Designs<'a> {
        let mut all = self.designs_between(army, from, to);
        let ends: Vec<_> = all.iter().skip(1).map(|(next, _)| next.minute).chain([self.journal.until]).collect();
        let mut lasted: Vec<_> = all.iter().zip(ends).map(|((event, _), end)| (event.id, end - event.minute)).collect();
        let last = all.last().map(|(event, _)| event.id).filter(|_| to < self.journal.until);
        lasted.retain(|&(id, time)| (time >= LASTS || Some(id) == last) && !self.explained.contains(&id));
        lasted.sort_by_key(|&(id, time)| (Some(id) != last, std::cmp::Reverse(time)));
        lasted.truncate(MOST_DESIGNS);
        all.retain(|(event, _)| !self.explained.contains(&event.id));
        let mut designs = Designs::default();
        for (event, choice) in all {
            let standing = self.designs_told.iter().rfind(|(whose, _)| *whose == army).map(|&(_, was)| was);
            match lasted.iter().any(|&(id, _)| id == event.id) {
                _ if standing.is_some_and(|was| is_the_same_design(was, choice)) => {}
                true => {
                    designs.told.push(event);
                    self.designs_told.push((army, choice));
                }
                false if choice == Choice::Screen || self.journal.until - event.minute < LASTS => {}
                false => designs.dropped += 1,
            }
        }
        designs
    }

    /// Of one who could not keep to a design.
    pub(super) fn second_thoughts(&self, dropped: usize) -> Option<String> {
        let times = spelt(Some(dropped).filter(|&times| times > 1)?);
        let wordings = [
            format!("On the way he had taken up {times} other plans, and dropped them again."),
            format!("He had begun on {times} other courses as well, and thought better of each."),
        ];
        Some(self.vary("wavering", wordings))
    }

    /// What he opened the campaign with. `he` is what he is to be called.
    pub(super) fn first_design(&mut self, army: CommandId, he: &str) -> (Option<&'a Event>, Vec<String>) {
        let until = self.great_events().first().map_or(THE_OPENING, |first| beginning(first).min(THE_OPENING));
        let mut all = self.designs_between(army, Minutes::ZERO, until);
        let chief = self.reader.cast[army].officer;
        all.retain(|(event, choice)| *choice != Choice::Screen && event.what.officer() == Some(chief));
        let kept = all.windows(2).find(|pair| pair[1].0.minute - pair[0].0.minute >= LASTS).map(|pair| pair[0]);
        let Some((design, choice)) = kept.or(all.last().copied()) else {
            return (None, vec![capital(&format!("{he} had no plan as yet, and waited on events."))]);
        };
        self.designs_told.push((army, choice));
        self.explained.extend(all.iter().map(|(it, _)| it.id).filter(|&id| id < design.id));
        let told = self.design(design, he, true).unwrap_or_default();
        let is_late = design.minute > A_DELAY;
        let wait = is_late.then(|| format!("{} ", self.hour(design.minute)));
        (Some(design), vec![capital(&(wait.unwrap_or_default() + &told))])
    }

    /// Worded to follow its hour. Where the dice overruled him, they go in the margin.
    pub(super) fn design(&mut self, decision: &Event, he: &str, is_first: bool) -> Option<String> {
        let What::Decision { officer, choice, by, .. } = decision.what else { return None };
        let (narrator, verb) = (self.narrator, self.vary("decided", DECIDED));
        self.explained.push(decision.id);
        let mut sentences = vec![format!("{he} {verb} to {}.", narrator.choice(Question::Design, choice))];
        let asked = self.journal.causes(decision.cause).next();
        if let (None, Some(asked @ Event { what: What::Weighs { belief, .. }, .. })) = (whose_choice(by), asked) {
            sentences.extend(narrator.change_of_mind(self.journal, decision, Tense::Past).filter(|_| !is_first));
            sentences.extend(self.belief(officer, belief, asked, false).filter(|_| is_aimed_at(choice, belief)));
            sentences.extend(self.shrank(decision, asked).or_else(|| self.motive(decision, choice, is_first)));
        }
        Some(Vec::from_iter(sentences.into_iter().chain(whose_choice(by))).join(" "))
    }

    /// The course that he thought the best, if the dice would not have it. Once for each man is enough.
    pub(super) fn shrank(&mut self, decision: &Event, asked: &Event) -> Option<String> {
        let What::Decision { officer, question, choice, .. } = decision.what else { return None };
        let weighed = self.narrator.weighed(&asked.what);
        // One way of standing is much like another.
        let is_another = |best: Choice| match question {
            Question::Course => best != choice && (best.attacks() || choice.attacks() || best == Choice::RefuseBattle),
            _ => best != choice,
        };
        let best = weighed.first().filter(|first| is_another(first.option.choice))?;
        let dice = self.refusal(decision, best.option.choice).filter(|_| !self.irresolute.contains(&officer))?;
        self.irresolute.push(officer);
        self.blocks.push(dice);
        let best = self.narrator.choice(question, best.option.choice);
        let wordings = [
            format!("He had thought it better to {best}, but talked himself out of it."),
            format!("His own judgement was to {best}, and he did not follow it."),
        ];
        Some(self.vary("shrank", wordings))
    }

    /// If several of his corps had lately said so.
    fn out_of_powder(&self, decision: &Event) -> Option<String> {
        let army = self.reader.army_in(decision);
        let lately = self.journal.events_between(decision.minute - Minutes::DAY, decision.minute).iter();
        let is_his = |event: &&Event| {
            matches!(event.what, What::Supply { state: SupplyNews::ShortOfPowder, .. })
                && self.reader.army_in(event) == army
        };
        let corps = Some(lately.filter(is_his).count()).filter(|&corps| corps > 1)?;
        Some(capital(&format!("{} of his corps had emptied their wagons of powder.", spelt(corps))))
    }

    /// As the inspector gives it, but without the figures, which are kept for the battle.
    fn motive(&self, decision: &Event, choice: Choice, is_first: bool) -> Option<String> {
        let narrator = self.narrator;
        if choice.retires() || choice == Choice::Screen {
            // That a beaten army goes on going needs no saying.
            let asked = self.journal.causes(decision.cause).next()?;
            let is_beaten = asked.what.weighed().any(|(_, option)| option.objection == Some(Objection::JustBeaten));
            let must_rest = asked.what.weighed().any(|(_, option)| option.objection == Some(Objection::MustRest));
            let why = self.out_of_powder(decision).filter(|_| must_rest);
            // A failed throw is told by `shrank`, or not at all.
            let is_his_first = asked.what.weighed().next().is_some_and(|(_, best)| best.choice == choice);
            let motive = || narrator.motive(self.journal, decision, Tense::Past).filter(|_| is_his_first);
            return why.or_else(motive).filter(|_| !is_beaten);
        }
        let clash = narrator.expected_battle(self.journal, decision)?;
        let (place, chance) = (narrator.landmark(clash.at?), clash.chance?);
        if clash.men[1] < NO_MATCH * clash.men[0] {
            return choice.offensive().then(|| "He expected to find no more than a detachment in his way.".into());
        }
        let day = self.date(decision.minute + clash.after);
        // Later, only a battle that he goes to against his own judgement wants a word.
        (is_first || chance < HOPES[2].0)
            .then(|| format!("He looked for a battle near {place} on {day}, {}.", self.hoping(chance)))
    }
}
