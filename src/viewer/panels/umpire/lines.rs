//! The lines of history, and two of them side by side.

use bevy_egui::egui::{Grid, Ui};

use crate::{
    report::words::{capital, count, toll},
    scenario::cast::SideId,
    viewer::{
        panels::widgets::{faded, heading, plain, toggle},
        session::{Playback, Session},
        theme,
    },
};

fn name(playback: &Playback) -> &str {
    if playback.line.is_empty() { "As the dice first fell" } else { &playback.line }
}

pub fn draw(ui: &mut Ui, session: &mut Session) {
    heading(ui, "This line");
    plain(ui, name(&session.playback));
    if let Some((other, _)) = session.compared.map(|line| &session.lines[line]) {
        heading(ui, "Against the other, now");
        faded(ui, "Purple outlines show where the troops stand in the other line.");
        figures(ui, session, other);
        ui.checkbox(&mut session.forms.endings_shown, "Show how each ends");
        for (title, playback) in [("This line ends", &session.playback), ("The other ends", other)]
            .into_iter()
            .filter(|_| session.forms.endings_shown)
        {
            heading(ui, title);
            let Some(outcome) = &playback.recording.outcome else { return faded(ui, "It is still being fought.") };
            let verdict = outcome.winner.as_ref().map_or("a draw".into(), |winner| format!("victory for {winner}"));
            plain(
                ui,
                format!(
                    "{} {}. {}: {verdict}.",
                    playback.narrator().date(outcome.minutes),
                    playback.narrator().clock(outcome.minutes),
                    outcome.reason
                ),
            );
            outcome.sides.iter().for_each(|side| faded(ui, toll(side)));
        }
    }
    heading(ui, "Other lines");
    if session.lines.is_empty() {
        faded(ui, "There are none yet. Intervene, or ask what if an officer had chosen otherwise.");
    }
    for line in 0..session.lines.len() {
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            plain(ui, name(&session.lines[line].0));
            ui.horizontal(|ui| {
                if toggle(ui, false, "Switch to it").clicked() {
                    session.switch_to(line);
                }
                if toggle(ui, session.compared == Some(line), "Compare").clicked() {
                    session.compared = Some(line).filter(|_| session.compared != Some(line));
                }
            });
        });
    }
}

fn figures(ui: &mut Ui, session: &Session, other: &Playback) {
    Grid::new("figures").spacing([16.0, 3.0]).show(ui, |ui| {
        for side in SideId::BOTH {
            let journals = [&session.playback, other].map(|playback| &playback.recording.journal);
            let men = [&session.playback.recording, &other.recording].map(|recording| {
                let units = recording.cast.armies(side).flat_map(|army| recording.serving(army, session.now()));
                units.map(|unit| unit.men).sum::<u32>()
            });
            let morale = journals.map(|journal| {
                journal.morale.at(session.now()).map_or(0.0, |morale| f32::from(morale[side.index()]) / 10.0)
            });
            for (colour, row) in [
                (
                    session.playback.recording.colour(side),
                    [capital(session.playback.narrator().side(side)), "this".into(), "the other".into()],
                ),
                (theme::INK, ["Men in the ranks".into(), count(men[0]), count(men[1])]),
                (theme::INK, ["Mean Morale".into(), format!("{:.1}", morale[0]), format!("{:.1}", morale[1])]),
            ] {
                row.into_iter().for_each(|cell| drop(ui.label(theme::text(cell, theme::regular(15.0), colour))));
                ui.end_row();
            }
        }
    });
}
