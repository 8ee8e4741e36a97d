//! Recordings on disk.

use std::{path::Path, sync::Arc};

use miette::{Result, bail, miette};

use super::{
    chunk::{self, Chunk, ChunkKind, FORMAT, Flaw},
    migrate, reel, soundness,
    whole::{Header, Recording},
};
use crate::{
    journal::Outcome,
    platform::files::{begins_with, ends_in, read_within, write_whole},
    rules::Minutes,
    scenario::{ids::counting, load::adopt},
};

const MAGIC: &[u8] = b"SCODIT\r\n";
pub const WARS_MAGIC: &[u8] = b"SCODITW\n";
const MOST_BYTES: u64 = 512 << 20;
/// Of the reels, which are all held unpacked.
const MOST_UNPACKED: u64 = 4 << 30;

/// A spare checkpoint is saved when the reels since the last take so many times its core's room. So a file is
/// mostly record, and a what-if has only so much to fight again.
const REELS_TO_A_CORE: u64 = 3;

/// How much of the record is read into the journal. The rest is checked against its hashes, and can be saved again.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// The events up to a moment, and where everyone then is. Without what anyone believed.
    PlacesAt(Minutes),
    /// With who held each post, but not where anyone was, or what he believed.
    EventsUntil(Minutes),
    /// Only the opening.
    Nothing,
}

/// Without the checkpoints that are not worth their room.
fn thinned(chunks: &[Chunk]) -> Vec<Chunk> {
    let (mut since, mut is_saved) = (0, true);
    let is_worth_it = |chunk: &&Chunk| {
        match chunk.kind {
            ChunkKind::Reel => since += chunk.length(),
            ChunkKind::Core => {
                is_saved = !chunk.is_spare || since >= REELS_TO_A_CORE * chunk.length();
                since = if is_saved { 0 } else { since };
            }
            _ => {}
        }
        is_saved || !chunk.is_spare
    };
    chunks.iter().filter(is_worth_it).cloned().collect()
}

/// By its first bytes, or failing those by its name.
pub fn is_recording(path: &Path) -> bool {
    begins_with(path, MAGIC) || ends_in(path, &["scodit"])
}

/// The limits of reading, so that nothing is saved that could not be opened.
fn within_limits(chunks: &[Chunk]) -> Result<(), String> {
    let reels = chunks.iter().filter(|chunk| chunk.kind == ChunkKind::Reel);
    let limit = match () {
        _ if chunks.iter().any(|chunk| chunk.size() > chunk::MOST_UNPACKED) => {
            format!("{} MB for one moment of the game", chunk::MOST_UNPACKED >> 20)
        }
        _ if reels.map(Chunk::size).sum::<u64>() > MOST_UNPACKED => format!("{} GB unpacked", MOST_UNPACKED >> 30),
        _ if (MAGIC.len() + size_of_val(&FORMAT)) as u64 + chunks.iter().map(Chunk::length).sum::<u64>()
            > MOST_BYTES =>
        {
            format!("{} MB", MOST_BYTES >> 20)
        }
        _ => return Ok(()),
    };
    Err(format!("the recording is past the limit of {limit}, and could not be opened again"))
}

impl Recording {
    /// Why it has grown too large to save, as soon as it has.
    pub fn check_size(&self) -> Result<(), String> {
        within_limits(&thinned(&self.chunks))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        self.saver()(path)
    }

    /// Saves it as it is now, from any thread.
    pub fn saver(&self) -> impl Fn(&Path) -> Result<()> + Send + use<> {
        let mut chunks = thinned(&self.chunks);
        if !self.notes.is_empty() {
            chunks.insert(1, Chunk::pack(ChunkKind::Notes, Minutes::ZERO, &self.notes));
        }
        move |path| {
            let refused = |cause| miette!("cannot write {}: {cause}", path.display());
            let chunks = chunks.iter().map(migrate::chunk).collect::<Result<Vec<_>, _>>().map_err(refused)?;
            within_limits(&chunks).map_err(refused)?;
            write_whole(path, |out| {
                out.write_all(MAGIC)?;
                out.write_all(&FORMAT.to_le_bytes())?;
                chunks.iter().try_for_each(|chunk| chunk.write(out))
            })
        }
    }

