//! Where two armies stand on ground that was not made for them.

use crate::{
    rules::{
        Point, Rulebook,
        measure::{FULL_CIRCLE, bearing, least, toward},
        troops::Ground,
    },
    scenario::format::{Scenario, Side},
    terrain::{
        Terrain, Travel,
        map::{Map, Settlement},
    },
};

/// The ways that a battle may face, and the places each way across the map that are tried for its middle.
const WAYS: u8 = 24;
const TRIES: u8 = 15;
/// Metres behind his front that an army likes, and before it over which a ridge is measured.
const DEPTH: f32 = 1300.0;
const SLOPE: f32 = 450.0;
/// Metres between the fronts, and behind each, on a field with no room for more; and the steps down to those.
const LEAST_GAP: f32 = 1100.0;
const LEAST_DEPTH: f32 = 700.0;
const SQUEEZES: u8 = 4;
/// What counts as much as a metre of ridge: metres off the middle of the map, and shares of the field under water and wood.
const OFF_CENTRE: f32 = 250.0;
const WET: f32 = 900.0;
const WOODED: f32 = 55.0;
/// Metres of ridge beyond which it is no better a battlefield.
const HIGH_ENOUGH: f32 = 30.0;
/// Metres between the capitals of a campaign, at best, and the share of the map's breadth that they may be.
const CAPITALS_APART: f32 = 120_000.0;
const OF_THE_MAP: f32 = 0.7;

/// The places that are tried for capitals, at the least.
const FEWEST_SEATS: usize = 4;
/// The nearest villages that are tried for a man who is cut off, and then the steps toward his objective.
const REFUGES: u8 = 12;

pub fn terrain_of(map: &Map) -> Terrain {
    Terrain::new(map, Rulebook::standard())
}

/// Whether armies of this frontage can be drawn up on a map at all.
pub fn has_room(size: Point, frontage: f32) -> bool {
    let needed = Point::new(LEAST_GAP + 2.0 * LEAST_DEPTH, frontage) + 1.0;
    needed.cmplt(size).all() || needed.perp().abs().cmplt(size).all()
}

/// The middles of the two fronts. The second is on a ridge if it is to be held, and both are on dry, open ground. On a
/// small map they stand closer.
pub fn fronts(terrain: &Terrain, gap: f32, frontage: f32, held: bool) -> Option<[Point; 2]> {
    (0..=SQUEEZES).map(|step| f32::from(step) / f32::from(SQUEEZES)).find_map(|tight| {
        fronts_apart(terrain, [gap + (LEAST_GAP - gap) * tight, DEPTH + (LEAST_DEPTH - DEPTH) * tight], frontage, held)
    })
}

fn fronts_apart(terrain: &Terrain, [gap, depth]: [f32; 2], frontage: f32, held: bool) -> Option<[Point; 2]> {
    let size = terrain.map.size;
    let lattice = |count: u8| (0..count).map(move |step| (f32::from(step) + 0.5) / f32::from(count));
    let middles = lattice(TRIES).flat_map(|x| lattice(TRIES).map(move |y| size * Point::new(x, y)));
    let all = middles
        .flat_map(|middle| (0..WAYS).map(move |way| (middle, bearing(f32::from(way) * FULL_CIRCLE / f32::from(WAYS)))));
    let worth = |(middle, way): (Point, Point)| {
        let at = |across: f32, along: f32| middle + way.perp() * (across - 0.5) * frontage + way * along;
        let corners =
            [0.0, 1.0].into_iter().flat_map(|across| [-1.0, 1.0].map(|end| at(across, end * (gap / 2.0 + depth))));
        corners.into_iter().all(|corner| terrain.map.holds(corner)).then_some(())?;
        let field = || {
            lattice(9).flat_map(|across| lattice(15).map(move |along| at(across, (along - 0.5) * (gap + 2.0 * depth))))
        };
        let share = |ground| field().filter(|&point| terrain.ground(point) == ground).count() as f32 / (9.0 * 15.0);
        let crest = |across| {
            let [foot, top, behind] = [-SLOPE, 0.0, SLOPE].map(|off| terrain.height(at(across, gap / 2.0 + off)));
            (top - foot).min(HIGH_ENOUGH) + (top - behind).min(0.0)
        };
        let ridge = if held { lattice(9).map(crest).sum::<f32>() / 9.0 } else { 0.0 };
        let worth = ridge
            - WET * share(Ground::River)
            - WOODED * share(Ground::Wood)
            - middle.distance(size / 2.0) / OFF_CENTRE;
        Some((worth, [-0.5, 0.5].map(|side| middle + way * gap * side)))
    };
    least(all.filter_map(worth), |(worth, _)| -worth).map(|(_, fronts)| fronts)
}

