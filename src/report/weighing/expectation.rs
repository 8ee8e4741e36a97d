//! What an officer expected of a plan, and what came of it.

use super::Weighed;
use crate::{
    journal::{
        Event, Journal, What,
        event::BattleResult,
        forecast::{Clash, Prospect, Reply},
        intention::{Because, Intent},
        option::Standing,
        question::{Choice, Question},
    },
    report::{
        factors::chances,
        narrator::Narrator,
        words::{capital, roughly, span},
    },
    rules::{Minutes, keys::Consideration, measure::least},
    scenario::cast::{OfficerId, SideId},
};

/// A chance that is so much higher is worth remarking.
const BETTER: f32 = 0.05;

/// Worded to follow "the enemy".
pub fn reply(reply: Reply) -> &'static str {
    match reply {
        Reply::StandsStill => "stands still",
        Reply::MeetsTheBlow => "keeps his ground",
        Reply::Attacks => "attacks",
        Reply::FallsBack => "falls back",
        Reply::MarchesOn => "marches on",
    }
}

/// The reply that an intention of the enemy's amounts to.
fn reply_in(aim: Intent) -> Option<Reply> {
    Some(match aim {
        Intent::SetPlan => return None,
        Intent::Advance | Intent::Chosen(Choice::AdvanceOn { .. } | Choice::GoRound { .. }) => Reply::MarchesOn,
        Intent::Retreat | Intent::Chosen(Choice::RefuseBattle) => Reply::FallsBack,
        Intent::Chosen(choice) if choice.retires() => Reply::FallsBack,
        Intent::Chosen(choice) if choice.attacks() || choice.offensive() => Reply::Attacks,
        Intent::Gather | Intent::Pursue => Reply::Attacks,
        Intent::Chosen(_) | Intent::Rest | Intent::ReForm => Reply::MeetsTheBlow,
    })
}

pub(super) fn likeliest<'w>(weighed: &'w Weighed) -> Option<&'w Prospect> {
    weighed.option.forecast.as_ref()?.prospects.first()
}

