//! The truth at the start of a step. Every system reads this, so that nobody gains by going first. Deciding code never
//! sees it. It is derived from the components by `step::survey`, and by nothing else.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Clock, beliefs::Progress, block::Block, game::Game, post::MarchOrders, strips::Strips};
use crate::{
    journal::mission::Task,
    rules::{Minutes, Point},
    scenario::cast::{CommandId, OfficerId, SideId, UnitId},
};

/// An officer as his troops see him.
#[derive(Clone, Copy, Debug)]
pub struct Leader {
    pub officer: OfficerId,
    pub present: bool,
    pub at: Point,
    pub morale_modifier: i8,
    pub offence: u8,
    pub defence: u8,
    /// How far his presence is felt, as a share of the usual.
    pub presence: f32,
    pub road: MarchOrders,
    pub progress: Progress,
    /// That of his own units.
    pub task: Task,
    pub retreating: bool,
    /// When time alone will change this.
    pub expires: Option<Minutes>,
}

/// How a brigade stands to the enemy in this step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    /// The minutes that this step stands for, or none if it is not its turn.
    pub minutes: u16,
    /// The same for its marching, which is done a few minutes at a time until the enemy is close.
    pub marching_minutes: u16,
    pub is_far: bool,
    pub alert: bool,
    /// It was not so until this minute.
    pub alarmed: bool,
    /// The middle of its units, if it has any on the field.
    pub at: Option<Point>,
    /// An enemy may be near enough to be seen from it by day, and for its colonels to heed him.
    pub is_in_view: bool,
    pub is_close: bool,
    pub has_horse_close: bool,
    /// No enemy is that near, and all its units are at rest or are guns that fire from afar.
    pub is_quiet: bool,
}

/// How near a command was to the enemy when that was last asked. The nearer, the more often it acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nearness {
    /// It acts only when all do.
    Far,
    /// On each round.
    Near,
    /// Each minute.
    Alert,
    /// Not until a battle with figures is over. Nobody else finds it meanwhile.
    OnTheTable,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub nearness: Nearness,
    pub acted_at: Minutes,
    pub marched_at: Minutes,
}

impl Turn {
    pub fn has_come(&self, clock: &Clock) -> bool {
        match self.nearness {
            Nearness::Far => clock.is_whole_round(),
            Nearness::Near => clock.round(),
            Nearness::Alert => true,
            Nearness::OnTheTable => false,
        }
    }
}

/// For each command. Working state.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Turns(pub Vec<Turn>);

impl Turns {
    pub fn all_alert(game: &Game, now: Minutes) -> Self {
        Self(vec![Turn { nearness: Nearness::Alert, acted_at: now, marched_at: now }; game.cast.commands.len()])
    }
}

#[derive(Resource, Default)]
pub struct Field {
    pub blocks: Vec<Block>,
    pub leaders: Vec<Leader>,
    pub contacts: Vec<Contact>,
    /// The units on the field that act this minute. Searches find only them.
    pub acting: Vec<UnitId>,
    /// They are all that are on the field, and none has changed since they were indexed.
    pub is_whole: bool,
    /// No block expires before then.
    pub next_expiry: Option<Minutes>,
    /// For each army's post, the share of its men who have given way or are lost. It is counted when first wanted.
    pub given_way: OnceLock<Vec<f32>>,
    strips: [Strips<UnitId>; 2],
}

impl std::ops::Index<UnitId> for Field {
    type Output = Block;
    fn index(&self, id: UnitId) -> &Block {
        &self.blocks[id.index()]
    }
}

impl Field {
    pub fn leader(&self, command: CommandId) -> &Leader {
        &self.leaders[command.index()]
    }

    /// Files those who act by their places, for the searches below.
    pub fn index_acting(&mut self) {
        for block in self.acting.iter().map(|id| &self.blocks[id.index()]) {
            self.strips[block.side.index()].add(block.at, block.radius(), block.id);
        }
        self.strips.iter_mut().for_each(Strips::sort);
    }

