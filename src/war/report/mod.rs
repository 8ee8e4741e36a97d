//! A war's record put into sentences, lives, maps, a gazette, a film and JSON.

pub mod councils;
pub mod film;
pub mod gazette;
mod ground;
pub mod json;
mod labels;
pub mod lives;
pub mod map;
mod news;
mod reporter;

pub use news::Importance;
pub use reporter::{Reporter, provinces};
