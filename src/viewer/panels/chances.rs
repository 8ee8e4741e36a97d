//! Each side's chances: as a band along the timeline, and for a what-if beside those of the line that it left.

use bevy_egui::egui::{self, Align2, Color32, Mesh, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::widgets::{faded, prose, toggle};
use crate::{
    report::{Narrator, words::capital},
    rules::{Minutes, measure::least},
    scenario::cast::SideId,
    umpire::{
        forecast::{Future, share},
        odds::wilson,
    },
    viewer::{
        session::{Session, Settings, StudyKind, WHAT_IF_TAKES, chances::ENOUGH},
        theme,
    },
};

/// Points: the band with the gap under it, and that gap.
const BAND: f32 = 30.0;
const GAP: f32 = 4.0;
/// How strong the colours are with no futures behind them, and with enough.
const STRENGTH: (f32, f32) = (0.45, 0.8);
/// Futures. With fewer, a figure is given only beside its margin.
const WORTH_A_FIGURE: usize = 16;

pub fn height(session: &Session, settings: &Settings) -> f32 {
    if settings.chances && session.may_know_the_odds() { BAND } else { 0.0 }
}

fn shares(futures: &[Future]) -> [f32; 2] {
    SideId::BOTH.map(|side| share(futures, side) as f32)
}

fn in_words(narrator: Narrator, shares: [f32; 2]) -> String {
    let [first, second] =
        SideId::BOTH.map(|side| format!("{} {:.0}%", narrator.side(side), 100.0 * shares[side.index()]));
    let draws = (100.0 * (1.0 - shares[0] - shares[1])).round();
    let drawn = if draws > 0.0 { format!(", drawn {draws:.0}%") } else { String::new() };
    format!("{}, {second}{drawn}", capital(&first))
}

/// The odds at the moment shown, once they are worth a figure.
pub fn at_present(session: &Session) -> Option<String> {
    let (playback, moments) = (&session.playback, session.playback.chances.along(session.now()));
    let &(_, shares, futures) = moments.last().filter(|_| session.may_know_the_odds())?;
    (futures.len() >= WORTH_A_FIGURE || !playback.chances.estimates.is_empty())
        .then(|| in_words(playback.narrator(), shares))
}

/// The first side's share hangs from the top, and the second's rises from the foot. Gives the words for the moment
/// pointed at.
pub fn band(
    ui: &Ui,
    session: &Session,
    rect: Rect,
    x: impl Fn(Minutes) -> f32,
    pointer: Option<Pos2>,
) -> Option<String> {
    let (playback, rect, painter) = (&session.playback, rect.with_max_y(rect.bottom() - GAP), ui.painter());
    let watched = session.playhead.furthest.min(playback.recording.journal.until);
    let moments = playback.chances.along(watched);
    let sure = |futures: &[Future]| (futures.len() as f32 / ENOUGH as f32).min(1.0).sqrt();
    let mut points: Vec<_> = moments.iter().map(|&(time, shares, futures)| (x(time), shares, sure(futures))).collect();
    let result = playback.recording.outcome.as_ref().filter(|outcome| outcome.minutes <= watched && !points.is_empty());
    points.extend(result.map(|outcome| {
        let won = |side: usize| f32::from(u8::from(outcome.winner.as_ref() == Some(&outcome.sides[side].name)));
        (x(outcome.minutes), [0, 1].map(won), 1.0)
    }));
    painter.rect_filled(rect.with_max_x(x(watched)), 0.0, theme::RULE.gamma_multiply(0.4));
    for (side, edge, inward) in [(SideId(0), rect.top(), rect.height()), (SideId(1), rect.bottom(), -rect.height())] {
        let (mut mesh, colour) = (Mesh::default(), playback.recording.colour(side));
        let inner = |&(x, shares, _): &(f32, [f32; 2], f32)| pos2(x, edge + inward * shares[side.index()]);
        for (point, n) in points.iter().zip(0..) {
            let colour = colour.gamma_multiply(egui::lerp(STRENGTH.0..=STRENGTH.1, point.2));
            [pos2(point.0, edge), inner(point)].into_iter().for_each(|at| mesh.colored_vertex(at, colour));
            if n > 0 {
                mesh.add_triangle(2 * n - 2, 2 * n - 1, 2 * n);
                mesh.add_triangle(2 * n - 1, 2 * n, 2 * n + 1);
            }
        }
        painter.add(mesh);
        painter.line(points.iter().map(inner).collect(), (1.0, theme::PAPER));
    }
    painter.hline(rect.left()..=x(watched), rect.center().y, (0.6, theme::PAPER.gamma_multiply(0.7)));
    painter.text(rect.left_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, "odds", theme::italic(13.0), theme::FADED);

    let words = |&(time, shares, futures): &(Minutes, [f32; 2], &[Future])| {
        let (narrator, wins) = (playback.narrator(), futures.iter().filter(|future| future.winner == Some(SideId(0))));
        let (low, high) = wilson(wins.count(), futures.len());
        let basis = match futures.len() {
            0 => "By the map exercise, until futures have been fought".into(),
            count => format!("From {count} futures, good to {:.0} points", 50.0 * (high - low)),
        };
        format!("At {}: {}. {basis}.", narrator.when(time, session.now()), in_words(narrator, shares))
    };
    if let Some(latest) = moments.last() {
        ui.interact(rect, "chances".into(), Sense::empty())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words(latest)));
        let text = painter.layout_no_wrap(in_words(playback.narrator(), latest.1), theme::regular(14.0), theme::FADED);
        let at = pos2(x(watched) + 8.0, rect.center().y - text.size().y / 2.0);
        if at.x + text.size().x < rect.right()
            && (latest.2.len() >= WORTH_A_FIGURE || !playback.chances.estimates.is_empty())
        {
            painter.galley(at, text, theme::FADED);
        }
    }
    let pointer = pointer.filter(|&pointer| rect.contains(pointer) && pointer.x <= x(watched))?;
    least(&moments, |&&(time, ..)| (x(time) - pointer.x).abs()).map(words)
}

