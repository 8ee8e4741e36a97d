//! Lays the network of ways over the ground.

use super::{
    grid::Grid,
    map::smoothed,
    surface::Terrain,
    ways::{Way, Ways},
};
use crate::rules::{
    Rulebook,
    troops::{Arm, Formation},
};

pub fn survey(terrain: &Terrain, rules: &Rulebook) -> Ways {
    let spacing = terrain.cells.cell * 9.0;
    let mut nearby = Grid::new(terrain.map.size, spacing, Vec::new());
    let mut nodes: Vec<_> = (0..nearby.values.len()).map(|index| terrain.footing(nearby.point(index))).collect();
    let fields = nodes.len();
    let mut chains = Vec::new();
    let roads = terrain.map.all_roads().map(|road| smoothed(road, false, spacing / 2.5));
    let crossings = terrain.crossings.iter().map(|crossing| {
        let reach = crossing.across * (crossing.span / 2.0 + terrain.cells.cell * 2.0);
        vec![crossing.at - reach, crossing.at + reach]
    });
    for chain in roads.chain(crossings) {
        chains.extend((nodes.len()..).zip(1..chain.len()).map(|(node, _)| (node, node + 1)));
        nodes.extend(chain.into_iter().map(|point| terrain.within(point)));
    }
    for (node, &point) in nodes.iter().enumerate() {
        let index = nearby.index(point);
        nearby.values[index].push(node as u32);
    }
    let mut network = Ways::new(nodes, fields as u32, nearby);
    let mut links = Vec::new();
    for (from, &point) in network.nodes.iter().enumerate() {
        for to in network.around(point).map(|to| to as usize).filter(|&to| to > from) {
            let (other, off_road) = (network.nodes[to], to < fields);
            let length = point.distance(other);
            if length < spacing * if off_road { 1.5 } else { 0.75 } && terrain.dry(point, other) {
                let going =
                    |share| terrain.cell(point.lerp(other, share)).going(rules, Arm::Foot, Formation::Line).max(0.05);
                let effort = length * [0.1, 0.3, 0.5, 0.7, 0.9].iter().map(|&s| 0.2 / going(s)).sum::<f32>();
                links.push((from, to, effort + terrain.detour_worth(point, other), false));
            }
        }
    }
    for (from, to) in chains.into_iter().filter(|&(a, b)| terrain.walkable(network.nodes[a], network.nodes[b])) {
        links.push((from, to, network.nodes[from].distance(network.nodes[to]), true));
    }
    let mut ways = vec![Vec::new(); network.nodes.len()];
    for (from, to, effort, road) in links {
        ways[from].push(Way { to: to as u32, effort, road });
        ways[to].push(Way { to: from as u32, effort, road });
    }
    network.link(ways);
    network
}
