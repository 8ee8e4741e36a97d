//! What a campaign does to provinces, regiments and men.

use super::{
    returns::{Report, Share},
    sitting::Sitting,
};
use crate::{
    rules::ratings::{Ratings, Skill},
    scenario::{life::Bond, register::Loss},
    sim::checkpoint::Remnant,
    war::{
        event::{Battle, Campaign, CampaignId, Event, RegimentTurn, Seizure, SiegeOutcome, Turn, What},
        state::{ManId, PowerId, ProvinceId, RegimentId, Service},
    },
};

impl Sitting<'_> {
    pub fn take_back(&mut self, id: CampaignId, campaign: &Campaign, report: Report) {
        let hosts = [0, 1].map(|side| campaign.powers[side][0]);
        self.events.push(Event { minute: campaign.from_minute, what: What::Muster(id) });
        for (minute, province, side) in report.taken {
            self.now = minute;
            // Only the two that face each other are at stake, so that the campaigns of a season stay independent.
            if campaign.provinces.contains(&province) {
                self.occupy(province, hosts[side], Seizure::Taken);
            }
        }
        report.ratings.into_iter().for_each(|(man, ratings)| self.keep_a_wound(man, ratings));
        for (event, share) in report.events.iter().zip(&report.shares) {
            if let What::Battle(battle) = &event.what {
                self.now = event.minute;
                self.events.push(event.clone());
                self.after_a_battle(battle, share, campaign);
            }
        }
        let lost_battles = [0, 1].map(|side| {
            report
                .events
                .iter()
                .filter(|it| matches!(&it.what, What::Battle(battle) if battle.winner == Some(1 - side)))
                .count()
        });
        self.events.extend(report.events.into_iter().filter(|event| !matches!(event.what, What::Battle(_))));
        for (minute, man, loss) in report.fates {
            self.now = minute;
            self.meet_his_fate(man, loss);
        }
        self.now = campaign.ends();
        self.write(What::Campaign(id));
        report.quarrels.into_iter().for_each(|pair| self.bind(pair, Bond::Feud));
        report.remnants.into_iter().for_each(|(regiment, parts)| self.call_the_roll(regiment, &parts));
        hosts.into_iter().zip(campaign.townsmen_lost).for_each(|(host, lost)| self.state[host].lost += lost);
        let Some(winner) = campaign.winner else { return };
        self.answer_for_a_defeat(campaign.commanders[1 - winner], lost_battles[1 - winner] as u8);
        let aim = campaign.aims[winner].filter(|&aim| self.state[aim].holder == hosts[1 - winner]);
        match aim.zip(report.cleared) {
            Some((aim, false)) if self.world[aim].fortress => self.besiege_at_leisure(id, aim, hosts[winner]),
            Some((aim, _)) => self.occupy(aim, hosts[winner], Seizure::Yielded),
            None => {}
        }
    }

    /// With no army left to relieve it, a fortress holds out until it is breached. That is reckoned and not fought.
    fn besiege_at_leisure(&mut self, campaign: CampaignId, province: ProvinceId, by: PowerId) {
        let (rules, from_minute) = (&self.world.rules, self.now);
        let falls = from_minute + rules.sieges.a_parallel * rules.war.parallels.into() + rules.campaign.breach_takes;
        if falls < self.world.calendar().begins(self.season.next()) {
            self.now = falls;
            self.write(What::Siege { campaign, province, from_minute, outcome: SiegeOutcome::Unrelieved, sorties: 0 });
            self.occupy(province, by, Seizure::Taken);
        }
    }

    /// A wound that had not healed by the end costs a point of Fitness for good.
    fn keep_a_wound(&mut self, man: ManId, after: Ratings) {
        let fitness = &mut self.state[man].ratings[Skill::Fitness];
        *fitness = after[Skill::Fitness].max(*fitness - 1).max(2);
    }

    fn meet_his_fate(&mut self, man: ManId, loss: Option<Loss>) {
        self.state[man].life.wounds += u8::from(matches!(loss, None | Some(Loss::Disabled)));
        match loss {
            _ if self.state[man].service.is_over() => {}
            None => self.career(man, Turn::Wounded),
            Some(Loss::Killed) => self.die(man, Turn::Killed),
            Some(Loss::Disabled) => self.leave(man, Service::Wounded, Turn::Wounded),
            Some(Loss::Captured) => self.leave(man, Service::Prisoner, Turn::Captured),
            Some(Loss::WentOver) => self.leave(man, Service::Retired, Turn::Deserted),
            Some(_) => self.dismiss(man),
        }
    }

    fn call_the_roll(&mut self, id: RegimentId, parts: &[Remnant]) {
        let sum = |of: fn(&Remnant) -> f32| parts.iter().map(|part| of(part) * part.men as f32).sum::<f32>();
        let (men, guns) = parts.iter().fold((0, 0), |(men, guns), part| (men + part.men, guns + part.guns));
        let regiment = &mut self.state[id];
        let (power, lost) = (regiment.power, regiment.unit.men.saturating_sub(men));
        (regiment.unit.men, regiment.unit.guns) = (regiment.unit.men - lost, guns);
        if men > 0 {
            regiment.unit.morale = Some((sum(|part| part.morale.into()) / men as f32).round().max(1.0) as u8);
            regiment.training += sum(|part| part.training) / men as f32 - regiment.training.round().max(1.0);
        } else {
            self.write(What::Regiment { regiment: id, turn: RegimentTurn::Destroyed });
        }
        self.state[power].lost += lost;
    }

    fn bind(&mut self, [one, other]: [ManId; 2], bond: Bond) {
        if one != other && self.state[one].life.bind(other, bond) {
            self.state[other].life.bind(one, bond);
            self.career(one, if bond == Bond::Friendship { Turn::Befriends(other) } else { Turn::Quarrels(other) });
        }
    }

    fn after_a_battle(&mut self, battle: &Battle, Share { honour, parts }: &Share, campaign: &Campaign) {
        let sign = |power| match battle.winner {
            Some(winner) if campaign.powers[winner].contains(&power) => 1,
            Some(_) => -1,
            None => 0,
        };
        for each in self.state.conflicts.iter_mut().flat_map(|conflict| conflict.sides.iter_mut().flatten()) {
            if campaign.powers.iter().flatten().any(|&power| power == each.power) {
                each.fortune = each.fortune.saturating_add(sign(each.power));
            }
        }
        for &id in &battle.regiments {
            if sign(self.state[id].power) > 0 && !self.state[id].honours.contains(honour) {
                self.state[id].honours.push(honour.clone());
            }
        }
        for &(id, part, chief) in parts {
            let (rules, mut dice) = (&self.world.rules, self.dice(("battle", id, battle.from_minute)));
            let man = &mut self.state[id];
            man.life.fight(rules, &mut man.ratings, part, &mut dice);
            if let Some(chief) = chief
                && let Some(bond) = part.bond(rules, [id, chief].map(|id| &self.state[id].ratings), &mut dice)
            {
                self.bind([id, chief], bond);
            }
        }
    }
}
