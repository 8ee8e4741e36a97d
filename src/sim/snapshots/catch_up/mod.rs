//! Brings a checkpoint forward by the record alone. Once the rules or the generals have changed, stepping on from a
//! checkpoint gives another game than the one that was recorded, and what has happened must stay as it was.

mod events;
mod frames;

use std::sync::Arc;

use super::checkpoint::{self, Checkpoint, Core};
use crate::{
    journal::{EventId, Intervention, Reel, What, frame::Presence},
    rules::ratings::Ratings,
    scenario::{
        Setting,
        cast::{Cast, OfficerId},
    },
    sim::{
        interventions,
        world::{Clock, Game, Log, Order},
    },
};

/// The state at the end of a reel that begins at this checkpoint. What the record does not show is as it was, and the
/// officers plan afresh.
pub fn catch_up(setting: &Arc<Setting>, cast: &Arc<Cast>, seed: u64, start: Checkpoint, reel: &Reel) -> Checkpoint {
    let mut world = checkpoint::restore(Game::new(setting.clone(), cast.clone(), seed), start);
    for event in &reel.events {
        if let What::Intervention(done) = &event.what
            && let Intervention::BlowBridge { .. }
            | Intervention::BringOn { .. }
            | Intervention::Instruct { .. }
            | Intervention::Raise { .. } = **done
        {
            // These amend the game itself, which no frame shows.
            world.resource_mut::<Clock>().now = event.minute;
            world.resource_mut::<Log>().next = event.id;
            interventions::make(&mut world, done).ok();
        }
    }
    let mut follower = Follower { game: world.resource(), core: checkpoint::take(&world).core, orders: Vec::new() };
    let mut events = &reel.events[..];
    for frame in &reel.frames {
        let later = events.iter().position(|event| event.is_after(frame.minute));
        let now = events.split_off(..later.unwrap_or(events.len())).unwrap_or_default();
        now.iter().for_each(|event| follower.event(event));
        follower.frame(frame, now);
    }
    reel.glimpses.iter().for_each(|(_, believer, glimpse)| follower.glimpse(*believer, glimpse));
    let mut core = follower.core;
    core.next_event = reel.events.last().map_or(core.next_event, |last| EventId(last.id.0 + 1));
    Checkpoint { core, working: None }
}

struct Follower<'a> {
    game: &'a Game,
    core: Core,
    /// Those sent since the checkpoint, each with its reader.
    orders: Vec<(Order, OfficerId)>,
}

impl Follower<'_> {
    fn post_of(&self, officer: OfficerId) -> Option<usize> {
        self.core
            .officers
            .iter()
            .position(|post| post.holder.officer == officer && post.holder.presence != Presence::Gone)
    }

    fn ratings(&mut self, officer: OfficerId) -> &mut Ratings {
        let all = &mut self.core.ratings;
        let index = all.iter().position(|(each, _)| *each == officer).unwrap_or_else(|| {
            all.push((officer, self.game.cast[officer].ratings));
            all.len() - 1
        });
        &mut all[index].1
    }
}
