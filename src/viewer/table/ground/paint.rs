//! A tile's paint: fields, woodland floor, roads and water; and a plan of what covers it, for planting by.

use bevy_egui::egui::Color32;
use tiny_skia::{PathBuilder, Pixmap};

use super::{
    fields::{MEADOWS, Season, colour, fields},
    nearby::Nearby,
};
use crate::{
    chart::{MapArea, Pen, scatter},
    rules::{Point, measure::toward},
    scenario::{Setting, format::Kind},
    terrain::map::{Map, Settlement},
};

const EARTH: Color32 = colour(0xa0_8a60);
const ROAD: Color32 = colour(0xc4_b088);
const RUT: Color32 = colour(0xa8_936c);
const BANK: Color32 = colour(0x5c_7440);
const SHALLOWS: Color32 = colour(0x62_8c86);
const RIVER: Color32 = colour(0x40_7082);
const SEA: Color32 = colour(0x1c_4c66);
const SAND: Color32 = colour(0xcc_bf94);
const MARSH: Color32 = colour(0x68_8058);
const PAVING: Color32 = colour(0x86_7e70);
/// Metres to a pixel, beyond which roads and rivers are widened no further. A coarse stand-in would be all water.
const WIDENED_WITHIN: f32 = 300.0;
/// Metres to a pixel, within which fields are drawn, and their furrows.
const FIELDS_WITHIN: f32 = 70.0;
const FURROWS_WITHIN: f32 = 2.2;
/// Times the map's width that a road is, to take a column of these figures; and the metres of the narrowest brook.
const BROADER: f32 = 1.35;
pub const BROOK: f32 = 8.0;

/// A square picture, followed by itself at half the size, and so on. Alpha is water.
pub struct Painting {
    pub side: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Painting {
    pub fn of(side: u32, mut pixels: Vec<[u8; 4]>) -> Self {
        let (mut from, mut wide) = (0, side as usize);
        while wide > 1 {
            for at in (0..wide * wide / 4).map(|index| from + index / (wide / 2) * 2 * wide + index % (wide / 2) * 2) {
                let four = [at, at + 1, at + wide, at + wide + 1].map(|at| pixels[at].map(u16::from));
                pixels.push(
                    [0, 1, 2, 3]
                        .map(|part| ((four[0][part] + four[1][part] + four[2][part] + four[3][part] + 2) / 4) as u8),
                );
            }
            (from, wide) = (from + wide * wide, wide / 2);
        }
        Self { side, pixels }
    }
}

/// Red is trodden, green is wooded and blue is wet.
pub struct Cover {
    pub area: MapArea,
    plan: Pixmap,
}

const TRODDEN: Color32 = Color32::RED;
const WOODED: Color32 = Color32::GREEN;
const WET: Color32 = Color32::BLUE;
const SETTLED: Color32 = Color32::from_rgb(100, 0, 0);
const BOGGY: Color32 = Color32::from_rgb(0, 100, 0);

#[derive(Clone, Copy, PartialEq)]
pub enum Land {
    Enclosure,
    Wood,
    Marsh,
    Village,
    /// A road or water, where nothing grows.
    Bare,
}

impl Cover {
    pub fn index(&self, at: Point) -> usize {
        let pixel = self.area.pixel(at).as_uvec2().min(glam::UVec2::from(self.area.pixels) - 1);
        (pixel.y * self.area.pixels[0] + pixel.x) as usize
    }

    pub fn land(&self, at: Point) -> Land {
        let pixel = self.plan.pixels()[self.index(at)];
        match (pixel.red(), pixel.green(), pixel.blue()) {
            (150.., ..) | (.., 60..) => Land::Bare,
            (50.., ..) => Land::Village,
            (_, 150.., _) => Land::Wood,
            (_, 50.., _) => Land::Marsh,
            _ => Land::Enclosure,
        }
    }

    /// The share of the ground within so many metres that is water.
    pub fn wetness(&self, at: Point, within: f32) -> f32 {
        let within = within.min(self.area.metres_a_pixel * 3.0);
        let about = [Point::ZERO, Point::X, Point::Y, Point::NEG_X, Point::NEG_Y];
        about.iter().map(|way| f32::from(self.plan.pixels()[self.index(at + *way * within)].blue())).sum::<f32>()
            / (5.0 * 255.0)
    }
}

/// Paints the picture and the plan together.
struct Brushes<'a> {
    paint: Pen<'a>,
    plan: Pen<'a>,
    season: &'static Season,
}

