//! One square of the ground, and a place where a river can be crossed.

use crate::rules::{
    Point, Rulebook,
    troops::{Arm, Formation, Ground},
};

/// A bridge or a ford.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub at: Point,
    /// The direction of travel over it.
    pub across: Point,
    pub span: f32,
    pub ford: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub ground: Ground,
    pub road: bool,
    pub cliff: bool,
    /// An index into `Terrain::crossings`.
    pub crossing: Option<u16>,
}

impl Cell {
    /// Deep water or a cliff. Nobody forms here, though a bridge or a road may take a column over.
    pub fn is_a_barrier(self) -> bool {
        self.ground == Ground::River || self.cliff
    }

    pub fn passable(self) -> bool {
        if self.ground == Ground::River { self.crossing.is_some() } else { !self.cliff || self.road }
    }

    /// The share of their pace over open ground that such troops keep here.
    pub fn going(self, rules: &Rulebook, arm: Arm, formation: Formation) -> f32 {
        let mounted = match self.ground {
            _ if arm == Arm::Foot => 1.0,
            Ground::Wood => rules.marching.mounted_in_woods,
            Ground::Marsh => rules.marching.mounted_in_marsh,
            Ground::SunkenRoad | Ground::Escarpment => rules.marching.mounted_over_banks,
            _ => 1.0,
        };
        match formation {
            Formation::March if self.road => rules.marching.road,
            // A column of attack is too wide for a cutting, and must take its banks.
            Formation::Column if self.road && self.ground != Ground::SunkenRoad => 1.0,
            _ => rules.ground.of(self.ground).pace * mounted,
        }
    }
}
