//! What opens every step: time passes, and the field is surveyed.

mod arrivals;
mod calendar;
mod survey;
mod tempo;
mod weather;

use bevy_ecs::{prelude::*, system::RunSystemOnce};

pub use arrivals::shift_for;

use super::world::{Clock, Field, Game, SPAWNED, Set};

pub fn plugin(schedule: &mut Schedule) {
    let at_dawn = calendar::throw_for_off_days.run_if(|clock: Res<Clock>| clock.dawn());
    schedule.add_systems((calendar::tick, at_dawn).chain().in_set(Set::Time));
    let derive = || (survey::derive_blocks, survey::derive_leaders, survey::index).chain();
    let is_an_arrival = |game: Res<Game>, clock: Res<Clock>| game.arrivals.contains(&clock.now);
    let arrivals = (arrivals::come_on, derive()).chain().run_if(is_an_arrival);
    schedule.add_systems((derive(), arrivals, survey::find_contacts).chain().in_set(Set::Survey));
}

/// The whole field as it is now, for the umpire.
pub fn whole_field(world: &mut World) -> Field {
    world.insert_resource(Field::default());
    world
        .run_system_once(survey::derive_blocks)
        .and_then(|()| world.run_system_once(survey::derive_leaders))
        .expect(SPAWNED);
    let mut field = std::mem::take(&mut *world.resource_mut::<Field>());
    field.acting.extend(field.blocks.iter().filter(|block| block.present).map(|block| block.id));
    field.index_acting();
    field
}

/// For a game in which most minutes have nothing in them.
pub fn skips_idle_minutes(schedule: &mut Schedule) {
    schedule.add_systems(tempo::plan_the_next_step.in_set(Set::Tempo));
}

/// For a game in which nobody is far enough from the enemy to wait for a round.
pub fn all_act_always(schedule: &mut Schedule) {
    let begin_round = |mut clock: ResMut<Clock>| clock.begin_round(true);
    schedule.add_systems(begin_round.in_set(Set::Time).after(calendar::throw_for_off_days));
}

/// For a game that does not name and remember its battles.
pub fn fights_are_forgotten(schedule: &mut Schedule) {
    schedule.add_systems(calendar::forget_fights.after(Set::Time).before(Set::Weather));
}

/// For a game on land.
pub fn opening_weather(schedule: &mut Schedule) {
    schedule.add_systems((weather::announce, weather::thin_the_fog).chain().in_set(Set::Weather));
}

/// For a game whose weather is not thrown day by day.
pub fn ground_dries(schedule: &mut Schedule) {
    schedule.add_systems(weather::dry_the_ground.in_set(Set::Weather).after(weather::thin_the_fog));
}
