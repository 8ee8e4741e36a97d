//! A campaign's map, cut from a war's and settled more thickly.

use super::{
    grain::Grain,
    tracts,
    world::{cover, lay_roads},
};
use crate::{
    rules::{
        Point,
        dice::{Dice, Purpose},
    },
    scenario::names::spliced,
    terrain::{
        elevation::Elevation,
        globe::Frame,
        grid::Grid,
        line::simplified,
        map::{MOST_CORNERS, Map, River, Road, Settlement, Tract, Village, smoothed},
    },
};

/// Metres: between the villages that are added, from any other at the least, and from water and the map's edge.
const APART: f32 = 9500.0;
const NEAREST: f32 = 6000.0;
const CLEAR: f32 = 700.0;
/// Metres between its heights, and that a line may be moved by.
const HEIGHTS_APART: f32 = 750.0;
const SLACK: f32 = 40.0;
const FEWEST_COPSES: f32 = 4.0;
/// The places round about whose names a new village's is made from.
const NAMESAKES: usize = 8;

/// The villages that are added stand in the same places and bear the same names in every theatre that has them.
fn villages(world: &Map, [corner, size]: [Point; 2], is_dry: impl Fn(Point) -> bool) -> Vec<Village> {
    let (low, high) = ((corner / APART).floor().as_uvec2(), ((corner + size) / APART).ceil().as_uvec2());
    let squares = (low.x..high.x).flat_map(|column| (low.y..high.y).map(move |row| (column, row)));
    let village = |(column, row): (u32, u32)| {
        let mut dice = Dice::new(world.seed as u64, Purpose::Generating, [6, column, row]);
        let within = Point::new(dice.between(0.2, 0.8), dice.between(0.2, 0.8));
        let at = ((Point::new(column as f32, row as f32) + within) * APART).round();
        let is_taken = world.villages.iter().any(|other| other.at.distance(at) <= NEAREST);
        let mut near: Vec<_> = (!is_taken && is_dry(at - corner)).then_some(&world.villages)?.iter().collect();
        near.sort_by(|a, b| a.at.distance_squared(at).total_cmp(&b.at.distance_squared(at)));
        let names: Vec<_> = near.iter().take(NAMESAKES).map(|village| village.name.as_str()).collect();
        Some(Village { name: spliced(&names, &mut dice), at, size: Settlement::Village })
    };
    let mut all = world.villages.clone();
    for new in squares.filter_map(village) {
        let is_new = all.iter().all(|other| other.name != new.name);
        all.extend(is_new.then_some(new));
    }
    all
}

/// `heights` are those of the whole world.
pub fn theatre(world: &Map, heights: &Grid<f32>, [corner, size]: [Point; 2]) -> Map {
    let grain = Grain::of(size, false, world.seed);
    let moved = |points: &[Point]| points.iter().map(|point| *point - corner).collect::<Vec<_>>();
    let painted = |tracts: &[Tract]| {
        let tracts = tracts.iter().map(|tract| Tract { name: String::new(), outline: moved(&tract.outline) });
        cover(&tracts.collect::<Vec<_>>(), Grid::new(size, grain.cell, 0.0))
    };
    let parts = |line: &[Point]| {
        let parts = grain.on_the_map(&moved(line)).into_iter();
        parts.map(|part| simplified(&part, SLACK, MOST_CORNERS)).filter(|part| part.len() > 1).collect::<Vec<_>>()
    };
    let river = |river: &River| {
        let whole = River { through: Vec::new(), ..river.clone() };
        let course = smoothed(&river.through, false, 4.0 * grain.cell);
        parts(&course).into_iter().map(move |through| River { through, ..whole.clone() })
    };
    let road =
        |&Road { ref through, lane }: &Road| parts(through).into_iter().map(move |through| Road { through, lane });
    let (water, rivers) = (painted(&world.lakes), world.rivers.iter().flat_map(river).collect::<Vec<_>>());
    let mut wet = water.blurred();
    rivers.iter().for_each(|river| wet.stroke(&river.through, CLEAR, |wet| *wet = 1.0));
    let holds = |at: Point| at.cmpgt(Point::splat(CLEAR)).all() && at.cmplt(size - CLEAR).all();
    let villages = villages(world, [corner, size], |at| *wet.at(at) == 0.0).into_iter();
    let lattice = Grid::new(size, HEIGHTS_APART, ());
    let mut map = Map {
        size,
        centre: world.centre.map(|centre| Frame { centre, size: world.size }.lat_lon(corner + size / 2.0)),
        credit: world.credit.clone(),
        relief: world.relief,
        seed: world.seed,
        copses: world.copses.max(FEWEST_COPSES),
        lakes: tracts::traced(&water, &[], grain),
        woods: tracts::traced(&painted(&world.woods), &[], grain),
        marshes: tracts::traced(&painted(&world.marshes), &[], grain),
        roads: world.roads.iter().flat_map(road).collect(),
        fords: moved(&world.fords).into_iter().filter(|at| holds(*at)).collect(),
        villages: villages.map(|each| Village { at: each.at - corner, ..each }).filter(|each| holds(each.at)).collect(),
        elevation: Some(Elevation::of(&lattice.map(|index| heights.curved(corner + lattice.point(index))), 1.0)),
        rivers,
        ..Map::default()
    };
    lay_roads(&mut map);
    map
}
