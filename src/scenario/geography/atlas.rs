//! The atlas of Europe and eastern North America. `assets/atlas` has its sources, and the script that builds it.

use std::sync::LazyLock;

use serde::{Deserialize, de::DeserializeOwned};

use super::survey::{Area, Course, Site, Survey};
use crate::{
    platform::atlas,
    rules::Point,
    terrain::{
        globe::{Bounds, Frame, LatLon},
        grid::Grid,
        map::Settlement,
    },
};

pub const CREDIT: &str = "GeoNames (CC BY 4.0), GSHHG, Natural Earth, ETOPO5";
pub const CREDIT_FOR_HEIGHTS: &str = "GeoNames (CC BY 4.0), ETOPO5";
/// Where places are looked for. The data goes two degrees further, for the edges of their maps.
pub const REGIONS: [(&str, Bounds); 2] = [
    ("Europe", Bounds(LatLon(34.0, -11.0), LatLon(71.5, 50.0))),
    ("North America", Bounds(LatLon(24.0, -92.0), LatLon(52.0, -52.0))),
];
/// Parts of a degree that a coordinate is kept in, and that there is a height for.
const GRAIN: f64 = 5000.0;
const HEIGHTS_A_DEGREE: f64 = 12.0;
/// Tenths of fame from which a place may have been a village, and a market town.
const VILLAGE_FROM: u8 = 30;
pub(super) const TOWN_FROM: u8 = 47;

/// Longitudes, then latitudes, each as a step from the last.
#[derive(Deserialize)]
struct Line([Vec<i32>; 2]);

fn summed(steps: &[i32]) -> impl Iterator<Item = i32> + Clone {
    steps.iter().scan(0, |sum, step| {
        *sum += step;
        Some(*sum)
    })
}

impl Line {
    fn places(&self) -> impl Iterator<Item = LatLon> + Clone {
        summed(&self.0[0])
            .zip(summed(&self.0[1]))
            .map(|(east, north)| LatLon(f64::from(north) / GRAIN, f64::from(east) / GRAIN))
    }

    /// Nothing if it comes nowhere near.
    fn on(&self, frame: Frame) -> Option<Vec<Point>> {
        Bounds::of(self.places()).meets(frame.bounds(2000.0)).then(|| self.places().map(|at| frame.point(at)).collect())
    }
}

#[derive(Deserialize)]
struct Places {
    /// Its name, and then its others, with bars between.
    names: Vec<String>,
    at: Line,
    heights: Vec<i16>,
    fame: Vec<u8>,
    region: Vec<u16>,
    /// What each is called, and then what else may be typed for it.
    regions: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct PackedRiver {
    name: String,
    width: f32,
    line: Line,
}

#[derive(Deserialize)]
struct Waters {
    land: Vec<Line>,
    lakes: Vec<Line>,
    rivers: Vec<PackedRiver>,
}

#[derive(Deserialize)]
struct Sheet {
    /// West, south, east and north.
    bounds: [f64; 4],
    heights: Vec<i32>,
}

pub(super) fn unpack<T: DeserializeOwned>(bytes: impl AsRef<[u8]>) -> T {
    rmp_serde::from_slice(&zstd::decode_all(bytes.as_ref()).expect("a test reads it")).expect("a test reads it")
}

static PLACES: LazyLock<Places> = LazyLock::new(|| unpack(atlas::places()));
static WATERS: LazyLock<Waters> = LazyLock::new(|| unpack(atlas::waters()));
static RELIEF: LazyLock<Vec<(Bounds, Grid<f32>)>> = LazyLock::new(|| {
    let sheet = |Sheet { bounds: [west, south, east, north], heights }| {
        let columns = ((east - west) * HEIGHTS_A_DEGREE) as usize + 1;
        (
            Bounds(LatLon(south, west), LatLon(north, east)),
            Grid::of_values(columns, summed(&heights).map(|height| height as f32).collect()),
        )
    };
    unpack::<Vec<Sheet>>(atlas::relief()).into_iter().map(sheet).collect()
});

#[derive(Clone, Debug, PartialEq)]
pub struct Town {
    pub name: &'static str,
    pub region: &'static str,
    pub at: LatLon,
    pub fame: u8,
    number: usize,
}

pub fn towns() -> impl Iterator<Item = Town> {
    PLACES.at.places().enumerate().map(|(number, at)| Town {
        name: PLACES.names[number].split('|').next().unwrap_or_default(),
        region: &PLACES.regions[usize::from(PLACES.region[number])][0],
        at,
        fame: PLACES.fame[number],
        number,
    })
}

impl Town {
    /// Its own first.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        PLACES.names[self.number].split('|')
    }
}

/// What may be typed for a country or a state, its own name first.
pub fn names_of_region(region: &str) -> &'static [String] {
    PLACES.regions.iter().find(|names| names[0] == region).map_or(&[], Vec::as_slice)
}

pub fn covers(frame: Frame) -> bool {
    let Bounds(low, high) = frame.bounds(0.0);
    RELIEF.iter().any(|(bounds, _)| bounds.holds(low) && bounds.holds(high))
}

/// The mean of some nine kilometres about; below 0 at sea.
pub fn height(at: LatLon) -> Option<f32> {
    let (Bounds(corner, _), grid) = RELIEF.iter().find(|(bounds, _)| bounds.holds(at))?;
    Some(grid.curved(Point::new(
        ((at.1 - corner.1) * HEIGHTS_A_DEGREE) as f32,
        ((at.0 - corner.0) * HEIGHTS_A_DEGREE) as f32,
    )))
}

/// Every place on a map or within so many metres of it, with its height.
pub fn spot_heights(frame: Frame, margin: f32) -> Vec<(Point, f32)> {
    let bounds = frame.bounds(margin);
    let known = towns().filter(|town| bounds.holds(town.at) && PLACES.heights[town.number] > -100);
    known.map(|town| (frame.point(town.at), PLACES.heights[town.number].into())).collect()
}

pub fn survey(frame: Frame) -> Survey {
    let (bounds, areas) = (frame.bounds(0.0), |rings: &[Line]| -> Vec<_> {
        rings.iter().filter_map(|ring| Some(Area { rings: vec![ring.on(frame)?], ..Area::default() })).collect()
    });
    let site = |town: Town| {
        let size = [Settlement::Hamlet, Settlement::Village, Settlement::Town]
            [usize::from(town.fame >= VILLAGE_FROM) + usize::from(town.fame >= TOWN_FROM)];
        Site { name: town.name.into(), at: frame.point(town.at), fame: town.fame, size }
    };
    let river = |course: &PackedRiver| {
        Some(Course {
            name: course.name.clone(),
            through: course.line.on(frame)?,
            width: Some(course.width),
            stream: false,
        })
    };
    Survey {
        sites: towns().filter(|town| bounds.holds(town.at)).map(site).collect(),
        rivers: WATERS.rivers.iter().filter_map(river).collect(),
        lakes: areas(&WATERS.lakes),
        land: Some(areas(&WATERS.land)),
        credit: CREDIT.into(),
        ..Survey::default()
    }
}
