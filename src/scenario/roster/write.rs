//! Writes armies in the form that is read.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use miette::{IntoDiagnostic, Result, bail, miette};
use serde::{Deserialize, Serialize};

use super::{
    army::Army,
    cells::as_text,
    columns::{COLUMNS, Column},
};
use crate::{
    platform::{
        files::{ends_in, write_whole},
        importers::{Import, import},
    },
    rules::ratings::Skill,
    scenario::{
        command_tree::CommandTree,
        format::{Officer, Scenario},
        text::{folded, slug},
        unit::Unit,
    },
};

#[derive(Serialize, Deserialize)]
enum WrittenCell {
    Text(String),
    Number(f64),
}

fn text(words: &str) -> Option<WrittenCell> {
    (!words.is_empty()).then(|| WrittenCell::Text(words.to_owned()))
}

fn number(value: Option<impl Into<f64>>) -> Option<WrittenCell> {
    value.map(|value| WrittenCell::Number(value.into()))
}

/// To a tenth, which a figure needs and which nobody can take for thousands.
fn metres(length: f32) -> Option<WrittenCell> {
    number(Some((f64::from(length) * 10.0).round() / 10.0))
}

fn word(choice: impl Serialize) -> String {
    ron::to_string(&choice).unwrap_or_default()
}

fn of_officer(officer: &Officer, column: Column) -> Option<WrittenCell> {
    match column {
        Column::Name => text(&officer.name),
        Column::Rank => text(officer.rank.as_ref()?),
        Column::Leads => text(officer.command.as_ref()?),
        Column::Nation => text(officer.nation.as_ref()?),
        Column::Background => text(&officer.background.iter().map(word).collect::<Vec<_>>().join(", ")),
        Column::Rating(skill) => {
            number(officer.ratings.0.get(&skill).or(officer.ratings.0.get(&skill.afloat())).copied())
        }
        Column::East => metres(officer.at?.x),
        Column::North => metres(officer.at?.y),
        Column::Facing => number(officer.facing.map(|degrees| (f64::from(degrees) * 100.0).round() / 100.0)),
        Column::Arrives => text(&officer.arrives?.0.to_string()),
        Column::Id => text(&officer.id).filter(|_| officer.id != slug(&officer.name)),
        _ => None,
    }
}

fn of_unit(unit: &Unit, column: Column) -> Option<WrittenCell> {
    match column {
        Column::Id => text(&unit.id),
        Column::Name => text(&unit.name),
        Column::Troops => text(&unit.troops),
        Column::Men => number(Some(unit.men)),
        Column::Guns => number(Some(unit.guns).filter(|&guns| guns > 0)),
        Column::Count => number(unit.count.or(Some(1))),
        Column::Training => number(unit.training),
        Column::Morale => number(unit.morale),
        Column::Rating(Skill::Loyalty) => number(unit.loyalty),
        Column::Rating(Skill::Greed) => number(unit.greed),
        Column::Rating(Skill::Bravery) => number(unit.bravery),
        Column::Weapon => text(&word(unit.weapon?)),
        Column::Armour => text(&word(unit.armour?)),
        Column::Captain => text(&unit.captain.as_ref()?.name),
        Column::East => metres(unit.at?.x),
        Column::North => metres(unit.at?.y),
        _ => None,
    }
}

/// A neutral's troops stand in the wings of both sides, and are neither's.
pub fn armies_of(scenario: &Scenario) -> Vec<Army> {
    let own = |officers: &[Officer]| officers.iter().filter(|officer| officer.pledged.is_none()).cloned().collect();
    scenario.sides.iter().map(|side| Army { side: side.name.clone(), officers: own(&side.officers) }).collect()
}

/// How many officers go by each word, as a name, as an id or as what they lead.
fn names_in_use(officers: &[Officer]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for officer in officers {
        let words: BTreeSet<_> =
            [&officer.name, &officer.id].into_iter().chain(&officer.command).map(|word| folded(word)).collect();
        words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
    }
    counts
}

