//! Keeps the settings and every game on disk without being asked, in the background. It deletes none unasked.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    time::Duration,
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    drafts::Drafts, file_tasks::refusal_text, library::Library, playback::Playback, saved_game::SavedGame,
    settings::Settings, shared_file::update, state::Session,
};
use crate::{
    platform::{
        clock::Stopwatch,
        files::{exists, folder_of, make_folder},
        tasks::{Waker, Worker},
    },
    rules::Minutes,
};

const SETTINGS: &str = "settings.ron";
/// While a game plays, its place is written down this often.
const EVERY: Duration = Duration::from_secs(3);

/// What it did, if the user should be told.
type SaveJob = Box<dyn FnOnce() -> miette::Result<Option<String>> + Send>;

pub struct SavedGames {
    /// Nothing if nothing is to be kept.
    folder: Option<PathBuf>,
    /// Why the settings could not be read, until the user has been told.
    unreadable: Option<String>,
    /// As this window last read or wrote them.
    settings: Settings,
    games: BTreeMap<u64, SavedGame>,
    last_written: Stopwatch,
    writer: Worker<SaveJob, String>,
}

/// Does the jobs in turn, and replies with what the user should be told.
fn writer(waker: &Waker) -> Worker<SaveJob, String> {
    let mut last_refusal = None;
    Worker::spawn(waker, move |job: SaveJob| {
        // A full disk is worth one notice, not one every few seconds.
        let fresh =
            |refusal: String| (last_refusal.replace(refusal.clone()).as_ref() != Some(&refusal)).then_some(refusal);
        job().map_err(|refusal| refusal_text(&refusal)).unwrap_or_else(fresh)
    })
}

impl SavedGames {
    /// Settings that cannot be read are left as they are, and then nothing is kept.
    pub fn open(mut folder: Option<PathBuf>, waker: Waker) -> (Self, Settings) {
        let (mut settings, mut unreadable) = (Settings::default(), None);
        if let Some(path) = folder.as_ref().map(|folder| folder.join(SETTINGS)) {
            match Settings::read(&path) {
                Ok(read) => settings = read,
                Err(cause) => {
                    folder = None;
                    unreadable = Some(format!(
                        "{} cannot be read: {cause}.\nUntil it is mended or removed, settings and games are not saved for you.",
                        path.display()
                    ));
                }
            }
        }
        let (listed, writer) = (std::mem::take(&mut settings.recent), writer(&waker));
        let (games, last_written) = (BTreeMap::new(), Stopwatch::start());
        let saved = Self { folder, unreadable, settings: settings.clone(), games, last_written, writer };
        saved.move_to_the_library(listed);
        (saved, settings)
    }

    /// The settings give up their list only when all of it is safe.
    fn move_to_the_library(&self, listed: Vec<SavedGame>) {
        let Some(folder) = self.folder.clone().filter(|_| !listed.is_empty()) else { return };
        let (library, settings) = (Library::within(&folder), self.settings.clone());
        self.queue(move || {
            for game in listed.into_iter().rev() {
                update(&library.entry_of(game.id), &game.clone(), game)?;
            }
            update(&folder.join(SETTINGS), &settings.clone(), settings).map(|()| None)
        });
    }

