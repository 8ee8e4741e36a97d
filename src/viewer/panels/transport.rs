//! Play, speed, steps, the director, automatic pauses and bookmarks.

use bevy_egui::egui::{
    self, Rect, Sense, Shape, Stroke, Ui,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::widgets::{faded, link, tick, toggle};
use crate::{
    report::topic::Topic,
    viewer::{
        session::{Session, Settings},
        theme,
    },
};

const WIDTH: f32 = 236.0;

pub fn draw(ui: &mut Ui, session: &mut Session, settings: &mut Settings) {
    play_button(ui, session);
    ui.allocate_ui(vec2(WIDTH, 76.0), |ui| {
        ui.vertical(|ui| {
            ui.set_width(WIDTH);
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(6.0, 1.0), vec2(5.0, 5.0));
            ui.horizontal(|ui| {
                for (sign, by, hint) in [("−", -1, "Slower (Down)"), ("+", 1, "Faster (Up)")] {
                    if ui.button(sign).on_hover_text(hint).clicked() {
                        session.playhead.change_speed(by);
                    }
                }
                ui.label(theme::text(session.playhead.speed_in_words(), theme::regular(15.0), theme::INK));
            });
            ui.horizontal(|ui| {
                for (sign, by, hint) in [("‹", -5.0, "Five steps back (Left)"), ("›", 5.0, "Five steps on (Right)")]
                {
                    if ui.add(egui::Button::new(sign).min_size(vec2(21.0, 0.0))).on_hover_text(hint).clicked() {
                        session.step(by);
                    }
                }
                if link(ui, theme::text("Next decision »", theme::regular(16.0), theme::BLUE)) {
                    session.next_decision();
                }
            });
            ui.horizontal(|ui| {
                if toggle(ui, session.directed, "Director")
                    .on_hover_text("Hurries through marches and nights, and slows for the crisis (D)")
                    .clicked()
                {
                    session.toggle_director();
                }
                let menu = |name| {
                    MenuButton::new(theme::text(name, theme::regular(15.0), theme::INK))
                        .config(MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside))
                };
                menu("Pause on").ui(ui, |ui| {
                    Topic::ALL.into_iter().for_each(|topic| tick(ui, &mut settings.pause_on, topic, true, topic.name()))
                });
                menu("Bookmarks").ui(ui, |ui| bookmarks(ui, session));
            });
        });
    });
}

/// On a small screen: one row, with a plain slider for the timeline.
pub fn narrow(ui: &mut Ui, session: &mut Session) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        play_button(ui, session);
        if ui.available_width() > 300.0 && toggle(ui, session.directed, "Director").clicked() {
            session.toggle_director();
        }
        if toggle(ui, false, "Decision »").clicked() {
            session.next_decision();
        }
        let (mut time, lasts) = (session.playhead.time, session.playback.recording.setting.scenario.lasts.0);
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        if ui.add(egui::Slider::new(&mut time, 0.0..=lasts.as_f32()).show_value(false).trailing_fill(true)).changed() {
            session.seek(time);
        }
    });
}

fn bookmarks(ui: &mut Ui, session: &mut Session) {
    ui.set_min_width(220.0);
    if ui
        .button(if session.bookmarks.contains(&session.now()) { "Remove this one" } else { "Mark this moment" })
        .clicked()
    {
        session.toggle_bookmark();
    }
    let narrator = session.playback.narrator();
    let chosen = session
        .bookmarks
        .iter()
        .filter(|&&time| ui.button(format!("{}, {}", narrator.day(time), narrator.clock(time))).clicked())
        .last();
    match chosen.copied() {
        Some(time) => session.pause_at(time),
        None if session.bookmarks.is_empty() => faded(ui, "B marks a moment too."),
        None => {}
    }
}

fn play_button(ui: &mut Ui, session: &mut Session) {
    let (rect, response) = ui.allocate_exact_size(vec2(44.0, 44.0), Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::Button,
            true,
            if session.playhead.playing { "Pause" } else { "Play" },
        )
    });
    let (painter, centre) = (ui.painter(), rect.center());
    painter.circle_filled(centre, 18.0, if response.hovered() { theme::GOLD } else { theme::INK });
    if session.playhead.playing {
        for side in [-4.0, 4.0] {
            painter.rect_filled(Rect::from_center_size(centre + vec2(side, 0.0), vec2(4.5, 15.0)), 0.0, theme::CARD);
        }
    } else {
        painter.add(Shape::convex_polygon(
            [(-5.0, -9.0), (10.0, 0.0), (-5.0, 9.0)].map(|(x, y)| centre + vec2(x, y)).into(),
            theme::CARD,
            Stroke::NONE,
        ));
    }
    if response.on_hover_text("Play or pause (Space)").clicked() {
        session.toggle_play();
    }
}
