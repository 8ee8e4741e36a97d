//! The result of a battle that was fought with figures.

use bevy_ecs::prelude::*;

use crate::{
    journal::{What, event::Ending, frame::Presence, intervention::TableResult},
    scenario::cast::UnitId,
    sim::world::{Campaign, Clock, Game, Log, SPAWNED, Troop},
};

pub fn end_with_its_result(
    game: Res<Game>,
    (mut clock, mut log, mut campaign): (ResMut<Clock>, ResMut<Log>, ResMut<Campaign>),
    mut units: Query<Troop>,
) {
    let Some((result, engaged, cause)) = campaign.tabled.take() else { return };
    share_out_losses(&game, &result, &engaged, &mut units);
    clock.ended = Some((result.winner, Ending::Tabletop));
    log.write(Some(cause), result.at, What::End { winner: result.winner, ending: Ending::Tabletop });
}

/// Each side's among its units, by their strength.
pub fn share_out_losses(game: &Game, result: &TableResult, engaged: &[UnitId], units: &mut Query<Troop>) {
    for (_, lost, bearers) in result.shares(&game.cast, engaged) {
        let own = || bearers.iter().map(|&id| game.entity(id));
        let mut men: u64 = own().map(|unit| u64::from(units.get(unit).expect(SPAWNED).ranks.men)).sum();
        let mut owed = lost.unsigned_abs();
        for unit in own() {
            let mut troop = units.get_mut(unit).expect(SPAWNED);
            let had = troop.ranks.men;
            let hit = (owed * u64::from(had)).div_ceil(men.max(1)).min(had.into()) as u32;
            (men, owed) = (men - u64::from(had), owed - u64::from(hit));
            troop.ranks.hit += hit;
            troop.ranks.hit_before += hit;
            troop.ranks.muster(had - hit);
            if hit == had {
                troop.placement.presence = Presence::Gone;
            }
        }
    }
}
