//! Ctrl-C, and the other signals that ask the program to end.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::drafts;

/// What a shell expects of a program that Ctrl-C has stopped.
pub const EXIT_CODE: u8 = 130;

static LISTENING: AtomicBool = AtomicBool::new(false);
static ASKED: AtomicBool = AtomicBool::new(false);

/// From now on a signal removes whatever is half written before it ends the program.
pub(super) fn watch() {
    static WATCHING: Once = Once::new();
    let heard = || {
        if !LISTENING.load(Relaxed) || ASKED.swap(true, Relaxed) {
            drafts::remove_all_and_exit(EXIT_CODE.into());
        }
    };
    WATCHING.call_once(|| {
        // SAFETY: ignoring a signal runs no code.
        #[cfg(unix)]
        let ignore = |signal| unsafe { libc::signal(signal, libc::SIG_IGN) };
        #[cfg(unix)]
        let is_under_nohup = ignore(libc::SIGHUP) == libc::SIG_IGN;
        // With no handler, Ctrl-C merely does what it always does.
        ctrlc::set_handler(heard).ok();
        // A write past the limit on a file's size then fails like any other.
        #[cfg(unix)]
        [libc::SIGXFSZ].into_iter().chain(is_under_nohup.then_some(libc::SIGHUP)).for_each(|signal| _ = ignore(signal));
    });
}

/// For work that has something to keep: from now on the first Ctrl-C only asks it to stop. A second ends the program.
pub fn listen() {
    LISTENING.store(true, Relaxed);
    watch();
}

pub fn was_asked() -> bool {
    ASKED.load(Relaxed)
}
