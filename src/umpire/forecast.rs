//! Chances along a game, and what its decisions and mishaps were worth, from as many futures as there is time for.

use std::{
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{
    Moment, Run,
    odds::{Spread, wilson},
};
use crate::{
    journal::{EventId, Intervention, What},
    platform::{
        clock::Stopwatch,
        interrupt, parallel,
        tasks::{Errand, Priority, Replies},
    },
    recording::{Archive, Recording},
    report::{Narrator, words::capital},
    rules::Minutes,
    scenario::cast::{Cast, SideId},
    sim::checkpoint::Checkpoint,
};

const POINTS: u32 = 10;
const CANDIDATES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Future {
    pub winner: Option<SideId>,
    pub lost: [u32; 2],
}

/// A moment from which futures are fought.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forecast {
    pub minute: Minutes,
    /// What happened in that minute, and what would have had it go the other way.
    pub otherwise: Option<(EventId, Intervention)>,
    pub futures: Vec<Future>,
    /// Each has the seed of the future in the same place above.
    pub others: Vec<Future>,
}

/// Forecasts that any number of threads work at, a seed at a time.
pub struct Study {
    archive: Archive,
    /// A future then goes only to the end of the next battle, and is won by whoever wins that.
    pub next_battle_only: bool,
    forecasts: Mutex<Vec<Forecast>>,
    starts: Vec<OnceLock<Option<Vec<Checkpoint>>>>,
    next: AtomicU64,
}

/// One core's part of a study: every so many of its futures, for so long.
#[derive(Serialize, Deserialize)]
pub struct Shift {
    archive: Archive,
    next_battle_only: bool,
    forecasts: Vec<Forecast>,
    first: u64,
    every: usize,
    budget: Duration,
    priority: Priority,
}

/// A future's number in its study, and how it came out each way.
pub type Finding = (u64, Vec<Future>);

impl Errand for Shift {
    type Reply = Finding;

    fn priority(&self) -> Priority {
        self.priority
    }

    fn run(self, replies: &dyn Replies<Finding>) {
        let (study, began) = (Study::of(self.archive, self.next_battle_only, self.forecasts), Stopwatch::start());
        let goes_on = |_: &u64| began.elapsed() < self.budget && replies.are_wanted() && study.can_start();
        for job in (self.first..).step_by(self.every).take_while(goes_on) {
            study.fight(job, &|| replies.are_wanted()).into_iter().for_each(|finding| replies.send(finding));
        }
    }
}

pub fn share(futures: &[Future], side: SideId) -> f64 {
    futures.iter().filter(|future| future.winner == Some(side)).count() as f64 / futures.len().max(1) as f64
}

impl Forecast {
    fn new(minute: Minutes, otherwise: Option<(EventId, Intervention)>) -> Self {
        Self { minute, otherwise, futures: Vec::new(), others: Vec::new() }
    }

    pub fn interval(&self, side: SideId) -> (f64, f64) {
        wilson(self.futures.iter().filter(|future| future.winner == Some(side)).count(), self.futures.len().max(1))
    }

    pub fn lost(&self, side: SideId) -> Spread {
        Spread::of(self.futures.iter().map(|future| future.lost[side.index()]))
    }

    /// What it added to the first side's chance that things went as they did, and the half-width of a 95% interval.
    pub fn swing(&self) -> (f64, f64) {
        let score = |future: &Future| future.winner.map_or(0.5, |side| f64::from(1 - side.0));
        let gains: Vec<_> =
            self.futures.iter().zip(&self.others).map(|(was, other)| score(was) - score(other)).collect();
        let pairs = gains.len().max(1) as f64;
        let mean = gains.iter().sum::<f64>() / pairs;
        // Two made-up pairs, one each way, keep a few runs that happen to agree from looking certain.
        let squares: f64 = gains.iter().chain(&[1.0, -1.0]).map(|gain| (gain - mean) * (gain - mean)).sum();
        (mean, 1.96 * (squares / (pairs + 1.0) / pairs).sqrt())
    }

    pub fn is_noise(&self) -> bool {
        self.swing().0.abs() <= self.swing().1
    }

    /// How far to trust the difference between the two ways, in words.
    pub fn margin(&self) -> String {
        let (pairs, noise) = (self.others.len(), (100.0 * self.swing().1).min(100.0));
        let worth = if self.is_noise() { "within" } else { "beyond" };
        let pairs = if pairs == 1 { "one pair".into() } else { format!("{pairs} pairs") };
        format!("From {pairs} of futures. The difference is {worth} the noise, which is {noise:.0} points.")
    }

