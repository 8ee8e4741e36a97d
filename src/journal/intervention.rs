//! What the umpire, or a player in an officer's place, does to a game.

use serde::{Deserialize, Serialize};

use super::{
    letter::Subject,
    mission::Task,
    question::{Choice, Question},
};
use crate::{
    rules::{Minutes, Point, dice::TwoDice, ratings::Fixed},
    scenario::{
        cast::{Cast, CommandId, OfficerId, SideId, UnitId},
        format::Aim,
        plan::Order,
    },
};

/// It is made between two steps, and is recorded so that it can be made again when they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intervention {
    /// When he next settles this matter, it is settled so.
    Overrule {
        officer: OfficerId,
        #[serde(rename = "matter")]
        question: Question,
        choice: Choice,
    },
    Dice {
        officer: OfficerId,
        dice: TwoDice,
    },
    /// These three take all that is on the road from an officer to another.
    Delay {
        officer: OfficerId,
        to: OfficerId,
        by: Minutes,
    },
    Lose {
        officer: OfficerId,
        to: OfficerId,
    },
    Spare {
        officer: OfficerId,
        to: OfficerId,
    },
    Forge {
        officer: OfficerId,
        task: Task,
        at: Point,
    },
    Plant {
        officer: OfficerId,
        men: u32,
        at: Point,
    },
    Wound {
        officer: OfficerId,
        by: u8,
    },
    Kill {
        officer: OfficerId,
    },
    Dismiss {
        officer: OfficerId,
    },
    Replace {
        officer: OfficerId,
        with: OfficerId,
    },
    Rerate {
        officer: OfficerId,
        ratings: Fixed,
    },
    Weather {
        rain: bool,
        mud: bool,
    },
    BlowBridge {
        at: Point,
    },
    BringOn {
        officer: OfficerId,
    },
    Reinforce {
        officer: OfficerId,
        men: u32,
    },
    Raise {
        officer: OfficerId,
        troops: String,
        men: u32,
    },
    /// The unit is given by its id in words, since it may not have been there when the game began.
    Disband {
        officer: OfficerId,
        unit: String,
    },
    Instruct {
        officer: OfficerId,
        aim: Aim,
    },
    Tabletop(TableResult),
    TakeCommand {
        officer: OfficerId,
    },
    HandBack {
        officer: OfficerId,
    },
    Answer {
        officer: OfficerId,
        #[serde(rename = "matter")]
        question: Question,
        choice: Choice,
    },
    /// An order to himself is for his whole command.
    Order {
        officer: OfficerId,
        to: OfficerId,
        task: Task,
        at: Point,
    },
    /// A player sends what he has drawn.
    Orders {
        officer: OfficerId,
        orders: Vec<Order>,
    },
    /// A player writes to the holder of a post.
    Write {
        officer: OfficerId,
        to: CommandId,
        subject: Subject,
    },
    /// Those who wait for his signal are to go.
    Signal {
        officer: OfficerId,
    },
    /// The umpire puts these into a general's head, and he gives them as his own.
    Plan {
        officer: OfficerId,
        orders: Vec<Order>,
    },
}

/// How a battle went that was fought out with figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableResult {
    pub at: Point,
    pub winner: Option<SideId>,
    pub lost: [u32; 2],
    pub lasted: Minutes,
    /// The part of those losses that fell on certain commands, with all under them. The other troops share the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_command: Vec<(CommandId, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_unit: Vec<(UnitId, u32)>,
    /// Of the men that each side lost.
    #[serde(default)]
    pub prisoners: [u32; 2],
    #[serde(default)]
    pub guns: [u32; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallen: Vec<(OfficerId, Casualty)>,
    /// No other command's own units have a part in it. If it is empty, all do that could have come in time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_the_sheet: Vec<CommandId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Casualty {
    Wounded,
    Killed,
    Captured,
}

/// What losses can be given for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bearer {
    Command(CommandId),
    Unit(UnitId),
}

