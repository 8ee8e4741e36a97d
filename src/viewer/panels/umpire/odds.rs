//! The odds from this moment, and the game's turning points.

use std::time::Duration;

use bevy_egui::egui::{ProgressBar, Ui};

use crate::{
    recording::Recording,
    report::words::{capital, count},
    rules::Minutes,
    scenario::cast::SideId,
    umpire::forecast::{Forecast, Study, share},
    viewer::{
        panels::{
            inputs::choose,
            widgets::{entry, faded, heading, link, plain, prose},
        },
        session::{Session, StudyKind},
        theme,
    },
};

const BUDGETS: [(&str, u64); 3] = [("Half a minute", 30), ("Two minutes", 120), ("Ten minutes", 600)];

pub fn draw(ui: &mut Ui, session: &mut Session) {
    choose(ui, "at a time", &mut session.forms.budget, &BUDGETS.map(|(words, _)| words));
    let forecasts = section(ui, session, StudyKind::Odds, ("From this moment", "Reckon the odds"), Study::odds);
    forecasts.iter().for_each(|forecast| odds(ui, session, forecast));

    for forecast in section(
        ui,
        session,
        StudyKind::TurningPoints,
        ("Turning points so far", "Replay them the other way"),
        Study::turning_points,
    ) {
        let (narrator, Some((id, otherwise))) = (session.playback.narrator(), forecast.otherwise.clone()) else {
            continue;
        };
        let Some(event) = session.playback.recording.journal.event(id) else { continue };
        let (shown, tried) = theme::card()
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                let shown = entry(
                    ui,
                    &narrator.when(forecast.minute, session.now()),
                    &narrator.sentence(event),
                    narrator.side_of(event).map_or(theme::INK, |side| session.playback.recording.colour(side)),
                );
                prose(
                    ui,
                    forecast.verdict(narrator),
                    theme::regular(14.0),
                    if forecast.is_noise() { theme::FADED } else { theme::INK },
                );
                (shown, link(ui, theme::text("Watch it go the other way »", theme::regular(14.5), theme::BLUE)))
            })
            .inner;
        if shown {
            session.go_to(id);
        }
        if tried {
            session.intervene(forecast.minute - session.playback.recording.setting.step(), otherwise);
        }
    }
}

/// Its heading and its buttons. Gives what has been found so far.
pub(super) fn section(
    ui: &mut Ui,
    session: &mut Session,
    kind: StudyKind,
    (title, begin): (&str, &str),
    study: impl FnOnce(&Recording, Minutes) -> Study,
) -> Vec<Forecast> {
    heading(ui, title);
    let (now, watched, playback) =
        (session.now(), session.playhead.furthest.min(session.playback.recording.journal.until), &mut session.playback);
    let (budget, progress) = (Duration::from_secs(BUDGETS[session.forms.budget].1), playback.forecaster.progress());
    ui.horizontal(|ui| match progress {
        Some((busy, share)) if busy == kind => {
            if ui.button("Cancel").clicked() {
                playback.forecaster.cancel();
            }
            ui.add(ProgressBar::new(share).fill(theme::GOLD).desired_height(8.0));
        }
        _ => {
            if progress.is_some_and(|(busy, _)| busy != StudyKind::WhatIf) {
                ui.disable();
            }
            if ui.button(begin).clicked() {
                playback.forecaster.work(
                    kind,
                    Some(study(
                        &playback.recording,
                        if matches!(kind, StudyKind::Odds | StudyKind::Plan) { now } else { watched },
                    )),
                    budget,
                );
            }
            if playback.forecaster.study(kind).is_some() && ui.button("Sharpen").clicked() {
                playback.forecaster.work(kind, None, budget);
            }
        }
    });
    let Some(study) = playback.forecaster.study(kind) else { return Vec::new() };
    let forecasts = study.forecasts();
    if forecasts.is_empty() && progress.is_none() {
        faded(ui, "Nothing has been found to replay yet.");
    } else if study.next_battle_only {
        faded(ui, "In a campaign, each future is fought only to the end of the next battle.");
    }
    forecasts
}

fn odds(ui: &mut Ui, session: &Session, forecast: &Forecast) {
    let narrator = session.playback.narrator();
    for side in SideId::BOTH {
        let ((low, high), lost) = (forecast.interval(side), forecast.lost(side));
        let [chance, low, high] = [share(&forecast.futures, side), low, high].map(|share| share * 100.0);
        prose(
            ui,
            format!("{}: {chance:.0}% ({low:.0}–{high:.0})", capital(narrator.side(side))),
            theme::bold(16.0),
            session.playback.recording.colour(side),
        );
        plain(
            ui,
            format!(
                "Loses about {} men in all: from {} to {} in four futures of five.",
                count(lost.median),
                count(lost.low),
                count(lost.high)
            ),
        );
    }
    let draws = forecast.futures.iter().filter(|future| future.winner.is_none()).count();
    faded(
        ui,
        format!(
            "{} futures from {}, {draws} of them drawn. The ranges are 95% intervals.",
            forecast.futures.len(),
            narrator.when(forecast.minute, session.now())
        ),
    );
}
