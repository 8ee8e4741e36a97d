//! What a battle cost each corps, and the battles that a regiment has been through.

use super::{
    Story,
    episode::{Episode, Kind, Outcome},
    reader::Reader,
};
use crate::{
    journal::{
        What,
        event::CorpsReturn,
        frame::{Presence, UnitState},
    },
    report::weight::ONE_FIELD,
    report::words::{capital, count},
    rules::{Minutes, reaction::Nerve},
    scenario::cast::{CommandId, UnitId},
};

pub const RETURN_TITLES: [&str; 4] = ["Corps", "Engaged", "Lost", "Share"];
/// Metres from an attack within which a unit that fought was in it.
const IN_AN_ATTACK: f32 = 1200.0;

impl Reader<'_> {
    /// Of a single battle, as it stands at a moment. Those who have left the field count as lost.
    pub fn return_of_the_day(&self, time: Minutes) -> Vec<CorpsReturn> {
        let of = |corps: CommandId| {
            let states =
                self.units_of_corps(corps).into_iter().filter_map(|id| Some((id, self.journal.unit(id, time)?)));
            let (men, lost) = states.filter(|(_, state)| state.presence != Presence::Awaited).fold(
                (0, 0),
                |(men, lost), (id, state)| {
                    (men + self.cast[id].men, lost + self.cast[id].men.saturating_sub(state.men))
                },
            );
            CorpsReturn { corps, men, lost }
        };
        self.corps().map(of).collect()
    }

    /// Side by side, the largest corps first, each under the man who led it when the battle began.
    pub fn return_rows(&self, returns: &[CorpsReturn], began: Minutes) -> Vec<(CommandId, [String; 4])> {
        let mut returns: Vec<_> = returns.iter().filter(|each| each.men > 0).collect();
        returns.sort_by_key(|each| (self.army_of(each.corps), std::cmp::Reverse(each.men)));
        let row = |&CorpsReturn { corps, men, lost }: &CorpsReturn| {
            let name = capital(self.cast[self.holder(corps, began)].short_name());
            (corps, [name, count(men), count(lost), format!("{:.0}%", 100.0 * lost as f32 / men as f32)])
        };
        returns.into_iter().map(row).collect()
    }

    /// Empty unless it is a campaign's battle.
    pub fn return_of(&self, battle: &Episode) -> Vec<(CommandId, [String; 4])> {
        match self.cause_of(battle).map(|event| &event.what) {
            Some(What::BattleOver(result)) => self.return_rows(&result.returns, battle.from),
            _ => Vec::new(),
        }
    }
}

impl Story {
    /// A unit's battles in a campaign, or its attacks in a battle, that were over by a moment.
    pub fn service(&self, reader: Reader, unit: UnitId, time: Minutes) -> Vec<(&Episode, String)> {
        let side = reader.cast[unit].side;
        let entry = |episode: &Episode| {
            let reach = if episode.kind == Kind::Battle { ONE_FIELD } else { IN_AN_ATTACK };
            let states = reader.journal.units[unit.index()].between(episode.from, episode.to);
            let is_there = |(_, state): &(Minutes, UnitState)| state.at.point().distance(episode.at) < reach;
            if !states.iter().any(is_there) || !reader.fought(unit, episode.from, episode.to) {
                return None;
            }
            let fortune = match (episode.outcome, episode.side == side) {
                (Outcome::Won, true) | (Outcome::Lost, false) => "won",
                (Outcome::Won, false) | (Outcome::Lost, true) => "lost",
                _ => "drawn",
            };
            let name = match episode.kind {
                Kind::Battle => reader.battle_name(episode),
                _ => format!(
                    "the {} {}",
                    if episode.side == side { "attack" } else { "defence" },
                    reader.whereabouts(episode)
                ),
            };
            let conduct = match states.iter().map(|(_, state)| state.nerve).max() {
                Some(Nerve::Routed) => "broke",
                Some(Nerve::FallingBack) => "gave ground",
                Some(Nerve::Shaken) => "wavered",
                _ => "stood firm",
            };
            let men = reader.journal.unit(unit, episode.from)?.men;
            let lost = count(reader.lost(unit, episode.from, episode.to));
            Some(format!(
                "{}, {fortune}. It {conduct}, and {lost} of its {} men left the ranks.",
                capital(&name),
                count(men)
            ))
        };
        let fights = self.episodes.iter().filter(|episode| episode.kind == Kind::Battle || episode.is_an_attack());
        fights.filter(|episode| episode.to <= time).filter_map(|episode| Some((episode, entry(episode)?))).collect()
    }
}
