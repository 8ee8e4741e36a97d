//! Reads the cells of one row as words, numbers, places and times.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use super::{
    cells,
    columns::{Column, HeaderRow},
    findings::{Findings, RowNumber},
    sheet::{Row, Sheet, SheetCell},
};
use crate::{
    rules::{Minutes, Point, ratings::Skill},
    scenario::{
        format::Scenario,
        syntax::parse,
        text::folded,
        written::{Date, Span},
    },
};

/// Below this, what stands before the mark in `12.500` is too few men to be a unit.
const PLAINLY_THOUSANDS: u32 = 20_000;

pub const NO_STORED_VALUE: &str =
    "is a formula with no stored value; open the file in a spreadsheet, recalculate it and save it";

/// A stray full stop does not make another side.
pub fn side_key(side: &str) -> String {
    folded(side.trim_end_matches('.'))
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub place: RowNumber<'a>,
    pub sheet: &'a Sheet,
    pub header: &'a HeaderRow,
    pub row: &'a Row,
}

impl<'a> Line<'a> {
    /// Unless it is blank.
    pub fn cell(&self, column: Column) -> Option<&'a SheetCell> {
        let cell = self.row.cell(self.header.place(column)?);
        match cell {
            SheetCell::Empty | SheetCell::Formula { stored_as_zero: true } => None,
            // Na is a surname too.
            SheetCell::Text(text) if column == Column::Name && text == "Na" => Some(cell),
            SheetCell::Text(text) | SheetCell::Error(text) if cells::is_blank(text) => None,
            _ => Some(cell),
        }
    }

    pub fn text(&self, column: Column) -> Option<String> {
        self.cell(column).map(|cell| cells::words(&cell.to_string()).to_owned())
    }

    pub fn side(&self) -> Option<String> {
        let by_sheet = !self.place.sheet.is_empty() && self.header.place(Column::Side).is_none();
        self.text(Column::Side).or(by_sheet.then(|| self.sheet.name.clone()))
    }

    pub fn side_to_match(&self) -> Option<String> {
        self.side().as_deref().map(side_key)
    }

    pub fn has_troops(&self) -> bool {
        match self.text(Column::Troops) {
            Some(cell) => cells::troops(&cell).is_some(),
            None => [Column::Men, Column::Guns]
                .into_iter()
                .any(|column| self.cell(column).is_some() && self.roughly(column) != Some(0)),
        }
    }

    pub fn is_bare(&self) -> bool {
        self.row.filled().filter(|(column, _)| !self.row.merged.contains(column)).count() == 1
    }

    /// Finds the cells that do not hold what was typed in them, but for those in the columns `unread`.
    pub fn vet(&self, unread: &[Column], findings: &mut Findings<'a>) {
        for (index, cell) in self.row.filled() {
            let column = match self.header.titles.get(index) {
                Some((_, Some(column))) if *column != Column::Ignored && !unread.contains(column) => *column,
                Some((title, _)) if !title.is_empty() => continue,
                _ => {
                    findings.remark(self.place, "a cell in a column with no title is passed over");
                    continue;
                }
            };
            self.vet_cell(column, cell, findings);
            if self.row.merged.contains(&index) && matches!(column, Column::Men | Column::Guns) {
                let title = column.title();
                findings.fault(
                    self.place,
                    format!(
                        "{title} is merged with the cell above, and may be for each row or for all; give each its own"
                    ),
                );
            }
        }
        self.vet_commas(findings);
    }

    fn vet_cell(&self, column: Column, cell: &SheetCell, findings: &mut Findings<'a>) {
        const RETYPE: &str = "format the column as text, and type it again";
        let (title, place) = (column.title(), self.place);
        let is_a_name = matches!(column, Column::Name | Column::Superior | Column::Leads);
        match cell {
            SheetCell::Formula { stored_as_zero: true } => findings.remark(place, format!("{title} is a formula whose stored value is 0, and is taken as blank; if that is wrong, recalculate the sheet")),
            _ if column == Column::Arrives => {}
            SheetCell::Formula { .. } => findings.fault(place, format!("{title} {NO_STORED_VALUE}")),
            SheetCell::Date(_) | SheetCell::Time(_) => findings.fault(place, format!("the spreadsheet has made {title} into a date or a time, {cell}; {RETYPE}")),
            SheetCell::Text(text) | SheetCell::Error(text) if text.eq_ignore_ascii_case("#n/a") => findings.remark(place, format!("{title} is #N/A, and is taken as blank")),
            SheetCell::Text(text) | SheetCell::Error(text) if cells::is_an_error(text) => findings.fault(place, format!("{title} is the error {text}; mend its formula")),
            SheetCell::Text(text) if is_a_name && cells::looks_like_a_date(text) => findings.remark(place, format!("{title} is `{text}`, which a spreadsheet may have made into a date; if so, {RETYPE}")),
            _ => {}
        }
    }

    /// A comma in `1,200` with no quotation marks moves all that follows into the next column.
    fn vet_commas(&self, findings: &mut Findings) {
        let digits = |index: usize| {
            let text = self.row.cell(index).to_string();
            text.bytes().all(|byte| byte.is_ascii_digit()).then_some(text.len())
        };
        let split = |men: usize| matches!((digits(men), digits(men + 1)), (Some(1..=2), Some(3)));
        if self.is_too_wide() && self.sheet.separator == Some(',') && self.header.place(Column::Men).is_some_and(split)
        {
            findings.fault(
                self.place,
                "it has more cells than there are columns; put a number such as 1,200 in quotation marks",
            );
        }
    }

    pub fn is_too_wide(&self) -> bool {
        self.sheet.separator.is_some() && self.row.cells.len() > self.header.titles.len()
    }

    /// A cell that `vet` finds fault with is not read.
    pub fn value<T>(
        &self,
        column: Column,
        findings: &mut Findings,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let text = self.text(column).filter(|text| {
            !cells::is_an_error(text) && matches!(self.cell(column), Some(SheetCell::Text(_) | SheetCell::Number(_)))
        })?;
        read(&text)
            .map_err(|cause| findings.fault(self.place, format!("{} is `{text}`, and {cause}", column.title())))
            .ok()
    }

    pub fn choice<T: DeserializeOwned>(&self, column: Column, findings: &mut Findings) -> Option<T> {
        self.value(column, findings, |cell| parse(&cells::snake(cell)))
    }

    /// As far as it can be read with nothing said.
    pub fn roughly(&self, column: Column) -> Option<u32> {
        match self.cell(column)? {
            SheetCell::Number(number) => Some(number.round() as u32).filter(|_| *number >= 0.0),
            SheetCell::Text(text) => cells::whole(text),
            _ => None,
        }
    }

    pub fn number(&self, column: Column, range: RangeInclusive<u32>, findings: &mut Findings<'a>) -> Option<u32> {
        let (title, stored) = (column.title(), matches!(self.cell(column), Some(SheetCell::Number(_))));
        let mut remark = None;
        let number = self.value(column, findings, |text| {
            let aside =
                if column == Column::Rating(Skill::Command) { "; what he commands goes under Leads" } else { "" };
            let wrong = || format!("must be a whole number from {} to {}{aside}", range.start(), range.end());
            let number = self.roughly(column).filter(|number| range.contains(number)).ok_or_else(wrong)?;
            let doubtful = number >= PLAINLY_THOUSANDS && cells::may_be_a_fraction(text, self.sheet.decimal_mark());
            match (stored, text.contains('.')) {
                (true, true) if column != Column::Men => return Err(wrong()),
                (true, true) => remark = Some(format!("{title} is {text}, and is rounded to {number}")),
                (false, _) if doubtful && number % 10 != 0 => {
                    return Err(format!(
                        "may be a fraction or may be {number}; write it as a whole number with no mark"
                    ));
                }
                (false, _) if doubtful => remark = Some(format!("{title} is `{text}`, and is taken for {number}")),
                _ => {}
            }
            Ok(number)
        });
        remark.into_iter().for_each(|remark| findings.remark(self.place, remark));
        number
    }

    pub fn point(&self, findings: &mut Findings<'a>) -> Option<Point> {
        let [east, north] = [Column::East, Column::North].map(|column| {
            if let SheetCell::Number(metres) = self.cell(column)? {
                return Some(*metres as f32);
            }
            let metres = self.value(column, findings, |cell| cells::metres(cell).ok_or("must be metres".into()))?;
            if let Some(text) =
                self.text(column).filter(|text| cells::may_be_a_fraction(text, self.sheet.decimal_mark()))
            {
                findings.remark(self.place, format!("{} is `{text}`, and is taken for {metres} m", column.title()));
            }
            Some(metres)
        });
        if self.cell(Column::East).is_some() != self.cell(Column::North).is_some() {
            findings.fault(self.place, "a place needs both East and North");
        }
        Some(Point::new(east?, north?))
    }

    pub fn facing(&self, findings: &mut Findings<'a>) -> Option<f32> {
        let text = self.text(Column::Facing)?;
        let degrees = cells::degrees(&text);
        if degrees.is_none() {
            findings.remark(
                self.place,
                format!("Facing is `{text}`, which is neither degrees nor a point of the compass, and is passed over"),
            );
        }
        degrees
    }

    /// A time since the start, or else an hour or a date of the scenario's own calendar.
    pub fn arrival(&self, scenario: Option<&Scenario>, findings: &mut Findings<'a>) -> Option<Span> {
        let (cell, text) = (self.cell(Column::Arrives)?, self.text(Column::Arrives)?);
        if let Ok(span) = text.parse() {
            return Some(Span(span));
        }
        let date = if let SheetCell::Date(date) = cell { Some(Date(*date)) } else { parse(&format!("{text:?}")).ok() };
        let hour = cells::hour(&text);
        let span = scenario.and_then(|Scenario { starts, lasts, .. }| {
            let by_hour = hour.map(|hour| (hour + Minutes::DAY - starts.time_of_day()) % Minutes::DAY);
            let by_date = date.and_then(|date| u32::try_from((date.0 - starts.0).num_minutes()).ok().map(Minutes::new));
            by_hour.or(by_date).filter(|span| *span <= lasts.0)
        });
        let verdict = match (span, scenario) {
            (Some(span), _) => format!("and is taken for {span} after the start"),
            (None, None) if hour.is_some() || date.is_some() => {
                "which is read only when it is put into a scenario".into()
            }
            _ => "which is no moment of the game, and is passed over; write the time since the start, such as 4h30m"
                .into(),
        };
        findings.remark(self.place, format!("Arrives is `{text}`, {verdict}"));
        span.map(Span)
    }
}
