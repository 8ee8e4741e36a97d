//! A war's recording on disk: one small file, and beside it a folder with an ordinary recording of each campaign.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use miette::{Report, Result, miette};
use serde::{Deserialize, Serialize};

use super::{
    event::{Campaign, CampaignId, Chapter},
    history::{Bookmark, History},
    scenario::{check::survey, format::War, load::load},
    script::Script,
    soundness,
    state::State,
    world::World,
};
use crate::{
    platform::files::{begins_with, exists, make_folder, read_within, write_whole},
    recording::{
        Recording, WARS_MAGIC,
        chunk::{Chunk, ChunkKind, FORMAT},
    },
    rules::Minutes,
};

const MOST_BYTES: u64 = 128 << 20;

/// A history as plain data.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    war: War,
    seed: u64,
    script: Script,
    opening: State,
    chapters: Vec<Chapter>,
    bookmark: Bookmark,
}

impl From<&History> for Stored {
    fn from(history: &History) -> Self {
        let History { world, seed, script, opening, chapters, bookmark } = history.clone();
        Self { war: world.war.clone(), seed, script, opening, chapters, bookmark }
    }
}

impl TryFrom<Stored> for History {
    type Error = String;

    fn try_from(Stored { mut war, seed, script, opening, chapters, bookmark }: Stored) -> Result<Self, String> {
        let (rules, problems) = survey(&mut war);
        if let Some(problem) = problems.into_iter().next() {
            return Err(problem.message);
        }
        let history = Self { world: Arc::new(World::new((war, rules))), seed, script, opening, chapters, bookmark };
        if soundness::is_sound(&history) { Ok(history) } else { Err("it names something that is not in it".into()) }
    }
}

pub fn is_a_wars_recording(path: &Path) -> bool {
    begins_with(path, WARS_MAGIC)
}

pub fn campaigns_folder(war: &Path) -> PathBuf {
    war.with_file_name(format!("{}-campaigns", war.file_stem().unwrap_or_default().to_string_lossy()))
}

/// Named for its contents too, so that no line of history writes over another's.
pub fn campaign_path(war: &Path, campaign: &Campaign) -> PathBuf {
    let plain = |text: &str| text.replace(|letter: char| !letter.is_alphanumeric(), "-");
    let digest: String = campaign.digest.chars().take(8).collect();
    campaigns_folder(war).join(format!("{}-{}.scodit", plain(&campaign.scenario.name), plain(&digest)))
}

pub fn keep_campaign(war: &Path, campaign: &Campaign, recording: &Recording) -> Result<()> {
    let path = campaign_path(war, campaign);
    path.parent().map_or(Ok(()), make_folder)?;
    recording.save(&path)
}

impl History {
    /// A recording, or else a war's file or name with a seed.
    pub fn of(source: &str, seed: u64) -> Result<Self> {
        match is_a_wars_recording(Path::new(source)) {
            true => Self::open(Path::new(source)),
            false => Ok(Self::begin(Arc::new(World::new(load(source)?)), seed)),
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let chunk = Chunk::pack(ChunkKind::Header, Minutes::ZERO, &Stored::from(self));
        write_whole(path, |out| {
            out.write_all(WARS_MAGIC)?;
            out.write_all(&FORMAT.to_le_bytes())?;
            chunk.write(out)
        })
    }

    pub fn open(path: &Path) -> Result<Self> {
        let refused = |cause: String| miette!("cannot read {}: {cause}", path.display());
        let bytes = read_within(path, MOST_BYTES).map_err(|cause| refused(cause.to_string()))?;
        let rest = bytes.strip_prefix(WARS_MAGIC).and_then(<[u8]>::split_first_chunk);
        let (format, mut rest) = rest.ok_or_else(|| refused("it is not the recording of a war".into()))?;
        let format = u32::from_le_bytes(*format);
        if format > FORMAT {
            return Err(refused(format!("it is format {format}, from a later scodit; this one reads up to {FORMAT}")));
        }
        let chunk = Chunk::read(&mut rest, format).map_err(|_| refused("it is cut short or damaged".into()))?;
        chunk.unpack::<Stored>().and_then(Self::try_from).map_err(refused)
    }

    /// From the folder beside the war's file if it is there, and otherwise fought again.
    pub fn recording(&self, id: CampaignId, file: Option<&Path>) -> Result<Recording> {
        match file.map(|file| campaign_path(file, &self[id])).filter(|path| exists(path)) {
            Some(path) => Recording::open(&path),
            None => self.fight_again(id).map_err(Report::msg),
        }
    }

    /// Gives the folder beside a file every campaign that it lacks. `source` is the file that this was opened from.
    pub fn keep_campaigns(&self, path: &Path, source: Option<&Path>) -> Result<()> {
        let mut missing = self.campaigns().filter(|(_, campaign)| !exists(&campaign_path(path, campaign)));
        missing.try_for_each(|(id, campaign)| keep_campaign(path, campaign, &self.recording(id, source)?))
    }
}
