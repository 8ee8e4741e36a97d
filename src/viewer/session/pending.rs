//! An intervention that is being made in the background.

use std::task::Poll;

use crate::{
    journal::Intervention,
    platform::tasks::{Stream, Waker},
    recording::{Instalment, Recording},
    rules::Minutes,
    umpire::errands::{Fight, Fought},
};

pub struct PendingIntervention {
    pub(super) time: Minutes,
    pub(super) intervention: Intervention,
    fight: Option<Stream<Fought>>,
}

/// A line of history, from where it leaves another.
pub(super) struct Branch {
    pub checkpoint: Minutes,
    /// The record from the checkpoint to just after the intervention.
    pub first: Vec<Instalment>,
    pub rest: Stream<Fought>,
}

impl PendingIntervention {
    pub(super) fn new(time: Minutes, intervention: Intervention) -> Self {
        Self { time, intervention, fight: None }
    }

    /// The first call sets it going. Gives the branch, or why it is refused.
    pub(super) fn poll(&mut self, recording: &Recording, waker: &Waker) -> Poll<Result<Branch, String>> {
        let begin = || {
            Stream::errand(
                waker,
                Fight::Branch(recording.archive().for_moments(&[self.time]), self.time, self.intervention.clone()),
            )
        };
        self.fight.get_or_insert_with(begin).poll().map(|reply| match (reply, self.fight.take()) {
            (Some(Fought::Branched(branch)), Some(rest)) => {
                branch.map(|(checkpoint, first)| Branch { checkpoint, first, rest })
            }
            _ => Err("the simulation stopped".into()),
        })
    }
}
