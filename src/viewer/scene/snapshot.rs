//! One moment of a game as some eyes see it, with everybody placed between one step and the next.

use super::sight::Sight;
use crate::{
    journal::frame::{Doing, Posting, Presence, RiderState, UnitState},
    recording::Recording,
    rules::{Minutes, Point},
    scenario::{
        cast::{CommandId, UnitId},
        format::Kind,
    },
};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub recording: &'a Recording,
    pub sight: &'a Sight,
    /// What is out of sight is shown as well.
    pub truth: bool,
    pub now: Minutes,
    /// The same, with its fraction of a minute.
    pub time: f32,
}

#[derive(Clone, Copy)]
pub struct UnitPose<'a> {
    pub id: UnitId,
    pub state: &'a UnitState,
    pub at: Point,
    pub facing: Point,
    /// What it is becoming, and how far it has got.
    pub next: &'a UnitState,
    pub share: f32,
}

impl UnitPose<'_> {
    /// The ground that it is covering in this step.
    pub fn stride(&self) -> Point {
        if self.share > 0.0 || self.state.doing != Doing::Standing {
            self.next.at.point() - self.state.at.point()
        } else {
            Point::ZERO
        }
    }
}

pub struct RiderPose<'a> {
    pub state: &'a RiderState,
    pub at: Point,
    pub stride: Point,
    /// Where the officer is whom he rides to.
    pub bound_for: Option<Point>,
}

impl<'a> Scene<'a> {
    pub fn shows(&self, id: CommandId) -> bool {
        self.sight.sees(id) || self.truth
    }

    /// How many commands are above this one.
    pub fn depth(&self, id: CommandId) -> usize {
        self.recording.cast.chain(id).count() - 1
    }

    /// Who holds a post and where he is, if he is on the map.
    pub fn officer(&self, id: CommandId) -> Option<(&'a Posting, Point)> {
        let journal = &self.recording.journal;
        let (from, to, share) = journal.places[id.index()].around(self.time, self.recording.setting.step())?;
        let posting = journal.posting(id, self.now).filter(|posting| posting.presence == Presence::Present)?;
        Some((posting, from.point().lerp(to.point(), share)))
    }

    /// The ground that he is covering in this step.
    pub fn officers_stride(&self, id: CommandId) -> Point {
        let around = self.recording.journal.places[id.index()].around(self.time, self.recording.setting.step());
        around.filter(|(.., share)| *share > 0.0).map_or(Point::ZERO, |(from, to, _)| to.point() - from.point())
    }

    /// The way that a unit has come, from where it is back for so many metres, in pieces no shorter than `least`.
    pub fn trail(&self, id: UnitId, head: Point, metres: f32, least: f32) -> Vec<Point> {
        const MOST_STEPS: usize = 240;
        let (mut left, mut trail) = (metres, vec![head]);
        let past = self.recording.journal.units[id.index()].until(self.now).iter().rev().take(MOST_STEPS);
        for (_, state) in past {
            let (last, step) = (trail[trail.len() - 1], state.at.point() - trail[trail.len() - 1]);
            if left < least {
                break;
            }
            if step.length() > least {
                trail.push(last + step.clamp_length_max(left));
                left -= step.length();
            }
        }
        trail
    }

    /// Nothing if it is not shown to these eyes.
    pub fn unit(&self, id: UnitId) -> Option<UnitPose<'a>> {
        let recording = Some(self.recording).filter(|recording| self.shows(recording.cast[id].command))?;
        let (state, next, share) = recording.journal.units[id.index()].around(self.time, recording.setting.step())?;
        let facing = state.facing.way().lerp(next.facing.way(), share).normalize_or(next.facing.way());
        Some(UnitPose { id, state, at: state.at.point().lerp(next.at.point(), share), facing, next, share })
    }

    /// The figures or ships, with those that are out of the fight first.
    pub fn pieces(&self) -> Vec<UnitPose<'a>> {
        let units = self.recording.cast.unit_ids().filter_map(|id| self.unit(id));
        let mut pieces: Vec<_> = units.filter(|piece| piece.state.is_drawn()).collect();
        pieces.sort_by_key(|piece| piece.state.presence == Presence::Present);
        pieces
    }

    pub fn riders(&self) -> Vec<RiderPose<'a>> {
        let Recording { journal, cast, setting, .. } = self.recording;
        let Some((riders, next, share)) = journal.riders.around(self.time, setting.step()) else { return Vec::new() };
        let pose = |state: &'a RiderState| {
            let (from, bound_for) = (state.at.point(), self.officer(state.to).map(|(_, at)| at));
            let onward = next.iter().find(|later| later.id == state.id).map(|later| later.at.point());
            let last_stretch = bound_for
                .filter(|to| to.distance(from) < 400.0 * setting.kind().scale() && setting.kind() != Kind::Naval);
            let stride = onward.or(last_stretch).unwrap_or(from) - from;
            RiderPose { state, at: from + stride * share, stride, bound_for }
        };
        riders.iter().filter(|rider| self.sight.privy_to(cast[rider.from].side) || self.truth).map(pose).collect()
    }

    pub fn troops_in_sight(&self) -> impl Iterator<Item = Point> {
        let (cast, journal) = (&self.recording.cast, &self.recording.journal);
        let seen =
            cast.unit_ids().filter(|&id| self.sight.sees(cast[id].command)).filter_map(|id| journal.unit(id, self.now));
        seen.filter(|unit| unit.presence == Presence::Present)
            .map(|unit| unit.at.point())
            .chain(self.sight.ghosts().map(|ghost| ghost.at.point()))
    }

    /// In minutes since midnight.
    pub fn time_of_day(&self) -> f32 {
        self.recording.setting.time_of_day(self.now).as_f32() + self.time.fract()
    }

    /// Hours since dusk or until dawn, whichever is nearer; less than none by day.
    pub fn hours_into_the_night(&self) -> f32 {
        let (clock, daylight) = (self.time_of_day(), self.recording.setting.scenario.daylight());
        (daylight.start.as_f32() - clock).max(clock - daylight.end.as_f32()) / 60.0
    }
}

/// How many of a ship's masts stand, with so much of her rigging shot away.
pub fn masts_standing(rigging: u8) -> usize {
    [3, 3, 2, 1, 0, 0][usize::from(rigging / 20)]
}
