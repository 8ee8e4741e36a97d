//! Ships under sail.

use super::*;
use crate::{
    journal::sea::ShipEvent,
    rules::measure::angle,
    scenario::generate::naval,
    sim::world::{Clock, Game, Placement, Ship, part},
};

#[test]
fn no_ship_makes_way_into_the_eye_of_the_wind() {
    let mut close_hauled = 0;
    for seed in 0..6 {
        let sea = setting(naval(seed, [6, 6], [7, 7]));
        let mut sim = begin(&sea, seed);
        while sim.ended().is_none() {
            sim.step();
            for &unit in &sim.world.resource::<Game>().unit_entities {
                let (moved, wind) = (part::<Placement>(&sim.world, unit).moved, sim.world.resource::<Clock>().wind);
                let off = angle(wind, moved).abs();
                if moved.length() > 20.0 && part::<Ship>(&sim.world, unit).colours == Default::default() {
                    assert!(off > sea.rules.sea.close_hauled - 1.0, "seed {seed} at {}: {off}° off", sim.now());
                    close_hauled += usize::from(off < 70.0);
                }
            }
        }
    }
    assert!(close_hauled > 500, "only {close_hauled} minutes were sailed on the wind");
}

#[test]
fn the_better_led_of_two_equal_fleets_wins_most_decided_fights() {
    let won = |seed: u64| {
        let better = seed as usize % 2;
        let mut sim = begin(&setting(naval(seed, [7, 7], [[10, 4], [4, 10]][better])), seed);
        run_for(&mut sim, 700);
        sim.ended().unwrap().0.map(|winner| winner.index() == better)
    };
    let decided: Vec<_> = (0..40).filter_map(won).collect();
    let wins = decided.iter().filter(|&&won| won).count();
    assert!(decided.len() >= 15 && 3 * wins > 2 * decided.len(), "{wins} of {}", decided.len());
}

#[test]
fn a_fleet_that_loses_far_more_ships_has_lost_whoever_draws_off() {
    let (ushant, mut routs) = (Arc::new(load("ushant-1778").unwrap()), 0);
    for seed in 0..8 {
        let (mut sim, mut struck) = (begin(&ushant, seed), [0usize; 2]);
        for event in run_for(&mut sim, 1440) {
            if let What::Ship { unit, hap: ShipEvent::Strikes { .. } } = event.what {
                struck[sim.world.resource::<Game>().cast[unit].side.index()] += 1;
            }
        }
        if struck[0].abs_diff(struck[1]) > 6 {
            assert_eq!(sim.ended().unwrap().0, Some(SideId(u8::from(struck[0] > struck[1]))), "seed {seed}");
            routs += 1;
        }
    }
    assert!(routs > 0);
}

#[test]
fn land_stops_shot_and_a_shoal_does_not() {
    let bar = "[(outline: [(900, 0), (1100, 0), (1100, 2000), (900, 2000)])]";
    let stops = ["coasts", "shoals"].map(|kind| {
        let map =
            crate::scenario::syntax::parse(&format!("(size: (2000, 2000), relief: Flat, {kind}: {bar})")).unwrap();
        crate::terrain::Terrain::new(&map, Rulebook::standard())
            .land_between(Point::new(800.0, 1000.0), Point::new(1200.0, 1000.0))
    });
    assert_eq!(stops, [true, false]);
}

#[test]
fn an_admiral_who_has_lost_ships_asks_himself_whether_to_go_on() {
    let is_asked = |lost: usize| {
        let mut sim = begin(&setting(naval(1, [8, 8], [7, 7])), 1);
        run_for(&mut sim, 5);
        for unit in sim.world.resource::<Game>().unit_entities.clone().into_iter().take(lost) {
            sim.world.get_mut::<Placement>(unit).unwrap().presence = Presence::Gone;
        }
        let doubts = |event: &Event| matches!(event.what, What::Weighs { question: Question::KeepTheField { .. }, .. });
        run_for(&mut sim, 25).iter().any(doubts)
    };
    assert!(is_asked(4) && !is_asked(0));
}
