//! The officers and units that the user has starred, and stopping for their dangers.

use super::state::Session;
use crate::{journal::EventId, report::danger::Favourite, rules::Minutes};

impl Session {
    pub fn is_favourite(&self, who: Favourite) -> bool {
        self.favourites.contains(who.id(&self.playback.recording.cast))
    }

    pub fn toggle_favourite(&mut self, who: Favourite) {
        let id = who.id(&self.playback.recording.cast);
        if !self.favourites.remove(id) {
            self.favourites.insert(id.into());
        }
    }

    /// Those whose fortunes these eyes may know.
    pub fn favourites(&self) -> impl Iterator<Item = Favourite> {
        let cast = &self.playback.recording.cast;
        self.favourites
            .iter()
            .filter_map(|id| Favourite::with_id(cast, id))
            .filter(|who| self.is_privy_to(who.side(cast)))
    }

    /// The first danger to any of them between now and a moment.
    pub(super) fn alarm(&self, by: Minutes) -> Option<(Minutes, EventId, Favourite)> {
        let recording = &self.playback.recording;
        let alarm = |who: Favourite| {
            let event = who.alarm(&recording.cast, &recording.journal, recording.setting.step(), (self.now(), by))?;
            Some((event.minute, event.id, who))
        };
        self.favourites().filter_map(alarm).min()
    }

    pub(super) fn stop_for_danger(&mut self, id: EventId, who: Favourite) {
        self.go_to(id);
        let (narrator, event) = (self.playback.narrator(), &self.playback.recording.journal.events[id.index()]);
        if self.now() == event.minute {
            self.notice = Some(format!("{} is in danger. {}", who.name(narrator.cast), narrator.sentence(event)));
        }
    }
}
