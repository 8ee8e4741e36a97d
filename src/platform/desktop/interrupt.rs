//! Ctrl-C, for work that has something to keep when it is stopped.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What a shell expects of a program that Ctrl-C has stopped.
pub const EXIT_CODE: u8 = 130;

static ASKED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C only asks the work to stop. A second ends the program.
pub fn listen() {
    let heard = || {
        if ASKED.swap(true, Relaxed) {
            std::process::exit(EXIT_CODE.into());
        }
    };
    // With no handler, Ctrl-C merely does what it always does.
    ctrlc::set_handler(heard).ok();
}

pub fn was_asked() -> bool {
    ASKED.load(Relaxed)
}
