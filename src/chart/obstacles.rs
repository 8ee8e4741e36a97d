//! The conventional signs for marsh, cuttings and escarpments.

use tiny_skia::PathBuilder;

use super::{area::FAR, palette, pen::Pen, scatter::scatter};
use crate::{
    rules::{
        Point,
        measure::{bearing, right_of, toward},
    },
    terrain::map::{Escarpment, Map, encloses, smoothed},
};

/// Metres beyond its points that a smoothed line or its signs may reach.
const OVERHANG: f32 = 2000.0;
/// The blades of a tuft of reeds: degrees from upright, and length as a share of the tallest.
const BLADES: [(f32, f32); 5] = [(-52.0, 0.6), (-25.0, 0.85), (0.0, 1.0), (25.0, 0.85), (52.0, 0.6)];

/// Under the water and the roads.
pub fn draw(map: &Map, step: f32, pen: &mut Pen) {
    let area = pen.area;
    for marsh in map.marshes.iter().filter(|marsh| area.touches(&marsh.outline, OVERHANG)) {
        pen.marsh(&smoothed(&marsh.outline, true, step * 2.0));
    }
    for scarp in map.escarpments.iter().filter(|scarp| area.touches(&scarp.through, OVERHANG)) {
        pen.escarpment(&smoothed(&scarp.through, false, step), scarp.cliff);
    }
    for road in map.sunken_roads.iter().filter(|road| area.scale() < FAR && area.touches(&road.through, OVERHANG)) {
        pen.cutting(&smoothed(&road.through, false, step));
    }
}

/// Evenly spaced points on a line, each with the way to the line's right.
fn stations(line: &[Point], spacing: f32) -> Vec<(Point, Point)> {
    let (mut stations, mut next) = (Vec::new(), 0.0);
    for piece in line.windows(2) {
        let (along, length) = (toward(piece[0], piece[1]), piece[0].distance(piece[1]));
        while next < length {
            stations.push((piece[0] + along * next, right_of(along)));
            next += spacing;
        }
        next -= length;
    }
    stations
}

impl Pen<'_> {
    /// Tufts of reeds among level strokes of water.
    fn marsh(&mut self, outline: &[Point]) {
        let area = self.area;
        self.fill(&self.path(outline, true), palette::MARSH.gamma_multiply(0.75));
        // In steps, so that the tufts keep their places through a small zoom.
        let across = libm::exp2f((libm::log2f(self.metres(16.0, 15.0)) * 2.0).ceil() / 2.0);
        let spacing = Point::new(across, across * 0.4);
        let low = outline.iter().fold(Point::MAX, |low, p| low.min(*p)).max(area.top_left.min(area.bottom_right()));
        let high = outline.iter().fold(Point::MIN, |high, p| high.max(*p)).min(area.top_left.max(area.bottom_right()));
        let (low, high) = ((low / spacing).as_ivec2() - 1, (high / spacing).as_ivec2() + 1);
        let (mut water, mut reeds) = (PathBuilder::new(), PathBuilder::new());
        for (row, column) in (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| (row, column))) {
            let shift = ((row & 1) as f32 + scatter(column, row, 1) * 0.6) / 2.0;
            let at = Point::new(column as f32 + shift, row as f32) * spacing;
            if !encloses(outline, at) {
                continue;
            }
            let half = Point::X * across * (0.18 + 0.16 * scatter(column, row, 2));
            self.trace(&mut water, &[at - half, at + half], false);
            if scatter(column, row, 3) < 0.36 {
                for (degrees, length) in BLADES {
                    let (way, tallest) = (bearing(degrees), across * 0.3);
                    let root = at + Point::X * way.x * tallest * 0.45;
                    self.trace(&mut reeds, &[root, root + way * tallest * length], false);
                }
            }
        }
        self.stroke(&water.finish(), self.metres(0.0, 0.8), palette::BANK.gamma_multiply(0.8), false);
        self.stroke(&reeds.finish(), self.metres(0.0, 0.8), palette::GREEN, false);
    }

    /// The top of a bank, with wedges that point down it: to its right, or to its left if `fall` is negative.
    fn bank(&mut self, brow: &[Point], spacing: f32, fall: f32, weight: f32) {
        let mut wedges = PathBuilder::new();
        for (index, (at, right)) in stations(brow, spacing).into_iter().enumerate() {
            if self.area.touches(&[at], fall.abs()) {
                let (half, length) = (right.perp() * spacing * 0.24, if index % 2 == 0 { fall } else { fall * 0.55 });
                self.trace(&mut wedges, &[at - half, at + right * length, at + half], true);
            }
        }
        self.fill(&wedges.finish(), palette::ROAD_EDGE.gamma_multiply(0.85));
        self.stroke(&self.path(brow, false), self.metres(0.0, weight), palette::ROAD_EDGE, false);
    }

    fn escarpment(&mut self, brow: &[Point], is_a_cliff: bool) {
        let (spacing, weight) = if is_a_cliff { (self.metres(6.0, 2.4), 2.6) } else { (self.metres(9.0, 3.6), 1.2) };
        self.bank(brow, spacing, self.metres(Escarpment::FACE, 7.0), weight);
    }

    /// A bank on either hand, falling to the road.
    fn cutting(&mut self, road: &[Point]) {
        let (out, fall, spacing) = (self.metres(15.0, 6.0), self.metres(11.0, 4.2), self.metres(4.5, 3.0));
        let stations = stations(road, spacing);
        for side in [-1.0, 1.0] {
            let brow: Vec<_> = stations.iter().map(|&(at, right)| at + right * out * side).collect();
            self.bank(&brow, spacing, -fall * side, 0.7);
        }
    }
}
