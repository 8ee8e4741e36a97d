//! The layout for a small screen: the field, with the caption and the clock, and one sheet for all the rest.

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    panels::{self, dispatches, top_bar, transport, widgets::toggle},
    session::{FileTasks, Page, Selection, Session, Settings},
    theme,
};

/// Of the screen's longer side: for reading, and for a player's desk.
const SHEET: [f32; 2] = [0.5, 0.58];

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Armies,
    /// The inspector, the desk or one of the umpire's pages.
    Page,
}

#[derive(Default)]
pub struct Phone {
    sheet: Option<Sheet>,
    /// What there was to read in the last frame. The sheet opens when that changes.
    subject: Option<(Option<Selection>, Page, bool)>,
}

impl Phone {
    pub fn panels(&mut self, ui: &mut Ui, session: &mut Session, files: &mut FileTasks, settings: &mut Settings) {
        let subject = (session.selection, session.page, session.turn.is_some());
        if self.subject.replace(subject) != Some(subject) && subject != (None, Page::Inspector, false) {
            self.sheet = Some(Sheet::Page);
        }
        let screen = ui.available_size();
        let fixed =
            |panel: egui::Panel, size, margin| panel.resizable(false).exact_size(size).frame(theme::panel(10, margin));
        fixed(egui::Panel::top("top"), 46.0, 2).show(ui, |ui| top_bar::narrow(ui, session, files, settings));
        if let Some(sheet) = self.sheet {
            let panel =
                if screen.x < screen.y { egui::Panel::bottom("sheet") } else { egui::Panel::right("side sheet") };
            fixed(panel, screen.max_elem() * SHEET[usize::from(session.turn.is_some())], 6).show(ui, |ui| {
                self.tabs(ui, session);
                match sheet {
                    Sheet::Armies => panels::forces(ui, session),
                    Sheet::Page => panels::page(ui, session, files),
                }
            });
        } else {
            fixed(egui::Panel::bottom("tabs"), 40.0, 6).show(ui, |ui| self.tabs(ui, session));
        }
        fixed(egui::Panel::bottom("time"), 48.0, 2).show(ui, |ui| transport::narrow(ui, session));
        if self.sheet.is_none() && session.turn.is_none() {
            let height = if screen.x < screen.y { dispatches::STRIP } else { dispatches::STRIP * 0.7 };
            fixed(egui::Panel::bottom("caption"), height, 4).show(ui, |ui| dispatches::narrow(ui, session, settings));
        }
    }

    fn tabs(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if toggle(ui, self.sheet == Some(Sheet::Armies), "Armies").clicked() {
                self.sheet = Some(Sheet::Armies);
            }
            let pages: &[_] = match session.turn {
                Some(_) => &[(Page::Inspector, "Desk")],
                None => &[(Page::Inspector, "Inspector"), (Page::Intervene, "Umpire")],
            };
            for &(page, name) in pages {
                let is_open =
                    self.sheet == Some(Sheet::Page) && (page == Page::Inspector) == (session.page == Page::Inspector);
                if toggle(ui, is_open, name).clicked() {
                    (self.sheet, session.page) = (Some(Sheet::Page), page);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.sheet.take_if(|_| toggle(ui, false, "Hide").clicked());
            });
        });
    }
}
