//! Reads a survey of the user's own: features from OpenStreetMap or GeoJSON, and heights from tiles.

mod ascii_grid;
mod extract;
mod geojson;
mod geotiff;
mod json;
mod oceans;
mod osm;
mod osm_elements;
mod outlines;
mod projection;
mod source;
mod srtm;
mod tags;
mod tile;

use std::path::PathBuf;

use self::{
    osm_elements::Encoding,
    source::{Result, Source},
    tile::Tile,
};
use super::{country::Country, heights::SurveyedHeights, survey::Survey};
use crate::terrain::{globe::Bounds, grid::Grid};

/// The endings of the files that are looked for in an archive.
const FEATURES: [&str; 8] = ["osm", "pbf", "geojson", "json", "geojsonl", "geojsons", "geojsonseq", "ndjson"];
const HEIGHTS: [&str; 4] = ["hgt", "tif", "tiff", "asc"];
/// How the names end of the layers that are packed beside heights: counts, masks and errors.
const NOT_HEIGHTS: [&str; 9] = ["_num", "_msk", "_stk", "_edm", "_flm", "_hem", "_wbm", "_ql", "_std"];

impl Country {
    /// Nothing if there are no files. `remarks` gets what was guessed or passed over.
    pub fn read_features(&self, paths: &[PathBuf], remarks: &mut Vec<String>) -> Result<Option<Survey>, String> {
        self.check_size()?;
        let mut survey = Survey::default();
        let wanted = |name: &str| source::has_ending(name, &FEATURES);
        source::each(paths, &wanted, ".osm, .pbf or .geojson", &mut |source| {
            let extract = self.extract_from(source)?;
            let said = extract.add_to(&mut survey)?;
            remarks.extend(said.into_iter().map(|remark| format!("{}: {remark}", source.name)));
            Ok(())
        })?;
        Ok((!paths.is_empty()).then_some(survey))
    }

    /// It goes by what the file holds, since Overpass gives its answers no ending.
    fn extract_from(&self, source: &Source) -> Result<extract::Extract> {
        let extract = extract::Extract::new(self.frame(), self.grain());
        if source.start()?.get(6..15) == Some(b"OSMHeader") {
            return osm::read(source, Encoding::Pbf, extract);
        }
        match source.first_letter()? {
            Some(b'<') => osm::read(source, Encoding::Xml, extract),
            Some(b'{') => match json::head(source)? {
                head if head.contains_key("elements") => osm::read(source, Encoding::Json, extract),
                head => geojson::read(source, &head, extract),
            },
            None => Err("it is empty".into()),
            _ => Err("features are read from OpenStreetMap's XML, PBF or JSON, and from GeoJSON; \
                `ogr2ogr out.geojson FILE` or `osmium cat FILE -o out.osm.pbf` converts others"
                .into()),
        }
    }

    /// Nothing if there are no files. Where tiles overlap, the first that has a height gives it.
    pub fn read_heights(
        &self,
        paths: &[PathBuf],
        remarks: &mut Vec<String>,
    ) -> Result<Option<SurveyedHeights>, String> {
        self.check_size()?;
        if paths.is_empty() {
            return Ok(None);
        }
        let (frame, lattice) = (self.frame(), Grid::new(self.size, self.grain().cell, ()));
        let places = lattice.map(|index| frame.lat_lon(lattice.point(index)));
        let (mut heights, mut on_a_tile) = (lattice.map(|_| f32::NAN), lattice.map(|_| false));
        let mut elsewhere = Vec::<(String, Bounds)>::new();
        source::each(paths, &holds_heights, ".hgt, .tif or .asc", &mut |source| {
            let tile = read_tile(source, &places.values)?;
            elsewhere.extend(tile.misses_the_map().then(|| (source.name.clone(), tile.bounds)));
            remarks.extend(tile.doubt.iter().map(|doubt| format!("{}: {doubt}", source.name)));
            for (index, height) in tile.heights() {
                on_a_tile.values[index] = true;
                // A tile that has been cut to shape may be padded with zeros.
                let known = &mut heights.values[index];
                if known.is_nan() || (*known == 0.0 && !height.is_nan()) {
                    *known = height;
                }
            }
            Ok(())
        })?;
        if !on_a_tile.values.contains(&true) {
            let covered: Vec<_> = elsewhere.iter().take(6).map(|(name, at)| format!("{name} covers {at}")).collect();
            return Err(format!("the heights miss the map, which is {}: {}", frame.bounds(0.0), covered.join("; ")));
        }
        Ok(Some(SurveyedHeights { heights, on_a_tile, ocean: places.map(|index| oceans::at(places.values[index])) }))
    }
}

fn holds_heights(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    // GEBCO's `tid` says how each depth was found.
    source::has_ending(&name, &HEIGHTS) && !NOT_HEIGHTS.iter().any(|end| stem.ends_with(end)) && !stem.contains("_tid_")
}

fn read_tile(source: &Source, places: &[crate::terrain::globe::LatLon]) -> Result<Tile> {
    match source.start()?.get(..4) {
        _ if source.name.to_lowercase().contains(".hgt") => srtm::read(source, places),
        Some(b"II*\0" | b"MM\0*" | b"II+\0" | b"MM\0+") => geotiff::read(source, places),
        Some(start) if start.eq_ignore_ascii_case(b"ncol") => ascii_grid::read(source, places),
        None => Err("it is empty".into()),
        _ => Err("heights are read from SRTM's .hgt, GeoTIFF and ASCII grids; \
            `gdal_translate FILE out.tif` converts others"
            .into()),
    }
}