impl Bearer {
    pub fn command(self, cast: &Cast) -> CommandId {
        match self {
            Self::Command(id) => id,
            Self::Unit(id) => cast[id].command,
        }
    }
}

impl TableResult {
    pub fn named(&self) -> impl Iterator<Item = (Bearer, u32)> {
        let units = self.by_unit.iter().map(|&(id, lost)| (Bearer::Unit(id), lost));
        self.by_command.iter().map(|&(id, lost)| (Bearer::Command(id), lost)).chain(units)
    }

    /// All the losses of a side that are given by name.
    pub fn named_losses(&self, cast: &Cast, side: SideId) -> u32 {
        let own = self.named().filter(|(bearer, _)| cast[bearer.command(cast)].side == side);
        own.fold(0, |sum, (_, lost)| sum.saturating_add(lost))
    }

    /// Each that is named, then the rest of each side: its loss, and the units that bear it. A unit that is not named
    /// goes with the nearest command above it that is.
    pub fn shares(&self, cast: &Cast, engaged: &[UnitId]) -> Vec<(Result<Bearer, SideId>, i64, Vec<UnitId>)> {
        let is_named = |bearer: &Bearer| self.named().any(|(each, _)| each == *bearer);
        let owner = |unit: UnitId| {
            let above = cast.chain(cast[unit].command).map(Bearer::Command);
            [Bearer::Unit(unit)].into_iter().chain(above).find(is_named).ok_or(cast[unit].side)
        };
        let owners: Vec<_> = engaged.iter().map(|&unit| (unit, owner(unit))).collect();
        let rest = SideId::BOTH
            .map(|side| (Err(side), i64::from(self.lost[side.index()]) - i64::from(self.named_losses(cast, side))));
        let all = self.named().map(|(bearer, lost)| (Ok(bearer), lost.into())).chain(rest);
        let his = |whose| owners.iter().filter(|(_, owner)| *owner == whose).map(|(unit, _)| *unit).collect();
        all.map(|(whose, lost)| (whose, lost, his(whose))).collect()
    }

    /// Troops so near the middle of the field are on the table.
    pub const FIELD: f32 = 5000.0;
    /// Metres a minute at which others come up to it.
    pub const PACE: f32 = 50.0;
    /// Nobody further off has a part in it, however long it lasts.
    pub const FURTHEST: f32 = 15_000.0;
    pub const LONGEST: Minutes = Minutes::new(16 * 60);
}

impl Intervention {
    pub fn officer(&self) -> Option<OfficerId> {
        match *self {
            Self::Weather { .. } | Self::BlowBridge { .. } | Self::Tabletop(_) => None,
            Self::Overrule { officer, .. }
            | Self::Dice { officer, .. }
            | Self::Delay { officer, .. }
            | Self::Lose { officer, .. }
            | Self::Spare { officer, .. }
            | Self::Forge { officer, .. }
            | Self::Plant { officer, .. }
            | Self::Wound { officer, .. }
            | Self::Kill { officer }
            | Self::Dismiss { officer }
            | Self::Replace { officer, .. }
            | Self::Rerate { officer, .. }
            | Self::BringOn { officer }
            | Self::Reinforce { officer, .. }
            | Self::Raise { officer, .. }
            | Self::Disband { officer, .. }
            | Self::Instruct { officer, .. }
            | Self::TakeCommand { officer }
            | Self::HandBack { officer }
            | Self::Answer { officer, .. }
            | Self::Orders { officer, .. }
            | Self::Write { officer, .. }
            | Self::Signal { officer }
            | Self::Plan { officer, .. }
            | Self::Order { officer, .. } => Some(officer),
        }
    }

    /// It is a move in a player's game, rather than a what-if.
    pub fn is_a_move(&self) -> bool {
        matches!(self, Self::HandBack { .. } | Self::Answer { .. } | Self::Write { .. }) || self.is_an_order()
    }

    pub fn is_an_order(&self) -> bool {
        matches!(self, Self::Order { .. } | Self::Orders { .. } | Self::Signal { .. })
    }
}
