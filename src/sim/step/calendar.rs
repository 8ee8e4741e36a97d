//! The passing of time: day and night, and off days.

use bevy_ecs::prelude::*;

use crate::{
    journal::{What, frame::Presence},
    rules::{Point, dice::Purpose},
    sim::world::{Clock, Fight, Fitness, Game, Holder, Log, Mind, QUARTER_HOUR, SPAWNED, Tempo},
};

pub fn tick(game: Res<Game>, tempo: Res<Tempo>, mut clock: ResMut<Clock>, mut log: ResMut<Log>) {
    let (was_night, now) = (clock.night, clock.now + game.step());
    (clock.now, log.now, clock.night) = (now, now, game.setting.is_night(now));
    if clock.night != was_night {
        log.write(None, Point::ZERO, if clock.night { What::Dusk } else { What::Dawn });
    }
    if now == game.step() || clock.night != was_night {
        clock.turned = now;
    }
    let is_due = clock.every(clock.round_length().max(tempo.round_every));
    let is_called = clock.turned == now
        || clock.called == now
        || game.arrivals.contains(&now)
        || now >= game.setting.scenario.lasts.0;
    if is_due || is_called {
        let is_whole = is_called || clock.every(QUARTER_HOUR) || !game.scale().marches_by_the_day;
        clock.begin_round(is_whole);
    }
}

pub fn forget_fights(mut commands: Commands, game: Res<Game>, clock: Res<Clock>, fights: Query<(Entity, &Fight)>) {
    for (entity, _) in fights.iter().filter(|(_, fight)| clock.now - fight.last > game.rules().battle.lull) {
        commands.entity(entity).despawn();
    }
}

/// At dawn each officer finds what sort of day he is to have.
pub fn throw_for_off_days(
    game: Res<Game>,
    mut log: ResMut<Log>,
    mut posts: Query<(&mut Holder, &mut Mind)>,
    fitness: Query<&Fitness>,
) {
    let rules = &game.rules().officers;
    for &post in &game.post_entities {
        let (mut holder, mut mind) = posts.get_mut(post).expect(SPAWNED);
        if holder.presence != Presence::Gone {
            let unfit = fitness.get(game.entity(holder.officer)).expect(SPAWNED).is_unfit(game.rules());
            let one_in = if unfit { rules.unfit_off_day_one_in } else { rules.off_day_one_in };
            holder.off_day = one_in > 0 && game.dice(Purpose::OffDay, holder.officer.0, log.now, 0).d(one_in) == 1;
            if holder.off_day {
                log.write(None, holder.at, What::OffDay { officer: holder.officer });
            }
            (mind.failed, mind.last_card) = (Vec::new(), None);
        }
    }
}
