//! Finds a place from what is typed: a battlefield, a town, or a latitude and longitude.

use std::{fmt, sync::LazyLock};

use unicode_normalization::UnicodeNormalization;

use super::atlas::{self, REGIONS, TOWN_FROM, Town};
use crate::{
    rules::Point,
    scenario::text::did_you_mean,
    terrain::globe::{Frame, LatLon},
};

/// Tenths of fame, which is about the logarithm of a place's people and of its names.
const OUTSHINES: u8 = 15;
const MOST_LISTED: usize = 12;
/// Metres within which a town and a battlefield of one name are one place.
pub const SAME_PLACE: f32 = 25_000.0;
const TITLES: [&str; 4] = ["the battle of ", "battle of ", "the siege of ", "siege of "];

/// Where a map is to be, and the name that was typed for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Locality {
    pub at: LatLon,
    pub name: Option<String>,
    /// Otherwise it is a town, if it has a name.
    pub is_a_battlefield: bool,
}

/// A place that has the name that was typed.
#[derive(Clone)]
pub struct Found {
    pub locality: Locality,
    /// Its own name, with its country.
    label: String,
    fame: u8,
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.locality.at)
    }
}

struct Battlefield {
    names: Vec<&'static str>,
    year: i32,
    region: &'static str,
    at: LatLon,
}

static BATTLEFIELDS: LazyLock<Vec<Battlefield>> = LazyLock::new(|| {
    let field = |line: &'static str| {
        let [names, year, region, at] = line.split(" | ").collect::<Vec<_>>()[..] else { return None };
        Some(Battlefield { names: names.split(", ").collect(), year: year.parse().ok()?, region, at: at.parse().ok()? })
    };
    include_str!("../../../assets/atlas/battlefields.txt")
        .lines()
        .skip(1)
        .map(|line| field(line).expect("a test reads it"))
        .collect()
});

/// Its letters alone, as a foreigner would type them.
fn bare(name: &str) -> impl Iterator<Item = char> {
    let letters = name.nfd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_uppercase);
    letters.map(|letter| {
        "ŁØĐ".chars().zip("LOD".chars()).find(|(odd, _)| *odd == letter).map_or(letter, |(_, plain)| plain)
    })
}

pub fn alike(one: &str, other: &str) -> bool {
    bare(one).eq(bare(other))
}

fn is_a_name_for(region: &str, typed: &str) -> bool {
    let known = || [region].into_iter().chain(atlas::names_of_region(region).iter().map(String::as_str));
    let lines = include_str!("../../../assets/atlas/countries.txt").lines().filter_map(|line| line.split_once(": "));
    let others =
        lines.filter(|(name, _)| known().any(|known| known == *name)).flat_map(|(_, others)| others.split(", "));
    known().chain(others).any(|name| alike(name, typed))
}

/// Such as `Battle of Talavera (1809), Spain`.
struct Query {
    name: String,
    year: Option<i32>,
    regions: Vec<String>,
}

impl Query {
    fn of(text: &str) -> Self {
        let (text, mut year) = (text.trim(), None);
        let title =
            TITLES.iter().find(|title| text.get(..title.len()).is_some_and(|start| start.eq_ignore_ascii_case(title)));
        let undated = |part: &str| {
            let words = part.split_whitespace().filter(|word| !alike(word, "BC") && !alike(word, "AD"));
            let (dates, words): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<i32>().is_ok());
            year = dates.first().and_then(|date| date.parse().ok()).or(year);
            words.join(" ")
        };
        let mut parts = text[title.map_or(0, |title| title.len())..].split([',', '(', ')']).map(undated);
        let (name, regions) = (parts.next().unwrap_or_default(), parts.filter(|part| !part.is_empty()).collect());
        Self { name, year, regions }
    }

    fn is_in(&self, region: &str) -> bool {
        self.regions.iter().all(|typed| is_a_name_for(region, typed))
    }

    fn battlefields(&self) -> Vec<Found> {
        let called = |field: &'static Battlefield| {
            let name =
                field.names.iter().map(|name| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim());
            let name = name.into_iter().find(|name| {
                alike(name.trim_start_matches("The "), self.name.trim_start_matches("the ").trim_start_matches("The "))
            })?;
            self.is_in(field.region).then_some((field, name))
        };
        let mut fields: Vec<_> = BATTLEFIELDS.iter().filter_map(called).collect();
        // A field may have been fought over in other years than the one that is listed.
        let in_that_year = |field: &Battlefield| Some(field.year.abs()) == self.year.map(i32::abs);
        if fields.iter().any(|(field, _)| in_that_year(field)) {
            fields.retain(|(field, _)| in_that_year(field));
        } else if fields.iter().any(|(field, name)| field.names[0] == *name) {
            fields.retain(|(field, name)| field.names[0] == *name);
        }
        let found = |(field, name): (&Battlefield, &str)| Found {
            locality: Locality { at: field.at, name: Some(name.into()), is_a_battlefield: true },
            label: format!("{name} {}{}, {}", field.year.abs(), if field.year < 0 { " BC" } else { "" }, field.region),
            fame: u8::MAX - OUTSHINES,
        };
        fields.into_iter().map(found).collect()
    }

    /// The greatest first. An old or a foreign name counts unless a greater place has it for its own.
    fn towns(&self) -> Vec<Found> {
        let wanted: Vec<_> = bare(&self.name).collect();
        let called = |town: Town| {
            let spelling = town.names().find(|each| bare(each).eq(wanted.iter().copied()))?;
            (self.is_in(town.region) && REGIONS.iter().any(|(_, bounds)| bounds.holds(town.at)))
                .then_some((town, spelling))
        };
        let mut towns: Vec<_> = atlas::towns().filter_map(called).collect();
        let greatest = towns.iter().filter(|(town, spelling)| town.name == *spelling).map(|(town, _)| town.fame).max();
        towns.retain(|(town, spelling)| town.name == *spelling || Some(town.fame) > greatest);
        towns.sort_by_key(|(town, _)| std::cmp::Reverse(town.fame));
        let found = |(town, spelling): (Town, &str)| Found {
            locality: Locality { at: town.at, name: Some(spelling.into()), is_a_battlefield: false },
            label: format!("{}, {}", town.name, town.region),
            fame: town.fame,
        };
        towns.into_iter().map(found).collect()
    }

    /// The battlefields, and then the towns that lie elsewhere.
    fn find(&self) -> Vec<Found> {
        let (mut found, mut towns) = (self.battlefields(), self.towns());
        let is_beside = |town: &Found, field: &Found| {
            Frame { centre: field.locality.at, size: Point::ZERO }.point(town.locality.at).length() < SAME_PLACE
        };
        towns.retain(|town| !found.iter().any(|field| is_beside(town, field)));
        found.extend(towns);
        found
    }
}

