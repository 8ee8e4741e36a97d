//! The register's regiments, ships and figures: what is left of each, and which of the next scenario's it is.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    game::{Game, own_id, some_of},
    men::Men,
    shared_losses::{self, Fought, Slot, Stranger},
};
use crate::{
    journal::{What, event::UnitFate},
    report::{Narrator, words::count},
    rules::troops::Arm,
    scenario::{
        cast::{CommandId, UnitId},
        format::{Kind, Officer, Scenario},
        house_rules::rules_of,
        register::{Loss, Man, ManRecord, UnitRecord},
        text::{slug, unused},
        unit::{Captain, Unit},
    },
    sim::checkpoint::Remnant,
    umpire::fortunes::loss_of_piece,
};

pub struct Units {
    records: Vec<UnitRecord>,
    by_id: BTreeMap<String, usize>,
    /// Those of the earlier game, by their records.
    fought: BTreeMap<usize, Fought>,
    /// The records that have a place in the next scenario.
    placed: BTreeSet<usize>,
}

/// Unless it has one, a unit's id is made once, from its first officer's and its name.
fn derived_id(officer: &str, name: &str) -> String {
    format!("{}/{}", officer.to_lowercase(), slug(name))
}

/// Each of the figures or ships that an entry stands for is one by itself.
fn one_by_one(unit: &Unit) -> Vec<Unit> {
    let count = unit.count.unwrap_or(1).max(1);
    let part = |part: u32| Unit {
        id: if unit.id.is_empty() { String::new() } else { format!("{}-{}", unit.id, part + 1) },
        name: format!("{} {}", unit.name, part + 1),
        men: unit.men / count,
        guns: unit.guns / count,
        count: None,
        at: unit.at.filter(|_| part == 0),
        captain: unit.captain.clone().filter(|_| part == 0),
        flagship: unit.flagship && part == 0,
        ..unit.clone()
    };
    if count == 1 { vec![unit.clone()] } else { (0..count).map(part).collect() }
}

impl Units {
    /// `renamed` gives the next scenario's name for a side.
    pub fn after(
        game: &Game,
        men: &Men,
        [theirs, ours]: [Vec<UnitRecord>; 2],
        renamed: &dyn Fn(&str) -> String,
    ) -> Self {
        let mut units =
            Self { records: Vec::new(), by_id: BTreeMap::new(), fought: BTreeMap::new(), placed: BTreeSet::new() };
        for record in theirs.into_iter().chain(ours.into_iter().map(|it| UnitRecord { side: renamed(&it.side), ..it }))
        {
            let index = units.entry(&record.id);
            units.records[index] = record;
        }
        for post in game.posts() {
            let (written, mut parts) = (game.recording.setting.written(post), &game.recording.cast[post].units[..]);
            let raised = game.recording.cast.raised.iter().filter(|raising| raising.command == post);
            let entries = written.units.iter().chain(raised.map(|raising| &raising.troops));
            let entries: Vec<_> = if game.scenario().kind.on_land() {
                entries.cloned().collect()
            } else {
                entries.flat_map(one_by_one).collect()
            };
            for entry in entries {
                let own = parts.split_off(..entry.count.unwrap_or(1) as usize).unwrap_or_default();
                units.enter(game, men, (post, entry, own), renamed);
            }
        }
        units
    }

    fn entry(&mut self, id: &str) -> usize {
        *self.by_id.entry(id.to_lowercase()).or_insert_with(|| {
            self.records.push(UnitRecord { id: id.into(), ..UnitRecord::default() });
            self.records.len() - 1
        })
    }

    fn enter(
        &mut self,
        game: &Game,
        men: &Men,
        (post, was, parts): (CommandId, Unit, &[UnitId]),
        renamed: &dyn Fn(&str) -> String,
    ) {
        let (cast, written) = (&game.recording.cast, game.recording.setting.written(post));
        let id = if was.id.is_empty() { derived_id(own_id(written), &was.name) } else { was.id.clone() };
        let is_another =
            |id: &str| self.by_id.get(&id.to_lowercase()).is_some_and(|index| self.fought.contains_key(index));
        let id = if written.pledged.is_some() { id } else { unused(&id, "-", is_another) };
        let (index, left) = (self.entry(&id), left_of(game, men, &was, parts));
        let chain = cast.chain(post).map(|above| men.of_the_cast[&cast[above].officer]).collect();
        let after = left.as_ref().map_or([0; 2], |left| [left.men, left.guns]);
        self.fought.insert(
            index,
            Fought {
                name: was.name.clone(),
                chain,
                arm: cast[parts[0]].troops.arm,
                before: [was.men, was.guns],
                after,
            },
        );
        let record = &mut self.records[index];
        record.story.extend(left.as_ref().err().map(|loss| game.line(format!("{} {}", was.name, loss.told()))));
        (record.side, record.lost) =
            (renamed(&game.scenario().sides[cast[post].side.index()].name), left.as_ref().err().copied());
        record.left_as = left.ok();
        for battle in game.fortunes.battles.iter().filter(|battle| battle.winner == Some(cast[post].side)) {
            let is_new = battle.units.contains(&parts[0]) && !record.honours.contains(&battle.honour);
            record.honours.extend(is_new.then(|| battle.honour.clone()));
        }
    }

