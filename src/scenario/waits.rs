//! Finds orders that wait on each other, so that none of them would ever be carried out.

use super::{
    format::Scenario,
    plan::{Order, When},
};
use crate::rules::task::Task;

/// What a step waits for, if another order has to bring it about. Posts go by their numbers.
#[derive(Clone, Copy)]
pub enum Awaited {
    AttackOf(usize),
    FirstStepOf(usize),
    Guns,
}

/// One writer's order to a post, as far as waiting goes.
pub struct Waits {
    pub to: usize,
    pub steps: Vec<(Task, Option<Awaited>)>,
}

fn serves(awaited: Awaited, order: &Waits, task: Task) -> bool {
    match awaited {
        Awaited::AttackOf(post) => order.to == post && task.attacks(),
        Awaited::FirstStepOf(post) => order.to == post,
        Awaited::Guns => matches!(task, Task::Bombard | Task::LendGuns),
    }
}

/// Each order that is part of a circle, by its place in the list, with the step that it would stop at.
pub fn stuck(orders: &[Waits]) -> Vec<(usize, usize)> {
    let mut reached = vec![0; orders.len()];
    let can_come = |awaited: Awaited, reached: &[usize]| {
        let done = orders.iter().zip(reached).filter_map(|(order, &reached)| {
            order.steps.iter().position(|(task, _)| serves(awaited, order, *task)).map(|step| step < reached)
        });
        // What no order provides for may still happen by itself.
        done.reduce(|one, other| one || other).unwrap_or(true)
    };
    let can_go_on = |index: usize, reached: &[usize]| {
        let next = orders[index].steps.get(reached[index]);
        next.is_some_and(|(_, awaited)| awaited.is_none_or(|awaited| can_come(awaited, reached)))
    };
    while let Some(index) = (0..orders.len()).find(|&index| can_go_on(index, &reached)) {
        reached[index] += 1;
    }
    let mut stuck: Vec<_> =
        reached.into_iter().enumerate().filter(|&(index, step)| step < orders[index].steps.len()).collect();
    // One that nobody waits on is only held up by the circle, and is no part of it.
    let is_awaited = |order: &Waits, stuck: &[(usize, usize)]| {
        let mut awaited = stuck.iter().filter_map(|&(index, step)| orders[index].steps[step].1);
        awaited.any(|awaited| order.steps.iter().any(|(task, _)| serves(awaited, order, *task)))
    };
    while let Some(outside) = stuck.iter().position(|&(index, _)| !is_awaited(&orders[index], &stuck)) {
        stuck.remove(outside);
    }
    stuck
}

/// For a refusal.
pub fn circle_of(names: &[&str]) -> String {
    match names {
        [only] => format!("{only} would wait for ever for his own guns; let them open without waiting"),
        _ => format!("{} would wait for each other for ever; let one of them go without waiting", names.join(" and ")),
    }
}

impl Scenario {
    /// As `stuck`, for the orders of a plan, which may be to both sides.
    pub fn stuck_in(&self, orders: &[Order]) -> Vec<(usize, usize)> {
        let number = |word: &str| self.officer_called(word).ok().map(|(_, number, _)| number);
        let awaited = |when: &When| match when {
            When::Attacks(other) | When::Carries(other) => number(other).map(Awaited::AttackOf),
            When::InPlace(other) => number(other).map(Awaited::FirstStepOf),
            When::GunsOpen => Some(Awaited::Guns),
            _ => None,
        };
        let of_side = |side: usize| {
            let waits = |(index, order): (usize, &Order)| {
                let (_, to, _) = self.officer_called(&order.to).ok().filter(|(his, ..)| *his == side)?;
                let steps = order.steps.iter().map(|step| (step.task, step.when.as_ref().and_then(awaited)));
                Some((index, Waits { to, steps: steps.collect() }))
            };
            let (places, waits): (Vec<_>, Vec<_>) = orders.iter().enumerate().filter_map(waits).unzip();
            stuck(&waits).into_iter().map(move |(index, step)| (places[index], step))
        };
        (0..2).flat_map(of_side).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Awaited::*, *};

    #[test]
    fn only_a_true_circle_is_stuck() {
        let order = |to, steps: &[(Task, Option<Awaited>)]| Waits { to, steps: steps.into() };
        let attack = |awaited| (Task::Attack, Some(awaited));
        let (march, free_attack) = ((Task::March, None), (Task::Attack, None));
        let ring = [
            order(0, &[attack(AttackOf(1))]),
            order(1, &[march, attack(AttackOf(2))]),
            order(2, &[attack(AttackOf(1))]),
        ];
        assert_eq!(stuck(&ring), [(1, 1), (2, 0)]);
        assert_eq!(
            stuck(&[order(0, &[attack(Guns)]), order(1, &[(Task::Bombard, Some(AttackOf(0)))])]),
            [(0, 0), (1, 0)]
        );
        // Each waits for a step of the other's that comes before the other's wait.
        assert_eq!(
            stuck(&[order(0, &[march, attack(FirstStepOf(1))]), order(1, &[march, attack(FirstStepOf(0))])]),
            []
        );
        assert_eq!(stuck(&[order(0, &[free_attack, attack(AttackOf(1))]), order(1, &[attack(AttackOf(0))])]), []);
        assert_eq!(stuck(&[order(0, &[attack(AttackOf(7))])]), []);
    }
}
