//! What counts for and against a throw.

use super::{own_troops, thinker::Thinker};
use crate::{
    journal::question::{Belief, Movement},
    rules::{
        Minutes,
        decision::{Basis, QuestionKind, Test},
        modifier::{self, Reason, circumstances},
        ratings::{Skill, rapport},
    },
    scenario::cast::CommandId,
};

pub fn test_on(me: &Thinker, basis: &Basis, counts: &[(Reason, u8)]) -> Test {
    let mut modifiers = circumstances(me.rules(), counts);
    modifiers.extend(circumstances(me.rules(), &[(Reason::OffDay, me.holder.off_day.into())]));
    me.game.setting.test(Test::new(me.rules(), basis, &me.ratings, modifiers))
}

pub fn test(me: &Thinker, kind: QuestionKind, counts: &[(Reason, u8)]) -> Test {
    test_on(me, me.rules().basis(kind), counts)
}

/// How he gets on with whoever he believes to hold a command.
pub fn rapport_with(me: &Thinker, command: CommandId) -> i8 {
    let other = me.beliefs.friend(command).map_or(me.game.cast[command].officer, |state| state.officer);
    rapport(me.rules(), me.rating(Skill::Personality), (me.ratings_of)(other)[Skill::Personality])
}

pub fn tired(me: &Thinker) -> u8 {
    (own_troops::force(me, me.id).fatigue > me.rules().marching.tired_at).into()
}

pub fn night_falling(me: &Thinker) -> u8 {
    me.game.setting.is_night(me.now + Minutes::new(90)).into()
}

pub fn outnumbered(me: &Thinker, belief: &Belief) -> u8 {
    belief
        .enemy
        .as_ref()
        .map_or(0, |enemy| modifier::outnumbered(me.rules(), enemy.men as f32 / belief.own_men.max(1) as f32))
}

/// The circumstances that bear on any attack.
pub fn offence(me: &Thinker, belief: &Belief, pressed: u8) -> Vec<(Reason, u8)> {
    let mut counts =
        vec![(Reason::Tired, tired(me)), (Reason::NightFalling, night_falling(me)), (Reason::Pressed, pressed)];
    if let Some(enemy) = &belief.enemy {
        counts.extend([
            (Reason::StrongPosition, enemy.strong_position.into()),
            (Reason::Outnumbered, outnumbered(me, belief)),
            (Reason::Outnumbering, modifier::outnumbering(me.rules(), belief.own_men as f32 / enemy.men.max(1) as f32)),
            (Reason::EnemyRetreating, (enemy.motion == Movement::Retreating).into()),
        ]);
    }
    counts
}
