//! Who has which ground. A brigade stands only on ground to which nobody has a better right.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Footprint, Game};
use crate::{
    rules::{Minutes, Point, measure::squared},
    scenario::cast::{CommandId, SideId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Precedence {
    SoundLine,
    WornLine,
    Reserve,
}

/// The lower is the better, field by field. So no two give way to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Right {
    pub precedence: Precedence,
    /// It has yet to get there.
    pub is_away: bool,
    pub since: Minutes,
    pub id: CommandId,
}

impl Right {
    /// A worn line does not leave its sector until the relief has come.
    pub fn yields_to(self, other: Self) -> bool {
        let holds_on = self.precedence == Precedence::WornLine && !self.is_away && other.is_away;
        other.id != self.id && other < self && !holds_on
    }
}

/// The ground of one unit. Foot and horse may stand among guns, which then make way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub ground: Footprint,
    pub has_guns: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reservation {
    pub side: SideId,
    pub right: Right,
    /// The brigade's as a whole, unless it is only passing or is all guns.
    pub area: Option<Footprint>,
    pub plots: Vec<Plot>,
    /// A circle that holds all of those.
    pub bounds: (Point, f32),
}

impl Reservation {
    pub fn is_within(&self, (place, radius): (Point, f32)) -> bool {
        self.bounds.0.distance_squared(place) < squared(self.bounds.1 + radius)
    }
}

/// For each command. Working state.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Reservations {
    held: Vec<Option<Reservation>>,
    /// A better right to ground beside its own has been made or given up.
    pub disturbed: Vec<bool>,
}

impl Reservations {
    pub fn none(game: &Game) -> Self {
        Self { held: vec![None; game.cast.commands.len()], disturbed: vec![false; game.cast.commands.len()] }
    }

    pub fn of(&self, id: CommandId) -> Option<&Reservation> {
        self.held[id.index()].as_ref()
    }

    pub fn near(&self, side: SideId, circle: (Point, f32)) -> impl Iterator<Item = &Reservation> {
        self.held.iter().flatten().filter(move |other| other.is_within(circle) && other.side == side)
    }

    pub fn replace(&mut self, id: CommandId, new: Option<Reservation>) {
        let old = std::mem::replace(&mut self.held[id.index()], new);
        let new = &self.held[id.index()];
        for changed in old.iter().chain(new).filter(|_| old != *new) {
            for other in self.held.iter().flatten().filter(|other| other.is_within(changed.bounds)) {
                self.disturbed[other.right.id.index()] |=
                    other.side == changed.side && other.right.yields_to(changed.right);
            }
        }
    }
}
