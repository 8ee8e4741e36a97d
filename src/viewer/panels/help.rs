//! The help, and the licences.

use bevy_egui::egui::{self, Ui};

use super::widgets::{entry, faded, link, modal};
use crate::viewer::{
    screen,
    session::{Modal, Session},
    theme,
};

const MOUSE: [(&str, &str); 5] = [
    ("Click", "Inspect a flag, a block, a rider, a name or a dispatch"),
    ("Double-click", "Zoom into a battle, or any place"),
    ("Drag, wheel", "Move and zoom. The wheel zooms the timeline too"),
    ("Right-drag", "Turn and tilt the table"),
    ("Point", "Read what a term of the rules means"),
];

const TOUCH: [(&str, &str); 4] = [
    ("Tap", "Inspect a flag, a block or a rider"),
    ("Drag, pinch", "Move and zoom"),
    ("Two fingers", "Twist to turn the table, and slide to tilt it"),
    ("Decision »", "Go on to the next time that a general makes up his mind"),
];

fn table(ui: &mut Ui, rows: &[(&str, &str)]) {
    egui::Grid::new(rows[0].0).spacing([14.0, 5.0]).show(ui, |ui| {
        for (name, does) in rows {
            ui.add(egui::Label::new(theme::text(*name, theme::bold(15.0), theme::INK)).extend());
            ui.add(egui::Label::new(theme::text(*does, theme::regular(15.0), theme::INK)).extend());
            ui.end_row();
        }
    });
}

pub fn draw(context: &egui::Context, session: &mut Session, keys: impl Iterator<Item = (&'static str, &'static str)>) {
    let rows: Vec<_> = MOUSE.into_iter().chain(keys).collect();
    let closed = modal(context, if screen::is_small(context) { "Help" } else { "Mouse and keys" }, 920.0, |ui| {
        faded(
            ui,
            "You are the umpire. The generals fight by themselves: pause, and click one to read why he did what he did. Every game is saved for you, under Scenarios.",
        );
        ui.add_space(8.0);
        if screen::is_small(context) {
            TOUCH.into_iter().for_each(|(name, does)| _ = entry(ui, name, does, theme::INK));
        } else {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 30.0;
                rows.chunks(rows.len().div_ceil(2)).for_each(|half| drop(ui.vertical(|ui| table(ui, half))));
            });
        }
        ui.add_space(8.0);
        if link(ui, theme::text("Licences and third-party notices »", theme::regular(15.0), theme::BLUE)) {
            session.modal = Some(Modal::Notices);
        }
    });
    session.modal = session.modal.filter(|_| !closed);
}

/// Our own licence, and those of the crates and fonts that the program holds.
pub fn notices(context: &egui::Context, session: &mut Session) {
    const RULE: &str = "\n----------------------------------------\n";
    let closed = modal(context, "Licences", 760.0, |ui| {
        let mut parts = include_str!("../../../assets/notices.txt").split(RULE);
        licence(ui, "MIT: scodit", include_str!("../../../LICENSE"));
        parts.next().into_iter().for_each(|opening| faded(ui, opening.trim()));
        parts.filter_map(|part| part.split_once("\n\n")).for_each(|(users, text)| licence(ui, users, text));
    });
    session.modal = session.modal.filter(|_| !closed);
}

fn licence(ui: &mut Ui, users: &str, text: &str) {
    const HEADING: usize = 90;
    let long = users.len() > HEADING;
    let heading = format!("{}{}", &users[..users.floor_char_boundary(HEADING)], if long { "…" } else { "" });
    egui::CollapsingHeader::new(heading).id_salt(text.as_ptr()).show(ui, |ui| {
        if long {
            ui.label(theme::text(users, theme::regular(14.0), theme::FADED));
        }
        ui.label(theme::text(text.trim(), theme::regular(14.0), theme::INK));
    });
}