impl Narrator<'_> {
    /// "to meet 60,000 with 40,000 near Ligny in 2 days".
    fn meeting(&self, Clash { after, men, at, cut_off, .. }: Clash) -> String {
        let [own, theirs] = men.map(|men| roughly(men as u32));
        let place = at.map_or_else(String::new, |at| format!(" near {}", self.landmark(at)));
        let roads = match cut_off {
            [true, true] => ", with each across the other's road home",
            [true, false] => ", with his own road home cut",
            [false, true] => ", with their road home cut",
            [false, false] => "",
        };
        format!("to meet {theirs} with {own}{place} in {}{roads}", span(after))
    }

    /// Worded to follow "he expects".
    pub fn consequence(&self, prospect: &Prospect) -> String {
        let Some(clash) = prospect.clash else { return "no battle as far ahead as he looks".into() };
        let chance = clash.chance.map_or_else(String::new, |chance| format!(", and to have {} there", chances(chance)));
        self.meeting(clash) + &chance
    }

    /// What he expects of his first option and of its chief rival, and what has put it above one with a better chance.
    pub fn expectation(&self, weighed: &[Weighed]) -> Option<String> {
        let first = weighed.first()?;
        let expected = likeliest(first)?;
        let mut words = format!(
            "If he chooses to {}, and the enemy {}, he expects {}.",
            first.label,
            reply(expected.reply),
            self.consequence(expected)
        );
        let rivals =
            weighed[1..].iter().filter(|each| each.standing != Standing::StruckOff && likeliest(each).is_some());
        let Some(rival) = least(rivals, |each| -each.option.merit) else { return Some(words) };
        words += &format!(" Were he to {}, he would expect {}.", rival.label, self.consequence(likeliest(rival)?));
        if rival.option.merit > first.option.merit + BETTER {
            let gain = |reason| {
                let of = |each: &Weighed| {
                    each.option
                        .factors
                        .iter()
                        .filter(|factor| factor.reason == reason)
                        .map(|factor| factor.value)
                        .sum::<f32>()
                };
                of(first) - of(rival)
            };
            let counts = first.factors.iter().chain(&rival.factors);
            let (factor, why) = least(counts, |(factor, _)| -gain(factor.reason))?;
            let is_character =
                matches!(factor.reason, Consideration::Character | Consideration::BestCase | Consideration::WorstCase);
            let overrules = if is_character { "his character overrules that" } else { "another count outweighs that" };
            words += &format!(" That has more hope, {}, but {overrules}: {why}.", chances(rival.option.merit));
        }
        Some(words)
    }

    /// What he had expected of the first battle of the design that he took in a decision.
    pub fn expected_battle(&self, journal: &Journal, decision: &Event) -> Option<Clash> {
        let What::Decision { choice, .. } = decision.what else { return None };
        let mut options = journal.causes(decision.cause).next()?.what.weighed().map(|(_, option)| option);
        options.find(|option| option.choice == choice)?.forecast.as_ref()?.prospects.first()?.clash
    }

    /// What he expected of the plan that he took, beside what had happened by a time. It tells what only the umpire knows.
    pub fn hindsight(&self, journal: &Journal, asked: &Event, weighed: &[Weighed], time: Minutes) -> Option<String> {
        let What::Weighs { officer, question: question @ (Question::Course | Question::Design), .. } = asked.what
        else {
            return None;
        };
        let (decision, choice) = journal.effects_of(asked.id, time).find_map(|event| match event.what {
            What::Decision { choice, .. } => Some((event, choice)),
            _ => None,
        })?;
        let taken = weighed.iter().find(|each| each.option.choice == choice)?;
        let (expected, side) = (likeliest(taken)?, self.cast[officer].side);
        let later = journal.of_officer(officer, time).filter(|event| event.id > decision.id);
        let ends_it = |event: &&Event| match &event.what {
            What::BattleOver(battle) => battle.pitched || question == Question::Course,
            What::Intention { officer: who, intention } => {
                *who == officer
                    && event.minute > decision.minute
                    && matches!(intention.because, Some(Because::Failed(_)))
            }
            What::Decision { officer: who, question: Question::Design, choice, .. } => {
                *who == officer && *choice != Choice::CarryOn
            }
            _ => false,
        };
        let end = later.clone().find(ends_it)?;
        let then = span(end.minute - decision.minute);
        let happened = match &end.what {
            What::BattleOver(battle) => self.beside_the_battle(taken, battle, side, &then)?,
            _ => {
                let failed = later.filter(|event| event.id >= end.id).find_map(|event| match &event.what {
                    What::Intention { officer: who, intention } if *who == officer => Some(intention.because),
                    _ => None,
                });
                match failed.flatten() {
                    Some(because @ Because::Failed(assumption)) => format!(
                        "He counted on {}. After {then} he gave that up: {}.",
                        self.assumption(assumption),
                        self.because(because)
                    ),
                    _ => format!("After {then} he took another design, before this had come to a battle."),
                }
            }
        };
        let surprise = self.enemys_reply(
            journal,
            side,
            Minutes::from_seconds(decision.minute.seconds().midpoint(end.minute.seconds())),
        );
        let is_foreseen =
            |real| real == expected.reply || (real, expected.reply) == (Reply::MeetsTheBlow, Reply::StandsStill);
        Some(match surprise.filter(|&(_, real)| !is_foreseen(real)) {
            Some((enemy, real)) => format!(
                "{happened} His forecast was for an enemy who {}, and {} was one who {}.",
                reply(expected.reply),
                self.name(enemy),
                reply(real)
            ),
            None => happened,
        })
    }

    fn beside_the_battle(&self, taken: &Weighed, battle: &BattleResult, side: SideId, then: &str) -> Option<String> {
        let (expected, [own, theirs]) = (likeliest(taken)?, [side, side.enemy()].map(SideId::index));
        let result = match battle.winner {
            Some(winner) if winner == side => "won",
            Some(_) => "was beaten",
            None => "drew",
        };
        let hoped = match expected.clash {
            Some(clash @ Clash { at: Some(_), .. }) => format!("he expected {}", self.meeting(clash)),
            _ if expected.clash.is_none() => "he expected no battle so soon".into(),
            _ => {
                format!("he gave himself {}, for {} men", chances(taken.option.merit), roughly(expected.lost[0] as u32))
            }
        };
        Some(format!(
            "{}. After {then} he had met {} with {}, and {result}; it cost him {}.",
            capital(&hoped),
            roughly(battle.men[theirs]),
            roughly(battle.men[own]),
            roughly(battle.lost[own])
        ))
    }

    /// What the commander of the enemy's first army then meant to do.
    fn enemys_reply(&self, journal: &Journal, side: SideId, time: Minutes) -> Option<(OfficerId, Reply)> {
        let enemy = journal.posting(self.cast.armies(side.enemy()).next()?, time)?.officer;
        let aim = journal.of_officer(enemy, time).rev().find_map(|event| match &event.what {
            What::Intention { officer, intention } if *officer == enemy => Some(intention.aim),
            _ => None,
        });
        Some((enemy, reply_in(aim?)?))
    }
}
