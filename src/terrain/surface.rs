//! The ground as troops meet it: footing, water and lines of sight.

use std::{f32::consts::TAU, sync::OnceLock};

use super::{
    cell::{Cell, Crossing},
    grid::Grid,
    map::{Map, Settlement, encloses},
    road_map::RoadMap,
    streets::Streets,
    ways::Ways,
};
use crate::rules::{Point, measure::bearing, troops::Ground};

#[derive(Clone)]
pub struct Terrain {
    pub map: Map,
    pub heights: Grid<f32>,
    pub crossings: Vec<Crossing>,
    pub streets: Streets,
    /// What a map of a whole country is too coarse to name.
    pub countryside: Map,
    /// Heights with the trees and roofs on them.
    pub(super) skyline: Grid<f32>,
    pub(super) cells: Grid<Cell>,
    /// How many cells off the nearest river or cliff is, at the least. Kept apart, so that it stays in the processor's cache.
    pub(super) clearance: Grid<u8>,
    pub(super) ways: Ways,
    pub(super) road_map: OnceLock<RoadMap>,
}

/// Of a mounted man's eye, and of the bayonets and colours that he looks for.
const EYE: f32 = 3.0;
/// Cover this near either end of a sight line is the observer's own, or the target's.
const VERGE: f32 = 110.0;
/// Metres that a column, with its guns and wagons, will go round to spare itself one of marsh or escarpment.
const SHUNNED: f32 = 5.0;

