//! Towns and fortresses that have changed hands stay in those hands.

use super::game::Game;
use crate::{
    journal::{What, event::TownFate},
    rules::Point,
    scenario::{complete::behind, format::Scenario, register::TownRecord, text::same_word, written::Place},
    sim::SAME_PLACE,
    terrain::map::Map,
};

/// `renamed` gives the next scenario's name for a side.
pub fn after(
    game: &Game,
    next: &Map,
    [theirs, ours]: [Vec<TownRecord>; 2],
    renamed: &dyn Fn(&str) -> String,
) -> Vec<TownRecord> {
    let (recording, map) = (game.recording, &game.scenario().map);
    // A game may end in the hour between a garrison's surrender and the enemy's marching in.
    let emptied = recording.cast.command_ids().filter_map(|post| {
        let fortress = recording.setting.written(post).governs.as_ref()?;
        let is_empty = recording.cast[post].units.iter().all(|&unit| game.end.remnant(unit).men == 0);
        is_empty.then(|| (recording.setting.locate(&fortress.place), recording.cast[post].side.enemy()))
    });
    let taken = recording.journal.events.iter().filter_map(|event| match event.what {
        What::Town { side, fortune: TownFate::Taken } => Some((event.at, side)),
        _ => None,
    });
    let fresh = emptied.chain(taken).map(|(at, side)| {
        let named = crate::rules::measure::least(map.places(), |(_, place)| place.distance(at));
        let place = named
            .filter(|(_, place)| place.distance(at) < SAME_PLACE)
            .map_or(Place::At(at), |(name, _)| Place::Named(name.into()));
        TownRecord { place, held_by: game.scenario().sides[side.index()].name.clone() }
    });
    // A place with no name can be found only on the same map.
    let is_known =
        |town: &TownRecord| matches!(town.place, Place::Named(_)) || (map.size, map.centre) == (next.size, next.centre);
    let ours = ours
        .into_iter()
        .chain(fresh)
        .filter(is_known)
        .map(|town| TownRecord { held_by: renamed(&town.held_by), ..town });
    let mut towns = Vec::<TownRecord>::new();
    for town in theirs.into_iter().chain(ours) {
        towns.retain(|other| other.place != town.place);
        towns.push(town);
    }
    towns
}

pub fn carry_into(next: &mut Scenario, towns: &[TownRecord], remarks: &mut Vec<String>) {
    if !next.is_campaign() {
        return;
    }
    for town in towns {
        let holder = next.sides.iter().position(|side| same_word(&side.name, &town.held_by));
        if let Some((at, holder)) = town.place.on(&next.map).zip(holder) {
            hand_over(next, (&town.place, at), holder, remarks);
        }
    }
}

fn hand_over(next: &mut Scenario, (place, at): (&Place, Point), holder: usize, remarks: &mut Vec<String>) {
    let Scenario { map, sides, .. } = next;
    let is_it = |other: &Place| other.on(map).is_some_and(|other| other.distance(at) < SAME_PLACE);
    let name = if let Place::Named(name) = place { name.clone() } else { format!("the place at {at}") };
    let (loser, mut was_his) = (&mut sides[1 - holder], false);
    was_his |= loser.depots.extract_if(.., |depot| is_it(depot)).count() > 0;
    for officer in &mut loser.officers {
        officer.base.take_if(|base| is_it(base));
        if officer.governs.take_if(|fortress| is_it(&fortress.place)).is_some() {
            was_his = true;
            officer.units.clear();
        }
    }
    if is_it(&loser.base) {
        loser.base = loser.depots.first().cloned().unwrap_or_else(|| Place::At(behind(loser, map)));
        remarks.push(format!("{} has lost its base, {name}, and is given another", loser.name));
    }
    let taker = &mut sides[holder];
    if was_his && !taker.depots.iter().any(is_it) {
        taker.depots.push(place.clone());
    }
    if taker.aim.advances() && is_it(taker.aim.place()) {
        let state = if was_his { "so the game would soon be over" } else { "so it begins in the enemy's hands again" };
        remarks.push(format!("{} has taken {name}, which is still its aim, {state}; give it another", taker.name));
    }
}
