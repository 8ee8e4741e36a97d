//! Flashes, the smoke of a volley, the bank that it leaves, and dust.

use bevy_egui::egui::Color32;
use glam::Vec3;

use super::{
    guns::{GUNS_RELOAD, emplacement},
    stage::{Nearness, Stage, wobble},
};
use crate::{
    journal::frame::Doing,
    rules::{
        Minutes, Point,
        measure::right_of,
        troops::{Arm, Formation},
    },
    viewer::{scene::TroopBody, table::ground::colour},
};

pub const SMOKE: Color32 = colour(0xf0_eee8);
const DUST: Color32 = colour(0xcc_b890);
/// Seconds of the watcher's between discharges, and the share of that for which the flash shows.
const MUSKETS_RELOAD: f32 = 2.6;
const FLASH: f32 = 0.12;
/// Metres of front that fire together.
const PLATOON: f32 = 9.0;
/// Minutes that smoke hangs, and metres that it drifts in each.
const HANGS: u32 = 5;
const DRIFT: f32 = 16.0;

impl Stage<'_> {
    /// One discharge, `since` of the way to the next. `bore` is in metres.
    pub(super) fn discharge(&mut self, muzzle: Vec3, way: Point, bore: f32, since: f32, seed: f32) {
        if since < FLASH {
            for (out, radius) in [(0.3, 0.8), (0.9, 0.65), (1.5, 0.45)] {
                self.glow(muzzle + way.extend(0.0) * bore * out, bore * radius, 1.0 - since / FLASH * 0.5);
            }
        }
        let (thrown, thins) = (since.powf(0.35), (1.0 - since).powf(1.4));
        for (out, girth) in [(1.7, 0.8), (3.2, 1.15)] {
            let off = way * bore * (0.8 + out * thrown) + self.blows * bore * since * 2.0;
            self.puff(
                muzzle + off.extend(bore * since * 0.9),
                bore * girth * (0.35 + 1.25 * thrown),
                seed + out,
                SMOKE,
                thins,
            );
        }
    }

    fn volleys(&mut self, body: &TroopBody) {
        let (key, relief) = (body.unit.0, &self.eye.relief);
        if body.arm == Arm::Guns {
            for gun in 0..body.guns {
                let muzzle =
                    relief.on(emplacement(body, gun) + body.facing * 1.5 * self.size) + Vec3::Z * 1.1 * self.size;
                self.discharge(muzzle, body.facing, 5.5, self.since_firing(key, gun, GUNS_RELOAD), gun as f32 * 0.37);
            }
            return;
        }
        let Doing::Firing(target) = body.doing else { return };
        let foe = self.scene.unit(target).map_or(body.facing, |foe| (foe.at - body.at).normalize_or(body.facing));
        let all_round = [body.facing, right_of(body.facing), -body.facing, -right_of(body.facing)];
        let square = body.formation == Formation::Square;
        let faces =
            all_round.into_iter().take(if square { 4 } else { 1 }).filter(|face| !square || face.dot(foe) > -0.3);
        let (platoons, bore) =
            ((body.width / PLATOON).ceil() as u32, if body.formation == Formation::Skirmish { 1.8 } else { 3.1 });
        let front =
            if matches!(body.formation, Formation::Square | Formation::Column) { body.depth / 2.0 + 4.5 } else { 7.0 };
        for (way, face) in faces.zip(0..) {
            for platoon in 0..platoons {
                let at = body.at
                    + right_of(way) * ((platoon as f32 + 0.5) / platoons as f32 - 0.5) * body.width
                    + way * front;
                let since = self.since_firing(key + face, platoon, MUSKETS_RELOAD);
                self.discharge(relief.on(at) + Vec3::Z * 1.3 * self.size, way, bore, since, platoon as f32 * 0.37);
            }
        }
    }

    pub(super) fn smoke(&mut self, body: &TroopBody, nearness: Nearness) {
        if nearness > Nearness::Blocks && matches!(body.doing, Doing::Firing(_)) {
            self.volleys(body);
        }
        let (key, scale) = (body.unit.0, self.eye.scale(self.eye.relief.roughly_on(body.at)));
        let girth = (if body.arm == Arm::Guns { 17.0f32 } else { 12.0 }).max(scale * 6.0);
        for age in 0..HANGS.min(self.scene.now.whole() + 1) {
            let minute = self.scene.now - Minutes::new(age);
            let state = self.scene.recording.journal.unit(body.unit, minute);
            let Some(state) =
                state.filter(|state| matches!(if body.merged { body.doing } else { state.doing }, Doing::Firing(_)))
            else {
                continue;
            };
            let (minutes, at, facing) = (
                age as f32 + self.scene.time.fract(),
                if body.merged { body.at } else { state.at.point() },
                state.facing.way(),
            );
            let (share, banks) =
                (minutes / HANGS as f32, (body.width / girth / 1.8 * self.reach.sqrt()).ceil().min(8.0));
            for bank in 0..banks as u32 {
                let stray = |about| wobble(key, bank + minute.whole() * 8, about);
                let off = right_of(facing) * ((bank as f32 + 0.5 + stray(1) * 0.5) / banks - 0.5) * body.width
                    + facing * girth * (2.0 + stray(2) * 0.7);
                let (at, radius) = (at + off + self.blows * DRIFT * minutes, girth * (0.8 + 1.3 * share));
                let strength = 0.72 * (minutes * 1.5 + 0.4).min(1.0) * (1.0 - share);
                self.puff(
                    at.extend(self.eye.relief.roughly(at) + radius * (0.45 + 0.4 * share)),
                    radius,
                    stray(3) + 1.0,
                    SMOKE,
                    strength,
                );
            }
        }
    }

    pub(super) fn dust(&mut self, body: &TroopBody) {
        let clouds = if self.session.playback.weather(self.scene.now) == (false, false) {
            (body.width / 14.0 * self.reach) as u32
        } else {
            0
        };
        for cloud in 0..clouds {
            let since = self.since_firing(body.unit.0, cloud, 2.4);
            let at = body.at + right_of(body.facing) * wobble(body.unit.0, cloud, 1) * body.width / 2.0
                - body.facing * (body.depth / 2.0 + 30.0 * since);
            let strength = 1.3 * since * (1.0 - since);
            self.puff(
                self.eye.relief.on(at) + Vec3::Z * (2.0 + 5.0 * since),
                6.0 + 10.0 * since,
                cloud as f32 * 0.37,
                DUST,
                strength,
            );
        }
    }
}
