//! Firing in one part of the map. Each fight is an entity, and one that has grown into a battle has a `Battle` too.

use bevy_ecs::{
    prelude::*,
    system::{SystemBuffer, SystemMeta, SystemParam},
    world::DeferredWorld,
};
use serde::{Deserialize, Serialize};

use super::{game::Game, log::Log};
use crate::{
    journal::{EventId, What},
    rules::{Minutes, Rulebook, measure::Point},
    scenario::cast::{CommandId, UnitId},
};

/// Guns that fired so long ago are still in a man's ears.
const ECHO: Minutes = Minutes::new(10);

/// A fight's middle is that of about so many of its latest shots.
const SHOTS_REMEMBERED: f32 = 3000.0;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    /// Its first shots.
    pub id: EventId,
    pub at: Point,
    pub shots: f32,
    pub last: Minutes,
    /// When foot were last engaged: a few cannon shots do not make a battle.
    pub musketry: Option<Minutes>,
    /// When guns last fired, and how many batteries they were.
    pub cannonade: (Minutes, f32),
}

impl Fight {
    pub fn begun(id: EventId, at: Point, now: Minutes) -> Self {
        Self { id, at, shots: 0.0, last: now, musketry: None, cannonade: (now, 0.0) }
    }
}

/// A fight that is large enough to have a name and a result.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    /// The event that made a battle of it.
    pub joined: EventId,
    /// Where it then was, which gives it its name.
    pub named_at: Point,
    /// Each post that has been in charge of a side, with the men engaged at each look while it was.
    #[serde(default)]
    pub led_by: Vec<(CommandId, u32)>,
}

impl Battle {
    pub fn new(joined: EventId, named_at: Point) -> Self {
        Self { joined, named_at, led_by: Vec::new() }
    }

    pub fn credit(&mut self, post: CommandId, men: u32) {
        match self.led_by.iter_mut().find(|(known, _)| *known == post) {
            Some((_, led)) => *led = led.saturating_add(men),
            None => self.led_by.push((post, men)),
        }
    }
}

/// In order of id.
pub fn all_fights(world: &World) -> Vec<(Fight, Option<Battle>)> {
    let Some(mut query) = world.try_query::<(Entity, &Fight)>() else { return Vec::new() };
    let mut all: Vec<_> =
        query.iter(world).map(|(entity, fight)| (fight.clone(), world.get(entity).cloned())).collect();
    all.sort_by_key(|(fight, _)| fight.id);
    all
}

/// For those who listen. Of two that would do, the older is always taken, so that the order of entities is of no account.
#[derive(SystemParam)]
pub struct Fights<'w, 's> {
    all: Query<'w, 's, (&'static Fight, Has<Battle>)>,
}

impl Fights<'_, '_> {
    pub fn any(&self, test: impl Fn(&Fight) -> bool) -> bool {
        self.all.iter().any(|(fight, _)| test(fight))
    }

    /// The test is also told whether it is a battle.
    pub fn oldest(&self, test: impl Fn(&Fight, bool) -> bool) -> Option<&Fight> {
        let passing = self.all.iter().filter(|&(fight, is_a_battle)| test(fight, is_a_battle));
        passing.map(|(fight, _)| fight).min_by_key(|fight| fight.id)
    }

    /// Where the guns are that can be heard from a place.
    pub fn heard_from(&self, game: &Game, ear: Point, now: Minutes) -> Option<Point> {
        let (sight, scale) = (&game.rules().sight, game.scale());
        let audible = |fight: &Fight, is_a_battle: bool| {
            let ((when, batteries), distance) = (fight.cannonade, fight.at.distance(ear));
            let carries = sight.guns_heard.0 * (batteries / scale.batteries_heard_afar).min(1.0).sqrt();
            now - when < ECHO
                && distance < carries
                && scale.distant_guns.is_none_or(|near| distance > near && is_a_battle)
        };
        self.oldest(audible).map(|fight| fight.at)
    }

    pub fn nearest(&self, place: Point, reach: f32) -> Option<&Fight> {
        let near = self.all.iter().map(|(fight, _)| (fight.at.distance(place), fight));
        let near = near.filter(|(distance, _)| *distance < reach);
        near.min_by_key(|(distance, fight)| (distance.to_bits(), fight.id)).map(|(_, fight)| fight)
    }
}

/// Those that a system has begun, which later shots of the same step must find before they are entities.
#[derive(Default)]
struct NewFights(Vec<Fight>);

impl SystemBuffer for NewFights {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        self.0.drain(..).for_each(|fight| _ = world.spawn(fight));
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        world.commands().spawn_batch(std::mem::take(&mut self.0));
    }
}

/// For those who shoot.
#[derive(SystemParam)]
pub struct Fighting<'w, 's> {
    going_on: Query<'w, 's, &'static mut Fight>,
    new: Deferred<'s, NewFights>,
}

impl Fighting<'_, '_> {
    /// The fight that a blow belongs to. Its middle drifts after the firing.
    pub fn join(&mut self, rules: &Rulebook, log: &mut Log, unit: UnitId, at: Point) -> &mut Fight {
        let is_near = |fight: &Fight| fight.at.distance(at) < rules.battle.one_fight;
        let fight = match self.going_on.iter_mut().filter(|fight| is_near(fight)).min_by_key(|fight| fight.id) {
            Some(fight) => fight.into_inner(),
            None => {
                let new = &mut self.new.0;
                let index = new.iter().position(is_near).unwrap_or_else(|| {
                    new.push(Fight::begun(log.write(None, at, What::FirstShots { unit }), at, log.now));
                    new.len() - 1
                });
                &mut new[index]
            }
        };
        fight.shots = (fight.shots + 1.0).min(SHOTS_REMEMBERED);
        (fight.at, fight.last) = (fight.at.lerp(at, 1.0 / fight.shots), log.now);
        fight
    }
}
