//! The episodes of a skirmish or a fleet action.

use super::{
    episode::{Episode, Kind, Outcome},
    reader::Reader,
};
use crate::{
    journal::{
        Event, What,
        frame::Doing,
        question::{Choice, Question},
        sea::ShipEvent,
        street::FigureEvent,
    },
    rules::{Minutes, Point},
    scenario::cast::{CommandId, SideId},
};

/// Steps: the longest that one clash is, and between two spoils of one episode.
const LONGEST: u32 = 75;
const ONE_HAUL: u32 = 60;
/// Of the two sides' men, lost in a clash that is worth telling.
const WORTH_TELLING: f32 = 0.02;
/// Times the enemy's losses, to have had the worse of it.
const WORSTED: f32 = 1.4;
/// Metres of a battle, for an arrow.
const SHORTEST: f32 = 300.0;
/// What a house that is sacked counts for, as a share of a side.
const A_HOUSE: f32 = 0.02;

impl Reader<'_> {
    /// The fight is cut wherever a leader orders an attack or gives it up, and each stretch goes to the last who attacked.
    pub(super) fn clashes(&self) -> Vec<Episode> {
        let (mut episodes, mut lead): (_, Option<(&Event, CommandId, Minutes)>) = (Vec::new(), None);
        for event in &self.journal.events {
            let attacks =
                matches!(event.what, What::Decision { question: Question::Course, choice, .. } if choice.attacks());
            let gives_up = matches!(
                event.what,
                What::Decision { question: Question::KeepTheField { .. }, choice: Choice::No, .. }
            );
            let army = (attacks || gives_up).then(|| self.army_in(event)).flatten();
            let over = (gives_up && army.is_some()) || matches!(event.what, What::End { .. });
            if let Some((plan, attacker, from)) = lead {
                let long = event.minute - from >= self.steps(LONGEST);
                let cut = over || (army.is_some() && event.minute > from) || long;
                let clash = cut.then(|| self.clash(plan, attacker, (from, event.minute))).flatten();
                // One that has come to nothing yet runs on.
                lead = Some((plan, attacker, if clash.is_some() { event.minute } else { from }));
                episodes.extend(clash);
            }
            lead = army.filter(|_| attacks).map(|army| (event, army, event.minute)).or(lead);
            if over {
                break;
            }
        }
        episodes
    }

    fn clash(&self, plan: &Event, army: CommandId, (from, to): (Minutes, Minutes)) -> Option<Episode> {
        let (side, lost) = (self.cast[army].side, self.lost_by_each_side(from, to));
        let all: u32 = SideId::BOTH.map(|side| self.narrator.setting.men(side)).iter().sum();
        if ((lost[0] + lost[1]) as f32) < (WORTH_TELLING * all as f32).max(2.0) {
            return None;
        }
        let states = self.journal.units.iter().flat_map(|track| track.between(from, to));
        let fighting: Vec<_> = states
            .filter(|(_, state)| matches!(state.doing, Doing::Firing(_) | Doing::Charging(_)))
            .map(|(_, state)| state.at.point())
            .collect();
        let at = (!fighting.is_empty())
            .then(|| fighting.iter().sum::<Point>() / fighting.len() as f32)
            .or(self.centre(&self.units_under(army), to))?;
        let [own, theirs] = [side, side.enemy()].map(|side| lost[side.index()] as f32);
        let outcome = match () {
            _ if theirs > WORSTED * own => Outcome::Won,
            _ if own > WORSTED * theirs => Outcome::Lost,
            _ => Outcome::Drawn,
        };
        let episode = Episode {
            against: self.cast.armies(side.enemy()).next().map(|enemy| self.holder(enemy, from)),
            arms: SideId::BOTH.map(|side| self.arms_at(&self.units_of(side), from)),
            lost,
            cause: Some(plan.id),
            arrows: self.arrows(army, &self.units_under(army), (from, to), self.metres(SHORTEST)),
            ..self.episode(Kind::Clash, army, (from, to), at, outcome)
        };
        Some(self.weighed(episode, 0.0))
    }

    /// The side that has taken a ship or sacked a house.
    fn spoiler(&self, event: &Event) -> Option<SideId> {
        match event.what {
            What::Ship { hap: ShipEvent::Strikes { to: unit }, .. }
            | What::Figure { unit, feat: FigureEvent::Takes { .. } } => Some(self.cast[unit].side),
            _ => None,
        }
    }

    /// The ships that struck, or the houses that were sacked, in an episode of spoils.
    pub fn haul(&self, episode: &Episode) -> Vec<&Event> {
        let events = self.journal.events_between(episode.from, episode.to).iter();
        events.filter(|event| self.spoiler(event) == Some(episode.side)).collect()
    }

    pub(super) fn spoils(&self) -> Vec<Episode> {
        let mut episodes = Vec::new();
        for (side, army) in SideId::BOTH.into_iter().filter_map(|side| Some((side, self.cast.armies(side).next()?))) {
            let taken: Vec<_> = self.journal.events.iter().filter(|event| self.spoiler(event) == Some(side)).collect();
            for haul in taken.chunk_by(|one, next| next.minute - one.minute <= self.steps(ONE_HAUL)) {
                let to = haul[haul.len() - 1].minute + self.steps(ONE_HAUL);
                if to > self.journal.until && !self.is_over() {
                    continue;
                }
                let mut episode = self.episode(
                    Kind::Spoils,
                    army,
                    (haul[0].minute, to.min(self.journal.until)),
                    haul[0].at,
                    Outcome::Won,
                );
                let prizes = haul.iter().filter(|event| matches!(event.what, What::Ship { .. }));
                let prizes: Vec<_> =
                    prizes.filter_map(|event| Some((event.what.unit()?, event.minute - self.steps(1)))).collect();
                let houses = haul.len() - prizes.len();
                (episode.cause, episode.lost[side.enemy().index()]) = (Some(haul[0].id), self.arms(prizes).men);
                episodes.push(self.weighed(episode, A_HOUSE * houses as f32));
            }
        }
        episodes
    }
}
