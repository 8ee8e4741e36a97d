//! Troops come on to the map, out of shot of the enemy.

use bevy_ecs::prelude::*;

use crate::{
    journal::{What, frame::Presence},
    rules::Point,
    scenario::cast::CommandId,
    sim::world::{Campaign, Field, Game, Holder, Log, Placement, Reach, SPAWNED},
};

/// How far a command must be moved from where it was to come on. On land it is never put down among the enemy.
pub fn shift_for(game: &Game, field: &Field, campaign: &Campaign, id: CommandId) -> Point {
    let reach = Reach { game, field, campaign, side: game.cast[id].side };
    let units = game.cast[id].units.iter().map(|&unit| field[unit].at);
    let places: Vec<_> = units.chain([field.leader(id).at]).collect();
    game.kind().on_land().then(|| reach.shift_to_clear(&places, game.post(id).base)).flatten().unwrap_or_default()
}

pub fn come_on(
    (game, field, campaign): (Res<Game>, Res<Field>, Res<Campaign>),
    mut log: ResMut<Log>,
    mut holders: Query<&mut Holder>,
    mut placements: Query<&mut Placement>,
) {
    for id in game.cast.command_ids() {
        let (arrives, mut holder) = (game.post(id).arrives, holders.get_mut(game.entity(id)).expect(SPAWNED));
        let due = arrives <= log.now && arrives + game.step() > log.now && !game.post(id).levy;
        if due && holder.presence == Presence::Awaited {
            let shift = shift_for(&game, &field, &campaign, id);
            (holder.presence, holder.at) = (Presence::Present, game.terrain().within(holder.at + shift));
            for &unit in &game.cast[id].units {
                let mut placement = placements.get_mut(game.entity(unit)).expect(SPAWNED);
                (placement.presence, placement.at) = (Presence::Present, game.terrain().within(placement.at + shift));
            }
            if game.cast[id].superior.is_none_or(|above| game.post(above).arrives != arrives) {
                log.write(None, holder.at, What::Arrives { officer: holder.officer });
            }
        }
    }
}
