//! Models, each at its place on the table.

use bevy_egui::egui::Color32;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::models::Model;
use crate::rules::Point;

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