    /// Refuses a recording that is not whole.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_part(path, Extent::Whole)
    }

    pub fn open_part(path: &Path, extent: Extent) -> Result<Self> {
        match Self::read(path, extent)? {
            (recording, None) => Ok(recording),
            (_, Some(flaw)) => bail!(help = "`scodit watch` plays it up to there", "{flaw}"),
        }
    }

    /// As much as can be read, and what stopped the reading if it is not all.
    #[cfg(any(test, feature = "viewer"))]
    pub fn salvage(path: &Path) -> Result<(Self, Option<String>)> {
        Self::read(path, Extent::Whole)
    }

    /// Only its first minute, to be shown while the rest is read.
    #[cfg(feature = "viewer")]
    pub fn opening(path: &Path) -> Result<Self> {
        Self::read(path, Extent::Nothing).map(|(recording, _)| Self { outcome: None, ..recording })
    }

    fn read(path: &Path, extent: Extent) -> Result<(Self, Option<String>)> {
        if begins_with(path, WARS_MAGIC) {
            bail!(help = "each campaign's recording is in the folder beside it", "{} is a whole war", path.display());
        }
        let name = path.display();
        let whole = read_within(path, MOST_BYTES).map_err(|error| miette!("cannot read {name}: {error}"))?;
        Self::decode(&whole, &name.to_string(), extent)
    }

    pub(super) fn decode(whole: &[u8], name: &str, extent: Extent) -> Result<(Self, Option<String>)> {
        let Some((format, mut rest)) = whole.strip_prefix(MAGIC).and_then(|rest| rest.split_first_chunk()) else {
            bail!(
                help = "`scodit run SCENARIO --record FILE` makes one",
                "{name} is not a recording: it does not begin as one"
            );
        };
        let format = u32::from_le_bytes(*format);
        if format > FORMAT {
            bail!("{name} is a recording in format {format}, from a later scodit; this one reads up to {FORMAT}");
        }
        let flawed = |flaw, rest: &[u8]| match flaw {
            Flaw::CutShort => format!("{name} is cut short at byte {}", whole.len()),
            Flaw::Damaged => format!("{name} is damaged after byte {}", whole.len() - rest.len()),
        };
        let first = Chunk::read(&mut rest, format)
            .map_err(|flaw| miette!("{}, before its first minute", flawed(flaw, rest)))?;
        let mut recording = Self::from_header(&first, name)?;
        let mut ahead = rest;
        let reels =
            std::iter::from_fn(|| Chunk::read(&mut ahead, format).ok()).filter(|chunk| chunk.kind == ChunkKind::Reel);
        if reels.fold(0, |sum, chunk| chunk.size().saturating_add(sum)) > MOST_UNPACKED {
            bail!("{name} unpacks to more than the limit of {} GB", MOST_UNPACKED >> 30);
        }
        while recording.outcome.is_none() {
            let taken = Chunk::read(&mut rest, format)
                .and_then(|chunk| recording.take_in(chunk, extent).map_err(|_| Flaw::Damaged));
            match taken {
                Ok(()) => {}
                Err(flaw) if recording.journal.events.is_empty() => {
                    bail!("{}, before its first minute", flawed(flaw, rest))
                }
                Err(flaw) => {
                    let flaw = format!("{}, {} into the run", flawed(flaw, rest), recording.end());
                    return Ok((recording, Some(flaw)));
                }
            }
        }
        Ok((recording, None))
    }

    pub(super) fn from_header(first: &Chunk, name: &str) -> Result<Self> {
        let unreadable = |cause| miette!("{name} has a header that cannot be read: {cause}");
        let first = migrate::chunk(first).map_err(unreadable)?;
        let mut header: Header = first.unpack().map_err(unreadable)?;
        let warnings = migrate::upgrade(&mut header.scenario);
        let mut setting =
            adopt(header.scenario, header.rules).map_err(|cause| miette!("{name} holds a faulty scenario: {cause}"))?;
        setting.warnings.extend(warnings);
        if !header.cast.fits(&setting) || counting(header.cast.counts(), || first.unpack::<Header>()).is_err() {
            bail!("{name} has a header whose officers and units are not those of its scenario");
        }
        let mut recording = Self::new(Arc::new(setting), Arc::new(header.cast), header.seed);
        (recording.chunks, recording.numbers_episodes) = (vec![first], header.numbers_episodes);
        Ok(recording)
    }

    pub(super) fn take_in(&mut self, chunk: Chunk, extent: Extent) -> Result<(), String> {
        let is_opening = self.journal.events.is_empty();
        let is_wanted = match extent {
            Extent::Whole => true,
            // What is done in a checkpoint's own minute is in the reel after it.
            Extent::PlacesAt(time) | Extent::EventsUntil(time) => self.journal.until <= time,
            Extent::Nothing => is_opening,
        };
        match chunk.kind {
            ChunkKind::Reel if !is_wanted => {}
            ChunkKind::Reel => {
                let reel = counting(self.cast.counts(), || match extent {
                    Extent::EventsUntil(_) if !is_opening => reel::unpack_events(&chunk),
                    Extent::PlacesAt(_) => reel::unpack_places(&chunk),
                    _ => reel::unpack(&chunk),
                })?;
                if !soundness::follows(self, &reel) {
                    return Err("a reel that does not follow from the last".into());
                }
                if matches!(extent, Extent::PlacesAt(_)) {
                    self.journal.forget_the_marches();
                }
                self.journal.add(&reel);
            }
            ChunkKind::End => {
                let outcome = Some(chunk.unpack::<Outcome>()?)
                    .filter(|outcome| outcome.sides.len() == 2 && !self.journal.events.is_empty());
                self.outcome = Some(outcome.ok_or("an end that does not follow")?);
            }
            ChunkKind::Notes => return chunk.unpack().map(|notes| self.notes = notes),
            ChunkKind::Troops => {
                let raised: Vec<_> = counting(self.cast.counts(), || chunk.unpack())?;
                if !raised.starts_with(&self.cast.raised) {
                    return Err("troops that do not follow from the last".into());
                }
                self.cast.with_raised(&self.setting, self.seed, raised)?;
            }
            ChunkKind::Core | ChunkKind::Working => {}
            ChunkKind::Header => return Err("a second header".into()),
        }
        self.chunks.push(chunk);
        self.recast()
    }
}
