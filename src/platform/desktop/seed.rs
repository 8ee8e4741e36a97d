//! The one thing in a game that is left to the machine's own chance.

use std::hash::{BuildHasher, RandomState};

/// A different seed each time, short enough to note down.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
