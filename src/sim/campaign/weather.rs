//! Wet days come in spells, and the roads take time to dry.

use bevy_ecs::prelude::*;

use crate::{
    journal::What,
    rules::{Minutes, Point, dice::Purpose},
    sim::world::{Clock, Game, Log, STEP},
};

pub fn throw_for_weather(game: Res<Game>, mut clock: ResMut<Clock>, mut log: ResMut<Log>) {
    let (rules, now, was) = (&game.rules().campaign, clock.now, clock.weather());
    let usual = game.setting.scenario.campaign.map_or(0.0, |campaign| campaign.rain)
        * game.rules().seasons.rain[game.setting.month(now)];
    let first = now == STEP || (now < Minutes::DAY && game.setting.is_night(Minutes::ZERO));
    if first && game.setting.scenario.weather.is_some() {
        return;
    }
    let (afresh, goes_on) = rules.spells;
    let chance = if first { usual } else { afresh * usual + if clock.rain { goes_on } else { 0.0 } };
    clock.rain = game.dice(Purpose::Weather, 0, now, 0).chance(chance);
    clock.mud = (clock.mud + if clock.rain { rules.rain_soaks } else { -rules.sun_dries }).clamp(0.0, 1.0);
    let (rain, mud) = clock.weather();
    if was != (rain, mud) {
        log.write(None, Point::ZERO, What::Weather { rain, mud });
    }
}
