//! A battle, played with brigades on the ground.

mod board;
mod forecast;
mod plan;
mod play;

pub use board::{Board, Counter, thinned};
pub use forecast::{forecast, replies};
pub use plan::Plan;
