//! The map exercise: a plan is tried against the enemy's replies, with counters, before any order is given.

pub mod battle;
pub mod campaign;

/// The places of his own side and of the enemy, in every pair.
pub const OWN: usize = 0;
pub const ENEMY: usize = 1;

/// A lead is the logarithm of the odds of winning.
fn chance_from(lead: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-lead))
}
