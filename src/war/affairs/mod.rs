//! One season of a war: its councils, its campaigns and its winter.

mod aftermath;
mod armies;
mod beliefs;
mod careers;
mod changes;
mod commands;
mod council;
mod diplomacy;
mod fronts;
mod muster;
mod opening;
mod peace;
mod people;
mod returns;
mod season;
mod sitting;
#[cfg(test)]
mod tests;

pub use changes::try_change;
pub use opening::opening;
pub use season::{Keeper, fight_season, record};
