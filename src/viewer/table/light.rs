//! The sun or the moon, the sky and the air, at a moment.

use std::f32::consts::{PI, TAU};

use chrono::Datelike;
use glam::{Mat4, Vec3, vec3};

use super::eye::Eye;
use crate::{rules::measure::bearing, viewer::session::Session};

/// Degrees: the sun at noon at the equinox, what the seasons add, and the lowest that shadows are cast from.
const NOON: f32 = 38.0;
const SEASONS: f32 = 14.0;
const LOWEST: f32 = 11.0;

/// Colours are in linear light.
pub struct Light {
    /// Toward the sun, or at night the moon.
    pub sun: Vec3,
    pub sunlight: Vec3,
    pub ambient: Vec3,
    pub horizon: Vec3,
    pub zenith: Vec3,
    /// Each from 0 to 1.
    pub darkness: f32,
    pub overcast: f32,
    pub fog: f32,
}

impl Light {
    pub fn of(session: &Session) -> Self {
        let scene = session.scene();
        let (setting, daylight) = (&scene.recording.setting, scene.recording.setting.scenario.daylight());
        // When days go by in seconds the sun stands still, or the table would flash.
        let hours = if session.is_hurried() { -4.0 } else { scene.hours_into_the_night() };
        let gone = (scene.time_of_day() - daylight.start.as_f32()) / (daylight.end - daylight.start).as_f32().max(1.0);
        let day = if session.is_hurried() { 0.35 } else { gone.clamp(0.0, 1.0) };
        let summer = -((setting.scenario.starts.0.ordinal() as f32 + 10.0) / 365.0 * TAU).cos();
        let (darkness, low) = ((hours + 0.3).clamp(0.0, 1.0), (1.0 + hours / 2.2).clamp(0.0, 1.0).powi(2));
        let toward = |heading: f32, height: f32| {
            (bearing(heading) * height.to_radians().cos()).extend(height.to_radians().sin())
        };
        let (sun, sunlight) = if darkness < 0.5 {
            let height = ((NOON + SEASONS * summer) * (day * PI).sin()).max(LOWEST);
            let colour = vec3(1.32, 1.2, 0.98).lerp(vec3(2.0, 1.05, 0.48), low);
            (toward(180.0 + (day - 0.5) * (180.0 + 60.0 * summer), height), colour * (1.0 - darkness * 2.0).sqrt())
        } else {
            (toward(150.0, 38.0), vec3(0.12, 0.2, 0.46) * (darkness * 2.0 - 1.0))
        };
        let (fog, rain) = (session.playback.fog(scene.now).sqrt(), session.playback.weather(scene.now).0);
        let overcast = if rain { 0.85 } else { fog * 0.75 };
        let sky = |noon: Vec3, dusk: Vec3, grey: Vec3, night: Vec3| {
            noon.lerp(dusk, low).lerp(grey * (1.0 - 0.35 * low), overcast).lerp(night, darkness.sqrt())
        };
        let murk = if rain { vec3(0.42, 0.46, 0.5) } else { vec3(0.8, 0.81, 0.82) };
        Self {
            sun,
            sunlight: sunlight * (1.0 - 0.85 * overcast),
            ambient: sky(vec3(0.44, 0.5, 0.62), vec3(0.42, 0.41, 0.52), murk * 0.5 + 0.36, vec3(0.05, 0.08, 0.2)),
            horizon: sky(vec3(0.68, 0.77, 0.86), vec3(0.98, 0.66, 0.42), murk, vec3(0.028, 0.04, 0.085)),
            zenith: sky(vec3(0.16, 0.34, 0.72), vec3(0.17, 0.22, 0.45), murk * 0.7, vec3(0.004, 0.008, 0.028)),
            darkness,
            overcast,
            fog,
        }
    }

    /// The view from the sun of what is near the eye's focus, for points given from the eye; and metres to its pixel.
    pub fn shadows(&self, eye: &Eye, pixels: u32) -> (Mat4, f32) {
        let wanted =
            (eye.distance * 1.5).max(110.0 * eye.relief.figure_scale() * eye.relief.setting.kind().scale().sqrt());
        // It grows and moves by whole steps, so that shadows do not crawl.
        let radius = ((wanted.log2() * 3.0).ceil() / 3.0).exp2();
        let (pixel, turn) = (radius * 2.0 / pixels as f32, Mat4::look_to_rh(Vec3::ZERO, -self.sun, Vec3::Z));
        let middle = eye.focus + eye.ahead.with_z(0.0) * radius * 0.35;
        let middle = (turn.transform_point3(middle) / pixel).round() * pixel - turn.transform_point3(eye.at);
        let square = Mat4::orthographic_rh(-radius, radius, -radius, radius, -radius * 2.0, radius * 2.0);
        (square * Mat4::from_translation(-middle) * turn, pixel)
    }
}
