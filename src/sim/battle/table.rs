//! The result of a battle that was fought with figures, which takes effect when its hours have passed.

use bevy_ecs::prelude::*;

use crate::{
    journal::{
        What,
        event::{Ending, Fate},
        frame::Presence,
        intervention::Casualty,
    },
    rules::{measure::shared, troops::Arm},
    scenario::cast::{SideId, UnitId},
    sim::world::{Campaign, Clock, Fitness, Game, Holder, Log, Ranks, SPAWNED, Table, Troop},
};

pub fn is_clear(campaign: Res<Campaign>) -> bool {
    campaign.tables.is_empty()
}

/// Generals fall, and the troops go to where the battle has left them.
pub fn lift_the_figures(
    (game, clock, campaign): (Res<Game>, Res<Clock>, Res<Campaign>),
    (mut holders, mut fitness): (Query<&mut Holder>, Query<&mut Fitness>),
    mut units: Query<Troop>,
) {
    for table in campaign.tables.iter().filter(|table| table.is_over(&game, &clock)) {
        for &(unit, at) in &table.unit_places {
            units.get_mut(game.entity(unit)).expect(SPAWNED).placement.at = at;
        }
        for &(post, at) in &table.post_places {
            let mut holder = holders.get_mut(game.entity(post)).expect(SPAWNED);
            holder.at = at;
            let Some(&(officer, fate)) = table.result.fallen.iter().find(|(officer, _)| *officer == holder.officer)
            else {
                continue;
            };
            let mut fitness = fitness.get_mut(game.entity(officer)).expect(SPAWNED);
            let fate = match fate {
                Casualty::Wounded => fitness.wound(game.rules().tabletop.a_wound),
                Casualty::Killed => Fate::Killed,
                Casualty::Captured => Fate::Captured,
            };
            holder.leaving = Some((fate, table.cause));
        }
    }
}

pub fn end_with_its_result(
    game: Res<Game>,
    (mut clock, mut log, mut campaign): (ResMut<Clock>, ResMut<Log>, ResMut<Campaign>),
    mut units: Query<Troop>,
) {
    let Some(table) = campaign.tables.pop_if(|table| table.is_over(&game, &clock)) else { return };
    share_out_losses(&game, &table, &mut units);
    let (winner, ending) = (table.result.winner, Ending::Tabletop);
    clock.ended = Some((winner, ending));
    log.write(Some(table.cause), table.result.at, What::End { winner, ending });
}

/// Men go by strength, prisoners by the men lost, and guns by the guns.
pub fn share_out_losses(game: &Game, Table { result, units: engaged, .. }: &Table, units: &mut Query<Troop>) {
    let each = |units: &Query<Troop>, ids: &[UnitId], of: fn(&Ranks) -> u32| -> Vec<u32> {
        ids.iter().map(|&id| of(units.get(game.entity(id)).expect(SPAWNED).ranks)).collect()
    };
    let mut losses = Vec::new();
    for (_, lost, bearers) in result.shares(&game.cast, engaged) {
        let lost = shared(lost.unsigned_abs(), &each(units, &bearers, |ranks| ranks.men));
        losses.extend(bearers.into_iter().zip(lost));
    }
    for side in SideId::BOTH {
        let (own, lost): (Vec<_>, Vec<_>) =
            losses.iter().copied().filter(|(id, _)| game.cast[*id].side == side).unzip();
        let taken = shared(result.prisoners[side.index()].into(), &lost);
        let guns = shared(result.guns[side.index()].into(), &each(units, &own, |ranks| ranks.guns));
        for (index, &id) in own.iter().enumerate() {
            let mut troop = units.get_mut(game.entity(id)).expect(SPAWNED);
            let (ranks, hit) = (&mut *troop.ranks, lost[index] - taken[index]);
            (ranks.hit, ranks.hit_before) = (ranks.hit + hit, ranks.hit_before + hit);
            (ranks.taken, ranks.guns) = (ranks.taken + taken[index], ranks.guns - guns[index]);
            ranks.muster(ranks.men - lost[index]);
            // Gunners with no guns are sent home.
            if ranks.guns == 0 && game.cast[id].troops.arm == Arm::Guns {
                ranks.discharge();
            }
            if ranks.men == 0 {
                troop.placement.presence = Presence::Gone;
            }
        }
    }
}
