//! What the window remembers from one run to the next: the user's preferences.

use std::{collections::BTreeSet, path::Path};

use serde::{Deserialize, Serialize};

use super::{focus::View, saved_game::SavedGame};
use crate::{platform::files::read_text, report::topic::Topic};

/// What a campaign's map shows from far out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Counters,
    Country,
    Supply,
    MarchesMade,
    MarchesIntended,
    Battles,
}

impl Layer {
    pub const NAMED: [(Self, &str); 6] = [
        (Self::Counters, "A counter for each corps"),
        (Self::Country, "Who holds the country"),
        (Self::Supply, "Lines of supply"),
        (Self::MarchesMade, "Marches made"),
        (Self::MarchesIntended, "Marches intended"),
        (Self::Battles, "Battles and sieges"),
    ];
}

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
    pub layers_off: BTreeSet<Layer>,
    /// Formats 1 and 2 listed the saved games here, the latest first. They are moved to the library.
    #[serde(skip_serializing)]
    pub recent: Vec<SavedGame>,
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
            layers_off: BTreeSet::new(),
            recent: Vec::new(),
        }
    }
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
