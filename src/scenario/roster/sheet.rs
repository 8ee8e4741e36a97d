//! A spreadsheet's cells, each as what it is, whatever kind of file they came from.

use std::borrow::Cow;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::{rules::Minutes, scenario::text::tidied};

pub const MOST_ROWS: usize = 25_000;
pub const MOST_COLUMNS: usize = 200;
const MOST_LETTERS: usize = 1000;
const DITTOS: [&str; 7] = ["\"", "''", "”", "〃", ",,", "do.", "ditto"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Book {
    pub sheets: Vec<Sheet>,
    /// About the file as a whole.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sheet {
    /// Empty for a CSV file.
    pub name: String,
    /// What parts the cells of a CSV file.
    pub separator: Option<char>,
    /// Those that hold anything.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// As a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<SheetCell>,
    /// The columns in which its cell is merged with the one above.
    pub merged: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SheetCell {
    #[default]
    Empty,
    Text(String),
    Number(f64),
    Date(NaiveDateTime),
    /// Shown as hours and minutes.
    Time(Minutes),
    /// Such as `#REF!`.
    Error(String),
    /// A formula whose result is not in the file. Some programs leave a 0 in its place.
    Formula {
        stored_as_zero: bool,
    },
}

impl SheetCell {
    pub fn text(typed: &str) -> Self {
        let text = tidied(typed);
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::Empty
    }
}

impl std::fmt::Display for SheetCell {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) | Self::Error(text) => f.write_str(text),
            // Six places hide what a sum has lost to rounding.
            Self::Number(number) => write!(f, "{}", (number * 1e6).round() / 1e6),
            Self::Date(date) => write!(f, "{}", date.format("%-d %B %Y")),
            Self::Time(time) => write!(f, "{}:{:02}", time.whole() / 60, time.whole() % 60),
            Self::Formula { .. } => f.write_str("="),
        }
    }
}

impl Sheet {
    /// With each ditto mark made into the cell above it.
    pub fn without_dittos(&self) -> Cow<'_, Self> {
        let is_a_ditto = |cell: &SheetCell| matches!(cell, SheetCell::Text(text) if DITTOS.iter().any(|ditto| ditto.eq_ignore_ascii_case(text)));
        let mut sheet = Cow::Borrowed(self);
        for (index, row) in self.rows.iter().enumerate() {
            for (column, _) in row.filled().filter(|(_, cell)| is_a_ditto(cell)) {
                let above = sheet.rows[..index].iter().map(|row| row.cell(column)).rfind(|cell| !cell.is_empty());
                sheet.to_mut().rows[index].cells[column] = above.cloned().unwrap_or_default();
            }
        }
        sheet
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &SheetCell {
        self.cells.get(column).unwrap_or(&SheetCell::Empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &SheetCell)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub fn put(&mut self, column: usize, cell: SheetCell) {
        self.cells.resize(self.cells.len().max(column + 1), SheetCell::Empty);
        self.cells[column] = cell;
    }
}

impl Sheet {
    /// Row by row. Rows count from 1, and columns from 0.
    pub fn set(&mut self, number: usize, column: usize, cell: SheetCell) -> Result<(), String> {
        if cell.is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|last| last.number != number) {
            self.rows.push(Row { number, ..Row::default() });
        }
        let limit = match &cell {
            _ if self.rows.len() > MOST_ROWS => format!("{MOST_ROWS} rows"),
            _ if column >= MOST_COLUMNS => format!("{MOST_COLUMNS} columns"),
            SheetCell::Text(text) if text.chars().count() > MOST_LETTERS => format!("{MOST_LETTERS} letters to a cell"),
            _ => {
                let last = self.rows.len() - 1;
                self.rows[last].put(column, cell);
                return Ok(());
            }
        };
        Err(format!("row {number} is past the limit of {limit}"))
    }

    /// A cell that is merged downward holds for each row that it spans.
    pub fn merge(&mut self, rows: std::ops::RangeInclusive<usize>, column: usize) {
        let from = self.rows.partition_point(|row| row.number < *rows.start());
        let mut spanned = self.rows[from..].iter_mut().take_while(|row| rows.contains(&row.number));
        let Some(top) = spanned.next().filter(|top| top.number == *rows.start() && !top.cell(column).is_empty()) else {
            return;
        };
        // Merges never overlap, so a file in which they do gets no more work.
        for row in spanned.take_while(|row| !row.merged.contains(&column)) {
            row.put(column, top.cell(column).clone());
            row.merged.push(column);
        }
    }

    /// The likelier one, where a number is typed as text.
    pub fn decimal_mark(&self) -> char {
        if self.separator == Some(';') { ',' } else { '.' }
    }
}
