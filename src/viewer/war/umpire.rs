//! The umpire's changes to a war: those that suit whatever is chosen.

use bevy_egui::egui::Ui;

use super::game::Game;
use crate::{
    viewer::panels::widgets::faded,
    war::{report::lives::Subject, scenario::format::Change},
};

/// Of a year's revenue.
const A_GIFT: u32 = 2;

pub fn draw(ui: &mut Ui, game: &mut Game) {
    let (history, mut chosen) = (game.history.clone(), None);
    let (war, season) = (&history.world.war, history.season_from(game.now()));
    ui.horizontal_wrapped(|ui| {
        if let Some(subject) =
            game.subject.filter(|it| !matches!(it, Subject::Regiment(_)) && season < history.world.end())
        {
            let name = game.reporter().name_of(subject).to_owned();
            let others = || war.powers.iter().map(|power| power.name.clone()).filter(|other| *other != name);
            let mut offer = |ui: &mut Ui, words: &str, change: Change| {
                chosen = ui.button(words).clicked().then_some(change).or(chosen.take());
            };
            ui.menu_button("What if…", |ui| {
                faded(
                    ui,
                    format!("Before {}. The later years are fought again.", history.world.calendar().name(season)),
                );
                let mut each_power = |ui: &mut Ui, words: &str, change: &dyn Fn(String) -> Change| {
                    ui.menu_button(words, |ui| others().for_each(|other| offer(ui, &other.clone(), change(other))));
                };
                let plain = match subject {
                    Subject::Power(power) => {
                        each_power(ui, "It declares war on", &|other| Change::Declare(name.clone(), other));
                        each_power(ui, "It allies itself with", &|other| Change::Ally(name.clone(), other));
                        let gift =
                            history.before(season).owned(power).map(|id| history.world[id].money).sum::<u32>() / A_GIFT;
                        vec![
                            ("It makes peace", Change::Peace(name.clone())),
                            ("It has a new ruler", Change::Depose(name.clone())),
                            ("It gains half a year's revenue", Change::Pay(name.clone(), gift as i32)),
                        ]
                    }
                    Subject::Man(_) => vec![
                        ("He has the command", Change::Appoint(name.clone())),
                        ("He dies", Change::Kill(name.clone())),
                    ],
                    _ => {
                        each_power(ui, "It is claimed by", &|power| Change::Claim(power, name.clone()));
                        each_power(ui, "It is ceded to", &|power| Change::Cede(name.clone(), power));
                        Vec::new()
                    }
                };
                plain.into_iter().for_each(|(words, change)| offer(ui, words, change));
            });
        }
        if !game.earlier.is_empty() && ui.button("Undo the last change").clicked() {
            game.undo();
        }
    });
    chosen.into_iter().for_each(|change| game.change(change));
}
