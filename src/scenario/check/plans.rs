//! What can be wrong with a plan, or with an arrival.

use super::country;
use crate::{
    rules::Minutes,
    scenario::{
        format::{Officer, Scenario},
        plan::Order,
        problems::{Problems, named},
        text::same_word,
        waits::circle_of,
    },
};

pub const MOST_PLANS: usize = 50;

pub fn all(scenario: &Scenario, problems: &mut Problems) {
    let plans = &scenario.plans;
    problems.unless(plans.is_empty() || scenario.kind.on_land(), &["plans:"], || {
        "only a battle or a campaign has plans".into()
    });
    problems.unless(plans.len() <= MOST_PLANS, &["plans:"], || format!("there may be at most {MOST_PLANS} plans"));
    if let Some(Err(cause)) = scenario.plan.as_ref().map(|name| scenario.plan_named(name)) {
        problems.unless(false, &["plan:"], || cause);
    }
    for (index, plan) in plans.iter().enumerate().take(MOST_PLANS) {
        let (name, mut ordered) = (named(&plan.name), Vec::new());
        let fresh =
            !plan.name.trim().is_empty() && !plans[..index].iter().any(|other| same_word(&other.name, &plan.name));
        problems.unless(fresh, &["plans:", &name], || "each plan needs a name of its own".into());
        for each in &plan.orders {
            let trail = ["plans:", &name, &format!("to:\"{}\"", each.to)];
            match scenario.officer_called(&each.to) {
                Err(cause) => problems.unless(false, &trail, || cause),
                Ok(to @ (_, number, officer)) => {
                    problems.unless(!ordered.contains(&number), &trail, || {
                        format!("{} has two orders in one plan; make them steps of one", officer.name)
                    });
                    ordered.push(number);
                    order(each, to, scenario, &trail, problems);
                }
            }
        }
    }
}

pub fn circles(scenario: &Scenario, problems: &mut Problems) {
    for plan in scenario.plans.iter().take(MOST_PLANS) {
        let stuck = scenario.stuck_in(&plan.orders).into_iter().map(|(order, _)| plan.orders[order].to.as_str());
        let stuck: Vec<_> = stuck.collect();
        problems.unless(stuck.is_empty(), &["plans:", &named(&plan.name)], || circle_of(&stuck));
    }
}

fn order(
    order: &Order,
    (side, number, officer): (usize, usize, &Officer),
    scenario: &Scenario,
    trail: &[&str],
    problems: &mut Problems,
) {
    order.misshapen().into_iter().for_each(|cause| problems.unless(false, trail, || cause));
    problems.unless(officer.governs.is_none(), trail, || format!("{} must stay with his fortress", officer.name));
    for mut step in order.steps.iter().cloned() {
        step.places_mut().for_each(|place| country::place(place, &scenario.map, trail, problems));
        match step.awaited_mut().map(|id| scenario.officer_called(id)) {
            Some(Err(cause)) => problems.unless(false, trail, || cause),
            Some(Ok((his_side, his_number, other))) => {
                problems.unless(his_side == side && his_number != number, trail, || {
                    format!("{} can wait only on another of his own side, and not on {}", officer.name, other.name)
                })
            }
            None => {}
        }
    }
}

pub fn arrival(officer: &Officer, problems: &mut Problems) {
    let (tag, earliest) = (officer.tag(), officer.arrives.map_or(Minutes::ZERO, |span| span.0));
    problems.unless(officer.arrives_by.is_none_or(|latest| latest.0 >= earliest), &[&tag, "arrives_by:"], || {
        format!("{}'s `arrives_by` is before his `arrives`", officer.name)
    });
    problems.unless(officer.chance.is_none_or(|chance| (0.0..=1.0).contains(&chance)), &[&tag, "chance:"], || {
        "the `chance` of an arrival runs from 0 to 1, so write 70% as 0.7".into()
    });
    problems.unless(
        earliest > Minutes::ZERO || (officer.arrives_by.is_none() && officer.chance.is_none()),
        &[&tag],
        || format!("{} has an `arrives_by` or a `chance`, and so needs an `arrives`", officer.name),
    );
}
