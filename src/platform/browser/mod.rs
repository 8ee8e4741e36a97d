//! A browser. What is asked of it is done by `web/host.js`.

pub mod atlas;
pub mod dialogs;
pub mod files;
mod host;
pub mod importers;
pub mod page;
pub mod tasks;

/// A page is not shown them.
pub fn add_system_fonts(_: &mut resvg::usvg::fontdb::Database) {}

pub mod ffmpeg {
    use std::io::{self, Write};

    pub fn check() -> Result<(), &'static str> {
        Err("an MP4 needs the program ffmpeg, which a browser cannot run")
    }

    pub fn encode(
        _: &mut dyn Write,
        _: [u32; 2],
        _: u32,
        _: impl Iterator<Item = io::Result<Vec<u8>>>,
    ) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub mod interrupt {
    /// A worker is stopped from outside.
    pub fn was_asked() -> bool {
        false
    }
}

pub mod parallel {
    pub fn cores() -> usize {
        super::host::cores()
    }

    pub fn map<T, R>(items: Vec<T>, work: impl Fn(T) -> R) -> Vec<R> {
        items.into_iter().map(work).collect()
    }

    /// Each worker has one thread.
    pub fn filter_map<T, R>(
        _: Option<usize>,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Option<R>,
    ) -> Result<Vec<R>, String> {
        Ok(items.filter_map(work).collect())
    }
}

pub mod seed {
    pub fn fresh_seed() -> u64 {
        (js_sys::Math::random() * 1e6) as u64
    }
}

/// Files beside the page. It sets them all going, and is ready when none is still on its way.
pub fn fetch<'a>(paths: impl IntoIterator<Item = &'a str>) -> std::task::Poll<Result<(), String>> {
    let faults: Vec<_> = paths.into_iter().map(host::fetched).collect();
    match faults.into_iter().collect::<Option<Vec<_>>>() {
        Some(faults) => std::task::Poll::Ready(faults.into_iter().find(|fault| !fault.is_empty()).map_or(Ok(()), Err)),
        None => std::task::Poll::Pending,
    }
}
