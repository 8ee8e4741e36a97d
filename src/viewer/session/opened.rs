//! A game as it comes to the window: from a name, a file, a link or the saved games.

use super::{place::Place, playback::Playback, settings::Settings, state::Session};
use crate::{rules::Minutes, scenario::load::BUILT_IN};

pub struct Opened {
    pub playback: Playback,
    pub place: Place,
    /// How far it had been watched.
    pub furthest: Minutes,
    /// The other lines of history, likewise.
    pub lines: Vec<(Playback, Minutes)>,
    pub notice: Option<String>,
    /// Nobody chose it: it is what a bare launch shows.
    pub unasked: bool,
    /// It comes from a link whose maker changed history.
    pub changed: bool,
}

impl Opened {
    /// A recording waits at its start, and a new game plays.
    pub fn of(playback: Playback) -> Self {
        Self {
            place: Place { at: playback.file.as_ref().map(|_| Minutes::ZERO), ..Place::default() },
            playback,
            furthest: Minutes::ZERO,
            lines: Vec::new(),
            notice: None,
            unasked: false,
            changed: false,
        }
    }

    /// The window always has a game behind an editor or a war, and the last is the smallest.
    pub fn background() -> miette::Result<Self> {
        Playback::open(BUILT_IN[BUILT_IN.len() - 1].0, 1, None).map(Self::of)
    }

    pub fn into_session(self, settings: &Settings) -> Session {
        let at = self.place.at.or(self.playback.file.as_ref().map(|_| Minutes::ZERO));
        let mut session = Session::new(self.playback, at, settings);
        session.playhead.furthest = session.playhead.furthest.max(self.furthest);
        session.notice = self.notice.or(session.notice.take());
        (session.lines, session.awaited) = (self.lines, Some(self.place));
        (session.unasked, session.offers_the_original) = (self.unasked, self.changed);
        session.arrive();
        session
    }
}
