//! What a ruler believes of the strength and the designs of others.

use super::sitting::Sitting;
use crate::{
    rules::{
        modifier::{Reason, outnumbering},
        ratings::{AVERAGE, Skill},
    },
    war::{
        scenario::format::Rank,
        state::{PowerId, ProvinceId, Service},
        time::Season,
    },
};

/// One more than the best rating.
const FLAWLESS: f32 = 13.0;

impl Sitting<'_> {
    /// His own men he can count. Another's he misjudges, the more as his Foreign Policy is low.
    pub fn men_as_seen(&self, by: PowerId, of: PowerId, men: u32) -> f32 {
        let doubt =
            self.rules().misjudgement * (FLAWLESS - f32::from(self.state[by].head.ratings[Skill::ForeignPolicy]));
        let error = if by == of { 0.0 } else { self.dice(("estimate", by, of)).between(-doubt, doubt) };
        men as f32 * (1.0 + error).max(0.1)
    }

    /// In winter, with the recruits who will have joined by the spring.
    fn next_in_the_field(&self, power: PowerId) -> u32 {
        let (men, is_winter) = (self.state.strength(power), self.season.season() == Season::Winter);
        (men + if is_winter { self.levy(power) } else { 0 }).min(self.establishment(power)).max(men)
    }

    /// An army is thought to be worth more under a famous general, whatever he is really like.
    fn might(&self, by: PowerId, of: PowerId) -> f32 {
        let officers = self.state.officers(of).map(|id| &self.state[id]);
        let seniors = officers.filter(|man| man.rank == Rank::Marshal && man.service == Service::Active);
        let fame = seniors.map(|man| man.life.reputation).reduce(f32::max).unwrap_or(AVERAGE.into());
        self.men_as_seen(by, of, self.next_in_the_field(of))
            * (1.0 + self.rules().fame_counts * (fame - f32::from(AVERAGE)))
    }

    /// Of a power with those who fight beside it, or in peace with what its allies may send.
    fn camp_as_seen(&self, by: PowerId, of: PowerId, enemy: PowerId) -> f32 {
        let [friends, _] = self.state.coalitions(of);
        let is_free = |ally: &&PowerId| {
            **ally != enemy && self.state.conflict_of(**ally).is_none() && !self.state[enemy].allies.contains(ally)
        };
        let hoped: f32 = self.state[of].allies.iter().filter(is_free).map(|&ally| self.might(by, ally)).sum();
        friends.iter().map(|&friend| self.might(by, friend)).sum::<f32>() + self.rules().allies_count * hoped
    }

    /// His side's strength and the other's, if he were to fight that power. Its present enemies count for him.
    pub fn balance(&self, by: PowerId, against: PowerId) -> [u32; 2] {
        let [_, its_enemies] = self.state.coalitions(against);
        let helpers: f32 = match its_enemies.contains(&by) {
            true => 0.0,
            false => its_enemies.iter().map(|&other| self.might(by, other)).sum(),
        };
        [self.camp_as_seen(by, by, against) + helpers, self.camp_as_seen(by, against, by)].map(|men| men as u32)
    }

    pub fn odds(&self, [own, enemy]: [u32; 2]) -> [(Reason, u8); 2] {
        let (rules, ratio) = (&self.world.rules, own.max(1) as f32 / enemy.max(1) as f32);
        let steps = rules.war.too_weak_at.iter().filter(|&&odds| odds * ratio <= 1.0).count() as u8;
        [(Reason::Outnumbering, outnumbering(rules, ratio)), (Reason::TooWeak, steps)]
    }

    /// Each province of one's that touches one of the other's, with that one.
    pub fn border(&self, one: PowerId, other: PowerId) -> impl Iterator<Item = [ProvinceId; 2]> {
        let pairs = self.state.held(one).flat_map(|own| self.world.land.neighbours(own).map(move |next| [own, next]));
        pairs.filter(move |[_, next]| self.state[*next].holder == other)
    }

    pub fn borders(&self, one: PowerId, other: PowerId) -> bool {
        one != other && self.border(one, other).next().is_some()
    }

    /// It has grown well beyond what it began with, and is the greatest.
    pub fn is_too_great(&self, power: PowerId) -> bool {
        let count = |power| self.state.held(power).count();
        let began = self.world.war.provinces.iter().filter(|it| self.world.power_named(&it.power) == Ok(power)).count();
        count(power) as f32 >= self.rules().too_great * began as f32
            && self.state.powers().all(|other| count(other) <= count(power))
    }

    fn covets(&self, power: PowerId, of: PowerId) -> bool {
        self.state[power].claims.iter().any(|claim| self.state[claim.province].owner == of)
    }

    /// Either claims the other's land, or they are rivals of old.
    pub fn at_odds(&self, one: PowerId, other: PowerId) -> bool {
        self.covets(one, other) || self.covets(other, one) || self.state[one].rivals.contains(&other)
    }

    pub fn fears(&self, power: PowerId, other: PowerId) -> bool {
        power != other && (self.at_odds(power, other) || (self.is_too_great(other) && self.borders(power, other)))
    }

    pub fn revenue(&self, power: PowerId) -> i32 {
        self.state.held(power).map(|id| self.world[id].money as i32).sum()
    }

    /// How the treasury bears on a war.
    pub fn means(&self, power: PowerId) -> [(Reason, u8); 2] {
        let step = (self.revenue(power) as f32 * self.rules().a_heavy_debt).max(1.0);
        let steps = self.state[power].treasury as f32 / step;
        [(Reason::InDebt, (-steps).ceil() as u8), (Reason::FullTreasury, u8::from(steps >= 2.0))]
    }
}
