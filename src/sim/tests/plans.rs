//! Orders that are drawn: their steps, routes and cues, and who may break with them.

use std::collections::BTreeSet;

use super::*;
use crate::{
    journal::{
        Intervention,
        event::{Misdeed, News},
        mission::StepState,
    },
    rules::{
        dice::TwoDice,
        orders::Reading,
        ratings::{Fixed, Ratings, Skill},
    },
    scenario::{
        cast::{CommandId, OfficerId, UnitId},
        plan::Order,
        syntax::parse,
        written::Span,
    },
    sim::{
        generals::{Reader, read},
        world::{Desk, Duty, Letter, Log, Mind, riders_abroad},
    },
};

static WATERLOO: LazyLock<Arc<Setting>> = LazyLock::new(|| Arc::new(load("waterloo-1815").unwrap()));

fn man(id: &str) -> OfficerId {
    OfficerId(WATERLOO.scenario.officer_called(id).unwrap().1 as u32)
}

/// Napoleon's player sends these at the start, to officers who are sure to read them rightly.
fn playing(seed: u64, orders: &str) -> Sim {
    let (mut sim, officer, orders) = (begin(&WATERLOO, seed), man("napoleon"), parse::<Vec<Order>>(orders).unwrap());
    sim.intervene(&Intervention::TakeCommand { officer }).unwrap();
    for order in &orders {
        let best = [Skill::Strategy, Skill::Offence, Skill::Defence].map(|skill| (skill, 12));
        sim.intervene(&Intervention::Rerate { officer: man(&order.to), ratings: Fixed(best.into()) }).unwrap();
    }
    sim.intervene(&Intervention::Orders { officer, orders }).unwrap();
    sim
}

fn step(events: &[Event], id: &str, task: Task, reached: StepState) -> Option<Minutes> {
    let his = |event: &&Event| matches!(event.what, What::Step { officer, mission, state } if (officer, mission.task, state) == (man(id), task, reached));
    events.iter().find(his).map(|event| event.minute)
}

#[test]
fn a_corps_goes_round_by_its_route_and_attacks_only_after_its_neighbour() {
    let orders = r#"[
        (to: "reille", steps: [
            (task: March, via: [(2300, 2000), (1200, 2600)], at: (900, 3300)),
            (task: Attack, at: "Braine-l'Alleud", when: Attacks("derlon")),
        ]),
        (to: "derlon", steps: [(task: Attack, at: (5200, 4500), when: At("14:00"))]),
    ]"#;
    let (mut sim, mut events) = (playing(1, orders), Vec::new());
    let foy = Cast::muster(&WATERLOO, 1)[CommandId(man("foy").0)].units[0];
    let mut nearest = [f32::MAX; 2];
    for _ in 0..30 {
        events.extend(run_for(&mut sim, 10));
        let at = sim.world.resource::<Field>()[foy].at;
        nearest = [0, 1].map(|index| {
            nearest[index].min(at.distance([Point::new(2300.0, 2000.0), Point::new(3140.0, 3180.0)][index]))
        });
    }
    assert!(nearest[0] < 500.0 && nearest[1] > 500.0, "by the waypoint, and clear of Hougoumont: {nearest:?}");
    let gone_in = step(&events, "derlon", Task::Attack, StepState::Engaged).unwrap();
    assert!(gone_in > Minutes::HOUR * 3 && step(&events, "reille", Task::March, StepState::Done).is_some());
    assert!(step(&events, "reille", Task::Attack, StepState::UnderWay).unwrap() >= gone_in);
    let heard = |event: &Event| matches!(event.what, What::Report { to, news: News::Step { state: StepState::Engaged, .. }, .. } if to == man("napoleon"));
    assert!(events.iter().any(heard));
}

