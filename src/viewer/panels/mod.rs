//! The panels around the map, and the modals that lie over it.

pub mod chances;
pub mod desk;
pub mod dispatches;
pub mod help;
pub mod inputs;
pub mod inspector;
pub mod notice;
pub mod order_of_battle;
pub mod picker;
pub mod result;
pub mod search;
pub mod timeline;
pub mod top_bar;
mod transport;
pub mod umpire;
pub mod widgets;
