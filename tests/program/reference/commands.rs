//! The page of commands, from what each one's `--help` prints.

use super::{contents, table};
use crate::Desk;

/// Shown under their commands, with what they print today.
const SESSIONS: [&str; 4] = [
    "run durand-1798 --json",
    "roll decide --rating 6 --modifier -1 --dice 7",
    "roll react --rating 4 --difficulty 7 --dice 66 --json",
    "roll loot --greed 8 --enemy far --dice 30,70",
];

pub fn page() -> Vec<String> {
    describe(&Desk::new(), &[])
}

/// A command, and then those under it.
fn describe(desk: &Desk, path: &[&str]) -> Vec<String> {
    let name = path.join(" ");
    let help = desk.says(&format!("{name} --help")).replace('\r', "");
    let (about, rest) = help.split_once("\nUsage: ").unwrap();
    // The first word is the name of the program's file.
    let usage = rest.lines().next().unwrap().split_once(' ').unwrap().1;
    let under: Vec<_> = entries(&part(rest, "Commands:")).into_iter().map(|(name, _)| name).collect();

    let mut blocks =
        vec![format!("{} {}", "#".repeat(path.len() + 1), if path.is_empty() { "Commands" } else { &name })];
    blocks.extend(about.trim().split("\n\n").map(|text| format!("{}.", one_line(text).trim_end_matches('.'))));
    blocks.push(format!("```text\nscodit {usage}\n```"));
    blocks.push(contents(under.iter().map(|each| format!("{name} {each}").trim().to_owned())));
    let arguments = entries(&[part(rest, "Arguments:"), part(rest, "Options:")].concat());
    blocks.push(table(&["Give", "Meaning", "Default"], &arguments.iter().map(row).collect::<Vec<_>>()));
    let examples: Vec<_> = part(rest, "Example").into_iter().map(str::trim).collect();
    if !examples.is_empty() {
        blocks.push(format!("```text\n{}\n```", examples.join("\n")));
    }
    for line in SESSIONS.iter().filter(|line| line.starts_with(&format!("{name} ")) && under.is_empty()) {
        blocks.push(format!("```console\n$ scodit {line}\n{}\n```", desk.says(line).trim()));
    }
    blocks.extend(under.iter().flat_map(|each| describe(desk, &[path, &[each.as_str()]].concat())));
    blocks
}

/// The indented lines under a heading.
fn part<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    lines.filter(|line| !line.trim().is_empty()).take_while(|line| line.starts_with(' ')).collect()
}

/// Each name with its description, which clap puts beside it or, more deeply indented, below.
fn entries(lines: &[&str]) -> Vec<(String, String)> {
    let mut entries: Vec<(String, String)> = Vec::new();
    for line in lines {
        if let (Some((_, text)), true) = (entries.last_mut(), line.starts_with("        ")) {
            *text += line;
        } else {
            let (name, text) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
            entries.push((name.into(), text.into()));
        }
    }
    entries.retain(|(name, _)| name != "help" && name != "-h, --help");
    entries
}

fn row((name, text): &(String, String)) -> Vec<String> {
    let mut text = one_line(text);
    let mut take = |label: &str| {
        let (before, rest) = text.split_once(&format!("[{label}: "))?;
        let (value, after) = rest.split_once(']')?;
        let value = value.to_owned();
        text = one_line(&format!("{before}{after}"));
        Some(value)
    };
    let (default, values) = (take("default").unwrap_or_default(), take("possible values"));
    let values = values.map_or(String::new(), |values| format!(": `{}`", values.replace(", ", "`, `")));
    vec![format!("`{name}`"), text + &values, default]
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
