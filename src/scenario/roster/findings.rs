//! The faults and remarks that reading a roster gives rise to, each with its row.

use std::{collections::BTreeMap, fmt};

const MOST_FAULTS: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowNumber<'a> {
    /// Empty if it is the only one.
    pub sheet: &'a str,
    pub row: usize,
}

impl fmt::Display for RowNumber<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}row {}", of_sheet(self.sheet), self.row)
    }
}

fn of_sheet(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!("sheet {name}, ") }
}

#[derive(Default)]
pub struct Findings<'a> {
    pub faults: Vec<String>,
    /// About no row in particular.
    pub general: Vec<String>,
    /// The rows of which each thing is to be said, by sheet.
    remarks: BTreeMap<(&'a str, String), Vec<usize>>,
}

impl<'a> Findings<'a> {
    pub fn has_enough_faults(&self) -> bool {
        self.faults.len() >= MOST_FAULTS
    }

    pub fn fault(&mut self, place: RowNumber, words: impl fmt::Display) {
        let fault = format!("{place}: {words}");
        if !self.has_enough_faults() && !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    pub fn remark(&mut self, place: RowNumber<'a>, words: impl Into<String>) {
        let rows = self.remarks.entry((place.sheet, words.into())).or_default();
        if rows.last() != Some(&place.row) {
            rows.push(place.row);
        }
    }

    /// Each thing is said once, of all its rows.
    pub fn remarks(self) -> Vec<String> {
        let mut remarks: Vec<_> = self.remarks.into_iter().collect();
        remarks.sort_by_key(|((sheet, _), rows)| (*sheet, rows[0]));
        let line = |((sheet, words), rows): ((&str, String), Vec<usize>)| {
            let list: Vec<_> = rows.iter().map(usize::to_string).collect();
            format!("{}row{} {}: {words}", of_sheet(sheet), if rows.len() > 1 { "s" } else { "" }, list.join(", "))
        };
        self.general.into_iter().chain(remarks.into_iter().map(line)).collect()
    }
}
