//! The world as plain data: how it begins, how it is saved and restored, and what there is to see of it.

pub mod catch_up;
pub mod checkpoint;
pub mod frames;
pub mod opening;
