//! Figures keep to the road and the bridge, and go round houses and squares.

use std::ops::Range;

use super::stage::Stage;
use crate::{
    rules::{
        Point,
        measure::{least, nearest_on_segment, right_of, toward},
    },
    viewer::{
        scene::TroopBody,
        table::{ground::Bridge, models::Model},
    },
};

/// Metres: between the points of a column's line, and from a road that it is drawn on to.
const LINK: f32 = 10.0;
const ON_THE_ROAD: f32 = 70.0;
/// Metres: from a bridge's middle line that anybody stands on it, and before it in which a front narrows.
const ROADWAY: f32 = 5.0;
const FUNNEL: f32 = 45.0;

/// The line that a column of march lies along, from its head.
pub struct Route(Vec<Point>);

impl Route {
    /// Where columns crowd on one road, each gives way to those whose heads are on its own line. They are given with
    /// their lengths, and it gives the metres back from its own head that they take.
    pub fn taken_by(&self, columns: &[(Point, f32)]) -> Vec<Range<f32>> {
        let within = LINK..LINK * self.0.len() as f32;
        let near = columns.iter().filter(|(head, _)| within.contains(&head.distance(self.0[0])));
        let taken = near.filter_map(|(head, length)| {
            let link = least(0..self.0.len(), |&link| head.distance(self.0[link]))?;
            let back = link as f32 * LINK;
            (link > 1 && head.distance(self.0[link]) < LINK).then_some(back - LINK..back + length + LINK)
        });
        taken.collect()
    }

    /// The place so far to the right and back from the head, and the way that it faces there.
    #[inline]
    pub fn at(&self, off: Point) -> (Point, Point) {
        let links = (off.y / LINK).max(0.0);
        let link = (links as usize).min(self.0.len() - 2);
        let (ahead, behind) = (self.0[link], self.0[link + 1]);
        let way = (ahead - behind).normalize_or(Point::Y);
        (ahead.lerp(behind, links - link as f32) + right_of(way) * off.x, way)
    }
}

/// What is in one unit's way.
#[derive(Default)]
pub struct Obstacles<'a> {
    /// Each with its radius.
    pub rings: Vec<(Point, f32)>,
    bridge: Option<&'a Bridge>,
}

impl Obstacles<'_> {
    pub fn is_empty(&self) -> bool {
        self.rings.is_empty() && self.bridge.is_none()
    }

    /// Where a figure stands instead, and the roadway's height if that is on the bridge.
    pub fn avoided(&self, mut at: Point) -> (Point, Option<f32>) {
        for &(centre, radius) in &self.rings {
            let apart = at.distance(centre);
            if apart < radius * 1.5 {
                // All within half as far again give way a little, so that nobody is heaped on the edge.
                at = centre + toward(centre, at) * (radius + apart / 3.0);
            }
        }
        let Some(bridge) = self.bridge else { return (at, None) };
        let off = bridge.offset(at);
        let narrowed = (1.0 - off.x / FUNNEL).clamp(0.0, 1.0);
        let aside =
            off.y + (ROADWAY * off.y / (off.y.abs() + 2.0) - off.y) * narrowed * narrowed * (3.0 - 2.0 * narrowed);
        at += right_of(bridge.way) * (aside - off.y);
        (at, bridge.roadway(at))
    }
}

fn resampled(line: &[Point], length: f32, onward: Point) -> Vec<Point> {
    let (mut points, mut pieces, mut from) = (vec![line[0]], line[1..].iter().peekable(), line[0]);
    let mut way = onward;
    while (points.len() as f32) < length / LINK + 2.0 {
        while pieces.next_if(|next| next.distance(from) < LINK).is_some() {}
        way = pieces.peek().map_or(way, |next| toward(from, **next));
        from += way * LINK;
        points.push(from);
    }
    points
}

impl<'a> Stage<'a> {
    /// The unit's own track, drawn on to the road's curves where it runs beside them.
    pub(super) fn route(&self, body: &TroopBody) -> Route {
        let length = body.column_length();
        let mut line = resampled(&self.scene.trail(body.unit, body.at, length, LINK), length, -body.facing);
        let middle = line[line.len() / 2];
        let roads = self.board.tile_at(middle).or(self.board.tile_at(body.at)).into_iter().flat_map(|tile| &tile.roads);
        let near = |[from, to]: &&[Point; 2]| {
            nearest_on_segment(*from, *to, middle).distance(middle) < length / 2.0 + ON_THE_ROAD
        };
        let roads: Vec<_> = roads.filter(near).collect();
        let way = toward(line[0], line[line.len() - 1]);
        for at in &mut line {
            let along = roads.iter().filter(|[from, to]| toward(*from, *to).dot(way).abs() > 0.5);
            let nearest =
                least(along.map(|[from, to]| nearest_on_segment(*from, *to, *at)), |on| on.distance_squared(*at));
            *at = nearest.map_or(*at, |on| at.lerp(on, (3.0 - 3.0 * on.distance(*at) / ON_THE_ROAD).clamp(0.0, 1.0)));
        }
        for _ in 0..2 {
            for index in 1..line.len() - 1 {
                line[index] = line[index].midpoint(line[index - 1].midpoint(line[index + 1]));
            }
        }
        Route(resampled(&line, length, -body.facing))
    }

    /// Clear of what is in the way, and on the bridge or the ground that is there.
    pub(super) fn footing(&self, obstacles: &Obstacles, at: Point) -> glam::Vec3 {
        let (at, roadway) = obstacles.avoided(at);
        at.extend(roadway.unwrap_or_else(|| self.eye.relief.height(at)))
    }

    pub(super) fn obstacles(&self, at: Point, radius: f32, houses: bool) -> Obstacles<'a> {
        let built = self
            .board
            .scenery
            .batches
            .iter()
            .filter(|(model, _)| houses && matches!(model, Model::House(_) | Model::Church));
        let near = built.flat_map(|(_, pieces)| pieces).filter(|house| house.place().distance(at) < radius + 15.0);
        let bridges = self.board.tile_at(at).into_iter().flat_map(|tile| &tile.bridges);
        let crossing = bridges.filter(|bridge| {
            bridge.offset(at).x < radius + FUNNEL && bridge.offset(at).y.abs() < radius.max(ON_THE_ROAD)
        });
        Obstacles {
            rings: near.map(|house| (house.place(), house.size[0] * 3.0 + house.size[1] * 1.5)).collect(),
            bridge: least(crossing, |bridge| bridge.at.distance(at)),
        }
    }
}
