//! What a body of troops can be told to do.

use serde::{Deserialize, Serialize};

use super::keys::Skill;

/// It may also be spelt with capitals, as `Attack` or `BreakThrough`. The order is read on Strategy to advance, march,
/// scout or stand in reserve; on Defence to hold, ambush, withdraw or form a rearguard; and otherwise on Offence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// March toward the enemy, and halt out of cannon shot of him.
    #[serde(alias = "Advance")]
    Advance,
    #[serde(alias = "March")]
    March,
    #[serde(alias = "Scout")]
    Scout,
    #[serde(alias = "Reserve")]
    Reserve,
    #[serde(alias = "Hold")]
    Hold,
    #[serde(alias = "Ambush")]
    Ambush,
    /// Stand close enough to hold the enemy in place with guns and skirmishers.
    #[serde(alias = "Pin")]
    Pin,
    #[serde(alias = "Bombard")]
    Bombard,
    #[serde(alias = "Attack")]
    Attack,
    #[serde(alias = "Pursue")]
    Pursue,
    #[serde(alias = "Withdraw")]
    Withdraw,
    #[serde(alias = "Rearguard")]
    Rearguard,
    /// At sea: pass through the enemy's line, and engage from the far side.
    #[serde(alias = "BreakThrough")]
    BreakThrough,
    /// Send the guns to a great battery, and leave the rest as they are.
    #[serde(alias = "LendGuns", alias = "GatherGuns")]
    LendGuns,
}

impl Task {
    /// The rating that an order for it is read with.
    pub fn skill(self) -> Skill {
        match self {
            Self::Advance | Self::March | Self::Scout | Self::Reserve => Skill::Strategy,
            Self::Pin | Self::Bombard | Self::LendGuns | Self::Attack | Self::Pursue | Self::BreakThrough => {
                Skill::Offence
            }
            Self::Hold | Self::Ambush | Self::Withdraw | Self::Rearguard => Skill::Defence,
        }
    }

    pub fn attacks(self) -> bool {
        matches!(self, Self::Attack | Self::Pursue | Self::BreakThrough)
    }

    /// It has a place in the line.
    pub fn stands(self) -> bool {
        matches!(self, Self::Hold | Self::Pin | Self::Rearguard)
    }

    pub fn retires(self) -> bool {
        matches!(self, Self::Withdraw | Self::Rearguard)
    }
}
