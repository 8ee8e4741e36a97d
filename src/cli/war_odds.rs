//! `odds`, for a war.

use std::{ops::Range, path::Path};

use miette::{Report, Result};
use serde::Serialize;

use crate::{
    platform::{files::write_whole, interrupt, parallel},
    report::words::count,
    scenario::roster::cells::as_text,
    umpire::odds::Spread,
    war::history::{History, KEEP_NOTHING, WarOutcome},
};

#[derive(Serialize)]
pub struct WarOdds {
    pub runs: Vec<WarOutcome>,
    powers: Vec<PowerOdds>,
}

#[derive(Serialize)]
struct PowerOdds {
    name: String,
    /// The runs that it ends with more provinces than it began with, and with fewer.
    gains: usize,
    losses: usize,
    provinces: Spread,
    lost: Spread,
}

/// After Ctrl-C, of the runs that were finished.
pub fn odds(
    seeds: Range<u64>,
    jobs: Option<usize>,
    start: impl Fn(u64) -> History + Sync,
    done: impl Fn() + Sync,
) -> Result<WarOdds> {
    let fight = |seed| {
        let mut history = start(seed);
        while !history.is_complete() {
            if let Err(cause) = (!interrupt::was_asked()).then(|| history.fight_a_season(KEEP_NOTHING))? {
                return Some(Err(cause));
            }
        }
        done();
        Some(Ok(history.outcome()))
    };
    let runs = parallel::filter_map(jobs, seeds.take_while(|_| !interrupt::was_asked()), fight);
    let mut runs = runs.and_then(|runs| runs.into_iter().collect::<Result<Vec<_>, _>>()).map_err(Report::msg)?;
    runs.sort_by_key(|run| run.seed);
    let power = |index: usize| {
        let results = || runs.iter().map(|run| &run.powers[index]);
        PowerOdds {
            name: runs[0].powers[index].name.clone(),
            gains: results().filter(|it| it.provinces[1] > it.provinces[0]).count(),
            losses: results().filter(|it| it.provinces[1] < it.provinces[0]).count(),
            provinces: Spread::of(results().map(|it| it.provinces[1] as u32)),
            lost: Spread::of(results().map(|it| it.lost)),
        }
    };
    Ok(WarOdds { powers: (0..runs.first().map_or(0, |run| run.powers.len())).map(power).collect(), runs })
}

impl WarOdds {
    pub fn table(&self) -> String {
        let line = |PowerOdds { name, gains, losses, provinces, lost }: &PowerOdds| {
            let (Spread { low, median, high }, lost) = (provinces, count(lost.median));
            format!(
                "{name}: grows in {gains} and shrinks in {losses}; {median} provinces ({low}–{high}), {lost} men lost.\n"
            )
        };
        format!("{} runs; a range holds four in five.\n", self.runs.len())
            + &self.powers.iter().map(line).collect::<String>()
    }

    /// A row for each power in each run.
    pub fn save_sheet(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| {
            let mut sheet = csv::Writer::from_writer(out);
            sheet.write_record(["seed", "power", "provinces_at_start", "provinces_at_end", "lost", "digest"])?;
            for (run, power) in self.runs.iter().flat_map(|run| run.powers.iter().map(move |power| (run, power))) {
                let [before, after] = power.provinces.map(|count| count.to_string());
                sheet.write_record([
                    run.seed.to_string(),
                    as_text(&power.name),
                    before,
                    after,
                    power.lost.to_string(),
                    run.digest.clone(),
                ])?;
            }
            sheet.flush()
        })
    }
}
