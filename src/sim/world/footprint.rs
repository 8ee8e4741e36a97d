//! A rectangle of ground.

use glam::{Vec4, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use super::Block;
use crate::rules::{
    Point,
    measure::{right_of, squared},
};

/// Metres kept clear round a unit.
const ELBOW_ROOM: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub at: Point,
    pub facing: Point,
    pub half_width: f32,
    pub depth: f32,
}

impl Footprint {
    pub fn of(block: &Block) -> Self {
        Self { at: block.at, facing: block.facing, half_width: block.half_width, depth: block.depth }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = other.at - self.at;
        if apart.length_squared() > squared(self.radius() + other.radius()) {
            return false;
        }
        let (ahead, across) = (self.facing.dot(other.facing).abs(), self.facing.perp_dot(other.facing).abs());
        // The four axes at once, since a test that stops at the first gap is guessed wrongly half the time.
        let gaps =
            [self.facing, right_of(self.facing), other.facing, right_of(other.facing)].map(|axis| apart.dot(axis));
        let own = Vec4::new(self.depth / 2.0, self.half_width, other.depth / 2.0, other.half_width);
        Vec4::from(gaps).abs().cmplt(own + own.zwxy() * ahead + own.wzyx() * across + ELBOW_ROOM).all()
    }

    /// Metres from its middle within which it may overlap another.
    pub fn radius(&self) -> f32 {
        self.half_width + self.depth / 2.0 + 2.0 * ELBOW_ROOM
    }
}
