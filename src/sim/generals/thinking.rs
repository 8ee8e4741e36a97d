//! Who thinks in this step, and what he is told. Nobody does without a letter, news, or an hour that he has named.

use bevy_ecs::{prelude::*, query::QueryData};

use super::{
    actions::{agenda, drawn, intentions, officers_place, orders, plans},
    deliberate,
    knowledge::{drawn_orders, thinker::Thinker},
    player,
    questions::{letters, next},
    reading,
};
use crate::{
    journal::question::Question,
    rules::{Minutes, ratings::Skill},
    scenario::cast::CommandId,
    sim::world::{
        Beliefs, Brigade, Characters, Clock, Delivery, Desk, Duty, Field, Fights, Fitness, Game, HOURLY, Holder, Id,
        Issued, Log, Mind, Progress, QUARTER_HOUR, ROUND, SPAWNED,
    },
};

/// Metres, in a battle. Fire on troops so near disturbs his reading.
const DISTURBED_WITHIN: f32 = 300.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Officer {
    id: &'static Id<CommandId>,
    holder: &'static mut Holder,
    beliefs: &'static mut Beliefs,
    duty: &'static mut Duty,
    desk: &'static mut Desk,
    mind: &'static mut Mind,
    brigade: &'static Brigade,
}

/// Whether he is to think now. An old or unfit man takes in his news half as often.
fn is_awake(game: &Game, clock: &Clock, field: &Field, him: &OfficerItem, is_unfit: impl Fn() -> bool) -> bool {
    let (now, mind, id) = (clock.now, &*him.mind, him.id.0);
    let has_news =
        || him.beliefs.has_changed || (him.beliefs.friends_have_moved && !game.cast[id].subordinates.is_empty());
    let looks_round = || {
        let every = match () {
            _ if field.contact(id).is_far => 2 * QUARTER_HOUR,
            _ if him.duty.mission.errand && mind.plan.is_none() && !field.contact(id).alert => QUARTER_HOUR,
            _ if game.cast[id].subordinates.is_empty() => ROUND,
            _ => 2 * ROUND,
        };
        clock.every(every) && (mind.wakes_at <= now || has_news()) && (clock.every(2 * every) || !is_unfit())
    };
    let is_due = mind.busy_until == now
        || him.desk.unread.as_ref().is_some_and(|(_, again)| *again <= now)
        || (mind.stirred && (him.desk.player.is_some() || !is_unfit()))
        || (clock.round() && (clock.dawn() || !game.kind().on_land() || looks_round()));
    is_due && him.holder.present() && him.holder.free_at <= now
}

pub fn think(
    (game, clock, field, fights): (Res<Game>, Res<Clock>, Res<Field>, Fights),
    mut log: ResMut<Log>,
    mut officers: Query<Officer>,
    (characters, fitness): (Characters, Query<&Fitness>),
) {
    let (now, rules) = (clock.now, game.rules());
    let is_unfit = |holder: &Holder| fitness.get(game.entity(holder.officer)).expect(SPAWNED).is_unfit(rules);
    let mut awake: Vec<_> =
        officers.iter_mut().filter(|him| is_awake(&game, &clock, &field, him, || is_unfit(&him.holder))).collect();
    awake.sort_unstable_by_key(|him| him.id.0);
    for OfficerItem { id: &Id(id), mut holder, mut beliefs, mut duty, mut desk, mut mind, brigade } in awake {
        mind.has_news_of_the_war |= beliefs.has_changed || beliefs.friends_have_moved || mind.stirred;
        (beliefs.has_changed, beliefs.friends_have_moved, mind.thought_at) = (false, false, now);
        // A brigade that was told off goes back to its own superior when the fighting is done.
        let is_over = clock.night || (!field.contact(id).alert && duty.progress != Progress::UnderWay);
        if is_over && duty.stage().is_none_or(|stage| stage.state.is_over()) {
            duty.answers_to = None;
        }
        let fight = fights.nearest(holder.at, rules.battle.one_fight.0);
        let (near, ear) = (DISTURBED_WITHIN * game.kind().scale(), holder.at);
        let mut thinker = Thinker {
            game: &game,
            id,
            now,
            ratings: characters.ratings(holder.officer),
            ratings_of: &|other| characters.ratings(other),
            under_fire: desk.unread.is_some()
                && field.any_near(game.cast[id].side, holder.at, near, |block| block.under_fire),
            in_the_press: rules.officers.fights_in_front(characters.ratings(holder.officer)[Skill::Bravery])
                && !game.cast[id].subordinates.is_empty()
                && field.any_near(game.cast[id].side, holder.at, rules.officers.beset.0, |block| {
                    block.under_fire && block.engaged && block.formed()
                }),
            holder: &mut holder,
            beliefs: &beliefs,
            duty: &mut duty,
            desk: &mut desk,
            mind: &mut mind,
            brigade,
            log: &mut log,
            guns_going: fight.is_some(),
            guns_firing: fight.is_some_and(|fight| now - fight.last < rules.campaign.over_after),
            battle_begun: fight.and_then(|fight| fight.musketry).is_some_and(|when| now - when < rules.battle.lull),
            guns_afar: game.cast[id].superior.is_none().then(|| fights.heard_from(&game, ear, now)).flatten(),
            day_began: clock.turned,
            wind: clock.wind,
        };
        take_his_turn(&mut thinker, clock.night);
        thinker.mind.wakes_at = next_hour(&thinker, &clock);
        for (sighting, letter) in std::mem::take(&mut desk.believed) {
            beliefs.note_enemy(sighting);
            beliefs.news = Some((letter, now));
        }
    }
}

