//! Lays out the window for a war that is being watched.

use bevy_egui::egui::{self, Key, Ui};

use super::{bars, board::Board, game::Game, pages, umpire};
use crate::{
    rules::{Minutes, measure::least},
    viewer::{panels::widgets::plain, screen::is_small, session::FileTasks, theme},
    war::{
        report::{Reporter, lives::Subject},
        time::SeasonId,
    },
};

/// In units of the drawing: from an army or a battle, for a click to mean it.
const REACH: f32 = 16.0;
/// The armies are drawn where they are every so often.
const A_STEP: Minutes = Minutes::new(3 * 60);

fn map(ui: &mut Ui, game: &mut Game, board: &mut Board, files: &mut FileTasks) {
    let (history, now) = (game.history.clone(), game.now());
    let (calendar, tenures) = (history.world.calendar(), history.tenures(now));
    // The year's marches stay on the map until the next spring.
    let year = (calendar.year(calendar.season_at(now)) - calendar.first_year) as u16;
    let since = calendar.begins(SeasonId::spring_after(year));
    let is_moving = history.campaigns().any(|(_, campaign)| campaign.is_under_way(now));
    let shown = (history.events_until(now).count(), since.whole(), is_moving.then(|| now.whole() / A_STEP.whole()));
    let province = if let Some(Subject::Province(id)) = game.subject { Some(id) } else { None };
    let (held, also_held, told) = (tenures.clone(), tenures.clone(), history.clone());
    let response = board.draw(
        ui,
        (egui::Id::new((&tenures, province)), move |map| map.borders(&held, |id| Some(id) == province)),
        (egui::Id::new((shown, game.earlier.len())), move |map| {
            map.overlay(Some(Reporter(&told)), &also_held, [since, now])
        }),
    );
    let Some(place) = response.hover_pos().or(response.interact_pointer_pos()).map(|at| board.place(at)) else {
        return;
    };
    let marks = board.map.marks(game.reporter(), since, now);
    let mark = least(marks, |(at, ..)| at.distance(place)).filter(|(at, ..)| at.distance(place) < REACH);
    let under = history.world.land.province_at(board.map.point(place));
    match (mark, response.clicked()) {
        (Some((_, id, at)), true) => game.go_down(id, at, files),
        (Some((_, id, _)), false) => {
            let words = format!("Go down to {}", history[id].scenario.title);
            response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(words);
        }
        (None, true) => game.subject = under.map(Subject::Province),
        (None, false) => {}
    }
}

fn warning(ui: &mut Ui, game: &mut Game, files: &mut FileTasks) {
    let Some((words, campaign)) = game.stopped.clone() else { return };
    theme::card().fill(theme::HIGHLIGHT).show(ui, |ui| {
        ui.set_width(ui.available_width());
        plain(ui, words);
        ui.horizontal_wrapped(|ui| {
            if let Some(id) = campaign.filter(|_| ui.button("Go down to it").clicked()) {
                game.go_down(id, game.now() - game.history[id].from_minute, files);
            }
            if ui.button("Go on").clicked() {
                game.toggle_play();
            }
        });
    });
}

fn keys(ui: &Ui, game: &mut Game) {
    let pressed = |key| !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(key));
    match () {
        _ if pressed(Key::Space) => game.toggle_play(),
        _ if pressed(Key::ArrowRight) => bars::step(game, true),
        _ if pressed(Key::ArrowLeft) => bars::step(game, false),
        _ if pressed(Key::Escape) => game.subject = None,
        _ => {}
    }
}

/// True if the user wants another war.
pub fn draw(ui: &mut Ui, game: &mut Game, board: &mut Board, files: &mut FileTasks) -> bool {
    keys(ui, game);
    let another =
        egui::Panel::top("war's title").frame(theme::panel(16, 6)).show(ui, |ui| bars::top(ui, game, files)).inner;
    egui::Panel::bottom("war's years").frame(theme::panel(16, 6)).show(ui, |ui| bars::timeline(ui, game));
    let is_small = is_small(ui.ctx());
    let page = match is_small {
        true => egui::Panel::bottom("war's sheet").exact_size(ui.available_height() / 2.0),
        false => {
            let powers = egui::Panel::left("powers").resizable(false).exact_size(210.0).frame(theme::panel(14, 8));
            powers.show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| pages::powers(ui, game)));
            egui::Panel::right("war's page").exact_size(370.0)
        }
    };
    page.resizable(false).frame(theme::panel(16, 10)).show(ui, |ui| {
        warning(ui, game, files);
        umpire::draw(ui, game);
        egui::ScrollArea::vertical().id_salt(game.subject.map(|it| format!("{it:?}"))).auto_shrink(false).show(
            ui,
            |ui| {
                if is_small && game.subject.is_none() {
                    egui::CollapsingHeader::new("The powers").show(ui, |ui| pages::powers(ui, game));
                }
                pages::page(ui, game, files)
            },
        );
    });
    egui::CentralPanel::no_frame().show(ui, |ui| map(ui, game, board, files));
    another
}
