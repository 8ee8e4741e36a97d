//! The type of a film: our own, and the system's for the scripts that ours lacks.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::{LazyLock, Mutex, PoisonError},
};

use maud::Markup;
use resvg::usvg::{
    Font, FontData, FontKey, FontResolver, FontdbResolver, Options, Resolvers, Transform, Tree, fontdb::Database,
};
use tiny_skia::Pixmap;

use crate::{chart::fonts, platform, scenario::text::printable};

/// Ours come first, so that each has one key in both.
fn resolver(with_the_systems: bool) -> FontdbResolver {
    FontdbResolver::new(move || {
        let mut database = Database::new();
        fonts::ALL.iter().for_each(|font| database.load_font_data(font.to_vec()));
        if with_the_systems {
            platform::add_system_fonts(&mut database);
        }
        database
    })
}

static OURS: LazyLock<FontdbResolver> = LazyLock::new(|| resolver(false));
/// Looking through them is slow, and most films never do.
static ALL: LazyLock<FontdbResolver> = LazyLock::new(|| resolver(true));

/// A letter, and the fonts that have been tried for it.
type Wanted = (char, Vec<u64>);

/// The font that was found for each letter that ours lack.
#[derive(Default)]
pub struct Letters(Mutex<BTreeMap<Wanted, Option<FontKey>>>);

impl Letters {
    /// Draws SVG over a picture, with so many pixels to a unit.
    pub fn render(&self, drawing: &Markup, grain: f32, picture: &mut Pixmap) -> io::Result<()> {
        let resolvers = Resolvers { font: self, ..Resolvers::default() };
        let tree = Tree::from_str(&printable(&drawing.0), &Options::default(), &resolvers).map_err(io::Error::other)?;
        resvg::render(&tree, Transform::from_scale(grain, grain), &mut picture.as_mut());
        Ok(())
    }

    /// Those that no font has.
    pub fn missing(&self) -> BTreeSet<char> {
        let found = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        found.iter().filter(|(_, font)| font.is_none()).map(|((letter, _), _)| *letter).collect()
    }
}

impl FontResolver for Letters {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        OURS.select_font(font)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let mut found = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *found
            .entry((letter, used.iter().map(|key| key.0).collect()))
            .or_insert_with(|| ALL.select_fallback(letter, font, used))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        OURS.load(key).or_else(|| ALL.load(key))
    }
}
