//! Foot and horse in their ranks.

use std::ops::Range;

use bevy_egui::egui::Color32;
use glam::Vec3;

use super::{
    camps::CAMPS_FROM,
    drill::Drill,
    route::{Obstacles, Route},
    stage::{Nearness, Stage, hide, wobble},
};
use crate::{
    journal::frame::Doing,
    rules::{
        Point,
        measure::right_of,
        reaction::Nerve,
        troops::{Arm, Formation, HandWeapon, Missile, Mount, Troops},
    },
    viewer::{
        scene::{TroopBody, UnitPose},
        table::{
            models::{Horseman, Kit, Model, Pose},
            pieces::Piece,
        },
    },
};

/// Strides a second.
const MARCHING: f32 = 0.95;
const RUNNING: f32 = 1.7;
pub const GALLOPING: f32 = 1.9;
/// Metres that horse keep from a square's bayonets, and that the wings of a charge ride on past it.
const BAYONETS: f32 = 9.0;
const LAPPING: f32 = 55.0;

const UNDYED: Color32 = Color32::from_rgb(0x9a, 0x88, 0x68);

/// A unit in one formation, set down on the ground.
struct Array {
    drill: Drill,
    route: Option<Route>,
    taken: Vec<Range<f32>>,
    at: Point,
    facing: Point,
}

impl Array {
    fn has_room_for(&self, index: u32, of: u32) -> bool {
        self.taken.iter().all(|taken| !taken.contains(&self.drill.place(index * self.drill.figures / of).at.y))
    }

    /// Of so many that are being set out: where one stands, which way he faces, and his rank.
    #[inline]
    fn figure(&self, index: u32, of: u32) -> (Point, Point, u32) {
        let place = self.drill.place(if of == self.drill.figures { index } else { index * self.drill.figures / of });
        let turned = |way: Point| right_of(self.facing) * way.x + self.facing * way.y;
        let (at, facing) = self
            .route
            .as_ref()
            .map_or_else(|| (self.at + turned(place.at), turned(place.facing)), |route| route.at(place.at));
        (at, facing, place.rank)
    }
}

fn pose(body: &TroopBody, kit: Kit, rank: u32, index: u32) -> Pose {
    match (body.doing, body.formation, rank) {
        _ if body.nerve == Nerve::Routed => [Pose::Unarmed, Pose::Unarmed, Pose::Charging][index as usize % 3],
        (Doing::Firing(_), ..) if kit.missile.is_some_and(|missile| missile != Missile::Musket) => Pose::Aiming,
        (Doing::Firing(_), _, rank) if kit.missile.is_none() && kit.weapon != HandWeapon::Bayonet => {
            if rank < 2 {
                Pose::Charging
            } else {
                Pose::Shouldering
            }
        }
        (_, Formation::Square, 0) | (Doing::Firing(_), Formation::Line | Formation::Skirmish, 0) => Pose::Kneeling,
        (Doing::Firing(_), Formation::Square, _) | (Doing::Firing(_), _, 0 | 1) => Pose::Aiming,
        (Doing::Charging(_), _, 0..=2) | (_, Formation::Skirmish, _) | (_, Formation::Square, 1) => Pose::Charging,
        _ => Pose::Shouldering,
    }
}

