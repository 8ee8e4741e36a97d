//! Reading the ground: what a line would have going for it, from the map alone.

use crate::{
    journal::{mission::Sector, question::LineRestsOn},
    rules::{Point, Rulebook, troops::Ground},
    terrain::Terrain,
};

/// Shares of its front at which a line is looked at.
const STATIONS: [f32; 7] = [-0.45, -0.3, -0.15, 0.0, 0.15, 0.3, 0.45];
/// Metres before a line: its own cover, the field of its muskets and canister, and the foot of its slope.
const COVER: [f32; 3] = [-80.0, 0.0, 80.0];
const FIELD_OF_FIRE: f32 = 400.0;
const APPROACH: f32 = 650.0;
/// Metres of rise past which a slope is no better.
const STEEP_ENOUGH: f32 = 30.0;
/// Metres from a line, for a farm or a village that belongs to it.
const OUTWORKS: f32 = 350.0;
/// The share of its front that gives a line its name.
const MOSTLY: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub line: Sector,
    /// Metres above the ground before it.
    pub rise: f32,
    /// Shares of its front.
    pub obstacle: f32,
    pub works: f32,
    pub strongpoints: u8,
}

impl Position {
    pub fn read(terrain: &Terrain, line: Sector) -> Self {
        let mean = |of: &dyn Fn(Point) -> f32| {
            STATIONS.iter().map(|share| of(terrain.within(line.point(share * line.frontage, 0.0)))).sum::<f32>()
                / STATIONS.len() as f32
        };
        let share = |test: &dyn Fn(Point) -> bool| mean(&|at| f32::from(u8::from(test(at))));
        let ahead = |at: Point, metres: f32| terrain.within(at + line.facing * metres);
        let in_works = |at: Point| {
            COVER.iter().any(|&metres| {
                matches!(terrain.ground(ahead(at, metres)), Ground::Breastwork | Ground::Redoubt | Ground::SunkenRoad)
            })
        };
        let houses = terrain
            .map
            .villages
            .iter()
            .filter(|village| line.spans(village.at, 0.0) && line.ahead(village.at).abs() < OUTWORKS);
        Self {
            line,
            rise: mean(&|at| {
                (terrain.height(at) - terrain.height(ahead(at, APPROACH))).clamp(-STEEP_ENOUGH, STEEP_ENOUGH)
            }),
            obstacle: share(&|at| {
                terrain.water_between(at, ahead(at, FIELD_OF_FIRE)) || !terrain.firm(at, ahead(at, FIELD_OF_FIRE))
            }),
            works: share(&in_works),
            strongpoints: houses.count() as u8,
        }
    }

    /// How many men one defender is worth on it.
    pub fn worth(&self, rules: &Rulebook) -> f32 {
        let rules = &rules.front;
        let houses = (f32::from(self.strongpoints) * OUTWORKS / self.line.frontage.max(OUTWORKS)).min(1.0);
        1.0 + self.rise.max(0.0) * rules.worth_of_a_metre
            + self.obstacle * rules.worth_of_water
            + self.works.max(houses) * rules.worth_of_walls
    }

    pub fn rests_on(&self, rules: &Rulebook) -> LineRestsOn {
        match () {
            _ if self.obstacle > MOSTLY => LineRestsOn::River,
            _ if self.rise > rules.drill.a_ridge => LineRestsOn::Ridge,
            _ if self.strongpoints > 0 => LineRestsOn::Villages,
            _ => LineRestsOn::Open,
        }
    }
}