    /// Where wars of many years are kept.
    pub fn wars(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("wars"))
    }

    pub fn library(&self) -> Option<Library> {
        self.folder.as_deref().map(Library::within)
    }

    pub fn queue(&self, job: impl FnOnce() -> miette::Result<Option<String>> + Send + 'static) {
        self.writer.send(Box::new(job));
    }

    pub fn drafts(&self) -> Option<Drafts> {
        self.folder.as_deref().map(Drafts::within)
    }

    pub fn notice(&mut self) -> Option<String> {
        self.unreadable.take().or_else(|| self.writer.reply())
    }

    /// When another game is opened. What was read of the last may be out of date by the time that it comes back.
    pub fn begin_afresh(&mut self) {
        self.games.clear();
    }

    /// Finds a game's entry, and takes its notes, bookmarks and favourites from there.
    fn adopt(
        &mut self,
        library: &Library,
        playback: &mut Playback,
        bookmarks: &mut BTreeSet<Minutes>,
        favourites: &mut BTreeSet<String>,
    ) {
        if playback.saved_id == 0 {
            playback.saved_id = playback.fingerprint();
        }
        let (id, is_new) = (playback.saved_id, !self.games.contains_key(&playback.saved_id));
        let known = self.games.entry(id).or_insert_with(|| library.find(id).unwrap_or_default());
        let digests = playback.recording.outcome.as_ref().map(|outcome| &outcome.digest).zip(known.digest.as_ref());
        if let Some((own, _)) = digests.filter(|(own, kept)| own != kept) {
            (playback.saved_id, playback.saved_whole) = (xxh3_64_with_seed(own.as_bytes(), id), None);
            return self.adopt(library, playback, bookmarks, favourites);
        }
        if is_new {
            bookmarks.extend(&known.bookmarks);
            favourites.extend(known.favourites.iter().cloned());
            let notes = known.notes.iter().flatten().filter(|note| !playback.recording.notes.contains(note));
            notes
                .cloned()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|note| playback.recording.pin(note.minute, note.text));
        }
    }

    /// It is written as soon as it begins, for the sake of its scenario, and again when it has been fought out.
    fn save_recording(&self, library: &Library, playback: &mut Playback) -> bool {
        let (path, whole) = (library.recording_of(playback.saved_id), playback.recording.outcome.is_some());
        if playback.saved_whole.replace(whole) == Some(whole) {
            return false;
        }
        if playback.file.as_ref() != Some(&path) && (whole || !exists(&path)) {
            let save = playback.recording.saver();
            self.queue(move || make_folder(folder_of(&path)).and_then(|()| save(&path)).map(|()| None));
        }
        true
    }

    /// `replaced` is the same game before its player's last move.
    fn save_entry(&mut self, library: &Library, game: SavedGame, replaced: Vec<u64>) {
        let before = self.games.insert(game.id, game.clone()).unwrap_or_default();
        if before != game {
            let library = library.clone();
            self.queue(move || {
                update(&library.entry_of(game.id), &before, game)?;
                replaced.into_iter().try_for_each(|id| library.delete(id)).map(|()| None)
            });
        }
    }

    fn entry_for(&self, playback: &Playback, furthest: Minutes) -> SavedGame {
        let (recording, known) = (&playback.recording, self.games[&playback.saved_id].clone());
        SavedGame {
            id: playback.saved_id,
            title: recording.setting.scenario.title.clone(),
            line: playback.line.clone(),
            source: playback.source.clone(),
            seed: recording.seed,
            plan: recording.setting.scenario.plan.clone(),
            moves: playback.moves.clone(),
            digest: recording.outcome.as_ref().map(|outcome| outcome.digest.clone()).or(known.digest.clone()),
            notes: Some(recording.notes.clone()),
            furthest,
            ..known
        }
    }

    /// Writes whatever has changed: at once unless the game is playing.
    pub fn autosave(&mut self, settings: &Settings, session: &mut Session, at_once: bool) {
        let Some(folder) = self.folder.clone() else { return };
        let (library, mut is_due) = (Library::within(&folder), at_once || self.last_written.elapsed() > EVERY);
        if *settings != self.settings && is_due {
            let (before, settings) = (std::mem::replace(&mut self.settings, settings.clone()), settings.clone());
            self.queue(move || update(&folder.join(SETTINGS), &before, settings).map(|()| None));
        }
        session.unasked &= session.playhead.playing && session.selection.is_none() && session.bookmarks.is_empty();
        if session.unasked {
            return;
        }
        let is_just_opened = self.games.is_empty();
        for playback in session.lines.iter_mut().map(|(other, _)| other).chain([&mut session.playback]) {
            self.adopt(&library, playback, &mut session.bookmarks, &mut session.favourites);
            is_due |= self.save_recording(&library, playback);
        }
        // A recording's timeline shows again all that had been watched of it.
        if is_just_opened && session.playback.file.is_some() && session.turn.is_none() {
            let watched = self.games[&session.playback.saved_id].furthest;
            session.playhead.furthest = session.playhead.furthest.max(watched);
        }
        if is_due {
            self.last_written = Stopwatch::start();
            self.save_entries(&library, session);
        }
    }

    fn save_entries(&mut self, library: &Library, session: &mut Session) {
        for (other, furthest) in &session.lines {
            self.save_entry(library, self.entry_for(other, *furthest), Vec::new());
        }
        let (place, playback) = (session.place(), &session.playback);
        let (at, narrator) = (place.at.unwrap_or_default(), playback.narrator());
        let game = SavedGame {
            at,
            moment: format!("{}, {}", narrator.day(at), narrator.clock(at)),
            place: place.written(&playback.recording),
            bookmarks: session.bookmarks.clone(),
            favourites: session.favourites.clone(),
            lines: session.lines.iter().map(|(other, _)| other.saved_id).collect(),
            ..self.entry_for(playback, session.playhead.furthest)
        };
        self.save_entry(library, game, std::mem::take(&mut session.playback.replaces));
    }
}

impl Drop for SavedGames {
    /// Whatever is being written is finished first.
    fn drop(&mut self) {
        self.writer.finish();
    }
}
