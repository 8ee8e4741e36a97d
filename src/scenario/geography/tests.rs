//! The atlas, and surveys that are made here.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use tiff::{
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use super::*;
use crate::{
    rules::{Point, Rulebook, troops::Ground},
    scenario::generate::Cover,
    terrain::{
        Terrain,
        globe::{Frame, LatLon},
        line::nearest,
        map::{Map, Settlement},
    },
};

/// In the Andes, far from the atlas.
const AFAR: LatLon = LatLon(-13.5, -72.5);

fn country(at: LatLon, kilometres: f32, heights: &[PathBuf], features: &[PathBuf]) -> Result<Map, String> {
    let (near, size) = (Locality { at, name: None }, Point::splat(kilometres * 1000.0));
    Country {
        near,
        size,
        battlefield: kilometres < 50.0,
        cover: Cover::Mixed,
        seed: 1,
        heights: heights.into(),
        features: features.into(),
    }
    .map()
}

fn point(map: &Map, at: LatLon) -> Point {
    Frame { centre: map.centre.unwrap(), size: map.size }.point(at)
}

/// A slope that rises 1 m for each thousandth of a degree north.
fn slope(at: LatLon) -> f32 {
    (2000.0 + (at.0 - AFAR.0) * 1000.0) as f32
}

/// With a void across the middle of it.
fn srtm(folder: &Path, name: &str, south: f64) -> PathBuf {
    let height = |row: usize| {
        if (598..603).contains(&row) {
            i16::MIN
        } else {
            slope(LatLon(south + 1.0 - row as f64 / 1200.0, 0.0)).round() as i16
        }
    };
    let bytes: Vec<_> = (0..1201 * 1201).flat_map(|index| height(index / 1201).to_be_bytes()).collect();
    std::fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

fn geotiff(folder: &Path, model: u16) -> PathBuf {
    let path = folder.join("heights.tif");
    let mut tiff = TiffEncoder::new(std::fs::File::create(&path).unwrap()).unwrap();
    let mut image = tiff.new_image::<Gray32Float>(200, 200).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[0.001, 0.001, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, AFAR.1 - 0.1, AFAR.0 + 0.1, 0.0][..]).unwrap();
    image
        .encoder()
        .write_tag(Tag::GeoKeyDirectoryTag, &[1u16, 1, 0, 2, 1024, 0, 1, model, 3072, 0, 1, 32718][..])
        .unwrap();
    image.rows_per_strip(16).unwrap();
    let heights: Vec<_> =
        (0..200 * 200).map(|index| slope(LatLon(AFAR.0 + 0.1 - (f64::from(index / 200) + 0.5) * 0.001, 0.0))).collect();
    image.write_data(&heights).unwrap();
    path
}

#[test]
fn a_name_is_found_however_it_is_spelt_and_a_shared_one_is_listed() {
    for name in ["Jena", " jena ", "Jena, Germany", "JENA, de"] {
        assert_eq!(Locality::find(name).unwrap().0.at.to_string(), "50.929,11.590", "{name}");
    }
    assert_eq!(
        ["Lodz", "Łódź"].map(|name| Locality::find(name).unwrap().0.at.to_string()[..4].to_owned()),
        ["51.7", "51.7"]
    );
    assert!(Locality::find("Austerlitz, Czech Republic").unwrap().0.at.1 > 16.0);
    let shared = Locality::find("Springfield").unwrap_err();
    assert!(shared.contains("Springfield, Illinois: 39.") && shared.contains("Springfield, Massachusetts"), "{shared}");
    assert!(Locality::find("Timbuktu").unwrap_err().contains("--heights"));
    assert!(country(AFAR, 5.0, &[], &[]).unwrap_err().contains("outside the atlas"));
}

#[test]
fn a_size_reads_however_it_is_typed() {
    for text in ["200x150km", "200 X 150 KM", "200km × 150km", "200 by 150", "200,000x150,000m"] {
        assert_eq!(size_from_text(text), Ok(Point::new(200e3, 150e3)), "{text}");
    }
    assert_eq!(size_from_text("8,5km"), Ok(Point::splat(8500.0)));
    assert!(size_from_text("large").unwrap_err().contains("200x150km"));
}

