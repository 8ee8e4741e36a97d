//! Gives a power the officers and regiments of a roster.

use super::format::{General, Power, Rank};
use crate::scenario::{command_tree::CommandTree, roster::Army, unit::Unit};

impl Power {
    /// In place of any that it lists. An officer's rank goes by his place in the chain of command.
    pub fn take_roster(&mut self, armies: &[&Army]) {
        (self.officers, self.regiments) = Default::default();
        for army in armies {
            let tree = CommandTree::of(&army.officers);
            for (index, officer) in army.officers.iter().enumerate() {
                let rank = match tree.chain(index).count() {
                    ..=1 => Rank::Marshal,
                    2 => Rank::LieutenantGeneral,
                    _ if tree.under(Some(index)).is_empty() => Rank::Brigadier,
                    _ => Rank::MajorGeneral,
                };
                let (name, ratings) = (officer.name.clone(), officer.ratings.clone());
                self.officers.push(General {
                    name,
                    rank,
                    born: officer.born,
                    ratings,
                    reputation: None,
                    sovereign: officer.sovereign,
                });
                self.regiments.extend(officer.units.iter().map(|unit| Unit { at: None, ..unit.clone() }));
            }
        }
    }
}
