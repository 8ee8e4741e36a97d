//! What the window remembers from one run to the next: the user's preferences, and where they were in each recent game.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::focus::View;
use crate::{platform::files::read_text, report::topic::Topic, rules::Minutes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub scale: f32,
    /// Whether each new game starts under the director.
    pub director: bool,
    pub legend: bool,
    pub minimap: bool,
    /// Whether the timeline has its band of each side's chances.
    pub chances: bool,
    /// The last that was used. With no graphics card the window opens on the map all the same.
    pub view: View,
    /// Whether names and flags are written over the table.
    pub names: bool,
    /// Nothing leaves it to what the machine can afford.
    pub fine_detail: Option<bool>,
    /// From 0 to 1.
    pub volume: f32,
    pub mute: bool,
    pub pause_on: BTreeSet<Topic>,
    pub hidden: BTreeSet<Topic>,
    /// The latest first.
    pub recent: Vec<RecentGame>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 1.0,
            director: true,
            legend: false,
            minimap: true,
            chances: true,
            view: View::Table,
            names: true,
            fine_detail: None,
            volume: 0.6,
            mute: false,
            pause_on: BTreeSet::new(),
            hidden: BTreeSet::new(),
            recent: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentGame {
    /// Tells it from the rest, and names its recording.
    #[serde(rename = "mark")]
    pub id: u64,
    pub title: String,
    /// What sets it apart from the game that its seed gives, if anything does.
    pub line: String,
    /// What it was started from, to fight it again if it never got as far as its recording.
    pub source: String,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    pub recording: Option<PathBuf>,
    /// The recording is the window's own, and goes when the game drops off the list.
    pub autosaved: bool,
    pub at: Minutes,
    /// The same moment as a date.
    pub moment: String,
    pub furthest: Minutes,
    pub bookmarks: BTreeSet<Minutes>,
}

impl Settings {
    pub const SCALES: [f32; 6] = [0.8, 1.0, 1.25, 1.5, 1.75, 2.0];

    pub fn read(path: &Path) -> Result<Self, String> {
        let Some(text) = read_text(path).map_err(|error| error.to_string())? else { return Ok(Self::default()) };
        let settings: Self = ron::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
        let usable = (0.5..=3.0).contains(&settings.scale);
        usable.then_some(settings).ok_or_else(|| "the scale must be from 0.5 to 3".into())
    }
}
