//! What must hold over weeks of marching.

use super::*;
use crate::{
    journal::{
        What,
        event::{BridgeWork, Ending, Fate, TownFate},
    },
    recording::migrate::read,
    rules::Minutes,
    scenario::{
        cast::SideId,
        format::Aim,
        generate::campaign,
        written::{Place, Span},
    },
    sim::world::{Game, Ranks, part},
};

#[test]
fn each_man_is_counted_once_and_no_march_is_beyond_belief() {
    let (mut away, mut marches, mut battles) = (0, Vec::new(), 0);
    for seed in 0..2 {
        let mut sim = begin(&setting(campaign(seed)), seed);
        let cast = sim.world.resource::<Game>().cast.clone();
        while sim.ended().is_none() {
            for event in run_for(&mut sim, 30) {
                match event.what {
                    What::Marched { metres, forced, .. } => marches.push((metres.0, forced)),
                    What::BattleOver(battle) => {
                        assert!(!battle.men.contains(&0), "{battle:?}");
                        battles += 1;
                    }
                    What::Capitulates { men, .. } => {
                        assert!(men > 0, "seed {seed} at {}", event.minute);
                        battles += 1;
                    }
                    _ => {}
                }
            }
            for id in cast.unit_ids() {
                let ranks = part::<Ranks>(&sim.world, sim.world.resource::<Game>().entity(id));
                let counted = ranks.men + ranks.hit + ranks.taken + ranks.missing + ranks.straggling + ranks.hospital;
                assert_eq!(
                    counted + ranks.discharged,
                    cast[id].men + ranks.joined,
                    "seed {seed} at {}: {ranks:?}",
                    sim.now()
                );
                away += ranks.straggling.min(ranks.hospital);
            }
        }
    }
    assert!(away > 0 && battles > 0 && marches.len() > 50);
    let median = |forced: bool| {
        let mut lengths: Vec<_> = marches.iter().filter(|march| march.1 == forced).map(|march| march.0).collect();
        lengths.sort_by(f32::total_cmp);
        lengths[lengths.len() / 2]
    };
    assert!((15_000.0..27_000.0).contains(&median(false)) && median(true) > median(false), "{marches:?}");
    assert!(marches.iter().all(|&(metres, _)| metres < 47_000.0), "{marches:?}");
}

#[test]
fn a_restored_campaign_runs_on_exactly_as_the_original() {
    let mut sim = begin(&setting(campaign(3)), 3);
    for _ in 0..14 {
        let mut copy = resume(&sim, sim.checkpoint());
        assert_eq!(run_for(&mut copy, 617), run_for(&mut sim, 617), "at {}", sim.now());
        assert_eq!(copy.checkpoint().digest(), sim.checkpoint().digest(), "at {}", sim.now());
    }
}

#[test]
fn a_campaign_that_begins_by_night_has_dawn_before_dusk() {
    let mut scenario = campaign(1);
    scenario.starts.0 = scenario.starts.0.date().and_hms_opt(2, 0, 0).unwrap();
    let events = run_for(&mut begin(&setting(scenario), 1), 1400);
    let turns: Vec<_> =
        events.iter().map(|event| &event.what).filter(|what| matches!(what, What::Dawn | What::Dusk)).collect();
    assert_eq!(turns, [&What::Dawn, &What::Dusk]);
}

#[test]
fn a_place_that_both_must_take_is_nobodys_at_first() {
    let mut scenario = campaign(1);
    let middle = Place::At(scenario.map.size * Point::new(0.5, 0.02));
    scenario.sides.iter_mut().for_each(|side| side.aim = Aim::Take(middle.clone()));
    scenario.lasts = Span(Minutes::new(120));
    let mut sim = begin(&setting(scenario), 1);
    let events = run_for(&mut sim, 120);
    assert!(!events.iter().any(|event| matches!(event.what, What::Town { fortune: TownFate::Taken, .. })));
    assert_eq!(sim.ended(), Some((None, Ending::Exhaustion)));
}