#[test]
fn the_atlas_gives_a_coast_a_river_and_towns_where_they_are() {
    let map = country(LatLon(38.85, -9.1), 70.0, &[], &[]).unwrap();
    let terrain = Terrain::new(&map, Rulebook::standard());
    let lisbon = map.villages.iter().find(|village| village.name == "Lisbon").unwrap();
    assert!(lisbon.size == Settlement::Town && lisbon.at.distance(point(&map, LatLon(38.72, -9.14))) < 2000.0);
    assert!(map.villages.iter().all(|village| village.name != "Amadora"), "a suburb is left out");
    let [ocean, estuary, sintra] =
        [LatLon(39.0, -9.48), LatLon(38.76, -9.03), LatLon(38.80, -9.38)].map(|at| point(&map, at));
    assert_eq!([ocean, estuary, sintra].map(|at| terrain.ground(at) == Ground::River), [true, true, false]);
    assert!(terrain.height(sintra) > 100.0 && map.rivers.iter().any(|river| river.name == "Tagus"));
    assert!(
        map.roads
            .iter()
            .any(|road| !road.lane && nearest(&road.through, lisbon.at).unwrap().distance(lisbon.at) < 300.0)
    );
    let (height, streams) =
        (map.elevation.as_ref().unwrap().sampler().unwrap(), map.rivers.iter().filter(|river| river.stream));
    let falls: Vec<_> =
        streams.map(|stream| height(stream.through[0]) - height(*stream.through.last().unwrap())).collect();
    assert!(!falls.is_empty() && falls.iter().all(|fall| *fall > -1.0), "{falls:?}");
}

#[test]
fn made_up_valleys_in_high_mountains_have_no_walls() {
    let map = country(LatLon(46.5, 9.9), 9.0, &[], &[]).unwrap();
    let height = map.elevation.as_ref().unwrap().sampler().unwrap();
    let places = (0..80 * 80).map(|n| Point::new((n % 80) as f32, (n / 80) as f32) * 100.0 + 300.0);
    let steepest = places.map(|at| (height(at + Point::X * 100.0) - height(at)).abs() / 100.0).fold(0.0, f32::max);
    assert!((0.3..1.0).contains(&steepest), "{steepest}");
}

#[test]
fn a_great_river_is_broad_and_a_lake_of_the_steppe_is_there() {
    let map = country(LatLon(47.95, 16.7), 70.0, &[], &[]).unwrap();
    let width =
        |name: &str| map.rivers.iter().filter(|river| river.name == name).map(|river| river.width.0 as u32).max();
    assert_eq!(width("Danube"), Some(400));
    assert_eq!(Terrain::new(&map, Rulebook::standard()).ground(point(&map, LatLon(47.85, 16.77))), Ground::River);
}

#[test]
fn heights_come_whole_from_tiles_with_voids_and_from_a_geotiff() {
    let folder = tempfile::tempdir().unwrap();
    let [south, north] =
        [("s14w073.HGT", -14.0), ("S13W073.SRTMGL3.hgt", -13.0)].map(|(name, at)| srtm(folder.path(), name, at));
    let seam = LatLon(-13.0, AFAR.1);
    for (at, files) in [
        (AFAR, vec![south.clone()]),
        (seam, vec![south.clone(), north.clone()]),
        (AFAR, vec![geotiff(folder.path(), 2)]),
    ] {
        let map = country(at, 5.0, &files, &[]).unwrap();
        let height = map.elevation.as_ref().unwrap().sampler().unwrap();
        for place in [-0.02, 0.0, 0.015].map(|off| LatLon(at.0 + off, at.1 - off)) {
            assert!((height(point(&map, place)) - slope(place)).abs() < 3.0, "{files:?} at {place}");
        }
    }
    assert!(country(seam, 5.0, &[south], &[]).unwrap_err().contains("S13W073.hgt"));
    assert!(country(AFAR, 5.0, &[north], &[]).unwrap_err().contains("miss the map"));
    assert!(country(AFAR, 5.0, &[geotiff(folder.path(), 1)], &[]).unwrap_err().contains("EPSG:32718"));
}

