//! The story of a game, found once in its journal. The window, the dispatches, the chronicle and the film all tell this one.
//!
//! An episode depends only on what had happened by its end, so two lines of history share those before they part.

mod attacks;
mod campaign;
mod cutting;
pub mod dispatches;
mod episode;
pub mod front;
mod reader;
pub mod returns;
pub mod shots;
pub mod situation;
mod small_forces;
#[cfg(test)]
pub(super) mod tests;
mod turns;
pub mod verdict;
mod words;

pub use episode::{Arms, Episode, Kind, Outcome};
pub use reader::Reader;

use crate::{recording::Recording, rules::Minutes, scenario::format};

/// Steps.
const ARROWS_STAY: u32 = 20;

#[derive(Clone, Debug, Default)]
pub struct Story {
    /// In the order of their beginnings.
    pub episodes: Vec<Episode>,
}

impl Story {
    pub fn of(recording: &Recording) -> Self {
        let reader = Reader::from(recording);
        let mut episodes = match recording.setting.kind() {
            format::Kind::Battle => {
                let all: Vec<_> = recording.cast.unit_ids().collect();
                reader.worth_telling(reader.attacks(), |time| reader.arms_at(&all, time).men)
            }
            format::Kind::Campaign => {
                [reader.manoeuvres(), reader.battles(&reader.attacks()), reader.surrenders()].concat()
            }
            format::Kind::Skirmish | format::Kind::Naval => [reader.clashes(), reader.spoils()].concat(),
        };
        episodes.extend(reader.arrivals().into_iter().chain(reader.retreats()));
        episodes.sort_by_key(|episode| (episode.from, episode.to));
        Self { episodes }
    }

    /// With the parts of its battles.
    pub fn all(&self) -> impl Iterator<Item = &Episode> {
        self.with_wholes().map(|(episode, _)| episode)
    }

    /// The same, each with the battle that it is part of, or else with itself.
    pub fn with_wholes(&self) -> impl Iterator<Item = (&Episode, &Episode)> {
        self.episodes.iter().flat_map(|whole| std::iter::once(whole).chain(&whole.parts).map(move |each| (each, whole)))
    }

    /// By its place among `all`.
    pub fn episode(&self, index: usize) -> &Episode {
        self.all().nth(index).expect("shots and dispatches are of this story")
    }

    /// Those that changed most, the greatest first.
    pub fn weightiest(&self, most: usize) -> Vec<usize> {
        let mut ranked: Vec<_> = (0..self.episodes.len()).collect();
        ranked.sort_by(|&a, &b| self.episodes[b].weight.total_cmp(&self.episodes[a].weight));
        ranked.truncate(most);
        ranked
    }

    /// Those whose arrows are shown: the ones under way, and for a little while after.
    pub fn on_the_map(&self, reader: Reader, now: Minutes) -> impl Iterator<Item = &Episode> {
        let lately = reader.steps(ARROWS_STAY);
        let retreating = self
            .episodes
            .iter()
            .find(|episode| episode.kind == Kind::Retreat && episode.from <= now)
            .map(|retreat| retreat.side);
        let current = self.all().filter(move |episode| episode.from <= now && now <= episode.to + lately);
        current.filter(move |episode| retreating != Some(episode.side) || episode.kind == Kind::Retreat)
    }
}