impl<'a> Stage<'a> {
    pub(super) fn troop_type(&self, body: &TroopBody) -> &'a Troops {
        &self.scene.recording.cast[body.unit].troops
    }

    pub(super) fn troops(&mut self, bodies: &[TroopBody]) {
        let squares: Vec<_> =
            bodies.iter().filter(|body| body.formation == Formation::Square && body.nerve.formed()).collect();
        let marching = bodies.iter().filter(|body| body.formation == Formation::March);
        self.columns = marching.map(|body| (body.at, body.column_length())).collect();
        for body in bodies {
            let radius =
                if body.formation == Formation::March { body.depth } else { body.width.hypot(body.depth) / 2.0 };
            let (Some(nearness), Some(unit)) = (self.nearness(body.at, radius + 40.0), self.scene.unit(body.unit))
            else {
                continue;
            };
            let nearness = if body.merged || body.men != unit.state.men { Nearness::Blocks } else { nearness };
            if body.is_at_rest() && self.darkness > CAMPS_FROM {
                self.camp(body, nearness);
                if nearness > Nearness::Blocks {
                    continue;
                }
            }
            match (nearness, body.arm) {
                (Nearness::Blocks, _) => self.block(body),
                (_, Arm::Guns) => self.battery(body, &unit, nearness),
                _ => {
                    let mut obstacles = self.obstacles(body.at, radius, nearness == Nearness::Near);
                    let near = squares.iter().filter(|square| {
                        body.arm == Arm::Horse && square.at.distance(body.at) < radius + LAPPING * 2.0
                    });
                    obstacles.rings.extend(near.map(|square| (square.at, square.width * 0.7 + BAYONETS)));
                    self.ranks(body, &unit, nearness, &obstacles);
                    self.stakes(body, &unit);
                }
            }
            match self.troop_type(body).shoots() {
                Some(missile) if !missile.burns_powder() => self.shafts(body, missile, nearness),
                _ => self.smoke(body, nearness),
            }
        }
    }

    fn array(&self, body: &TroopBody, unit: &UnitPose, next: bool) -> Array {
        let state = if next { unit.next } else { unit.state };
        let drill = Drill::of(&self.scene.recording.setting.rules, self.troop_type(body), state, body.unit.0);
        let drill = match (state.doing, body.arm) {
            (Doing::Charging(_), Arm::Horse) => drill.loosened(5.0),
            (Doing::Charging(_), _) => drill.loosened(0.9),
            _ => drill,
        };
        let route =
            (drill.formation == Some(Formation::March)).then(|| self.route(&TroopBody { depth: drill.depth, ..*body }));
        let taken = route.as_ref().map_or_else(Vec::new, |route| route.taken_by(&self.columns));
        Array { drill, route, taken, at: body.at, facing: body.facing }
    }

    /// The square that the wings of a charge ride round.
    fn lapping(&self, body: &TroopBody) -> Option<Point> {
        let Doing::Charging(target) = body.doing else { return None };
        let square = self
            .scene
            .unit(target)
            .filter(|target| body.arm == Arm::Horse && target.state.formation == Formation::Square)?;
        Some(square.at)
    }

    fn ranks(&mut self, body: &TroopBody, unit: &UnitPose, nearness: Nearness, obstacles: &Obstacles) {
        let (was, key) = (self.array(body, unit, false), body.unit.0);
        let changes =
            unit.share > 0.0 && (unit.state.formation, unit.state.nerve) != (unit.next.formation, unit.next.nerve);
        let becomes = changes.then(|| self.array(body, unit, true));
        let figures = becomes.as_ref().map_or(0, |array| array.drill.figures).max(was.drill.figures);
        let hurries = matches!(body.doing, Doing::Charging(_)) || body.nerve == Nerve::Routed;
        let moves = hurries || changes || unit.stride() != Point::ZERO;
        let (phase, stride) = match (body.arm, hurries) {
            (Arm::Horse, true) => (self.phase(GALLOPING), 1.0),
            (_, true) => (self.phase(RUNNING), 1.0),
            (Arm::Horse, _) => (self.phase(MARCHING), if moves { 0.4 } else { 0.0 }),
            _ => (self.phase(MARCHING), if moves { 0.7 } else { 0.0 }),
        };
        let (uniform, square, relief) = (self.wardrobe.units[body.unit.index()], self.lapping(body), &self.eye.relief);
        let trooper = Horseman::Trooper { charging: matches!(body.doing, Doing::Charging(_)) };
        let (out_of_step, share) = (
            if body.arm == Arm::Horse || hurries { 3.0 } else { 0.15 },
            unit.share * unit.share * (3.0 - 2.0 * unit.share),
        );
        let (mut middle, mount) = ((Vec3::ZERO, body.facing), self.troop_type(body).mount);
        for index in (0..figures).filter(|&index| was.has_room_for(index, figures)) {
            let (mut at, mut facing, rank) = was.figure(index, figures);
            if let Some((to, then, _)) = becomes.as_ref().map(|array| array.figure(index, figures)) {
                let walks = (to - at).clamp_length_max(4.0) * share * (1.0 - share);
                (at, facing) = (at.lerp(to, share), (facing.lerp(then, share) + walks).normalize_or(then));
            }
            if let Some(square) = square {
                let close = (2.0 - body.at.distance(square) / LAPPING / 2.0).clamp(0.0, 1.0);
                let wing = ((at - square).dot(right_of(body.facing)).abs() / LAPPING).min(1.0);
                at += body.facing * close * LAPPING * wing * (0.6 + 0.4 * wobble(key, index, 5));
                facing = (facing + (square - at).normalize_or_zero() * close * 0.5).normalize_or(facing);
            }
            let (at, roadway) = if obstacles.is_empty() { (at, None) } else { obstacles.avoided(at) };
            let ground = || if nearness == Nearness::Near { relief.height(at) } else { relief.roughly(at) };
            let at = at.extend(roadway.unwrap_or_else(ground));
            let kit = uniform.kit.in_the_file(index as f32 / figures as f32);
            let model = match (nearness, mount) {
                (_, Some(Mount::Elephant)) => Model::Elephant(kit),
                (Nearness::Near, Some(Mount::Horse)) => Model::Rider(trooper, kit),
                (Nearness::Near, None) => Model::Man(pose(body, kit, rank, index), kit),
                (_, Some(Mount::Horse)) => Model::FarRider(kit),
                (_, None) => Model::FarMan(kit),
            };
            // Before there were uniforms, no two coats had the same dye.
            let fades = if kit.is_uniform() { 0.0 } else { 0.22 + 0.22 * wobble(key, index, 8) };
            let paints = [
                uniform.paints[0].lerp_to_gamma(UNDYED, fades),
                uniform.paints[1],
                if body.arm == Arm::Horse { hide(key, index) } else { uniform.paints[2] },
            ];
            let piece = Piece::new(at, facing, self.size)
                .painted(paints)
                .striding(phase + wobble(key, index, 6) * out_of_step, stride);
            self.pieces.add(model, piece);
            if index == if was.route.is_some() { 0 } else { figures / 2 } {
                middle = (at, facing);
            }
        }
        if body.nerve != Nerve::Routed {
            let middle =
                if body.formation == Formation::Square { (self.eye.relief.on(body.at), body.facing) } else { middle };
            self.colour_party(body, middle, nearness, (phase, stride), obstacles);
        }
        if body.arm == Arm::Horse && hurries {
            self.dust(body);
        }
    }

    /// The colours, the colonel and a drummer: before the centre, and behind it when the men fire.
    fn colour_party(
        &mut self,
        body: &TroopBody,
        (middle, facing): (Vec3, Point),
        nearness: Nearness,
        (phase, stride): (f32, f32),
        obstacles: &Obstacles,
    ) {
        let (uniform, mounted) = (self.wardrobe.units[body.unit.index()], body.arm == Arm::Horse);
        let ahead = match (body.formation, body.doing) {
            (Formation::Square, _) => 0.0,
            (Formation::Skirmish, _) => return,
            (Formation::Line, Doing::Firing(_)) => -9.0,
            (Formation::Column, _) => (body.at - middle.truncate()).dot(facing) + body.depth / 2.0 + 5.0,
            _ => 7.0,
        } * if mounted { 1.5 } else { 1.0 };
        let place = |aside: f32| self.footing(obstacles, middle.truncate() + facing * ahead + right_of(facing) * aside);
        let [ensign, staff, colonel, drummer] = [0.0, 0.9, 3.6, -2.8].map(place);
        self.colours(
            staff + Vec3::Z * self.size * if mounted { 1.2 } else { 0.5 },
            self.size * if mounted { 3.2 } else { 4.0 },
            (body.command, Some(body.unit)),
        );
        if nearness == Nearness::Near {
            let [coat, facings, _] = uniform.paints;
            let party = if mounted {
                [
                    (ensign, Horseman::Officer),
                    (colonel, Horseman::Trooper { charging: stride > 0.5 }),
                    (drummer, Horseman::Officer),
                ]
                .map(|(at, horseman)| {
                    (
                        at,
                        Model::Rider(horseman, uniform.kit),
                        [coat, facings, if at == drummer { Color32::LIGHT_GRAY } else { hide(body.unit.0, 0) }],
                    )
                })
            } else {
                [
                    (ensign, Pose::Unarmed),
                    (colonel, Pose::Leading),
                    (
                        drummer,
                        if uniform.kit.missile == Some(Missile::Musket) { Pose::Drumming } else { Pose::Unarmed },
                    ),
                ]
                .map(|(at, pose)| (at, Model::Man(pose, uniform.kit), uniform.paints))
            };
            for (at, model, paints) in party {
                self.pieces.add(model, Piece::new(at, facing, self.size).painted(paints).striding(phase, stride));
            }
        }
    }
}
