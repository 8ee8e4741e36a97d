//! Roads, ground and reach. Brigades are handed their missions, and their officers are kept from thinking.

use super::{soak_checks::SoakChecks, *};
use crate::{
    journal::{
        Intervention,
        event::{BridgeWork, TownFate},
        intervention::TableResult,
        mission::Mission,
    },
    recording::migrate::read,
    rules::troops::Formation,
    scenario::cast::{CommandId, OfficerId},
    sim::world::{
        Action, Block, BrokenBridge, Campaign, Column, Duty, Footprint, Holder, Mind, Placement, Progress, Tempo,
    },
};

pub const ROAD: &str = "roads: [(through: [(0, 5000), (30000, 5000)])],";
const RIVER: &str = "rivers: [(through: [(10000, 0), (10000, 10000)], width: 60)],";

pub fn brigade(name: &str, at: (u32, u32), rest: &str) -> String {
    format!(r#"(id: "{name}", name: "{name}", at: {at:?}, facing: 90, units: [(men: 2400, count: 4)], {rest})"#)
}

/// The first of each side commands the rest. East holds a town that West is to take.
pub fn country(features: &str, west: &[String], east: &[String]) -> Sim {
    unthinking(r#"lasts: "6d", theatre: (rain: 0)"#, features, west, east)
}

pub fn unthinking(calendar: &str, features: &str, west: &[String], east: &[String]) -> Sim {
    let (west, east) = (west.join(", "), east.join(", "));
    let text = format!(
        r#"(name: "country", starts: "1800-06-01 06:00", {calendar},
        map: (size: (30000, 10000), relief: Flat, villages: [(name: "Town", at: (11000, 8500), size: Town)], {features}),
        sides: [(name: "West", aim: Take("Town"), base: (100, 5000), officers: [{west}]),
                (name: "East", aim: Hold("Town"), base: (29900, 5000), officers: [{east}])])"#
    );
    let mut sim = begin(&Arc::new(read("country.ron", &text).unwrap()), 1);
    sim.world.query::<&mut Holder>().iter_mut(&mut sim.world).for_each(|mut holder| holder.free_at = Minutes::DAY * 9);
    sim
}

pub fn far_off() -> String {
    brigade("far", (29_000, 500), "")
}

pub fn send(sim: &mut Sim, id: u32, task: Task, (x, y): (u32, u32)) {
    let post = sim.world.resource::<Game>().entity(CommandId(id));
    sim.world.get_mut::<Duty>(post).unwrap().own = Mission::new(task, Point::new(x as f32, y as f32), Point::X, 400.0);
    sim.world.insert_resource(Tempo::default());
}

pub fn units(sim: &Sim, id: u32) -> Vec<Block> {
    sim.world.resource::<Field>().under(sim.world.resource::<Game>(), CommandId(id)).copied().collect()
}

fn progress(sim: &Sim, id: u32) -> Progress {
    part::<Duty>(&sim.world, sim.world.resource::<Game>().entity(CommandId(id))).progress
}

/// Runs it under the soak's checks, and looks at it on each round.
fn watch(sim: &mut Sim, minutes: u32, mut look: impl FnMut(&Sim)) {
    let mut checks = SoakChecks::default();
    for _ in 0..minutes {
        sim.step();
        checks.check(sim).unwrap();
        if sim.world.resource::<Clock>().round() {
            look(sim);
        }
    }
}

fn three_brigades(features: &str) -> Sim {
    let under = |name, x| brigade(name, (x, 5000), r#"superior: "a""#);
    let mut sim =
        country(features, &[brigade("a", (2000, 5000), ""), under("b", 2400), under("c", 2800)], &[far_off()]);
    (0..3).for_each(|id| send(&mut sim, id, Task::Reserve, (24_000, 5000)));
    sim
}

#[test]
fn brigades_on_one_road_follow_each_other_and_then_find_room() {
    let (mut sim, mut seen) = (three_brigades(ROAD), 0);
    watch(&mut sim, 540, |sim| {
        let mut all: Vec<_> = (0..3).flat_map(|id| units(sim, id)).collect();
        if all.iter().all(|unit| (6000.0..22_000.0).contains(&unit.at.x)) {
            all.sort_by(|a, b| b.at.x.total_cmp(&a.at.x));
            assert!(
                all.iter().all(|unit| unit.fighter.formation == Formation::March && (unit.at.y - 5000.0).abs() < 5.0)
            );
            assert!(all.windows(2).all(|pair| pair[0].at.x - pair[1].at.x > 0.7 * pair[0].depth), "at {}", sim.now());
            assert!(all.is_sorted_by_key(|unit| std::cmp::Reverse(unit.command)), "the foremost did not go first");
            seen += 1;
        }
    });
    let all: Vec<_> = (0..3).flat_map(|id| units(&sim, id)).collect();
    for (index, unit) in all.iter().enumerate() {
        assert!(all[..index].iter().all(|other| !Footprint::of(unit).overlaps(&Footprint::of(other))), "{unit:?}");
    }
    assert!(seen > 8 && (0..3).all(|id| progress(&sim, id) == Progress::InPlace), "{seen}");
    assert_eq!(sim.world.query::<&Column>().iter(&sim.world).count(), 0);
}

#[test]
fn a_bridge_passes_one_column_at_a_time_and_so_many_men_an_hour() {
    let under = |name, y| brigade(name, (7000, y), r#"superior: "a""#);
    let west = [brigade("a", (7000, 5000), ""), under("b", 3500), under("c", 6500)];
    let mut sim = country(&format!("{ROAD} {RIVER}"), &west, &[far_off()]);
    (0..3).for_each(|id| send(&mut sim, id, Task::Reserve, (16_000, 5000)));
    let mut over = Vec::new();
    watch(&mut sim, 300, |sim| {
        let mut across: Vec<_> = (0..3).flat_map(|id| units(sim, id)).filter(|unit| unit.at.x > 10_000.0).collect();
        across.retain(|unit| over.iter().all(|&(_, other, _)| other != unit.id));
        across.sort_by(|a, b| b.at.x.total_cmp(&a.at.x));
        over.extend(across.iter().map(|unit| (unit.command, unit.id, sim.now())));
    });
    assert_eq!(over.chunk_by(|one, next| one.0 == next.0).map(<[_]>::len).collect::<Vec<_>>(), [4; 3]);
    assert!(11.0 * 600.0 / (over[11].2 - over[0].2).as_f32() <= Rulebook::standard().marching.crossing_men);
}

#[test]
fn a_reserve_gives_up_its_ground_to_a_line() {
    let mut sim =
        country("", &[brigade("a", (5000, 5000), ""), brigade("b", (3500, 5000), r#"superior: "a""#)], &[far_off()]);
    send(&mut sim, 0, Task::Reserve, (5000, 5000));
    watch(&mut sim, 20, |_| {});
    send(&mut sim, 1, Task::Hold, (5000, 5000));
    watch(&mut sim, 120, |_| {});
    let foremost = |id| units(&sim, id).iter().map(|unit| unit.at.x).fold(0.0, f32::max);
    assert!(
        (foremost(1) - 5000.0).abs() < 200.0 && foremost(0) < foremost(1) - 100.0,
        "{} {}",
        foremost(0),
        foremost(1)
    );
}

pub fn fortress(at: (u32, u32)) -> String {
    brigade("walls", at, &format!(r#"superior: "far", governs: (place: {at:?}, stores: 30)"#))
}

#[test]
fn a_fortress_stops_a_column_at_its_bridge_and_is_gone_round_in_the_open() {
    for (features, gets_by) in [(format!("{ROAD} {RIVER}"), false), (ROAD.into(), true)] {
        let mut sim = country(&features, &[brigade("a", (4000, 5000), "")], &[far_off(), fortress((9700, 5000))]);
        send(&mut sim, 0, Task::March, (18_000, 5000));
        let covered = Rulebook::standard().campaign.fortress_covers.0;
        let is_clear = |unit: &Block| unit.at.distance(Point::new(9700.0, 5000.0)) > covered - 1.0;
        watch(&mut sim, 480, |sim| assert!(units(sim, 0).iter().all(is_clear), "at {}", sim.now()));
        assert_eq!(units(&sim, 0).iter().all(|unit| unit.at.x > 17_000.0), gets_by);
    }
}

#[test]
fn a_retreat_goes_round_an_enemy_who_is_across_its_way() {
    let mut sim = country("", &[brigade("a", (7000, 5000), "")], &[brigade("far", (6000, 5000), "")]);
    send(&mut sim, 0, Task::Withdraw, (4800, 5000));
    watch(&mut sim, 180, |sim| {
        let (own, enemy) = (units(sim, 0), units(sim, 1));
        assert!(own.iter().all(|unit| enemy.iter().all(|other| unit.gap_to(other).length() > 100.0)));
    });
    assert!(units(&sim, 0).iter().all(|unit| unit.at.x < 5600.0), "{:?}", units(&sim, 0));
}

#[test]
fn a_town_falls_only_to_troops_who_can_get_to_it() {
    for (ford, falls) in [(500, false), (8000, true)] {
        let features = format!("{RIVER} fords: [(10000, {ford})],");
        let events = run_for(&mut country(&features, &[brigade("a", (9000, 8500), "")], &[far_off()]), 70);
        assert_eq!(events.iter().any(|event| matches!(event.what, What::Town { fortune: TownFate::Taken, .. })), falls);
    }
}

#[test]
fn troops_come_on_out_of_shot_of_an_enemy_who_has_their_place() {
    let late = brigade("b", (8000, 5000), r#"superior: "a", arrives: "20m""#);
    let mut sim = country("", &[brigade("a", (1000, 1000), ""), late], &[brigade("far", (8000, 5000), "")]);
    run_for(&mut sim, 20);
    let (own, enemy) = (units(&sim, 1), units(&sim, 2));
    assert!(own.len() == 4 && own.iter().all(|unit| enemy.iter().all(|other| other.distance_from(unit.at) >= 200.0)));
}

#[test]
fn an_army_beaten_on_the_table_does_not_swim_away() {
    let mut sim = country(RIVER, &[brigade("a", (12_000, 5000), "")], &[brigade("far", (13_000, 5000), "")]);
    run_for(&mut sim, 2);
    let (at, winner, lasted) = (Point::new(12_500.0, 5000.0), Some(SideId(1)), Minutes::HOUR);
    sim.intervene(&Intervention::Tabletop(TableResult { at, winner, lost: [90; 2], lasted, ..TableResult::default() }))
        .unwrap();
    // It takes effect on the first round after its hour.
    run_for(&mut sim, 75);
    assert!(units(&sim, 0).iter().all(|unit| (10_000.0..11_000.0).contains(&unit.at.x)), "{:?}", units(&sim, 0));
}

#[test]
fn armies_that_stand_apart_are_stepped_and_think_about_once_an_hour() {
    let mut sim =
        country(ROAD, &[brigade("a", (2000, 5000), ""), brigade("b", (3000, 5000), r#"superior: "a""#)], &[far_off()]);
    let post = sim.world.resource::<Game>().entity(CommandId(1));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    run_for(&mut sim, 180);
    let (mut rounds, mut thoughts) = (0, 0);
    watch(&mut sim, 1440, |sim| {
        (rounds, thoughts) =
            (rounds + 1, thoughts + usize::from(part::<Mind>(&sim.world, post).thought_at == sim.now()));
    });
    assert!((24..48).contains(&rounds) && (20..30).contains(&thoughts), "{rounds} rounds, {thoughts} thoughts");
}

#[test]
fn a_column_finds_a_bridge_blown_and_throws_pontoons_across() {
    let mut sim = country(&format!("{ROAD} {RIVER}"), &[brigade("a", (7000, 5000), "")], &[far_off()]);
    let blown = BrokenBridge { crossing: 0, blown: Default::default(), worked: Minutes::ZERO };
    sim.world.resource_mut::<Campaign>().broken.push(blown);
    send(&mut sim, 0, Task::March, (14_000, 5000));
    let events = run_for(&mut sim, 2 * 1440);
    let when =
        |wanted| events.iter().position(|event| matches!(event.what, What::Bridge { work, .. } if work == wanted));
    assert!(when(BridgeWork::FoundBroken).unwrap() < when(BridgeWork::Pontoons).unwrap());
    assert!(units(&sim, 0).iter().all(|unit| unit.at.x > 13_000.0), "{:?}", units(&sim, 0));
}

#[test]
fn troops_on_a_bridge_that_is_blown_get_off_it_by_the_nearer_end() {
    let mut sim = country(&format!("{ROAD} {RIVER}"), &[brigade("a", (7000, 5000), "")], &[far_off()]);
    let blown = BrokenBridge { crossing: 0, blown: Default::default(), worked: Minutes::ZERO };
    sim.world.resource_mut::<Campaign>().broken.push(blown);
    let (campaign, terrain) = (sim.world.resource::<Campaign>(), sim.world.resource::<Game>().terrain());
    let at = |east: f32| terrain.crossings[0].at + Point::X * east;
    assert!(terrain.cell(at(-5.0)).crossing.is_some() && terrain.cell(at(-8.0)).crossing.is_some());
    assert!(!campaign.is_broken_between(terrain, at(-5.0), at(-8.0)));
    assert!(campaign.is_broken_between(terrain, at(-5.0), at(400.0)));
    assert!(campaign.is_broken_between(terrain, at(-400.0), at(-5.0)));
}

/// A brigade at rest, near enough to the enemy to act each minute. Its first two units are put at one place, and given
/// something to do there.
fn two_strays(at: Point, action: impl Fn(&mut Action, Point)) -> Sim {
    let mut sim = country("", &[brigade("a", (7000, 5000), "")], &[brigade("b", (8500, 5000), "")]);
    run_for(&mut sim, 60);
    for unit in &units(&sim, 0)[..2] {
        let mut entity = sim.world.entity_mut(sim.world.resource::<Game>().entity(unit.id));
        entity.get_mut::<Placement>().unwrap().at = at;
        action(&mut entity.get_mut::<Action>().unwrap(), unit.at);
    }
    sim.world.insert_resource(Tempo::default());
    sim
}

#[test]
fn a_stray_keeps_to_its_route_though_the_straight_way_looks_clear() {
    let (from, corner) = (Point::new(6000.0, 5000.0), Point::new(6000.0, 5600.0));
    let mut sim = two_strays(from, |action, place| action.path = vec![place, corner]);
    let mut nearest = f32::MAX;
    for _ in 0..40 {
        run_for(&mut sim, 1);
        nearest = nearest.min(units(&sim, 0)[0].at.distance(corner));
    }
    assert!(nearest < 100.0, "{nearest}");
}

#[test]
fn of_two_who_are_cut_off_in_each_others_ranks_only_the_junior_moves() {
    let at = Point::new(6000.0, 5000.0);
    let mut sim = two_strays(at, |action, _| (action.activity, action.cut_off_until) = (Activity::Stand, Minutes::DAY));
    run_for(&mut sim, 30);
    let units = units(&sim, 0);
    assert!(units[0].at == at && !Footprint::of(&units[0]).overlaps(&Footprint::of(&units[1])), "{units:?}");
}

#[test]
fn an_ambush_lies_still_until_the_enemy_is_upon_it() {
    let wood = "woods: [(outline: [(4700, 4700), (5300, 4700), (5300, 5400), (4700, 5400)])],";
    let west = [
        brigade("a", (500, 500), ""),
        brigade("b", (600, 2000), r#"superior: "a""#),
        brigade("c", (5100, 5050), r#"superior: "b""#),
    ];
    let mut sim = country(wood, &west, &[brigade("far", (8000, 5000), "")]);
    let post = sim.world.resource::<Game>().entity(CommandId(2));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    send(&mut sim, 2, Task::Ambush, (5100, 5050));
    let is_sprung = |events: Vec<Event>| events.iter().any(|event| matches!(event.what, What::SpringsAmbush { .. }));
    assert!(!is_sprung(run_for(&mut sim, 60)));
    send(&mut sim, 3, Task::Attack, (4000, 5000));
    assert!(is_sprung(run_for(&mut sim, 90)));
}

/// Twelve brigades before a bridge, for one on the far bank. It gives where each crossed, and whether any fell out.
fn a_crowd_at_a_bridge(roads: &str) -> (Vec<f32>, bool) {
    let one = |n: u32| {
        let superior = if n > 0 { r#"superior: "b0""# } else { "" };
        let at = (8500 - n / 3 * 500, 4300 + n % 3 * 700);
        brigade(&format!("b{n}"), at, superior).replace("2400, count: 4", "4800, count: 6")
    };
    let mut sim = country(&format!("{roads} {RIVER}"), &Vec::from_iter((0..12).map(one)), &[far_off()]);
    (0..12).for_each(|id| send(&mut sim, id, Task::Reserve, (17_000, 5000)));
    let (mut crossed_at, mut fell_out) = (std::collections::BTreeMap::new(), false);
    watch(&mut sim, 720, |sim| {
        for id in 0..12 {
            fell_out |= progress(sim, id) == Progress::Halted;
            if let Some(unit) = units(sim, id).iter().find(|unit| unit.at.x > 10_000.0) {
                crossed_at.entry(id).or_insert(unit.at.y);
            }
        }
    });
    assert_eq!(crossed_at.len(), 12);
    (crossed_at.into_values().collect(), fell_out)
}

#[test]
fn a_column_does_not_stand_for_hours_at_a_bridge_but_falls_out_or_goes_by_another() {
    assert!(a_crowd_at_a_bridge(ROAD).1);
    let two = "roads: [(through: [(0, 5000), (30000, 5000)]), (through: [(8000, 1500), (12000, 1500)])],";
    let (crossed_at, _) = a_crowd_at_a_bridge(two);
    assert!(crossed_at.iter().any(|&y| y < 2500.0) && crossed_at.iter().any(|&y| y > 4500.0), "{crossed_at:?}");
}

#[test]
fn a_cliff_is_climbed_only_by_a_road_and_an_escarpment_anywhere() {
    let climbs_at = |cliff: bool| {
        let scarp = format!("escarpments: [(through: [(8000, 10000), (8000, 0)], height: 60, cliff: {cliff})],");
        let mut sim = country(&format!("{ROAD} {scarp}"), &[brigade("a", (7200, 1500), "")], &[far_off()]);
        send(&mut sim, 0, Task::Attack, (8800, 1500));
        let mut climbed = None;
        watch(&mut sim, 300, |sim| {
            climbed = climbed.or(units(sim, 0).iter().find(|unit| unit.at.x > 8000.0).map(|unit| unit.at.y));
        });
        assert!(units(&sim, 0).iter().all(|unit| unit.at.x > 8000.0), "{:?}", units(&sim, 0));
        climbed.unwrap()
    };
    assert!(climbs_at(false) < 2200.0 && (climbs_at(true) - 5000.0).abs() < 400.0);
}

#[test]
fn troops_that_are_raised_march_with_their_brigade_and_those_that_are_disbanded_are_no_loss() {
    let mut sim = country(ROAD, &[brigade("a", (2000, 5000), "")], &[far_off()]);
    let officer = OfficerId(0);
    send(&mut sim, 0, Task::Reserve, (9000, 5000));
    run_for(&mut sim, 30);
    sim.intervene(&Intervention::Raise { officer, troops: "Militia".into(), men: 2400 }).unwrap();
    sim.intervene(&Intervention::Disband { officer, unit: "a/1".into() }).unwrap();
    let mut copy = resume(&sim, sim.checkpoint());
    assert_eq!(run_for(&mut sim, 240), run_for(&mut copy, 240));
    let all = units(&sim, 0);
    assert!(all.len() == 6 && all.iter().all(|unit| unit.at.x > 8000.0), "{all:?}");
    assert_eq!((sim.losses()[0].took_part, sim.losses()[0].men), (4800, 0));
    for refused in [
        Intervention::Raise { officer, troops: "two_decker".into(), men: 500 },
        Intervention::Raise { officer, troops: "line".into(), men: 0 },
        Intervention::Raise { officer, troops: "line".into(), men: u32::MAX },
        Intervention::Disband { officer, unit: "a/1".into() },
        Intervention::Disband { officer, unit: "far/1".into() },
    ] {
        assert!(sim.intervene(&refused).is_err(), "{refused:?}");
    }
}
