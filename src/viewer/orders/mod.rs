//! Drawing orders on a map. A player's desk, the umpire's page and the editor all do it with these parts.

mod arrows;
mod form;
mod pad;
mod pointer;

pub use arrows::paint_steps;
pub use pad::OrderPad;
