//! Roads and rivers with the curves that they are drawn with.

use super::area::MapArea;
use crate::{
    rules::Point,
    terrain::map::{Map, smoothed},
};

/// Metres wide.
pub const LANE: f32 = 5.0;
pub const HIGHWAY: f32 = 10.0;

/// A road or a river, with its width.
pub type Ribbon = (Vec<Point>, f32);

/// The parts of a winding line that are in the area, each with the width given.
pub fn stretches(area: &MapArea, through: &[Point], step: f32, width: f32) -> Vec<Ribbon> {
    let line = if area.touches(through, 2000.0) { smoothed(through, false, step) } else { Vec::new() };
    let stretches = line.split(|point| !area.touches(&[*point], 500.0 + step * 2.0));
    stretches.filter(|stretch| stretch.len() > 1).map(|stretch| (stretch.to_vec(), width)).collect()
}

/// The lanes, or the highways.
pub fn roads_of(map: &Map, lane: bool, area: &MapArea, step: f32, width: f32) -> Vec<Ribbon> {
    let sunken = map.sunken_roads.iter().filter(|_| lane).map(|road| &road.through);
    let lines = map.roads.iter().filter(|road| road.lane == lane).map(|road| &road.through).chain(sunken);
    lines.flat_map(|line| stretches(area, line, step, width)).collect()
}

/// The roads and the rivers, at their true widths.
#[cfg(feature = "viewer")]
pub fn ways(map: &Map, area: &MapArea, step: f32) -> (Vec<Ribbon>, Vec<Ribbon>) {
    let roads = [(true, LANE), (false, HIGHWAY)].map(|(lane, width)| roads_of(map, lane, area, step, width));
    let rivers = map.rivers.iter().flat_map(|river| stretches(area, &river.through, step, river.width.0));
    (roads.concat(), rivers.collect())
}
