//! Where the table is seen from: what is in view, and where on the screen.

use bevy_egui::egui::{Pos2, Rect, vec2};
use glam::{Mat4, Vec3};

use super::relief::Relief;
use crate::{
    rules::{Point, measure::bearing},
    scenario::format::Kind,
    viewer::map::Lens,
};

/// The tangent of half the view's height.
const OPENING: f32 = 0.33;
/// Metres of a life-size figure's scale: the least that the eye is above the ground, and the top of a flag.
const CLEARANCE: f32 = 1.6;
const OVERHEAD: f32 = 4.6;

pub struct Eye {
    pub at: Vec3,
    pub ahead: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// What it looks at, and how far off that is.
    pub focus: Vec3,
    pub distance: f32,
    pub rect: Rect,
    /// Points of the screen to a metre, at a metre's distance.
    pub focal: f32,
    pub relief: Relief,
}

/// Degrees clockwise from north, and below the horizon.
fn direction(heading: f32, tilt: f32) -> Vec3 {
    let (down, level) = tilt.to_radians().sin_cos();
    (bearing(heading) * level).extend(-down)
}

impl Eye {
    fn new(relief: &Relief, rect: Rect, at: Vec3, focus: Vec3, opening: f32) -> Self {
        let ahead = (focus - at).normalize_or(Vec3::Y);
        let right = ahead.cross(Vec3::Z).normalize_or(Vec3::X);
        let (distance, focal) = (at.distance(focus), rect.height() / 2.0 / opening);
        Self { at, ahead, right, up: right.cross(ahead), focus, distance, rect, focal, relief: relief.clone() }
    }

    /// It sees the ground at `centre` at so many metres to a point, and rises over any hill that it would be in.
    pub fn over(relief: &Relief, rect: Rect, centre: Point, scale: f32, [heading, tilt]: [f32; 2]) -> Self {
        let focus = relief.on(centre) + Vec3::Z * relief.figure_scale();
        let mut at = focus - direction(heading, tilt) * scale * rect.height() / 2.0 / OPENING;
        for share in [1.0, 0.75, 0.5] {
            let between = focus.lerp(at, share);
            at.z +=
                (relief.height(between.truncate()) + CLEARANCE * relief.figure_scale() - between.z).max(0.0) / share;
        }
        Self::new(relief, rect, at, focus, OPENING)
    }

    /// From a horseman's head, through a glass of so many times.
    pub fn in_the_saddle(relief: &Relief, rect: Rect, at: Vec3, glass: f32, [heading, tilt]: [f32; 2]) -> Self {
        let focus = at + direction(heading, tilt) * 90.0 * relief.figure_scale() * glass;
        Self::new(relief, rect, at, focus, OPENING * 1.2 / glass)
    }

    /// The tangents of half the view's width and height.
    pub fn opening(&self) -> Point {
        Point::new(self.rect.width(), self.rect.height()) / 2.0 / self.focal
    }

    /// Metres, beyond which the haze hides everything.
    pub fn furthest(&self) -> f32 {
        (self.distance * 22.0).max(9000.0 * self.relief.figure_scale() * self.relief.setting.kind().scale().sqrt())
    }

    /// For points given from the eye itself, which keeps them exact on a map of any size.
    pub fn matrix(&self) -> Mat4 {
        let (opening, above) = (self.opening(), self.at.z - self.relief.height(self.at.truncate()));
        let nearest = (above * 0.2).min(self.distance * 0.2).max(0.3);
        Mat4::perspective_rh(2.0 * opening.y.atan(), opening.x / opening.y, nearest, self.furthest())
            * Mat4::look_to_rh(Vec3::ZERO, self.ahead, self.up)
    }

    /// Metres to a point of the screen, there.
    #[inline]
    pub fn scale(&self, at: Vec3) -> f32 {
        at.distance(self.at) / self.focal
    }

    pub fn scale_at_the_focus(&self) -> f32 {
        self.distance / self.focal
    }

    /// Whether any of a ball could be in view.
    pub fn sees(&self, at: Vec3, radius: f32) -> bool {
        let (from_eye, opening) = (at - self.at, self.opening());
        let depth = from_eye.dot(self.ahead);
        let within =
            |side: Vec3, opening: f32| from_eye.dot(side).abs() - depth * opening < radius * opening.hypot(1.0);
        within(self.right, opening.x) && within(self.up, opening.y) && depth - radius < self.furthest()
    }

    /// What is behind the eye is put far off the screen, on its own side.
    pub fn project(&self, at: Vec3) -> Pos2 {
        let from_eye = at - self.at;
        let depth = from_eye.dot(self.ahead).max(from_eye.length() * 0.05).max(0.01);
        self.rect.center() + vec2(from_eye.dot(self.right), -from_eye.dot(self.up)) * self.focal / depth
    }

    pub fn ray(&self, place: Pos2) -> Vec3 {
        let off = (place - self.rect.center()) / self.focal;
        (self.ahead + self.right * off.x - self.up * off.y).normalize()
    }

    /// Whether a hill stands in the way.
    pub fn is_hidden(&self, at: Vec3) -> bool {
        let mut between = (1..16u8).map(|step| self.at.lerp(at, f32::from(step) / 16.0));
        between.any(|point| self.relief.roughly(point.truncate()) > point.z)
    }

    fn overhead(&self, at: Point) -> Vec3 {
        let height = match self.relief.setting.kind() {
            Kind::Naval => 30.0,
            Kind::Skirmish => 2.2,
            _ => OVERHEAD,
        };
        at.extend(self.relief.roughly(at) + height * self.relief.figure_scale())
    }
}

impl Lens for Eye {
    fn screen(&self, at: Point) -> Pos2 {
        self.project(self.relief.roughly_on(at))
    }

    /// For the sky, it gives the ground at the limit of sight.
    fn ground(&self, place: Pos2) -> Point {
        let ray = self.ray(place);
        let height = |along: f32| {
            let point = self.at + ray * along;
            point.z - self.relief.height(point.truncate())
        };
        let (mut short, mut long) = (0.0, 1.0);
        while height(long) > 0.0 && long < self.furthest() {
            (short, long) = (long, long * 1.04 + 0.5);
        }
        for _ in 0..12 {
            let middle = short.midpoint(long);
            (short, long) = if height(middle) > 0.0 { (middle, long) } else { (short, middle) };
        }
        (self.at + ray * long).truncate()
    }

    fn over(&self, at: Point) -> Option<Pos2> {
        let at = self.overhead(at);
        (self.sees(at, 0.0) && !self.is_hidden(at)).then(|| self.project(at))
    }

    fn scale_at(&self, at: Point) -> f32 {
        self.scale(self.overhead(at))
    }
}
