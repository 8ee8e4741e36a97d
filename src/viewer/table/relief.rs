//! The height of the board, which is steeper than life so that a ridge reads as one.

use std::sync::Arc;

use glam::Vec3;

use crate::{
    rules::Point,
    scenario::{Setting, format::Kind},
};

/// Times life, for a plain and for mountains, and the metres from lowest to highest that make mountains.
const STEEPER: [f32; 2] = [2.2, 1.2];
const MOUNTAINS: f32 = 700.0;

#[derive(Clone)]
pub struct Relief {
    pub setting: Arc<Setting>,
    steeper: f32,
}

impl Relief {
    pub fn of(setting: Arc<Setting>) -> Self {
        let heights = setting.terrain.heights.values.iter().step_by(7);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let rugged = ((high - low) / MOUNTAINS).min(1.0);
        let steeper = if setting.kind().on_land() { STEEPER[0] + (STEEPER[1] - STEEPER[0]) * rugged } else { 0.0 };
        Self { setting, steeper }
    }

    /// Beyond the map the country is its mirror image. Its edge, carried straight out, would lie in long furrows.
    #[inline]
    fn mirrored(&self, at: Point) -> Point {
        let size = self.setting.scenario.map.size;
        if at.cmpge(Point::ZERO).all() && at.cmple(size).all() {
            at
        } else {
            size - (at.rem_euclid(2.0 * size) - size).abs()
        }
    }

    #[inline]
    pub fn height(&self, at: Point) -> f32 {
        self.setting.terrain.heights.curved(self.mirrored(at)) * self.steeper
    }

    /// Quicker, and near enough for what is far off.
    #[inline]
    pub fn roughly(&self, at: Point) -> f32 {
        self.setting.terrain.height(self.mirrored(at)) * self.steeper
    }

    #[inline]
    pub fn roughly_on(&self, at: Point) -> Vec3 {
        at.extend(self.roughly(at))
    }

    #[inline]
    pub fn on(&self, at: Point) -> Vec3 {
        at.extend(self.height(at))
    }

    /// Times life that men are made. Like any miniatures they are larger than the ground's scale.
    pub fn figure_scale(&self) -> f32 {
        if self.setting.kind() == Kind::Skirmish { 1.35 } else { 3.0 }
    }
}
