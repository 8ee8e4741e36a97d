//! A sentence of character from an officer's ratings.

use chrono::Datelike;

use super::words::{capital, list};
use crate::{
    rules::ratings::{Ratings, Skill},
    scenario::{
        cast::{CommandId, OfficerId},
        format::Kind,
    },
};

const MIDDLING: u8 = 7;
/// From the middle: for a rating to be worth a word, and to be worth the stronger one.
const MARKED: u8 = 2;
const EXTREME: u8 = 4;
/// What a point's difference from his fellows counts for, against one from the middle.
const SETS_HIM_APART: f32 = 1.0;
/// What any other rating counts for, against the six that he commands by.
const LESSER: f32 = 0.6;
const MOST_TRAITS: usize = 3;

/// The words for a very high rating, a high one, a low one and a very low one.
type Trait = (Skill, [&'static str; 4]);

const TRAITS: [Trait; 10] = [
    (Skill::Tenacity, ["indomitable", "stubborn", "half-hearted", "disheartened by any check"]),
    (Skill::Command, ["a master of staff work", "careful of his men", "careless in his orders", "hopeless at a desk"]),
    (Skill::Offence, ["terrible in attack", "bold in attack", "clumsy in attack", "loath to attack"]),
    (
        Skill::Defence,
        ["a master of the defensive", "a good judge of ground", "a poor judge of ground", "blind to ground"],
    ),
    (Skill::Initiative, ["impatient of any delay", "quick to act alone", "slow to act alone", "lost without orders"]),
    (Skill::Strategy, ["always a march ahead", "far-sighted", "no strategist", "easily out-thought"]),
    (Skill::Personality, ["adored by his soldiers", "well liked", "cold", "hated by his soldiers"]),
    (Skill::Diplomacy, ["a born diplomat", "tactful", "blunt", "quarrelsome"]),
    (
        Skill::Bravery,
        ["reckless of his own life", "always at the front", "seldom seen under fire", "careful of his skin"],
    ),
    (Skill::Fitness, ["tireless", "hardy", "soon tired", "past hard riding"]),
];

/// Of a man by himself.
pub fn character(ratings: &Ratings) -> String {
    sketch(ratings, &TRAITS, &[])
}

impl super::Narrator<'_> {
    /// In the terms of his own trade, and by what sets him apart from the others of his rank.
    pub fn character(&self, officer: OfficerId, ratings: &Ratings) -> String {
        let mut traits = TRAITS;
        if self.setting.kind() == Kind::Naval {
            traits[2..4].copy_from_slice(&[
                (Skill::Seamanship, ["the best seaman afloat", "a fine seaman", "an indifferent seaman", "no seaman"]),
                (
                    Skill::NavalTactics,
                    ["a daring tactician", "a bold tactician", "a formal tactician", "a slave to the line"],
                ),
            ]);
        }
        let (cast, depth) = (self.cast, self.depth(officer));
        let fellows =
            cast.command_ids().filter(|&id| cast.chain(id).count() - 1 == depth && cast[id].officer != officer);
        let fellows: Vec<_> = fellows.map(|id| &cast[cast[id].officer].ratings).collect();
        sketch(ratings, if self.setting.kind().on_land() { &traits } else { &traits[..6] }, &fellows)
    }

    /// In the year that the game opens, if its scenario says when he was born.
    pub fn age(&self, officer: OfficerId) -> Option<u8> {
        let written =
            (officer.index() < self.cast.commands.len()).then(|| self.setting.written(CommandId(officer.0)))?;
        u8::try_from(self.setting.scenario.starts.0.year().saturating_sub(written.born?)).ok()
    }
}

fn sketch(ratings: &Ratings, traits: &[Trait], fellows: &[&Ratings]) -> String {
    let mut marked: Vec<_> = traits.iter().filter(|(skill, _)| ratings[*skill].abs_diff(MIDDLING) >= MARKED).collect();
    let tells = |skill: Skill| {
        let (his, lean) = (f32::from(ratings[skill]), f32::from(ratings[skill]) - f32::from(MIDDLING));
        let beyond = fellows.iter().map(|other| (his - f32::from(other[skill])) * lean.signum()).sum::<f32>();
        (lean.abs() + SETS_HIM_APART * beyond / fellows.len().max(1) as f32)
            * if Skill::FURTHER.contains(&skill) { LESSER } else { 1.0 }
    };
    marked.sort_by(|a, b| tells(b.0).total_cmp(&tells(a.0)));
    let [virtues, faults] = [true, false].map(|is_high| {
        let these = marked.iter().take(MOST_TRAITS).filter(|(skill, _)| (ratings[*skill] > MIDDLING) == is_high);
        let word = |(skill, words): &&Trait| {
            let is_extreme = ratings[*skill].abs_diff(MIDDLING) >= EXTREME;
            words[if is_high { usize::from(!is_extreme) } else { 2 + usize::from(is_extreme) }]
        };
        list(&Vec::from_iter(these.map(word)))
    });
    match (virtues.is_empty(), faults.is_empty()) {
        (true, true) => "A sound, unremarkable officer.".into(),
        (false, false) => format!("{}, but {faults}.", capital(&virtues)),
        _ => format!("{}.", capital(&(virtues + &faults))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marked_ratings_make_the_man() {
        let mut ratings = Ratings::uniform(7);
        assert_eq!(character(&ratings), "A sound, unremarkable officer.");
        (ratings[Skill::Command], ratings[Skill::Tenacity]) = (11, 10);
        assert_eq!(character(&ratings), "A master of staff work and stubborn.");
        ratings[Skill::Offence] = 5;
        assert_eq!(character(&ratings), "A master of staff work and stubborn, but clumsy in attack.");
    }

    #[test]
    fn what_his_fellows_share_comes_after_what_is_his_own() {
        let mut fellow = Ratings::uniform(7);
        fellow[Skill::Tenacity] = 10;
        let mut his = fellow;
        his[Skill::Strategy] = 9;
        assert_eq!(sketch(&his, &TRAITS, &[]), "Stubborn and far-sighted.");
        assert_eq!(sketch(&his, &TRAITS, &[&fellow]), "Far-sighted and stubborn.");
    }
}
