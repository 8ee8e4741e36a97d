//! Reads as much of a GeoTIFF as a map needs, a strip or a tile at a time.

use std::{fs::File, io::BufReader};

use glam::{DAffine2, DVec2};
use quick_xml::events::Event;
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult, Limits},
    tags::Tag,
};

use super::{
    osm_elements::attribute,
    projection::Projection,
    source::{Result, Source},
    tile::{Placing, Scale, Tile},
};
use crate::{scenario::geography::heights::FOOT, terrain::globe::LatLon};

/// GeoTIFF's keys.
const MODEL: u16 = 1024;
const RASTER: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_SYSTEM: u16 = 3072;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;
/// Their values.
const PROJECTED: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const DEGREES: [u16; 2] = [9102, 9122];
const METRE: u16 = 9001;
const FEET: [u16; 2] = [9002, 9003];
/// NGVD29, NAVD88 twice, Poolbeg and mean sea level twice.
const SYSTEMS_IN_FEET: [u16; 6] = [5702, 6360, 8228, 5754, 8050, 8052];
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// Of one strip, which may be the whole picture.
const MOST_BYTES: usize = 2 << 30;

struct GeoTiff {
    tiff: Decoder<BufReader<File>>,
    keys: Vec<u16>,
}

pub fn read(source: &Source, places: &[LatLon]) -> Result<Tile> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MOST_BYTES, MOST_BYTES);
    let attempt = || {
        let mut tiff = Decoder::new(source.seekable()?)?.with_limits(limits);
        let keys = tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        GeoTiff { tiff, keys }.tile(places)
    };
    attempt().map_err(|error| match error.downcast_ref() {
        Some(TiffError::UnsupportedError(cause)) => {
            format!("{cause}; `gdal_translate -b 1 FILE out.tif` makes a plain one").into()
        }
        Some(TiffError::IoError(_)) => format!("it is cut short or damaged: {error}").into(),
        _ => error,
    })
}

impl GeoTiff {
    fn key(&self, wanted: u16) -> Option<u16> {
        self.keys.chunks_exact(4).skip(1).find(|entry| entry[..2] == [wanted, 0]).map(|entry| entry[3])
    }

    fn doubles(&mut self, tag: Tag) -> Vec<f64> {
        self.tiff.get_tag_f64_vec(tag).unwrap_or_default()
    }

    fn tile(mut self, places: &[LatLon]) -> Result<Tile> {
        // A second band may say which pixels are void.
        let has_a_mask = self.tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.is_some_and(|extra| extra == [2]);
        let (bits, bands) = match self.tiff.colortype()? {
            ColorType::Gray(bits) => (bits, 1),
            ColorType::GrayA(bit_depth) | ColorType::Multiband { bit_depth, num_samples: 2 } if has_a_mask => {
                (bit_depth, 2)
            }
            _ => return Err("it is a picture, and not one band of heights".into()),
        };
        let placing = self.placing()?;
        let (scale, doubt) = self.scale(&placing.projection, bits)?;
        let columns = placing.columns;
        let mut tile = Tile::new(placing, scale, places)?;
        tile.doubt = doubt.filter(|_| !tile.misses_the_map()).map(Into::into);
        self.fill(&mut tile, columns, bands)?;
        Ok(tile)
    }

    fn projection(&self) -> Result<Projection> {
        const CONVERT: &str = "`gdalwarp -t_srs EPSG:4326 FILE out.tif` converts it";
        if self.key(MODEL).map_or(self.key(PROJECTED_SYSTEM).is_some(), |model| model == PROJECTED) {
            let projection = self.key(PROJECTED_SYSTEM).and_then(Projection::epsg);
            return Ok(projection.ok_or(format!("it is in a projection that is not known; {CONVERT}"))?);
        }
        if self.key(ANGULAR_UNIT).is_some_and(|unit| !DEGREES.contains(&unit)) {
            return Err(format!("its angles are not degrees; {CONVERT}").into());
        }
        // Any datum is near enough to any other, if its own is not known.
        Ok(self.key(GEOGRAPHIC_SYSTEM).and_then(Projection::epsg).unwrap_or_default())
    }

    fn placing(&mut self) -> Result<Placing> {
        let [step, tie, matrix] =
            [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag].map(|tag| self.doubles(tag));
        let from_corner = match (&step[..], &tie[..], &matrix[..]) {
            (&[wide, tall, ..], &[column, row, _, x, y, ..], _) => {
                DAffine2::from_cols_array(&[wide, 0.0, 0.0, -tall, x - column * wide, y + row * tall])
            }
            (.., &[a, b, _, x, c, d, _, y, ..]) => DAffine2::from_cols_array(&[a, c, b, d, x, y]),
            _ => {
                return Err("it does not say where it lies; if a file beside it does, \
                    `gdalwarp FILE out.tif` puts the two together"
                    .into());
            }
        };
        let to_middle = if self.key(RASTER) == Some(PIXEL_IS_POINT) { 0.0 } else { 0.5 };
        let (columns, rows) = self.tiff.dimensions()?;
        Ok(Placing {
            projection: self.projection()?,
            from_pixel: from_corner * DAffine2::from_translation(DVec2::splat(to_middle)),
            columns: columns as usize,
            rows: rows as usize,
        })
    }

