//! A long march goes from junction to junction, by links that are known already. That needs no search.

use super::{
    road_map::Tree,
    surface::Terrain,
    ways::{ROAD_PREFERENCE, Travel, spread},
};
use crate::rules::{
    Point,
    measure::{least, nearest_on_segment, squared},
};

/// Times the least that the best way could cost, on an open road and round a danger. For more it is worth searching.
const TOO_FAR_ROUND: [f32; 2] = [1.3, 1.8];
/// Points at either end, to which it may cut across the fields.
const CUTS_WITHIN: usize = 24;
/// Metres nearer to a danger than either end is, which do not count.
const SLACK: f32 = 100.0;
/// Metres that are allowed for getting to a road and from it.
const TO_THE_ROAD: f32 = 1500.0;

fn runs_into(points: &[Point], (at, radius): (Point, f32)) -> bool {
    points.windows(2).any(|leg| nearest_on_segment(leg[0], leg[1], at).distance_squared(at) < squared(radius))
}

impl Terrain {
    /// Nothing if it must go far round, or through one of the circles in `avoid`.
    pub(super) fn by_the_high_roads(&self, from: Point, to: Point, avoid: &[(Point, f32)]) -> Option<Vec<Point>> {
        let (map, ends) = (self.road_map(), [self.node_by(from)?, self.node_by(to)?]);
        let goal = map.owners[ends[1] as usize]? as usize;
        let least = self.ways.landmarks(Travel::ByRoad).goal([(ends[1], 0.0)].into_iter()).at_least_from(ends[0]);
        let least = least.max(from.distance(to));
        // He is not kept from a danger that he starts or ends beside.
        let near = |&(at, radius): &(Point, f32)| (at, radius.min(at.distance(from).min(at.distance(to)) - SLACK));
        let dangers: Vec<_> = avoid.iter().map(near).filter(|&(_, radius)| radius > 0.0).collect();
        let usual = self.way_by(map.tree(goal), (from, to), ends, least * TOO_FAR_ROUND[0])?;
        let met: Vec<_> = dangers.iter().copied().filter(|&danger| runs_into(&usual, danger)).collect();
        if met.is_empty() {
            return Some(usual[1..].to_vec());
        }
        let is_clear = |one: usize, other: usize| {
            let leg = [one, other].map(|junction| map.junctions[junction].at);
            !met.iter().any(|&danger| runs_into(&leg, danger))
        };
        let links = |node: usize| {
            map.links[node].iter().filter(move |link| is_clear(node, link.to)).map(|link| (link.to, link.metres))
        };
        let tree = spread(map.junctions.len(), [(goal, 0.0)].into_iter(), links);
        let round = self.way_by(&tree, (from, to), ends, least * TOO_FAR_ROUND[1])?;
        (!dangers.iter().any(|&danger| runs_into(&round, danger))).then(|| round[1..].to_vec())
    }

    /// By a tree of junctions that has its root at the end, if that costs no more than so many metres of road.
    fn way_by(&self, tree: &Tree, (from, to): (Point, Point), ends: [u32; 2], most: f32) -> Option<Vec<Point>> {
        let nodes = self.nodes_between(tree, ends)?;
        let places = nodes.iter().rev().map(|&node| self.ways.nodes[node as usize]);
        let mut points: Vec<_> = [to].into_iter().chain(places).chain([from]).collect();
        self.cut_the_first_corner(&mut points);
        points.reverse();
        self.cut_the_first_corner(&mut points);
        let cost = |leg: &[Point]| leg[0].distance(leg[1]) * if self.cell(leg[1]).road { 1.0 } else { ROAD_PREFERENCE };
        (points.windows(2).map(cost).sum::<f32>() < most + TO_THE_ROAD).then_some(points)
    }

    /// The nearest node that can be walked to, on a road if there is one about.
    fn node_by(&self, point: Point) -> Option<u32> {
        let place = |node: u32| self.ways.nodes[node as usize];
        let effort =
            |&node: &u32| place(node).distance(point) * if node < self.ways.fields { ROAD_PREFERENCE } else { 1.0 };
        least(self.ways.around(point), effort).filter(|&node| self.walkable(point, place(node)))
    }

    /// With no doubling back to a junction that lies off the way.
    fn nodes_between(&self, tree: &Tree, [first, last]: [u32; 2]) -> Option<Vec<u32>> {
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
        let mut entered = first;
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
