//! All that a war is between two seasons.

use serde::{Deserialize, Serialize};

use super::scenario::format::Rank;
use crate::{
    rules::{Minutes, ratings::Ratings},
    scenario::{
        life::Life,
        text::{did_you_mean, same_word},
        unit::Unit,
    },
};

macro_rules! ids {
    ($($name:ident => $list:ident: $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$name> for State {
            type Output = $item;
            fn index(&self, id: $name) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl std::ops::IndexMut<$name> for State {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }

        impl State {
            pub fn $list(&self) -> impl DoubleEndedIterator<Item = $name> + Clone + use<> {
                (0..self.$list.len() as u32).map($name)
            }
        }
    )*};
}

ids!(PowerId => powers: Realm, ProvinceId => provinces: Tenure, ManId => men: Man, RegimentId => regiments: Regiment);

/// Nobody is ever taken out of its lists, so an id is good for the whole war.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub powers: Vec<Realm>,
    pub provinces: Vec<Tenure>,
    pub men: Vec<Man>,
    pub regiments: Vec<Regiment>,
    /// Those that are going on. A power is in one at most.
    pub conflicts: Vec<Conflict>,
    /// The name of each that there has been.
    pub conflicts_named: Vec<String>,
}

/// What changes about a power.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Realm {
    pub head: Head,
    /// The names of its earlier rulers.
    pub reigns: Vec<String>,
    /// Each member of its chamber, and his allegiance: the highest first.
    pub seats: Vec<(u8, u8)>,
    pub treasury: i32,
    pub claims: Vec<Claim>,
    pub allies: Vec<PowerId>,
    pub rivals: Vec<PowerId>,
    pub last_peace: Option<Minutes>,
    /// Those who have its armies, and keep them until they are dismissed.
    pub commanders: Vec<ManId>,
    /// Of its regiments and garrisons, in all its campaigns.
    pub lost: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub title: String,
    pub name: String,
    pub born: i32,
    pub ratings: Ratings,
}

