//! Reads GeoJSON whose properties are OpenStreetMap's tags.

use geojson::{Geometry, GeometryValue, Position};
use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

use super::{
    extract::Extract,
    json::{self, Object, Piece},
    osm, osm_elements,
    projection::Projection,
    source::{Result, Source},
    tags::Thing,
};
use crate::terrain::globe::{Bounds, LatLon};

/// Properties that show it to have been made from OpenStreetMap.
const MARKS_OF_OSM: [&str; 8] = ["@id", "@type", "osm_id", "osm_way_id", "full_id", "other_tags", "fclass", "wikidata"];
/// The keys that Geofabrik's shapefiles merge into one, `fclass`.
const CLASSED: [&str; 5] = ["place", "landuse", "natural", "waterway", "highway"];

#[derive(Deserialize)]
struct Feature {
    #[serde(default)]
    id: Value,
    properties: Option<Object>,
    geometry: Option<Geometry>,
}

impl Feature {
    /// With their keys in lower case. Some programs gather them under `tags`, and GDAL the rarer under `other_tags`.
    fn tags(&self) -> Vec<(String, String)> {
        let properties = self.properties.iter().flatten();
        let gathered = properties.clone().filter(|(key, _)| *key == "tags").filter_map(|(_, tags)| tags.as_object());
        let given = properties.chain(gathered.flatten()).filter(|(_, value)| !value.is_null() && *value != "");
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let mut tags: Vec<_> = given.map(|(key, value)| (key.trim().to_lowercase(), word(value))).collect();
        for (key, value) in tags.clone() {
            match key.as_str() {
                "other_tags" => {
                    let pairs = value.trim_matches('"').split("\",\"").filter_map(|pair| pair.split_once("\"=>\""));
                    tags.extend(pairs.map(|(key, value)| (key.into(), value.into())));
                }
                "fclass" => tags.extend(CLASSED.map(|key| (key.into(), value.replace("national_capital", "city")))),
                _ => {}
            }
        }
        tags
    }
}

/// GeoJSON was once allowed any projection, and QGIS and GDAL still write it so.
fn projection(head: &Object) -> Result<Projection> {
    let Some(name) = head.get("crs").and_then(|crs| crs["properties"]["name"].as_str()) else {
        return Ok(Projection::default());
    };
    let code = name.rsplit([':', '/']).next().unwrap_or(name);
    let known = if code.starts_with("CRS") {
        Some(Projection::default())
    } else {
        code.parse().ok().and_then(Projection::epsg)
    };
    Ok(known.ok_or(format!("its projection, {name}, is not known; save it again in WGS 84 (EPSG:4326)"))?)
}

fn names_osm(value: &Value) -> bool {
    value.as_str().map(str::to_lowercase).is_some_and(|text| {
        ["openstreetmap", "overpass", "josm", "node/", "way/", "relation/"].iter().any(|word| text.contains(word))
    })
}

pub fn read(source: &Source, head: &Object, mut extract: Extract) -> Result<Extract> {
    if head.get("type").is_some_and(|kind| kind == "Topology") {
        return Err("it is TopoJSON; `ogr2ogr out.geojson FILE` converts it".into());
    }
    osm_elements::heed(head.get("remark").and_then(Value::as_str).unwrap_or_default())?;
    let (projection, mut from_osm) = (projection(head)?, head.values().any(names_osm));
    json::each(source, &mut |piece| {
        let feature: Feature = match piece {
            Piece::Listed(feature) => feature,
            Piece::Rest(rest) => serde_json::from_value(rest.into())?,
        };
        let tags = feature.tags();
        from_osm |= names_osm(&feature.id)
            || tags.iter().any(|(key, _)| MARKS_OF_OSM.contains(&key.as_str()) || key.contains(':'));
        let tag = |key: &str| tags.iter().find(|(each, _)| each == key).map(|(_, value)| value.as_str());
        let thing = Thing::of(tag, extract.grain.battlefield);
        feature.geometry.map_or(Ok(()), |geometry| add(&geometry.value, &thing, &projection, &mut extract))
    })?;
    extract.credit = if from_osm { osm::CREDIT } else { "" };
    Ok(extract)
}

fn add(geometry: &GeometryValue, thing: &Option<Thing>, projection: &Projection, extract: &mut Extract) -> Result<()> {
    let place = |position: &Position| {
        let at = position.as_slice().first_chunk().and_then(|&at| projection.lat_lon(DVec2::from(at)));
        at.filter(|at| at.0.abs() <= 90.0 && at.1.abs() <= 180.0)
            .ok_or("its coordinates are not degrees; save it again in WGS 84 (EPSG:4326)")
    };
    let mut add_part = |lines: &[Vec<Position>], closed: bool| -> Result<()> {
        let lines =
            lines.iter().map(|line| line.iter().map(place).collect()).collect::<Result<Vec<Vec<LatLon>>, _>>()?;
        lines.iter().flatten().for_each(|&at| extract.note(at));
        if let Some(thing) = thing.clone().filter(|_| Bounds::of(lines.iter().flatten().copied()).meets(extract.near()))
        {
            let on_the_map = |line: &Vec<LatLon>| {
                let closing = line.first().filter(|_| closed && line.first() != line.last());
                line.iter().chain(closing).map(|&at| extract.frame.point(at)).collect()
            };
            let lines: Vec<Vec<_>> = lines.iter().map(on_the_map).collect();
            match lines.concat()[..] {
                [at] => extract.add_point(thing, at),
                _ => extract.add_lines(thing, lines),
            }
        }
        Ok(())
    };
    match geometry {
        GeometryValue::Point { coordinates } => add_part(&[vec![coordinates.clone()]], false),
        GeometryValue::MultiPoint { coordinates } => {
            coordinates.iter().try_for_each(|at| add_part(&[vec![at.clone()]], false))
        }
        GeometryValue::LineString { coordinates } => add_part(std::slice::from_ref(coordinates), false),
        GeometryValue::MultiLineString { coordinates } => add_part(coordinates, false),
        GeometryValue::Polygon { coordinates } => add_part(coordinates, true),
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().try_for_each(|rings| add_part(rings, true)),
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|each| add(&each.value, thing, projection, extract))
        }
    }
}
