//! Fills in what a scenario may leave unsaid. Doing so twice changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    command_tree::CommandTree,
    format::{Government, Kind, Officer, Scenario, Side},
    names::Names,
    text::{folded, slug, unused},
    written::Place,
};
use crate::{
    rules::{Point, measure::toward, politics::SEATS},
    terrain::map::Map,
};

pub fn complete(scenario: &mut Scenario) {
    if scenario.title.trim().is_empty() {
        scenario.title = if scenario.name.is_empty() { "An Untitled War".into() } else { scenario.name.clone() };
    }
    if scenario.name.is_empty() {
        scenario.name = slug(&scenario.title);
    }
    give_ids(scenario);
    for side in scenario.sides.iter_mut().filter(|side| side.base == Place::default()) {
        side.base = Place::At(behind(side, &scenario.map));
    }
    let Scenario { kind, sides, governments, .. } = scenario;
    let neutrals = governments.iter_mut().flat_map(|government| &mut government.officers);
    sides
        .iter_mut()
        .flat_map(|side| &mut side.officers)
        .chain(neutrals)
        .for_each(|officer| fill_the_ranks(officer, *kind));
    for (index, government) in governments.iter_mut().enumerate() {
        fill_the_chamber(government, index, |_| false);
        // A cast cannot change sides, so a neutral's troops wait in the wings of both.
        for officer in std::mem::take(&mut government.officers) {
            for side in sides.iter_mut() {
                let chief = side.officers.iter().find(|officer| officer.superior.is_none());
                side.officers.push(Officer {
                    id: format!("{}@{}", officer.id, side.name.to_lowercase()),
                    superior: chief.map(|chief| chief.id.clone()),
                    nation: Some(government.nation.clone()),
                    levy: true,
                    pledged: Some(government.nation.clone()),
                    ..officer.clone()
                });
            }
        }
    }
}

/// With invented names. `index` is the government's place in the scenario.
pub fn fill_the_chamber(government: &mut Government, index: usize, is_barred: impl Fn(&str) -> bool) {
    let mut names = Names::new(xxhash_rust::xxh3::xxh3_64(government.nation.as_bytes()));
    while government.politicians.len() < SEATS {
        let name = names.officer(index.min(1));
        if !is_barred(&name) && !government.politicians.contains(&name) {
            government.politicians.push(name);
        }
    }
}

/// An officer's id is made from his name, and a superior may be given by a name that only one man has.
pub fn give_ids(scenario: &mut Scenario) {
    let neutrals = scenario.governments.iter_mut().map(|government| &mut government.officers);
    let mut armies: Vec<_> = scenario.sides.iter_mut().map(|side| &mut side.officers).chain(neutrals).collect();
    let mut ids = Ids::new(armies.iter().flat_map(|army| army.iter()));
    for army in &mut armies {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        army.iter()
            .enumerate()
            .for_each(|(index, officer)| by_name.entry(folded(&officer.name)).or_default().push(index));
        let namesakes = namesakes(army);
        for (officer, place) in army.iter_mut().zip(namesakes).filter(|(officer, _)| officer.id.is_empty()) {
            // Were one of two namesakes to have the bare name as his id, he would take the other's men unseen.
            officer.id = ids.fresh(&place.map_or(officer.name.clone(), |place| format!("{} {place}", officer.name)));
        }
        let tree = CommandTree::of(army);
        let named = |index: usize| {
            let word = army[index].superior.as_ref().filter(|_| tree.superior(index).is_none())?;
            let &[superior] = &by_name.get(&folded(word))?[..] else { return None };
            Some((index, army[superior].id.clone()))
        };
        let found: Vec<_> = (0..army.len()).filter_map(named).collect();
        found.into_iter().for_each(|(index, superior)| army[index].superior = Some(superior));
    }
}

/// For each who shares his name with another, which of them he is, counting from 1.
pub fn namesakes(officers: &[Officer]) -> Vec<Option<usize>> {
    let (mut seen, name) = (BTreeMap::<_, usize>::new(), |officer: &Officer| officer.name.trim().to_lowercase());
    let places: Vec<_> = officers
        .iter()
        .map(|officer| *seen.entry(name(officer)).and_modify(|count| *count += 1).or_insert(1))
        .collect();
    officers.iter().zip(places).map(|(officer, place)| (seen[&name(officer)] > 1).then_some(place)).collect()
}

/// The officers' ids that are taken.
pub struct Ids(BTreeSet<String>);

impl Ids {
    pub fn new<'a>(officers: impl Iterator<Item = &'a Officer>) -> Self {
        Self(officers.map(|officer| officer.id.to_lowercase()).collect())
    }

    pub fn fresh(&mut self, name: &str) -> String {
        let id = unused(&slug(name), "-", |id| id.is_empty() || self.0.contains(id));
        self.0.insert(id.clone());
        id
    }
}

/// The edge of the map behind the commander, as seen from the objective, or else the edge nearest to him.
pub fn behind(side: &Side, map: &Map) -> Point {
    let (middle, margin) = (map.size / 2.0, map.size / 100.0);
    let at = side.officers.iter().find_map(|officer| officer.at).unwrap_or(middle);
    let goal = side.aim.place().on(map).filter(|_| side.aim.advances()).unwrap_or(middle);
    let way = toward(goal, at);
    let room = ((middle + way.signum() * (middle - margin) - at) / way).abs().min_element();
    (at + way * room).max(margin).min(map.size - margin).round()
}

fn fill_the_ranks(officer: &mut Officer, kind: Kind) {
    for index in 0..officer.units.len() {
        let unit = &mut officer.units[index];
        unit.men = if kind == Kind::Skirmish && unit.men == 0 { unit.count.unwrap_or(1) } else { unit.men };
        if unit.troops.is_empty() {
            unit.troops = usual_troops(kind, unit.guns > 0).into();
        }
        if unit.name.is_empty() {
            let name = format!("{}'s {}", officer.name, unit.troops.replace('_', " "));
            officer.units[index].name = unused(&name, " ", |name| officer.units.iter().any(|unit| unit.name == name));
        }
    }
}

pub fn usual_troops(kind: Kind, with_guns: bool) -> &'static str {
    match kind {
        Kind::Skirmish => "spearman",
        Kind::Naval => "two_decker",
        _ if with_guns => "foot_guns",
        _ => "line",
    }
}
