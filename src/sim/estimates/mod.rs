//! The map exercise, played from a record and not from an officer's head. It needs no world, so it answers at once.

mod boards;
mod forces;
#[cfg(any(feature = "viewer", test))]
mod staff;
mod truth;

use std::sync::Arc;

use super::world::Game;
use crate::{
    journal::Journal,
    scenario::{Setting, cast::Cast},
};

pub struct Estimates<'a> {
    game: Game,
    journal: &'a Journal,
}

impl<'a> Estimates<'a> {
    /// Only a game on land has any.
    pub fn of(setting: &Arc<Setting>, cast: &Arc<Cast>, journal: &'a Journal) -> Option<Self> {
        setting.kind().on_land().then(|| Self { game: Game::new(setting.clone(), cast.clone(), 0), journal })
    }
}
