//! What an officer is to take or hold, and whether that binds him to attack.

use super::{own_troops, situation::ObjectiveKind, thinker::Thinker};
use crate::{
    journal::{mission::Task, question::Belief},
    rules::{Minutes, Point, ratings::Skill},
    scenario::format::Aim,
};

/// He has set out to attack, or marched to the guns, and has not yet tried.
pub fn resolved(me: &Thinker) -> u8 {
    let has_come_to_the_guns = me.beliefs.guns_heard.is_some() && (me.duty.put_by.is_some() || !me.duty.detached);
    let set_out = has_come_to_the_guns || (me.duty.errand.is_none() && me.game.side(me.command().side).resolved);
    (set_out && me.mind.failed.is_empty()).into()
}

/// That of his errand, or else the aim of his side.
pub fn objective(me: &Thinker) -> Point {
    me.duty.errand.map_or(me.game.post(me.id).objective, |errand| errand.at)
}

pub fn kind(me: &Thinker) -> ObjectiveKind {
    match me.game.post(me.id).aim {
        _ if me.duty.errand.is_some() => ObjectiveKind::Free,
        Aim::Take(_) => ObjectiveKind::Take,
        Aim::Reach(_) => ObjectiveKind::Reach,
        Aim::Hold(_) | Aim::Bar(_) => ObjectiveKind::Guard,
    }
}

pub fn marches_on_objective(me: &Thinker) -> bool {
    me.duty.errand.map_or(me.game.post(me.id).aim.advances(), |errand| errand.task == Task::Advance)
}

/// His orders require him to attack: he has an objective to win, or has come to an ally's aid.
pub fn must_attack(me: &Thinker) -> bool {
    if let Some(errand) = me.duty.errand {
        let has_far_to_go = errand.at.distance(me.holder.at) > me.rules().strategy.on_the_field;
        let gives_battle = me.mind.design.as_ref().is_some_and(|design| design.field.is_some());
        let marches =
            errand.task == Task::March || (errand.gathers && has_far_to_go && me.command().superior.is_some());
        return marches_on_objective(me) || self::resolved(me) > 0 || marches || gives_battle;
    }
    let (own, enemy) = own_troops::strengths_near(me, objective(me), me.rules().battle.held_within.0);
    match me.game.post(me.id).aim {
        Aim::Reach(_) => true,
        Aim::Take(_) => own <= me.rules().battle.holds_at * enemy,
        Aim::Hold(_) => enemy > me.rules().battle.holds_at * own || me.beliefs.guns_heard.is_some(),
        Aim::Bar(_) => me.beliefs.guns_heard.is_some(),
    }
}

/// Whether troops who are due at a time are worth waiting for. In a battle of days, tomorrow's are.
pub fn counts_on(me: &Thinker, arrives: Minutes) -> bool {
    let rules = &me.rules().conduct;
    arrives < me.now + if has_a_tomorrow(me) { Minutes::DAY } else { rules.counts_on_troops_for }
}

pub fn has_a_tomorrow(me: &Thinker) -> bool {
    me.game.setting.scenario.lasts.0 > me.now + Minutes::DAY
}

/// He has come to attack, or the enemy is at what he guards.
pub fn eager(me: &Thinker, belief: &Belief) -> bool {
    let guarded = if me.is_at_sea() { 4000.0 } else { 18.0 };
    self::marches_on_objective(me)
        || belief.enemy.as_ref().is_some_and(|enemy| enemy.at.distance(self::objective(me)) < guarded)
}

/// The men of his own army who have yet to reach the field, and soon will.
pub fn still_to_come(me: &Thinker) -> f32 {
    let soon = |arrives: Minutes| arrives > me.now && counts_on(me, arrives);
    me.game
        .post(me.id)
        .branch
        .iter()
        .map(|&id| me.game.post(id))
        .filter(|post| soon(post.arrives))
        .map(|post| post.men as f32)
        .sum()
}

/// How many times the usual loss he will bear.
pub fn bears(me: &Thinker) -> f32 {
    me.rules().battle.bears[usize::from(me.rating(Skill::Tenacity) - Skill::Tenacity.range().start())]
}

/// The share of his men out of the fight at which he first asks whether to keep the field.
pub fn bearable_loss(me: &Thinker) -> f32 {
    me.rules().battle.doubt_from * bears(me)
}