pub fn paint(setting: &Setting, nearby: &Nearby, area: &MapArea) -> Option<(Painting, Cover)> {
    let (mut picture, map) = (Pixmap::new(area.pixels[0], area.pixels[1])?, &setting.terrain.map);
    picture.fill(tiny_skia::Color::BLACK);
    let mut plan = picture.clone();
    let (paint, season) = (Pen { area, pixmap: &mut picture }, Season::of(setting));
    let mut brushes = Brushes { paint, plan: Pen { area, pixmap: &mut plan }, season };
    if setting.kind() == Kind::Naval {
        brushes.sea(nearby);
    } else {
        brushes.fields(map.seed);
        brushes.tracts(nearby);
        if setting.kind() == Kind::Skirmish {
            brushes.streets(map, nearby)
        } else {
            brushes.roads(nearby)
        }
        brushes.waters(setting, nearby);
    }
    let pixel = |(paint, plan): (&tiny_skia::PremultipliedColorU8, &tiny_skia::PremultipliedColorU8)| {
        [paint.red(), paint.green(), paint.blue(), plan.blue()]
    };
    let pixels = picture.pixels().iter().zip(plan.pixels()).map(pixel).collect();
    Some((Painting::of(area.pixels[0], pixels), Cover { area: *area, plan }))
}

