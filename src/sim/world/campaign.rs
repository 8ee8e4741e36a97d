//! What a campaign keeps beside its armies: supply, sieges, and orders that take days.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    clock::Clock,
    game::{Game, Holding, Stronghold},
};
use crate::{
    journal::{EventId, intervention::TableResult},
    rules::{Minutes, Point},
    scenario::cast::{CommandId, OfficerId, UnitId},
    terrain::Terrain,
};

/// The state of the country and of the lines of communication. Empty outside a campaign.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Campaign {
    pub convoys: Vec<Convoy>,
    /// For each of the game's strongholds.
    pub holdings: Vec<Holding>,
    pub sieges: Vec<Siege>,
    /// The rations taken from each square of the country, in order of square.
    pub eaten: Vec<((i32, i32), f32)>,
    /// For each command; only columns use theirs.
    #[serde(rename = "files")]
    pub columns: Vec<ColumnNotes>,
    pub levies: Vec<(CommandId, Minutes, EventId)>,
    pub dismissals: Vec<(OfficerId, Minutes, EventId)>,
    pub plundered: Vec<Point>,
    /// Battles that were fought with figures, and whose hours have still to pass. A single battle has these too.
    #[serde(default)]
    pub tables: Vec<Table>,
    #[serde(default)]
    pub broken: Vec<BrokenBridge>,
    /// Where each pitched battle so far was fought.
    #[serde(default)]
    pub battlefields: Vec<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub result: TableResult,
    pub cause: EventId,
    pub ends: Minutes,
    /// Those who have a part in it.
    pub brigades: Vec<CommandId>,
    pub units: Vec<UnitId>,
    /// Where it will leave the troops, and their officers.
    pub unit_places: Vec<(UnitId, Point)>,
    pub post_places: Vec<(CommandId, Point)>,
}

impl Table {
    pub fn covers(&self, at: Point) -> bool {
        self.result.at.distance(at) < TableResult::FIELD
    }

    /// Those who come up to it and were not on the sheet wait at its edge.
    pub fn holds(&self, id: CommandId, at: Point) -> bool {
        self.post_places.iter().any(|(post, _)| *post == id) || self.covers(at)
    }

    /// It cannot outlast the game.
    pub fn is_over(&self, game: &Game, clock: &Clock) -> bool {
        self.ends.min(game.setting.scenario.lasts.0) <= clock.now
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BrokenBridge {
    /// An index into the terrain's crossings.
    pub crossing: usize,
    pub blown: EventId,
    /// The work that has been done on pontoons.
    pub worked: Minutes,
}

/// What is kept track of for each column.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ColumnNotes {
    pub next_convoy: Minutes,
    pub line_cut: bool,
    pub starving: bool,
    #[serde(default)]
    pub short_of_powder: bool,
    pub next_summons: Minutes,
    pub next_temptation: Minutes,
}

impl Campaign {
    pub fn holdings(game: &Game) -> Vec<Holding> {
        let holding = |place: &Stronghold| Holding {
            side: place.side,
            since: Minutes::ZERO,
            walled: place.garrison.is_some(),
            invested: false,
        };
        game.strongholds.iter().map(holding).collect()
    }

    pub fn is_broken(&self, crossing: usize) -> bool {
        self.broken.iter().any(|bridge| bridge.crossing == crossing)
    }

    /// Whether a straight walk comes to a broken bridge. Whoever was on it can get off by the nearer end.
    pub fn is_broken_between(&self, terrain: &Terrain, from: Point, to: Point) -> bool {
        let gets_off = |crossing: usize| {
            terrain.cell(from).crossing.map(usize::from) == Some(crossing)
                && (to - from).dot(from - terrain.crossings[crossing].at) >= 0.0
        };
        !self.broken.is_empty()
            && terrain.crossing_between(from, to).is_some_and(|index| self.is_broken(index) && !gets_off(index))
    }

    pub fn call_out(&mut self, levy: CommandId, now: Minutes, cause: EventId) {
        self.levies.push((levy, now, cause));
    }

    pub fn at_the_outset(game: &Game) -> Self {
        Self {
            holdings: Self::holdings(game),
            sieges: game.strongholds.iter().map(Siege::before).collect(),
            columns: vec![
                ColumnNotes::default();
                if game.setting.scenario.is_campaign() { game.cast.commands.len() } else { 0 }
            ],
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Convoy {
    pub to: CommandId,
    pub at: Point,
    /// Last point first.
    pub path: Vec<Point>,
    /// Days of food for the whole column.
    pub food: f32,
    pub recruits: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Siege {
    /// In days.
    pub stores: f32,
    pub cause: Option<EventId>,
    /// The days for which a depot has been cut off from its base.
    #[serde(default)]
    pub cut_off: u8,
    /// How long the besiegers have dug and battered. A garrison that is left in peace undoes it.
    #[serde(default)]
    pub battered: Minutes,
}

impl Siege {
    pub fn before(place: &Stronghold) -> Self {
        Self {
            stores: place.garrison.map_or(0.0, |(_, days)| days.into()),
            cause: None,
            cut_off: 0,
            battered: Minutes::ZERO,
        }
    }
}
