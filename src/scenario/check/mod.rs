//! Finds everything that is wrong with a scenario, all at once.

pub mod country;
pub mod forces;
mod kinds;
mod plans;

pub use plans::MOST_PLANS;

use super::{
    command_tree::CommandTree,
    complete::complete,
    format::{FORMAT, Officer, Scenario},
    house_rules,
    problems::{Problem, Problems, named},
    setting::{Setting, lazy_terrain},
    text::same_word,
};
use crate::rules::{Minutes, Rulebook};

const MOST_UNITS: u64 = 20_000;
const MOST_OFFICERS: usize = 4000;
const LONGEST: Minutes = Minutes::new(366 * 24 * 60);
const LONGEST_FOG: Minutes = Minutes::new(3 * 24 * 60);

/// The problems, and the setting too if its ground can be drawn. `earlier` spares raising the same ground again.
pub fn survey(mut scenario: Scenario, earlier: Option<&Setting>) -> (Option<Setting>, Vec<Problem>) {
    let mut problems = Problems::default();
    if !within_limits(&scenario, &mut problems) {
        return (None, problems.0);
    }
    let rules = house_rules::rules_of(&scenario, &mut problems);
    complete(&mut scenario);
    let drawable = contents(&scenario, &rules, &mut problems);
    forces::names(&scenario, &mut problems);
    plans::circles(&scenario, &mut problems);
    let setting = drawable.then(|| {
        let same = earlier.filter(|earlier| earlier.scenario.map == scenario.map);
        let terrain = same.map_or_else(|| lazy_terrain(&scenario, &rules), |earlier| earlier.terrain.clone());
        Setting { terrain, warnings: country::warnings(&scenario.map), daylight: scenario.daylight(), scenario, rules }
    });
    setting.iter().for_each(|setting| country::footing(setting, &mut problems));
    (setting, problems.0)
}

/// Checks only that it can be run, and not that it makes a good game, so that no later advice shuts out a recording.
pub fn settle(mut scenario: Scenario, rules: Rulebook) -> Result<Setting, Vec<Problem>> {
    let mut problems = Problems::default();
    if within_limits(&scenario, &mut problems) {
        complete(&mut scenario);
        contents(&scenario, &rules, &mut problems);
    }
    if problems.0.is_empty() {
        Ok(Setting {
            terrain: lazy_terrain(&scenario, &rules),
            warnings: Vec::new(),
            daylight: scenario.daylight(),
            scenario,
            rules,
        })
    } else {
        Err(problems.0)
    }
}

/// Why there cannot be so many in one game, if there cannot.
pub fn too_many(officers: usize, units: u64) -> Option<String> {
    match () {
        _ if officers > MOST_OFFICERS => Some(format!("there may be at most {MOST_OFFICERS} officers, not {officers}")),
        _ if units > MOST_UNITS => Some(format!("there may be at most {MOST_UNITS} units, not {units}")),
        _ => None,
    }
}

fn within_limits(scenario: &Scenario, problems: &mut Problems) -> bool {
    let neutrals = scenario.governments.iter().flat_map(|government| &government.officers);
    // Once the scenario is complete, a neutral's officers wait in the wings of both sides. They count once.
    let counted =
        scenario.sides.iter().enumerate().flat_map(|(index, side)| {
            side.officers.iter().filter(move |officer| index == 0 || officer.pledged.is_none())
        });
    let officers: Vec<_> = counted.chain(neutrals).collect();
    let units: u64 = officers.iter().copied().map(Officer::unit_count).sum();
    let pledged = scenario.sides.iter().skip(1).flat_map(|side| &side.officers).filter(|each| each.pledged.is_some());
    let (twins, twin_units) = (pledged.clone().count(), pledged.map(Officer::unit_count).sum::<u64>());
    too_many(officers.len().max(twins), units.max(twin_units))
        .into_iter()
        .for_each(|cause| problems.unless(false, &["sides:"], || cause));
    problems.unless(scenario.sides.len() == 2, &["sides:"], || {
        format!("there must be two sides, not {}", scenario.sides.len())
    });
    let tables = [
        ("governments", scenario.governments.len(), 12),
        ("nations", scenario.nations.len(), 200),
        ("troops", scenario.troops.len(), 500),
        ("house_rules", scenario.house_rules.len(), 1000),
    ];
    for (field, count, most) in tables {
        problems.unless(count <= most, &[&format!("{field}:")], || format!("there may be at most {most} `{field}`"));
    }
    country::within_limits(&scenario.map, problems);
    problems.0.is_empty()
}

