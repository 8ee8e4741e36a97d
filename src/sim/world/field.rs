//! The truth at the start of a step. Every system reads this one copy, so that nobody gains by going first.
//! Deciding code never sees it.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{beliefs::Progress, block::Block, game::Game, post::MarchOrders, strips::Strips, unit::Balk};
use crate::{
    journal::mission::Task,
    rules::Point,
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
    /// He has units of his own, all at rest but for guns that play from afar, and they see no enemy at hand.
    pub quiet: bool,
    pub alert: bool,
    /// It was not so until this minute.
    pub alarmed: bool,
    /// No enemy is within so many metres of any of his own units. It may be too few.
    pub clear_for: f32,
}

/// For each command, whether its officer or his own units were near the enemy at the last round.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Alert(pub Vec<bool>);

impl Alert {
    pub fn everyone(game: &Game) -> Self {
        Self(vec![true; game.cast.commands.len()])
    }

    pub fn of(&self, command: CommandId) -> bool {
        self.0[command.index()]
    }
}

#[derive(Resource, Default)]
pub struct Field {
    pub blocks: Vec<Block>,
    pub leaders: Vec<Leader>,
    /// Those on the field who act this minute. Between rounds, searches find only them.
    pub acting: Vec<UnitId>,
    /// Those of them who are not at rest; and the same for each unit.
    pub awake: Vec<UnitId>,
    pub is_awake: Vec<bool>,
    /// For each army's post, the share of its men who have given way or are lost. It is counted when first wanted.
    pub given_way: OnceLock<Vec<f32>>,
    /// Those who act and are brought to a stand by something that others would run into as well.
    pub balked: Vec<UnitId>,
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
        self.balked.clear();
        for block in self.acting.iter().map(|id| &self.blocks[id.index()]) {
            self.strips[block.side.index()].add(block.at, block.radius(), block.id);
            if matches!(block.balk, Some(Balk::Queueing(_))) && block.rests_until.is_none() {
                self.balked.push(block.id);
            }
        }
        self.strips.iter_mut().for_each(Strips::sort);
    }

    pub fn awake(&self) -> impl Iterator<Item = &Block> {
        self.awake.iter().map(|&id| &self[id])
    }

    /// The share of an army that has given way. Only those near the enemy count, since fear spreads by sight.
    pub fn given_way(&self, game: &Game, army: CommandId) -> f32 {
        let share = |id: CommandId| {
            let branch = game.post(id).branch.iter().filter(|_| game.cast[id].superior.is_none());
            let near = branch.filter(|&&id| self.leader(id).alert && self.leader(id).present);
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

    /// Metres from a place to the furthest of them.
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

    /// Visits the enemies within `reach` of a unit. One search for its whole brigade has often shown that there are none.
    #[inline]
    pub fn each_enemy_near<'a>(&'a self, me: &Block, reach: f32, visit: impl FnMut(&'a Block)) {
        if reach > self.leader(me.command).clear_for {
            self.each_near(me.side.enemy(), me.at, reach, visit);
        }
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
