//! What each column of a sheet means.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::sheet::{Row, Sheet, SheetCell};
use crate::{rules::ratings::Skill, scenario::text::did_you_mean};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Side,
    Name,
    Superior,
    Troops,
    Men,
    Guns,
    Count,
    Training,
    Morale,
    Rank,
    Leads,
    Nation,
    Background,
    Rating(Skill),
    Ratings,
    Weapon,
    Armour,
    Captain,
    East,
    North,
    Facing,
    Arrives,
    Id,
    /// The formation of that level that a row belongs to, and its commander.
    Formation(Level),
    LeaderOf(Level),
    Ignored,
}

/// The greatest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Army,
    Wing,
    Corps,
    Squadron,
    Division,
    Brigade,
}

/// Each with its title in what we write, and the others that it goes by.
pub const COLUMNS: [(Column, &[&str]); 47] = [
    (Column::Side, &["Side", "faction"]),
    (Column::Name, &["Name", "officer or unit", "officer/unit", "unit name"]),
    (Column::Superior, &["Superior", "reports to", "under", "parent", "commanded by"]),
    (Column::Troops, &["Troops", "type", "troop type", "unit type", "arm"]),
    (Column::Men, &["Men", "strength", "no. of men", "number of men", "crew"]),
    (Column::Guns, &["Guns", "cannon", "pieces"]),
    (Column::Count, &["Count", "battalions"]),
    (Column::Training, &["Training"]),
    (Column::Morale, &["Morale"]),
    (Column::Rank, &["Rank"]),
    (Column::Leads, &["Leads", "formation", "commands"]),
    (Column::Nation, &["Nation", "nationality", "country"]),
    (Column::Background, &["Background"]),
    (Column::Rating(Skill::Strategy), &["Strategy", "S"]),
    (Column::Rating(Skill::Command), &["Command", "C"]),
    (Column::Rating(Skill::Offence), &["Offence", "O", "offense", "seamanship", "SM"]),
    (Column::Rating(Skill::Defence), &["Defence", "D", "defense", "naval tactics", "NT"]),
    (Column::Rating(Skill::Initiative), &["Initiative", "I"]),
    (Column::Rating(Skill::Tenacity), &["Tenacity", "T"]),
    (Column::Rating(Skill::Personality), &["Personality", "P"]),
    (Column::Rating(Skill::Diplomacy), &["Diplomacy", "DP"]),
    (Column::Rating(Skill::Fitness), &["Fitness", "F"]),
    (Column::Rating(Skill::Bravery), &["Bravery", "B"]),
    (Column::Rating(Skill::Loyalty), &["Loyalty", "L"]),
    (Column::Rating(Skill::Greed), &["Greed", "G"]),
    (Column::Ratings, &["Ratings", "SCODIT"]),
    (Column::Weapon, &["Weapon"]),
    (Column::Armour, &["Armour", "armor"]),
    (Column::Captain, &["Captain"]),
    (Column::East, &["East"]),
    (Column::North, &["North"]),
    (Column::Facing, &["Facing"]),
    (Column::Arrives, &["Arrives"]),
    (Column::Id, &["Id"]),
    (Column::Formation(Level::Army), &["Army", "fleet", "army name", "armée", "armee"]),
    (Column::LeaderOf(Level::Army), &["Army commander", "fleet commander", "army CO", "army cdr", "C-in-C"]),
    (Column::Formation(Level::Wing), &["Wing"]),
    (Column::LeaderOf(Level::Wing), &["Wing commander", "wing CO", "wing cdr"]),
    (Column::Formation(Level::Corps), &["Corps", "army corps", "corps name", "korps"]),
    (Column::LeaderOf(Level::Corps), &["Corps commander", "corps CO", "corps cdr"]),
    (Column::Formation(Level::Squadron), &["Squadron"]),
    (Column::LeaderOf(Level::Squadron), &["Squadron commander", "squadron CO", "squadron cdr"]),
    (Column::Formation(Level::Division), &["Division", "div", "division name"]),
    (Column::LeaderOf(Level::Division), &["Division commander", "divisional commander", "division CO", "div cdr"]),
    (Column::Formation(Level::Brigade), &["Brigade", "bde", "brig", "brigade name"]),
    (Column::LeaderOf(Level::Brigade), &["Brigade commander", "brigadier", "brigade CO", "bde cdr"]),
    (Column::Ignored, &["Ignored", "notes", "note", "comments", "remarks"]),
];