/// Says whether the map is sound enough to raise.
fn contents(scenario: &Scenario, rules: &Rulebook, problems: &mut Problems) -> bool {
    overall(scenario, problems);
    let mut of_the_map = Problems::default();
    country::features(&scenario.map, scenario.kind, &mut of_the_map);
    let drawable = of_the_map.0.is_empty();
    problems.0.extend(of_the_map.0);
    country::landmarks(&scenario.map, problems);
    kinds::all(scenario, rules, problems);
    plans::all(scenario, problems);
    for side in &scenario.sides {
        let places = [("aim:", side.aim.place()), ("base:", &side.base)]
            .into_iter()
            .chain(side.depots.iter().map(|depot| ("depots:", depot)));
        places.for_each(|(field, each)| {
            country::place(each, &scenario.map, &["sides:", &named(&side.name), field], problems)
        });
        let tree = CommandTree::of(&side.officers);
        for (index, each) in side.officers.iter().enumerate() {
            forces::in_a_campaign(index, &tree, scenario, problems);
            forces::chain_of_command(index, &tree, side, problems);
            forces::officer(each, scenario, problems);
            plans::arrival(each, problems);
            each.units.iter().for_each(|unit| forces::unit(unit, each, rules, problems));
        }
    }
    drawable
}

fn overall(scenario: &Scenario, problems: &mut Problems) {
    problems.unless(scenario.format <= FORMAT, &["format:"], || {
        format!("this is format {}, from a later scodit; this one reads up to {FORMAT}", scenario.format)
    });
    problems.unless((Minutes::new(1)..=LONGEST).contains(&scenario.lasts.0), &["lasts:"], || {
        "a scenario lasts from a minute to a year".into()
    });
    problems.unless(!scenario.daylight().is_empty(), &["dusk:"], || "dusk must come after dawn".into());
    let rain = scenario.campaign.map_or(0.0, |campaign| campaign.rain);
    problems.unless((0.0..=1.0).contains(&rain), &["theatre:", "rain:"], || {
        "rain is a share of the days, from 0 to 1".into()
    });
    let fog = scenario.weather.and_then(|weather| weather.fog);
    problems.unless(
        fog.is_none_or(|fog| (Minutes::new(1)..=LONGEST_FOG).contains(&fog.0)),
        &["weather:", "fog:"],
        || "`fog` is how long it takes to lift, from a minute to three days".into(),
    );
    let sides = &scenario.sides;
    problems
        .unless(!same_word(&sides[0].name, &sides[1].name), &["sides:"], || "the sides need different names".into());
    for nation in &scenario.nations {
        let sound = nation.about.is_none_or(|about| (2..=12).contains(&about))
            && [nation.training, nation.morale].iter().all(|by| (-9..=9).contains(by));
        problems.unless(sound, &["nations:", &named(&nation.name)], || {
            "a nation's `about` runs from 2 to 12, and its `training` and `morale` from -9 to 9".into()
        });
    }
    let mut ids = std::collections::BTreeSet::new();
    for officer in sides.iter().flat_map(|side| &side.officers) {
        let id = officer.tag();
        let fresh = ids.insert(officer.id.trim().to_lowercase());
        problems.unless(fresh, &[&id, &id], || format!("two officers have the id `{}`", officer.id));
    }
    for side in sides {
        problems.unless(side.officers.iter().any(|o| !o.units.is_empty()), &["sides:", &named(&side.name)], || {
            format!("{} has no units", side.name)
        });
    }
}
