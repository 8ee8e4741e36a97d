//! What a campaign adds to the fighting: weather, food, wastage, news, sieges, the memory of battles, and its end.

mod aftermath;
mod battles;
mod bridges;
mod camp;
mod conduct;
mod convoys;
mod decrees;
mod intelligence;
mod operations;
mod outcome;
mod sieges;
mod surrender;
#[cfg(test)]
mod tests;
mod weather;

use bevy_ecs::prelude::*;

use self::operations::{Operations, system};
use super::{
    battle::table,
    world::{Clock, HOURLY, STEP, Set, on_a_round},
};

const SPIES_HOUR: u32 = 13;

pub fn plugin(schedule: &mut Schedule) {
    let at_dawn =
        (weather::throw_for_weather, camp::nurse_the_wounded).chain().run_if(|clock: Res<Clock>| clock.dawn());
    let results = (table::lift_the_figures, system(|war| war.enter_results())).chain();
    schedule.add_systems(results.in_set(Set::Results).run_if(on_a_round).run_if(not(table::is_clear)));
    schedule.add_systems(
        (at_dawn, system(round), system(|war| war.judge()).run_if(table::is_clear))
            .chain()
            .in_set(Set::Campaign)
            .run_if(on_a_round),
    );
}

fn round(war: &mut Operations) {
    if war.now == STEP {
        war.name_feuds();
        war.hear_from_spies();
    }
    war.carry_out_decrees();
    if war.clock.dawn() {
        war.break_camp();
        war.test_loyalty();
        war.stock_depots();
        war.send_convoys();
    }
    if war.clock.dusk() {
        war.make_camp();
        war.serve_dismissals();
    }
    if let Some(minutes) = war.clock.quarter() {
        if !war.clock.night {
            war.blow_bridges();
            war.come_to_broken_bridges(minutes);
            war.drive_convoys(minutes);
            war.pass_villages();
        }
        war.spread_retreats();
        if war.clock.ended.is_none() {
            war.remember_battles(false);
        }
    }
    if war.clock.every(HOURLY) {
        every_hour(war);
    }
}

fn every_hour(war: &mut Operations) {
    war.watch_strongholds();
    if !war.clock.night {
        war.patrol();
        war.search_the_country();
        war.summon_the_surrounded();
    }
    if war.game.setting.time_of_day(war.now).whole() / HOURLY == SPIES_HOUR {
        war.hear_from_spies();
    }
}
