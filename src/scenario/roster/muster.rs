//! Sorts a roster's rows into officers, units and totals, and joins them into armies.

use std::{borrow::Cow, collections::BTreeSet};

use super::{
    army::{Army, Roster},
    cells,
    columns::{Column, HeaderRow, Matches, header},
    entries,
    findings::{Findings, RowNumber},
    formations,
    rows::Line,
    sheet::{Book, Sheet},
    superiors::{Directory, words_for},
};
use crate::scenario::{
    check::too_many,
    command_tree::MOST_LEVELS,
    complete::{Ids, namesakes},
    format::{Officer, Scenario},
    text::{folded, same_word, unused},
    unit::Unit,
};

/// A longer chain of command is not followed.
const LONGEST_CHAIN: usize = 100;

/// The roster, or everything that is wrong with it. Every sheet that has the columns is read. `scenario` is the one
/// that it is meant for, if any.
pub fn read(book: &Book, matches: &Matches, scenario: Option<&Scenario>) -> Result<Roster, Vec<String>> {
    let headed = |sheet| Some(formations::with_superiors(sheet, header(sheet, matches)?, matches));
    let sheets: Vec<_> = book.sheets.iter().map(Sheet::without_dittos).collect();
    let headed: Vec<_> = sheets.iter().map(|sheet| &**sheet).filter_map(headed).collect();
    let mut findings = Findings::default();
    findings.general.clone_from(&book.remarks);
    let lines = lines(&headed, &mut findings);
    let (officers, units) = sort(&lines, &mut findings);
    if let Some(cause) = scenario.and_then(|_| too_many(officers.len(), units.len() as u64)) {
        return Err(vec![cause]);
    }
    let armies = join(&officers, &units, scenario, &mut findings);
    if armies.is_empty() && findings.faults.is_empty() {
        findings.faults.push("it names no officer".into());
    }
    if findings.faults.is_empty() {
        return Ok(Roster { armies, remarks: findings.remarks() });
    }
    // A name that was wrongly decoded may be the cause.
    Err([findings.faults, book.remarks.clone()].concat())
}

/// The rows under the header of each sheet that has the columns.
fn lines<'a>(headed: &'a [(Cow<'a, Sheet>, HeaderRow)], findings: &mut Findings<'a>) -> Vec<Line<'a>> {
    let lacks = |header: &HeaderRow| {
        [Column::Name, Column::Superior].into_iter().find(|&column| header.place(column).is_none())
    };
    let (usable, mut lines) = (headed.iter().filter(|(_, header)| lacks(header).is_none()).count(), Vec::new());
    for (sheet, header) in headed {
        let (titles, name) = (&sheet.rows[header.index], sheet.name.as_str());
        if let Some(column) = lacks(header) {
            let has: Vec<_> = titles.filled().map(|(_, title)| title.to_string()).collect();
            let cause = format!(
                "{} has no column for {}; it has {}",
                RowNumber { sheet: name, row: titles.number },
                column.title(),
                has.join(", ")
            );
            if usable == 0 {
                findings.faults.push(cause)
            } else {
                findings.general.push(format!("{cause}, and the sheet is passed over"))
            }
            continue;
        }
        let place = |row| RowNumber { sheet: if usable > 1 { name } else { "" }, row };
        vet_titles(header, place(titles.number), findings);
        let rows = sheet.rows[header.index + 1..].iter().filter(|row| !row.filled().eq(titles.filled()));
        lines.extend(rows.map(|row| Line { place: place(row.number), sheet, header, row }));
    }
    lines
}

fn vet_titles(header: &HeaderRow, place: RowNumber, findings: &mut Findings) {
    for (index, (title, column)) in header.titles.iter().enumerate().filter(|(_, (title, _))| !title.is_empty()) {
        match column.filter(|&column| column != Column::Ignored).and_then(|column| header.place(column)) {
            Some(first) if first < index => {
                let first = &header.titles[first].0;
                findings.fault(
                    place,
                    format!("the columns `{first}` and `{title}` mean the same; match one of them to Ignored"),
                )
            }
            None if column.is_none() => {
                findings.general.push(format!("the column `{title}` is passed over{}", Column::hint(title)))
            }
            _ => {}
        }
    }
}

