//! A map as it is drawn in a scenario.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    elevation::Elevation,
    globe::LatLon,
    picture::{Backdrop, Heights, Picture},
};
use crate::rules::{
    Metres, Point,
    dice::{Dice, Purpose},
    measure::bearing,
};

pub const MOST_CORNERS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    /// Its width and height.
    pub size: Point,
    /// Where its middle is on earth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub centre: Option<LatLon>,
    /// Whose data it was made from. It is printed on the map.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub credit: String,
    /// Small folds of about 2, 8 or 25 m.
    #[serde(default)]
    pub relief: Relief,
    /// Of the folds and the copses.
    #[serde(default)]
    pub seed: i32,
    /// Their heights add up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hills: Vec<Hill>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub woods: Vec<Tract>,
    /// Small woods to scatter, for each 100 km², up to 30. Unless it is 0, a campaign is also sown with hamlets, brooks
    /// and lanes.
    #[serde(default)]
    pub copses: f32,
    /// Crossed only at bridges and fords.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivers: Vec<River>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fords: Vec<Point>,
    /// They join where they cross, and a bridge stands wherever one crosses a river.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<Road>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub villages: Vec<Village>,
    /// Breastworks and redoubts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub works: Vec<Work>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lakes: Vec<Tract>,
    /// They all but stop horse and guns. Routes go round, unless a road crosses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marshes: Vec<Tract>,
    /// They need no entry under `roads`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sunken_roads: Vec<SunkenRoad>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub escarpments: Vec<Escarpment>,
    /// Spots that have a name and nothing else.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// In a skirmish.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub buildings: Vec<Building>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<Wall>,
    /// At sea.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coasts: Vec<Tract>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shoals: Vec<Tract>,
    /// A picture stretched over the whole map. A recording carries it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<Backdrop>,
    /// The same, as a picture of heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heights: Option<Heights>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elevation: Option<Elevation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub name: String,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    pub through: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Building {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub outline: Vec<Point>,
    /// Each is cut in the nearest wall.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Point>,
    /// In marks. Any makes it a shop.
    #[serde(default)]
    pub loot: u16,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub goods: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relief {
    Flat,
    #[default]
    Rolling,
    Rugged,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hill {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its crest: one point or more.
    pub along: Vec<Point>,
    /// Less than 0 makes a hollow.
    pub height: Metres,
    /// How far from the crest it has fallen to nothing.
    pub width: Metres,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tract {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub outline: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub through: Vec<Point>,
    #[serde(default = "river_width")]
    pub width: Metres,
    /// It can be waded anywhere.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stream: bool,
}

fn river_width() -> Metres {
    Metres(30.0)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub through: Vec<Point>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lane: bool,
}

/// A lane between banks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SunkenRoad {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub through: Vec<Point>,
}

/// A steep step in the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Escarpment {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its brow, with the high ground on the left.
    pub through: Vec<Point>,
    /// From 5 to 200. The back and the ends slope gently.
    #[serde(default = "Escarpment::usual_height")]
    pub height: Metres,
    /// Its face is sheer, and troops can go up or down only by a road.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cliff: bool,
}

impl Escarpment {
    /// Metres.
    pub const HEIGHTS: RangeInclusive<f32> = 5.0..=200.0;
    /// Metres from its brow to its foot, on a map fine enough to show so few.
    pub const FACE: f32 = 80.0;
    /// Metres behind the brow for each metre of height, so that the back is no obstacle.
    const BACK_SLOPE: f32 = 50.0;

    pub fn usual_height() -> Metres {
        Metres(20.0)
    }

