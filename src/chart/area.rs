//! The part of the map that is being drawn, and its scale.

use crate::rules::Point;

/// Times what it must hold, that a framing takes in.
const ROOM: f32 = 1.15;

/// Beyond so many metres to a point, houses, trees and lanes become signs.
pub(super) const FAR: f32 = 40.0;

/// A rectangle of the map, as so many pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapArea {
    pub top_left: Point,
    pub metres_a_pixel: f32,
    pub pixels: [u32; 2],
    /// Pixels to a point of the interface, which line widths follow.
    pub pen: f32,
}

impl MapArea {
    pub fn pixel(&self, point: Point) -> Point {
        Point::new(point.x - self.top_left.x, self.top_left.y - point.y) / self.metres_a_pixel
    }

    /// Metres to a point of the interface.
    pub(super) fn scale(&self) -> f32 {
        self.metres_a_pixel * self.pen
    }

    /// Whether anything within `margin` of the box around these points could be on it.
    pub fn touches(&self, points: &[Point], margin: f32) -> bool {
        let (low, high) =
            points.iter().fold((Point::MAX, Point::MIN), |(low, high), point| (low.min(*point), high.max(*point)));
        (low - margin).cmple(self.top_left.max(self.bottom_right())).all()
            && (high + margin).cmpge(self.top_left.min(self.bottom_right())).all()
    }

    pub fn bottom_right(&self) -> Point {
        self.top_left + Point::new(self.pixels[0] as f32, -(self.pixels[1] as f32)) * self.metres_a_pixel
    }
}

/// A piece of ground to be shown whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub centre: Point,
    pub extent: Point,
}

impl Framing {
    pub fn corners(self) -> [Point; 2] {
        [-0.5, 0.5].map(|way| self.centre + self.extent * way / ROOM)
    }

    pub fn of(points: impl Iterator<Item = Point>, margin: f32) -> Self {
        let (low, high) =
            points.fold((Point::MAX, Point::ZERO), |(low, high), point| (low.min(point), high.max(point)));
        let low = low.min(high);
        Self { centre: low.midpoint(high), extent: (high - low) * ROOM + margin }
    }
}