/// The officers' rows, and the units'.
fn sort<'a>(lines: &[Line<'a>], findings: &mut Findings<'a>) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let named: BTreeSet<_> = lines.iter().filter_map(|line| Some(folded(&line.text(Column::Superior)?))).collect();
    let plainly_officers: Vec<_> = lines.iter().copied().filter(|line| !line.has_troops()).collect();
    let directory = Directory::new(&plainly_officers);
    let (mut officers, mut units) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let words: Vec<_> = words_for(line).into_iter().filter(|word| named.contains(word)).collect();
        let leads = !words.is_empty()
            && (!line.has_troops()
                || line.cell(Column::Leads).is_some()
                || words.iter().any(|word| directory.called(word, line).is_empty()));
        let [name, superior, troops] =
            [Column::Name, Column::Superior, Column::Troops].map(|column| line.cell(column).is_some());
        match () {
            _ if leads => officers.push(*line),
            _ if is_a_total(line, &lines[..index]) => {
                findings.remark(line.place, "it is taken for a total, and is passed over")
            }
            _ if !name && !superior && (line.is_bare() || !troops) => {
                findings.remark(line.place, "it is neither an officer nor a unit, and is passed over")
            }
            _ if line.has_troops() => units.push(*line),
            _ if line.is_bare() && !superior => {
                let name = line.text(Column::Name).unwrap_or_default();
                findings.remark(line.place, format!("it holds only `{name}`, with nobody under it, and is passed over"))
            }
            _ => officers.push(*line),
        }
    }
    (officers, units)
}

/// It says so; or it has no type, and has the men of the typed units just above it.
fn is_a_total(line: &Line, above: &[Line]) -> bool {
    let says_so = |column| line.text(column).is_some_and(|text| cells::says_total(&text));
    let unattached =
        line.cell(Column::Superior).is_none() && line.row.filled().any(|(_, cell)| cells::is_total(&cell.to_string()));
    let adds_up = || {
        let superior = line.cell(Column::Superior);
        let fellows = above
            .iter()
            .rev()
            .take_while(|other| other.cell(Column::Troops).is_some() && other.cell(Column::Superior) == superior);
        let men: Vec<_> = fellows.filter_map(|other| other.roughly(Column::Men).map(u64::from)).collect();
        men.len() > 1 && line.roughly(Column::Men).is_some_and(|own| u64::from(own) == men.iter().sum::<u64>())
    };
    [Column::Name, Column::Troops, Column::Side, Column::Superior].into_iter().any(says_so)
        || unattached
        || (line.cell(Column::Troops).is_none() && adds_up())
}

