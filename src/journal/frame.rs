//! What there is to see at each step.

use serde::{Deserialize, Serialize};

use super::{
    EventId,
    mission::{Mission, Progress, Stage, Task},
    sea::Colours,
    street::Act,
};
use crate::{
    rules::{
        Minutes, Point,
        reaction::Nerve,
        troops::{Arm, Formation},
    },
    scenario::cast::{CommandId, OfficerId, SideId, UnitId},
};

/// A point in decimetres. On a battlefield it is kept to the metre, which packs better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub i32, pub i32);

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self((point.x + 0.5) as i32 * 10, (point.y + 0.5) as i32 * 10)
    }
}

impl Spot {
    pub fn exact(point: Point) -> Self {
        Self((point.x * 10.0 + 0.5) as i32, (point.y * 10.0 + 0.5) as i32)
    }

    pub fn point(self) -> Point {
        Point::new(self.0 as f32, self.1 as f32) / 10.0
    }
}

/// A direction: east and north, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(pub i8, pub i8);

impl From<Point> for Heading {
    fn from(way: Point) -> Self {
        Self((way.x * 100.0) as i8, (way.y * 100.0) as i8)
    }
}

impl Heading {
    pub fn way(self) -> Point {
        Point::new(self.0.into(), self.1.into()).normalize_or(Point::Y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Awaited,
    Present,
    /// Behind a fortress's walls.
    Garrison,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doing {
    Standing,
    Moving,
    Firing(UnitId),
    Charging(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitState {
    pub presence: Presence,
    pub at: Spot,
    pub facing: Heading,
    pub formation: Formation,
    pub doing: Doing,
    pub men: u32,
    pub guns: u32,
    pub nerve: Nerve,
    pub morale: u8,
    /// In tenths.
    pub fatigue: u8,
    pub powder: u8,
    pub training: u8,
    /// Days of it.
    pub food: u8,
    pub straggling: u32,
    pub hospital: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Detail>,
}

impl UnitState {
    /// The fallen lie where they fell, and a beaten ship stays afloat.
    pub fn is_drawn(&self) -> bool {
        let away = matches!(
            self.detail,
            None | Some(Detail::Figure { act: Act::Away, .. } | Detail::Ship { colours: Colours::Away, .. })
        );
        self.presence == Presence::Present || (self.presence == Presence::Gone && !away)
    }
}

/// What only a figure has, or only a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    Figure {
        act: Act,
        wounds: u8,
        marks: u16,
    },
    /// Damage is in hundredths, and sail in thirds of all that she can carry. The broadsides are larboard and starboard.
    Ship {
        colours: Colours,
        captain: OfficerId,
        hull: u8,
        rigging: u8,
        sail: u8,
        firing: [bool; 2],
    },
}

/// Who holds a command, and what he is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posting {
    pub presence: Presence,
    pub officer: OfficerId,
    pub mission: Mission,
    pub cause: Option<EventId>,
    pub dithering_until: Option<Minutes>,
    /// A player holds it, and this question waits for their answer.
    pub played: bool,
    pub asked: Option<EventId>,
    /// An order that will be put to the player when that question is settled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unopened: Option<EventId>,
    /// For a player: the fit men whom he reckons to be in the enemy's force before him, seen or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reckons: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RiderState {
    pub id: u32,
    pub at: Spot,
    pub from: CommandId,
    pub to: CommandId,
    /// A rider without an order carries a report.
    pub order: Option<EventId>,
}

/// Where an officer believes a body of troops to be, friend or foe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glimpse {
    pub of: CommandId,
    pub at: Spot,
    pub facing: Heading,
    pub width: u16,
    pub men: u32,
    pub arm: Arm,
    pub seen: Minutes,
    pub by: OfficerId,
    pub hearsay: bool,
    /// Kept only for a player, and of his own troops.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Reported>,
}

/// What a command's last return said of it, beside its place and its men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reported {
    pub fit: u32,
    pub task: Task,
    pub progress: Progress,
    pub heeded: Option<EventId>,
    pub stage: Option<Stage>,
}

