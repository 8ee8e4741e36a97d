//! What a winter does to rulers and officers: age, death, exchange and promotion.

use super::sitting::Sitting;
use crate::{
    rules::{measure::least, ratings::Skill},
    war::{
        event::{EndOfReign, Turn},
        scenario::format::{Promotion, Rank},
        state::{ManId, PowerId, Service},
    },
};

/// What age takes from a man.
const FADING: [Skill; 3] = [Skill::Fitness, Skill::Initiative, Skill::Offence];

impl Sitting<'_> {
    fn dies(&self, born: i32, occasion: impl std::fmt::Debug) -> bool {
        let (at_fifty, doubles_in) = self.rules().mortality;
        self.dice(occasion).chance(at_fifty * libm::exp2f((self.year() - born - 50) as f32 / doubles_in))
    }

    pub fn grow_older(&mut self, power: PowerId) {
        if self.dies(self.state[power].head.born, ("reign", power)) {
            self.succeed(power, EndOfReign::Died);
        }
        for id in self.state.officers(power).collect::<Vec<_>>() {
            let (rules, man, mut dice) = (self.rules(), self.state[id].clone(), self.dice(("age", id)));
            let age = self.year() - man.born;
            if age >= rules.fades_from.into() && dice.chance(rules.fades) {
                let rating = &mut self.state[id].ratings[dice.choose(FADING)];
                *rating = (*rating - 1).max(2);
            }
            let is_worn_out = age >= rules.retires_from.into()
                || (man.life.wounds > 0 && man.ratings[Skill::Fitness] <= rules.unfit_at);
            let is_at_peace = self.state.conflict_of(power).is_none();
            match man.service {
                _ if !man.sovereign && self.dies(man.born, ("death", id)) => self.die(id, Turn::Died),
                Service::Prisoner if is_at_peace || dice.chance(rules.exchanged) => {
                    self.leave(id, Service::Active, Turn::Exchanged)
                }
                Service::Prisoner => {}
                _ if !man.sovereign && is_worn_out && dice.chance(rules.retires) => {
                    self.leave(id, Service::Retired, Turn::Retired)
                }
                Service::Wounded => self.state[id].service = Service::Active,
                Service::Disgraced { until } if until <= self.year() => self.leave(id, Service::Active, Turn::Recalled),
                _ => {}
            }
        }
    }

    /// His standing with those who appoint and promote. A friend of higher rank speaks for him.
    pub fn favour(&self, id: ManId) -> f32 {
        let (man, rules) = (&self.state[id], self.rules());
        let is_a_patron =
            |friend: &ManId| self.state[*friend].rank > man.rank && !self.state[*friend].service.is_over();
        let influence =
            f32::from(man.influence) + rules.a_patron * f32::from(u8::from(man.life.friends.iter().any(is_a_patron)));
        let merit = match self.world[man.power].promotes_by {
            Promotion::Merit => rules.merit_counts.0,
            Promotion::Influence => rules.merit_counts.1,
        };
        merit * man.life.reputation
            + (1.0 - merit) * influence
            + if man.rank == Rank::Marshal { rules.a_marshal } else { 0.0 }
    }

    /// In this rank, once those above it are filled.
    pub fn vacancies(&self, power: PowerId, rank: Rank) -> usize {
        let rules = self.rules();
        let all = rules.fewest_officers as f32 + self.establishment(power) as f32 / rules.men_to_an_officer;
        let wanted = (all * rules.ranks[rank as usize..].iter().sum::<f32>()).ceil() as usize;
        wanted.saturating_sub(self.state.officers(power).filter(|&id| self.state[id].rank >= rank).count())
    }

    pub fn promote(&mut self, power: PowerId) {
        for pair in Rank::ALL.windows(2).rev() {
            for _ in 0..self.vacancies(power, pair[1]) {
                let is_next =
                    |id: &ManId| self.state[*id].rank == pair[0] && self.state[*id].service == Service::Active;
                let Some(best) = least(self.state.officers(power).filter(is_next), |&id| -self.favour(id)) else {
                    break;
                };
                self.state[best].rank = pair[1];
                self.career(best, Turn::Promoted(pair[1]));
            }
        }
        for _ in 0..self.vacancies(power, Rank::Brigadier) {
            self.commission(power);
        }
    }
}
