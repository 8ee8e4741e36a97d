//! Whom and what an event is about.

use super::{
    event::{CampaignId, Cause, Motion, Turn, What},
    state::{ManId, PowerId, ProvinceId, RegimentId},
};

/// All that an event names.
#[derive(Default)]
pub struct Named {
    pub powers: Vec<PowerId>,
    pub provinces: Vec<ProvinceId>,
    pub men: Vec<ManId>,
    pub regiments: Vec<RegimentId>,
    pub campaign: Option<CampaignId>,
}

pub fn named(what: &What) -> Named {
    let mut all = Named::default();
    match *what {
        What::Council(ref council) => {
            all.powers.push(council.power);
            match council.motion {
                Motion::Claim(province) | Motion::Offensive(province) => all.provinces.push(province),
                Motion::Appointment(man) | Motion::Dismissal(man) => all.men.push(man),
                Motion::Alliance(other)
                | Motion::KeepAlliance(other)
                | Motion::Subsidy(other)
                | Motion::War(other)
                | Motion::Aid(other)
                | Motion::Rescue(other)
                | Motion::RefuseTerms(other) => all.powers.push(other),
                Motion::FightOn | Motion::ChangeSides => {}
            }
        }
        What::Accession { power, .. } | What::Accounts { power, .. } => all.powers.push(power),
        What::Alliance { power, other, against } => all.powers.extend([power, other].into_iter().chain(against)),
        What::Declaration { power, other, cause, .. } => {
            all.powers.extend([power, other]);
            match cause {
                Cause::Claim { province, .. } => all.provinces.push(province),
                Cause::Ally(ally) | Cause::Balance(ally) => all.powers.push(ally),
                _ => {}
            }
        }
        What::Estrangement { power, other, .. }
        | What::Subsidy { power, other, .. }
        | What::Peace { power, other, .. }
        | What::TermsRefused { power, other }
        | What::Standoff { powers: [power, other] } => all.powers.extend([power, other]),
        What::Claim { power: from, province, other: to }
        | What::Province { province, from, to }
        | What::Occupation { province, from, to, .. } => (all.powers, all.provinces) = (vec![from, to], vec![province]),
        What::Muster(campaign) | What::Campaign(campaign) => all.campaign = Some(campaign),
        What::Battle(ref battle) => {
            all.men.extend(battle.commanders.iter().flatten().chain(&battle.officers));
            (all.regiments, all.campaign) = (battle.regiments.clone(), Some(battle.campaign));
        }
        What::Siege { campaign, province, .. } => (all.provinces, all.campaign) = (vec![province], Some(campaign)),
        What::Capitulation { campaign, man, .. } => (all.men, all.campaign) = (vec![man], Some(campaign)),
        What::Career { man, turn: Turn::Befriends(other) | Turn::Quarrels(other) } => all.men.extend([man, other]),
        What::Career { man, .. } => all.men.push(man),
        What::Regiment { regiment, .. } => all.regiments.push(regiment),
        What::Change { .. } => {}
    }
    all
}
