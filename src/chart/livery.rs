//! Each nation's colour and flag, chosen so that the two sides stay distinct to a colour-blind eye.

use std::sync::LazyLock;

use ecolor::{Color32, Rgba, gamma_from_linear};
use glam::Vec3;
use serde::Deserialize;

use crate::{
    rules::measure::least,
    scenario::{
        cast::SideId,
        format::{Nation, Scenario},
        syntax,
        text::same_word,
        unit::Flag,
        written::Colour,
    },
};

/// Enemies' colours are at least so far apart, where black is 1.73 from white.
const DISTINCT: f32 = 0.35;
/// In linear light: the palest colour that can be read on paper, and what a paler one is darkened to.
const PALEST: f32 = 0.36;
const DARKENED: f32 = 0.2;
/// What the eye with no red cones, and the eye with no green, make of linear red and green (Viénot, Brettel and Mollon, 1999).
const RED_AND_GREEN: [[f32; 2]; 2] = [[0.112, 0.888], [0.293, 0.707]];

#[derive(Deserialize)]
struct Known {
    nations: Vec<Nation>,
    spare: [Vec<Colour>; 2],
}

static KNOWN: LazyLock<Known> =
    LazyLock::new(|| syntax::parse(include_str!("../../assets/nations.ron")).expect("a test reads it"));

#[derive(Clone, Debug)]
pub struct Livery {
    /// Dark enough to be read on paper, however pale the coat.
    pub colour: Color32,
    pub coat: Color32,
    /// It has a stripe at least.
    pub flag: Flag,
}

#[derive(Clone)]
pub struct Liveries(Vec<(SideId, String, Livery)>);

/// For the eye that finds them most alike.
fn difference(one: Color32, other: Color32) -> f32 {
    let seen = |colour: Color32, [red, green]: [f32; 2]| {
        let light = Rgba::from(colour);
        let yellow = gamma_from_linear(red * light.r() + green * light.g());
        Vec3::new(yellow, yellow, gamma_from_linear(light.b()))
    };
    RED_AND_GREEN.map(|eye| seen(one, eye).distance(seen(other, eye))).into_iter().fold(f32::MAX, f32::min)
}

fn readable(coat: Color32) -> Color32 {
    let light = Rgba::from(coat);
    let brightness = 0.21 * light.r() + 0.72 * light.g() + 0.07 * light.b();
    if brightness <= PALEST {
        coat
    } else {
        let [red, green, blue] = [light.r(), light.g(), light.b()].map(|part| part * DARKENED / brightness);
        Rgba::from_rgb(red, green, blue).into()
    }
}

impl Liveries {
    pub fn of(scenario: &Scenario) -> Self {
        let mut nations: Vec<(SideId, &str)> = Vec::new();
        for (id, side) in SideId::BOTH.into_iter().zip(&scenario.sides) {
            let chiefs = side.officers.iter().filter(|officer| officer.superior.is_none());
            let named = side.officers.iter().filter_map(|officer| officer.nation.as_deref());
            let all = chiefs.map(|chief| chief.nation.as_deref().unwrap_or(&side.name)).chain(named);
            for nation in all.chain(side.officers.is_empty().then_some(&*side.name)) {
                nations.extend((!nations.contains(&(id, nation))).then_some((id, nation)));
            }
        }
        let find = |list: &[Nation], name: &str| {
            list.iter().find(|nation| same_word(&nation.name, name)).cloned().unwrap_or_default()
        };
        let leads = |side: SideId, name: &str| nations.iter().find(|(other, _)| *other == side) == Some(&(side, name));
        let mut in_turn = nations.clone();
        // Those who have a colour of their own choose first, and the leading nations before their allies.
        in_turn.sort_by_key(|&(side, name)| {
            (
                find(&scenario.nations, name).colour.is_none(),
                !leads(side, name),
                find(&KNOWN.nations, name).colour.is_none(),
            )
        });
        let mut worn: Vec<(SideId, String, Livery)> = Vec::new();
        for (side, name) in in_turn {
            let (set, known) = (find(&scenario.nations, name), find(&KNOWN.nations, name));
            let nearest_enemy = |colour: Color32| {
                let enemies = worn.iter().filter(|(other, ..)| *other != side);
                enemies.map(|(.., livery)| difference(colour, livery.colour)).fold(DISTINCT, f32::min)
            };
            let spare = [side, side.enemy()].into_iter().flat_map(|side| &KNOWN.spare[side.index()]);
            let free = known
                .colour
                .iter()
                .chain(spare)
                .filter(|colour| worn.iter().all(|(.., livery)| livery.colour != colour.0));
            let colour = set
                .colour
                .or(least(free, |colour| -nearest_enemy(colour.0)).copied())
                .unwrap_or(KNOWN.spare[side.index()][0]);
            let flag = set.flag.or(known.flag).filter(|flag| !flag.stripes.is_empty());
            let flag = flag.unwrap_or(Flag { stripes: vec![colour], upright: false });
            worn.push((side, name.into(), Livery { colour: readable(colour.0), coat: colour.0, flag }));
        }
        worn.sort_by_key(|(side, name, _)| !leads(*side, name));
        Self(worn)
    }

