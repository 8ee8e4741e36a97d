//! What passes in a capital.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{
        Minutes, Point, Rulebook,
        decision::{Test, Verdict},
        dice::TwoDice,
        modifier::Modifier,
        politics::{Ballot, Policy},
        ratings::Ratings,
    },
    scenario::cast::{OfficerId, SideId},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Affair {
    /// Its place in the scenario's list.
    pub government: u8,
    pub head: String,
    pub business: Business,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    War,
    Alliance(SideId),
    Conquest(Point),
    Defence(Point),
    Levy,
    Dismissal(OfficerId),
    FightOn,
    Peace,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tidings {
    Battle { winner: SideId, at: Point },
    Town { taker: SideId, at: Point },
    War,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Downfall {
    Resigns,
    Assassin,
    Guillotine,
}

impl Downfall {
    /// A sincere man goes quietly. One who clings on is removed: by a knife, or by the whole chamber.
    pub fn of(rules: &Rulebook, sincerity: u8, thrown: TwoDice, noes: usize) -> Self {
        match () {
            _ if thrown.total() <= sincerity => Self::Resigns,
            _ if noes >= rules.politics.guillotine_votes.into() => Self::Guillotine,
            _ => Self::Assassin,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Business {
    /// Each member's place in the scenario's list, and his allegiance: the highest first.
    Forms {
        ratings: Ratings,
        seats: Vec<(u8, u8)>,
    },
    Hears {
        tidings: Tidings,
        after: Minutes,
    },
    /// The head's own throw, on whether to put it to the chamber.
    Ponders {
        motion: Motion,
        policy: Policy,
        test: Test,
        dice: TwoDice,
        verdict: Verdict,
    },
    Divides {
        motion: Motion,
        modifiers: Vec<Modifier>,
        ballots: Vec<Ballot>,
    },
    Falls {
        how: Downfall,
        test: Test,
        dice: TwoDice,
    },
    /// Its courier has reached the army.
    Instructs {
        motion: Motion,
        officer: OfficerId,
    },
}
