//! The rulebook that a scenario is fought by: the standard one, then its period's table, then its own.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{
    format::{Scenario, TroopType},
    problems::Problems,
    syntax::parse,
    text::{did_you_mean, same_word},
};
use crate::rules::{Rulebook, troops::Troops};

pub const PERIODS: [(&str, &str); 1] = [("civil-war", include_str!("../../assets/periods/civil-war.ron"))];
/// No length, pace or factor of a rulebook comes near this, and sums of them stay finite.
const GREATEST: f64 = 1_000_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Period {
    troops: BTreeMap<String, TroopType>,
    house_rules: BTreeMap<String, Value>,
}

pub fn rules_of(scenario: &Scenario, problems: &mut Problems) -> Rulebook {
    let mut rules = Rulebook::standard().clone();
    if let Some(name) = &scenario.period {
        let period =
            PERIODS.iter().find(|(known, _)| same_word(known, name)).and_then(|(_, text)| parse::<Period>(text).ok());
        let known = PERIODS.map(|(known, _)| known);
        problems.unless(period.is_some(), &["period:"], || {
            format!("there is no period `{name}`, only {}", known.join(", "))
        });
        period.iter().for_each(|period| lay_over(&mut rules, &period.troops, &period.house_rules, problems));
    }
    lay_over(&mut rules, &scenario.troops, &scenario.house_rules, problems);
    rules
}

fn lay_over(
    rules: &mut Rulebook,
    troops: &BTreeMap<String, TroopType>,
    house_rules: &BTreeMap<String, Value>,
    problems: &mut Problems,
) {
    let known = rules.troops.clone();
    for (name, new) in troops {
        match derive(&known, new) {
            Ok(troops) => _ = rules.troops.insert(name.trim().to_lowercase(), troops),
            Err(cause) => problems
                .unless(false, &["troops:{", &format!("\"{name}\"")], || format!("the troop type `{name}` {cause}")),
        }
    }
    for (path, value) in house_rules {
        match amend(rules, path, value) {
            Ok(amended) => *rules = amended,
            Err(message) => problems.unless(false, &["house_rules:", &format!("\"{path}\"")], || message),
        }
    }
}

fn derive(known: &BTreeMap<String, Troops>, new: &TroopType) -> Result<Troops, String> {
    let Some((_, &like)) = known.iter().find(|(name, _)| same_word(name, &new.like)) else {
        return Err(format!(
            "is like `{}`, which is not in the rulebook{}",
            new.like,
            did_you_mean(&new.like, known.keys().map(String::as_str))
        ));
    };
    let troops = Troops {
        class: new.class.unwrap_or(like.class),
        training: new.training.unwrap_or(like.training),
        morale: new.morale.unwrap_or(like.morale),
        pace: new.pace.unwrap_or(like.pace),
        fire: new.fire.unwrap_or(like.fire),
        melee: new.melee.unwrap_or(like.melee),
        reach: new.reach.unwrap_or(like.reach),
        light: new.light.unwrap_or(like.light),
        ..like
    };
    if is_sound(&troops) { Ok(troops) } else { Err(RANGES.into()) }
}

const RANGES: &str = "needs training and morale of 1 to 10, a pace of 1 to 1,000, and fire, melee and reach of 0 to 20";

fn is_sound(troops: &Troops) -> bool {
    [troops.training, troops.morale].iter().all(|rating| (1..=10).contains(rating))
        && (1.0..=1000.0).contains(&troops.pace)
        && [troops.fire, troops.melee, troops.reach].iter().all(|factor| (0.0..=20.0).contains(factor))
}

/// Every value that a house rule can change, by its path.
pub fn entries(rules: &Rulebook) -> Vec<(String, Value)> {
    // By way of text, so that 0.3 is not widened to 0.30000001.
    let book = serde_json::to_string(rules).and_then(|text| serde_json::from_str(&text)).unwrap_or_default();
    let (mut open, mut entries) = (vec![(String::new(), book)], Vec::new());
    while let Some((path, value)) = open.pop() {
        match value {
            Value::Object(table) => {
                open.extend(table.into_iter().rev().map(|(step, value)| (format!("{path}.{step}"), value)))
            }
            value => entries.push((path.trim_start_matches('.').to_owned(), value)),
        }
    }
    entries
}

/// The numbers within a value, each with whether it may have a fraction.
fn numbers(value: &Value) -> Vec<(f64, bool)> {
    match value {
        Value::Array(values) => values.iter().flat_map(numbers).collect(),
        Value::Object(table) => table.values().flat_map(numbers).collect(),
        value => value.as_f64().map(|number| (number, value.is_f64())).into_iter().collect(),
    }
}

fn is_of_scores(table: &str) -> bool {
    matches!(table, "scoring" | "favours")
}

/// Modifiers and scores may be negative, but not a length or a share.
fn is_in_range(standard: &Value, value: &Value, score: bool) -> bool {
    if let Value::Object(table) = value {
        return table.iter().all(|(key, value)| is_in_range(&standard[key], value, score || is_of_scores(key)));
    }
    let usual = numbers(standard);
    let signed =
        score || usual.iter().any(|&(number, _)| number < 0.0) || usual.iter().all(|&(_, fractional)| !fractional);
    numbers(value).iter().all(|(number, _)| (if signed { -GREATEST } else { 0.0 }..=GREATEST).contains(number))
}

fn amend(rules: &Rulebook, path: &str, value: &Value) -> Result<Rulebook, String> {
    let mut book = serde_json::to_value(rules).map_err(|error| error.to_string())?;
    let (mut entry, steps) = (&mut book, path.trim().to_lowercase());
    for step in steps.split('.') {
        let known = entry.as_object().into_iter().flat_map(|table| table.keys().map(String::as_str));
        let missing = format!("the rulebook has no `{step}` in `{path}`{}", did_you_mean(step, known));
        entry = entry.get_mut(step).ok_or(missing)?;
    }
    if !is_in_range(entry, value, steps.split('.').any(is_of_scores)) {
        return Err(format!("the house rule `{path}` cannot be negative, nor over a million"));
    }
    *entry = value.clone();
    let rules: Rulebook =
        serde_json::from_value(book).map_err(|error| format!("the house rule `{path}` does not fit: {error}"))?;
    if rules.troops.values().all(is_sound) {
        Ok(rules)
    } else {
        Err(format!("with the house rule `{path}`, a troop type {RANGES}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_can_be_overridden_and_a_slip_is_named() {
        let rules = Rulebook::standard();
        assert!(amend(rules, "officers.strict_morale", &true.into()).unwrap().officers.strict_morale);
        assert_eq!(amend(rules, "troops.line.pace", &70.into()).unwrap().troops["line"].pace, 70.0);
        assert!(amend(rules, "modifiers.tyred", &1.into()).unwrap_err().contains("did you mean `tired`"));
        assert!(amend(rules, "orders.hail", &"far".into()).unwrap_err().contains("does not fit"));
        assert!(amend(rules, "scoring.weights.own_losses", &(-0.5).into()).is_ok());
        let amended = amend(rules, "doctrines.french.attacks_in", &"two_lines".into()).unwrap();
        assert_eq!(amended.doctrine(1806, |nation| nation == "France").attacks_in, crate::rules::keys::Array::TwoLines);
        assert!(amend(rules, "orders.hail", &(-5).into()).unwrap_err().contains("negative"));
    }
}
