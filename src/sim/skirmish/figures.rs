//! A figure: his parts, his arms, his post and his place.

use bevy_ecs::query::QueryData;

use crate::{
    journal::{frame::Presence, mission::Mission, street::Act},
    rules::{
        Metres, Minutes, Point,
        measure::{FULL_CIRCLE, bearing},
        rulebook::{ArmourRules, WeaponRules},
    },
    scenario::cast::{CommandId, UnitId},
    sim::world::{Action, Activity, Condition, Field, Figure, Game, Placement, Ranks, Town},
};

const PLACES_TRIED: u8 = 6;
/// Degrees, which spread a crowd evenly on a spiral.
const GOLDEN_ANGLE: f32 = 137.5;
/// Metres.
const SPACING: f32 = 1.15;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct FigureParts {
    pub figure: &'static mut Figure,
    pub placement: &'static mut Placement,
    pub ranks: &'static mut Ranks,
    pub condition: &'static mut Condition,
    pub action: &'static mut Action,
}

impl FigurePartsItem<'_, '_> {
    /// Takes him out of the fight, and counts him.
    pub fn leave(&mut self, act: Act) {
        let gone = self.ranks.lose(1.0);
        *match act {
            Act::Yielded => &mut self.ranks.taken,
            Act::Away => &mut self.ranks.missing,
            _ => &mut self.ranks.hit,
        } += gone;
        (self.figure.act, self.figure.goal, self.placement.presence, self.placement.moved) =
            (act, None, Presence::Gone, Point::ZERO);
        (self.condition.colonel_promoted, self.action.activity) = (true, Activity::Stand);
    }
}

pub fn in_sight(game: &Game, town: &Town, from: Point, to: Point) -> bool {
    let streets = &game.terrain().streets;
    from.distance(to) < game.rules().skirmish.sight
        && streets.clear(from, to)
        && streets.doors_between(from, to).all(|door| town.open[door])
}

pub fn arms(game: &Game, id: UnitId) -> (&WeaponRules, &ArmourRules) {
    const BARE: (WeaponRules, ArmourRules) = (
        WeaponRules {
            reach: Metres(1.0),
            bite: 0,
            every: Minutes::from_seconds(4),
            range: Metres(0.0),
            shot: 0,
            loads: Minutes::ZERO,
        },
        ArmourRules { stops: 0, pace: 1.0 },
    );
    let (rules, kit) = (&game.rules().skirmish, game.cast[id].troops.kit);
    (
        kit.and_then(|(weapon, _)| rules.weapons.get(&weapon)).unwrap_or(&BARE.0),
        kit.and_then(|(_, armour)| rules.armour.get(&armour)).unwrap_or(&BARE.1),
    )
}

/// The post that a figure holds, if he is a leader.
pub fn post_of(game: &Game, field: &Field, id: UnitId) -> Option<CommandId> {
    game.cast
        .command_ids()
        .find(|&post| field.leader(post).present && field.leader(post).officer == game.cast[id].colonel)
}

/// A place of his own near a spot, with no wall between.
pub fn place_near(game: &Game, spot: Point, number: usize) -> Point {
    let (terrain, streets) = (game.terrain(), &game.terrain().streets);
    let places = (0..PLACES_TRIED).map(|tried| {
        terrain.within(
            spot + bearing(GOLDEN_ANGLE * number as f32 + FULL_CIRCLE / f32::from(PLACES_TRIED) * f32::from(tried))
                * SPACING
                * (number as f32).sqrt(),
        )
    });
    places
        .into_iter()
        .find(|&at| streets.roomy(at) && streets.clear(spot, at) && streets.doors_between(spot, at).next().is_none())
        .unwrap_or(spot)
}

pub fn muster(game: &Game, id: CommandId, mission: &Mission) -> Vec<Point> {
    let place = |(number, &unit): (usize, &UnitId)| {
        let given = game.setting.written_unit(&game.cast[unit]);
        given.at.map_or_else(
            || place_near(game, mission.at, number),
            |at| if given.count.is_some() { place_near(game, at, number) } else { at },
        )
    };
    game.cast[id].units.iter().enumerate().map(place).collect()
}
