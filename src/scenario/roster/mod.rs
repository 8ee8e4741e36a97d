//! Orders of battle as spreadsheets, in which a row is an officer or a unit.

mod army;
pub mod cells;
pub mod columns;
mod delimited;
mod entries;
mod findings;
mod formations;
mod muster;
mod rows;
pub mod sheet;
mod superiors;
#[cfg(test)]
mod tests;
mod workbook;
pub mod write;

use std::path::Path;

pub use army::{Army, Roster};
pub use muster::read;
use serde::{Deserialize, Serialize};
use sheet::Book;

use crate::platform::{
    files::{ends_in, read_within},
    importers::{Import, import},
};

pub const ENDINGS: [&str; 7] = ["csv", "xlsx", "xlsm", "xls", "ods", "tsv", "txt"];
const MOST_BYTES: u64 = 16 << 20;

pub fn open(path: &Path) -> Result<Book, String> {
    if ends_in(path, &["xlsb", "numbers"]) {
        return Err("that kind of spreadsheet is not read; save it as XLSX, ODS or CSV".into());
    }
    book(&read_within(path, MOST_BYTES).map_err(|cause| format!("it cannot be read: {cause}"))?)
}

/// It goes by what the file holds, and not by its name.
pub fn book(bytes: &[u8]) -> Result<Book, String> {
    import(ReadBook(bytes.to_vec().into()))
}

#[derive(Serialize, Deserialize)]
pub struct ReadBook(serde_bytes::ByteBuf);

impl Import for ReadBook {
    type Output = Book;

    fn run(self) -> Result<Book, String> {
        workbook::read(&self.0).unwrap_or_else(|| delimited::read(&self.0))
    }
}
