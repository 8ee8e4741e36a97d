//! What befalls ships.

use serde::{Deserialize, Serialize};

use crate::scenario::cast::{OfficerId, UnitId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    #[default]
    Flying,
    Struck,
    Prize,
    Wrecked,
    /// She has made her port.
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShipEvent {
    Rakes {
        foe: UnitId,
        stern: bool,
    },
    BreaksLine {
        astern_of: UnitId,
    },
    Dismasted,
    Boards {
        foe: UnitId,
        won: bool,
        chance: f32,
    },
    Strikes {
        to: UnitId,
    },
    Taken {
        by: UnitId,
    },
    Aground,
    MakesPort,
    LosesCaptain {
        captain: OfficerId,
    },
    /// She passes on a signal that could not be read from the flagship.
    Repeats,
}
