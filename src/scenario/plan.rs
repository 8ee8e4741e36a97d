//! Orders as a user draws or types them, and the named plans of a scenario.

use serde::{Deserialize, Serialize};

use super::{
    cast::{Cast, CommandId},
    format::{Officer, Scenario},
    text::{did_you_mean, same_word},
    written::{Place, Span, TimeOfDay},
};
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

impl Scenario {
    pub fn plan_named(&self, name: &str) -> Result<&Plan, String> {
        let names = || self.plans.iter().map(|plan| plan.name.as_str());
        self.plans.iter().find(|plan| same_word(&plan.name, name)).ok_or_else(|| match self.plans.len() {
            0 => format!("there is no plan `{name}`: the scenario has none"),
            _ => format!("there is no plan `{name}`; the plans are {}", names().collect::<Vec<_>>().join(", ")),
        })
    }

    /// The orders that the game opens with.
    pub fn opening_orders(&self) -> &[Order] {
        self.plan.as_ref().and_then(|name| self.plan_named(name).ok()).map_or(&[], |plan| &plan.orders)
    }

    /// His side, his number among all the officers, and he: by id, or else by a name that only one has.
    pub fn officer_called(&self, word: &str) -> Result<(usize, usize, &Officer), String> {
        let all = || {
            let sides = self.sides.iter().enumerate();
            let officers = sides.flat_map(|(side, own)| own.officers.iter().map(move |officer| (side, officer)));
            officers.enumerate().map(|(number, (side, officer))| (side, number, officer))
        };
        let by_id = all().find(|(.., officer)| same_word(&officer.id, word));
        let mut by_name = all().filter(|(.., officer)| same_word(&officer.name, word));
        by_id.or_else(|| by_name.next().filter(|_| by_name.next().is_none())).ok_or_else(|| {
            format!(
                "no officer has the id `{word}`{}",
                did_you_mean(word, all().map(|(.., officer)| officer.id.as_str()))
            )
        })
    }

    /// Each word of the plans that names an officer.
    pub fn addresses_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let orders = self.plans.iter_mut().flat_map(|plan| &mut plan.orders);
        orders.flat_map(|Order { to, steps }| steps.iter_mut().filter_map(Step::awaited_mut).chain([to]))
    }

    /// The plans follow an officer whose id has changed.
    pub fn readdress(&mut self, old: &str, new: &str) {
        self.addresses_mut().filter(|id| same_word(id, old)).for_each(|id| *id = new.into());
    }

    /// The plans name each officer by his id, and not by a name that another may come to have.
    pub fn address_by_id(&mut self) {
        let words: Vec<_> = self.addresses_mut().map(|word| word.clone()).collect();
        let id = |word: String| self.officer_called(&word).map_or(word, |(.., officer)| officer.id.clone());
        let ids: Vec<_> = words.into_iter().map(id).collect();
        self.addresses_mut().zip(ids).for_each(|(word, id)| *word = id);
    }

    /// Takes out the orders to officers who are no more, and the steps from one that waits on them. It gives their ids.
    pub fn prune_plans(&mut self) -> Vec<String> {
        let (mut plans, mut gone) = (std::mem::take(&mut self.plans), Vec::new());
        let mut missing = |id: &str| self.officer_called(id).inspect_err(|_| gone.push(id.to_owned())).is_err();
        for plan in &mut plans {
            plan.orders.retain_mut(|order| {
                let broken = order.steps.iter_mut().position(|step| step.awaited_mut().is_some_and(|id| missing(id)));
                order.steps.truncate(broken.unwrap_or(usize::MAX));
                !missing(&order.to) && !order.steps.is_empty()
            });
        }
        self.plans = plans;
        gone.sort();
        gone.dedup();
        gone
    }
}

/// Those that are to a post, or to any beneath it.
pub fn orders_under(scenario: &Scenario, cast: &Cast, post: CommandId, orders: &[Order]) -> Vec<Order> {
    let his = |order: &&Order| {
        scenario
            .officer_called(&order.to)
            .is_ok_and(|(_, number, _)| cast.chain(CommandId(number as u32)).any(|each| each == post))
    };
    orders.iter().filter(his).cloned().collect()
}
