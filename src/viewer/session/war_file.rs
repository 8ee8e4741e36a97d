//! What a file, a link or a dialog brings back for a war of many years.

use std::path::{Path, PathBuf};

use super::opened::Opened;
use crate::{
    platform::files::full_path,
    rules::Minutes,
    scenario::roster::Roster,
    terrain::map::Map,
    war::{
        event::CampaignId,
        file::is_a_wars_recording,
        history::History,
        scenario::{format::War, load},
    },
};

pub enum WarFile {
    /// With the recording that it came from, and the moment to pause at and the name to look at.
    Game {
        history: Box<History>,
        file: Option<PathBuf>,
        at: Option<Minutes>,
        select: Option<String>,
    },
    /// One of its campaigns.
    Campaign(CampaignId, Box<Opened>),
    /// For the editor, with any remarks.
    Draft(Box<War>, Vec<String>),
    /// An export of the Fantasy Map Generator.
    World(PathBuf),
    Roster(Roster),
    Ground(Box<Map>),
}

impl WarFile {
    /// A built-in name, a war's file or its recording.
    pub fn open(source: &str, seed: u64, at: Option<Minutes>, select: Option<String>) -> miette::Result<Self> {
        let file = full_path(Path::new(source)).filter(|path| is_a_wars_recording(path));
        Ok(Self::Game { history: Box::new(History::of(source, seed)?), file, at, select })
    }

    pub fn draft(source: &str) -> miette::Result<Self> {
        Ok(Self::Draft(Box::new(load::draft(source)?), Vec::new()))
    }
}
