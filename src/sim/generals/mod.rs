//! Officers think. A `Thinker` holds one man's beliefs, never the truth. Each part uses only those before it:
//! `knowledge`, `exercise`, `roles`, `actions`, `ladder`, `questions`, `deliberate`, and last the systems.

mod actions;
mod council;
mod deliberate;
pub mod exercise;
mod knowledge;
mod ladder;
mod player;
mod players_answers;
mod questions;
mod reading;
mod roles;
mod thinking;

use bevy_ecs::prelude::*;
pub use knowledge::force::width_of;
pub use players_answers::is_a_players;
pub use reading::{Reader, read};

use super::world::{Set, on_a_round};

pub fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(thinking::think.in_set(Set::Thinking));
}

pub fn councils(schedule: &mut Schedule) {
    schedule.add_systems(council::hold_councils.run_if(on_a_round).in_set(Set::Councils));
}
