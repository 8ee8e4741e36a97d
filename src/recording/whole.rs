//! A recording in memory.

use std::sync::Arc;

use ecolor::Color32;
use serde::{Deserialize, Serialize};

use super::{
    chunk::{Chunk, ChunkKind},
    migrate, reel,
};
use crate::{
    chart::livery::{Liveries, Livery},
    journal::{
        Intervention, Journal, Outcome, Reel,
        frame::{Presence, UnitState},
    },
    rules::{Minutes, Rulebook},
    scenario::{
        Setting,
        cast::{Cast, CommandId, OfficerId, SideId, UnitId},
        format::Scenario,
        ids::counting,
    },
    sim::checkpoint::{Checkpoint, Working},
};

const CHECKED: &str = "raised troops are checked as they are raised, and as a file is read";

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub made_by: String,
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub cast: Cast,
    pub seed: u64,
    #[serde(default)]
    pub numbers_episodes: bool,
}

#[derive(Clone)]
pub struct Recording {
    pub setting: Arc<Setting>,
    pub cast: Arc<Cast>,
    pub seed: u64,
    pub journal: Journal,
    pub liveries: Liveries,
    /// Its episodes are numbered among its events. Otherwise it was made before there were any, and they come last.
    pub numbers_episodes: bool,
    /// Nothing until the run has ended.
    pub outcome: Option<Outcome>,
    /// What the umpire has pinned to moments, in order of time.
    pub notes: Vec<Note>,
    pub(super) chunks: Vec<Chunk>,
}

pub trait Wearer {
    fn livery(self, recording: &Recording) -> &Livery;
}

impl Wearer for SideId {
    fn livery(self, recording: &Recording) -> &Livery {
        recording.liveries.side(self)
    }
}

impl Wearer for OfficerId {
    fn livery(self, recording: &Recording) -> &Livery {
        recording.liveries.nation(recording.cast[self].side, &recording.cast[self].nation)
    }
}

impl Wearer for CommandId {
    fn livery(self, recording: &Recording) -> &Livery {
        recording.cast[self].officer.livery(recording)
    }
}

impl Wearer for UnitId {
    fn livery(self, recording: &Recording) -> &Livery {
        recording.cast[self].command.livery(recording)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub minute: Minutes,
    pub text: String,
}

/// All of a recording that is needed to fight it again. It is cheap to make, and can go to another thread.
#[derive(Clone)]
pub struct Archive {
    pub setting: Arc<Setting>,
    pub cast: Arc<Cast>,
    pub seed: u64,
    pub until: Minutes,
    pub interventions: Vec<(Minutes, Intervention)>,
    pub(super) chunks: Vec<Chunk>,
}

/// The next stretch of a run, already packed, so that adding it costs the window nothing.
pub struct Instalment {
    pub(super) reel: Reel,
    pub(super) outcome: Option<Outcome>,
    pub(super) chunks: Vec<Chunk>,
}

/// The next stretch of a run, as it was fought.
pub struct Stretch {
    pub reel: Reel,
    /// The state at the end of the reel.
    pub checkpoint: Checkpoint,
    pub outcome: Option<Outcome>,
    /// Stepping on from the checkpoint before gives this one.
    pub follows: bool,
}

impl From<Stretch> for Instalment {
    fn from(Stretch { reel, checkpoint, outcome, follows }: Stretch) -> Self {
        let (minute, is_spare) = (checkpoint.minute(), follows && outcome.is_none());
        let raised = Some(checkpoint.raised()).filter(|raised| !raised.is_empty());
        let mut chunks = Vec::from_iter(raised.map(|raised| Chunk::pack(ChunkKind::Troops, minute, &raised)));
        chunks.push(reel::pack(minute, &reel));
        let working = |working| Chunk::pack(ChunkKind::Working, minute, &(Working::EDITION, working));
        let core = Chunk::pack(ChunkKind::Core, minute, &checkpoint.core);
        let state = [core].into_iter().chain(checkpoint.working.as_ref().map(working));
        chunks.extend(state.map(|chunk| Chunk { is_spare, ..chunk }));
        chunks.extend(outcome.iter().map(|outcome| Chunk::pack(ChunkKind::End, minute, outcome)));
        Self { reel, outcome, chunks }
    }
}

impl Recording {
    pub fn new(setting: Arc<Setting>, cast: Arc<Cast>, seed: u64) -> Self {
        let header = Header {
            made_by: concat!("scodit ", env!("CARGO_PKG_VERSION")).into(),
            scenario: setting.scenario.clone(),
            rules: setting.rules.clone(),
            cast: Cast::clone(&cast),
            seed,
            numbers_episodes: true,
        };
        let chunks = vec![Chunk::pack(ChunkKind::Header, Minutes::ZERO, &header)];
        let (journal, liveries) = (Journal::new(&cast), Liveries::of(&setting.scenario));
        Self {
            journal,
            liveries,
            numbers_episodes: true,
            setting,
            cast,
            seed,
            outcome: None,
            notes: Vec::new(),
            chunks,
        }
    }

    /// That of a side, or of the nation of an officer, a command or a unit.
    pub fn livery(&self, of: impl Wearer) -> &Livery {
        of.livery(self)
    }

    pub fn colour(&self, of: impl Wearer) -> Color32 {
        of.livery(self).colour
    }

    /// A neutral's troops wait in the wings of both sides, and are neither's until they come.
    fn is_neutral(&self, command: CommandId, time: Minutes) -> bool {
        self.setting.written(command).pledged.is_some()
            && self.journal.posting(command, time).is_none_or(|posting| posting.presence == Presence::Awaited)
    }

