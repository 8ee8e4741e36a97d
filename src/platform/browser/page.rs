//! The web page round the window.

use std::{cell::RefCell, path::PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

pub use super::host::{
    address as show_address, copy as copy_address, fail, labels as show_labels, notice, result as show_result,
    wants_labels,
};
use crate::platform::tasks::Waker;

pub const CANVAS: Option<&str> = Some("#window");

thread_local! {
    static WAKER: RefCell<Waker> = RefCell::default();
}

pub fn wake_with(waker: &Waker) {
    WAKER.set(waker.clone());
}

/// The page calls it when it has news.
#[wasm_bindgen]
pub fn wake() {
    WAKER.with_borrow(Waker::wake);
}

pub fn dropped_file() -> Option<PathBuf> {
    super::host::dropped().map(PathBuf::from)
}
