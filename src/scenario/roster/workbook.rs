//! Reads XLSX, XLS and ODS files.

use std::{
    error::Error,
    io::{self, BufRead, BufReader, Cursor, Read},
};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xls, Xlsx};
use chrono::{NaiveDate, NaiveTime};
use quick_xml::events::{BytesStart, Event};

use super::sheet::{Book, MOST_COLUMNS, MOST_ROWS, Sheet, SheetCell};
use crate::rules::Minutes;

const MOST_UNPACKED: u64 = 128 << 20;

type Bytes<'a> = Cursor<&'a [u8]>;
type Fallible<T> = Result<T, Box<dyn Error>>;

/// Nothing if it is no workbook.
pub fn read(bytes: &[u8]) -> Option<Result<Book, String>> {
    let book = match bytes {
        [b'P', b'K', 3, 4, ..] => zipped(bytes),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            xls(bytes).map_err(|cause| format!("{cause}; if it has a password, take that off").into())
        }
        _ => return None,
    };
    Some(book.map_err(|cause| format!("it cannot be read as a spreadsheet: {cause}")))
}

fn zipped(bytes: &[u8]) -> Fallible<Book> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, MOST_UNPACKED);
    for index in 0..archive.len() {
        room -= io::copy(&mut archive.by_index(index)?.take(room), &mut io::sink())?;
        if room == 0 {
            return Err(format!("it unpacks to more than the limit of {} MB", MOST_UNPACKED >> 20).into());
        }
    }
    let Ok(content) = archive.by_name("content.xml") else { return xlsx(bytes) };
    let merges = ods_merges(BufReader::new(content))?;
    sheets_of(Ods::new(Cursor::new(bytes))?, |book, index, sheet| {
        fill_from_ranges(book, sheet)?;
        Ok(merges.get(index).cloned().unwrap_or_default())
    })
}

fn xlsx(bytes: &[u8]) -> Fallible<Book> {
    sheets_of(Xlsx::new(Cursor::new(bytes))?, |book, _, sheet| {
        // Cell by cell, since a whole range would be as large as its furthest cell is far.
        let (mut cells, mut formulas) = (book.worksheet_cells_reader(&sheet.name)?, Vec::new());
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            let value = value_of(&cell.value.into(), cell.formula.is_some());
            formulas.extend(cell.formula.map(|_| cell.pos).filter(|_| !value.is_empty()));
            sheet.set(cell.pos.0 as usize + 1, cell.pos.1 as usize, value)?;
        }
        drop(cells);
        doubt_zeros(sheet, &formulas);
        Ok(book.merge_cells_by_sheet_name(&sheet.name)?)
    })
}

fn xls(bytes: &[u8]) -> Fallible<Book> {
    sheets_of(Xls::new(Cursor::new(bytes))?, |book, _, sheet| {
        fill_from_ranges(book, sheet)?;
        Ok(book.merge_cells_by_sheet_name(&sheet.name)?)
    })
}

/// `fill` reads the sheet at an index, and gives its merged cells.
fn sheets_of<'a, R: Reader<Bytes<'a>>>(
    mut workbook: R,
    fill: impl Fn(&mut R, usize, &mut Sheet) -> Fallible<Vec<Dimensions>>,
) -> Fallible<Book> {
    let mut book = Book::default();
    let listed = workbook.sheets_metadata().to_vec().into_iter().enumerate();
    for (index, listed) in listed.filter(|(_, listed)| listed.typ == SheetType::WorkSheet) {
        if listed.visible != SheetVisible::Visible {
            book.remarks.push(format!("the sheet {} is hidden, and is passed over", listed.name));
            continue;
        }
        let mut sheet = Sheet { name: listed.name, ..Sheet::default() };
        for Dimensions { start, end } in fill(&mut workbook, index, &mut sheet)? {
            sheet.merge(start.0 as usize + 1..=end.0 as usize + 1, start.1 as usize);
        }
        book.sheets.push(sheet);
        if book.sheets.iter().map(|sheet| sheet.rows.len()).sum::<usize>() > MOST_ROWS {
            return Err(format!("it is past the limit of {MOST_ROWS} rows").into());
        }
    }
    Ok(book)
}

