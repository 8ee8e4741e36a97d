//! Reads an Esri ASCII grid in degrees: a few named numbers, and then the heights from the north-west.

use std::{collections::BTreeMap, io::BufRead};

use glam::{DAffine2, DVec2};

use super::{
    source::{Result, Source},
    tile::{Placing, Scale, Tile},
};
use crate::terrain::globe::LatLon;

fn number(word: &str) -> Result<f64> {
    word.replace(',', ".").parse().map_err(|_| format!("`{word}` is not a number").into())
}

pub fn read(source: &Source, places: &[LatLon]) -> Result<Tile> {
    let (mut lines, mut header) = (source.text()?.lines().peekable(), BTreeMap::new());
    let names_a_number = |line: &String| line.split_whitespace().next().is_none_or(|word| number(word).is_err());
    while let Some(line) = lines.next_if(|line| line.as_ref().is_ok_and(names_a_number)) {
        if let [name, value] = line?.split_whitespace().collect::<Vec<_>>()[..] {
            header.insert(name.to_lowercase(), number(value)?);
        }
    }
    let given = |name: &str| header.get(name).copied();
    let needed = |name: &str| given(name).ok_or(format!("it has no `{name}`"));
    let (columns, rows) = (needed("ncols")? as usize, needed("nrows")? as usize);
    let [wide, tall] = ["dx", "dy"].map(|name| needed(name).or_else(|_| needed("cellsize")));
    let step = DVec2::new(wide?, tall?);
    let first = |axis: char, step: f64| {
        needed(&format!("{axis}llcenter")).or_else(|_| needed(&format!("{axis}llcorner")).map(|edge| edge + step / 2.0))
    };
    let north_west = DVec2::new(first('x', step.x)?, first('y', step.y)? + step.y * (rows as f64 - 1.0));
    let from_pixel = DAffine2::from_translation(north_west) * DAffine2::from_scale(step.with_y(-step.y));
    let scale = Scale { void: given("nodata_value").map(|void| void as f32), ..Scale::METRES };
    let mut tile = Tile::new(Placing { projection: Default::default(), from_pixel, columns, rows }, scale, places)?;
    let mut count = 0;
    for line in lines {
        for word in line?.split_whitespace() {
            if tile.down.contains(&(count / columns)) {
                tile.put(count / columns, count % columns, number(word)? as f32);
            }
            count += 1;
        }
    }
    if Some(count) != columns.checked_mul(rows) {
        return Err(format!("it has {count} heights, and should have {columns} by {rows}").into());
    }
    Ok(tile)
}
