//! A skirmish: single figures among walls and doors. Their leaders think like any other officer.

mod blows;
mod conduct;
mod ending;
mod figures;
mod orders;
mod trial;
mod walking;

use bevy_ecs::prelude::*;
pub use figures::muster;

use self::figures::in_sight;
use super::{
    command::{self, Lookouts},
    world::{Block, Field, Figure, Game, Log, SPAWNED, Set, Town},
};
use crate::journal::street::Act;

pub fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((
        look.in_set(Set::Seeing),
        orders::carry.in_set(Set::Delivery),
        command::hail.in_set(Set::Sending),
        orders::shout.in_set(Set::Brigades),
        conduct::act.in_set(Set::Tactics),
        (blows::strike, blows::fall).chain().in_set(Set::Melee),
        walking::walk.in_set(Set::Movement),
        ending::judge.in_set(Set::Ending),
    ));
}

/// A leader knows what he sees, and what the men about him cry out.
fn look(
    (game, field, town): (Res<Game>, Res<Field>, Res<Town>),
    mut log: ResMut<Log>,
    figures: Query<&Figure>,
    mut officers: Lookouts,
) {
    let worth = |id| {
        Some(match figures.get(game.entity(id)).expect(SPAWNED).act {
            act if act.leaves() => 0.0,
            Act::BacksOff | Act::Loots(_) => game.rules().skirmish.wavering_worth,
            _ => 1.0,
        })
    };
    let sees = |id, block: &Block| {
        let here = field.leader(id).at;
        let eyes =
            field.under(&game, id).map(|own| own.at).filter(|at| at.distance(here) < game.rules().skirmish.shout);
        [here].into_iter().chain(eyes.step_by(2)).any(|eye| in_sight(&game, &town, eye, block.at))
    };
    command::look(&game, &field, &mut log, &mut officers, worth, sees, game.rules().skirmish.missed_within.0);
}
