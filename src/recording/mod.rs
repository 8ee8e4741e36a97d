//! A run kept whole: its scenario, rulebook, events, frames and checkpoints. It plays with no simulating.

pub mod chunk;
mod file;
pub mod migrate;
mod parcel;
mod reel;
mod soundness;
mod table;
#[cfg(test)]
mod tests;
mod whole;

pub use file::{Extent, WARS_MAGIC, is_recording};
#[cfg(feature = "viewer")]
pub use whole::Note;
pub use whole::{Archive, Instalment, Recording, Stretch};
