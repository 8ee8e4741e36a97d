//! A survey's rivers get their widths, and the atlas's carry on where they stop.

use std::collections::BTreeMap;

use super::{
    grain::Grain,
    survey::{Area, Course, Survey, Window},
};
use crate::{
    rules::{
        Point,
        measure::{least, meeting, toward},
    },
    terrain::line::{evenly, length},
};

/// Metres between the places where a river is measured, and the widest that it can be.
const GAUGED_EVERY: f32 = 200.0;
const WIDEST: f32 = 2000.0;
/// A water is a reach of a river if it is so many times as long as it is wide.
const RIVER_SHAPED: f32 = 8.0;
/// Metres by which a river of the atlas may be out, and for which another must follow it to be the same one.
const ATLAS_ERROR: f32 = 2500.0;
const FOLLOWS_FOR: f32 = 3000.0;
/// Metres over which the way that a river runs is judged, and the cosine within which two run alike.
const REACH: f32 = 1000.0;
const ALIKE: f32 = 0.5;
/// Metres. A survey may call a river of the atlas a stream, if it is no wider than this.
const SMALL_RIVER: f32 = 40.0;

fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// From bank to bank, square to a piece of a river's course, if that is on this water.
fn span(area: &Area, piece: &[Point]) -> Option<f32> {
    let (at, across) = (piece[0], toward(piece[0], piece[1]).perp());
    let edges = || area.rings.iter().flat_map(|ring| ring.windows(2));
    let to_the_bank = |way: Point| {
        let ray = [at, at + way * WIDEST];
        least(edges().filter_map(|edge| meeting(&ray, edge)).map(|bank| bank.distance(at)), |metres| *metres)
    };
    area.holds(at).then(|| Some(to_the_bank(across)? + to_the_bank(-across)?))?
}

/// Gives each river that has no width the distance between its banks. Each water that does not say what it is becomes
/// banks or a lake.
pub fn gauge(survey: &mut Survey, grain: Grain, remarks: &mut Vec<String>) {
    let (mut waters, banks) = (std::mem::take(&mut survey.waters), std::mem::take(&mut survey.banks));
    let all: Vec<_> =
        waters.iter().chain(&banks).map(|area| (area, Window::round(area.rings.iter().flatten(), 0.0))).collect();
    let (near, mut spans) = (Window::of_map(grain.size, 0.0), vec![Vec::new(); all.len()]);
    let mut gauged = Vec::new();
    for (index, river) in survey.rivers.iter().enumerate().filter(|(_, river)| !river.stream) {
        for piece in evenly(&river.through, GAUGED_EVERY).windows(2).filter(|piece| near.holds(piece[0])) {
            let about = all.iter().enumerate().filter(|(_, (_, bounds))| bounds.holds(piece[0]));
            if let Some((water, span)) = about.filter_map(|(water, (area, _))| Some((water, span(area, piece)?))).next()
            {
                spans[water].push(span);
                gauged.push((index, water, span));
            }
        }
    }
    let is_a_reach = |(water, spans): (usize, Vec<f32>)| {
        let length = spans.len() as f32 * GAUGED_EVERY;
        water >= waters.len() || median(spans).is_some_and(|width| length >= RIVER_SHAPED * width)
    };
    let reaches: Vec<_> = spans.into_iter().enumerate().map(is_a_reach).collect();
    gauged.retain(|(_, water, _)| reaches[*water]);
    for its in gauged.chunk_by(|a, b| a.0 == b.0) {
        let width =
            median(its.iter().map(|(.., span)| *span).collect()).map(|width| (width / 5.0).round().max(1.0) * 5.0);
        let river = &mut survey.rivers[its[0].0];
        river.width = river.width.or(width).map(|width| width.min(WIDEST));
    }
    let mut reaches = reaches.into_iter();
    waters.retain(|_| reaches.next() == Some(false));
    survey.lakes.extend(waters);
    if survey.rivers.iter().all(|river| river.stream) && !banks.is_empty() {
        remarks.push(
            "the survey has the banks of rivers but no `waterway`: `river`, so they are lakes, with no bridges".into(),
        );
        survey.lakes.extend(banks);
    }
    pass_widths_along(&mut survey.rivers);
}

/// A stretch with no width takes that of the nearest of its name.
fn pass_widths_along(rivers: &mut [Course]) {
    let mut known = BTreeMap::<_, Vec<_>>::new();
    for river in rivers.iter().filter(|river| !river.name.is_empty()) {
        let ends = [river.through[0], river.through[river.through.len() - 1]];
        known
            .entry(river.name.clone())
            .or_default()
            .extend(river.width.iter().flat_map(|&width| ends.map(|end| (end, width))));
    }
    for river in rivers.iter_mut().filter(|river| river.width.is_none() && !river.stream) {
        let nearest = least(known.get(&river.name).into_iter().flatten(), |(end, _)| end.distance(river.through[0]));
        river.width = nearest.map(|(_, width)| *width);
    }
}

