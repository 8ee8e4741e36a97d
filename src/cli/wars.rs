//! `run`, `replay`, `branch` and `explain`, for a war.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Report, Result, bail, miette};

use super::{
    outputs,
    runs::{self, Output},
    terminal::{json_line, warn},
};
use crate::{
    journal::Intervention,
    recording::Recording,
    report::words::count,
    rules::Minutes,
    scenario::syntax::parse,
    umpire::request::understand,
    war::{
        event::{Campaign, CampaignId, What},
        file::{is_a_wars_recording, keep_campaign},
        history::History,
        report::{Importance, Reporter, lives::Subject, provinces},
        scenario::format::Change,
    },
};

/// It is saved after each season, so a kill costs no more than that season's campaigns.
fn fight(history: &mut History, record: Option<&Path>) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {msg}").into_diagnostic()?;
    let bar = ProgressBar::new(history.world.end().0.into()).with_style(style);
    let keep = |campaign: &Campaign, recording: &Recording| {
        record.map_or(Ok(()), |path| keep_campaign(path, campaign, recording)).map_err(|refusal| refusal.to_string())
    };
    let mut has_news = true;
    while !history.is_complete() {
        bar.set_position(history.next().0.into());
        bar.set_message(history.world.calendar().name(history.next()));
        record.filter(|_| has_news).map_or(Ok(()), |path| history.save(path))?;
        history.fight_a_season(&keep).map_err(Report::msg)?;
        has_news = history.chapters.last().is_some_and(|chapter| !chapter.campaigns.is_empty());
    }
    bar.finish_and_clear();
    record.map_or(Ok(()), |path| history.save(path))
}

fn check(inputs: &[&Path], record: Option<&Path>, output: &Output) -> Result<()> {
    if output.frames.is_some() {
        bail!(help = "`replay` one of the recordings in its folder of campaigns", "a war has no --frames of its own");
    }
    outputs::check(&Vec::from_iter(inputs.iter().map(Into::into)), output.files())?;
    outputs::check(&[], output.files().chain(record))
}

fn tell(history: &History, from: Minutes, output: &Output) -> Result<String> {
    let (reporter, calendar) = (Reporter(history), history.world.calendar());
    output.write_events(reporter.lines())?;
    if output.json {
        return json_line(&history.outcome());
    }
    let least = [Importance::Headline, Importance::Notable, Importance::Routine][usize::from(output.verbose.min(2))];
    let news: Vec<_> =
        history.events().filter(|event| event.minute >= from && reporter.importance(event) >= least).collect();
    let mut text = format!("{}, seed {}\n", history.world.war.title, history.seed);
    for year in news.chunk_by(|a, b| calendar.year_at(a.minute) == calendar.year_at(b.minute)) {
        text += &format!("\n{}\n\n", calendar.year_at(year[0].minute));
        text.extend(
            year.iter().map(|it| format!("{:>12}  {}\n", calendar.day_of_the_year(it.minute), reporter.sentence(it))),
        );
    }
    let outcome = history.outcome();
    text += &format!("\n{}\n", outcome.reason);
    for power in outcome.powers {
        let [before, after] = power.provinces;
        text += &format!("{}: {}, from {before}; {} men lost.\n", power.name, provinces(after), count(power.lost));
    }
    Ok(text)
}

/// A recording that was cut off is taken up where it stopped.
pub fn run(source: &str, seed: u64, record: Option<&Path>, output: &Output) -> Result<String> {
    let (path, mut history) = (Path::new(source), History::of(source, seed)?);
    let is_recorded = is_a_wars_recording(path);
    check(&[path], record, output)?;
    outputs::check(&Vec::from_iter((!is_recorded).then(|| path.into())), record)?;
    record.map_or(Ok(()), |record| history.keep_campaigns(record, Some(path)))?;
    fight(&mut history, record)?;
    tell(&history, Minutes::ZERO, output)
}

pub fn replay(path: &Path, output: &Output) -> Result<String> {
    check(&[path], None, output)?;
    let history = History::open(path)?;
    if !history.is_complete() {
        warn(&format!("It has not been fought to its end. `scodit run {0} --record {0}` takes it up.", path.display()));
    }
    tell(&history, Minutes::ZERO, output)
}