/// A card, for as long as this line has one.
pub fn what_if(ui: &mut Ui, session: &mut Session) {
    let study = session.playback.forecaster.study(StudyKind::WhatIf).filter(|_| session.may_know_the_odds());
    let Some(forecast) = study.map(|study| study.forecasts().pop()) else { return };
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            prose(ui, "What it does to the odds", theme::bold(16.0), theme::INK);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let forecaster = &mut session.playback.forecaster;
                if toggle(ui, false, "×").on_hover_text("Put this away").clicked() {
                    forecaster.forget(StudyKind::WhatIf);
                }
                if forecaster.progress().is_none() && ui.button("Sharpen").clicked() {
                    forecaster.work(StudyKind::WhatIf, None, WHAT_IF_TAKES);
                }
            });
        });
        let Some(forecast) = forecast.filter(|forecast| forecast.futures.len() >= WORTH_A_FIGURE) else {
            return faded(ui, "The first futures are being fought.");
        };
        for (line, futures) in [("As it was", &forecast.futures), ("Now", &forecast.others)] {
            let words = format!("{line}: {}", in_words(session.playback.narrator(), shares(futures)));
            prose(ui, words, theme::regular(15.0), theme::INK);
            split_bar(ui, shares(futures), SideId::BOTH.map(|side| session.playback.recording.colour(side)));
        }
        faded(ui, forecast.margin());
    });
    ui.add_space(4.0);
}

fn split_bar(ui: &mut Ui, shares: [f32; 2], colours: [Color32; 2]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    ui.painter().rect_filled(rect, 0.0, theme::RULE);
    ui.painter().rect_filled(rect.with_max_x(rect.left() + rect.width() * shares[0]), 0.0, colours[0]);
    ui.painter().rect_filled(rect.with_min_x(rect.right() - rect.width() * shares[1]), 0.0, colours[1]);
}
