//! The map of a part of an exported world.

use std::cell::Cell as Memo;

use super::export::{Cell, Export, SEA_LEVEL, present};
use crate::{
    rules::{Metres, Point, measure::least},
    scenario::{
        geography::world::{Spot, sampled},
        text::{same_word, unused},
    },
    terrain::{
        line::{nearest, simplified},
        map::{MOST_CORNERS, Map, River, Road, Settlement, Village, smoothed},
    },
};

/// Metres for the square of its height above the shore. The generator's own would be too steep for a smaller country.
const STEEPNESS: f32 = 0.35;
/// Its woods are whole provinces. Noise above this, on about a third of them, stays under trees or marsh.
const UNCLEARED: f32 = 0.14;
/// Metres: of a clearing, and between two of its towns at the least.
const A_CLEARING: f32 = 9000.0;
const NEAREST_TOWNS: f32 = 3000.0;
/// Metres from a town to the middle of a river.
const BANK: f32 = 600.0;
/// The discharge of a river that can be waded, and the metres of width for the root of any greater.
const A_STREAM: f32 = 90.0;
const WIDTH: f32 = 2.2;
const WIDEST: f32 = 120.0;

/// From the generator's pixels to the map's metres.
#[derive(Clone, Copy)]
pub struct Window {
    /// The pixel at the map's south-west corner.
    pub corner: Point,
    pub metres_a_pixel: f32,
    pub size: Point,
}

impl Window {
    pub fn point(self, pixel: Point) -> Point {
        ((pixel - self.corner) * Point::new(1.0, -1.0) * self.metres_a_pixel).round()
    }

    fn pixel(self, point: Point) -> Point {
        self.corner + point * Point::new(1.0, -1.0) / self.metres_a_pixel
    }

    /// The parts of a line that are on the map, or just off it.
    fn parts(self, pixels: impl Iterator<Item = Point>) -> Vec<Vec<Point>> {
        let points: Vec<_> = pixels.map(|pixel| self.point(pixel)).collect();
        let is_off = |at: &Point| at.cmplt(-self.size / 8.0).any() || at.cmpgt(self.size * 9.0 / 8.0).any();
        points.split(is_off).filter(|part| part.len() > 1).map(|part| simplified(part, 1.0, MOST_CORNERS)).collect()
    }
}

/// Walks from cell to nearer cell, which is quick from the last that was asked for.
fn cell_at(cells: &[Cell], from: usize, pixel: Point) -> usize {
    let distance = |index: usize| cells[index].p.distance_squared(pixel);
    let nearer = |&here: &usize| {
        least(cells[here].c.iter().copied(), |&next| distance(next)).filter(|&next| distance(next) < distance(here))
    };
    std::iter::successors(Some(from), nearer).last().unwrap_or(from)
}

pub fn map(export: &Export, window: Window, seed: u64) -> Map {
    let (cells, last) = (&export.pack.cells, Memo::new(0));
    let mut noise = fastnoise_lite::FastNoiseLite::with_seed(seed as i32);
    noise.set_fractal_type(Some(fastnoise_lite::FractalType::FBm));
    noise.set_frequency(Some(0.25 / A_CLEARING));
    let spot = |at: Point| {
        last.set(cell_at(cells, last.get(), window.pixel(at)));
        let cell = &cells[last.get()];
        let biome = export.biomes.name.get(cell.biome).map_or(String::new(), |name| name.to_lowercase());
        let is_wild = cell.h >= SEA_LEVEL && noise.get_noise_2d(at.x, at.y) > UNCLEARED;
        Spot {
            height: STEEPNESS * (cell.h - SEA_LEVEL).clamp(0.0, 80.0).powi(2),
            is_wet: cell.h < SEA_LEVEL,
            is_wooded: is_wild && (biome.contains("forest") || biome == "taiga"),
            is_marshy: is_wild && biome == "wetland",
        }
    };
    let mut map = sampled(window.size, seed, spot);
    map.credit = "Made with Azgaar's Fantasy Map Generator".into();
    for river in present(&export.pack.rivers) {
        let course = river.cells.iter().filter_map(|&index| cells.get(usize::try_from(index).ok()?));
        let (width, stream) =
            (Metres((WIDTH * river.discharge.sqrt()).round().min(WIDEST)), river.discharge < A_STREAM);
        let parts = window.parts(course.map(|cell| cell.p)).into_iter();
        map.rivers.extend(parts.map(|through| River { name: river.name.clone(), through, width, stream }));
    }
    for route in present(&export.pack.routes).filter(|route| route.group != "searoutes") {
        let parts = window.parts(route.points.iter().map(|&[x, y, _]| Point::new(x, y))).into_iter();
        map.roads.extend(parts.map(|through| Road { through, lane: route.group != "roads" }));
    }
    let mut burgs: Vec<_> =
        present(&export.pack.burgs).filter(|burg| !burg.removed && !burg.name.trim().is_empty()).collect();
    burgs.sort_by(|a, b| b.population.total_cmp(&a.population));
    for burg in burgs {
        let (at, name) = (site(export, window, burg.cell, Point::new(burg.x, burg.y), &map), &burg.name);
        if map.holds(at)
            && !map.is_in_a_lake(at)
            && map.villages.iter().all(|other| other.at.distance(at) > NEAREST_TOWNS)
        {
            let is_taken = |name: &str| map.villages.iter().any(|other| same_word(&other.name, name));
            let name = if is_taken(name) { unused(&format!("Little {name}"), " ", is_taken) } else { name.clone() };
            map.villages.push(Village { name, at, size: Settlement::Village });
        }
    }
    map
}

/// Where a town stands. A port is moved in from the shore, and any town out of its river.
pub fn site(export: &Export, window: Window, cell: usize, pixel: Point, map: &Map) -> Point {
    let cells = &export.pack.cells;
    let is_a_port = cells[cell].c.iter().any(|&next| cells[next].h < SEA_LEVEL);
    let at = window.point(if is_a_port { cells[cell].p } else { pixel });
    let courses: Vec<_> = map
        .rivers
        .iter()
        .filter(|river| river.through.iter().any(|bend| bend.distance(at) < 20.0 * NEAREST_TOWNS))
        .collect();
    let is_dry = |at: &Point| {
        let bank = |river: &&River| nearest(&smoothed(&river.through, false, BANK), *at);
        courses.iter().filter_map(bank).all(|bank| bank.distance(*at) > BANK) && !map.is_in_a_lake(*at)
    };
    let round = [Point::ZERO, Point::X, Point::Y, -Point::X, -Point::Y].map(|way| at + way * 2.0 * BANK);
    round.into_iter().find(is_dry).unwrap_or(at)
}