/// The interventions of the campaign under way in which these can be made, with them added.
fn in_a_campaign(history: &History, path: &Path, at: Minutes, requests: &[String]) -> Result<(CampaignId, String)> {
    let mut refusal = miette!("no campaign is under way at {at}");
    for (id, campaign) in history.campaigns().filter(|(_, campaign)| campaign.is_under_way(at)) {
        let (recording, time) = (history.recording(id, Some(path))?, at - campaign.from_minute);
        match runs::moment(&recording, &recording.archive(), path, time, requests) {
            Ok(_) => {
                let earlier = recording.journal.interventions().filter(|(event, _)| event.minute <= time);
                let mut moves: Vec<(Minutes, Intervention)> =
                    earlier.map(|(event, done)| (event.minute, done.clone())).collect();
                moves.extend(
                    requests.iter().filter_map(|request| Some((time, understand(request, &recording, time).ok()?))),
                );
                return Ok((id, serde_json::to_string(&moves).into_diagnostic()?));
            }
            Err(cause) => refusal = miette!("{}: {cause}", campaign.scenario.title),
        }
    }
    Err(refusal)
}

/// Cuts the history where the requests first bear on it. They are made in a campaign if they all can be, and otherwise
/// as the next season begins.
pub fn intervene(history: &mut History, path: &Path, at: Minutes, requests: &[String]) -> Result<()> {
    if at > history.until() {
        bail!("{}: the recording ends at {}, before {at}", path.display(), history.until());
    }
    let season = history.season_from(at);
    history.cut(season);
    if requests.is_empty() {
        return Ok(());
    }
    match in_a_campaign(history, path, at, requests) {
        Ok((campaign, moves)) => history.change_campaign(campaign, moves),
        Err(refusal) => {
            for request in requests {
                let change = parse::<Change>(request).map_err(|cause| {
                    miette!("{request} is no change to a war: {cause}\nNor can it be done in a campaign: {refusal}")
                })?;
                history.change(season, change).map_err(|cause| miette!("{request} cannot be done at {at}: {cause}"))?;
            }
        }
    }
    Ok(())
}

pub fn branch(path: &Path, at: Minutes, requests: &[String], record: Option<&Path>, output: &Output) -> Result<String> {
    check(&[path], record, output)?;
    let mut history = History::open(path)?;
    intervene(&mut history, path, at, requests)?;
    if let Some(record) = record {
        outputs::replacing(path, record)?;
        history.keep_campaigns(record, Some(path))?;
    }
    fight(&mut history, record)?;
    tell(&history, at, output)
}

pub fn explain(path: &Path, name: &str, at: Option<Minutes>) -> Result<String> {
    let history = History::open(path)?;
    let (reporter, time) = (Reporter(&history), at.unwrap_or(history.until()).min(history.until()));
    let subject = reporter.find(name).map_err(|cause| miette!("{}: {cause}", path.display()))?;
    let ratings: Vec<_> =
        reporter.ratings(subject, time).iter().map(|(name, rating)| format!("{name} {rating}")).collect();
    let title =
        if let Subject::Man(man) = subject { reporter.styled(man, time) } else { reporter.name_of(subject).into() };
    let mut text = format!("{title}. {}\n{}\n", reporter.description(subject, time).join(" "), ratings.join(", "));
    let mut story: Vec<_> = reporter.own_story(subject, time).collect();
    if let Some(last) = story.last().filter(|_| at.is_some()).map(|event| reporter.calendar().season_at(event.minute)) {
        story.retain(|event| reporter.calendar().season_at(event.minute) == last);
    }
    for event in story {
        text += &format!("\n{}  {}\n", reporter.calendar().day(event.minute), reporter.sentence(event));
        if let What::Council(council) = &event.what {
            text.extend(reporter.workings(council).iter().map(|line| format!("  {line}\n")));
        }
    }
    Ok(text)
}

/// One line on a war's file or its recording.
pub fn describe(source: &str) -> Result<String> {
    let history = History::of(source, 0)?;
    let (war, day) = (&history.world.war, history.world.calendar().day(history.until()));
    Ok(match is_a_wars_recording(Path::new(source)) {
        true => format!("A sound recording of {}, to {day}: {} campaigns.\n", war.title, history.campaigns().count()),
        false => format!(
            "{} is sound: {} powers, {} provinces, {} years.\n",
            war.title,
            war.powers.len(),
            war.provinces.len(),
            war.years
        ),
    })
}
