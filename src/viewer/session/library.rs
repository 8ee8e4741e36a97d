//! The saved games. Each has a small file of its own beside its recording, so that two windows share no list.

use std::path::{Path, PathBuf};

use miette::{Result, miette};

use super::{
    opened::Opened,
    place::{Place, Query},
    playback::Playback,
    saved_game::SavedGame,
};
use crate::platform::files::{exists, newest_first, read_text, remove};

#[derive(Clone)]
pub struct Library(PathBuf);

impl Library {
    pub fn within(folder: &Path) -> Self {
        Self(folder.join("games"))
    }

    pub fn entry_of(&self, id: u64) -> PathBuf {
        self.0.join(format!("{id}.ron"))
    }

    pub fn recording_of(&self, id: u64) -> PathBuf {
        self.0.join(format!("{id}.scodit"))
    }

    fn read(path: &Path) -> Option<SavedGame> {
        ron::from_str(&read_text(path).ok()??).ok()
    }

    pub fn find(&self, id: u64) -> Option<SavedGame> {
        Self::read(&self.entry_of(id))
    }

    /// The latest first.
    pub fn all(&self) -> Vec<SavedGame> {
        newest_first(&self.0, "ron").into_iter().filter_map(|(_, path)| Self::read(&path)).collect()
    }

    pub fn delete(&self, id: u64) -> Result<()> {
        for path in [self.recording_of(id), self.entry_of(id)].iter().filter(|path| exists(path)) {
            remove(path).map_err(|cause| miette!("cannot delete {}: {cause}", path.display()))?;
        }
        Ok(())
    }

    /// Those that `resume` reads.
    pub fn recordings_for(&self, game: &SavedGame) -> Vec<PathBuf> {
        game.lines.iter().chain([&game.id]).map(|&id| self.recording_of(id)).filter(|path| exists(path)).collect()
    }

    pub fn resume(&self, game: &SavedGame) -> Result<Opened> {
        let playback = self.play(game)?;
        let place = Place { at: Some(game.at), ..Place::read(&mut Query::of(&game.place), &playback.recording) };
        let others = game.lines.iter().filter_map(|&id| self.find(id));
        let lines = others.filter_map(|other| Some((self.play(&other).ok()?, other.furthest))).collect();
        Ok(Opened { place, furthest: game.furthest, lines, ..Opened::of(playback) })
    }

    fn play(&self, game: &SavedGame) -> Result<Playback> {
        let kept = [self.recording_of(game.id)].into_iter().chain(game.recording.clone()).find(|path| exists(path));
        let mut playback = match kept {
            Some(path) => Playback::open(&path.to_string_lossy(), game.seed, None)?,
            None if game.line.is_empty() => Playback::open(&game.source, game.seed, game.plan.as_deref())?,
            None => return Err(miette!("The recording of that line of history is gone.")),
        };
        let notes = game.notes.clone().unwrap_or_else(|| playback.recording.notes.clone());
        if playback.flaw.is_some() {
            let setting = &playback.recording.setting;
            playback = Playback::with_moves(setting, String::new(), game.seed, &game.moves, &mut Vec::new());
        }
        (playback.source, playback.line, playback.saved_id) = (game.source.clone(), game.line.clone(), game.id);
        playback.recording.notes = notes;
        Ok(playback)
    }
}
