//! The roles of a campaign. From an `Outlook`, `offensives` and `defensives` give the designs, each tried on the
//! `staff_map`, and `errands` gives the marches.

pub mod defensives;
pub mod errands;
pub mod gathering;
pub mod headquarters;
pub mod offensives;
pub mod refuge;
pub mod staff_map;
#[cfg(test)]
mod tests;
