//! What an officer expected of a plan, when he had tried it on the map.

use serde::{Deserialize, Serialize};

use super::frame::{Heading, Spot};
use crate::rules::{Minutes, Point, troops::Arm};

/// What the enemy may do about a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    StandsStill,
    /// He keeps his ground, and sends his reserves where the fighting is.
    MeetsTheBlow,
    Attacks,
    /// In a campaign: on the place that he guards.
    FallsBack,
    /// In a campaign: on the place that he has come for.
    MarchesOn,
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
    /// His own men who would be left with no bread.
    #[serde(default)]
    pub hungry: f32,
    pub clash: Option<Clash>,
}

/// The fight that his plan leads to, or the first battle of a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub after: Minutes,
    /// Those who come into it within an hour.
    pub men: [f32; 2],
    /// In a campaign: where, his chance in that battle, and who would fight it with the enemy across his road to base.
    #[serde(default)]
    pub at: Option<Point>,
    #[serde(default)]
    pub chance: Option<f32>,
    #[serde(default)]
    pub cut_off: [bool; 2],
}

/// A brigade or a column as he imagined it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub is_his: bool,
    pub arm: Arm,
    pub width: u16,
    /// Now, and at even intervals until it last moves.
    pub track: Vec<(Spot, Heading)>,
    /// After so many of those it is out of the fight.
    pub breaks_after: Option<u8>,
}

impl Ghost {
    pub fn new(is_his: bool, arm: Arm, width: f32) -> Self {
        Self { is_his, arm, width: width as u16, track: Vec::new(), breaks_after: None }
    }

    /// Where it is, and which way it faces, after so many intervals.
    pub fn note(&mut self, look: u8, (at, facing): (Point, Point), is_broken: bool) {
        let place = (at.into(), facing.into());
        if self.track.last() != Some(&place) {
            self.track.resize(look.into(), self.track.last().copied().unwrap_or(place));
            self.track.push(place);
        }
        self.breaks_after = self.breaks_after.or(is_broken.then_some(look));
    }
}

impl Forecast {
    fn expected(&self, of: impl Fn(&Prospect) -> f32) -> f32 {
        self.prospects.iter().map(|prospect| prospect.likelihood * of(prospect)).sum()
    }

    pub fn chance(&self) -> f32 {
        self.expected(|prospect| prospect.chance)
    }

    /// In the battle that it would bring on. With none in view, that in the whole war stands for it.
    pub fn chance_in_battle(&self) -> f32 {
        self.expected(|prospect| prospect.clash.and_then(|clash| clash.chance).unwrap_or(prospect.chance))
    }

    pub fn hungry(&self) -> f32 {
        self.expected(|prospect| prospect.hungry)
    }

    pub fn lost(&self) -> [f32; 2] {
        [0, 1].map(|side| self.expected(|prospect| prospect.lost[side]))
    }
}
