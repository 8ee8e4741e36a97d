//! A sheet that gives its chain of command as columns, such as Army, Corps, Division and Brigade, is made into one that
//! names each row's superior.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    cells,
    columns::{COLUMNS, Column, HeaderRow, Level, Matches, key},
    rows::{Line, side_key},
    sheet::{Row, Sheet, SheetCell},
};
use crate::scenario::{
    complete::Ids,
    names::ordinal,
    surnames::is_a_nation,
    text::{folded, slug},
};

/// Words that show a cell to name a formation, and not the man who leads it.
const BODIES: [&str; 14] = [
    "army",
    "fleet",
    "wing",
    "corps",
    "column",
    "squadron",
    "division",
    "div",
    "brigade",
    "bde",
    "reserve",
    "guard",
    "cavalry",
    "artillery",
];

/// The columns of one level: for its name, and for its commander's.
struct Columns {
    level: Level,
    name: Option<usize>,
    leader: Option<usize>,
}

fn levels(header: &HeaderRow) -> Vec<Columns> {
    let has_ships = header.place(Column::Captain).is_some()
        || header.titles.iter().any(|(title, _)| ["fleet", "ship"].contains(&&key(title)[..]));
    let level = |(column, _): (Column, _)| match column {
        // On land a squadron is part of a regiment.
        Column::Formation(level) if level != Level::Squadron || has_ships => Some(level),
        _ => None,
    };
    let columns = |level| Columns {
        level,
        name: header.place(Column::Formation(level)),
        leader: header.place(Column::LeaderOf(level)),
    };
    COLUMNS
        .into_iter()
        .filter_map(level)
        .map(columns)
        .filter(|columns| columns.name.or(columns.leader).is_some())
        .collect()
}

/// What one row says of one formation.
#[derive(Clone)]
struct Link {
    level: Level,
    name: String,
    leader: Option<String>,
}

struct Formation {
    /// Where it first appears.
    row: usize,
    side: Option<String>,
    superior: Option<usize>,
    link: Link,
    /// Its commander's own, with his ratings.
    own_row: Option<Row>,
}

/// `I Corps (d'Erlon)` and `I Corps: d'Erlon` name both.
fn parted(cell: &str) -> (String, Option<String>) {
    let both = cell
        .strip_suffix(')')
        .and_then(|rest| rest.split_once(" ("))
        .or_else(|| [": ", " - ", " – "].into_iter().find_map(|mark| cell.split_once(mark)));
    match both {
        Some((name, leader)) if is_a_body(name) && is_a_man(leader) => (name.into(), Some(leader.into())),
        _ => (cell.into(), None),
    }
}

fn is_a_man(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !is_a_body(name) && !name.split(['-', '/', ' ']).all(is_a_nation)
}

fn is_a_body(name: &str) -> bool {
    let is_a_number = |word: &str| {
        word.starts_with(|letter: char| letter.is_ascii_digit()) || word.chars().all(|letter| "ivx".contains(letter))
    };
    let words = slug(name);
    words.split('-').any(|word| BODIES.contains(&word)) || words.split('-').all(is_a_number)
}

type Placed<'a> = (Line<'a>, Option<(usize, bool)>);

struct Reader<'a> {
    header: &'a HeaderRow,
    levels: Vec<Columns>,
    /// The column that names whoever leads the last formation of each row.
    leader: Option<usize>,
    formations: Vec<Formation>,
    known: BTreeMap<(Option<String>, Option<usize>, Level, String), usize>,
    /// Of the row before.
    side: Option<String>,
    chain: Vec<Link>,
}

