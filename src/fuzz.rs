//! Seeded damage for everything that reads the user's files and words. `FUZZ=100` tries a hundred times as much.

use std::sync::Arc;

pub use crate::rules::dice::Dice;
use crate::{
    recording::migrate::read,
    rules::{Minutes, Rulebook, dice::Purpose},
    scenario::{
        check::survey,
        deploy,
        format::{Kind, Scenario},
        house_rules::entries,
        roster,
    },
    umpire::{Moment, Run, complete, request::understand},
};

pub const SCENARIOS: [&str; 4] = [
    include_str!("../tests/kept/1/battle.ron"),
    include_str!("../tests/kept/1/campaign.ron"),
    include_str!("../tests/kept/1/skirmish.ron"),
    include_str!("../tests/kept/1/naval.ron"),
];
const WORDS: [&str; 22] = [
    "0",
    "1",
    "-1",
    "255",
    "65535",
    "4294967295",
    "99999999999999999999",
    "1e30",
    "0.0001",
    "NaN",
    "inf",
    "\"\"",
    "\"",
    "[]",
    "()",
    "((((((((",
    "None",
    ",",
    "\n",
    "é",
    "\0",
    "\"0m\"",
];

/// Runs a trial with each of many dice, and names every seed that panics.
pub fn rounds(usual: u64, mut trial: impl FnMut(&mut Dice)) {
    let times = std::env::var("FUZZ").map_or(1, |times| times.parse().unwrap());
    let fails = |&seed: &u64| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            trial(&mut Dice::new(seed, Purpose::Generating, [9; 3]))
        }))
        .is_err()
    };
    let failed: Vec<_> = (0..usual * times).filter(fails).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

/// Cuts, repeats or overwrites a few stretches.
pub fn mangle(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.d(2) {
        let from = dice.index(bytes.len());
        let to = (from + dice.index(12)).min(bytes.len());
        let new = match dice.index(4) {
            0 => Vec::new(),
            1 => bytes[from..to].repeat(2),
            2 => (from..to).map(|_| dice.index(256) as u8).collect(),
            _ => WORDS[dice.index(WORDS.len())].into(),
        };
        bytes.splice(from..to, new);
    }
    bytes
}

/// Changes small whole numbers of MessagePack, which mostly leaves it well formed.
pub fn mangle_numbers(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut bytes, small) = (bytes.to_vec(), (0..bytes.len()).filter(|&index| bytes[index] < 32).collect::<Vec<_>>());
    (0..dice.d(3))
        .filter(|_| !small.is_empty())
        .for_each(|_| bytes[small[dice.index(small.len())]] = [0, 1, 13, 127][dice.index(4)]);
    bytes
}

/// Puts something awkward in place of a number, which mostly leaves the text well formed.
fn mangle_text(text: &str, dice: &mut Dice) -> String {
    if dice.chance(0.3) {
        return String::from_utf8_lossy(&mangle(text.as_bytes(), dice)).into_owned();
    }
    let digits: Vec<_> = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(index, _)| index).collect();
    let (before, after) = text.split_at(digits.get(dice.index(digits.len())).copied().unwrap_or(0));
    let figure = |letter: char| letter.is_ascii_digit() || letter == '.';
    [before.trim_end_matches(figure), WORDS[dice.index(11)], after.trim_start_matches(figure)].concat()
}

fn fight_briefly(mut setting: crate::scenario::Setting) {
    setting.scenario.lasts.0 =
        setting.scenario.lasts.0.min(setting.step() * if setting.scenario.is_campaign() { 2000 } else { 240 });
    assert_eq!(Run::new(&Arc::new(setting), 1).finish().sides.len(), 2);
}

#[test]
fn fuzz_a_scenario_is_fought_or_refused() {
    let mut fought = 0;
    rounds(200, |dice| match read("tests/kept/1/fuzzed.ron", &mangle_text(SCENARIOS[dice.index(4)], dice)) {
        Ok(setting) => {
            fight_briefly(setting);
            fought += 1;
        }
        Err(refusal) => assert!(format!("{:?}", miette::Report::from(refusal)).contains("line")),
    });
    assert!(fought > 15, "only {fought} were fought");
}

