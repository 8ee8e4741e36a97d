//! The register's men: who each is, and what the earlier game did to him.

use std::collections::BTreeMap;

use super::game::{Game, own_id, some_of};
use crate::{
    journal::frame::Presence,
    rules::{
        dice::{Dice, Purpose},
        ratings::{Fixed, Ratings, Skill},
    },
    scenario::{
        cast::{CommandId, OfficerId, UnitId},
        register::{Man, ManRecord},
        surnames::Surnames,
        text::{same_word, slug, unused},
    },
};

#[derive(Default)]
pub struct Men {
    pub records: Vec<ManRecord>,
    /// Those who have a place in the next scenario.
    pub placed: Vec<usize>,
    /// The record of each man of the earlier game's cast who has one.
    pub of_the_cast: BTreeMap<OfficerId, usize>,
    by_id: BTreeMap<String, usize>,
}

pub fn fixed(ratings: &Ratings, skills: impl IntoIterator<Item = Skill>) -> Fixed {
    Fixed(skills.into_iter().map(|skill| (skill, ratings[skill])).collect())
}

impl Men {
    /// Where the earlier registers differ, the last is right.
    pub fn after(game: &Game, earlier: [Vec<ManRecord>; 2]) -> Self {
        let mut men = Self::default();
        for record in earlier.into_iter().flatten() {
            let index = men.entry(&record.id);
            men.records[index] = record;
        }
        let mut entering = Entering { game, surnames: game.recording.cast.surnames(), men };
        game.posts().into_iter().for_each(|post| entering.officer(post));
        game.posts().into_iter().for_each(|post| entering.staff_and_successor(post));
        game.recording.cast.unit_ids().for_each(|unit| entering.captains(unit));
        entering.men
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(&id.to_lowercase()).copied()
    }

    /// The record with this id, which is opened if there is none.
    pub fn entry(&mut self, id: &str) -> usize {
        *self.by_id.entry(id.to_lowercase()).or_insert_with(|| {
            self.records.push(ManRecord { id: id.into(), ..ManRecord::default() });
            self.records.len() - 1
        })
    }

    fn goes_by(&self, index: usize, word: &str) -> bool {
        let ManRecord { id, also, .. } = &self.records[index];
        same_word(id, word) || also.iter().any(|other| same_word(other, word))
    }

    /// The man who has that name, if only one has.
    pub fn named(&self, name: &str) -> Option<usize> {
        let word = slug(name);
        let mut all = (0..self.records.len()).filter(|&index| self.goes_by(index, &word));
        all.next().filter(|_| all.next().is_none())
    }

    /// Whom a scenario means. An id that it has only borrowed for another known man does not hide that one.
    pub fn find(&self, id: &str, name: &str) -> Option<usize> {
        let by_id = self.with_id(id);
        by_id.filter(|&index| self.goes_by(index, &slug(name))).or_else(|| self.named(name)).or(by_id)
    }

    /// The id of a captain or a chief of staff, whom a scenario gives only a name. His namesakes go by their posts.
    pub fn id_by_name(&self, name: &str, post: &str) -> String {
        let own = format!("{}-of-{}", slug(name), slug(post));
        let known = self.with_id(&own).or_else(|| self.named(name));
        known.map_or_else(|| slug(name), |index| self.records[index].id.clone())
    }

    pub fn fresh_id(&self, name: &str) -> String {
        unused(&slug(name), "-", |id| id.is_empty() || self.with_id(id).is_some())
    }

    /// He if he is free to serve, or else the first of those who have succeeded him who is.
    pub fn heir(&self, index: usize, suits: impl Fn(&Man) -> bool) -> Option<usize> {
        let (mut open, mut seen) = (vec![index], Vec::new());
        while let Some(index) = open.pop() {
            let record = &self.records[index];
            if record.lost.is_none() && !self.placed.contains(&index) && record.left_as.as_ref().is_none_or(&suits) {
                return Some(index);
            }
            seen.push(index);
            let successors = record.successors.iter().rev().filter_map(|id| self.with_id(id));
            open.extend(successors.filter(|other| !seen.contains(other)));
        }
        None
    }

    pub fn note_successor(&mut self, of: usize, successor: usize) {
        let id = self.records[successor].id.clone();
        self.records[of].successors.retain(|other| *other != id);
        self.records[of].successors.insert(0, id);
    }

    /// What the next scenario says itself is not kept twice.
    pub fn close(mut self, remarks: &mut Vec<String>) -> Vec<ManRecord> {
        self.placed.iter().for_each(|&index| self.records[index].left_as = None);
        let mut behind: Vec<_> = self.of_the_cast.values().copied().collect();
        behind.sort();
        behind.dedup();
        let behind: Vec<_> =
            behind.into_iter().filter_map(|index| Some(self.records[index].left_as.as_ref()?.name.clone())).collect();
        if !behind.is_empty() {
            remarks
                .push(format!("it has no post for {}; the register keeps them for a later sequel", some_of(&behind)));
        }
        self.records.retain(|record| *record != ManRecord { id: record.id.clone(), ..ManRecord::default() });
        self.records
    }
}

