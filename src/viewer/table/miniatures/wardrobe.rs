//! What each unit wears, from `assets/uniforms.ron`.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy_egui::egui::Color32;
use chrono::Datelike;
use serde::Deserialize;

use crate::{
    recording::Recording,
    rules::{
        Point,
        troops::{Arm, Class, Troops},
    },
    scenario::{cast::CommandId, syntax, text::same_word, written::Colour},
    viewer::table::{ground::colour, models::Hat},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fashion {
    until: i32,
    foot: Hat,
    elite: Hat,
    horse: Hat,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Army {
    nation: String,
    until: Option<i32>,
    foot: [Colour; 3],
    hat: Option<Hat>,
    light: Option<Colour>,
    horse: Option<Colour>,
    light_horse: Option<Colour>,
    guns: Option<Colour>,
    #[serde(default)]
    cuirass: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Design {
    nation: String,
    until: Option<i32>,
    rows: Vec<String>,
}

/// Each patch of a flag: its colour and its two corners, in a cloth that is 1 by 1.
pub type Cloth = Vec<(Color32, [Point; 2])>;

#[derive(Deserialize)]
struct Known {
    dyes: BTreeMap<char, Colour>,
    colours: Vec<Design>,
    fashions: Vec<Fashion>,
    armies: Vec<Army>,
}

static KNOWN: LazyLock<Known> =
    LazyLock::new(|| syntax::parse(include_str!("../../../../assets/uniforms.ron")).expect("a test reads it"));

const PLAIN_FACINGS: Color32 = colour(0xe8_d890);
const PLAIN_TROUSERS: Color32 = colour(0xe6_e2d4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    /// Coat, facings and trousers.
    pub paints: [Color32; 3],
    pub hat: Hat,
    pub cuirass: bool,
}

/// By unit, and for each command's officers and colours.
#[derive(Default)]
pub struct Wardrobe {
    pub units: Vec<Uniform>,
    pub officers: Vec<Uniform>,
    pub colours: Vec<Cloth>,
}

fn colours(recording: &Recording, command: CommandId) -> Cloth {
    let (scenario, nation) = (&recording.setting.scenario, &recording.cast[recording.cast[command].officer].nation);
    let own_flag = scenario.nations.iter().any(|own| same_word(&own.name, nation) && own.flag.is_some());
    let in_use = |design: &&Design| {
        !own_flag
            && same_word(&design.nation, nation)
            && design.until.is_none_or(|until| scenario.starts.0.year() <= until)
    };
    let Some(Design { rows, .. }) = KNOWN.colours.iter().find(in_use) else {
        return recording.livery(command).flag.cloths().collect();
    };
    let mut cloth = Cloth::new();
    for (row, down) in rows.iter().zip(0u8..) {
        let (square, mut corner) = (1.0 / Point::new(row.len() as f32, rows.len() as f32), Point::Y * f32::from(down));
        for run in row.as_bytes().chunk_by(u8::eq) {
            let end = corner + Point::X * run.len() as f32;
            cloth.push((KNOWN.dyes[&char::from(run[0])].0, [corner * square, (end + Point::Y) * square]));
            corner = end;
        }
    }
    cloth
}

fn dress(recording: &Recording, command: CommandId, troops: Option<Troops>) -> Uniform {
    let (scenario, nation) = (&recording.setting.scenario, &recording.cast[recording.cast[command].officer].nation);
    let year = scenario.starts.0.year();
    let fashion = KNOWN.fashions.iter().find(|fashion| year <= fashion.until).unwrap_or(&KNOWN.fashions[0]);
    let own_colour = scenario.nations.iter().any(|own| same_word(&own.name, nation) && own.colour.is_some());
    let in_use =
        |army: &&Army| !own_colour && same_word(&army.nation, nation) && army.until.is_none_or(|until| year <= until);
    let army = KNOWN.armies.iter().find(in_use);
    let mut paints = army
        .map_or([recording.livery(command).coat, PLAIN_FACINGS, PLAIN_TROUSERS], |army| army.foot.map(|paint| paint.0));
    let line = army.and_then(|army| army.hat).unwrap_or(fashion.foot);
    let Some(troops) = troops else {
        let hat = match fashion.foot {
            Hat::Tricorne => Hat::Tricorne,
            Hat::Kepi => Hat::Slouch,
            _ => Hat::Bicorne,
        };
        return Uniform { paints: [paints[0], PLAIN_FACINGS, paints[2]], hat, cuirass: false };
    };
    let coat = army.and_then(|army| match (troops.arm, troops.light) {
        (Arm::Foot, light) => army.light.filter(|_| light),
        (Arm::Horse, light) => army.light_horse.filter(|_| light).or(army.horse),
        (Arm::Guns, _) => army.guns,
    });
    paints[0] = coat.map_or(paints[0], |coat| coat.0);
    let heavy = troops.arm == Arm::Horse && !troops.light;
    let hat = match troops.arm {
        Arm::Foot if troops.class == Class::Elite => fashion.elite,
        Arm::Horse if heavy && line != Hat::Slouch => fashion.horse,
        Arm::Horse if line == Hat::Bicorne => Hat::Shako,
        _ => line,
    };
    Uniform { paints, hat, cuirass: heavy && army.is_some_and(|army| army.cuirass) }
}

impl Wardrobe {
    /// It is filled again only when the cast has grown.
    pub fn fit(&mut self, recording: &Recording) {
        let cast = &recording.cast;
        if (self.units.len(), self.officers.len()) != (cast.unit_ids().count(), cast.commands.len()) {
            self.units = cast.unit_ids().map(|id| dress(recording, cast[id].command, Some(cast[id].troops))).collect();
            self.colours = cast.command_ids().map(|id| colours(recording, id)).collect();
            self.officers = cast.command_ids().map(|id| dress(recording, id, None)).collect();
        }
    }
}
