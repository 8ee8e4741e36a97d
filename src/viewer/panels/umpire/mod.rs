//! The umpire's pages: interventions, odds, lines of history, the table, dice and notes.

mod chamber;
mod dice;
mod intervene;
mod lines;
mod notes;
mod odds;
mod plan;

use bevy_egui::egui::{ScrollArea, Ui};

use super::widgets::toggle;
use crate::viewer::session::{FileTasks, Page, Session};

pub fn draw(ui: &mut Ui, session: &mut Session, files: &mut FileTasks) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 3.0);
        for page in [Page::Intervene, Page::Plan, Page::Odds, Page::Lines, Page::Tabletop, Page::Dice, Page::Notes] {
            if toggle(ui, session.page == page, &format!("{page:?}")).clicked() {
                (session.page, session.aiming) = (page, false);
            }
        }
        if toggle(ui, false, "×").on_hover_text("Back to the inspector (Escape)").clicked() {
            (session.page, session.aiming) = (Page::Inspector, false);
        }
    });
    ui.add_space(4.0);
    ScrollArea::vertical().id_salt(session.page as u8).auto_shrink(false).show(ui, |ui| match session.page {
        Page::Intervene => intervene::draw(ui, session),
        Page::Plan => plan::draw(ui, session),
        Page::Odds => odds::draw(ui, session),
        Page::Lines => lines::draw(ui, session),
        Page::Tabletop => super::tabletop::draw(ui, session, files),
        Page::Dice => dice::draw(ui, session),
        Page::Chamber => chamber::draw(ui, session),
        Page::Notes | Page::Inspector => notes::draw(ui, session),
    });
}
