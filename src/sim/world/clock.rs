//! The time and the weather.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{game::Game, log::Log};
use crate::{
    journal::{EventId, What, event::Ending},
    rules::{Minutes, Point, Rulebook},
    scenario::cast::SideId,
};

/// On land and at sea.
pub const STEP: Minutes = Minutes::new(1);
/// Minutes between rounds by day, on which those who are not on the alert act too.
pub const ROUND: u32 = 5;
pub const QUARTER_HOUR: u32 = 15;
pub const HOURLY: u32 = 60;
/// From so much `mud` the roads are called heavy.
const HEAVY_ROADS: f32 = 0.5;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub now: Minutes,
    pub night: bool,
    /// Those near the enemy act every minute, and the rest only on a round. This is the last, and its minutes.
    pub last_round: (Minutes, u16),
    /// The same for the last round that fell on a quarter of an hour.
    #[serde(default)]
    pub last_quarter: (Minutes, u16),
    /// The last in which even those far from the enemy acted.
    #[serde(default)]
    pub last_whole_round: Minutes,
    /// When the night last began or ended.
    pub turned: Minutes,
    /// The umpire has called a round for this minute.
    pub called: Minutes,
    pub rain: bool,
    /// From 0 to 1.
    pub mud: f32,
    /// From 0 to 1, its thickest.
    #[serde(default)]
    pub fog: f32,
    /// It points to where the wind blows from, and its length is its knots.
    pub wind: Point,
    pub riders_sent: u32,
    pub ended: Option<(Option<SideId>, Ending)>,
}

/// When the simulation next has anything to do. Until then only the clock moves. Working state.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tempo {
    pub next_step: Minutes,
    /// Minutes: longer when all are far from the enemy, and longer still when nobody stirs.
    pub round_every: u32,
}

impl Clock {
    pub fn every(&self, minutes: u32) -> bool {
        self.now.whole().is_multiple_of(minutes)
    }

    pub fn end(&mut self, game: &Game, log: &mut Log, winner: Option<SideId>, ending: Ending, cause: Option<EventId>) {
        self.ended = Some((winner, ending));
        log.write(cause, game.objectives[0], What::End { winner, ending });
    }

    /// Whether it rains, and whether the roads are heavy.
    pub fn weather(&self) -> (bool, bool) {
        (self.rain, self.mud >= HEAVY_ROADS)
    }

    /// The metres that can be seen by day.
    pub fn sight(&self, rules: &Rulebook) -> f32 {
        let clear = rules.sight.by_day.0 * if self.rain { rules.campaign.sight_in_rain } else { 1.0 };
        // By a steady factor and not by so many metres, or the fog would be as good as gone in its first minutes.
        clear * libm::powf((rules.weather.sight_in_fog.0 / clear).clamp(0.0, 1.0), self.fog)
    }

    /// Those who act in this step do so for all the minutes since they last did.
    pub fn begin_round(&mut self, is_whole: bool) {
        self.last_whole_round = if is_whole { self.now } else { self.last_whole_round };
        if !self.round() {
            // Longer gaps are those in which nothing moved.
            let since = |last: Minutes, most| (self.now, (self.now - last).whole().clamp(1, most) as u16);
            if self.every(QUARTER_HOUR) {
                self.last_quarter = since(self.last_quarter.0, HOURLY);
            }
            self.last_round = since(self.last_round.0, self.round_length());
        }
    }

    /// Minutes.
    pub fn round_length(&self) -> u32 {
        if self.night { QUARTER_HOUR } else { ROUND }
    }

    /// On a round that falls on a quarter of an hour, the minutes since the last such.
    pub fn quarter(&self) -> Option<u16> {
        (self.last_quarter.0 == self.now).then_some(self.last_quarter.1)
    }

    /// The next time that is a whole number of so many minutes.
    pub fn next(&self, minutes: u32) -> Minutes {
        Minutes::new((self.now.whole() + 1).next_multiple_of(minutes))
    }

    pub fn round(&self) -> bool {
        self.last_round.0 == self.now
    }

    pub fn is_whole_round(&self) -> bool {
        self.last_whole_round == self.now
    }

    pub fn dawn(&self) -> bool {
        self.turned == self.now && !self.night
    }

    pub fn dusk(&self) -> bool {
        self.turned == self.now && self.night && self.now > STEP
    }
}

pub fn on_a_round(clock: Res<Clock>) -> bool {
    clock.round()
}
