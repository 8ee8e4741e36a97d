//! A chamber of twelve, and how it divides.

use serde::{Deserialize, Serialize};

pub use super::keys::{Measure, Policy};
use super::{
    decision::{Verdict, verdict},
    dice::{Dice, TwoDice},
};

pub const SEATS: usize = 12;
/// The first so many seats, in order of allegiance, are the cabinet.
pub const CABINET: usize = 6;

/// Each member's place in the chamber's list, and his allegiance: the highest first.
pub fn seats(dice: &mut Dice) -> Vec<(u8, u8)> {
    let mut seats: Vec<_> = (0..SEATS as u8).map(|member| (member, dice.two().total())).collect();
    seats.sort_by_key(|&(_, allegiance)| std::cmp::Reverse(allegiance));
    seats
}

/// One politician's throw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    /// His place in the scenario's list.
    pub member: u8,
    pub allegiance: u8,
    pub dice: TwoDice,
}

impl Ballot {
    /// Under his allegiance he votes for, and on a tie he abstains.
    pub fn vote(&self, modifier: i32) -> Verdict {
        verdict(i32::from(self.allegiance) + modifier, self.dice.total())
    }
}

/// The ayes and the noes.
pub fn count(ballots: &[Ballot], modifier: i32) -> (usize, usize) {
    [Verdict::Yes, Verdict::No].map(|way| ballots.iter().filter(|ballot| ballot.vote(modifier) == way).count()).into()
}
