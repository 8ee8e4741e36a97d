//! Kinds of troops, their formations, and the ground they stand on.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Foot,
    Horse,
    Guns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Militia,
    #[default]
    Regular,
    Elite,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Troops {
    pub arm: Arm,
    #[serde(default)]
    pub class: Class,
    pub training: u8,
    pub morale: u8,
    /// Metres a minute, in column over open ground.
    pub pace: f32,
    /// The weight of one musket's or one gun's fire, and of one man in a melee.
    pub fire: f32,
    pub melee: f32,
    /// Scales the ranges of its weapon.
    pub reach: f32,
    /// Light foot skirmish; light horse scout.
    #[serde(default)]
    pub light: bool,
    /// Makes it a kind of single figure, for a skirmish.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kit: Option<(Weapon, Armour)>,
    /// Makes it a kind of ship. A light one is a frigate, and keeps out of the line.
    #[serde(default)]
    pub ship: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    Club,
    Sword,
    Axe,
    Spear,
    Poleaxe,
    Longbow,
    Crossbow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Armour {
    Clothes,
    Jack,
    Mail,
    Plate,
}

/// Guns in `Line` are unlimbered, and in a column limbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formation {
    March,
    Column,
    Line,
    Square,
    Skirmish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    #[default]
    Open,
    Wood,
    Village,
    Farm,
    Breastwork,
    Redoubt,
    Stream,
    River,
    Marsh,
    SunkenRoad,
    /// Its face. The ground above and below is whatever else it is.
    Escarpment,
}

impl Ground {
    pub fn is_walled(self) -> bool {
        matches!(self, Self::Farm | Self::Redoubt)
    }

    /// Trees, walls, banks or works: foot here need no square, and horse will not charge in.
    pub fn shelters(self) -> bool {
        self.hides() || matches!(self, Self::Breastwork | Self::Redoubt | Self::SunkenRoad)
    }

    /// Trees or houses: troops here are not seen until they fire.
    pub fn hides(self) -> bool {
        matches!(self, Self::Wood | Self::Village | Self::Farm)
    }

    /// It can be crossed, but is worth a long way round.
    pub fn is_shunned(self) -> bool {
        matches!(self, Self::Marsh | Self::Escarpment)
    }
}
