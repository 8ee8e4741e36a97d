//! `run`, `replay`, `branch` and `explain`.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
};

use miette::{Result, bail, miette};

use super::{
    outputs,
    terminal::{json_line, load_with_plan, warn},
};
use crate::{
    journal::{Event, What},
    platform::files::write_whole,
    recording::{Archive, Extent, Recording, Stretch},
    report::{
        Narrator,
        account::occasions,
        json, positions,
        story::{Reader, Story, dispatches::Dispatch},
        weight::Weight,
        words::toll,
    },
    rules::{Minutes, ratings::Skill},
    scenario::{load::files_of, text::printable_json},
    umpire::{Moment, Recorder, Run, request::understand},
};

/// Fought, and not yet packed.
const WAITING_STRETCHES: usize = 4;

#[derive(clap::Args)]
pub struct Output {
    /// Writes every event here, as one JSON object a line
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Writes where every unit and officer is, as one JSON object for each moment
    #[arg(long, value_name = "FILE")]
    pub frames: Option<PathBuf>,
    /// The time between those moments
    #[arg(long, value_name = "TIME", default_value = "5m", requires = "frames", value_parser = interval)]
    every: Minutes,
    /// Prints only the result, as JSON
    #[arg(long)]
    pub json: bool,
    /// Prints more of the dispatches; twice, every event
    #[arg(short, long, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

fn interval(text: &str) -> Result<Minutes, String> {
    let every: Minutes = text.parse()?;
    if every > Minutes::ZERO { Ok(every) } else { Err("it must be a second or more".into()) }
}

impl Output {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.events.as_deref().into_iter().chain(self.frames.as_deref())
    }

    /// If they were asked for.
    pub fn write_events(&self, lines: impl Iterator<Item = serde_json::Value>) -> Result<()> {
        let mut lines = lines.map(|line| printable_json(&line.to_string()));
        self.events
            .iter()
            .try_for_each(|path| write_whole(path, |out| lines.try_for_each(|line| writeln!(out, "{line}"))))
    }

    /// Writes the files that were asked for, and gives the dispatches from a moment on with the result.
    fn tell(&self, recording: &Recording, from: Minutes) -> Result<String> {
        let (narrator, reader) = (Narrator::from(recording), Reader::from(recording));
        let outcome = recording.outcome.as_ref().ok_or_else(|| miette!("the recording has no ending"))?;
        self.write_events(std::iter::once_with(|| json::lines(recording)).flatten())?;
        if let Some(path) = &self.frames {
            let mut lines = positions::lines(recording, self.every).map(|line| printable_json(&line.to_string()));
            write_whole(path, |out| lines.try_for_each(|line| writeln!(out, "{line}")))?;
        }
        if self.json {
            return json_line(outcome);
        }
        let least = [Weight::Headline, Weight::Notable, Weight::Routine][usize::from(self.verbose.min(2))];
        // The headings tell the days.
        let dawn = |dispatch: &Dispatch| {
            least < Weight::Routine && recording.journal.events[dispatch.id.index()].what == What::Dawn
        };
        let story = Story::of(recording);
        let told =
            story.dispatches(reader, least).into_iter().filter(|dispatch| dispatch.minute >= from && !dawn(dispatch));
        let mut day = narrator.day(from);
        let line = |dispatch: Dispatch| {
            let yesterday = std::mem::replace(&mut day, narrator.day(dispatch.minute));
            let heading = if day == yesterday { String::new() } else { format!("\n{day}\n\n") };
            format!("{heading}{}  {}\n", narrator.clock(dispatch.minute), story.wording(reader, &dispatch))
        };
        let dispatches: String = told.map(line).collect();
        let bill: String = outcome.sides.iter().map(|side| toll(side) + "\n").collect();
        Ok(format!("{}, seed {}\n\n{dispatches}\n{bill}", narrator.day(from), outcome.seed))
    }
}

pub fn run(scenario: &str, seed: u64, plan: Option<&str>, record: Option<&Path>, output: &Output) -> Result<String> {
    let setting = Arc::new(load_with_plan(scenario, plan)?);
    outputs::check(&files_of(scenario, &setting.scenario), output.files().chain(record))?;
    let run = Run::new(&setting, seed);
    if output.json && record.is_none() && output.files().next().is_none() {
        return json_line(&run.finish());
    }
    let recording = fight(run.record(), record)?;
    record.map_or(Ok(()), |path| recording.save(path))?;
    output.tell(&recording, Minutes::ZERO)
}