#[test]
fn a_town_held_by_a_detachment_wins_nothing_for_an_army_in_retreat() {
    let mut scenario = campaign(1);
    // Behind his own army, so that nobody takes it back.
    scenario.sides[0].aim = Aim::Take(Place::At(scenario.sides[0].officers[0].at.unwrap()));
    let mut sim = begin(&setting(scenario), 1);
    let cause = run_for(&mut sim, 13 * 60 - 1)[0].id;
    let (side, to, since) = (SideId(0), Point::ZERO, sim.now());
    let army = sim.world.resource::<Game>().cast.armies(side).next().unwrap();
    for (choice, ending) in [(Choice::Screen, Some((Some(side), Ending::Taken))), (Choice::RetreatOnBase { to }, None)]
    {
        let mut start = sim.checkpoint();
        let vigour = Default::default();
        start.working.as_mut().unwrap().officers[army.index()].mind.design =
            Some(world::Design::new(choice, vigour, cause, since, to));
        let mut sim = resume(&sim, start);
        let game = sim.world.resource::<Game>();
        let town = game.strongholds.iter().position(|place| place.at == game.objectives[0]).unwrap();
        let held = &mut sim.world.resource_mut::<world::Campaign>().into_inner().holdings[town];
        (held.side, held.since) = (side, Minutes::new(1));
        run_for(&mut sim, 2);
        assert_eq!(sim.ended(), ending);
    }
}

#[test]
fn a_chief_of_staff_with_ratings_stands_in_unless_he_is_taken_too() {
    let sim = begin(&Arc::new(load("ulm-1805").unwrap()), 1);
    let cast = sim.world.resource::<Game>().cast.clone();
    let army = cast.armies(SideId(0)).next().unwrap();
    for (fate, stands_in) in [(Fate::Killed, true), (Fate::Captured, false)] {
        let mut start = sim.checkpoint();
        start.core.officers[army.index()].holder.leaving = Some((fate, Default::default()));
        let mut sim = resume(&sim, start);
        run_for(&mut sim, 30);
        let holder = sim.frame().postings[army.index()].1.officer;
        assert_eq!(Some(holder) == cast[army].chief_of_staff, stands_in);
        assert_ne!(holder, cast[army].officer);
    }
}

#[test]
fn a_successor_does_not_answer_the_summons_that_his_chief_has_answered() {
    let sim = begin(&setting(campaign(1)), 1);
    let (mut start, army) = (sim.checkpoint(), 0);
    start.core.officers[army].beliefs.summons = Some((Default::default(), 90_000));
    start.working.as_mut().unwrap().officers[army].mind.summons_answered = Some(Default::default());
    start.core.officers[army].holder.leaving = Some((Fate::Captured, Default::default()));
    let events = run_for(&mut resume(&sim, start), 300);
    assert!(events.iter().any(|event| matches!(event.what, What::Succeeds { .. })));
    assert!(!events.iter().any(|event| matches!(event.what, What::Weighs { question: Question::HoldOut, .. })));
}

#[test]
fn an_army_passes_to_a_general_before_a_colonel_in_a_senior_post() {
    let mut sim = begin(&Arc::new(load("heinburg-1806").unwrap()), 1);
    let cast = sim.world.resource::<Game>().cast.clone();
    for fallen in ["lacombe", "valmont"] {
        sim.intervene(&crate::journal::Intervention::Kill { officer: cast.find_officer(fallen).unwrap() }).unwrap();
        run_for(&mut sim, 5);
    }
    assert_eq!(cast[sim.frame().postings[0].1.officer].id, "perrault");
}

#[test]
fn a_good_strategist_gets_his_army_away_from_far_greater_numbers() {
    let mut gifted = load("ulm-1805").unwrap();
    gifted.scenario.sides[1].officers[0].ratings = "S11 C11 O11 D11 I11 T11 P7 DP11 F11 B11".parse().unwrap();
    let [gifted, mack] = [gifted, load("ulm-1805").unwrap()].map(Arc::new).map(|ulm| {
        let lost = |seed| {
            let mut sim = begin(&ulm, seed);
            run_for(&mut sim, 14 * 1440);
            sim.losses()[1].men
        };
        // The median, since either may lose an army in one game and hardly a man in the next.
        let mut all: Vec<_> = (0..9).map(lost).collect();
        *all.select_nth_unstable(4).1
    });
    assert!(gifted < mack / 2, "he loses {gifted} men, and Mack {mack}");
}

