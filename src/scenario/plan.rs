//! Orders as a user draws or types them, and the named plans of a scenario.

use serde::{Deserialize, Serialize};

use super::written::{Place, Span, TimeOfDay};
use crate::rules::task::Task;

pub const MOST_WAYPOINTS: usize = 5;
pub const MOST_STEPS: usize = 8;

/// Opening orders, for either side or both. An ally gives out his part when he comes on to the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub name: String,
    /// The idea, in a sentence.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    pub orders: Vec<Order>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// An officer's id. It means his post, whoever holds it by then.
    pub to: String,
    /// Up to eight.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub task: Task,
    /// Up to five places to go by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<Place>,
    /// The middle of his front, or the objective.
    pub at: Place,
    /// Makes `at` one end of the front, and this the other. With none, the front suits his strength.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line_to: Option<Place>,
    /// What it waits for, once the step before is done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<When>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum When {
    /// The next time that the clock shows it; at once, if the game ends before that.
    At(TimeOfDay),
    /// So long after the start of the game.
    After(Span),
    /// When that officer's attack is at grips.
    Attacks(String),
    /// When it has taken its objective.
    Carries(String),
    /// When that officer has done his first step.
    InPlace(String),
    /// When a battery of the plan is in place and there is firing; with no battery, at the first firing.
    GunsOpen,
    /// When an enemy is seen close by that place, on the near side.
    EnemyPasses(Place),
    /// On the writer's word. A player has a button for it; a general throws as for an assault, once all are ready.
    Signal,
}

impl Step {
    pub fn new(task: Task, at: Place) -> Self {
        Self { task, via: Vec::new(), at, line_to: None, when: None }
    }

    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let watched = if let Some(When::EnemyPasses(place)) = &mut self.when { Some(place) } else { None };
        self.via.iter_mut().chain([&mut self.at]).chain(&mut self.line_to).chain(watched)
    }

    /// The officer whom it waits on.
    pub fn awaited_mut(&mut self) -> Option<&mut String> {
        match &mut self.when {
            Some(When::Attacks(id) | When::Carries(id) | When::InPlace(id)) => Some(id),
            _ => None,
        }
    }
}

impl Order {
    /// Why it is too much or too little for one letter, if it is.
    pub fn misshapen(&self) -> Option<String> {
        if !(1..=MOST_STEPS).contains(&self.steps.len()) {
            return Some(format!(
                "an order has 1 to {MOST_STEPS} steps, and that to `{}` has {}",
                self.to,
                self.steps.len()
            ));
        }
        let winding = self.steps.iter().any(|step| step.via.len() > MOST_WAYPOINTS);
        winding.then(|| {
            format!("a step goes by at most {MOST_WAYPOINTS} places; give `{}` a march of its own first", self.to)
        })
    }
}
