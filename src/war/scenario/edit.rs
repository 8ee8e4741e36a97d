//! Changes to a war's file that must keep its names in step.

use super::format::{Power, Province, War};
use crate::{
    rules::{Point, measure::least},
    scenario::text::{same_word, unused},
};

/// Metres from a click, within which a village gives a new province its name and place.
const A_VILLAGE: f32 = 6000.0;

fn rename<'a>(names: impl Iterator<Item = &'a mut String>, old: &str, new: &str) {
    names.filter(|name| same_word(name, old)).for_each(|name| *name = new.into());
}

impl War {
    /// A name that another has is passed over, or their provinces could not be told apart again.
    pub fn rename_power(&mut self, index: usize, new: &str) {
        let old = self.powers[index].name.clone();
        if !same_word(&old, new) && self.powers.iter().any(|power| same_word(&power.name, new)) {
            return;
        }
        let lists = self.powers.iter_mut().flat_map(|it| {
            [&mut it.name].into_iter().chain(&mut it.allies).chain(&mut it.rivals).chain(&mut it.enemies)
        });
        rename(lists.chain(self.provinces.iter_mut().map(|province| &mut province.power)), &old, new);
    }

    /// Likewise.
    pub fn rename_province(&mut self, index: usize, new: &str) {
        let old = self.provinces[index].name.clone();
        if !same_word(&old, new) && self.provinces.iter().any(|province| same_word(&province.name, new)) {
            return;
        }
        let lists = self.powers.iter_mut().flat_map(|power| power.claims.iter_mut().chain([&mut power.capital]));
        rename(lists.chain([&mut self.provinces[index].name]), &old, new);
    }

    /// A power that loses its capital gets another.
    pub fn give(&mut self, province: usize, power: &str) {
        if !same_word(&self.provinces[province].power, power) {
            self.provinces[province].power = power.into();
            self.forget_what_is_gone();
        }
    }

    /// It is like its nearest neighbour, and has the same owner. Gives its place in the list.
    pub fn add_province(&mut self, at: Point) -> usize {
        let like = least(&self.provinces, |province| province.at.distance(at)).cloned().unwrap_or_default();
        let village =
            least(&self.map.villages, |village| village.at.distance(at)).filter(|it| it.at.distance(at) < A_VILLAGE);
        let (name, at) = village.map_or(("New Province", at.round()), |village| (&village.name, village.at));
        let name = unused(name, " ", |name| self.provinces.iter().any(|province| same_word(&province.name, name)));
        self.provinces.push(Province { name, at, fortress: false, ..like });
        self.provinces.len() - 1
    }

    pub fn remove_province(&mut self, index: usize) {
        self.provinces.remove(index);
        self.forget_what_is_gone();
    }

    /// With that province for its capital.
    pub fn add_power(&mut self, province: usize) -> usize {
        let name =
            unused(&self.provinces[province].name, " ", |name| self.powers.iter().any(|it| same_word(&it.name, name)));
        self.powers.push(Power { name: name.clone(), ..Power::default() });
        self.give(province, &name);
        self.powers.len() - 1
    }

    /// Each of its provinces goes to the owner of the nearest other.
    pub fn remove_power(&mut self, index: usize) {
        let (gone, all) = (self.powers.remove(index).name, self.provinces.clone());
        for province in self.provinces.iter_mut().filter(|province| same_word(&province.power, &gone)) {
            let nearest = least(all.iter().filter(|it| !same_word(&it.power, &gone)), |it| it.at.distance(province.at));
            province.power = nearest.map_or_else(String::new, |other| other.power.clone());
        }
        self.forget_what_is_gone();
    }

    fn forget_what_is_gone(&mut self) {
        let names: Vec<_> = self.powers.iter().map(|power| power.name.clone()).collect();
        for power in &mut self.powers {
            let is_its_own = |name: &str| {
                let province = self.provinces.iter().find(|province| same_word(&province.name, name));
                province.map(|province| same_word(&province.power, &power.name))
            };
            power.claims.retain(|claim| is_its_own(claim) == Some(false));
            if is_its_own(&power.capital) != Some(true) {
                let first = self.provinces.iter().find(|province| same_word(&province.power, &power.name));
                power.capital = first.map_or_else(String::new, |province| province.name.clone());
            }
            for list in [&mut power.allies, &mut power.rivals, &mut power.enemies] {
                list.retain(|other| names.iter().any(|name| same_word(name, other)));
            }
        }
    }
}
