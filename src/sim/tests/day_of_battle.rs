//! The steps of a battle's life in a campaign. Each test sets one up, with the officers kept from planning.

use super::{
    marching::{ROAD, brigade, country, far_off, fortress, send, units, unthinking},
    *,
};
use crate::{
    journal::{
        EventId,
        event::{BattleResult, Fate, TownFate},
        mission::Mission,
        option::Objection,
        question::{Phase, Sighting},
    },
    rules::{
        decision::{QuestionKind, Vigour},
        reaction::Nerve,
        troops::{Arm, Formation},
    },
    scenario::cast::CommandId,
    sim::world::{Answered, Beliefs, Condition, Decree, Design, Desk, Duty, Fight, Holder, Mind, Plan, Ranks},
};

fn corps(name: &str, at: (u32, u32)) -> String {
    brigade(name, at, "").replace("men: 2400, count: 4", "men: 8000, count: 8")
}

/// Two corps 1,500 m apart, an hour before dusk, each of which has just lost a fifth of its men.
fn after_a_hard_day() -> Sim {
    let mut sim = country(ROAD, &[corps("a", (15_000, 5000))], &[corps("far", (16_500, 5000))]);
    while !sim.world.resource::<Game>().setting.is_night(sim.now() + Minutes::HOUR) {
        sim.step();
    }
    let (now, fight) = (sim.now(), EventId::default());
    sim.world.spawn(Fight::begun(fight, Point::new(15_750.0, 5000.0), now));
    for (mut ranks, mut condition) in sim.world.query::<(&mut Ranks, &mut Condition)>().iter_mut(&mut sim.world) {
        (ranks.men, ranks.hit, condition.fight) = (ranks.men - 200, 200, Some(fight));
    }
    sim
}

fn verdict(events: &[Event]) -> Option<&BattleResult> {
    events.iter().find_map(|event| if let What::BattleOver(battle) = &event.what { Some(&**battle) } else { None })
}

fn disorder(sim: &Sim, id: u32) -> f32 {
    units(sim, id)[0].disorder
}

#[test]
fn a_column_deploys_out_of_range_of_an_enemy_on_its_road() {
    let mut sim = country(ROAD, &[corps("a", (2000, 5000))], &[corps("far", (12_000, 5000))]);
    send(&mut sim, 0, Task::Advance, (20_000, 5000));
    run_for(&mut sim, 360);
    let has_formed = |unit: &world::Block| unit.fighter.formation != Formation::March && unit.facing.x > 0.9;
    assert!(
        units(&sim, 0).iter().all(|unit| has_formed(unit) && (9000.0..11_300.0).contains(&unit.at.x)),
        "{:?}",
        units(&sim, 0)
    );
}

#[test]
fn a_column_that_is_stopped_by_a_hidden_enemy_has_found_him() {
    let wood = "woods: [(outline: [(7000, 4000), (9500, 4000), (9500, 6000), (7000, 6000)])],";
    let mut sim = country(&format!("{ROAD} {wood}"), &[corps("a", (2000, 5000))], &[corps("far", (8500, 5000))]);
    send(&mut sim, 0, Task::March, (20_000, 5000));
    sim.step();
    let mut furthest = 0.0;
    while furthest <= units(&sim, 0).iter().map(|unit| unit.at.x).fold(0.0, f32::max) && sim.now() < Minutes::HOUR * 4 {
        furthest = units(&sim, 0).iter().map(|unit| unit.at.x).fold(0.0, f32::max);
        sim.step();
    }
    let post = sim.world.resource::<Game>().entity(CommandId(0));
    assert!(furthest < 8500.0 && !part::<Beliefs>(&sim.world, post).enemies.is_empty(), "{furthest}");
}

#[test]
fn a_battle_that_nobody_gives_up_outlasts_the_night() {
    let mut sim = after_a_hard_day();
    assert_eq!(verdict(&run_for(&mut sim, 900)), None);
    assert!(verdict(&run_for(&mut sim, 500)).is_some_and(|battle| battle.pitched && battle.winner.is_none()));
}

#[test]
fn he_who_gives_up_the_field_has_lost_and_is_the_longer_in_disorder() {
    let mut sim = after_a_hard_day();
    send(&mut sim, 0, Task::Withdraw, (3000, 5000));
    assert_eq!(verdict(&run_for(&mut sim, 180)).and_then(|battle| battle.winner), Some(SideId(1)));
    let fit = Rulebook::standard().strategy.fit_for_battle;
    assert!(disorder(&sim, 0) > disorder(&sim, 1) + 0.2 && disorder(&sim, 1) > fit);
    run_for(&mut sim, 360);
    assert!(sim.world.resource::<Clock>().night && units(&sim, 0).iter().all(|unit| unit.at.x < 4000.0));
    let after_the_battle = disorder(&sim, 1);
    run_for(&mut sim, 1440);
    assert!(disorder(&sim, 1) < after_the_battle - 0.1 && disorder(&sim, 0) > fit);
}

