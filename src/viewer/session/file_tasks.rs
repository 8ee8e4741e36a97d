//! Opening and saving, through the file dialogs and in the background so that the window lives on.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use super::{
    editor_file::EditorFile, library::Library, opened::Opened, place::Place, playback::Playback, saved_game::SavedGame,
    war_file::WarFile,
};
use crate::{
    platform::{
        dialogs,
        files::{self, write_whole},
        importers,
        seed::fresh_seed,
        tasks::{Job, Stream, Waker},
    },
    recording::Recording,
    report::paper::Paper,
    scenario::roster::{
        Army,
        write::{armies_of, export},
    },
    umpire::{
        errands::{Account, WriteUp, Written},
        sequel::survivors,
    },
    war,
};

pub enum FileResult {
    Opened(Box<Opened>),
    SaveTo(PathBuf),
    WriteUp(Box<WriteUp>),
    ForEditor(EditorFile),
    ForWar(WarFile),
    /// A refusal, or word that something is done.
    Notice(String),
}

/// A chronicle or a film that is being made. Dropping it stops the work.
pub struct Writing {
    pub account: Account,
    pub share: f32,
    news: Stream<Written>,
}

pub struct FileTasks {
    waker: Waker,
    waiting: Option<Job<Option<FileResult>>>,
    pub writing: Option<Writing>,
}

/// A refusal with all its causes, as plain lines.
pub fn refusal_text(refusal: &miette::Report) -> String {
    let causes = refusal.related().into_iter().flatten().take(8).map(ToString::to_string);
    std::iter::once(refusal.to_string()).chain(causes).collect::<Vec<_>>().join("\n")
}

fn stem(playback: &Playback) -> String {
    format!("{}-{}", playback.recording.setting.scenario.name.replace(['/', '\\'], "-"), playback.recording.seed)
}

fn opened(source: &str, seed: u64, plan: Option<&str>) -> FileResult {
    match war::is_one(source) {
        true => WarFile::open(source, seed, None, None).into(),
        false => Playback::open(source, seed, plan).map(Opened::of).into(),
    }
}

/// Asks where, writes there, and says how that went.
fn saved(
    kind: &'static str,
    endings: &'static [&str],
    name: &str,
    write: impl FnOnce(&Path) -> miette::Result<()>,
) -> Option<FileResult> {
    let path = dialogs::save_as("Save", kind, endings, name)?;
    Some(FileResult::Notice(
        write(&path).map_or_else(|refusal| refusal_text(&refusal), |()| format!("Saved {}.", path.display())),
    ))
}

impl From<miette::Result<WarFile>> for FileResult {
    fn from(file: miette::Result<WarFile>) -> Self {
        file.map_or_else(|refusal| Self::Notice(refusal_text(&refusal)), Self::ForWar)
    }
}

impl From<miette::Result<Opened>> for FileResult {
    fn from(opened: miette::Result<Opened>) -> Self {
        opened.map_or_else(|refusal| Self::Notice(refusal_text(&refusal)), |opened| Self::Opened(Box::new(opened)))
    }
}

impl From<miette::Result<EditorFile>> for FileResult {
    fn from(file: miette::Result<EditorFile>) -> Self {
        file.map_or_else(|refusal| Self::Notice(refusal_text(&refusal)), Self::ForEditor)
    }
}

impl FileTasks {
    pub fn new(waker: Waker) -> Self {
        Self { waker, waiting: None, writing: None }
    }

    /// One at a time: another is passed over until this has ended.
    pub fn spawn(&mut self, work: impl FnOnce() -> Option<FileResult> + Send + 'static) {
        self.waiting.get_or_insert_with(|| Job::spawn(&self.waker, work));
    }

    pub fn start(&mut self, source: String, seed: u64, plan: Option<String>) {
        self.spawn(move || Some(opened(&source, seed, plan.as_deref())));
    }

    /// The same scenario with no interventions.
    pub fn fight_again(&mut self, playback: &Playback, seed: u64, place: Place) {
        let (setting, source) = (playback.recording.setting.clone(), playback.source.clone());
        self.spawn(move || Some(Ok(Opened { place, ..Opened::of(Playback::begin(&setting, source, seed)) }).into()));
    }

    pub fn resume(&mut self, library: Library, game: SavedGame) {
        let needed = library.recordings_for(&game);
        self.waiting.get_or_insert_with(|| {
            files::when_at_hand(&self.waker, needed, move || Some(library.resume(&game).into()))
        });
    }

    /// A file of the program's own keeping, which a browser must first fetch from its store.
    pub fn open_stored(&mut self, path: PathBuf, read: impl FnOnce(&str) -> FileResult + Send + 'static) {
        let needed = vec![path.clone()];
        self.waiting.get_or_insert_with(|| {
            files::when_at_hand(&self.waker, needed, move || Some(read(&path.to_string_lossy())))
        });
    }

    pub fn ask(
        &mut self,
        words: (&'static str, &'static str),
        endings: &'static [&str],
        read: impl FnOnce(PathBuf) -> FileResult + Send + 'static,
    ) {
        let read = |chosen: Result<_, &str>| chosen.map_or_else(|cause| FileResult::Notice(cause.into()), read);
        self.waiting.get_or_insert_with(|| dialogs::open(&self.waker, words, endings, read));
    }

