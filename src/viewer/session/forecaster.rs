//! Futures fought in the background, for one line of history.

use std::{task::Poll, time::Duration};

use crate::{
    platform::{
        clock::Stopwatch,
        parallel,
        tasks::{Stream, Waker},
    },
    umpire::forecast::{Finding, Study},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyKind {
    Odds,
    Chances,
    TurningPoints,
    Plan,
}

struct RunningStudy {
    kind: StudyKind,
    began: Stopwatch,
    budget: Duration,
    shifts: Vec<Stream<Finding>>,
}

#[derive(Default)]
pub struct Forecaster {
    studies: [Option<Study>; 4],
    running: Option<RunningStudy>,
}

impl Forecaster {
    pub fn study(&self, kind: StudyKind) -> Option<&Study> {
        self.studies[kind as usize].as_ref()
    }

    /// What is being worked at, and the share of its time that has gone.
    pub fn progress(&self) -> Option<(StudyKind, f32)> {
        let running = self.running.as_ref()?;
        Some((running.kind, running.began.elapsed().div_duration_f32(running.budget).min(1.0)))
    }

    /// With no fresh study, it sharpens the one that it has.
    pub fn work(&mut self, kind: StudyKind, fresh: Option<Study>, budget: Duration) {
        let kept = &mut self.studies[kind as usize];
        *kept = fresh.or(kept.take());
        let Some(study) = kept else { return };
        // One core is left to the window.
        let shifts =
            study.shifts((parallel::cores() - 1).max(1), budget).map(|shift| Stream::errand(&Waker::default(), shift));
        self.running = Some(RunningStudy { kind, began: Stopwatch::start(), budget, shifts: shifts.collect() });
    }

    /// Takes in what has been found.
    pub fn catch_up(&mut self) {
        let Some(RunningStudy { kind, shifts, .. }) = &mut self.running else { return };
        let study = &self.studies[*kind as usize];
        shifts.retain(|shift| {
            while let Poll::Ready(finding) = shift.poll() {
                let Some((study, finding)) = study.as_ref().zip(finding) else { return false };
                study.add(finding);
            }
            true
        });
        self.running.take_if(|running| running.shifts.is_empty());
    }

    pub fn cancel(&mut self) {
        self.running = None;
    }
}
