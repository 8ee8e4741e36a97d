//! What a single battle has that a campaign has not: it ends when the field is decided.

mod ending;
pub mod table;

use bevy_ecs::prelude::*;

use super::world::{Set, on_a_round};

pub fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(
        (table::lift_the_figures, table::end_with_its_result).chain().in_set(Set::Results).run_if(on_a_round),
    );
    schedule.add_systems(ending::judge.in_set(Set::Ending).run_if(on_a_round).run_if(table::is_clear));
}
