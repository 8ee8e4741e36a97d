//! The least that a journey can cost, from what both its ends cost to reach from the edges of the map. It knows of
//! rivers and winding roads, as the crow's flight does not, and so keeps a search from wandering.

use glam::Vec4;

use crate::rules::{
    Point,
    measure::{bearing, least},
};

/// A cost for each of eight landmarks, as two vectors.
type Costs = [Vec4; 2];

#[derive(Clone)]
pub struct Landmarks(Vec<Costs>);

/// The costs between which a goal lies, from each landmark.
pub struct Goal<'a> {
    landmarks: &'a Landmarks,
    beyond: Costs,
    short: Costs,
}

impl Landmarks {
    /// `spread` gives the cost of every node from one.
    pub fn of<T>(nodes: &[Point], islands: &[u32], spread: impl Fn(usize) -> Vec<(f32, T)>) -> Self {
        let mut sizes = vec![0.0; nodes.len()];
        islands.iter().for_each(|&island| sizes[island as usize] += 1.0);
        let mainland = least(islands, |&&island| -sizes[island as usize]);
        let mut costs = vec![Costs::default(); nodes.len()];
        for mark in 0..8 {
            let outward = bearing(45.0 * mark as f32);
            let ashore = (0..nodes.len()).filter(|&node| Some(&islands[node]) == mainland);
            let edge = least(ashore, |&node| -nodes[node].dot(outward));
            for (costs, (cost, _)) in costs.iter_mut().zip(edge.map(&spread).unwrap_or_default()) {
                costs[mark / 4][mark % 4] = if cost.is_finite() { cost } else { 0.0 };
            }
        }
        Self(costs)
    }

    /// A goal that is reached from any of some nodes, each at a further cost.
    pub fn goal(&self, exits: impl Iterator<Item = (u32, f32)>) -> Goal<'_> {
        let mut goal = Goal { landmarks: self, beyond: [Vec4::MAX; 2], short: [Vec4::MIN; 2] };
        for (node, further) in exits {
            for (half, &costs) in self.0[node as usize].iter().enumerate() {
                goal.beyond[half] = goal.beyond[half].min(costs + further);
                goal.short[half] = goal.short[half].max(costs - further);
            }
        }
        goal
    }
}

impl Goal<'_> {
    #[inline]
    pub fn at_least_from(&self, node: u32) -> f32 {
        let bound = |costs: &Costs, half: usize| (self.beyond[half] - costs[half]).max(costs[half] - self.short[half]);
        self.landmarks.0.get(node as usize).map_or(0.0, |costs| bound(costs, 0).max(bound(costs, 1)).max_element())
    }
}
