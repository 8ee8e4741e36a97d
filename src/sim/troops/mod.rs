//! Troops on land. Brigades move, in array or in column, and their units fire, charge and run.

pub mod array;
mod assignments;
mod body;
mod brigades;
mod brigadier;
mod colonel;
mod defensive_line;
mod drills;
mod fire;
mod flight;
mod free_ground;
mod halting;
mod marching;
mod mark;
mod melee;
mod morale;
mod morale_checks;
mod movement;
mod pace;
mod rest;
mod roads;
mod route;
mod tactics;
mod view;
mod walker;

use bevy_ecs::prelude::*;
pub use morale_checks::MoraleChecks;

use super::world::Set;

pub fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((
        (roads::book, brigades::lead).chain().in_set(Set::Brigades),
        tactics::choose.in_set(Set::Tactics),
        fire::fire.in_set(Set::Fire),
        melee::melee.in_set(Set::Melee),
        (morale::count_losses, morale::stand_shocks, morale::rally).chain().in_set(Set::Morale),
        (movement::move_units, rest::rest).chain().in_set(Set::Movement),
    ));
}
