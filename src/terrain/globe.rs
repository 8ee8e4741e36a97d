//! Where on earth a map lies, and when the sun rises there.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Minutes, Point};

const METRES_A_DEGREE: f64 = 111_195.0;
/// Degrees below the horizon at which the sun gives light to march and fight by.
const TWILIGHT: f64 = 4.0;
const TILT: f64 = 23.44;
/// Hours from noon to dusk, even within the polar circles.
const HALF_DAY: (f64, f64) = (2.0, 11.0);

/// Degrees north, and degrees east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LatLon(pub f64, pub f64);

impl LatLon {
    pub fn is_on_earth(self) -> bool {
        self.0.abs() <= 85.0 && self.1.abs() <= 180.0
    }

    /// Dawn and dusk by the sundial, on a day of the year.
    pub fn daylight(self, day: u32) -> [Minutes; 2] {
        let (latitude, season) = (self.0.to_radians(), std::f64::consts::TAU * (f64::from(day) + 10.0) / 365.25);
        let sun = (-TILT * libm::cos(season)).to_radians();
        let cosine = (-libm::sin(TWILIGHT.to_radians()) - libm::sin(latitude) * libm::sin(sun))
            / (libm::cos(latitude) * libm::cos(sun));
        let hours = (libm::acos(cosine.clamp(-1.0, 1.0)).to_degrees() / 15.0).clamp(HALF_DAY.0, HALF_DAY.1);
        // To the quarter of an hour, as the night's rounds are.
        [-hours, hours].map(|hours| Minutes::new(((12.0 + hours) * 4.0).round() as u32 * 15))
    }
}

impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.3},{:.3}", self.0, self.1)
    }
}

/// A map's place on the globe, in a sinusoidal projection about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub centre: LatLon,
    pub size: Point,
}

impl Frame {
    pub fn point(self, LatLon(north, east): LatLon) -> Point {
        let across = (east - self.centre.1) * libm::cos(north.to_radians());
        Point::new((across * METRES_A_DEGREE) as f32, ((north - self.centre.0) * METRES_A_DEGREE) as f32)
            + self.size / 2.0
    }

    pub fn lat_lon(self, point: Point) -> LatLon {
        let off = (point - self.size / 2.0).as_dvec2() / METRES_A_DEGREE;
        let north = self.centre.0 + off.y;
        LatLon(north, self.centre.1 + off.x / libm::cos(north.to_radians()))
    }

    /// The degrees that hold it, with so many metres to spare.
    pub fn bounds(self, margin: f32) -> Bounds {
        let (low, high) = (Point::splat(-margin), self.size + margin);
        Bounds::of([low, high, low.with_x(high.x), low.with_y(high.y)].map(|corner| self.lat_lon(corner)))
    }
}

/// A south-west and a north-east corner.
#[derive(Clone, Copy, Debug)]
pub struct Bounds(pub LatLon, pub LatLon);

impl Bounds {
    pub fn of(places: impl IntoIterator<Item = LatLon>) -> Self {
        places.into_iter().fold(Self(LatLon(90.0, 180.0), LatLon(-90.0, -180.0)), |Self(low, high), at| {
            Self(LatLon(low.0.min(at.0), low.1.min(at.1)), LatLon(high.0.max(at.0), high.1.max(at.1)))
        })
    }

    pub fn holds(self, at: LatLon) -> bool {
        self.meets(Self(at, at))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0.0 <= other.1.0 && other.0.0 <= self.1.0 && self.0.1 <= other.1.1 && other.0.1 <= self.1.1
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} to {}", self.0, self.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_keeps_distances_and_the_day_follows_the_season() {
        let frame = Frame { centre: LatLon(50.93, 11.59), size: Point::new(200e3, 150e3) };
        let (leipzig, erfurt) = (LatLon(51.34, 12.375), LatLon(50.978, 11.029));
        assert!((frame.point(leipzig).distance(frame.point(erfurt)) - 102_200.0).abs() < 500.0);
        assert!((frame.lat_lon(frame.point(leipzig)).1 - leipzig.1).abs() < 1e-5);
        let hours = |at: LatLon, day| at.daylight(day).map(|time| time.whole() / 60);
        assert_eq!(
            [hours(leipzig, 172), hours(leipzig, 355), hours(LatLon(-51.0, 0.0), 355)],
            [[3, 20], [7, 16], [3, 20]]
        );
    }
}
