//! An option as an officer weighed it.

use serde::{Deserialize, Serialize};

use super::{forecast::Forecast, question::Choice};
use crate::rules::{
    Point,
    decision::Test,
    keys::{Consideration, Skill},
};

/// An option on his ladder. The last has no test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredOption {
    pub choice: Choice,
    pub test: Option<Test>,
    /// His chance of winning, if it has a forecast. Otherwise the odds, or the worth of the ground, as he judges it.
    pub merit: f32,
    /// All that ranks it. A yes or a no has none, nor has any option in format 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub factors: Vec<Factor>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sketch: Vec<Stroke>,
    /// For a plan that he tried on the map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Box<Forecast>>,
    /// Why he strikes it off, if it has a forecast.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objection: Option<Objection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Objection {
    /// His chance in the battle is less than he wants.
    TooRisky {
        wants: f32,
    },
    Ceasefire,
    JustBeaten,
    MustRest,
    /// A town is nothing while the enemy's army can still be brought to battle.
    ArmyUnbeaten,
}

impl ScoredOption {
    pub fn plain(choice: Choice, test: Option<Test>) -> Self {
        Self { choice, test, merit: 0.0, factors: Vec::new(), sketch: Vec::new(), forecast: None, objection: None }
    }

    /// Its chance in battle, if it has a forecast.
    pub fn chance_in_battle(&self) -> f32 {
        self.forecast.as_ref().map_or(1.0, |forecast| forecast.chance_in_battle())
    }

    pub fn is_too_risky(&self, wants: f32) -> Option<Objection> {
        (self.chance_in_battle() < wants).then_some(Objection::TooRisky { wants })
    }

    pub fn score(&self) -> f32 {
        self.factors.iter().map(|factor| factor.value).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    pub reason: Consideration,
    /// What he reckoned: each `Consideration` says in what units.
    pub figure: f32,
    /// For `Consideration::Character`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<Skill>,
    pub value: f32,
}

/// How far an option got with him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    OnTheLadder,
    Dropped,
    StruckOff,
}

/// Part of an option as he would draw it on a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stroke {
    /// A line of his own, from its left to its right.
    Line(Point, Point),
    /// One of the enemy's, as he believes it to stand.
    Enemy(Point, Point),
    Arrow {
        from: Point,
        via: Option<Point>,
        to: Point,
    },
}
