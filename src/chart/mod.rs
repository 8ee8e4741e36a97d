//! Draws the ground as a period staff map, pixel for pixel at any scale.

mod area;
pub mod arrow;
mod features;
pub mod fonts;
mod houses;
pub mod livery;
mod obstacles;
pub mod palette;
mod pen;
mod relief;
mod scatter;
mod sea;
mod town;
mod ways;

pub use area::{Framing, MapArea};
pub use features::shows;
use tiny_skia::Pixmap;

#[cfg(feature = "viewer")]
pub use self::{
    houses::{House, farm_walls, houses},
    pen::Pen,
    scatter::scatter,
    ways::{Ribbon, ways},
};
use crate::scenario::{Setting, format::Kind};

pub fn image(setting: &Setting, area: &MapArea) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(area.pixels[0], area.pixels[1])?;
    let (terrain, mut pen) = (&setting.terrain, pen::Pen { area, pixmap: &mut pixmap });
    match setting.kind() {
        Kind::Skirmish => town::draw(terrain, &mut pen),
        Kind::Naval => sea::draw(&terrain.map, &mut pen),
        Kind::Battle | Kind::Campaign => {
            relief::shade(terrain, area, pen.pixmap);
            pen.backdrop(&terrain.map);
            features::draw(terrain, &mut pen);
        }
    }
    pen.margin(terrain.map.size);
    Some(pixmap)
}