    /// The units of a command and of all under it that are in the field, or on their way to it.
    pub fn serving(&self, command: CommandId, time: Minutes) -> impl Iterator<Item = &UnitState> {
        let own = self.cast.branch(command).into_iter().filter(move |&each| !self.is_neutral(each, time));
        let units = own.flat_map(|each| &self.cast[each].units).filter_map(move |&unit| self.journal.unit(unit, time));
        units.filter(|unit| unit.presence != Presence::Gone)
    }

    /// All of a side's men who are left, on the field or off it.
    pub fn strength(&self, side: SideId, time: Minutes) -> u32 {
        let neutrals = self.cast.command_ids().filter(|&id| self.cast[id].side == side && self.is_neutral(id, time));
        let theirs = neutrals.flat_map(|id| &self.cast[id].units).map(|&unit| self.cast[unit].men).sum();
        self.journal.strength.at(time).map_or(0, |men| men[side.index()]).saturating_sub(theirs)
    }

    pub fn add(&mut self, instalment: Instalment) {
        self.chunks.extend(instalment.chunks);
        self.recast().expect(CHECKED);
        self.journal.add(&instalment.reel);
        self.outcome = instalment.outcome;
    }

    /// Brings the cast to what the last list of raised troops makes it.
    pub(super) fn recast(&mut self) -> Result<(), String> {
        let last = self.chunks.iter().rfind(|chunk| chunk.kind == ChunkKind::Troops);
        let raised = last.map_or(Ok(Vec::new()), |chunk| counting(self.cast.counts(), || chunk.unpack()))?;
        if raised != self.cast.raised {
            self.cast = Arc::new(self.cast.with_raised(&self.setting, self.seed, raised)?);
            self.journal.fit_to(&self.cast);
        }
        Ok(())
    }

    /// The moment that it reaches to, however little of it has been read.
    pub fn end(&self) -> Minutes {
        self.chunks.last().map_or(Minutes::ZERO, |chunk| chunk.minute)
    }

    pub fn pin(&mut self, minute: Minutes, text: String) {
        self.notes.insert(self.notes.partition_point(|note| note.minute <= minute), Note { minute, text });
    }

    pub fn archive(&self) -> Archive {
        Archive {
            setting: self.setting.clone(),
            cast: self.cast.clone(),
            seed: self.seed,
            until: self.journal.until,
            interventions: self.journal.interventions().map(|(event, done)| (event.minute, done.clone())).collect(),
            chunks: self.chunks.clone(),
        }
    }

    /// Forgets all after a checkpoint, to be fought again from there.
    pub fn cut(&mut self, checkpoint: Minutes) {
        self.chunks.retain(|chunk| chunk.minute <= checkpoint && chunk.kind != ChunkKind::End);
        self.journal.cut(checkpoint);
        self.recast().expect(CHECKED);
        self.outcome = None;
    }
}

impl Archive {
    /// With only the checkpoints that those moments start from and the reels that follow those, since a browser must
    /// copy it to each worker.
    pub fn for_moments(mut self, moments: &[Minutes]) -> Self {
        let cores = || self.chunks.iter().filter(|chunk| chunk.kind == ChunkKind::Core).map(|chunk| chunk.minute);
        let start = |&moment: &Minutes| cores().rfind(|&minute| minute <= moment && minute < self.until);
        let starts: Vec<_> = moments.iter().filter_map(start).collect();
        let reels = |moment: &Minutes| Some(self.reels(start(moment)?, *moment).map(|reel| reel.minute));
        let ends: Vec<_> = moments.iter().filter_map(reels).flatten().collect();
        self.chunks.retain(|chunk| match chunk.kind {
            ChunkKind::Header | ChunkKind::Troops => true,
            ChunkKind::Reel => ends.contains(&chunk.minute),
            _ => starts.contains(&chunk.minute),
        });
        self
    }

    /// Those from a checkpoint to the one that has a moment in it.
    fn reels(&self, checkpoint: Minutes, moment: Minutes) -> impl Iterator<Item = &Chunk> {
        let mut reached = checkpoint;
        let later = self.chunks.iter().filter(move |chunk| chunk.kind == ChunkKind::Reel && chunk.minute > checkpoint);
        later.take_while(move |chunk| std::mem::replace(&mut reached, chunk.minute) < moment)
    }

    /// The record from a checkpoint up to a moment. Nothing if no time passes.
    pub fn reel(&self, checkpoint: Minutes, until: Minutes) -> Result<Option<Reel>, String> {
        let reels = self.reels(checkpoint, until).map(|chunk| counting(self.cast.counts(), || reel::unpack(chunk)));
        let mut reel = reels.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(Reel::then);
        reel.iter_mut().for_each(|reel| reel.cut(until));
        Ok(reel)
    }

    /// The last checkpoint at or before a moment. Working state from another edition is left out.
    pub fn checkpoint(&self, time: Minutes) -> Result<Checkpoint, String> {
        let last = |kind| self.chunks.iter().rfind(|chunk| chunk.kind == kind && chunk.minute <= time);
        let counts = self.cast.counts();
        let core = last(ChunkKind::Core).ok_or("the recording has no checkpoint")?;
        let working = last(ChunkKind::Working)
            .filter(|chunk| chunk.minute == core.minute)
            .and_then(|chunk| counting(counts, || chunk.unpack::<(u32, Working)>()).ok());
        let working = working.filter(|(edition, _)| *edition == Working::EDITION).map(|(_, working)| working);
        let checkpoint = Checkpoint { core: counting(counts, || migrate::chunk(core)?.unpack())?, working };
        if checkpoint.minute() == core.minute && checkpoint.fits(&self.setting, &self.cast) {
            Ok(checkpoint)
        } else {
            Err("the recording's checkpoint is not of its scenario".into())
        }
    }
}
