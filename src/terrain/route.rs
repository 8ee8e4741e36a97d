//! Finding a way from one place to another.

use std::{cell::RefCell, cmp::Reverse, collections::BinaryHeap};

use super::{
    landmarks::Goal,
    surface::Terrain,
    ways::{Travel, Way, Ways},
};
use crate::rules::{Point, measure::squared};

/// A column will go this many times further to keep clear of the enemy.
const CAUTION: f32 = 12.0;
/// On a long march it takes to the fields only this near either end, or to get round a break in the road.
const OFF_THE_ROAD: f32 = 5000.0;
/// A bold guess at what is left saves much searching and little distance: on a short way, and on a long one.
const BOLDER: [f32; 2] = [1.1, 1.3];

#[derive(Clone, Copy, Default)]
struct Reached {
    /// 0 until it has been reached.
    cost: u32,
    by: u32,
    left: u32,
    exposed: bool,
    settled: bool,
}

/// The tables of a search. They are as large as the map, so a thread keeps them and wipes only what it has used.
#[derive(Default)]
struct Slate {
    reached: Vec<Reached>,
    used: Vec<u32>,
    /// The likely whole cost in the high half, and the node in the low.
    open: BinaryHeap<Reverse<u64>>,
}

thread_local!(static SLATE: RefCell<Slate> = RefCell::default());

/// A* over the network, with two more nodes for the start and the end.
struct Search<'a> {
    network: &'a Ways,
    from: Point,
    to: Point,
    travel: Travel,
    avoid: &'a [(Point, f32)],
    entries: Vec<Way>,
    /// Each is from its node to the end.
    exits: Vec<Way>,
    goal: Goal<'a>,
}

impl Search<'_> {
    fn run(&self, slate: &mut Slate, anywhere: bool) -> Option<Vec<Point>> {
        let (network, Slate { reached, used, open }) = (self.network, slate);
        let (start, end) = (network.nodes.len() as u32, network.nodes.len() as u32 + 1);
        let place = |node: u32| {
            network.nodes.get(node as usize).copied().unwrap_or(if node == start { self.from } else { self.to })
        };
        let in_the_wilds = |node: u32| {
            place(node).distance_squared(self.from).min(place(node).distance_squared(self.to)) > squared(OFF_THE_ROAD)
        };
        // Every way to a goal among the enemy must run the gauntlet for so far.
        let gauntlet = self.avoid.iter().map(|(enemy, reach)| reach - enemy.distance(self.to)).fold(0.0, f32::max);
        let last_leg = self.exits.iter().map(|exit| place(exit.to).distance_squared(self.to)).fold(0.0, f32::max);
        let (low, high) = (self.avoid.iter())
            .fold((Point::MAX, Point::MIN), |(low, high), &(at, reach)| (low.min(at - reach), high.max(at + reach)));
        let is_exposed = |at: Point| {
            (at.cmpgt(low) & at.cmplt(high)).all()
                && self.avoid.iter().any(|(enemy, reach)| enemy.distance_squared(at) < reach * reach)
        };
        used.drain(..).for_each(|node| reached[node as usize] = Reached::default());
        reached.resize(reached.len().max(end as usize + 1), Reached::default());
        used.push(start);
        open.clear();
        open.push(Reverse(start.into()));
        while let Some(Reverse(key)) = open.pop() {
            let node = key as u32;
            if node == end {
                let back = |&node: &u32| Some(reached[node as usize].by).filter(|&from| from != start);
                let mut points: Vec<_> = std::iter::successors(Some(end), back).map(place).collect();
                points.reverse();
                return Some(points);
            }
            if std::mem::replace(&mut reached[node as usize].settled, true) {
                continue;
            }
            let (to_roads, all) = network.from(node as usize).unwrap_or((&[], &self.entries));
            let goes_on = || node < network.fields || to_roads.iter().filter(|way| way.road).count() > 1;
            let ways = if !anywhere && in_the_wilds(node) && goes_on() { to_roads } else { all };
            let exits = self.exits.iter().take_while(|_| place(node).distance_squared(self.to) <= last_leg);
            let exit = exits.filter(|exit| exit.to == node).map(|exit| Way { to: end, ..*exit });
            let so_far = reached[node as usize].cost;
            for way in ways.iter().copied().chain(exit) {
                let next = &mut reached[way.to as usize];
                if next.cost == 0 {
                    let at = place(way.to);
                    let distance = at.distance(self.to);
                    let left = self.goal.at_least_from(way.to).max(distance) + (CAUTION - 1.0) * distance.min(gauntlet);
                    *next = Reached {
                        cost: u32::MAX,
                        by: node,
                        left: (left * BOLDER[usize::from(!anywhere)]) as u32,
                        exposed: is_exposed(at),
                        settled: false,
                    };
                    used.push(way.to);
                }
                let effort = way.cost(self.travel) * if next.exposed { CAUTION } else { 1.0 };
                let cost = so_far.saturating_add(effort as u32).saturating_add(1);
                if cost < next.cost && !next.settled {
                    (next.cost, next.by) = (cost, node);
                    open.push(Reverse(u64::from(cost.saturating_add(next.left)) << u32::BITS | u64::from(way.to)));
                }
            }
        }
        None
    }
}

impl Terrain {
    /// The points to pass on the way to `to`, keeping out of the circles in `avoid` where it can be done.
    pub fn route(&self, from: Point, to: Point, travel: Travel, avoid: &[(Point, f32)]) -> Option<Vec<Point>> {
        let is_long = travel == Travel::ByRoad && from.distance(to) > OFF_THE_ROAD;
        is_long
            .then(|| self.by_the_high_roads(from, to, avoid))
            .flatten()
            .or_else(|| self.search(from, to, travel, avoid))
    }

    fn search(&self, from: Point, to: Point, travel: Travel, avoid: &[(Point, f32)]) -> Option<Vec<Point>> {
        let network = &self.ways;
        let joins = |point: Point| {
            let place = |node: u32| network.nodes[node as usize];
            let effort = |at: Point| point.distance(at) * 1.1 + self.detour_worth(point, at);
            let near = network.around(point).filter(|&node| self.walkable(point, place(node)));
            near.map(|to| Way { to, effort: effort(place(to)), road: false }).collect::<Vec<_>>()
        };
        let (entries, mut exits) = (joins(from), joins(to));
        // A search that cannot succeed would go over the whole map.
        let island = |way: &Way| network.islands[way.to as usize];
        exits.retain(|exit| entries.iter().any(|entry| island(entry) == island(exit)));
        exits.first()?;
        let goal = network.landmarks(travel).goal(exits.iter().map(|exit| (exit.to, exit.cost(travel))));
        let search = Search { network, from, to, travel, avoid, entries, exits, goal };
        let far = from.distance(to) > 3.0 * OFF_THE_ROAD;
        let points = SLATE.with_borrow_mut(|slate| {
            far.then(|| search.run(slate, false)).flatten().or_else(|| search.run(slate, true))
        })?;
        Some(if travel == Travel::AcrossCountry && avoid.is_empty() {
            self.straightened(from, &points)
        } else {
            points
        })
    }

    /// Drops the corners that can be cut without wetting a foot or climbing an escarpment.
    fn straightened(&self, mut from: Point, points: &[Point]) -> Vec<Point> {
        let mut kept = Vec::new();
        for (index, &point) in points.iter().enumerate() {
            if points.get(index + 1).is_none_or(|&next| !self.dry(from, next) || !self.firm(from, next)) {
                kept.push(point);
                from = point;
            }
        }
        kept
    }
}
