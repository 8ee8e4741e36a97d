//! The patchwork of fields, which no map gives: it is made from the map's seed, and coloured by the season.

use bevy_egui::egui::Color32;
use chrono::Datelike;

use crate::{
    chart::{MapArea, scatter},
    rules::{Point, measure::bearing},
    scenario::Setting,
};

/// Metres: across a field, and by which the pattern wanders.
const FIELD: f32 = 200.0;
const WANDERS: f32 = 240.0;

pub const fn colour(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub struct Season {
    /// The first `MEADOWS` are grass, and the rest are tilled.
    pub crops: [Color32; 8],
    pub leaves: [Color32; 4],
}

pub const MEADOWS: usize = 5;

macro_rules! colours {
    ($($hex:literal),*) => { [$(colour($hex)),*] };
}

const SUMMER: Season = Season {
    crops: colours![0x78_9646, 0x6c_8c41, 0x86_9f4d, 0x93_a554, 0x7f_9a4f, 0xc2_ad60, 0xab_a858, 0x8f_7850],
    leaves: colours![0x55_8038, 0x66_8e3c, 0x48_7238, 0x7b_9844],
};
const AUTUMN: Season = Season {
    crops: colours![0x80_9248, 0x74_8944, 0x8f_9a50, 0x9b_9d56, 0x84_9450, 0xb8_a468, 0x86_6c4a, 0x95_7c54],
    leaves: colours![0x66_8238, 0xb8_8a30, 0x8a_903c, 0xae_6430],
};
const WINTER: Season = Season {
    crops: colours![0x9c_a488, 0x90_9a7c, 0xb0_b59e, 0xc2_c5b6, 0x9e_a280, 0xb4_ab8c, 0x8a_7c68, 0xcd_cfc6],
    leaves: colours![0x7c_705a, 0x8c_7c60, 0x55_6a4c, 0x96_8a72],
};

impl Season {
    pub fn of(setting: &Setting) -> &'static Self {
        let south = setting.scenario.map.centre.is_some_and(|centre| centre.0 < 0.0);
        match (setting.scenario.starts.0.month0() + if south { 6 } else { 0 }) % 12 {
            3..=8 => &SUMMER,
            2 | 9 | 10 => &AUTUMN,
            _ => &WINTER,
        }
    }
}

pub struct Enclosure {
    pub corners: [Point; 4],
    key: [i32; 3],
}

impl Enclosure {
    /// The same from one tile to the next.
    pub fn chance(&self, about: i32) -> f32 {
        scatter(self.key[0], self.key[1], self.key[2].wrapping_add(about))
    }

    /// By shares across it and along it.
    pub fn point(&self, across: f32, along: f32) -> Point {
        let (across, along) = if self.chance(2) < 0.5 { (across, along) } else { (along, across) };
        let [a, b, c, d] = self.corners;
        a.lerp(b, across).lerp(d.lerp(c, across), along)
    }

    /// Each with its crop, and the shares across the field between which it lies.
    pub fn strips(&self) -> impl Iterator<Item = (usize, [f32; 2])> {
        let count = 1 + (self.chance(3).powi(2) * 3.5) as i32;
        (0..count).map(move |strip| {
            ((self.chance(10 + strip) * 7.99) as usize, [strip, strip + 1].map(|edge| edge as f32 / count as f32))
        })
    }

    /// Those on its first two sides. Its neighbours have the others.
    pub fn hedges(&self) -> impl Iterator<Item = [Point; 2]> {
        [1, 3]
            .into_iter()
            .filter(|&to| self.chance(20 + to as i32) < 0.42)
            .map(|to| [self.corners[0], self.corners[to]])
    }
}

pub fn fields(seed: i32, area: &MapArea) -> impl Iterator<Item = Enclosure> {
    let grain = bearing(scatter(seed, 0, 0) * 90.0);
    let corner = move |east: i32, north: i32| {
        let jitter = Point::new(scatter(east, north, seed), scatter(east, north, seed.wrapping_add(1))) - 0.5;
        let at = (Point::new(east as f32, north as f32) + jitter * 0.5) * FIELD;
        grain.rotate(at + Point::new((at.y / 1500.0).sin(), (at.x / 1900.0).cos()) * WANDERS)
    };
    let middle = Point::new(grain.x, -grain.y).rotate(area.top_left.midpoint(area.bottom_right()));
    let reach = area.top_left.distance(area.bottom_right()) / 2.0 + WANDERS + FIELD * 1.5;
    let [low, high] = [middle - reach, middle + reach].map(|corner| (corner / FIELD).as_ivec2());
    let all = (low.y..=high.y).flat_map(move |north| {
        (low.x..=high.x).map(move |east| Enclosure {
            corners: [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(east + x, north + y)),
            key: [east, north, seed],
        })
    });
    all.filter(|field| area.touches(&field.corners, 10.0))
}
