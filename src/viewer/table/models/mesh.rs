//! The few shapes that every model is put together from.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, vec3};

/// A colour, and what kind of paint it is. `table.wgsl` knows the kinds by these numbers.
#[derive(Clone, Copy, Default)]
pub struct Paint([u8; 4]);

const fn kind(colour: u32, kind: u8) -> Paint {
    Paint([(colour >> 16) as u8, (colour >> 8) as u8, colour as u8, kind])
}

pub const fn matt(colour: u32) -> Paint {
    kind(colour, 0)
}

/// These three take each piece's own colours.
pub const COAT: Paint = kind(0xff_ffff, 1);
pub const TRIM: Paint = kind(0xff_ffff, 2);
pub const BASE: Paint = kind(0xff_ffff, 3);
pub const FLAG: Paint = kind(0xff_ffff, 4);
pub const FLAME: Paint = kind(0xff_9a2e, 5);
pub const EMBER: Paint = kind(0xff_e08a, 5);
pub const WINDOW: Paint = kind(0x33_3a44, 6);
pub const STEEL: Paint = kind(0xb9_c1c9, 7);
pub const BRASS: Paint = kind(0xcf_a445, 7);
pub const CANVAS: Paint = kind(0xe9_e1cb, 8);

pub const BLACK: Paint = matt(0x24_2226);
pub const WHITE: Paint = matt(0xf0_ece0);
pub const SKIN: Paint = matt(0xe0_a982);
pub const WOOD: Paint = matt(0x6b_4a2c);

impl Paint {
    pub fn shaded(self, share: f32) -> Self {
        let [red, green, blue, kind] = self.0;
        let [red, green, blue] = [red, green, blue].map(|part| (f32::from(part) * share) as u8);
        Self([red, green, blue, kind])
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Corner {
    pub at: [f32; 3],
    normal: [i8; 4],
    paint: [u8; 4],
    hinge: [f32; 4],
}

pub fn packed(normal: Vec3) -> [i8; 4] {
    (normal.normalize_or(Vec3::Z).extend(0.0) * 127.0).to_array().map(|part| part as i8)
}

#[derive(Default)]
pub struct Mesh {
    pub corners: Vec<Corner>,
    pub triangles: Vec<u32>,
    paint: Paint,
    hinge: [f32; 4],
    place: Affine3A,
}

impl Mesh {
    pub fn paint(&mut self, paint: Paint) -> &mut Self {
        self.paint = paint;
        self
    }

    /// What is made meanwhile swings by so many radians about a level axle, at so late a point of the stride.
    pub fn hinged(&mut self, [forward, up]: [f32; 2], swing: f32, late: f32, make: impl FnOnce(&mut Self)) {
        let axle = self.place.transform_point3(vec3(0.0, forward, up));
        let outer = std::mem::replace(&mut self.hinge, [axle.y, axle.z, swing, late]);
        make(self);
        self.hinge = outer;
    }

    pub fn placed(&mut self, place: Affine3A, make: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * place;
        make(self);
        self.place = outer;
    }

    pub fn moved(&mut self, by: [f32; 3], make: impl FnOnce(&mut Self)) {
        self.placed(Affine3A::from_translation(by.into()), make);
    }

    /// Makes it as it is given, and again on the left.
    pub fn mirrored(&mut self, make: impl Fn(&mut Self)) {
        make(self);
        self.placed(Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)), make);
    }

    fn corner(&mut self, at: Vec3, normal: Vec3) -> u32 {
        let normal = self.place.matrix3.inverse().transpose().mul_vec3(normal);
        let at = self.place.transform_point3(at).into();
        self.corners.push(Corner { at, normal: packed(normal), paint: self.paint.0, hinge: self.hinge });
        self.corners.len() as u32 - 1
    }

