//! The units directly under one officer, as one body. Working state.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    journal::mission::{Mission, Sector, Task},
    rules::{Minutes, Point, keys::Array},
    scenario::cast::UnitId,
};

/// What a brigade is to do now, and where.
pub type Aim = (Task, Sector);

/// How it is getting on with its mission.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Brigade {
    pub mission: Option<Mission>,
    pub since: Minutes,
    pub fit_at_start: f32,
    /// Where it stood when it took the mission up, and falls back to.
    pub start: Point,
    /// How many of its waypoints are behind it.
    pub passed: u8,
    /// Where it has formed front instead of going on.
    pub halt: Option<Sector>,
    /// Where it waits because its road is barred or jammed, and when it will try again.
    pub waiting: Option<(Sector, Minutes)>,
    /// The enemy whom an attack has gone on to from its objective.
    pub quarry: Option<Sector>,
    pub bivouac: Option<Point>,
    pub fought: bool,
    /// When it last gained ground.
    pub got_on: Minutes,
    /// When its officer will next think about it, unless something happens first.
    pub next_look: Minutes,
    /// The last bridge or ford that its column has cleared, and when.
    pub last_crossing: Option<(usize, Minutes)>,
    /// The place that it wanted, and the free ground that it found for that.
    pub ground: Option<(Sector, Sector)>,
    pub body: Option<Body>,
}

/// A brigade's array, and the mark that it stands on or will form on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    /// The middle of its first line.
    pub mark: Sector,
    /// The mark's last step, and when it last took one worth the name.
    pub moved: (Point, Minutes),
    pub aim: Aim,
    /// The places that the mark is still to pass, last first.
    pub route: Vec<Point>,
    pub under_way: bool,
    /// It has yet to try its first step.
    pub is_new: bool,
    /// Its route only takes it clear of the enemy.
    pub is_drawing_off: bool,
    pub array: Array,
    pub slots: Vec<Slot>,
    /// Metres before the mark, for the guns of a line that stands behind a crest.
    pub guns_ahead: f32,
    /// The places of the guns that it has lent to a battery.
    pub lent: Vec<(UnitId, Point)>,
    /// The mark and the battery that its ground was reserved for. Nothing if its slots have changed since.
    pub reserved_for: Option<[Option<Sector>; 2]>,
}

impl Body {
    /// Metres from its first line to its last.
    pub fn depth(&self) -> f32 {
        self.slots.iter().map(|slot| -slot.ahead).fold(0.0, f32::max)
    }

    /// It has somewhere to go, and was not standing and waiting when its officer last looked.
    pub fn is_getting_on(&self) -> bool {
        self.under_way || self.moved.0 != Point::ZERO || self.is_new
    }

    pub fn has_arrived(&self) -> bool {
        self.route.is_empty() && !self.under_way && self.mark.facing == self.aim.1.facing
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub unit: UnitId,
    /// Metres from the middle of the first line.
    pub across: f32,
    pub ahead: f32,
    /// So many more across and ahead, because another has that ground.
    pub shift: Point,
    /// 0 for the first.
    pub line: u8,
    /// It goes out as skirmishers when there is room.
    pub screens: bool,
}
