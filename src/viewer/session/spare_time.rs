//! When the window has time to work on the chances.

use super::state::Session;
use crate::scenario::cast::SideId;

impl Session {
    /// Odds are reckoned from the truth, which one side's eyes must not be shown.
    pub fn may_know_the_odds(&self) -> bool {
        self.turn.is_none() && (self.truth || SideId::BOTH.into_iter().all(|side| self.sight.privy_to(side)))
    }

    /// Any work that the user has asked for comes first.
    pub fn reckon_chances(&mut self, wanted: bool) {
        let idle =
            self.playback.is_complete() && self.pending.is_none() && self.playback.forecaster.progress().is_none();
        self.lines.iter_mut().for_each(|(other, _)| other.chances.stop());
        if wanted && self.may_know_the_odds() {
            self.playback.chances.estimate(&self.playback.recording, self.playhead.furthest);
        }
        if wanted && idle && self.may_know_the_odds() {
            self.playback.chances.work(&self.playback.recording, self.playhead.furthest);
        } else {
            self.playback.chances.stop();
        }
    }
}
