//! What an officer is to take or hold, and whether that binds him to attack.

use super::{own_troops, thinker::Thinker};
use crate::{
    journal::{
        mission::{Mission, Task},
        question::Belief,
    },
    rules::{Minutes, Point},
    scenario::format::Aim,
};

/// He has set out to attack, or marched to the guns, and has not yet tried.
pub fn resolved(me: &Thinker) -> u8 {
    let set_out = if me.on_campaign {
        me.duty.put_by.is_some() && me.beliefs.guns_heard.is_some()
    } else {
        me.game.side(me.command().side).resolved || me.beliefs.guns_heard.is_some()
    };
    (set_out && me.mind.failed.is_empty()).into()
}

pub fn objective(me: &Thinker) -> Point {
    if me.on_campaign { me.duty.errand.map_or(me.holder.at, |errand| errand.at) } else { me.game.post(me.id).objective }
}

pub fn marches_on_objective(me: &Thinker) -> bool {
    if me.on_campaign {
        me.duty.errand.is_some_and(|errand| errand.task == Task::Advance)
    } else {
        me.game.post(me.id).aim.advances()
    }
}

/// His orders require him to attack: he has an objective to win, or has come to an ally's aid.
pub fn must_attack(me: &Thinker) -> bool {
    if me.on_campaign {
        let has_far_to_go = |errand: Mission| {
            errand.task == Task::March
                || (errand.gathers && errand.at.distance(me.holder.at) > me.rules().strategy.on_the_field)
        };
        let gives_battle = me.mind.design.as_ref().is_some_and(|design| design.field.is_some());
        let is_a_column = me.command().superior.is_some();
        let marches = me.duty.errand.is_some_and(|errand| has_far_to_go(errand) && (is_a_column || !errand.gathers));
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
    arrives < me.now + if has_a_tomorrow(me) && !me.on_campaign { Minutes::DAY } else { rules.counts_on_troops_for }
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