#[test]
fn a_step_waits_for_the_signal_which_travels_by_rider() {
    let mut sim = playing(1, r#"[(to: "lobau", steps: [(task: March, at: "Plancenoit", when: Signal)])]"#);
    assert_eq!(step(&run_for(&mut sim, 60), "lobau", Task::March, StepState::UnderWay), None);
    sim.intervene(&Intervention::Signal { officer: man("napoleon") }).unwrap();
    assert!(step(&run_for(&mut sim, 40), "lobau", Task::March, StepState::UnderWay).unwrap() > Minutes::new(61));
}

#[test]
fn gathered_guns_leave_their_divisions_for_the_battery() {
    let (spot, mut sim) =
        (Point::new(5400.0, 3000.0), playing(1, r#"[(to: "lobau", steps: [(task: GatherGuns, at: (5400, 3000))])]"#));
    run_for(&mut sim, 90);
    let (game, field) = (sim.world.resource::<Game>(), sim.world.resource::<Field>());
    let units = game.post(CommandId(man("lobau").0)).branch.iter().flat_map(|&id| game.cast[id].units.clone());
    let (guns, others): (Vec<_>, Vec<_>) = units.partition(|&unit| game.cast[unit].guns > 0);
    let there = |units: &[UnitId]| units.iter().filter(|&&unit| field[unit].at.distance(spot) < 400.0).count();
    assert!(2 * there(&guns) > guns.len() && there(&others) == 0, "{} of {}", there(&guns), guns.len());
}

#[test]
fn a_disloyal_man_resents_being_passed_over() {
    let resents = |loyalty| {
        let games = (0..8).map(|seed| {
            let mut sim = playing(seed, r#"[(to: "foy", steps: [(task: March, at: "Mon Plaisir")])]"#);
            sim.intervene(&Intervention::Rerate {
                officer: man("reille"),
                ratings: Fixed([(Skill::Loyalty, loyalty), (Skill::Greed, 1), (Skill::Fitness, 12)].into()),
            })
            .unwrap();
            let events = run_for(&mut sim, 20);
            events.iter().any(|event| event.what == What::Misconduct { officer: man("reille"), deed: Misdeed::Resents })
        });
        games.filter(|resents| *resents).count()
    };
    assert!(resents(1) > resents(10));
}

#[test]
fn an_order_over_a_mans_head_is_not_overtaken_by_his_own() {
    let mut sim = begin(&WATERLOO, 3);
    sim.step();
    let orders = parse(r#"[(to: "foy", steps: [(task: March, at: "Mon Plaisir")])]"#).unwrap();
    sim.intervene(&Intervention::Plan { officer: man("napoleon"), orders }).unwrap();
    let events = run_for(&mut sim, 25);
    let from_reille = |event: &Event| matches!(event.what, What::OrderSent { from, to, .. } if (from, to) == (man("reille"), man("foy")));
    assert!(events.iter().any(from_reille) && step(&events, "foy", Task::March, StepState::UnderWay).is_some());
    assert!(part::<Duty>(&sim.world, sim.world.resource::<Game>().entity(CommandId(man("foy").0))).agenda.is_some());
}

#[test]
fn any_part_of_a_drawn_order_may_be_misread() {
    let orders = r#"[(to: "reille", steps: [(task: March, via: ["Mon Plaisir"], at: (900, 3300), when: At("13:00")), (task: Attack, at: "Hougoumont", when: Signal)])]"#;
    let (mut slips, orders) = (BTreeSet::new(), parse::<Vec<Order>>(orders).unwrap());
    for seed in 0..30 {
        let mut sim = begin(&WATERLOO, seed);
        sim.intervene(&Intervention::Plan { officer: man("napoleon"), orders: orders.clone() }).unwrap();
        sim.step();
        let order = riders_abroad(&sim.world)
            .into_iter()
            .find_map(|rider| match &rider.letter {
                Letter::Order(order) if order.mission.drawn => Some(order.clone()),
                _ => None,
            })
            .unwrap();
        for thrown in (1..=6).map(|die| TwoDice(6, die)) {
            let reader = Reader {
                officer: man("reille"),
                ratings: &Ratings::uniform(6),
                senders_personality: 7,
                at: Point::ZERO,
                off_day: false,
                slighted: false,
                under_fire: false,
                dice: Some(thrown),
            };
            let (reading, steps, _) =
                sim.world.resource_scope(|world, mut log: Mut<Log>| read(world.resource(), &mut log, &reader, &order));
            for (read, meant) in steps.iter().zip(order.steps()).filter(|_| reading == Reading::Mistake) {
                let wrong = [
                    read.at != meant.at,
                    read.via != meant.via,
                    read.not_before != meant.not_before,
                    read.cue != meant.cue,
                ];
                slips.extend(wrong.iter().position(|wrong| *wrong));
            }
        }
    }
    assert_eq!(slips.len(), 4, "{slips:?}");
}

#[test]
fn a_general_makes_no_plan_of_his_own_until_the_set_one_has_run_its_course() {
    let setting = Arc::new(load("waterloo-1815").unwrap().with_plan(Some("Historical")).unwrap());
    let events = run_for(&mut begin(&setting, 3), 360);
    let [reille, derlon] = ["reille", "derlon"].map(|id| step(&events, id, Task::Attack, StepState::Engaged).unwrap());
    let own = |event: &&Event| matches!(event.what, What::Decision { officer, question: Question::Course, .. } if officer == man("napoleon"));
    assert!(reille < derlon && derlon < events.iter().find(own).unwrap().minute);
}

#[test]
fn an_order_waits_unopened_behind_a_players_question() {
    let (mut sim, officer) = (begin(&WATERLOO, 1), man("reille"));
    sim.intervene(&Intervention::TakeCommand { officer }).unwrap();
    for place in [Point::new(3000.0, 2000.0), Point::new(5000.0, 2000.0)] {
        sim.intervene(&Intervention::Forge { officer, task: Task::March, at: place }).unwrap();
        run_for(&mut sim, 2);
    }
    let post = sim.world.resource::<Game>().entity(CommandId(officer.0));
    let asked = part::<Mind>(&sim.world, post).deliberation.as_ref().unwrap().question;
    assert!(matches!(asked, Question::Obey { mission, .. } if mission.at.x == 3000.0));
    assert!(part::<Desk>(&sim.world, post).unread.is_some());
}

#[test]
fn an_arrival_falls_within_its_span_as_often_as_its_chance() {
    let mut scenario = WATERLOO.scenario.clone();
    let zieten = scenario.sides[1].officers.iter_mut().find(|officer| officer.id == "zieten").unwrap();
    (zieten.arrives_by, zieten.chance) = (Some(Span(Minutes::HOUR * 7)), Some(0.7));
    let setting = setting(scenario);
    let late = (0..100).map(|seed| Cast::muster(&setting, seed).lateness(CommandId(man("zieten").0)));
    let came: Vec<_> = late.filter(|late| *late < NEVER).collect();
    assert!((58..82).contains(&came.len()) && came.iter().all(|late| *late <= Minutes::HOUR * 2));
    assert!(came.iter().any(|late| *late < Minutes::new(20)) && came.iter().any(|late| *late > Minutes::new(100)));
}
