//! One square of the board: its shape, its paint and what stands on it.

use bytemuck::{Pod, Zeroable};

use super::{
    bridges::Bridge,
    nearby::Nearby,
    paint::{self, Painting},
    scenery::Planter,
    square::Square,
};
use crate::{
    chart::MapArea,
    rules::Point,
    scenario::format::Kind,
    viewer::table::{models::packed, pieces::Pieces, relief::Relief},
};

/// Along a side: squares of its surface, and pixels of its paint, of which some lie over the edge.
const SQUARES: u32 = 48;
const PIXELS: u32 = 256;
const BLEED: u32 = 4;
/// Metres that a river lies below its banks, and that a coast stands above the sea.
const CHANNEL: f32 = 3.2;
const CLIFFS: f32 = 30.0;
/// Metres round a tile in which it knows the roads, for columns to keep to.
const ROADS_ABOUT: f32 = 400.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundCorner {
    at: [f32; 3],
    normal: [i8; 4],
}

pub struct Tile {
    pub square: Square,
    pub area: MapArea,
    pub corners: Vec<GroundCorner>,
    pub painting: Painting,
    pub scenery: Pieces,
    /// These run on a little beyond it.
    pub roads: Vec<[Point; 2]>,
    pub bridges: Vec<Bridge>,
}

/// Of any tile. The outermost are a skirt, which hides the crack beside a coarser neighbour.
pub fn triangles() -> Vec<u32> {
    let row = SQUARES + 3;
    let corners = (0..row - 1).flat_map(|north| (0..row - 1).map(move |east| north * row + east));
    corners.flat_map(|at| [at, at + 1, at + row + 1, at, at + row + 1, at + row]).collect()
}

impl Tile {
    pub fn make(relief: &Relief, square: Square) -> Option<Self> {
        let (setting, [low, high]) = (&relief.setting, square.bounds());
        let metres_a_pixel = square.side() / (PIXELS - 2 * BLEED) as f32;
        let top_left = Point::new(low.x, high.y) + Point::new(-1.0, 1.0) * BLEED as f32 * metres_a_pixel;
        let area = MapArea { top_left, metres_a_pixel, pixels: [PIXELS; 2], pen: 1.0 };
        let nearby = Nearby::of(setting, &area);
        let (painting, cover) = paint::paint(setting, &nearby, &area)?;
        let step = square.side() / SQUARES as f32;
        let height = |at: Point| match setting.kind() {
            Kind::Naval => CLIFFS * (1.0 - cover.wetness(at, step)),
            _ => relief.height(at) - CHANNEL * cover.wetness(at, step.min(3.0)),
        };
        let corner = |index: u32| {
            let place = glam::uvec2(index % (SQUARES + 3), index / (SQUARES + 3)).as_vec2() - 1.0;
            let kept = place.clamp(Point::ZERO, Point::splat(SQUARES as f32));
            let (at, skirt) = (low + kept * step, if kept == place { 0.0 } else { step * 1.5 });
            let fall = |way: Point| relief.height(at - way * step) - relief.height(at + way * step);
            let normal = packed(glam::vec3(fall(Point::X), fall(Point::Y), 2.0 * step));
            GroundCorner { at: at.extend(height(at) - skirt).into(), normal }
        };
        let corners = (0..(SQUARES + 3).pow(2)).map(corner).collect();
        let bridges = Bridge::all(relief, &nearby, square.side());
        let scenery = Planter::new(relief, square, &cover, &painting).plant(&nearby, &bridges);
        let pieces = nearby.roads.iter().flat_map(|(line, _)| line.windows(2).map(|piece| [piece[0], piece[1]]));
        let roads = pieces.filter(|piece| area.touches(piece, ROADS_ABOUT)).collect();
        Some(Self { square, area, corners, painting, scenery, roads, bridges })
    }
}
