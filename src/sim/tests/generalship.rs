//! Blunders that no general, however poor, should make.

use super::*;
use crate::{
    journal::{Event, What, event::Ending, question::Phase},
    rules::Minutes,
    sim::world::Game,
};

static WATERLOOS: LazyLock<Vec<(Sim, Vec<Event>)>> = LazyLock::new(|| {
    let setting = Arc::new(load("waterloo-1815").unwrap());
    let fought = |seed| {
        let mut sim = begin(&setting, seed);
        (0..720).for_each(|_| sim.step());
        let events = sim.take_events();
        (sim, events)
    };
    (1..4).map(fought).collect()
});

#[test]
fn no_reserve_is_sent_in_before_it_has_come_nor_the_guard_in_the_first_hour() {
    let mut sent = 0;
    for (sim, events) in WATERLOOS.iter() {
        let game = sim.world.resource::<Game>();
        let assault = events.iter().find(|event| matches!(event.what, What::Phase { phase: Phase::Assault, .. }));
        for event in events {
            if let What::Decision { question: Question::CommitReserve { reserve, .. }, .. } = event.what {
                let guard = game.cast[game.cast[reserve].officer].id == "drouot";
                let too_soon = guard && event.minute < assault.unwrap().minute + Minutes::HOUR;
                assert!(game.post(reserve).arrives <= event.minute && !too_soon, "{event:?}");
                sent += 1;
            }
        }
    }
    assert!(sent > 30, "only {sent} reserves were called for");
}

#[test]
fn nobody_feints_after_an_assault_or_gives_up_in_a_pursuit() {
    let mut pursuits = 0;
    for (name, mut sim) in battles() {
        let mut phases = vec![Vec::new(); sim.world.resource::<Game>().cast.officers.len()];
        for event in run_for(&mut sim, 4000) {
            match event.what {
                What::Phase { officer, phase } => {
                    phases[officer.index()].push(phase);
                    pursuits += usize::from(phase == Phase::Pursuit);
                }
                What::Decision { officer, choice: Choice::Feint, .. } => {
                    assert!(!phases[officer.index()].contains(&Phase::Assault), "{name}: {event:?}")
                }
                What::Weighs { officer, question: Question::KeepTheField { .. }, .. } => {
                    assert_ne!(phases[officer.index()].last(), Some(&Phase::Pursuit), "{name}: {event:?}")
                }
                _ => {}
            }
        }
    }
    assert!(pursuits > 3, "only {pursuits} pursuits");
}

#[test]
fn a_fortified_line_rests_a_flank_on_a_river() {
    for seed in [3, 7, 11, 15] {
        let setting = generated(seed, [army(20_000); 2]);
        let sim = begin(&setting, seed);
        let terrain = sim.world.resource::<Game>().terrain();
        let works = || setting.scenario.map.works.iter().flat_map(|work| &work.through).copied();
        let cast = &sim.world.resource::<Game>().cast;
        let defenders = cast.unit_ids().filter(|&id| cast[id].side == SideId(1));
        let places: Vec<_> =
            defenders.map(|id| part::<Placement>(&sim.world, sim.world.resource::<Game>().entity(id)).at).collect();
        let on_water = |way: Point| {
            let end = *crate::rules::measure::least(&places, |at| -at.dot(way)).unwrap();
            terrain.water_between(end, end + way * 600.0)
        };
        assert!(on_water(Point::Y) || on_water(Point::NEG_Y), "seed {seed}");
        assert!(works().all(|at| terrain.cell(at).passable()), "seed {seed}");
    }
}

#[test]
fn the_army_that_keeps_the_field_keeps_its_guns() {
    let mut overrun = 0;
    for (sim, events) in WATERLOOS.iter() {
        let Some((Some(winner), Ending::Retreated { .. } | Ending::Collapsed)) = sim.ended() else { continue };
        let cast = &sim.world.resource::<Game>().cast;
        let his =
            |event: &&Event| matches!(event.what, What::UnitLost { unit, guns: 1.., .. } if cast[unit].side == winner);
        overrun += events.iter().filter(his).count();
        assert_eq!(sim.losses()[winner.index()].guns, 0);
    }
    assert!(overrun > 0);
}
