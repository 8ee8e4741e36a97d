//! The system's file dialogs. Each waits for the user, so they are called in the background.

use std::{path::PathBuf, time::Duration};

use crate::platform::{
    clock::Stopwatch,
    tasks::{Job, Waker},
};

/// Nobody cancels a dialog so soon. It is all that tells one that was never shown from one that was cancelled.
const TOO_SOON: Duration = Duration::from_millis(300);

fn ask(dialog: impl FnOnce() -> Option<PathBuf>) -> Result<Option<PathBuf>, &'static str> {
    let asked = Stopwatch::start();
    match dialog() {
        None if asked.elapsed() < TOO_SOON => {
            Err("There is no file dialog here. Install zenity, or name the file to `scodit watch` or `scodit edit`.")
        }
        chosen => Ok(chosen),
    }
}

/// Its result is nothing if no file is chosen.
pub fn open<T: Send + 'static>(
    waker: &Waker,
    (title, kind): (&'static str, &'static str),
    endings: &'static [&str],
    read: impl FnOnce(Result<PathBuf, &str>) -> T + Send + 'static,
) -> Job<Option<T>> {
    let endings: Vec<_> = endings.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]).collect();
    Job::spawn(waker, move || {
        let dialog = rfd::FileDialog::new().set_title(title).add_filter(kind, &endings);
        ask(|| dialog.pick_file()).transpose().map(read)
    })
}

/// A name with no ending is given the first, unless that would overwrite a file unasked. With no dialog to ask, it
/// is a free name among the user's downloads.
pub fn save_as(title: &str, kind: &str, endings: &[&str], name: &str) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(title).add_filter(kind, endings);
    let Ok(chosen) = ask(|| dialog.set_file_name(format!("{name}.{}", endings[0])).save_file()) else {
        let folder = dirs::download_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir)?;
        let place = |stem: &str| folder.join(format!("{stem}.{}", endings[0]));
        let numbered = (2..).map(|number| place(&format!("{name}-{number}")));
        return std::iter::once(place(name)).chain(numbered).find(|path| !path.exists());
    };
    let mut path = chosen?;
    if path.extension().is_none() && !path.with_extension(endings[0]).exists() {
        path.set_extension(endings[0]);
    }
    Some(path)
}
