//! Small fights, each of which stands for a kind of fault.

use super::*;
use crate::{
    recording::migrate::read,
    rules::{reaction::Nerve, troops::Formation},
    sim::world::Holder,
};

const AVERAGE: &str = r#"ratings: "S7 C7 O7 D7 I7 T7 P7 F7 B7""#;

pub fn field(features: &str, sides: [String; 2]) -> Arc<Setting> {
    let text = format!(
        r#"(format: 2, name: "field", lasts: "5h", map: (size: (8000, 4000), relief: Flat, {features}), sides: [{}])"#,
        sides.join(", ")
    );
    Arc::new(read("field.ron", &text).unwrap())
}

/// One officer who faces the middle of the map, and whatever else is given for him or after him.
pub fn side(name: &str, aim: &str, x: f32, rest: &str) -> String {
    let (facing, base) = if x < 4000.0 { (90, 100) } else { (270, 7900) };
    format!(
        r#"(name: "{name}", aim: {aim}, base: ({base}, 2000), resolved: true, officers: [
            (id: "{name}", name: "{name}", {AVERAGE}, at: ({x}, 2000), facing: {facing}, {rest})])"#
    )
}

fn fought(setting: &Arc<Setting>, seed: u64) -> Sim {
    let mut sim = begin(setting, seed);
    while sim.ended().is_none() {
        sim.step();
    }
    sim
}

fn winner(sim: &Sim) -> Option<SideId> {
    sim.ended().unwrap().0
}

