//! What is known of the great battle that is being told.

use crate::{report::story::Episode, rules::Minutes, scenario::cast::CommandId};

/// Fighting with no attack that the history tells.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: Minutes,
    pub to: Minutes,
    pub lost: [u32; 2],
    /// The corps that lost most, if that was half of its side's loss.
    pub hardest_hit: Option<CommandId>,
}

#[derive(Default)]
pub struct Course {
    pub battle: Option<Episode>,
    pub armies: Vec<CommandId>,
    /// Those that are still to be told, the earliest first.
    pub stretches: Vec<Stretch>,
    /// When the beaten commander gave the word to go, and what that cost him.
    pub given_up: Option<Minutes>,
    pub lost_in_retreat: u32,
    /// The men who were lost in no attack or stretch that is told, and not in the retreat.
    pub untold: u32,
}

impl Course {
    /// The enemy gave up the field while this attack was going in.
    pub fn is_decided_during(&self, attack: &Episode) -> bool {
        self.battle.as_ref().is_some_and(|battle| battle.side == attack.side)
            && self.given_up.is_some_and(|time| (attack.from..=attack.to).contains(&time))
    }

    /// Whether an army had a part in it.
    pub fn is_of(&self, army: Option<CommandId>) -> bool {
        army.is_some_and(|army| self.armies.contains(&army))
    }
}
