//! What is being watched: a recording, which another thread may still be writing ahead of the playhead.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    task::Poll,
};

use miette::Result;

use super::{chances::Chances, forecaster::Forecaster};
use crate::{
    journal::{Event, EventId, Intervention, What, event::BridgeWork, street::FigureEvent},
    platform::{
        files::full_path,
        tasks::{Job, Stream, Waker},
    },
    recording::{Recording, is_recording, migrate::load},
    report::{
        Narrator,
        atlas::country::Country,
        story::{Reader, Story, dispatches::Dispatch, shots::Shot},
        weight::Weight,
        words::capital,
    },
    rules::{Minutes, Point},
    scenario::{Setting, cast::UnitId},
    umpire::{
        Run,
        errands::{Fight, Fought},
    },
};

/// The episodes that the director shows, at most.
const MOST_SHOWN: usize = 40;

pub struct Playback {
    pub recording: Recording,
    pub source: String,
    /// The recording that it was opened from.
    pub file: Option<PathBuf>,
    /// Why a recording stops short of its end.
    pub flaw: Option<String>,
    pub dispatches: Vec<Dispatch>,
    /// Where a unit lost heavily.
    pub fallen: Vec<(Minutes, Point, UnitId)>,
    /// What stays true until another such event: weather, battles, bridges, towns, doors, loot and governments.
    landmarks: Vec<EventId>,
    /// Empty until the game has been fought out, when the shots are only the opening.
    pub story: Story,
    pub shots: Vec<Shot>,
    /// Why it ended as it did, besides its turning points.
    pub reasons: Vec<String>,
    pub country: Country,
    /// What set this line of history apart from the one it left; empty for the first.
    pub line: String,
    /// A link's first move can be put into words only when it is on record. Until then its line has only a date.
    line_is_unnamed: bool,
    pub forecaster: Forecaster,
    pub chances: Chances,
    /// Its interventions, in JSON. Empty if there are none.
    pub moves: String,
    /// Its entry among the saved games, and whether the recording that was last written there was whole.
    pub saved_id: u64,
    pub saved_whole: Option<bool>,
    /// The entries that it had before its player's latest moves.
    pub replaces: Vec<u64>,
    indexed: usize,
    incoming: Option<Stream<Fought>>,
    /// The whole of a file, of which only the opening has been read.
    unread: Option<Job<Result<Self>>>,
}

fn written(moves: &[(Minutes, Intervention)]) -> String {
    serde_json::to_string(moves).ok().filter(|_| !moves.is_empty()).unwrap_or_default()
}

impl Playback {
    /// `source` is a built-in name, a scenario file or a recording.
    pub fn open(source: &str, seed: u64, plan: Option<&str>) -> Result<Self> {
        let path = full_path(Path::new(source));
        let found = path.as_ref().map_or(source.into(), |path| path.to_string_lossy().into());
        if !is_recording(Path::new(source)) {
            let setting = load(source)?.with_plan(plan).map_err(|cause| miette::miette!("{source}: {cause}"))?;
            return Ok(Self::begin(&Arc::new(setting), found, seed));
        }
        if plan.is_some() {
            miette::bail!("--plan needs a scenario, and {source} is a recording");
        }
        let (recording, flaw) = Recording::salvage(Path::new(source))?;
        Ok(Self { file: path, flaw, ..Self::of(recording, found, None) })
    }

    /// The same, but a recording shows its opening at once, however long it is. `catch_up` brings the rest.
    pub fn open_soon(source: &str, seed: u64, plan: Option<&str>) -> Result<Self> {
        if plan.is_some() || !is_recording(Path::new(source)) {
            return Self::open(source, seed, plan);
        }
        let (opening, path) = (Recording::opening(Path::new(source))?, source.to_owned());
        let unread = Some(Job::spawn(&Waker::default(), move || Self::open(&path, seed, None)));
        let playback = Self { file: full_path(Path::new(source)), unread, ..Self::of(opening, source.into(), None) };
        Ok(Self { shots: Vec::new(), ..playback })
    }

