//! The strategist is handed an outlook: four columns in the south of a plain, on a road north to a river and a town.

use super::{defensives, errands, offensives, staff_map::StaffMap};
use crate::{
    journal::{
        forecast::Reply,
        mission::Task,
        option::ScoredOption,
        question::{Choice, Sighting},
    },
    rules::{Minutes, Point, Rulebook, keys::Consideration, ratings::Skill, troops::Arm},
    scenario::cast::{CommandId, OfficerId},
    sim::{
        generals::knowledge::{
            assumptions::{self, News},
            force::{Force, Part},
            outlook::{Ally, EnemyGroup, Outlook},
            scoring::Scorer,
        },
        world::Design,
    },
    terrain::Terrain,
};

const SOUTH: Point = Point::new(60_000.0, 2000.0);
const CAMP: Point = Point::new(60_000.0, 30_000.0);
const BRIDGE: Point = Point::new(60_000.0, 50_000.0);
const NORTH: Point = Point::new(60_000.0, 158_000.0);

static PLAIN: std::sync::LazyLock<Terrain> = std::sync::LazyLock::new(|| {
    let villages: Vec<_> =
        (0..10).map(|stage| format!("(name: \"{stage}\", at: (60000, {}))", 2000 + 14_000 * stage)).collect();
    let map = format!(
        "(size: (120000, 160000), relief: Flat, villages: [{}], rivers: [(through: [(0, 50000), (120000, 50000)], width: 60)],
          roads: [(through: [(60000, 0), (60000, 160000)]), (through: [(15000, 0), (15000, 160000)])])",
        villages.join(", ")
    );
    Terrain::new(&crate::scenario::syntax::parse(&map).unwrap(), Rulebook::standard())
});

fn group(at: Point, men: f32) -> EnemyGroup {
    let sighting = Sighting {
        command: CommandId(100),
        at,
        facing: Point::NEG_Y,
        moving: Point::ZERO,
        width: 2000.0,
        arm: Arm::Foot,
        men,
        fit: men,
        most: men,
        guns: 0.0,
        seen: Minutes::ZERO,
        by: OfficerId(0),
        hearsay: false,
    };
    EnemyGroup { at, men, moving: Point::ZERO, sightings: vec![sighting] }
}

fn outlook(strategy: u8, eager: bool, groups: Vec<EnemyGroup>) -> Outlook<'static> {
    let rules = Rulebook::standard();
    let mut ratings = crate::rules::ratings::Ratings::uniform(7);
    ratings[Skill::Strategy] = strategy;
    let column = |id: u32| {
        let at = CAMP + Point::X * 2000.0 * (id as f32 - 2.5);
        let force = Force { began: 20_000.0, men: 20_000.0, fit: 20_000.0, at, ..Force::default() };
        Part { command: CommandId(id), arm: Arm::Foot, force, mission: None, width: 2000.0, picked: false }
    };
    Outlook {
        rules,
        terrain: &PLAIN,
        scorer: Scorer { rules, doctrine: rules.doctrine(1805, |_| false), ratings, eager },
        error: 0.0,
        posts: &[],
        enemys_tenacity: 7,
        enemy_invades: !eager,
        starving: 0.0,
        objective: eager.then_some(NORTH),
        guarded: SOUTH,
        holds_objective: false,
        base: SOUTH,
        enemy_base: NORTH,
        several_roads: true,
        columns: (1..=4).map(column).collect(),
        men: 80_000.0,
        at: CAMP,
        scouts: None,
        without_powder: 0.0,
        groups,
        unplaced: 0.0,
        ally: None,
        just_won: None,
        fought_at: None,
        has_given_way: false,
        victories: 0.0,
        design: None,
        now: Minutes::ZERO,
        days_left: 30.0,
        disorder: 0.0,
        besieged: None,
        enemy_fortresses: Vec::new(),
        enemy_towns: Vec::new(),
        broken_bridges: Vec::new(),
    }
}

/// With his army moved to a place.
fn at(place: Point, mut outlook: Outlook) -> Outlook {
    outlook.columns.iter_mut().for_each(|part| part.force.at += place - CAMP);
    Outlook { at: place, ..outlook }
}

