//! From the ground to the screen and back: flat on the map, and through a lens on the table.

use bevy_egui::egui::{Pos2, Rect};

use super::camera::Camera;
use crate::rules::Point;

pub trait Lens {
    fn screen(&self, at: Point) -> Pos2;
    fn ground(&self, place: Pos2) -> Point;
    /// Over the heads of what stands there, if that is in view.
    fn over(&self, at: Point) -> Option<Pos2>;
    /// Metres to a point of the screen, there.
    fn scale_at(&self, at: Point) -> f32;
}

#[derive(Clone, Copy)]
pub struct Projection<'a> {
    /// Metres to a point of the screen, in its middle.
    pub scale: f32,
    pub rect: Rect,
    pub centre: Point,
    pub lens: Option<&'a dyn Lens>,
}

impl Camera {
    pub fn flat(&self) -> Projection<'static> {
        Projection { scale: self.scale, rect: self.rect, centre: self.centre, lens: None }
    }
}

impl Projection<'_> {
    fn camera(&self) -> Camera {
        Camera { centre: self.centre, scale: self.scale, rect: self.rect }
    }

    pub fn screen(&self, at: Point) -> Pos2 {
        self.lens.map_or_else(|| self.camera().screen(at), |lens| lens.screen(at))
    }

    pub fn ground(&self, place: Pos2) -> Point {
        self.lens.map_or_else(|| self.camera().ground(place), |lens| lens.ground(place))
    }

    /// Where a sign or a name for that place goes, if the place can be seen.
    pub fn over(&self, at: Point) -> Option<Pos2> {
        self.lens.map_or_else(|| Some(self.camera().screen(at)), |lens| lens.over(at))
    }

    pub fn scale_at(&self, at: Point) -> f32 {
        self.lens.map_or(self.scale, |lens| lens.scale_at(at))
    }
}