    /// A unit is known by its id; or by its name under the same officer; or by a name that no other of its side has.
    fn matches(&self, next: &Scenario, men: &Men) -> BTreeMap<Slot, usize> {
        let (mut found, mut by_name) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let mut used = BTreeSet::new();
        for (slot @ (side, ..), officer, unit) in slots(next) {
            let leader =
                men.find(own_id(officer), &officer.name).map_or(own_id(officer), |index| &men.records[index].id);
            let id = if unit.id.is_empty() { derived_id(leader, &unit.name) } else { unit.id.to_lowercase() };
            // A neutral's units are listed on both sides.
            match self.by_id.get(&id).filter(|&&index| used.insert(index) || officer.pledged.is_some()) {
                Some(&index) => _ = found.insert(slot, index),
                None if unit.id.is_empty() => {
                    by_name.entry((slug(&next.sides[side].name), slug(&unit.name))).or_default().push(slot)
                }
                None => {}
            }
        }
        let mut known = BTreeMap::<_, BTreeSet<_>>::new();
        for (index, record) in self.records.iter().enumerate().filter(|(index, _)| !used.contains(index)) {
            let first_name = record.id.split_once('/').map(|(_, name)| name.to_owned());
            for name in first_name.into_iter().chain(record.left_as.as_ref().map(|unit| slug(&unit.name))) {
                known.entry((slug(&record.side), name)).or_default().insert(index);
            }
        }
        for (name, slots) in by_name {
            if let (&[slot], Some(records)) = (&slots[..], known.get(&name).filter(|records| records.len() == 1)) {
                found.extend(records.first().filter(|&&index| used.insert(index)).map(|&index| (slot, index)));
            }
        }
        // A battery and a battalion of one name are not one unit.
        found.retain(|&(side, officer, unit), index| {
            let has_guns = next.sides[side].officers[officer].units[unit].guns > 0;
            self.records[*index].left_as.as_ref().is_none_or(|left| (left.guns > 0) == has_guns)
        });
        found
    }

    /// Says how many of the next scenario's units were known.
    pub fn carry_into(&mut self, next: &mut Scenario, men: &Men, remarks: &mut Vec<String>) -> usize {
        let kind = next.kind;
        for officer in next.sides.iter_mut().flat_map(|side| &mut side.officers).filter(|_| !kind.on_land()) {
            officer.units = officer.units.iter().flat_map(one_by_one).collect();
        }
        let found = self.matches(next, men);
        self.placed = found.values().copied().collect();
        let mut unlisted: Vec<_> =
            self.fought.iter().filter(|(index, _)| !self.placed.contains(index)).map(|(_, it)| it).collect();
        if kind.on_land() {
            let strangers = self.strangers(next, men, &found);
            unlisted = shared_losses::share(next, unlisted, strangers, remarks);
        }
        if !unlisted.is_empty() {
            let names: Vec<_> = unlisted.iter().map(|unit| unit.name.clone()).collect();
            let lost: u32 = unlisted.iter().map(|unit| unit.before[0].saturating_sub(unit.after[0])).sum();
            remarks.push(format!(
                "it does not list {}, which lost {} men; the register keeps what is left of them for a later sequel",
                some_of(&names),
                count(lost)
            ));
        }
        for (&(side, officer, unit), &index) in &found {
            bring_up_to_date(&mut next.sides[side].officers[officer].units[unit], &self.records[index]);
        }
        for officer in next.sides.iter_mut().flat_map(|side| &mut side.officers) {
            officer.units.retain(|unit| unit.men > 0);
        }
        found.len()
    }

    /// Those that no record fits. One with an id of its own is plainly a new one.
    fn strangers(&self, next: &Scenario, men: &Men, found: &BTreeMap<Slot, usize>) -> Vec<Stranger> {
        let chains = next.sides.iter().map(|side| {
            let known: Vec<_> = side.officers.iter().map(|officer| men.find(own_id(officer), &officer.name)).collect();
            let tree = side.tree();
            (0..known.len()).map(|index| tree.chain(index).map(|above| known[above]).collect()).collect::<Vec<Vec<_>>>()
        });
        let chains: Vec<_> = chains.collect();
        let rules = rules_of(next, &mut Default::default());
        let arm_of = |unit: &Unit| rules.troops.get(&unit.troops.to_lowercase()).map_or(Arm::Foot, |troops| troops.arm);
        let unknown = slots(next).filter(|(slot, _, unit)| unit.id.is_empty() && !found.contains_key(slot));
        unknown
            .map(|(slot, _, unit)| Stranger { slot, chain: chains[slot.0][slot.1].clone(), arm: arm_of(unit) })
            .collect()
    }

