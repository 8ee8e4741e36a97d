//! Finds files, reads them within a limit, and writes them whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use miette::{Report, Result, miette};

use super::{drafts::Draft, interrupt};
use crate::platform::paths::name_for_a_copy;
pub use crate::platform::paths::{ends_in, folder_of};

/// The limit holds for a pipe or a device too, which have no size to ask for.
pub fn read_within(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is over the limit of {} MB", most >> 20)));
    }
    Ok(bytes)
}

/// Nothing if there is no such file.
pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(Some),
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// The absolute path of a file, with no links in it. Nothing if there is no such file.
pub fn full_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// The files of a folder that have an ending, each with the time since it was changed.
pub fn newest_first(folder: &Path, ending: &str) -> Vec<(Duration, PathBuf)> {
    let entries = folder.read_dir().into_iter().flatten().flatten().filter(|entry| ends_in(&entry.path(), &[ending]));
    let mut files: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default(), entry.path())))
        .collect();
    files.sort();
    files
}

/// Does work that reads those files. On a disk they are always at hand.
#[cfg(feature = "viewer")]
pub fn when_at_hand<T: Send + 'static>(
    waker: &crate::platform::tasks::Waker,
    _: Vec<PathBuf>,
    work: impl FnOnce() -> T + Send + 'static,
) -> crate::platform::tasks::Job<T> {
    crate::platform::tasks::Job::spawn(waker, work)
}

/// Words that name files.
pub fn as_the_user_knows_them(words: &str) -> String {
    words.into()
}

/// No link leads from the folder to a place outside it.
pub fn stays_within(folder: &Path, place: &Path) -> bool {
    let standing = place.ancestors().find(|part| is_taken(part)).and_then(full_path);
    standing.zip(full_path(folder)).is_some_and(|(part, folder)| part.starts_with(folder))
}

/// Where the program keeps what it saves unasked.
#[cfg(feature = "viewer")]
pub fn data_folder() -> Option<PathBuf> {
    dirs::data_dir().map(|folder| folder.join("scodit"))
}

/// Where a path leads through any links, even if no file is there yet.
fn destination(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let links = std::iter::successors(Some(path.to_owned()), |link| Some(folder_of(link).join(link.read_link().ok()?)));
    let end = links.take(MOST_LINKS).last().unwrap_or_default();
    match (folder_of(&end).canonicalize(), end.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => end,
    }
}

/// A pipe or a device cannot be replaced, and has no earlier contents to lose.
fn is_a_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// By whatever link or spelling, and whether or not it exists yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    !is_a_stream(one)
        && !is_a_stream(other)
        && same_file::is_same_file(one, other).unwrap_or_else(|_| destination(one) == destination(other))
}

/// An empty hidden file beside `path`, with the mode and owner of any file that is there.
fn draft_for(path: &Path) -> io::Result<Draft> {
    let earlier = path.metadata().ok();
    if earlier.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::Error::other("it is a folder"));
    }
    if !folder_of(path).is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder_of(path).display())));
    }
    if let Some(earlier) = &earlier {
        if earlier.permissions().readonly() {
            return Err(io::Error::other("it is write-protected"));
        }
        // Renaming asks only the folder's leave, so the file's own is asked here.
        File::options().write(true).open(path)?;
    }
    interrupt::watch();
    let draft = Draft::new(folder_of(path))?;
    if let Some(earlier) = earlier {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Each is tried by itself, since a user may keep a group who may not keep an owner.
            fchown(draft.file(), None, Some(earlier.gid())).ok();
            fchown(draft.file(), Some(earlier.uid()), None).ok();
        }
        draft.file().set_permissions(earlier.permissions())?;
    }
    Ok(draft)
}

fn cannot_write(path: &Path, error: io::Error) -> Report {
    let cause = if error.kind() == io::ErrorKind::Other { error.to_string() } else { error.kind().to_string() };
    miette!("cannot write {}: {cause}", path.display())
}

/// Refuses now what `write_whole` would refuse after the work. It leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<()> {
    if is_a_stream(path) {
        return Ok(());
    }
    if path.as_os_str().as_encoded_bytes().last().is_none_or(|&last| std::path::is_separator(last.into())) {
        return Err(cannot_write(path, io::Error::other("it needs a file's name")));
    }
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Err(cannot_write(path, error)),
        _ => draft_for(&destination(path)).map(drop).map_err(|error| cannot_write(path, error)),
    }
}

/// Nothing for a stream, which is written at once.
fn drafted(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Option<Draft>> {
    if is_a_stream(path) {
        return write(&mut File::create(path)?).map(|()| None);
    }
    let draft = draft_for(&destination(path))?;
    let mut out = BufWriter::new(draft.file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    Ok(Some(draft))
}

fn finish(path: &Path, draft: Option<Draft>) -> Result<()> {
    draft.map_or(Ok(()), |draft| draft.rename(&destination(path))).map_err(|error| cannot_write(path, error))
}

/// Writes beside `path` and then renames, so that a crash or a full disk leaves any earlier file whole.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    finish(path, drafted(path, write).map_err(|error| cannot_write(path, error))?)
}

/// A file and the pictures that it names, with any folders that those need. If it cannot be written, none of them is.
pub fn write_with_pictures(path: &Path, contents: &[u8], pictures: &[(PathBuf, &[u8])]) -> Result<()> {
    let draft = drafted(path, |out| out.write_all(contents)).map_err(|error| cannot_write(path, error))?;
    let mut made = Vec::new();
    let written = pictures.iter().try_for_each(|(place, bytes)| {
        made.extend(place.ancestors().filter(|part| !is_taken(part)).collect::<Vec<_>>().into_iter().rev());
        make_folder(folder_of(place)).and_then(|()| write_whole(place, |out| out.write_all(bytes)))
    });
    written.and_then(|()| finish(path, draft)).inspect_err(|_| {
        made.iter().rev().for_each(|part| _ = fs::remove_file(part).or_else(|_| fs::remove_dir(part)));
    })
}

/// Before it is written over.
pub fn keep_a_copy(path: &Path) -> Result<PathBuf> {
    let copy = name_for_a_copy(path, is_taken);
    write_whole(&copy, |out| io::copy(&mut File::open(path)?, out).map(drop))?;
    path.metadata().and_then(|earlier| fs::set_permissions(&copy, earlier.permissions())).ok();
    Ok(copy)
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| miette!("cannot make {}: {}", folder.display(), error.kind()))
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Whether a file's first bytes are these. A pipe is not asked, since it could not give them again.
pub fn begins_with(path: &Path, signature: &[u8]) -> bool {
    let mut start = vec![0; signature.len()];
    is_file(path) && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == signature
}

/// Whether anything has the name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}
