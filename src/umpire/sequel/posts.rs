//! Fills the next scenario's posts with the men who are left.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    game::{own_id, some_of},
    men::Men,
};
use crate::{
    rules::{
        dice::{Dice, Purpose},
        ratings::{Background, Fixed, Skill},
    },
    scenario::{
        format::{Kind, Officer, Scenario, Side},
        register::Man,
        surnames::Surnames,
        text::{same_word, slug, unused},
        unit::Captain,
    },
};

fn posts_with_troops(side: &Side) -> BTreeSet<String> {
    let tree = side.tree();
    let leaders = (0..side.officers.len()).filter(|&index| !side.officers[index].units.is_empty());
    leaders.flat_map(|index| tree.chain(index)).map(|index| side.officers[index].id.clone()).collect()
}

/// The ids of those who have any under them, however far down.
pub fn with_troops(scenario: &Scenario) -> BTreeSet<String> {
    scenario.sides.iter().flat_map(posts_with_troops).collect()
}

/// A command goes if nothing is left of it. In a skirmish and at sea, it goes if it has no figures or ships of its own.
pub fn strike_off_the_empty(next: &mut Scenario, had_troops: &BTreeSet<String>, remarks: &mut Vec<String>) {
    let (on_land, mut gone) = (next.kind.on_land(), Vec::new());
    for side in &mut next.sides {
        let has_troops = posts_with_troops(side);
        let is_empty = |officer: &Officer| match on_land {
            true => had_troops.contains(&officer.id) && !has_troops.contains(&officer.id),
            false => officer.units.is_empty(),
        };
        while let Some(index) = side.officers.iter().position(is_empty) {
            // If he led an army, the first of those under him now does.
            let orphans = side.tree().under(Some(index));
            if let Some((&first, rest)) = orphans.split_first().filter(|_| side.officers[index].superior.is_none()) {
                rest.iter().for_each(|&other| side.subordinate(other, Some(first)));
            }
            let officer = &side.officers[index];
            gone.push(officer.command.clone().unwrap_or_else(|| format!("{}'s command", officer.name)));
            side.retire(index);
        }
    }
    remarks.extend((!gone.is_empty()).then(|| format!("nothing is left of {}", some_of(&gone))));
    let unordered = next.prune_plans();
    remarks.extend(
        (!unordered.is_empty()).then(|| format!("the plans lose the orders that name {}", some_of(&unordered))),
    );
}

/// The senior posts are filled first, so that a man who has been promoted is not back in his old one too.
pub fn fill(next: &mut Scenario, men: &mut Men, seed: u64, remarks: &mut Vec<String>) {
    let mut posts = Vec::new();
    for (side, own) in next.sides.iter().enumerate() {
        let tree = own.tree();
        let nation =
            |index| tree.inherited(index, |officer| officer.nation.clone()).unwrap_or_else(|| own.name.clone());
        posts.extend((0..own.officers.len()).map(|index| (tree.chain(index).count(), side, index, nation(index))));
    }
    posts.sort();
    let officers = || next.sides.iter().flat_map(|side| &side.officers);
    let strangers = officers().filter(|officer| men.find(own_id(officer), &officer.name).is_none());
    let names = men.records.iter().flat_map(|record| record.also.iter().chain([&record.id]));
    let mut filler = Filler {
        taken: strangers.map(|officer| own_id(officer).to_lowercase()).collect(),
        surnames: Surnames::besides(names.chain(officers().map(|officer| &officer.name)).map(String::as_str)),
        dice: Dice::new(seed, Purpose::Generating, [4, 0, 0]),
        figures: next.kind == Kind::Skirmish,
        newcomers: Vec::new(),
        men,
    };
    let (mut ids, mut neutrals) = (BTreeMap::new(), BTreeMap::new());
    for (_, side, index, nation) in &posts {
        let officer = &mut next.sides[*side].officers[*index];
        let own = own_id(officer).to_owned();
        // A neutral's officer waits in the wings of both sides.
        let (id, man) = match officer.pledged.is_some() {
            true => neutrals.entry(own.clone()).or_insert_with(|| filler.holder(officer, nation, *side)).clone(),
            false => filler.holder(officer, nation, *side),
        };
        ids.insert(officer.id.clone(), format!("{id}{}", &officer.id[own.len()..]));
        man.into_iter().for_each(|(man, is_new)| appoint(officer, man, is_new));
        let life = filler.men.with_id(&id).and_then(|index| filler.men.records[index].life.as_ref());
        officer
            .background
            .retain(|each| *each != Background::Inexperienced || life.is_none_or(|life| life.inexperienced));
    }
    next.change_ids(&ids);
    for (_, side, index, _) in posts {
        filler.staff_and_captains(&mut next.sides[side].officers[index]);
    }
    let newcomers = filler.newcomers;
    remarks.extend((!newcomers.is_empty()).then(|| format!("nobody had succeeded {}", some_of(&newcomers))));
}