impl Brushes<'_> {
    fn line(&mut self, line: &[Point], metres: f32, colour: Color32, cover: Option<Color32>) {
        let path = self.paint.path(line, false);
        self.paint.stroke(&path, metres, colour, false);
        cover.into_iter().for_each(|cover| self.plan.stroke(&path, metres, cover, false));
    }

    /// With a verge of so many metres.
    fn tract(&mut self, outline: &[Point], [colour, cover]: [Color32; 2], (verge, metres): (Color32, f32)) {
        let path = self.paint.path(outline, true);
        self.paint.stroke(&path, metres * 2.0, verge, false);
        self.paint.fill(&path, colour);
        self.plan.fill(&path, cover);
    }

    fn fields(&mut self, seed: i32) {
        let (area, crops) = (self.paint.area, self.season.crops);
        self.paint.wash(crops[2]);
        if area.metres_a_pixel > FIELDS_WITHIN {
            for (pixel, index) in self.paint.pixmap.data_mut().chunks_exact_mut(4).zip(0..) {
                let crop = crops[(scatter(index % 256, index / 256, seed) * 7.99) as usize];
                pixel.copy_from_slice(&crops[2].lerp_to_gamma(crop, 0.3).to_array());
            }
            return;
        }
        let all: Vec<_> = fields(seed, area).collect();
        // From high up the patchwork must not outshout the troops.
        let quieted = (area.metres_a_pixel.log2() / 6.0).clamp(0.0, 0.68);
        for field in &all {
            for (crop, [from, to]) in field.strips() {
                let strip =
                    [(from, 0.0), (to, 0.0), (to, 1.0), (from, 1.0)].map(|(across, along)| field.point(across, along));
                let path = self.paint.path(&strip, true);
                self.paint.fill(&path, crops[crop].lerp_to_gamma(crops[2], quieted));
                if crop >= MEADOWS && area.metres_a_pixel < FURROWS_WITHIN {
                    let (mut furrows, count) = (PathBuilder::new(), (strip[0].distance(strip[1]) / 4.5).ceil());
                    for across in (0..count as u32).map(|furrow| from + (to - from) * (furrow as f32 + 0.5) / count) {
                        self.paint.trace(&mut furrows, &[0.02, 0.98].map(|along| field.point(across, along)), false);
                    }
                    self.paint.stroke(&furrows.finish(), 1.7, colour(0x50_4020).gamma_multiply(0.17), false);
                }
                if area.metres_a_pixel < 2.0 * FURROWS_WITHIN {
                    self.paint.stroke(&path, 3.5, crops[1].gamma_multiply(0.8), false);
                }
            }
        }
        for hedge in all.iter().filter(|_| area.metres_a_pixel < FIELDS_WITHIN / 3.0).flat_map(|field| field.hedges()) {
            self.line(&hedge, 7.0, self.season.leaves[2].gamma_multiply(0.6), None);
        }
    }

    fn tracts(&mut self, nearby: &Nearby) {
        let (grass, floor) = (self.season.crops[1], self.season.leaves[2].lerp_to_gamma(colour(0x40_4428), 0.4));
        nearby.woods.iter().for_each(|wood| self.tract(wood, [floor, WOODED], (grass, 9.0)));
        nearby.marshes.iter().for_each(|marsh| self.tract(marsh, [MARSH, BOGGY], (grass, 9.0)));
        for (village, _) in &nearby.villages {
            let (radius, spot) = (village.size.radius(), [village.at, village.at + 0.1]);
            self.line(&spot, radius * 2.1, grass, Some(SETTLED));
            let (trodden, colour) = match village.size {
                _ if self.paint.area.metres_a_pixel > FIELDS_WITHIN / 2.0 => (1.6, colour(0xb0_6c4c)),
                Settlement::Farm => (0.9, EARTH),
                _ => (1.0, EARTH.gamma_multiply(0.22)),
            };
            [1.0, 0.8, 0.6].into_iter().for_each(|share| self.line(&spot, radius * trodden * share, colour, None));
        }
    }

    fn roads(&mut self, nearby: &Nearby) {
        let pixel = self.paint.area.metres_a_pixel.min(WIDENED_WITHIN);
        for (road, width) in nearby.roads.iter().filter(|_| pixel < FIELDS_WITHIN / 4.0) {
            self.line(road, width * BROADER + 7.0, self.season.crops[1], Some(TRODDEN));
            self.line(road, width * BROADER + 2.5, EARTH.gamma_multiply(0.6), None);
        }
        for (road, width) in &nearby.roads {
            self.line(road, (width * BROADER).max(pixel * width / 6.0), ROAD, None);
        }
        for (road, width) in nearby.roads.iter().filter(|_| pixel < FURROWS_WITHIN) {
            for aside in [-0.24, 0.24] {
                let rut: Vec<_> =
                    road.windows(2).map(|piece| piece[0] + toward(piece[0], piece[1]).perp() * aside * width).collect();
                self.line(&rut, 1.2, RUT, None);
            }
        }
    }

    fn streets(&mut self, map: &Map, nearby: &Nearby) {
        for (metres, strength) in [(13.0, 0.35), (9.0, 0.6), (5.0, 1.0)] {
            for building in &map.buildings {
                let path = self.paint.path(&building.outline, true);
                self.paint.stroke(&path, metres, EARTH.gamma_multiply(strength), false);
                self.plan.stroke(&path, metres, TRODDEN, false);
            }
        }
        nearby.roads.iter().for_each(|(road, width)| self.line(road, width * 0.62, PAVING, Some(TRODDEN)));
        let area = self.paint.area;
        for (road, width) in nearby.roads.iter().filter(|_| area.metres_a_pixel < 0.2) {
            let mut cobbles = [PathBuilder::new(), PathBuilder::new()];
            for piece in road.windows(2).filter(|piece| area.touches(piece, *width)) {
                let (across, key) = (toward(piece[0], piece[1]).perp(), (piece[0] * 9.0).as_ivec2());
                for stone in 0..(width * 1.5) as i32 {
                    let chance = |about| scatter(key.x + stone, key.y, about);
                    let at =
                        area.pixel(piece[0] + across * ((stone as f32 + 0.3 + 0.4 * chance(0)) * 0.4 - width * 0.3));
                    cobbles[usize::from(chance(2) < 0.5)].push_circle(
                        at.x,
                        at.y,
                        (0.14 + 0.05 * chance(1)) / area.metres_a_pixel,
                    );
                }
            }
            cobbles
                .into_iter()
                .zip([0xa8_a090, 0x98_9284])
                .for_each(|(stones, hex)| self.paint.fill(&stones.finish(), colour(hex)));
        }
        map.buildings
            .iter()
            .for_each(|building| self.tract(&building.outline, [colour(0x96_744c), TRODDEN], (EARTH, 0.1)));
    }

    fn waters(&mut self, setting: &Setting, nearby: &Nearby) {
        let pixel = self.paint.area.metres_a_pixel.min(WIDENED_WITHIN);
        let broad = |width: f32| width.max(BROOK).max(pixel * if width > BROOK { 2.4 } else { 1.0 });
        nearby.rivers.iter().for_each(|(river, width)| {
            self.line(river, broad(*width) + 12.0, BANK, Some(TRODDEN).filter(|_| pixel < 5.0))
        });
        nearby.rivers.iter().for_each(|(river, width)| self.line(river, broad(*width) + 3.5, EARTH, None));
        nearby.rivers.iter().for_each(|(river, width)| self.line(river, broad(*width), SHALLOWS, Some(WET)));
        nearby.rivers.iter().for_each(|(river, width)| self.line(river, broad(*width) * 0.72, RIVER, None));
        nearby.lakes.iter().for_each(|lake| self.tract(lake, [RIVER, WET], (SAND, 4.0)));
        for ford in setting.terrain.crossings.iter().filter(|crossing| crossing.ford) {
            self.line(
                &[-0.6, 0.6].map(|way| ford.at + ford.across * ford.span * way),
                16.0,
                SAND.gamma_multiply(0.6),
                None,
            );
        }
    }

    fn sea(&mut self, nearby: &Nearby) {
        self.paint.pixmap.fill(tiny_skia::Color::from_rgba8(SEA.r(), SEA.g(), SEA.b(), u8::MAX));
        self.plan.pixmap.fill(tiny_skia::Color::from_rgba8(0, 0, u8::MAX, u8::MAX));
        nearby.shoals.iter().for_each(|shoal| self.tract(shoal, [SHALLOWS, WET], (SHALLOWS.gamma_multiply(0.4), 90.0)));
        for coast in &nearby.coasts {
            self.paint.stroke(&self.paint.path(coast, true), 300.0, SHALLOWS.gamma_multiply(0.5), false);
            self.tract(coast, [self.season.crops[0], Color32::BLACK], (SAND, 22.0));
        }
    }
}
