//! What an officer of each kind could do. A role gives back options or orders, and changes nothing.

pub mod admiral;
pub mod band;
pub mod battle;
pub mod campaign;
