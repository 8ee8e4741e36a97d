//! A message to the user, over everything else.

use bevy_egui::egui;

use crate::umpire::errands::Account;
use crate::viewer::{session::FileTasks, theme};

pub fn draw(context: &egui::Context, notice: &mut Option<String>) {
    let Some(words) = notice.clone() else { return };
    let area =
        egui::Area::new("notice".into()).order(egui::Order::Foreground).anchor(egui::Align2::CENTER_TOP, [0.0, 64.0]);
    area.show(context, |ui| {
        theme::card().stroke((1.5, theme::GOLD)).inner_margin(14).show(ui, |ui| {
            ui.set_max_width(560.0);
            ui.label(words);
            if ui.button("Close").clicked() {
                *notice = None;
            }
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
                    ui.add(egui::ProgressBar::new(share).fill(theme::GOLD).desired_width(220.0));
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
