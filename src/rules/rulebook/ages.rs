//! What troops fight with, and the words and dress of their age.

use std::collections::BTreeMap;

use crate::rules::{
    Minutes,
    keys::{Camp, Hat},
    troops::{Armour, HandWeapon, Missile, Shield},
};

tables! {
    ArmsRules {
        missiles: Missiles,
        weapons: HandWeapons,
        armour: Armours,
        shields: Shields,
        protects: f32,
        a_metre_of_reach: f32,
        elephants_scare: f32,
        elephants_trample: f32,
        push_lasts: Minutes,
        push_costs: f32,
        loots_for: Minutes,
    }
    Missiles {
        musket: MissileRules, bow: MissileRules, crossbow: MissileRules, sling: MissileRules, javelin: MissileRules,
        cannon: MissileRules, engine: MissileRules,
    }
    MissileRules { range: f32, rate: f32, ammunition: f32, pierces: f32, overhead: bool }
    HandWeapons {
        bayonet: HandWeaponRules, sword: HandWeaponRules, spear: HandWeaponRules, polearm: HandWeaponRules,
        pike: HandWeaponRules, lance: HandWeaponRules,
    }
    HandWeaponRules { reach: f32, pierces: f32 }
    Armours { clothes: f32, jack: f32, mail: f32, plate: f32 }
    Shields { round: f32, heater: f32, long: f32 }
    AgeRules {
        troop_names: BTreeMap<String, String>,
        words: BTreeMap<String, String>,
        hours: Vec<String>,
        generals_hat: Option<Hat>,
        churches: bool,
        thatch: bool,
        #[serde(default)]
        camp: Camp,
    }
}

impl ArmsRules {
    pub fn missile(&self, missile: Missile) -> &MissileRules {
        let all = &self.missiles;
        [&all.musket, &all.bow, &all.crossbow, &all.sling, &all.javelin, &all.cannon, &all.engine][missile as usize]
    }

    pub fn weapon(&self, weapon: HandWeapon) -> &HandWeaponRules {
        let all = &self.weapons;
        [&all.bayonet, &all.sword, &all.spear, &all.polearm, &all.pike, &all.lance][weapon as usize]
    }

    /// The share of blows that get through, from a weapon that pierces so well.
    pub fn gets_through(&self, armour: Armour, shield: Option<Shield>, pierces: f32) -> f32 {
        let (worn, borne) = (&self.armour, &self.shields);
        let armour = [worn.clothes, worn.jack, worn.mail, worn.plate][armour as usize];
        let shield = shield.map_or(0.0, |shield| [borne.round, borne.heater, borne.long][shield as usize]);
        [armour, shield].iter().map(|stops| (1.0 - stops * (1.0 - pierces)).max(0.0)).product()
    }
}

impl AgeRules {
    /// With the age's own words. Letter case counts, so that names are left alone.
    pub fn say(&self, text: &str) -> String {
        if self.words.is_empty() {
            return text.into();
        }
        let is_a_break = |letter: char| !letter.is_alphabetic() && letter != '-';
        let said = text.split_inclusive(is_a_break).flat_map(|piece| {
            let (word, rest) = piece.split_at(piece.trim_end_matches(is_a_break).len());
            [self.words.get(word).map_or(word, String::as_str), rest]
        });
        said.collect()
    }
}
