//! A message to the user, over everything else.

use bevy_egui::egui;

use crate::{
    platform::files,
    umpire::errands::Account,
    viewer::{
        session::{FileTasks, Place, Session},
        theme,
    },
};

pub fn draw(context: &egui::Context, notice: &mut Option<String>) {
    let Some(words) = notice.clone() else { return };
    let area =
        egui::Area::new("notice".into()).order(egui::Order::Foreground).anchor(egui::Align2::CENTER_TOP, [0.0, 64.0]);
    area.show(context, |ui| {
        theme::card().stroke((1.5, theme::GOLD)).inner_margin(14).show(ui, |ui| {
            ui.set_max_width((context.content_rect().width() - 50.0).min(560.0));
            ui.label(files::as_the_user_knows_them(&words));
            if ui.button("Close").clicked() {
                *notice = None;
            }
        });
    });
}

/// In place of all else, so that a player sees nothing before he is back at his desk.
pub fn catching_up(ui: &mut egui::Ui, session: &Session, share: f32) {
    let (narrator, at) = (session.playback.narrator(), session.playhead.furthest);
    egui::CentralPanel::default().show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.36);
            ui.label(theme::text(&narrator.setting.scenario.title, theme::bold(28.0), theme::INK));
            let words = format!("Catching up to {}, {}", narrator.day(at), narrator.clock(at));
            ui.label(theme::text(words, theme::italic(17.0), theme::FADED));
            ui.add(egui::ProgressBar::new(share).fill(theme::GOLD).desired_width(260.0).desired_height(8.0));
        })
    });
}

/// For one who has come by a link, and might take it for the game that the dice gave.
pub fn changed_history(context: &egui::Context, map: egui::Rect, session: &mut Session, files: &mut FileTasks) {
    if !session.offers_the_original || session.notice.is_some() {
        return;
    }
    let area = egui::Area::new("changed".into())
        .pivot(egui::Align2::CENTER_TOP)
        .fixed_pos(map.center_top() + egui::vec2(0.0, 8.0));
    area.show(context, |ui| {
        theme::card().stroke((1.5, theme::GOLD)).show(ui, |ui| {
            ui.set_width((map.width() - 44.0).min(460.0));
            ui.label(format!("History was changed in this link. {}.", session.playback.line.trim_end_matches('.')));
            ui.horizontal(|ui| {
                if ui.button("See the original").clicked() {
                    let place = Place { at: Some(session.now()), camera: session.camera, ..Place::default() };
                    files.fight_again(&session.playback, session.playback.recording.seed, place);
                }
                session.offers_the_original = !ui.button("Stay here").clicked();
            });
        });
    });
}

/// While a chronicle or a film is being made.
pub fn progress(context: &egui::Context, files: &mut FileTasks) {
    let Some((account, share)) = files.writing.as_ref().map(|writing| (writing.account, writing.share)) else { return };
    let area =
        egui::Area::new("writing".into()).order(egui::Order::Foreground).anchor(egui::Align2::CENTER_TOP, [0.0, 56.0]);
    area.show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.horizontal(|ui| {
                if account == Account::Film {
                    ui.label("Drawing the film");
                    ui.add(egui::ProgressBar::new(share).fill(theme::GOLD).desired_width(150.0));
                } else {
                    ui.label("Writing the chronicle…");
                }
                if ui.button("Stop").clicked() {
                    files.writing = None;
                }
            })
        })
    });
}
