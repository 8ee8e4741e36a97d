//! The map exercise: a plan is tried against the enemy's replies, with counters, before any order is given.

mod board;
mod forecast;
mod plan;
mod play;

pub use board::{Board, Counter, ENEMY, OWN, thinned};
pub use forecast::{forecast, replies};
pub use plan::Plan;
