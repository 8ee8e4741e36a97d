//! Finds the officer whom each row names as its superior.

use std::collections::{BTreeMap, BTreeSet};

use super::{columns::Column, findings::Findings, rows::Line};
use crate::scenario::text::{did_you_mean, folded};

/// The rows that each word may mean: a man goes by his name, with or without his rank, by his id, or by what he leads.
pub struct Directory<'l, 'a> {
    officers: &'l [Line<'a>],
    /// By the word, and then by his side if his row gives one.
    known: BTreeMap<String, BTreeMap<Option<String>, Vec<usize>>>,
}

pub fn words_for(line: &Line) -> BTreeSet<String> {
    let styled = line.text(Column::Rank).zip(line.text(Column::Name)).map(|(rank, name)| format!("{rank} {name}"));
    let words = [Column::Name, Column::Id, Column::Leads].into_iter().filter_map(|column| line.text(column));
    words.chain(styled).map(|word| folded(&word)).collect()
}

/// Whom a row serves under.
pub struct FoundSuperior {
    pub officer: usize,
    /// He is only the nearest above of several who have the name.
    pub guessed: bool,
}

impl<'l, 'a> Directory<'l, 'a> {
    pub fn new(officers: &'l [Line<'a>]) -> Self {
        let mut known = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (index, line) in officers.iter().enumerate() {
            for word in words_for(line) {
                known.entry(word).or_default().entry(line.side_to_match()).or_default().push(index);
            }
        }
        Self { officers, known }
    }

    /// Those on the row's side who go by a folded word, in the order of their rows.
    pub fn called(&self, word: &str, line: &Line) -> Vec<usize> {
        /// Nobody has more namesakes, and a file that does is not worth the search.
        const MOST: usize = 100;
        let side = line.side_to_match();
        let sides = self
            .known
            .get(word)
            .into_iter()
            .flatten()
            .filter(|(his, _)| side.is_none() || his.is_none() || **his == side);
        let mut found: Vec<_> = sides.flat_map(|(_, officers)| officers).copied().take(MOST).collect();
        found.sort_unstable();
        found
    }

    pub fn superior(&self, line: &Line<'a>, findings: &mut Findings<'a>) -> Option<FoundSuperior> {
        let word = line.text(Column::Superior).filter(|_| !findings.has_enough_faults())?;
        let mut called = self.called(&folded(&word), line);
        if called.len() > 1 {
            called.retain(|&index| !std::ptr::eq(self.officers[index].row, line.row));
        }
        // An id is made from a name, so only one that is spelt exactly settles it.
        let by_id = called.iter().find(|&&index| self.officers[index].text(Column::Id).as_ref() == Some(&word));
        let above = |index: &&usize| {
            let his = self.officers[**index].place;
            his.sheet == line.place.sheet && his.row < line.place.row
        };
        let cause = match (&called[..], by_id, called.iter().rfind(above)) {
            (&[officer], ..) | (_, Some(&officer), _) => return Some(FoundSuperior { officer, guessed: false }),
            (_, _, Some(&officer)) => {
                return Some(FoundSuperior { officer, guessed: true });
            }
            (&[one, other, ..], ..) => self.either(one, other),
            _ if self.known.contains_key(&folded(&word)) => format!("is on another side than `{}`", line.side().unwrap_or_default()),
            _ if line.is_too_wide() => "has no row as an officer; the row has more cells than there are columns, so a name with a comma may need quotation marks".into(),
            _ => {
                let names: Vec<_> = self.officers.iter().filter_map(|line| line.text(Column::Name)).collect();
                format!("has no row as an officer{}", did_you_mean(&word, names.iter().map(String::as_str)))
            }
        };
        findings.fault(line.place, format!("the superior `{word}` {cause}"));
        None
    }

    /// Namesakes who each have their own rows below them are told apart by that. Where one would be left with
    /// nobody, the sheet is not laid out so.
    pub fn settle(&self, rows: &[(&Line<'a>, &Option<FoundSuperior>)], findings: &mut Findings<'a>) {
        let leaders: BTreeSet<_> = rows.iter().filter_map(|(_, found)| Some(found.as_ref()?.officer)).collect();
        for (line, found) in rows {
            let Some(FoundSuperior { officer, guessed: true }) = **found else { continue };
            let word = line.text(Column::Superior).unwrap_or_default();
            match self
                .called(&folded(&word), line)
                .into_iter()
                .find(|other| !leaders.contains(other) && !std::ptr::eq(self.officers[*other].row, line.row))
            {
                Some(other) => findings.fault(
                    line.place,
                    format!("the superior `{word}` {}", self.either(other.min(officer), other.max(officer))),
                ),
                None => findings.remark(
                    line.place,
                    format!(
                        "the superior `{word}` is taken for the nearest above of that name, in {}",
                        self.officers[officer].place
                    ),
                ),
            }
        }
    }

    fn either(&self, one: usize, other: usize) -> String {
        let (one, other) = (self.officers[one].place, self.officers[other].place);
        format!("may be the one in {one} or the one in {other}; name him by what he Leads, or by an Id")
    }
}
