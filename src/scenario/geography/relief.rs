//! Hills and valleys from the atlas: its coarse heights are brought to those of its places, and cut by the water.

use super::{atlas, drainage::Drainage, grain::Grain};
use crate::{
    rules::{Point, measure::squared},
    terrain::{
        globe::Frame,
        grid::Grid,
        map::{River, smoothed},
    },
};

/// Metres over which the height of a place tells of the lie of the land, of its own valley, and of its own site.
const REACHES: [f32; 3] = [22_000.0, 7000.0, 2200.0];
/// The weight of what is known already, against that of a place at hand.
const STUBBORN: f32 = 0.15;
/// Metres from valley to shoulder in the flattest country; then so much of what places differ by, and of what the
/// land stands above them.
const LEAST_RISE: f32 = 3.0;
const BY_SPREAD: f32 = 1.5;
const BY_UPLAND: f32 = 1.3;
/// Of the rise: how far the seed moves the water's way, and the tops.
const WANDERS: f32 = 0.5;
const TOPS: f32 = 0.45;
/// Metres of rise in a metre. In high mountains the small valleys would otherwise have walls.
const STEEPEST: f32 = 0.8;

/// The weighted mean, at each point, of the values near it.
fn spread(lattice: &Grid<f32>, values: impl Iterator<Item = (Point, f32)>, reach: f32) -> Grid<f32> {
    let mut sums = lattice.map(|_| (0.0, STUBBORN));
    for (at, value) in values {
        sums.paint(&[at], reach, |point, (sum, weights)| {
            let near = (1.0 - point.distance_squared(at) / (reach * reach)).max(0.0);
            let weight = near * near * near * near;
            (*sum, *weights) = (*sum + weight * value, *weights + weight);
        });
    }
    sums.map(|index| sums.values[index].0 / sums.values[index].1)
}

fn bring_to(heights: &mut Grid<f32>, misses: impl Iterator<Item = (Point, f32)>, reach: f32) {
    let change = spread(heights, misses, reach);
    heights.values.iter_mut().zip(change.values).for_each(|(height, change)| *height += change);
}

/// How far a river's bed is out, at each point of it, if it is to fall all the way.
fn falling(river: &River, heights: &Grid<f32>) -> Vec<(Point, f32)> {
    let mut bed: Vec<_> =
        smoothed(&river.through, false, heights.cell).into_iter().map(|at| (at, heights.interpolated(at))).collect();
    if bed.first().map(|(_, height)| height) < bed.last().map(|(_, height)| height) {
        bed.reverse();
    }
    let mut lowest = f32::MAX;
    let below = bed
        .iter()
        .map(|(_, height)| {
            lowest = lowest.min(*height);
            lowest
        })
        .collect::<Vec<_>>();
    let mut highest = f32::MIN;
    let level = |((at, height), below): ((Point, f32), f32)| {
        highest = highest.max(height);
        (at, (3.0 * below + highest) / 4.0 - height)
    };
    bed.into_iter().zip(below).rev().map(level).collect()
}

/// `sea` is all that is not land, and `water` has the lakes and the rivers too.
pub fn raise(
    frame: Frame,
    grain: Grain,
    rivers: &[River],
    sea: &Grid<bool>,
    water: &Grid<bool>,
) -> (Grid<f32>, Drainage) {
    let coarse = |point| atlas::height(frame.lat_lon(point)).unwrap_or(0.0).max(0.0);
    let (mean, spots) = (water.map(|index| coarse(water.point(index))), atlas::spot_heights(frame, REACHES[0]));
    let on_the_map = |at: &Point| at.cmpge(Point::ZERO).all() && at.cmple(grain.size).all();
    // Off the map a place is measured against the change at its edge.
    let miss = |floor: &Grid<f32>, &(at, height): &(Point, f32)| {
        (at, height - coarse(at) - floor.interpolated(at) + mean.interpolated(at))
    };
    let mut floor = mean.clone();
    bring_to(&mut floor, spots.iter().map(|spot| miss(&mean, spot)), REACHES[0]);
    let misses: Vec<_> = spots.iter().map(|spot| miss(&floor, spot)).collect();
    let differ = spread(&floor, misses.iter().map(|(at, by)| (*at, by.abs())), REACHES[0]);
    bring_to(&mut floor, misses.into_iter(), REACHES[1]);
    let inland = floor.distances(|index| sea.values[index]);
    let shore = |index: usize| (inland.values[index] / grain.valley).min(1.0);
    let rise = floor
        .map(|index| {
            LEAST_RISE
                + BY_SPREAD * differ.values[index]
                + BY_UPLAND * (mean.values[index] - floor.values[index]).max(0.0)
        })
        .blurred();
    let beds: Vec<_> = rivers.iter().flat_map(|river| falling(river, &floor)).collect();
    bring_to(&mut floor, beds.into_iter(), REACHES[2].max(2.0 * grain.valley));

    let (from_water, wander) = (floor.distances(|index| water.values[index]), grain.noise(1, 3.0 * grain.valley));
    // On a small map there may be no water at all, and it is then infinitely far.
    let slope = |metres: f32| 1.0 - 1.0 / (1.0 + squared(metres / grain.valley));
    let watershed = floor.map(|index| {
        floor.values[index]
            + rise.values[index] * (2.0 * slope(from_water.values[index] / 3.0) + WANDERS * wander(floor.point(index)))
    });
    let drainage = Drainage::of(&watershed, water);
    let from_a_dell =
        floor.distances(|index| water.values[index] || drainage.drains[index] >= grain.dell_drains).blurred();
    let from_a_stream =
        floor.distances(|index| water.values[index] || drainage.drains[index] >= grain.stream_drains).blurred();
    let tops = grain.noise(2, 2.0 * grain.valley);
    let mut heights = floor.map(|index| {
        let up = slope(from_a_dell.values[index] * 1.5).midpoint(slope(from_a_stream.values[index] * 0.8));
        floor.values[index] + rise.values[index] * (2.0 * up * (1.0 + TOPS * tops(floor.point(index))) - 0.5)
    });
    let sites: Vec<_> = spots
        .iter()
        .filter(|(at, _)| on_the_map(at))
        .map(|&(at, height)| (at, height - heights.interpolated(at)))
        .collect();
    bring_to(&mut heights, sites.into_iter(), REACHES[2].max(2.0 * grain.cell));
    drainage.carve(&mut heights, grain.stream_drains);
    let heights = heights.blurred();
    let mut heights = heights.map(|index| heights.values[index].max(1.0) * shore(index));
    drainage.carve(&mut heights, grain.stream_drains);
    (heights.worn_down(STEEPEST), drainage)
}
