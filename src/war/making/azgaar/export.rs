//! What is read of a full JSON export of Azgaar's Fantasy Map Generator.

use std::{collections::BTreeMap, io::Read, path::Path};

use serde::{Deserialize, de::IgnoredAny};

use crate::{platform::files::read_within, rules::Point};

const MOST_BYTES: u64 = 128 << 20;
const GZIP: [u8; 2] = [0x1f, 0x8b];
/// The first version whose exports have their roads as routes.
const OLDEST: [u32; 2] = [1, 99];
const WHAT_TO_EXPORT: &str =
    "open the world in the Fantasy Map Generator, 1.99 or a later 1.x, and choose Export, then JSON, then Full";
/// Its heights run to 100, and the sea reaches to this.
pub const SEA_LEVEL: f32 = 20.0;

#[derive(Deserialize)]
pub struct Export {
    pub info: Info,
    pub pack: Pack,
    #[serde(rename = "biomesData")]
    pub biomes: Biomes,
}

#[derive(Deserialize)]
pub struct Info {
    version: String,
    #[serde(rename = "mapName", default)]
    pub name: String,
}

#[derive(Deserialize)]
pub struct Biomes {
    pub name: Vec<String>,
}

/// Its lists begin with a 0, and keep the places of what has been deleted.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Entry<T> {
    Present(T),
    Absent(IgnoredAny),
}

pub fn present<T>(list: &[Entry<T>]) -> impl Iterator<Item = &T> + Clone {
    list.iter().filter_map(|entry| if let Entry::Present(item) = entry { Some(item) } else { None })
}

#[derive(Deserialize)]
pub struct Pack {
    pub cells: Vec<Cell>,
    pub burgs: Vec<Entry<Burg>>,
    pub states: Vec<Entry<State>>,
    pub rivers: Vec<Entry<River>>,
    pub routes: Vec<Entry<Route>>,
}

#[derive(Deserialize)]
pub struct Cell {
    /// In pixels, from the top left.
    pub p: Point,
    /// Its neighbours.
    pub c: Vec<usize>,
    pub h: f32,
    pub area: f32,
    pub biome: usize,
    pub state: usize,
    /// Its island or its water.
    pub f: usize,
}

#[derive(Deserialize)]
pub struct Burg {
    pub i: usize,
    pub name: String,
    pub cell: usize,
    pub x: f32,
    pub y: f32,
    pub population: f32,
    #[serde(default)]
    pub citadel: u8,
    #[serde(default)]
    pub walls: u8,
    #[serde(default)]
    pub removed: bool,
}

#[derive(Deserialize)]
pub struct State {
    pub i: usize,
    pub name: String,
    pub color: String,
    /// A burg.
    pub capital: usize,
    #[serde(rename = "formName", default)]
    pub form: String,
    /// Toward each state, by its number.
    #[serde(default)]
    pub diplomacy: Vec<String>,
    #[serde(default)]
    pub military: Vec<Regiment>,
    #[serde(default)]
    pub removed: bool,
}

#[derive(Deserialize)]
pub struct Regiment {
    pub name: String,
    /// The number of each kind of unit.
    pub u: BTreeMap<String, f32>,
}

#[derive(Deserialize)]
pub struct River {
    #[serde(default)]
    pub name: String,
    /// With -1 where it leaves the map.
    pub cells: Vec<i64>,
    pub discharge: f32,
}

#[derive(Deserialize)]
pub struct Route {
    pub group: String,
    /// Each is x, y and a cell.
    pub points: Vec<[f32; 3]>,
}

pub fn read(path: &Path) -> Result<Export, String> {
    let name = path.display();
    let mut bytes = read_within(path, MOST_BYTES).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    if bytes.starts_with(&GZIP) {
        let packed = std::mem::take(&mut bytes);
        let unpacked = flate2::read::GzDecoder::new(&packed[..]).take(MOST_BYTES + 1).read_to_end(&mut bytes);
        if unpacked.map_err(|cause| format!("cannot unpack {name}: {cause}"))? as u64 > MOST_BYTES {
            return Err(format!("{name} unpacks to more than the limit of {} MB", MOST_BYTES >> 20));
        }
    }
    #[derive(Deserialize)]
    struct Glance {
        info: Info,
    }
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let not_full =
        |cause: serde_json::Error| format!("{name} is not a full export of a world ({cause}); {WHAT_TO_EXPORT}");
    let version = serde_json::from_slice::<Glance>(json).map_err(not_full)?.info.version;
    let numbers: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
    if !matches!(numbers[..], [major, minor, ..] if major == OLDEST[0] && minor >= OLDEST[1]) {
        return Err(format!("{name} is from version {version}; {WHAT_TO_EXPORT}"));
    }
    let export: Export = serde_json::from_slice(json).map_err(not_full)?;
    let cells = &export.pack.cells;
    let named = cells.iter().flat_map(|cell| &cell.c).chain(present(&export.pack.burgs).map(|burg| &burg.cell));
    match named.max().is_some_and(|&last| last < cells.len()) {
        true => Ok(export),
        false => Err(format!("{name} lacks some of its cells; {WHAT_TO_EXPORT}")),
    }
}
