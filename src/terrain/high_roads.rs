//! A long march goes from junction to junction, by links that are known already. That needs no search.

use super::{line, surface::Terrain, ways::ROAD_PREFERENCE};
use crate::rules::{
    Point,
    measure::{least, nearest_on_segment, squared},
};

/// Times the distance as the crow flies. For a longer way it is worth searching.
const TOO_FAR_ROUND: f32 = 1.5;
/// Points at either end, to which it may cut across the fields.
const CUTS_WITHIN: usize = 24;
/// Metres nearer to a danger than either end is, which do not count.
const SLACK: f32 = 100.0;

impl Terrain {
    /// Nothing if it goes far round, or through one of the circles in `avoid`.
    pub(super) fn by_the_high_roads(&self, from: Point, to: Point, avoid: &[(Point, f32)]) -> Option<Vec<Point>> {
        let places = self.nodes_between(self.node_by(from)?, self.node_by(to)?)?.into_iter();
        let mut points: Vec<_> =
            [to].into_iter().chain(places.rev().map(|node| self.ways.nodes[node as usize])).chain([from]).collect();
        self.cut_the_first_corner(&mut points);
        points.reverse();
        self.cut_the_first_corner(&mut points);
        let (low, high) = points.iter().fold((from, from), |(low, high), &at| (low.min(at), high.max(at)));
        let is_run_into = |&(at, radius): &(Point, f32)| {
            let within = squared(radius.min(at.distance(from).min(at.distance(to)) - SLACK).max(0.0));
            at.clamp(low, high).distance_squared(at) < within
                && points.windows(2).any(|leg| nearest_on_segment(leg[0], leg[1], at).distance_squared(at) < within)
        };
        let serves = line::length(&points) < TOO_FAR_ROUND * from.distance(to) && !avoid.iter().any(is_run_into);
        serves.then(|| points.split_off(1))
    }

    /// The nearest node that can be walked to, on a road if there is one about.
    fn node_by(&self, point: Point) -> Option<u32> {
        let place = |node: u32| self.ways.nodes[node as usize];
        let effort =
            |&node: &u32| place(node).distance(point) * if node < self.ways.fields { ROAD_PREFERENCE } else { 1.0 };
        least(self.ways.around(point), effort).filter(|&node| self.walkable(point, place(node)))
    }

    /// With no doubling back to a junction that lies off the way.
    fn nodes_between(&self, first: u32, last: u32) -> Option<Vec<u32>> {
        let (map, mut nodes) = (self.road_map(), Vec::new());
        let inward = |node: u32| std::iter::successors(Some(node), |&node| map.inward[node as usize]);
        let mut add = |from: u32, to: u32| {
            let outward: Vec<_> = inward(to).collect();
            for node in inward(from).chain(outward.into_iter().rev().skip(1)) {
                if nodes.len() > 1 && nodes[nodes.len() - 2] == node {
                    nodes.pop();
                } else {
                    nodes.push(node);
                }
            }
        };
        let (goal, mut junction) = (map.owners[last as usize]? as usize, map.owners[first as usize]? as usize);
        let (tree, mut entered) = (map.tree(goal), first);
        while junction != goal {
            let next = tree[junction].1?;
            let [leaves, enters] = map.links[junction].iter().find(|link| link.to == next)?.border;
            add(entered, leaves);
            (junction, entered) = (next, enters);
        }
        add(entered, last);
        Some(nodes)
    }

    fn cut_the_first_corner(&self, points: &mut Vec<Point>) {
        let (start, mut along) = (points[0], 0.0);
        let saving = |(index, leg): (usize, &[Point])| {
            along += leg[0].distance(leg[1]);
            (index + 1, along - ROAD_PREFERENCE * start.distance(leg[1]))
        };
        let best = least(points.windows(2).take(CUTS_WITHIN).enumerate().map(saving), |(_, saved)| -saved);
        if let Some((index, _)) = best
            .filter(|&(index, saved)| saved > 0.0 && self.dry(start, points[index]) && self.firm(start, points[index]))
        {
            points.drain(1..index);
        }
    }
}
