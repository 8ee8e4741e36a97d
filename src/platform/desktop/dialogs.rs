//! The system's file dialogs. Each waits for the user, so they are called in the background.

use std::path::PathBuf;

use crate::platform::tasks::{Job, Waker};

/// Its result is nothing if no file is chosen.
pub fn open<T: Send + 'static>(
    waker: &Waker,
    (title, kind): (&'static str, &'static str),
    endings: &'static [&str],
    read: impl FnOnce(PathBuf) -> T + Send + 'static,
) -> Job<Option<T>> {
    let endings: Vec<_> = endings.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]).collect();
    Job::spawn(waker, move || rfd::FileDialog::new().set_title(title).add_filter(kind, &endings).pick_file().map(read))
}

/// A name with no ending is given the first, unless that would overwrite a file unasked.
pub fn save_as(title: &str, kind: &str, endings: &[&str], name: &str) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(title).add_filter(kind, endings);
    let mut path = dialog.set_file_name(format!("{name}.{}", endings[0])).save_file()?;
    if path.extension().is_none() && !path.with_extension(endings[0]).exists() {
        path.set_extension(endings[0]);
    }
    Some(path)
}