fn best(options: Vec<ScoredOption>) -> ScoredOption {
    options.into_iter().max_by(|a, b| a.score().total_cmp(&b.score())).unwrap()
}

/// At the enemy's army, and not at his town.
fn best_blow(outlook: &Outlook) -> ScoredOption {
    let mut options = offensives::options(&StaffMap::new(outlook));
    options.retain(|option| !matches!(option.choice, Choice::AdvanceOn { .. }));
    best(options)
}

fn design(outlook: &Outlook, choice: Choice) -> Design {
    let (goal, wing) = (
        crate::sim::generals::knowledge::outlook::goal_of(choice).unwrap_or(outlook.at),
        offensives::wing(outlook, choice),
    );
    let (vigour, cause) = Default::default();
    Design { wing, ..Design::new(choice, vigour, cause, Minutes::ZERO, goal) }
}

#[test]
fn a_broken_bridge_lengthens_the_march_and_an_enemy_at_it_cuts_the_line() {
    let (mut outlook, beyond) = (outlook(7, true, Vec::new()), Point::new(60_000.0, 72_000.0));
    let direct = outlook.marches(CAMP).to(beyond);
    assert!((42_000.0..50_000.0).contains(&direct) && outlook.line_is_open(beyond), "{direct}");
    outlook.groups = vec![group(BRIDGE, 30_000.0)];
    assert!(!outlook.line_is_open(beyond));
    outlook.broken_bridges = PLAIN.crossings.iter().map(|bridge| bridge.at).filter(|at| at.x > 50_000.0).collect();
    assert!(outlook.marches(CAMP).to(beyond) > direct + 10_000.0);
}

#[test]
fn only_one_who_looks_far_enough_ahead_finds_the_march_on_the_rear_and_he_leaves_a_wing_in_front() {
    let enemy = Point::new(60_000.0, 86_000.0);
    let on_his_flank =
        |strategy| at(Point::new(25_000.0, 100_000.0), outlook(strategy, true, vec![group(enemy, 25_000.0)]));
    let [dull, able] = [3, 11].map(on_his_flank);
    assert!(
        offensives::options(&StaffMap::new(&dull))
            .iter()
            .all(|option| !matches!(option.choice, Choice::OntoTheRear { .. }))
    );
    let choice = best_blow(&able).choice;
    assert!(matches!(choice, Choice::OntoTheRear { by, .. } if by.y > enemy.y + 15_000.0), "{choice:?}");
    let (_, errands) = errands::errands(&able, &design(&able, choice));
    let in_front =
        errands.iter().filter(|(_, errand)| errand.task == Task::Hold && errand.at.distance(enemy) < 15_000.0).count();
    assert_eq!((in_front, errands.iter().filter(|(_, errand)| errand.at.y > enemy.y + 15_000.0).count()), (1, 3));
}

#[test]
fn two_armies_apart_are_struck_one_at_a_time() {
    let groups = [48_000.0, 72_000.0].map(|x| group(Point::new(x, 86_000.0), 50_000.0));
    let outlook = at(Point::new(60_000.0, 86_000.0), outlook(10, true, groups.to_vec()));
    let option = best_blow(&Outlook { enemy_invades: true, ..outlook });
    assert!(matches!(option.choice, Choice::StrikeBetween { .. }), "{option:?}");
    let met = option.forecast.unwrap().prospects[0].clash.unwrap().men;
    assert!(met[0] > met[1] && met[1] < 60_000.0, "{met:?}");
}

#[test]
fn empty_wagons_count_against_a_second_battle() {
    let mut outlook = outlook(7, true, vec![group(Point::new(60_000.0, 44_000.0), 50_000.0)]);
    let stocked = best(offensives::options(&StaffMap::new(&outlook))).score();
    outlook.without_powder = 1.0;
    assert!(best(offensives::options(&StaffMap::new(&outlook))).score() < stocked - 1.0);
}

