//! The D100 test of figures and units, and what losses do to morale.

use serde::{Deserialize, Serialize};

pub use super::keys::Occasion;
use super::{
    Rulebook,
    modifier::{Modifier, total},
    ratings::BEST_OF_TEN,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    Loyalty,
    Greed,
    Bravery,
    Training,
    Morale,
}

/// One characteristic set against the difficulty of a situation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub name: Trait,
    pub rating: u8,
    pub difficulty: u8,
}

/// The number that a D100 must beat. Several trials are averaged.
pub fn level(rules: &Rulebook, trials: &[Trial]) -> i32 {
    let gaps: i32 = trials.iter().map(|trial| i32::from(trial.difficulty) - i32::from(trial.rating)).sum();
    let shift = (i32::from(rules.reactions.per_point) * gaps) as f32 / trials.len().max(1) as f32;
    i32::from(rules.reactions.even) + shift.round() as i32
}

pub fn passes(level: i32, roll: u8) -> bool {
    i32::from(roll) > level
}

/// How a figure has answered one kind of test in his earlier fights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answers {
    pub test: Occasion,
    pub on: Trait,
    /// How often.
    pub passed: u16,
    /// Likewise.
    pub failed: u16,
    /// The difficulty of the hardest case that he has passed.
    pub hardest: u8,
    /// That of the easiest that he has failed, or 11 for none.
    pub easiest: u8,
}

impl Answers {
    pub fn none(test: Occasion, on: Trait) -> Self {
        Self { test, on, passed: 0, failed: 0, hardest: 0, easiest: 11 }
    }

    pub fn note(&mut self, difficulty: u8, passed: bool) {
        if passed {
            (self.passed, self.hardest) = (self.passed.saturating_add(1), self.hardest.max(difficulty));
        } else {
            (self.failed, self.easiest) = (self.failed.saturating_add(1), self.easiest.min(difficulty));
        }
    }

    /// The answer that he has nearly always given, if it agrees with his characteristic.
    pub fn habit(&self, rules: &Rulebook, rating: u8) -> Option<bool> {
        let (answer, all) = (rating > 5, f32::from(self.passed) + f32::from(self.failed));
        let given = f32::from(if answer { self.passed } else { self.failed });
        (given >= f32::from(rules.skirmish.habit_from.max(1)) && given >= all * rules.skirmish.habit_share)
            .then_some(answer)
    }

    /// What he does with no throw, unless this case is harder on his habit than any that he has met.
    pub fn settles(&self, rules: &Rulebook, trial: &Trial) -> Option<bool> {
        self.habit(rules, trial.rating)
            .filter(|&passes| if passes { trial.difficulty <= self.hardest } else { trial.difficulty >= self.easiest })
    }
}

/// How near the enemy is to a man who sees loot.
#[derive(Clone, Copy, Debug)]
pub enum Danger {
    OutOfSight,
    FarOff,
    Close,
}

/// Whether a man takes the loot; `passes` makes his test of one characteristic.
pub fn loots(danger: Danger, mut passes: impl FnMut(Trait) -> bool) -> bool {
    let free = match danger {
        Danger::OutOfSight => true,
        Danger::FarOff => !passes(Trait::Loyalty),
        Danger::Close => passes(Trait::Bravery),
    };
    free && passes(Trait::Greed)
}

/// The steps of Morale lost with these casualties: whole tenths of the strength that began the battle.
pub fn steps_lost(rules: &Rulebook, began: u32, men: u32) -> u8 {
    (u64::from(rules.reactions.steps) * u64::from(began.saturating_sub(men)) / u64::from(began.max(1))) as u8
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Nerve {
    #[default]
    Steady,
    Shaken,
    FallingBack,
    Routed,
}

impl Nerve {
    /// It keeps its place and can fight.
    pub fn formed(self) -> bool {
        self <= Self::Shaken
    }

    pub fn worse(self) -> Self {
        [Self::Shaken, Self::FallingBack, Self::Routed, Self::Routed][self as usize]
    }

    pub fn better(self) -> Self {
        [Self::Steady, Self::Steady, Self::Shaken, Self::FallingBack][self as usize]
    }

    /// After a test of Morale: a failure is one stage down, a very bad one two.
    pub fn after(self, rules: &Rulebook, level: i32, roll: u8) -> Self {
        match level - i32::from(roll) {
            ..0 => self,
            short if short >= rules.reactions.very_bad.into() => self.worse().worse(),
            _ => self.worse(),
        }
    }
}

/// The difficulty of an occasion that the rulebook leaves out.
pub const MIDDLING: u8 = 5;

/// From 1 to 10: what is usual for the occasion, moved by the circumstances.
pub fn difficulty(usual: Option<u8>, modifiers: &[Modifier]) -> u8 {
    (i32::from(usual.unwrap_or(MIDDLING)) + total(modifiers)).clamp(1, BEST_OF_TEN.into()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level_of(pairs: &[(u8, u8)]) -> i32 {
        let trial = |&(rating, difficulty): &(u8, u8)| Trial { name: Trait::Bravery, rating, difficulty };
        level(Rulebook::standard(), &pairs.iter().map(trial).collect::<Vec<_>>())
    }

    #[test]
    fn the_man_who_meets_two_knights_and_the_man_who_passes_a_shop() {
        assert_eq!((level_of(&[(4, 7)]), level_of(&[(10, 3)]), level_of(&[(4, 7), (10, 3)])), (65, 15, 40));
        assert!(passes(65, 66) && !passes(65, 65));
    }

    #[test]
    fn loyalty_or_bravery_comes_before_greed_when_the_enemy_is_about() {
        let loyal_coward = |name| name != Trait::Bravery;
        let bold_rogue = |name| name != Trait::Loyalty;
        let dangers = [Danger::OutOfSight, Danger::FarOff, Danger::Close];
        assert_eq!(dangers.map(|danger| loots(danger, loyal_coward)), [true, false, false]);
        assert_eq!(dangers.map(|danger| loots(danger, bold_rogue)), [true, true, true]);
    }

    #[test]
    fn morale_drops_by_whole_tenths() {
        assert_eq!([600, 541, 540, 421, 0].map(|men| steps_lost(Rulebook::standard(), 600, men)), [0, 0, 1, 2, 10]);
    }

    #[test]
    fn a_very_bad_failure_costs_two_stages() {
        let after = |roll| Nerve::Steady.after(Rulebook::standard(), 60, roll);
        assert_eq!([61, 60, 1].map(after), [Nerve::Steady, Nerve::Shaken, Nerve::FallingBack]);
    }
}
