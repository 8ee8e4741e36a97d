//! A campaign, played with columns on the roads.

mod forecast;
mod marches;
mod play;
mod scheme;
mod theatre;

pub use forecast::{forecast, try_scheme};
pub use play::chance_in_battle;
pub use scheme::{Aim, Errand, Scheme};
pub use theatre::{Body, Theatre};
