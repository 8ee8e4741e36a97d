//! Writes a scenario as text, and keeps its pictures beside it and nowhere else.

use std::{
    io,
    path::{Component, Path, PathBuf},
};

use miette::{IntoDiagnostic, Result, bail, miette};
use serde::Serialize;

use super::{
    format::Scenario,
    syntax::{self, options},
    text::slug,
};
use crate::{
    platform::files::{
        check_writable, ends_in, exists, folder_of, is_file, is_taken, read_within, stays_within, write_with_pictures,
    },
    terrain::{
        map::Map,
        picture::{MOST_BYTES, Picture},
    },
};

pub const PICTURES: [&str; 3] = ["png", "jpg", "jpeg"];

/// One line to each feature of the map, and to each officer with his units.
pub fn to_text(scenario: &impl Serialize) -> Result<String> {
    let style = ron::ser::PrettyConfig::new().depth_limit(6).compact_structs(false).new_line("\n");
    let text = options().to_string_pretty(scenario, style).into_diagnostic()?;
    let text = fold(&text);
    if text.len() as u64 > syntax::MOST_BYTES {
        bail!("the scenario would be over the limit of {} MB, and could not be opened again", syntax::MOST_BYTES >> 20);
    }
    Ok(text)
}

/// Joins each entry of a list into a line or a few, since RON would give every number a line of its own.
fn fold(text: &str) -> String {
    let (mut folded, mut lines) = (String::new(), text.lines().peekable());
    let depth = |line: &str| line.len() - line.trim_start().len();
    while let Some(line) = lines.next() {
        let entry = line.trim() == "(" && depth(line) >= 12;
        folded += line;
        while let Some(inner) =
            lines.next_if(|inner| entry && (depth(inner) > depth(line) || inner.trim_start().starts_with(')')))
        {
            let (last, word) = (depth(inner) == depth(line), inner.trim_start());
            let width = folded.len() - folded.rfind('\n').unwrap_or(0);
            if word.starts_with([')', ']']) {
                folded.truncate(folded.strip_suffix(',').map_or(folded.len(), str::len));
            } else if width + word.len() > 118 || (word.starts_with("(name:") || word.starts_with("units:")) {
                folded += &format!("\n{}", " ".repeat(depth(line) + if word.starts_with("(name:") { 5 } else { 1 }));
            } else if folded.ends_with(',') {
                folded += " ";
            }
            folded += word;
            if last {
                break;
            }
        }
        folded += "\n";
    }
    folded
}

pub fn save(scenario: &Scenario, path: &Path) -> Result<()> {
    save_with_map(&to_text(scenario)?, &scenario.map, path)
}

/// The text of a scenario or a war, and the pictures of its map.
pub fn save_with_map(text: &str, map: &Map, path: &Path) -> Result<()> {
    check_writable(path)?;
    let mut pictures = Vec::new();
    for (_, picture) in map.pictures() {
        let place = within(folder_of(path), &picture.file)
            .map_err(|cause| miette!("cannot write the picture {}: {cause}", picture.file))?;
        if !is_taken(&place) {
            pictures.push((place, picture.bytes()));
        } else if !read_within(&place, MOST_BYTES).is_ok_and(|bytes| bytes == picture.bytes()) {
            bail!("{} is another picture than this scenario's; save it in another folder", place.display());
        }
    }
    write_with_pictures(path, text.as_bytes(), &pictures)
}

/// A scenario may come from a stranger, so neither its words nor a link may lead out of its folder.
fn within(folder: &Path, file: &str) -> io::Result<PathBuf> {
    let file = PathBuf::from(file.replace('\\', "/"));
    let place = folder.join(&file);
    let plain = file.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !plain || !stays_within(folder, &place) {
        return Err(io::Error::other("it must be in the scenario's own folder"));
    }
    if !ends_in(&file, &PICTURES) || (exists(&place) && !is_file(&place)) {
        return Err(io::Error::other("it must be a file whose name ends in .png, .jpg or .jpeg"));
    }
    Ok(place)
}

pub(super) fn fetch_pictures(map: &mut Map, folder: &Path) -> Result<(), (String, io::Error)> {
    map.pictures_mut().try_for_each(|picture| {
        let bytes = within(folder, &picture.file).and_then(|path| read_within(&path, MOST_BYTES));
        *picture = Picture::new(picture.file.clone(), bytes.map_err(|cause| (picture.file.clone(), cause))?);
        Ok(())
    })
}

/// From anywhere that the user points to. It is renamed after its contents, so that it can be saved beside anything.
pub fn import_picture(path: &Path) -> Result<Picture> {
    let bytes = read_within(path, MOST_BYTES).map_err(|cause| miette!("cannot read {}: {cause}", path.display()))?;
    let stem = slug(&path.file_stem().unwrap_or_default().to_string_lossy());
    let ending = if bytes.starts_with(b"\x89PNG") { "png" } else { "jpg" };
    let picture = Picture::new(format!("{stem}-{:08x}.{ending}", xxhash_rust::xxh3::xxh3_64(&bytes) as u32), bytes);
    picture.image().map_err(|cause| miette!("{} {cause}", path.display()))?;
    if picture.is_cut_short() {
        bail!("{} is cut short: only a part of the picture is in the file", path.display());
    }
    Ok(picture)
}
