//! What an order asks for.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::waypoints::Waypoints;
pub use crate::rules::task::Task;
use crate::{
    rules::{Metres, Minutes, Point, measure::right_of},
    scenario::{cast::CommandId, format::Kind, ids::EventId},
};

/// What a step of an order waits for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// That command's attack is at grips with the enemy.
    Attacks(CommandId),
    Carries(CommandId),
    /// It has done the first step of its own order.
    InPlace(CommandId),
    GunsOpen,
    EnemyPasses(Point),
    Signal,
}

/// How far an officer has got with an order that was drawn for him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stage {
    pub order: EventId,
    pub step: u8,
    pub state: StepState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepState {
    /// For its hour or its cue.
    Waiting,
    UnderWay,
    /// An attack has gone in.
    Engaged,
    /// Only the last step stays so.
    Done,
    /// The steps after it are given up.
    Failed,
}

impl StepState {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Done | Self::Failed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mission {
    pub task: Task,
    /// Where the middle of his front is to be; in an attack, the objective.
    pub at: Point,
    pub facing: Point,
    pub frontage: Metres,
    pub via: Waypoints,
    /// Its waypoints are no mere advice: none is left out for being roundabout.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub keeps_to_route: bool,
    pub not_before: Minutes,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cue: Option<Cue>,
    /// It is a step of an order that a player or an author drew. Its reader keeps to it, and reports how he gets on.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub drawn: bool,
    /// It is a step of a plan that he has been told of.
    pub briefed: bool,
    /// It is a march of the campaign, not a move in a battle. A column that is given one is on its own.
    pub errand: bool,
    /// It is an errand to his place on the field where his army is to fight.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub gathers: bool,
    /// It is worth a forced march.
    pub haste: bool,
    /// It comes from this post, over the head of his own superior.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub told_off_by: Option<CommandId>,
    /// It is for wherever it finds him. Its place is only where he was last heard of.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub halts: bool,
}

impl Mission {
    pub fn new(task: Task, at: Point, facing: Point, frontage: f32) -> Self {
        Self {
            task,
            at,
            facing,
            frontage: Metres(frontage),
            via: Waypoints::NONE,
            keeps_to_route: false,
            not_before: Minutes::ZERO,
            cue: None,
            drawn: false,
            briefed: false,
            errand: false,
            gathers: false,
            haste: false,
            told_off_by: None,
            halts: false,
        }
    }

    pub fn sector(&self) -> Sector {
        Sector { at: self.at, facing: self.facing, frontage: self.frontage.0 }
    }

    /// The same order, for another sector.
    pub fn for_sector(self, sector: Sector) -> Self {
        Self { at: sector.at, facing: sector.facing, frontage: Metres(sector.frontage), ..self }
    }

    /// So alike that it is not worth a rider.
    pub fn is_much_like(&self, other: &Self, kind: Kind) -> bool {
        let near = kind.scale() * if self.errand { 1000.0 } else { 150.0 };
        (self.task, self.errand, self.gathers) == (other.task, other.errand, other.gathers)
            && self.at.distance(other.at) < near
            && self.facing.dot(other.facing) > 0.9
    }
}

/// A stretch of front, and the frame that goes with it: so far across to its right, and so far ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sector {
    pub at: Point,
    pub facing: Point,
    pub frontage: f32,
}

impl Sector {
    pub fn across(&self, point: Point) -> f32 {
        (point - self.at).dot(right_of(self.facing))
    }

    pub fn ahead(&self, point: Point) -> f32 {
        (point - self.at).dot(self.facing)
    }

    pub fn point(&self, across: f32, ahead: f32) -> Point {
        self.at + right_of(self.facing) * across + self.facing * ahead
    }

    pub fn shifted(self, across: f32, ahead: f32) -> Self {
        Self { at: self.point(across, ahead), ..self }
    }

    pub fn half(&self) -> f32 {
        self.frontage / 2.0
    }

    /// Its left and its right.
    pub fn ends(&self) -> [Point; 2] {
        [-self.half(), self.half()].map(|across| self.point(across, 0.0))
    }

    /// Whether a place lies between its boundaries, when they are set so much wider.
    pub fn spans(&self, point: Point, margin: f32) -> bool {
        self.across(point).abs() < self.half() + margin
    }

    pub fn to(self, task: Task) -> Mission {
        Mission::new(task, self.at, self.facing, self.frontage)
    }
}

/// How his own units are getting on with their mission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    UnderWay,
    InPlace,
    /// Stopped short by the enemy.
    Halted,
    Fighting,
    HardPressed,
    Repulsed,
}

impl Progress {
    pub fn engaged(self) -> bool {
        matches!(self, Self::Fighting | Self::HardPressed)
    }
}
