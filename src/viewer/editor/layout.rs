//! Lays out the editor's panels and modals, and follows up the changes made in them.

use std::time::Duration;

use bevy_egui::egui::{self, Ui};

use super::{state::Editor, subject::Subject, tool::Tool};
use crate::{
    platform::seed::fresh_seed,
    report::words::sentences,
    viewer::{
        panels::{notice, widgets::modal},
        session::{EditorFile, FileResult, FileTasks, Opened, Playback, SavedGames},
        theme,
    },
};

const AUTOSAVE_EVERY: Duration = Duration::from_millis(700);

impl Editor {
    pub fn draw(&mut self, ui: &mut Ui, files: &mut FileTasks, saved_games: &SavedGames) {
        let context = ui.ctx().clone();
        self.handle_keys(ui, files);
        egui::Panel::top("editor top")
            .exact_size(44.0)
            .frame(theme::panel(16, 4))
            .show(ui, |ui| self.top_bar(ui, files));
        self.forget_what_is_gone();
        egui::Panel::left("tools").resizable(false).exact_size(270.0).frame(theme::panel(10, 8)).show(ui, |ui| {
            self.tools(ui);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.chains_of_command(ui));
        });
        egui::Panel::right("form")
            .resizable(false)
            .exact_size(380.0)
            .frame(theme::panel(14, 8))
            .show(ui, |ui| self.form(ui, files));
        egui::Panel::bottom("problems")
            .resizable(false)
            .exact_size(104.0)
            .frame(theme::panel(14, 6))
            .show(ui, |ui| self.problems(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| self.board(ui));
        self.new_game_modal(&context, files, saved_games);
        self.roster_modal(&context);
        notice::draw(&context, &mut self.notice);

        self.follow_changes(&context, saved_games);
        self.try_it(files, saved_games);
    }

    fn new_game_modal(&mut self, context: &egui::Context, files: &mut FileTasks, saved_games: &SavedGames) {
        let (Some(new_game), mut made) = (&mut self.new_game, None) else { return };
        let closed = modal(context, "A new game", 640.0, |ui| {
            made = new_game.generator(ui, &self.waker);
            ui.separator();
            new_game.starting_points(ui, files, saved_games);
        });
        self.new_game.take_if(|_| closed);
        match made {
            Some((Ok(scenario), watch)) => {
                self.receive(EditorFile::Scenario(Box::new(scenario), None, Vec::new()), saved_games);
                self.save_draft(saved_games);
                self.trying = watch;
            }
            Some((Err(cause), _)) => self.notice = Some(cause),
            None => {}
        }
    }

    fn roster_modal(&mut self, context: &egui::Context) {
        let (Some(import), scenario, mut taken) = (&mut self.roster_import, &mut self.draft.now, false) else { return };
        let map_is_checked = self.checker.setting.as_ref().is_some_and(|setting| setting.scenario.map == scenario.map);
        let closed = modal(context, "The roster", 800.0, |ui| taken = import.draw(ui, scenario, map_is_checked));
        let import = self.roster_import.take_if(|_| closed || taken).filter(|_| taken);
        if let Some(remarks) = import.and_then(|import| import.enlist(scenario)) {
            self.notice = sentences(&remarks[..remarks.len().min(12)]);
            self.choose(Subject::Side(0));
            self.set_tool(Tool::Select);
        }
    }

    /// Has the draft checked, closes a step for undoing, and saves.
    fn follow_changes(&mut self, context: &egui::Context, saved_games: &SavedGames) {
        let dragging = context.input(|input| input.pointer.any_down());
        if !dragging {
            self.checker.update(&self.draft.now);
        }
        // A drag, or a word typed in one field, is one step.
        let focus = context.memory(egui::Memory::focused);
        if !dragging && (!context.text_edit_focused() || context.data(|data| data.get_temp(egui::Id::NULL)) != focus) {
            self.draft.settle();
        }
        focus.into_iter().for_each(|id| context.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, id)));
        if self.saved.1.elapsed() > AUTOSAVE_EVERY {
            self.autosave(saved_games);
        } else if self.saved.0 != self.draft.now {
            context.request_repaint_after(AUTOSAVE_EVERY);
        }
    }

    fn try_it(&mut self, files: &mut FileTasks, saved_games: &SavedGames) {
        if !(self.checker.has_checked(&self.draft.now) && std::mem::take(&mut self.trying)) {
            return;
        }
        match (self.checker.problems.first().cloned(), self.checker.setting.clone()) {
            (None, Some(setting)) => {
                self.save_draft(saved_games);
                let path = saved_games.drafts().map(|drafts| drafts.path_of(self.id));
                let source = path.unwrap_or_default().to_string_lossy().into_owned();
                files.spawn(move || {
                    Some(FileResult::Opened(Box::new(Opened::of(Playback::begin(&setting, source, fresh_seed())))))
                });
            }
            (problem, _) => problem.into_iter().for_each(|(subject, message)| {
                self.choose(subject);
                self.notice = Some(format!("It cannot be fought yet: {message}."));
            }),
        }
    }
}
