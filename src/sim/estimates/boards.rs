//! Sets brigades out for the map exercise. In every pair, the side whose chance is wanted is first.

use super::forces::Brigade;
use crate::{
    rules::{Minutes, Point, troops::Arm},
    scenario::cast::{CommandId, SideId},
    sim::{
        generals::exercise::{
            battle::{Board, thinned},
            campaign::{Body, Theatre},
        },
        world::Game,
    },
};

pub fn middle(brigades: &[Brigade]) -> Point {
    brigades.iter().map(|each| each.counter.line.at * each.men).sum::<Point>() / men(brigades).max(1.0)
}

pub fn men(brigades: &[Brigade]) -> f32 {
    brigades.iter().map(|each| each.men).sum()
}

/// With the command of each of the first side's counters. Those of one `group` may share one.
pub fn board<'a>(
    game: &'a Game,
    (side, brigades): (SideId, [&[Brigade]; 2]),
    minutes: Minutes,
    group: impl Fn(CommandId) -> Option<CommandId>,
) -> (Board<'a>, Vec<Option<CommandId>>) {
    let [(groups, own), (_, enemy)] = brigades.map(|all| {
        let counters = all.iter().map(|each| (group(each.command), each.counter)).collect();
        thinned(counters, game.rules().exercise.most_counters).into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    });
    let is_a_battle = !game.setting.scenario.is_campaign();
    let board = Board {
        rules: game.rules(),
        terrain: game.terrain(),
        counters: [own, enemy],
        attacks: [side, side.enemy()].map(|side| is_a_battle && game.side(side).aim.advances()),
        prize: is_a_battle.then_some(game.objectives[side.index()]),
        minutes: minutes.as_f32(),
    };
    (board, groups)
}

/// With the command of each of the first side's bodies. Those of one `column` make one.
pub fn theatre<'a>(
    game: &'a Game,
    (side, brigades): (SideId, [&[Brigade]; 2]),
    (days, skill): (f32, f32),
    column: impl Fn(CommandId) -> CommandId,
) -> (Theatre<'a>, Vec<CommandId>) {
    let (rules, roads, sides) = (game.rules(), game.terrain().road_map(), [side, side.enemy()]);
    let body = |all: &[Brigade]| {
        let parts = all.iter().map(|each| (each.men, each.counter.guns, each.counter.quality));
        let arm = if all.iter().any(|each| each.counter.arm == Arm::Foot) { Arm::Foot } else { Arm::Horse };
        let body = Body::new(rules, roads.locate(middle(all)), men(all), parts);
        (column(all[0].command), Body { arm, is_an_army: !all[0].is_awaited, ..body })
    };
    let [(columns, own), (_, enemy)] = brigades.map(|all| {
        let mut all = all.to_vec();
        all.sort_by_key(|each| column(each.command));
        all.chunk_by(|one, other| column(one.command) == column(other.command))
            .map(body)
            .unzip::<_, _, Vec<_>, Vec<_>>()
    });
    let theatre = Theatre {
        rules,
        roads,
        bodies: [own, enemy],
        bases: sides.map(|side| roads.locate(game.setting.locate(&game.side(side).base))),
        prizes: sides.map(|side| game.side(side).aim.advances().then(|| roads.locate(game.objectives[side.index()]))),
        broken_bridges: &[],
        days,
        skill,
    };
    (theatre, columns)
}
