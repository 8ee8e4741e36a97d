//! The wargames table: the same scene as the staff map's, in three dimensions and with sound.

mod eye;
mod ground;
mod light;
mod marks;
mod miniatures;
mod models;
#[cfg(not(target_family = "wasm"))]
pub mod off_screen;
mod orbit;
mod picture;
mod pieces;
mod relief;
mod render;
mod sound;
#[cfg(test)]
mod tests;
mod view;

pub use view::{Graphics, TableView, Tally};
