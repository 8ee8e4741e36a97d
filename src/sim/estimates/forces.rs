//! Each side's brigades at a moment of a record: as they were, or as one officer believed.

use crate::{
    journal::{
        Journal,
        frame::{Glimpse, Presence},
        mission::Sector,
    },
    rules::{Minutes, Point, combat::Quality, troops::Arm},
    scenario::cast::{CommandId, SideId},
    sim::{
        generals::{exercise::battle::Counter, width_of},
        world::Game,
    },
};

#[derive(Clone, Copy)]
pub struct Brigade {
    pub command: CommandId,
    pub counter: Counter,
    pub men: f32,
    pub is_awaited: bool,
}

fn brigade(game: &Game, command: CommandId, arm: Arm, (at, facing): (Point, Point), men: f32, guns: f32) -> Brigade {
    let post = game.post(command);
    let line = Sector { at, facing, frontage: width_of(&game.rules().front, arm, men, guns as u32) };
    let counter = Counter { arm, line, fit: men, began: men.max(1.0), guns, quality: post.quality };
    Brigade { command, counter, men, is_awaited: false }
}

pub fn as_they_were(game: &Game, journal: &Journal, time: Minutes, side: SideId) -> Vec<Brigade> {
    let (cast, rules) = (&game.cast, game.rules());
    let read = |id: CommandId| {
        let counts = |presence| presence == Presence::Present || (presence == Presence::Awaited && !game.post(id).levy);
        let units = cast[id].units.iter().filter_map(|&unit| Some((&cast[unit], journal.unit(unit, time)?)));
        let units: Vec<_> = units.filter(|(_, state)| counts(state.presence) && state.men > 0).collect();
        let (_, middle) = units.get(units.len() / 2)?;
        let (mut men, mut fit, mut guns) = (0.0, 0.0, 0.0);
        for (_, state) in &units {
            men += state.men as f32;
            fit += state.men as f32 * rules.reactions.counted_on[state.nerve as usize];
            guns += state.guns as f32;
        }
        let quality = units.iter().map(|(unit, state)| (unit.troops, state.training, state.morale, state.men));
        let fresh = brigade(game, id, game.post(id).arm, (middle.at.point(), middle.facing.way()), men, guns);
        let began = (game.post(id).men as f32).max(men);
        let counter = Counter { fit, began, quality: Quality::of(rules, quality), ..fresh.counter };
        Some(Brigade { counter, is_awaited: middle.presence == Presence::Awaited, ..fresh })
    };
    cast.command_ids().filter(|&id| cast[id].side == side).filter_map(read).collect()
}

/// He takes each to have its share of the guns that it began with.
pub fn as_he_believed(game: &Game, journal: &Journal, time: Minutes, post: CommandId, side: SideId) -> Vec<Brigade> {
    let read = |glimpse: &Glimpse| {
        let (began, men) = (game.post(glimpse.of), glimpse.men as f32);
        let guns = began.guns as f32 * (men / began.men.max(1) as f32).min(1.0);
        brigade(game, glimpse.of, glimpse.arm, (glimpse.at.point(), glimpse.facing.way()), men, guns)
    };
    let counts =
        |glimpse: &&Glimpse| game.cast[glimpse.of].side == side && glimpse.men > 0 && !game.post(glimpse.of).garrison;
    journal.beliefs(post, time).filter(counts).map(read).collect()
}
