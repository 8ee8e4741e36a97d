//! The time, the weather, and where the guns are going.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{game::Game, log::Log};
use crate::{
    journal::{EventId, What, event::Ending},
    rules::{Minutes, Point, Rulebook, measure::least},
    scenario::cast::{SideId, UnitId},
};

/// A fight's middle is that of about so many of its latest shots.
const SHOTS_REMEMBERED: f32 = 3000.0;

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
    pub fights: Vec<Fight>,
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

/// Firing in one part of the map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    /// Its first shots.
    pub id: EventId,
    pub at: Point,
    pub shots: f32,
    pub last: Minutes,
    /// When foot were last engaged: a few cannon shots do not make a battle.
    pub musketry: Option<Minutes>,
    /// When guns last fired, and how many batteries they were.
    pub cannonade: (Minutes, f32),
    /// The event that made a battle of it.
    pub joined: Option<EventId>,
    /// Where it then was, which gives it its name.
    #[serde(default)]
    pub named_at: Option<Point>,
}

impl Fight {
    pub fn begun(id: EventId, at: Point, now: Minutes) -> Self {
        Self { id, at, shots: 0.0, last: now, musketry: None, cannonade: (now, 0.0), joined: None, named_at: None }
    }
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

    /// The fight that a blow belongs to. Its middle drifts after the firing.
    pub fn join_fight(&mut self, rules: &Rulebook, log: &mut Log, unit: UnitId, at: Point) -> &mut Fight {
        let (now, reach) = (self.now, rules.battle.one_fight);
        let index = self.fights.iter().position(|fight| fight.at.distance(at) < reach).unwrap_or_else(|| {
            let id = log.write(None, at, What::FirstShots { unit });
            self.fights.push(Fight::begun(id, at, now));
            self.fights.len() - 1
        });
        let fight = &mut self.fights[index];
        fight.shots = (fight.shots + 1.0).min(SHOTS_REMEMBERED);
        (fight.at, fight.last) = (fight.at.lerp(at, 1.0 / fight.shots), now);
        fight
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

    pub fn fight_near(&self, place: Point, reach: f32) -> Option<&Fight> {
        least(&self.fights, |fight| fight.at.distance(place)).filter(|fight| fight.at.distance(place) < reach)
    }
}

pub fn on_a_round(clock: Res<Clock>) -> bool {
    clock.round()
}
