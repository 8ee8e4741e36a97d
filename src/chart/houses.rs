//! Where the houses of a village stand.

use super::{scatter::scatter, ways::Ribbon};
use crate::{
    rules::{
        Point,
        measure::{bearing, least, nearest_on_segment, toward},
    },
    terrain::map::{Settlement, Village},
};

/// Its middle, and half its length and breadth.
pub struct House {
    pub at: Point,
    pub along: Point,
    pub across: Point,
}

impl House {
    /// In metres, unless it is drawn larger so as to be seen.
    pub const SIZE: f32 = 11.0;
}

/// A village grows with its houses.
fn radius_and_key(village: &Village, house: f32) -> (f32, i32) {
    let least = house * (1.2 + f32::from(village.size as u8) * 1.15);
    (village.size.radius().max(least), village.at.x as i32 ^ village.at.y as i32)
}

pub fn farm_walls(farm: &Village, house: f32) -> [Point; 4] {
    let (radius, key) = radius_and_key(farm, house);
    let along = bearing(scatter(key, 0, 0) * 90.0);
    [along, along.perp(), -along, -along.perp()].map(|way| farm.at + (way + way.perp()) * (radius * 0.55))
}

/// They line the roads, and fill in behind them.
pub fn houses(village: &Village, ways: &[Ribbon], house: f32) -> Vec<House> {
    let ((radius, key), farm) = (radius_and_key(village, house), village.size == Settlement::Farm);
    let pieces = ways.iter().flat_map(|(line, width)| line.windows(2).map(move |piece| (piece[0], piece[1], *width)));
    let streets: Vec<_> = pieces
        .filter(|(from, to, _)| nearest_on_segment(*from, *to, village.at).distance(village.at) < radius + 60.0)
        .collect();
    let (houses_deep, mut built) = (radius / house, Vec::<House>::new());
    for n in 0..if farm { 9 } else { ((houses_deep * houses_deep * 1.6) as i32).clamp(10, 700) } {
        let reach = if farm { radius * 0.45 } else { radius };
        let at = village.at + bearing(scatter(key, n, 1) * 360.0) * reach * libm::powf(scatter(key, n, 2), 0.7);
        let apart =
            |(from, to, width): &(Point, Point, f32)| nearest_on_segment(*from, *to, at).distance(at) - width / 2.0;
        let street = least(&streets, |street| apart(street));
        let clearance = street.map_or(house * 2.0, apart);
        let wanted = clearance < house * 3.2 || scatter(key, n, 3) < 0.45;
        if wanted && clearance > house * 0.75 && built.iter().all(|other| other.at.distance(at) > house * 2.05) {
            let along = street.map_or(bearing(scatter(key, 0, 0) * 90.0), |(from, to, _)| toward(*from, *to));
            let along = along.rotate(bearing(90.0 + 24.0 * (scatter(key, n, 4) - 0.5)))
                * house
                * (0.7 + 0.35 * scatter(key, n, 5));
            built.push(House { at, along, across: along.perp().normalize_or_zero() * house * 0.55 });
        }
    }
    built
}
