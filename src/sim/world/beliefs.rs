//! All that an officer knows: dated sightings of the enemy and dated returns from his own side.

use bevy_ecs::prelude::*;
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Game, Holding};
use crate::{
    journal::{
        EventId,
        mission::{Sector, Stage, Task},
        question::Sighting,
    },
    rules::{Minutes, Point, troops::Arm},
    scenario::cast::{CommandId, OfficerId, SideId},
};

pub use crate::journal::mission::Progress;

/// Metres, for troops who are known only from a letter.
const UNKNOWN_WIDTH: f32 = 500.0;
/// A sighting so much later is not compared with the last.
const ANOTHER_DAY: Minutes = Minutes::new(360);
/// The share of the men last counted that he still credits at the next look.
const REMEMBERED: f32 = 0.98;
/// For how long a sighting is credited.
const HORSE_CREDITED: Minutes = Minutes::new(120);
const FOOT_CREDITED: Minutes = Minutes::new(960);
/// A body is near from this part of its width further off.
const REACHES_OUT: f32 = 1.0 / 3.0;
/// A sighting so recent says where the enemy is now.
const FRESH: Minutes = Minutes::new(45);

const NEWS_METRES: f32 = 300.0;
const NEWS_MEN: f32 = 400.0;

/// The state of the units directly under one officer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Return {
    pub command: CommandId,
    pub officer: OfficerId,
    pub at: Point,
    pub officer_at: Point,
    /// At the start of this battle.
    pub began: f32,
    pub men: f32,
    pub fit: f32,
    pub fatigue: f32,
    #[serde(default)]
    pub disorder: f32,
    pub starving: bool,
    /// Some have no powder but what they carry.
    #[serde(default)]
    pub wagons_empty: bool,
    pub task: Task,
    pub progress: Progress,
    /// The last order that he took up as it was meant.
    pub heeded: Option<EventId>,
    pub detached: bool,
    /// Where they are meant to be.
    #[serde(default)]
    pub sector: Option<Sector>,
    #[serde(default)]
    pub answers_to: Option<CommandId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    pub seen: Minutes,
}

/// Both lists are kept in order of command.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Beliefs {
    pub enemies: Vec<Sighting>,
    pub friends: Vec<Return>,
    /// What an army's commander was told, before the start, of the strength of the enemy in the field.
    pub rumour: f32,
    pub guns_heard: Option<Point>,
    /// The last event that told him something new, and when.
    pub news: Option<(EventId, Minutes)>,
    /// A summons to surrender to him, the last that has come, and the men behind it.
    pub summons: Option<(EventId, u32)>,
    /// A fortress that has refused his summons, and its garrison.
    pub before_walls: Option<(Point, u32)>,
    pub war: WarNews,
    /// Since he last thought: the enemy or a friend's fortunes have changed; a friend has moved.
    #[serde(default)]
    pub has_changed: bool,
    #[serde(default)]
    pub friends_have_moved: bool,
}

/// What is kept of a post's last look, so that sight is worked out again only when one of a pair has changed. Working state.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LastLook {
    /// When its officer last looked far, from where, and how far.
    pub taken: Option<(Minutes, Point, f32)>,
    /// How its own units look to the enemy, roughly, and since when.
    pub appearance: (IVec2, u32, u8),
    pub changed_at: Minutes,
}

/// What an army's commander has heard of the war as a whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WarNews {
    /// His government has not sent word to begin.
    pub at_peace: bool,
    pub won: u8,
    pub lost: u8,
    /// The end of his army's last battle, when it was, and whether he lost it.
    pub last_battle: Option<(EventId, Minutes, bool)>,
    #[serde(default)]
    pub won_the_last: bool,
    /// The share of his army that had no part in it.
    #[serde(default)]
    pub spared: f32,
    /// For each of the game's strongholds.
    pub holdings: Vec<Holding>,
    /// Those that he or his column has seen.
    #[serde(default)]
    pub broken_bridges: Vec<Point>,
}

impl WarNews {
    /// The circles that he keeps out of: round the enemy's fortresses, and the bridges that he knows to be broken.
    pub fn barriers(&self, game: &Game, side: SideId) -> Vec<(Point, f32)> {
        let (places, margin) = (game.strongholds.iter().enumerate(), game.rules().drill.bridgehead.0);
        // Until he hears otherwise, a fortress is as it was at the start.
        let hostile = places.filter(|(index, place)| {
            let (walled, holder) = self
                .holdings
                .get(*index)
                .map_or((place.garrison.is_some(), place.side), |held| (held.walled && !held.invested, held.side));
            walled && holder != side
        });
        let walls = hostile.map(|(_, place)| (place.at, game.rules().campaign.fortress_covers.0 + margin));
        walls.chain(self.broken_bridges.iter().map(|&bridge| (bridge, margin))).collect()
    }
}

impl Return {
    /// What the enemy makes of it, when it falls into his hands.
    pub fn betrayed(&self, arm: Arm, by: OfficerId) -> Sighting {
        let Self { command, at, men, fit, seen, .. } = *self;
        Sighting {
            command,
            at,
            facing: Point::Y,
            moving: Point::ZERO,
            width: UNKNOWN_WIDTH,
            arm,
            men,
            fit,
            most: men,
            guns: 0.0,
            seen,
            by,
            hearsay: true,
        }
    }
}

/// So coarsely that a change is news.
fn roughly(at: Point, men: f32) -> (IVec2, u32) {
    ((at / NEWS_METRES).as_ivec2(), (men / NEWS_MEN) as u32)
}

