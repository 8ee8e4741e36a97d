//! The life of an officer, a regiment or a power, as far as a moment.

use super::reporter::{Reporter, provinces};
use crate::{
    report::{
        character::character,
        portrait::Likeness,
        words::{capital, count, list, roughly, spelt},
    },
    rules::{Minutes, ratings::Skill},
    scenario::{
        life::ability,
        text::{did_you_mean, same_word},
    },
    war::{
        event::{Event, Turn, What},
        scenario::format::{Promotion, Rank},
        state::{ManId, PowerId, ProvinceId, RegimentId, State},
        subjects::named,
    },
};

/// Points between his reputation and his ability, for the difference to be worth telling.
const MISJUDGED: f32 = 1.5;
/// Of his friends, and of his enemies.
const MOST_NAMED: usize = 3;

/// Whatever can be asked about, or followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Power(PowerId),
    Province(ProvinceId),
    Man(ManId),
    Regiment(RegimentId),
}

/// Those that come together are told once.
fn counted(battles: &[String]) -> Vec<String> {
    let told = |same: &[String]| match same.len() {
        1 => same[0].clone(),
        2 => same[0].replace(')', ", twice)"),
        more => same[0].replace(')', &format!(", {} times)", spelt(more))),
    };
    battles.chunk_by(PartialEq::eq).map(told).collect()
}

impl<'a> Reporter<'a> {
    /// A power by its own name or any ruler's, an officer, a regiment or a province.
    pub fn find(self, name: &str) -> Result<Subject, String> {
        let (state, all) = (self.0.latest(), self.subjects());
        let reigned = |&power: &PowerId| {
            state[power].reigns.iter().chain([&state[power].head.name]).any(|it| same_word(it, name))
        };
        let found = all.iter().copied().find(|&subject| same_word(self.name_of(subject), name));
        let found =
            found.or(state.man_named(name).ok().map(Subject::Man)).or(state.powers().find(reigned).map(Subject::Power));
        found.ok_or_else(|| {
            let hint = did_you_mean(name, all.iter().map(|&subject| self.name_of(subject)));
            format!("no power, ruler, officer, regiment or province is called `{name}`{hint}")
        })
    }

    fn subjects(self) -> Vec<Subject> {
        let state = self.0.latest();
        let lasting = state.powers().map(Subject::Power).chain(state.men().map(Subject::Man));
        lasting
            .chain(state.regiments().map(Subject::Regiment))
            .chain(state.provinces().map(Subject::Province))
            .collect()
    }

