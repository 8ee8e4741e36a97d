//! Puts a roster's armies into a scenario, and on its map.

use std::collections::BTreeMap;

use super::{
    command_tree::CommandTree,
    format::{Kind, Officer, Scenario, Side},
    roster::Army,
    text::{folded, same_word, unused},
    unit::Unit,
};
use crate::{
    rules::{
        Point, Rulebook,
        measure::{right_of, toward},
    },
    terrain::{Terrain, map::middle},
};

/// Which side each army would join unbidden: the one of its name, or else the first that is left.
pub fn usual_sides(scenario: &Scenario, armies: &[Army]) -> Vec<Option<usize>> {
    let mut sides: Vec<_> =
        armies.iter().map(|army| scenario.sides.iter().position(|side| same_word(&side.name, &army.side))).collect();
    for index in 0..sides.len() {
        sides[index] = sides[index].or((0..2).find(|&side| !sides.contains(&Some(side))));
    }
    sides
}

/// Replaces the forces of each side that is given any, and says what of theirs it could not keep.
pub fn enlist(scenario: &mut Scenario, armies: &[(usize, &Army)]) -> Vec<String> {
    let officers = armies.iter().flat_map(|(_, army)| &army.officers);
    let places = officers.flat_map(|officer| {
        officer.units.iter().map(|unit| (&unit.name, unit.at)).chain([(&officer.name, officer.at)])
    });
    let mut remarks: Vec<_> = places
        .filter(|(_, at)| at.is_some_and(|at| !scenario.map.holds(at)))
        .map(|(name, _)| format!("the East and North of {name} are off the map, and are passed over"))
        .collect();
    let pledged = scenario.sides.iter().flat_map(|side| &side.officers).find_map(|officer| officer.pledged.as_ref());
    remarks.extend(pledged.map(|nation| {
        format!(
            "a roster holds no neutral's troops, so those of {nation} are unchanged; `new sequel` carries their losses"
        )
    }));
    let terrain = Terrain::new(&scenario.map, Rulebook::standard());
    for side in 0..2 {
        let mut joining = armies.iter().filter(|(to, _)| *to == side).map(|(_, army)| *army).peekable();
        let Some(&first) = joining.peek() else { continue };
        let (camp, facing) = (camp(scenario, side), toward(camp(scenario, side), camp(scenario, 1 - side)));
        let earlier = std::mem::take(&mut scenario.sides[side].officers);
        let joining: Vec<_> = joining.flat_map(|army| &army.officers).collect();
        let posts = same_posts(&joining, &earlier);
        let merged = joining
            .iter()
            .zip(&posts)
            .map(|(officer, was)| merged_with_earlier(officer, was.cloned().unwrap_or_default(), scenario));
        let mut officers: Vec<_> = merged.collect();
        // A chief of staff who has been given a command has left his desk.
        for officer in &mut officers {
            officer.chief_of_staff.take_if(|chief| {
                joining.iter().any(|other| {
                    same_word(&other.name, &chief.name) && earlier.iter().all(|was| was.name != other.name)
                })
            });
        }
        let holders: Vec<_> =
            posts.iter().zip(&joining).filter_map(|(was, now)| Some((&was.as_ref()?.id, &now.id))).collect();
        for word in scenario.addresses_mut() {
            holders.iter().find(|(was, _)| same_word(was, word)).into_iter().for_each(|(_, now)| word.clone_from(now));
        }
        let tops: Vec<_> = (0..officers.len()).filter(|&index| officers[index].superior.is_none()).collect();
        let apart = match scenario.kind {
            Kind::Skirmish => 4.0,
            Kind::Naval => 2200.0,
            _ if scenario.is_campaign() => 1500.0,
            _ => 500.0,
        };
        let tree = CommandTree::of(&officers);
        let under = (0..officers.len()).map(|index| tree.under(Some(index))).collect();
        RosterPlacer { officers: &mut officers, under, terrain: &terrain, facing, apart }.abreast(&tops, camp, 0);
        let pledged = earlier.into_iter().filter(|officer| officer.pledged.is_some());
        let superior = tops.first().map(|&top| officers[top].id.clone());
        scenario.sides[side].officers = officers
            .into_iter()
            .chain(pledged.map(|officer| Officer { superior: superior.clone(), ..officer }))
            .collect();
        if first.officers.iter().all(|officer| officer.name != first.side) {
            scenario.rename_side(side, &first.side);
        }
    }
    // Each side's roster knew nothing of the other's ids.
    for index in 0..scenario.sides[1].officers.len() {
        let (id, has) = (scenario.sides[1].officers[index].id.clone(), |side: &Side, id: &str| {
            side.officers.iter().any(|officer| same_word(&officer.id, id))
        });
        if has(&scenario.sides[0], &id) {
            let fresh = unused(&id, "-", |id| scenario.sides.iter().any(|side| has(side, id)));
            scenario.sides[1].set_id(index, fresh);
        }
    }
    let gone = scenario.prune_plans().into_iter();
    remarks.extend(
        gone.map(|id| format!("`{id}` is not in the roster, so the orders that name him are left out of the plans")),
    );
    remarks
}