/// A binary search, after a look where it would be if none were missing before it.
#[inline]
fn find<T>(list: &[T], command: CommandId, key: impl Fn(&T) -> CommandId) -> Result<usize, usize> {
    let likely = list.first().map_or(0, |first| command.index().wrapping_sub(key(first).index()));
    if list.get(likely).is_some_and(|known| key(known) == command) {
        return Ok(likely);
    }
    list.binary_search_by_key(&command, key)
}

/// Drops all but the `most` that are nearest, and keeps the order.
pub fn keep_nearest<T>(list: &mut Vec<T>, most: usize, distance: impl Fn(&T) -> f32) {
    if list.len() > most {
        let mut distances: Vec<_> = list.iter().map(&distance).collect();
        let too_far = *distances.select_nth_unstable_by(most, f32::total_cmp).1;
        list.retain(|each| distance(each) < too_far);
    }
}

impl Beliefs {
    pub fn note_enemy(&mut self, sighting: Sighting) {
        let place = find(&self.enemies, sighting.command, |known| known.command);
        self.has_changed |= place.map_or(true, |index| {
            let known = &self.enemies[index];
            known.seen < sighting.seen
                && (known.hearsay || roughly(known.at, known.fit) != roughly(sighting.at, sighting.fit))
        });
        match place {
            // What he saw of them yesterday, or only heard, is no guide to their state today.
            Ok(index)
                if self.enemies[index].seen < sighting.seen
                    && (self.enemies[index].hearsay
                        || sighting.hearsay
                        || self.enemies[index].seen + ANOTHER_DAY < sighting.seen) =>
            {
                self.enemies[index] = sighting;
            }
            Ok(index) if self.enemies[index].seen < sighting.seen => {
                let known = &mut self.enemies[index];
                // Troops who step behind a crest are not forgotten at once.
                let men = if sighting.men > 0.0 { sighting.men.max(known.men * REMEMBERED) } else { 0.0 };
                let fit = sighting.fit * men / sighting.men.max(1.0);
                // A glimpse of its battery does not make gunners of them all.
                let arm = if sighting.men * 2.0 < men { known.arm } else { sighting.arm };
                *known = Sighting { men, fit, arm, most: known.most.max(sighting.most), ..sighting };
            }
            Ok(_) => {}
            Err(index) => self.enemies.insert(index, sighting),
        }
    }

    pub fn note_friend(&mut self, state: Return) {
        match find(&self.friends, state.command, |known| known.command) {
            Ok(index) if self.friends[index].seen <= state.seen => {
                let old = std::mem::replace(&mut self.friends[index], state);
                self.has_changed |= (old.progress, old.task, old.stage) != (state.progress, state.task, state.stage);
                self.friends_have_moved |= roughly(old.at, old.fit) != roughly(state.at, state.fit);
            }
            Ok(_) => {}
            Err(index) => {
                self.friends.insert(index, state);
                self.has_changed = true;
            }
        }
    }

    pub fn friend(&self, command: CommandId) -> Option<&Return> {
        find(&self.friends, command, |known| known.command).ok().map(|index| &self.friends[index])
    }

    /// The sightings that he still credits. Horse and marching columns are soon somewhere else.
    pub fn credited(&self, now: Minutes) -> impl Iterator<Item = &Sighting> + Clone {
        self.enemies.iter().filter(move |enemy| {
            let lasts = if enemy.arm == Arm::Horse { HORSE_CREDITED } else { FOOT_CREDITED };
            enemy.men > 0.0 && !enemy.hearsay && now - enemy.seen <= lasts
        })
    }

    /// The enemies that he has good reason to think are within `reach` of a place right now.
    pub fn near(&self, place: Point, reach: f32, now: Minutes) -> impl Iterator<Item = &Sighting> + Clone {
        self.enemies.iter().filter(move |enemy| {
            let reach = reach + enemy.width * REACHES_OUT;
            enemy.at.distance_squared(place) < reach * reach
                && enemy.men > 0.0
                && !enemy.hearsay
                && now - enemy.seen <= FRESH
        })
    }

    pub fn enemy_mut(&mut self, enemy: CommandId) -> Option<&mut Sighting> {
        find(&self.enemies, enemy, |known| known.command).ok().map(|index| &mut self.enemies[index])
    }

    pub fn has_heard_of(&self, enemy: CommandId) -> bool {
        find(&self.enemies, enemy, |known| known.command).is_ok()
    }

    pub fn enemy_men(&self, now: Minutes) -> f32 {
        self.credited(now).map(|enemy| enemy.men).sum()
    }
}

/// Metres of front that one body is ever thought to have.
pub const WIDEST: f32 = 1200.0;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glimpse_of_a_brigades_battery_does_not_make_gunners_of_its_foot() {
        let seen = |arm, men, minute| Sighting {
            command: CommandId(1),
            at: Point::ZERO,
            facing: Point::Y,
            moving: Point::ZERO,
            width: 300.0,
            arm,
            men,
            fit: men,
            most: men,
            guns: 6.0,
            seen: Minutes::new(minute),
            by: OfficerId(0),
            hearsay: false,
        };
        let mut beliefs = Beliefs::default();
        beliefs.note_enemy(seen(Arm::Foot, 3300.0, 1));
        beliefs.note_enemy(seen(Arm::Guns, 120.0, 5));
        assert!(beliefs.enemies[0].arm == Arm::Foot && beliefs.enemies[0].men > 3000.0);
    }
}
