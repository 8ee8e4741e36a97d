//! Which province each piece of land belongs to, and which provinces touch.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastnoise_lite::FastNoiseLite;

use super::{scenario::format::War, state::ProvinceId};
use crate::{
    rules::Point,
    scenario::geography::world::cover,
    terrain::{grid::Grid, map::smoothed},
};

const CELLS: f32 = 70_000.0;
/// Metres: that a river puts between its banks, so that borders tend to follow it; and of a border's windings.
const A_RIVER: f32 = 9000.0;
const WINDINGS: f32 = 14_000.0;
/// Metres of border that an army can cross by.
const SHORTEST_BORDER: f32 = 6000.0;

pub struct Land {
    /// Nothing on water and in the wilds.
    pub provinces: Grid<Option<ProvinceId>>,
    pub water: Grid<f32>,
    neighbours: Vec<Vec<ProvinceId>>,
}

impl Land {
    pub fn of(war: &War) -> Self {
        let (map, cell) = (&war.map, (war.map.size.element_product() / CELLS).sqrt());
        let water = cover(&map.lakes, Grid::new(map.size, cell, 0.0));
        let mut noise = FastNoiseLite::with_seed(map.seed);
        noise.set_frequency(Some(1.0 / WINDINGS));
        let mut going = water.map(|index| 1.0 + 0.6 * noise.get_noise_2d(water.point(index).x, water.point(index).y));
        for river in map.rivers.iter().filter(|river| !river.stream) {
            going.stroke(&smoothed(&river.through, false, cell), 0.75 * cell, |going| {
                *going = 1.0 + A_RIVER / cell / 1.5
            });
        }
        let towns = war.provinces.iter().zip(0..).map(|(province, id)| (province.at, Some(ProvinceId(id))));
        let seats = towns.chain(war.wilds.iter().map(|&at| (at, None)));
        let mut open: BinaryHeap<_> = seats.map(|(at, id)| Reverse((0u32, water.index(at), id))).collect();
        let (mut provinces, mut reached) = (water.map(|_| None), water.map(|_| false));
        while let Some(Reverse((metres, index, id))) = open.pop() {
            if std::mem::replace(&mut reached.values[index], true) {
                continue;
            }
            provinces.values[index] = id;
            for near in water.around(index).filter(|&near| !reached.values[near] && water.values[near] < 0.5) {
                let step = water.point(near).distance(water.point(index)) * going.values[near];
                open.push(Reverse((metres + step as u32, near, id)));
            }
        }
        let count = war.provinces.len();
        let mut borders = vec![vec![0.0; count]; count];
        for index in 0..provinces.values.len() - provinces.columns {
            for near in [index + provinces.columns]
                .into_iter()
                .chain(Some(index + 1).filter(|next| next % provinces.columns > 0))
            {
                if let Some((one, other)) = provinces.values[index].zip(provinces.values[near]).filter(|(a, b)| a != b)
                {
                    borders[one.index()][other.index()] += cell;
                    borders[other.index()][one.index()] += cell;
                }
            }
        }
        let long = |row: &Vec<f32>| {
            (0..count as u32).map(ProvinceId).filter(|id| row[id.index()] >= SHORTEST_BORDER).collect()
        };
        Self { neighbours: borders.iter().map(long).collect(), provinces, water }
    }

    pub fn neighbours(&self, of: ProvinceId) -> impl Iterator<Item = ProvinceId> + Clone {
        self.neighbours[of.index()].iter().copied()
    }

    /// Whether an army could march from one to the other.
    pub fn joins(&self, from: ProvinceId, to: ProvinceId) -> bool {
        pathfinding::prelude::bfs(&from, |&id| self.neighbours(id), |&id| id == to).is_some()
    }

    pub fn province_at(&self, at: Point) -> Option<ProvinceId> {
        *self.provinces.at(at)
    }
}
