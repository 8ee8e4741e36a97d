//! Which way the table is looked at, and how the hand turns it.

use bevy_egui::egui::{PointerButton, Response, Ui, Vec2};

use super::eye::Eye;
use crate::{
    rules::{Point, measure::FULL_CIRCLE},
    viewer::map::{
        Lens,
        camera::{Camera, CameraRig},
    },
};

/// Degrees below the horizon: the least and the most, and what it takes by itself from close by and from far off.
const TILTS: [f32; 2] = [3.0, 88.0];
const NATURAL: [f32; 2] = [20.0, 56.0];
const IN_THE_SADDLE: f32 = 2.0;
/// Degrees for each point that is dragged.
const GEARING: f32 = 0.25;
/// Seconds in which most of a turn is made: at a key, and under the director.
const BRISK: f32 = 0.12;
const STATELY: f32 = 1.1;
const STRONGEST_GLASS: f32 = 10.0;

/// Angles are a heading, and a tilt beyond the natural one.
#[derive(Default)]
pub struct Orbit {
    angles: Point,
    wanted: Point,
    directed: bool,
    /// In the saddle, the logarithm of his glass's power.
    glass: f32,
}

/// It looks down more as it rises. `scale` is in metres of a battle to a point.
fn natural_tilt(scale: f32) -> f32 {
    NATURAL[0] + (NATURAL[1] - NATURAL[0]) * ((scale / 0.4).ln() / 4.0).clamp(0.0, 1.0)
}

impl Orbit {
    pub fn facing(heading: f32) -> Self {
        Self { angles: Point::X * heading, wanted: Point::X * heading, ..Self::default() }
    }

    pub fn set_tilt(&mut self, tilt: f32, scale: f32) {
        self.wanted.y = tilt - natural_tilt(scale);
        self.angles = self.wanted;
    }

    pub fn heading(&self) -> f32 {
        self.angles.x
    }

    pub fn over_the_table(&self, scale: f32) -> [f32; 2] {
        [self.angles.x, (natural_tilt(scale) + self.angles.y).clamp(TILTS[0], TILTS[1])]
    }

    pub fn in_the_saddle(&self) -> (f32, [f32; 2]) {
        (self.glass.exp(), [self.angles.x, IN_THE_SADDLE + self.angles.y.clamp(-30.0, 40.0)])
    }

    pub fn turn(&mut self, by: Point, scale: f32) {
        let tilts = TILTS.map(|tilt| tilt - natural_tilt(scale));
        self.wanted = Point::new(self.wanted.x + by.x, (self.wanted.y + by.y).clamp(tilts[0], tilts[1]));
        self.directed = false;
    }

    /// By the shorter way round.
    pub fn turn_to(&mut self, heading: f32, directed: bool) {
        let by = (heading - self.angles.x + FULL_CIRCLE / 2.0).rem_euclid(FULL_CIRCLE) - FULL_CIRCLE / 2.0;
        (self.wanted, self.directed) = (Point::new(self.angles.x + by, 0.0), directed);
    }

    pub fn is_turning(&self) -> bool {
        self.angles != self.wanted
    }

    pub fn ease(&mut self, seconds: f32) {
        let eased = self.wanted.lerp(self.angles, (-seconds / if self.directed { STATELY } else { BRISK }).exp());
        self.angles = if eased.distance(self.wanted) < 0.05 { self.wanted } else { eased };
    }

    /// A drag pulls the ground along, unless something else has hold of it. With another button, or Shift, it turns
    /// the table, as do two fingers and a sideways scroll. The wheel and a pinch zoom toward the pointer.
    pub fn steer(&mut self, ui: &Ui, response: &Response, rig: &mut CameraRig, eye: &Eye, pans: bool) {
        let (mut camera, size) = (rig.camera(), eye.relief.setting.kind().scale());
        let (shift, fingers, scroll) =
            ui.input(|input| (input.modifiers.shift, input.multi_touch(), input.smooth_scroll_delta));
        let pulls = response.dragged_by(PointerButton::Primary) && !shift && fingers.is_none();
        let turned = match fingers {
            Some(fingers) => Vec2::new(-fingers.rotation_delta.to_degrees(), fingers.translation_delta.y * GEARING),
            None if response.dragged() && !pulls => response.drag_delta() * GEARING,
            None if response.hovered() => Vec2::X * scroll.x * GEARING,
            None => Vec2::ZERO,
        };
        if turned != Vec2::ZERO {
            self.turn(Point::new(turned.x, turned.y), camera.scale / size);
            self.angles = self.wanted;
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| pulls && pans) {
            // Near the horizon a point is miles, so the ground is held no further off than this.
            let held = |place| {
                let ray = eye.ray(place);
                ray.truncate() * (eye.at.z - eye.focus.z).max(eye.distance * 0.2) / (-ray.z).max(0.15)
            };
            camera.centre += held(pointer - response.drag_delta()) - held(pointer);
            rig.cut(camera);
        }
        let Some(pointer) = CameraRig::aim(ui, response) else { return };
        let toward = || (eye.ground(pointer) - camera.centre).clamp_length_max(eye.distance);
        if response.double_clicked() && pans {
            rig.glide(Camera { centre: eye.ground(pointer), scale: camera.scale / 3.0, ..camera });
        } else if CameraRig::wheel(ui) != 1.0 {
            let scale = rig.allowed(camera.scale / CameraRig::wheel(ui));
            rig.cut(Camera { centre: camera.centre + toward() * (1.0 - scale / camera.scale), scale, ..camera });
        }
    }

    /// In the saddle a drag turns his head, and the wheel draws out his glass.
    pub fn look_about(&mut self, ui: &Ui, response: &Response, eye: &Eye) {
        if response.dragged() {
            let turned = -response.drag_delta() / eye.focal;
            self.turn_his_head(Point::new(turned.x.to_degrees(), turned.y.to_degrees()));
            self.angles = self.wanted;
        }
        if CameraRig::aim(ui, response).is_some() {
            self.magnify(CameraRig::wheel(ui));
        }
    }

    pub fn turn_his_head(&mut self, by: Point) {
        self.wanted = Point::new(self.wanted.x + by.x, (self.wanted.y + by.y).clamp(-30.0, 40.0));
    }

    pub fn magnify(&mut self, times: f32) {
        self.glass = (self.glass + times.ln()).clamp(0.0, STRONGEST_GLASS.ln());
    }
}
