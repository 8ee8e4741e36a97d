//! Figures go round corners, through doors and past each other, and never through a wall.

use bevy_ecs::prelude::*;

use super::figures::{FigureParts, arms, post_of};
use crate::{
    journal::{
        What,
        street::{Act, FigureEvent},
    },
    rules::{
        Minutes, Point,
        measure::{meeting, nearest_on_segment, turned},
    },
    sim::world::{Block, Field, Figure, Game, Holder, Log, SPAWNED, Town},
};

/// Metres.
const AT_THE_DOOR: f32 = 0.6;
/// Metres, against rounding.
const A_HAIR: f32 = 0.01;
/// Degrees aside and shares of a stride, in the order that he tries them.
const WAYS: [(f32, f32); 7] =
    [(0.0, 1.0), (0.0, 0.6), (35.0, 0.8), (-35.0, 0.8), (0.0, 0.3), (70.0, 0.5), (-70.0, 0.5)];
/// Metres from a point of a path at which it is passed.
const WAYPOINT: f32 = 0.05;

/// Between the middles of two men who stand shoulder to shoulder.
const ABREAST: f32 = 0.85;

pub fn walk(
    (game, field): (Res<Game>, Res<Field>),
    mut town: ResMut<Town>,
    mut log: ResMut<Log>,
    mut men: Query<FigureParts>,
    mut holders: Query<&mut Holder>,
) {
    let (rules, streets) = (&game.rules().skirmish, &game.terrain().streets);
    let mut places: Vec<_> = field.blocks.iter().map(|block| block.at).collect();
    // The sides take turns at having the right of way.
    let mut order: Vec<_> = field.acting().collect();
    order.sort_by_key(|block| (u32::from(block.side.0) + log.now.seconds() / game.step().seconds()) % 2);
    for me in order {
        let mut man = men.get_mut(game.entity(me.id)).expect(SPAWNED);
        let (figure, mut at) = (&mut *man.figure, me.at);
        if let Some((goal, runs)) = figure.goal {
            let wanted = next_stride(&game, me, figure, goal, runs);
            at = step(&game, &field, &places, me, wanted);
            if let Some(door) = streets.doors_between(me.at, at).find(|&door| !town.open[door]) {
                let forced = !game.side(me.side).home;
                at = meeting(&streets.doors[door].leaf, &[me.at, at])
                    .map_or(me.at, |leaf| leaf.move_towards(me.at, AT_THE_DOOR));
                if *figure.door_gives.get_or_insert(log.now + if forced { rules.forcing } else { Minutes::ZERO })
                    <= log.now
                {
                    town.open[door] = true;
                    let feat = FigureEvent::Opens { door: door as u16, forced };
                    log.write(figure.cause, at, What::Figure { unit: me.id, feat });
                }
            } else {
                figure.door_gives = None;
            }
            figure.path.pop_if(|next| *next == at);
        }
        let regarded = if let Act::Fights(other) | Act::Shoots(other) | Act::Helps(other) = figure.act {
            field[other].at - at
        } else {
            at - me.at
        };
        (man.placement.at, man.placement.moved, man.placement.facing) =
            (at, at - me.at, regarded.normalize_or(me.facing));
        places[me.id.index()] = at;
        post_of(&game, &field, me.id)
            .into_iter()
            .for_each(|post| holders.get_mut(game.entity(post)).expect(SPAWNED).at = at);
    }
}

/// As near to where he wants as others leave room for. At a pinch he squeezes past a friend, but never an enemy.
fn step(game: &Game, field: &Field, places: &[Point], me: &Block, wanted: Point) -> Point {
    let (terrain, stride) = (game.terrain(), wanted - me.at);
    let jostles = |to: Point, other: &Block| {
        let there = places[other.id.index()];
        let passes = if other.side == me.side { to } else { nearest_on_segment(me.at, to, there) };
        other.id != me.id && passes.distance(there) < ABREAST.min(me.at.distance(there) - A_HAIR)
    };

    let sound = |&to: &Point| {
        terrain.map.holds(to) && terrain.streets.clear(me.at, to) && (to == wanted || terrain.streets.roomy(to))
    };
    let options = || {
        WAYS.into_iter()
            .map(|(turn, share)| if share == 1.0 { wanted } else { me.at + turned(stride, turn) * share })
            .filter(sound)
    };
    let free = |friends_too: bool| {
        options().find(|&to| !field.acting().any(|other| (friends_too || other.side != me.side) && jostles(to, other)))
    };
    free(true).or_else(|| free(false).filter(|_| !me.firing())).unwrap_or(me.at)
}

/// Where his path would take him in this step.
fn next_stride(game: &Game, me: &Block, figure: &mut Figure, goal: Point, runs: bool) -> Point {
    let (rules, streets, at) = (&game.rules().skirmish, &game.terrain().streets, me.at);
    let pace = me.fighter.troops.pace
        * arms(game, me.id).1.pace
        * if runs { rules.run } else { 1.0 }
        * (1.0 - rules.wound_slows * f32::from(figure.wounds)).max(rules.slowest);
    let lost = figure.path.last().is_none_or(|&next| !streets.clear(at, next)) || figure.path[0].distance(goal) > 1.0;
    if lost {
        figure.path = streets.route(at, goal).unwrap_or_default();
    }
    while let [.., after, next] = figure.path[..]
        && (at.distance(next) < WAYPOINT || streets.open(at, after))
    {
        figure.path.pop();
    }
    figure.path.last().map_or(at, |&next| at.move_towards(next, pace * game.step().as_f32()))
}