/// Points along a line, each with the way that it runs there.
fn bearings(line: &[Point], near: Window) -> Vec<(Point, Point)> {
    let (points, span) = (evenly(line, REACH / 4.0), 2);
    let way = |index: usize| toward(points[index.saturating_sub(span)], points[(index + span).min(points.len() - 1)]);
    (0..points.len()).filter(|&index| near.holds(points[index])).map(|index| (points[index], way(index))).collect()
}

/// A surveyed river: all the stretches of one name.
struct Named {
    stretches: Vec<usize>,
    bearings: Vec<(Point, Point)>,
    bounds: Window,
}

impl Named {
    fn nearest(&self, at: Point) -> Option<&(Point, Point)> {
        let nearest = self.bounds.holds(at).then(|| least(&self.bearings, |(own, _)| own.distance_squared(at)))?;
        nearest.filter(|(own, _)| own.distance(at) < ATLAS_ERROR)
    }
}

/// Adds as much of each river of the atlas as the survey lacks. One that it has takes the atlas's width, if it has
/// none of its own.
pub fn complete(own: &mut Vec<Course>, mut atlas: Vec<Course>, grain: Grain) {
    if own.is_empty() {
        return *own = atlas;
    }
    let (near, mut by_name) = (Window::of_map(grain.size, ATLAS_ERROR), BTreeMap::<_, Vec<_>>::new());
    for (index, river) in own.iter().enumerate() {
        by_name.entry((river.stream, &river.name, river.name.is_empty().then_some(index))).or_default().push(index);
    }
    let named = |stretches: Vec<usize>| {
        let bearings: Vec<_> = stretches.iter().flat_map(|&index| bearings(&own[index].through, near)).collect();
        Named { bounds: Window::round(bearings.iter().map(|(at, _)| at), ATLAS_ERROR), stretches, bearings }
    };
    let surveyed: Vec<_> = by_name.into_values().map(named).collect();
    // A great river may have a side arm that runs with it.
    atlas.sort_by_key(|river| std::cmp::Reverse(river.width.map(f32::to_bits)));
    for known in atlas {
        let can_be_it = |river: &&Named| !own[river.stretches[0]].stream || known.width <= Some(SMALL_RIVER);
        let same = followers(bearings(&known.through, near), surveyed.iter().filter(can_be_it).collect());
        for &index in
            same.iter().flat_map(|river| &river.stretches).filter(|&&index| !own[index].stream).collect::<Vec<_>>()
        {
            own[index].width = own[index].width.or(known.width);
        }
        let rest = unsurveyed(&known.through, &same).into_iter();
        own.extend(rest.map(|through| Course { through, ..known.clone() }));
    }
}

/// The surveyed rivers that run with one of the atlas's. There may be several, since its name changes at a frontier.
fn followers(mut left: Vec<(Point, Point)>, mut rivers: Vec<&Named>) -> Vec<&Named> {
    let enough = (FOLLOWS_FOR / (REACH / 4.0)).min(left.len() as f32 / 2.0);
    let mut same = Vec::new();
    loop {
        // The nearer of two that run side by side follows the better.
        let follows = |river: &Named| {
            let beside = left.iter().filter_map(|&(at, way)| {
                river.nearest(at).filter(|(_, its)| its.dot(way).abs() > ALIKE).map(|(own, _)| own.distance(at))
            });
            beside.map(|apart| 1.0 - apart / ATLAS_ERROR / 2.0).sum::<f32>()
        };
        let mut scored: Vec<_> =
            rivers.iter().map(|&river| (follows(river), river)).filter(|(score, _)| *score > enough).collect();
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, best)) = scored.pop() else { return same };
        left.retain(|&(at, _)| best.nearest(at).is_none());
        rivers = scored.into_iter().map(|(_, river)| river).collect();
        same.push(best);
    }
}

/// The parts of a line that none of these rivers is near, each carried on to meet them.
fn unsurveyed(line: &[Point], rivers: &[&Named]) -> Vec<Vec<Point>> {
    if rivers.is_empty() {
        return vec![line.to_vec()];
    }
    let points = evenly(line, REACH / 4.0);
    let twins: Vec<_> =
        points.iter().map(|&at| rivers.iter().find_map(|river| river.nearest(at)).map(|(own, _)| *own)).collect();
    let (mut parts, mut first) = (Vec::new(), 0_usize);
    for run in twins.chunk_by(|a, b| a.is_some() == b.is_some()) {
        let end = first + run.len();
        if run[0].is_none() {
            let [before, after] = [first.wrapping_sub(1), end].map(|index| twins.get(index).copied().flatten());
            let part: Vec<_> = before.into_iter().chain(points[first..end].iter().copied()).chain(after).collect();
            // A short gap between two stretches that the survey has is only a bend in which the atlas is wrong.
            let is_a_bend = before.is_some() && after.is_some() && length(&part) < 4.0 * ATLAS_ERROR;
            parts.extend((!is_a_bend).then_some(part));
        }
        first = end;
    }
    parts
}
