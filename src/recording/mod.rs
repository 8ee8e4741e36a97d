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
pub use whole::{Archive, Instalment, Note, Recording};
