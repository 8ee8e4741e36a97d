//! An officer handles the units directly under him: he leads them toward his mission, forms front where he meets
//! the enemy, and relieves those who have had enough. He sees his own units; of the enemy he has only his beliefs.

use bevy_ecs::prelude::*;

use super::{body::UnitParts, brigadier::Brigadier, claims::Claims};
use crate::{
    scenario::cast::SideId,
    sim::world::{
        Alert, Beliefs, Block, Characters, Clock, Disturbed, Drill, Duty, Field, Game, HOURLY, Holder, Log, Mind,
        Progress, by_id,
    },
};

/// Minutes between his looks at his units.
const NEAR_THE_ENEMY_EVERY: u32 = 3;
const ON_THE_MARCH_EVERY: u32 = 10;
/// Times as seldom, when they are at rest where he wants them.
const WHEN_QUIET: u32 = 3;

pub fn drill(
    (game, clock, field, alert): (Res<Game>, Res<Clock>, Res<Field>, Res<Alert>),
    (mut log, mut disturbed): (ResMut<Log>, ResMut<Disturbed>),
    mut officers: Query<(&Holder, &Beliefs, &mut Duty, &mut Drill, &mut Mind)>,
    characters: Characters,
    mut units: Query<UnitParts>,
) {
    let (mut officers, mut units) = (by_id(&mut officers), by_id(&mut units));
    let (mut own, mut claims, no_claims) = (Vec::<&Block>::new(), None, Claims::default());
    for id in game.cast.command_ids().filter(|&id| (clock.round() || alert.of(id)) && !game.cast[id].units.is_empty()) {
        let (.., duty, drill, _) = officers.get(id);
        let fresh = drill.mission != Some(duty.own);
        let every = match (alert.of(id), clock.night) {
            (true, _) => NEAR_THE_ENEMY_EVERY,
            (false, true) => HOURLY,
            (false, false) => ON_THE_MARCH_EVERY,
        };
        let quiet = field.leader(id).quiet && field.leader(id).progress == Progress::InPlace && !clock.night;
        let looks = fresh || clock.every(every * if quiet { WHEN_QUIET } else { 1 });
        let moving = drill.body.as_ref().is_some_and(|body| body.under_way || !body.route.is_empty());
        if !looks && !moving {
            continue;
        }
        if looks && claims.is_none() {
            let claim = |id| Some((id, officers.get(id).3.claim?));
            let of = |side| {
                let near = game.cast.command_ids().filter(|&id| game.cast[id].side == side && alert.of(id));
                Claims::of(near.filter_map(claim).collect())
            };
            claims = Some(SideId::BOTH.map(of));
        }
        let claims = claims.as_mut().map(|claims| &mut claims[game.cast[id].side.index()]);
        let (holder, beliefs, duty, drill, mind) = officers.get_mut(id);
        own.clear();
        own.extend(field.under(&game, id));
        let Some(minutes) = own.first().map(|block| f32::from(block.span)) else {
            drill.claim = None;
            continue;
        };
        let (officer, ratings) = (holder.officer, characters.ratings(holder.officer));
        let (game, field, own, duty, drill, log) = (&*game, &*field, &own, &mut *duty, &mut *drill, &mut *log);
        let mut brigadier = Brigadier {
            game,
            field,
            id,
            now: clock.now,
            officer,
            ratings,
            beliefs,
            own,
            claims: claims.as_deref().unwrap_or(&no_claims),
            duty,
            drill,
            log,
        };
        if fresh {
            brigadier.take_up_mission();
        }
        if looks {
            let camp = brigadier.bivouac(field.leader(game.post(id).column).road, &clock, alert.of(id));
            if let Some(aim) = camp.or_else(|| brigadier.direct()) {
                let aim = brigadier.on_clear_ground(aim);
                brigadier.lead(aim, &mut units);
            }
            brigadier.relieve(&units);
            brigadier.entrench(&mut units);
        }
        brigadier.advance(minutes, &mut units);
        brigadier.give_stations(&mut units);
        if game.cast[id].subordinates.is_empty() {
            mind.station = Some(brigadier.own_station());
        }
        let roused = |block: &&&Block| block.rests_until.is_some() && units.get(block.id).3.rests_until.is_none();
        disturbed.0.extend(own.iter().filter(roused).map(|block| block.id));
        if let Some(claims) = claims.filter(|_| fresh) {
            claims.replace(id, drill.claim);
        }
    }
}
