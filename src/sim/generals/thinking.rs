//! Who thinks in this step, and what he is told.

use bevy_ecs::prelude::*;

use super::{
    actions::{agenda, drawn, officers_place, orders},
    deliberate,
    knowledge::thinker::Thinker,
    player,
    questions::next,
    reading,
};
use crate::{
    journal::question::Question,
    scenario::format::Kind,
    sim::world::{
        Alert, Beliefs, Characters, Clock, Desk, Drill, Duty, Field, Fitness, Game, Holder, Log, Mind, Progress, ROUND,
        by_id,
    },
};

type Officer<'a> = (&'a mut Holder, &'a Beliefs, &'a mut Duty, &'a mut Desk, &'a mut Mind, &'a Drill);

pub fn think(
    (game, clock, field, alert): (Res<Game>, Res<Clock>, Res<Field>, Res<Alert>),
    mut log: ResMut<Log>,
    mut officers: Query<Officer>,
    (characters, mut fitness): (Characters, Query<&Fitness>),
) {
    let (now, rules, on_campaign) = (clock.now, game.rules(), game.kind() == Kind::Campaign);
    let (mut officers, fitness) = (by_id(&mut officers), by_id(&mut fitness));
    for id in game.cast.command_ids() {
        let (holder, beliefs, duty, desk, mind, drill) = officers.get_mut(id);
        let waking = mind.busy_until == now || desk.unread.as_ref().is_some_and(|(_, again)| *again <= now);
        if !(clock.round() || waking || mind.stirred) {
            continue;
        }
        // An old or unfit man looks round half as often.
        let unfit = fitness.get(holder.officer).is_unfit(rules);
        let at_leisure = on_campaign && mind.plan.is_none() && !alert.of(id);
        let every = ROUND * if unfit { 2 } else { 1 } * if at_leisure { 3 } else { 1 };
        let looks_round = clock.round() && (clock.every(every) || clock.dawn() || !game.kind().on_land());
        if !holder.present()
            || holder.free_at > now
            || !(looks_round || waking || (mind.stirred && (!unfit || desk.player.is_some())))
        {
            continue;
        }
        // A brigade that was told off goes back to its own superior when the fighting is done.
        if duty.answers_to.is_some()
            && duty.stage().is_none_or(|stage| stage.state.is_over())
            && (clock.night || (on_campaign && !alert.of(id) && duty.progress != Progress::UnderWay))
        {
            duty.answers_to = None;
        }
        let at = holder.at;
        let fight =
            clock.fight_near(at, if on_campaign { rules.battle.one_fight.0 } else { game.rules().sight.guns_heard.0 });
        let under_fire = desk.unread.is_some()
            && field.any_near(game.cast[id].side, at, 300.0 * game.kind().scale(), |block| block.under_fire);
        let mut thinker = Thinker {
            game: &game,
            id,
            now,
            ratings: characters.ratings(holder.officer),
            ratings_of: &|other| characters.ratings(other),
            on_campaign,
            holder,
            beliefs,
            duty,
            desk,
            mind,
            drill,
            log: &mut log,
            guns_going: fight.is_some(),
            battle_begun: fight.and_then(|fight| fight.musketry).is_some_and(|when| now - when < rules.battle.lull),
            day_began: clock.turned,
            wind: clock.wind,
            under_fire,
        };
        take_his_turn(&mut thinker, clock.night);
    }
}

fn take_his_turn(me: &mut Thinker, night: bool) {
    me.mind.stirred = false;
    player::follow_directives(me);
    if me.desk.player.is_some() {
        player::reckon(me);
        player::show_order(me)
    } else {
        reading::read_order(me)
    }
    drawn::follow(me);
    agenda::keep(me);
    // By night only the campaign is thought about, so that its orders can be there by dawn.
    let strategic = |question| {
        matches!(
            question,
            Question::Design
                | Question::Respond { .. }
                | Question::FightOn
                | Question::Talks
                | Question::HoldOut
                | Question::BeginOffensive { .. }
                | Question::RaiseMilitia { .. }
                | Question::Obey { .. }
        )
    };
    let answering = me.desk.player.is_some() && me.mind.deliberation.is_some();
    let awake = !night
        || answering
        || (me.on_campaign && me.mind.deliberation.as_ref().is_none_or(|open| strategic(open.question)));
    if me.mind.busy_until <= me.now && awake {
        if me.mind.deliberation.is_some() {
            deliberate::resume(me);
        } else if let Some((question, cause)) = next::next_question(me, night) {
            deliberate::take_up(me, question, cause);
        }
    }
    if !me.command().subordinates.is_empty() {
        orders::chase_orders(me);
        if me.game.kind().on_land() {
            reading::notice_a_slight(me);
            orders::take_in_newcomers(me);
            officers_place::take_station(me);
        }
    }
}
