//! Aides-de-camp and what they carry.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{beliefs::Return, clock::Clock};
use crate::{
    journal::{
        EventId,
        event::{Carrier, News},
        mission::Mission,
        politics::Motion,
        question::Sighting,
    },
    rules::{Minutes, Point},
    scenario::cast::{CommandId, OfficerId, UnitId},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub id: EventId,
    pub from: OfficerId,
    pub mission: Mission,
    /// The steps after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Mission>,
    pub written_at: Point,
    /// The Command of whoever wrote it.
    pub clarity: u8,
    pub repeated: bool,
    pub by: Carrier,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Letter {
    Order(Order),
    /// To the commander of a unit that has strayed from its brigade.
    Recall(UnitId, Order),
    /// From a government to an army: which one, what was voted, and the vote.
    Instruction(u8, Motion, EventId),
    Report {
        from: OfficerId,
        news: Option<News>,
        cause: Option<EventId>,
        returns: Vec<Return>,
    },
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Rider {
    pub id: u32,
    pub from: CommandId,
    pub to: CommandId,
    pub at: Point,
    pub since: Minutes,
    /// The umpire holds him back, or keeps him from harm.
    pub held_until: Minutes,
    pub spared: bool,
    /// The minute that his place is for.
    #[serde(default)]
    pub rode_until: Option<Minutes>,
    /// His way over a river, last point first.
    pub path: Vec<Point>,
    pub letter: Letter,
    /// What the sender knew of the enemy.
    pub sightings: Vec<Sighting>,
    /// With a march, where the columns around its reader are.
    #[serde(default)]
    pub neighbours: Vec<Return>,
}

impl Rider {
    /// It is an order that is given by word of mouth.
    pub fn is_a_voice(&self) -> bool {
        matches!(&self.letter, Letter::Order(order) if order.by == Carrier::Voice)
    }

    pub fn mount(clock: &mut Clock, from: CommandId, to: CommandId, at: Point, letter: Letter) -> Self {
        clock.riders_sent += 1;
        let (id, now) = (clock.riders_sent, clock.now);
        Self {
            id,
            from,
            to,
            at,
            since: now,
            held_until: now,
            spared: false,
            rode_until: Some(now),
            path: Vec::new(),
            letter,
            sightings: Vec::new(),
            neighbours: Vec::new(),
        }
    }
}

/// In order of id.
pub fn riders_abroad(world: &World) -> Vec<&Rider> {
    let mut riders: Vec<_> = world.try_query::<&Rider>().map(|mut all| all.iter(world).collect()).unwrap_or_default();
    riders.sort_by_key(|rider| rider.id);
    riders
}

impl Order {
    pub fn steps(&self) -> Vec<Mission> {
        std::iter::once(self.mission).chain(self.then.iter().copied()).collect()
    }
}
