//! Finds the next minute in which anything can happen, so that those before it cost nothing.

use bevy_ecs::prelude::*;

use crate::{
    rules::{Minutes, Point},
    scenario::cast::CommandId,
    sim::world::{
        Beliefs, Brigade, Clock, Column, Desk, Duty, Field, Fight, Game, HOURLY, Holder, Id, Mind, Nearness, Progress,
        QUARTER_HOUR, Rider, STEP, Tempo, Turns,
    },
};

type PostParts<'a> = (&'a Id<CommandId>, &'a Holder, &'a Desk, &'a Mind, &'a Beliefs);

pub fn plan_the_next_step(
    (game, clock, field, turns): (Res<Game>, Res<Clock>, Res<Field>, Res<Turns>),
    mut tempo: ResMut<Tempo>,
    posts: Query<PostParts>,
    brigades: Query<(&Brigade, &Duty, Has<Column>)>,
    (riders, fights): (Query<&Rider>, Query<&Fight>),
) {
    let now = clock.now;
    if turns.0.iter().any(|turn| turn.nearness == Nearness::Alert) {
        return *tempo = Tempo::default();
    }
    let mut next = Minutes::new(u32::MAX);
    let mut sooner = |time: Minutes| next = if time > now { next.min(time) } else { next };
    for (_, holder, desk, mind, _) in posts.iter().filter(|(_, holder, ..)| holder.present()) {
        let free = holder.free_at.max(now + STEP);
        sooner(mind.busy_until);
        desk.unread.iter().filter(|_| desk.player.is_none()).for_each(|(_, again)| sooner(free.max(*again)));
    }
    for rider in riders.iter().filter(|rider| rider.is_a_voice()) {
        sooner(rider.held_until.max(now) + STEP);
    }
    game.arrivals.iter().copied().chain([clock.called, game.setting.scenario.lasts.0]).for_each(&mut sooner);
    let (daylight, hour) = (&game.setting.daylight, game.setting.time_of_day(now));
    for turn in [daylight.start, daylight.end] {
        sooner(now + Minutes::from_f32(((turn + Minutes::DAY - hour) % Minutes::DAY).as_f32().ceil()));
    }

    let is_astir = |(brigade, duty, is_marching): (&Brigade, &Duty, bool)| {
        let is_bound = brigade.mission.is_some() && duty.progress == Progress::UnderWay && brigade.fit_at_start > 0.0;
        is_marching || (!clock.night && is_bound && brigade.body.is_some())
    };
    let is_busy = |(&Id(id), holder, _, mind, beliefs): PostParts| {
        let has_moved = holder.at != field.leader(id).at;
        let is_watching = !clock.night && beliefs.near(holder.at, game.rules().sight.by_day.0, now).next().is_some();
        let wakes = (if mind.stirred { now } else { mind.wakes_at }).max(holder.free_at);
        holder.present() && (has_moved || is_watching || wakes < clock.next(HOURLY))
    };
    let is_still = clock.is_whole_round()
        && fights.is_empty()
        && turns.0.iter().all(|turn| turn.nearness != Nearness::OnTheTable)
        && clock.fog == 0.0
        && riders.is_empty()
        && field.acting().all(|block| block.moved == Point::ZERO)
        && !brigades.iter().any(is_astir)
        && !posts.iter().any(is_busy);
    let round_every = match () {
        _ if is_still => HOURLY,
        _ if turns.0.iter().all(|turn| turn.nearness == Nearness::Far) => QUARTER_HOUR,
        _ => clock.round_length(),
    };
    *tempo = Tempo { next_step: next.min(clock.next(round_every)), round_every };
}
