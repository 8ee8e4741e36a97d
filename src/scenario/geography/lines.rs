//! Surveyed rivers and roads, as a map can hold them: joined, cut to it and thinned.

use std::collections::BTreeMap;

use super::{
    grain::Grain,
    survey::{Course, joined},
};
use crate::{
    rules::{Metres, Point},
    terrain::{
        line::{length, simplified},
        map::{MOST_CORNERS, River, Road},
    },
};

/// Of the rivers, and of the roads, with their points.
const MOST_LINES: usize = 2000;
const MOST_POINTS: usize = 18_000;
/// Metres, where nothing gives a width; and the width under which a river can be waded.
const RIVER: f32 = 20.0;
const STREAM: f32 = 4.0;
const WADED: f32 = 10.0;

fn thinned(lines: Vec<Vec<Point>>, grain: Grain) -> impl Iterator<Item = Vec<Point>> {
    let parts = joined(lines).into_iter().flat_map(move |line| grain.on_the_map(&line));
    parts.map(move |line| simplified(&line, grain.fine_cell * if grain.battlefield { 1.0 } else { 0.6 }, MOST_CORNERS))
}

pub fn rivers(courses: Vec<Course>, grain: Grain, remarks: &mut Vec<String>) -> Vec<River> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for Course { name, through, width, stream } in courses {
        alike.entry((name, width.unwrap_or(if stream { STREAM } else { RIVER }).to_bits())).or_default().push(through);
    }
    let whole = |((name, width), lines): ((String, u32), _)| {
        let width = f32::from_bits(width);
        thinned(lines, grain).map(move |through| River {
            name: name.clone(),
            through,
            width: Metres(width),
            stream: width < WADED,
        })
    };
    let all = alike.into_iter().flat_map(whole).filter(|river| !river.stream || length(&river.through) > grain.valley);
    greatest(all.collect(), |river| (river.stream, &river.through), "rivers and streams", remarks)
}

pub fn roads(surveyed: &[Road], grain: Grain, remarks: &mut Vec<String>) -> Vec<Road> {
    let of = |lane: bool| {
        let lines = surveyed.iter().filter(|road| road.lane == lane).map(|road| road.through.clone()).collect();
        thinned(lines, grain).map(move |through| Road { through, lane })
    };
    let all = of(false).chain(of(true)).filter(|road| length(&road.through) > grain.smallest_tract);
    greatest(all.collect(), |road| (road.lane, &road.through), "roads", remarks)
}

/// As many as a map may have: the longest first, and the lesser kind last.
fn greatest<T>(
    mut all: Vec<T>,
    parts: impl Fn(&T) -> (bool, &[Point]),
    what: &str,
    remarks: &mut Vec<String>,
) -> Vec<T> {
    all.sort_by_cached_key(|each| (parts(each).0, std::cmp::Reverse(length(parts(each).1).to_bits())));
    let points = all.iter().scan(0, |points, each| {
        *points += parts(each).1.len();
        Some(*points)
    });
    let kept = points.take(MOST_LINES).take_while(|points| *points <= MOST_POINTS).count();
    remarks.extend(
        (kept < all.len()).then(|| format!("the {} least of the {what} are more than a map holds", all.len() - kept)),
    );
    all.truncate(kept);
    all
}
