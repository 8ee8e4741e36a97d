//! Chooses among an exported world's states, and makes powers and provinces of them.

use std::{collections::BTreeMap, path::Path};

use super::{
    export::{self, Export, Regiment, SEA_LEVEL, State, present},
    ground::{self, Window},
};
use crate::{
    report::words::list,
    rules::{Point, measure::least},
    scenario::{
        geography::world::lay_roads,
        text::{did_you_mean, same_word},
        unit::{CREW, Unit},
        written::Colour,
    },
    terrain::map::Settlement,
    war::{
        making::provinces::{APART, MEN, Outline, crown, power, province, spaced},
        scenario::{
            check::{MOST_PROVINCES, POWERS, SIDES},
            format::{Ruler, War},
        },
    },
};

/// Of the chosen land's length, that is shown round it.
const MARGIN: f32 = 0.06;
/// Cells that a state must have on an island, to be counted among those on it.
const FEWEST_CELLS: usize = 12;
/// The generator's forms of state, and their rulers' titles.
const TITLES: [(&str, &str); 12] = [
    ("Grand Duchy", "Grand Duke"),
    ("Duchy", "Duke"),
    ("Kingdom", "King"),
    ("Empire", "Emperor"),
    ("March", "Margrave"),
    ("Republic", "Consul"),
    ("Theocra", "Patriarch"),
    ("Khan", "Khan"),
    ("Sultan", "Sultan"),
    ("Emir", "Emir"),
    ("Beylik", "Bey"),
    ("Tsar", "Tsar"),
];
/// Of the burgs that have walls or a citadel.
const STILL_FORTIFIED: f32 = 0.6;
/// The fewest men of a regiment, and the most.
const REGIMENT: (f32, f32) = (150.0, 6000.0);

/// The cells of each state on each island.
type Holdings = BTreeMap<usize, BTreeMap<usize, usize>>;

fn holdings(export: &Export) -> Holdings {
    let mut islands = Holdings::new();
    for cell in export.pack.cells.iter().filter(|cell| cell.h >= SEA_LEVEL) {
        *islands.entry(cell.f).or_default().entry(cell.state).or_default() += 1;
    }
    islands
}

/// Neighbours on the island that has most states: the one with most neighbours, and then the nearest to those chosen.
fn neighbours<'a>(export: &Export, all: &[&'a State], wanted: usize) -> Vec<&'a State> {
    let (cells, islands) = (&export.pack.cells, holdings(export));
    let on = |island: &BTreeMap<usize, usize>| -> Vec<&State> {
        all.iter().copied().filter(|state| island.get(&state.i).is_some_and(|&cells| cells >= FEWEST_CELLS)).collect()
    };
    let Some((&island, held)) =
        islands.iter().max_by_key(|(_, held)| (on(held).len().min(wanted), held.values().sum::<usize>()))
    else {
        return Vec::new();
    };
    let border = |one: &State, other: &State| {
        let own = cells.iter().filter(|cell| cell.state == one.i && cell.f == island);
        own.flat_map(|cell| &cell.c)
            .filter(|&&next| cells[next].state == other.i && cells[next].f == island && one.i != other.i)
            .count()
    };
    let (mut left, mut chosen) = (on(held), Vec::new());
    let first = left.iter().copied().max_by_key(|state| left.iter().filter(|other| border(state, other) > 0).count());
    let mut next = first;
    while let Some(state) = next.filter(|_| chosen.len() < wanted) {
        left.retain(|other| other.i != state.i);
        chosen.push(state);
        let touching = |other: &&State| chosen.iter().map(|state| border(state, other)).sum::<usize>();
        next = left.iter().copied().max_by_key(touching).filter(|other| touching(other) > 0);
    }
    chosen
}

