//! A kind of game is its list of plugins. Each adds systems to the sets of `world::Set`, which give their order.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
};

use super::{battle, campaign, command, generals, naval, politics, skirmish, step, troops, world::in_order};
use crate::scenario::format::Kind;

type Plugin = fn(&mut Schedule);

const EVERY_GAME: &[Plugin] = &[in_order, step::plugin, generals::plugin];
const ON_LAND: &[Plugin] = &[step::opening_weather, command::plugin, generals::councils, troops::plugin];
const FIGURES_OR_SHIPS: &[Plugin] = &[step::all_act_always, step::fights_are_forgotten, command::succession_only];

fn plugins(kind: Kind) -> [&'static [Plugin]; 3] {
    match kind {
        Kind::Battle => [EVERY_GAME, ON_LAND, &[step::fights_are_forgotten, step::ground_dries, battle::plugin]],
        Kind::Campaign => [EVERY_GAME, ON_LAND, &[step::skips_idle_minutes, campaign::plugin, politics::plugin]],
        Kind::Skirmish => [EVERY_GAME, FIGURES_OR_SHIPS, &[skirmish::plugin]],
        Kind::Naval => [EVERY_GAME, FIGURES_OR_SHIPS, &[naval::plugin]],
    }
}

/// On one thread, and with no two systems left in doubt of their order, so that a game is always the same.
pub fn schedule(kind: Kind) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    plugins(kind).concat().into_iter().for_each(|plugin| plugin(&mut schedule));
    schedule
}
