//! What one officer writes to another, apart from orders and routine returns.

use serde::{Deserialize, Serialize};

use crate::{
    rules::Point,
    scenario::cast::{Cast, CommandId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// To a superior: where he is, and what he knows of the enemy.
    Report,
    /// To anyone: of the enemy who is nearest to the reader.
    Warning,
    Help,
    /// To his own superior: for leave to fall back.
    Leave,
}

impl Subject {
    pub const ALL: [Self; 4] = [Self::Report, Self::Warning, Self::Help, Self::Leave];

    pub fn may_go(self, cast: &Cast, from: CommandId, to: CommandId) -> bool {
        match self {
            Self::Report => cast.chain(from).skip(1).any(|above| above == to),
            Self::Leave => cast[from].superior == Some(to),
            Self::Warning | Self::Help => cast[from].side == cast[to].side && cast.chain(to).all(|above| above != from),
        }
    }

    pub fn wants_an_answer(self) -> bool {
        matches!(self, Self::Help | Self::Leave)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub subject: Subject,
    /// The writer's own troops.
    pub men: u32,
    pub at: Point,
    /// How many of the enemy he believes in, and where.
    pub enemy: Option<(u32, Point)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The command that is on its way: his own, or one that he sends.
    Coming(CommandId),
    NoHelp,
    NoneToSpare,
    FallBack,
    Stay,
}