impl Head {
    pub fn styled(&self) -> String {
        format!("{} {}", self.title, self.name).trim().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub province: ProvinceId,
    /// It was the claimant's, and was lost at a peace.
    pub grudge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Tenure {
    pub owner: PowerId,
    /// Another, while it is occupied.
    pub holder: PowerId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "ManRow", into = "ManRow")]
pub struct Man {
    /// His in every campaign.
    pub id: String,
    pub name: String,
    pub power: PowerId,
    pub rank: Rank,
    pub born: i32,
    pub ratings: Ratings,
    /// His birth and connexions, on the scale of a rating.
    pub influence: u8,
    pub sovereign: bool,
    pub service: Service,
    pub life: Life<ManId>,
}

impl Man {
    pub fn styled(&self) -> String {
        if self.sovereign { self.name.clone() } else { format!("{} {}", self.rank.title(), self.name) }
    }
}

/// As a war's file has him. Its digest is taken over these fields, in this order.
#[derive(Serialize, Deserialize)]
struct ManRow {
    id: String,
    name: String,
    power: PowerId,
    rank: Rank,
    born: i32,
    ratings: Ratings,
    reputation: f32,
    influence: u8,
    sovereign: bool,
    inexperienced: bool,
    learnt: u8,
    wounds: u8,
    service: Service,
    friends: Vec<ManId>,
    feuds: Vec<ManId>,
}

impl From<Man> for ManRow {
    fn from(Man { id, name, power, rank, born, ratings, influence, sovereign, service, life }: Man) -> Self {
        let Life { reputation, inexperienced, learnt, wounds, friends, feuds } = life;
        Self {
            id,
            name,
            power,
            rank,
            born,
            ratings,
            reputation,
            influence,
            sovereign,
            inexperienced,
            learnt,
            wounds,
            service,
            friends,
            feuds,
        }
    }
}

impl From<ManRow> for Man {
    fn from(row: ManRow) -> Self {
        let ManRow { id, name, power, rank, born, ratings, influence, sovereign, service, .. } = row;
        let ManRow { reputation, inexperienced, learnt, wounds, friends, feuds, .. } = row;
        let life = Life { reputation, inexperienced, learnt, wounds, friends, feuds };
        Self { id, name, power, rank, born, ratings, influence, sovereign, service, life }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Service {
    Active,
    /// Until the winter.
    Wounded,
    Prisoner,
    Disgraced {
        until: i32,
    },
    Retired,
    Dead,
}

impl Service {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Retired | Self::Dead)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regiment {
    pub power: PowerId,
    /// Its name, troops and dress, and its men, guns and Morale as they now are.
    pub unit: Unit,
    /// Recruits lower it by parts of a point.
    pub training: f32,
    /// Its men and guns when it is complete. A disbanded one has none.
    pub full: [u32; 2],
    /// Each victory at which it fought, with the year.
    pub honours: Vec<String>,
}

/// A war between two coalitions, within the years that the whole game covers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conflict {
    pub name: String,
    /// The attackers, then the defenders. The first of each leads it, and his peace ends the conflict.
    pub sides: [Vec<Belligerent>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belligerent {
    pub power: PowerId,
    pub since: Minutes,
    /// Its pitched battles won this year, less those lost.
    pub fortune: i8,
}

impl Conflict {
    pub fn side_of(&self, power: PowerId) -> Option<usize> {
        self.sides.iter().position(|side| side.iter().any(|each| each.power == power))
    }

    pub fn powers(&self, side: usize) -> Vec<PowerId> {
        self.sides[side].iter().map(|each| each.power).collect()
    }

    pub fn leader(&self, side: usize) -> PowerId {
        self.sides[side][0].power
    }
}

impl State {
    /// Its place among the conflicts, and the power's side in it.
    pub fn conflict_of(&self, power: PowerId) -> Option<(usize, usize)> {
        self.conflicts.iter().enumerate().find_map(|(index, conflict)| Some((index, conflict.side_of(power)?)))
    }

    /// Those who fight beside it, with itself; and those who fight against it.
    pub fn coalitions(&self, power: PowerId) -> [Vec<PowerId>; 2] {
        let sides = |(index, side): (usize, usize)| [side, 1 - side].map(|side| self.conflicts[index].powers(side));
        self.conflict_of(power).map_or_else(|| [vec![power], Vec::new()], sides)
    }

    pub fn belligerent(&self, power: PowerId) -> Option<&Belligerent> {
        self.conflicts.iter().flat_map(|conflict| conflict.sides.iter().flatten()).find(|each| each.power == power)
    }

    pub fn owned(&self, power: PowerId) -> impl Iterator<Item = ProvinceId> + Clone {
        self.provinces().filter(move |&id| self[id].owner == power)
    }

    pub fn held(&self, power: PowerId) -> impl Iterator<Item = ProvinceId> + Clone {
        self.provinces().filter(move |&id| self[id].holder == power)
    }

    /// Those that have not been disbanded.
    pub fn army(&self, power: PowerId) -> impl DoubleEndedIterator<Item = RegimentId> + Clone {
        self.regiments().filter(move |&id| self[id].power == power && self[id].full[0] > 0)
    }

    pub fn strength(&self, power: PowerId) -> u32 {
        self.army(power).map(|id| self[id].unit.men).sum()
    }

    /// Those who have not retired or died.
    pub fn officers(&self, power: PowerId) -> impl Iterator<Item = ManId> + Clone {
        self.men().filter(move |&id| self[id].power == power && !self[id].service.is_over())
    }

    /// By his name or his id.
    pub fn man_named(&self, name: &str) -> Result<ManId, String> {
        let found = self.men().find(|&id| same_word(&self[id].name, name) || same_word(&self[id].id, name));
        let names = self.men.iter().map(|man| man.name.as_str());
        found.ok_or_else(|| format!("no officer is called `{name}`{}", did_you_mean(name, names)))
    }

    pub fn claim(&self, power: PowerId, province: ProvinceId) -> Option<Claim> {
        self[power].claims.iter().copied().find(|claim| claim.province == province)
    }
}
