//! The editor's bar, keys, tools and list of problems.

use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::{new_game::NewGame, state::Editor, subject::Subject, tool::Tool};
use crate::{
    platform::dialogs,
    report::words::capital,
    scenario::{roster, text::slug},
    viewer::{
        panels::widgets::{faded, link, toggle},
        session::{EditorFile, FileResult, FileTasks},
        theme,
    },
};

impl Editor {
    pub(super) fn handle_keys(&mut self, ui: &Ui, files: &mut FileTasks) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        if pressed(Modifiers::COMMAND, Key::S) > 0 {
            self.save(files, false);
        }
        if pressed(Modifiers::COMMAND, Key::O) > 0 {
            files.open_for_editor();
        }
        if ui.ctx().text_edit_focused() || self.new_game.is_some() || self.roster_import.is_some() {
            return;
        }
        (0..pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) + pressed(Modifiers::COMMAND, Key::Y))
            .for_each(|_| self.draft.redo());
        (0..pressed(Modifiers::COMMAND, Key::Z)).for_each(|_| self.draft.undo());
        self.forget_what_is_gone();
        if pressed(Modifiers::NONE, Key::Delete) + pressed(Modifiers::NONE, Key::Backspace) > 0
            && self.sketch.pop().is_none()
            && self.tool == Tool::Select
        {
            self.remove();
        }
        if !self.sketch.is_empty() && pressed(Modifiers::NONE, Key::Enter) > 0 {
            self.finish_the_line();
        }
        if !egui::Popup::is_any_open(ui.ctx())
            && pressed(Modifiers::NONE, Key::Escape) > 0
            && self.notice.take().is_none()
        {
            self.set_tool(if self.sketch.is_empty() { Tool::Select } else { self.tool });
        }
    }

    fn file_stem(&self) -> String {
        Some(slug(&self.draft.now.title)).filter(|stem| !stem.is_empty()).unwrap_or("untitled".into())
    }

    fn save(&mut self, files: &mut FileTasks, elsewhere: bool) {
        let (known, name) = (self.file.as_ref().filter(|_| !elsewhere).map(|(path, _)| path.clone()), self.file_stem());
        files.spawn(move || {
            let path = known.or_else(|| dialogs::save_as("Save the scenario", "Scenarios", &["ron"], &name))?;
            Some(FileResult::ForEditor(EditorFile::SaveTo(path)))
        });
    }

    pub(super) fn top_bar(&mut self, ui: &mut Ui, files: &mut FileTasks) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            self.open &= !ui.button("Back to the game").clicked();
            self.trying |= toggle(ui, true, "Try it").clicked();
            ui.add_space(16.0);
            if ui.add_enabled(self.draft.can_redo(), egui::Button::new("Redo")).clicked() {
                self.draft.redo();
            }
            if ui.add_enabled(self.draft.can_undo(), egui::Button::new("Undo")).clicked() {
                self.draft.undo();
            }
            ui.add_space(16.0);
            ui.menu_button("Roster", |ui| {
                if ui.button("Read a spreadsheet…").clicked() {
                    files.fetch("Read a roster", "Spreadsheets", &roster::ENDINGS, |path| {
                        roster::open(path)
                            .map(EditorFile::Roster)
                            .map_err(|cause| miette::miette!("{}: {cause}", path.display()))
                    });
                }
                if ui.button("Export these armies…").clicked() {
                    let armies = roster::write::armies_of(&self.draft.now);
                    files.export(&self.file_stem(), move || Ok(armies));
                }
                if ui.button("Save a template to fill in…").clicked() {
                    files.template();
                }
            });
            ui.menu_button("File", |ui| {
                if ui.button("Open…").clicked() {
                    files.open_for_editor();
                }
                for (words, elsewhere) in [("Save", false), ("Save as…", true)] {
                    if ui.button(words).clicked() {
                        self.save(files, elsewhere);
                    }
                }
            });
            if ui.button("New").clicked() {
                self.new_game = Some(NewGame::default());
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let state = match &self.file {
                    Some((path, held)) => format!(
                        "{} {}",
                        if *held == self.draft.now { "saved as" } else { "changed since" },
                        path.file_name().unwrap_or_default().display()
                    ),
                    None => "a draft".into(),
                };
                ui.add(egui::Label::new(theme::text(&self.draft.now.title, theme::bold(22.0), theme::INK)).truncate());
                ui.add(egui::Label::new(theme::text(state, theme::italic(15.0), theme::FADED)).truncate());
            });
        });
    }

    pub(super) fn tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let row = |editor: &mut Self, ui: &mut Ui, tools: &[Tool]| {
            ui.horizontal_wrapped(|ui| {
                for &tool in tools {
                    if toggle(ui, editor.tool == tool, &tool.name()).clicked() {
                        editor.set_tool(tool);
                    }
                }
            });
        };
        row(self, ui, &Tool::all(self.draft.now.kind));
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.label("For");
            for side in 0..2 {
                let name: String = self.draft.now.sides[side].name.chars().take(12).collect();
                if ui
                    .radio(self.side == side, theme::text(name, theme::bold(15.0), [theme::BLUE, theme::RED][side]))
                    .clicked()
                {
                    self.choose(Subject::Side(side));
                }
            }
        });
        let campaign = self.draft.now.is_campaign();
        row(self, ui, &[Tool::Officer, Tool::Objective, Tool::Base, Tool::Depot][..3 + usize::from(campaign)]);
        ui.separator();
    }

    pub(super) fn problems(&mut self, ui: &mut Ui) {
        faded(ui, self.tool.advice());
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for (subject, message) in self.checker.problems.iter().take(100).cloned().collect::<Vec<_>>() {
                if link(ui, theme::text(format!("{}.", capital(&message)), theme::regular(15.0), theme::RED)) {
                    self.choose(subject);
                    self.forget_what_is_gone();
                    self.look_at_the_chosen();
                }
            }
            if self.checker.problems.is_empty() && self.checker.setting.is_some() {
                ui.label(theme::text("Nothing is amiss. It is ready to be tried.", theme::regular(15.0), theme::GREEN));
            }
        });
    }
}
