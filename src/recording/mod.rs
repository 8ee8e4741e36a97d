//! A run kept whole: its scenario, rulebook, events, frames and checkpoints. It plays with no simulating.

mod chunk;
mod file;
pub mod migrate;
mod parcel;
mod soundness;
#[cfg(test)]
mod tests;
mod whole;

pub use file::is_recording;
#[cfg(feature = "viewer")]
pub use whole::Note;
pub use whole::{Archive, Instalment, Recording};
