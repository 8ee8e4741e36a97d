//! From a line of many points to the few that say the same.

use std::collections::BinaryHeap;

use crate::rules::{
    Point,
    measure::{least, nearest_on_segment},
};

/// The sharpest corners between a line's ends, in order, leaving out any within `slack` of the way between the others.
pub fn corners(line: &[Point], slack: f32, most: usize) -> Vec<Point> {
    // Distances are positive, so their bits are in their order.
    let sharpest = |from: usize, to: usize| {
        let off = (from + 1..to)
            .map(|index| (nearest_on_segment(line[from], line[to], line[index]).distance(line[index]), index));
        least(off, |(off, _)| -off)
            .filter(|(off, _)| *off > slack)
            .map(|(off, index)| (off.to_bits(), [from, index, to]))
    };
    let (mut open, mut kept) = (BinaryHeap::from_iter(sharpest(0, line.len().saturating_sub(1))), Vec::new());
    while let Some((_, [from, corner, to])) = open.pop().filter(|_| kept.len() < most) {
        kept.push(corner);
        open.extend(sharpest(from, corner).into_iter().chain(sharpest(corner, to)));
    }
    kept.sort();
    kept.into_iter().map(|index| line[index]).collect()
}

/// Its ends and its corners, in whole metres.
pub fn simplified(line: &[Point], slack: f32, most: usize) -> Vec<Point> {
    let all = line.first().copied().into_iter().chain(corners(line, slack, most - 2)).chain(line.last().copied());
    all.map(Point::round).collect()
}

pub fn length(line: &[Point]) -> f32 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Its ends, and points so many metres apart along it.
pub fn evenly(line: &[Point], apart: f32) -> Vec<Point> {
    let (mut points, mut next) = (Vec::new(), 0.0);
    for piece in line.windows(2) {
        let length = piece[0].distance(piece[1]);
        while next < length {
            points.push(piece[0].lerp(piece[1], next / length));
            next += apart;
        }
        next -= length;
    }
    points.extend(line.last());
    points
}

/// Its point that is nearest to a place.
pub fn nearest(line: &[Point], to: Point) -> Option<Point> {
    least(line.windows(2).map(|piece| nearest_on_segment(piece[0], piece[1], to)), |point| point.distance_squared(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shaky_line_keeps_only_its_corners() {
        let leg = |from: Point, to: Point| {
            (0..20).map(move |step| from.lerp(to, step as f32 / 20.0) + Point::splat((step % 2) as f32))
        };
        let [start, first, second, end] = [(0.0, 0.0), (-400.0, 0.0), (-400.0, 600.0), (0.0, 700.0)].map(Point::from);
        let line: Vec<_> = leg(start, first).chain(leg(first, second)).chain(leg(second, end)).collect();
        assert_eq!(corners(&line, 20.0, 5), [first, second]);
        assert_eq!(corners(&line, 20.0, 1).len(), 1);
        assert!(corners(&line[..20], 20.0, 5).is_empty());
    }
}
