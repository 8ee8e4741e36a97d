//! The hills and woods of a war's map, as a picture.

use ecolor::Color32;
use glam::Vec3;
use tiny_skia::Pixmap;

use crate::{chart::palette, rules::Point, scenario::geography::world::cover, terrain::grid::Grid, war::world::World};

/// Times as steep as they are, that slopes are shaded where the land rises so many metres. Mountains need less.
const BOLDNESS: (f32, f32) = (13.0, 700.0);
/// Metres at which the land has its upland tint.
const UPLAND: f32 = 500.0;
const WOODS: f32 = 0.42;

pub fn picture(world: &World, [width, height]: [u32; 2]) -> Option<Pixmap> {
    let (mut pixmap, size, heights) = (Pixmap::new(width, height)?, world.map.size, world.heights());
    let metres = size.x / width as f32;
    let woods = cover(&world.map.woods, Grid::new(size, heights.cell, 0.0)).blurred();
    let tint = |colour: Color32| Vec3::new(colour.r().into(), colour.g().into(), colour.b().into());
    let [lowland, upland, shadow, sunlit, wood] =
        [palette::PAPER, palette::UPLAND, palette::SHADOW, palette::SUNLIT, palette::WOOD].map(tint);
    let boldness = BOLDNESS.0 * BOLDNESS.1 / heights.values.iter().copied().fold(BOLDNESS.1, f32::max);
    // The light is in the north-west.
    let toward_the_sun = Point::new(-1.0, 1.0) * heights.cell;
    for (index, pixel) in pixmap.data_mut().chunks_exact_mut(4).enumerate() {
        let at = Point::new((index as u32 % width) as f32 * metres, size.y - (index as u32 / width) as f32 * metres);
        let [before, here] = [toward_the_sun, -toward_the_sun].map(|step| heights.interpolated(at + step / 2.0));
        let light = (here - before) / toward_the_sun.length() * boldness;
        let flat = lowland.lerp(upland, (here / UPLAND).clamp(0.0, 1.0)).lerp(wood, WOODS * woods.interpolated(at));
        let colour = if light > 0.0 {
            flat.lerp(sunlit, light / (0.4 + light))
        } else {
            flat.lerp(shadow, -light / (1.0 - light))
        };
        pixel.copy_from_slice(&[colour.x as u8, colour.y as u8, colour.z as u8, 255]);
    }
    Some(pixmap)
}
