//! Loads a scenario of any format.

use std::collections::BTreeMap;

use serde_json::Value;

use super::rules::{Change, today};
use crate::scenario::{
    Setting,
    check::MOST_PLANS,
    complete::give_ids,
    format::{FORMAT, Scenario},
    load::{self, LoadError},
};

/// By a built-in scenario's name, or a path.
pub fn load(name: &str) -> Result<Setting, LoadError> {
    load::load(name, upgrade)
}

/// As it is written, faults and all, with warnings of what it could not keep.
pub fn draft(name: &str) -> Result<(Scenario, Vec<String>), LoadError> {
    load::draft(name, upgrade)
}

#[cfg(test)]
pub fn read(path: &str, text: &str) -> Result<Setting, LoadError> {
    load::read(path, text, upgrade)
}

/// Brings a scenario up to date, and warns of what it could not keep.
pub fn upgrade(scenario: &mut Scenario) -> Vec<String> {
    let (format, mut warnings) = (scenario.format, Vec::new());
    if format <= 2 && !scenario.house_rules.is_empty() {
        warnings.extend(carry_over(&mut scenario.house_rules, Change::since_format(format, &today())));
    }
    if format <= 2 {
        warnings.extend(break_circles(scenario));
    }
    scenario.format = format.max(FORMAT);
    warnings
}

/// Orders that wait on each other were once accepted. The first that waits on one of the others now goes at once.
fn break_circles(scenario: &mut Scenario) -> Vec<String> {
    give_ids(scenario);
    let mut warnings = Vec::new();
    for index in 0..scenario.plans.len().min(MOST_PLANS) {
        while let Some(&(order, step)) = scenario.stuck_in(&scenario.plans[index].orders).first() {
            let plan = &mut scenario.plans[index];
            plan.orders[order].steps[step].when = None;
            let (name, to) = (&plan.name, &plan.orders[order].to);
            warnings.push(format!("in the plan `{name}`, orders wait on each other, so `{to}` goes without waiting"));
        }
    }
    warnings
}

pub(super) fn carry_over(house_rules: &mut BTreeMap<String, Value>, rulebook: Change) -> Vec<String> {
    let mut retired = Vec::new();
    house_rules.retain(|path, value| {
        let change = path.trim().to_lowercase().split('.').fold(rulebook, Change::within);
        retired.extend(change.is_retired().then(|| path.clone()));
        retired.extend(change.carry_over(value).into_iter().map(|inner| format!("{path}.{inner}")));
        !change.is_retired()
    });
    let warning = |path| format!("the house rule `{path}` no longer means anything, and is left out");
    retired.into_iter().map(warning).collect()
}
