//! The winter councils: who will fight on, who changes sides, and on what terms a conflict ends.

use super::sitting::Sitting;
use crate::{
    rules::modifier::{Reason, circumstances},
    war::{
        event::{Cause, Motion, Seizure, What},
        state::{Claim, PowerId, ProvinceId, Tenure},
    },
};

const DAYS_A_YEAR: f32 = 365.0;

/// What a side may keep of what it has taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Gains {
    Nothing,
    Claims,
    /// And some more besides.
    Conquests,
}

impl Sitting<'_> {
    /// The provinces of some that others hold.
    fn occupied(&self, of: &[PowerId], by: &[PowerId]) -> Vec<ProvinceId> {
        let is_occupied = |&id: &ProvinceId| of.contains(&self.state[id].owner) && by.contains(&self.state[id].holder);
        self.state.provinces().filter(is_occupied).collect()
    }

    fn has_lost_its_capital(&self, power: PowerId) -> bool {
        self.state[self.world.capital(power)].holder != power
    }

    /// Provinces that his side holds of the enemy's, less those that the enemy holds of theirs.
    fn lead(&self, power: PowerId) -> i32 {
        let [friends, enemies] = self.state.coalitions(power);
        self.occupied(&enemies, &friends).len() as i32 - self.occupied(&friends, &enemies).len() as i32
    }

    fn state_of_the_war(&self, power: PowerId) -> Vec<(Reason, u8)> {
        let Some(own) = self.state.belligerent(power) else { return Vec::new() };
        let [_, enemies] = self.state.coalitions(power);
        let mut claims =
            self.state[power].claims.iter().filter(|it| enemies.contains(&self.state[it.province].owner)).peekable();
        let has_its_aims = claims.peek().is_some() && claims.all(|claim| self.state[claim.province].holder == power);
        let wasted = 1.0 - self.state.strength(power) as f32 / self.establishment(power).max(1) as f32;
        vec![
            (Reason::WarUnfinished, 1),
            (Reason::HonourAtStake, 1),
            (Reason::WarWeary, ((self.now - own.since).in_days() / DAYS_A_YEAR) as u8),
            (Reason::BattlesWon, (own.fortune > 0).into()),
            (Reason::BattlesLost, (own.fortune < 0).into()),
            (Reason::PlaceLost, (-self.lead(power)).max(0) as u8),
            (Reason::CapitalLost, self.has_lost_its_capital(power).into()),
            (Reason::AimsMet, has_its_aims.into()),
            (Reason::ArmyWasted, (wasted / self.rules().wasted_by) as u8),
            self.means(power)[0],
        ]
    }

    /// Nothing if he will fight on; or else what weighed with him, the heaviest first.
    fn wants_peace(&mut self, power: PowerId, enemy: PowerId) -> Option<Vec<Reason>> {
        let (counts, believed) = (self.state_of_the_war(power), self.balance(power, enemy));
        if self.put(power, Motion::FightOn, &counts, Some(believed)) {
            return None;
        }
        let mut against = circumstances(&self.world.rules, &[&counts[..], &self.odds(believed)].concat());
        against.retain(|modifier| modifier.value < 0);
        against.sort_by_key(|modifier| modifier.value);
        Some(against.iter().map(|modifier| modifier.reason).collect())
    }

    pub fn negotiate(&mut self) {
        for index in (0..self.state.conflicts.len()).rev() {
            let conflict = self.state.conflicts[index].clone();
            let leaders = [0, 1].map(|side| conflict.leader(side));
            let wishes = [0, 1].map(|side| self.wants_peace(leaders[side], leaders[1 - side]));
            if !self.treat(leaders, wishes) {
                for side in 0..2 {
                    conflict
                        .powers(side)
                        .into_iter()
                        .skip(1)
                        .for_each(|power| self.consider_leaving(power, leaders[1 - side]));
                }
            }
        }
        let belligerents = self.state.conflicts.iter_mut().flat_map(|conflict| conflict.sides.iter_mut().flatten());
        belligerents.for_each(|each| each.fortune = 0);
    }

    /// More fighting would add nothing to his terms.
    fn has_all_he_can_keep(&self, power: PowerId) -> bool {
        let [friends, enemies] = self.state.coalitions(power);
        let unclaimed = self
            .occupied(&enemies, &friends)
            .into_iter()
            .filter(|&id| self.state.claim(self.state[id].holder, id).is_none());
        let has_won = self.has_lost_its_capital(enemies[0]) || unclaimed.count() >= self.rules().most_unclaimed;
        has_won && self.occupied(&friends, &enemies).is_empty()
    }

    /// The side that is ahead keeps what it claims, and more if the other alone has asked for peace. One that is
    /// asked may refuse. True if they make peace.
    fn treat(&mut self, leaders: [PowerId; 2], wishes: [Option<Vec<Reason>>; 2]) -> bool {
        let asking = (0..2).filter(|&side| wishes[side].is_some());
        let Some(suer) = asking.min_by_key(|&side| self.lead(leaders[side])) else { return false };
        let (power, other, is_mutual) = (leaders[suer], leaders[1 - suer], wishes[1 - suer].is_some());
        let lead = self.lead(other);
        if !is_mutual && !self.has_all_he_can_keep(other) {
            let mut counts = self.state_of_the_war(other);
            counts.push((Reason::GoodTerms, (lead > 0).into()));
            if self.put(other, Motion::RefuseTerms(power), &counts, Some(self.balance(other, power))) {
                self.write(What::TermsRefused { power: other, other: power });
                return false;
            }
        }
        let gains = match lead {
            ..0 => [Gains::Claims, Gains::Nothing],
            0 => [Gains::Nothing; 2],
            _ => [Gains::Nothing, if is_mutual { Gains::Claims } else { Gains::Conquests }],
        };
        self.make_peace(power, gains, wishes[suer].clone().unwrap_or_default());
        true
    }

    /// One who follows another's lead may make a separate peace, and then turn on his friends.
    fn consider_leaving(&mut self, power: PowerId, enemy: PowerId) {
        let Some(reasons) = self.wants_peace(power, enemy) else { return };
        let (leader, [own, theirs]) = (self.state.coalitions(power)[0][0], self.balance(power, enemy));
        self.make_peace(power, [Gains::Nothing, Gains::Claims], reasons);
        self.estrange(power, leader, true);
        let counts = [(Reason::WarIsAGamble, 1), (Reason::CommonEnemy, self.fears(power, leader).into())];
        let believed = [theirs + self.state.strength(power), own.saturating_sub(self.state.strength(power))];
        if self.borders(power, leader) && self.put(power, Motion::ChangeSides, &counts, Some(believed)) {
            self.declare(power, leader, Cause::ChangeOfSides, Some(believed));
        }
    }

    pub fn cede(&mut self, province: ProvinceId, to: PowerId) {
        let from = std::mem::replace(&mut self.state[province], Tenure { owner: to, holder: to }).owner;
        self.state[to].claims.retain(|claim| claim.province != province);
        self.state[from].claims.push(Claim { province, grudge: true });
        self.write(What::Province { province, from, to });
    }

    /// No capital is ceded. One that has fallen is ransomed with a province on the border.
    fn annex(&mut self, [takers, losers]: [&[PowerId]; 2], gains: Gains) {
        let mut taken = self.occupied(losers, takers);
        let fallen = taken.extract_if(.., |id| self.world.capital(self.state[*id].owner) == *id).collect::<Vec<_>>();
        let mut spare = if gains == Gains::Conquests { self.rules().most_unclaimed } else { 0 };
        for province in taken.into_iter().filter(|_| gains != Gains::Nothing) {
            let holder = self.state[province].holder;
            let adjoins = self.world.land.neighbours(province).any(|next| self.state[next].owner == holder);
            if self.state.claim(holder, province).is_some() {
                self.cede(province, holder);
            } else if spare > 0 && adjoins {
                spare -= 1;
                self.cede(province, holder);
            }
        }
        for capital in fallen.into_iter().filter(|_| gains != Gains::Nothing) {
            let Tenure { owner, holder } = self.state[capital];
            let adjoins =
                |id: &ProvinceId| self.world.land.neighbours(*id).any(|next| self.state[next].owner == holder);
            let border = self.state.owned(owner).filter(|id| *id != capital && adjoins(id));
            let ransom = border.max_by_key(|&id| (self.state.claim(holder, id).is_some(), self.world[id].money));
            ransom.into_iter().for_each(|province| self.cede(province, holder));
        }
    }

    /// For the whole conflict if he leads his side, and otherwise for himself. `gains` are his, and then the enemy's.
    pub fn make_peace(&mut self, power: PowerId, gains: [Gains; 2], reasons: Vec<Reason>) {
        let Some((index, side)) = self.state.conflict_of(power) else { return };
        let [friends, enemies] = self.state.coalitions(power);
        let (ends, conflict) = (friends[0] == power, self.state.conflicts[index].name.clone());
        let own = if ends { &friends[..] } else { &[power] };
        self.write(What::Peace { power, other: enemies[0], conflict: conflict.clone(), reasons, ends });
        let followers =
            friends[1..].iter().map(|&it| [it, enemies[0]]).chain(enemies[1..].iter().map(|&it| [it, power]));
        for [power, other] in followers.filter(|_| ends) {
            self.write(What::Peace {
                power,
                other,
                conflict: conflict.clone(),
                reasons: vec![Reason::TreatyBinds],
                ends: false,
            });
        }
        self.annex([own, &enemies], gains[0]);
        self.annex([&enemies, own], gains[1]);
        for province in [self.occupied(own, &enemies), self.occupied(&enemies, own)].concat() {
            let Tenure { owner, holder } = self.state[province];
            self.state[province].holder = owner;
            self.write(What::Occupation { province, from: holder, to: owner, how: Seizure::Restored });
        }
        for &each in own.iter().chain(enemies.iter().filter(|_| ends)) {
            self.state[each].last_peace = Some(self.now);
        }
        // The side that asks for peace, and gains nothing by it, renounces what it went to war for.
        for &each in own.iter().filter(|_| gains[0] == Gains::Nothing) {
            let provinces = &self.state.provinces;
            let is_kept = |claim: &Claim| claim.grudge || !enemies.contains(&provinces[claim.province.index()].owner);
            self.state.powers[each.index()].claims.retain(is_kept);
        }
        match ends {
            true => _ = self.state.conflicts.remove(index),
            false => self.state.conflicts[index].sides[side].retain(|each| each.power != power),
        }
    }
}
