//! The simulation: a private Bevy world, stepped a minute at a time, or two seconds in a skirmish.

mod battle;
mod campaign;
mod command;
mod estimates;
mod generals;
mod interventions;
mod naval;
mod politics;
mod schedule;
mod skirmish;
mod snapshots;
mod step;
#[cfg(test)]
mod tests;
mod troops;
mod world;

use std::sync::Arc;

use bevy_ecs::prelude::*;
pub use estimates::Estimates;
pub use snapshots::{catch_up::catch_up, checkpoint};
pub use world::{SAME_PLACE, strongholds};

use self::{
    snapshots::{checkpoint::Checkpoint, frames, opening},
    world::{Clock, Field, Game, Log, Placement, Ranks, STEP, Tempo, part},
};
use crate::{
    journal::{
        Event, Intervention, What,
        event::Ending,
        frame::{Frame, Glimpse, Presence},
    },
    rules::Minutes,
    scenario::{
        Setting,
        cast::{Cast, CommandId, NEVER, SideId},
    },
};

pub struct Sim {
    world: World,
    step: Schedule,
}

/// Where a side's men have got to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    /// With recruits, and without a levy that was never raised.
    pub took_part: u32,
    pub straggling: u32,
    pub hospital: u32,
    pub men: u32,
    pub prisoners: u32,
    pub guns: u32,
}

impl Sim {
    pub fn new(setting: Arc<Setting>, cast: Arc<Cast>, seed: u64) -> Self {
        let game = Game::new(setting, cast, seed);
        let start = opening::checkpoint(&game);
        let mut sim = Self::from_game(game, start);
        sim.world.resource_mut::<Log>().write(None, Default::default(), What::Start);
        sim
    }

    /// Carries on from a checkpoint. Another seed than the one it was made with gives another future.
    pub fn restore(setting: Arc<Setting>, cast: Arc<Cast>, seed: u64, checkpoint: Checkpoint) -> Self {
        Self::from_game(Game::new(setting, cast, seed), checkpoint)
    }

    fn from_game(game: Game, checkpoint: Checkpoint) -> Self {
        Self { step: schedule::schedule(game.kind()), world: checkpoint::restore(game, checkpoint) }
    }

    pub fn intervene(&mut self, intervention: &Intervention) -> Result<(), String> {
        if self.ended().is_some() {
            return Err("the game is over".into());
        }
        interventions::make(&mut self.world, intervention)?;
        self.forget_what_was_derived();
        Ok(())
    }

    /// The umpire may have changed anything.
    fn forget_what_was_derived(&mut self) {
        self.world.insert_resource(Field::default());
        self.world.insert_resource(Tempo::default());
    }

    /// Gives every officer back to his own dice.
    pub fn dismiss_players(&mut self) {
        interventions::dismiss_players(&mut self.world);
        self.forget_what_was_derived();
    }

    /// The next step will only move the clock.
    pub fn is_idle(&self) -> bool {
        self.now() + STEP < self.world.resource::<Tempo>().next_step
    }

    /// With any troops that have been raised.
    pub fn cast(&self) -> &Cast {
        &self.world.resource::<Game>().cast
    }

    pub fn step(&mut self) {
        let next = self.now() + STEP;
        if self.ended().is_some() {
            return;
        }
        if self.is_idle() {
            self.world.resource_mut::<Clock>().now = next;
            self.world.resource_mut::<Log>().now = next;
        } else {
            self.step.run(&mut self.world);
        }
    }

    pub fn now(&self) -> Minutes {
        self.world.resource::<Clock>().now
    }

    pub fn ended(&self) -> Option<(Option<SideId>, Ending)> {
        self.world.resource::<Clock>().ended
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.world.resource_mut::<Log>().events)
    }

    pub fn frame(&self) -> Frame {
        frames::frame(&self.world)
    }

    pub fn beliefs(&self, id: CommandId) -> Vec<Glimpse> {
        frames::beliefs(&self.world, id)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        checkpoint::take(&self.world)
    }

    pub fn losses(&self) -> [Losses; 2] {
        SideId::BOTH.map(|side| self.losses_among(|game, command| game.cast[command].side == side))
    }

    pub fn losses_of(&self, army: CommandId) -> Losses {
        self.losses_among(|game, command| game.post(command).army == army)
    }

    fn losses_among(&self, counts: impl Fn(&Game, CommandId) -> bool) -> Losses {
        let (game, mut losses) = (self.world.resource::<Game>(), Losses::default());
        for id in game.cast.unit_ids().filter(|&id| counts(game, game.cast[id].command)) {
            let (unit, ranks) = (&game.cast[id], part::<Ranks>(&self.world, game.entity(id)));

            losses.men += ranks.hit + ranks.taken + ranks.missing;
            losses.prisoners += ranks.taken;
            losses.straggling += ranks.straggling;
            losses.hospital += ranks.hospital;
            let post = game.post(unit.command);
            let unraised = (post.levy || post.arrives >= NEVER)
                && part::<Placement>(&self.world, game.entity(id)).presence == Presence::Awaited;
            losses.took_part += if unraised { 0 } else { unit.men + ranks.joined };
            losses.guns += unit.guns - ranks.guns;
        }
        losses
    }
}
