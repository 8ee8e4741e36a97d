//! The form for an officer and his units.

use bevy_egui::egui::{self, Ui};

use super::unit;
use crate::{
    platform::seed::fresh_seed,
    report::words::capital,
    rules::{
        Metres, Rulebook,
        dice::{Dice, Purpose},
        ratings::{Background, Fixed, Ratings, Skill},
    },
    scenario::{
        format::{Aim, ChiefOfStaff, Fortress, Kind, Officer, Scenario},
        text::same_word,
        written::Place,
    },
    terrain::map::Map,
    viewer::{
        editor::fields::{
            Surroundings, aim, blank_or, cards, labelled, menu, name, number, optional, optional_words, part, place,
            point, tick, typed, words, written,
        },
        panels::widgets::{faded, heading},
        theme,
    },
};

pub fn form(ui: &mut Ui, scenario: &mut Scenario, (side, index): (usize, usize), rules: &Rulebook, naming: bool) {
    if let Some(name) = name(ui, &scenario.sides[side].officers[index].name, naming) {
        scenario.rename_officer(side, index, &name);
    }
    let (usual_unit, own) = (scenario.usual_unit(), &mut scenario.sides[side]);
    let (tree, mut id) = (own.tree(), own.officers[index].id.clone());
    let (above, mut chosen) = (tree.superior(index), tree.superior(index));
    let called = |other: Option<usize>| other.map_or("Nobody".into(), |other| own.officers[other].name.clone());
    let others =
        [None].into_iter().chain((0..own.officers.len()).filter(|&other| !tree.answers_to(other, index)).map(Some));
    labelled(ui, "Serves under", |ui| {
        menu(ui, &mut chosen, &called(above), others.map(|other| (other, called(other))))
    });
    let (shown, taken) = (id.clone(), |id: &str| {
        own.officers.iter().enumerate().any(|(other, his)| other != index && same_word(&his.id, id))
    });
    let read = |id: &str| {
        if id.trim().is_empty() || taken(id) {
            Err("he needs an id that no other has".into())
        } else {
            Ok(id.trim().into())
        }
    };
    labelled(ui, "Id", |ui| typed(ui, &mut id, shown, "", f32::INFINITY, read));
    if chosen != above {
        own.subordinate(index, chosen);
    }
    if id != own.officers[index].id {
        scenario.set_id(side, index, id);
    }
    let around = Surroundings {
        kind: scenario.kind,
        is_a_campaign: scenario.campaign.is_some(),
        map: &scenario.map,
        rules,
        usual_unit: &usual_unit,
    };
    particulars(ui, &mut scenario.sides[side].officers[index], around);
}

/// All but his name, his id and his superior.
pub fn particulars(ui: &mut Ui, officer: &mut Officer, around: Surroundings) {
    let Surroundings { kind, map, .. } = around;
    optional_words(ui, "Rank", &mut officer.rank, ["General", "General", "", "Admiral"][kind as usize]);
    optional(ui, "Born in", &mut officer.born, -3000..=3000, "a year to suit his post");
    optional_words(ui, "Leads", &mut officer.command, &format!("{}'s command", officer.name));
    optional_words(ui, "Nation", &mut officer.nation, "his superior's");
    ratings(ui, officer, kind, around.rules);
    heading(ui, ["Units", "Units", "Figures", "Ships"][kind as usize]);
    let here = officer.at.unwrap_or(map.size / 2.0);
    cards(ui, &mut officer.units, |ui, each| unit::form(ui, each, here, around));
    if ui.button("Add a unit").clicked() {
        officer.units.push(around.usual_unit.clone());
    }
    heading(ui, "At the outset");
    if let Some(at) = part(ui, &mut officer.at, "Has a place of his own", || here) {
        point(ui, "Stands at", at, map.size);
    }
    optional(ui, "Facing", &mut officer.facing, -360.0..=360.0, "0 north, 90 east");
    let mut frontage = officer.frontage.map(|width| width.0);
    optional(ui, "Frontage", &mut frontage, 1.0..=1_000_000.0, "as he needs, or m");
    officer.frontage = frontage.map(Metres);
    duties(ui, officer, map, around.is_a_campaign);
}

