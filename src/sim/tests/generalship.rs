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

/// This holds the map exercise to the real game. A change to fire, morale or the drill may need its values fitted again.
#[test]
fn a_good_generals_forecast_is_near_what_then_happens() {
    let cases = [(6000, 5, 0), (9000, 5, 1), (14_000, 5, 2), (18_000, 5, 5), (9000, 8, 4), (14_000, 3, 9)];
    for (men, training, ground) in cases {
        let led = ArmyRecipe { general: 10, training, ..army(men) };
        let setting = generated(ground, [led, ArmyRecipe { general: 8, ..army(9000) }]);
        let (mut hoped, mut won, mut feared, mut lost) = (0.0, 0.0, 0.0, 0.0);
        const RUNS: u64 = 40;
        for seed in 0..RUNS {
            let mut sim = begin(&setting, seed);
            let events = run_for(&mut sim, 1440);
            let forecast = events.iter().find_map(|event| match &event.what {
                What::Weighs { officer, options, .. } if officer.index() == 0 => options[0].forecast.as_ref(),
                _ => None,
            });
            let Some(forecast) = forecast else { continue };
            hoped += forecast.chance();
            feared += forecast.lost()[0];
            won += f32::from(sim.ended().unwrap().0 == Some(SideId(0)));
            lost += sim.losses()[0].men as f32;
        }
        let told =
            format!("{men} men, {training}: hoped for {hoped} wins and had {won}; feared {feared} and lost {lost}");
        assert!(
            hoped > 0.0 && (hoped - won).abs() < 0.3 * RUNS as f32 && (0.5..2.0).contains(&(feared / lost)),
            "{told}"
        );
    }
}
