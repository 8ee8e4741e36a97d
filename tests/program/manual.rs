//! The manual's examples and links work.

use std::fs;

use super::{Desk, repository};

const OWN_WARS: &str = include_str!("../../docs/own-wars.md");

/// What a link to this heading ends in.
pub fn anchor(heading: &str) -> String {
    heading.trim().to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}

fn examples(page: &str, language: &str) -> Vec<String> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_scenario_in_it_is_sound() {
    let (desk, examples) = (Desk::new(), examples(OWN_WARS, "ron"));
    assert_eq!(examples.len(), 3);
    for example in examples {
        // One is only a plan, for Waterloo.
        let text = if example.starts_with("plans:") {
            let waterloo = include_str!("../../assets/scenarios/waterloo-1815.ron");
            waterloo.replacen("plans: [", example.trim_end().strip_suffix("],").unwrap(), 1)
        } else {
            example
        };
        desk.write("example.ron", text);
        assert!(desk.says("check example.ron").contains("is sound"));
    }
}

#[test]
fn the_tutorial_leads_to_a_battle() {
    let desk = Desk::new();
    desk.write("vale.ron", &examples(OWN_WARS, "ron")[1]);
    desk.write("roster.csv", include_str!("../../assets/roster.csv"));
    desk.says("roster roster.csv --into vale.ron -o war.ron");
    assert!(desk.says("check war.ron").contains("Aurania with 10,416 men, Borland with 9,388 men"));
    let fought = (1..=6).filter(|seed| desk.says(&format!("run war.ron --seed {seed}")).contains("Battle is joined"));
    assert!(fought.count() >= 4);
}

#[test]
fn its_roster_reads_as_it_says() {
    let desk = Desk::new();
    desk.write("army.csv", &examples(OWN_WARS, "csv")[0]);
    let army = &desk.json("roster army.csv")["sides"][0];
    assert_eq!(army["men"], 3500 + 8 * 18);
    assert_eq!([&army["officers"][0]["ratings"]["offence"], &army["officers"][1]["units"][0]["count"]], [9, 4]);
}

#[test]
fn every_field_that_is_written_is_in_the_reference() {
    let (desk, page) = (Desk::with_kept_files(), include_str!("../../docs/reference/scenarios.md"));
    for kind in ["battle", "campaign", "skirmish", "naval"] {
        let text = desk.says(&format!("new sequel {kind}.scodit {kind}.ron"));
        let bare: String = text.split('"').step_by(2).collect();
        for field in
            bare.split_whitespace().filter_map(|word| word.trim_start_matches(['(', '[', '{']).strip_suffix(':'))
        {
            assert!(page.contains(field), "`{field}`");
        }
    }
}

#[test]
fn its_links_lead_somewhere() {
    let files = ["", "docs", "docs/reference"].into_iter().flat_map(|at| fs::read_dir(repository().join(at)).unwrap());
    for page in files.map(|file| file.unwrap().path()).filter(|file| file.extension().is_some_and(|end| end == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == part)
            };
            let found =
                if part.is_empty() { target.exists() } else { fs::read_to_string(target).is_ok_and(has_heading) };
            assert!(found, "{} links to {link}", page.display());
        }
    }
}

#[test]
fn shells_are_given_completions() {
    assert!(Desk::new().says("completions bash").contains("--turning-points"));
}

#[test]
fn the_notices_name_the_crates_that_are_locked() {
    let (notices, lock) =
        (include_str!("../../assets/notices.txt"), include_str!("../../Cargo.lock").replace('\r', ""));
    let manifest =
        include_str!("../../Cargo.toml").split("[dependencies]").nth(1).unwrap().split("\n[").next().unwrap();
    let names: Vec<_> = manifest.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert!(names.len() > 30);
    for name in names {
        let entry = format!("name = \"{name}\"\nversion = \"");
        let mut versions = lock.split(&entry).skip(1).filter_map(|rest| rest.split('"').next());
        assert!(versions.any(|version| notices.contains(&format!(" {name} {version}"))), "{name}: run .ci/notices");
    }
}