    /// What the next scenario says itself is not kept twice.
    pub fn close(mut self) -> Vec<UnitRecord> {
        self.placed.iter().for_each(|&index| self.records[index].left_as = None);
        self.records
            .retain(|it| *it != UnitRecord { id: it.id.clone(), side: it.side.clone(), ..UnitRecord::default() });
        self.records
    }
}

fn slots(scenario: &Scenario) -> impl Iterator<Item = (Slot, &Officer, &Unit)> {
    let officers = scenario
        .sides
        .iter()
        .enumerate()
        .flat_map(|(side, own)| own.officers.iter().enumerate().map(move |it| (side, it)));
    officers.flat_map(|(side, (index, officer))| {
        officer.units.iter().enumerate().map(move |(number, unit)| ((side, index, number), officer, unit))
    })
}

/// With its stragglers and its sick.
fn left_of(game: &Game, men: &Men, was: &Unit, parts: &[UnitId]) -> Result<Unit, Loss> {
    let (recording, first) = (game.recording, &game.recording.cast[parts[0]]);
    loss_of_piece(game.recording, parts[0]).map_or(Ok(()), Err)?;
    let was = Unit { id: String::new(), at: None, ..was.clone() };
    if game.scenario().kind == Kind::Skirmish {
        return Ok(Unit {
            loyalty: Some(first.loyalty),
            greed: Some(first.greed),
            bravery: Some(first.bravery),
            past: [was.past.clone(), vec![Narrator::from(recording).figures_day(&recording.journal, parts[0])]]
                .concat(),
            answers: game.end.answers(parts[0]).to_vec(),
            ..was
        });
    }
    let can_serve = |part: &Remnant| part.men > 0 && (was.guns == 0 || (1..=part.men).contains(&part.guns));
    let left: Vec<_> = parts.iter().map(|&part| game.end.remnant(part)).filter(can_serve).collect();
    let (strength, guns) = (left.iter().map(|part| part.men).sum::<u32>(), left.iter().map(|part| part.guns).sum());
    if left.is_empty() {
        let gave_up = |&part: &UnitId| {
            let mut events = recording.journal.of_unit(part, recording.journal.until);
            events.any(|event| matches!(event.what, What::UnitLost { doom: UnitFate::Surrendered, .. }))
                || game.end.remnant(part).taken * 2 > recording.cast[part].men
        };
        return Err(match () {
            _ if parts.iter().all(|&part| game.end.remnant(part).is_disbanded) => Loss::Disbanded,
            _ if parts.iter().all(gave_up) => Loss::Captured,
            _ => Loss::Destroyed,
        });
    }
    let mean = |of: fn(&Remnant) -> f32| {
        Some((left.iter().map(|part| of(part) * part.men as f32).sum::<f32>() / strength as f32).round() as u8)
    };
    let captain = men.of_the_cast.get(&first.colonel).filter(|_| first.troops.ship).and_then(|&captain| {
        // One who has left her for a squadron has his successor in her.
        let ManRecord { successors, .. } = &men.records[captain];
        let has_left = recording.journal.post_of(first.colonel, recording.journal.until).is_some();
        let captain = if has_left { men.with_id(successors.first()?)? } else { captain };
        men.records[men.heir(captain, |_| true)?]
            .left_as
            .clone()
            .map(|Man { name, ratings, .. }| Captain { name, ratings })
    });
    Ok(Unit {
        men: strength,
        guns,
        count: Some(left.len() as u32).filter(|count| *count > 1),
        training: mean(|part| part.training),
        morale: mean(|part| part.morale.into()),
        captain,
        ..was
    })
}

/// One that is lost is left with no men.
fn bring_up_to_date(unit: &mut Unit, record: &UnitRecord) {
    unit.id.clone_from(&record.id);
    if record.lost.is_some() {
        unit.men = 0;
    } else if let Some(left) = record.left_as.clone() {
        (unit.men, unit.guns, unit.count, unit.past, unit.answers) =
            (left.men, left.guns, left.count, left.past, left.answers);
        unit.captain = unit.captain.take().or(left.captain);
        for (own, left) in [
            (&mut unit.training, left.training),
            (&mut unit.morale, left.morale),
            (&mut unit.loyalty, left.loyalty),
            (&mut unit.greed, left.greed),
            (&mut unit.bravery, left.bravery),
        ] {
            *own = left.or(*own);
        }
    }
}
