//! A desktop, with its files and its threads.

pub mod atlas;
#[cfg(feature = "viewer")]
pub mod dialogs;
pub mod ffmpeg;
pub mod files;
pub mod interrupt;
#[cfg(feature = "viewer")]
pub mod page;
pub mod parallel;
pub mod seed;
pub mod tasks;
