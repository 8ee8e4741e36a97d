//! The country as a staff sees it: junctions, and the marches between them.

use super::{
    grid::Grid,
    map::Settlement,
    surface::Terrain,
    ways::{Travel, spread},
};
use crate::rules::{Point, measure::least, rulebook::SupplyRules};

/// Metres. Where no village is so near, a crossroads of field tracks stands in for one.
const EMPTY_COUNTRY: f32 = 12_000.0;

#[derive(Clone, Copy, Debug)]
pub struct Junction {
    pub at: Point,
    /// It is a bridge or a ford.
    pub crossing: bool,
}

#[derive(Clone, Default)]
pub struct RoadMap {
    pub junctions: Vec<Junction>,
    /// For each junction, its neighbours and the metres of marching to them.
    links: Vec<Vec<(usize, f32)>>,
}

/// The marches from one place to everywhere else.
pub struct Marches<'a> {
    map: &'a RoadMap,
    pub from: Point,
    /// The junction nearest to it.
    start: usize,
    /// For each junction, the metres to it and the junction before.
    best: Vec<(f32, Option<usize>)>,
}

fn junctions(terrain: &Terrain) -> Vec<Junction> {
    let villages = terrain.map.villages.iter().filter(|village| village.size > Settlement::Farm);
    let mut all: Vec<_> = villages.map(|village| Junction { at: village.at, crossing: false }).collect();
    all.extend(terrain.crossings.iter().map(|crossing| Junction { at: crossing.at, crossing: true }));
    let lattice = Grid::new(terrain.map.size, EMPTY_COUNTRY, ());
    for at in (0..lattice.values.len()).map(|index| terrain.footing(lattice.point(index))) {
        if all.iter().all(|junction| junction.at.distance(at) > EMPTY_COUNTRY) {
            all.push(Junction { at, crossing: false });
        }
    }
    all
}

impl RoadMap {
    /// Each of the terrain's ways belongs to the junction that is nearest by it. Two junctions are linked where their ways meet.
    pub(super) fn of(terrain: &Terrain) -> Self {
        let (network, junctions) = (&terrain.ways, junctions(terrain));
        let ways = |node: usize| network.links(node, Travel::ByRoad);
        let mut owners = vec![None; network.nodes.len()];
        for (index, junction) in junctions.iter().enumerate() {
            let free = network.around(junction.at).map(|node| node as usize).filter(|&node| owners[node].is_none());
            if let Some(node) = least(free, |&node| network.nodes[node].distance(junction.at)) {
                owners[node] = Some(index);
            }
        }
        let seats = (0..owners.len()).filter(|&node| owners[node].is_some()).map(|node| (node, 0.0));
        let best = spread(owners.len(), seats, ways);
        let seat = |node| std::iter::successors(Some(node), |&node: &usize| best[node].1).last();
        let owners: Vec<_> = (0..owners.len()).map(|node| owners[seat(node)?]).collect();
        let mut links = vec![Vec::<(usize, f32)>::new(); junctions.len()];
        for (node, owner) in owners.iter().enumerate().filter_map(|(node, owner)| Some((node, (*owner)?))) {
            for (next, length) in ways(node) {
                let Some(other) = owners[next].filter(|&other| other != owner) else { continue };
                let metres = best[node].0 + length + best[next].0;
                match links[owner].iter_mut().find(|(known, _)| *known == other) {
                    Some(link) => link.1 = link.1.min(metres),
                    None => links[owner].push((other, metres)),
                }
            }
        }
        Self { junctions, links }
    }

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

    /// The marches that pass no barred junction. The one that he starts from is never barred.
    pub fn marches(&self, from: Point, barred: impl Fn(Point) -> bool) -> Marches<'_> {
        self.slowed_marches(from, |junction| if barred(junction) { f32::INFINITY } else { 0.0 })
    }

    /// The marches when each junction costs so many metres more.
    pub fn slowed_marches(&self, from: Point, delay: impl Fn(Point) -> f32) -> Marches<'_> {
        let (start, delays): (_, Vec<_>) =
            (self.nearest(from), self.junctions.iter().map(|junction| delay(junction.at)).collect());
        let links = |node: usize| self.links[node].iter().map(|&(next, metres)| (next, metres + delays[next]));
        Marches { map: self, from, start, best: spread(self.junctions.len(), [(start, 0.0)].into_iter(), links) }
    }
}

impl Marches<'_> {
    /// Metres: as the crow flies, and as much again as the roads wind. Infinite if there is no way.
    pub fn to(&self, place: Point) -> f32 {
        let (start, end) = (self.start, self.map.nearest(place));
        let winding = self.best[end].0 - self.map.junctions[start].at.distance(self.map.junctions[end].at);
        self.from.distance(place) + winding.max(0.0)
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

impl Terrain {
    /// Only campaigns ask for it, so it is made when first wanted.
    pub fn road_map(&self) -> &RoadMap {
        self.road_map.get_or_init(|| RoadMap::of(self))
    }

    /// Whether wagons can get from one place to another past the barred junctions, by a road that is not too far round.
    pub fn line_is_open(
        &self,
        rules: &SupplyRules,
        (from, to): (Point, Point),
        barred: impl Fn(Point) -> bool,
    ) -> bool {
        let map = self.road_map();
        let usual = map.marches(from, |_| false);
        let clear = usual.road(to).iter().skip(1).all(|(junction, _)| !barred(junction.at));
        let metres = if clear { usual.to(to) } else { map.marches(from, barred).to(to) };
        metres <= usual.to(to) * rules.way_round + rules.longest_detour.0
    }
}