/// What belongs to the post stays, and what belongs to the man goes with him.
fn appoint(officer: &mut Officer, man: Man, is_new: bool) {
    if is_new {
        officer.background.retain(|each| *each == Background::UnwillingAlly);
        (officer.rank, officer.born, officer.sovereign) = (None, None, false);
    }
    officer.about = officer.about.filter(|_| man.ratings.0.is_empty());
    (officer.name, officer.ratings, officer.rank) = (man.name, man.ratings, officer.rank.take().or(man.rank));
    (officer.born, officer.sovereign) = (man.born.or(officer.born), officer.sovereign || man.sovereign);
}

struct Filler<'a> {
    men: &'a mut Men,
    /// The ids of the next scenario's officers, so far.
    taken: BTreeSet<String>,
    surnames: Surnames,
    dice: Dice,
    /// A leader must then be one of his own band.
    figures: bool,
    newcomers: Vec<String>,
}

impl Filler<'_> {
    /// His id; and what is known of him, with whether he is another than the scenario lists.
    fn holder(&mut self, officer: &Officer, nation: &str, side: usize) -> (String, Option<(Man, bool)>) {
        let is_with_them = |name: &str| !self.figures || officer.units.iter().any(|unit| same_word(&unit.name, name));
        let listed = self.men.find(own_id(officer), &officer.name);
        if listed.is_none() && is_with_them(&officer.name) {
            return (own_id(officer).into(), None);
        }
        // One who is known by no more than his id can be put only where the scenario has him.
        let heir = listed.and_then(|listed| self.men.heir(listed, |man| is_with_them(&man.name)));
        let heir = heir.filter(|&heir| Some(heir) == listed || self.men.records[heir].left_as.is_some());
        let heir = heir.unwrap_or_else(|| {
            let name = match officer.units.first().filter(|_| self.figures) {
                Some(figure) => figure.name.clone(),
                None => self.surnames.fresh(nation, side, &mut self.dice),
            };
            self.newcomers.push(format!("{}, so {name} does", officer.name));
            let id = unused(&self.men.fresh_id(&name), "-", |id| self.taken.contains(id));
            let newcomer = self.men.entry(&id);
            self.men.records[newcomer].left_as =
                Some(Man { name, rank: None, born: None, ratings: Fixed::default(), sovereign: false });
            listed.into_iter().for_each(|listed| self.men.note_successor(listed, newcomer));
            newcomer
        });
        self.men.placed.push(heir);
        let record = &self.men.records[heir];
        let id = unused(&record.id, "-", |id| self.taken.contains(&id.to_lowercase()));
        self.taken.insert(id.to_lowercase());
        (id, record.left_as.clone().map(|man| (man, Some(heir) != listed)))
    }

    /// Nothing if he is unknown. Otherwise whoever now serves in his place, if anyone does.
    fn in_place_of(&mut self, name: &str, post: &str) -> Option<Option<Man>> {
        let listed = self.men.with_id(&self.men.id_by_name(name, post))?;
        let heir = self.men.heir(listed, |_| true);
        self.men.placed.extend(heir);
        heir.map_or(Some(None), |heir| self.men.records[heir].left_as.clone().map(Some))
    }

    fn staff_and_captains(&mut self, officer: &mut Officer) {
        if let Some(chief) = &mut officer.chief_of_staff {
            match self.in_place_of(&chief.name, &officer.id) {
                Some(Some(man)) if slug(&man.name) == slug(&chief.name) => {
                    // Ratings would make him a general in his own right.
                    chief.command = man.ratings.0.get(&Skill::Command).copied().unwrap_or(chief.command);
                    chief.ratings = if chief.ratings.0.is_empty() { Fixed::default() } else { man.ratings };
                }
                Some(_) => officer.chief_of_staff = None,
                None => {}
            }
        }
        for ship in &mut officer.units {
            if let Some(man) = ship.captain.as_ref().and_then(|captain| self.in_place_of(&captain.name, &ship.name)) {
                ship.captain = man.map(|Man { name, ratings, .. }| Captain { name, ratings });
            }
        }
    }
}
