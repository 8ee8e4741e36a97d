//! The components that a unit's entity is made of.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    character::{Bravery, Greed, Loyalty, Morale, Training, officers_ratings},
    game::{Game, Id},
    unit::{Action, Assignment, Condition, Placement, Ranks},
};
use crate::scenario::cast::{CastUnit, UnitId};

#[derive(Bundle, Clone, Debug, Serialize, Deserialize)]
pub struct UnitCore {
    #[serde(rename = "stance")]
    pub placement: Placement,
    pub ranks: Ranks,
    #[serde(rename = "temper")]
    pub condition: Condition,
    pub training: Training,
    pub morale: Morale,
}

impl UnitCore {
    /// At full strength, fed and rested.
    pub fn fresh(game: &Game, id: UnitId, placement: Placement) -> Self {
        let unit = &game.cast[id];
        Self {
            placement,
            ranks: Ranks { men: unit.men, began: unit.men, guns: unit.guns, ..Ranks::default() },
            condition: Condition {
                food: game.rules().supply.carried,
                powder: 1.0,
                colonel_promoted: unit.colonel == game.cast[unit.command].officer,
                ..Condition::default()
            },
            training: Training(unit.training.into()),
            morale: Morale { current: unit.morale, usual: unit.morale },
        }
    }
}

#[derive(Bundle, Clone, Debug, Default, Serialize, Deserialize)]
pub struct UnitWork {
    pub assignment: Assignment,
    pub action: Action,
}

pub fn nature(unit: &CastUnit) -> (Loyalty, Greed, Bravery) {
    (Loyalty(unit.loyalty), Greed(unit.greed), Bravery(unit.bravery))
}

/// Gives their entities to a unit that has just joined the cast, and to its colonel.
pub fn spawn_unit(world: &mut World, id: UnitId, placement: Placement) {
    let game = world.resource::<Game>();
    let (unit, colonel) = (&game.cast[id], officers_ratings(&game.cast[game.cast[id].colonel].ratings));
    let unit = (UnitCore::fresh(game, id, placement), UnitWork::default(), nature(unit), Id(id));
    let (unit, colonel) = (world.spawn(unit).id(), world.spawn(colonel).id());
    let mut game = world.resource_mut::<Game>();
    game.unit_entities.push(unit);
    game.officer_entities.push(colonel);
}
