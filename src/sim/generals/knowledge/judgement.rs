//! The errors in what an officer reckons.

use super::{situation::misjudged, thinker::Thinker};
use crate::rules::{Minutes, dice::Purpose, ratings::Skill};

pub fn error(me: &Thinker, about: u32) -> f32 {
    let day = Minutes::new((me.game.setting.scenario.starts.time_of_day() + me.now).whole() / Minutes::DAY.whole());
    me.game.dice(Purpose::Judgement, me.holder.officer.0, day, about).between(-1.0, 1.0)
}

/// An error about a campaign, which only a battle shakes.
pub fn prejudice(me: &Thinker, about: u32) -> f32 {
    let battles = Minutes::new(u32::from(me.beliefs.war.won) + u32::from(me.beliefs.war.lost));
    me.game.dice(Purpose::Judgement, me.holder.officer.0, battles, about).between(-1.0, 1.0)
}

/// A quantity as he judges it: the lower the rating, the further out he may be. The error stays with him all day.
pub fn judged(me: &Thinker, truth: f32, skill: Skill, about: u32) -> f32 {
    misjudged(me.rules(), truth, me.rating(skill), error(me, about))
}
