//! The spring councils: claims, alliances, declarations of war, and subsidies.

use super::sitting::Sitting;
use crate::{
    rules::{measure::least, modifier::Reason},
    scenario::names::ordinal_word,
    war::{
        event::{Cause, Motion, What},
        state::{Belligerent, Claim, Conflict, PowerId, ProvinceId},
    },
};

const DAYS_A_YEAR: f32 = 365.0;

impl Sitting<'_> {
    pub fn hold_councils(&mut self) {
        let powers = self.in_turn();
        let steps: [fn(&mut Self, PowerId); 6] = [
            Self::review_alliances,
            Self::seek_a_claim,
            Self::seek_an_ally,
            Self::consider_war,
            Self::answer_an_ally,
            Self::keep_the_balance,
        ];
        for step in steps {
            for &power in &powers {
                if self.state.conflict_of(power).is_none() {
                    step(self, power);
                }
            }
        }
        powers.into_iter().for_each(|power| self.consider_a_subsidy(power));
    }

    pub fn lay_claim(&mut self, power: PowerId, province: ProvinceId) {
        self.state[power].claims.push(Claim { province, grudge: false });
        self.write(What::Claim { power, province, other: self.state[province].owner });
    }

    /// The richest province on his border, for the strength of whoever would defend it.
    fn seek_a_claim(&mut self, power: PowerId) {
        let others = self.state.powers().filter(|other| *other != power && !self.state[power].allies.contains(other));
        let within_reach = others.flat_map(|other| self.border(power, other).map(|[_, province]| province));
        let is_open = |&id: &ProvinceId| {
            let owner = self.state[id].owner;
            owner == self.state[id].holder && self.world.capital(owner) != id && self.state.claim(power, id).is_none()
        };
        let worth = |&id: &ProvinceId| {
            let [own, enemy] = self.balance(power, self.state[id].owner);
            -(self.world[id].money as f32) * own as f32 / enemy.max(1) as f32
        };
        let Some(province) = least(within_reach.filter(is_open), worth) else { return };
        let believed = self.balance(power, self.state[province].owner);
        let counts = [(Reason::ClaimsPending, self.state[power].claims.len() as u8)];
        if self.put(power, Motion::Claim(province), &counts, Some(believed)) {
            self.lay_claim(power, province);
        }
    }

    fn common_enemy(&self, one: PowerId, other: PowerId) -> Option<PowerId> {
        let feared = self.state.powers().filter(|&third| self.fears(one, third) && self.fears(other, third));
        feared.max_by_key(|&third| self.state.strength(third))
    }

    pub fn ally(&mut self, power: PowerId, other: PowerId, against: Option<PowerId>) {
        self.state[power].allies.push(other);
        self.state[other].allies.push(power);
        self.write(What::Alliance { power, other, against });
    }

    pub fn estrange(&mut self, power: PowerId, other: PowerId, in_need: bool) {
        if self.state[power].allies.contains(&other) {
            self.state[power].allies.retain(|&ally| ally != other);
            self.state[other].allies.retain(|&ally| ally != power);
            self.write(What::Estrangement { power, other, in_need });
        }
    }

    /// An alliance that has lost its purpose lasts as long as he keeps faith.
    fn review_alliances(&mut self, power: PowerId) {
        for ally in self.state[power].allies.clone() {
            let counts = [(Reason::TreatyBinds, 1), (Reason::FearsHim, self.fears(power, ally).into())];
            let is_in_doubt = self.common_enemy(power, ally).is_none() && self.state.conflict_of(ally).is_none();
            if is_in_doubt && !self.put(power, Motion::KeepAlliance(ally), &counts, None) {
                self.estrange(power, ally, false);
            }
        }
    }

    /// Against the strongest whom he fears, with a neighbour of that one who has no quarrel with himself.
    fn seek_an_ally(&mut self, power: PowerId) {
        let feared = self.state.powers().filter(|&other| self.fears(power, other));
        let Some(threat) = feared.max_by_key(|&other| self.balance(power, other)[1]) else { return };
        let suits = |&other: &PowerId| {
            ![power, threat].iter().any(|&one| one == other || self.state[one].allies.contains(&other))
                && !self.at_odds(power, other)
                && self.state.conflict_of(other).is_none()
                && self.borders(other, threat)
        };
        let partners = self.state.powers().filter(suits);
        let Some(partner) = partners.max_by_key(|&other| (self.fears(other, threat), self.state.strength(other)))
        else {
            return;
        };
        let agrees = |sitting: &mut Self, one: PowerId, other: PowerId| {
            let [(_, stronger), (_, weaker)] = sitting.odds(sitting.balance(one, threat));
            let counts = [
                (Reason::CommonEnemy, sitting.fears(one, threat).into()),
                (Reason::TooGreat, sitting.is_too_great(threat).into()),
                (Reason::StrongNeighbour, weaker),
                (Reason::NeedsNoHelp, stronger + sitting.state[one].allies.len() as u8),
            ];
            sitting.put(one, Motion::Alliance(other), &counts, None)
        };
        if agrees(self, power, partner) && agrees(self, partner, power) {
            self.ally(power, partner, Some(threat));
        }
    }

    /// What counts against any new war.
    fn caution(&self, power: PowerId) -> Vec<(Reason, u8)> {
        let years = |peace| (self.now - peace).in_days() / DAYS_A_YEAR;
        let fresh = self.state[power].last_peace.map_or(0.0, |peace| (self.rules().recovers_in - years(peace)).ceil());
        [(Reason::WarIsAGamble, 1), (Reason::LatelyAtWar, fresh as u8)].into_iter().chain(self.means(power)).collect()
    }

    /// He goes for the neighbour against whom he thinks himself strongest, of those with whom he has a quarrel.
    fn consider_war(&mut self, power: PowerId) {
        let cause = |other: PowerId| {
            let claims = self.state[power].claims.iter().filter(|claim| self.state[claim.province].owner == other);
            let claim = claims
                .max_by_key(|claim| claim.grudge)
                .map(|&Claim { province, grudge }| Cause::Claim { province, grudge });
            claim.or(self.is_too_great(other).then_some(Cause::TooGreat)).map(|cause| (other, cause))
        };
        let is_open = |&other: &PowerId| {
            let [its_side, _] = self.state.coalitions(other);
            self.borders(power, other) && !its_side.iter().any(|each| self.state[power].allies.contains(each))
        };
        let danger = |&(other, _): &(PowerId, Cause)| {
            let [own, enemy] = self.balance(power, other);
            enemy as f32 / own.max(1) as f32
        };
        let Some((other, cause)) = least(self.state.powers().filter(is_open).filter_map(cause), danger) else { return };
        let (believed, mut counts) = (self.balance(power, other), self.caution(power));
        counts.extend([
            (Reason::Grudge, matches!(cause, Cause::Claim { grudge: true, .. }).into()),
            (Reason::OldRival, self.state[power].rivals.contains(&other).into()),
            (Reason::TooGreat, self.is_too_great(other).into()),
        ]);
        if self.put(power, Motion::War(other), &counts, Some(believed)) {
            self.declare(power, other, cause, Some(believed));
        }
    }

    /// If either is at war already, the other joins that conflict. They are not both.
    pub fn declare(&mut self, mut power: PowerId, mut other: PowerId, cause: Cause, believed: Option<[u32; 2]>) {
        if self.state.conflict_of(power).is_some() {
            std::mem::swap(&mut power, &mut other);
        }
        let member = |power, since| Belligerent { power, since, fortune: 0 };
        let (index, side) = self.state.conflict_of(other).unwrap_or_else(|| {
            let name = self.name_a_conflict(power, other, cause);
            self.state.conflicts.push(Conflict { name, sides: [Vec::new(), vec![member(other, self.now)]] });
            (self.state.conflicts.len() - 1, 1)
        });
        let conflict = &mut self.state.conflicts[index];
        conflict.sides[1 - side].push(member(power, self.now));
        let (enemies, other, conflict) = (conflict.powers(side), conflict.leader(side), conflict.name.clone());
        enemies.into_iter().for_each(|enemy| self.estrange(power, enemy, false));
        self.write(What::Declaration { power, other, conflict, cause, believed });
    }

    fn name_a_conflict(&mut self, power: PowerId, other: PowerId, cause: Cause) -> String {
        let plain = match cause {
            Cause::Claim { province, .. } => format!("War of {}", self.world[province].name),
            Cause::TooGreat => format!("War of the League against {}", self.world[other].name),
            Cause::Given if self.state.conflicts_named.is_empty() && self.world.war.title.ends_with(" War") => {
                self.world.war.title.trim_start_matches("The ").into()
            }
            _ => format!("War of {} and {}", self.world[power].name, self.world[other].name),
        };
        let earlier = self.state.conflicts_named.iter().filter(|name| name.ends_with(&plain)).count();
        let name = if earlier == 0 { plain } else { format!("{} {plain}", ordinal_word(earlier + 1)) };
        self.state.conflicts_named.push(name.clone());
        name
    }

    /// He is bound to an ally who is attacked, and less to one who attacks. To refuse the first ends the alliance.
    fn answer_an_ally(&mut self, power: PowerId) {
        let allies = self.state[power].allies.clone();
        let calling = allies.iter().filter_map(|&ally| Some((ally, self.state.conflict_of(ally)?)));
        let Some((ally, (index, side))) = calling.max_by_key(|&(_, (_, side))| side) else { return };
        let (enemy, is_attacked) = (self.state.conflicts[index].leader(1 - side), side == 1);
        if self.state.conflicts[index].powers(1 - side).iter().any(|other| allies.contains(other)) {
            return;
        }
        let (believed, mut counts) = (self.balance(power, enemy), self.caution(power));
        counts.extend([
            (Reason::TreatyBinds, 1 + u8::from(is_attacked)),
            (Reason::CommonEnemy, self.fears(power, enemy).into()),
            (Reason::TooGreat, self.is_too_great(enemy).into()),
        ]);
        if self.put(power, Motion::Aid(ally), &counts, Some(believed)) {
            self.declare(power, enemy, Cause::Ally(ally), Some(believed));
        } else if is_attacked {
            self.estrange(power, ally, true);
        }
    }

    /// A neutral may take the weaker side against neighbours who would overwhelm it, unless he wants its land himself.
    fn keep_the_balance(&mut self, power: PowerId) {
        let seen =
            |side: &[PowerId]| side.iter().map(|&it| self.men_as_seen(power, it, self.state.strength(it))).sum::<f32>();
        let is_alarming = |[strong, weak]: &[Vec<PowerId>; 2]| {
            seen(strong) > self.rules().upsets_the_balance * seen(weak)
                && strong.iter().any(|&other| self.borders(power, other))
                && !strong.iter().any(|other| self.state[power].allies.contains(other))
                && !self.at_odds(power, weak[0])
        };
        let mut sides =
            self.state.conflicts.iter().flat_map(|it| [0, 1].map(|side| [it.powers(side), it.powers(1 - side)]));
        let Some([strong, weak]) = sides.find(is_alarming) else { return };
        let (believed, mut counts) = (self.balance(power, strong[0]), self.caution(power));
        counts.extend([(Reason::BalanceUpset, 1), (Reason::CommonEnemy, self.fears(power, strong[0]).into())]);
        if self.put(power, Motion::Rescue(weak[0]), &counts, Some(believed)) {
            self.declare(power, strong[0], Cause::Balance(weak[0]), Some(believed));
        }
    }

    /// To the poorest of those who fight beside him, or who fight one whom he fears.
    fn consider_a_subsidy(&mut self, power: PowerId) {
        let serves_him = |&other: &PowerId| {
            let [friends, enemies] = self.state.coalitions(other);
            !enemies.contains(&power) && (friends.contains(&power) || enemies.iter().any(|&it| self.fears(power, it)))
        };
        let needy =
            self.state.powers().filter(|&other| other != power && self.state[other].treasury < 0).filter(serves_him);
        let money = (self.state[power].treasury as f32 * self.rules().subsidy) as i32;
        let Some(other) = needy.min_by_key(|&other| self.state[other].treasury).filter(|_| money > 0) else { return };
        let counts = [(Reason::TreatyBinds, self.state[power].allies.contains(&other).into()), self.means(power)[1]];
        if self.put(power, Motion::Subsidy(other), &counts, None) {
            self.state[power].treasury -= money;
            self.state[other].treasury += money;
            self.write(What::Subsidy { power, other, money });
        }
    }
}
