//! The register's men: who each is, and what the earlier game did to him.

use std::collections::BTreeMap;

use super::game::{Game, own_id, some_of};
use crate::{
    journal::{
        Intervention, What,
        event::Fate,
        frame::{Detail, Presence},
        sea::{Colours, ShipEvent},
        street::Act,
    },
    recording::Recording,
    rules::{
        dice::{Dice, Purpose},
        ratings::{Fixed, Ratings, Skill},
    },
    scenario::{
        cast::{CommandId, OfficerId, UnitId},
        format::Kind,
        register::{Loss, Man, ManRecord},
        surnames::Surnames,
        text::{same_word, slug, unused},
    },
    sim::checkpoint::Checkpoint,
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
        let mut entering = Entering {
            game,
            losses: losses_of_officers(game.recording, &game.end),
            surnames: game.recording.cast.surnames(),
            men,
        };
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

fn loss_by(fate: Fate) -> Option<Loss> {
    match fate {
        Fate::Wounded { .. } => None,
        Fate::CarriedOff => Some(Loss::Disabled),
        Fate::Killed => Some(Loss::Killed),
        Fate::Captured => Some(Loss::Captured),
        Fate::Fled => Some(Loss::Fled),
        Fate::Dismissed => Some(Loss::Dismissed),
        Fate::WentOver => Some(Loss::WentOver),
    }
}

/// Of a figure or a ship, which are lost whole or not at all.
pub fn loss_of_piece(recording: &Recording, unit: UnitId) -> Option<Loss> {
    let journal = &recording.journal;
    match journal.unit(unit, journal.until)?.detail? {
        Detail::Figure { act: Act::Dead, .. } => Some(Loss::Killed),
        Detail::Figure { act: Act::Yielded, .. } | Detail::Ship { colours: Colours::Struck | Colours::Prize, .. } => {
            Some(Loss::Captured)
        }
        Detail::Ship { colours: Colours::Wrecked, .. } => Some(Loss::Wrecked),
        _ => None,
    }
}

/// Each man's first.
pub fn losses_of_officers(recording: &Recording, end: &Checkpoint) -> BTreeMap<OfficerId, Loss> {
    let (cast, journal, mut losses) = (&recording.cast, &recording.journal, BTreeMap::new());
    let mut lose = |officer: OfficerId, loss: Loss| *losses.entry(officer).or_insert(loss);
    for event in &journal.events {
        let (officer, loss) = match &event.what {
            // A figure who runs or is knocked down is back the next day.
            What::Falls { .. } if recording.setting.kind() == Kind::Skirmish => continue,
            &What::Falls { officer, fate } => (officer, loss_by(fate)),
            &What::Ship { hap: ShipEvent::LosesCaptain { captain }, .. } => (captain, Some(Loss::Killed)),
            What::Intervention(done) => match **done {
                Intervention::Kill { officer } => (officer, Some(Loss::Killed)),
                Intervention::Dismiss { officer } => (officer, Some(Loss::Dismissed)),
                _ => continue,
            },
            _ => continue,
        };
        let Some(loss) = loss else { continue };
        // A chief of staff shares his commander's capture.
        let staff = journal.post_of(officer, event.minute - recording.setting.step());
        let staff = staff.and_then(|(post, _)| cast[post].chief_of_staff).filter(|_| loss == Loss::Captured);
        let is_with_him = |&chief: &OfficerId| journal.post_of(chief, event.minute).is_none();
        [officer].into_iter().chain(staff.filter(is_with_him)).for_each(|each| _ = lose(each, loss));
    }
    // The game may have ended before his fall was entered.
    for (officer, fate) in cast.command_ids().filter_map(|post| end.leaving(post)) {
        loss_by(fate).into_iter().for_each(|loss| _ = lose(officer, loss));
    }
    for (unit, loss) in cast.unit_ids().filter_map(|unit| Some((unit, loss_of_piece(recording, unit)?))) {
        let aboard = [cast[unit].colonel].into_iter().chain(cast[unit].mate);
        let elsewhere =
            |&officer: &OfficerId| cast[unit].troops.ship && journal.post_of(officer, journal.until).is_some();
        // A wreck's officers get ashore.
        aboard.filter(|each| !elsewhere(each) && loss != Loss::Wrecked).for_each(|officer| _ = lose(officer, loss));
    }
    losses
}

/// Enters the earlier game's men.
struct Entering<'a> {
    game: &'a Game<'a>,
    losses: BTreeMap<OfficerId, Loss>,
    surnames: Surnames,
    men: Men,
}

impl Entering<'_> {
    fn enter(&mut self, officer: OfficerId, id: &str, man: Man) -> usize {
        let (index, lost) = (self.men.entry(id), self.losses.get(&officer).copied());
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
        let journal = &self.game.recording.journal;
        let has_left =
            self.losses.contains_key(&ship.colonel) || journal.post_of(ship.colonel, journal.until).is_some();
        if has_left && !self.losses.contains_key(&mate) {
            let successor = self.unlisted(mate, &ship.name);
            self.men.records[successor].story.push(self.game.line(format!("he took command of the {}", ship.name)));
            self.men.note_successor(captain, successor);
        }
    }
}
