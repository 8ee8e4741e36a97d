//! Dusk, night, campfires, fog and rain.

use bevy_egui::egui::{Rect, Vec2, vec2};

use super::{canvas::Canvas, symbols};
use crate::{
    chart::scatter,
    rules::Point,
    viewer::{scene::TroopBody, theme},
};

/// How much the thickest fog hides of the map. The watcher must still see what the generals cannot.
const VEIL: f32 = 0.45;

impl Canvas<'_> {
    /// When days go by in seconds the light changes less, or the map would flash.
    fn darkness(&self) -> f32 {
        (self.scene.hours_into_the_night() + 0.3).clamp(0.0, 1.0) * if self.session.is_hurried() { 0.3 } else { 1.0 }
    }

    pub(super) fn light(&self) {
        let glow = (1.0 - (self.scene.hours_into_the_night() + 0.2).abs() / 0.9).max(0.0);
        let overcast = if self.session.playback.weather(self.scene.now).0 { 0.13 } else { 0.0 };
        let tint = theme::DUSK
            .gamma_multiply(0.16 * glow)
            .blend(theme::RAIN.gamma_multiply(overcast))
            .blend(theme::NIGHT.gamma_multiply(if self.is_far() { 0.14 } else { 0.26 } * self.darkness()));
        if tint.a() > 0 {
            self.painter.rect_filled(self.camera.rect, 0.0, tint);
        }
    }

    pub(super) fn campfires(&self, bodies: &[TroopBody]) {
        let (darkness, size) = (self.darkness(), (150.0 / self.camera.scale).clamp(15.0, 40.0));
        for body in bodies.iter().filter(|body| darkness > 0.5 && body.is_at_rest() && !self.is_far()) {
            let at = self.camera.screen(body.at - body.facing * size * 0.55 * self.camera.scale);
            symbols::picture(
                self.painter,
                self.puff,
                Rect::from_center_size(at, Vec2::splat(size * 1.5)),
                theme::FIRE.gamma_multiply(0.5 * darkness),
            );
            self.painter.circle_filled(at, size / 12.0, theme::FIRE);
        }
    }

    pub(super) fn fog(&self) {
        let veil = VEIL * self.session.playback.fog(self.scene.now).sqrt() * (1.0 - self.darkness() / 2.0);
        if veil > 0.0 {
            self.painter.rect_filled(self.camera.rect, 0.0, theme::FOG.gamma_multiply(veil));
        }
    }

    pub(super) fn rain(&self) {
        let (rect, fallen) = (self.camera.rect, self.scene.time / self.session.playhead.speed * 0.4);
        for drop in (0..(rect.area() / 3200.0) as i32).filter(|_| self.session.playback.weather(self.scene.now).0) {
            let share =
                (Point::new(scatter(drop, 1, 0), scatter(drop, 2, 0)) + Point::new(-0.2, 1.0) * fallen).fract_gl();
            let at = rect.min + vec2(share.x, share.y) * rect.size();
            self.painter.line_segment([at, at + vec2(-4.0, 13.0)], (0.9, theme::RAIN.gamma_multiply(0.35)));
        }
    }
}
