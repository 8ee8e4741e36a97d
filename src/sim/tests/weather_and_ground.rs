//! Fog, rain and mud, and marshes, sunken roads and escarpments, from the file to the field.

use std::sync::Arc;

use super::{army, begin, generated, resume, run_for};
use crate::{
    journal::{Event, Intervention, What},
    recording::migrate::{load, read},
    rules::{Point, Rulebook, troops::Ground},
    scenario::{Setting, cast::SideId, check::survey, format::Scenario, save::to_text, syntax::parse},
    sim::{
        Sim,
        world::{Clock, Game, Placement},
    },
};

/// Two brigades that stand 1,500 m apart on a plain.
fn text(fields: &str, features: &str) -> String {
    format!(
        r#"(format: 2, name: "plain", starts: "1806-10-14 06:00", lasts: "10h", {fields}
        map: (size: (6000, 4000), relief: Flat, {features}),
        sides: [
            (name: "A", aim: Hold((2000, 2000)), officers: [
                (name: "Ax", ratings: "S7 C7 O2 D12 I7 T7", at: (2000, 2000), facing: 90, units: [(men: 900)])]),
            (name: "B", aim: Hold((3500, 2000)), officers: [
                (name: "Bow", ratings: "S7 C7 O2 D12 I7 T7", at: (3500, 2000), facing: 270, units: [(men: 900)])]),
        ])"#
    )
}

fn plain(fields: &str) -> Sim {
    let setting: Arc<Setting> = Arc::new(read("plain.ron", &text(fields, "")).unwrap());
    begin(&setting, 1)
}

fn clock(sim: &Sim) -> &Clock {
    sim.world.resource::<Clock>()
}

fn sight(sim: &Sim) -> f32 {
    clock(sim).sight(Rulebook::standard()).round()
}

fn skies(events: Vec<Event>) -> Vec<(u32, What)> {
    let skies = events.into_iter().filter(|event| matches!(event.what, What::Fog { .. } | What::Weather { .. }));
    skies.map(|event| (event.minute.whole(), event.what)).collect()
}

fn knows_of_the_enemy(sim: &Sim) -> bool {
    let cast = &sim.world.resource::<Game>().cast;
    let chief = cast.armies(SideId(0)).next().unwrap();
    sim.beliefs(chief).iter().any(|glimpse| cast[glimpse.of].side == SideId(1))
}

