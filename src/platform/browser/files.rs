//! Files that the page holds: those fetched, picked or dropped, and those in the browser's store.
//! Whatever is written anywhere but in the store is a download.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use miette::{Result, miette};

use super::host;
use crate::platform::paths::name_for_a_copy;
pub use crate::platform::paths::{ends_in, folder_of};

fn read(path: &Path) -> io::Result<Vec<u8>> {
    host::read(&path.to_string_lossy())
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "the page was not given that file"))
}

pub fn read_within(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    if host::size(&path.to_string_lossy()).is_some_and(|size| size > most as f64) {
        return Err(io::Error::other(format!("it is over the limit of {} MB", most >> 20)));
    }
    read(path)
}

pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    read(path).ok().map(|bytes| String::from_utf8(bytes).map_err(io::Error::other)).transpose()
}

pub fn exists(path: &Path) -> bool {
    host::size(&path.to_string_lossy()).is_some()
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
    host::write(&path.to_string_lossy(), &bytes);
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
    host::remove(&path.to_string_lossy());
    Ok(())
}

pub fn begins_with(path: &Path, signature: &[u8]) -> bool {
    read(path).is_ok_and(|bytes| bytes.starts_with(signature))
}
