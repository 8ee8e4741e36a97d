//! The roles of a land battle. Each is given a `Situation`, and gives back options or orders.

pub mod army;
pub mod attack;
pub mod brigade;
pub mod corps;
pub mod defence;
pub mod forming;
pub mod front;
pub mod reserves;
pub mod retreat;
pub mod staff_map;
#[cfg(test)]
mod tests;
pub mod viewpoint;
