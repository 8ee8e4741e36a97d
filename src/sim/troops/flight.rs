//! Which way the broken run.

use crate::{
    rules::{
        Point,
        measure::{FULL_CIRCLE, least, toward, turned},
    },
    sim::world::{Block, Reach},
    terrain::Travel,
};

const WAYS_TRIED: u8 = 12;
/// Metres that must be free of water.
const ROOM_TO_RUN: f32 = 150.0;
const WATER_SEEN: f32 = 700.0;
const FINDS_A_WAY_FOR: f32 = 3000.0;
const A_STEP: f32 = 10.0;
/// A cosine.
const SAME_WAY: f32 = 0.4;
/// The pull of the way home and of the way that it is going already, against the push of an enemy at hand.
const HOMEWARD: f32 = 1.0;
const HEADLONG: f32 = 1.2;
const FEAR: f32 = 4.0;

/// Toward the rear by a bridge if need be, clear of the enemy, and without doubling back, unless it has just been stopped.
pub fn way(reach: Reach, me: &Block, rear: Point, going: Option<Point>, was_stopped: bool) -> Point {
    let (terrain, near) = (reach.game.terrain(), reach.game.rules().tactics.runs_from.0);
    let mut home = toward(me.at, rear);
    if !terrain.walkable(me.at, me.at.move_towards(rear, WATER_SEEN)) {
        let route = terrain
            .route(me.at, terrain.footing(me.at.move_towards(rear, FINDS_A_WAY_FOR)), Travel::AcrossCountry, &[])
            .unwrap_or_default();
        home = route.into_iter().find(|point| point.distance(me.at) > A_STEP).map_or(home, |next| toward(me.at, next));
    }
    let mut threats = Vec::new();
    reach.field.each_near(me.side.enemy(), me.at, near, |enemy| {
        threats.extend(enemy.formed().then(|| (toward(me.at, enemy.at), 1.0 - enemy.at.distance(me.at) / near)))
    });
    let turn = turned(Point::X, FULL_CIRCLE / f32::from(WAYS_TRIED));
    let ways = std::iter::successors(Some(home), |&way| Some(turn.rotate(way))).take(WAYS_TRIED.into());
    let failed = going.filter(|_| was_stopped);
    let open = |way: &Point| {
        failed.is_none_or(|failed| failed.dot(*way) < SAME_WAY)
            && terrain.walkable(me.at, me.at + *way * if *way == home { A_STEP } else { ROOM_TO_RUN })
            && !reach.is_closed(me.at, me.at + *way * ROOM_TO_RUN)
    };
    let dread = |way: &Point| {
        let danger = threats.iter().map(|(bearing, near)| bearing.dot(*way).max(0.0) * near).fold(0.0, f32::max);
        FEAR * danger - HOMEWARD * way.dot(home) - HEADLONG * going.map_or(0.0, |going| way.dot(going).min(0.5))
    };
    least(ways.filter(open), dread).unwrap_or(home)
}
