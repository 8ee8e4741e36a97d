//! The features of the map that touch a tile, with the curves that the staff map gives them.

use crate::{
    chart::{MapArea, Ribbon, ways},
    rules::Point,
    scenario::Setting,
    terrain::map::{Map, Tract, Village, smoothed},
};

/// Metres to a pixel, beyond which lanes, brooks and hamlets are left out.
const COARSE: f32 = 40.0;

pub struct Nearby<'a> {
    pub roads: Vec<Ribbon>,
    pub rivers: Vec<Ribbon>,
    pub woods: Vec<Vec<Point>>,
    pub marshes: Vec<Vec<Point>>,
    pub lakes: Vec<Vec<Point>>,
    pub coasts: Vec<Vec<Point>>,
    pub shoals: Vec<Vec<Point>>,
    /// Each with the map that it is on.
    pub villages: Vec<(&'a Village, &'a Map)>,
}

impl<'a> Nearby<'a> {
    pub fn of(setting: &'a Setting, area: &MapArea) -> Self {
        let (terrain, size) = (&setting.terrain, setting.kind().scale());
        let maps = &[&terrain.map, &terrain.countryside][..if area.metres_a_pixel < COARSE { 2 } else { 1 }];
        let step = (area.metres_a_pixel * 4.0).max(15.0 * size);
        // An outline that the edge of real ground cuts is carried straight out beyond it, and would show as a smear.
        let is_cut = terrain.map.centre.is_some() && setting.kind().on_land();
        let on_the_map = |at: Point| if is_cut { at.clamp(Point::ZERO, terrain.map.size) } else { at };
        let tracts = |of: fn(&Map) -> &[Tract]| {
            let near = maps.iter().flat_map(|map| of(map)).filter(|tract| area.touches(&tract.outline, 1000.0));
            near.map(|tract| smoothed(&tract.outline, true, step * 2.0).into_iter().map(on_the_map).collect()).collect()
        };
        let (roads, rivers): (Vec<_>, Vec<_>) = maps.iter().map(|map| ways(map, area, step)).unzip();
        let villages = maps.iter().flat_map(|&map| map.villages.iter().map(move |village| (village, map)));
        Self {
            roads: roads.concat(),
            rivers: rivers.concat(),
            woods: tracts(|map| &map.woods),
            marshes: tracts(|map| &map.marshes),
            lakes: tracts(|map| &map.lakes),
            coasts: tracts(|map| &map.coasts),
            shoals: tracts(|map| &map.shoals),
            villages: villages
                .filter(|(village, _)| area.touches(&[village.at], village.size.radius() * 1.5))
                .collect(),
        }
    }
}