/// The places that are called so, the best known first. The last word or two may be a country, with no comma.
pub fn find(text: &str) -> Vec<Found> {
    let parted =
        text.trim().rmatch_indices(' ').take(2).map(|(at, _)| format!("{},{}", &text.trim()[..at], &text.trim()[at..]));
    let readings = [text.to_owned()].into_iter().chain(parted.filter(|_| !text.contains(',')));
    readings.map(|text| Query::of(&text).find()).find(|found| !found.is_empty()).unwrap_or_default()
}

fn listed(places: &[Found]) -> String {
    places.iter().take(MOST_LISTED).map(|place| format!("\n  {place}")).collect()
}

impl Locality {
    pub fn at(at: LatLon) -> Self {
        Self { at, name: None, is_a_battlefield: false }
    }

    /// With a remark, if another place may have been meant. One that far outshines its namesakes is taken.
    pub fn find(text: &str) -> Result<(Self, Option<String>), String> {
        let text = text.trim();
        if let Ok(at) = text.parse::<LatLon>() {
            let fault = || format!("`{text}` is not a latitude within 85 degrees and then a longitude");
            return at.is_on_earth().then_some((Self::at(at), None)).ok_or_else(fault);
        }
        let found = find(text);
        match &found[..] {
            [] => Err(unknown(text)),
            [first, second, ..] if first.fame < second.fame + OUTSHINES => Err(format!(
                "{} places are called {text}; give one as it is listed here, by its name or by its latitude and longitude:{}",
                found.len(),
                listed(&found)
            )),
            [place, others @ ..] => {
                let others = if others.is_empty() {
                    String::new()
                } else {
                    format!(" Others have the name too:{}", listed(others))
                };
                // A small place may well have a namesake that the atlas lacks.
                let remark =
                    (!others.is_empty() || place.fame < TOWN_FROM).then(|| format!("Taken as {place}.{others}"));
                Ok((place.locality.clone(), remark))
            }
        }
    }
}

fn unknown(text: &str) -> String {
    let anywhere = Query { regions: Vec::new(), ..Query::of(text) };
    match anywhere.find() {
        _ if anywhere.name.chars().filter(|letter| letter.is_alphabetic()).count() < 3 || text.contains('°') => {
            format!("`{text}` is not a latitude and a longitude; write them like 50.93,11.59 or 50°56′N 11°35′E")
        }
        elsewhere if elsewhere.is_empty() => format!(
            "the atlas has no place called `{text}`{} It has the well-known battlefields, and the towns of Europe and \
             eastern North America; for any other place, give its latitude and longitude, as 50.93,11.59",
            Some(did_you_mean(&anywhere.name, BATTLEFIELDS.iter().flat_map(|field| field.names.iter().copied())))
                .filter(|hint| !hint.is_empty())
                .unwrap_or(".".into())
        ),
        elsewhere => format!(
            "the atlas has no `{text}`; give its latitude and longitude, or one of these:{}",
            listed(&elsewhere)
        ),
    }
}
