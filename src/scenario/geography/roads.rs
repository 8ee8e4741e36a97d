//! Roads of the period: between neighbouring towns and villages, by the easy ground.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, btree_map::Entry},
};

use super::{drainage::eased, grain::Grain};
use crate::{
    rules::{Point, measure::least},
    terrain::{
        grid::Grid,
        line::simplified,
        map::{Map, Road, Settlement, Village, smoothed},
    },
};

/// The slope that doubles the cost of a road.
const HARD_SLOPE: f32 = 0.06;
/// Metres of road that a bridge is worth: to begin, and for each metre of its span. A lane's builders pay more.
const BRIDGE: (f32, f32) = (1500.0, 40.0);
const LANES_PAY: f32 = 3.0;
/// Of the cost, where there is a road already; and how far the seed varies it.
const SHARED: f32 = 0.55;
const WINDS: f32 = 0.5;
/// Times the straight distance that a highway and a lane may cost, beyond which none is made.
const WORTH: [f32; 2] = [9.0, 3.2];
const MOST_BENDS: usize = 60;

struct Ground<'a> {
    heights: &'a Grid<f32>,
    /// For each metre; infinite on a lake or the sea.
    going: Grid<f32>,
    /// Metres of river.
    span: Grid<f32>,
    paved: Grid<bool>,
}

/// The pairs with no third place between them, the nearest first.
fn neighbours(places: &[&Village], furthest: f32) -> Vec<[Point; 2]> {
    let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| [places[one].at, places[other].at]));
    let clear = |[a, b]: &[Point; 2]| {
        a.distance(*b) < furthest && places.iter().all(|third| (third.at - *a).dot(third.at - *b) >= 0.0)
    };
    let mut pairs: Vec<_> = pairs.filter(clear).collect();
    pairs.sort_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
    pairs
}

impl Ground<'_> {
    /// A* over the lattice. Costs are positive, so their bits are in their order.
    fn way(&self, [from, to]: [Point; 2], lane: bool) -> Option<Vec<usize>> {
        let (lattice, most) = (self.heights, from.distance(to) * WORTH[usize::from(lane)]);
        let (start, goal, mut best) = (lattice.index(from), lattice.index(to), BTreeMap::new());
        let mut open = BinaryHeap::from([Reverse((0u32, 0u32, start, start))]);
        while let Some(Reverse((_, cost, here, before))) = open.pop() {
            let Entry::Vacant(unvisited) = best.entry(here) else { continue };
            unvisited.insert(before);
            if here == goal {
                return Some(
                    std::iter::successors(Some(goal), |each| Some(best[each]).filter(|before| before != each))
                        .collect(),
                );
            }
            for next in lattice.around(here).filter(|next| !best.contains_key(next)) {
                let length = lattice.point(here).distance(lattice.point(next));
                let slope = (lattice.values[next] - lattice.values[here]).abs() / length / HARD_SLOPE;
                let bridge = if self.span.values[next] > 0.0 && next != goal {
                    BRIDGE.0 + BRIDGE.1 * self.span.values[next]
                } else {
                    0.0
                };
                let step = match self.paved.values[next] {
                    true => length * SHARED,
                    false => {
                        length
                            * (if next == goal { 1.0 } else { self.going.values[next] }
                                + (slope * slope).min(2.0 * slope))
                            + bridge * if lane { LANES_PAY } else { 1.0 }
                    }
                };
                let cost = f32::from_bits(cost) + step;
                let hope = cost + SHARED * lattice.point(next).distance(to);
                open.extend((hope < most).then_some(Reverse((hope.to_bits(), cost.to_bits(), next, here))));
            }
        }
        None
    }

    /// The stretches of it that are not road already.
    fn lay(&mut self, ends: [Point; 2], lane: bool) -> Vec<Road> {
        let way = self.way(ends, lane).unwrap_or_default();
        let place = |index: usize| {
            ends.into_iter().find(|end| self.heights.index(*end) == index).unwrap_or(self.heights.point(index))
        };
        let mut stretches = vec![Vec::new()];
        for step in way.windows(2) {
            match stretches.last_mut().filter(|_| !(self.paved.values[step[0]] && self.paved.values[step[1]])) {
                Some(stretch) if stretch.is_empty() => stretch.extend([place(step[0]), place(step[1])]),
                Some(stretch) => stretch.push(place(step[1])),
                None => stretches.push(Vec::new()),
            }
        }
        way.iter().for_each(|&index| self.paved.values[index] = true);
        let road = |stretch: Vec<Point>| Road {
            through: simplified(&eased(&stretch), self.heights.cell * 0.35, MOST_BENDS),
            lane,
        };
        stretches.into_iter().filter(|stretch| !stretch.is_empty()).map(road).collect()
    }
}

/// To join the places that are `wanted` to those round them, and to the map's own roads. `beyond` are places off a
/// battlefield, which its highways make for.
pub fn laid(
    map: &Map,
    [heights, water]: [&Grid<f32>; 2],
    beyond: &[Point],
    wanted: impl Fn(Point) -> bool,
    grain: Grain,
) -> Vec<Road> {
    let noise = grain.noise(4, 6.0 * grain.cell);
    let going = heights.map(|index| {
        if *water.at(heights.point(index)) > 0.3 { f32::INFINITY } else { 1.0 + WINDS * noise(heights.point(index)) }
    });
    let mut span = heights.map(|_| 0.0f32);
    for river in map.rivers.iter().filter(|river| !river.stream) {
        span.stroke(
            &smoothed(&river.through, false, grain.cell),
            (grain.cell * 0.75).max(river.width.0 / 2.0),
            |span| *span = span.max(river.width.0),
        );
    }
    let mut paved = heights.map(|_| false);
    map.roads.iter().for_each(|road| paved.stroke(&road.through, grain.cell / 2.0, |paved| *paved = true));
    let mut ground = Ground { heights, going, span, paved };
    let exits: Vec<_> = beyond.iter().map(|&at| Village { name: String::new(), at, size: Settlement::Town }).collect();
    let chief = least(&map.villages, |village| village.at.distance(map.size / 2.0) / village.size.radius())
        .filter(|_| grain.battlefield);
    let towns: Vec<_> = map
        .villages
        .iter()
        .filter(|village| village.size == Settlement::Town || Some(*village) == chief)
        .chain(&exits)
        .collect();
    let on_the_field = |pair: &[Point; 2]| !pair.iter().all(|end| beyond.contains(end));
    let highways = neighbours(&towns, f32::MAX).into_iter().filter(on_the_field).map(|ends| (ends, false));
    let lanes = neighbours(&map.villages.iter().collect::<Vec<_>>(), 4.0 * grain.towns_apart)
        .into_iter()
        .map(|ends| (ends, true));
    let all = highways.chain(lanes).filter(|(ends, _)| ends.iter().any(|&end| wanted(end)));
    all.flat_map(|(ends, lane)| ground.lay(ends, lane)).collect()
}
