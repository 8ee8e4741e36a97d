//! The umpire settles who falls, so that no test depends on the dice.

use std::sync::Arc;

use super::*;
use crate::{
    journal::{
        Event, EventId, What,
        event::TownFate,
        politics::{Affair, Business, Downfall},
    },
    recording::migrate::{load, read},
    rules::{Minutes, Point, decision::Test, dice::TwoDice, ratings::Skill},
    scenario::{
        cast::SideId,
        check::survey,
        deploy,
        register::Loss,
        roster::{self, write},
        save::to_text,
        unit::Unit,
        written::Place,
    },
    umpire::{Moment, Run, complete, request::understand},
};

/// The two sides are too far apart to meet.
const HEATH: &str = r#"(
    title: "The Heath", lasts: "1h", map: (size: (20000, 6000)),
    sides: [
        (name: "France", aim: Hold((1000, 3000)), officers: [
            (name: "Ash", rank: "Emperor", sovereign: true, at: (1000, 3000), chief_of_staff: (name: "Quill", command: 9)),
            (name: "Birch", superior: "ash", at: (1500, 3300), units: [(name: "1st Foot", men: 1600, count: 2)]),
            (name: "Cedar", superior: "ash", at: (1500, 2700), units: [(name: "2nd Foot", men: 800)]),
        ]),
        (name: "Blue", aim: Hold((19000, 3000)), officers: [(name: "Fir", at: (19000, 3000), units: [(name: "1st Foot", men: 900)])]),
    ],
    plans: [(name: "left", orders: [(to: "Birch", steps: [(task: March, at: (3000, 3000), when: InPlace("cedar"))])])],
)"#;

fn scenario(text: &str) -> Scenario {
    read("next.ron", text).unwrap().scenario
}

fn played(text: &str, done: &[&str]) -> Recording {
    let mut recording = complete(Run::new(&Arc::new(read("game.ron", text).unwrap()), 1).record());
    for (request, minute) in done.iter().zip((1..).step_by(5).map(Minutes::new)) {
        let (archive, intervention) = (recording.archive(), understand(request, &recording, minute).unwrap());
        let (checkpoint, recorder) = Moment::of(&archive, minute).unwrap().intervene(&[intervention]).unwrap().branch();
        recording.cut(checkpoint);
        recording = complete((recording, recorder));
    }
    recording
}

/// As it is read back from its file, with its remarks.
fn sequel(recording: &Recording, mut next: Scenario) -> (Scenario, String) {
    let remarks = carry_over(recording, &mut next).unwrap();
    (scenario(&to_text(&next).unwrap()), remarks.join("\n"))
}

/// Each of the first side as `id<superior`.
fn chain_of_command(scenario: &Scenario) -> Vec<String> {
    scenario.sides[0]
        .officers
        .iter()
        .map(|officer| format!("{}<{}", officer.id, officer.superior.clone().unwrap_or_default()))
        .collect()
}

fn units(scenario: &Scenario, side: usize) -> Vec<&Unit> {
    scenario.sides[side].officers.iter().flat_map(|officer| &officer.units).collect()
}

fn add_event(recording: &mut Recording, at: Point, what: What) {
    let (id, minute) = (EventId(recording.journal.events.len() as u32), recording.journal.until);
    recording.journal.events.push(Event { id, minute, cause: None, at, what });
}

