//! The ground of a whole war: invented, or sampled from another program's world.

use std::collections::BTreeSet;

use super::{
    atlas,
    drainage::Drainage,
    grain::{Grain, USUAL_CAMPAIGN},
    roads, settlement, tracts, woods,
};
use crate::{
    rules::{
        Metres, Point,
        dice::{Dice, Purpose},
        measure::{FULL_CIRCLE, bearing},
    },
    scenario::text::folded,
    terrain::{
        elevation::Elevation,
        globe::Frame,
        grid::Grid,
        heights,
        line::length,
        map::{Map, River, Settlement, Tract, Village, smoothed},
    },
};

/// Small woods to 100 km², which only a campaign's map shows.
const COPSES: f32 = 5.0;
const WOODED: f32 = 0.14;
/// Metres: of the side of the square that a river drains, and of its length for each metre of its width.
const RIVER_DRAINS: f32 = 26_000.0;
const LENGTH_TO_WIDTH: f32 = 2200.0;
const WIDTHS: (f32, f32) = (20.0, 90.0);

/// Metres from a village to water; and the squares of the map, of which each may have one.
const BANK: f32 = 600.0;
const MOST_VILLAGES: f32 = 9000.0;

/// What a place is, in a world that comes from elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub height: f32,
    pub is_wet: bool,
    pub is_wooded: bool,
    pub is_marshy: bool,
}

/// 1 within the tracts as they will be drawn, and 0 without.
pub fn cover(tracts: &[Tract], mut grid: Grid<f32>) -> Grid<f32> {
    for tract in tracts {
        let outline = smoothed(&tract.outline, true, 4.0 * grid.cell);
        grid.fill(&[outline], |_, covered| *covered = 1.0);
    }
    grid
}

fn bare(size: Point, seed: u64) -> (Map, Grain) {
    let map = Map { size, seed: (seed % 1_000_000) as i32, copses: COPSES, ..Map::default() };
    let grain = Grain::of(size, false, map.seed);
    (map, grain)
}

/// It has no rivers, roads or towns yet.
pub fn sampled(size: Point, seed: u64, spot: impl Fn(Point) -> Spot) -> Map {
    let (map, grain) = bare(size, seed);
    let lattice = Grid::new(size, grain.cell, ());
    let spots = lattice.map(|index| spot(lattice.point(index)));
    let traced = |is: fn(&Spot) -> bool| {
        tracts::traced(&spots.map(|index| f32::from(u8::from(is(&spots.values[index])))).blurred(), &[], grain)
    };
    let folds = grain.noise(7, 9000.0);
    let smooth = (0..6).fold(spots.map(|index| spots.values[index].height), |heights, _| heights.blurred());
    let heights = smooth.map(|index| smooth.values[index] * (1.0 + 0.3 * folds(smooth.point(index))));
    Map {
        lakes: traced(|spot| spot.is_wet),
        woods: traced(|spot| spot.is_wooded),
        marshes: traced(|spot| spot.is_marshy),
        elevation: Some(Elevation::of(&heights, 2.0)),
        ..map
    }
}

/// Country that falls from hills to a sea on one side. It has no roads or towns yet, and its rivers no names.
pub fn invented(size: Point, seed: u64) -> Map {
    let (map, grain) = bare(size, seed);
    let seaward = bearing(Dice::new(seed, Purpose::Generating, [5, 0, 0]).between(0.0, FULL_CIRCLE));
    let [shape, ranges, folds] = [(1, 70e3), (2, 55e3), (7, 9e3)].map(|(about, patch)| grain.noise(about, patch));
    let height = |at: Point| {
        let inland = 0.66 - ((at - size / 2.0) / (size / 2.0)).dot(seaward) / seaward.abs().element_sum();
        let land = inland + 0.3 * shape(at);
        let ridge = (0.3 - ranges(at).abs()).max(0.0) * (land - 0.5).max(0.0);
        land * 190.0 + land.clamp(0.0, 1.0) * (45.0 + 500.0 * ridge) * folds(at) + 1300.0 * ridge
    };
    let lattice = Grid::new(size, grain.cell, ());
    let mut heights = lattice.map(|index| height(lattice.point(index)));
    let sea = heights.map(|index| heights.values[index] < 0.0);
    heights.values.iter_mut().for_each(|height| *height = height.max(0.0));
    let (drainage, drains) = (Drainage::of(&heights, &sea), RIVER_DRAINS * RIVER_DRAINS);
    drainage.carve(&mut heights, drains);
    let river = |course: River| {
        let width = Metres((length(&course.through) / LENGTH_TO_WIDTH).clamp(WIDTHS.0, WIDTHS.1).round());
        River { width, stream: width.0 <= WIDTHS.0, ..course }
    };
    let water = sea.map(|index| f32::from(u8::from(sea.values[index])));
    Map {
        rivers: drainage.streams(&[], Grain { stream_drains: drains, ..grain }).into_iter().map(river).collect(),
        lakes: tracts::traced(&water, &[], grain),
        woods: tracts::traced(&woods::sown(&heights, &water, &[], WOODED, grain), &[], grain),
        elevation: Some(Elevation::of(&heights.blurred(), 2.0)),
        ..map
    }
}

/// Joins each place that is on no road to those round it.
pub fn lay_roads(map: &mut Map) {
    let grain = Grain::of(map.size, false, map.seed);
    let heights = heights(map, grain.cell);
    let water = cover(&map.lakes, heights.map(|_| 0.0));
    let mut paved = heights.map(|_| false);
    map.roads.iter().for_each(|road| paved.stroke(&road.through, 1.5 * grain.cell, |paved| *paved = true));
    let roads = roads::laid(map, [&heights, &water], &[], |at| !paved.at(at), grain);
    map.roads.extend(roads);
}

/// A wide map has only the chief places. This adds the atlas's lesser ones, for its campaigns to be fought among.
pub fn add_real_villages(map: &mut Map) {
    let Some(centre) = map.centre else { return };
    let (usual, mut wet) =
        (Grain::of(USUAL_CAMPAIGN, false, map.seed), cover(&map.lakes, Grid::new(map.size, BANK, 0.0)));
    map.rivers.iter().for_each(|river| wet.stroke(&smoothed(&river.through, false, BANK), BANK, |wet| *wet = 1.0));
    let villages_apart = usual.villages_apart.max((map.size.element_product() / MOST_VILLAGES).sqrt());
    let grain = Grain { size: map.size, villages_apart, ..usual };
    let mut names: BTreeSet<_> = map.villages.iter().map(|village| folded(&village.name)).collect();
    let mut sites = atlas::survey(Frame { centre, size: map.size }).sites;
    sites.retain(|site| {
        map.villages.iter().all(|other| other.at.distance(site.at) > villages_apart) && names.insert(folded(&site.name))
    });
    let lesser = settlement::thinned(sites, grain, |at, _| *wet.at(at) == 0.0);
    map.villages.extend(lesser.into_iter().map(|village| Village { size: Settlement::Village, ..village }));
}
