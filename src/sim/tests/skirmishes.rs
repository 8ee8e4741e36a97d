//! Single figures in streets.

use super::*;
use crate::{
    journal::{
        What,
        frame::Detail,
        street::{Act, FigureEvent},
    },
    rules::reaction::Occasion,
    scenario::{cast::UnitId, generate::skirmish, unit::Unit},
    sim::world::{Game, Placement, Town, part},
};

/// How often the raiders do a thing in eight towns, once every one of them is altered.
fn raiders(alter: impl Fn(&mut Unit), does: impl Fn(&What) -> bool) -> usize {
    let count = |seed| {
        let mut scenario = skirmish(seed, [10, 10]);
        scenario.sides[0].officers.iter_mut().flat_map(|officer| &mut officer.units).for_each(&alter);
        let events = run_for(&mut begin(&setting(scenario), seed), 600);
        events.iter().filter(|event| event.what.unit().is_some_and(|unit| unit.0 < 10) && does(&event.what)).count()
    };
    (0..8).map(count).sum()
}

#[test]
fn the_greedy_loot_far_more() {
    let loots = |what: &What| matches!(what, What::Figure { feat: FigureEvent::Takes { .. }, .. });
    let [greedy, honest] = [10, 2].map(|greed| raiders(|unit| unit.greed = Some(greed), loots));
    assert!(greedy > 20 && greedy > 2 * honest, "{greedy} against {honest}");
}

#[test]
fn cowards_flee_far_more() {
    let flees = |what: &What| matches!(what, What::Reaction { occasion: Occasion::FaceFoe, passed: false, .. });
    let [coward, brave] = [2, 9].map(|bravery| raiders(|unit| unit.bravery = Some(bravery), flees));
    assert!(coward > 20 && coward > 2 * brave, "{coward} against {brave}");
}

#[test]
fn nobody_passes_through_a_wall_or_a_shut_door() {
    let mut thresholds = 0;
    let towns =
        (0..4).map(|seed| setting(skirmish(seed, [14, 14]))).chain([Arc::new(load("market-town-1356").unwrap())]);
    for (town, seed) in towns.zip(0..) {
        let (mut sim, streets) = (begin(&town, seed), &town.terrain.streets);
        let units = sim.world.resource::<Game>().unit_entities.clone();
        while sim.ended().is_none() {
            let before: Vec<_> = units.iter().map(|&unit| part::<Placement>(&sim.world, unit).at).collect();
            sim.step();
            for (&unit, from) in units.iter().zip(before) {
                let to = part::<Placement>(&sim.world, unit).at;
                assert!(streets.clear(from, to), "seed {seed} at {}: from {from} to {to}", sim.now());
                assert!(streets.doors_between(from, to).all(|door| sim.world.resource::<Town>().open[door]));
                thresholds += streets.doors_between(from, to).count();
            }
        }
    }
    assert!(thresholds > 10, "only {thresholds} doorways were used");
}

#[test]
fn survivors_carry_their_past_and_their_answers_into_the_next_fight() {
    let town = Arc::new(load("market-town-1356").unwrap());
    let recording = crate::umpire::complete(crate::umpire::Run::new(&town, 1).record());
    let mut next = town.scenario.clone();
    crate::umpire::sequel::carry_over(&recording, &mut next).unwrap();
    let veterans: Vec<_> =
        next.sides.iter().flat_map(|side| &side.officers).flat_map(|officer| &officer.units).collect();
    let gone = |&id: &UnitId| {
        let detail = recording.journal.unit(id, recording.journal.until).unwrap().detail;
        matches!(detail, Some(Detail::Figure { act: Act::Dead | Act::Yielded, .. }))
    };
    assert_eq!(veterans.len() + recording.cast.unit_ids().filter(gone).count(), 40);
    assert!(veterans.len() < 40 && veterans.iter().all(|unit| !unit.past.is_empty()));
    assert!(veterans.iter().filter(|unit| !unit.answers.is_empty()).count() > veterans.len() / 2);
}
