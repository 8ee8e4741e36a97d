//! Who thinks in this step, and what he is told.

use bevy_ecs::{prelude::*, query::QueryData};

use super::thinker::Thinker;
use crate::{
    scenario::format::Kind,
    sim::world::{
        Alert, Beliefs, Characters, Clock, Desk, Drill, Duty, Field, Fitness, Game, Holder, Log, Mind, Progress, ROUND,
        SPAWNED,
    },
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Components {
    holder: &'static mut Holder,
    beliefs: &'static Beliefs,
    duty: &'static mut Duty,
    desk: &'static mut Desk,
    mind: &'static mut Mind,
    drill: &'static Drill,
}

pub fn think(
    (game, clock, field, alert): (Res<Game>, Res<Clock>, Res<Field>, Res<Alert>),
    mut log: ResMut<Log>,
    mut officers: Query<Components>,
    (characters, fitness): (Characters, Query<&Fitness>),
) {
    let (now, rules, on_campaign) = (clock.now, game.rules(), game.kind() == Kind::Campaign);
    for id in game.cast.command_ids() {
        let mut officer = officers.get_mut(game.entity(id)).expect(SPAWNED);
        let waking =
            officer.mind.busy_until == now || officer.desk.unread.as_ref().is_some_and(|(_, again)| *again <= now);
        if !(clock.round() || waking || officer.mind.stirred) {
            continue;
        }
        // An old or unfit man looks round half as often.
        let unfit = fitness.get(game.entity(officer.holder.officer)).expect(SPAWNED).is_unfit(rules);
        let at_leisure = on_campaign && officer.mind.plan.is_none() && !alert.of(id);
        let every = ROUND * if unfit { 2 } else { 1 } * if at_leisure { 3 } else { 1 };
        let looks_round = clock.round() && (clock.every(every) || clock.dawn() || !game.kind().on_land());
        if !officer.holder.present()
            || officer.holder.free_at > now
            || !(looks_round || waking || (officer.mind.stirred && (!unfit || officer.desk.player.is_some())))
        {
            continue;
        }
        // A brigade that was told off goes back to its own superior when the fighting is done.
        if officer.duty.answers_to.is_some()
            && officer.duty.stage().is_none_or(|stage| stage.state.is_over())
            && (clock.night || (on_campaign && !alert.of(id) && officer.duty.progress != Progress::UnderWay))
        {
            officer.duty.answers_to = None;
        }
        let at = officer.holder.at;
        let fight =
            clock.fight_near(at, if on_campaign { rules.battle.one_fight.0 } else { game.rules().sight.guns_heard.0 });
        let under_fire = officer.desk.unread.is_some()
            && field.any_near(game.cast[id].side, at, 300.0 * game.kind().scale(), |block| block.under_fire);
        let mut thinker = Thinker {
            game: &game,
            id,
            now,
            ratings: characters.ratings(officer.holder.officer),
            ratings_of: &|other| characters.ratings(other),
            on_campaign,
            holder: &mut officer.holder,
            beliefs: officer.beliefs,
            duty: &mut officer.duty,
            desk: &mut officer.desk,
            mind: &mut officer.mind,
            drill: officer.drill,
            log: &mut log,
            guns_going: fight.is_some(),
            battle_begun: fight.and_then(|fight| fight.musketry).is_some_and(|when| now - when < rules.battle.lull),
            day_began: clock.turned,
            wind: clock.wind,
            under_fire,
        };
        thinker.think(clock.night);
    }
}
