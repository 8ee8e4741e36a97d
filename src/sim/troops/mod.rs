//! Troops on land: their stations, what each does, fire, melee, morale and movement.

pub mod array;
mod balk;
mod body;
mod brigadier;
mod claims;
mod colonel;
mod defensive_line;
mod drill;
mod fire;
mod flight;
mod melee;
mod morale;
mod morale_tests;
mod movement;
pub mod mover;
mod rest;
pub mod room;
mod route;
mod stations;
mod tactics;
mod view;

use bevy_ecs::prelude::*;
pub use morale_tests::MoraleTests;

use super::world::Set;

pub fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((
        drill::drill.in_set(Set::Drill),
        (rest::wake, tactics::choose).chain().in_set(Set::Tactics),
        fire::fire.in_set(Set::Fire),
        melee::melee.in_set(Set::Melee),
        (morale::count_losses, morale::stand_shocks, morale::rally).chain().in_set(Set::Morale),
        movement::march.in_set(Set::Movement),
    ));
}
