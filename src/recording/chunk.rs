//! One piece of a recording: MessagePack with its field names, compressed by Zstandard.

use std::{
    io::{self, Write},
    sync::Arc,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::rules::Minutes;

/// The format that is written.
pub const FORMAT: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub enum ChunkKind {
    Header = b'H',
    /// All the troops that have been raised by the end of the next reel.
    Troops = b'T',
    Reel = b'R',
    Core = b'C',
    Working = b'W',
    End = b'E',
    Notes = b'N',
}

#[derive(Clone)]
pub struct Chunk {
    /// That of the file which it came from. `migrate` brings it up to date.
    pub format: u32,
    pub kind: ChunkKind,
    /// The moment that it reaches to.
    pub minute: Minutes,
    pub packed: Arc<[u8]>,
    /// A checkpoint that can be fought again from the one before, and so need not be saved.
    pub is_spare: bool,
}

/// Why the bytes at some place are not a chunk.
pub enum Flaw {
    CutShort,
    Damaged,
}

const HEAD: usize = 17;
pub const MOST_UNPACKED: u64 = 256 << 20;

impl Chunk {
    pub fn pack(kind: ChunkKind, minute: Minutes, value: &impl Serialize) -> Self {
        Self::of_bytes(kind, minute, &rmp_serde::to_vec_named(value).expect("plain data always encodes"))
    }

    pub fn of_bytes(kind: ChunkKind, minute: Minutes, plain: &[u8]) -> Self {
        let packed = zstd::bulk::compress(plain, 3).expect("compressing in memory cannot fail").into();
        Self { format: FORMAT, kind, minute, packed, is_spare: false }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        let size = Some(self.size()).filter(|&size| size <= MOST_UNPACKED);
        let size = size.ok_or(format!("it unpacks to more than the limit of {} MB", MOST_UNPACKED >> 20))?;
        zstd::bulk::decompress(&self.packed, size as usize).map_err(|error| error.to_string())
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, String> {
        rmp_serde::from_slice(&self.bytes()?).map_err(|error| error.to_string())
    }

    /// What it claims to unpack to, and is never allowed to pass.
    pub fn size(&self) -> u64 {
        zstd::zstd_safe::get_frame_content_size(&self.packed).ok().flatten().unwrap_or(0)
    }

    /// What it takes up in a file.
    pub fn length(&self) -> u64 {
        (HEAD + self.packed.len()) as u64
    }

    fn checksum(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(&self.packed, u64::from(self.minute.seconds()) << 8 | self.kind as u64)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (seconds, length) = (self.minute.seconds().to_le_bytes(), (self.packed.len() as u32).to_le_bytes());
        [&[self.kind as u8][..], &seconds, &length, &self.checksum().to_le_bytes(), &self.packed]
            .iter()
            .try_for_each(|part| out.write_all(part))
    }

    /// Reads the chunk at the start of `bytes`, and steps past it.
    pub fn read(bytes: &mut &[u8], format: u32) -> Result<Self, Flaw> {
        let (head, rest) = bytes.split_at_checked(HEAD).ok_or(Flaw::CutShort)?;
        let number = |part: &[u8]| part.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let kinds = [
            ChunkKind::Header,
            ChunkKind::Troops,
            ChunkKind::Reel,
            ChunkKind::Core,
            ChunkKind::Working,
            ChunkKind::End,
            ChunkKind::Notes,
        ];
        let kind = kinds.into_iter().find(|&kind| kind as u8 == head[0]).ok_or(Flaw::Damaged)?;
        let (packed, rest) = rest.split_at_checked(number(&head[5..9]) as usize).ok_or(Flaw::CutShort)?;
        let minute = Minutes::from_seconds(number(&head[1..5]) as u32);
        let chunk = Self { format, kind, minute, packed: packed.into(), is_spare: false };
        if chunk.checksum() != number(&head[9..]) {
            return Err(Flaw::Damaged);
        }
        *bytes = rest;
        Ok(chunk)
    }
}