#[test]
fn a_defender_stands_on_the_enemys_road_or_falls_back_on_his_ally() {
    let enemy = Point::new(60_000.0, 66_000.0);
    let stand = best(defensives::options(&StaffMap::new(&outlook(7, false, vec![group(enemy, 70_000.0)])))).choice;
    let on_his_road = |at: Point| (at.x - enemy.x).abs() < 3000.0 && at.y < enemy.y;
    assert!(matches!(stand, Choice::Concentrate { at } if on_his_road(at)), "{stand:?}");

    let mut outmatched = outlook(9, false, vec![group(enemy, 220_000.0)]);
    outmatched.ally = Some(Ally { at: Point::new(15_000.0, 2000.0), men: 60_000.0, in_the_field: false, guns: None });
    let retreat = best(defensives::options(&StaffMap::new(&outmatched))).choice;
    assert!(matches!(retreat, Choice::RetreatOnAlly { to } if to.y < CAMP.y), "{retreat:?}");
}

/// His army, when each column has been given its errand and has got there.
fn come_up(outlook: &mut Outlook, design: &Design) {
    let arrived = |(part, errand): (Part, crate::journal::mission::Mission)| Part {
        mission: Some(errand),
        force: Force { at: errand.at, in_place: part.force.fit, ..part.force },
        ..part
    };
    outlook.columns = errands::errands(outlook, design).1.into_iter().map(arrived).collect();
    outlook.at = design.field.unwrap().at;
}

#[test]
fn an_army_gathers_out_of_range_and_closes_only_when_it_is_together() {
    let enemy = CAMP + Point::Y * 15_000.0;
    let mut outlook = outlook(7, true, vec![group(enemy, 60_000.0)]);
    outlook.columns[3].arm = Arm::Horse;
    let design = errands::steer(&outlook, design(&outlook, Choice::Strike { at: enemy }));
    let field = design.field.unwrap();
    assert!((2500.0..4000.0).contains(&field.ahead(enemy)) && field.spans(enemy, 0.0) && !design.is_gathered);
    for (part, errand) in errands::errands(&outlook, &design).1 {
        let is_in_line = errand.task == Task::Hold && field.ahead(errand.at).abs() < 1.0;
        assert!(errand.gathers && errand.facing == field.facing && is_in_line == (part.arm == Arm::Foot), "{errand:?}");
    }
    come_up(&mut outlook, &design);
    let design = errands::steer(&outlook, design);
    assert!(design.is_gathered && design.field == Some(field));
    assert!(errands::steer(&outlook, design).field.unwrap().ahead(enemy) < 2000.0);
}

#[test]
fn nobody_gathers_against_a_detachment_or_an_enemy_who_is_making_off() {
    let enemy = CAMP + Point::Y * 15_000.0;
    for group in [group(enemy, 8000.0), EnemyGroup { moving: Point::Y * 50.0, ..group(enemy, 60_000.0) }] {
        let outlook = outlook(7, true, vec![group]);
        assert_eq!(errands::steer(&outlook, design(&outlook, Choice::Strike { at: enemy })).field, None);
    }
}

#[test]
fn a_design_stands_until_something_that_it_counted_on_fails() {
    let enemy = Point::new(60_000.0, 86_000.0);
    let at_first = outlook(7, true, vec![group(enemy, 60_000.0)]);
    let assumes = assumptions::of_a_design(&at_first, &design(&at_first, Choice::Strike { at: enemy }));
    let fails = |groups| News::of_the_campaign(&outlook(7, true, groups)).belies(&assumes).is_some();
    assert!(!fails(vec![group(enemy + 9000.0, 70_000.0)]) && !fails(Vec::new()));
    assert!(fails(vec![group(enemy - Point::X * 45_000.0, 60_000.0)]));
}

#[test]
fn a_depot_that_lies_open_gets_a_small_column_and_one_that_is_covered_none() {
    let (enemy, depot) = (CAMP + Point::Y * 70_000.0, CAMP + Point::X * 15_000.0);
    let bound_there = |enemy| {
        let mut outlook = outlook(7, true, vec![group(enemy, 60_000.0)]);
        (outlook.columns[0].force.men, outlook.enemy_towns) = (6000.0, vec![depot]);
        let design = errands::steer(&outlook, design(&outlook, Choice::Strike { at: enemy }));
        let errands = errands::errands(&outlook, &design).1.into_iter();
        errands.filter(|(_, errand)| errand.at == depot).map(|(part, _)| part.command).collect::<Vec<_>>()
    };
    assert_eq!([bound_there(enemy), bound_there(depot + Point::X * 18_000.0)], [vec![CommandId(1)], vec![]]);
}

