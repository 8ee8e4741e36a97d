//! Woods and water, thinned: painted on a lattice, and traced again as plain outlines.

use contour::ContourBuilder;

use super::{grain::Grain, survey::Area};
use crate::{
    rules::{Point, measure::least},
    terrain::{
        grid::Grid,
        line::simplified,
        map::{MOST_CORNERS, Tract, encloses, middle},
    },
};

/// Of one kind on a map, with their corners; and of the corners of one that its islands may take.
const MOST: usize = 600;
const MOST_POINTS: usize = 16_000;
const FOR_ISLANDS: usize = 400;
const AN_ISLAND: usize = 60;

/// 1 within them, and 0 without.
pub fn painted(areas: &[Area], grain: Grain) -> Grid<f32> {
    let mut cover = Grid::new(grain.size, grain.fine_cell, 0.0);
    areas.iter().for_each(|area| paint(&mut cover, area, 1.0));
    cover
}

pub fn paint<T: Copy>(cover: &mut Grid<T>, area: &Area, with: T) {
    cover.fill(&area.rings, |at, value| {
        if area.window.is_none_or(|window| window.holds(at)) {
            *value = with;
        }
    });
}

/// Puts islands in a sea, each with water round it and in place of any rougher outline of itself.
pub fn redraw_islands(sea: &mut Grid<f32>, islands: &[Area], grain: Grain) {
    if islands.is_empty() {
        return;
    }
    let own = painted(islands, grain);
    for land in sea.patches(|index| sea.values[index] < 0.5) {
        if land.iter().filter(|&&index| own.values[index] > 0.5).count() * 2 > land.len() {
            land.into_iter().for_each(|index| sea.values[index] = 1.0);
        }
    }
    islands
        .iter()
        .flat_map(|area| &area.rings)
        .for_each(|shore| sea.stroke(shore, grain.smallest_tract, |wet| *wet = 1.0));
    islands.iter().for_each(|area| paint(sea, area, 0.0));
}

fn area(ring: &[Point]) -> f32 {
    ring.windows(2).map(|edge| (edge[0] - ring[0]).perp_dot(edge[1] - ring[0])).sum::<f32>().abs() / 2.0
}

/// The tracts where a cover is over a half, the greatest first. Each takes the name of the greatest area in it.
pub fn traced(cover: &Grid<f32>, named: &[Area], grain: Grain) -> Vec<Tract> {
    let contours = ContourBuilder::new(cover.columns, cover.rows, true)
        .contours(&cover.blurred().values, &[0.5])
        .expect("the lattice is whole");
    let (smallest, slack) = (grain.smallest_tract * grain.smallest_tract, cover.cell * 0.7);
    let mut all = Vec::new();
    for polygon in contours.iter().flat_map(|contour| contour.geometry()) {
        let rings = std::iter::once(polygon.exterior()).chain(polygon.interiors());
        let rings =
            rings.map(|ring| ring.coords().map(|at| (Point::new(at.x, at.y) - 0.5) * cover.cell).collect::<Vec<_>>());
        let mut rings: Vec<_> = rings.filter(|ring| area(ring) > smallest).collect();
        rings.sort_by(|a, b| area(b).total_cmp(&area(a)));
        let Some((shore, islands)) = rings.split_first() else { continue };
        let mut outline = simplified(&cornered(shore, grain), slack, MOST_CORNERS - FOR_ISLANDS);
        outline.pop();
        for island in islands {
            if outline.len() + AN_ISLAND + 5 < MOST_CORNERS {
                cut_in(&mut outline, simplified(island, slack, AN_ISLAND));
            }
        }
        let within = named.iter().filter(|each| !each.name.is_empty() && encloses(&outline, heart(each, grain)));
        let name = least(within, |each| -area(&each.rings[0])).filter(|each| area(&each.rings[0]) > smallest);
        all.push((area(shore), Tract { name: name.map_or_else(String::new, |each| each.name.clone()), outline }));
    }
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut points = 0;
    let fits = |tract: &Tract| {
        points += tract.outline.len();
        points <= MOST_POINTS
    };
    all.into_iter()
        .map(|(_, tract)| tract)
        .filter(|tract| tract.outline.len() > 2)
        .take(MOST)
        .take_while(fits)
        .collect()
}

/// The middle of an area or, of one that the map only cuts, about the middle of that part.
fn heart(area: &Area, grain: Grain) -> Point {
    let on_the_map = |at: &Point| at.clamp(Point::ZERO, grain.size);
    middle(&area.rings.iter().take(1).flatten().map(on_the_map).collect::<Vec<_>>())
}

/// What reaches the edge of the map is carried well past it, so that no curve draws it back.
fn cornered(ring: &[Point], grain: Grain) -> Vec<Point> {
    let beyond = grain.size / 6.0;
    let out = |point: Point| {
        Point::select(
            point.cmplt(Point::ZERO),
            -beyond,
            Point::select(point.cmpgt(grain.size), grain.size + beyond, point),
        )
    };
    ring.iter().map(|&point| out(point)).collect()
}

/// Joins an island to an outline by a cut of no width. Its ends are doubled, which keeps it straight in a curve.
fn cut_in(outline: &mut Vec<Point>, mut island: Vec<Point>) {
    island.pop();
    let pairs = (0..outline.len()).flat_map(|shore| (0..island.len()).map(move |beach| (shore, beach)));
    let Some((shore, beach)) = least(pairs, |&(shore, beach)| outline[shore].distance_squared(island[beach])) else {
        return;
    };
    island.rotate_left(beach);
    let (from, to) = (outline[shore], island[0]);
    outline.splice(shore..shore, [from, from, to].into_iter().chain(island).chain([to, to, from]));
}
