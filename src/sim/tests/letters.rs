//! Letters between officers, and a battle that is fought on the table while the campaign goes on.

use super::{
    marching::{ROAD, brigade, country, send, units},
    *,
};
use crate::{
    journal::{
        Intervention,
        event::{Fate, News},
        intervention::{Casualty, TableResult},
        letter::{Reply, Subject},
        question::{Choice, Question},
    },
    rules::dice::TwoDice,
    scenario::cast::{CommandId, OfficerId, UnitId},
    sim::world::{Beliefs, Duty, Holder, Mind},
};

const WRITER: OfficerId = OfficerId(1);

/// A chief far back, a player in sight of the enemy, and a neighbour out of sight of both.
fn outpost(neighbour: &str) -> Sim {
    let under = |name, at, ratings: &str| brigade(name, at, &format!(r#"superior: "a", ratings: "{ratings}""#));
    let west =
        [brigade("a", (1000, 5000), ""), under("b", (22_000, 5000), "P7"), under("c", (13_000, 5000), neighbour)];
    let mut sim = country(ROAD, &west, &[brigade("foe", (23_500, 5000), "")]);
    wake(&mut sim, 1);
    sim.intervene(&Intervention::TakeCommand { officer: WRITER }).unwrap();
    run_for(&mut sim, 20);
    sim
}

fn wake(sim: &mut Sim, id: u32) {
    let post = sim.world.resource::<Game>().entity(CommandId(id));
    sim.world.get_mut::<Holder>(post).unwrap().free_at = Minutes::ZERO;
}

/// The reader thinks of nothing else until the letter has come, and then throws so.
fn write(sim: &mut Sim, to: u32, subject: Subject, throw: u8) -> Vec<Event> {
    sim.intervene(&Intervention::Write { officer: WRITER, to: CommandId(to), subject }).unwrap();
    let mut events = run_for(sim, 200);
    wake(sim, to);
    sim.intervene(&Intervention::Dice { officer: OfficerId(to), dice: TwoDice(throw, throw) }).unwrap();
    events.extend(run_for(sim, 240));
    events
}

fn replies(events: &[Event]) -> Vec<Reply> {
    let reply = |event: &Event| match event.what {
        What::Report { to: WRITER, news: News::Reply(reply), .. } => Some(reply),
        _ => None,
    };
    events.iter().filter_map(reply).collect()
}

#[test]
fn a_neighbour_who_is_asked_for_help_says_that_he_is_coming_and_comes() {
    let mut sim = outpost("I10 O7 P7");
    assert_eq!(replies(&write(&mut sim, 2, Subject::Help, 1)), [Reply::Coming(CommandId(2))]);
    assert!(units(&sim, 2).iter().all(|unit| unit.at.x > 16_000.0));
}

#[test]
fn a_friend_sends_his_refusal_and_an_enemy_does_not_answer() {
    for (ratings, expected) in [("I5 O5 P7", &[Reply::NoHelp][..]), ("I5 O5 P12", &[])] {
        let events = write(&mut outpost(ratings), 2, Subject::Help, 6);
        let refuses = |event: &Event| {
            matches!(event.what, What::Decision { question: Question::SendHelp { .. }, choice: Choice::No, .. })
        };
        assert!(events.iter().any(refuses));
        assert_eq!(replies(&events), expected);
    }
}

#[test]
fn a_warning_is_taken_in_only_by_a_reader_who_believes_it() {
    for (ratings, throw, believes) in [("S9 P7", 1, true), ("S3 P7", 6, false)] {
        let mut sim = outpost(ratings);
        sim.intervene(&Intervention::Write { officer: WRITER, to: CommandId(2), subject: Subject::Warning }).unwrap();
        run_for(&mut sim, 120);
        wake(&mut sim, 2);
        sim.intervene(&Intervention::Dice { officer: OfficerId(2), dice: TwoDice(throw, throw) }).unwrap();
        run_for(&mut sim, 5);
        let beliefs = part::<Beliefs>(&sim.world, sim.world.resource::<Game>().entity(CommandId(2)));
        assert_eq!(beliefs.enemies.iter().any(|enemy| enemy.by == WRITER), believes);
    }
}

#[test]
fn leave_comes_with_an_order_to_withdraw_and_only_from_his_own_superior() {
    let mut sim = outpost("P7");
    let refusal = sim.intervene(&Intervention::Write { officer: WRITER, to: CommandId(2), subject: Subject::Leave });
    assert!(refusal.unwrap_err().contains("own superior"));
    let events = write(&mut sim, 0, Subject::Leave, 1);
    let withdraws = |event: &Event| matches!(event.what, What::OrderSent { to: WRITER, mission, .. } if mission.task == Task::Withdraw);
    assert!(replies(&events) == [Reply::FallBack] && events.iter().any(withdraws));
}

fn on_the_table() -> (Sim, TableResult) {
    let west = [brigade("a", (1000, 5000), ""), brigade("b", (22_000, 5000), r#"superior: "a""#)];
    let mut sim = country(ROAD, &west, &[brigade("foe", (22_300, 5000), "")]);
    run_for(&mut sim, 1);
    let result = TableResult {
        at: Point::new(22_150.0, 5000.0),
        winner: Some(SideId(0)),
        lost: [300, 1000],
        lasted: Minutes::HOUR * 4,
        by_unit: vec![(UnitId(4), 300)],
        prisoners: [0, 400],
        fallen: vec![(OfficerId(2), Casualty::Killed)],
        ..TableResult::default()
    };
    (sim, result)
}

#[test]
fn a_battle_on_the_table_takes_its_hours_while_others_march_and_then_has_its_result() {
    let (mut sim, result) = on_the_table();
    let men = |sim: &Sim, id| units(sim, id).iter().map(|unit| unit.fighter.men).collect::<Vec<_>>();
    let before = [men(&sim, 1), men(&sim, 2)];
    sim.intervene(&Intervention::Tabletop(result.clone())).unwrap();
    assert!(sim.intervene(&Intervention::Tabletop(result)).unwrap_err().contains("on the table there"));
    send(&mut sim, 0, Task::March, (9000, 5000));
    let is_over = |event: &Event| matches!(event.what, What::BattleOver(_));
    assert!(!run_for(&mut sim, 235).iter().any(is_over));
    assert_eq!([men(&sim, 1), men(&sim, 2)], before);
    assert!(units(&sim, 0).iter().all(|unit| unit.at.x > 6000.0));

    let events = run_for(&mut sim, 15);
    let falls = What::Falls { officer: OfficerId(2), fate: Fate::Killed };
    assert!(events.iter().any(is_over) && events.iter().any(|event| event.what == falls));
    assert_eq!((men(&sim, 1)[0], &men(&sim, 1)[1..]), (before[0][0] - 300, &before[0][1..]));
    assert_eq!(sim.losses()[1].prisoners, 400);
    let post = sim.world.resource::<Game>().entity(CommandId(2));
    assert!(part::<Mind>(&sim.world, post).beaten.is_some() || part::<Duty>(&sim.world, post).mission.task.retires());
}

#[test]
fn a_result_is_refused_for_those_who_were_not_on_the_table() {
    let (mut sim, result) = on_the_table();
    for (wrong, words) in [
        (TableResult { fallen: vec![(OfficerId(0), Casualty::Killed)], ..result.clone() }, "was not on the table"),
        (TableResult { by_unit: vec![(UnitId(0), 10)], ..result.clone() }, "has 0 men"),
        (TableResult { on_the_sheet: vec![CommandId(2)], ..result.clone() }, "West has 0 men"),
        (TableResult { prisoners: [301, 0], ..result.clone() }, "lost only 300"),
        (TableResult { guns: [1, 0], ..result.clone() }, "has 0 guns"),
    ] {
        let refusal = sim.intervene(&Intervention::Tabletop(wrong)).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}
