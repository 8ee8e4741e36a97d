//! Names for the colonels, captains and lieutenants whom a scenario does not name.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use serde::Deserialize;

use super::{names::Names, text::same_word};
use crate::rules::dice::Dice;

#[derive(Deserialize)]
struct Written {
    nations: Vec<String>,
    surnames: String,
}

static LISTS: LazyLock<Vec<(Vec<String>, Vec<String>)>> = LazyLock::new(|| {
    let lists: Vec<Written> = ron::from_str(include_str!("../../assets/surnames.ron")).expect("a test reads it");
    let each = |names: &str| names.split(',').map(|name| name.trim().to_owned()).collect();
    lists.into_iter().map(|list| (list.nations, each(&list.surnames))).collect()
});

/// Such as `Bavarian` or `France`.
pub fn is_a_nation(word: &str) -> bool {
    LISTS.iter().flat_map(|(nations, _)| nations).any(|nation| same_word(nation, word))
}

/// Throws for a plain name, before a man is given a double-barrelled one.
const TRIES: usize = 12;

/// Gives no name twice.
pub struct Surnames {
    taken: HashSet<String>,
    /// For each nation that has been asked for.
    lists: HashMap<String, Option<&'static [String]>>,
}

impl Surnames {
    pub fn besides<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: taken.into_iter().map(str::to_lowercase).collect(), lists: HashMap::new() }
    }

    pub fn fresh(&mut self, nation: &str, side: usize, dice: &mut Dice) -> String {
        let nation = nation.strip_prefix("the ").unwrap_or(nation);
        let list = *self.lists.entry(nation.into()).or_insert_with(|| {
            let list = LISTS.iter().find(|(nations, _)| nations.iter().any(|each| same_word(each, nation)));
            list.map(|(_, names)| &names[..])
        });
        let mut draw = || match list.and_then(|names| dice.pick(names)) {
            Some(name) => name.clone(),
            None => Names::invented_officer(side, dice),
        };
        let mut names = (0..).map(|tries| Vec::from_iter((0..=tries / TRIES).map(|_| draw())).join("-"));
        names.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default()
    }
}
