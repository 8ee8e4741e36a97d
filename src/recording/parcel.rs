//! Recordings and their parts as they pass to and from a browser's workers: as the chunks that they already are.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_bytes::{ByteBuf, Bytes};

use super::{
    chunk::{Chunk, ChunkKind},
    file::Extent,
    reel,
    whole::{Archive, Instalment, Recording},
};

impl Serialize for Chunk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.format, self.kind, self.minute, Bytes::new(&self.packed), self.is_spare).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (format, kind, minute, packed, is_spare): (_, _, _, ByteBuf, _) = Deserialize::deserialize(deserializer)?;
        Ok(Self { format, kind, minute, packed: packed.into_vec().into(), is_spare })
    }
}

fn first<E: Error>(chunks: &[Chunk]) -> Result<&Chunk, E> {
    chunks.first().ok_or_else(|| E::custom("it has no chunks"))
}

impl Serialize for Instalment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.chunks.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Instalment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let chunks = Vec::<Chunk>::deserialize(deserializer)?;
        let find = |kind| chunks.iter().find(|chunk| chunk.kind == kind);
        let outcome = find(ChunkKind::End).map(Chunk::unpack).transpose();
        let reel = find(ChunkKind::Reel).ok_or_else(|| Error::custom("it has no reel"))?;
        Ok(Self { reel: reel::unpack(reel).map_err(Error::custom)?, outcome: outcome.map_err(Error::custom)?, chunks })
    }
}

impl Serialize for Archive {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.chunks, self.until, &self.interventions).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Archive {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (chunks, until, interventions): (Vec<Chunk>, _, _) = Deserialize::deserialize(deserializer)?;
        let opening = Recording::from_header(first(&chunks)?, "the game").map_err(Error::custom)?;
        let mut unread = Recording { chunks, ..opening };
        unread.recast().map_err(Error::custom)?;
        Ok(Self { until, interventions, ..unread.archive() })
    }
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.chunks, &self.notes).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (chunks, notes): (Vec<Chunk>, _) = Deserialize::deserialize(deserializer)?;
        let mut recording = Self { notes, ..Self::from_header(first(&chunks)?, "the game").map_err(Error::custom)? };
        chunks
            .into_iter()
            .skip(1)
            .try_for_each(|chunk| recording.take_in(chunk, Extent::Whole))
            .map_err(Error::custom)?;
        Ok(recording)
    }
}
