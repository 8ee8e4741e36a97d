//! The queue at each bridge and ford.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{block::Block, clock::ROUND, game::Game};
use crate::{
    rules::{Minutes, troops::Arm},
    scenario::cast::UnitId,
    terrain::Terrain,
};

/// Minutes after the last column has passed.
const STILL_IN_USE: f32 = 2.0;
/// Metres, so that no house rule divides by nothing.
const LEAST_SPACE: f32 = 0.01;

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Crossings(Vec<Queue>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Queue {
    /// The last to step on to it, and the minute at which he is over.
    user: Option<UnitId>,
    until: f32,
    /// In the order that they came.
    waiting: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Turn {
    unit: UnitId,
    /// Minutes that its column takes to pass.
    takes: f32,
    /// It has gone elsewhere if it has not asked again by then.
    kept_until: Minutes,
}

impl Queue {
    /// Whether those before it will all be over within a step of so many minutes.
    fn admits(&mut self, unit: UnitId, takes: f32, now: Minutes, span: u16) -> bool {
        if self.user == Some(unit) {
            return true;
        }
        self.waiting.retain(|turn| turn.kept_until >= now);
        let place = self.waiting.iter().position(|turn| turn.unit == unit).unwrap_or(self.waiting.len());
        self.waiting.retain(|turn| turn.unit != unit);
        let free = self.until.max(now.as_f32());
        if free + self.waiting[..place].iter().map(|turn| turn.takes).sum::<f32>() < now.as_f32() + f32::from(span) {
            (self.user, self.until) = (Some(unit), free + takes);
            return true;
        }
        self.waiting.insert(place, Turn { unit, takes, kept_until: now + Minutes::new(ROUND.max(span.into())) });
        false
    }
}

impl Crossings {
    pub fn over(terrain: &Terrain) -> Self {
        Self(vec![Queue::default(); terrain.crossings.len()])
    }

    pub fn in_use(&self, index: usize, now: Minutes) -> bool {
        self.0[index].until + STILL_IN_USE > now.as_f32()
    }

    /// The last unit over, and the minutes since it cleared the bridge.
    pub fn last_over(&self, index: usize, now: Minutes) -> Option<(UnitId, f32)> {
        let Queue { user, until, .. } = self.0[index];
        Some((user?, now.as_f32() - until))
    }

    /// Whether the unit may step on to a crossing now, which books it for as long as its column takes to pass.
    pub fn admits(&mut self, game: &Game, index: usize, me: &Block, now: Minutes) -> bool {
        let rules = game.rules();
        let count = if me.arm() == Arm::Guns { me.fighter.guns } else { me.fighter.men } as f32;
        let as_foot = count * rules.space.of(me.arm()).on_road.0 / rules.space.foot.on_road.0.max(LEAST_SPACE);
        self.0[index].admits(me.id, as_foot / rules.marching.crossing_men.max(1.0), now, me.span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The minute at which each goes over. Each asks from one minute to another, in order of id, and takes four to pass.
    fn crossed(span: u16, asking: &[(u32, u32)]) -> Vec<Option<u32>> {
        let (mut queue, mut over) = (Queue::default(), vec![None; asking.len()]);
        for now in (0..60).step_by(span.into()) {
            for ((id, &(from, to)), over) in (0..).zip(asking).zip(&mut over) {
                if over.is_none() && (from..to).contains(&now) && queue.admits(UnitId(id), 4.0, Minutes::new(now), span)
                {
                    *over = Some(now);
                }
            }
        }
        over
    }

    #[test]
    fn the_first_to_come_is_the_first_over() {
        assert_eq!(crossed(1, &[(3, 60), (2, 60), (1, 60), (0, 60)]), [12, 8, 4, 0].map(Some));
    }

    #[test]
    fn one_who_goes_away_loses_his_turn() {
        assert_eq!(crossed(1, &[(2, 60), (1, 2), (0, 60)]), [Some(7), None, Some(0)]);
    }

    #[test]
    fn as_many_pass_by_the_round_as_by_the_minute() {
        assert_eq!([1, 5].map(|span| crossed(span, &[(0, 60); 11])[10]), [Some(40); 2]);
    }
}
