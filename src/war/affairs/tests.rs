//! Each of a season's affairs, handed a situation.

use super::{opening, peace::Gains, sitting::Sitting};
use crate::{
    rules::{decision::Verdict, modifier::Reason, ratings::Skill},
    war::{
        event::{Cause, Event, Motion, Seizure, Turn, What},
        scenario::format::{Promotion, Rank},
        state::{PowerId, ProvinceId, Service},
        tests::{three_powers, world_of},
        time::SeasonId,
        world::World,
    },
};

const POWERS: [PowerId; 3] = [PowerId(0), PowerId(1), PowerId(2)];
/// Borland's, from west to east. The second is its capital.
const BORLAND: [ProvinceId; 3] = [ProvinceId(3), ProvinceId(4), ProvinceId(5)];

fn sitting(world: &World) -> Sitting<'_> {
    Sitting::new(world, 1, SeasonId(0), opening(world, 1))
}

/// The reasons that counted in the last throw for a motion.
fn reasons(sitting: &Sitting, motion: Motion) -> Vec<Reason> {
    let mut councils =
        sitting.events.iter().filter_map(|it| if let What::Council(council) = &it.what { Some(council) } else { None });
    councils.rfind(|council| council.motion == motion).unwrap().test.modifiers.iter().map(|it| it.reason).collect()
}

#[test]
fn a_victor_keeps_what_he_claims_and_the_loser_bears_a_grudge() {
    let (world, [aurania, borland, _]) = (world_of(three_powers()), POWERS);
    for (gains, kept) in [(Gains::Nothing, 0), (Gains::Claims, 1)] {
        let mut sitting = sitting(&world);
        sitting.lay_claim(aurania, BORLAND[0]);
        sitting.declare(aurania, borland, Cause::Given, None);
        [BORLAND[0], BORLAND[2]].into_iter().for_each(|province| sitting.occupy(province, aurania, Seizure::Taken));
        sitting.make_peace(borland, [Gains::Nothing, gains], Vec::new());
        assert_eq!(sitting.state.owned(aurania).count(), 3 + kept);
        assert_eq!(sitting.state.claim(borland, BORLAND[0]).is_some_and(|claim| claim.grudge), kept > 0);
        assert!(sitting.state.conflicts.is_empty() && sitting.state.provinces.iter().all(|it| it.holder == it.owner));
    }
}

#[test]
fn a_fallen_capital_is_ransomed_with_a_province_on_the_border() {
    let (world, [aurania, borland, _]) = (world_of(three_powers()), POWERS);
    let mut sitting = sitting(&world);
    sitting.declare(aurania, borland, Cause::Given, None);
    sitting.occupy(BORLAND[1], aurania, Seizure::Taken);
    let mut winter = Sitting::new(&world, 1, SeasonId(2), sitting.state.clone());
    winter.negotiate();
    assert!(reasons(&winter, Motion::FightOn).contains(&Reason::CapitalLost));
    assert!(!winter.events.iter().any(|event| matches!(event.what, What::TermsRefused { .. })));
    sitting.make_peace(borland, [Gains::Nothing, Gains::Claims], Vec::new());
    assert_eq!(BORLAND.map(|id| sitting.state[id].owner), [aurania, borland, borland]);
}

#[test]
fn a_follower_makes_peace_for_himself_and_a_leader_for_all() {
    let (world, [aurania, borland, corvia]) = (world_of(three_powers()), POWERS);
    for (suer, left, peaces) in [(corvia, 1, 1), (aurania, 0, 2)] {
        let mut sitting = sitting(&world);
        [aurania, corvia].into_iter().for_each(|power| sitting.declare(power, borland, Cause::Given, None));
        sitting.make_peace(suer, [Gains::Nothing; 2], Vec::new());
        assert_eq!(sitting.state.conflicts.len(), left);
        assert_eq!(sitting.events.iter().filter(|event| matches!(event.what, What::Peace { .. })).count(), peaces);
    }
}

#[test]
fn a_power_that_has_grown_too_great_is_feared_by_its_neighbours() {
    let (world, [aurania, borland, corvia]) = (world_of(three_powers()), POWERS);
    let mut sitting = sitting(&world);
    assert!(!sitting.fears(corvia, borland));
    sitting.cede(ProvinceId(2), borland);
    assert!(sitting.is_too_great(borland) && sitting.fears(corvia, borland));
    sitting.hold_councils();
    let asked = |(one, other)| {
        sitting
            .events
            .iter()
            .any(|it| matches!(&it.what, What::Council(it) if it.power == one && it.motion == Motion::Alliance(other)))
    };
    assert!([(aurania, corvia), (corvia, aurania)].into_iter().all(asked) || sitting.state[aurania].allies == [corvia]);
}

#[test]
fn a_neutral_thinks_of_saving_a_power_that_his_neighbour_would_overwhelm() {
    let (world, [aurania, borland, corvia]) = (world_of(three_powers()), POWERS);
    for is_crushed in [false, true] {
        let mut sitting = sitting(&world);
        sitting.declare(borland, aurania, Cause::Given, None);
        sitting.state[corvia].head.ratings[Skill::Ambition] = 2;
        for regiment in Vec::from_iter(sitting.state.army(aurania).filter(|_| is_crushed)) {
            sitting.state[regiment].unit.men /= 2;
        }
        sitting.hold_councils();
        let asked =
            |event: &Event| matches!(&event.what, What::Council(council) if council.motion == Motion::Rescue(aurania));
        assert_eq!(sitting.events.iter().any(asked), is_crushed);
    }
}

