//! Where a conflict is fought in a season, with which regiments, and for what.

use super::sitting::Sitting;
use crate::{
    rules::{measure::least, modifier::Reason},
    war::{
        event::{Motion, Seizure, What},
        state::{Conflict, PowerId, ProvinceId, RegimentId},
        time::Season,
    },
};

/// Pairs are by side.
#[derive(Clone)]
pub struct Front {
    /// The two whose border it is, each with the allies who send troops to it.
    pub powers: [Vec<PowerId>; 2],
    pub regiments: [Vec<RegimentId>; 2],
}

/// A front on which somebody means to advance.
pub struct Offensive {
    pub front: Front,
    /// The two provinces that face each other there.
    pub provinces: [ProvinceId; 2],
    pub advances: [bool; 2],
}

impl Sitting<'_> {
    pub fn men_in(&self, regiments: &[RegimentId]) -> u32 {
        regiments.iter().map(|&id| self.state[id].unit.men).sum()
    }

    /// Each power that borders an enemy has a front with him, if it is the first or both can field an army there.
    fn borders_at_war(&self, conflict: &Conflict) -> Vec<[PowerId; 2]> {
        let mut pairs = Vec::<[PowerId; 2]>::new();
        let longest = conflict.sides[0].len().max(conflict.sides[1].len());
        let members = (0..longest)
            .flat_map(|place| (0..2).filter_map(move |side| Some((side, conflict.sides[side].get(place)?.power))));
        for (side, power) in members {
            let fronts = |power: PowerId| pairs.iter().flatten().filter(|&&other| other == power).count() as u32;
            let spare = |power: PowerId| self.state.strength(power) / (fronts(power) + 1);
            let stands_alone = |&enemy: &PowerId| {
                spare(power).min(spare(enemy)) >= self.rules().smallest_army
                    && spare(power) as f32 >= self.rules().stands_alone * spare(enemy) as f32
            };
            let mut enemies = conflict.powers(1 - side).into_iter().filter(|&enemy| self.borders(power, enemy));
            let enemy = enemies.find(|enemy| fronts(power) == 0 && (pairs.is_empty() || stands_alone(enemy)));
            pairs.extend(enemy.map(|enemy| if side == 0 { [power, enemy] } else { [enemy, power] }));
        }
        pairs
    }

    /// A share of some regiments, with each arm in proportion. They are taken out of the list.
    fn detach(&self, regiments: &mut Vec<RegimentId>, share: f32) -> Vec<RegimentId> {
        regiments.sort_by_key(|&id| &self.state[id].unit.troops);
        let mut owed = 0.5;
        let goes = |_: &mut RegimentId| {
            owed += share;
            let goes = owed >= 1.0;
            owed -= f32::from(u8::from(goes));
            goes
        };
        regiments.extract_if(.., goes).collect()
    }

    fn fit_regiments(&self, power: PowerId) -> Vec<RegimentId> {
        let is_fit =
            |&id: &RegimentId| self.state[id].unit.men as f32 >= self.rules().fit_from * self.state[id].full[0] as f32;
        self.state.army(power).filter(|id| is_fit(id) && self.state[*id].unit.men > 0).collect()
    }

    pub fn fronts(&self, conflict: &Conflict) -> Vec<Front> {
        let pairs = self.borders_at_war(conflict);
        let bare = |pair: &[PowerId; 2]| Front { powers: pair.map(|power| vec![power]), regiments: Default::default() };
        let mut fronts: Vec<_> = pairs.iter().map(bare).collect();
        for side in 0..2 {
            let (hosts, guests): (Vec<_>, Vec<_>) =
                conflict.powers(side).into_iter().partition(|power| pairs.iter().any(|pair| pair[side] == *power));
            for host in hosts {
                // He divides his army as he thinks his enemies' are.
                let threat = |front: &Front| {
                    let enemy = front.powers[1 - side][0];
                    if front.powers[side][0] == host {
                        self.men_as_seen(host, enemy, self.state.strength(enemy)).max(1.0)
                    } else {
                        0.0
                    }
                };
                let (threats, mut army) = (Vec::from_iter(fronts.iter().map(threat)), self.fit_regiments(host));
                for (index, front) in fronts.iter_mut().enumerate().filter(|(index, _)| threats[*index] > 0.0) {
                    front.regiments[side] =
                        self.detach(&mut army, threats[index] / threats[index..].iter().sum::<f32>());
                }
            }
            for guest in guests {
                let capital = |power| self.world.capital(power);
                let within_reach =
                    fronts.iter_mut().filter(|it| self.world.land.joins(capital(guest), capital(it.powers[side][0])));
                let ease = |front: &&mut Front| {
                    self.men_in(&front.regiments[side]) as f32
                        / self.state.strength(front.powers[1 - side][0]).max(1) as f32
                };
                let sent = self.detach(&mut self.fit_regiments(guest), self.rules().contingent);
                if let Some(front) = least(within_reach, ease).filter(|_| !sent.is_empty()) {
                    front.powers[side].push(guest);
                    front.regiments[side].extend(sent);
                }
            }
        }
        for regiments in fronts.iter_mut().flat_map(|front| &mut front.regiments) {
            let share = self.rules().largest_army as f32 / self.men_in(regiments).max(1) as f32;
            *regiments = self.detach(regiments, share.min(1.0));
        }
        for front in &mut fronts {
            for (powers, regiments) in front.powers.iter_mut().zip(&front.regiments) {
                let host = powers[0];
                powers.retain(|&power| power == host || regiments.iter().any(|&id| self.state[id].power == power));
            }
        }
        fronts
    }

    /// From which of his provinces he would march, and on which: his own lost land, or what he claims, or the capital.
    fn line_of_advance(&self, power: PowerId, enemy: PowerId, spoken_for: &[ProvinceId]) -> Option<[ProvinceId; 2]> {
        let (aims, capital) = (&self.rules().aims, self.world.capital(enemy));
        let worth = |&[from, to]: &[ProvinceId; 2]| {
            let counts = |holds: bool, worth: f32| if holds { worth } else { 0.0 };
            counts(self.state[to].owner != enemy, aims.lost_land)
                + counts(self.state.claim(power, to).is_some(), aims.claim)
                + counts(to == capital, aims.capital)
                + counts(self.world[to].fortress, aims.fortress)
                - (self.world[from].at.distance(self.world[to].at)
                    + self.world[to].at.distance(self.world[capital].at) / 2.0)
                    / aims.a_point_for
        };
        let free = self.border(power, enemy).filter(|pair| !pair.iter().any(|id| spoken_for.contains(id)));
        least(free, |pair| -worth(pair))
    }

    /// Each council throws for whether to advance. If both do, the stronger chooses the ground.
    pub fn choose_aims(&mut self, front: Front, spoken_for: &[ProvinceId]) -> Option<Offensive> {
        let (hosts, men) =
            ([0, 1].map(|side| front.powers[side][0]), [0, 1].map(|side| self.men_in(&front.regiments[side])));
        let lines = [0, 1].map(|side| self.line_of_advance(hosts[side], hosts[1 - side], spoken_for));
        let advances = [0, 1].map(|side| {
            let Some([_, aim]) = lines[side].filter(|_| men[side] >= self.rules().fewest_in_the_field) else {
                return false;
            };
            let (power, enemy) = (hosts[side], hosts[1 - side]);
            let counts = [
                (Reason::JustClaim, (self.state[aim].owner != enemy || self.state.claim(power, aim).is_some()).into()),
                (Reason::SeasonLate, (self.season.season() == Season::Autumn).into()),
            ];
            let believed = [men[side], self.men_as_seen(power, enemy, men[1 - side]) as u32];
            (believed[1] as f32) < self.rules().hopeless_at * believed[0] as f32
                && self.put(power, Motion::Offensive(aim), &counts, Some(believed))
        });
        let Some(first) = (0..2).filter(|&side| advances[side]).max_by_key(|&side| men[side]) else {
            self.write(What::Standoff { powers: hosts });
            return None;
        };
        let mut provinces = lines[first]?;
        if men[1 - first] < self.rules().fewest_in_the_field {
            self.occupy(provinces[1], hosts[first], Seizure::Unopposed);
            return None;
        }
        provinces.rotate_left(first);
        Some(Offensive { front, provinces, advances })
    }

    /// A friend's province goes back to him.
    pub fn occupy(&mut self, province: ProvinceId, by: PowerId, how: Seizure) {
        let owner = self.state[province].owner;
        let to = if self.state.coalitions(by)[0].contains(&owner) { owner } else { by };
        let from = std::mem::replace(&mut self.state[province].holder, to);
        if from != to {
            self.write(What::Occupation { province, from, to, how });
        }
    }
}
