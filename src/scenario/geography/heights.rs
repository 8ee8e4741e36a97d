//! Makes whole the user's own heights: tells the sea from the land, and fills what they lack.

use std::collections::BTreeSet;

use super::{atlas, grain::Grain};
use crate::terrain::{
    globe::{Frame, LatLon},
    grid::Grid,
};

/// Metres. No dry land is lower.
const LOWEST_LAND: f32 = -450.0;
/// Metres of height, and of that for each metre between the heights, under which the edge of a tract is a shore.
const SHORE: (f32, f32) = (12.0, 0.1);
/// Metres across a void that its edges can fill, and over which the atlas's heights are brought to meet them.
const NARROW_VOID: f32 = 600.0;
const BLENDED_OVER: f32 = 3000.0;
/// Of the map: a void too small to speak of, and the most that is filled with nothing to go by.
const TRIFLE: f32 = 0.005;
const MOST_GUESSED: f32 = 0.02;
/// Heights that are so many times those of the atlas's places look like feet, if those are over so many metres.
const LIKE_FEET: std::ops::Range<f32> = 2.9..3.7;
const BELIEVABLE: std::ops::Range<f32> = 0.15..6.0;
const TELLING_HEIGHT: f32 = 60.0;
/// So many places settle it.
const TELLING_PLACES: usize = 3;
pub const FOOT: f32 = 0.3048;

#[derive(Clone, Copy, PartialEq)]
pub enum Ocean {
    Inland,
    /// Within some ten kilometres of it, on either side.
    Coast,
    Open,
}

pub struct SurveyedHeights {
    /// Not a number in a void, or off every tile.
    pub heights: Grid<f32>,
    pub on_a_tile: Grid<bool>,
    pub ocean: Grid<Ocean>,
}

/// SRTM's tile for a place.
pub fn tile_name(LatLon(north, east): LatLon) -> String {
    let (row, column) = (north.floor() as i32, east.floor() as i32);
    format!(
        "{}{:02}{}{:03}.hgt",
        if row < 0 { 'S' } else { 'N' },
        row.abs(),
        if column < 0 { 'W' } else { 'E' },
        column.abs()
    )
}

impl SurveyedHeights {
    fn is_blank(&self, index: usize) -> bool {
        self.heights.values[index].is_nan() || self.heights.values[index] == 0.0
    }

    fn percent(&self, points: usize) -> usize {
        (100 * points).div_ceil(self.heights.values.len())
    }

    fn is_a_trifle(&self, points: usize) -> bool {
        (points as f32) < TRIFLE * self.heights.values.len() as f32
    }

    /// The ground comes gently down to it, in a good part of its edge.
    fn has_a_shore(&self, patch: &[usize]) -> bool {
        let edge = patch.iter().flat_map(|&index| self.heights.around(index)).map(|near| self.heights.values[near]);
        let edge: Vec<_> = edge.filter(|height| *height > 0.0).collect();
        edge.iter().filter(|height| **height < SHORE.0 + SHORE.1 * self.heights.cell).count() * 4 >= edge.len()
    }

    /// Heights give the sea as zeros, as a void, or by its depths. Each also stands for other things inland.
    pub fn sea(&self, remarks: &mut Vec<String>) -> Grid<bool> {
        let (mut sea, mut dry) = (self.heights.map(|_| false), 0);
        for mut patch in self.heights.patches(|index| self.is_blank(index) || self.heights.values[index] < 0.0) {
            let reaches = |ocean| patch.iter().any(|&index| self.ocean.values[index] == ocean);
            let has_a_shore = self.has_a_shore(&patch);
            if !(reaches(Ocean::Open) || (reaches(Ocean::Coast) && has_a_shore)) {
                dry += if has_a_shore { patch.len() } else { 0 };
                continue;
            }
            // Where the sea is blank, what lies lower is a polder.
            let is_blank = patch.iter().filter(|&&index| self.is_blank(index)).count() * 2 > patch.len();
            patch.retain(|&index| self.ocean.values[index] != Ocean::Inland && (!is_blank || self.is_blank(index)));
            patch.into_iter().for_each(|index| sea.values[index] = true);
        }
        if !self.is_a_trifle(dry) {
            remarks.push(format!(
                "{}% of the map is at or below the level of the sea but far from it, and is taken for dry land; \
                 --features can give its waters",
                self.percent(dry)
            ));
        }
        sea
    }

    /// The atlas knows the heights of its places, so a file that does not say that it is in feet gives itself away.
    pub fn convert_feet(&mut self, frame: Frame, remarks: &mut Vec<String>) {
        let known = atlas::spot_heights(frame, 0.0).into_iter().filter(|(_, height)| *height > TELLING_HEIGHT);
        let times: Vec<_> =
            known.map(|(at, height)| self.heights.at(at) / height).filter(|times| times.is_finite()).collect();
        const SIGN: &str = "the heights are 3.3 times those of the atlas's places";
        match times.iter().filter(|times| LIKE_FEET.contains(*times)).count() {
            agree if agree * 2 <= times.len() => {
                let astray = times.iter().filter(|times| !BELIEVABLE.contains(*times)).count();
                let remark = "the heights are far from those of the atlas's places; see that the file holds metres";
                remarks.extend((astray * 2 > times.len()).then(|| remark.into()));
            }
            ..TELLING_PLACES => {
                remarks.push(format!("{SIGN}; if they are feet, `gdal_edit.py -units ft FILE` says so"))
            }
            _ => {
                self.heights.values.iter_mut().for_each(|height| *height *= FOOT);
                remarks.push(format!("{SIGN}, and are taken for feet"));
            }
        }
    }

