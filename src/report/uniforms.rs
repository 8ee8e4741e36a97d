//! What each unit wears and carries, from its scenario or else from `assets/uniforms.ron`.

use std::{collections::BTreeMap, sync::LazyLock};

use chrono::Datelike;
use ecolor::Color32;
use serde::Deserialize;

use crate::{
    recording::Recording,
    rules::{
        Point,
        troops::{Arm, Class, Troops},
    },
    scenario::{
        cast::{CommandId, UnitId},
        syntax,
        text::same_word,
        unit::Unit,
        written::Colour,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Hat {
    Shako,
    Bearskin,
    Mitre,
    Tricorne,
    Bicorne,
    Helmet,
    Kepi,
    Slouch,
}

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
    LazyLock::new(|| syntax::parse(include_str!("../../assets/uniforms.ron")).expect("a test reads it"));

const PLAIN_FACINGS: Color32 = Color32::from_rgb(0xe8, 0xd8, 0x90);
const PLAIN_TROUSERS: Color32 = Color32::from_rgb(0xe6, 0xe2, 0xd4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    /// Coat, facings and trousers.
    pub paints: [Color32; 3],
    pub hat: Hat,
    pub cuirass: bool,
}

pub fn colours(recording: &Recording, command: CommandId) -> Cloth {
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

fn fashion(year: i32) -> &'static Fashion {
    KNOWN.fashions.iter().find(|fashion| year <= fashion.until).unwrap_or(&KNOWN.fashions[0])
}

pub fn generals_hat(year: i32) -> Hat {
    match fashion(year).foot {
        Hat::Tricorne => Hat::Tricorne,
        Hat::Kepi => Hat::Slouch,
        _ => Hat::Bicorne,
    }
}

/// With no troops, it is a general's.
pub fn dress(recording: &Recording, command: CommandId, troops: Option<Troops>) -> Uniform {
    let (scenario, nation) = (&recording.setting.scenario, &recording.cast[recording.cast[command].officer].nation);
    let year = scenario.starts.0.year();
    let fashion = fashion(year);
    let own_colour = scenario.nations.iter().any(|own| same_word(&own.name, nation) && own.colour.is_some());
    let in_use =
        |army: &&Army| !own_colour && same_word(&army.nation, nation) && army.until.is_none_or(|until| year <= until);
    let army = KNOWN.armies.iter().find(in_use);
    let mut paints = army
        .map_or([recording.livery(command).coat, PLAIN_FACINGS, PLAIN_TROUSERS], |army| army.foot.map(|paint| paint.0));
    let line = army.and_then(|army| army.hat).unwrap_or(fashion.foot);
    let Some(troops) = troops else {
        return Uniform { paints: [paints[0], PLAIN_FACINGS, paints[2]], hat: generals_hat(year), cuirass: false };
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

/// Nothing for troops that were raised during the game.
fn written(recording: &Recording, id: UnitId) -> Option<&Unit> {
    let unit = &recording.cast[id];
    recording.setting.written(unit.command).units.get(unit.entry)
}

pub fn regimentals(recording: &Recording, id: UnitId) -> Uniform {
    let mut uniform = dress(recording, recording.cast[id].command, Some(recording.cast[id].troops));
    let own = written(recording, id).map_or([None; 2], |unit| [unit.coat, unit.facings]);
    uniform.paints.iter_mut().zip(own).for_each(|(paint, own)| *paint = own.map_or(*paint, |own| own.0));
    uniform
}

/// Nothing if it carries its nation's.
pub fn own_colours(recording: &Recording, id: UnitId) -> Option<Cloth> {
    let flag = written(recording, id)?.colours.as_ref().filter(|flag| !flag.stripes.is_empty())?;
    Some(flag.cloths().collect())
}
