//! A bridge wherever a road meets water.

use super::{nearby::Nearby, paint::BROOK};
use crate::{
    rules::{
        Point,
        measure::{meeting, toward},
    },
    viewer::table::{
        models::Model,
        pieces::{Piece, Pieces},
        relief::Relief,
    },
};

/// Metres: between the parapets, of one arch and of a ramp, and that the roadway stands over the higher bank.
const WIDTH: f32 = 15.0;
const AN_ARCH: f32 = 17.0;
const RAMP: f32 = 22.0;
const RISE: [f32; 2] = [1.6, 4.2];
/// The side of the largest tile that has any.
const SHOWN_WITHIN: f32 = 4096.0;

pub struct Bridge {
    pub at: Point,
    pub way: Point,
    /// Metres from its middle to the top of a ramp.
    pub half: f32,
    roadway: f32,
    /// The ground at the foot of each ramp.
    feet: [f32; 2],
}

impl Bridge {
    pub fn all(relief: &Relief, nearby: &Nearby, tile: f32) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        let roads = nearby.roads.iter().filter(|_| tile <= SHOWN_WITHIN && relief.setting.kind().on_land());
        for piece in roads.flat_map(|(road, _)| road.windows(2)) {
            for (reach, width) in
                nearby.rivers.iter().flat_map(|(river, width)| river.windows(2).map(move |reach| (reach, *width)))
            {
                let Some(at) = meeting(piece, reach)
                    .filter(|at| all.iter().all(|other| other.at.distance(*at) > other.half + RAMP))
                else {
                    continue;
                };
                let way = toward(piece[0], piece[1]);
                let half = (width.max(BROOK) / 2.0 + 2.0) / way.perp_dot(toward(reach[0], reach[1])).abs().max(0.5);
                let ground = |along: f32| [-along, along].map(|along| relief.height(at + way * along));
                let roadway =
                    ground(half).into_iter().fold(relief.height(at), f32::max) + RISE[usize::from(width > 2.0 * BROOK)];
                all.push(Self { at, way, half, roadway, feet: ground(half + RAMP) });
            }
        }
        all
    }

    /// How far a place is beyond the end of it, and from its middle line.
    pub fn offset(&self, at: Point) -> Point {
        Point::new((at - self.at).dot(self.way).abs() - self.half - RAMP, (at - self.at).perp_dot(self.way))
    }

    /// The height of the roadway, if a place is on it.
    pub fn roadway(&self, at: Point) -> Option<f32> {
        let (off, foot) = (self.offset(at), self.feet[usize::from((at - self.at).dot(self.way) > 0.0)]);
        (off.x < 0.0 && off.y.abs() < WIDTH / 2.0).then(|| foot + (self.roadway - foot) * (-off.x / RAMP).min(1.0))
    }

    pub fn build(&self, pieces: &mut Pieces) {
        let (arches, height) = ((self.half * 2.0 / AN_ARCH).round().max(1.0), 8.5);
        let point = |along: f32, height: f32| (self.at + self.way * along).extend(height);
        for arch in 0..arches as u32 {
            let [from, to] =
                [arch, arch + 1].map(|pier| point(self.half * (2.0 * pier as f32 / arches - 1.0), self.roadway));
            pieces.add(Model::Arch, Piece::between(from, to, WIDTH, height));
        }
        for (end, foot) in [-1.0, 1.0].into_iter().zip(self.feet) {
            pieces.add(
                Model::Ramp,
                Piece::between(
                    point(end * (self.half - 0.5), self.roadway),
                    point(end * (self.half + RAMP), foot),
                    WIDTH * 0.99,
                    height,
                ),
            );
        }
    }
}