    /// It is wound to face the way that its corners do.
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let corners = [a, b, c].map(|index| self.corners[index as usize]);
        let [first, second, third] = corners.map(|corner| Vec3::from(corner.at));
        let out: Vec3 = corners.iter().map(|corner| Vec3::from_slice(&corner.normal.map(f32::from))).sum();
        let face = (second - first).cross(third - first);
        if face.length_squared() > 1e-14 {
            self.triangles.extend(if face.dot(out) > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }

    /// A flat convex shape, seen from about the side given.
    pub fn face(&mut self, points: &[[f32; 3]], side: [f32; 3]) -> &mut Self {
        let points: Vec<_> = points.iter().copied().map(Vec3::from).collect();
        let normal: Vec3 = points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0])).sum();
        let normal = normal * normal.dot(side.into()).signum();
        let corners: Vec<_> = points.iter().map(|&at| self.corner(at, normal)).collect();
        corners[1..].windows(2).for_each(|pair| self.triangle([corners[0], pair[0], pair[1]]));
        self
    }

    /// The same, seen from both.
    pub fn leaf(&mut self, points: &[[f32; 3]]) -> &mut Self {
        let [a, b, c] = [0, 1, 2].map(|index| Vec3::from(points[index]));
        let normal = (b - a).cross(c - a);
        self.face(points, normal.into()).face(points, (-normal).into())
    }

    /// Between two opposite corners. It has no underside.
    pub fn block(&mut self, [west, south, low]: [f32; 3], [east, north, high]: [f32; 3]) -> &mut Self {
        let ring = [[west, south], [east, south], [east, north], [west, north], [west, south]];
        for (pair, out) in ring.windows(2).zip([[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]) {
            let ([x, y], [to_x, to_y]) = (pair[0], pair[1]);
            self.face(&[[x, y, low], [to_x, to_y, low], [to_x, to_y, high], [x, y, high]], [out[0], out[1], 0.0]);
        }
        self.face(&ring.map(|[x, y]| [x, y, high])[..4], [0.0, 0.0, 1.0])
    }

    fn join(&mut self, rows: &[Vec<u32>]) {
        for pair in rows.windows(2) {
            for (low, high) in pair[0].windows(2).zip(pair[1].windows(2)) {
                self.triangle([low[0], low[1], high[1]]);
                self.triangle([low[0], high[1], high[0]]);
            }
        }
    }

    /// Round, through rings that each have a middle and a radius. Its far end is closed.
    pub fn tube(&mut self, sides: u8, rings: &[([f32; 3], f32)]) -> &mut Self {
        let mut rows = Vec::new();
        for (index, &(middle, radius)) in rings.iter().enumerate() {
            let (before, after) = (rings[index.saturating_sub(1)], rings[(index + 1).min(rings.len() - 1)]);
            let way = Vec3::from(after.0) - Vec3::from(before.0);
            let (axis, taper) = (way.normalize_or(Vec3::Z), (before.1 - after.1) / way.length().max(1e-4));
            let across = if axis.x.abs() > 0.9 { Vec3::Y } else { Vec3::X }.reject_from(axis).normalize();
            let out = |side: u8| {
                let (sin, cos) = ((f32::from(side) + 0.5) / f32::from(sides) * TAU).sin_cos();
                across * cos + axis.cross(across) * sin
            };
            let rim = |side: u8| Vec3::from(middle) + out(side) * radius;
            let mut row: Vec<_> = (0..sides).map(|side| self.corner(rim(side), out(side) + axis * taper)).collect();
            row.push(row[0]);
            rows.push(row);
            if index + 1 == rings.len() && radius > 0.04 {
                self.face(&(0..sides).map(|side| rim(side).into()).collect::<Vec<_>>(), axis.into());
            }
        }
        self.join(&rows);
        self
    }

    pub fn rod(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> &mut Self {
        self.tube(4, &[(from, radius), (to, radius)])
    }

    /// Upright, through so many heights and radii.
    pub fn turned(&mut self, sides: u8, profile: &[(f32, f32)]) -> &mut Self {
        self.tube(sides, &profile.iter().map(|&(height, radius)| ([0.0, 0.0, height], radius)).collect::<Vec<_>>())
    }

    pub fn ball(&mut self, sides: u8, middle: [f32; 3], radii: [f32; 3]) -> &mut Self {
        let rings = sides / 2 + 1;
        let ring = |ring: u8| (f32::from(ring) / f32::from(rings) * PI).sin_cos();
        let profile: Vec<_> = (0..=rings).map(ring).map(|(sin, cos)| (-cos, sin.max(0.0))).collect();
        let place = Affine3A::from_translation(middle.into()) * Affine3A::from_scale(radii.into());
        self.placed(place, |mesh| _ = mesh.turned(sides, &profile));
        self
    }

    /// A curved cloth with two sides, from a point for each share across it and up it.
    pub fn cloth(&mut self, [across, up]: [u8; 2], point: impl Fn(f32, f32) -> Vec3) -> &mut Self {
        for side in [1.0, -1.0] {
            let mut corner = |column: u8, row: u8| {
                let (u, v) = (f32::from(column) / f32::from(across), f32::from(row) / f32::from(up));
                let normal = (point(u + 0.01, v) - point(u - 0.01, v)).cross(point(u, v + 0.01) - point(u, v - 0.01));
                self.corner(point(u, v), normal * side)
            };
            let rows: Vec<_> = (0..=up).map(|row| (0..=across).map(|column| corner(column, row)).collect()).collect();
            self.join(&rows);
        }
        self
    }
}
