//! Files that are being written under hidden names. None is left behind, however the program is stopped.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".scodit-";
const SUFFIX: &str = ".part";
/// A draft that is newer may be about to be locked.
const STALE: Duration = Duration::from_secs(1);

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is removed when it is dropped.
pub struct Draft {
    file: NamedTempFile,
    _listed: Listed,
}

struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

impl Draft {
    pub fn new(folder: &Path) -> io::Result<Self> {
        sweep(folder);
        let mut all = unfinished();
        let file =
            tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
        // The lock tells a sweep that its writer is alive. Some file systems have none.
        file.as_file().try_lock().ok();
        all.push(file.path().into());
        Ok(Self { _listed: Listed(file.path().into()), file })
    }

    /// Where locks are binding, ours would keep that program from writing it.
    pub fn for_another_program(folder: &Path) -> io::Result<Self> {
        Self::new(folder).inspect(|draft| _ = cfg!(windows).then(|| draft.file().unlock()))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn rename(self, to: &Path) -> io::Result<()> {
        self.file.persist(to).map(drop).map_err(|failure| failure.error)
    }
}

/// Removes the drafts of a program that was killed outright, or lost its power.
fn sweep(folder: &Path) {
    let is_a_draft = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    for entry in folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_str().is_some_and(is_a_draft))
    {
        let age =
            entry.metadata().ok().filter(fs::Metadata::is_file).and_then(|file| file.modified().ok()?.elapsed().ok());
        if age > Some(STALE) && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Ends the program. The list stays locked, so that no other thread begins a draft meanwhile.
pub fn remove_all_and_exit(code: i32) -> ! {
    let all = unfinished();
    all.iter().for_each(|path| _ = fs::remove_file(path));
    std::process::exit(code)
}
