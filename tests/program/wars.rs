//! Wars of many years, at the command line.

use super::Desk;

/// The manual's example, and a recording of it.
fn recorded() -> Desk {
    let (desk, page) = (Desk::new(), include_str!("../../docs/wars.md").replace('\r', ""));
    desk.write("war.ron", page.split("```ron\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap());
    desk.says("run war.ron --record war.scodit --events run.jsonl");
    desk
}

#[test]
fn running_replaying_branching_and_odds_give_one_history() {
    let desk = recorded();
    let result = desk.json("run war.ron");
    assert_eq!(desk.json("replay war.scodit --events replay.jsonl"), result);
    assert_eq!(desk.read("run.jsonl"), desk.read("replay.jsonl"));
    assert_eq!(desk.json("branch war.scodit --at 100d"), result);
    assert_eq!(desk.json("odds war.ron --seeds 1..2")["runs"][0], result);
    assert_eq!(result["powers"][0]["provinces"][0], 2);

    let campaign = desk.events("run.jsonl").into_iter().find(|event| event["kind"] == "campaign").unwrap();
    let (chief, at) = (campaign["commanders"][0].as_str().unwrap(), campaign["from_minute"].as_u64().unwrap() + 60);
    let changed = desk.json(&format!(r#"branch war.scodit --at {at}m --do Kill("{chief}") --record other.scodit"#));
    assert_ne!(changed["digest"], result["digest"]);
    assert!(desk.says(&format!("explain other.scodit {chief}")).contains("was killed"));
    assert!(
        desk.says(r#"branch war.scodit --at 0m --do Peace("borland")"#)
            .contains("The umpire ruled that borland should make peace")
    );
    desk.refuses(r#"branch war.scodit --at 0m --do Peace("Borlund")"#, &["did you mean"]);

    let folder = desk.0.path().join("war-campaigns");
    let kept = folder.read_dir().unwrap().next().unwrap().unwrap().file_name();
    assert!(desk.says(&format!("check war-campaigns/{}", kept.to_string_lossy())).contains("A sound recording"));
}

#[test]
fn it_is_explained_written_up_and_filmed() {
    let desk = recorded();
    assert!(desk.says("explain war.scodit aurania").contains("He threw"));
    desk.says("chronicle war.scodit -o war.html");
    assert!(desk.text("war.html").contains("Spring 1740: Aurania Declares War on Borland"));
    desk.says("film war.scodit -o war.gif --length 10s");
    assert!(desk.read("war.gif").starts_with(b"GIF89a"));
    desk.refuses("tabletop war.scodit --at 1d -o sheet.html", &["is a whole war"]);
    desk.write("cut.scodit", &desk.read("war.scodit")[..2000]);
    desk.refuses("replay cut.scodit", &["cut short"]);
}

#[test]
fn a_slip_in_its_file_is_told_with_its_line() {
    let desk = recorded();
    desk.write("slip.ron", desk.text("war.ron").replacen("fortress:", "fortres:", 1));
    desk.refuses("check slip.ron", &["fortres", "line "]);
}

#[test]
fn a_roster_gives_each_power_its_army() {
    let desk = recorded();
    desk.write("roster.csv", include_str!("../../assets/roster.csv"));
    desk.says("roster roster.csv --into war.ron -o armed.ron");
    assert!(desk.text("armed.ron").contains("regiments:") && desk.says("check armed.ron").contains("is sound"));
}

#[test]
fn real_ground_and_a_year_give_the_nations_that_were_there() {
    let desk = Desk::new();
    let war = desk.says("new war --near 45.43,10.98 --year 1740 --powers 3 --size 220x160km");
    assert!(war.contains(r#"name: "Venice""#) && war.contains(r#"name: "Austria""#));
    let campaign = desk.says("new campaign --near 45.43,10.98 --year 1740");
    assert!(campaign.contains(r#"name: "Venice""#) && campaign.contains("1740-") && !campaign.contains("Westmark"));
}

#[test]
fn the_built_in_wars_are_sound() {
    let desk = Desk::new();
    let wars = desk.json("list --wars");
    assert_eq!(wars.as_array().unwrap().len(), 2);
    for name in wars.as_array().unwrap().iter().map(|war| war["name"].as_str().unwrap()) {
        assert!(desk.says(&format!("check {name}")).contains("is sound"));
    }
}
