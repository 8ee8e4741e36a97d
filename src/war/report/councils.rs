//! A ruler's character, and why he and his chamber decided as they did.

use super::reporter::Reporter;
use crate::{
    report::words::{self, list, roughly},
    rules::{
        decision::Verdict,
        modifier::total,
        politics,
        ratings::{AVERAGE, Ratings, Skill},
    },
    war::event::{Council, Motion},
};

/// The words for a high rating and for a low one.
const TEMPERS: [(Skill, [&str; 2]); 6] = [
    (Skill::Ambition, ["ambitious", "content with what he has"]),
    (Skill::Patriotism, ["jealous of his country's honour", "no lover of war"]),
    (Skill::Sincerity, ["a man of his word", "faithless"]),
    (Skill::ForeignPolicy, ["well informed of his neighbours", "ignorant of the world"]),
    (Skill::Authority, ["master in his own house", "ruled by his ministers"]),
    (Skill::HomePolicy, ["careful of his money", "a spendthrift"]),
];
/// From the average, for a rating to be worth a word.
const MARKED: u8 = 2;
const MOST_TEMPERS: usize = 2;

impl Reporter<'_> {
    pub fn temper(self, ratings: &Ratings) -> String {
        let mut marked: Vec<_> =
            TEMPERS.iter().filter(|(skill, _)| ratings[*skill].abs_diff(AVERAGE) >= MARKED).collect();
        marked.sort_by_key(|(skill, _)| std::cmp::Reverse(ratings[*skill].abs_diff(AVERAGE)));
        let words =
            marked.iter().take(MOST_TEMPERS).map(|(skill, words)| words[usize::from(ratings[*skill] < AVERAGE)]);
        if marked.is_empty() { "an unremarkable man".into() } else { list(&words.collect::<Vec<_>>()) }
    }

    /// To follow "whether to".
    pub fn motion(self, motion: Motion) -> String {
        match motion {
            Motion::Claim(province) => format!("claim {}", self.province(province)),
            Motion::Alliance(other) => format!("ally himself with {}", self.power(other)),
            Motion::KeepAlliance(other) => format!("keep his alliance with {}", self.power(other)),
            Motion::Subsidy(other) => format!("pay {} a subsidy", self.power(other)),
            Motion::War(other) => format!("declare war on {}", self.power(other)),
            Motion::Aid(other) => format!("go to war in aid of {}", self.power(other)),
            Motion::Rescue(other) => format!("go to war to save {}", self.power(other)),
            Motion::Offensive(province) => format!("march on {}", self.province(province)),
            Motion::Appointment(man) => format!("give {} an army", self.name(man)),
            Motion::Dismissal(man) => format!("dismiss {}", self.name(man)),
            Motion::FightOn => "fight on".into(),
            Motion::RefuseTerms(other) => format!("refuse {} peace", self.power(other)),
            Motion::ChangeSides => "change sides".into(),
        }
    }

    pub fn resolution(self, council: &Council) -> String {
        let (he, deed) = (format!("{} of {}", council.ruler, self.power(council.power)), self.motion(council.motion));
        let words = match (council.verdict, council.carried) {
            (Verdict::Yes, true) => format!("{he} resolved to {deed}."),
            (Verdict::Yes, false) => format!("{he} wished to {deed}, but his chamber would not have it."),
            (Verdict::No, true) => format!("{he} did not wish to {deed}, but his chamber made him."),
            (Verdict::No, false) => format!("{he} would not {deed}."),
            (Verdict::Dither, true) => format!("{he} could not make up his mind, and was left to {deed}."),
            (Verdict::Dither, false) => format!("{he} could not make up his mind whether to {deed}."),
        };
        self.about(council.power, &council.ruler, words)
    }

    /// What he believed, his throw, and the division.
    pub fn workings(self, council: &Council) -> Vec<String> {
        let believed = council.believed.map(|men| men.map(roughly));
        let believed =
            believed.map(|[own, theirs]| format!("He reckoned his side at {own} men, and the other at {theirs}."));
        let thrown = format!("{}. He threw {}.", words::test(&council.test), council.dice.total());
        let division = council.division.as_ref().map(|(modifiers, ballots)| {
            let (ayes, noes) = politics::count(ballots, total(modifiers));
            let weighed: Vec<_> = modifiers.iter().map(words::modifier).collect();
            format!("The chamber voted {ayes} with him and {noes} against ({}).", weighed.join(", "))
        });
        believed
            .into_iter()
            .chain([thrown])
            .chain(division)
            .map(|line| self.about(council.power, &council.ruler, line))
            .collect()
    }
}
