//! Keeps the page's address, and what its tab remembers for a reload, up with the game.

use std::time::Duration;

use super::session::{Session, link};
use crate::platform::{clock::Stopwatch, page};

/// Browsers limit how often an address may change.
const WHILE_RESTLESS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Address {
    digest: Option<Option<String>>,
    shown: Option<([String; 2], Stopwatch)>,
}

impl Address {
    /// `draft` is the one in the editor, if that is open.
    pub fn follow(&mut self, session: &Session, draft: Option<u64>, restless: bool) {
        let (playback, outcome) = (&session.playback, session.playback.recording.outcome.as_ref());
        let digest = Some(outcome.map(|outcome| outcome.digest.clone()));
        if self.digest != digest {
            page::show_result(&outcome.and_then(|outcome| serde_json::to_string(outcome).ok()).unwrap_or_default());
            self.digest = digest;
        }
        if restless && self.shown.as_ref().is_some_and(|(_, since)| since.elapsed() < WHILE_RESTLESS) {
            return;
        }
        let draft = draft.map_or(String::new(), |id| format!("&draft={id}"));
        let memory = format!("game={}&{}{draft}", playback.saved_id, session.place().written(&playback.recording));
        let both = [link::of(session).unwrap_or_default(), memory];
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != both) {
            page::show_address(&both[0], &both[1]);
            self.shown = Some((both, Stopwatch::start()));
        }
    }
}