    pub fn contact(&self, command: CommandId) -> Contact {
        self.contacts[command.index()]
    }

    /// The share of an army that has given way. Only those near the enemy count, since fear spreads by sight.
    pub fn given_way(&self, game: &Game, army: CommandId) -> f32 {
        let share = |id: CommandId| {
            let branch = game.post(id).branch.iter().filter(|_| game.cast[id].superior.is_none());
            let near = branch.filter(|&&id| self.contact(id).alert && self.leader(id).present);
            let (mut standing, mut began) = (0, 1);
            for block in near.flat_map(|&id| &game.cast[id].units).map(|&unit| &self[unit]) {
                standing += if block.present && block.formed() { block.fighter.men } else { 0 };
                began += block.began;
            }
            if began > 1 { 1.0 - standing as f32 / began as f32 } else { 0.0 }
        };
        self.given_way.get_or_init(|| game.cast.command_ids().map(share).collect())[army.index()]
    }

    pub fn acting(&self) -> impl Iterator<Item = &Block> + Clone {
        self.acting.iter().map(|&id| &self[id])
    }

    /// The units on the field that are directly under an officer.
    pub fn under<'a>(&'a self, game: &'a Game, command: CommandId) -> impl Iterator<Item = &'a Block> + Clone {
        game.cast[command].units.iter().map(|&unit| &self[unit]).filter(|block| block.present)
    }

    /// In the ranks of a command and of all under it.
    pub fn men_of(&self, game: &Game, command: CommandId) -> u32 {
        game.post(command).branch.iter().flat_map(|&id| self.under(game, id)).map(|block| block.fighter.men).sum()
    }

    /// Metres from a place to the furthest of an officer's own units.
    pub fn spread(&self, game: &Game, command: CommandId, from: Point) -> f32 {
        self.under(game, command).map(|block| block.at.distance_squared(from)).fold(0.0, f32::max).sqrt()
    }

    /// A side's men who are fit to fight within `reach` of a place.
    pub fn fit_near(&self, side: SideId, place: Point, reach: f32) -> f32 {
        let mut men = 0.0;
        self.each_near(side, place, reach, |block| men += block.fit);
        men
    }

    /// Visits a side's units whose centres are within `reach` of a place.
    #[inline]
    pub fn each_near<'a>(&'a self, side: SideId, place: Point, reach: f32, mut visit: impl FnMut(&'a Block)) {
        self.strips[side.index()].each(place, reach, 0.0, |id| visit(&self[id]));
    }

    #[inline]
    pub fn any_near(&self, side: SideId, place: Point, reach: f32, mut test: impl FnMut(&Block) -> bool) -> bool {
        self.strips[side.index()].any(place, reach, 0.0, |id| test(&self[id]))
    }

    /// Visits a side's units of which any part may be within `reach` of a place.
    #[inline]
    pub fn each_touching<'a>(&'a self, side: SideId, place: Point, reach: f32, mut visit: impl FnMut(&'a Block)) {
        self.strips[side.index()].each(place, reach, 1.0, |id| visit(&self[id]));
    }

    #[inline]
    pub fn any_touching<'a>(
        &'a self,
        side: SideId,
        at: Point,
        reach: f32,
        mut test: impl FnMut(&'a Block) -> bool,
    ) -> bool {
        self.strips[side.index()].any(at, reach, 1.0, |id| test(&self[id]))
    }

    /// The nearest of a side's units that passes a test.
    pub fn nearest(&self, side: SideId, place: Point, reach: f32, test: impl Fn(&Block) -> bool) -> Option<&Block> {
        let mut best = (None, f32::MAX);
        self.each_near(side, place, reach, |block| {
            let distance = block.at.distance_squared(place);
            if distance < best.1 && test(block) {
                best = (Some(block), distance);
            }
        });
        best.0
    }
}
