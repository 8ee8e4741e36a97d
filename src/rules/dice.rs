//! Dice that depend only on who throws, when and what for, so a what-if changes only what it touches.

use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The two faces of a 2D6 throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TwoDice(pub u8, pub u8);

impl TwoDice {
    pub fn total(self) -> u8 {
        self.0 + self.1
    }
}

/// What a stream of dice is for. The numbers key the streams, so they must never change.
#[derive(Clone, Copy)]
pub enum Purpose {
    Tabletop = 0,
    Ratings = 1,
    Traits = 2,
    Decision = 3,
    Reading = 4,
    Judgement = 5,
    Counting = 6,
    Fire = 7,
    Melee = 8,
    Reaction = 9,
    Ride = 10,
    Wound = 11,
    OffDay = 12,
    Generating = 13,
    Weather = 14,
    Patrol = 15,
    Conduct = 16,
    Storm = 17,
    Politics = 18,
    Arrival = 19,
    War = 20,
    Sortie = 21,
}

pub struct Dice(Pcg32);

impl Dice {
    /// `key` tells this stream from others of its purpose: usually the actor, the time and the occasion.
    pub fn new(seed: u64, purpose: Purpose, key: [u32; 3]) -> Self {
        let words = [purpose as u32, key[0], key[1], key[2]].map(u32::to_le_bytes);
        Self(Pcg32::new(xxh3_64_with_seed(words.as_flattened(), seed), purpose as u64))
    }

    /// One die of so many sides.
    pub fn d(&mut self, sides: u8) -> u8 {
        self.0.random_range(1..=sides.max(1))
    }

    pub fn two(&mut self) -> TwoDice {
        TwoDice(self.d(6), self.d(6))
    }

    pub fn index(&mut self, count: usize) -> usize {
        // Thrown as 32 bits, to be the same on every platform.
        self.0.random_range(0..count.max(1) as u32) as usize
    }

    pub fn choose<T: Copy, const N: usize>(&mut self, among: [T; N]) -> T {
        *self.pick(&among).expect("there is something to choose among")
    }

    pub fn pick<'a, T>(&mut self, among: &'a [T]) -> Option<&'a T> {
        among.choose(&mut self.0)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.between(0.0, 1.0) < chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_throws_of_neighbouring_streams_are_fair() {
        let mut faces = [0; 6];
        for actor in 0..6000 {
            faces[usize::from(Dice::new(1, Purpose::Decision, [actor, 0, 0]).d(6)) - 1] += 1;
        }
        assert!(faces.iter().all(|count| (900..1100).contains(count)), "{faces:?}");
    }
}
