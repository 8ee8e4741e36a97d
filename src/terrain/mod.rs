//! The ground: heights, cover, water, roads, routes and lines of sight.

pub mod cell;
mod countryside;
mod degrees;
pub mod elevation;
mod escarpment;
pub mod feature;
pub mod globe;
pub mod grid;
mod high_roads;
mod junctions;
mod landmarks;
pub mod line;
pub mod map;
pub mod picture;
mod raise;
pub mod road_map;
mod route;
pub mod streets;
mod surface;
mod survey;
#[cfg(test)]
mod tests;
mod ways;

pub use raise::{heights, heights_of_a_field};
pub use surface::Terrain;
pub use ways::Travel;