    /// Metres behind the brow at which the high ground has sunk to the level of the country.
    pub fn depth(&self) -> f32 {
        Self::FACE * 5.0 + self.height.0 * Self::BACK_SLOPE
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Village {
    pub name: String,
    pub at: Point,
    /// A farm is walled.
    #[serde(default)]
    pub size: Settlement,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Settlement {
    Farm,
    Hamlet,
    #[default]
    Village,
    Town,
}

impl Settlement {
    pub fn radius(self) -> f32 {
        [75.0, 100.0, 160.0, 300.0][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub through: Vec<Point>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub redoubt: bool,
}

pub fn middle(points: &[Point]) -> Point {
    points.iter().sum::<Point>() / points.len().max(1) as f32
}

impl Tract {
    pub fn round(name: String, at: Point, radius: f32, dice: &mut Dice) -> Self {
        let corner = |n: u8| (at + bearing(f32::from(n) * 360.0 / 7.0) * radius * dice.between(0.65, 1.25)).round();
        Self { name, outline: (0..7).map(corner).collect() }
    }
}

impl Map {
    /// The same map with its copses drawn in, clear of the villages.
    pub fn planted(&self) -> Self {
        let (mut map, mut dice) = (self.clone(), Dice::new(self.seed as u64, Purpose::Generating, [2, 0, 0]));
        for _ in 0..(self.copses * self.size.element_product() / 1e8) as u32 {
            let at = self.size * Point::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0));
            let radius = 200.0 + dice.between(0.0, 28.0) * dice.between(0.0, 28.0);
            if self.villages.iter().all(|village| village.at.distance(at) > radius + 600.0) {
                map.woods.push(Tract::round(String::new(), at, radius, &mut dice));
            }
        }
        map
    }

    /// Every named place: villages first.
    pub fn places(&self) -> impl Iterator<Item = (&str, Point)> {
        let villages = self.villages.iter().map(|village| (village.name.as_str(), village.at));
        let hills = self.hills.iter().map(|hill| (hill.name.as_str(), middle(&hill.along)));
        let tracts = [&self.woods, &self.marshes, &self.coasts, &self.shoals]
            .into_iter()
            .flatten()
            .map(|tract| (tract.name.as_str(), middle(&tract.outline)));
        let marks = self.marks.iter().map(|mark| (mark.name.as_str(), mark.at));
        let buildings = self.buildings.iter().map(|building| (building.name.as_str(), middle(&building.outline)));
        let places = villages.chain(marks).chain(buildings).chain(hills).chain(tracts).chain(self.banks());
        places.filter(|(name, _)| !name.is_empty())
    }

    /// The name and the middle of each sunken road and escarpment.
    pub fn banks(&self) -> impl Iterator<Item = (&str, Point)> {
        let roads = self.sunken_roads.iter().map(|road| (road.name.as_str(), middle(&road.through)));
        roads.chain(self.escarpments.iter().map(|scarp| (scarp.name.as_str(), middle(&scarp.through))))
    }

    /// The line of every road, sunken or not.
    pub fn all_roads(&self) -> impl Iterator<Item = &[Point]> {
        let sunken = self.sunken_roads.iter().map(|road| road.through.as_slice());
        self.roads.iter().map(|road| road.through.as_slice()).chain(sunken)
    }

    /// Each with the field that names it.
    pub fn pictures(&self) -> impl Iterator<Item = (&'static str, &Picture)> {
        let heights = self.heights.iter().map(|heights| ("heights:", &heights.picture));
        self.backdrop.iter().map(|backdrop| ("backdrop:", &backdrop.picture)).chain(heights)
    }

    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        let heights = self.heights.iter_mut().map(|heights| &mut heights.picture);
        self.backdrop.iter_mut().map(|backdrop| &mut backdrop.picture).chain(heights)
    }

    /// By its outline as it is written.
    pub fn is_in_a_farm(&self, point: Point) -> bool {
        let mut farms = self.villages.iter().filter(|village| village.size == Settlement::Farm);
        farms.any(|farm| farm.at.distance(point) <= Settlement::Farm.radius())
    }

    pub fn is_in_a_lake(&self, point: Point) -> bool {
        self.lakes.iter().any(|lake| encloses(&lake.outline, point))
    }

    pub fn holds(&self, point: Point) -> bool {
        point.cmpge(Point::ZERO).all() && point.cmple(self.size).all()
    }
}

/// A Catmull-Rom curve through the points, in pieces of about `step` metres.
pub fn smoothed(points: &[Point], closed: bool, step: f32) -> Vec<Point> {
    let count = points.len() as isize;
    let point = |i: isize| points[if closed { i.rem_euclid(count) } else { i.clamp(0, count - 1) } as usize];
    let mut curve = Vec::new();
    for i in 0..count - isize::from(!closed) {
        let (from, to) = (point(i), point(i + 1));
        let length = from.distance(to);
        // Tangents no longer than the piece, so that a short piece beside a long one makes no loop.
        let leaving = ((to - point(i - 1)) / 2.0).clamp_length_max(length);
        let arriving = ((point(i + 2) - from) / 2.0).clamp_length_max(length);
        let pieces = (length / step).ceil().max(1.0);
        curve.extend((0..pieces as usize).map(|piece| {
            let t = piece as f32 / pieces;
            from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
        }));
    }
    curve.extend(points.last().filter(|_| !closed));
    curve
}

/// Whether a point lies within a closed outline.
pub fn encloses(outline: &[Point], point: Point) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = |(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crossed).count() % 2 == 1
}
