//! The names of invented states, towns and rulers, by their tongue.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{syntax::parse, text::same_word};
use crate::rules::dice::Dice;

/// Each list is parted by commas.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tongue {
    pub name: String,
    /// The nation of `surnames.ron` that its officers are named after.
    pub surnames: String,
    stems: String,
    endings: String,
    states: String,
    forenames: String,
    titles: String,
}

pub static TONGUES: LazyLock<Vec<Tongue>> =
    LazyLock::new(|| parse(include_str!("../../assets/tongues.ron")).expect("a test reads it"));

fn one_of(list: &str, dice: &mut Dice) -> String {
    dice.pick(&list.split(',').collect::<Vec<_>>()).map_or("", |word| word.trim()).into()
}

impl Tongue {
    pub fn named(name: &str) -> Option<&'static Self> {
        TONGUES.iter().find(|tongue| same_word(&tongue.name, name))
    }

    pub fn town(&self, dice: &mut Dice) -> String {
        one_of(&self.stems, dice) + &one_of(&self.endings, dice)
    }

    pub fn state(&self, dice: &mut Dice) -> String {
        one_of(&self.states, dice)
    }

    pub fn forename(&self, dice: &mut Dice) -> String {
        one_of(&self.forenames, dice)
    }

    pub fn title(&self, dice: &mut Dice) -> String {
        one_of(&self.titles, dice)
    }
}
