//! Each side's chances along a game, behind the playhead. The map exercise gives them at once, and futures sharpen them
//! while there are cores to spare.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use super::forecaster::{Shifts, spare_cores};
use crate::{
    platform::tasks::Priority,
    recording::Recording,
    rules::Minutes,
    scenario::cast::SideId,
    sim::Estimates,
    umpire::forecast::{Future, Study},
};

/// Over the scenario's whole calendar, so that their spacing does not tell when the game ends.
const MOMENTS: u32 = 30;
/// Futures from each moment: enough for about 12 points either way.
pub const ENOUGH: usize = 64;
/// Moments with up to so many futures more than the neediest share its stint.
const AS_NEEDY: usize = 8;
/// The futures that an estimate is worth.
const AN_ESTIMATE: f32 = 6.0;
const A_STINT: Duration = Duration::from_secs(4);
/// More would be heard as a fan, for work that nobody asked for.
const MOST_CORES: usize = 4;

struct Stint {
    moments: Vec<Minutes>,
    shifts: Shifts,
}

#[derive(Default)]
pub struct Chances {
    pub futures: BTreeMap<Minutes, Vec<Future>>,
    /// The first side's chance by the map exercise, for a game on land.
    pub estimates: BTreeMap<Minutes, f32>,
    /// The seeds that have been used.
    rounds: u64,
    stint: Option<Stint>,
    /// Those from which no future can be fought, as in a damaged recording.
    barren: Vec<Minutes>,
}

impl Chances {
    /// What still holds for a line of history that leaves this one.
    pub fn before(&self, time: Minutes) -> Self {
        let futures = self.futures.range(..time).map(|(&moment, futures)| (moment, futures.clone())).collect();
        Self { futures, rounds: self.rounds, ..Self::default() }
    }

    pub fn is_working(&self) -> bool {
        self.stint.is_some()
    }

    pub fn stop(&mut self) {
        self.stint = None;
    }

    fn count(&self, moment: &Minutes) -> usize {
        self.futures.get(moment).map_or(0, Vec::len)
    }

    fn moments(recording: &Recording, watched: Minutes) -> impl Iterator<Item = Minutes> + Clone {
        let (step, lasts) = (recording.setting.step(), recording.setting.scenario.lasts.0);
        let every = step * (lasts.seconds() / step.seconds()).div_ceil(MOMENTS).max(1);
        (0..).map(move |n| every * n).take_while(move |&moment| moment <= watched && moment < recording.journal.until)
    }

    pub fn estimate(&mut self, recording: &Recording, watched: Minutes) {
        let wanting: Vec<_> = Self::moments(recording, watched).filter(|at| !self.estimates.contains_key(at)).collect();
        if !wanting.is_empty()
            && let Some(estimates) = Estimates::of(&recording.setting, &recording.cast, &recording.journal)
        {
            self.estimates.extend(wanting.into_iter().map(|moment| (moment, estimates.chance(moment))));
        }
    }

    /// At each moment that has any: both sides' shares, and the futures behind them.
    pub fn along(&self, watched: Minutes) -> Vec<(Minutes, [f32; 2], &[Future])> {
        let moments: BTreeSet<_> =
            self.futures.keys().chain(self.estimates.keys()).filter(|&&at| at <= watched).collect();
        let at = |&moment: &Minutes| {
            let futures = self.futures.get(&moment).map_or(&[][..], Vec::as_slice);
            let (estimate, weight) = self.estimates.get(&moment).map_or((0.0, 0.0), |&chance| (chance, AN_ESTIMATE));
            let shares = [(SideId(0), estimate), (SideId(1), 1.0 - estimate)].map(|(side, estimate)| {
                let wins = futures.iter().filter(|future| future.winner == Some(side)).count();
                (wins as f32 + weight * estimate) / (futures.len() as f32 + weight).max(1.0)
            });
            (moment, shares, futures)
        };
        moments.into_iter().map(at).collect()
    }

    /// Takes in what has been found, and sets the cores to the moments that have the fewest futures.
    pub fn work(&mut self, recording: &Recording, watched: Minutes) {
        if let Some(Stint { moments, mut shifts }) = self.stint.take() {
            let working = shifts.take_in(|(job, futures)| {
                let (round, index) = (job / moments.len() as u64, job % moments.len() as u64);
                self.futures.entry(moments[index as usize]).or_default().extend(futures);
                self.rounds = self.rounds.max(round + 1);
            });
            if working && moments.iter().any(|moment| self.count(moment) < ENOUGH) {
                return self.stint = Some(Stint { moments, shifts });
            }
            if moments.iter().all(|moment| self.count(moment) == 0) {
                self.barren.extend(moments);
            }
        }
        let wanting = Self::moments(recording, watched)
            .filter(|moment| self.count(moment) < ENOUGH && !self.barren.contains(moment));
        let Some(fewest) = wanting.clone().map(|moment| self.count(&moment)).min() else { return };
        let mut moments: Vec<_> = wanting.filter(|moment| self.count(moment) <= fewest + AS_NEEDY).collect();
        // A stint may end before all have had a turn.
        moments.sort_by_key(|moment| (self.count(moment), Reverse(*moment)));
        let study = Study::from_moments(recording, &moments, self.rounds);
        let shifts = Shifts::begin(&study, spare_cores().clamp(1, MOST_CORES), A_STINT, Priority::Idle);
        self.stint = Some(Stint { moments, shifts });
    }
}
