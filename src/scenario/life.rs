//! What service makes of an officer. A war keeps this record from year to year, and a register from sequel to sequel.

use serde::{Deserialize, Serialize};

use super::unit::is_default;
use crate::rules::{
    Rulebook,
    dice::Dice,
    ratings::{Background, Ratings, Skill},
};

/// An officer's record of service, as a war of many years also keeps it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "Id: Deserialize<'de>"))]
pub struct Life<Id> {
    /// What governments believe of him, on the scale of a rating.
    #[serde(default)]
    pub reputation: f32,
    /// Until his first battle, which gives him back what that background took.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inexperienced: bool,
    /// The points that battles have taught him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub learnt: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub friends: Vec<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub feuds: Vec<Id>,
}

/// An officer's part in one battle.
#[derive(Clone, Copy)]
pub struct Part {
    /// 1 for a victory, -1 for a defeat, and 0 for neither.
    pub result: i8,
    pub commanded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bond {
    Friendship,
    Feud,
}

/// What his reputation would be if all were known.
pub fn ability(ratings: &Ratings) -> f32 {
    Skill::SCODIT.map(|skill| f32::from(ratings[skill])).iter().sum::<f32>() / Skill::SCODIT.len() as f32
}

impl<Id: PartialEq> Life<Id> {
    pub fn new(reputation: f32, inexperienced: bool) -> Self {
        Self { reputation, inexperienced, learnt: 0, wounds: 0, friends: Vec::new(), feuds: Vec::new() }
    }

    /// Fame follows the result, whoever earned it, and only slowly the truth. All who were there may learn from it.
    pub fn fight(&mut self, rules: &Rulebook, ratings: &mut Ratings, part: Part, dice: &mut Dice) {
        let (green, rules) = (rules.officers.backgrounds.get(&Background::Inexperienced), &rules.war);
        self.reputation += (ability(ratings) - self.reputation) * rules.truth_tells
            + f32::from(part.result) * if part.commanded { rules.a_victory.0 } else { rules.a_victory.1 };
        let mut lessons = Vec::new();
        if std::mem::take(&mut self.inexperienced) {
            lessons.extend(green.into_iter().flatten().map(|(&skill, &by)| (skill, by.saturating_neg())));
        } else if self.learnt < rules.most_learnt && dice.chance(rules.learns) {
            self.learnt += 1;
            lessons.push((dice.choose(Skill::SCODIT), 1));
        }
        for (skill, by) in lessons {
            ratings[skill] =
                ratings[skill].saturating_add_signed(by).clamp(*skill.range().start(), *skill.range().end());
        }
    }

    /// A bond is for life, so it says whether this one is new.
    pub fn bind(&mut self, other: Id, bond: Bond) -> bool {
        let is_new = !self.friends.contains(&other) && !self.feuds.contains(&other);
        match bond {
            Bond::Friendship => self.friends.extend(is_new.then_some(other)),
            Bond::Feud => self.feuds.extend(is_new.then_some(other)),
        }
        is_new
    }
}

impl Part {
    /// With his chief. Victory makes friends of men who are alike, and defeat enemies of those who are not.
    pub fn bond(self, rules: &Rulebook, both: [&Ratings; 2], dice: &mut Dice) -> Option<Bond> {
        let apart = both[0][Skill::Personality].abs_diff(both[1][Skill::Personality]);
        match self.result {
            _ if !dice.chance(rules.war.bonds) => None,
            1 if apart <= rules.war.alike => Some(Bond::Friendship),
            -1 if apart > 2 * rules.war.alike => Some(Bond::Feud),
            _ => None,
        }
    }
}