fn fill_from_ranges<'a, R: Reader<Bytes<'a>, Error: Error + 'static>>(book: &mut R, sheet: &mut Sheet) -> Fallible<()> {
    let (values, formulas) = (book.worksheet_range(&sheet.name)?, book.worksheet_formula(&sheet.name)?);
    let place = |start: Option<(u32, u32)>, row: usize, column: usize| {
        let (top, left) = start.unwrap_or_default();
        (top + row as u32, left + column as u32)
    };
    let worked: Vec<_> = formulas.used_cells().map(|(row, column, _)| place(formulas.start(), row, column)).collect();
    let mut places: Vec<_> = values.used_cells().map(|(row, column, _)| place(values.start(), row, column)).collect();
    places.extend(&worked);
    places.sort_unstable();
    for at in places {
        let value = value_of(values.get_value(at).unwrap_or(&Data::Empty), worked.binary_search(&at).is_ok());
        sheet.set(at.0 as usize + 1, at.1 as usize, value)?;
    }
    doubt_zeros(sheet, &worked);
    Ok(())
}

fn value_of(data: &Data, is_a_formula: bool) -> SheetCell {
    match data {
        Data::Empty if is_a_formula => SheetCell::Formula { stored_as_zero: false },
        Data::Int(number) => SheetCell::Number(*number as f64),
        Data::Float(number) => SheetCell::Number(*number),
        Data::Error(error) => SheetCell::Error(error.to_string()),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            SheetCell::Time(Minutes::from_days(time.as_f64() as f32))
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            let day = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into());
            SheetCell::Date(day.and_then(|day| day.and_hms_opt(hour.into(), minute.into(), 0)).unwrap_or_default())
        }
        Data::DateTimeIso(text) => {
            let day = || text.parse::<NaiveDate>().map(|day| day.and_time(NaiveTime::MIN));
            SheetCell::Date(text.parse().or_else(|_| day()).unwrap_or_default())
        }
        Data::DurationIso(text) => {
            text.trim_start_matches("PT").parse().map_or_else(|_| SheetCell::text(text), SheetCell::Time)
        }
        Data::Empty | Data::String(_) | Data::Bool(_) => SheetCell::text(&data.to_string()),
    }
}

/// A program that works out no formulas stores 0 for every one.
fn doubt_zeros(sheet: &mut Sheet, formulas: &[(u32, u32)]) {
    let place = |&(row, column): &(u32, u32)| {
        Some((sheet.rows.binary_search_by_key(&(row as usize + 1), |row| row.number).ok()?, column as usize))
    };
    let places: Vec<_> = formulas.iter().filter_map(place).collect();
    if places.iter().all(|&(row, column)| *sheet.rows[row].cell(column) == SheetCell::Number(0.0)) {
        for (row, column) in places {
            sheet.rows[row].cells[column] = SheetCell::Formula { stored_as_zero: true };
        }
    }
}

/// Each sheet's merged cells, which calamine does not give for ODS. It also lays every sheet out whole, so the limits
/// are checked here first.
fn ods_merges(content: impl BufRead) -> Fallible<Vec<Vec<Dimensions>>> {
    let text = |element: &BytesStart, name: &str| {
        element.try_get_attribute(name).ok().flatten().map(|found| found.value.into_owned())
    };
    let count =
        |element: &BytesStart, name: &str| text(element, name).and_then(|count| count.parse().ok()).unwrap_or(1u32);
    let (mut reader, mut buffer, mut sheets) = (quick_xml::Reader::from_reader(content), Vec::new(), Vec::new());
    let (mut row, mut next_row, mut column, mut reach, mut rows_before) = (0u32, 0u32, 0u32, 0, 0);
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match element.name().into_inner() {
            "table:table" => {
                sheets.push(Vec::new());
                (rows_before, reach, next_row) = (rows_before + reach, 0, 0);
            }
            "table:table-row" => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count(&element, "table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let last = row.saturating_add(count(&element, "table:number-rows-spanned").max(1) - 1);
                let merge = (last > row).then(|| Dimensions::new((row, column), (last, column)));
                sheets.last_mut().into_iter().for_each(|merges| merges.extend(merge));
                column = column.saturating_add(count(&element, "table:number-columns-repeated"));
                let holds = |found: quick_xml::events::attributes::Attribute| {
                    found.key.into_inner().contains("value") || found.key.into_inner() == "table:formula"
                };
                if element.attributes().flatten().any(holds) {
                    reach = next_row as usize;
                    if rows_before + reach > MOST_ROWS || column as usize > MOST_COLUMNS {
                        return Err(format!(
                            "row {next_row} is past the limit of {MOST_ROWS} rows and {MOST_COLUMNS} columns"
                        )
                        .into());
                    }
                }
            }
            _ => {}
        }
    }
}
