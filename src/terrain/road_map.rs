//! The country as a staff sees it: junctions, and the marches between them.

use std::{borrow::Cow, sync::OnceLock};

use super::ways::spread;
use crate::rules::{Point, measure::least};

#[derive(Clone, Copy, Debug)]
pub struct Junction {
    pub at: Point,
    /// It is a bridge or a ford.
    pub crossing: bool,
}

#[derive(Clone, Default)]
pub struct RoadMap {
    pub junctions: Vec<Junction>,
    /// From each junction to its neighbours.
    pub(super) links: Vec<Vec<Link>>,
    /// For each node of the terrain's ways: its junction, and the next node on the way there.
    pub(super) owners: Vec<Option<u32>>,
    pub(super) inward: Vec<Option<u32>>,
    /// The marches from each junction when nothing bars them, made when first wanted.
    pub(super) usual: Vec<OnceLock<Tree>>,
}

/// For each junction, the metres to it and the junction before.
pub(super) type Tree = Vec<(f32, Option<usize>)>;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: usize,
    pub metres: f32,
    /// The last node that belongs to the one junction, and the first that belongs to the other.
    pub border: [u32; 2],
}

/// A place, and the junction that it is reached from.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub at: Point,
    junction: usize,
}

/// The marches from one place to everywhere else.
pub struct Marches<'a> {
    map: &'a RoadMap,
    pub from: Point,
    /// The junction nearest to it.
    start: usize,
    best: Cow<'a, Tree>,
}

impl RoadMap {
    fn nearest(&self, point: Point) -> usize {
        let mut best = (0, f32::MAX);
        for (index, junction) in self.junctions.iter().enumerate() {
            let distance = junction.at.distance_squared(point);
            if distance < best.1 && !self.links[index].is_empty() {
                best = (index, distance);
            }
        }
        best.0
    }

    /// Orders name places: the junction on dry land that is nearest to a point.
    pub fn place_near(&self, point: Point) -> Point {
        let places = self.junctions.iter().filter(|junction| !junction.crossing).map(|junction| junction.at);
        least(places, |at| at.distance_squared(point)).unwrap_or(point)
    }

    pub(super) fn tree(&self, start: usize) -> &Tree {
        let links = |node: usize| self.links[node].iter().map(|link| (link.to, link.metres));
        self.usual[start].get_or_init(|| spread(self.junctions.len(), [(start, 0.0)].into_iter(), links))
    }

    pub fn locate(&self, at: Point) -> Location {
        Location { at, junction: self.nearest(at) }
    }

    /// As the crow flies, and as much again as the roads wind. Infinite if there is no way.
    pub fn metres(&self, from: Location, to: Location) -> f32 {
        self.wound(self.tree(to.junction), to, from)
    }

    fn wound(&self, tree: &Tree, root: Location, place: Location) -> f32 {
        let straight = self.junctions[root.junction].at.distance(self.junctions[place.junction].at);
        root.at.distance(place.at) + (tree[place.junction].0 - straight).max(0.0)
    }

    /// Where a march of so many metres ends, on the usual way to a place.
    pub fn march(&self, mut from: Location, to: Location, mut metres: f32) -> Location {
        let tree = self.tree(to.junction);
        while let (left, Some(next)) = tree[from.junction] {
            let there = self.junctions[next].at;
            let winding = ((left - tree[next].0) / self.junctions[from.junction].at.distance(there).max(1.0)).max(1.0);
            let leg = from.at.distance(there) * winding;
            if leg > metres {
                return Location { at: from.at.move_towards(there, metres / winding), ..from };
            }
            (from, metres) = (Location { at: there, junction: next }, metres - leg);
        }
        Location { at: from.at.move_towards(to.at, metres), ..from }
    }

    pub fn usual_marches(&self, from: Point) -> Marches<'_> {
        let start = self.nearest(from);
        Marches { map: self, from, start, best: Cow::Borrowed(self.tree(start)) }
    }

    /// The marches that pass no barred junction. The one that he starts from is never barred.
    pub fn marches(&self, from: Point, barred: impl Fn(Point) -> bool) -> Marches<'_> {
        self.slowed_marches(from, |junction| if barred(junction) { f32::INFINITY } else { 0.0 })
    }

    /// The marches when each junction costs so many metres more.
    pub fn slowed_marches(&self, from: Point, delay: impl Fn(Point) -> f32) -> Marches<'_> {
        let (start, delays): (_, Vec<_>) =
            (self.nearest(from), self.junctions.iter().map(|junction| delay(junction.at)).collect());
        let links = |node: usize| self.links[node].iter().map(|link| (link.to, link.metres + delays[link.to]));
        Marches {
            map: self,
            from,
            start,
            best: Cow::Owned(spread(self.junctions.len(), [(start, 0.0)].into_iter(), links)),
        }
    }
}

impl Marches<'_> {
    /// Metres, as `RoadMap::metres` reckons them.
    pub fn to(&self, place: Point) -> f32 {
        self.map.wound(&self.best, Location { at: self.from, junction: self.start }, self.map.locate(place))
    }

    /// The junctions on the way, in order, each with the metres to it.
    pub fn road(&self, place: Point) -> Vec<(Junction, f32)> {
        let end = Some(self.map.nearest(place)).filter(|&end| self.best[end].0.is_finite());
        let back = std::iter::successors(end, |&node| self.best[node].1);
        let mut road: Vec<_> = back.map(|node| (self.map.junctions[node], self.best[node].0)).collect();
        road.reverse();
        road
    }

    /// The place on dry land that is so many metres along the way, or its end.
    pub fn along(&self, place: Point, metres: f32) -> Option<Point> {
        let stages = self.road(place).into_iter().filter(|(junction, _)| !junction.crossing);
        least(stages, |(_, gone)| (gone - metres).abs()).map(|(junction, _)| junction.at)
    }
}
