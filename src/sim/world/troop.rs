//! A unit as the systems that fight with it see it.

use bevy_ecs::{prelude::*, query::QueryData};

use super::{
    block::Block,
    character::Morale,
    log::Log,
    unit::{Action, Condition, Placement, Ranks},
};
use crate::{
    journal::{EventId, What, event::UnitFate, frame::Presence},
    rules::{
        Rulebook,
        reaction::{self, Occasion},
    },
    scenario::cast::UnitId,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Troop {
    pub placement: &'static mut Placement,
    pub ranks: &'static mut Ranks,
    pub condition: &'static mut Condition,
    pub morale: &'static mut Morale,
    pub action: &'static mut Action,
}

impl TroopItem<'_, '_> {
    /// Takes off the Morale that its latest losses have cost, if they come to a step.
    pub fn lose_heart(&mut self, rules: &Rulebook, log: &mut Log, me: &Block) -> Option<EventId> {
        let (men_at_start, men, before) = (self.ranks.began, self.ranks.men, self.morale.current);
        let steps = Some(reaction::steps_lost(rules, men_at_start, men)).filter(|&steps| steps > self.ranks.steps)?;
        let after = before.saturating_sub(steps - self.ranks.steps).max(1);
        (self.ranks.steps, self.morale.current) = (steps, after);
        Some(log.write(None, me.at, What::MoraleLoss { unit: me.id, men_at_start, men, steps, before, after }))
    }

    /// It is out of the battle for good.
    pub fn leave(&mut self, rules: &Rulebook, log: &mut Log, block: &Block, doom: UnitFate, cause: Option<EventId>) {
        if self.placement.presence == Presence::Gone {
            return;
        }
        let (men, mut guns) = (self.ranks.men, 0);
        match doom {
            UnitFate::Surrendered => self.ranks.taken += self.ranks.lose(men as f32),
            UnitFate::Destroyed => self.ranks.scatter(men as f32),
            UnitFate::Overrun | UnitFate::Dispersed => self.ranks.scatter(men as f32 * rules.reactions.scattered),
        }
        if doom != UnitFate::Dispersed {
            guns = std::mem::take(&mut self.ranks.guns);
        }
        self.placement.presence = Presence::Gone;
        log.write(cause, block.at, What::UnitLost { unit: block.id, doom, men, guns });
    }
}

/// Something that calls for a test this minute.
#[derive(Clone, Copy)]
pub struct Shock {
    pub unit: UnitId,
    pub occasion: Occasion,
    pub by: Option<UnitId>,
    pub cause: Option<EventId>,
}

/// Empty between steps.
#[derive(Resource, Default)]
pub struct Shocks(pub Vec<Shock>);

/// The units that have lost men in this step. Empty between steps.
#[derive(Resource, Default)]
pub struct Struck(pub Vec<UnitId>);

/// The units that have anything to do in this step. Empty between steps.
#[derive(Resource, Default)]
pub struct Busy {
    /// Those whose colonels must decide something, in order of id.
    pub deciding: Vec<UnitId>,
    pub firing: Vec<UnitId>,
    /// Those that are near enough to their new places to be carried there with their brigades.
    pub carried: Vec<UnitId>,
    /// The same for each unit.
    pub is_carried: Vec<bool>,
}
