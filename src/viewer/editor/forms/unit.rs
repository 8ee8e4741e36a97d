//! The form for a unit, a figure or a ship.

use bevy_egui::egui::{self, Ui};

use crate::{
    rules::{
        Point, Rulebook,
        ratings::Fixed,
        reaction::{Answers, Occasion, Trait},
        troops::{Arm, Armour, Weapon},
    },
    scenario::{
        complete::usual_troops,
        format::Kind,
        text::same_word,
        unit::{Captain, Flag, Unit},
        written::Colour,
    },
    viewer::{
        editor::fields::{
            Surroundings, blank_or, cards, choice, labelled, list_of_words, menu, number, optional, part, point, tick,
            words, written,
        },
        theme,
    },
};

/// `near` is where its officer stands.
pub fn form(ui: &mut Ui, unit: &mut Unit, near: Point, Surroundings { kind, map, rules, .. }: Surroundings) {
    strength(ui, unit, kind, rules);
    ratings(ui, unit);
    if kind.on_land() {
        written(ui, "Coat", &mut unit.coat, "#2f4a32");
        written(ui, "Facings", &mut unit.facings, "#f0d040");
        colours(ui, &mut unit.colours);
    }
    if (kind != Kind::Naval || unit.at.is_some())
        && let Some(at) = part(ui, &mut unit.at, "Begins at a place of its own", || near)
    {
        point(ui, "Begins at", at, map.size);
    }
    if kind == Kind::Skirmish
        || unit.weapon.is_some()
        || unit.armour.is_some()
        || !unit.past.is_empty()
        || !unit.answers.is_empty()
    {
        figure(ui, unit);
    }
    if kind == Kind::Naval || unit.flagship || unit.captain.is_some() {
        ship(ui, unit);
    }
}

fn colours(ui: &mut Ui, colours: &mut Option<Flag>) {
    let plain = || Flag { stripes: vec![Colour(theme::CARD)], upright: false };
    let Some(flag) = part(ui, colours, "Carries colours of its own", plain) else { return };
    cards(ui, &mut flag.stripes, |ui, stripe| written(ui, "Stripe", stripe, "#f0d040"));
    if ui.button("Add a stripe").clicked() {
        flag.stripes.push(Colour(theme::CARD));
    }
    tick(ui, &mut flag.upright, "The stripes are upright");
}

fn strength(ui: &mut Ui, unit: &mut Unit, kind: Kind, rules: &Rulebook) {
    words(ui, "Unit", &mut unit.name, "named after him");
    let (was, spaced) = (unit.troops.clone(), |troops: &str| troops.replace('_', " "));
    let shown = if was.is_empty() { usual_troops(kind, unit.guns > 0) } else { &was };
    let suitable = rules
        .troops
        .iter()
        .filter(|(_, troops)| (troops.kit.is_some(), troops.ship) == (kind == Kind::Skirmish, kind == Kind::Naval));
    labelled(ui, "Troops", |ui| {
        menu(ui, &mut unit.troops, &spaced(shown), suitable.map(|(name, _)| (name.clone(), spaced(name))))
    });
    let armed =
        |troops: &str| rules.troops.iter().any(|(name, known)| same_word(name, troops) && known.arm == Arm::Guns);
    if unit.troops != was && armed(&unit.troops) != (unit.guns > 0) {
        (unit.men, unit.guns, unit.count) = if unit.guns > 0 { (2400, 0, Some(4)) } else { (290, 16, Some(2)) };
    }
    if kind != Kind::Skirmish {
        number(ui, "Men in all", &mut unit.men, 1..=200_000, "");
    }
    if unit.guns > 0 || armed(shown) {
        number(ui, "Guns in all", &mut unit.guns, 0..=5000, "");
    }
    let count = unit.count;
    optional(ui, "Divided into", &mut unit.count, 1..=200, "1");
    unit.men = if kind == Kind::Skirmish && count != unit.count { 0 } else { unit.men };
}

fn ratings(ui: &mut Ui, unit: &mut Unit) {
    egui::Grid::new("ratings").min_col_width(40.0).show(ui, |ui| {
        let ratings = [
            ("Training", &mut unit.training),
            ("Morale", &mut unit.morale),
            ("Loyalty", &mut unit.loyalty),
            ("Greed", &mut unit.greed),
            ("Bravery", &mut unit.bravery),
        ];
        ratings.iter().for_each(|(name, _)| _ = ui.label(theme::text(*name, theme::regular(14.0), theme::FADED)));
        ui.end_row();
        ratings.into_iter().enumerate().for_each(|(number, (_, rating))| {
            _ = blank_or(ui, rating, 1..=10, if number < 2 { "type" } else { "dice" }, 50.0)
        });
    });
}

fn figure(ui: &mut Ui, unit: &mut Unit) {
    use Armour::*;
    use Weapon::*;
    let weapons = [None, Some(Club), Some(Sword), Some(Axe), Some(Spear), Some(Poleaxe), Some(Longbow), Some(Crossbow)];
    choice(ui, "Weapon", &mut unit.weapon, &weapons);
    choice(ui, "Armour", &mut unit.armour, &[None, Some(Clothes), Some(Jack), Some(Mail), Some(Plate)]);
    list_of_words(ui, "In the past", &mut unit.past, "Add to his past", usize::MAX);
    cards(ui, &mut unit.answers, record_of_tests);
    if ui.button("Add a record of tests").clicked() {
        unit.answers.push(Answers::none(Occasion::FaceFoe, Trait::Bravery));
    }
}

fn record_of_tests(ui: &mut Ui, Answers { test, on, passed, failed, hardest, easiest }: &mut Answers) {
    use Occasion::*;
    choice(ui, "Test", test, &[FaceFoe, HelpFriend, Plunder, StayLoyal, Rally, LastStand]);
    choice(ui, "On", on, &[Trait::Loyalty, Trait::Greed, Trait::Bravery, Trait::Training, Trait::Morale]);
    number(ui, "Passed", passed, 0..=1000, " times");
    number(ui, "Failed", failed, 0..=1000, " times");
    number(ui, "Hardest passed", hardest, 0..=10, "");
    number(ui, "Easiest failed", easiest, 1..=11, "");
}

fn ship(ui: &mut Ui, unit: &mut Unit) {
    tick(ui, &mut unit.flagship, "His flagship");
    let unnamed = || Captain { name: "Smith".into(), ratings: Fixed::default() };
    if let Some(captain) = part(ui, &mut unit.captain, "Has a named captain", unnamed) {
        words(ui, "Captain", &mut captain.name, "");
        written(ui, "His ratings", &mut captain.ratings, "SM8 NT7");
    }
}