/// When he must think again, even with no news.
fn next_hour(me: &Thinker, clock: &Clock) -> Minutes {
    let has_a_plan = me.in_charge() && (me.mind.plan.is_some() || me.duty.errand.is_none());
    let follows_a_drawing = me.duty.stage().is_some_and(|stage| !stage.state.is_over()) || drawn_orders::holds_him(me);
    let is_busy = me.mind.deliberation.is_some()
        || me.desk.player.is_some()
        || !me.desk.directives.is_empty()
        || !me.desk.in_tray.is_empty();
    if is_busy || (!clock.night && (has_a_plan || follows_a_drawing)) {
        return me.now;
    }
    let answer_due = |issued: &Issued| match issued.state {
        Delivery::Due(due) | Delivery::InPerson(due) => Some(due),
        Delivery::Unsent | Delivery::Heeded => None,
    };
    let named = [
        me.duty.put_by.map(|(_, until)| until),
        me.mind.talks.or(me.mind.overture).map(|truce| truce.due),
        Some(me.mind.next_survey),
    ];
    let hours = named.into_iter().flatten().chain(me.desk.issued.iter().filter_map(answer_due));
    let is_overdue = me.duty.put_by.is_some_and(|(_, until)| until <= me.now);
    let is_fighting = !clock.night && (me.guns_going || is_overdue || me.duty.progress == Progress::Repulsed);
    hours.filter(|&time| time > me.now).fold(clock.next(if is_fighting { QUARTER_HOUR } else { HOURLY }), Minutes::min)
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
    plans::abide_by_a_defeat(me);
    drawn::follow(me);
    agenda::keep(me);
    // By night he thinks only of tomorrow, so that its orders can be there by dawn.
    let strategic = |question| {
        matches!(
            question,
            Question::Design
                | Question::Respond { .. }
                | Question::KeepTheField { .. }
                | Question::FightOn
                | Question::GrantCeasefire
                | Question::Talks
                | Question::HoldOut
                | Question::BeginOffensive { .. }
                | Question::RaiseMilitia { .. }
                | Question::Obey { .. }
                | Question::Believe { .. }
                | Question::SendHelp { .. }
                | Question::GrantLeave { .. }
        )
    };
    let answering = me.desk.player.is_some() && me.mind.deliberation.is_some();
    let awake = !night || answering || me.mind.deliberation.as_ref().is_none_or(|open| strategic(open.question));
    let is_free = me.mind.busy_until <= me.now && me.holder.leaving.is_none();
    if is_free && awake && (!me.in_the_press || me.desk.player.is_some()) {
        if me.mind.deliberation.is_some() {
            deliberate::resume(me);
        } else if let Some((question, cause)) = next::next_question(me, night) {
            deliberate::take_up(me, question, cause);
        }
    }
    intentions::declare(me);
    letters::write_unbidden(me);
    if !me.command().subordinates.is_empty() {
        if !me.in_the_press {
            orders::chase_orders(me);
        }
        if me.game.kind().on_land() {
            reading::notice_a_slight(me);
            orders::take_in_newcomers(me);
            officers_place::take_station(me);
        }
    }
}
