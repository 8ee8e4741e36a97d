//! A battle from a few numbers, or any kind of game from a seed.

mod army;
mod battle;
mod campaign;
mod ground;
mod naval;
mod obstacles;
mod siting;
mod town;
pub mod war;

pub use campaign::{campaign, campaign_on, governments};
pub use naval::naval;
pub use town::skirmish;