/// Units, places and postings are listed only when they have changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub minute: Minutes,
    pub units: Vec<(UnitId, UnitState)>,
    pub places: Vec<(CommandId, Spot)>,
    pub postings: Vec<(CommandId, Posting)>,
    pub riders: Vec<RiderState>,
    pub convoys: Option<Vec<(SideId, Spot)>>,
    pub strength: [u32; 2],
    /// The mean Morale of the men in the ranks, in tenths, counting none for those who have run.
    pub morale: [u8; 2],
}

impl Frame {
    /// This whole frame, with the units as a later one leaves them.
    pub fn then(mut self, later: &Self) -> Self {
        for &(id, state) in &later.units {
            match self.units.get_mut(id.index()) {
                Some(known) => known.1 = state,
                None => self.units.push((id, state)),
            }
        }
        self
    }

    /// What follows this frame at a minute in which nothing has happened.
    pub fn unchanged(&self, minute: Minutes) -> Self {
        let (units, places, postings) = Default::default();
        Self { minute, units, places, postings, riders: self.riders.clone(), convoys: None, ..*self }
    }

    /// Its lines, which are all of much the same size.
    pub fn entries(&self) -> usize {
        1 + self.units.len() + self.places.len() + self.postings.len() + self.riders.len()
    }

    /// This whole frame, less what it shares with the whole frame before it.
    pub fn since(&self, before: &Self) -> Self {
        fn changed<T: Copy + PartialEq>(now: &[T], before: &[T]) -> Vec<T> {
            let is_new = |(index, now): &(usize, &T)| before.get(*index) != Some(now);
            now.iter().enumerate().filter(is_new).map(|(_, now)| *now).collect()
        }
        Self {
            units: changed(&self.units, &before.units),
            places: changed(&self.places, &before.places),
            postings: changed(&self.postings, &before.postings),
            riders: self.riders.clone(),
            convoys: self.convoys.clone().filter(|_| self.convoys != before.convoys),
            ..*self
        }
    }
}

/// One thing's changes over time.
#[derive(Clone, Debug)]
pub struct Track<T>(Vec<(Minutes, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Track<T> {
    pub fn push(&mut self, time: Minutes, value: T) {
        if self.0.last().is_none_or(|(_, last)| *last != value) {
            self.0.push((time, value));
        }
    }

    pub fn cut(&mut self, time: Minutes) {
        self.0.truncate(self.until(time).len());
    }

    pub fn keep_the_last(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(1));
    }

    pub fn until(&self, time: Minutes) -> &[(Minutes, T)] {
        &self.0[..self.0.partition_point(|(from, _)| *from <= time)]
    }

    /// The values either side of a moment in minutes, and how far it is from one to the other. Troops far from
    /// the enemy are moved only every few minutes, so a change that follows closely on another is spread between them.
    pub fn around(&self, time: f32, step: Minutes) -> Option<(&T, &T, f32)> {
        let past = self.until(Minutes::floor(time, step));
        let (from, this) = past.last()?;
        let Some((to, next)) = self.0.get(past.len()) else { return Some((this, this, 0.0)) };
        let takes =
            Some((*to - *from).as_f32()).filter(|gap| *gap <= 15.0 && step.whole() > 0).unwrap_or(step.as_f32());
        Some((this, next, (1.0 - (to.as_f32() - time) / takes).max(0.0)))
    }

    /// The changes after one moment, up to another.
    pub fn between(&self, from: Minutes, to: Minutes) -> &[(Minutes, T)] {
        &self.until(to)[self.until(from.min(to)).len()..]
    }

    pub fn at(&self, time: Minutes) -> Option<&T> {
        self.until(time).last().map(|(_, value)| value)
    }
}
