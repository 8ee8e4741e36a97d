//! What a campaign adds to the fighting: weather, food, wastage, news, sieges, the memory of battles, and its end.

mod battles;
mod bridges;
mod camp;
mod conduct;
mod convoys;
mod decrees;
mod intelligence;
mod outcome;
mod sieges;
mod surrender;
#[cfg(test)]
mod tests;
mod war;
mod weather;

use bevy_ecs::prelude::*;

use self::war::system;
use super::world::{Clock, Game, HOURLY, STEP, Set, on_a_round};

const SPIES_HOUR: u32 = 13;

pub fn plugin(schedule: &mut Schedule) {
    let outset = (system(|war| war.name_feuds()), system(|war| war.hear_from_spies()));
    let dawn = (
        weather::throw_for_weather,
        system(|war| war.break_camp()),
        camp::nurse_the_wounded,
        system(|war| war.test_loyalty()),
        system(|war| war.stock_depots()),
        system(|war| war.send_convoys()),
    );
    let dusk = (system(|war| war.make_camp()), system(|war| war.serve_dismissals()));
    let on_the_roads = (
        system(|war| war.blow_bridges()),
        system(|war| war.come_to_broken_bridges()),
        system(|war| war.drive_convoys()),
        system(|war| war.pass_villages()),
    );
    let hourly = (
        system(|war| war.watch_strongholds()),
        (system(|war| war.patrol()), system(|war| war.summon_the_surrounded())).chain().run_if(by_day),
        system(|war| war.hear_from_spies()).run_if(spies_come),
    );
    let round = (
        outset.chain().run_if(|clock: Res<Clock>| clock.now == STEP),
        system(|war| war.carry_out_decrees()),
        dawn.chain().run_if(|clock: Res<Clock>| clock.dawn()),
        dusk.chain().run_if(|clock: Res<Clock>| clock.dusk()),
        on_the_roads.chain().run_if(|clock: Res<Clock>| !clock.night && clock.every(convoys::DRIVE_EVERY)),
        system(|war| war.remember_battles()).run_if(|clock: Res<Clock>| clock.every(convoys::DRIVE_EVERY)),
        hourly.chain().run_if(|clock: Res<Clock>| clock.every(HOURLY)),
        system(|war| war.judge()),
    );
    schedule.add_systems(system(|war| war.enter_result()).in_set(Set::Results).run_if(on_a_round));
    schedule.add_systems(round.chain().in_set(Set::Campaign).run_if(on_a_round));
}

fn by_day(clock: Res<Clock>) -> bool {
    !clock.night
}

fn spies_come(game: Res<Game>, clock: Res<Clock>) -> bool {
    game.setting.time_of_day(clock.now).whole() / HOURLY == SPIES_HOUR
}
