//! The page of rules, from `assets/rulebook.ron`. It is read by lines, since RON's own parser drops the comments.

use std::{mem::take, str::Lines};

use super::{capital, contents, read, table};

/// A setting, or a group of them that is spread over several lines.
#[derive(Default)]
struct Entry {
    name: String,
    value: String,
    /// The comment on the lines above it, which is Markdown.
    above: String,
    beside: String,
    members: Vec<Entry>,
}

pub fn page() -> Vec<String> {
    let book = entries(&mut read("assets/rulebook.ron").lines()).remove(0);
    let chapters = book.members.iter().map(|chapter| capital(&chapter.name.replace('_', " ")));
    let mut blocks = vec!["# The rulebook".into(), book.above, contents(chapters)];
    for chapter in &book.members {
        blocks.push(format!("## {}", capital(&chapter.name.replace('_', " "))));
        describe(chapter, &chapter.name, &mut blocks);
    }
    blocks
}

/// Reads to the end of the present group.
fn entries(lines: &mut Lines) -> Vec<Entry> {
    let (mut found, mut above) = (Vec::new(), String::new());
    while let Some(line) = lines.next() {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let (code, comment) = (code.trim(), comment.strip_prefix(' ').unwrap_or(comment));
        if code.is_empty() {
            above += &format!("{comment}\n");
        } else if code.starts_with([')', '}']) {
            break;
        } else {
            let mut here = settings(code);
            if code.ends_with(['(', '{']) {
                here.last_mut().unwrap().members = entries(lines);
            }
            here[0].above = take(&mut above);
            here.last_mut().unwrap().beside = comment.into();
            found.extend(here);
        }
    }
    found
}

/// Those on one line.
fn settings(code: &str) -> Vec<Entry> {
    let mut depth = 0;
    let parts = code.split(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth == 0
    });
    let setting = |part: &str| {
        let (name, value) = part.split_once(": ").unwrap_or(("", part));
        Entry { name: name.trim().replace('"', ""), value: value.into(), ..Entry::default() }
    };
    parts.filter(|part| !part.trim().is_empty()).map(setting).collect()
}

fn describe(group: &Entry, path: &str, blocks: &mut Vec<String>) {
    blocks.extend([group.above.clone(), group.beside.clone()]);
    let (groups, plain): (Vec<_>, Vec<_>) = group.members.iter().partition(|member| !member.members.is_empty());
    if plain.is_empty() && groups.iter().all(|each| names(&each.members) == names(&groups[0].members)) {
        return blocks.extend(side_by_side(&groups));
    }
    for run in plain.chunk_by(|_, next| next.above.is_empty()) {
        blocks.extend([run[0].above.clone(), grid(run).unwrap_or_else(|| list(run))]);
    }
    for group in groups {
        let path = format!("{path}.{}", group.name);
        blocks.push(format!("### {path}"));
        describe(group, &path, blocks);
    }
}

fn names(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}

fn list(run: &[&Entry]) -> String {
    let row = |entry: &&Entry| vec![format!("`{}`", entry.name), shown(&entry.value), entry.beside.clone()];
    table(&["Setting", "Value", "Meaning"], &run.iter().map(row).collect::<Vec<_>>())
}

/// A column for each field, if every one of them has fields.
fn grid(run: &[&Entry]) -> Option<String> {
    let fields = |entry: &&Entry| {
        let inside = entry.value.strip_prefix(['(', '{'])?.strip_suffix([')', '}'])?;
        Some(settings(inside)).filter(|fields| fields.iter().all(|field| !field.name.is_empty()))
    };
    let records: Vec<_> = run.iter().map(fields).collect::<Option<_>>()?;
    let mut heads = Vec::new();
    for name in records.iter().flat_map(|record| names(record)) {
        if !heads.contains(&name) {
            heads.push(name);
        }
    }
    let rows = run.iter().zip(&records).map(|(entry, record)| {
        let cell = |head: &&str| record.iter().find(|field| field.name == *head).map(|field| shown(&field.value));
        let cells = heads.iter().map(|head| cell(head).unwrap_or_default());
        [format!("`{}`", entry.name)].into_iter().chain(cells).chain([entry.beside.clone()]).collect()
    });
    Some(table(&[&[""], &heads[..], &["Note"]].concat(), &rows.collect::<Vec<_>>()))
}

/// Groups that have the same settings, with a column for each.
fn side_by_side(groups: &[&Entry]) -> [String; 2] {
    let noted = groups.iter().filter(|group| !group.above.is_empty());
    let notes = noted.map(|group| format!("- `{}`: {}", group.name, group.above)).collect();
    let heads = groups.iter().map(|group| group.name.as_str());
    let rows = groups[0].members.iter().enumerate().map(|(row, first)| {
        let values = groups.iter().map(|group| shown(&group.members[row].value));
        [format!("`{}`", first.name)].into_iter().chain(values).chain([first.beside.clone()]).collect()
    });
    let heads: Vec<_> = ["Setting"].into_iter().chain(heads).chain(["Meaning"]).collect();
    [notes, table(&heads, &rows.collect::<Vec<_>>())]
}

/// Without RON's marks for what may be left out.
fn shown(value: &str) -> String {
    let value = value.trim();
    let value = value.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(value);
    if matches!(value.replace(' ', "").as_str(), "None" | "[]" | "{}") { "none".into() } else { value.into() }
}