/// Where a side's commander stands, or else a quarter of the way in from its end of the map.
pub fn camp(scenario: &Scenario, side: usize) -> Point {
    let usual = scenario.map.size * Point::new([0.25, 0.75][side], 0.5);
    scenario.sides[side].officers.iter().find_map(|officer| officer.at).unwrap_or(usual)
}

/// The earlier officer whose post each has: by what he leads, if only one led that, or else by his id.
fn same_posts<'a>(officers: &[&Officer], earlier: &'a [Officer]) -> Vec<Option<&'a Officer>> {
    let mut by_command = BTreeMap::<_, Vec<_>>::new();
    for (index, was) in earlier.iter().enumerate() {
        let command = was.command.clone().unwrap_or_else(|| format!("{}'s command", was.name));
        by_command.entry(folded(&command)).or_default().push(index);
    }
    let led =
        |officer: &&Officer| by_command.remove(&folded(officer.command.as_ref()?)).filter(|all| all.len() == 1)?.pop();
    let found: Vec<_> = officers.iter().map(led).collect();
    let by_id = |officer: &Officer| {
        earlier.iter().position(|was| same_word(&was.id, &officer.id)).filter(|index| !found.contains(&Some(*index)))
    };
    found
        .iter()
        .zip(officers)
        .map(|(index, officer)| index.or_else(|| by_id(officer)).map(|index| &earlier[index]))
        .collect()
}

/// A post that was there already keeps whatever a roster cannot say.
fn merged_with_earlier(officer: &Officer, was: Officer, scenario: &Scenario) -> Officer {
    let new = officer.clone();
    let on_the_map = |at: Option<Point>| at.filter(|&at| scenario.map.holds(at));
    let placed: Vec<_> = new.units.iter().filter_map(|unit| on_the_map(unit.at)).collect();
    let among_his_units = (!placed.is_empty()).then(|| middle(&placed).round());
    let units = new.units.into_iter().map(|unit| {
        let old = was.units.iter().find(|old| old.name == unit.name).cloned().unwrap_or_default();
        let same_captain = old.captain.filter(|old| unit.captain.as_ref().is_some_and(|new| new.name == old.name));
        Unit {
            at: on_the_map(unit.at).or(old.at),
            past: old.past,
            coat: old.coat,
            facings: old.facings,
            colours: old.colours,
            answers: old.answers,
            flagship: old.flagship,
            captain: same_captain.or(unit.captain),
            ..unit
        }
    });
    Officer {
        sovereign: was.sovereign && same_word(&was.id, &new.id),
        born: was.born.filter(|_| same_word(&was.id, &new.id)),
        id: new.id,
        name: new.name,
        rank: new.rank,
        command: new.command,
        superior: new.superior,
        nation: new.nation,
        ratings: new.ratings,
        background: new.background,
        units: units.collect(),
        at: on_the_map(new.at).or(among_his_units).or(was.at),
        facing: new.facing.or(was.facing),
        arrives: new.arrives.or(was.arrives),
        arrives_by: was.arrives_by.filter(|_| new.arrives.is_none() || new.arrives == was.arrives),
        ..was
    }
}

/// Finds places for the officers whom a roster gives none.
struct RosterPlacer<'a> {
    officers: &'a mut [Officer],
    under: Vec<Vec<usize>>,
    terrain: &'a Terrain,
    facing: Point,
    apart: f32,
}

impl RosterPlacer<'_> {
    /// In files, of which each holds some four battalions.
    fn width(&self, index: usize, depth: usize) -> f32 {
        let own = self.officers[index].units.iter().map(|unit| unit.count.unwrap_or(1) as f32).sum::<f32>() / 4.0;
        let under = self.under[index].iter().copied().filter(|_| depth < 6).map(|other| self.width(other, depth + 1));
        under.sum::<f32>().max(own.clamp(1.0, 3.0))
    }

    /// Each stands in the middle of those under him, and behind them.
    fn abreast(&mut self, row: &[usize], centre: Point, depth: usize) {
        let widths: Vec<_> = row.iter().map(|&index| self.width(index, depth)).collect();
        let whole: f32 = widths.iter().sum();
        let (file, mut left) =
            (right_of(self.facing) * self.apart.min(self.terrain.map.size.min_element() * 0.8 / whole), -whole / 2.0);
        for (&index, width) in row.iter().zip(widths).filter(|_| depth < 20) {
            let place = self.terrain.footing(centre + file * (left + width / 2.0));
            let at = *self.officers[index].at.get_or_insert(self.terrain.footing(place.round()));
            self.abreast(&self.under[index].clone(), at + self.facing * self.apart * 0.7, depth + 1);
            left += width;
        }
    }
}
