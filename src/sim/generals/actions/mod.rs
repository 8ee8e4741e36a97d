//! Carrying a choice out: missions, plans and their phases, and drawn orders.

pub mod agenda;
pub mod drawn;
pub mod intentions;
pub mod officers_place;
pub mod orders;
pub mod plans;