impl Reader<'_> {
    fn text(row: &Row, column: Option<usize>) -> Option<String> {
        Some(cells::words(&row.cell(column?).to_string()).to_owned()).filter(|text| !cells::is_blank(text))
    }

    /// Cells that are blank before the first that is filled are as in the row above. Those after it are skipped.
    fn chain_of(&mut self, line: &Line) -> usize {
        let link = |level: &Columns| {
            let (name, leader) = (Self::text(line.row, level.name), Self::text(line.row, level.leader));
            let (name, own) = parted(name.as_ref().or(leader.as_ref())?);
            Some(Link { level: level.level, name, leader: leader.or(own) })
        };
        let given: Vec<_> = self.levels.iter().filter_map(link).collect();
        if let Some(side) =
            line.text(Column::Side).filter(|side| self.side.as_deref().map(side_key) != Some(side_key(side)))
        {
            (self.side, self.chain) = (Some(side), Vec::new());
        }
        self.chain.retain(|above| given.first().is_none_or(|first| above.level < first.level));
        self.chain.extend(given.iter().cloned());
        given.len()
    }

    /// The last of the chain, with all above it.
    fn formation(&mut self, row: usize) -> Option<usize> {
        let mut superior = None;
        for link in &self.chain {
            let key = (self.side.as_deref().map(side_key), superior, link.level, folded(&link.name));
            let index = *self.known.entry(key).or_insert_with(|| {
                self.formations.push(Formation {
                    row,
                    side: self.side.clone(),
                    superior,
                    link: link.clone(),
                    own_row: None,
                });
                self.formations.len() - 1
            });
            let leader = &mut self.formations[index].link.leader;
            *leader = leader.take().or(link.leader.clone());
            superior = Some(index);
        }
        superior
    }

    /// The last formation of a row's chain, and whether the row itself names any.
    fn place(&mut self, line: &Line) -> Option<(usize, bool)> {
        if line.row.filled().any(|(_, cell)| cells::says_total(&cell.to_string())) {
            return None;
        }
        let names_one = self.chain_of(line) > 0;
        Some((self.formation(line.row.number)?, names_one))
    }

    /// A Commander column gives the units' own colonels if it differs between two units of one formation.
    fn names_colonels(&self, placed: &[Placed]) -> bool {
        let mut first = BTreeMap::new();
        let units = placed.iter().filter(|(line, _)| line.has_troops() && line.cell(Column::Name).is_some());
        let mut leaders =
            units.filter_map(|(line, place)| Some(((*place)?.0, folded(&Self::text(line.row, self.leader)?))));
        leaders.any(|(formation, leader)| *first.entry(formation).or_insert(leader.clone()) != leader)
    }

    /// The formations that have others under them, or units with names. The men in their own rows are totals.
    fn with_parts(&self, placed: &[Placed]) -> BTreeSet<usize> {
        let units = placed.iter().filter(|(line, _)| line.has_troops() && line.cell(Column::Name).is_some());
        let with_units = units.filter_map(|(_, place)| Some((*place)?.0));
        self.formations.iter().filter_map(|formation| formation.superior).chain(with_units).collect()
    }

    /// The formation that a row stays under, unless it is that formation's own.
    fn read(&mut self, (line, place): &Placed, with_parts: &BTreeSet<usize>, colonels: bool) -> Option<Option<usize>> {
        let Some((index, names_one)) = *place else { return Some(None) };
        let (formation, name) = (&mut self.formations[index], line.text(Column::Name));
        let leader = Self::text(line.row, self.leader).filter(|_| names_one && !(colonels && name.is_some()));
        formation.link.leader = formation.link.leader.take().or(leader);
        let is_a_total = name.is_none() && names_one && with_parts.contains(&index);
        if line.has_troops() && !is_a_total {
            return Some(Some(index));
        }
        let is_another = name
            .as_ref()
            .zip(formation.link.leader.as_ref())
            .is_some_and(|(name, leader)| folded(name) != folded(leader));
        if formation.own_row.is_some() || is_another || (!names_one && name.is_none()) {
            return name.map(|_| Some(index));
        }
        let mut row = line.row.clone();
        self.header.place(Column::Troops).into_iter().for_each(|troops| row.put(troops, SheetCell::Empty));
        (formation.link.leader, formation.own_row) = (name.or(formation.link.leader.take()), Some(row));
        None
    }
}

/// Where a sheet has a column for superiors, those for formations are passed over.
pub fn with_superiors<'a>(sheet: &'a Sheet, header: HeaderRow, matches: &Matches) -> (Cow<'a, Sheet>, HeaderRow) {
    let (sheet, mut header) = rewritten(sheet, &header, matches)
        .map_or((Cow::Borrowed(sheet), header), |(sheet, header)| (Cow::Owned(sheet), header));
    for (_, column) in &mut header.titles {
        column.take_if(|column| matches!(column, Column::Formation(_) | Column::LeaderOf(_)));
    }
    (sheet, header)
}

