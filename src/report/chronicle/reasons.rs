//! Why an attack went as it did, so far as the record shows.

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        event::Fate,
        question::{Choice, Question},
    },
    report::{
        Tense,
        story::{Episode, Kind},
        words::{capital, list, spelt},
    },
    rules::{reaction::Nerve, troops::Arm},
    scenario::cast::SideId,
};

/// Metres from the ground fought for, within which an event is part of an attack.
const IN_IT: f32 = 900.0;
/// Metres of climb that are worth a word.
const UPHILL: f32 = 8.0;
/// The fewest guns, charges and broken units that are.
const A_BATTERY: u32 = 24;
const SEVERAL: usize = 3;
const MOST_NAMES: usize = 3;

impl<'a> Historian<'a> {
    fn during(&self, episode: &Episode, reach: f32) -> impl Iterator<Item = &'a Event> + Clone {
        self.journal
            .events_between(episode.from, episode.to)
            .iter()
            .filter(move |event| event.at.distance(episode.at) < reach)
    }

    pub(super) fn course_of(&self, attack: &Episode) -> Vec<String> {
        let facts = [
            self.defence(attack),
            self.bombardment(attack),
            self.squares(attack),
            self.reserves(attack),
            self.reader.blunder_line(attack, Tense::Past),
            self.broken(attack),
        ];
        facts.into_iter().flatten().chain(self.fallen(attack)).chain(self.took_over(attack)).collect()
    }

    /// Who stepped into the place of a leader who fell in it.
    pub(super) fn took_over(&self, episode: &Episode) -> Option<String> {
        let leaders = [self.reader.name(episode.officer), self.reader.enemy_in(episode)];
        let heirs = self.reader.successors(episode).into_iter().zip(leaders);
        let steps: Vec<_> =
            heirs.filter_map(|(heir, fallen)| Some(format!("{} took {fallen}'s place", heir?))).collect();
        (!steps.is_empty()).then(|| capital(&list(&steps)) + ".")
    }

    fn defence(&self, attack: &Episode) -> Option<String> {
        let met = self.vary("met", ["They were met by", "In their way stood", "Waiting for them were"]);
        Some(format!("{met} {}{}.", self.reader.force(attack.theirs(attack.arms)), self.ground_held(attack)))
    }

    /// What the ground gave the defenders, with a comma before.
    pub(super) fn ground_held(&self, attack: &Episode) -> String {
        let terrain = &self.narrator.setting.terrain;
        let climb = attack
            .arrows
            .first()
            .map_or(0.0, |arrow| terrain.height(attack.at) - terrain.height(arrow.through[0].midpoint(attack.at)));
        match () {
            _ if terrain.ground(attack.at).is_walled() => ", with walls to fight behind".into(),
            _ if terrain.ground(attack.at).shelters() => ", under cover".into(),
            _ if climb >= UPHILL => self.vary("uphill", [", on higher ground", ", at the top of a slope"]).into(),
            _ => String::new(),
        }
    }

    fn bombardment(&self, attack: &Episode) -> Option<String> {
        let massed = |event: &Event| {
            if let What::Tactic { tactic: crate::journal::question::Tactic::MassesGuns { guns }, .. } = event.what {
                Some(guns)
            } else {
                None
            }
        };
        let guns =
            self.journal.effects_of(attack.cause?, attack.from).find_map(massed).filter(|&guns| guns >= A_BATTERY)?;
        let first = self
            .story
            .all()
            .all(|other| other.side != attack.side || other.from >= attack.from || other.kind == Kind::Arrival);
        first.then(|| format!("A battery of {guns} guns had been ordered up to prepare the way."))
    }

    pub(super) fn squares(&self, attack: &Episode) -> Option<String> {
        let charges = self.during(attack, IN_IT).filter_map(|event| match event.what {
            What::Melee { attacker, square: true, won, .. } => {
                let unit = &self.narrator.cast[attacker];
                (unit.side == attack.side && unit.troops.arm == Arm::Horse).then_some(won)
            }
            _ => None,
        });
        let (all, broke) = (charges.clone().count(), charges.filter(|&won| won).count());
        (all >= SEVERAL).then(|| format!("The horse charged squares {} times, and broke {}.", spelt(all), spelt(broke)))
    }

    /// The troops that the defender sent in.
    fn reserves(&self, attack: &Episode) -> Option<String> {
        let (cast, mut sent, mut by) = (self.narrator.cast, Vec::new(), None);
        for event in self.journal.events_between(attack.from, attack.to) {
            if let What::Decision {
                officer,
                question: Question::CommitReserve { reserve, at, .. },
                choice: Choice::Yes,
                ..
            } = event.what
                && cast[officer].side != attack.side
                && at.distance(attack.at) < IN_IT
                && *by.get_or_insert(officer) == officer
                && !sent.contains(&&*cast[reserve].name)
            {
                sent.push(&*cast[reserve].name);
            }
        }
        let more = match sent.len().saturating_sub(MOST_NAMES) {
            0 => String::new(),
            1 => ", and one more command after them".into(),
            more => format!(", and {} more commands after them", spelt(more)),
        };
        Some(format!(
            "{} called up {}{more}.",
            capital(self.narrator.name(by?)),
            list(&sent[..sent.len().min(MOST_NAMES)])
        ))
    }

    fn broken(&self, attack: &Episode) -> Option<String> {
        let ran = |side: SideId| {
            let units = self.during(attack, IN_IT).filter_map(|event| {
                if let What::Reaction { unit, nerve: Nerve::Routed, .. } = event.what { Some(unit) } else { None }
            });
            units.filter(|&unit| self.narrator.cast[unit].side == side).collect::<std::collections::BTreeSet<_>>().len()
        };
        let [own, theirs] = [attack.side, attack.side.enemy()].map(ran);
        let (whose, broken) = if own > theirs { ("attackers'", own) } else { ("defenders'", theirs) };
        (own.abs_diff(theirs) >= SEVERAL)
            .then(|| format!("{} of the {whose} units broke and ran.", capital(&spelt(broken))))
    }

    /// The generals who were lost in it, below those whom the history mentions anyway.
    fn fallen(&self, episode: &Episode) -> Option<String> {
        let (narrator, reach) = (self.narrator, IN_IT);
        let earlier =
            Vec::from_iter(self.story.all().take_while(|other| *other != episode).filter(|other| other.is_an_attack()));
        let told = |event: &Event| {
            earlier
                .iter()
                .any(|other| (other.from..=other.to).contains(&event.minute) && event.at.distance(other.at) < reach)
        };
        let of = |wanted: Fate, words: &str| {
            let names = self.during(episode, reach).filter(|event| !told(event)).filter_map(|event| match event.what {
                What::Falls { officer, fate }
                    if fate == wanted
                        && officer.index() < narrator.cast.commands.len()
                        && narrator.depth(officer) > 1 =>
                {
                    Some(narrator.name(officer))
                }
                _ => None,
            });
            let names: Vec<_> = names.take(MOST_NAMES).collect();
            (!names.is_empty())
                .then(|| format!("{} {} {words}", list(&names), if names.len() > 1 { "were" } else { "was" }))
        };
        let fates: Vec<_> =
            [of(Fate::Killed, "killed"), of(Fate::CarriedOff, "carried off wounded"), of(Fate::Captured, "taken")]
                .into_iter()
                .flatten()
                .collect();
        (!fates.is_empty()).then(|| capital(&fates.join("; ")) + ".")
    }

    /// A line that is not to begin its sentence. It begins with a name, which may have no capital of its own.
    pub(super) fn lower(&self, episode: &Episode, line: String) -> String {
        let mut names = [Some(episode.officer), episode.against]
            .into_iter()
            .flatten()
            .map(|officer| self.reader.name(officer))
            .chain(["the ", "neither "]);
        names.find_map(|name| Some(format!("{name}{}", line.strip_prefix(&capital(name))?))).unwrap_or(line)
    }
}
