//! The browser's file picker, and its downloads.

use std::{path::PathBuf, task::Poll};

use super::{host, tasks::Stream};
use crate::platform::tasks::{Job, Waker};

/// Its result is nothing if no file is chosen.
pub fn open<T: Send + 'static>(
    _: &Waker,
    _: (&'static str, &'static str),
    endings: &'static [&str],
    read: impl FnOnce(Result<PathBuf, &str>) -> T + Send + 'static,
) -> Job<Option<T>> {
    host::pick(&endings.iter().map(|ending| format!(".{ending}")).collect::<Vec<_>>().join(","));
    let mut read = Some(read);
    Job(Stream::polling(move || match host::picked() {
        Some(path) => Poll::Ready(read.take().map(|read| (!path.is_empty()).then(|| read(Ok(path.into()))))),
        None => Poll::Pending,
    }))
}

/// The browser asks where, if it is set to.
pub fn save_as(_: &str, _: &str, endings: &[&str], name: &str) -> Option<PathBuf> {
    Some(format!("/downloads/{name}.{}", endings[0]).into())
}
