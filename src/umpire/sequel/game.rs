//! The game that a sequel follows.

use crate::{
    recording::Recording,
    report::words::{count, list},
    scenario::{
        cast::CommandId,
        format::{Officer, Scenario},
    },
    sim::checkpoint::Checkpoint,
    umpire::fortunes::Fortunes,
};

/// Of the names in one remark.
const MOST_NAMED: usize = 6;

/// The earlier game, as it ended.
pub struct Game<'a> {
    pub recording: &'a Recording,
    pub end: Checkpoint,
    pub fortunes: Fortunes,
}

impl Game<'_> {
    pub fn scenario(&self) -> &Scenario {
        &self.recording.setting.scenario
    }

    /// A line of somebody's story.
    pub fn line(&self, words: impl std::fmt::Display) -> String {
        format!("{}: {words}.", self.scenario().title)
    }

    /// A neutral's troops are cast on both sides, and at most one of the two takes the field. That one is given last.
    pub fn posts(&self) -> Vec<CommandId> {
        let mut posts: Vec<_> = self.recording.cast.command_ids().collect();
        posts.sort_by_key(|&post| self.recording.setting.written(post).pledged.is_some() && self.end.has_come(post));
        posts
    }
}

/// An officer's id, without the side that a neutral's is cast on.
pub fn own_id(officer: &Officer) -> &str {
    officer.pledged.as_ref().and_then(|_| officer.id.rsplit_once('@')).map_or(&officer.id, |(id, _)| id)
}

pub fn some_of(names: &[String]) -> String {
    let more = (names.len() > MOST_NAMED).then(|| format!("{} more", count((names.len() - MOST_NAMED) as u32)));
    list(&names.iter().take(MOST_NAMED).cloned().chain(more).collect::<Vec<_>>())
}
