//! The choices that a war is made from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{
    azgaar, invented,
    provinces::{Outline, tell_apart},
    real,
};
use crate::{
    platform::importers::{Import, import},
    report::words::{capital, list, spelt},
    rules::Point,
    scenario::{
        format::FORMAT,
        geography::Locality,
        period::Period,
        text::slug,
        written::{calendar_year, year_in_words},
    },
    war::scenario::{
        check::{POWERS, SIDES, survey},
        format::War,
    },
};

#[derive(Clone, PartialEq)]
pub enum Ground {
    Invented,
    Real(Locality),
    /// A full JSON export, and the states to take from it. With none, some neighbours are chosen.
    World(PathBuf, Vec<String>),
}

#[derive(Clone, PartialEq)]
pub struct WarRecipe {
    pub seed: u64,
    pub powers: usize,
    pub years: u16,
    /// With one, real ground has the states that were there.
    pub year: Option<i32>,
    /// Left out, it suits the number of powers.
    pub size: Option<Point>,
    pub ground: Ground,
}

/// The part of a recipe that the importer of Azgaar's worlds needs.
#[derive(Serialize, Deserialize)]
pub struct ReadWorld {
    seed: u64,
    powers: usize,
    size: Option<Point>,
    year: Option<i32>,
    path: PathBuf,
    states: Vec<String>,
}

impl Import for ReadWorld {
    /// With its remarks.
    type Output = (War, Vec<String>);

    fn run(self) -> Result<Self::Output, String> {
        let (Self { seed, powers, size, year, path, states }, mut remarks) = (self, Vec::new());
        let outline = Outline { seed, powers, size, period: year.and_then(Period::of_the_year) };
        Ok((azgaar::war(outline, &path, &states, &mut remarks)?, remarks))
    }
}

const USUAL_YEAR: i32 = 1740;

impl WarRecipe {
    /// `remarks` gets whatever could not be as it was asked for.
    pub fn generate(&self, remarks: &mut Vec<String>) -> Result<War, String> {
        if !POWERS.contains(&self.powers) {
            return Err(format!("a war has from {} to {} powers", POWERS.start(), POWERS.end()));
        }
        if self.size.is_some_and(|size| !size.to_array().iter().all(|side| SIDES.contains(side))) {
            return Err("a war's map is from 60 to 1,000 km each way".into());
        }
        let period = self.year.and_then(Period::of_the_year);
        let outline = Outline { seed: self.seed, powers: self.powers, size: self.size, period };
        let war = match &self.ground {
            Ground::Invented => invented::war(outline)?,
            Ground::Real(near) => real::war(outline, near, self.year, remarks)?,
            Ground::World(path, states) => {
                let Self { seed, powers, size, year, .. } = *self;
                let (war, said) =
                    import(ReadWorld { seed, powers, size, year, path: path.clone(), states: states.clone() })?;
                remarks.extend(said);
                war
            }
        };
        let (year, names) =
            (self.year.unwrap_or(USUAL_YEAR), Vec::from_iter(war.powers.iter().map(|it| it.name.clone())));
        let title = match war.title.as_str() {
            "" => format!("The Wars of the {} Crowns", capital(&spelt(names.len()))),
            country => format!("The Wars of {country}"),
        };
        let briefing = format!(
            "In the spring of {}, {} are at peace, and watch one another.",
            year_in_words(calendar_year(year)),
            list(&names)
        );
        let name = format!("{}-{}", slug(title.trim_start_matches("The ")), self.seed);
        let mut war = War {
            format: FORMAT,
            name,
            title,
            briefing,
            year,
            years: self.years,
            period: period.map(|it| it.name.into()),
            ..war
        };
        tell_apart(&mut war.powers);
        match survey(&mut war).1.into_iter().next() {
            Some(problem) => Err(format!("that does not make a war: {}", problem.message)),
            None => Ok(war),
        }
    }
}
