//! A commander stands where he can see and be found.

use crate::{
    journal::{mission::Sector, question::Sighting},
    rules::{Point, measure::least, ratings::AVERAGE, rulebook::FrontRules},
    terrain::Terrain,
};

/// Shares of his distance from the line by which he looks to either side, and further back or forward.
const AROUND: [(f32, f32); 7] =
    [(0.0, 0.0), (-0.3, 0.0), (0.3, 0.0), (0.0, -0.25), (0.0, 0.2), (-0.3, -0.25), (0.3, -0.25)];
/// Metres of height that it is worth to be out in the open, and to see the line.
const A_VIEW: f32 = 20.0;
/// The share of his distance that he will be out by before he moves.
const SETTLED: f32 = 0.45;
const STEPS_BACK: u8 = 5;

/// Metres behind his line: more for a greater command, and less for a braver man.
pub fn distance(rules: &FrontRules, men: f32, in_charge: bool, bravery: u8) -> f32 {
    let usual = (rules.viewpoint_per_root.0 * men.sqrt()).min(rules.furthest_viewpoint.0)
        * if in_charge { 1.0 } else { rules.subordinates_nearer };
    usual * (1.0 - rules.nearer_by_bravery * (f32::from(bravery) - f32::from(AVERAGE)))
}

/// Where he is to ride, if he should not stay where he was going.
pub fn choose<'a>(
    terrain: &Terrain,
    line: Sector,
    distance: f32,
    enemies: impl Iterator<Item = &'a Sighting> + Clone,
    present: Option<Point>,
) -> Option<Point> {
    let safe = |place: Point| enemies.clone().all(|enemy| enemy.fit <= 0.0 || enemy.at.distance(place) > distance);
    let back = |step: u8| line.shifted(0.0, -distance * (1.0 + SETTLED * f32::from(step)));
    // With the enemy behind him too, he keeps as clear as he can.
    let nearest = |place: &Sector| {
        let fit = enemies.clone().filter(|enemy| enemy.fit > 0.0);
        fit.map(|enemy| enemy.at.distance(place.at)).fold(f32::MAX, f32::min)
    };
    let steps = (0..STEPS_BACK).map(back);
    let behind = steps.clone().find(|place| safe(place.at)).or_else(|| least(steps, |place| -nearest(place)))?;
    if present.is_some_and(|place| place.distance(behind.at) < SETTLED * distance && safe(place)) {
        return None;
    }
    let places = AROUND.map(|(across, ahead)| terrain.footing(behind.point(across * distance, ahead * distance)));
    let blind = |place: Point| {
        [terrain.ground(place).shelters(), !terrain.in_sight(place, line.at), !safe(place)]
            .into_iter()
            .filter(|&fault| fault)
            .count()
    };
    least(places, |&place| A_VIEW * blind(place) as f32 - terrain.height(place))
}
