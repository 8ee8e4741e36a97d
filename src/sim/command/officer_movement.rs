//! Officers ride to where they mean to be, keeping out of the enemy's reach.

use bevy_ecs::prelude::*;

use crate::{
    rules::{Point, measure::toward},
    sim::world::{Alert, Block, Clock, Field, Fitness, Game, Holder, Mind, by_id},
    terrain::{Terrain, Travel},
};

/// The pull of his base, against the push of the enemy.
const HOMEWARD: f32 = 0.8;
/// Metres, for water in his way.
const LOOKS_AHEAD: f32 = 3000.0;

pub fn ride(
    (game, clock, field, alert): (Res<Game>, Res<Clock>, Res<Field>, Res<Alert>),
    mut officers: Query<(&mut Holder, &Mind)>,
    mut fitness: Query<&Fitness>,
) {
    let (mut officers, fitness) = (by_id(&mut officers), by_id(&mut fitness));
    let (rules, terrain) = (&game.rules().officers, game.terrain());
    for id in game.cast.command_ids().filter(|&id| (clock.round() || alert.of(id)) && !game.post(id).garrison) {
        let (holder, mind) = officers.get_mut(id);
        if !holder.present() || (field.leader(id).quiet && mind.station.is_none_or(|station| station == holder.at)) {
            continue;
        }
        let unfit = fitness.get(holder.officer).is_unfit(game.rules());
        let pace = if unfit { rules.unfit_pace } else { rules.pace };
        let pace = pace * if alert.of(id) { 1.0 } else { f32::from(clock.last_round.1) };
        let side = game.cast[id].side;
        let wary =
            if game.cast[id].subordinates.is_empty() { rules.brigadier_keeps_off } else { rules.general_keeps_off }.0;
        let enemy = field.nearest(side.enemy(), holder.at, wary, Block::formed);
        let goal = match enemy {
            Some(enemy) => {
                let way = toward(enemy.at, holder.at) + toward(holder.at, game.post(id).base) * HOMEWARD;
                terrain.footing(holder.at + way.normalize_or_zero() * pace)
            }
            None => mind.station.unwrap_or(holder.at),
        };
        if goal == holder.at {
            continue;
        }
        let to = next_place(terrain, holder.at, goal, pace);
        if enemy.is_some() || !field.any_near(side.enemy(), to, wary, Block::formed) {
            holder.at = to;
        }
    }
}

/// Where so many metres toward a goal bring him, by a bridge if need be.
fn next_place(terrain: &Terrain, from: Point, goal: Point, mut metres: f32) -> Point {
    if terrain.walkable(from, from.move_towards(goal, LOOKS_AHEAD)) || !terrain.cell(from).passable() {
        return from.move_towards(goal, metres);
    }
    let mut at = from;
    for next in terrain.route(from, goal, Travel::AcrossCountry, &[]).unwrap_or_default() {
        let to = at.move_towards(next, metres);
        (metres, at) = ((metres - at.distance(to)).max(0.0), to);
    }
    at
}
