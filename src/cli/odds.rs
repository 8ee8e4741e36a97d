//! `odds`.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, bail, miette};

use super::{
    outputs,
    runs::moment,
    terminal::{json_line, load_with_plan, print, warn},
    turning::{Effort, turning_points},
    war_odds, wars,
};
use crate::{
    platform::{files::write_whole, interrupt},
    recording::{Recording, is_recording},
    report::words::{capital, count},
    rules::Minutes,
    scenario::{load::files_of, roster::cells::as_text},
    sim::Estimates,
    umpire::{
        Run,
        odds::{Odds, odds},
    },
    war::{
        self,
        history::{History, KEEP_NOTHING},
    },
};

#[derive(clap::Args)]
pub struct OddsArgs {
    /// A built-in name, a scenario file or a recording
    source: String,
    /// Opens with this plan of the scenario's, in place of the generals' own
    #[arg(long, value_name = "NAME", conflicts_with_all = ["at", "turning_points"])]
    plan: Option<String>,

    /// The moment of a recording to fight on from, such as 5h30m
    #[arg(long, value_name = "TIME")]
    at: Option<Minutes>,
    /// An intervention at that moment, as for `branch`
    #[arg(long = "do", value_name = "INTERVENTION", requires = "at")]
    interventions: Vec<String>,
    /// Gives the chances along a recording up to --at, and the decisions and lost orders that moved them most
    #[arg(long, conflicts_with_all = ["interventions", "csv"])]
    turning_points: bool,
    /// How long to spend on that, if the seeds do not run out first
    #[arg(long, value_name = "TIME", default_value = "60s", requires = "turning_points")]
    budget: Minutes,
    /// From the first up to, but not with, the second
    #[arg(long, value_name = "A..B", default_value = "0..100", value_parser = seeds)]
    seeds: Range<u64>,
    /// Threads to use [default: every core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Prints the figures and every run's result, as JSON
    #[arg(long)]
    json: bool,
    /// Writes a row for each run here
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

fn seeds(text: &str) -> Result<Range<u64>, String> {
    let range = text.split_once("..").and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or_else(|| "write a range with the lower seed first, like 0..100".into())
}

impl OddsArgs {
    pub fn reckon(self) -> Result<String> {
        interrupt::listen();
        if war::is_one(&self.source) {
            return self.reckon_a_war();
        }
        if self.turning_points {
            let threads = self.jobs.map_or_else(crate::platform::parallel::cores, usize::from);
            let effort = Effort { threads, budget: self.budget, seeds: self.seeds.end - self.seeds.start };
            return turning_points(&Recording::open(Path::new(&self.source))?, self.at, &effort, self.json);
        }
        let bar = self.bar()?;
        let (path, jobs) = (Path::new(&self.source), self.jobs.map(usize::from));
        let odds = if is_recording(path) && self.plan.is_some() {
            bail!(
                help = "to give a general a plan in it, use --at with --do 'Follow(\"OFFICER\", \"PLAN\")'",
                "--plan needs a scenario, and {} is a recording",
                self.source
            );
        } else if is_recording(path) {
            outputs::check(&[path.into()], self.csv.as_deref())?;
            let recording = Recording::open(path)?;
            let archive = recording.archive();
            let fork = moment(&recording, &archive, path, self.at.unwrap_or_default(), &self.interventions)?
                .fork(Minutes::ZERO);
            let estimates = Estimates::of(&recording.setting, &recording.cast, &recording.journal);
            let estimate = estimates
                .filter(|_| self.interventions.is_empty())
                .map(|each| each.chance(self.at.unwrap_or_default()));
            odds(self.seeds, jobs, |seed| fork.future(seed), || bar.inc(1)).map(|odds| Odds { estimate, ..odds })
        } else if self.at.is_some() {
            bail!(
                help = "make one with `scodit run SCENARIO --record FILE`",
                "--at needs a recording, and {} is not one",
                self.source
            );
        } else {
            let setting = Arc::new(load_with_plan(&self.source, self.plan.as_deref())?);
            outputs::check(&files_of(&self.source, &setting.scenario), self.csv.as_deref())?;
            odds(self.seeds, jobs, |seed| Run::new(&setting, seed), || bar.inc(1))
        };
        bar.finish_and_clear();
        let odds = odds.map_err(|cause| miette!("cannot start the runs: {cause}"))?;
        tell_if_stopped(odds.runs.len())?;
        // A disk that has filled meanwhile must not take the figures with it.
        let saved = self.csv.map_or(Ok(()), |path| write_whole(&path, |out| Ok(sheet(&odds, out)?)));
        print(&if self.json { json_line(&odds)? } else { table(&odds) })?;
        saved.map(|()| String::new())
    }