/// The titles, then the rows. Of the rarer columns, only those in use are kept.
fn table(armies: &[Army]) -> Vec<Vec<Option<WrittenCell>>> {
    let mut rows = vec![COLUMNS.map(|(column, _)| text(column.title()))];
    for army in armies {
        let (tree, directory) = (CommandTree::of(&army.officers), names_in_use(&army.officers));
        // One whose name might mean another goes by his id.
        let called = |officer: &Officer| {
            let shared = directory[&folded(&officer.name)] > 1;
            text(if shared { &officer.id } else { &officer.name }).map(|cell| (cell, shared))
        };
        let mut row = |superior: Option<&Officer>, of: &dyn Fn(Column) -> Option<WrittenCell>| {
            rows.push(COLUMNS.map(|(column, _)| match column {
                Column::Side => text(&army.side),
                Column::Superior => Some(called(superior?)?.0),
                column => of(column),
            }))
        };
        for (index, officer) in army.officers.iter().enumerate() {
            row(tree.superior(index).map(|above| &army.officers[above]), &|column| match (column, called(officer)) {
                (Column::Id, Some((id, true))) => Some(id),
                _ => of_officer(officer, column),
            });
            officer.units.iter().for_each(|unit| row(Some(officer), &|column| of_unit(unit, column)));
        }
    }
    let kept: Vec<_> = COLUMNS
        .iter()
        .enumerate()
        .map(|(index, (column, _))| *column < Column::Ratings || rows[1..].iter().any(|row| row[index].is_some()))
        .collect();
    rows.into_iter()
        .map(|row| row.into_iter().zip(&kept).filter(|(_, kept)| **kept).map(|(cell, _)| cell).collect())
        .collect()
}

pub fn csv(armies: &[Army]) -> Result<Vec<u8>> {
    // Without the mark, Excel misreads every accent.
    let mut sheet = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    for row in table(armies) {
        let cells = row.iter().map(|cell| match cell {
            Some(WrittenCell::Text(text)) => as_text(text),
            Some(WrittenCell::Number(number)) => number.to_string(),
            None => String::new(),
        });
        sheet.write_record(cells).into_diagnostic()?;
    }
    sheet.into_inner().into_diagnostic()
}

pub fn xlsx(armies: &[Army]) -> Result<Vec<u8>> {
    import(WriteWorkbook(table(armies))).map_err(miette::Report::msg)
}

#[derive(Serialize, Deserialize)]
pub struct WriteWorkbook(Vec<Vec<Option<WrittenCell>>>);

impl Import for WriteWorkbook {
    type Output = Vec<u8>;

    fn run(self) -> Result<Vec<u8>, String> {
        workbook(self.0).map_err(|cause| cause.to_string())
    }
}

fn workbook(rows: Vec<Vec<Option<WrittenCell>>>) -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book
        .add_worksheet()
        .set_name("Roster")?
        .set_freeze_panes(1, 2)?
        .set_row_format(0, &rust_xlsxwriter::Format::new().set_bold())?;
    for (cells, row) in rows.into_iter().zip(0..) {
        for (cell, column) in cells.into_iter().zip(0..) {
            match cell {
                Some(WrittenCell::Text(text)) => sheet.write_string(row, column, text)?,
                Some(WrittenCell::Number(number)) => sheet.write_number(row, column, number)?,
                None => continue,
            };
        }
    }
    sheet.autofit();
    book.save_to_buffer()
}

pub fn export(armies: &[Army], path: &Path) -> Result<()> {
    let bytes = match () {
        _ if ends_in(path, &["xlsx"]) => xlsx(armies)?,
        _ if ends_in(path, &["csv"]) => csv(armies)?,
        _ => bail!("a roster's name should end in .csv or .xlsx, and {} does not", path.display()),
    };
    super::book(&bytes).map_err(|cause| miette!("{} could not be read again: {cause}", path.display()))?;
    write_whole(path, |out| out.write_all(&bytes))
}