fn ratings(ui: &mut Ui, officer: &mut Officer, kind: Kind, rules: &Rulebook) {
    heading(ui, "Ratings");
    faded(ui, "Those left empty are diced afresh for each game, by his background.");
    egui::Grid::new("ratings").min_col_width(40.0).show(ui, |ui| {
        for (number, skill) in Skill::all().enumerate() {
            let (given, called) = (&mut officer.ratings.0, if kind == Kind::Naval { skill.afloat() } else { skill });
            let was = given.get(&skill).or(given.get(&skill.afloat())).copied();
            let (mut rating, label) =
                (was, ui.label(theme::text(called.to_string(), theme::regular(15.0), theme::INK)));
            blank_or(ui, &mut rating, skill.range(), "dice", 40.0).labelled_by(label.id);
            if rating != was {
                given.retain(|each, _| ![skill, skill.afloat()].contains(each));
                given.extend(rating.map(|rating| (called, rating)));
            }
            if number % 2 == 1 {
                ui.end_row();
            }
        }
    });
    backgrounds(ui, &mut officer.background);
    optional(ui, "Diced about", &mut officer.about, 2..=12, "anything");
    ui.horizontal(|ui| {
        if ui.button("Dice the empty ones").clicked() {
            let mut diced = Ratings::diced(
                rules,
                &officer.ratings,
                &officer.background,
                &mut Dice::new(fresh_seed(), Purpose::Ratings, [0; 3]),
            );
            officer.about.into_iter().for_each(|about| diced.gather_about(about, &officer.ratings));
            officer.ratings = Fixed(Skill::all().map(|skill| (skill, diced[skill])).collect());
        }
        if ui.button("Empty them").clicked() {
            officer.ratings.0.clear();
        }
    });
}

pub fn backgrounds(ui: &mut Ui, given: &mut Vec<Background>) {
    use Background::*;
    ui.horizontal_wrapped(|ui| {
        for each in [Senior, College, Skill, Influence, Inexperienced, UnwillingAlly] {
            let (mut on, words) =
                (given.contains(&each), capital(&ron::to_string(&each).unwrap_or_default().replace('_', " ")));
            tick(ui, &mut on, &words);
            if on != given.contains(&each) {
                if on { given.push(each) } else { given.retain(|other| *other != each) }
            }
        }
    });
}

fn duties(ui: &mut Ui, officer: &mut Officer, map: &Map, campaign: bool) {
    let here = officer.at.and_then(|at| crate::rules::measure::least(&map.villages, |village| village.at.distance(at)));
    let here = || here.map_or(Place::At(map.size / 2.0), |village| Place::Named(village.name.clone()));
    written(ui, "Arrives after", &mut officer.arrives, "he is there; or 4h30m");
    if officer.arrives.is_some() || officer.arrives_by.is_some() || officer.chance.is_some() {
        written(ui, "Or as late as", &mut officer.arrives_by, "on time; or 6h");
        let mut percent = officer.chance.map(|chance| (100.0 * chance).round() as u8);
        let was = percent;
        optional(ui, "Chance, in %", &mut percent, 0..=100, "he is sure to come");
        if percent != was {
            officer.chance = percent.map(|percent| f32::from(percent) / 100.0);
        }
    }
    tick(ui, &mut officer.reserve, "In reserve");
    tick(ui, &mut officer.detached, "Detached, until he is sent for or hears the guns");
    if let Some(bound) = part(ui, &mut officer.marching_to, "Already on the march", here) {
        place(ui, "Bound for", bound, map);
    }
    if let Some(chief) = part(ui, &mut officer.chief_of_staff, "Has a chief of staff", || ChiefOfStaff {
        name: "his chief of staff".into(),
        command: 9,
        ratings: Fixed::default(),
    }) {
        words(ui, "Who is", &mut chief.name, "");
        number(ui, "His Command", &mut chief.command, 2..=12, "");
        written(ui, "As a deputy", &mut chief.ratings, "he is none; or S7 O8");
    }
    if let Some(base) = part(ui, &mut officer.base, "Has a base of his own", here) {
        place(ui, "Retreats on", base, map);
    }
    if ((campaign && officer.superior.is_none()) || officer.aim.is_some())
        && let Some(own) = part(ui, &mut officer.aim, "Has an aim of his own", || Aim::Hold(here()))
    {
        aim(ui, own, map);
    }
    if campaign || officer.sovereign || officer.levy || officer.pledged.is_some() || officer.governs.is_some() {
        tick(ui, &mut officer.sovereign, "A sovereign, who cannot be dismissed");
        tick(ui, &mut officer.levy, "A levy, who comes only if called out");
        if officer.levy || officer.pledged.is_some() {
            optional_words(ui, "Pledged by", &mut officer.pledged, "no neutral");
        }
        if let Some(fortress) = part(ui, &mut officer.governs, "Governs a fortress", || Fortress {
            place: here(),
            stores: 30,
            parallels: 3,
        }) {
            place(ui, "Fortress", &mut fortress.place, map);
            number(ui, "Stores for", &mut fortress.stores, 0..=365, " days");
            number(
                ui,
                "A siege needs",
                &mut fortress.parallels,
                0..=crate::scenario::check::forces::MOST_PARALLELS,
                " parallels",
            );
        }
    }
}
