//! What is kept of a game beside its recording.

use std::{collections::BTreeSet, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::{recording::Note, rules::Minutes};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGame {
    /// Names its files.
    #[serde(rename = "mark")]
    pub id: u64,
    pub title: String,
    /// What sets it apart from the game that its seed gives, if anything does.
    pub line: String,
    pub source: String,
    pub seed: u64,
    pub plan: Option<String>,
    /// As a link has them. With these it is fought again, if its recording was never finished.
    pub moves: String,
    /// Of its result, which tells it from the game that another release makes of the same seed.
    pub digest: Option<String>,
    /// A file of the user's own, where none is kept beside this.
    pub recording: Option<PathBuf>,
    pub at: Minutes,
    /// The same moment as a date.
    pub moment: String,
    /// As a link has it.
    pub place: String,
    pub furthest: Minutes,
    pub bookmarks: BTreeSet<Minutes>,
    pub favourites: BTreeSet<String>,
    /// With none, they are those of its recording.
    pub notes: Option<Vec<Note>>,
    /// The other lines of history that were open beside it.
    pub lines: Vec<u64>,
}