#[test]
fn the_beaten_go_home_without_an_order() {
    let under = brigade("b", (15_000, 5000), r#"superior: "a""#);
    let mut sim = country(ROAD, &[brigade("a", (1000, 1000), ""), under], &[far_off()]);
    let post = sim.world.resource::<Game>().entity(CommandId(1));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    run_for(&mut sim, 30);
    let mut mind = sim.world.get_mut::<Mind>(post).unwrap();
    (mind.beaten, mind.stirred) = (Some((EventId::default(), Point::new(5000.0, 5000.0))), true);
    run_for(&mut sim, 150);
    assert!(units(&sim, 1).iter().all(|unit| unit.at.x < 12_000.0), "{:?}", units(&sim, 1));
}

#[test]
fn bastions_are_approached_by_parallels_and_a_bold_governor_sallies() {
    let besiegers =
        corps("a", (17_500, 5000)).replace("count: 8)", r#"count: 8), (troops: "foot_guns", men: 200, guns: 8)"#);
    for (rules, sallies) in [(r#""sieges.sorties": 0"#, false), (r#""sieges.sorties": 1, "sieges.spoils": 0"#, true)] {
        let calendar =
            format!(r#"lasts: "9d", theatre: (rain: 0), house_rules: {{"sieges.a_parallel": 1440, {rules}}}"#);
        let walls = fortress((20_000, 5000)).replace("stores: 30", "stores: 30, parallels: 2");
        let mut sim = unthinking(&calendar, ROAD, std::slice::from_ref(&besiegers), &[far_off(), walls]);
        let fortune = |event: Event| {
            if let What::Town { fortune, .. } = event.what { Some((event.minute, fortune)) } else { None }
        };
        let (sorties, works): (Vec<_>, Vec<_>) = run_for(&mut sim, 7 * 1440)
            .into_iter()
            .filter_map(fortune)
            .partition(|(_, it)| matches!(it, TownFate::Sortie { .. }));
        let stages =
            [(0, TownFate::Invested), (1, TownFate::Parallel(1)), (2, TownFate::Parallel(2)), (6, TownFate::Breached)];
        assert_eq!(Vec::from_iter(works.iter().map(|&(minute, it)| (minute.in_days().round() as u8, it))), stages);
        assert_eq!(!sorties.is_empty(), sallies);
    }
}

#[test]
fn an_army_in_the_field_sickens_and_goes_hungry_in_winter() {
    let after_five_days = |month: &str| {
        let mut sim = country(ROAD, &[corps("a", (4000, 5000))], &[far_off()]);
        let mut scenario = sim.world.resource::<Game>().setting.scenario.clone();
        scenario.starts = crate::scenario::syntax::parse(&format!(r#""1800-{month}-01 06:00""#)).unwrap();
        sim = begin(&Arc::new(crate::scenario::load::adopt(scenario, Rulebook::standard().clone()).unwrap()), 1);
        run_for(&mut sim, 5 * 1440);
        sim.losses()[0].hospital
    };
    assert!(after_five_days("01") > 2 * after_five_days("06"));
}

#[test]
fn a_fortress_is_stormed_only_through_a_breach_which_takes_guns_and_days() {
    for (guns, is_breached) in [("", false), (r#", (troops: "foot_guns", men: 200, guns: 8)"#, true)] {
        let besiegers = corps("a", (17_500, 5000)).replace("count: 8)", &format!("count: 8){guns}"));
        let calendar = r#"lasts: "6d", theatre: (rain: 0), house_rules: {"sieges.sorties": 0}"#;
        let mut sim = unthinking(calendar, ROAD, &[besiegers], &[far_off(), fortress((20_000, 5000))]);
        let breach = |events: Vec<Event>| {
            events.iter().any(|event| matches!(event.what, What::Town { fortune: TownFate::Breached, .. }))
        };
        assert!(!breach(run_for(&mut sim, 3 * 1440)));
        let post = sim.world.resource::<Game>().entity(CommandId(0));
        assert_eq!(part::<Beliefs>(&sim.world, post).before_walls, None);
        assert_eq!(breach(run_for(&mut sim, 2 * 1440)), is_breached);
    }
}

#[test]
fn fugitives_are_taken_by_horse_who_overtake_them_and_get_away_from_foot() {
    let taken_by = |troops: &str| {
        let pursuers = brigade("far", (15_500, 5000), "").replace("facing: 90", "facing: 270");
        let pursuers = pursuers.replace("(men: 2400", &format!(r#"(troops: "{troops}", men: 2400"#));
        let mut sim = country(ROAD, &[brigade("a", (15_000, 5000), "")], &[pursuers]);
        sim.step();
        let beaten: Vec<_> = units(&sim, 0).iter().map(|unit| sim.world.resource::<Game>().entity(unit.id)).collect();
        for &unit in &beaten {
            let mut condition = sim.world.get_mut::<Condition>(unit).unwrap();
            (condition.nerve, condition.failed_rallies) = (Nerve::Routed, u8::MAX);
        }
        let post = sim.world.resource::<Game>().entity(CommandId(1));
        sim.world.get_mut::<Duty>(post).unwrap().own =
            Mission::new(Task::Pursue, Point::new(13_000.0, 5000.0), Point::NEG_X, 400.0);
        run_for(&mut sim, 90);
        beaten.iter().map(|&unit| part::<Ranks>(&sim.world, unit).taken).sum::<u32>()
    };
    let [horse, foot] = ["hussars", "line"].map(taken_by);
    assert!(horse > 800 && foot == 0, "{horse} and {foot}");
}

#[test]
fn troops_draw_off_facing_the_enemy_before_they_take_the_road() {
    let mut sim = country(ROAD, &[corps("a", (15_000, 5000))], &[corps("far", (16_000, 5000))]);
    run_for(&mut sim, 10);
    send(&mut sim, 0, Task::Withdraw, (2000, 5000));
    run_for(&mut sim, 15);
    let is_facing_him = |unit: &world::Block| unit.fighter.formation != Formation::March && unit.facing.x > 0.9;
    assert!(units(&sim, 0).iter().all(|unit| is_facing_him(unit) && unit.at.x < 14_900.0), "{:?}", units(&sim, 0));
    run_for(&mut sim, 105);
    assert!(units(&sim, 0).iter().all(|unit| unit.fighter.formation == Formation::March));
}

#[test]
fn a_commander_forgets_an_enemy_whom_his_patrols_find_gone() {
    let mut sim = country(ROAD, &[corps("a", (5000, 5000))], &[far_off()]);
    sim.step();
    let post = sim.world.resource::<Game>().entity(CommandId(0));
    let there = part::<Beliefs>(&sim.world, post).friends[0];
    let ghost =
        |command, x| Sighting { command, at: Point::new(x, 5000.0), ..there.betrayed(Arm::Foot, there.officer) };
    let believed_after_a_morning = |sim: &mut Sim, x| {
        sim.world.get_mut::<Beliefs>(post).unwrap().enemies = vec![ghost(CommandId(1), x)];
        run_for(sim, 200);
        part::<Beliefs>(&sim.world, post).enemies[0].men > 0.0
    };
    assert!(believed_after_a_morning(&mut sim, 20_000.0) && !believed_after_a_morning(&mut sim, 10_500.0));
}

/// Lets an army's commander think, with his next answer to one question settled.
fn settle(sim: &mut Sim, id: u32, kind: QuestionKind, answer: Choice) {
    let post = sim.world.resource::<Game>().entity(CommandId(id));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    sim.world.get_mut::<Desk>(post).unwrap().overruled = Some((kind, answer));
}

/// The first commander's, begun at this minute.
fn give_a_plan(sim: &mut Sim, choice: Choice, phase: Phase, target: Point) {
    let (post, now) = (sim.world.resource::<Game>().entity(CommandId(0)), sim.now());
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    sim.world.get_mut::<Mind>(post).unwrap().plan = Some(Plan {
        choice,
        vigour: Vigour::Plain,
        cause: EventId::default(),
        phase,
        since: now,
        until: now,
        enemy_at: None,
        target,
        aimed_at: target,
        blow: 0.0,
        stake: (0.0, 0.0),
        assumes: Vec::new(),
        next: Vec::new(),
    });
}

/// A share of those that each unit of a command has left.
fn lose(sim: &mut Sim, id: u32, share: f32) {
    for unit in sim.world.resource::<Game>().cast[CommandId(id)].units.clone() {
        let mut ranks = sim.world.get_mut::<Ranks>(sim.world.resource::<Game>().entity(unit)).unwrap();
        let lost = (ranks.men as f32 * share) as u32;
        (ranks.men, ranks.hit) = (ranks.men - lost, ranks.hit + lost);
    }
}

fn has_entered(events: &[Event], wanted: Phase) -> bool {
    events.iter().any(|event| matches!(event.what, What::Phase { phase, .. } if phase == wanted))
}

fn was_asked(events: &[Event], kind: QuestionKind) -> bool {
    events.iter().any(|event| matches!(event.what, What::Decision { question, .. } if question.kind() == kind))
}

#[test]
fn there_are_no_talks_unless_the_enemy_grants_a_ceasefire() {
    for answer in [Choice::Yes, Choice::No] {
        let mut sim = country(ROAD, &[corps("a", (2000, 5000))], &[far_off()]);
        let asker = sim.world.resource::<Game>().entity(CommandId(0));
        sim.world.get_mut::<Mind>(asker).unwrap().decrees.push((Decree::AskCeasefire, EventId::default()));
        settle(&mut sim, 1, QuestionKind::GrantCeasefire, answer);
        assert!(was_asked(&run_for(&mut sim, 420), QuestionKind::GrantCeasefire));
        assert_eq!(part::<Mind>(&sim.world, asker).talks.is_some(), answer == Choice::Yes);
    }
}

#[test]
fn he_who_has_had_the_worse_of_the_day_may_slip_away_in_the_night() {
    let mut sim = after_a_hard_day();
    lose(&mut sim, 0, 0.25);
    while !sim.world.resource::<Clock>().night {
        sim.step();
    }
    give_a_plan(&mut sim, Choice::StandFast, Phase::Hold, Point::new(15_000.0, 5000.0));
    settle(&mut sim, 0, QuestionKind::KeepTheField, Choice::No);
    let events = run_for(&mut sim, 90);
    assert_eq!(verdict(&events).and_then(|battle| battle.winner), Some(SideId(1)));
    assert!(
        sim.world.resource::<Clock>().night && units(&sim, 0).iter().all(|unit| unit.at.x < 14_000.0),
        "{:?}",
        units(&sim, 0)
    );
}

#[test]
fn scouts_do_not_stand_under_the_enemys_guns() {
    let scouts = brigade("a", (15_000, 5000), "").replace("(men: 2400", r#"(troops: "hussars", men: 1200"#);
    let battery = brigade("far", (15_700, 5000), "").replace("facing: 90", "facing: 270");
    let battery = battery.replace("count: 4)", r#"count: 4), (troops: "foot_guns", men: 200, guns: 8)"#);
    let river = "rivers: [(through: [(14780, 0), (14780, 10000)], width: 60)],";
    for (features, fewest, metres) in [("", 1150, 1100.0), (river, 1050, 950.0)] {
        let features = &format!("{ROAD} {features}");
        let mut sim = country(features, std::slice::from_ref(&scouts), std::slice::from_ref(&battery));
        send(&mut sim, 0, Task::Scout, (15_000, 5000));
        run_for(&mut sim, 60);
        let men: u32 = units(&sim, 0).iter().map(|unit| unit.fighter.men).sum();
        let is_out_of_range = |unit: &world::Block| unit.at.distance(Point::new(15_700.0, 5000.0)) > metres;
        assert!((fewest..1200).contains(&men) && units(&sim, 0).iter().all(is_out_of_range), "{features} {men}");
    }
}

/// West has three brigades in line and a fourth of this type behind, and East two between it and the town.
fn face_to_face(reserve: &str) -> Sim {
    let under = |name, at, chief| brigade(name, at, &format!(r#"superior: "{chief}""#));
    let reserve = under("d", (7500, 8500), "a").replace("(men", &format!(r#"(troops: "{reserve}", men"#));
    let west = [brigade("a", (8500, 8500), ""), under("b", (8500, 8000), "a"), under("c", (8500, 9000), "a"), reserve];
    let east = [brigade("x", (9900, 8250), ""), under("y", (9900, 8750), "x")];
    let east = east.map(|brigade| brigade.replace("facing: 90", "facing: 270"));
    let mut sim = unthinking(r#"lasts: "12h""#, "", &west, &east);
    run_for(&mut sim, 60);
    sim
}

#[test]
fn a_retreat_is_called_off_when_the_enemy_goes_too_unless_the_army_is_breaking() {
    let calls_it_off = |lost: f32| {
        let mut sim = face_to_face("line");
        (0..4).for_each(|id| lose(&mut sim, id, lost));
        (4..6).for_each(|id| lose(&mut sim, id, 0.45));
        let post = sim.world.resource::<Game>().entity(CommandId(0));
        for enemy in &mut sim.world.get_mut::<Beliefs>(post).unwrap().enemies {
            (enemy.men, enemy.fit) = (enemy.men * 0.55, enemy.fit * 0.55);
        }
        (4..6).for_each(|id| send(&mut sim, id, Task::Withdraw, (20_000, 8500)));
        run_for(&mut sim, 10);
        give_a_plan(&mut sim, Choice::No, Phase::Retreat, Point::new(100.0, 5000.0));
        has_entered(&run_for(&mut sim, 25), Phase::Hold)
    };
    assert_eq!([0.15, 0.35].map(calls_it_off), [true, false]);
}

#[test]
fn an_attack_that_has_carried_its_ground_goes_on_with_no_new_plan() {
    let mut sim = face_to_face("line");
    give_a_plan(&mut sim, Choice::GeneralAttack, Phase::Exploit, Point::new(9500.0, 8500.0));
    let events = run_for(&mut sim, 25);
    assert!(has_entered(&events, Phase::Deploy) && !was_asked(&events, QuestionKind::Course), "{events:?}");
}

#[test]
fn the_day_is_not_given_up_while_the_guard_is_untouched() {
    let doubts_at_once = |reserve: &str| {
        let mut sim = face_to_face(reserve);
        (0..3).for_each(|id| lose(&mut sim, id, 0.37));
        run_for(&mut sim, 30);
        give_a_plan(&mut sim, Choice::StandFast, Phase::Hold, Point::new(8500.0, 8500.0));
        was_asked(&run_for(&mut sim, 25), QuestionKind::KeepTheField)
    };
    assert_eq!(["line", "grenadiers"].map(doubts_at_once), [true, false]);
}

#[test]
fn one_who_has_had_much_the_better_of_it_does_not_think_of_leaving() {
    let doubts = |theirs: f32| {
        let mut sim = face_to_face("line");
        (0..4).for_each(|id| lose(&mut sim, id, 0.12));
        (4..6).for_each(|id| lose(&mut sim, id, theirs));
        run_for(&mut sim, 30);
        let post = sim.world.resource::<Game>().entity(CommandId(0));
        for enemy in &mut sim.world.get_mut::<Beliefs>(post).unwrap().enemies {
            (enemy.men, enemy.fit) = (enemy.most * (1.0 - theirs), enemy.most * (1.0 - theirs));
        }
        give_a_plan(&mut sim, Choice::StandFast, Phase::Hold, Point::new(8500.0, 8500.0));
        was_asked(&run_for(&mut sim, 25), QuestionKind::KeepTheField)
    };
    assert_eq!([0.05, 0.55].map(doubts), [true, false]);
}

#[test]
fn a_governor_who_has_eaten_his_last_bread_marches_out_with_the_honours_of_war() {
    let walls = fortress((20_000, 5000)).replace("stores: 30", "stores: 1");
    let mut sim =
        unthinking(r#"lasts: "20d", theatre: (rain: 0)"#, ROAD, &[corps("a", (17_500, 5000))], &[far_off(), walls]);
    run_for(&mut sim, 3 * 1440);
    settle(&mut sim, 2, QuestionKind::HoldOut, Choice::No);
    let events = run_for(&mut sim, 6 * 1440);
    assert!(events.iter().any(|event| matches!(event.what, What::Capitulates { honours: true, .. })));
}

#[test]
fn a_commander_who_has_ordered_a_retreat_thinks_of_no_offensive() {
    let has_an_offensive = |phase: Phase| {
        let mut sim = country(ROAD, &[corps("a", (2000, 5000))], &[far_off()]);
        sim.step();
        give_a_plan(&mut sim, Choice::No, phase, Point::new(100.0, 5000.0));
        let post = sim.world.resource::<Game>().entity(CommandId(0));
        let mut mind = sim.world.get_mut::<Mind>(post).unwrap();
        (mind.roused, mind.stirred) = (true, true);
        let live = |event: Event| match event.what {
            What::Weighs { question: Question::Design, options, .. } => Some(options),
            _ => None,
        };
        run_for(&mut sim, 60).into_iter().find_map(live).unwrap().iter().any(|option| option.choice.offensive())
    };
    assert_eq!([Phase::Hold, Phase::Retreat].map(has_an_offensive), [true, false]);
}

#[test]
fn an_army_that_has_drawn_off_does_not_turn_about_to_offer_battle() {
    let mut sim = country(ROAD, &[corps("a", (24_000, 5000))], &[corps("far", (29_000, 500))]);
    run_for(&mut sim, 30);
    let post = sim.world.resource::<Game>().entity(CommandId(0));
    let there = part::<Beliefs>(&sim.world, post).friends[0];
    let enemy = Sighting {
        command: CommandId(1),
        at: Point::new(29_000.0, 5000.0),
        ..there.betrayed(Arm::Foot, there.officer)
    };
    sim.world.get_mut::<Beliefs>(post).unwrap().enemies = vec![enemy];
    give_a_plan(&mut sim, Choice::RefuseBattle, Phase::Retreat, Point::new(100.0, 5000.0));
    let mut mind = sim.world.get_mut::<Mind>(post).unwrap();
    (mind.roused, mind.stirred) = (true, true);
    let design = |event: Event| match event.what {
        What::Decision { question: Question::Design, choice, .. } => Some(choice),
        _ => None,
    };
    let chosen = run_for(&mut sim, 60).into_iter().find_map(design);
    assert!(chosen.is_some_and(Choice::retires), "{chosen:?}");
}

#[test]
fn a_general_who_is_alone_between_two_bodies_of_the_enemy_is_hunted_down() {
    let is_taken = |second: u32| {
        let east = [brigade("x", (14_200, 5000), ""), brigade("y", (second, 5400), r#"superior: "x""#)];
        let mut sim = country(ROAD, &[brigade("a", (2000, 5000), "")], &east);
        let post = sim.world.resource::<Game>().entity(CommandId(0));
        (0..600).any(|_| {
            sim.world.get_mut::<Holder>(post).unwrap().at = Point::new(15_000.0, 5000.0);
            run_for(&mut sim, 1).iter().any(|event| matches!(event.what, What::Falls { fate: Fate::Captured, .. }))
        })
    };
    assert_eq!([15_800, 13_800].map(is_taken), [true, false]);
}

#[test]
fn those_who_have_surrendered_are_looked_for_no_more() {
    let mut sim =
        country(ROAD, &[corps("a", (15_000, 5000))], &[corps("far", (16_500, 5000)), far_off().replace("far", "rest")]);
    run_for(&mut sim, 20);
    let [captor, captive] = [0, 1].map(|id| sim.world.resource::<Game>().entity(CommandId(id)));
    let counted = |sim: &Sim| part::<Beliefs>(&sim.world, captor).enemies[0].most;
    assert!(counted(&sim) > 4000.0);
    sim.world.get_mut::<Mind>(captive).unwrap().decrees.push((Decree::Capitulate, EventId::default()));
    run_for(&mut sim, 20);
    assert_eq!(counted(&sim), 0.0);
}

#[test]
fn troops_who_march_to_a_line_that_the_enemy_has_form_out_of_range_and_begin_no_fight() {
    let mut sim = country(ROAD, &[corps("a", (4000, 5000))], &[corps("far", (12_000, 5000))]);
    send(&mut sim, 0, Task::Hold, (12_300, 5000));
    run_for(&mut sim, 360);
    let has_formed = |unit: &world::Block| unit.fighter.formation != Formation::March && unit.facing.x > 0.9;
    let keeps_off = |unit: &world::Block| (9500.0..11_200.0).contains(&unit.at.x) && unit.fighter.men == 1000;
    assert!(units(&sim, 0).iter().all(|unit| has_formed(unit) && keeps_off(unit)), "{:?}", units(&sim, 0));
}

#[test]
fn a_column_does_not_file_past_an_enemy_beside_its_road() {
    let mut sim = country(ROAD, &[brigade("a", (2000, 5000), "")], &[brigade("far", (12_000, 6050), "")]);
    send(&mut sim, 0, Task::Reserve, (20_000, 5000));
    for _ in 0..66 {
        run_for(&mut sim, 10);
        let is_exposed = |unit: &world::Block| {
            unit.fighter.formation == Formation::March && unit.at.distance(Point::new(12_000.0, 6050.0)) < 1100.0
        };
        assert!(!units(&sim, 0).iter().any(is_exposed), "{}", sim.now());
    }
    assert!(units(&sim, 0).iter().all(|unit| unit.at.x > 15_000.0), "{:?}", units(&sim, 0));
}

#[test]
fn the_loss_of_one_brigade_is_no_reason_to_leave_a_field_that_he_expects_to_win() {
    let doubts = |brigades: u32| {
        let mut sim = face_to_face("line");
        (0..brigades).for_each(|id| lose(&mut sim, id, 0.52 / brigades as f32));
        (4..6).for_each(|id| lose(&mut sim, id, 0.05));
        run_for(&mut sim, 30);
        give_a_plan(&mut sim, Choice::StandFast, Phase::Hold, Point::new(8500.0, 8500.0));
        was_asked(&run_for(&mut sim, 25), QuestionKind::KeepTheField)
    };
    assert_eq!([4, 1].map(doubts), [true, false]);
}

#[test]
fn one_who_learns_that_he_has_won_does_not_carry_on_his_retreat() {
    let mut sim = country(ROAD, &[corps("a", (2000, 5000))], &[far_off()]);
    run_for(&mut sim, 30);
    let (post, now, home) =
        (sim.world.resource::<Game>().entity(CommandId(1)), sim.now(), Point::new(29_900.0, 5000.0));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    let war = &mut sim.world.get_mut::<Beliefs>(post).unwrap().into_inner().war;
    (war.won, war.won_the_last, war.last_battle) = (1, true, Some((EventId::default(), now, false)));
    let retreat =
        Design::new(Choice::RetreatOnBase { to: home }, Vigour::Plain, EventId::default(), Minutes::ZERO, home);
    let mut mind = sim.world.get_mut::<Mind>(post).unwrap();
    (mind.design, mind.stirred) = (Some(retreat), true);
    assert!(was_asked(&run_for(&mut sim, 240), QuestionKind::Design));
    assert!(part::<Mind>(&sim.world, post).design.as_ref().is_some_and(|design| !design.choice.retires()));
}

#[test]
fn armies_that_fight_with_their_fronts_reversed_draw_apart_for_the_night() {
    let west = corps("a", (15_400, 5000)).replace("facing: 90", "facing: 270");
    let calendar = r#"lasts: "2d", theatre: (rain: 0)"#;
    let mut scenario = unthinking(calendar, "", &[west], &[corps("far", (15_000, 5000))])
        .world
        .resource::<Game>()
        .setting
        .scenario
        .clone();
    scenario.starts = crate::scenario::syntax::parse(r#""1800-06-01 23:00""#).unwrap();
    let mut sim = begin(&Arc::new(crate::scenario::load::adopt(scenario, Rulebook::standard().clone()).unwrap()), 1);
    run_for(&mut sim, 120);
    let [west, east] = [0, 1].map(|id| Vec::from_iter(units(&sim, id).iter().map(|unit| unit.at.x)));
    assert!(
        west.iter().all(|x| east.iter().all(|theirs| (500.0..2500.0).contains(&(x - theirs)))),
        "{west:?} {east:?}"
    );
}

#[test]
fn a_column_that_is_told_to_halt_does_not_march_back_to_where_it_was_last_heard_of() {
    let under = brigade("b", (12_000, 5000), r#"superior: "a""#);
    let mut sim = country(ROAD, &[brigade("a", (11_900, 5100), ""), under], &[far_off()]);
    let [chief, post] = [0, 1].map(|id| sim.world.resource::<Game>().entity(CommandId(id)));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
    sim.world.get_mut::<Desk>(post).unwrap().dice = Some(crate::rules::dice::TwoDice(1, 1));
    let mission =
        Mission { errand: true, halts: true, ..Mission::new(Task::Hold, Point::new(4000.0, 5000.0), Point::X, 400.0) };
    let (to, cause, state) = (CommandId(1), EventId::default(), world::Delivery::Unsent);
    let order =
        world::Issued { to, mission, then: Vec::new(), cause, given: Minutes::ZERO, orders: None, state, tries: 0 };
    sim.world.get_mut::<Desk>(chief).unwrap().issued.push(order);
    run_for(&mut sim, 180);
    assert!(part::<Duty>(&sim.world, post).heeded.is_some());
    assert!(units(&sim, 1).iter().all(|unit| unit.at.x > 11_000.0), "{:?}", units(&sim, 1));
}

#[test]
fn an_unhurt_enemy_who_steps_back_is_not_pursued_and_a_beaten_one_is() {
    let pursues = |lost: f32| {
        let mut sim = face_to_face("line");
        let (post, now) = (sim.world.resource::<Game>().entity(CommandId(0)), sim.now());
        sim.world
            .spawn(Fight { musketry: Some(now), ..Fight::begun(EventId::default(), Point::new(9200.0, 8500.0), now) });
        (4..6).for_each(|id| lose(&mut sim, id, lost));
        (4..6).for_each(|id| send(&mut sim, id, Task::Withdraw, (10_900, 8500)));
        run_for(&mut sim, 5);
        give_a_plan(&mut sim, Choice::StandFast, Phase::Hold, Point::new(8500.0, 8500.0));
        sim.world.get_mut::<Mind>(post).unwrap().plan.as_mut().unwrap().enemy_at = Some(Point::new(9900.0, 8500.0));
        for enemy in &mut sim.world.get_mut::<Beliefs>(post).unwrap().enemies {
            (enemy.men, enemy.fit) = (enemy.men * (1.0 - lost), enemy.fit * (1.0 - lost));
        }
        was_asked(&run_for(&mut sim, 20), QuestionKind::Pursue)
    };
    assert_eq!([0.0, 0.4].map(pursues), [false, true]);
}

#[test]
fn one_who_has_seen_the_enemy_run_does_not_leave_the_field_to_his_rearguard() {
    let doubts = |has_seen_it: bool| {
        let mut sim = face_to_face("line");
        (0..4).for_each(|id| lose(&mut sim, id, 0.12));
        run_for(&mut sim, 30);
        give_a_plan(&mut sim, Choice::StandFast, Phase::Hold, Point::new(8500.0, 8500.0));
        let (post, at) = (sim.world.resource::<Game>().entity(CommandId(0)), sim.now());
        let asked = has_seen_it.then_some(Answered { kind: QuestionKind::Pursue, at, put_off: 0 });
        sim.world.get_mut::<Mind>(post).unwrap().answered.extend(asked);
        was_asked(&run_for(&mut sim, 25), QuestionKind::KeepTheField)
    };
    assert_eq!([false, true].map(doubts), [true, false]);
}

#[test]
fn a_blow_follows_its_quarry_without_a_new_throw() {
    let needs_a_throw = |design: Choice| {
        let mut sim = country(ROAD, &[corps("a", (2000, 5000))], &[far_off()]);
        run_for(&mut sim, 30);
        let post = sim.world.resource::<Game>().entity(CommandId(0));
        let there = part::<Beliefs>(&sim.world, post).friends[0];
        let seen = there.betrayed(Arm::Foot, there.officer);
        let (at, men) = (Point::new(26_000.0, 5000.0), 3000.0);
        let enemy = Sighting { command: CommandId(1), at, men, fit: men, most: men, ..seen };
        sim.world.get_mut::<Beliefs>(post).unwrap().enemies = vec![enemy];
        sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
        let (was, hour) = (Point::new(9000.0, 5000.0), Some(sim.now()));
        let design = Design { hour, ..Design::new(design, Vigour::Plain, EventId::default(), Minutes::ZERO, was) };
        let mut mind = sim.world.get_mut::<Mind>(post).unwrap();
        (mind.design, mind.has_news_of_the_war, mind.stirred) = (Some(design), true, true);
        let blow = |event: Event| match event.what {
            What::Weighs { question: Question::Design, options, dropped, .. } => {
                options.into_iter().chain(dropped).find(|option| matches!(option.choice, Choice::Strike { .. }))
            }
            _ => None,
        };
        run_for(&mut sim, 60).into_iter().find_map(blow).unwrap().test.is_some()
    };
    assert_eq!([Choice::Screen, Choice::Strike { at: Point::new(9000.0, 5000.0) }].map(needs_a_throw), [true, false]);
}

#[test]
fn an_army_is_not_beaten_by_the_defeat_of_a_small_part_of_it() {
    let has_given_way = |spared: f32| {
        let mut sim = country(ROAD, &[corps("a", (2000, 5000))], &[far_off()]);
        run_for(&mut sim, 30);
        let (post, now) = (sim.world.resource::<Game>().entity(CommandId(0)), sim.now());
        sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
        let war = &mut sim.world.get_mut::<Beliefs>(post).unwrap().into_inner().war;
        (war.lost, war.spared, war.last_battle) = (1, spared, Some((EventId::default(), now, true)));
        let mut mind = sim.world.get_mut::<Mind>(post).unwrap();
        (mind.roused, mind.stirred) = (true, true);
        let objections = |event: Event| match event.what {
            What::Weighs { question: Question::Design, struck_off, .. } => Some(struck_off),
            _ => None,
        };
        let struck_off = run_for(&mut sim, 60).into_iter().find_map(objections).unwrap();
        struck_off.iter().any(|option| option.objection == Some(Objection::JustBeaten))
    };
    assert_eq!([0.1, 0.7].map(has_given_way), [true, false]);
}