const COMMANDERS: &[&str] = &["commander", "commanding officer", "CO", "leader", "general", "officer"];
/// Titles that may mean something else, and so stand for a column only where no other does.
const LOOSE_TITLES: [(Column, &[&str]); 6] = [
    (Column::Name, &["unit", "units", "officer", "battalion", "regiment", "ship"]),
    (Column::Superior, COMMANDERS),
    (Column::East, &["easting", "X"]),
    (Column::North, &["northing", "Y"]),
    (Column::Facing, &["faces", "heading", "bearing"]),
    (Column::Arrives, &["arrival", "arrives at", "arrives after", "arrival time", "enters"]),
];

/// Columns matched by hand, by the `key` of their titles.
pub type Matches = BTreeMap<String, Column>;

/// A word without its case, spaces and stops.
pub fn key(title: &str) -> String {
    title.nfkc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn bare(title: &str) -> String {
    key(title.split(['(', '[']).next().unwrap_or(title))
}

impl Column {
    pub fn title(self) -> &'static str {
        COLUMNS.iter().find(|(column, _)| *column == self).map_or("", |(_, titles)| titles[0])
    }

    /// A remark in brackets, as in `Morale (1-10)`, makes no difference.
    pub fn titled(title: &str) -> Option<Self> {
        static KNOWN: std::sync::LazyLock<Matches> = std::sync::LazyLock::new(|| {
            COLUMNS.iter().flat_map(|(column, titles)| titles.iter().map(|title| (key(title), *column))).collect()
        });
        KNOWN.get(&bare(title)).copied()
    }

    pub fn hint(title: &str) -> String {
        did_you_mean(title, COLUMNS.map(|(_, titles)| titles[0]).into_iter().filter(|_| Self::titled(title).is_none()))
    }
}

pub struct HeaderRow {
    /// Among the sheet's rows.
    pub index: usize,
    pub titles: Vec<(String, Option<Column>)>,
}

impl HeaderRow {
    fn of(index: usize, row: &Row, matches: &Matches) -> Self {
        let titled = |title: String| {
            let column = matches.get(&key(&title)).copied().or(Column::titled(&title));
            (title, column)
        };
        let mut header = Self { index, titles: row.cells.iter().map(SheetCell::to_string).map(titled).collect() };
        header.match_commanders();
        for (column, title) in
            LOOSE_TITLES.iter().flat_map(|(column, titles)| titles.iter().map(|title| (*column, key(title))))
        {
            let free = header.titles.iter().position(|(each, taken)| taken.is_none() && bare(each) == title);
            if let Some(index) = free.filter(|_| header.place(column).is_none()) {
                header.titles[index].1 = Some(column);
            }
        }
        header
    }

    /// Where several columns are titled Commander, each is for the formation on its left.
    fn match_commanders(&mut self) {
        let is_one = |(title, taken): &(String, Option<Column>)| {
            taken.is_none() && COMMANDERS.iter().any(|each| key(each) == bare(title).trim_end_matches(char::is_numeric))
        };
        let all: Vec<_> = (1..self.titles.len()).filter(|&index| is_one(&self.titles[index])).collect();
        for &index in all.iter().filter(|_| all.len() > 1) {
            if let Some(Column::Formation(level)) = self.titles[index - 1].1 {
                self.titles[index].1 = Some(Column::LeaderOf(level));
            }
        }
    }

    pub fn known(&self) -> usize {
        self.titles.iter().filter(|(_, column)| column.is_some()).count()
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.titles.iter().position(|(_, each)| *each == Some(column))
    }
}

/// The first row with the most titles that we know, or failing two such, the first that is about as full as any.
pub fn header(sheet: &Sheet, matches: &Matches) -> Option<HeaderRow> {
    let rows = || sheet.rows.iter().enumerate().take(50).map(|(index, row)| HeaderRow::of(index, row, matches));
    let filled = |header: &HeaderRow| header.titles.iter().filter(|(title, _)| !title.is_empty()).count();
    let fullest = rows().map(|row| filled(&row)).max()?;
    rows()
        .rev()
        .max_by_key(HeaderRow::known)
        .filter(|best| best.known() >= 2)
        .or(rows().find(|row| filled(row) == fullest))
}