/// It is packed on another thread as it is fought. One that is to be saved is given up as soon as it is too large.
fn fight((mut recording, mut recorder): (Recording, Recorder), record: Option<&Path>) -> Result<Recording> {
    let (sender, stretches) = mpsc::sync_channel::<Stretch>(WAITING_STRETCHES);
    thread::scope(|scope| {
        let packer = scope.spawn(move || {
            for stretch in stretches {
                recording.add(stretch.into());
                if let Some((path, cause)) = record.and_then(|path| Some((path, recording.check_size().err()?))) {
                    let (path, time) = (path.display(), recording.journal.until);
                    bail!(help = "give it fewer units or a shorter time", "cannot write {path}: at {time} {cause}");
                }
            }
            Ok(recording)
        });
        while recorder.stretch().is_some_and(|stretch| sender.send(stretch).is_ok()) {}
        drop(sender);
        packer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn replay(path: &Path, output: &Output) -> Result<String> {
    outputs::check(&[path.into()], output.files())?;
    output.tell(&Recording::open(path)?, Minutes::ZERO)
}

/// A moment of a recording, with these things done in it.
pub fn moment<'a>(
    recording: &Recording,
    archive: &'a Archive,
    path: &Path,
    at: Minutes,
    requests: &[String],
) -> Result<Moment<'a>> {
    let moment = Moment::of(archive, at).map_err(|cause| miette!("{}: {cause}", path.display()))?;
    if moment.plans_afresh() {
        warn("Another release made this recording, so its officers plan afresh and history may take another turn.");
    }
    let refused = |request: &str, cause| miette!("{request} cannot be done at {at}: {cause}");
    let interventions =
        requests.iter().map(|request| understand(request, recording, at).map_err(|cause| refused(request, cause)));
    moment
        .intervene(&interventions.collect::<Result<Vec<_>>>()?)
        .map_err(|(index, cause)| refused(&requests[index], cause))
}

pub fn branch(path: &Path, at: Minutes, requests: &[String], record: Option<&Path>, output: &Output) -> Result<String> {
    outputs::check(&[path.into()], output.files())?;
    outputs::check(&[], output.files().chain(record))?;
    let mut recording = Recording::open(path)?;
    let (checkpoint, recorder) = moment(&recording, &recording.archive(), path, at, requests)?.branch();
    recording.cut(checkpoint);
    recording.notes.retain(|note| requests.is_empty() || note.minute <= at);
    let recording = fight((recording, recorder), record)?;
    if let Some(record) = record {
        outputs::replacing(path, record)?;
        recording.save(record)?;
    }
    output.tell(&recording, at)
}

pub fn explain(path: &Path, officer: &str, at: Option<Minutes>) -> Result<String> {
    let recording = Recording::open_part(path, Extent::EventsUntil(at.unwrap_or(Minutes::from_seconds(u32::MAX))))?;
    let (narrator, journal) = (Narrator::from(&recording), &recording.journal);
    let id = recording.cast.find_officer(officer).map_err(|cause| miette!("{}: {cause}", path.display()))?;
    let (officer, time) = (&recording.cast[id], at.unwrap_or(journal.until));
    let rated = journal.ratings(&recording.cast, id, time);
    let ratings = Skill::SCODIT.map(|skill| format!("{} {}", recording.setting.skill(skill), rated[skill])).join(", ");
    let tests = recording.cast.unit_of(id).filter(|&unit| recording.cast[unit].troops.kit.is_some()).map(|figure| {
        let tested = |event: &Event| {
            Some(format!("{}  {} {}\n", narrator.clock(event.minute), narrator.sentence(event), narrator.trial(event)?))
        };
        journal.of_unit(figure, time).filter_map(tested).collect::<String>()
    });
    if let Some(tests) = tests.as_ref().filter(|_| journal.of_officer(id, time).next().is_none()) {
        return Ok(format!("{}\n{tests}", officer.name));
    }
    let all = occasions(journal, id, time);
    let wanted = &all[if at.is_some() { all.len().saturating_sub(1) } else { 0 }..];
    let accounts = wanted.iter().filter_map(|&occasion| narrator.account(journal, occasion, time));
    let mut text: String = accounts.map(|account| format!("\n{}", narrator.account_as_text(&account))).collect();
    if text.is_empty() {
        text = format!("\nBy {time} he has had nothing to decide, and no order to read.\n");
    }
    let career = narrator
        .career(journal, id, time)
        .into_iter()
        .map(|(minute, words)| format!("  {}  {words}\n", narrator.date(minute)));
    let career = Some(career.collect::<String>())
        .filter(|lines| !lines.is_empty())
        .map_or_else(String::new, |lines| format!("\nCareer:\n{lines}"));
    let intention = at.and_then(|time| narrator.standing_intention(journal, id, time));
    let intention = intention.map_or_else(String::new, |words| format!("\n{words}\n"));
    Ok(format!(
        "{}. {}\n{ratings}\n{intention}{career}{text}{}",
        officer.styled(),
        narrator.character(id, &rated),
        tests.map_or_else(String::new, |tests| format!("\n{tests}"))
    ))
}
