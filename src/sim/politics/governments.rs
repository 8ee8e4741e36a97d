//! Each government as the war opens: its head, its chamber, its side and its army.

use crate::{
    rules::{
        Minutes,
        dice::Purpose,
        politics::{Policy, seats},
        ratings::Ratings,
    },
    scenario::{
        cast::{CommandId, SideId},
        format::Government,
        text::same_word,
    },
    sim::world::{Cabinet, Cabinets, Game},
};

fn side_of(game: &Game, government: &Government) -> Option<SideId> {
    SideId::BOTH
        .into_iter()
        .find(|&side| government.side.as_ref().is_some_and(|name| same_word(name, &game.side(side).name)))
}

/// The army of its own nation, or else its side's first.
pub fn army_of(game: &Game, government: &Government, side: SideId) -> Option<CommandId> {
    let cast = &game.cast;
    cast.armies(side)
        .find(|&army| same_word(&cast[cast[army].officer].nation, &government.nation))
        .or(cast.armies(side).next())
}

pub fn at_the_outset(game: &Game) -> Cabinets {
    let cabinet = |(government, index): (&Government, u32)| {
        let (mut dice, side) = (game.dice(Purpose::Politics, index, Minutes::ZERO, 0), side_of(game, government));
        let first = match side {
            None => Policy::Alliance,
            Some(_) if government.at_peace => Policy::War,
            Some(_) => Policy::Levy,
        };
        Cabinet {
            head: government.head.clone(),
            ratings: Ratings::diced(game.rules(), &government.ratings, &[], &mut dice),
            seats: seats(&mut dice),
            side,
            at_war: side.is_some() && !government.at_peace,
            done: false,
            victories: [0; 2],
            since: [0; 2],
            places_lost: 0,
            put_off: 0,
            settled: Vec::new(),
            post: Vec::new(),
            agenda: vec![(if side.is_none() { Minutes::DAY } else { Minutes::HOUR }, first, None)],
        }
    };
    Cabinets(game.setting.scenario.governments.iter().zip(0..).map(cabinet).collect())
}

pub fn keep_at_peace(game: &Game, army: CommandId) -> bool {
    let governs = |government: &Government| {
        side_of(game, government).is_some_and(|side| army_of(game, government, side) == Some(army))
    };
    game.setting.scenario.governments.iter().any(|government| government.at_peace && governs(government))
}
