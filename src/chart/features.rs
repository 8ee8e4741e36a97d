//! Woods, water, roads, bridges, villages and works.

use ecolor::Color32;
use tiny_skia::PathBuilder;

use super::{
    area::FAR,
    houses::{House, farm_walls, houses},
    obstacles, palette,
    pen::Pen,
    scatter::scatter,
    ways::{HIGHWAY, LANE, Ribbon, roads_of, stretches},
};
use crate::{
    rules::{Point, measure::toward},
    terrain::{
        Terrain,
        cell::Crossing,
        map::{Map, Settlement, Village, Work, encloses, smoothed},
    },
};

/// Metres. From far off, a broader river is still drawn bolder.
const USUAL_RIVER: f32 = 100.0;

/// Whether a place of this size is drawn and named, at so many metres to a point.
pub fn shows(size: Settlement, scale: f32) -> bool {
    scale < [30.0, 75.0, 420.0, f32::MAX][size as usize]
}

impl Pen<'_> {
    pub(super) fn dot(&mut self, village: &Village) {
        let (at, radius) = (
            self.area.pixel(village.at),
            self.metres(village.size.radius() * 0.6, [1.2, 1.6, 2.3, 4.0][village.size as usize]),
        );
        let dot = PathBuilder::from_circle(at.x, at.y, radius / self.area.metres_a_pixel);
        self.fill(&dot, if village.size == Settlement::Town { palette::ROOF } else { palette::CARD });
        self.stroke(&dot, self.metres(0.0, 1.0), palette::INK.gamma_multiply(0.85), false);
    }

    /// Lines with an edge. All the edges go down first, so that junctions are open.
    fn cased(&mut self, lines: &[Ribbon], fill: Color32, edge: Color32) {
        let paths: Vec<_> = lines.iter().map(|(line, width)| (self.path(line, false), *width)).collect();
        paths.iter().for_each(|(path, width)| self.stroke(path, width + self.metres(0.0, 1.8), edge, false));
        paths.iter().for_each(|(path, width)| self.stroke(path, *width, fill, false));
    }

    fn wood(&mut self, outline: &[Point]) {
        let area = self.area;
        let wanted = self.metres(13.0, if area.scale() > FAR { 6.5 } else { 9.5 });
        let spacing = libm::exp2f((libm::log2f(wanted) * 2.0).ceil() / 2.0);
        let small = area.scale() > FAR && outline.iter().all(|point| point.distance(outline[0]) < spacing * 4.0);
        self.fill(&self.path(outline, true), palette::WOOD.gamma_multiply(if small { 0.6 } else { 0.82 }));
        if small {
            return;
        }
        let low =
            outline.iter().fold(Point::MAX, |low, p| low.min(*p)).max(area.top_left.min(area.bottom_right())) / spacing;
        let high = outline.iter().fold(Point::MIN, |high, p| high.max(*p)).min(area.top_left.max(area.bottom_right()))
            / spacing;
        for row in (low.y as i32 - 1..=high.y as i32 + 1).rev() {
            let mut trees = PathBuilder::new();
            for column in low.x as i32 - 1..=high.x as i32 + 1 {
                let jitter = Point::new(scatter(column, row, 1) + (row & 1) as f32, scatter(column, row, 2)) * 0.5;
                let at = (Point::new(column as f32, row as f32) + jitter) * spacing;
                if encloses(outline, at) {
                    let (pixel, radius) =
                        (area.pixel(at), spacing * (0.27 + 0.13 * scatter(column, row, 3)) / area.metres_a_pixel);
                    trees.push_circle(pixel.x, pixel.y, radius);
                }
            }
            let trees = trees.finish();
            self.fill(&trees, palette::TREE);
            self.stroke(&trees, self.metres(0.0, 0.85), palette::TREE_EDGE, false);
        }
    }

    fn village(&mut self, village: &Village, ways: &[Ribbon]) {
        let (size, mut roofs) = (self.metres(House::SIZE, 2.4), PathBuilder::new());
        if village.size == Settlement::Farm {
            let walls = self.path(&farm_walls(village, size), true);
            self.fill(&walls, palette::ROAD.gamma_multiply(0.6));
            self.stroke(&walls, self.metres(2.0, 1.2), palette::ROAD_EDGE, false);
        }
        for House { at, along, across } in houses(village, ways, size) {
            let corners = [at - along - across, at + along - across, at + along + across, at - along + across];
            self.trace(&mut roofs, &corners, true);
        }
        let roofs = roofs.finish();
        self.fill(&roofs, palette::ROOF);
        self.stroke(&roofs, self.metres(0.0, 0.6), palette::INK.gamma_multiply(0.7), false);
    }

    fn work(&mut self, work: &Work) {
        let tooth = self.metres(if work.redoubt { 45.0 } else { 22.0 }, 5.0);
        let line = work.through.windows(2).flat_map(|piece| {
            let (teeth, out) =
                ((piece[0].distance(piece[1]) / tooth).ceil().max(1.0), toward(piece[0], piece[1]).perp());
            (0..=teeth as u32)
                .map(move |n| piece[0].lerp(piece[1], n as f32 / teeth) + out * (22.0 + tooth * 0.45 * (n % 2) as f32))
        });
        self.stroke(
            &self.path(&line.collect::<Vec<_>>(), false),
            self.metres(4.0, if work.redoubt { 2.4 } else { 1.4 }),
            palette::ROAD_EDGE,
            false,
        );
    }
}