#[test]
fn fuzz_a_house_rule_is_fought_by_or_refused() {
    let (entries, mut fought) = (entries(Rulebook::standard()), 0);
    let settings = SCENARIOS.map(|text| read("tests/kept/1/sample.ron", text).unwrap());
    rounds(40, |dice| {
        let (setting, mut scenario) = {
            let setting = &settings[dice.index(4)];
            (setting, setting.scenario.clone())
        };
        for _ in 0..12 {
            let (path, value) = &entries[dice.index(entries.len())];
            let new = if value.is_array() {
                mangle_text(&value.to_string(), dice)
            } else {
                ["0", "0", "1", "127", "-128", "255", "0.001", "1000000"][dice.index(8)].into()
            };
            scenario.house_rules.insert(path.clone(), serde_json::from_str(&new).unwrap_or(serde_json::json!([])));
        }
        let refused: Vec<_> =
            survey(scenario.clone(), Some(setting)).1.into_iter().flat_map(|problem| problem.trail).collect();
        scenario.house_rules.retain(|path, _| !refused.contains(&format!("\"{path}\"")));
        if let (Some(setting), true) = {
            let (setting, problems) = survey(scenario, Some(setting));
            (setting, problems.is_empty())
        } {
            fight_briefly(setting);
            fought += 1;
        }
    });
    assert!(fought > 20, "only {fought} were fought");
}

#[test]
fn fuzz_a_roster_is_enlisted_or_refused() {
    let (text, mut enlisted) = (include_str!("../assets/roster.csv"), 0);
    let armies = |bytes: &[u8]| {
        roster::read(&roster::book(bytes).ok()?, &Default::default(), None).ok().map(|roster| roster.armies)
    };
    let book = roster::write::xlsx(&armies(text.as_bytes()).unwrap()).unwrap();
    rounds(200, |dice| {
        let bytes = if dice.chance(0.2) { mangle(&book, dice) } else { mangle_text(text, dice).into_bytes() };
        if let Some(armies) = armies(&bytes) {
            let mut scenario = Scenario::blank(Kind::Battle);
            scenario.resize(scenario.map.size / 4.0);
            deploy::enlist(&mut scenario, &(0..2).zip(&armies).collect::<Vec<_>>());
            enlisted += usize::from(survey(scenario, None).1.is_empty());
        }
    });
    assert!(enlisted > 10, "only {enlisted} were enlisted");
}

#[test]
fn fuzz_an_intervention_is_made_or_refused() {
    let examples = [
        r#"Overrule("durand", 2)"#,
        r#"Dice("durand", 1, 6)"#,
        r#"Delay("durand", "morel", "2h")"#,
        r#"Forge("morel", attack, (9000, 7000))"#,
        r#"Plant("durand", 5000, (9000, 7000))"#,
        r#"Wound("durand", 3)"#,
        r#"Rerate("durand", "S2 T12")"#,
        r#"BlowBridge((4750, 6950))"#,
        r#"Reinforce("aubry", 500)"#,
        r#"Raise("aubry", "militia", 2500)"#,
        r#"Disband("aubry", "aubry/1")"#,
        r#"Instruct("durand", Hold((3000, 3000)))"#,
        r#"Tabletop(at: (9000, 7000), lost: (10, 20), lasted: "2h")"#,
    ];
    let recording = complete(Run::new(&Arc::new(crate::recording::migrate::load("durand-1798").unwrap()), 1).record());
    let (archive, mut made) = (recording.archive(), 0);
    rounds(100, |dice| {
        let (example, at) = (examples[dice.index(examples.len())], Minutes::new(60 + dice.d(3) as u32));
        let typed = if dice.chance(0.3) { example.into() } else { mangle_text(example, dice) };
        let moment = understand(&typed, &recording, at)
            .and_then(|intervention| Moment::of(&archive, at)?.intervene(&[intervention]).map_err(|(_, cause)| cause));
        if let Ok(moment) = moment {
            assert!(moment.branch().1.take(2).count() > 0, "{typed}");
            made += 1;
        }
    });
    assert!(made > 10, "only {made} were made");
}
