//! The staff map, and all that moves on it.

mod arrows;
mod atlas;
pub mod camera;
mod canvas;
mod counters;
mod drawn_orders;
mod figures;
mod ghosts;
pub mod ground;
pub mod labels;
mod landmarks;
mod officers;
mod order_pointer;
pub mod overlays;
mod place_names;
mod projection;
mod ships;
mod sketch;
mod sky;
mod story;
pub mod symbols;
mod table_signs;
mod troops;
mod view;

pub use canvas::Canvas;
pub use projection::{Lens, Projection};
pub use story::FrontAt;
pub use view::MapView;
