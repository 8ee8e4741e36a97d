//! The forms of the war's editor: for the whole war, a power and a province.

use bevy_egui::egui::Ui;

use crate::{
    scenario::{text::same_word, tongues::TONGUES},
    viewer::{
        editor::fields::{cards, choice, labelled, menu, name, number, optional, tick, words, written},
        panels::widgets::{faded, heading},
    },
    war::scenario::{
        check::{FIRST_YEARS, MOST_MONEY, YEARS},
        format::{General, Promotion, Rank, War},
    },
};

pub fn war(ui: &mut Ui, war: &mut War) {
    words(ui, "Title", &mut war.title, "");
    number(ui, "First year", &mut war.year, FIRST_YEARS, "");
    number(ui, "Years", &mut war.years, YEARS, "");
    ui.add(
        bevy_egui::egui::TextEdit::multiline(&mut war.briefing).hint_text("The situation").desired_width(f32::INFINITY),
    );
}

/// A box for each of some names, ticked if a list has it.
fn ticks<'a>(ui: &mut Ui, label: &str, all: impl Iterator<Item = &'a String>, list: &mut Vec<String>) {
    heading(ui, label);
    ui.horizontal_wrapped(|ui| {
        for name in all {
            let mut on = list.iter().any(|each| same_word(each, name));
            if ui.checkbox(&mut on, name).changed() {
                list.retain(|each| !same_word(each, name));
                list.extend(on.then(|| name.clone()));
            }
        }
    });
}

fn among(ui: &mut Ui, label: &str, value: &mut String, all: impl Iterator<Item = String>) {
    labelled(ui, label, |ui| menu(ui, value, &value.clone(), all.map(|name| (name.clone(), name))));
}

pub fn power(ui: &mut Ui, war: &mut War, index: usize) {
    if let Some(new) = name(ui, &war.powers[index].name, false) {
        war.rename_power(index, &new);
    }
    let (year, names) = (war.year, Vec::from_iter(war.powers.iter().map(|power| power.name.clone())));
    let power = &mut war.powers[index];
    let own = war.provinces.iter().filter(|province| same_word(&province.power, &names[index]));
    among(ui, "Capital", &mut power.capital, own.map(|province| province.name.clone()));
    written(ui, "Colour", &mut power.colour, "#2456a8");
    written(ui, "Coat", &mut power.coat, "its colour");
    let tongues = TONGUES.iter().map(|tongue| (Some(tongue.name.clone()), tongue.name.clone()));
    let shown = power.tongue.clone().unwrap_or("As its towns".into());
    labelled(ui, "Names", |ui| {
        menu(ui, &mut power.tongue, &shown, [(None, "As its towns".into())].into_iter().chain(tongues))
    });
    choice(ui, "Promotes by", &mut power.promotes_by, &[Promotion::Merit, Promotion::Influence]);
    number(ui, "Training", &mut power.training, -9..=9, "");
    number(ui, "Morale", &mut power.morale, -9..=9, "");
    optional(ui, "Treasury", &mut power.treasury, -MOST_MONEY..=MOST_MONEY, "usual");
    heading(ui, "Its ruler");
    words(ui, "Title", &mut power.ruler.title, "an invented one");
    words(ui, "Ruler", &mut power.ruler.name, "an invented one");
    tick(ui, &mut power.ruler.woman, "A woman");
    optional(ui, "Born", &mut power.ruler.born, year - 100..=year, "diced");
    written(ui, "Ratings", &mut power.ruler.ratings, "Pa7 HP7 FP7 Si7 Au7 Am7");
    let others = || names.iter().filter(|name| **name != names[index]);
    ticks(ui, "Allies", others(), &mut power.allies);
    ticks(ui, "Rivals", others(), &mut power.rivals);
    ticks(ui, "It begins at war with", others(), &mut power.enemies);
    heading(ui, "Officers");
    cards(ui, &mut power.officers, |ui, man| {
        words(ui, "Officer", &mut man.name, "");
        choice(ui, "Rank", &mut man.rank, &Rank::ALL);
        optional(ui, "Born", &mut man.born, year - 100..=year, "diced");
        written(ui, "Ratings", &mut man.ratings, "S7 C7 O7 D7 I7 T7");
        optional(ui, "Reputation", &mut man.reputation, 2..=12, "diced");
        tick(ui, &mut man.sovereign, "He is the ruler");
    });
    if ui.button("Add an officer").clicked() {
        power.officers.push(General::default());
    }
    faded(ui, format!("It lists {} regiments. The rest of its army is invented.", power.regiments.len()));
}

pub fn province(ui: &mut Ui, war: &mut War, index: usize) {
    if let Some(new) = name(ui, &war.provinces[index].name, false) {
        war.rename_province(index, &new);
    }
    let mut owner = war.provinces[index].power.clone();
    among(ui, "Power", &mut owner, war.powers.iter().map(|power| power.name.clone()));
    war.give(index, &owner);
    let province = &mut war.provinces[index];
    number(ui, "Men", &mut province.men, 0..=100_000, "");
    number(ui, "Money", &mut province.money, 0..=100_000, " a year");
    tick(ui, &mut province.fortress, "A fortress");
    heading(ui, "Claimed by");
    for power in war.powers.iter_mut().filter(|power| !same_word(&power.name, &owner)) {
        let mut on = power.claims.iter().any(|claim| same_word(claim, &province.name));
        if ui.checkbox(&mut on, &power.name).changed() {
            power.claims.retain(|claim| !same_word(claim, &province.name));
            power.claims.extend(on.then(|| province.name.clone()));
        }
    }
}
