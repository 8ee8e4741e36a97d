//! Who is given an army, and who loses one.

use super::sitting::Sitting;
use crate::{
    rules::{modifier::Reason, ratings::AVERAGE},
    war::{
        event::{Motion, Turn},
        scenario::format::Rank,
        state::{ManId, PowerId, Service},
    },
};

impl Sitting<'_> {
    /// Those who are fit to serve and have no post yet, the senior and the most favoured first.
    pub fn available(&self, power: PowerId, posted: &[ManId]) -> Vec<ManId> {
        let is_free = |id: &ManId| self.state[*id].service == Service::Active && !posted.contains(id);
        let mut free: Vec<_> = self.state.officers(power).filter(is_free).collect();
        free.sort_by(|&a, &b| {
            self.state[b].rank.cmp(&self.state[a].rank).then(self.favour(b).total_cmp(&self.favour(a)))
        });
        free
    }

    fn name_counts(&self, man: ManId) -> (Reason, u8) {
        (Reason::GreatName, (self.state[man].life.reputation - f32::from(AVERAGE)).round() as u8)
    }

    /// A sovereign leads in person, and a commander keeps his army. Otherwise the ruler throws for each of the most
    /// favoured in turn, and falls back on the first.
    pub fn commander(&mut self, power: PowerId, posted: &[ManId]) -> ManId {
        let mut free = self.available(power, posted);
        let sovereign = free.iter().copied().find(|&id| self.state[id].sovereign);
        let kept = self.state[power].commanders.iter().copied().find(|id| free.contains(id));
        let man = sovereign.or(kept).unwrap_or_else(|| {
            let seniors = free.iter().filter(|&&id| self.state[id].rank >= Rank::LieutenantGeneral).count();
            free.truncate(seniors.max(1));
            free.sort_by(|&a, &b| self.favour(b).total_cmp(&self.favour(a)));
            let mut ladder = free.iter().copied().take(self.rules().candidates);
            let chosen = ladder.find(|&id| self.put(power, Motion::Appointment(id), &[self.name_counts(id)], None));
            chosen.or(free.first().copied()).unwrap_or_else(|| self.commission(power))
        });
        self.appoint(man);
        man
    }

    pub fn appoint(&mut self, man: ManId) {
        let power = self.state[man].power;
        if !self.state[power].commanders.contains(&man) {
            self.state[power].commanders.push(man);
            self.career(man, Turn::Appointed);
        }
    }

    /// After a campaign that he has lost, with so many battles.
    pub fn answer_for_a_defeat(&mut self, man: ManId, battles: u8) {
        let (power, (_, fame)) = (self.state[man].power, self.name_counts(man));
        let counts = [(Reason::Defeats, battles), (Reason::PastServices, fame)];
        if !self.state[man].sovereign
            && self.state[man].service == Service::Active
            && self.put(power, Motion::Dismissal(man), &counts, None)
        {
            self.dismiss(man);
        }
    }

    pub fn dismiss(&mut self, man: ManId) {
        self.leave(man, Service::Disgraced { until: self.year() + i32::from(self.rules().disgrace) }, Turn::Dismissed);
    }
}