    pub fn open(&mut self) {
        self.ask(("Open a recording or a scenario", "Recordings and scenarios"), &["scodit", "ron"], |path| {
            opened(&path.to_string_lossy(), fresh_seed(), None)
        });
    }

    pub fn save(&mut self, playback: &Playback) {
        let name = stem(playback);
        self.spawn(move || {
            dialogs::save_as("Save the recording", "Recordings", &["scodit"], &name).map(FileResult::SaveTo)
        });
    }

    pub fn open_for_editor(&mut self) {
        self.ask(("Open a scenario", "Scenarios"), &["ron"], |path| match path.to_string_lossy() {
            source if war::is_one(&source) => WarFile::draft(&source).into(),
            source => EditorFile::opened(&source, true).into(),
        });
    }

    /// Asks for a file, and reads it for the editor.
    pub fn fetch(
        &mut self,
        title: &'static str,
        kind: &'static str,
        endings: &'static [&str],
        read: impl FnOnce(&Path) -> miette::Result<EditorFile> + Send + 'static,
    ) {
        self.ask((title, kind), endings, |path| read(&path).into());
    }

    pub fn write(
        &mut self,
        kind: &'static str,
        endings: &'static [&str],
        name: String,
        write: impl FnOnce(&Path) -> miette::Result<()> + Send + 'static,
    ) {
        self.spawn(move || saved(kind, endings, &name, write));
    }

    pub fn export(&mut self, name: &str, armies: impl FnOnce() -> miette::Result<Vec<Army>> + Send + 'static) {
        let name = name.to_owned();
        let save = move || saved("Spreadsheets", &["xlsx", "csv"], &name, |path| export(&armies()?, path));
        self.waiting.get_or_insert_with(|| files::when_at_hand(&self.waker, importers::needs(), save));
    }

    pub fn export_survivors(&mut self, playback: &Playback) {
        let recording = playback.recording.clone();
        self.export(&format!("{}-survivors", stem(playback)), move || {
            Ok(armies_of(&survivors(&recording).map_err(miette::Report::msg)?))
        });
    }

    /// The same scenario a year on, with the survivors, for the editor.
    pub fn sequel(&mut self, playback: &Playback) {
        let recording = playback.recording.clone();
        self.spawn(move || {
            let next = survivors(&recording).map_err(miette::Report::msg).map(|mut next| {
                next.starts.0 = next.starts.0.checked_add_months(chrono::Months::new(12)).unwrap_or(next.starts.0);
                EditorFile::Scenario(Box::new(next), None, Vec::new())
            });
            Some(next.into())
        });
    }

    pub fn template(&mut self) {
        let template = concat!("\u{feff}", include_str!("../../../assets/roster.csv"));
        self.write("CSV files", &["csv"], "roster".into(), |path| {
            write_whole(path, |out| out.write_all(template.as_bytes()))
        });
    }

    /// A tabletop sheet, as HTML unless the name ends in .md.
    pub fn write_paper(
        &mut self,
        playback: &Playback,
        kind: &str,
        write: impl FnOnce(&Recording) -> Result<Paper, String> + Send + 'static,
    ) {
        let (name, recording) = (format!("{}-{kind}", stem(playback)), playback.recording.clone());
        self.write("Web pages and Markdown", &["html", "md"], name, move |path| {
            write(&recording).map_err(miette::Report::msg)?.save(path)
        });
    }

    /// One at a time.
    pub fn write_up(&mut self, playback: &Playback, account: Account) {
        if self.writing.is_some() {
            return;
        }
        let (kind, endings, name) = match account {
            Account::Chronicle => ("Web pages and Markdown", ["html", "md"], format!("{}-chronicle", stem(playback))),
            Account::Film => ("Films", ["gif", "mp4"], stem(playback)),
        };
        let recording = playback.recording.clone();
        self.spawn(move || {
            Some(FileResult::WriteUp(Box::new(WriteUp(
                recording,
                account,
                dialogs::save_as("Save", kind, &endings, &name)?,
            ))))
        });
    }

    pub fn begin_writing(&mut self, errand: WriteUp) {
        self.writing = Some(Writing { account: errand.1, share: 0.0, news: Stream::errand(&self.waker, errand) });
    }

    fn poll_writing(&mut self) -> Option<String> {
        let writing = self.writing.as_mut()?;
        let notice = loop {
            match writing.news.poll() {
                Poll::Pending => return None,
                Poll::Ready(Some(Written::Share(share))) => writing.share = share,
                Poll::Ready(Some(Written::Saved(path, None))) => break format!("Saved {}.", path.display()),
                Poll::Ready(Some(Written::Saved(path, Some(warning)))) => {
                    break format!("Saved {}, but {warning}.", path.display());
                }
                Poll::Ready(Some(Written::Refused(cause))) => break cause,
                Poll::Ready(None) => break "It could not be made.".into(),
            }
        };
        self.writing = None;
        Some(notice)
    }

    pub fn poll(&mut self) -> Option<FileResult> {
        if let Some(notice) = self.poll_writing() {
            return Some(FileResult::Notice(notice));
        }
        let Poll::Ready(result) = self.waiting.as_ref()?.poll() else { return None };
        self.waiting = None;
        result.flatten()
    }
}
