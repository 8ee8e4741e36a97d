//! Heights from tiles of every kind, with their voids and their seas.

use tiff::{
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use super::*;

/// On the coast of Chile, and in Saxony.
const COAST: LatLon = LatLon(-33.0, -71.6);
const IN_THE_ATLAS: LatLon = LatLon(51.1, 12.5);
const IN_DEGREES: [u16; 4] = [1024, 0, 1, 2];

/// A slope that rises 1 m for each thousandth of a degree north.
fn slope(north: f64) -> f32 {
    (2000.0 + north * 1000.0) as f32
}

/// With a narrow void across the middle of it.
fn srtm(south: f64) -> Vec<u8> {
    let height = |row: usize| match row {
        598..603 => i16::MIN,
        _ => slope(south + 1.0 - row as f64 / 1200.0 - AFAR.0).round() as i16,
    };
    (0..1201 * 1201).flat_map(|index| height(index / 1201).to_be_bytes()).collect()
}

/// 200 pixels each way about `middle`. `height` is given the offsets north and east, in its own coordinates.
fn geotiff(
    middle: LatLon,
    pixel: f64,
    keys: &[u16],
    notes: &[(u16, &str)],
    height: impl Fn(f64, f64) -> f32,
) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = tiff.new_image::<Gray32Float>(200, 200).unwrap();
    let corner = [0.0, 0.0, 0.0, middle.1 - 100.0 * pixel, middle.0 + 100.0 * pixel, 0.0];
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[pixel, pixel, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &corner[..]).unwrap();
    image
        .encoder()
        .write_tag(Tag::GeoKeyDirectoryTag, &[&[1, 1, 0, keys.len() as u16 / 4], keys].concat()[..])
        .unwrap();
    notes.iter().for_each(|&(tag, text)| image.encoder().write_tag(Tag::from_u16_exhaustive(tag), text).unwrap());
    image.rows_per_strip(16).unwrap();
    let offset = |index: u32| (f64::from(index) - 99.5) * pixel;
    let heights: Vec<_> = (0..200 * 200).map(|index| height(-offset(index / 200), offset(index % 200))).collect();
    image.write_data(&heights).unwrap();
    bytes.into_inner()
}

pub fn plain(middle: LatLon, height: impl Fn(f64, f64) -> f32) -> Vec<u8> {
    geotiff(middle, 0.001, &IN_DEGREES, &[], height)
}

fn map_of(at: LatLon, files: &[(&str, Vec<u8>)]) -> Result<(Map, String), String> {
    let folder = tempfile::tempdir().unwrap();
    surveyed(&square(at, 5.0), &Vec::from_iter(files.iter().map(|(name, bytes)| put(folder.path(), name, bytes))), &[])
}

fn height(map: &Map, at: LatLon) -> f32 {
    map.elevation.as_ref().unwrap().sampler().unwrap()(point(map, at))
}

fn assert_slopes(at: LatLon, files: &[(&str, Vec<u8>)]) {
    let (map, _) = map_of(at, files).unwrap();
    for place in [-0.02, 0.0, 0.015].map(|off| LatLon(at.0 + off, at.1 - off)) {
        let (is, should_be) = (height(&map, place), slope(place.0 - AFAR.0));
        assert!((is - should_be).abs() < 3.0, "{}: {is} for {should_be} at {place}", files[0].0);
    }
}

#[test]
fn tiles_are_read_however_they_are_packed() {
    let (south, north, seam) = (srtm(-14.0), srtm(-13.0), LatLon(-13.0, AFAR.1));
    let tiff = plain(AFAR, |north, _| slope(north));
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_ustar();
    header.set_size(tiff.len() as u64);
    tar.append_data(&mut header, "output_hh.tif", &tiff[..]).unwrap();
    let rows = (0..200).map(|row| format!("{} ", slope((99.5 - f64::from(row)) * 0.001)).repeat(200) + "\r\n");
    let grid = format!(
        "ncols 200\r\nnrows 200\r\nxllcorner -72.6\r\nyllcorner -13.6\r\ncellsize 0.001\r\n{}",
        rows.collect::<String>()
    );
    assert_slopes(seam, &[("s14w073.HGT", south.clone()), ("S13W073.hgt.gz", gzipped(&north))]);
    assert_slopes(seam, &[("D18.zip", zipped(&[("D18/S13W073.hgt", &north), ("D18/S14W073.hgt", &south)]))]);
    assert_slopes(AFAR, &[("S14W073.SRTMGL3.hgt", south.clone())]);
    assert_slopes(AFAR, &[("aster.zip", zipped(&[("a_num.tif", &plain(AFAR, |_, _| 9.0)), ("a_dem.tif", &tiff)]))]);
    assert_slopes(AFAR, &[("rasters.tar.gz", gzipped(&tar.into_inner().unwrap()))]);
    assert_slopes(AFAR, &[("grid.asc", grid.clone().into())]);
    assert!(map_of(AFAR, &[("grid.asc", grid[..9000].into())]).unwrap_err().contains("200 by 200"));
    assert!(map_of(seam, &[("S14W073.hgt", south)]).unwrap_err().contains("add S13W073.hgt"));
    assert!(map_of(AFAR, &[("S13W073.hgt", north)]).unwrap_err().contains("miss the map"));
}