fn forecast(outlook: &Outlook, choice: Choice) -> crate::journal::forecast::Forecast {
    *StaffMap::new(outlook).try_out(choice).forecast.unwrap()
}

#[test]
fn a_poor_strategist_supposes_that_the_enemy_stands_still_and_a_good_one_fears_the_worst() {
    let enemy = CAMP + Point::Y * 40_000.0;
    let [poor, good] = [3, 10].map(|strategy| outlook(strategy, false, vec![group(enemy, 110_000.0)]));
    let [poor, good] = [poor, good].map(|outlook| forecast(&outlook, Choice::Concentrate { at: CAMP }).prospects);
    assert_eq!((poor.len(), poor[0].reply, poor[0].clash), (1, Reply::StandsStill, None));
    assert!(
        good.len() == 2 && good[0].reply == Reply::Attacks && good[0].clash.unwrap().chance < Some(0.5),
        "{good:?}"
    );
}

#[test]
fn a_column_that_is_two_marches_off_misses_the_battle_unless_he_falls_back_to_meet_it() {
    let mut outlook = outlook(7, false, vec![group(CAMP + Point::Y * 14_000.0, 80_000.0)]);
    outlook.columns[..2].iter_mut().for_each(|part| part.force.at = SOUTH - Point::X * 22_000.0);
    let met = |at| forecast(&outlook, Choice::Concentrate { at }).prospects[0].clash.unwrap().men[0];
    assert!(met(CAMP) < 41_000.0 && met(SOUTH) > 79_000.0, "{} {}", met(CAMP), met(SOUTH));
}

#[test]
fn an_army_with_the_enemy_across_its_road_expects_to_go_hungry_if_it_marches_on() {
    let hungry = |enemy| {
        let mut outlook = outlook(3, false, vec![group(enemy, 60_000.0)]);
        outlook.starving = 0.9;
        forecast(&outlook, Choice::AdvanceOn { to: NORTH, several_roads: false }).hungry()
    };
    assert!(hungry(CAMP - Point::Y * 15_000.0) > 50_000.0 && hungry(NORTH) == 0.0);
}

#[test]
fn troops_in_disorder_are_worth_less_than_their_numbers() {
    let enemy = CAMP + Point::Y * 12_000.0;
    let mut outlook = outlook(7, true, vec![group(enemy, 80_000.0)]);
    let fresh = forecast(&outlook, Choice::Strike { at: enemy }).chance_in_battle();
    outlook.disorder = 0.6;
    let disordered = forecast(&outlook, Choice::Strike { at: enemy }).chance_in_battle();
    assert!((0.35..0.55).contains(&fresh) && disordered < fresh - 0.1, "{fresh} {disordered}");
}

#[test]
fn one_who_has_waited_for_days_stops_expecting_an_attack_and_minds_the_waiting() {
    let mut outlook = outlook(7, true, vec![group(CAMP + Point::Y * 40_000.0, 80_000.0)]);
    let stand = Choice::Concentrate { at: CAMP };
    outlook.enemy_invades = true;
    outlook.design = Some(Design { idle_since: Some(Minutes::ZERO), ..design(&outlook, stand) });
    let weigh = |outlook: &Outlook| {
        let option = StaffMap::new(outlook).try_out(stand);
        let minds = option.factors.iter().any(|factor| factor.reason == Consideration::Idle && factor.value < 0.0);
        (option.forecast.unwrap().prospects[0].reply, minds)
    };
    assert_eq!(weigh(&outlook), (Reply::Attacks, false));
    outlook.now = Minutes::DAY * 3;
    assert_eq!(weigh(&outlook), (Reply::MeetsTheBlow, true));
}

#[test]
fn a_change_of_design_costs_the_time_that_its_orders_take() {
    let enemy = CAMP + Point::Y * 40_000.0;
    let (mut outlook, strike) = (outlook(3, true, vec![group(enemy, 60_000.0)]), Choice::Strike { at: enemy });
    let [begun, new] = [strike, Choice::Concentrate { at: CAMP }].map(|standing| {
        outlook.design = Some(design(&outlook, standing));
        forecast(&outlook, strike).prospects[0].clash.unwrap().after
    });
    assert_eq!(new - begun, outlook.rules.campaign_exercise.orders_take);
}