#[test]
fn openstreetmap_and_geojson_give_the_same_country_without_its_motorway() {
    let folder = tempfile::tempdir().unwrap();
    let heights = [geotiff(folder.path(), 2)];
    let corners = [(0.0, 0.0), (0.01, 0.0), (0.01, 0.01), (0.0, 0.01), (-0.01, -0.03), (-0.01, 0.03), (0.02, -0.01)]
        .map(|(north, east)| LatLon(AFAR.0 + north, AFAR.1 + east));
    let nodes: String = (1..)
        .zip(&corners[..6])
        .map(|(id, at)| format!(r#"<node id="{id}" lat="{}" lon="{}"/>"#, at.0, at.1))
        .collect();
    let xml = format!(
        r#"<osm>{nodes}<node id="7" lat="{}" lon="{}"><tag k="place" v="village"/><tag k="name" v="Sant &amp; Co"/></node>
        <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/></way><way id="2"><nd ref="1"/><nd ref="4"/><nd ref="3"/></way>
        <way id="3"><nd ref="5"/><nd ref="6"/><tag k="highway" v="primary"/></way>
        <way id="4"><nd ref="5"/><nd ref="7"/><tag k="highway" v="motorway"/></way>
        <relation id="1"><member type="way" ref="1"/><member type="way" ref="2"/><tag k="landuse" v="forest"/></relation></osm>"#,
        corners[6].0, corners[6].1
    );
    let at = |index: usize| [corners[index].1, corners[index].0];
    let feature = |kind: &str, coordinates: Value, properties: Value| json!({"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}, "properties": properties});
    let json = |scale: f64| {
        json!({"type": "FeatureCollection", "features": [
        feature("Point", at(6).map(|degrees| degrees * scale).to_vec().into(), json!({"PLACE": "Village", "name": "Sant & Co"})),
        feature("Polygon", json!([[at(0), at(1), at(2), at(3), at(0)]]), json!({"natural": "wood"})),
        feature("LineString", json!([at(4), at(5)]), json!({"highway": "primary"})),
    ]}).to_string()
    };
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(xml.as_bytes()).unwrap();
    let read = |name: &str, bytes: &[u8], at| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        country(at, 5.0, &heights, &[folder.path().join(name)])
    };
    let map = read("a.osm", xml.as_bytes(), AFAR).unwrap();
    assert!(map.credit.contains("OpenStreetMap") && (map.roads.len(), map.woods.len()) == (1, 1));
    assert_eq!((&map.villages[0].name[..], map.villages[0].at), ("Sant & Co", point(&map, corners[6]).round()));
    assert_eq!(read("a.osm.gz", &packed.finish().unwrap(), AFAR).unwrap(), map);
    assert_eq!(read("a.geojson", json(1.0).as_bytes(), AFAR).unwrap(), Map { credit: String::new(), ..map });
    assert!(read("a.geojson", json(9000.0).as_bytes(), AFAR).unwrap_err().contains("not degrees"));
    assert!(read("a.osm", xml.as_bytes(), LatLon(10.0, 10.0)).unwrap_err().contains("misses the map"));
    assert!(read("a.osm", &xml.as_bytes()[..400], AFAR).is_err());
}

#[test]
fn a_battle_in_the_middle_of_a_great_lake_is_refused_for_that_reason() {
    use crate::scenario::{format::Kind, generate::war::WarRecipe};
    let war = WarRecipe {
        kind: Kind::Battle,
        size: 0,
        nations: Default::default(),
        relief: Default::default(),
        cover: crate::scenario::generate::Cover::Bare,
        governments: false,
        seed: 1,
        real: Some((Locality::find("42.2,-81.2").unwrap().0, Point::splat(10e3))),
    };
    assert!(war.generate().unwrap_err().contains("all water"));
}
