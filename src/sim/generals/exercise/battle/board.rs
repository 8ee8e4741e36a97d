//! Both armies as counters on a map, where an officer believes them to be.

use crate::{
    journal::mission::Sector,
    rules::{Rulebook, combat::Quality, measure::Point, troops::Arm},
    sim::generals::exercise::ENEMY,
    terrain::Terrain,
};

/// The most that are put down for troops whom he cannot see.
const MOST_UNSEEN: f32 = 6.0;
/// Metres.
const SQUARES: [f32; 6] = [600.0, 1200.0, 2400.0, 4800.0, 9600.0, 19_200.0];
/// The most that are looked at for them.
const MOST_PLACES: f32 = 60.0;

/// A brigade.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub arm: Arm,
    pub line: Sector,
    pub fit: f32,
    pub began: f32,
    pub guns: f32,
    pub quality: Quality,
}

impl Counter {
    /// One counter for two neighbours.
    fn merged(self, other: Self) -> Self {
        let share = other.fit / (self.fit + other.fit).max(1.0);
        let mean = |one: f32, two: f32| one + (two - one) * share;
        let (at, facing) = (self.line.at.lerp(other.line.at, share), self.line.facing);
        let abreast = self.line.across(other.line.at).abs() + self.line.half() + other.line.half();
        let frontage = abreast.min(self.line.frontage + other.line.frontage).max(self.line.frontage);
        Self {
            arm: self.arm,
            line: Sector { at, facing, frontage },
            fit: self.fit + other.fit,
            began: self.began + other.began,
            guns: self.guns + other.guns,
            quality: Quality {
                fire: mean(self.quality.fire, other.quality.fire),
                steadiness: mean(self.quality.steadiness, other.quality.steadiness),
            },
        }
    }
}

/// Merges neighbours of one arm and one group, from squares that double in size, until there are no more than so many.
pub fn thinned<Group: Copy + Ord>(mut counters: Vec<(Group, Counter)>, most: usize) -> Vec<(Group, Counter)> {
    for square in SQUARES {
        if counters.len() <= most {
            break;
        }
        let key = |(group, counter): &(Group, Counter)| {
            (*group, counter.arm as u8, (counter.line.at / square).as_ivec2().to_array())
        };
        counters.sort_by_key(key);
        let merge = |all: &[(Group, Counter)]| all.iter().copied().reduce(|one, other| (one.0, one.1.merged(other.1)));
        counters = counters.chunk_by(|one, other| key(one) == key(other)).filter_map(merge).collect();
    }
    counters
}

#[derive(Clone)]
pub struct Board<'a> {
    pub rules: &'a Rulebook,
    pub terrain: &'a Terrain,
    pub counters: [Vec<Counter>; 2],
    /// Whether each side has come to attack.
    pub attacks: [bool; 2],
    /// The place that the battle is for, if there is one.
    pub prize: Option<Point>,
    /// How far ahead it is played.
    pub minutes: f32,
}

impl Board<'_> {
    /// Makes the enemy's counters come to so many fit men. Those whom he has not seen go in the gaps of that line, about
    /// the place that they are likely to guard, and the rest behind it.
    pub fn reckon_the_enemy_at(&mut self, fit: f32, line: Sector) {
        let (rules, enemy) = (&self.rules.exercise, &mut self.counters[ENEMY]);
        let seen: f32 = enemy.iter().map(|counter| counter.fit).sum();
        if fit <= seen + 1.0 {
            let share = fit / seen.max(1.0);
            for counter in enemy {
                counter.fit *= share;
                counter.began *= share;
                counter.guns *= share;
            }
            return;
        }
        let largest = enemy.iter().max_by(|one, other| one.fit.total_cmp(&other.fit));
        let quality = largest.map_or(Quality::AVERAGE, |counter| counter.quality);
        let count = ((fit - seen) / rules.unseen_brigade).ceil().min(MOST_UNSEEN);
        let each = (fit - seen) / count;
        let frontage = (each * self.rules.front.front_per_man.foot.0).max(self.rules.front.narrowest.0).max(1.0);
        let middle = self.prize.map_or(0.0, |prize| line.across(prize) * rules.centres_on_the_prize);
        let half = fit * rules.unseen_front.0 / 2.0;
        let places = (0..=(2.0 * half / frontage).min(MOST_PLACES) as usize)
            .map(|number| middle + number.div_ceil(2) as f32 * frontage * if number % 2 == 0 { 1.0 } else { -1.0 });
        let front = enemy.iter().filter(|counter| counter.arm == Arm::Foot);
        let taken: Vec<_> = front.map(|counter| (line.across(counter.line.at), counter.line.half())).collect();
        let gaps =
            places.clone().filter(|across| taken.iter().all(|(at, half)| (at - across).abs() > half + frontage / 4.0));
        let behind = places.cycle().map(|across| line.point(across, rules.unseen_stand_back.0));
        for at in gaps.map(|across| line.point(across, 0.0)).chain(behind).take(count as usize) {
            let (line, guns) = (Sector { at, facing: -line.facing, frontage }, each * rules.unseen_guns);
            enemy.push(Counter { arm: Arm::Foot, line, fit: each, began: each, guns, quality });
        }
    }
}