#[test]
fn a_geotiff_is_read_in_its_own_unit_scale_and_projection() {
    let noted = |role: &str, value: &str| {
        format!(r#"<GDALMetadata><Item sample="0" role="{role}">{value}</Item></GDALMetadata>"#)
    };
    let in_feet = |north, _| slope(north) / 0.3048;
    let with_key = |key, value| [IN_DEGREES, [key, 0, 1, value]].concat();
    // UTM's zone 18 south, whose north is within a degree of the true one there.
    let (utm, middle) = ([1024, 0, 1, 1, 3072, 0, 1, 32718], LatLon(8_506_208.0, 770_618.0));
    for tiff in [
        geotiff(AFAR, 0.001, &IN_DEGREES, &[(42112, &noted("unittype", "US survey foot"))], in_feet),
        geotiff(AFAR, 0.001, &with_key(4099, 9002), &[], in_feet),
        geotiff(AFAR, 0.001, &with_key(4096, 6360), &[], in_feet),
        geotiff(AFAR, 0.001, &IN_DEGREES, &[(42112, &noted("scale", "0.1"))], |north, _| slope(north) * 10.0),
        geotiff(AFAR, 0.001, &IN_DEGREES, &[(42112, &noted("offset", "1500"))], |north, _| slope(north) - 1500.0),
        plain(LatLon(AFAR.0, AFAR.1 + 360.0), |north, _| slope(north)),
        geotiff(middle, 100.0, &utm, &[], |north, _| slope(north / 110_650.0)),
    ] {
        assert_slopes(AFAR, &[("heights.tif", tiff)]);
    }
    let unknown = geotiff(middle, 100.0, &[1024, 0, 1, 1, 3072, 0, 1, 32767], &[], |_, _| 5.0);
    assert!(map_of(AFAR, &[("own.tif", unknown)]).unwrap_err().contains("gdalwarp"));
}

#[test]
fn heights_in_feet_that_do_not_say_so_are_known_by_the_atlass() {
    let (folder, country) = (tempfile::tempdir().unwrap(), square(IN_THE_ATLAS, 14.0));
    let in_feet = put(folder.path(), "feet.tif", geotiff(IN_THE_ATLAS, 0.002, &IN_DEGREES, &[], |_, _| 160.0 / 0.3048));
    let (map, remarks) = surveyed(&country, &[in_feet], &[]).unwrap();
    assert!((height(&map, IN_THE_ATLAS) - 160.0).abs() < 1.0 && remarks.contains("taken for feet"), "{remarks}");
}

#[test]
fn the_sea_is_water_whether_it_is_deep_void_or_zero() {
    let seas: [fn(f64) -> f32; 4] = [|east| east as f32 * 4e4 - 1.0, |_| -9999.0, |_| f32::NAN, |_| 0.0];
    for sea in seas {
        let tiff = plain(COAST, |_, east| if east > 0.0 { east as f32 * 2000.0 } else { sea(east) });
        let (map, remarks) = map_of(COAST, &[("coast.tif", tiff)]).unwrap();
        let wet = [-0.02, 0.01].map(|east| map.is_in_a_lake(point(&map, LatLon(COAST.0, COAST.1 + east))));
        assert_eq!((wet, &remarks[..]), ([true, false], ""));
    }
}

#[test]
fn a_hollow_far_from_the_sea_is_dry() {
    let (map, remarks) = map_of(AFAR, &[("hollow.tif", plain(AFAR, |_, east| east as f32 * 2000.0))]).unwrap();
    assert!(map.lakes.is_empty() && remarks.contains("dry land"), "{remarks}");
    assert!((height(&map, LatLon(AFAR.0, AFAR.1 - 0.02)) + 40.0).abs() < 2.0);
}

#[test]
fn a_wide_void_is_the_atlass_to_fill_or_is_refused() {
    for void in [f32::NAN, 0.0] {
        let banded = |at| [("band.tif", plain(at, |north, _| if north.abs() < 0.01 { void } else { 170.0 }))];
        assert!(map_of(AFAR, &banded(AFAR)).unwrap_err().contains("the heights lack 4"));
        let (map, remarks) = map_of(IN_THE_ATLAS, &banded(IN_THE_ATLAS)).unwrap();
        assert!(remarks.contains("the atlas gives those") && map.lakes.is_empty(), "{remarks}");
        assert!((height(&map, IN_THE_ATLAS) - 170.0).abs() < 40.0);
    }
}
