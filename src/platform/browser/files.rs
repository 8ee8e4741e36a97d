//! Files that the page holds: those fetched, picked or dropped, and those in the browser's store.
//! Whatever is written anywhere but in the store is a download.

use std::{
    io::{self, Write},
    path::{Component, Path, PathBuf},
    task::Poll,
    time::Duration,
};

use miette::{Result, miette};

use super::{host, page::wake, tasks::Stream};
pub use crate::platform::paths::{ends_in, folder_of};
use crate::platform::{
    paths::name_for_a_copy,
    tasks::{Job, Waker},
};

/// What the page knows a file by.
fn key(path: &Path) -> String {
    let plain: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    plain.to_string_lossy().into()
}

/// Does work that reads those files. The page reads a saved recording from its store only when it is wanted.
pub fn when_at_hand<T: Send + 'static>(
    _: &Waker,
    paths: Vec<PathBuf>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Job<T> {
    let mut work = Some(work);
    // Nothing is fetched until it is polled, and the window may be about to sleep.
    wake();
    Job(Stream::polling(move || match paths.iter().all(|path| host::fetched(&key(path)).is_some()) {
        true => Poll::Ready(work.take().map(|work| work())),
        false => Poll::Pending,
    }))
}

/// Words that name files, without the folders that only the page has.
pub fn as_the_user_knows_them(words: &str) -> String {
    ["/downloads/", "/opened/", "/store/"].into_iter().fold(words.into(), |words, folder| words.replace(folder, ""))
}

/// There are no links here.
pub fn stays_within(_: &Path, _: &Path) -> bool {
    true
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    host::read(&key(path)).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "the page was not given that file"))
}

pub fn read_within(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    if host::size(&key(path)).is_some_and(|size| size > most as f64) {
        return Err(io::Error::other(format!("it is over the limit of {} MB", most >> 20)));
    }
    read(path)
}

pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    read(path).ok().map(|bytes| String::from_utf8(bytes).map_err(io::Error::other)).transpose()
}

pub fn exists(path: &Path) -> bool {
    host::size(&key(path)).is_some()
}

pub use self::{exists as is_file, exists as is_taken};

pub fn full_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| path.to_owned())
}

pub fn newest_first(folder: &Path, ending: &str) -> Vec<(Duration, PathBuf)> {
    let all =
        host::paths().into_iter().map(|path| (Duration::from_millis(host::age(&path) as u64), PathBuf::from(path)));
    let mut files: Vec<_> = all.filter(|(_, path)| folder_of(path) == folder && ends_in(path, &[ending])).collect();
    files.sort();
    files
}

pub fn data_folder() -> Option<PathBuf> {
    Some("/store".into())
}

pub fn check_writable(_: &Path) -> Result<()> {
    Ok(())
}

/// If the store refuses it, the page says so later.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|cause| miette!("cannot write {}: {cause}", path.display()))?;
    host::write(&key(path), &bytes);
    Ok(())
}

pub fn write_with_pictures(path: &Path, contents: &[u8], pictures: &[(PathBuf, &[u8])]) -> Result<()> {
    pictures.iter().try_for_each(|(place, bytes)| write_whole(place, |out| out.write_all(bytes)))?;
    write_whole(path, |out| out.write_all(contents))
}

pub fn keep_a_copy(path: &Path) -> Result<PathBuf> {
    let copy = name_for_a_copy(path, exists);
    write_whole(&copy, |out| out.write_all(&read(path)?)).map(|()| copy)
}

pub fn make_folder(_: &Path) -> Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    host::remove(&key(path));
    Ok(())
}

pub fn begins_with(path: &Path, signature: &[u8]) -> bool {
    read(path).is_ok_and(|bytes| bytes.starts_with(signature))
}
