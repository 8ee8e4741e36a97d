//! A battle from a few numbers, or any kind of game from a seed.

mod army;
mod battle;
mod campaign;
mod ground;
mod names;
mod naval;
mod obstacles;
mod recipe;
mod siting;
mod town;
pub mod war;

pub use campaign::{campaign, campaign_on, governments};
pub use names::{Names, ordinal};
pub use naval::naval;
pub use recipe::{ArmyRecipe, BattleRecipe, Cover, FEWEST_MEN, Posture};
pub use town::skirmish;
