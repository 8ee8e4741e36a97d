//! Moving through the game: playing, seeking, and going from one decision to the next.

use std::collections::BTreeSet;

use super::{director, state::Session};
use crate::{
    journal::EventId,
    report::{story::dispatches::Dispatch, topic::Topic},
    rules::Minutes,
};

/// The share by which the director's pace may grow in a second.
const GATHERS_SPEED: f32 = 5.0;

impl Session {
    pub fn seek(&mut self, time: f32) {
        // While an intervention is being made, the past is all that is sure.
        let sure = if self.pending.is_some() {
            self.playhead.furthest.min(self.playback.recording.journal.until)
        } else {
            self.playback.recording.journal.until
        };
        self.playhead.seek(time, self.next_question().map_or(sure, |question| question.min(sure)));
    }

    pub fn step(&mut self, steps: f32) {
        let (now, by) = (self.playhead.minute(), self.playback.recording.setting.step() * steps.abs() as u32);
        self.seek((if steps < 0.0 { now - by } else { now + by }).as_f32());
    }

    pub fn toggle_play(&mut self) {
        if self.at_the_end() {
            self.seek(0.0);
        }
        self.leave_question_to_dice();
        self.playhead.playing ^= true;
        self.resumed = self.playhead.playing.then_some(self.now()).or(self.resumed);
    }

    pub fn toggle_director(&mut self) {
        self.directed ^= true;
        if self.directed {
            (self.following, self.playhead.playing) = (None, !self.at_the_end());
        }
    }

    pub fn toggle_bookmark(&mut self) {
        if !self.bookmarks.remove(&self.now()) {
            self.bookmarks.insert(self.now());
        }
    }

    /// Moves on by so many of the user's seconds, stopping at the first event of a kind that they have picked,
    /// or at a danger to a favourite.
    pub fn play(&mut self, seconds: f32, pause_on: &BTreeSet<Topic>) {
        if self.directed {
            // He brakes at once, and gathers speed gently.
            let wanted = director::pace(self);
            self.playhead.speed = wanted.min(self.playhead.speed * (1.0 + GATHERS_SPEED * seconds));
        }
        // However fast he is going, he skips no shot.
        let cut = self
            .playback
            .shot_at(self.now())
            .filter(|shot| self.directed && shot.to > self.now())
            .map_or(f32::MAX, |shot| shot.to.as_f32() + f32::EPSILON.sqrt());
        let to = (self.playhead.time + seconds * self.playhead.speed).min(cut);
        let passed =
            self.playback.dispatches_after(self.now()).iter().take_while(|dispatch| dispatch.minute.as_f32() <= to);
        let wanted = passed.copied().find(|dispatch| pause_on.contains(&dispatch.topic) && self.is_marked(dispatch));
        let reached =
            wanted.map_or(Minutes::floor(to, self.playback.recording.setting.step()), |dispatch| dispatch.minute);
        match (self.alarm(reached), wanted) {
            (Some((_, event, who)), _) => self.stop_for_danger(event, who),
            (None, Some(dispatch)) => self.stop_for(dispatch),
            (None, None) => self.seek(to),
        }
    }

    pub fn pause_at(&mut self, time: Minutes) {
        self.seek(time.as_f32());
        self.playhead.playing = false;
    }

    /// Stops at a dispatch, and shows what lies behind it.
    pub fn stop_for(&mut self, dispatch: Dispatch) {
        self.pause_at(dispatch.minute);
        if self.now() == dispatch.minute {
            self.inspect(dispatch.id);
        }
    }

    /// Stops at an event, and shows it.
    pub fn go_to(&mut self, event: EventId) {
        let minute = self.playback.recording.journal.event(event).map_or(self.now(), |event| event.minute);
        self.pause_at(minute);
        if self.now() == minute {
            self.inspect(event);
        }
    }

    pub fn next_decision(&mut self) {
        let wanted = |dispatch: &&Dispatch| dispatch.topic == Topic::Decisions && self.is_marked(dispatch);
        match self.playback.dispatches_after(self.now()).iter().find(wanted).copied() {
            Some(decision) => self.go_to(decision.id),
            None => self.seek(f32::MAX),
        }
    }

    pub fn last_decision(&mut self) {
        let wanted = |dispatch: &&Dispatch| {
            dispatch.minute < self.now() && dispatch.topic == Topic::Decisions && self.is_marked(dispatch)
        };
        match self.playback.dispatches.iter().rfind(wanted).copied() {
            Some(decision) => self.go_to(decision.id),
            None => self.seek(0.0),
        }
    }
}
