//! A season while it is being worked out.

use std::fmt::Debug;

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    rules::{
        Minutes,
        dice::{Dice, Purpose},
        rulebook::WarRules,
    },
    war::{
        event::{Event, Turn, What},
        state::{ManId, PowerId, State},
        time::SeasonId,
        world::World,
    },
};

pub struct Sitting<'a> {
    pub world: &'a World,
    pub seed: u64,
    pub season: SeasonId,
    pub now: Minutes,
    pub state: State,
    pub events: Vec<Event>,
}

impl<'a> Sitting<'a> {
    pub fn new(world: &'a World, seed: u64, season: SeasonId, state: State) -> Self {
        Self { world, seed, season, now: world.calendar().begins(season), state, events: Vec::new() }
    }

    pub fn rules(&self) -> &'a WarRules {
        &self.world.rules.war
    }

    pub fn year(&self) -> i32 {
        self.world.calendar().year(self.season)
    }

    /// Each occasion of a season has its own, so that a what-if changes only what it touches.
    pub fn dice(&self, occasion: impl Debug) -> Dice {
        let key = xxh3_64(format!("{occasion:?}").as_bytes());
        Dice::new(self.seed, Purpose::War, [self.season.0.into(), key as u32, (key >> 32) as u32])
    }

    pub fn write(&mut self, what: What) {
        self.events.push(Event { minute: self.now, what });
    }

    pub fn career(&mut self, man: ManId, turn: Turn) {
        self.write(What::Career { man, turn });
    }

    /// No power always has the first word.
    pub fn in_turn(&self) -> Vec<PowerId> {
        let mut powers: Vec<_> = self.state.powers().collect();
        powers.sort_by_cached_key(|power| self.dice(("turn", power)).index(1 << 20));
        powers
    }
}
