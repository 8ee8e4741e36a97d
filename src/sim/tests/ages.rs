//! Each capability, handed a situation.

use super::{
    marching::{send, units, unthinking},
    *,
};
use crate::{
    journal::{event::Misdeed, mission::Task},
    recording::migrate::{load, read},
    report::chronicle::chronicle,
    rules::{
        combat::{Fighter, Footing, fire, is_a_push, melee_chance, melee_weight, push_ends},
        troops::Ground,
    },
    scenario::period::PERIODS,
    umpire::{Run, complete},
};

/// Two bodies of troops face to face, so many metres apart, whose officers are kept from thinking.
fn meeting(period: &str, [west, east]: [&str; 2], apart: u32) -> Sim {
    let body = |name: &str, x: u32, facing: u32, units: &str| {
        [format!(
            r#"(id: "{name}", name: "{name}", at: ({x}, 2000), facing: {facing}, ratings: "C2 B7", units: [({units})])"#
        )]
    };
    // Nobody runs before he is reached, and whoever is beaten runs.
    let rules = r#"{"modifiers.army_giving_way": 0, "combat.breaks": 1.0}"#;
    let calendar = format!(r#"lasts: "12h", period: "{period}", house_rules: {rules}"#);
    unthinking(&calendar, "", &body("a", 8000, 90, west), &body("x", 8000 + apart, 270, east))
}

/// Five hundred of each type, in line on open ground, and the rules of their period.
fn fighters<const N: usize>(period: &str, types: [&str; N]) -> (Rulebook, [Fighter; N]) {
    let rules = meeting(period, ["men: 500"; 2], 3000).world.resource::<Game>().rules().clone();
    let fighters = types.map(|name| Fighter::fresh(rules.troops[name]));
    (rules, fighters)
}

fn charge(rules: &Rulebook, attacker: &Fighter, defender: &Fighter, in_flank: bool) -> f32 {
    let going_in = Footing { charging: true, in_enemys_flank: in_flank, ..Footing::default() };
    let standing = Footing { is_outflanked: in_flank, ..Footing::default() };
    melee_chance(melee_weight(rules, attacker, going_in, defender), melee_weight(rules, defender, standing, attacker))
}

#[test]
fn pikes_stop_knights_from_the_front_only_and_crossbowmen_do_not() {
    let (rules, [knights, pikes, crossbows]) = fighters("medieval", ["knights", "pikemen", "crossbowmen"]);
    assert!(charge(&rules, &knights, &pikes, false) < 0.25);
    assert!(charge(&rules, &knights, &pikes, true) > 0.75);
    assert!(charge(&rules, &knights, &crossbows, false) > 0.75);
}

#[test]
fn armour_stops_arrows_better_than_bullets_and_a_shield_only_from_the_front() {
    let types = ["longbowmen", "handgunners", "men_at_arms", "levy", "shield_wall"];
    let (rules, [bows, guns, plate, levy, wall]) = fighters("medieval", types);
    let through = |firer, target, enfilade| {
        fire(&rules, firer, target, 60.0, enfilade) / fire(&rules, firer, &levy, 60.0, enfilade)
    };
    assert!(through(&bows, &plate, false) < 0.4 && through(&guns, &plate, false) > 0.8);
    assert!(through(&bows, &wall, false) < 0.8 * through(&bows, &wall, true));
    assert!(bows.range(&rules) > guns.range(&rules));
}

#[test]
fn a_phalanx_beats_swords_on_the_flat_and_loses_to_them_in_a_wood() {
    let (rules, [phalanx, legion]) = fighters("ancient", ["phalangites", "legionaries"]);
    let on = |ground| {
        let [phalanx, legion] = [phalanx, legion].map(|unit| Fighter { ground, ..unit });
        charge(&rules, &phalanx, &legion, false) - charge(&rules, &legion, &phalanx, false)
    };
    assert!(on(Ground::Open) > 0.0 && on(Ground::Wood) < 0.0);
}

#[test]
fn horses_will_not_face_elephants() {
    let (rules, [horse, elephants]) = fighters("ancient", ["companions", "elephants"]);
    assert!(charge(&rules, &horse, &elephants, false) < 0.25);
}

#[test]
fn a_push_is_long_between_equals_and_there_is_none_in_flank_or_with_horse() {
    let (rules, [foot, horse]) = fighters("ancient", ["hoplites", "horsemen"]);
    assert_eq!(
        [(&foot, false), (&foot, true), (&horse, false)].map(|(it, flank)| is_a_push(it, &foot, flank)),
        [true, false, false]
    );
    assert!(push_ends(&rules, 0.5) < 0.1 && push_ends(&rules, 0.95) > 3.0 * push_ends(&rules, 0.5));
}

#[test]
fn swordsmen_go_in_without_shooting_and_few_die_until_one_side_runs() {
    let legion = r#"troops: "legionaries", men: 1000, morale: 10"#;
    let mut sim = meeting("ancient", [legion; 2], 400);
    send(&mut sim, 0, Task::Attack, (8600, 2000));
    send(&mut sim, 1, Task::Hold, (8400, 2000));
    let mut pushed = 0;
    while sim.now() < Minutes::HOUR * 4 && !run_for(&mut sim, 1).iter().any(|it| matches!(it.what, What::Melee { .. }))
    {
        let all = [units(&sim, 0), units(&sim, 1)].concat();
        assert!(all.iter().all(|unit| !matches!(unit.activity, Activity::Fire(_)) && unit.fighter.men > 850));
        pushed += u32::from(all.iter().any(|unit| unit.fighter.men < 1000));
    }
    assert!(pushed > 0 && sim.now() < Minutes::HOUR * 4, "{pushed} by {}", sim.now());
}

#[test]
fn javelinmen_throw_and_give_way() {
    let mut sim = meeting("ancient", [r#"troops: "hoplites", men: 1000"#, r#"troops: "javelinmen", men: 500"#], 400);
    send(&mut sim, 0, Task::Attack, (9000, 2000));
    let did = Vec::from_iter((0..40).map(|_| {
        sim.step();
        units(&sim, 1)[0].activity
    }));
    assert!(did.iter().any(|it| matches!(it, Activity::Fire(_))), "{did:?}");
    assert!(did.iter().any(|it| matches!(it, Activity::GiveGround(_))), "{did:?}");
}

#[test]
fn horse_that_loot_chase_off_the_field_and_others_do_not() {
    let chases = |troops: &str| {
        let west = format!(r#"troops: "{troops}", men: 3600, count: 6, training: 1, morale: 10"#);
        let mut sim = meeting("pike-and-shot", [&west, r#"troops: "horse", men: 1200, count: 6, morale: 9"#], 500);
        send(&mut sim, 0, Task::Attack, (9000, 2000));
        run_for(&mut sim, 60).iter().any(|it| matches!(it.what, What::Misconduct { deed: Misdeed::ChasesOff, .. }))
    };
    assert_eq!(["cavaliers", "ironsides"].map(chases), [true, false]);
}

#[test]
fn each_period_has_years_of_its_own() {
    assert!(PERIODS.windows(2).all(|pair| pair[0].years.1 < pair[1].years.0));
}

#[test]
fn nobody_at_cannae_has_a_gun_or_a_watch() {
    let recording = complete(Run::new(&Arc::new(load("cannae-216bc").unwrap()), 1).record());
    let paper = chronicle(&recording);
    let texts = paper.blocks.iter().filter_map(|block| match block {
        crate::report::paper::Passage::Text(text) => Some(text),
        _ => None,
    });
    for word in texts.flat_map(|text| text.split([' ', ',', '.', ';'])) {
        let is_a_time = word.split_once(':').is_some_and(|(_, minutes)| minutes.parse::<u8>().is_ok());
        assert!(
            !is_a_time && !["guns", "battery", "brigade", "aide-de-camp", "powder", "bayonet"].contains(&word),
            "{word}"
        );
    }
}

#[test]
fn the_manuals_own_period_works_as_written() {
    let folder = tempfile::tempdir().unwrap();
    for example in include_str!("../../../docs/ages.md").split("```ron\n// ").skip(1) {
        let (name, text) = example.split("```").next().unwrap().split_once('\n').unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let file = folder.path().join("river.ron");
    let setting = read(&file.to_string_lossy(), &std::fs::read_to_string(&file).unwrap()).unwrap();
    assert_eq!(setting.rules.age.say("The army's brigade, and its guns."), "The clan's sonae, and its bombards.");
    let mut sim = begin(&Arc::new(setting), 1);
    sim.step();
    assert_eq!(units(&sim, 0)[0].fighter.troops.weapon, crate::rules::troops::HandWeapon::Pike);
}
