//! What OpenStreetMap's tags mean to a general. GeoJSON's properties are read in the same way.

use crate::{scenario::text::tidied, terrain::map::Settlement};

/// Metres.
const WIDEST_RIVER: f32 = 2000.0;
const UNITS: [(&str, f32); 7] =
    [("km", 1000.0), ("mi", 1609.3), ("ft", 0.3048), ("feet", 0.3048), ("'", 0.3048), ("m", 1.0), ("", 1.0)];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Place(Settlement, u8),
    Wood,
    Marsh,
    Lake,
    /// A lake or a reach of a river: it does not say which.
    Water,
    /// The water of a river, whose middle is a line of its own.
    Banks,
    Sea,
    /// With the land on its left.
    Coast,
    River {
        width: Option<f32>,
    },
    Stream,
    Road {
        lane: bool,
    },
}

#[derive(Clone)]
pub struct Thing {
    pub kind: Kind,
    pub name: String,
}

/// From such as `40`, `12,5 m`, `0.4 km`, `60 ft` or `20-30`.
fn metres(text: &str) -> Option<f32> {
    let text = text.to_lowercase().replace(',', ".");
    let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
    let (_, unit) = UNITS.iter().find(|(unit, _)| text.contains(unit))?;
    let number: f32 = text.split(|letter| !is_numeric(letter)).find(|word| !word.is_empty())?.parse().ok()?;
    Some((number * unit).min(WIDEST_RIVER)).filter(|metres| *metres > 0.0)
}

impl Thing {
    /// Nothing for what is modern, or too small for the map.
    pub fn of<'a>(tag: impl Fn(&str) -> Option<&'a str>, battlefield: bool) -> Option<Self> {
        let is = |key, values: &[&str]| {
            let mut given = tag(key).into_iter().flat_map(|value| value.split(';'));
            given.any(|value| values.iter().any(|each| each.eq_ignore_ascii_case(value.trim())))
        };
        let place = |size, fame: f32| {
            let people = tag("population").and_then(|text| text.replace([',', ' '], "").parse::<f32>().ok());
            Kind::Place(size, (fame + libm::log10f(people.unwrap_or(100.0).clamp(1.0, 1e8))) as u8)
        };
        let is_water = is("natural", &["water"]) && !is("landuse", &["reservoir", "basin"]);
        let is_often_dry = is("intermittent", &["yes"]);
        let kind = match () {
            _ if is("natural", &["coastline"]) => Kind::Coast,
            _ if is("place", &["city"]) => place(Settlement::Town, 60.0),
            _ if is("place", &["town"]) => place(Settlement::Town, 50.0),
            _ if is("place", &["village"]) => place(Settlement::Village, 40.0),
            _ if is("place", &["hamlet"]) && battlefield => place(Settlement::Hamlet, 20.0),
            _ if is("place", &["farm", "isolated_dwelling"]) && battlefield => place(Settlement::Farm, 10.0),
            _ if is("landuse", &["forest"]) || is("natural", &["wood"]) => Kind::Wood,
            _ if is("natural", &["wetland", "marsh"]) => Kind::Marsh,
            _ if is("waterway", &["riverbank"]) || (is_water && is("water", &["river"])) => Kind::Banks,
            _ if is("natural", &["sea"]) || (is_water && is("water", &["sea"])) => Kind::Sea,
            _ if is_water && is_often_dry => return None,
            _ if is_water && tag("water").is_none() => Kind::Water,
            _ if is_water && is("water", &["lake", "pond", "lagoon", "oxbow"]) => Kind::Lake,
            _ if is("waterway", &["river"]) && is_often_dry => Kind::Stream,
            _ if is("waterway", &["river"]) => {
                Kind::River { width: tag("width").or(tag("est_width")).and_then(metres) }
            }
            _ if is("waterway", &["stream"]) && battlefield => Kind::Stream,
            _ if is("motorroad", &["yes"]) || is("tunnel", &["yes"]) || is("area", &["yes"]) => return None,
            _ if is("highway", &["trunk", "primary"]) || (battlefield && is("highway", &["secondary"])) => {
                Kind::Road { lane: false }
            }
            _ if is("highway", &["secondary"]) || (battlefield && is("highway", &["tertiary", "unclassified"])) => {
                Kind::Road { lane: true }
            }
            _ => return None,
        };
        Some(Self { kind, name: tidied(tag("name").unwrap_or_default()) })
    }

    pub fn is_an_area(&self) -> bool {
        matches!(self.kind, Kind::Wood | Kind::Marsh | Kind::Lake | Kind::Water | Kind::Banks | Kind::Sea)
    }
}