    fn bar(&self) -> Result<ProgressBar> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left").into_diagnostic()?;
        Ok(ProgressBar::new(self.seeds.end - self.seeds.start).with_style(style))
    }

    /// From a recording, the new dice begin with the first season that is fought again.
    fn reckon_a_war(self) -> Result<String> {
        let (path, mut history) = (Path::new(&self.source), History::of(&self.source, 0)?);
        let is_recorded = war::file::is_a_wars_recording(path);
        if self.turning_points || self.plan.is_some() {
            bail!("--turning-points and --plan need a battle or a campaign, and {} is a war", self.source);
        } else if is_recorded {
            wars::intervene(&mut history, path, self.at.unwrap_or_default(), &self.interventions)?;
            while history.script.moves.iter().any(|(campaign, _)| campaign.season == history.next()) {
                history.fight_a_season(KEEP_NOTHING).map_err(miette::Report::msg)?;
            }
            history.script.moves.clear();
        } else if self.at.is_some() {
            bail!(
                help = "make one with `scodit run WAR --record FILE`",
                "--at needs a recording, and {} is not one",
                self.source
            );
        }
        outputs::check(&[path.into()], self.csv.as_deref())?;
        let start = |seed| {
            if is_recorded { History { seed, ..history.clone() } } else { History::begin(history.world.clone(), seed) }
        };
        let bar = self.bar()?;
        let odds = war_odds::odds(self.seeds, self.jobs.map(usize::from), start, || bar.inc(1))?;
        bar.finish_and_clear();
        tell_if_stopped(odds.runs.len())?;
        let saved = self.csv.map_or(Ok(()), |path| odds.save_sheet(&path));
        print(&if self.json { json_line(&odds)? } else { odds.table() })?;
        saved.map(|()| String::new())
    }
}

fn tell_if_stopped(runs: usize) -> Result<()> {
    if runs == 0 {
        bail!("it was stopped before any run was finished");
    }
    if interrupt::was_asked() {
        warn(&format!("Stopped. These are the {runs} runs that were finished."));
    }
    Ok(())
}

fn table(odds: &Odds) -> String {
    let mut text = format!(
        "{} runs; ranges are 95% intervals for chances, and four runs in five for the rest.\n",
        odds.runs.len()
    );
    for side in &odds.sides {
        let [chance, low, high] = [side.chance, side.interval.0, side.interval.1].map(|share| share * 100.0);
        let [median, least, most] = [side.lost.median, side.lost.low, side.lost.high].map(count);
        text += &format!(
            "{}: {chance:.0}% won ({low:.0}–{high:.0}), {median} men lost ({least}–{most}).\n",
            capital(&side.name)
        );
    }
    if let Some((chance, side)) = odds.estimate.zip(odds.sides.first()) {
        text += &format!("The map exercise, on the true positions, gives {} {:.0}%.\n", side.name, chance * 100.0);
    }
    let [median, low, high] = [odds.minutes.median, odds.minutes.low, odds.minutes.high].map(Minutes::new);
    text + &format!("{} drawn. It lasts {median} ({low}–{high}).\n", odds.draws)
}

fn sheet(odds: &Odds, out: &mut dyn std::io::Write) -> csv::Result<()> {
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record([
        "seed",
        "winner",
        "reason",
        "minutes",
        "first_side",
        "first_men",
        "first_lost",
        "second_side",
        "second_men",
        "second_lost",
        "digest",
    ])?;
    for run in &odds.runs {
        let head = [
            run.seed.to_string(),
            as_text(run.winner.as_deref().unwrap_or("")),
            as_text(&run.reason),
            run.minutes.whole().to_string(),
        ];
        let sides =
            run.sides.iter().flat_map(|side| [as_text(&side.name), side.men.to_string(), side.lost.to_string()]);
        sheet.write_record(head.into_iter().chain(sides).chain([run.digest.clone()]))?;
    }
    Ok(sheet.flush()?)
}
