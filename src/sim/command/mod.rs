//! The chain of command at work: what officers see, the letters between them, where they ride and who replaces them.

mod hail;
mod lookout;
mod officer_movement;
mod orders;
mod reports;
mod riders;
mod seeing;
mod sighting;
mod strays;
mod succession;

use bevy_ecs::prelude::*;
pub use hail::hail;
pub use lookout::{Lookouts, look, withdrawing};
pub use riders::hand_in;
pub use seeing::muster_return;
pub use sighting::{count, run_into};
pub use succession::hit;

use super::world::{Set, on_a_round};

pub fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((
        seeing::look.run_if(on_a_round).in_set(Set::Seeing),
        riders::ride.in_set(Set::Delivery),
        orders::send.in_set(Set::Sending),
        strays::recall.run_if(on_a_round).in_set(Set::Recalls),
        officer_movement::ride.in_set(Set::OfficerMovement),
    ));
    succession_only(schedule);
}

/// For a kind of game with its own ways of seeing and signalling.
pub fn succession_only(schedule: &mut Schedule) {
    schedule.add_systems(succession::fall_and_succeed.in_set(Set::Succession));
}
