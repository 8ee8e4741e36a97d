//! The strip under the map, with the director's words and the latest dispatches; and the list of them all.

use bevy_egui::egui::{self, Align2, Rect, TextWrapMode, Ui, vec2};

use super::widgets::{link, prose, tick};
use crate::{
    report::{story::dispatches::Dispatch, topic::Topic, weight::Weight},
    viewer::{
        session::{Session, Settings},
        theme,
    },
};

pub const STRIP: f32 = 92.0;
const LATEST: usize = 3;

fn so_far<'a>(session: &'a Session, settings: &'a Settings) -> impl DoubleEndedIterator<Item = Dispatch> + 'a {
    let all = session.playback.dispatches_until(session.now()).iter().copied();
    all.filter(|dispatch| !settings.hidden.contains(&dispatch.topic) && session.hears(dispatch))
}

/// In smaller letters, where it would not fit.
fn caption(ui: &mut Ui, session: &Session) {
    let Some(shot) = session.shot() else { return };
    ui.spacing_mut().item_spacing.y = 1.0;
    let title = if ui.available_width() < 420.0 { 18.0 } else { 21.0 };
    ui.add(egui::Label::new(theme::text(&shot.title, theme::bold(title), theme::INK)).truncate());
    let line = shot.words(session.playback.reader(), session.now(), |side| session.is_privy_to(side));
    let fits = |size: &f32| {
        let words = ui.painter().layout(line.clone(), theme::regular(*size), theme::INK, ui.available_width());
        words.size().y <= ui.available_height()
    };
    let font = theme::regular([16.0, 15.0, 14.0].into_iter().find(fits).unwrap_or(13.5));
    egui::ScrollArea::vertical()
        .id_salt("caption")
        .min_scrolled_height(0.0)
        .show(ui, |ui| prose(ui, &line, font, theme::INK));
}

/// For a small screen: the director's words, or while he has none the latest dispatches.
pub fn narrow(ui: &mut Ui, session: &mut Session, settings: &Settings) {
    if session.shot().is_some_and(|shot| !shot.title.is_empty()) {
        return caption(ui, session);
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    let fit = (ui.available_height() / 20.0) as usize;
    latest(ui, session, settings, fit);
}

/// As many as can be given whole in so many `rows`. The newest is given in any case.
fn latest(ui: &mut Ui, session: &mut Session, settings: &Settings, rows: usize) {
    let news = so_far(session, settings)
        .rev()
        .filter(|dispatch| dispatch.weight == Weight::Headline || session.following.is_some());
    let (mut left, playback) = (rows, &session.playback);
    let fitting = news.enumerate().map_while(|(index, dispatch)| {
        let when = playback.narrator().when(dispatch.minute, session.now());
        let stamp = ui.painter().layout_no_wrap(when, theme::regular(15.0), theme::INK).size().x;
        let (words, room) = (playback.story.wording(playback.reader(), &dispatch), ui.available_width() - stamp - 12.0);
        let needed = ui.painter().layout(words, theme::regular(15.0), theme::INK, room).rows.len();
        let fits = needed <= left;
        left = left.saturating_sub(needed);
        (fits || index == 0).then_some((dispatch, if fits { TextWrapMode::Wrap } else { TextWrapMode::Truncate }))
    });
    Vec::from_iter(fitting).into_iter().rev().for_each(|(dispatch, wrap)| line(ui, session, dispatch, wrap));
}

pub fn strip(ui: &mut Ui, session: &mut Session, settings: &Settings) {
    ui.spacing_mut().item_spacing.y = 1.0;
    if session.map_only {
        return caption(ui, session);
    }
    let (whole, share) = (ui.available_rect_before_wrap(), if ui.available_width() < 900.0 { 0.6 } else { 0.5 });
    let (left, right) = whole.split_left_right_at_fraction(share);
    ui.scope_builder(egui::UiBuilder::new().max_rect(left.with_max_x(left.right() - 8.0)), |ui| caption(ui, session));
    ui.scope_builder(egui::UiBuilder::new().max_rect(right), |right| {
        right.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let whose = session
            .following
            .map_or(String::new(), |officer| format!(" of {}", session.playback.narrator().name(officer)));
        let heading = format!(
            "Latest dispatches{whose}  ·  {}",
            if session.all_dispatches { "hide the rest" } else { "show all, or filter" }
        );
        session.all_dispatches ^= link(right, theme::text(heading, theme::italic(13.5), theme::FADED));
        latest(right, session, settings, LATEST);
    });
}

/// Gives the part of the map that it covers.
pub fn list(context: &egui::Context, map: Rect, session: &mut Session, settings: &mut Settings) -> Rect {
    let shown: Vec<_> = so_far(session, settings).collect();
    let area = egui::Area::new("dispatches".into())
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(map.right_bottom() - vec2(12.0, 12.0));
    let card = area.show(context, |ui| {
        theme::card().fill(theme::CARD.gamma_multiply(0.95)).show(ui, |ui| {
            ui.set_width((map.width() * 0.72).clamp(200.0, 760.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal_wrapped(|ui| {
                Topic::ALL.into_iter().for_each(|topic| tick(ui, &mut settings.hidden, topic, false, topic.name()))
            });
            ui.separator();
            let list = egui::ScrollArea::vertical().stick_to_bottom(true).auto_shrink([false, true]);
            let list = list.max_height(map.height() * 0.5).min_scrolled_height(map.height() * 0.5);
            list.show_rows(ui, 18.0, shown.len(), |ui, rows| {
                shown[rows].iter().for_each(|&dispatch| line(ui, session, dispatch, TextWrapMode::Truncate))
            });
        });
    });
    card.response.rect
}

fn line(ui: &mut Ui, session: &mut Session, dispatch: Dispatch, wrap: TextWrapMode) {
    let (playback, faint) = (&session.playback, if dispatch.weight == Weight::Headline { 0.0 } else { 0.6 });
    let colour = dispatch.colour(&playback.recording).unwrap_or(theme::INK).lerp_to_gamma(theme::FADED, faint);
    let clicked = ui.horizontal_top(|ui| {
        ui.label(theme::text(
            playback.narrator().when(dispatch.minute, session.now()),
            theme::regular(15.0),
            theme::FADED,
        ));
        ui.style_mut().wrap_mode = Some(wrap);
        link(ui, theme::text(playback.story.wording(playback.reader(), &dispatch), theme::regular(15.0), colour))
    });
    match (clicked.inner, session.all_dispatches) {
        (true, true) => session.stop_for(dispatch),
        (true, false) => session.inspect(dispatch.id),
        _ => {}
    }
}
