//! A unit's bivouac: its men round their fires, with the tents and the horse lines behind.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{
    smoke::SMOKE,
    stage::{Nearness, Stage, hide, wobble},
};
use crate::{
    rules::{
        Point,
        keys::Camp,
        measure::right_of,
        space::footprint,
        troops::{Arm, Formation},
    },
    viewer::{
        scene::TroopBody,
        table::{
            models::{Model, Pose},
            pieces::Piece,
        },
    },
};

/// Metres: of front to a fire, and from it to the men.
const A_FIRE: f32 = 20.0;
const RING: f32 = 5.6;
/// Metres: from a unit to the fence round its camp, and across the largest camp.
const FENCED: f32 = 60.0;
const ONE_CAMP: f32 = 1500.0;
/// The darkness in which those at rest light their fires.
pub const CAMPS_FROM: f32 = 0.6;
const A_MESS: u32 = 10;

impl Stage<'_> {
    /// One round all the units of a command that are in camp together.
    pub(super) fn palisades(&mut self, bodies: &[TroopBody]) {
        let is_the_custom =
            self.scene.recording.setting.rules.age.camp == Camp::Palisaded && self.darkness > CAMPS_FROM;
        let commands = bodies.chunk_by(|one, next| one.command == next.command).filter(|_| is_the_custom);
        for units in commands.filter(|units| units.iter().all(|unit| unit.is_at_rest() && !unit.merged)) {
            let (middle, ahead, right) = (units[0].at, units[0].facing, right_of(units[0].facing));
            let corners = units.iter().flat_map(|unit| {
                let (at, room) = (unit.at - middle, Point::new(unit.width / 2.0 + FENCED, FENCED));
                [-room, room].map(|out| Point::new(at.dot(right), at.dot(ahead)) + out)
            });
            let (low, high) = corners.fold((Point::MAX, Point::MIN), |(low, high), at| (low.min(at), high.max(at)));
            let ring =
                [low, low.with_x(high.x), high, low.with_y(high.y), low].map(|at| middle + right * at.x + ahead * at.y);
            let across = low.distance(high);
            if across < ONE_CAMP && self.nearness(middle, across) > Some(Nearness::Blocks) {
                self.work(Model::Palisade, &ring, self.size * 2.2);
            }
        }
    }

    pub(super) fn camp(&mut self, body: &TroopBody, nearness: Nearness) {
        let (key, relief, uniform) = (body.unit.0, &self.eye.relief, self.wardrobe.units[body.unit.index()]);
        let width = if body.merged {
            body.width
        } else {
            footprint(&relief.setting.rules, self.troop_type(body), Formation::Line, body.men, body.guns).0
        };
        let (scale, ordnance) = (self.eye.scale(relief.on(body.at)), self.ordnance(body));
        let fires = (width / A_FIRE.max(scale * 9.0)).ceil().clamp(1.0, 8.0) as u32;
        let (right, obstacles) = (right_of(body.facing), self.obstacles(body.at, width, nearness == Nearness::Near));
        let shelter = match relief.setting.rules.age.camp {
            Camp::Tents => Model::Tent,
            Camp::Pavilions => Model::Pavilion,
            Camp::Palisaded => Model::LeatherTent,
        };
        for fire in 0..fires {
            let stray = |about| wobble(key, fire, about);
            let at = body.at
                + right * ((fire as f32 + 0.5 + stray(1) * 0.2) / fires as f32 - 0.5) * width
                + body.facing * (stray(2) * 7.0 + (fire % 2) as f32 * 36.0 - 18.0 - scale * 4.0);
            if obstacles.rings.iter().any(|(house, radius)| house.distance(at) < radius + RING * 2.0) {
                continue;
            }
            let (hearth, flicker) = (relief.on(at), 0.85 + 0.15 * (self.beat * 11.0 + stray(3) * 9.0).sin());
            self.glow(hearth + Vec3::Z * (2.0f32).max(scale * 2.5), (6.0f32).max(scale * 5.0), flicker * 0.8);
            if nearness == Nearness::Blocks {
                continue;
            }
            self.fires.push(hearth + Vec3::Z * 2.6);
            self.pieces.add(
                Model::Fire,
                Piece::new(hearth, Point::Y, self.size * 1.15).striding(self.phase(1.7) + stray(3) * 3.0, 1.0),
            );
            let mut set = |model, at: Point, facing: Point, paints| {
                self.pieces.add(model, Piece::new(relief.on(at), facing, self.size).painted(paints));
            };
            for tent in [-1.0, 1.0] {
                let pitch = at - body.facing * (15.0 + stray(4) * 1.5) + right * tent * 5.5;
                set(shelter, pitch, (body.facing - right * tent * 0.25).normalize(), uniform.paints);
            }
            for man in 0..A_MESS {
                let (way, stands) = (
                    Point::from_angle((man as f32 + wobble(key + fire, man, 1) * 0.25) / A_MESS as f32 * TAU),
                    wobble(key + fire, man, 2) > 0.55,
                );
                let model = if nearness == Nearness::Near {
                    Model::Man(if stands { Pose::Unarmed } else { Pose::Sitting }, uniform.kit)
                } else {
                    Model::FarMan(uniform.kit)
                };
                set(model, at + way * RING * if stands { 1.2 } else { 1.0 }, -way, uniform.paints);
            }
            for horse in (0..5u8).filter(|_| body.arm != Arm::Foot && nearness == Nearness::Near) {
                set(
                    Model::Horse,
                    at - body.facing * 30.0 + right * (f32::from(horse) - 2.0) * 3.8,
                    body.facing,
                    [hide(key + fire, horse.into()); 3],
                );
            }
            if body.arm == Arm::Guns {
                [-5.0, 5.0].into_iter().for_each(|aside| {
                    set(ordnance, at + body.facing * 17.0 + right * aside, body.facing, uniform.paints)
                });
            } else if nearness == Nearness::Near {
                set(
                    Model::Man(Pose::Shouldering, uniform.kit),
                    at + body.facing * 16.0 + right * stray(5) * 8.0,
                    body.facing,
                    uniform.paints,
                );
            }
            for sleeper in (0..4).filter(|_| nearness == Nearness::Near) {
                let way = Point::from_angle(sleeper as f32 * 0.5 - 0.75 + stray(7) * 0.6).rotate(body.facing);
                let piece = Piece::new(relief.on(at + way * (RING + 3.0)) + Vec3::Z * 0.5, -way, self.size)
                    .tilted(TAU / 4.0, 0.0);
                self.pieces.add(Model::Man(Pose::Unarmed, uniform.kit), piece.painted(uniform.paints));
            }
            for wisp in (0..3).filter(|_| nearness == Nearness::Near) {
                let since = (self.beat / 6.0 + wisp as f32 / 3.0 + stray(6)).rem_euclid(1.0);
                self.puff(
                    hearth + (self.blows * since * since * 12.0).extend(4.0 + 18.0 * since),
                    2.0 + 5.0 * since,
                    wisp as f32 * 0.37,
                    SMOKE,
                    since * (1.0 - since) * 1.6,
                );
            }
            if fire == fires / 2 && body.arm != Arm::Guns {
                self.colours(relief.on(at - body.facing * 10.0), self.size * 4.0, (body.command, Some(body.unit)));
            }
        }
    }
}