    /// What going the other way would have done, in words.
    pub fn verdict(&self, narrator: Narrator) -> String {
        let ((swing, noise), first) = (self.swing(), SideId(0));
        let had = self.otherwise.as_ref().map_or_else(String::new, |(_, otherwise)| narrator.had(otherwise));
        let [was, other] = [&self.futures, &self.others].map(|futures| 100.0 * share(futures, first));
        let gainer = narrator.side(if swing < 0.0 { first.enemy() } else { first });
        let worth = format!("{:.0} ± {:.0} points", 100.0 * swing.abs(), (100.0 * noise).min(100.0));
        let worth = if self.is_noise() {
            format!("The swing, {worth}, is within the noise")
        } else {
            format!("It was worth {worth} to {gainer}")
        };
        format!(
            "{} wins {was:.0}% as it was, and {other:.0}% if {had}. {worth} ({} pairs).",
            capital(narrator.side(first)),
            self.others.len()
        )
    }
}

impl Study {
    fn new(recording: &Recording, next_battle_only: bool, forecasts: Vec<Forecast>) -> Self {
        // What might have gone otherwise is done a step before.
        let lead =
            |forecast: &Forecast| if forecast.otherwise.is_some() { recording.setting.step() } else { Minutes::ZERO };
        let moments: Vec<_> = forecasts.iter().map(|forecast| forecast.minute - lead(forecast)).collect();
        Self::of(recording.archive().for_moments(&moments), next_battle_only, forecasts)
    }

    fn of(archive: Archive, next_battle_only: bool, forecasts: Vec<Forecast>) -> Self {
        Self {
            archive,
            next_battle_only,
            starts: forecasts.iter().map(|_| OnceLock::new()).collect(),
            forecasts: Mutex::new(forecasts),
            next: AtomicU64::new(0),
        }
    }

    /// From one moment to the end of the game.
    pub fn odds(recording: &Recording, time: Minutes) -> Self {
        Self::new(recording, false, vec![Forecast::new(time, None)])
    }

    /// The same futures as they are, and with something done at that moment.
    pub fn both_ways(recording: &Recording, time: Minutes, done: Intervention) -> Self {
        Self::new(recording, false, vec![Forecast::new(time + recording.setting.step(), Some((EventId(0), done)))])
    }

    pub fn chances(recording: &Recording, until: Minutes) -> Self {
        let step = recording.setting.step();
        let mut forecasts: Vec<_> = (0..POINTS)
            .map(|n| Forecast::new(step * ((until - step).seconds() / step.seconds() * n / (POINTS - 1)), None))
            .collect();
        forecasts.dedup_by_key(|forecast| forecast.minute);
        Self::new(recording, recording.setting.scenario.is_campaign(), forecasts)
    }

    /// From some moments to the end of the game, with none of the seeds that so many earlier rounds have used.
    pub fn from_moments(recording: &Recording, moments: &[Minutes], rounds: u64) -> Self {
        let forecasts = moments.iter().map(|&minute| Forecast::new(minute, None)).collect();
        let study = Self::new(recording, false, forecasts);
        study.next.store(rounds * moments.len() as u64, Relaxed);
        study
    }

    pub fn turning_points(recording: &Recording, until: Minutes) -> Self {
        let candidates = Narrator::from(recording).what_ifs(&recording.journal, until, CANDIDATES).into_iter();
        let forecasts = candidates.map(|(event, otherwise)| Forecast::new(event.minute, Some((event.id, otherwise))));
        Self::new(recording, recording.setting.scenario.is_campaign(), forecasts.collect())
    }

    /// As far as they have got. Those with another way to go are ranked by their swing.
    pub fn forecasts(&self) -> Vec<Forecast> {
        let mut forecasts = self.forecasts.lock().unwrap_or_else(PoisonError::into_inner).clone();
        forecasts.retain(|forecast| !forecast.futures.is_empty());
        forecasts.sort_by(|a, b| a.is_noise().cmp(&b.is_noise()).then(b.swing().0.abs().total_cmp(&a.swing().0.abs())));
        forecasts
    }

    fn can_start(&self) -> bool {
        !self.starts.iter().all(|start| matches!(start.get(), Some(None)))
    }

