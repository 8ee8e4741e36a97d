//! Reads an SRTM tile, which only its name places.

use std::io::Read;

use glam::{DAffine2, DVec2};

use super::{
    source::{Result, Source},
    tile::{Placing, Scale, Tile},
};
use crate::terrain::globe::LatLon;

/// Columns and rows: at three seconds of arc, at one, at one in the far north and south, and at a half.
const SHAPES: [(usize, usize); 4] = [(1201, 1201), (3601, 3601), (1801, 3601), (7201, 7201)];

/// Its south-west corner, from anywhere in the last part of a name.
fn corner(path: &str) -> Option<LatLon> {
    let name = path.rsplit(['/', '\\']).next()?.to_uppercase();
    let degrees = |text: &str, signs: [char; 2]| {
        let sign = [1.0, -1.0][signs.iter().position(|&sign| text.starts_with(sign))?];
        Some(sign * f64::from(text[1..].parse::<u8>().ok()?))
    };
    (0..name.len()).rev().find_map(|at| {
        Some(LatLon(degrees(name.get(at..at + 3)?, ['N', 'S'])?, degrees(name.get(at + 3..at + 7)?, ['E', 'W'])?))
    })
}

pub fn read(source: &Source, places: &[LatLon]) -> Result<Tile> {
    let LatLon(south, west) = corner(&source.name).ok_or("its name does not say where it lies, as N50E011.hgt does")?;
    let (mut bytes, lengths) = (Vec::new(), SHAPES.map(|(columns, rows)| 2 * columns * rows));
    source.bytes()?.take(lengths[SHAPES.len() - 1] as u64 + 1).read_to_end(&mut bytes)?;
    let shape = lengths.iter().position(|&length| length == bytes.len());
    let (columns, rows) = SHAPES[shape.ok_or("it is not a whole tile of 1,201 or 3,601 heights a side")?];
    let step = DVec2::new(1.0 / (columns - 1) as f64, -1.0 / (rows - 1) as f64);
    let from_pixel = DAffine2::from_translation(DVec2::new(west, south + 1.0)) * DAffine2::from_scale(step);
    let placing = Placing { projection: Default::default(), from_pixel, columns, rows };
    let (mut tile, (heights, _)) = (Tile::new(placing, Scale::METRES, places)?, bytes.as_chunks());
    for row in tile.down.clone() {
        for column in tile.across.clone() {
            tile.put(row, column, i16::from_be_bytes(heights[row * columns + column]).into());
        }
    }
    Ok(tile)
}