/// The states, and the island that they are to fight on.
fn choose<'a>(export: &'a Export, names: &[String], wanted: usize) -> Result<(Vec<&'a State>, usize), String> {
    let all: Vec<_> = present(&export.pack.states).filter(|state| state.i > 0 && !state.removed).collect();
    let known = || all.iter().map(|state| state.name.as_str());
    let find = |name: &String| {
        all.iter().copied().find(|state| same_word(&state.name, name)).ok_or_else(|| {
            format!(
                "it has no state called `{name}`{}; its states are {}",
                did_you_mean(name, known()),
                list(&Vec::from_iter(known()))
            )
        })
    };
    let mut chosen = if names.is_empty() {
        neighbours(export, &all, wanted)
    } else {
        names.iter().map(find).collect::<Result<_, _>>()?
    };
    chosen.sort_by_key(|state| state.i);
    chosen.dedup_by_key(|state| state.i);
    if !POWERS.contains(&chosen.len()) {
        return Err(format!(
            "a war needs from {} to {} states on one island, not {}",
            POWERS.start(),
            POWERS.end(),
            chosen.len()
        ));
    }
    let islands = holdings(export);
    let fewest =
        |held: &BTreeMap<usize, usize>| chosen.iter().map(|state| held.get(&state.i).copied().unwrap_or(0)).min();
    match islands.iter().max_by_key(|(_, held)| fewest(held)).filter(|(_, held)| fewest(held) > Some(0)) {
        Some((&island, _)) => Ok((chosen, island)),
        None => {
            let group = |held: &BTreeMap<usize, usize>| {
                Vec::from_iter(all.iter().filter(|it| held.contains_key(&it.i)).map(|it| &it.name))
            };
            let groups: Vec<_> =
                islands.values().map(group).filter(|group| group.len() > 1).map(|group| list(&group)).collect();
            Err(format!(
                "those states share no island, and armies cannot cross the sea. These do: {}",
                groups.join("; ")
            ))
        }
    }
}

/// Round their land on that island. Unless it is given a size, it is scaled until each has about the usual provinces.
fn window(export: &Export, states: &[&State], island: usize, outline: Outline) -> Window {
    let cells =
        export.pack.cells.iter().filter(|cell| cell.f == island && states.iter().any(|state| state.i == cell.state));
    let (low, high) =
        cells.clone().fold((Point::MAX, Point::MIN), |(low, high), cell| (low.min(cell.p), high.max(cell.p)));
    let extent = high - low + (2.0 * MARGIN * (high - low).max_element()).max(1.0);
    let land = cells.map(|cell| cell.area).sum::<f32>().max(1.0);
    let usual =
        (Outline { powers: states.len(), ..outline }.land() / land).sqrt().min(SIDES.end() / extent.max_element());
    let metres_a_pixel = outline.size.map_or(usual, |size| (size / extent).min_element());
    let size = (extent * metres_a_pixel).max(Point::splat(*SIDES.start())).floor();
    Window { corner: low.midpoint(high) + size / metres_a_pixel * Point::new(-0.5, 0.5), metres_a_pixel, size }
}

/// Its foot, its horse and its guns each make a regiment. They are cut down if the provinces cannot keep them.
fn regiments(military: &[Regiment], men: u32) -> Vec<Unit> {
    let arm = |kind: &str| match kind {
        "fleet" => None,
        "cavalry" => Some(1),
        "artillery" => Some(2),
        _ => Some(0),
    };
    let arms = |regiment: &Regiment| {
        let mut men = [0.0; 3];
        regiment.u.iter().for_each(|(kind, count)| arm(kind).into_iter().for_each(|arm| men[arm] += count.max(0.0)));
        men[2] *= CREW as f32 / 2.0;
        men
    };
    let share = (men as f32 / military.iter().flat_map(arms).sum::<f32>().max(1.0)).min(1.0);
    let units = military.iter().flat_map(|regiment| {
        let kinds = [("line", "Foot"), ("dragoons", "Horse"), ("foot_guns", "Artillery")];
        kinds.into_iter().zip(arms(regiment)).map(move |((troops, title), men)| {
            let men = (men * share).min(REGIMENT.1) as u32 / 10 * 10;
            let name = format!("{} {title}", regiment.name.trim_end_matches("Regiment").trim());
            Unit {
                name,
                troops: troops.into(),
                men,
                guns: if troops == "foot_guns" { men / CREW } else { 0 },
                ..Unit::default()
            }
        })
    });
    units.filter(|unit| unit.men as f32 >= REGIMENT.0).collect()
}

/// The generator's pastels are too pale for troops.
fn deepened(text: &str) -> Option<Colour> {
    let Colour(pale) = text.to_owned().try_into().ok()?;
    let mut colour = ecolor::Hsva::from(pale);
    (colour.s, colour.v) = ((colour.s * 1.35).min(0.97), colour.v.min(0.3));
    Some(Colour(colour.into()))
}

