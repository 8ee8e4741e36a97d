//! New rulers and new officers.

use super::sitting::Sitting;
use crate::{
    rules::{
        dice::Dice,
        politics::seats,
        ratings::{Background, Ratings},
    },
    scenario::{
        life::{Life, ability},
        names::{numeral, spliced},
        surnames::Surnames,
        text::{same_word, slug, unused},
        tongues::Tongue,
    },
    war::{
        event::{EndOfReign, Turn, What},
        scenario::format::{General, Rank, Ruler},
        state::{Head, Man, ManId, PowerId, Service},
    },
};

/// Throws for a name like those of a power's towns, before one is numbered.
const TRIES: usize = 20;

impl Sitting<'_> {
    fn tongue(&self, power: PowerId) -> Option<&'static Tongue> {
        self.world[power].tongue.as_deref().and_then(Tongue::named)
    }

    /// Made from the names of the places round its capital.
    fn local_name(&self, power: PowerId, dice: &mut Dice) -> String {
        let (capital, mut places) =
            (self.world[self.world.capital(power)].at, Vec::from_iter(&self.world.map.villages));
        places.sort_by(|a, b| a.at.distance_squared(capital).total_cmp(&b.at.distance_squared(capital)));
        let names: Vec<_> =
            places.iter().take(places.len().div_ceil(self.world.war.powers.len())).map(|it| &*it.name).collect();
        let is_taken = |name: &str| {
            self.state.men.iter().any(|man| same_word(&man.name, name)) || places.iter().any(|place| place.name == name)
        };
        let mut tries = (0..TRIES).map(|_| spliced(&names, dice)).collect::<Vec<_>>();
        let first = tries.iter().position(|name| !is_taken(name)).unwrap_or(0);
        unused(&tries.swap_remove(first), " ", is_taken)
    }

    pub fn crown(&self, power: PowerId, given: &Ruler, reigns: &[String]) -> Head {
        let (mut dice, tongue) = (self.dice(("ruler", power, reigns.len())), self.tongue(power));
        let forename = tongue.map(|it| it.forename(&mut dice)).unwrap_or_else(|| self.local_name(power, &mut dice));
        let namesakes = reigns.iter().filter(|name| name.split(' ').next() == Some(&forename)).count();
        let invented = if namesakes == 0 { forename } else { format!("{forename} {}", numeral(namesakes + 1)) };
        let or = |given: &str, invented: String| if given.is_empty() { invented } else { given.into() };
        let (youngest, oldest) = self.rules().rulers_ages;
        Head {
            title: or(&given.title, tongue.map_or("Prince".into(), |tongue| tongue.title(&mut dice))),
            name: or(&given.name, invented),
            born: given.born.unwrap_or(self.year() - dice.between(youngest, oldest) as i32),
            ratings: Ratings::diced(&self.world.rules, &given.ratings, &[], &mut dice),
        }
    }

    /// A sovereign who led his own army goes with his throne.
    pub fn succeed(&mut self, power: PowerId, how: EndOfReign) {
        let old = self.state[power].head.clone();
        let was_a_woman = self.world[power].ruler.woman && self.state[power].reigns.is_empty();
        let title = if was_a_woman { String::new() } else { old.title.clone() };
        self.state[power].reigns.push(old.name.clone());
        let head = self.crown(power, &Ruler { title, ..Ruler::default() }, &self.state[power].reigns);
        self.state[power].seats = seats(&mut self.dice(("seats", power, &head.name)));
        self.state[power].head = head.clone();
        self.write(What::Accession { power, head, after: old.styled(), how });
        for man in self.state.officers(power).filter(|&id| self.state[id].sovereign).collect::<Vec<_>>() {
            let (service, turn) =
                if how.is_fatal() { (Service::Dead, Turn::Died) } else { (Service::Retired, Turn::Retired) };
            self.leave(man, service, turn);
        }
    }

    /// He loses any command that he has.
    pub fn leave(&mut self, man: ManId, service: Service, turn: Turn) {
        let power = self.state[man].power;
        self.state[man].service = service;
        self.state[power].commanders.retain(|&other| other != man);
        self.career(man, turn);
    }

    pub fn die(&mut self, man: ManId, turn: Turn) {
        self.leave(man, Service::Dead, turn);
        if self.state[man].sovereign {
            self.succeed(self.state[man].power, EndOfReign::Died);
        }
    }

    /// One with no name gets one. Whoever is not listed in the war's file begins inexperienced, if he is a brigadier.
    pub fn enrol(&mut self, power: PowerId, given: &General) -> ManId {
        let (id, rules) = (ManId(self.state.men.len() as u32), self.rules());
        let mut dice = self.dice(("officer", power, self.state.men.iter().filter(|man| man.power == power).count()));
        let listed = self.world.war.powers.iter().flat_map(|power| &power.officers).map(|man| man.name.as_str());
        let name =
            match self.tongue(power) {
                _ if !given.name.is_empty() => given.name.clone(),
                Some(tongue) => Surnames::besides(self.state.men.iter().map(|man| man.name.as_str()).chain(listed))
                    .fresh(&tongue.surnames, 0, &mut dice),
                None => self.local_name(power, &mut dice),
            };
        let inexperienced = given.name.is_empty() && given.rank == Rank::Brigadier;
        let backgrounds = [Background::Senior, Background::Inexperienced];
        let ratings = Ratings::diced(
            &self.world.rules,
            &given.ratings,
            &backgrounds[..1 + usize::from(inexperienced)],
            &mut dice,
        );
        let (youngest, oldest) = rules.ages[given.rank as usize];
        let mut man = Man {
            id: unused(&slug(&name), "-", |id| id.is_empty() || self.state.men.iter().any(|man| man.id == id)),
            name,
            power,
            rank: if given.sovereign { Rank::Marshal } else { given.rank },
            born: given.born.unwrap_or(self.year() - dice.between(youngest, oldest) as i32),
            ratings,
            influence: given.reputation.unwrap_or(dice.two().total()),
            sovereign: given.sovereign,
            service: Service::Active,
            life: Life::new(0.0, inexperienced),
        };
        let hearsay = ability(&ratings) + dice.between(-rules.repute_errs, rules.repute_errs);
        man.life.reputation = given.reputation.map_or(hearsay, f32::from);
        self.state.men.push(man);
        id
    }

    pub fn commission(&mut self, power: PowerId) -> ManId {
        let man = self.enrol(power, &General::default());
        self.career(man, Turn::Commissioned);
        man
    }
}