    pub fn begin(setting: &Arc<Setting>, source: String, seed: u64) -> Self {
        Self::with_moves(setting, source, seed, "", &mut Vec::new())
    }

    /// From its opening, with those of the moves that can be read. `faults` gets the causes for the rest.
    pub fn with_moves(
        setting: &Arc<Setting>,
        source: String,
        seed: u64,
        moves: &str,
        faults: &mut Vec<String>,
    ) -> Self {
        let (run, fault) = Run::new(setting, seed).with_moves(moves);
        let (script, opening) = (run.moves(), run.record().0);
        faults.extend(fault.map(|cause| format!("not all its interventions can be read ({cause})")));
        let fight = Stream::errand(&Waker::default(), Fight::FromTheStart(opening.archive(), script.clone()));
        let mut playback = Self { moves: written(&script), ..Self::of(opening, source, Some(fight)) };
        playback.line = script.first().map_or(String::new(), |(time, _)| format!("From {}", playback.moment(*time)));
        playback.line_is_unnamed = !script.is_empty();
        playback
    }

    fn moment(&self, time: Minutes) -> String {
        format!("{} {}", self.narrator().date(time), self.narrator().clock(time))
    }

    /// The name of the line of history that an intervention begins.
    pub fn line_for(&self, time: Minutes, intervention: &Intervention) -> String {
        format!("{}: {}", self.moment(time), capital(&self.narrator().intervention(intervention)))
    }

    /// The same for the same scenario, plan, dice and moves.
    pub fn fingerprint(&self) -> u64 {
        let all = rmp_serde::to_vec(&(&self.recording.setting.scenario, self.recording.seed, &self.moves));
        xxhash_rust::xxh3::xxh3_64(&all.unwrap_or_default())
    }

    pub fn of(recording: Recording, source: String, incoming: Option<Stream<Fought>>) -> Self {
        let done = recording.journal.interventions().map(|(event, done)| (event.minute, done.clone()));
        let mut playback = Self {
            moves: written(&Vec::from_iter(done)),
            recording,
            source,
            file: None,
            flaw: None,
            dispatches: Vec::new(),
            fallen: Vec::new(),
            landmarks: Vec::new(),
            story: Story::default(),
            shots: Vec::new(),
            reasons: Vec::new(),
            country: Country::default(),
            line: String::new(),
            line_is_unnamed: false,
            forecaster: Forecaster::default(),
            chances: Chances::default(),
            saved_id: 0,
            saved_whole: None,
            replaces: Vec::new(),
            indexed: 0,
            incoming,
            unread: None,
        };
        playback.index_events();
        if playback.is_complete() {
            playback.find_the_story();
        }
        playback
    }

    /// Takes in the next stretch that has been fought, if there is one. Never waits.
    pub fn catch_up(&mut self) {
        if let Some(Poll::Ready(whole)) = self.unread.as_ref().map(Job::poll) {
            match whole {
                Some(Ok(whole)) => *self = whole,
                Some(Err(refusal)) => (self.unread, self.flaw) = (None, Some(refusal.to_string())),
                None => {
                    (self.unread, self.flaw) = (None, Some(format!("{} could not be read to its end", self.source)))
                }
            }
        }
        let was_complete = self.is_complete();
        self.forecaster.catch_up();
        for _ in 0..3 {
            match self.incoming.as_ref().map(Stream::poll) {
                Some(Poll::Ready(Some(Fought::Next(instalment)))) => self.recording.add(*instalment),
                Some(Poll::Ready(_)) => {
                    self.incoming = None;
                    self.flaw =
                        self.recording.outcome.is_none().then(|| "The simulation stopped before the end".into());
                }
                Some(Poll::Pending) | None => break,
            }
        }
        self.index_events();
        if self.is_complete() && !was_complete {
            if let Some((event, done)) = self.recording.journal.interventions().next().filter(|_| self.line_is_unnamed)
            {
                self.line = self.line_for(event.minute, done);
            }
            self.find_the_story();
        } else if self.shots.is_empty() && self.recording.journal.until > Minutes::ZERO {
            self.shots = self.reader().opening();
        }
    }

