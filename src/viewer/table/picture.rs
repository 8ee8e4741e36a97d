//! All that the graphics card is handed for one frame. `render/table.wgsl` reads these layouts.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use xxhash_rust::xxh3::Xxh3;

use super::{ground::Patch, pieces::Pieces};

/// Only the nearest fires light what is round them.
pub const MOST_FIRES: usize = 24;

/// Smoke, dust or a flame, which always faces the eye.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Puff {
    pub at: [f32; 3],
    pub radius: f32,
    /// It thins toward the ground, so that no edge shows there.
    pub floor: f32,
    /// Picks its shape. Below zero it is a light, and adds to what is behind it.
    pub seed: f32,
    pub colour: [u8; 4],
}

/// A corner of what is drawn flat on the ground, in a square from -1 to 1.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Mark {
    pub at: [f32; 2],
    pub colour: [u8; 4],
}

/// The eye, the light and the air. The shader names each part.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Globals {
    pub view: [f32; 16],
    pub sun_view: [f32; 16],
    pub eye: [f32; 4],
    pub right: [f32; 4],
    pub up: [f32; 4],
    pub ahead: [f32; 4],
    pub sun: [f32; 4],
    pub sunlight: [f32; 4],
    pub ambient: [f32; 4],
    pub horizon: [f32; 4],
    pub zenith: [f32; 4],
    pub marks: [f32; 4],
    pub board: [f32; 4],
    pub fires: [[f32; 4]; MOST_FIRES],
}

/// How much the machine can afford.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    pub samples: u32,
    /// Pixels along a side, of the shadows and of what is drawn on the ground.
    pub shadow_pixels: u32,
    pub mark_pixels: u32,
    /// Times the usual distance to which things keep their detail.
    pub reach: f32,
    /// The most pixels that the picture has. It is stretched if the window has more.
    pub most_pixels: f32,
}

impl Detail {
    pub const FULL: Self = Self { samples: 4, shadow_pixels: 4096, mark_pixels: 2048, reach: 1.0, most_pixels: 9e6 };
    pub const PLAIN: Self = Self { samples: 1, shadow_pixels: 1024, mark_pixels: 1024, reach: 0.45, most_pixels: 5e5 };
}

pub struct Picture {
    pub detail: Detail,
    /// That it takes in the window.
    pub pixels: [f32; 2],
    pub globals: Globals,
    pub patches: Vec<Patch>,
    /// It is sent again only when it is another.
    pub scenery: Arc<Pieces>,
    pub pieces: Pieces,
    /// The furthest first.
    pub puffs: Vec<Puff>,
    /// Three to a triangle.
    pub marks: Vec<Mark>,
}

impl Picture {
    /// The same for two that would be drawn alike.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let lists = self.pieces.batches.iter().map(|(_, pieces)| cast_slice(pieces));
        let rest = [bytes_of(&self.globals), cast_slice(&self.puffs), cast_slice(&self.marks)];
        lists.chain(rest).for_each(|bytes| hasher.update(bytes));
        hasher.update(&Arc::as_ptr(&self.scenery).addr().to_le_bytes());
        hasher.digest()
    }

    /// Each model twice, for its shadow; each patch of ground; and the marks, the sky, the smoke and the finish.
    pub fn draw_calls(&self) -> usize {
        let models = self.pieces.batches.iter().chain(&self.scenery.batches).filter(|(_, pieces)| !pieces.is_empty());
        models.map(|(model, _)| 1 + usize::from(model.casts_a_shadow())).sum::<usize>() + self.patches.len() + 4
    }
}
