//! All that the graphics card is handed for one frame. `render/table.wgsl` reads these layouts.

use std::sync::Arc;

use bevy_egui::egui::Color32;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::Vec3;
use xxhash_rust::xxh3::Xxh3;

use super::{ground::Tile, models::Model};
use crate::rules::Point;

/// Only the nearest fires light what is round them.
pub const MOST_FIRES: usize = 24;

/// One copy of a model.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Piece {
    pub at: [f32; 3],
    /// Where it is in its stride, in radians, and how long a stride it takes, from 0 to 1.
    pub phase: f32,
    pub size: [f32; 3],
    pub stride: f32,
    pub facing: [f32; 2],
    /// Nose up, and right side down, in radians.
    pub tilt: [f32; 2],
    /// Coat, trim and base. A coat that is less than opaque makes the whole piece pale.
    pub paints: [[u8; 4]; 3],
}

impl Piece {
    pub fn new(at: Vec3, facing: Point, size: f32) -> Self {
        Self { at: at.into(), size: [size; 3], facing: facing.into(), paints: [[u8::MAX; 4]; 3], ..Self::zeroed() }
    }

    /// A model one unit long, laid from one place to another.
    pub fn between(from: Vec3, to: Vec3, width: f32, height: f32) -> Self {
        let way = to - from;
        Self::new(from.midpoint(to), way.truncate().normalize_or(Point::Y), 1.0)
            .sized(width, way.length(), height)
            .tilted(way.z.atan2(way.truncate().length()), 0.0)
    }

    pub fn sized(self, width: f32, length: f32, height: f32) -> Self {
        Self { size: [width, length, height], ..self }
    }

    pub fn painted(self, paints: [Color32; 3]) -> Self {
        Self { paints: paints.map(|paint| paint.to_array()), ..self }
    }

    pub fn striding(self, phase: f32, stride: f32) -> Self {
        Self { phase, stride, ..self }
    }

    pub fn tilted(self, pitch: f32, roll: f32) -> Self {
        Self { tilt: [pitch, roll], ..self }
    }

    pub fn place(&self) -> Point {
        Point::new(self.at[0], self.at[1])
    }
}

/// Pieces by their model, so that each model is drawn once however many there are.
#[derive(Default)]
pub struct Pieces {
    pub batches: Vec<(Model, Vec<Piece>)>,
    last: usize,
}

impl Pieces {
    #[inline]
    pub fn of(&mut self, model: Model) -> &mut Vec<Piece> {
        if self.batches.get(self.last).is_none_or(|(last, _)| *last != model) {
            self.last = self.batches.iter().position(|(each, _)| *each == model).unwrap_or_else(|| {
                self.batches.push((model, Vec::new()));
                self.batches.len() - 1
            });
        }
        &mut self.batches[self.last].1
    }

    #[inline]
    pub fn add(&mut self, model: Model, piece: Piece) {
        self.of(model).push(piece);
    }

    /// Those that pass a test, and the rest.
    pub fn parted(self, test: impl Fn(Model) -> bool) -> (Self, Self) {
        let (passed, rest) = self.batches.into_iter().partition(|(model, _)| test(*model));
        (Self { batches: passed, last: 0 }, Self { batches: rest, last: 0 })
    }

    pub fn count(&self, counts: impl Fn(Model) -> bool) -> usize {
        self.batches.iter().filter(|(model, _)| counts(*model)).map(|(_, pieces)| pieces.len()).sum()
    }
}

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

/// A tile of ground, or the part of one that stands in for a finer tile not yet made.
#[derive(Clone)]
pub struct Patch {
    pub tile: Arc<Tile>,
    pub bounds: [Point; 2],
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