fn rewritten(sheet: &Sheet, header: &HeaderRow, matches: &Matches) -> Option<(Sheet, HeaderRow)> {
    let levels = levels(header);
    // Beside such columns, `Commander` is the man who leads the formation.
    let leader = header.place(Column::Superior);
    let names_superiors = |column: usize| {
        Column::titled(&header.titles[column].0).is_some() || matches.contains_key(&key(&header.titles[column].0))
    };
    if levels.is_empty()
        || leader.is_some_and(names_superiors)
        || leader.is_some_and(|column| names_other_rows(sheet, header, column))
    {
        return None;
    }
    let mut reader = Reader {
        header,
        levels,
        leader,
        formations: Vec::new(),
        known: BTreeMap::new(),
        side: None,
        chain: Vec::new(),
    };
    let titles = &sheet.rows[header.index];
    let rows = sheet.rows[header.index + 1..].iter().filter(|row| !row.filled().eq(titles.filled()));
    let line = |row| Line { place: Default::default(), sheet, header, row };
    let placed: Vec<_> = rows.map(line).map(|line| (line, reader.place(&line))).collect();
    let (with_parts, colonels) = (reader.with_parts(&placed), reader.names_colonels(&placed));
    let others =
        placed.iter().filter_map(|each| Some((each.0.row, reader.read(each, &with_parts, colonels)?))).collect();
    let (sheet, mut header) = reader.rewrite(sheet, others);
    // With no meaning, it is said to be passed over.
    leader.into_iter().filter(|_| colonels).for_each(|column| header.titles[column].1 = None);
    Some((sheet, header))
}

/// Most of the column's cells are the names of rows that are themselves under somebody, so it is a column of superiors.
fn names_other_rows(sheet: &Sheet, header: &HeaderRow, column: usize) -> bool {
    let texts = |column: Option<usize>| {
        sheet.rows[header.index + 1..].iter().filter_map(move |row| Some(folded(&Reader::text(row, column)?)))
    };
    let names: BTreeSet<_> = texts(header.place(Column::Name)).collect();
    texts(Some(column)).filter(|name| names.contains(name)).count() * 2 > texts(Some(column)).count()
}

impl Formation {
    /// Its commander's name, and what he leads. Where he has none, he goes by the formation's.
    fn names(&self) -> (String, Option<String>) {
        let (name, word) = (&self.link.name, Column::Formation(self.link.level).title());
        let is_bare = is_a_body(name) && !slug(name).split('-').any(|word| BODIES.contains(&word));
        let full =
            if is_bare { format!("{} {word}", name.parse().map_or(name.clone(), ordinal)) } else { name.clone() };
        match &self.link.leader {
            Some(leader) if leader != name => (leader.clone(), Some(full)),
            _ => (full, None),
        }
    }
}

impl Reader<'_> {
    /// Each formation has an officer's row, and each row has the id of its superior.
    fn rewrite(&self, sheet: &Sheet, others: Vec<(&Row, Option<usize>)>) -> (Sheet, HeaderRow) {
        let mut header = HeaderRow { index: 0, titles: self.header.titles.clone() };
        let used = self.levels.iter().flat_map(|level| [level.name, level.leader]).chain([self.leader]);
        used.flatten().for_each(|column| header.titles[column].1 = Some(Column::Ignored));
        let width = others.iter().map(|(row, _)| row.cells.len()).fold(header.titles.len(), usize::max);
        header.titles.resize(width, (String::new(), None));
        let [name, superior, leads, id] = [Column::Name, Column::Superior, Column::Leads, Column::Id].map(|column| {
            header.place(column).unwrap_or_else(|| {
                header.titles.push((column.title().into(), Some(column)));
                header.titles.len() - 1
            })
        });
        let (mut ids, mut taken) = (Vec::new(), Ids::new(std::iter::empty()));
        for formation in &self.formations {
            let given = formation.own_row.as_ref().and_then(|row| Self::text(row, self.header.place(Column::Id)));
            ids.push(given.unwrap_or_else(|| taken.fresh(&formation.names().0)));
        }
        let put = |row: &mut Row, column: usize, text: Option<&String>| {
            row.put(column, text.map_or(SheetCell::Empty, |text| SheetCell::text(text)))
        };
        let officer = |(formation, own): (&Formation, &String)| {
            let (mut row, (called, led)) = (
                formation.own_row.clone().unwrap_or(Row { number: formation.row, ..Row::default() }),
                formation.names(),
            );
            let led = Self::text(&row, self.header.place(Column::Leads)).or(led);
            [
                (name, Some(&called)),
                (superior, formation.superior.map(|above| &ids[above])),
                (leads, led.as_ref()),
                (id, Some(own)),
            ]
            .into_iter()
            .chain(header.place(Column::Side).map(|side| (side, formation.side.as_ref())))
            .for_each(|(column, text)| put(&mut row, column, text));
            row
        };
        let other = |(row, under): (&Row, Option<usize>)| {
            let mut row = row.clone();
            put(&mut row, superior, under.map(|index| &ids[index]));
            row
        };
        let mut rows: Vec<_> =
            self.formations.iter().zip(&ids).map(officer).chain(others.into_iter().map(other)).collect();
        rows.sort_by_key(|row| row.number);
        rows.insert(0, sheet.rows[self.header.index].clone());
        (Sheet { name: sheet.name.clone(), separator: sheet.separator, rows }, header)
    }
}
