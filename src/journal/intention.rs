//! What a commander means to do, with whom, and what he takes for granted.

use serde::{Deserialize, Serialize};

use super::{mission::Sector, question::Choice};
use crate::{
    rules::{Metres, Minutes, Point},
    scenario::cast::OfficerId,
};

/// It is the same for an army and a corps, in a battle and a campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intention {
    pub aim: Intent,
    pub at: Point,
    /// When he means to strike, or to think again.
    pub hour: Option<Minutes>,
    pub roles: Vec<(OfficerId, Role, Point)>,
    /// The share of his men out of the fight at which he will first think of giving up the field.
    pub bears: f32,
    pub assumes: Vec<Assumption>,
    /// Nothing for his first.
    pub because: Option<Because>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// A design of campaign or a plan of battle.
    Chosen(Choice),
    /// He brings his columns together before an enemy whom he means to attack.
    Gather,
    /// The orders that a player or an author has drawn for him.
    SetPlan,
    Rest,
    Advance,
    /// An attack is over, and he keeps what he has.
    ReForm,
    Pursue,
    Retreat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Strike,
    Fix,
    Hold,
    CoverTheRoad,
    Mask,
    TakeTown,
    March,
    Screen,
    Reserve,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assumption {
    EnemyStays {
        at: Point,
        within: Metres,
    },
    NoEnemyNear {
        at: Point,
        within: Metres,
    },
    /// The enemy's main body is opposite this front.
    EnemyBefore {
        front: Sector,
    },
    EnemyAtMost {
        men: u32,
    },
    /// No more of the enemy are out of the fight than of his own, by this share.
    EnemyUnshaken {
        by: f32,
    },
}

/// Why he thought again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Because {
    Failed(Assumption),
    Won,
    Lost,
    Drawn,
    Arrived,
    Contact,
    EnemyGone,
    Hour,
    Evening,
    Guns,
}
