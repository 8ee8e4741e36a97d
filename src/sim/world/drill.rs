//! The units directly under one officer, as one body. Working state.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    journal::mission::{Mission, Sector, Task},
    rules::{Minutes, Point, keys::Array},
    scenario::cast::UnitId,
};

/// How he is getting on with his mission.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Drill {
    pub mission: Option<Mission>,
    pub since: Minutes,
    pub fit_at_start: f32,
    /// Where it stood when he took the mission up, and falls back to.
    pub start: Point,
    /// How many of its waypoints are behind it.
    pub passed: u8,
    /// Where he has formed front instead of going on.
    pub halt: Option<Sector>,
    /// The enemy whom an attack has gone on to from its objective.
    pub quarry: Option<Sector>,
    pub bivouac: Option<Point>,
    pub fought: bool,
    /// When it last gained ground.
    pub got_on: Minutes,
    pub body: Option<Body>,
    pub claim: Option<Claim>,
}

/// The ground that a body stands on, or is making for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Claim {
    /// Where it would be if nobody were in its way.
    pub wanted: Point,
    pub front: Sector,
    pub depth: f32,
    /// The better right goes by this; then to whoever is on it, then to the first to have asked.
    pub precedence: Precedence,
    pub on_it: bool,
    pub since: Minutes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    /// Its first line, which every unit dresses on.
    pub mark: Sector,
    /// What it was last led toward. Nothing, if its way is to be found afresh.
    pub aim: Option<(Task, Sector)>,
    /// The places that the mark is still to pass, last first.
    pub route: Vec<Point>,
    /// It is in column of march, and forms on the mark as it comes up.
    pub filing: bool,
    pub under_way: bool,
    pub array: Array,
    pub slots: Vec<Slot>,
    /// Metres before the mark, for the guns of a line that stands behind a crest.
    pub guns_ahead: f32,
}

impl Body {
    /// Metres from its first line to its last.
    pub fn depth(&self) -> f32 {
        self.slots.iter().map(|slot| -slot.ahead).fold(0.0, f32::max)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub unit: UnitId,
    /// Metres from the middle of the first line.
    pub across: f32,
    pub ahead: f32,
    /// 0 for the first.
    pub line: u8,
    /// It goes out as skirmishers when there is room.
    pub screens: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Precedence {
    SoundLine,
    WornLine,
    Reserve,
}
