//! The network that routes run over: roads, crossings and a coarse lattice across the fields.

use std::{cmp::Reverse, collections::BinaryHeap, sync::OnceLock};

use super::{grid::Grid, landmarks::Landmarks};
use crate::rules::Point;

/// A column on the march will go this many times further to keep to a road.
pub const ROAD_PREFERENCE: f32 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    ByRoad,
    AcrossCountry,
}

#[derive(Clone, Copy)]
pub struct Way {
    pub to: u32,
    /// Its length, stretched by bad going.
    pub effort: f32,
    pub road: bool,
}

impl Way {
    pub fn cost(&self, travel: Travel) -> f32 {
        self.effort * if self.road || travel == Travel::AcrossCountry { 1.0 } else { ROAD_PREFERENCE }
    }
}

#[derive(Clone, Default)]
pub struct Ways {
    pub nodes: Vec<Point>,
    /// The first so many nodes are in the fields.
    pub fields: u32,
    /// Those from each node in turn, the ways to roads first.
    ways: Vec<Way>,
    /// For each node, where its ways start, where those to roads end, and where the rest do.
    spans: Vec<[u32; 3]>,
    pub nearby: Option<Grid<Vec<u32>>>,
    /// For each node, the first of all those that can be reached from it.
    pub islands: Vec<u32>,
    /// For each way of travelling, made when first wanted.
    pub landmarks: [OnceLock<Landmarks>; 2],
}

impl Ways {
    pub fn new(nodes: Vec<Point>, fields: u32, nearby: Grid<Vec<u32>>) -> Self {
        Self { nodes, fields, nearby: Some(nearby), ..Self::default() }
    }

    /// Takes the ways from each node.
    pub fn link(&mut self, ways: Vec<Vec<Way>>) {
        for mut from_one in ways {
            from_one.sort_by_key(|way| way.to < self.fields);
            let (first, to_roads) = (self.ways.len(), from_one.partition_point(|way| way.to >= self.fields));
            self.spans.push([0, to_roads, from_one.len()].map(|count| (first + count) as u32));
            self.ways.append(&mut from_one);
        }
        self.find_islands();
    }

    /// The ways from a node to others on roads, and all its ways.
    #[inline]
    pub fn from(&self, node: usize) -> Option<(&[Way], &[Way])> {
        let [first, to_roads, all] = self.spans.get(node)?.map(|index| index as usize);
        Some((&self.ways[first..to_roads], &self.ways[first..all]))
    }

    fn find_islands(&mut self) {
        self.islands = vec![u32::MAX; self.nodes.len()];
        for first in 0..self.nodes.len() as u32 {
            let mut open = vec![first];
            while let Some(node) = open.pop().map(|node| node as usize) {
                if self.islands[node] == u32::MAX {
                    self.islands[node] = first;
                    open.extend(self.links(node, Travel::ByRoad).map(|(next, _)| next as u32));
                }
            }
        }
    }

    /// The nodes next to one, each with the cost of going there.
    pub fn links(&self, node: usize, travel: Travel) -> impl Iterator<Item = (usize, f32)> {
        self.from(node).unwrap_or_default().1.iter().map(move |way| (way.to as usize, way.cost(travel)))
    }

    pub fn landmarks(&self, travel: Travel) -> &Landmarks {
        let links = |node| self.links(node, travel);
        self.landmarks[travel as usize].get_or_init(|| {
            Landmarks::of(&self.nodes, &self.islands, |from| spread(self.nodes.len(), [(from, 0.0)].into_iter(), links))
        })
    }

    pub fn around(&self, point: Point) -> impl Iterator<Item = u32> {
        self.nearby.iter().flat_map(move |grid| {
            let (column, row) = grid.locate(point);
            let columns = column.saturating_sub(1)..(column + 2).min(grid.columns);
            let rows = row.saturating_sub(1)..(row + 2).min(grid.rows);
            rows.flat_map(move |row| &grid.values[row * grid.columns..][columns.clone()]).flatten().copied()
        })
    }
}

/// Dijkstra's search from many starts at once. Each node gets its metres and the node before it.
pub fn spread<Links: Iterator<Item = (usize, f32)>>(
    nodes: usize,
    starts: impl Iterator<Item = (usize, f32)>,
    links: impl Fn(usize) -> Links,
) -> Vec<(f32, Option<usize>)> {
    let (mut best, mut open) = (vec![(f32::INFINITY, None); nodes], BinaryHeap::new());
    // Lengths are positive, so their bits are in their order.
    let key = |metres: f32, node: usize| Reverse(u64::from(metres.to_bits()) << u32::BITS | node as u64);
    for (node, metres) in starts {
        best[node].0 = metres;
        open.push(key(metres, node));
    }
    while let Some(Reverse(next)) = open.pop() {
        let (metres, node) = (f32::from_bits((next >> u32::BITS) as u32), next as u32 as usize);
        if metres > best[node].0 {
            continue;
        }
        for (next, length) in links(node) {
            if metres + length < best[next].0 {
                best[next] = (metres + length, Some(node));
                open.push(key(metres + length, next));
            }
        }
    }
    best
}