/// Enters the earlier game's men.
struct Entering<'a> {
    game: &'a Game<'a>,
    surnames: Surnames,
    men: Men,
}

impl Entering<'_> {
    fn enter(&mut self, officer: OfficerId, id: &str, man: Man) -> usize {
        let (index, lost) = (self.men.entry(id), self.game.fortunes.losses.get(&officer).map(|(_, loss)| *loss));
        let (record, by_name) = (&mut self.men.records[index], slug(&man.name));
        if !same_word(&by_name, id) && !record.also.contains(&by_name) {
            record.also.push(by_name);
        }
        let styled = [man.rank.as_deref().unwrap_or_default(), &man.name].join(" ");
        record.story.extend(lost.map(|loss| self.game.line(format!("{} {}", styled.trim(), loss.told()))));
        (record.lost, record.left_as) = (lost, lost.is_none().then_some(man));
        self.men.of_the_cast.insert(officer, index);
        index
    }

    fn ratings(&self, officer: OfficerId) -> Fixed {
        fixed(&self.game.end.ratings(&self.game.recording.cast, officer), Skill::all())
    }

    fn officer(&mut self, post: CommandId) {
        let (written, officer) = (self.game.recording.setting.written(post), self.game.recording.cast[post].officer);
        let (name, rank) = (written.name.clone(), written.rank.clone());
        self.enter(
            officer,
            own_id(written),
            Man { name, rank, born: written.born, ratings: self.ratings(officer), sovereign: written.sovereign },
        );
    }

    /// One who has no id in the scenario. `post` tells him from a namesake.
    fn unlisted(&mut self, officer: OfficerId, post: &str) -> usize {
        if let Some(&index) = self.men.of_the_cast.get(&officer) {
            return index;
        }
        let (recording, mut ratings) = (self.game.recording, self.ratings(officer));
        let his = &recording.cast[officer];
        let name = his.own_name().map(str::to_owned).unwrap_or_else(|| {
            let mut dice = Dice::new(recording.seed, Purpose::Ratings, [officer.0, 1, 0]);
            if recording.setting.kind().on_land() {
                ratings =
                    fixed(&Ratings::diced(&recording.setting.rules, &Fixed::default(), &[], &mut dice), Skill::all());
            }
            self.surnames.fresh(&his.nation, his.side.index(), &mut dice)
        });
        let id = Some(self.men.id_by_name(&name, post)).filter(|id| {
            let is_another = |index: usize| {
                self.men.of_the_cast.values().any(|other| *other == index) || self.men.records[index].lost.is_some()
            };
            !id.is_empty() && !self.men.with_id(id).is_some_and(is_another)
        });
        // One whom the dice have named is nobody who has been heard of before.
        let id = match id {
            _ if his.surname.is_some() || his.own_name().is_none() => self.men.fresh_id(&name),
            id => id.unwrap_or_else(|| self.men.fresh_id(&format!("{name} of {post}"))),
        };
        let rank = Some(his.rank.clone()).filter(|rank| !rank.is_empty());
        self.enter(officer, &id, Man { name, rank, born: None, ratings, sovereign: false })
    }

    fn staff_and_successor(&mut self, post: CommandId) {
        let (cast, journal) = (&self.game.recording.cast, &self.game.recording.journal);
        let first = self.men.of_the_cast[&cast[post].officer];
        let general = self.men.records[first].id.clone();
        cast[post].chief_of_staff.into_iter().for_each(|chief| _ = self.unlisted(chief, &general));
        let last = journal
            .posting(post, journal.until)
            .filter(|it| it.presence != Presence::Gone && it.officer != cast[post].officer);
        if let Some(last) = last {
            let unit = cast.unit_of(last.officer).map_or("", |unit| &cast[unit].name);
            let successor = self.unlisted(last.officer, unit);
            self.men.records[successor].story.push(self.game.line(format!("he took over {}", cast[post].name)));
            self.men.note_successor(first, successor);
        }
    }

    fn captains(&mut self, unit: UnitId) {
        let ship = &self.game.recording.cast[unit];
        let Some(mate) = ship.mate else { return };
        let captain = self.unlisted(ship.colonel, &ship.name);
        let (journal, losses) = (&self.game.recording.journal, &self.game.fortunes.losses);
        let has_left = losses.contains_key(&ship.colonel) || journal.post_of(ship.colonel, journal.until).is_some();
        if has_left && !losses.contains_key(&mate) {
            let successor = self.unlisted(mate, &ship.name);
            self.men.records[successor].story.push(self.game.line(format!("he took command of the {}", ship.name)));
            self.men.note_successor(captain, successor);
        }
    }
}