    /// Begins futures until the time is up, or each forecast has had so many seeds. It may be called again for more.
    pub fn work(&self, threads: usize, budget: Duration, seeds: u64, done: impl Fn() + Sync) -> Result<(), String> {
        let (count, began) = (self.starts.len() as u64, Stopwatch::start());
        let goes_on = || began.elapsed() < budget && !interrupt::was_asked() && self.can_start();
        let jobs = std::iter::from_fn(|| goes_on().then(|| self.next.fetch_add(1, Relaxed)));
        let fight = |job: u64| {
            let fought = self.fight(job, &|| !interrupt::was_asked()).map(|finding| self.add(finding));
            done();
            fought
        };
        parallel::filter_map(Some(threads), jobs.take_while(|job| job / count < seeds), fight).map(drop)
    }

    /// The same work as errands, whose findings are to be added.
    pub fn shifts(&self, cores: usize, budget: Duration, priority: Priority) -> impl Iterator<Item = Shift> {
        (0..cores as u64).map(move |core| Shift {
            archive: self.archive.clone(),
            next_battle_only: self.next_battle_only,
            forecasts: self.forecasts.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            first: self.next.load(Relaxed) + core,
            every: cores,
            budget,
            priority,
        })
    }

    pub fn add(&self, (job, futures): Finding) {
        let forecast = &mut self.forecasts.lock().unwrap_or_else(PoisonError::into_inner)
            [(job % self.starts.len() as u64) as usize];
        forecast.futures.push(futures[0]);
        forecast.others.extend(futures.get(1));
        self.next.fetch_max(job + 1, Relaxed);
    }

    /// Both ways keep the game's own dice until the minute in question is over.
    fn start(&self, forecast: &Forecast) -> Option<Vec<Checkpoint>> {
        let Some((_, otherwise)) = &forecast.otherwise else {
            return Some(vec![Moment::of(&self.archive, forecast.minute).ok()?.fork(Minutes::ZERO).state]);
        };
        let step = self.archive.setting.step();
        let way =
            |done| Some(Moment::of(&self.archive, forecast.minute - step).ok()?.intervene(done).ok()?.fork(step).state);
        Some(vec![way(&[])?, way(std::slice::from_ref(otherwise))?])
    }

    fn fight(&self, job: u64, wanted: &dyn Fn() -> bool) -> Option<Finding> {
        let (index, round) = ((job % self.starts.len() as u64) as usize, job / self.starts.len() as u64);
        let starts = self.starts[index].get_or_init(|| {
            let forecast = self.forecasts.lock().unwrap_or_else(PoisonError::into_inner)[index].clone();
            self.start(&forecast)
        });
        // Not the game's own seed, which would only tell it again.
        let seed = self.archive.seed.wrapping_add(1 + round);
        let futures: Option<Vec<_>> = starts.as_ref()?.iter().map(|state| self.future(state, seed, wanted)).collect();
        Some((job, futures?))
    }

    fn future(&self, state: &Checkpoint, seed: u64, wanted: &dyn Fn() -> bool) -> Option<Future> {
        let Archive { setting, cast, .. } = &self.archive;
        let mut sim = Run::restore(setting, cast, state.clone(), seed).sim;
        let settles = |what: &What, cast: &Cast| match what {
            What::BattleOver(battle) if battle.pitched => Some(battle.winner),
            What::Capitulates { officer, men, .. } if *men >= 2 * setting.rules.campaign.a_battle => {
                Some(Some(cast[*officer].side.enemy()))
            }
            _ => None,
        };
        while wanted() {
            sim.step();
            let battle = sim
                .take_events()
                .iter()
                .find_map(|event| settles(&event.what, sim.cast()))
                .filter(|_| self.next_battle_only);
            if let Some(winner) = battle.or(sim.ended().map(|(winner, _)| winner)) {
                return Some(Future { winner, lost: sim.losses().map(|side| side.men) });
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swing_is_noise_until_enough_pairs_agree() {
        let won_by = |side| Future { winner: Some(SideId(side)), lost: [0; 2] };
        let forecast = |changed: usize, same: usize| Forecast {
            futures: vec![won_by(0); changed + same],
            others: [vec![won_by(1); changed], vec![won_by(0); same]].concat(),
            ..Forecast::new(Minutes::ZERO, None)
        };
        assert_eq!(
            [(2, 0), (2, 38), (12, 28)].map(|(changed, same)| forecast(changed, same).is_noise()),
            [true, true, false]
        );
        assert_eq!(forecast(12, 28).swing().0, 0.3);
    }
}