fn join<'a>(
    lines: &[Line<'a>],
    units: &[Line<'a>],
    scenario: Option<&Scenario>,
    findings: &mut Findings<'a>,
) -> Vec<Army> {
    let mut officers: Vec<_> = lines.iter().map(|line| entries::officer(line, scenario, findings)).collect();
    let made: Vec<_> = units.iter().map(|line| entries::units(line, scenario, findings)).collect();
    let directory = Directory::new(lines);
    let [above, owners] =
        [lines, units].map(|lines| lines.iter().map(|line| directory.superior(line, findings)).collect::<Vec<_>>());
    directory.settle(&lines.iter().zip(&above).chain(units.iter().zip(&owners)).collect::<Vec<_>>(), findings);
    for ((line, owner), made) in units.iter().zip(owners).zip(made) {
        match owner {
            Some(owner) => made.into_iter().for_each(|unit| enrol(unit, &mut officers[owner.officer], line, findings)),
            None if line.cell(Column::Superior).is_none() => {
                findings.fault(line.place, format!("the unit {} needs an officer as its superior", made[0].name))
            }
            None => {}
        }
    }
    let mut ids = Ids::new(officers.iter());
    for (index, place) in
        namesakes(&officers).into_iter().enumerate().filter(|(index, _)| lines[*index].cell(Column::Id).is_none())
    {
        let number = place.filter(|&place| place > 1).map_or(String::new(), |place| place.to_string());
        officers[index].id = ids.fresh(&format!("{} {number}", officers[index].name));
    }
    let above: Vec<_> = above.into_iter().map(|found| Some(found?.officer)).collect();
    armies(lines, &officers, &above, findings)
}

fn enrol<'a>(mut unit: Unit, officer: &mut Officer, line: &Line<'a>, findings: &mut Findings<'a>) {
    if !unit.name.is_empty() && officer.units.iter().any(|other| same_word(&other.name, &unit.name)) {
        findings.remark(
            line.place,
            format!("{} already has a unit called {}, so this one is given a number", officer.name, unit.name),
        );
        let taken: BTreeSet<_> = officer.units.iter().map(|other| other.name.to_lowercase()).collect();
        unit.name = unused(&unit.name, " ", |name| name == unit.name || taken.contains(&name.to_lowercase()));
    }
    officer.units.push(unit);
}

fn armies<'a>(
    lines: &[Line<'a>],
    officers: &[Officer],
    above: &[Option<usize>],
    findings: &mut Findings<'a>,
) -> Vec<Army> {
    let (mut armies, mut men_under) = (Vec::<Army>::new(), vec![0u32; officers.len()]);
    for (index, (line, officer)) in lines.iter().zip(officers).enumerate() {
        let chain: Vec<_> = std::iter::successors(Some(index), |&each| above[each]).take(LONGEST_CHAIN).collect();
        if chain[1..].contains(&index) {
            findings.fault(line.place, format!("{} is, in the end, under himself", officer.name));
        } else if chain.len() == LONGEST_CHAIN && !chain[..LONGEST_CHAIN - 1].contains(&chain[LONGEST_CHAIN - 1]) {
            findings.fault(line.place, format!("a chain of command may have at most {MOST_LEVELS} levels"));
        }
        chain.iter().for_each(|&each| men_under[each] = men_under[each].saturating_add(officer.men()));
        let top = &officers[chain[chain.len() - 1]];
        let side = chain.iter().rev().find_map(|&each| lines[each].side()).unwrap_or_else(|| top.name.clone());
        let officer =
            Officer { superior: above[index].map(|superior| officers[superior].id.clone()), ..officer.clone() };
        match armies.iter_mut().rev().find(|army| same_word(&army.side, &side)) {
            Some(army) => army.officers.push(officer),
            None => armies.push(Army { side, officers: vec![officer] }),
        }
    }
    if findings.faults.is_empty() {
        lines.iter().zip(men_under).for_each(|(line, men)| vet_total(line, men, findings));
    }
    armies
}

/// The men in an officer's own row are not counted, so the user is told what is.
fn vet_total<'a>(line: &Line<'a>, men_under: u32, findings: &mut Findings<'a>) {
    let (name, total) = (line.text(Column::Name).unwrap_or_default(), line.roughly(Column::Men).filter(|&men| men > 0));
    match total {
        _ if line.has_troops() && men_under == 0 => findings.fault(line.place, format!("{name} has both Men and others under him, who have none; give his troops a row of their own")),
        Some(total) if total != men_under => findings.remark(line.place, format!("{name} is an officer, so his {total} men are taken for a total and passed over, though the units under him have {men_under}")),
        _ if line.has_troops() => findings.remark(line.place, "it has others under it, so it is taken for an officer, and its Men and Guns for their total"),
        None if men_under == 0 => findings.remark(line.place, "it has no Troops, Men or Guns, so it is taken for an officer, though he has no men"),
        _ => {}
    }
}
