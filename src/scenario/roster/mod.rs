//! Orders of battle as spreadsheets, in which a row is an officer or a unit.

pub mod cells;
pub mod columns;
mod muster;
mod rows;
pub mod sheet;
#[cfg(test)]
mod tests;
pub mod write;

pub use muster::read;

use super::format::Officer;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    pub armies: Vec<Army>,
    /// What was passed over, so that nothing is lost unsaid.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    /// His commander's name, if the sheet names no side.
    pub side: String,
    pub officers: Vec<Officer>,
}

impl Army {
    pub fn men(&self) -> u32 {
        super::format::men_of(&self.officers)
    }
}
