//! The pages of `docs/reference` are made from the program, and must be up to date.

mod commands;
mod rulebook;
mod types;

use std::{env, fs, path::Path};

use crate::repository;

const NOTICE: &str = "<!-- Generated: do not edit. `REGENERATE=1 cargo test reference` writes it again. -->";

fn keep_current(name: &str, blocks: &[String]) {
    let blocks: Vec<_> = blocks.iter().map(|block| block.trim()).filter(|block| !block.is_empty()).collect();
    let (path, page) = (Path::new("docs/reference").join(name), format!("{NOTICE}\n\n{}\n", blocks.join("\n\n")));
    if env::var_os("REGENERATE").is_some() {
        fs::write(repository().join(&path), &page).unwrap();
    }
    let kept = read(&path);
    let first_change = page.lines().zip(kept.lines()).find(|(new, old)| new != old);
    assert!(kept == page, "{} is stale; run `REGENERATE=1 cargo test reference`\n{first_change:#?}", path.display());
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(repository().join(path)).unwrap().replace('\r', "")
}

/// Leaves out any column that would be blank.
fn table(heads: &[&str], rows: &[Vec<String>]) -> String {
    let used: Vec<_> = (0..heads.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    if used.is_empty() {
        return String::new();
    }
    let line = |cell: &dyn Fn(usize) -> String| {
        let cells: Vec<_> = used.iter().map(|&column| cell(column).replace('|', "\\|").replace('\n', " ")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let body: String = rows.iter().map(|row| line(&|column| row[column].clone())).collect();
    line(&|column| heads[column].into()) + &line(&|_| "---".into()) + &body
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Links to those headings.
fn contents(headings: impl IntoIterator<Item = String>) -> String {
    headings.into_iter().map(|heading| link(&heading)).collect::<Vec<_>>().join(" · ")
}

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", crate::manual::anchor(heading))
}

#[test]
fn of_the_commands_is_their_help() {
    keep_current("commands.md", &commands::page());
}

#[test]
fn of_the_rules_is_the_rulebook() {
    keep_current("rulebook.md", &rulebook::page());
}

#[test]
fn of_scenarios_is_their_types() {
    keep_current("scenarios.md", &types::scenarios());
}

#[test]
fn of_wars_is_their_types() {
    keep_current("wars.md", &types::wars());
}

#[test]
fn of_interventions_is_their_type() {
    keep_current("interventions.md", &types::interventions());
}