    /// That of its first army.
    pub fn side(&self, side: SideId) -> &Livery {
        self.0.iter().find(|(other, ..)| *other == side).map_or(&self.0[0].2, |(.., livery)| livery)
    }

    /// Its other nations.
    #[cfg(feature = "viewer")]
    pub fn allies(&self, side: SideId) -> impl Iterator<Item = (&str, &Livery)> {
        self.0.iter().filter(move |(other, ..)| *other == side).skip(1).map(|(_, name, livery)| (&**name, livery))
    }

    pub fn nation(&self, side: SideId, name: &str) -> &Livery {
        let worn = self.0.iter().find(|(other, nation, _)| *other == side && nation == name);
        worn.map_or_else(|| self.side(side), |(.., livery)| livery)
    }
}

impl Flag {
    /// Each stripe's colour and its two corners, in a cloth that is 1 by 1.
    pub fn cloths(&self) -> impl Iterator<Item = (Color32, [glam::Vec2; 2])> {
        self.stripes.iter().enumerate().map(|(index, colour)| {
            let corners =
                [0, 1].map(|end| glam::Vec2::new(end as f32, (index + end) as f32 / self.stripes.len() as f32));
            (colour.0, if self.upright { corners.map(|corner| glam::Vec2::new(corner.y, corner.x)) } else { corners })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{format::Officer, generate::campaign};

    fn at_war(names: [&str; 2], nations: Vec<Nation>) -> [Color32; 2] {
        let mut scenario = Scenario { nations, ..campaign(0) };
        for (side, name) in scenario.sides.iter_mut().zip(names) {
            (side.name, side.officers) = (name.into(), vec![Officer { nation: None, ..side.officers[0].clone() }]);
        }
        SideId::BOTH.map(|side| Liveries::of(&scenario).side(side).colour)
    }

    #[test]
    fn any_two_enemies_are_distinct_and_france_is_blue_on_either_side() {
        let names = || KNOWN.nations.iter().map(|nation| &*nation.name).chain(["Ruritania"]);
        for pair in names().flat_map(|one| names().map(move |other| [one, other])) {
            let [one, other] = at_war(pair, Vec::new());
            assert!(difference(one, other) >= DISTINCT, "{pair:?}");
        }
        assert_eq!(at_war(["Austria", "FRANCE"], Vec::new())[1], at_war(["France", "Prussia"], Vec::new())[0]);
        assert_eq!(at_war(["France", "Prussia"], Vec::new())[1], Color32::from_rgb(0x2e, 0x2a, 0x28));
    }

    #[test]
    fn a_white_coat_is_written_in_grey() {
        let [_, white] =
            at_war(["France", "Austria"], syntax::parse(r#"[(name: "Austria", colour: "FFFFFF")]"#).unwrap());
        assert_eq!(white, Color32::from_gray(124));
    }

    #[test]
    fn a_scenario_sets_a_colour_and_the_enemy_gives_way_to_it() {
        let nations = syntax::parse(r#"[(name: "Austria", colour: "2456A8")]"#).unwrap();
        let [france, austria] = at_war(["France", "Austria"], nations);
        assert!(austria == Color32::from_rgb(0x24, 0x56, 0xa8) && difference(france, austria) >= DISTINCT);
        assert!(syntax::parse::<Nation>(r#"(name: "Austria", colour: "bleu")"#).is_err());
    }
}