pub fn war(outline: Outline, path: &Path, names: &[String], remarks: &mut Vec<String>) -> Result<War, String> {
    let export = export::read(path)?;
    let (states, island) =
        choose(&export, names, outline.powers).map_err(|cause| format!("{}: {cause}", path.display()))?;
    let (window, cells, mut dice) = (window(&export, &states, island, outline), &export.pack.cells, outline.dice());
    let mut war =
        War { title: export.info.name.clone(), map: ground::map(&export, window, outline.seed), ..War::default() };
    let land = cells.iter().filter(|cell| cell.f == island && states.iter().any(|state| state.i == cell.state));
    let land = land.map(|cell| cell.area).sum::<f32>() * window.metres_a_pixel.powi(2);
    let apart = 0.75 * APART * (land / Outline { powers: states.len(), ..outline }.land()).sqrt().max(0.4);

    let burgs = present(&export.pack.burgs).filter(|burg| !burg.removed && cells[burg.cell].f == island);
    let mut towns: Vec<_> = burgs
        .filter_map(|burg| {
            let (state, at) = (
                states.iter().position(|it| it.i == cells[burg.cell].state)?,
                window.point(Point::new(burg.x, burg.y)),
            );
            let namesakes = war.map.villages.iter().filter(|village| village.name.contains(burg.name.as_str()));
            let village =
                least(namesakes, |village| village.at.distance(at)).filter(|it| it.at.distance(at) < apart)?;
            Some((burg, state, village.clone()))
        })
        .collect();
    towns.sort_by(|a, b| {
        (states[b.1].capital == b.0.i)
            .cmp(&(states[a.1].capital == a.0.i))
            .then(b.0.population.total_cmp(&a.0.population))
    });
    let mut seats = Vec::new();
    for (index, state) in states.iter().enumerate() {
        let own = spaced(towns.iter().filter(|town| town.1 == index), apart, |town| town.2.at);
        if own.is_empty() {
            return Err(format!("{}: {} has no town on that island", path.display(), state.name));
        }
        seats.extend(own.into_iter().take(MOST_PROVINCES / states.len()));
    }
    for (burg, state, village) in spaced(seats, APART / 8.0, |town| town.2.at) {
        let mut province = province(village.name.clone(), village.at, MEN, &mut dice);
        (province.power, province.fortress) =
            (states[*state].name.clone(), burg.citadel.max(burg.walls) > 0 && dice.chance(STILL_FORTIFIED));
        war.map.villages.iter_mut().filter(|it| it.at == village.at).for_each(|it| it.size = Settlement::Town);
        war.provinces.push(province);
    }
    let foreign = cells
        .iter()
        .filter(|cell| cell.h >= SEA_LEVEL && (cell.f != island || states.iter().all(|it| it.i != cell.state)));
    let foreign = foreign.map(|cell| window.point(cell.p)).filter(|&at| war.map.holds(at) && !war.map.is_in_a_lake(at));
    let is_clear = |at: &Point| war.provinces.iter().all(|province| province.at.distance(*at) > apart / 2.0);
    war.wilds = spaced(foreign.filter(is_clear), apart * 0.7, |at| *at).into_iter().take(MOST_PROVINCES).collect();

    for (index, state) in states.iter().enumerate() {
        let stands = |words: &[&str]| {
            let is_so =
                |other: &&&State| state.diplomacy.get(other.i).is_some_and(|stand| words.contains(&stand.as_str()));
            states.iter().filter(is_so).map(|other| other.name.clone()).collect::<Vec<_>>()
        };
        let title = TITLES.iter().find(|(form, _)| state.form.contains(form)).map_or("Prince", |(_, title)| title);
        let mut power = power(state.name.clone(), index, deepened(&state.color), None, &mut dice);
        power.ruler = Ruler { title: title.into(), ..Ruler::default() };
        (power.allies, power.rivals) = (stands(&["Ally", "Vassal", "Suzerain"]), stands(&["Rival", "Enemy"]));
        power.enemies = stands(&["Enemy"]);
        war.powers.push(power);
        let own =
            |war: &War| Vec::from_iter((0..war.provinces.len()).filter(|&it| war.provinces[it].power == state.name));
        own(&war).first().into_iter().for_each(|&capital| crown(&mut war, index, capital));
        // The rest of its army is raised at the start, with the light horse that the generator lacks.
        let men: u32 = own(&war).iter().map(|&it| war.provinces[it].men).sum();
        war.powers[index].regiments = regiments(&state.military, men * 9 / 10);
    }
    lay_roads(&mut war.map);
    let (names, kilometres) = (Vec::from_iter(states.iter().map(|state| &state.name)), (window.size / 1000.0).round());
    remarks.push(format!("{}, on a map of {} by {} km", list(&names), kilometres.x, kilometres.y));
    Ok(war)
}
