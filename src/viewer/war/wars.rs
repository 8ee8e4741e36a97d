//! All that the window has of wars, and which of it is in front.

use bevy_egui::egui::{self, Ui};

use super::{
    board::Board,
    chooser::Chooser,
    editor::Editor,
    game::{Game, SAVES_EVERY},
    screen,
};
use crate::{
    platform::{clock::Stopwatch, tasks::Waker},
    report::words::sentences,
    viewer::{
        panels::{
            notice,
            widgets::{faded, toggle},
        },
        session::{FileTasks, Modal, Opened, SavedGames, Session, WarFile},
        theme,
    },
    war::event::CampaignId,
};

/// Seconds that one frame may count for.
const LONGEST_FRAME: f32 = 0.5;

#[derive(Clone, Default, PartialEq)]
enum InFront {
    #[default]
    Nothing,
    War,
    Editor,
    /// With its interventions when it was opened.
    Campaign(CampaignId, String),
}

pub struct Wars {
    pub game: Option<(Game, Board)>,
    pub editor: Option<Editor>,
    chooser: Chooser,
    in_front: InFront,
    last_played: Option<Stopwatch>,
    waker: Waker,
}

impl Wars {
    pub fn new(waker: Waker) -> Self {
        let (chooser, in_front) = Default::default();
        Self { game: None, editor: None, chooser, in_front, last_played: None, waker }
    }

    pub fn fills_the_window(&self) -> bool {
        matches!(self.in_front, InFront::War | InFront::Editor)
    }

    pub fn title(&self) -> Option<String> {
        match (&self.in_front, &self.game, &self.editor) {
            (InFront::Editor, _, Some(editor)) => Some(format!("{} - editing - scodit", editor.war.title)),
            (InFront::War, Some((game, _)), _) => {
                let paused = if game.playing {
                    String::new()
                } else {
                    format!(" - paused at {}", game.reporter().calendar().day(game.now()))
                };
                Some(format!("{}{paused} - scodit", game.history.world.war.title))
            }
            _ => None,
        }
    }

    pub fn is_settled(&self) -> bool {
        match self.in_front {
            InFront::Editor => self.editor.as_ref().is_none_or(Editor::is_settled),
            _ => self.game.as_ref().is_none_or(|(game, board)| board.is_finished && !game.is_being_fought()),
        }
    }

    /// Another game has taken the window.
    pub fn leave(&mut self) {
        (self.game, self.editor, self.in_front) = Default::default();
    }

    /// Gives the campaign that is to be shown, if it is one.
    pub fn receive(&mut self, file: WarFile, saved_games: &SavedGames, session: &mut Session) -> Option<Opened> {
        session.modal = session.modal.filter(|_| matches!(file, WarFile::World(_)));
        let notice = &mut session.notice;
        match file {
            WarFile::Game { history, file, at, select } => {
                let board = Board::new(&history.world, &self.waker);
                let mut game = Game::new(*history, file, saved_games.wars(), &self.waker);
                at.into_iter().for_each(|time| game.pause_at(time));
                game.wanted = select;
                (self.game, self.in_front) = (Some((game, board)), InFront::War);
            }
            WarFile::Campaign(id, opened) => {
                self.in_front = InFront::Campaign(id, opened.playback.moves.clone());
                return Some(*opened);
            }
            WarFile::Draft(war, remarks) => {
                (self.editor, self.in_front, *notice) =
                    (Some(Editor::new(*war, &self.waker)), InFront::Editor, sentences(&remarks));
            }
            WarFile::World(path) => self.chooser.world = Some(path),
            WarFile::Roster(roster) => {
                self.editor.iter_mut().for_each(|editor| editor.take_roster(&roster));
                *notice = sentences(&roster.remarks);
            }
            WarFile::Ground(map) => self.editor.iter_mut().for_each(|editor| editor.war.map.clone_from(&map)),
        }
        None
    }

    /// Over a campaign that is part of a war: the way back, with or without what has been done in it.
    pub fn way_back(&mut self, ui: &mut Ui, session: &mut Session) {
        let (InFront::Campaign(id, moves), Some((game, _))) = (self.in_front.clone(), &mut self.game) else { return };
        session.is_in_a_war = true;
        egui::Panel::top("way back").frame(theme::panel(16, 4).fill(theme::HIGHLIGHT)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let is_changed = session.playback.moves != moves;
                let keeps = is_changed && toggle(ui, true, "Back to the war, with this history").clicked();
                let words = if is_changed { "Back to the war as it was" } else { "Back to the war" };
                if toggle(ui, !is_changed, words).clicked() || keeps {
                    game.pause_at(game.history[id].from_minute + session.now());
                    keeps.then(|| game.change_campaign(id, session.playback.moves.clone()));
                    (self.in_front, session.playhead.playing) = (InFront::War, false);
                }
                faded(ui, format!("{}. What you change here changes the years after.", game.history.world.war.title));
            });
        });
    }

    pub fn save(&mut self, saved_games: &SavedGames) {
        self.game.iter_mut().filter(|(game, _)| game.is_unsaved()).for_each(|(game, _)| game.save(saved_games));
    }

    pub fn keep_up(&mut self, saved_games: &SavedGames) {
        self.game.iter_mut().for_each(|(game, _)| game.catch_up(saved_games));
    }

    /// The card that offers wars, if it is wanted.
    pub fn offer(
        &mut self,
        context: &egui::Context,
        session: &mut Session,
        files: &mut FileTasks,
        saved_games: &SavedGames,
    ) {
        if session.modal != Some(Modal::Wars) {
            return self.chooser.forget();
        }
        let [closed, single] = self.chooser.draw(context, files, saved_games.wars());
        session.modal = if single { Some(Modal::Picker) } else { session.modal.filter(|_| !closed) };
        if single {
            self.leave();
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, session: &mut Session, files: &mut FileTasks, saved_games: &SavedGames) {
        let since = self.last_played.take().map_or(0.0, |last| last.elapsed().as_secs_f32().min(LONGEST_FRAME));
        match (&self.in_front, &mut self.game, &mut self.editor) {
            (InFront::Editor, game, Some(editor)) => {
                self.in_front = match editor.draw(ui, files, saved_games) {
                    false => InFront::Editor,
                    true if game.is_some() => InFront::War,
                    true => InFront::Nothing,
                };
            }
            (_, Some((game, board)), _) => {
                if game.playing && session.modal.is_none() {
                    game.play(since);
                    self.last_played = Some(Stopwatch::start());
                    ui.ctx().request_repaint();
                }
                if game.is_unsaved() {
                    ui.ctx().request_repaint_after(SAVES_EVERY);
                }
                session.notice = game.notice.take().or(session.notice.take());
                if screen::draw(ui, game, board, files) {
                    session.modal = Some(Modal::Wars);
                }
            }
            _ => {}
        }
        self.offer(ui.ctx(), session, files, saved_games);
        notice::draw(ui.ctx(), &mut session.notice);
    }
}
