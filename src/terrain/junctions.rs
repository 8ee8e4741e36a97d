//! Makes the road map of a terrain.

use super::{
    grid::Grid,
    map::Settlement,
    road_map::{Junction, Link, RoadMap},
    surface::Terrain,
    ways::{Travel, spread},
};
use crate::rules::{Point, measure::least, rulebook::SupplyRules};

/// Metres. Where no village is so near, a crossroads of field tracks stands in for one.
const EMPTY_COUNTRY: f32 = 12_000.0;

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
        let usual = map.usual_marches(from);
        let clear = usual.road(to).iter().skip(1).all(|(junction, _)| !barred(junction.at));
        let metres = if clear { usual.to(to) } else { map.marches(from, barred).to(to) };
        metres <= usual.to(to) * rules.way_round + rules.longest_detour.0
    }
}

impl RoadMap {
    /// Each of the terrain's ways belongs to the junction that is nearest by it. Two junctions are linked where their ways meet.
    fn of(terrain: &Terrain) -> Self {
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
        let mut links = vec![Vec::<Link>::new(); junctions.len()];
        for (node, owner) in owners.iter().enumerate().filter_map(|(node, owner)| Some((node, (*owner)?))) {
            for (next, length) in ways(node) {
                let Some(other) = owners[next].filter(|&other| other != owner) else { continue };
                let metres = best[node].0 + length + best[next].0;
                let link = Link { to: other, metres, border: [node as u32, next as u32] };
                match links[owner].iter_mut().find(|known| known.to == other) {
                    Some(known) => *known = if metres < known.metres { link } else { *known },
                    None => links[owner].push(link),
                }
            }
        }
        let narrow = |index: Option<usize>| index.map(|index| index as u32);
        let (owners, inward) =
            (owners.into_iter().map(narrow).collect(), best.iter().map(|node| narrow(node.1)).collect());
        Self { usual: vec![Default::default(); junctions.len()], junctions, links, owners, inward }
    }
}
