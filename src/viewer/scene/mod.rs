//! What there is to see at a moment, whoever draws it.

mod bodies;
mod sight;
mod snapshot;

pub use bodies::TroopBody;
pub use sight::{Eyes, Sight};
pub use snapshot::{RiderPose, Scene, UnitPose, masts_standing};
