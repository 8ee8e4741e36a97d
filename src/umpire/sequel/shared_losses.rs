//! Where two scenarios divide one command into different units, as a battle and its campaign do, the new units bear
//! the losses of the old.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    report::words::{and_guns, count},
    rules::troops::Arm,
    scenario::{format::Scenario, unit::Unit},
};

/// A unit of the earlier game.
pub struct Fought {
    pub name: String,
    /// The records of those who were over it, the nearest first.
    pub chain: Vec<usize>,
    pub arm: Arm,
    /// Men and guns.
    pub before: [u32; 2],
    pub after: [u32; 2],
}

/// A unit of the next scenario that no record fits.
pub struct Stranger {
    pub slot: Slot,
    /// As for a unit that fought, but some may have no record.
    pub chain: Vec<Option<usize>>,
    pub arm: Arm,
}

/// Gives back the units whose losses nobody bears.
pub fn share<'a>(
    next: &mut Scenario,
    unlisted: Vec<&'a Fought>,
    mut strangers: Vec<Stranger>,
    remarks: &mut Vec<String>,
) -> Vec<&'a Fought> {
    // The units of an officer who was not there, or who has all his old ones besides, are fresh troops.
    let bereft: BTreeSet<_> = unlisted.iter().flat_map(|unit| &unit.chain).collect();
    strangers.retain(|unit| unit.chain[0].is_some_and(|officer| bereft.contains(&officer)));
    let under = |officer: usize, arm: Arm| {
        strangers.iter().filter(move |unit| unit.arm == arm && unit.chain.contains(&Some(officer)))
    };
    let (mut pools, mut unborne) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for unit in unlisted {
        match unit.chain.iter().enumerate().find(|&(_, &officer)| under(officer, unit.arm).next().is_some()) {
            Some((index, &officer)) => pools
                .entry((std::cmp::Reverse(unit.chain.len() - index), officer, unit.arm as u8))
                .or_default()
                .push(unit),
            None => unborne.push(unit),
        }
    }
    let mut borne = [0; 2];
    for ((_, officer, _), old) in pools {
        let slots: Vec<_> = under(officer, old[0].arm).map(|unit| unit.slot).collect();
        let now = slots.iter().map(|&(side, officer, unit)| strength(&next.sides[side].officers[officer].units[unit]));
        let now = now.fold([0; 2], |sum, each| [sum[0] + each[0], sum[1] + each[1]]);
        // Where only a part of the old units is there, it bears only its part.
        let shares = [0, 1].map(|of| {
            let (before, after) =
                old.iter().fold((0, 0), |(before, after), unit| (before + unit.before[of], after + unit.after[of]));
            f64::from(before.saturating_sub(after)) / f64::from(before.max(now[of]).max(1))
        });
        let mut owed = [0.5; 2];
        for (side, officer, unit) in slots {
            let lost = lose(&mut next.sides[side].officers[officer].units[unit], shares, &mut owed);
            borne = [borne[0] + lost[0], borne[1] + lost[1]];
        }
    }
    remarks.extend((borne != [0; 2]).then(|| {
        format!(
            "it has other units under some of the same officers, and those share the loss of {} men{}; give a unit an `id` \
             of its own to keep it fresh",
            count(borne[0]),
            and_guns(borne[1])
        )
    }));
    unborne
}

fn strength(unit: &Unit) -> [u32; 2] {
    [unit.men, unit.guns]
}

/// `owed` carries the fractions on to the next unit. It says what was lost.
fn lose(unit: &mut Unit, shares: [f64; 2], owed: &mut [f64; 2]) -> [u32; 2] {
    let before = strength(unit);
    let [men, guns] = [0, 1].map(|of| {
        owed[of] += f64::from(before[of]) * shares[of];
        let lost = (owed[of] as u32).min(before[of]);
        owed[of] -= f64::from(lost);
        before[of] - lost
    });
    let is_a_battery = before[1] > 0;
    (unit.men, unit.guns) = (if is_a_battery && guns == 0 { 0 } else { men }, guns.min(men));
    unit.count = unit.count.map(|count| count.min(if is_a_battery { unit.guns } else { unit.men }).max(1));
    [before[0] - unit.men, before[1] - unit.guns]
}

/// Where a unit is in the next scenario: its side, its officer and its own number.
pub type Slot = (usize, usize, usize);