    /// What GDAL has noted of the first band, in a role.
    fn noted(&mut self, role: &str) -> Option<String> {
        let text = self.tiff.get_tag_ascii_string(GDAL_METADATA).ok()?;
        let (mut reader, mut wanted) = (quick_xml::Reader::from_str(&text), false);
        loop {
            match reader.read_event().ok()? {
                Event::Start(item) => {
                    wanted = attribute::<String>(&item, "role").is_some_and(|its| its.eq_ignore_ascii_case(role))
                        && attribute(&item, "sample").unwrap_or(0) == 0
                }
                Event::Text(value) if wanted => return Some(value.trim().to_lowercase()),
                Event::End(_) => wanted = false,
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    /// In metres, if it says what its unit is.
    fn unit(&mut self) -> Result<Option<f32>> {
        if let Some(unit) = self.noted("unittype").filter(|unit| !unit.is_empty()) {
            let named =
                |words: &[&str]| unit.split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&word));
            return Ok(Some(match () {
                _ if named(&["ft", "foot", "feet", "ftus", "usft"]) => FOOT,
                _ if named(&["m", "metre", "metres", "meter", "meters"]) => 1.0,
                _ if named(&["dm", "decimetre", "decimetres", "decimeter", "decimeters"]) => 0.1,
                _ if named(&["cm", "centimetre", "centimetres", "centimeter", "centimeters"]) => 0.01,
                _ => {
                    return Err(
                        format!("its unit is `{unit}`; `gdal_edit.py -units m FILE` says that it is metres").into()
                    );
                }
            }));
        }
        Ok(match (self.key(VERTICAL_UNIT), self.key(VERTICAL_SYSTEM)) {
            (Some(METRE), _) => Some(1.0),
            (Some(unit), _) if FEET.contains(&unit) => Some(FOOT),
            (_, Some(system)) => Some(if SYSTEMS_IN_FEET.contains(&system) { FOOT } else { 1.0 }),
            _ => None,
        })
    }

    /// With what had to be assumed.
    fn scale(&mut self, projection: &Projection, bits: u8) -> Result<(Scale, Option<&'static str>)> {
        let number = |text: String| text.trim_matches([' ', '\0']).parse::<f32>().ok();
        // With a vertical system, the third coordinates of the pixel's size and of the tie point are the heights'.
        let (step, tie) = (self.doubles(Tag::ModelPixelScaleTag), self.doubles(Tag::ModelTiepointTag));
        let (times, plus) = match (&step[..], &tie[..]) {
            (&[_, _, times], &[_, _, value, _, _, height]) if times != 0.0 && self.key(VERTICAL_SYSTEM).is_some() => {
                (times as f32, (height - value * times) as f32)
            }
            _ => (1.0, 0.0),
        };
        let times = self.noted("scale").and_then(number).unwrap_or(times);
        let plus = self.noted("offset").and_then(number).unwrap_or(plus);
        let (unit, doubt) = match self.unit()? {
            Some(unit) => (unit, None),
            None if projection.is_in_feet() => (
                FOOT,
                Some("its map is in feet, so its heights are taken to be; `gdal_edit.py -units m FILE` says otherwise"),
            ),
            None if bits <= 8 && times == 1.0 => {
                (1.0, Some("its 256 greys are taken for metres, though it may be a shaded picture and not heights"))
            }
            None => (1.0, None),
        };
        let void = self.tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(number);
        Ok((Scale { void, times: times * unit, plus: plus * unit }, doubt))
    }

    fn fill(&mut self, tile: &mut Tile, columns: usize, bands: usize) -> Result<()> {
        let [wide, tall] = <[u32; 2]>::from(self.tiff.chunk_dimensions()).map(|pixels| pixels.max(1) as usize);
        let lengths = self
            .tiff
            .get_tag_u64_vec(Tag::TileByteCounts)
            .or_else(|_| self.tiff.get_tag_u64_vec(Tag::StripByteCounts))?;
        let (down, across) = (tile.down.clone(), tile.across.clone());
        for top in (down.start / tall * tall..down.end).step_by(tall) {
            for left in (across.start / wide * wide..across.end).step_by(wide) {
                let chunk = top / tall * columns.div_ceil(wide) + left / wide;
                // A sparse file leaves out the parts that are all void.
                if lengths.get(chunk) == Some(&0) {
                    continue;
                }
                let values = numbers(self.tiff.read_chunk(chunk as u32)?);
                let (width, height) = self.tiff.chunk_data_dimensions(chunk as u32);
                let (width, pixels) = (width.max(1) as usize, width as usize * height as usize);
                // Where each band has a plane of its own, the first comes alone.
                let samples = if values.len() < pixels * bands { 1 } else { bands };
                for (index, pixel) in
                    values.chunks_exact(samples).enumerate().filter(|(_, pixel)| pixel.get(1) != Some(&0.0))
                {
                    tile.put(top + index / width, left + index % width, pixel[0]);
                }
            }
        }
        Ok(())
    }
}

fn numbers(chunk: DecodingResult) -> Vec<f32> {
    macro_rules! cast {
        ($($kind:ident),*) => {
            match chunk {
                $(DecodingResult::$kind(all) => all.into_iter().map(|value| value as f32).collect(),)*
                DecodingResult::F16(all) => all.into_iter().map(f32::from).collect(),
                DecodingResult::F32(all) => all,
            }
        };
    }
    cast!(U8, U16, U32, U64, I8, I16, I32, I64, F64)
}
