//! Whom the orders of a scenario's plans are for.

use super::{
    cast::{Cast, CommandId},
    format::{Officer, Scenario},
    plan::{Order, Plan, Step},
    text::{did_you_mean, same_word},
};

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