/// The villages that can be marched to from the greatest body of land, and the two of them that are to be the capitals.
pub fn capitals(terrain: &Terrain) -> Option<(Vec<usize>, [usize; 2])> {
    let (map, middle) = (&terrain.map, terrain.map.size / 2.0);
    let reached = |from: Point| {
        let marches = terrain.road_map().usual_marches(from);
        (0..map.villages.len()).filter(|&index| marches.to(map.villages[index].at).is_finite()).collect::<Vec<_>>()
    };
    let (mut mainland, mut left) = (Vec::new(), Vec::from_iter(0..map.villages.len()));
    while left.len() > mainland.len() {
        let land = reached(map.villages[left.remove(0)].at);
        left.retain(|index| !land.contains(index));
        mainland = if land.len() > mainland.len() { land } else { mainland };
    }
    // Where there are few towns, the greatest villages serve.
    let is_a_seat =
        |&(rank, index): &(usize, usize)| map.villages[index].size == Settlement::Town || rank < FEWEST_SEATS;
    let towns = || mainland.iter().copied().enumerate().filter(is_a_seat).map(|(_, index)| index);
    let fault = |&[one, other]: &[usize; 2]| {
        let [a, b] = [one, other].map(|index| map.villages[index].at);
        let apart = CAPITALS_APART.min(OF_THE_MAP * (map.size / toward(a, b).abs()).min_element());
        let at_sea = (0..=20u8)
            .flat_map(|step| [-0.15, 0.0, 0.15].map(|aside| a.lerp(b, f32::from(step) / 20.0) + (b - a).perp() * aside))
            .filter(|&at| terrain.ground(at) == Ground::River)
            .count();
        // The villages are listed with the greatest first.
        (a.distance(b) - apart).abs()
            + 1.5 * a.midpoint(b).distance(middle)
            + (one + other) as f32 * 700.0
            + at_sea as f32 * 7000.0
    };
    let pairs = towns()
        .flat_map(|one| towns().map(move |other| [one, other]))
        .filter(|[one, other]| map.villages[*one].at.x < map.villages[*other].at.x);
    least(pairs, fault).map(|pair| (mainland.clone(), pair))
}

/// The nearest whole metre that is in no river, and outside every lake as it is written.
pub fn ashore(terrain: &Terrain, at: Point) -> Option<Point> {
    let rings = (0..60u8).flat_map(|ring| {
        (0..8u8).map(move |way| at + bearing(f32::from(way) * FULL_CIRCLE / 8.0) * 60.0 * f32::from(ring))
    });
    let dry = |&point: &Point| terrain.ground(point) != Ground::River && !terrain.map.is_in_a_lake(point);
    rings.map(|point| terrain.within(point).round()).find(dry)
}

/// Nobody is left in a river, off the map, or with no way to his objective.
pub fn find_footing(scenario: &mut Scenario, terrain: &Terrain) {
    let dry = |at: Point| ashore(terrain, at).unwrap_or(at);
    for Side { officers, aim, .. } in &mut scenario.sides {
        let goal = terrain.footing(aim.place().on(&scenario.map).unwrap_or_default());
        let leads =
            |at: &Point| terrain.dry(*at, goal) || terrain.route(*at, goal, Travel::AcrossCountry, &[]).is_some();
        for at in officers.iter_mut().filter_map(|officer| officer.at.as_mut()) {
            let mut villages: Vec<_> = scenario.map.villages.iter().map(|village| village.at).collect();
            villages.sort_by(|a, b| a.distance(*at).total_cmp(&b.distance(*at)));
            let nearer = (1..=REFUGES).map(|step| at.lerp(goal, f32::from(step) / f32::from(REFUGES)));
            let refuges = std::iter::once(*at).chain(villages).take(REFUGES.into()).chain(nearer);
            *at = refuges.map(dry).find(leads).unwrap_or(*at);
        }
    }
}
