//! Running scenarios: once, on record, from a moment of a recording, or many times over.

pub mod errands;
pub mod forecast;
pub mod fortunes;
mod moment;
pub mod odds;
pub mod request;
mod run;
pub mod sequel;

pub use moment::Moment;
#[cfg(test)]
pub use run::complete;
pub use run::{Recorder, Run};