#[test]
fn fog_hides_the_enemy_until_it_thins() {
    let (mut clear, mut sim) = (plain(""), plain(r#"weather: (fog: "1h"),"#));
    assert_eq!([sight(&clear), sight(&sim), sight(&plain("weather: (rain: true),"))], [3500.0, 200.0, 2275.0]);
    assert_eq!(skies(run_for(&mut clear, 10)), []);
    assert_eq!(skies(run_for(&mut sim, 10)), [(1, What::Fog { lifted: false })]);
    assert!(knows_of_the_enemy(&clear) && !knows_of_the_enemy(&sim));
    run_for(&mut sim, 20);
    let mut sim = resume(&sim, sim.checkpoint());
    assert_eq!(sight(&sim), 837.0);
    assert_eq!(skies(run_for(&mut sim, 40)), [(60, What::Fog { lifted: true })]);
    assert!(sight(&sim) == 3500.0 && knows_of_the_enemy(&sim));
}

#[test]
fn in_a_battle_mud_dries_unless_it_rains() {
    let (mut dry, mut wet) = (plain("weather: (mud: true),"), plain("weather: (rain: true, mud: true),"));
    assert_eq!(skies(run_for(&mut dry, 60)), [(1, What::Weather { rain: false, mud: true })]);
    assert_eq!(skies(run_for(&mut wet, 60)), [(1, What::Weather { rain: true, mud: true })]);
    assert!((clock(&dry).mud - 0.875).abs() < 1e-3 && clock(&wet).mud == 1.0);
    dry.world.resource_mut::<Clock>().mud = 0.505;
    assert_eq!(skies(run_for(&mut dry, 5)), [(63, What::Weather { rain: false, mud: false })]);
}

#[test]
fn a_campaign_keeps_its_opening_weather_for_the_first_day() {
    let mut sim = plain(r#"theatre: (rain: 0), weather: (fog: "20m", rain: true, mud: true),"#);
    let (fog, rain) = (|lifted| What::Fog { lifted }, What::Weather { rain: true, mud: true });
    assert_eq!(skies(run_for(&mut sim, 30)), [(1, rain), (1, fog(false)), (20, fog(true))]);
    assert_eq!((clock(&sim).rain, clock(&sim).mud), (true, 1.0));
}

#[test]
fn the_umpire_can_bring_rain_to_a_battle_and_fair_weather_lifts_its_fog() {
    let mut sim = plain(r#"weather: (fog: "5h"),"#);
    run_for(&mut sim, 10);
    sim.intervene(&Intervention::Weather { rain: false, mud: false }).unwrap();
    assert_eq!(skies(sim.take_events()), [(10, What::Fog { lifted: true })]);
    assert_eq!((skies(run_for(&mut sim, 10)), sight(&sim)), (Vec::new(), 3500.0));
    sim.intervene(&Intervention::Weather { rain: true, mud: false }).unwrap();
    assert_eq!(sight(&sim), 2275.0);
}

#[test]
fn weather_and_obstacles_are_saved_and_their_faults_named() {
    let features = r#"marshes: [(outline: [(100, 100), (900, 100), (500, 800)])],
        sunken_roads: [(name: "Hollow", through: [(1000, 3000), (2000, 3200)])],
        escarpments: [(through: [(5000, 500), (5000, 3000)])]"#;
    let scenario: Scenario = parse(&text(r#"weather: (fog: "2h", mud: true),"#, features)).unwrap();
    assert_eq!(parse(&to_text(&scenario).unwrap()), Ok(scenario.clone()));
    assert!(scenario.map.escarpments[0].height.0 == 20.0 && survey(scenario, None).1.is_empty());
    for (fields, features, fault) in [
        (r#"weather: (fog: "4d"),"#, "", "from a minute to three days"),
        ("kind: Naval, weather: (rain: true),", "", "`weather` has no place"),
        ("", "marshes: [(outline: [(1, 1), (9, 9)])]", "one of the marshes needs 3 points"),
        ("", "sunken_roads: [(through: [(1, 1)])]", "one of the sunken_roads needs 2 points"),
        ("", "escarpments: [(through: [(1, 1), (900, 1)], height: -20)]", "an escarpment must be 5 to 200 m high"),
        ("", r#"escarpments: [(name: "Edge", through: [(1, 1), (1, 1)])]"#, "`Edge` has all its points in one place"),
    ] {
        let (_, problems) = survey(parse(&text(fields, features)).unwrap(), None);
        assert!(problems.iter().any(|problem| problem.message.contains(fault)), "{fault}");
    }
}

#[test]
fn generated_obstacles_are_occasional_and_under_nobody() {
    let mut counts = [0; 3];
    for seed in 0..90 {
        let setting = generated(seed, [army(6000 + seed as u32 % 5 * 9000); 2]);
        let (map, mut sim) = (&setting.scenario.map, begin(&setting, seed));
        for (count, found) in counts.iter_mut().zip([map.marshes.len(), map.sunken_roads.len(), map.escarpments.len()])
        {
            *count += found;
        }
        for placement in sim.world.query::<&Placement>().iter(&sim.world) {
            let ground = setting.terrain.ground(placement.at);
            assert!(!ground.is_shunned() && ground != Ground::SunkenRoad, "seed {seed}, {}", placement.at);
        }
    }
    assert!(counts.iter().all(|count| (4..=25).contains(count)), "{counts:?}");
}

#[test]
fn waterloo_has_its_mud_and_its_sunken_road() {
    let waterloo = Arc::new(load("waterloo-1815").unwrap());
    let ground = [(4200.0, 4150.0), (5100.0, 4430.0)].map(|at| waterloo.terrain.ground(Point::from(at)));
    assert_eq!(ground, [Ground::SunkenRoad, Ground::Open]);
    assert_eq!(clock(&begin(&waterloo, 1)).weather(), (false, true));
}
