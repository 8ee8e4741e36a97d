//! The roles of a campaign. From an `Outlook`, `offensives` and `defensives` give the designs and `errands` the marches.

pub mod defensives;
pub mod errands;
pub mod gathering;
pub mod headquarters;
pub mod offensives;
pub mod refuge;
#[cfg(test)]
mod tests;
