//! The atlas, and surveys that are made here.

mod features;
mod heights;
mod places;

use std::path::{Path, PathBuf};

use super::*;
use crate::{
    rules::{Point, Rulebook, troops::Ground},
    scenario::recipe::Cover,
    terrain::{
        Terrain,
        globe::{Frame, LatLon},
        line::nearest,
        map::{Map, Settlement},
    },
};

/// In the Andes, far from the atlas and the sea.
const AFAR: LatLon = LatLon(-13.5, -72.5);

fn square(at: LatLon, kilometres: f32) -> Country {
    let (near, size) = (Locality::at(at), Point::splat(kilometres * 1000.0));
    Country { near, size, battlefield: kilometres < 50.0, cover: Cover::Mixed, seed: 1 }
}

/// With its remarks.
fn surveyed(country: &Country, heights: &[PathBuf], features: &[PathBuf]) -> Result<(Map, String), String> {
    let mut remarks = Vec::new();
    let own = OwnSurvey {
        heights: country.read_heights(heights, &mut remarks)?,
        features: country.read_features(features, &mut remarks)?,
    };
    Ok((country.map(own, &mut remarks)?, remarks.join("\n")))
}

fn country(at: LatLon, kilometres: f32) -> Result<Map, String> {
    surveyed(&square(at, kilometres), &[], &[]).map(|(map, _)| map)
}

fn point(map: &Map, at: LatLon) -> Point {
    Frame { centre: map.centre.unwrap(), size: map.size }.point(at)
}

fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()), &mut packed).unwrap();
    packed
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(
                *name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        std::io::Write::write_all(&mut archive, bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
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
    let map = country(LatLon(38.85, -9.1), 70.0).unwrap();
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
    let map = country(LatLon(46.5, 9.9), 9.0).unwrap();
    let height = map.elevation.as_ref().unwrap().sampler().unwrap();
    let places = (0..80 * 80).map(|n| Point::new((n % 80) as f32, (n / 80) as f32) * 100.0 + 300.0);
    let steepest = places.map(|at| (height(at + Point::X * 100.0) - height(at)).abs() / 100.0).fold(0.0, f32::max);
    assert!((0.3..1.0).contains(&steepest), "{steepest}");
}

#[test]
fn a_small_field_with_no_water_has_the_height_of_its_villages() {
    let lowest = country(LatLon(51.1, 12.5), 5.0).unwrap().elevation.unwrap().lowest.0;
    assert!((100.0..170.0).contains(&lowest), "{lowest}");
}

#[test]
fn a_great_river_is_broad_and_a_lake_of_the_steppe_is_there() {
    let map = country(LatLon(47.95, 16.7), 70.0).unwrap();
    let width =
        |name: &str| map.rivers.iter().filter(|river| river.name == name).map(|river| river.width.0 as u32).max();
    assert_eq!(width("Danube"), Some(400));
    assert_eq!(Terrain::new(&map, Rulebook::standard()).ground(point(&map, LatLon(47.85, 16.77))), Ground::River);
}