#[test]
fn battles_bridges_and_overtures_are_such_as_a_historian_would_believe() {
    let mut battles = 0;
    let generated = (3..6).map(|seed| (setting(campaign(seed)), seed));
    for (setting, seed) in [(Arc::new(load("hundred-days-1815").unwrap()), 2)].into_iter().chain(generated) {
        let mut sim = begin(&setting, seed);
        let mut events = sim.take_events();
        events.extend(run_for(&mut sim, 12 * 1440));
        let (rules, cause) =
            (&setting.rules, |event: &Event| events.iter().find(|other| Some(other.id) == event.cause));
        for (index, event) in events.iter().enumerate() {
            match &event.what {
                What::BattleOver(battle) => {
                    battles += 1;
                    assert_eq!(
                        cause(event).map(|joined| (&joined.what, joined.at)),
                        Some((&What::BattleJoined, event.at))
                    );
                    assert!(!battle.pitched || battle.men.iter().all(|&men| men >= rules.campaign.a_battle_has));
                    if let Some((won, lost)) = battle.winner.map(|side| (side.index(), side.enemy().index())) {
                        let mauled = 2 * battle.lost[won] > battle.men[won];
                        assert!(!mauled || battle.lost[lost] > 0, "{battle:?}");
                    }
                }
                What::Bridge { work: BridgeWork::FoundBroken | BridgeWork::Pontoons, .. } => {
                    assert!(matches!(cause(event).unwrap().what, What::Bridge { work: BridgeWork::Blown, .. }));
                }
                What::Decision { officer, question: Question::Talks, .. } => {
                    let lately = events[..index]
                        .iter()
                        .filter(|other| event.minute - other.minute < rules.strategy.refusal_stands);
                    let his = |other: &&Event| matches!(other.what, What::Decision { officer: he, question: Question::Talks, .. } if he == *officer);
                    assert_eq!(lately.filter(his).count(), 0);
                }
                What::Falls { fate: Fate::WentOver, .. } => {
                    assert!(
                        events[..index]
                            .iter()
                            .any(|other| matches!(&other.what, What::BattleOver(battle) if battle.pitched))
                    );
                }
                _ => {}
            }
        }
    }
    assert!(battles > 5, "{battles} battles");
}

#[test]
fn a_general_who_has_resolved_to_invade_does_not_march_on_hopeless_odds() {
    let sets_out = |enemy: u32| {
        let text = format!(
            r#"(name: "odds", starts: "1800-06-01 06:00", lasts: "6d", theatre: (rain: 0),
            map: (size: (60000, 20000), relief: Flat, villages: [(name: "Town", at: (40000, 10000), size: Town)],
                roads: [(through: [(0, 10000), (40000, 10000), (60000, 10000)])]),
            sides: [(name: "West", aim: Take("Town"), base: (100, 10000), resolved: true, officers: [
                    (id: "w", name: "W", at: (15000, 10000), ratings: "S11 C11 O11 D11 I11 T11", units: [(men: 20000, count: 20)])]),
                (name: "East", aim: Hold("Town"), base: (59900, 10000), officers: [
                    (id: "e", name: "E", at: (40000, 10000), units: [(men: {enemy}, count: 100)])])])"#
        );
        let mut sim = begin(&Arc::new(read("odds.ron", &text).unwrap()), 1);
        let advances = |event: &Event| matches!(event.what, What::Decision { officer, choice, .. } if officer.index() == 0 && choice.offensive());
        run_for(&mut sim, 30).iter().any(advances)
    };
    assert_eq!([12_000, 200_000].map(sets_out), [true, false]);
}
