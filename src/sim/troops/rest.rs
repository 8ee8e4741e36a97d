//! Troops who are left in peace get their wind back and fill their pouches.

use bevy_ecs::prelude::*;

use crate::{
    rules::Point,
    sim::world::{Clock, Condition, Field, Game, SPAWNED},
};

pub fn rest(game: Res<Game>, clock: Res<Clock>, field: Res<Field>, mut conditions: Query<&mut Condition>) {
    let Some(minutes) = clock.quarter().map(f32::from) else { return };
    for me in field.acting().filter(|me| me.needs_rest && !me.under_fire && !me.firing()) {
        let mut condition = conditions.get_mut(game.entity(me.id)).expect(SPAWNED);
        if me.moved == Point::ZERO {
            condition.recover(game.rules(), minutes);
        }
        if !me.engaged && !me.wagons_empty {
            condition.draw_powder(&game, minutes);
        }
    }
}
