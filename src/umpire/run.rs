//! One game, fought to its end with or without a record.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    journal::{
        ArmyResult, GLIMPSES_EVERY, Intervention, Outcome, Reel, SideResult,
        frame::{Frame, Glimpse},
    },
    recording::{Instalment, Recording, Stretch},
    report::Narrator,
    rules::Minutes,
    scenario::{
        Setting,
        cast::{Cast, CommandId, SideId},
        ids::counting,
    },
    sim::{Sim, checkpoint::Checkpoint},
};

/// Checkpoints are sixty steps apart, or as many times that as keeps them to about this number.
const CHECKPOINTS: u32 = 40;
/// A reel of so many entries is closed early, well within the limit on a chunk of a recording.
const LONGEST_REEL: usize = 400_000;
/// Steps, in a skirmish and at sea.
const QUICK_GLIMPSES_EVERY: u32 = 3;

/// A simulation under way, with what is needed to name its result.
pub struct Run {
    pub(super) sim: Sim,
    pub(super) setting: Arc<Setting>,
    pub(super) cast: Arc<Cast>,
    pub(super) seed: u64,
    /// The interventions still to be made, in order.
    pub(super) script: VecDeque<(Minutes, Intervention)>,
}

impl Run {
    pub fn new(setting: &Arc<Setting>, seed: u64) -> Self {
        let cast = Arc::new(Cast::muster(setting, seed));
        Self {
            sim: Sim::new(setting.clone(), cast.clone(), seed),
            setting: setting.clone(),
            cast,
            seed,
            script: VecDeque::new(),
        }
    }

    /// With the interventions of a list in JSON, and the cause if any of them cannot be read.
    pub fn with_moves(mut self, moves: &str) -> (Self, Option<String>) {
        let all = if moves.is_empty() { Ok(Vec::new()) } else { serde_json::from_str::<Vec<serde_json::Value>>(moves) };
        let mut fault = all.as_ref().err().map(ToString::to_string);
        for each in all.unwrap_or_default() {
            match counting(self.cast.counts(), || serde_json::from_value(each)) {
                Ok(done) => self.script.push_back(done),
                Err(cause) => fault = Some(cause.to_string()),
            }
        }
        self.script.make_contiguous().sort_by_key(|(minute, _)| *minute);
        (self, fault)
    }

    /// The interventions that are still to be made.
    pub fn moves(&self) -> Vec<(Minutes, Intervention)> {
        self.script.clone().into()
    }

    pub(super) fn restore(setting: &Arc<Setting>, cast: &Arc<Cast>, checkpoint: Checkpoint, seed: u64) -> Self {
        let sim = Sim::restore(setting.clone(), cast.clone(), seed, checkpoint);
        Self { sim, setting: setting.clone(), cast: cast.clone(), seed, script: VecDeque::new() }
    }

    /// One from another release's recording may no longer apply, and is then passed over.
    pub(super) fn intervene(&mut self) {
        while let Some((_, intervention)) = self.script.pop_front_if(|(minute, _)| *minute <= self.sim.now()) {
            self.sim.intervene(&intervention).ok();
        }
    }

    pub(super) fn step(&mut self) {
        self.intervene();
        self.sim.step();
    }

    /// Runs to the end, keeping no record.
    pub fn finish(mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.advance() {
                return outcome;
            }
        }
    }

    /// One step with no record, or the outcome if there are no more.
    pub(super) fn advance(&mut self) -> Option<Outcome> {
        let outcome = self.outcome();
        if outcome.is_none() {
            self.step();
            self.sim.take_events();
        }
        outcome
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let (winner, ending) = self.sim.ended()?;
        let (scenario, losses) = (&self.setting.scenario, self.sim.losses());
        let army = |id: CommandId| {
            let (command, losses) = (&self.cast[id], self.sim.losses_of(id));
            let nation = self.cast[command.officer].nation.clone();
            ArmyResult { name: command.name.clone(), nation, men: losses.took_part, lost: losses.men }
        };
        let toll = |side: SideId| {
            let (name, lost) = (scenario.sides[side.index()].name.clone(), losses[side.index()]);
            SideResult {
                name,
                men: lost.took_part,
                lost: lost.men,
                prisoners: lost.prisoners,
                guns_lost: lost.guns,
                straggling: lost.straggling,
                in_hospital: lost.hospital,
                armies: self.cast.armies(side).map(army).collect(),
            }
        };
        Some(Outcome {
            scenario: scenario.name.clone(),
            seed: self.seed,
            winner: winner.map(|side| scenario.sides[side.index()].name.clone()),
            reason: Narrator { setting: &self.setting, cast: self.sim.cast() }.ending(winner, ending),
            minutes: self.sim.now(),
            units: self.sim.cast().units.len(),
            digest: self.sim.checkpoint().digest(),
            sides: SideId::BOTH.map(toll).into(),
        })
    }

    /// A recording of the opening positions, and the rest of it as it is fought.
    pub fn record(mut self) -> (Recording, Recorder) {
        let mut recording = Recording::new(self.setting.clone(), self.cast.clone(), self.seed);
        let frame = self.sim.frame();
        let opening = Reel { events: self.sim.take_events(), frames: vec![frame.clone()], glimpses: Vec::new() };
        recording
            .add(Stretch { reel: opening, checkpoint: self.sim.checkpoint(), outcome: None, follows: false }.into());
        (recording, Recorder { frame: Some(frame), ..Recorder::new(self, None) })
    }
}

