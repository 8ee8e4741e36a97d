//! What single figures do in a skirmish.

use serde::{Deserialize, Serialize};

use crate::{
    rules::reaction::{Occasion, Trait},
    scenario::cast::UnitId,
};

/// What a figure is about. Buildings and doors go by their places in the map's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    #[default]
    Follows,
    Fights(UnitId),
    Shoots(UnitId),
    BacksOff,
    Loots(u16),
    Helps(UnitId),
    /// For the way out: in a panic, with his loot, or hurt and on his feet again.
    Flees,
    MakesOff,
    Limps,
    /// He is out of the fight.
    Down,
    Dead,
    Yielded,
    Away,
}

impl Act {
    pub fn leaves(self) -> bool {
        matches!(self, Self::Flees | Self::MakesOff | Self::Limps)
    }

    pub fn is_out(self) -> bool {
        matches!(self, Self::Down | Self::Dead | Self::Yielded | Self::Away)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FigureEvent {
    Wounds {
        foe: UnitId,
        shot: bool,
        wounds: u8,
    },
    Falls {
        dead: bool,
    },
    Yields {
        to: UnitId,
    },
    Opens {
        door: u16,
        forced: bool,
    },
    Takes {
        building: u16,
        marks: u16,
    },
    Raises {
        friend: UnitId,
    },
    Leaves {
        marks: u16,
    },
    /// He answers a test with no throw.
    Habit {
        occasion: Occasion,
        on: Trait,
        passed: bool,
    },
}
