//! Which question is before an officer.

use super::{column, commander, letters, review, small_force, subordinate, war};
use crate::{
    journal::{
        EventId,
        question::{Need, Question},
    },
    rules::{Minutes, decision::QuestionKind},
    sim::{
        generals::{
            actions::{agenda, orders},
            knowledge::{answers, news, reckoning, thinker::Thinker},
        },
        world::FlagOfTruce,
    },
};

/// So much longer he leaves the map alone, when nothing has come in.
const WITHOUT_NEWS: Minutes = Minutes::new(180);

/// The most pressing question that events have raised, and the event that did.
pub fn next_question(me: &mut Thinker, night: bool) -> Option<(Question, Option<EventId>)> {
    if !me.game.kind().on_land() {
        return small_force::next_question(me).map(|question| (question, me.duty.cause));
    }
    if let urgent @ Some(_) = self::urgent_question(me) {
        return urgent;
    }
    if let letter @ Some(_) = letters::question(me) {
        return letter;
    }
    if let Some(question) = night.then(|| commander::evening_question(me)).flatten() {
        return Some((question, me.duty.cause));
    }
    let strategic = me.duty.errand.and_then(|_| self::strategic_question(me));
    let idle = night || me.game.post(me.id).garrison;
    if !idle {
        orders::return_to_orders(me);
    }
    let question = if strategic.is_some() || idle {
        strategic
    } else if me.duty.detached && me.duty.errand.is_none() {
        me.beliefs
            .guns_heard
            .filter(|_| answers::open(me, QuestionKind::MarchToGuns, 180))
            .map(|sound| Question::MarchToGuns { sound })
    } else if let Some(own) = column::on_the_open_road(me) {
        column::road_question(me, &own).or_else(|| subordinate::own_troops_question(me))
    } else if me.in_charge() {
        let (situation, phase) = (reckoning::situation(me), me.phase());
        let question = commander::commanders_question(me, &situation);
        // A change of phase has put his situation out of date.
        let reserve = (question.is_none() && phase == me.phase() && subordinate::minds_his_reserves(me))
            .then(|| subordinate::reserve_wanted(me, &situation))
            .flatten();
        question.or(reserve).or_else(|| subordinate::own_troops_question(me))
    } else {
        subordinate::own_troops_question(me)
            .or_else(|| {
                subordinate::minds_his_reserves(me)
                    .then(|| subordinate::reserve_wanted(me, &reckoning::situation(me)))
                    .flatten()
            })
            .or_else(|| agenda::impatience(me))
            .or_else(|| subordinate::initiative_question(me))
    }?;
    let from_his_orders = matches!(
        question,
        Question::LaunchAssault { .. }
            | Question::RenewAssault { .. }
            | Question::BeginOffensive { .. }
            | Question::CommitReserve { need: Need::AttackStalled, .. }
    );
    let fresh_news = me
        .beliefs
        .news
        .filter(|(_, heard)| {
            !from_his_orders && me.now - *heard <= Minutes::new(if strategic.is_some() { 180 } else { 15 })
        })
        .map(|(news, _)| news);
    Some((question, fresh_news.or(me.duty.cause)))
}

/// What cannot wait for daylight.
pub fn urgent_question(me: &Thinker) -> Option<(Question, Option<EventId>)> {
    let summons = me.beliefs.summons.filter(|(event, _)| Some(*event) != me.mind.summons_answered);
    let is_due = |flag: &FlagOfTruce| flag.due <= me.now && !me.guns_firing;
    let (overture, talks) = (me.mind.overture.filter(is_due), me.mind.talks.filter(is_due));
    summons
        .map(|(event, _)| (Question::HoldOut, Some(event)))
        .or(overture.map(|call| (Question::GrantCeasefire, Some(call.decision))))
        .or(talks.map(|grant| (Question::Talks, Some(grant.decision))))
}

/// The most pressing question of the campaign, for an army's commander. He looks at the map at most once an hour.
pub fn strategic_question(me: &mut Thinker) -> Option<Question> {
    if me.command().superior.is_some() || me.mind.next_survey > me.now || me.beliefs.war.at_peace {
        return None;
    }
    let is_named_hour =
        me.mind.design.as_ref().is_none_or(|design| {
            design.field.is_some() || design.since < me.day_began && me.game.setting.is_night(me.now)
        }) || me.now == me.day_began
            || me.now - me.mind.next_survey >= WITHOUT_NEWS;
    if !me.mind.has_news_of_the_war && !is_named_hour && me.guns_afar.is_none() {
        return None;
    }
    let outlook = news::outlook(me);
    let question = war::war_question(me, &outlook).or_else(|| review::design_question(me, &outlook));
    if question.is_none() {
        (me.mind.next_survey, me.mind.has_news_of_the_war) = (me.now + Minutes::HOUR, false);
        review::send_errands(me, &outlook);
    }
    question
}