    /// No height is needed under `water`. `of_the_atlas` gives a whole set of its own, if the atlas has the map.
    pub fn whole(
        mut self,
        (frame, grain): (Frame, Grain),
        [sea, water]: [&Grid<bool>; 2],
        of_the_atlas: Option<impl FnOnce() -> Grid<f32>>,
        remarks: &mut Vec<String>,
    ) -> Result<(Grid<f32>, bool), String> {
        self.strike_out_padding(sea);
        let lacks = |index: usize| self.heights.values[index].is_nan() && !water.values[index];
        let depth = self.heights.distances(|index| !lacks(index));
        let is_wide = |patch: &Vec<usize>| {
            patch.iter().any(|&index| depth.values[index] > (NARROW_VOID / 2.0).max(grain.cell * 1.5))
        };
        let (wide, narrow): (Vec<_>, Vec<_>) = self.heights.patches(lacks).into_iter().partition(is_wide);
        let (wide, narrow) = (wide.concat(), narrow.concat());
        if self.heights.values.iter().all(|height| height.is_nan()) && of_the_atlas.is_none() {
            return Err("the heights are all void there".into());
        }
        let (gap, cure) = self.describe(&wide, frame);
        let uses_the_atlas = !wide.is_empty() && of_the_atlas.is_some();
        match of_the_atlas {
            _ if wide.is_empty() => {}
            Some(of_the_atlas) => {
                self.patch_with(&of_the_atlas(), &wide);
                remarks.push(format!("{gap}, and the atlas gives those; for the real ones, {cure}"));
            }
            None if wide.len() as f32 > MOST_GUESSED * self.heights.values.len() as f32 => {
                return Err(format!("{gap}, which is {}; {cure}", frame.bounds(0.0)));
            }
            None => {
                remarks.push(format!("{gap}, and those are guessed from the ground about; for the real ones, {cure}"))
            }
        }
        if !self.is_a_trifle(narrow.len()) {
            remarks.push(format!(
                "narrow voids in {}% of the heights are filled from their edges",
                self.percent(narrow.len())
            ));
        }
        fill_voids(&mut self.heights);
        Ok((self.heights, uses_the_atlas))
    }

    /// Zeros that the ground does not come down to are what a file was padded with, and so are pits in the land.
    fn strike_out_padding(&mut self, sea: &Grid<bool>) {
        let zeros = self.heights.patches(|index| self.heights.values[index] == 0.0 && !sea.values[index]);
        for index in zeros.into_iter().filter(|patch| !self.has_a_shore(patch)).flatten().collect::<Vec<_>>() {
            self.heights.values[index] = f32::NAN;
        }
        for (height, &at_sea) in self.heights.values.iter_mut().zip(&sea.values) {
            *height = if at_sea {
                0.0
            } else if *height < LOWEST_LAND {
                f32::NAN
            } else {
                *height
            };
        }
    }

    /// What is lacking, and how to mend it.
    fn describe(&self, void: &[usize], frame: Frame) -> (String, String) {
        let off_the_tiles = void.iter().filter(|&&index| !self.on_a_tile.values[index]);
        let tiles: BTreeSet<_> =
            off_the_tiles.map(|&index| tile_name(frame.lat_lon(self.heights.point(index)))).collect();
        let cure = match tiles.len() {
            0 => "add heights that have no voids, such as Copernicus's".into(),
            _ => format!("add {}", Vec::from_iter(tiles).join(", ")),
        };
        (format!("the heights lack {}% of the map", self.percent(void.len())), cure)
    }

    /// Other heights fill a void, raised or lowered to meet its edges.
    fn patch_with(&mut self, other: &Grid<f32>, void: &[usize]) {
        let mut difference = other.map(|index| self.heights.values[index] - other.values[index]);
        let from_the_edge = other.distances(|index| !self.heights.values[index].is_nan());
        fill_voids(&mut difference);
        for &index in void {
            let share = 1.0 - from_the_edge.values[index] / BLENDED_OVER;
            self.heights.values[index] =
                other.values[index] + if share > 0.0 { share * difference.values[index] } else { 0.0 };
        }
    }
}

/// From their edges inward.
fn fill_voids(heights: &mut Grid<f32>) {
    let depth = heights.distances(|index| !heights.values[index].is_nan());
    let mut voids: Vec<_> = (0..heights.values.len()).filter(|&index| heights.values[index].is_nan()).collect();
    voids.sort_by(|&a, &b| depth.values[a].total_cmp(&depth.values[b]));
    for index in voids {
        let nearer = || heights.around(index).filter(|&near| depth.values[near] < depth.values[index]);
        heights.values[index] = nearer().map(|near| heights.values[near]).sum::<f32>() / nearer().count() as f32;
    }
}
