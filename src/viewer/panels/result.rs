//! The result, and what it turned on.

use bevy_egui::egui::{self, Align2, Rect, Ui};

use super::{
    returns,
    widgets::{entry, faded, heading, plain},
};
use crate::{
    journal::EventId,
    platform::seed::fresh_seed,
    recording::is_recording,
    report::{Tense, words},
    rules::Minutes,
    scenario::format::Kind,
    umpire::errands::Account,
    viewer::{
        session::{FileTasks, Modal, Page, Session},
        theme,
    },
};

pub fn draw(context: &egui::Context, map: Rect, session: &mut Session, files: &mut FileTasks) {
    let Some(outcome) =
        session.playback.recording.outcome.clone().filter(|_| session.at_the_end() && !session.result_read)
    else {
        return;
    };
    let area = egui::Area::new("result".into())
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(map.center());
    area.show(context, |ui| {
        theme::card().stroke((1.5, theme::GOLD)).inner_margin(20).show(ui, |ui| {
            ui.set_width((map.width() - 90.0).clamp(300.0, 560.0));
            let verdict = outcome.winner.as_ref().map_or("A draw".into(), |winner| format!("Victory for {winner}"));
            ui.label(theme::text(verdict, theme::bold(28.0), theme::INK));
            ui.label(theme::text(format!("{}.", outcome.reason), theme::italic(17.0), theme::INK));
            let mut chosen = None;
            egui::ScrollArea::vertical()
                .max_height((map.height() - 230.0).max(60.0))
                .min_scrolled_height((map.height() - 230.0).max(60.0))
                .show(ui, |ui| {
                    session.playback.reasons.iter().for_each(|reason| plain(ui, reason));
                    chosen = turning_points(ui, session);
                    heading(ui, "The cost");
                    outcome.sides.iter().for_each(|toll| plain(ui, words::toll(toll)));
                    let reader = session.playback.reader();
                    if reader.narrator.setting.kind() == Kind::Battle {
                        heading(ui, "The return");
                        let rows = reader.return_rows(&reader.return_of_the_day(session.now()), Minutes::ZERO);
                        returns::by_corps(ui, session, &rows);
                    }
                });
            ui.add_space(8.0);
            ui.horizontal_wrapped(|ui| buttons(ui, session, files));
            if let Some((time, cause)) = chosen {
                session.pause_at(time);
                cause
                    .filter(|cause| session.playback.recording.journal.events[cause.index()].minute <= time)
                    .into_iter()
                    .for_each(|cause| session.inspect(cause));
            }
        });
    });
}

/// Gives the beginning of the one that is clicked, and what lay behind it.
fn turning_points(ui: &mut Ui, session: &Session) -> Option<(Minutes, Option<EventId>)> {
    let (reader, mut chosen) = (session.playback.reader(), None);
    for (index, point) in session.playback.story.turning_points(reader).into_iter().enumerate() {
        if index == 0 {
            heading(ui, "Turning points");
        }
        let gainer = if point.gain < 0.0 { point.side.enemy() } else { point.side };
        if entry(
            ui,
            &reader.narrator.when(point.from, session.now()),
            &reader.headline(point),
            reader.recording.colour(gainer),
        ) {
            chosen = Some((point.from, point.cause));
        }
        faded(ui, reader.closing_line(point, Tense::Past));
    }
    chosen
}

fn buttons(ui: &mut Ui, session: &mut Session, files: &mut FileTasks) {
    session.result_read |= ui.button("See the field").clicked();
    if ui.button("Watch again").clicked() {
        session.toggle_play();
    }
    if !is_recording(session.playback.source.as_ref()) && ui.button("Again, with fresh dice").clicked() {
        files.fight_again(&session.playback, fresh_seed(), Default::default());
    }
    if ui.button("Write the chronicle…").clicked() {
        files.write_up(&session.playback, Account::Chronicle);
    }
    if ui.button("Make a film…").clicked() {
        files.write_up(&session.playback, Account::Film);
    }
    if ui.button("What if?").clicked() {
        (session.page, session.result_read) = (Page::Odds, true);
    }
    let is_on_its_own = session.playback.recording.setting.scenario.is_campaign() && !session.is_in_a_war;
    if is_on_its_own
        && ui.button("The next campaign…").on_hover_text("A year on, with the survivors, in the editor").clicked()
    {
        files.sequel(&session.playback);
    }
    if ui.button("Another scenario").clicked() {
        session.modal = Some(Modal::Picker);
    }
}
