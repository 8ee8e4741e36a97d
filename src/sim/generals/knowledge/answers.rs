//! When an officer last answered each question, and whether it may come up again.

use super::thinker::Thinker;
use crate::{
    rules::{Minutes, Point, decision::QuestionKind},
    scenario::format::Kind,
    sim::world::Answered,
};

fn answered<'m>(me: &'m Thinker, kind: QuestionKind) -> Option<&'m Answered> {
    me.mind.answered.iter().find(|answer| answer.kind == kind)
}

/// An answer stands for so many minutes before the question can come up again.
pub fn open(me: &Thinker, kind: QuestionKind, minutes: u32) -> bool {
    open_after(me, kind, Minutes::new(minutes))
}

pub fn open_after(me: &Thinker, kind: QuestionKind, stands: Minutes) -> bool {
    answered(me, kind).is_none_or(|answer| me.now - answer.at >= stands)
}

pub fn put_off(me: &Thinker, kind: QuestionKind) -> u8 {
    answered(me, kind).map_or(0, |answer| answer.put_off)
}

/// Whether the enemy's place and strength have changed too little to matter.
pub fn is_much_as_it_was(me: &Thinker, (at, men): (Point, f32), (was_at, were): (Point, f32)) -> bool {
    let rules = &me.rules().conduct;
    let shift = if me.game.kind() == Kind::Naval {
        rules.fleet_has_moved.0
    } else {
        rules.enemy_has_moved.0 * me.game.kind().scale()
    };
    at.distance(was_at) < shift && men.max(were) < rules.enemy_has_changed * men.min(were).max(1.0)
}