#[test]
fn he_does_not_advance_on_a_town_that_he_has_taken_and_stands_in() {
    let advances = |holds_objective| {
        let outlook = Outlook { holds_objective, ..at(NORTH, outlook(7, true, Vec::new())) };
        offensives::options(&StaffMap::new(&outlook))
            .iter()
            .any(|option| matches!(option.choice, Choice::AdvanceOn { .. }))
    };
    assert_eq!([false, true].map(advances), [true, false]);
}

#[test]
fn a_field_once_named_is_kept_until_the_enemy_really_marches_off() {
    let mut outlook = outlook(7, true, vec![group(CAMP + Point::Y * 12_000.0, 50_000.0)]);
    let blow = design(&outlook, Choice::Strike { at: outlook.groups[0].at });
    let named = errands::steer(&outlook, blow.clone());
    let mut has_a_field = |design: &Design, pace: f32| {
        outlook.groups[0].moving = Point::Y * pace;
        errands::steer(&outlook, design.clone()).field.is_some()
    };
    assert!(!has_a_field(&blow, 20.0) && has_a_field(&named, 20.0) && !has_a_field(&named, 45.0));
}

#[test]
fn a_field_is_kept_though_fewer_of_the_enemy_are_in_sight() {
    let at = CAMP + Point::Y * 12_000.0;
    let seen = |men: f32| outlook(7, true, vec![group(at, men)]);
    let blow = design(&seen(20_000.0), Choice::Strike { at });
    let named = errands::steer(&seen(20_000.0), blow.clone());
    let has_a_field = |design: &Design, men| errands::steer(&seen(men), design.clone()).field.is_some();
    assert!(!has_a_field(&blow, 12_000.0) && has_a_field(&named, 12_000.0) && !has_a_field(&named, 4000.0));
}

#[test]
fn an_army_on_the_march_passes_by_an_enemy_on_its_flank_unless_he_comes_on_or_is_at_grips() {
    let gathers = |pace: f32, engaged: f32| {
        let enemy = EnemyGroup { moving: Point::NEG_X * pace, ..group(CAMP + Point::X * 9000.0, 40_000.0) };
        let mut outlook = outlook(7, true, vec![enemy]);
        outlook.columns[3].force.engaged = engaged;
        let march = design(&outlook, Choice::AdvanceOn { to: NORTH, several_roads: true });
        errands::steer(&outlook, march).field.is_some()
    };
    assert!(!gathers(0.0, 0.0) && gathers(30.0, 0.0) && gathers(0.0, 2000.0));
}

#[test]
fn nobody_gathers_against_those_whom_he_saw_in_the_last_battle_or_only_supposes() {
    let mut outlook = outlook(7, true, vec![group(CAMP + Point::Y * 12_000.0, 50_000.0)]);
    let gathers = |outlook: &Outlook| {
        errands::steer(outlook, design(outlook, Choice::Strike { at: outlook.groups[0].at })).field.is_some()
    };
    assert!(gathers(&outlook));
    outlook.groups[0].sightings[0].men = 8000.0;
    assert!(!gathers(&outlook));
    (outlook.groups[0].sightings[0].men, outlook.fought_at) = (50_000.0, Some(Minutes::ZERO));
    assert!(!gathers(&outlook));
}

#[test]
fn a_beaten_army_finds_its_road_home_with_the_enemy_on_its_heels() {
    let far = Point::new(60_000.0, 100_000.0);
    let outlook = at(far, outlook(7, false, vec![group(far + Point::Y * 1500.0, 90_000.0)]));
    let options = defensives::options(&StaffMap::new(&Outlook { has_given_way: true, ..outlook }));
    assert!(
        options.iter().any(|option| matches!(option.choice, Choice::RetreatOnBase { to } if to.y < far.y - 20_000.0))
    );
}

