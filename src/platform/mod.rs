//! Files, the wall clock and background work: all that would differ in a browser.

pub mod clock;
#[cfg(feature = "viewer")]
pub mod dialogs;
pub mod ffmpeg;
pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod seed;
#[cfg(feature = "viewer")]
pub mod speaker;
pub mod tasks;