    fn find_the_story(&mut self) {
        let (reader, story) = (Reader::from(&self.recording), Story::of(&self.recording));
        (self.dispatches, self.shots, self.reasons) =
            (story.dispatches(reader, Weight::Notable), story.shots(reader, MOST_SHOWN), story.reasons(reader));
        self.story = story;
    }

    fn index_events(&mut self) {
        let (reader, journal) = (Reader::from(&self.recording), &self.recording.journal);
        for event in &journal.events[self.indexed..] {
            let dispatch = reader.dispatch(event);
            self.dispatches.extend((dispatch.weight < Weight::Routine).then_some(dispatch));
            match event.what {
                What::MoraleLoss { .. } | What::UnitLost { .. } => {
                    self.fallen.extend(event.what.unit().map(|unit| (event.minute, event.at, unit)))
                }
                What::Wind { .. }
                | What::Politics(_)
                | What::Figure { feat: FigureEvent::Opens { .. } | FigureEvent::Takes { .. }, .. }
                | What::Weather { .. }
                | What::Fog { .. }
                | What::BattleJoined
                | What::BattleOver(_)
                | What::Town { .. } => self.landmarks.push(event.id),
                What::Bridge { work: BridgeWork::Blown | BridgeWork::Pontoons, .. } => self.landmarks.push(event.id),
                What::Intervention(ref done) if matches!(**done, Intervention::BlowBridge { .. }) => {
                    self.landmarks.push(event.id)
                }

                _ => {}
            }
        }
        self.indexed = journal.events.len();
        self.country.catch_up(reader);
    }

    pub fn is_complete(&self) -> bool {
        self.incoming.is_none() && self.is_read()
    }

    pub fn is_read(&self) -> bool {
        self.unread.is_none()
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator::from(&self.recording)
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader::from(&self.recording)
    }

    pub fn shot_at(&self, time: Minutes) -> Option<&Shot> {
        self.shots.iter().rfind(|shot| shot.from <= time).filter(|shot| time < shot.to || self.is_complete())
    }

    pub fn dispatches_until(&self, time: Minutes) -> &[Dispatch] {
        &self.dispatches[..self.dispatches.partition_point(|dispatch| dispatch.minute <= time)]
    }

    pub fn dispatches_after(&self, time: Minutes) -> &[Dispatch] {
        &self.dispatches[self.dispatches_until(time).len()..]
    }

    /// The latest first.
    pub fn landmarks(&self, time: Minutes) -> impl Iterator<Item = &Event> + Clone {
        self.landmarks
            .iter()
            .rev()
            .filter_map(|&id| self.recording.journal.event(id))
            .filter(move |event| event.minute <= time)
    }

    pub fn wind(&self, time: Minutes) -> Point {
        let first = self
            .recording
            .setting
            .scenario
            .wind
            .map_or(Point::ZERO, |wind| crate::rules::measure::bearing(wind.from) * wind.knots);
        self.landmarks(time)
            .find_map(|event| if let What::Wind { wind } = event.what { Some(wind) } else { None })
            .unwrap_or(first)
    }

    /// Whether it rains, and whether the roads are heavy.
    pub fn weather(&self, time: Minutes) -> (bool, bool) {
        let weather =
            |event: &Event| if let What::Weather { rain, mud } = event.what { Some((rain, mud)) } else { None };
        let first = self.recording.setting.scenario.weather.unwrap_or_default();
        self.landmarks(time).find_map(weather).unwrap_or((first.rain, first.mud))
    }

    /// From 0 to 1, its thickest.
    pub fn fog(&self, time: Minutes) -> f32 {
        let fog = self.recording.setting.scenario.weather.unwrap_or_default().fog_at(time);
        let lifted = || self.landmarks(time).any(|event| event.what == What::Fog { lifted: true });
        if fog > 0.0 && !lifted() { fog } else { 0.0 }
    }
}
