//! What has become of each man, regiment, ship and town in earlier games. `docs/reference/scenarios.md` is made from
//! these comments.

use serde::{Deserialize, Serialize};

use super::{
    life::Life,
    unit::{Unit, is_default},
    written::Place,
};
use crate::rules::ratings::Fixed;

/// What became of people and places in earlier games. `new sequel` writes it, and reads it again for the next sequel.
/// It has no effect on the game itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Register {
    /// Officers, chiefs of staff, captains and heads of state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub men: Vec<ManRecord>,
    /// Regiments, ships and figures.
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Vec<UnitRecord>,
    /// Those that have changed hands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub towns: Vec<TownRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ManRecord {
    /// His for life, whatever post he holds.
    pub id: String,
    /// Other ids that mean him, such as the one that his name would give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also: Vec<String>,
    /// Why he can serve no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Option<Loss>,
    /// He is as he was left, for a scenario that has no place for him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_as: Option<Man>,
    /// The ids of those who have taken over his posts, the latest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub successors: Vec<String>,
    /// What his service has made of him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub life: Option<Life<String>>,
    /// A line for each thing that has befallen him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Vec<String>,
}

/// What a man takes with him from one post to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Man {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub born: Option<i32>,
    /// With his wounds.
    pub ratings: Fixed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sovereign: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitRecord {
    /// Its own for as long as it lasts, whoever leads it.
    pub id: String,
    /// The name of the side that it serves.
    pub side: String,
    /// Why it is no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Option<Loss>,
    /// It is as it was left, for a scenario that has no place for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_as: Option<Unit>,
    /// Each victory at which it fought, with the year.
    #[serde(default, skip_serializing_if = "is_default")]
    pub honours: Vec<String>,
    /// A line for each thing that has befallen it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownRecord {
    pub place: Place,
    /// The name of the side that took it last.
    pub held_by: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    Killed,
    /// Too badly hurt to serve.
    Disabled,
    Captured,
    Fled,
    /// Or, of a head of state, resigned.
    Dismissed,
    /// To the enemy.
    WentOver,
    /// Nobody is left of a regiment, or no gun of a battery.
    Destroyed,
    Wrecked,
    Disbanded,
}

impl Loss {
    /// To follow a name.
    pub fn told(self) -> &'static str {
        match self {
            Self::Killed => "was killed",
            Self::Disabled => "was too badly wounded to serve",
            Self::Captured => "was taken",
            Self::Fled => "fled",
            Self::Dismissed => "lost his post",
            Self::WentOver => "went over to the enemy",
            Self::Destroyed => "was destroyed",
            Self::Disbanded => "was disbanded",
            Self::Wrecked => "was wrecked",
        }
    }
}
