//! Real ground: a map of the period, made from the atlas or from the user's own survey.

pub mod atlas;
mod country;
mod coverage;
mod drainage;
pub mod gazetteer;
mod grain;
mod heights;
mod lines;
mod merge;
// Only the command line takes a survey, so a browser need not fetch the readers.
#[cfg(not(target_family = "wasm"))]
mod readers;
mod relief;
mod rivers;
mod roads;
mod settlement;
mod size;
pub mod states;
mod survey;
#[cfg(test)]
mod tests;
pub mod theatre;
mod tracts;
mod woods;
pub mod world;

pub use country::{Country, LARGEST_BATTLEFIELD, OwnSurvey};
pub use gazetteer::Locality;
pub use grain::USUAL_CAMPAIGN;
pub use size::size_from_text;
