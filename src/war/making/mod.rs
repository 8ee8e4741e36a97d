//! A war from a few choices: on invented ground, on real ground, or in a world of Azgaar's Fantasy Map Generator.

mod azgaar;
mod invented;
mod provinces;
mod real;
mod recipe;

#[cfg(target_family = "wasm")]
pub use recipe::ReadWorld;
pub use recipe::{Ground, WarRecipe};
