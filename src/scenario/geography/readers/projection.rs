//! From the coordinates that a file is in to degrees, and back.

use glam::DVec2;
use proj4rs::{Proj, adaptors::transform_xy};

use crate::terrain::globe::LatLon;

const WGS_84: u16 = 4326;

/// With none, coordinates are degrees east and north.
#[derive(Default)]
pub struct Projection(Option<Box<[Proj; 2]>>);

impl Projection {
    /// Nothing if it is not known.
    pub fn epsg(code: u16) -> Option<Self> {
        let [own, earth] = [code, WGS_84].map(|code| Proj::from_epsg_code(code).ok());
        Some(Self(Some(Box::new([own?, earth?])).filter(|_| code != WGS_84)))
    }

    pub fn is_in_degrees(&self) -> bool {
        self.0.as_ref().is_none_or(|both| both[0].is_latlong())
    }

    pub fn is_in_feet(&self) -> bool {
        self.0.as_ref().is_some_and(|both| (both[0].to_meter() - 0.3048).abs() < 0.001)
    }

    pub fn coordinates(&self, LatLon(north, east): LatLon) -> Option<DVec2> {
        let degrees = DVec2::new(east, north);
        self.0.as_deref().map_or(Some(degrees), |[own, earth]| converted(earth, own, degrees))
    }

    pub fn lat_lon(&self, coordinates: DVec2) -> Option<LatLon> {
        let degrees = self.0.as_deref().map_or(Some(coordinates), |[own, earth]| converted(own, earth, coordinates))?;
        Some(LatLon(degrees.y, degrees.x))
    }
}

fn converted(from: &Proj, to: &Proj, at: DVec2) -> Option<DVec2> {
    let at = if from.is_latlong() { at.map(f64::to_radians) } else { at };
    let at = DVec2::from(transform_xy(from, to, at.x, at.y).ok()?);
    Some(if to.is_latlong() { at.map(f64::to_degrees) } else { at })
}
