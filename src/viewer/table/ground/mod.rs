//! The board, in square tiles that are finer near the eye. A worker makes them as they are wanted.

mod bridges;
mod fields;
mod nearby;
mod paint;
mod scenery;
mod settlements;
mod square;
mod tile;
mod tiles;

pub use bridges::Bridge;
pub use fields::colour;
pub use paint::Painting;
pub use settlements::house_paints;
pub use tile::{GroundCorner, Tile, triangles};
pub use tiles::{Board, Patch};
