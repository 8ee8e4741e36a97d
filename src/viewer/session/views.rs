//! Going between the map, the table and the saddle, and keeping up with a rider.

use super::{
    focus::{Selection, View},
    framing::CameraMove,
    state::Session,
};
use crate::{rules::Point, scenario::cast::CommandId, viewer::scene::Eyes};

/// Minutes a second: at which a rider can be watched, and beyond which days go by too fast for their light to follow.
const WITH_A_RIDER: f32 = 0.5;
const HURRIED: f32 = 200.0;

impl Session {
    pub fn show(&mut self, view: View) {
        if self.view == View::Saddle {
            self.eyes = Eyes::Umpire;
        }
        self.view = view;
        if view == View::Saddle && self.turn.is_none() {
            let recording = &self.playback.recording;
            let post = match self.selection {
                Some(Selection::Unit(unit, _)) => recording.cast[unit].command,
                _ => CommandId(0),
            };
            let its_holder = recording.journal.posting(post, self.now()).map(|posting| posting.officer);
            let officer = self.selected_officer().or(self.sight.officer).or(its_holder);
            self.selection = self.selection.or(officer.map(|officer| Selection::Officer(officer, None)));
            (self.eyes, self.directed) = (officer.map_or(Eyes::Umpire, Eyes::Officer), false);
        }
    }

    pub fn toggle_table(&mut self) {
        self.show(if self.view == View::Map { View::Table } else { View::Map });
    }

    pub fn toggle_saddle(&mut self) {
        self.show(if self.view == View::Saddle { View::Table } else { View::Saddle });
    }

    /// Whose saddle the eye is in, if he is on the field.
    pub fn saddle(&self) -> Option<CommandId> {
        let officer = self.sight.officer.filter(|_| self.view == View::Saddle)?;
        let (post, _) = self.playback.recording.journal.post_of(officer, self.now())?;
        self.scene().officer(post).map(|_| post)
    }

    pub fn is_hurried(&self) -> bool {
        self.playhead.playing && self.playhead.speed > HURRIED
    }

    /// The selected officer or rider.
    pub fn toggle_following(&mut self) {
        if let Some(Selection::Rider(rider)) = self.selection {
            self.following_rider = Some(rider.id).filter(|&id| self.following_rider != Some(id));
            if let Some(at) = self.followed_rider() {
                (self.camera_move, self.directed) = (Some(CameraMove::Into(at)), false);
                (self.playhead.playing, self.playhead.speed) = (true, self.playhead.speed.min(WITH_A_RIDER));
            }
        } else {
            self.following = self.selected_officer().filter(|&officer| self.following != Some(officer));
        }
    }

    pub fn followed_rider(&self) -> Option<Point> {
        let id = self.following_rider?;
        self.scene().riders().into_iter().find(|rider| rider.state.id == id).map(|rider| rider.at)
    }

    /// When his ride ends the clock stops, and the inspector turns to the man whom he rode to.
    pub fn see_the_rider_in(&mut self) {
        match self.selection {
            Some(Selection::Rider(rider)) if self.following_rider == Some(rider.id) => {
                if self.followed_rider().is_none() {
                    let reader = self.playback.recording.journal.posting(rider.to, self.now());
                    self.selection = reader.map(|reader| Selection::Officer(reader.officer, rider.order));
                    (self.following_rider, self.playhead.playing) = (None, false);
                }
            }
            _ => self.following_rider = None,
        }
    }
}
