//! Many runs, and what they add up to.

use std::ops::Range;

use serde::Serialize;

use super::run::Run;
use crate::{
    journal::Outcome,
    platform::{interrupt, parallel},
};

/// Its JSON is what `scodit odds --json` prints.
#[derive(Debug, Serialize)]
pub struct Odds {
    pub runs: Vec<Outcome>,
    pub sides: Vec<SideOdds>,
    pub draws: usize,
    pub minutes: Spread,
    /// The first side's chance by the map exercise, from a moment of a recording on land.
    pub estimate: Option<f32>,
}

#[derive(Debug, Serialize)]
pub struct SideOdds {
    pub name: String,
    pub wins: usize,
    pub chance: f64,
    /// Wilson's 95% interval.
    pub interval: (f64, f64),
    pub lost: Spread,
}

/// The median, and the range that holds four runs in five.
#[derive(Debug, Serialize)]
pub struct Spread {
    pub low: u32,
    pub median: u32,
    pub high: u32,
}

impl Spread {
    pub fn of(values: impl Iterator<Item = u32>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_unstable();
        let [low, median, high] = [1, 5, 9].map(|tenths| values.get(values.len() * tenths / 10).copied().unwrap_or(0));
        Self { low, median, high }
    }
}

pub fn wilson(wins: usize, runs: usize) -> (f64, f64) {
    let (share, runs, z) = (wins as f64 / runs as f64, runs as f64, 1.96f64);
    let centre = share + z * z / (2.0 * runs);
    let spread = z * (share * (1.0 - share) / runs + z * z / (4.0 * runs * runs)).sqrt();
    [centre - spread, centre + spread].map(|bound| (bound / (1.0 + z * z / runs)).clamp(0.0, 1.0)).into()
}

/// One run for each seed, in seed order, on `jobs` threads or on every core. After Ctrl-C, those that were finished.
pub fn odds(
    seeds: Range<u64>,
    jobs: Option<usize>,
    start: impl Fn(u64) -> Run + Sync,
    done: impl Fn() + Sync,
) -> Result<Odds, String> {
    let fight = |seed| {
        let mut run = start(seed);
        let outcome = std::iter::from_fn(|| (!interrupt::was_asked()).then(|| run.advance())).flatten().next();
        outcome.inspect(|_| done())
    };
    let mut runs = parallel::filter_map(jobs, seeds.take_while(|_| !interrupt::was_asked()), fight)?;
    runs.sort_by_key(|run| run.seed);
    let side = |(index, toll): (usize, &crate::journal::SideResult)| {
        let wins = runs.iter().filter(|run| run.winner.as_ref() == Some(&toll.name)).count();
        let lost = Spread::of(runs.iter().map(|run| run.sides[index].lost));
        SideOdds {
            name: toll.name.clone(),
            wins,
            chance: wins as f64 / runs.len() as f64,
            interval: wilson(wins, runs.len()),
            lost,
        }
    };
    Ok(Odds {
        estimate: None,
        sides: runs.first().into_iter().flat_map(|run| run.sides.iter().enumerate()).map(side).collect(),
        draws: runs.iter().filter(|run| run.winner.is_none()).count(),
        minutes: Spread::of(runs.iter().map(|run| run.minutes.whole())),
        runs,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let (low, high) = super::wilson(50, 100);
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
        assert_eq!(super::wilson(0, 10).0, 0.0);
    }
}
