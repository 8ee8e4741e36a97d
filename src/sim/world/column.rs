//! A brigade on the march: a route, an order of march, and the times at which its head passes each point.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    rules::{
        Minutes, Point,
        measure::{least, toward},
    },
    scenario::cast::UnitId,
};

/// Metres. A column that goes less far has not got on.
pub const STANDSTILL: f32 = 150.0;

/// Working state, which a brigade has only while it is on the road.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Column {
    /// Each point with the metres to it.
    pub route: Vec<(Point, f32)>,
    /// For the first so many points. A booking is never put off, so no columns can wait on each other for ever.
    pub bookings: Vec<Booking>,
    pub files: Vec<File>,
    /// Metres from its head to its tail, and that its head has gone. The rest close up after that has reached the end.
    pub length: f32,
    pub head: f32,
    /// Where its head is.
    pub at: Point,
    /// Where and since when it has been at a standstill, if only for a moment.
    pub stood: (Point, Minutes),
    /// Metres a minute on an open road.
    pub pace: f32,
    /// The metres along its route at which it would have to queue for too long, and until when.
    pub jam: Option<(f32, Minutes)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Booking {
    /// Minutes since the start of the game.
    pub time: f64,
    /// Names the road or the bridge that it then enters, which passes one column at a time. Open fields have none.
    pub gate: Option<u32>,
    pub crossing: Option<u16>,
}

/// A unit's place in the order of march.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct File {
    pub unit: UnitId,
    /// Metres behind the head.
    pub behind: f32,
    /// Where it waits for its turn to file off.
    pub from: Point,
}

impl Column {
    pub fn end(&self) -> f32 {
        self.route[self.route.len() - 1].1
    }

    /// The index of the last point at or before so many metres.
    pub fn leg(&self, metres: f32) -> usize {
        self.route.partition_point(|(_, gone)| *gone <= metres).saturating_sub(1)
    }

    /// The place so many metres along the route, and the way that it runs there.
    pub fn place(&self, metres: f32) -> (Point, Point) {
        let leg = self.leg(metres).min(self.route.len() - 2);
        let [(from, start), (to, end)] = [self.route[leg], self.route[leg + 1]];
        (from.lerp(to, ((metres - start) / (end - start).max(f32::EPSILON)).clamp(0.0, 1.0)), toward(from, to))
    }

    /// The metres that its head has gone by a time. Past its last booking it goes at its pace.
    pub fn head_at(&self, time: f64) -> f32 {
        let leg = self.bookings.partition_point(|booking| booking.time <= time).saturating_sub(1);
        let (start, since) = (self.route[leg].1, (time - self.bookings[leg].time).max(0.0));
        match self.bookings.get(leg + 1) {
            Some(next) => {
                start + (self.route[leg + 1].1 - start) * (since / (next.time - self.bookings[leg].time)) as f32
            }
            None => start + since as f32 * self.pace,
        }
    }

    /// When its head will have gone so many metres.
    pub fn time_at(&self, metres: f32) -> f64 {
        let leg = self.leg(metres).min(self.bookings.len() - 1);
        let (beyond, time) = (metres - self.route[leg].1, self.bookings[leg].time);
        match self.bookings.get(leg + 1) {
            Some(next) => time + (next.time - time) * f64::from(beyond / (self.route[leg + 1].1 - self.route[leg].1)),
            None => time + f64::from(beyond / self.pace),
        }
    }

    /// It goes no further than the point that it has passed nearest to a place. Those beyond that turn back.
    pub fn halt_by(&mut self, place: Point, now: Minutes) {
        let reached = self.head.min(self.end());
        let passed = self.route[..=self.leg(reached)].iter().copied().chain([(self.place(reached).0, reached)]);
        let Some((at, gone)) = least(passed, |(at, _)| at.distance(place)).filter(|&(_, gone)| gone < self.end())
        else {
            return;
        };
        let kept = (self.leg(gone) + 1).min(self.bookings.len());
        let time = f64::from(now.whole()) - f64::from((self.head - gone) / self.pace);
        self.route.truncate(kept);
        self.bookings.truncate(kept);
        self.route.push((at, gone));
        self.bookings.push(Booking { time: time.max(self.bookings[kept - 1].time), gate: None, crossing: None });
    }
}
