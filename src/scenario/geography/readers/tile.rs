//! As much of a file's lattice of heights as a map needs.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use super::{projection::Projection, source::Result};
use crate::terrain::globe::{Bounds, LatLon};

/// Metres, from the deepest sea to the highest peak.
const ON_EARTH: Range<f32> = -11_000.0..9000.0;
/// What files put in a void, whether or not they say so.
const VOIDS: [f32; 5] = [-32_768.0, -32_767.0, -9999.0, -999.0, 65_535.0];
/// Heights that are kept for each of the map's, each way.
const FINER: f64 = 2.0;
/// Pixels beyond the middles of the outermost that still count as on the tile.
const OVERHANG: f64 = 0.6;

/// Where on earth a file's pixels are.
pub struct Placing {
    pub projection: Projection,
    /// From a pixel's column and row to the coordinates of its middle.
    pub from_pixel: DAffine2,
    pub columns: usize,
    pub rows: usize,
}

/// From the numbers in a file to metres.
#[derive(Clone, Copy)]
pub struct Scale {
    pub void: Option<f32>,
    pub times: f32,
    pub plus: f32,
}

impl Scale {
    pub const METRES: Self = Self { void: None, times: 1.0, plus: 0.0 };

    fn metres(self, value: f32) -> f32 {
        let height = value * self.times + self.plus;
        if Some(value) == self.void || VOIDS.contains(&value) || !ON_EARTH.contains(&height) {
            f32::NAN
        } else {
            height
        }
    }
}

pub struct Tile {
    pub bounds: Bounds,
    /// What had to be assumed.
    pub doubt: Option<String>,
    /// The columns and rows that the map needs. One in `stride` is kept.
    pub across: Range<usize>,
    pub down: Range<usize>,
    stride: usize,
    scale: Scale,
    kept: Vec<f32>,
    /// Each of the map's places that is on it, by its number, with its column and row.
    pixels: Vec<(usize, DVec2)>,
}

impl Tile {
    /// With no heights in it yet.
    pub fn new(
        Placing { projection, from_pixel, columns, rows }: Placing,
        scale: Scale,
        places: &[LatLon],
    ) -> Result<Self> {
        let (to_pixel, last) = (from_pixel.inverse(), DVec2::new(columns as f64, rows as f64) - 1.0);
        let corners = [DVec2::ZERO, last.with_x(0.0), last.with_y(0.0), last].map(|at| from_pixel.transform_point2(at));
        if !to_pixel.is_finite() || last.min_element() < 0.0 {
            return Err("its pixels have no size".into());
        }
        if projection.is_in_degrees() && corners.iter().any(|corner| corner.x.abs() > 361.0 || corner.y.abs() > 91.0) {
            return Err("its coordinates are not degrees, and it does not say what they are; \
                `gdal_translate -a_srs EPSG:CODE FILE out.tif` says so"
                .into());
        }
        // Some files count their longitudes from 0 to 360.
        let round = projection.is_in_degrees() && corners.iter().any(|corner| corner.x > 181.0);
        let pixel = |at: LatLon| {
            let at = projection.coordinates(at)?;
            Some(to_pixel.transform_point2(if round { at.with_x(at.x.rem_euclid(360.0)) } else { at }))
        };
        let on_it =
            |(_, at): &(usize, DVec2)| at.cmpge(DVec2::splat(-OVERHANG)).all() && at.cmple(last + OVERHANG).all();
        let pixels: Vec<_> =
            places.iter().enumerate().filter_map(|(index, &at)| Some((index, pixel(at)?))).filter(on_it).collect();
        let (low, high) =
            pixels.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), (_, at)| (low.min(*at), high.max(*at)));
        let [across, down] = [0, 1].map(|axis| low[axis] as usize..(high[axis] + 2.0).min(last[axis] + 1.0) as usize);
        let wanted = across.len() as f64 * down.len() as f64;
        let stride = (((wanted / pixels.len().max(1) as f64).sqrt() / FINER) as usize).max(1);
        Ok(Self {
            bounds: Bounds::of(corners.into_iter().filter_map(|corner| projection.lat_lon(corner))),
            doubt: None,
            kept: vec![f32::NAN; across.len().div_ceil(stride) * down.len().div_ceil(stride)],
            across,
            down,
            stride,
            scale,
            pixels,
        })
    }

    pub fn misses_the_map(&self) -> bool {
        self.pixels.is_empty()
    }

    fn kept_across(&self) -> usize {
        self.across.len().div_ceil(self.stride)
    }

    /// One that is not needed is passed over.
    pub fn put(&mut self, row: usize, column: usize, value: f32) {
        if self.down.contains(&row) && self.across.contains(&column) {
            let (row, column) = (row - self.down.start, column - self.across.start);
            if row % self.stride + column % self.stride == 0 {
                let index = row / self.stride * self.kept_across() + column / self.stride;
                self.kept[index] = self.scale.metres(value);
            }
        }
    }

    /// Of each of the map's places that is on it. In a void it is not a number.
    pub fn heights(&self) -> impl Iterator<Item = (usize, f32)> {
        self.pixels.iter().map(|&(index, pixel)| (index, self.height(pixel)))
    }

    fn height(&self, pixel: DVec2) -> f32 {
        let taps = |place: f64, range: &Range<usize>| {
            let last = range.len().div_ceil(self.stride) - 1;
            let place = ((place - range.start as f64) / self.stride as f64).clamp(0.0, last as f64);
            [(place as usize, 1.0 - place.fract() as f32), ((place as usize + 1).min(last), place.fract() as f32)]
        };
        let corners = taps(pixel.y, &self.down).map(|(row, by)| {
            taps(pixel.x, &self.across).map(|(column, and)| (self.kept[row * self.kept_across() + column], by * and))
        });
        let corners = corners.as_flattened();
        // A zero is the sea or padding, so it is no more blended with the land than a void is.
        let is_ground = |height: f32| height != 0.0 && !height.is_nan();
        match corners.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some(&(nearest, _)) if !is_ground(nearest) => nearest,
            _ => {
                let ground = || corners.iter().filter(|(height, _)| is_ground(*height));
                ground().map(|(height, weight)| height * weight).sum::<f32>()
                    / ground().map(|(_, weight)| weight).sum::<f32>()
            }
        }
    }
}
