//! A scenario made ready to be fought.

use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

use chrono::Datelike;

use super::{
    format::{Kind, Scenario},
    ids::SideId,
    written::Place,
};
use crate::{
    rules::{Minutes, Point, Rulebook, decision::Test, ratings::Skill},
    terrain::Terrain,
};

/// Raised when it is first asked for, which much that only reads a recording never does.
pub type LazyTerrain = Arc<LazyLock<Terrain, Box<dyn FnOnce() -> Terrain + Send>>>;

pub fn lazy_terrain(scenario: &Scenario, rules: &Rulebook) -> LazyTerrain {
    let (map, rules) = (scenario.map.clone(), rules.clone());
    Arc::new(LazyLock::new(Box::new(move || Terrain::new(&map, &rules))))
}

/// A checked scenario with its rules and ground: all that runs of it share.
pub struct Setting {
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub terrain: LazyTerrain,
    pub daylight: Range<Minutes>,
    /// What is amiss with the scenario, but does not stop it being fought.
    pub warnings: Vec<String>,
}

impl Setting {
    pub fn kind(&self) -> Kind {
        self.scenario.played_as()
    }

    /// With none, it opens as its file says.
    pub fn with_plan(mut self, name: Option<&str>) -> Result<Self, String> {
        if let Some(name) = name {
            self.scenario.plan = Some(self.scenario.plan_named(name)?.name.clone());
        }
        Ok(self)
    }

    /// A side's men at the start, without those of neutrals.
    pub fn men(&self, side: SideId) -> u32 {
        self.scenario.sides[side.index()].men()
    }

    pub fn step(&self) -> Minutes {
        self.kind().step()
    }

    /// How long a man dithers in a fight.
    pub fn a_move(&self) -> Minutes {
        let rules = &self.rules;
        (if self.kind() == Kind::Skirmish { rules.skirmish.a_move } else { rules.decisions.a_move }).max(self.step())
    }

    /// A rating under the name that it has in this game.
    pub fn skill(&self, skill: Skill) -> Skill {
        if self.kind() == Kind::Naval { skill.afloat() } else { skill }
    }

    pub fn test(&self, test: Test) -> Test {
        if self.kind() == Kind::Naval { test.afloat() } else { test }
    }

    pub fn locate(&self, place: &Place) -> Point {
        self.terrain.footing(place.on(&self.scenario.map).unwrap_or_default())
    }

    pub fn time_of_day(&self, time: Minutes) -> Minutes {
        (self.scenario.starts.time_of_day() + time) % Minutes::DAY
    }

    /// Its place in the rulebook's `seasons`.
    pub fn month(&self, time: Minutes) -> usize {
        let is_southern = self.scenario.map.centre.is_some_and(|centre| centre.0 < 0.0);
        (self.scenario.starts.after(time).month0() as usize + if is_southern { 6 } else { 0 }) % 12
    }

    pub fn is_night(&self, time: Minutes) -> bool {
        !self.daylight.contains(&self.time_of_day(time))
    }
}
