//! A war's file: what it says, and loading and checking it.

pub mod check;
mod edit;
pub mod format;
pub mod load;
mod rosters;