#[test]
fn each_man_keeps_his_id_in_his_new_post_and_the_colonel_has_a_name_and_a_character() {
    let (next, remarks) = sequel(&played(HEATH, &[r#"Kill("ash")"#]), scenario(HEATH));
    let [chief, colonel, _] = &next.sides[0].officers[..] else { panic!() };
    assert_eq!(chain_of_command(&next), ["birch<".into(), format!("{}<birch", colonel.id), "cedar<birch".into()]);
    assert_eq!((&chief.name[..], &chief.rank, chief.sovereign, &remarks[..]), ("Birch", &None, false, ""));
    assert!(include_str!("../../../assets/surnames.ron").contains(&colonel.name) && colonel.id == slug(&colonel.name));
    assert!(Skill::SCODIT.iter().any(|skill| colonel.ratings.0[skill] != colonel.ratings.0[&Skill::Strategy]));
    assert_eq!(next.plans[0].orders[0].to, colonel.id);
    let ash = next.register.men.iter().find(|man| man.id == "ash").unwrap();
    assert_eq!((ash.lost, &ash.story[0][..]), (Some(Loss::Killed), "The Heath: Emperor Ash was killed."));
}

#[test]
fn the_dead_of_one_game_are_still_dead_two_games_later() {
    let (second, _) = sequel(&played(HEATH, &[r#"Kill("ash")"#]), scenario(HEATH));
    let first_colonel = second.sides[0].officers[1].id.clone();
    let (third, _) = sequel(&played(&to_text(&second).unwrap(), &[r#"Kill("birch")"#]), scenario(HEATH));
    let ids: Vec<_> = third.sides[0].officers.iter().map(|officer| officer.id.as_str()).collect();
    assert!(ids[0] == first_colonel && !ids.contains(&"ash") && !ids.contains(&"birch"), "{ids:?}");
}

#[test]
fn a_chief_of_staff_who_takes_command_is_not_at_his_desk_too() {
    let (next, _) = sequel(&played(HEATH, &[r#"Replace("ash", "ash/staff")"#]), scenario(HEATH));
    let chief = &next.sides[0].officers[0];
    assert_eq!((&chief.id[..], &chief.chief_of_staff, chief.ratings.0[&Skill::Command]), ("quill", &None, 9));
}

#[test]
fn a_regiment_is_known_under_another_officer_or_name_and_after_a_game_that_it_sat_out() {
    let game = played(HEATH, &[r#"Reinforce("cedar", 100)"#]);
    let men = |scenario: &Scenario| Vec::from_iter(units(scenario, 0).iter().map(|unit| unit.men));
    assert_eq!(men(&sequel(&game, scenario(&HEATH.replace("Cedar", "Dale").replace("cedar", "dale"))).0), [1600, 900]);
    let renamed = HEATH.replace(r#"name: "2nd Foot""#, r#"id: "cedar/2nd-foot", name: "Guards""#);
    assert_eq!(men(&sequel(&game, scenario(&renamed)).0), [1600, 900]);
    let (second, remarks) = sequel(&game, scenario(&HEATH.replace(r#"(name: "2nd Foot", men: 800)"#, "")));
    assert!(remarks.contains("does not list 2nd Foot"), "{remarks}");
    assert_eq!(men(&sequel(&played(&to_text(&second).unwrap(), &[]), scenario(HEATH)).0), [1600, 900]);
}

#[test]
fn other_units_under_the_same_officer_bear_his_losses_and_fresh_troops_do_not() {
    let close = HEATH.replace("19000", "2600");
    let game = played(
        &close,
        &[
            r#"Tabletop(at: (1800, 3000), winner: "France", by_command: {"birch": 400, "cedar": 80, "fir": 90}, lasted: "1h")"#,
        ],
    );
    let next = close.replace(
        r#"(name: "1st Foot", men: 1600, count: 2)"#,
        r#"(name: "Left", men: 1000), (name: "Right", men: 1000)"#,
    );
    let (next, remarks) =
        sequel(&game, scenario(&next.replace("men: 800)", r#"men: 800), (name: "Recruits", men: 500)"#)));
    assert_eq!(Vec::from_iter(units(&next, 0).iter().map(|unit| unit.men)), [800, 800, 720, 500]);
    assert!(remarks.contains("share the loss of 400 men") && units(&next, 1)[0].men == 810, "{remarks}");
}

#[test]
fn exported_survivors_read_back_under_the_same_superiors_and_into_the_same_posts() {
    let text = HEATH.replace(r#"name: "Birch","#, r#"name: "Birch", reserve: true,"#);
    let ended = survivors(&played(&text, &[r#"Kill("ash")"#])).unwrap();
    let book = roster::book(&write::csv(&write::armies_of(&ended)).unwrap()).unwrap();
    let (armies, mut again) = (roster::read(&book, &Default::default(), None).unwrap().armies, scenario(&text));
    deploy::enlist(&mut again, &[(0, &armies[0]), (1, &armies[1])]);
    assert_eq!(chain_of_command(&again), chain_of_command(&ended));
    assert_eq!(Vec::from_iter(again.sides[0].officers.iter().map(|officer| officer.reserve)), [false, true, false]);
    assert_eq!(again.plans[0].orders[0].to, again.sides[0].officers[1].id);
}

#[test]
fn a_dead_captains_ship_goes_to_her_lieutenant() {
    let fleets = r#"(
        title: "Off the Point", kind: Naval, lasts: "30m", wind: (from: 0, knots: 12), map: (size: (30000, 20000)),
        sides: [
            (name: "Britain", aim: Reach((10000, 2000)), officers: [(name: "Ash", at: (5000, 15000), units: [
                (name: "Heron", men: 600, guns: 74, captain: (name: "Birch")), (name: "Plover", men: 600, guns: 74, captain: (name: "Quill"))])]),
            (name: "Blue", aim: Bar((10000, 2000)), officers: [(name: "Fir", at: (25000, 6000), units: [(name: "Otter", men: 600, guns: 74)])]),
        ],
    )"#;
    let game = played(fleets, &[r#"Kill("Quill")"#]);
    let (next, _) = sequel(&game, scenario(fleets));
    let captains = Vec::from_iter(units(&next, 0).iter().map(|ship| ship.captain.as_ref().unwrap().name.as_str()));
    assert_eq!(captains, ["Birch", game.cast[game.cast.units[1].mate.unwrap()].short_name()]);
    assert_eq!(units(&next, 1)[0].captain.as_ref().unwrap().name, game.cast[game.cast.units[2].colonel].short_name());
}

#[test]
fn a_dead_figure_is_gone_from_whatever_band_lists_him() {
    let text = to_text(&load("market-town-1356").unwrap().scenario).unwrap();
    let mut next = scenario(&text);
    let leader = next.sides[0].officers[0].name.clone();
    let dead = next.sides[0].officers[0].units.pop().unwrap();
    next.sides[0].officers[1].units.push(dead.clone());
    let (next, _) = sequel(&played(&text, &[&format!("Kill({:?})", dead.name)]), next);
    assert!(
        leader != dead.name && units(&next, 0).iter().all(|figure| figure.name != dead.name && !figure.past.is_empty())
    );
}

#[test]
fn an_assassinated_head_of_state_does_not_return() {
    let text = to_text(&load("heinburg-1806").unwrap().scenario).unwrap();
    let (mut game, head) =
        (played(&text.replace("lasts: \"", "lasts: \"1h\", //"), &[]), scenario(&text).governments[0].head.clone());
    let test = Test { skill: Skill::Sincerity, rating: 2, modifiers: Vec::new() };
    let business = Business::Falls { how: Downfall::Assassin, test, dice: TwoDice(6, 6) };
    add_event(&mut game, Point::ZERO, What::Politics(Box::new(Affair { government: 0, head: head.clone(), business })));
    let government = sequel(&game, scenario(&text)).0.governments.remove(0);
    assert!(government.head != head && !government.politicians.contains(&head));
}

#[test]
fn a_taken_fortress_is_the_takers_depot() {
    let war = crate::scenario::generate::campaign(7);
    let fortress = war.sides[1].officers.iter().find_map(|officer| officer.governs.clone()).unwrap().place;
    let brief = Scenario { lasts: crate::scenario::written::Span(Minutes::HOUR), ..war.clone() };
    let mut game = played(&to_text(&brief).unwrap(), &[]);
    add_event(&mut game, fortress.on(&war.map).unwrap(), What::Town { side: SideId(0), fortune: TownFate::Taken });
    let (next, _) = sequel(&game, scenario(&to_text(&war).unwrap()));
    let has = |side: usize, place: &Place| next.sides[side].depots.contains(place);
    assert!(
        has(0, &fortress)
            && !has(1, &fortress)
            && next.sides[1].officers.iter().all(|officer| officer.governs.is_none())
    );
}

#[test]
fn the_games_of_earlier_releases_have_sound_sequels_with_no_nameless_man() {
    for (format, kind) in
        [1, 2, 3].into_iter().flat_map(|format| ["battle", "campaign", "skirmish", "naval"].map(|kind| (format, kind)))
    {
        let next = survivors(&Recording::open(format!("tests/kept/{format}/{kind}.scodit").as_ref()).unwrap()).unwrap();
        let officers = next.sides.iter().flat_map(|side| &side.officers);
        let captains =
            officers.clone().flat_map(|officer| &officer.units).filter_map(|unit| Some(&unit.captain.as_ref()?.name));
        assert!(officers.map(|officer| &officer.name).chain(captains).all(|name| !name.starts_with("the ")), "{kind}");
        let problems = survey(next, None).1;
        assert!(
            problems.iter().all(|problem| problem.message.ends_with("has no units")),
            "{kind}: {}",
            problems[0].message
        );
    }
}

#[test]
fn a_victory_seasons_a_green_officer_makes_his_chiefs_name_and_gives_his_regiments_an_honour() {
    let text =
        HEATH.replace("19000", "2600").replace(r#"name: "Birch","#, r#"name: "Birch", background: [inexperienced],"#);
    let game = played(
        &text,
        &[r#"Tabletop(at: (1800, 3000), winner: "France", by_command: {"birch": 400, "fir": 700}, lasted: "1h")"#],
    );
    let (next, _) = sequel(&game, scenario(&text));
    let life = |id: &str| next.register.men.iter().find(|man| man.id == id).unwrap().life.clone().unwrap();
    let before = |index: usize| crate::scenario::life::ability(&game.cast.officers[index].ratings);
    assert!(life("ash").reputation > before(0) && life("fir").reputation < before(3));
    let birch = &next.sides[0].officers[1];
    assert!(birch.background.is_empty() && !life("birch").inexperienced);
    assert!(Skill::all().any(|skill| birch.ratings.0[&skill] > game.cast.officers[1].ratings[skill]));
    let honoured = Vec::from_iter(next.register.units.iter().filter(|unit| !unit.honours.is_empty()));
    assert_eq!(Vec::from_iter(honoured.iter().map(|unit| unit.id.as_str())), ["birch/1st-foot", "cedar/2nd-foot"]);
    assert!(honoured[0].honours[0].starts_with("The Heath 1"));
}