#[test]
fn a_ruler_goes_by_reputations_and_misjudges_others_as_his_foreign_policy_is_low() {
    let (world, [aurania, borland, _]) = (world_of(three_powers()), POWERS);
    let mut sitting = sitting(&world);
    let error = |sitting: &Sitting| (sitting.men_as_seen(aurania, borland, 10_000) - 10_000.0).abs();
    let (informed, before) = (error(&sitting), sitting.balance(aurania, borland));
    sitting
        .state
        .officers(borland)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|man| sitting.state[man].life.reputation += 3.0);
    assert!(sitting.balance(aurania, borland)[1] > before[1]);
    sitting.state[aurania].head.ratings[Skill::ForeignPolicy] = 2;
    assert!(error(&sitting) > 10.0 * informed);
    assert_eq!(sitting.men_as_seen(aurania, aurania, 10_000), 10_000.0);
}

#[test]
fn a_ruler_who_is_outvoted_by_his_cabinet_falls() {
    let (world, [aurania, borland, _]) = (world_of(three_powers()), POWERS);
    let mut sitting = sitting(&world);
    sitting.state[aurania].head.ratings[Skill::Authority] = 7;
    sitting.state[aurania].seats.iter_mut().for_each(|(_, allegiance)| *allegiance = 0);
    assert!(!sitting.put(aurania, Motion::War(borland), &[(Reason::OldRival, 20)], None));
    assert!(matches!(&sitting.events[0].what, What::Council(council) if council.verdict == Verdict::Yes));
    assert!(matches!(sitting.events[1].what, What::Accession { power, .. } if power == aurania));
}

#[test]
fn recruits_fill_the_ranks_and_lower_training_but_an_occupied_province_sends_none() {
    let (world, [aurania, borland, _]) = (world_of(three_powers()), POWERS);
    let winter = |occupied: &[ProvinceId]| {
        let mut sitting = sitting(&world);
        sitting.declare(aurania, borland, Cause::Given, None);
        occupied.iter().for_each(|&province| sitting.occupy(province, aurania, Seizure::Taken));
        let regiment = sitting.state.army(borland).next().unwrap();
        sitting.state[regiment].unit.men /= 2;
        sitting.settle_accounts(borland, true);
        (sitting.state[regiment].unit.men, sitting.state[regiment].training)
    };
    let (free, overrun) = (winter(&[]), winter(&BORLAND));
    assert!(free.0 == 2 * overrun.0 && free.1 < overrun.1, "{free:?} {overrun:?}");
}

#[test]
fn a_vacancy_goes_to_fame_or_to_influence_as_the_power_does_it() {
    for (promotes_by, chosen) in [(Promotion::Merit, 0), (Promotion::Influence, 1)] {
        let mut war = three_powers();
        war.powers[0].promotes_by = promotes_by;
        let world = world_of(war);
        let mut sitting = sitting(&world);
        let of = |sitting: &Sitting, rank| {
            Vec::from_iter(sitting.state.officers(POWERS[0]).filter(|&id| sitting.state[id].rank == rank))
        };
        let (marshal, rivals) = (of(&sitting, Rank::Marshal)[0], of(&sitting, Rank::LieutenantGeneral));
        for (index, &id) in rivals.iter().enumerate() {
            (sitting.state[id].life.reputation, sitting.state[id].influence) =
                [(12.0, 2), (2.0, 12), (2.0, 2)][index.min(2)];
        }
        sitting.die(marshal, Turn::Died);
        sitting.promote(POWERS[0]);
        assert_eq!(of(&sitting, Rank::Marshal), [rivals[chosen]]);
        assert_eq!(Rank::ALL.map(|rank| sitting.vacancies(POWERS[0], rank)), [0; 4]);
    }
}

#[test]
fn a_prisoner_has_no_post_and_comes_home_at_the_peace() {
    let world = world_of(three_powers());
    let mut sitting = sitting(&world);
    let chief = sitting.commander(POWERS[0], &[]);
    sitting.state[chief].born = 1720;
    assert_eq!(sitting.commander(POWERS[0], &[]), chief);
    sitting.leave(chief, Service::Prisoner, Turn::Captured);
    assert_ne!(sitting.commander(POWERS[0], &[]), chief);
    sitting.grow_older(POWERS[0]);
    assert_eq!(sitting.state[chief].service, Service::Active);
}

#[test]
fn an_ally_with_no_front_of_its_own_sends_a_contingent() {
    let (world, [aurania, borland, corvia]) = (world_of(three_powers()), POWERS);
    let mut sitting = sitting(&world);
    [borland, corvia].into_iter().for_each(|power| sitting.declare(power, aurania, Cause::Given, None));
    let fronts = sitting.fronts(&sitting.state.conflicts[0]);
    assert_eq!((fronts.len(), &fronts[0].powers), (1, &[vec![borland, corvia], vec![aurania]]));
    let sent = fronts[0].regiments[0].iter().filter(|&&id| sitting.state[id].power == corvia).count();
    assert!(0 < sent && sent < sitting.state.army(corvia).count());
}
