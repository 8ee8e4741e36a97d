//! Which of today's places stand on a map of the period.

use super::{grain::Grain, survey::Site};
use crate::{
    rules::{
        Point,
        dice::{Dice, Purpose},
        measure::{FULL_CIRCLE, bearing, least},
    },
    scenario::text::{same_word, unused},
    terrain::{
        grid::Grid,
        map::{Settlement, Village},
    },
};

/// Times the least distance between villages: the emptiness that the seed puts a hamlet in, on a campaign's map and on a
/// battlefield, and how far from a village one on a battlefield is named for it.
const EMPTY: [f32; 2] = [2.2, 3.1];
const PARISH: f32 = 7.0;
/// The same, for the suburbs that stand for the villages that a great city has swallowed.
const SUBURBS_APART: f32 = 1.4;
/// Times its own breadth that a place may be moved, to get it out of the water.
const MOVED_BY: [f32; 5] = [0.0, 1.0, 2.0, 3.5, 6.0];

/// The greatest keep their places, and are towns if no greater town is near.
pub fn thinned(mut sites: Vec<Site>, grain: Grain, dry: impl Fn(Point, f32) -> bool) -> Vec<Village> {
    sites.sort_by_key(|site| std::cmp::Reverse(site.fame));
    let mut villages = Vec::<Village>::new();
    for site in sites.into_iter().filter(|site| (site.fame > 0 || !grain.battlefield) && !site.name.is_empty()) {
        let apart = grain.villages_apart * if site.fame > 0 { 1.0 } else { SUBURBS_APART };
        let within =
            |reach: f32, size| villages.iter().any(|other| other.size >= size && other.at.distance(site.at) < reach);
        let size = if site.size == Settlement::Town && within(grain.towns_apart, Settlement::Town) {
            Settlement::Village
        } else {
            site.size
        };
        let size = if grain.battlefield { size } else { size.max(Settlement::Village) };
        let breadth = size.radius().max(grain.fine_cell);
        let round = |by: f32| {
            (0..8u8).map(move |way| (site.at + bearing(f32::from(way) * FULL_CIRCLE / 8.0) * by * breadth).round())
        };
        let on_the_map = |at: Point| at.cmpgt(Point::splat(breadth)).all() && at.cmplt(grain.size - breadth).all();
        if on_the_map(site.at)
            && !within(apart, Settlement::Farm)
            && let Some(at) = MOVED_BY.into_iter().flat_map(round).find(|&at| on_the_map(at) && dry(at, breadth / 2.0))
        {
            let name = unused(&site.name, " ", |name| villages.iter().any(|other| same_word(&other.name, name)));
            villages.push(Village { name, at, size });
        }
    }
    villages
}

/// Where a source has left the country empty, the seed puts farms and hamlets, named for the nearest village.
pub fn add_hamlets(
    villages: &mut Vec<Village>,
    grain: Grain,
    dry: impl Fn(Point, f32) -> bool,
    mut invented: impl FnMut() -> String,
) {
    let apart = grain.villages_apart * EMPTY[usize::from(grain.battlefield)];
    let (parishes, known) = (Grid::new(grain.size, apart, ()), villages.len());
    let mut dice = Dice::new(grain.seed as u64, Purpose::Generating, [9, 0, 0]);
    for index in 0..parishes.values.len() {
        let at = (parishes.point(index) + Point::new(dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)) * apart).round();
        let (kind, size) = dice.choose([
            ("farm", if grain.battlefield { Settlement::Farm } else { Settlement::Hamlet }),
            ("mill", Settlement::Hamlet),
            ("inn", Settlement::Hamlet),
            ("chapel", Settlement::Hamlet),
        ]);
        let inside = at.cmpgt(Point::splat(size.radius())).all() && at.cmplt(grain.size - size.radius()).all();
        if inside && dry(at, size.radius()) && villages.iter().all(|other| other.at.distance(at) > apart * 0.8) {
            let taken = |name: &str| villages.iter().any(|other| same_word(&other.name, name));
            let name = match least(&villages[..known], |other| other.at.distance(at))
                .map(|parish| (parish.at, format!("{} {kind}", parish.name)))
            {
                None => invented(),
                Some((parish, name))
                    if grain.battlefield && (taken(&name) || parish.distance(at) > PARISH * grain.villages_apart) =>
                {
                    String::new()
                }
                Some((_, name)) => unused(&name, " ", taken),
            };
            villages.push(Village { name, at, size });
        }
    }
}
