//! What an officer expected of a plan, when he had tried it on the map.

use serde::{Deserialize, Serialize};

use super::frame::{Heading, Spot};
use crate::rules::{Minutes, troops::Arm};

/// What the enemy may do about a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    StandsStill,
    /// He keeps his ground, and sends his reserves where the fighting is.
    MeetsTheBlow,
    Attacks,
}

/// In every pair, his own side is first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    /// One for each reply that he thought of, the likeliest first.
    pub prospects: Vec<Prospect>,
    /// How he saw it go against the likeliest.
    pub ghosts: Vec<Ghost>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub reply: Reply,
    /// How likely he thinks that reply. They add up to 1.
    pub likelihood: f32,
    /// That he then wins.
    pub chance: f32,
    pub lost: [f32; 2],
    pub clash: Option<Clash>,
}

/// The first close fighting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub after: Minutes,
    /// Those who come into it within an hour.
    pub men: [f32; 2],
}

/// A brigade as he imagined it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub is_his: bool,
    pub arm: Arm,
    pub width: u16,
    /// Now, and after each `Ghost::EVERY` until it last moves.
    pub track: Vec<(Spot, Heading)>,
    /// After so many of those it is out of the fight.
    pub breaks_after: Option<u8>,
}

impl Ghost {
    pub const EVERY: Minutes = Minutes::new(40);
}

impl Forecast {
    fn expected(&self, of: impl Fn(&Prospect) -> f32) -> f32 {
        self.prospects.iter().map(|prospect| prospect.likelihood * of(prospect)).sum()
    }

    pub fn chance(&self) -> f32 {
        self.expected(|prospect| prospect.chance)
    }

    pub fn lost(&self) -> [f32; 2] {
        [0, 1].map(|side| self.expected(|prospect| prospect.lost[side]))
    }
}