pub fn draw(terrain: &Terrain, pen: &mut Pen) {
    if pen.area.scale() < FAR {
        draw_map(&terrain.countryside, &[], pen);
    }
    draw_map(&terrain.map, &terrain.crossings, pen);
}

fn draw_map(map: &Map, bridges: &[Crossing], pen: &mut Pen) {
    let (area, step) = (pen.area, pen.metres(15.0, 5.0));
    // A campaign is drawn with a finer pen than a battlefield.
    let fine = libm::powf(25.0 / area.scale(), 0.35).clamp(0.42, 1.0);
    let woods = map.woods.iter().filter(|wood| area.touches(&wood.outline, 1000.0));
    woods.for_each(|wood| pen.wood(&smoothed(&wood.outline, true, step * 2.0)));
    obstacles::draw(map, step, pen);
    let rivers = water(map, step, fine, pen);
    let roads = roads(map, step, fine, pen);
    crossings(bridges, pen);
    let ways = [roads, rivers].concat();
    for village in
        map.villages.iter().filter(|village| area.touches(&[village.at], 400.0) && shows(village.size, area.scale()))
    {
        if area.scale() < FAR { pen.village(village, &ways) } else { pen.dot(village) }
    }
    map.works.iter().for_each(|work| pen.work(work));
}

/// Draws the rivers and lakes, and returns the rivers for houses to keep clear of.
fn water(map: &Map, step: f32, fine: f32, pen: &mut Pen) -> Vec<Ribbon> {
    let rivers = map.rivers.iter().flat_map(|river| {
        let least = if river.stream { 1.6 } else { 6.0 * (river.width.0 / USUAL_RIVER).sqrt().clamp(1.0, 2.2) };
        stretches(pen.area, &river.through, step, pen.metres(river.width.0, fine * least))
    });
    let rivers: Vec<_> = rivers.collect();
    pen.cased(&rivers, palette::WATER, palette::BANK);
    for lake in &map.lakes {
        let shore = pen.path(&smoothed(&lake.outline, true, step), true);
        // The water goes over the line, which hides the cut that joins an island to the shore.
        pen.stroke(&shore, pen.metres(0.0, 2.4), palette::BANK, false);
        pen.fill(&shore, palette::WATER);
    }
    rivers
}

/// Draws the roads, and returns those that are wide enough for houses to line.
fn roads(map: &Map, step: f32, fine: f32, pen: &mut Pen) -> Vec<Ribbon> {
    let [lanes, highways] = [(true, pen.metres(LANE, 1.3)), (false, pen.metres(HIGHWAY, 3.4 * fine))]
        .map(|(lane, width)| roads_of(map, lane, pen.area, step, width));
    let roads = if pen.area.scale() < FAR {
        [lanes, highways].concat()
    } else {
        lanes.iter().for_each(|(lane, _)| {
            pen.stroke(&pen.path(lane, false), pen.metres(0.0, 0.8), palette::ROAD_EDGE.gamma_multiply(0.45), false)
        });
        highways
    };
    pen.cased(&roads, palette::ROAD, palette::ROAD_EDGE.gamma_multiply(0.85 * fine.sqrt()));
    roads
}

fn crossings(all: &[Crossing], pen: &mut Pen) {
    let area = pen.area;
    for crossing in all.iter().filter(|crossing| area.scale() < 2.0 * FAR && area.touches(&[crossing.at], 500.0)) {
        let (along, aside) = (
            crossing.across * (pen.metres(crossing.span, 6.0) / 2.0 + pen.metres(6.0, 2.0)),
            crossing.across.perp() * pen.metres(8.0, 3.2),
        );
        for aside in [aside, -aside] {
            let splay = aside + along.clamp_length_max(aside.length());
            let parapet = [
                crossing.at - along + aside + splay.reflect(crossing.across) * 0.7,
                crossing.at - along + aside,
                crossing.at + along + aside,
                crossing.at + along + aside + splay * 0.7,
            ];
            pen.stroke(
                &pen.path(if crossing.ford { &parapet[1..3] } else { &parapet }, false),
                pen.metres(1.5, 1.3),
                palette::INK,
                crossing.ford,
            );
        }
    }
}