#[test]
fn mirrored_armies_win_equally_often() {
    for (troops, apart) in [("dragoons", 80.0), ("line", 300.0)] {
        let units = format!(r#"units: [(troops: "{troops}", men: 2000, count: 4, morale: 10, bravery: 5)]"#);
        let sides =
            [("west", -apart), ("east", apart)].map(|(name, x)| side(name, "Take((4000, 2000))", 4000.0 + x, &units));
        let setting = field("", sides);
        let winners: Vec<_> = (0..200).filter_map(|seed| winner(&fought(&setting, seed))).collect();
        let first = winners.iter().filter(|side| **side == SideId(0)).count();
        assert!((40..=60).contains(&(100 * first / winners.len())), "{troops}: {first} of {}", winners.len());
    }
}

#[test]
fn nobody_stands_beyond_a_river_that_he_could_not_cross() {
    let river = "rivers: [(through: [(0, 2200), (8000, 2200)], width: 50)],";
    let brigade = "frontage: 1500, units: [(men: 6000, count: 10)]";
    let setting = field(
        river,
        [side("west", "Take((5000, 2000))", 3000.0, brigade), side("east", "Hold((5000, 2000))", 5000.0, brigade)],
    );
    let mut sim = begin(&setting, 1);
    while sim.ended().is_none() {
        run_for(&mut sim, 3);
        let units = sim.world.resource::<Field>().acting().map(|block| block.at).collect::<Vec<_>>();
        let officers: Vec<_> = sim.world.query::<&Holder>().iter(&sim.world).map(|holder| holder.at).collect();
        assert!(units.iter().chain(&officers).all(|at| at.y < 2200.0), "at {}", sim.now());
    }
}

#[test]
fn a_rider_does_not_swim() {
    let river = "rivers: [(through: [(2000, 0), (2000, 4000)], width: 50)], fords: [(2000, 3800)],";
    let over_the_water =
        format!(r#"), (name: "Far", superior: "west", {AVERAGE}, at: (2600, 2000), units: [(men: 2000)]"#);
    let sides = [
        side("west", "Take((6000, 2000))", 1500.0, &over_the_water),
        side("east", "Hold((6000, 2000))", 6000.0, "units: [(men: 900)]"),
    ];
    let events = run_for(&mut begin(&field(river, sides), 1), 240);
    let sent = events.iter().find(|event| matches!(event.what, What::OrderSent { .. })).unwrap();
    let read = events.iter().find(|event| matches!(event.what, What::OrderRead { .. })).unwrap();
    // Straight across it would take him four minutes.
    assert!(read.minute - sent.minute >= Minutes::new(12), "{sent:?} {read:?}");
}

#[test]
fn a_commander_waits_for_troops_who_are_coming() {
    let coming = format!(
        r#"), (name: "Late", superior: "west", {AVERAGE}, at: (500, 2000), arrives: "20m", units: [(men: 8000, count: 12)]"#
    );
    let sides = [
        side("west", "Hold((1000, 2000))", 1000.0, &coming),
        side("east", "Take((1000, 2000))", 7500.0, "units: [(men: 2800, count: 4)]"),
    ];
    let setting = field("", sides);
    assert!((0..6).all(|seed| winner(&fought(&setting, seed)) == Some(SideId(0))));
}

#[test]
fn a_commander_goes_to_what_he_is_told_to_hold() {
    let brigade = "units: [(men: 2400, count: 4)]";
    let setting = field(
        "",
        [side("west", "Hold((3000, 2000))", 2100.0, brigade), side("east", "Take((3000, 2000))", 7000.0, brigade)],
    );
    let contested = (0..10).filter(|&seed| fought(&setting, seed).losses().iter().all(|side| side.men > 0));
    assert!(contested.count() >= 7);
}

#[test]
fn the_broken_do_not_run_to_and_fro() {
    let (mut flights, mut turns) = (0, 0);
    for (_, mut sim) in battles().take(12) {
        let mut last = vec![Point::ZERO; sim.world.resource::<Game>().unit_entities.len()];
        while sim.ended().is_none() {
            sim.step();
            for me in sim.world.resource::<Field>().acting() {
                let way = if me.fighter.nerve == Nerve::Routed { me.moved.normalize_or_zero() } else { Point::ZERO };
                flights += usize::from(way != Point::ZERO);
                turns += usize::from(std::mem::replace(&mut last[me.id.index()], way).dot(way) < -0.7);
            }
        }
    }
    assert!(flights > 500 && turns * 50 < flights, "{turns} about-turns in {flights} minutes of flight");
}

#[test]
fn battles_keep_their_shape() {
    let (mut near, mut crowded, mut askew) = (0, 0, 0);
    for (_, mut sim) in battles() {
        while sim.ended().is_none() {
            run_for(&mut sim, 15);
            let field = sim.world.resource::<Field>();
            let close = |block: &world::Block| {
                block.formed()
                    && block.fighter.guns == 0
                    && matches!(block.fighter.formation, Formation::Line | Formation::Column)
            };
            for me in field.acting().filter(|me| close(me) && field.any_near(me.side.enemy(), me.at, 1000.0, close)) {
                let Some(next) = field.nearest(me.side, me.at, 300.0, |other| other.id != me.id && close(other)) else {
                    continue;
                };
                let apart = next.at - me.at;
                near += 1;
                crowded += usize::from(
                    apart.dot(me.facing).abs() < (me.depth + next.depth) / 2.0
                        && apart.perp_dot(me.facing).abs() < me.half_width + next.half_width,
                );
                askew += usize::from(me.facing.dot(next.facing) < 0.7);
            }
        }
    }
    assert!(near > 3000 && crowded * 25 < near && askew * 10 < near, "{crowded} crowded and {askew} askew of {near}");
}

#[test]
fn a_march_is_no_slower_for_being_stepped_by_the_minute() {
    let places = [3900.0, 3100.0].map(|y| {
        let column = side("west", "Reach((7800, 2000))", 500.0, "units: [(men: 700, loyalty: 5, greed: 1)]");
        // A picket that looks on from one side, near enough or not to put the column on the alert.
        let picket = side("east", "Hold((4500, 3900))", 4500.0, "units: [(men: 40)]")
            .replace("(4500, 2000)", &format!("(4500, {y})"));
        let mut sim = begin(&field("roads: [(through: [(0, 1700), (8000, 1700)])],", [column, picket]), 0);
        run_for(&mut sim, 75);
        part::<Placement>(&sim.world, sim.world.resource::<Game>().unit_entities[0]).at
    });
    assert!(places[0].x > 3500.0 && places[0].distance(places[1]) < 100.0, "{places:?}");
}

#[test]
fn a_brigadier_minds_only_the_nearest_of_a_great_army() {
    let mut rules = Rulebook::standard().clone();
    rules.sight.bodies_minded = 2;
    let scenario = generated(4, [army(40_000); 2]).scenario.clone();
    let mut sim = begin(&Arc::new(adopt(scenario, rules).unwrap()), 4);
    run_for(&mut sim, 180);
    let game = sim.world.resource::<Game>();
    let known = |id| part::<world::Beliefs>(&sim.world, game.entity(id)).enemies.len();
    let (brigadiers, seniors): (Vec<_>, Vec<_>) =
        game.cast.command_ids().partition(|&id| game.cast[id].subordinates.is_empty());
    // An order may have told him of two more since he last looked.
    assert!(brigadiers.iter().all(|&id| known(id) <= 6) && seniors.iter().any(|&id| known(id) > 6));
}

#[test]
fn a_search_by_place_finds_just_those_who_are_within_reach() {
    let mut found = 0;
    for (name, mut sim) in battles().step_by(4) {
        run_for(&mut sim, 121);
        let field = sim.world.resource::<Field>();
        for (me, reach) in field.acting().zip([0.0, 90.0, 700.0, 1e5].into_iter().cycle()) {
            let side = [me.side, me.side.enemy()][me.id.index() / 4 % 2];
            let (mut near, mut touching) = (Vec::new(), Vec::new());
            field.each_near(side, me.at, reach, |block| near.push(block.id));
            field.each_touching(side, me.at, reach, |block| touching.push(block.id));
            for (mut ids, radii) in [(near, 0.0), (touching, 1.0)] {
                let within = |block: &&world::Block| block.at.distance(me.at) <= reach + radii * block.radius();
                let mut all: Vec<_> =
                    field.acting().filter(|block| block.side == side).filter(within).map(|block| block.id).collect();
                ids.sort();
                all.sort();
                assert_eq!(ids, all, "{name}");
                found += all.len();
            }
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn an_army_waits_its_turn_at_one_bridge_and_nobody_stands_in_anothers_ranks() {
    let river =
        "rivers: [(through: [(3500, 0), (3500, 4000)], width: 50)], roads: [(through: [(0, 2000), (8000, 2000)])],";
    let brigade = |n: u32| {
        let y = 600 + 700 * n;
        format!(r#"), (name: "No. {n}", superior: "west", {AVERAGE}, at: (2600, {y}), units: [(men: 4800, count: 8)]"#)
    };
    let setting = field(
        river,
        [
            side("west", "Take((4200, 2000))", 2000.0, &(0..5).map(brigade).collect::<String>()),
            side("east", "Hold((4200, 2000))", 4200.0, "units: [(men: 6000, count: 10)]"),
        ],
    );
    let mut queued = 0;
    for seed in 0..4 {
        let (mut sim, mut soak_checks) = (begin(&setting, seed), soak_checks::SoakChecks::default());
        while sim.ended().is_none() {
            sim.step();
            soak_checks.check(&sim).unwrap();
            queued += usize::from(sim.world.query::<&world::Column>().iter(&sim.world).count() > 1);
        }
    }
    assert!(queued > 50, "{queued}");
}
