//! Futures fought in the background, for one line of history.

use std::{task::Poll, time::Duration};

use crate::{
    platform::{
        clock::Stopwatch,
        parallel,
        tasks::{Priority, Stream, Waker},
    },
    umpire::forecast::{Finding, Study},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyKind {
    Odds,
    WhatIf,
    TurningPoints,
    Plan,
}

struct RunningStudy {
    kind: StudyKind,
    began: Stopwatch,
    budget: Duration,
    shifts: Shifts,
}

/// One is left to the window.
pub fn spare_cores() -> usize {
    parallel::cores().saturating_sub(1)
}

/// The cores at work on a study. Dropping it stops them.
pub struct Shifts(Vec<Stream<Finding>>);

impl Shifts {
    pub fn begin(study: &Study, cores: usize, budget: Duration, priority: Priority) -> Self {
        Self(study.shifts(cores, budget, priority).map(|shift| Stream::errand(&Waker::default(), shift)).collect())
    }

    /// Hands over what has been found, and says whether any are still at work.
    pub fn take_in(&mut self, mut take: impl FnMut(Finding)) -> bool {
        self.0.retain(|shift| {
            while let Poll::Ready(finding) = shift.poll() {
                let Some(finding) = finding else { return false };
                take(finding);
            }
            true
        });
        !self.0.is_empty()
    }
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
        let shifts = Shifts::begin(study, spare_cores().max(1), budget, Priority::Usual);
        self.running = Some(RunningStudy { kind, began: Stopwatch::start(), budget, shifts });
    }

    /// Takes in what has been found.
    pub fn catch_up(&mut self) {
        let Some(RunningStudy { kind, shifts, .. }) = &mut self.running else { return };
        let study = &self.studies[*kind as usize];
        if !shifts.take_in(|finding| study.iter().for_each(|study| study.add(finding.clone()))) {
            self.running = None;
        }
    }

    pub fn forget(&mut self, kind: StudyKind) {
        self.studies[kind as usize] = None;
        self.running.take_if(|running| running.kind == kind);
    }

    pub fn cancel(&mut self) {
        self.running = None;
    }
}
