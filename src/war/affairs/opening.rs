//! A war as it stands before its first spring.

use super::sitting::Sitting;
use crate::{
    rules::politics::seats,
    war::{
        scenario::format::{General, Rank},
        state::{Claim, PowerId, Realm, State, Tenure},
        time::SeasonId,
        world::World,
    },
};

pub fn opening(world: &World, seed: u64) -> State {
    let mut sitting = Sitting::new(world, seed, SeasonId(0), State::default());
    let powers = (0..world.war.powers.len() as u32).map(PowerId);
    for province in &world.war.provinces {
        let owner = world.power_named(&province.power).unwrap_or_default();
        sitting.state.provinces.push(Tenure { owner, holder: owner });
    }
    for power in powers.clone() {
        let names = |list: &[String], other: PowerId| list.iter().any(|name| world.power_named(name) == Ok(other));
        let either = |list: fn(&World, PowerId) -> &[String]| {
            let are_named = |&other: &PowerId| names(list(world, power), other) || names(list(world, other), power);
            powers.clone().filter(are_named).collect()
        };
        let claims = world[power].claims.iter().filter_map(|name| world.province_named(name).ok());
        let claims = claims.filter(|&id| sitting.state[id].owner != power);
        let realm = Realm {
            head: sitting.crown(power, &world[power].ruler, &[]),
            reigns: Vec::new(),
            seats: seats(&mut sitting.dice(("seats", power))),
            treasury: world[power].treasury.unwrap_or(sitting.revenue(power) / 2),
            claims: claims.map(|province| Claim { province, grudge: false }).collect(),
            allies: either(|world, power| &world[power].allies),
            rivals: either(|world, power| &world[power].rivals),
            last_peace: None,
            commanders: Vec::new(),
            lost: 0,
        };
        sitting.state.powers.push(realm);
        world[power].officers.iter().for_each(|man| _ = sitting.enrol(power, man));
    }
    for power in powers {
        world[power].regiments.iter().for_each(|unit| _ = sitting.embody(power, unit.clone()));
        sitting.raise_regiments(power, u32::MAX);
        let highest = if world[power].officers.is_empty() { Rank::Marshal } else { Rank::MajorGeneral };
        for rank in Rank::ALL.into_iter().rev().filter(|&rank| rank <= highest) {
            for _ in 0..sitting.vacancies(power, rank) {
                sitting.enrol(power, &General { rank, ..General::default() });
            }
        }
    }
    sitting.state
}