/// Fights on, and yields the record from one checkpoint to the next.
pub struct Recorder {
    run: Run,
    /// What is already on record, to be given first.
    kept: Option<Stretch>,
    /// With none, the next is written whole.
    frame: Option<Frame>,
    beliefs: Vec<Vec<Glimpse>>,
    /// Nothing has happened since those were last taken down.
    has_all_beliefs: bool,
}

impl Recorder {
    pub(super) fn new(run: Run, kept: Option<Stretch>) -> Self {
        Self { beliefs: vec![Vec::new(); run.cast.commands.len()], run, kept, frame: None, has_all_beliefs: false }
    }

    fn record_a_step(&mut self, reel: &mut Reel) {
        self.run.intervene();
        let is_idle = self.run.sim.is_idle();
        self.run.sim.step();
        reel.events.extend(self.run.sim.take_events());
        let (sim, step) = (&self.run.sim, self.run.setting.step());
        match self.frame.as_ref().filter(|_| is_idle) {
            Some(last) => reel.frames.push(last.unchanged(sim.now())),
            None => {
                let frame = sim.frame();
                reel.frames.push(self.frame.as_ref().map_or_else(|| frame.clone(), |before| frame.since(before)));
                (self.frame, self.has_all_beliefs) = (Some(frame), false);
            }
        }
        if self.has_all_beliefs {
            return;
        }
        let every = if self.run.setting.kind().on_land() { GLIMPSES_EVERY } else { QUICK_GLIMPSES_EVERY };
        self.has_all_beliefs = sim.now() == step || sim.now() % (step * every) == Minutes::ZERO;
        // A player needs his news as it comes.
        let postings = self.frame.iter().flat_map(|frame| &frame.postings);
        for (id, _) in postings.filter(|(_, posting)| self.has_all_beliefs || posting.played) {
            take_down(sim, *id, &mut self.beliefs[id.index()], reel);
        }
    }

    /// The instalments up to the first that goes beyond a moment.
    pub fn past(&mut self, time: Minutes) -> Vec<Instalment> {
        std::iter::from_fn(|| if self.run.sim.now() <= time { self.next() } else { None }).collect()
    }
}

/// Adds to the reel what an officer believes now and did not before.
fn take_down(sim: &Sim, id: CommandId, before: &mut Vec<Glimpse>, reel: &mut Reel) {
    let now = sim.beliefs(id);
    let fresh = |glimpse: &&Glimpse| {
        !before.binary_search_by_key(&glimpse.of, |old| old.of).is_ok_and(|index| before[index] == **glimpse)
    };
    reel.glimpses.extend(now.iter().filter(fresh).map(|&glimpse| (sim.now(), id, glimpse)));
    *before = now;
}

impl Iterator for Recorder {
    type Item = Instalment;

    fn next(&mut self) -> Option<Instalment> {
        self.stretch().map(Instalment::from)
    }
}

impl Recorder {
    /// The next instalment, for another thread to pack.
    pub fn stretch(&mut self) -> Option<Stretch> {
        if self.kept.is_some() {
            return self.kept.take();
        }
        let (step, lasts) = (self.run.setting.step(), self.run.setting.scenario.lasts.0);
        let every = step * 60 * (lasts.seconds() / step.seconds() / 60 / CHECKPOINTS).max(1);
        let (mut reel, mut lines) = (Reel::default(), 0);
        while self.run.sim.ended().is_none() {
            self.record_a_step(&mut reel);
            lines += reel.frames.last().map_or(0, Frame::entries);
            let (now, entries) = (self.run.sim.now(), lines + reel.events.len() + reel.glimpses.len());
            if now % every == Minutes::ZERO
                || (now % (step * GLIMPSES_EVERY) == Minutes::ZERO && entries > LONGEST_REEL)
            {
                break;
            }
        }
        let run = &self.run;
        let checkpoint = (!reel.frames.is_empty()).then(|| run.sim.checkpoint())?;
        Some(Stretch { reel, checkpoint, outcome: self.run.outcome(), follows: true })
    }
}

#[cfg(test)]
pub fn complete((mut recording, recorder): (Recording, Recorder)) -> Recording {
    recorder.for_each(|instalment| recording.add(instalment));
    recording
}
