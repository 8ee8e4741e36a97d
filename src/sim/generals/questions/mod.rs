//! Which question is before an officer, what its options are, and what he does with the answer.

pub mod column;
pub mod commander;
mod courses;
pub mod enact;
pub mod letters;
pub mod next;
pub mod options;
mod prospects;
pub mod review;
pub mod small_force;
pub mod subordinate;
pub mod war;