impl Terrain {
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        *self.cells.at(point)
    }

    #[inline]
    pub fn ground(&self, point: Point) -> Ground {
        self.cell(point).ground
    }

    pub fn height(&self, point: Point) -> f32 {
        self.heights.interpolated(point)
    }

    pub fn within(&self, point: Point) -> Point {
        let margin = (self.map.size.min_element() / 100.0).min(20.0);
        point.clamp(Point::splat(margin), self.map.size - margin)
    }

    /// The nearest place on the map where troops can stand.
    pub fn footing(&self, point: Point) -> Point {
        let point = self.within(point);
        let around = |ring: u32| {
            let spoke = move |n: u32| bearing((n as f32 * TAU / 8.0).to_degrees());
            (0..8).map(move |n| self.within(point + spoke(n) * ring as f32 * self.cells.cell))
        };
        let mut near = std::iter::once(point).chain((1..40).flat_map(around));
        near.find(|&spot| !self.cell(spot).is_a_barrier()).unwrap_or(point)
    }

    /// Points along a line, the far end included, close enough to miss no cell of a river.
    pub(super) fn along(&self, from: Point, to: Point) -> impl Iterator<Item = Point> + use<> {
        let steps = (from.distance(to) * 2.0 / self.cells.cell) as u32 + 1;
        let step = (to - from) / steps as f32;
        (1..=steps).map(move |n| from + step * n as f32)
    }

    /// The cells of river or cliff among those. It strides over ground that is known to be far from one.
    pub(super) fn barrier_cells(&self, from: Point, to: Point) -> impl Iterator<Item = Cell> {
        let steps = (from.distance(to) * 2.0 / self.cells.cell) as u32 + 1;
        let (step, mut n) = ((to - from) / steps as f32, 1);
        std::iter::from_fn(move || {
            while n <= steps {
                let index = self.clearance.index(from + step * n as f32);
                let clearance = self.clearance.values[index];
                n += (2 * u32::from(clearance)).saturating_sub(2).max(1);
                if clearance == 0 {
                    return Some(self.cells.values[index]);
                }
            }
            None
        })
    }

    /// Most walks are too short to reach any river or cliff.
    #[inline]
    pub fn far_from_water(&self, from: Point, to: Point) -> bool {
        (to - from).abs().max_element() < (f32::from(*self.clearance.at(from)) - 2.0) * self.cells.cell
    }

    /// Whether a straight walk meets no river or cliff, or only where it can be crossed.
    pub fn walkable(&self, from: Point, to: Point) -> bool {
        self.far_from_water(from, to) || self.barrier_cells(from, to).all(Cell::passable)
    }

    /// Whether a straight line meets no river or cliff at all.
    pub fn dry(&self, from: Point, to: Point) -> bool {
        self.far_from_water(from, to) || self.barrier_cells(from, to).next().is_none()
    }

    /// At sea: whether a coast, and not just a shoal, lies between two places.
    pub fn land_between(&self, from: Point, to: Point) -> bool {
        let ashore = |point| self.map.coasts.iter().any(|coast| encloses(&coast.outline, point));
        !self.dry(from, to) && self.along(from, to).any(ashore)
    }

    /// The furthest place on the way from one to another that is on the map and this side of any river or cliff.
    pub fn short_of_water(&self, from: Point, to: Point) -> Point {
        let to = self.within(to);
        if self.dry(from, to) {
            return to;
        }
        self.along(from, to).take_while(|&point| self.dry(from, point)).last().unwrap_or(from)
    }

    pub fn farms(&self) -> impl Iterator<Item = Point> {
        self.map.villages.iter().filter(|village| village.size == Settlement::Farm).map(|farm| farm.at)
    }

    /// The middle of the walled farm that a place lies in.
    pub fn farm_at(&self, place: Point) -> Option<Point> {
        if self.ground(place) != Ground::Farm {
            return None;
        }
        let mut villages = self.map.villages.iter().map(|village| village.at);
        villages.find(|&at| at.distance(place) < Settlement::Farm.radius() + self.cells.cell)
    }

    /// Whether a straight walk meets no marsh or escarpment, except by a road.
    pub fn firm(&self, from: Point, to: Point) -> bool {
        self.detour_worth(from, to) == 0.0
    }

    /// The metres that it is worth going round to miss the marsh and escarpments on a straight walk.
    pub(super) fn detour_worth(&self, from: Point, to: Point) -> f32 {
        if self.map.marshes.is_empty() && self.map.escarpments.is_empty() {
            return 0.0;
        }
        let bad =
            self.along(from, to).map(|point| self.cell(point)).filter(|cell| cell.ground.is_shunned() && !cell.road);
        bad.count() as f32 * self.cells.cell / 2.0 * SHUNNED
    }

    /// The first bridge or ford on a straight walk.
    pub fn crossing_between(&self, from: Point, to: Point) -> Option<usize> {
        if self.far_from_water(from, to) {
            return None;
        }
        self.barrier_cells(from, to).find_map(|cell| cell.crossing).map(usize::from)
    }

    pub fn water_between(&self, from: Point, to: Point) -> bool {
        !self.map.rivers.is_empty()
            && self.along(from, to).any(|point| matches!(self.ground(point), Ground::River | Ground::Stream))
    }

    /// What blocks the view between two places: `Ground::Open` for a crest, else the wood or village.
    pub fn obstacle(&self, from: Point, to: Point) -> Option<Ground> {
        let length = from.distance(to);
        let steps = ((length / (self.cells.cell * 1.8)) as u32).clamp(2, 20);
        let (start, end) = (*self.heights.at(from) + EYE, *self.heights.at(to) + EYE);
        let (part, verge) = (1.0 / steps as f32, VERGE / length.max(1.0));
        let mut squares = self.skyline.between(from, to, steps);
        (1..steps).find_map(|n| {
            let share = n as f32 * part;
            let (index, line) = (squares(), start + (end - start) * share);
            if self.skyline.values[index] <= line {
                None
            } else if self.heights.values[index] > line {
                Some(Ground::Open)
            } else {
                (share > verge && share < 1.0 - verge).then(|| self.cells.values[index].ground)
            }
        })
    }

    pub fn in_sight(&self, from: Point, to: Point) -> bool {
        self.obstacle(from, to).is_none()
    }
}