    pub fn name_of(self, subject: Subject) -> &'a str {
        match subject {
            Subject::Power(id) => self.power(id),
            Subject::Province(id) => self.province(id),
            Subject::Man(id) => self.name(id),
            Subject::Regiment(id) => self.regiment(id),
        }
    }

    pub fn concerns(self, event: &Event, subject: Subject) -> bool {
        let named = named(&event.what);
        let campaign = named.campaign.map(|id| &self.0[id]);
        let opens = campaign.filter(|_| matches!(event.what, What::Muster(_)));
        match subject {
            Subject::Power(id) => {
                named.powers.contains(&id) || campaign.is_some_and(|it| it.powers.concat().contains(&id))
            }
            Subject::Province(id) => {
                named.provinces.contains(&id) || opens.is_some_and(|it| it.aims.contains(&Some(id)))
            }
            Subject::Man(id) => {
                named.men.contains(&id)
                    || opens.is_some_and(|it| it.officers.contains(&id))
                    || campaign.is_some_and(|it| it.commanders.contains(&id))
            }
            Subject::Regiment(id) => {
                named.regiments.contains(&id) || opens.is_some_and(|it| it.regiments.contains(&id))
            }
        }
    }

    pub fn story(self, subject: Subject, time: Minutes) -> impl DoubleEndedIterator<Item = &'a Event> {
        self.0.events_until(time).filter(move |event| self.concerns(event, subject))
    }

    /// Without other powers' councils, or the yearly accounts.
    pub fn own_story(self, subject: Subject, time: Minutes) -> impl DoubleEndedIterator<Item = &'a Event> {
        self.story(subject, time).filter(move |event| match (&event.what, subject) {
            (What::Council(council), Subject::Power(power)) => council.power == power,
            (what, _) => !matches!(what, What::Accounts { .. }),
        })
    }

    /// As that season began, or as the war ended.
    pub fn state(self, time: Minutes) -> &'a State {
        self.0.before(self.calendar().season_at(time))
    }

    pub fn likeness(self, id: ManId, time: Minutes) -> Likeness {
        let (man, world) = (self.man(id, time), &self.0.world);
        let end = self.end_of_service(id, time);
        let year = self.calendar().year_at(end.map_or(time, |(when, _)| when));
        let looks = [(year - man.born).clamp(0, 120) as u8, (Rank::Marshal as u8 - self.rank(id, time) as u8).min(2)];
        let colour = world.colour(man.power);
        let mut likeness = Likeness::of_a_general(
            &man.name,
            year,
            looks,
            [world[man.power].coat.map_or(colour, |it| it.0), colour],
            &man.ratings,
        );
        likeness.wounds = self.wounds(id, time);
        likeness
    }

    fn wounds(self, man: ManId, time: Minutes) -> u8 {
        self.0.events_until(time).filter(|event| event.what == What::Career { man, turn: Turn::Wounded }).count() as u8
    }

    fn end_of_service(self, id: ManId, time: Minutes) -> Option<(Minutes, Turn)> {
        self.0.events_until(time).find_map(|event| match event.what {
            What::Career { man, turn: turn @ (Turn::Killed | Turn::Died | Turn::Retired | Turn::Deserted) }
                if man == id =>
            {
                Some((event.minute, turn))
            }
            _ => None,
        })
    }

    /// His battles as a commander, won and lost, each with its year; and how many more he was at.
    fn battles(self, id: ManId, time: Minutes) -> ([Vec<String>; 2], usize) {
        let (mut led, mut others) = ([Vec::new(), Vec::new()], 0);
        for event in self.story(Subject::Man(id), time) {
            let What::Battle(battle) = &event.what else { continue };
            let chief = self.0[battle.campaign].commanders.iter().position(|&man| man == id);
            match battle.commanders.iter().position(|&man| man == Some(id)).zip(battle.winner) {
                Some((side, winner)) => led[usize::from(side != winner)].push(format!(
                    "{} ({})",
                    battle.place,
                    self.calendar().year_in_words(event.minute)
                )),
                None => others += usize::from(chief.is_none() || battle.officers.contains(&id)),
            }
        }
        (led, others)
    }

    fn life(self, id: ManId, time: Minutes) -> Vec<String> {
        let (man, year) = (self.man(id, time), |time| self.calendar().year_in_words(time));
        let mut lines = vec![format!("Born in {}. {}", man.born, character(&man.ratings))];
        let turns = self.0.events_until(time).filter_map(|event| match event.what {
            What::Career { man, turn } if man == id => Some((event.minute, turn)),
            _ => None,
        });
        let is_a_step = |(_, turn): &(Minutes, Turn)| {
            matches!(turn, Turn::Commissioned | Turn::Promoted(_) | Turn::Appointed | Turn::Dismissed | Turn::Captured)
        };
        let steps =
            turns.filter(is_a_step).map(|(when, turn)| format!("{} in {}", self.turn(id, turn, when), year(when)));
        let steps: Vec<_> = steps
            .enumerate()
            .map(|(place, step)| if place > 0 { step.replacen("was ", "", 1) } else { step })
            .collect();
        lines.extend((!steps.is_empty()).then(|| format!("He {}.", list(&steps))));
        let ([won, lost], others) = self.battles(id, time);
        let results = [("won at", won), ("was beaten at", lost)].into_iter().filter(|(_, places)| !places.is_empty());
        let results: Vec<_> = results.map(|(verb, places)| format!("{verb} {}", list(&counted(&places)))).collect();
        lines.extend((!results.is_empty()).then(|| format!("He {}.", results.join(", but "))));
        let battles = if others == 1 { "one battle".into() } else { format!("{} battles", spelt(others)) };
        lines.extend((others > 0).then(|| format!("He served under others in {battles}.")));
        lines.extend(match self.wounds(id, time) {
            0 => None,
            1 => Some("He was wounded once.".into()),
            wounds => Some(format!("He had {} wounds.", spelt(wounds.into()))),
        });
        for (bond, others) in [("counted as friends", &man.life.friends), ("could not abide", &man.life.feuds)] {
            let names: Vec<_> = others.iter().take(MOST_NAMED).map(|&other| self.name(other)).collect();
            let bond = if names.len() == 1 { bond.replace("as friends", "as a friend") } else { bond.into() };
            lines.extend((!names.is_empty()).then(|| format!("He {bond} {}.", list(&names))));
        }
        lines.extend(match man.life.reputation - ability(&man.ratings) {
            error if error > MISJUDGED => Some("His name stood higher than his talents.".into()),
            error if error < -MISJUDGED => Some("He was a better general than anyone believed.".into()),
            _ => None,
        });
        lines.extend(
            self.end_of_service(id, time)
                .map(|(when, turn)| format!("In {} he {}.", year(when), self.turn(id, turn, when))),
        );
        lines
    }

    fn realm(self, id: PowerId, time: Minutes) -> Vec<String> {
        let (state, tenures) = (self.state(time), self.0.tenures(time));
        let (realm, owned) = (&state[id], tenures.iter().filter(|tenure| tenure.owner == id).count());
        let money = if realm.treasury < 0 { "a debt" } else { "a treasury" };
        let promotes = if self.0.world[id].promotes_by == Promotion::Merit { "merit" } else { "influence" };
        let mut lines = vec![
            self.about(
                id,
                &realm.head.styled(),
                format!("{}, born in {}: {}.", realm.head.styled(), realm.head.born, self.temper(&realm.head.ratings)),
            ),
            format!(
                "Its capital is {}. It has {}, {} men and {money} of {}, and promotes by {promotes}.",
                self.province(self.0.world.capital(id)),
                provinces(owned),
                roughly(state.strength(id)),
                count(realm.treasury.unsigned_abs())
            ),
        ];
        let claims: Vec<_> = realm.claims.iter().map(|claim| self.province(claim.province)).collect();
        lines.extend((!claims.is_empty()).then(|| format!("It claims {}.", list(&claims))));
        lines.extend((!realm.allies.is_empty()).then(|| format!("It is allied to {}.", self.powers(&realm.allies))));
        lines
    }

    /// In a few sentences.
    pub fn description(self, subject: Subject, time: Minutes) -> Vec<String> {
        match subject {
            Subject::Power(id) => self.realm(id, time),
            Subject::Man(id) => self.life(id, time),
            Subject::Province(id) => {
                let (town, tenure) = (&self.0.world[id], self.0.tenures(time)[id.index()]);
                let held = if tenure.holder == tenure.owner {
                    String::new()
                } else {
                    format!(", held by {}", self.power(tenure.holder))
                };
                let kind = if town.fortress { "A fortress" } else { "An open town" };
                let gives = format!("It keeps {} men, and pays {} a year.", count(town.men), count(town.money));
                vec![format!("{kind} of {}{held}.", self.power(tenure.owner)), gives]
            }
            Subject::Regiment(id) => {
                let regiment = self.state(time).regiments.get(id.index()).unwrap_or(&self.0.latest()[id]);
                let (men, morale) = (count(regiment.unit.men), regiment.unit.morale.unwrap_or_default());
                let troops = capital(&regiment.unit.troops.replace('_', " "));
                let state = format!(
                    "{troops} of {}: {men} men, Training {:.0}, Morale {morale}.",
                    self.power(regiment.power),
                    regiment.training
                );
                let honours =
                    (!regiment.honours.is_empty()).then(|| format!("Its honours are {}.", list(&regiment.honours)));
                [state].into_iter().chain(honours).collect()
            }
        }
    }

    /// Of a ruler or an officer, by name. An officer's end with his reputation.
    pub fn ratings(self, subject: Subject, time: Minutes) -> Vec<(String, u8)> {
        match subject {
            Subject::Power(id) => {
                Skill::STATECRAFT.map(|skill| (skill.to_string(), self.state(time)[id].head.ratings[skill])).into()
            }
            Subject::Man(id) => {
                let man = self.man(id, time);
                let six = Skill::SCODIT.map(|skill| (skill.to_string(), man.ratings[skill]));
                six.into_iter()
                    .chain([("Reputation".into(), man.life.reputation.round().clamp(1.0, 12.0) as u8)])
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
