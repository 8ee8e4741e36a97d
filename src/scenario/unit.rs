//! One entry in an officer's list of units.

use serde::{Deserialize, Serialize};

use super::written::Colour;
use crate::rules::{
    Point,
    ratings::Fixed,
    reaction::Answers,
    troops::{Armour, Weapon},
};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A battalion, a regiment or a battery; in a skirmish, a figure; at sea, a ship.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    /// By this a sequel knows it under any name and any officer. `new sequel` writes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// Left out, it is named after its officer and type.
    #[serde(default)]
    pub name: String,
    /// A type of the rulebook's `troops`, or of the scenario's. Left out, it is `line`, or with guns `foot_guns`; in a
    /// skirmish `spearman`, and at sea `two_decker`.
    #[serde(default)]
    pub troops: String,
    /// In all. A battery's men are its crews.
    #[serde(default)]
    pub men: u32,
    /// In all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guns: u32,
    /// Divides the men and guns among so many units alike.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<u32>,
    /// From 1 to 10. Left out, it is the type's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub training: Option<u8>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<u8>,
    /// From 1 to 10. Left out, it is diced.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loyalty: Option<u8>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub greed: Option<u8>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bravery: Option<u8>,
    /// The colour of its coat, as `"#2f4a32"`. Left out, it is its nation's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coat: Option<Colour>,
    /// Likewise, of its collar and cuffs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facings: Option<Colour>,
    /// The flag that it carries. Left out, it is its nation's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colours: Option<Flag>,
    /// Where it begins, in place of where its officer would draw it up. With `count`, they stand abreast. A ship has
    /// none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Point>,
    /// A figure's, if not his type's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<Weapon>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: Option<Armour>,
    /// Sentences about a figure, which are shown when he is clicked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub past: Vec<String>,
    /// What a figure's habits are made from. `new sequel` writes them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answers: Vec<Answers>,
    /// A ship's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub captain: Option<Captain>,
    /// Her admiral is aboard. Otherwise he is in the middle of his line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flagship: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Captain {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ratings: Fixed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flag {
    /// From the top, or from the staff if they are upright.
    pub stripes: Vec<Colour>,
    /// Otherwise the stripes lie flat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upright: bool,
}

/// A larger body is divided into battalions of about half this.
const LARGEST_BATTALION: u32 = 1600;
const LARGEST_BATTERY: u32 = 12;
const USUAL_BATTERY: u32 = 8;
/// Men to a gun.
pub const CREW: u32 = 18;

/// The units that a body on land is divided into, if it is too large to be one.
pub fn usual_count(men: u32, guns: u32) -> Option<u32> {
    let count = if guns > 0 { guns.div_ceil(USUAL_BATTERY) } else { men / (LARGEST_BATTALION / 2) };
    (men > LARGEST_BATTALION || guns > LARGEST_BATTERY).then_some(count)
}