#[test]
fn a_victor_takes_the_beaten_to_be_in_a_worse_state_than_his_own_however_bad_that_is() {
    let enemy = CAMP + Point::Y * 12_000.0;
    let chance = |just_won| {
        let outlook = Outlook { disorder: 0.65, just_won, ..outlook(2, true, vec![group(enemy, 80_000.0)]) };
        forecast(&outlook, Choice::Strike { at: enemy }).chance_in_battle()
    };
    assert!(chance(Some(true)) > 0.5 && chance(Some(false)) < 0.5, "{:?}", [Some(true), Some(false)].map(chance));
}

#[test]
fn an_army_that_has_come_for_a_fortress_stays_outside_its_walls() {
    let outlook = Outlook { enemy_fortresses: vec![BRIDGE], ..outlook(7, true, Vec::new()) };
    let (whole, columns) =
        errands::errands(&outlook, &design(&outlook, Choice::AdvanceOn { to: BRIDGE, several_roads: false }));
    let places: Vec<_> = columns.iter().map(|(_, errand)| errand.at).chain([whole.at]).collect();
    assert!(places.iter().all(|at| at.distance(BRIDGE) > 1000.0), "{places:?}");
    assert!(whole.at.distance(BRIDGE) < outlook.rules.campaign.before_a_place.0);
}

#[test]
fn a_retreat_on_an_ally_does_not_lead_back_toward_the_enemy() {
    let retreats_on_him = |ally: f32| {
        let ally = Ally { at: Point::new(60_000.0, ally), men: 80_000.0, in_the_field: true, guns: None };
        let enemy = vec![group(Point::new(60_000.0, 106_000.0), 160_000.0)];
        let outlook = Outlook {
            ally: Some(ally),
            has_given_way: true,
            ..at(Point::new(60_000.0, 58_000.0), outlook(7, false, enemy))
        };
        defensives::options(&StaffMap::new(&outlook))
            .iter()
            .any(|option| matches!(option.choice, Choice::RetreatOnAlly { .. }))
    };
    assert_eq!([16_000.0, 92_000.0].map(retreats_on_him), [true, false]);
}

#[test]
fn the_sound_of_an_allys_guns_makes_his_aid_the_best_course() {
    let enemy = CAMP + Point::Y * 7000.0;
    let aids_him = |guns| {
        let ally = Ally { at: enemy + Point::X * 4000.0, men: 80_000.0, in_the_field: true, guns };
        let outlook = Outlook { ally: Some(ally), ..outlook(7, false, vec![group(enemy, 110_000.0)]) };
        let map = StaffMap::new(&outlook);
        matches!(best([offensives::options(&map), defensives::options(&map)].concat()).choice, Choice::AidAlly { .. })
    };
    assert_eq!([None, Some(enemy)].map(aids_him), [false, true]);
}

#[test]
fn a_gathered_army_feels_forward_past_where_old_news_put_the_enemy() {
    let enemy = CAMP + Point::Y * 15_000.0;
    let mut outlook = outlook(7, true, vec![group(enemy, 60_000.0)]);
    let rumoured = Sighting { hearsay: true, ..group(enemy - Point::Y * 3000.0, 20_000.0).sightings[0] };
    outlook.groups[0].sightings.push(rumoured);
    let mut design = errands::steer(&outlook, design(&outlook, Choice::Strike { at: enemy }));
    assert!(design.field.unwrap().ahead(enemy) > 5000.0);
    for _ in 0..5 {
        come_up(&mut outlook, &design);
        design = errands::steer(&outlook, design);
    }
    assert!((1000.0..2500.0).contains(&design.field.unwrap().ahead(enemy)) && design.is_gathered);
}

#[test]
fn a_victor_who_rests_sends_a_column_to_a_town_that_lies_open() {
    let mut outlook = outlook(7, true, vec![group(NORTH, 60_000.0)]);
    outlook.enemy_towns = vec![CAMP + Point::Y * 12_000.0];
    (outlook.columns[0].force.men, outlook.columns[0].force.fit) = (6000.0, 6000.0);
    let raids = [0.0, 1.0].map(|victories| {
        outlook.victories = victories;
        errands::steer(&outlook, design(&outlook, Choice::Screen)).raid.is_some()
    });
    assert_eq!(raids, [false, true]);
}
