//! The web page round the window, which a desktop does not have.

use std::path::PathBuf;

use crate::platform::tasks::Waker;

pub const CANVAS: Option<&str> = None;

pub fn wake_with(_: &Waker) {}

pub fn show_address(_: &str, _: &str) {}

pub fn fail(_: &str) {}

pub fn copy_address(_: &str) {}

pub fn show_result(_: &str) {}

pub fn dropped_file() -> Option<PathBuf> {
    None
}

pub fn notice() -> Option<String> {
    None
}
