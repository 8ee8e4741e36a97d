//! The officers and units that a user cares about, and when one of them is in danger.

use crate::{
    journal::{Event, Journal, What, event::SupplyNews, question::Question},
    rules::{Minutes, reaction::Nerve},
    scenario::cast::{Cast, OfficerId, SideId, UnitId},
};

/// Steps for which one alarm stands for any others.
const ONE_DANGER: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Favourite {
    Officer(OfficerId),
    Unit(UnitId),
}

impl Favourite {
    /// As a saved game has it.
    pub fn id(self, cast: &Cast) -> &str {
        match self {
            Self::Officer(id) => &cast[id].id,
            Self::Unit(id) => &cast[id].id,
        }
    }

    pub fn with_id(cast: &Cast, id: &str) -> Option<Self> {
        let officers = (0..cast.officers.len() as u32).map(|index| Self::Officer(OfficerId(index)));
        officers.chain(cast.unit_ids().map(Self::Unit)).find(|each| each.id(cast) == id)
    }

    pub fn name(self, cast: &Cast) -> &str {
        match self {
            Self::Officer(id) => cast[id].short_name(),
            Self::Unit(id) => &cast[id].name,
        }
    }

    pub fn side(self, cast: &Cast) -> SideId {
        match self {
            Self::Officer(id) => cast[id].side,
            Self::Unit(id) => cast[id].side,
        }
    }

    fn threatens(self, what: &What) -> bool {
        match *what {
            What::Weighs { question, .. } => {
                matches!(question, Question::Stand { .. } | Question::KeepTheField { .. } | Question::Strike)
            }
            What::Supply { state, .. } => matches!(state, SupplyNews::LineCut | SupplyNews::Starving),
            What::Reaction { nerve, .. } => nerve >= Nerve::Shaken,
            What::Melee { defender, .. } => self == Self::Unit(defender),
            What::Falls { .. } | What::Summons { .. } | What::Repulsed { .. } => true,
            What::MoraleLoss { .. } | What::UnitLost { .. } => true,
            _ => false,
        }
    }

    /// The first new danger after one moment and by another. An officer shares those of the units under his own hand.
    pub fn alarm<'j>(
        self,
        cast: &Cast,
        journal: &'j Journal,
        step: Minutes,
        (after, by): (Minutes, Minutes),
    ) -> Option<&'j Event> {
        let (officer, units) = match self {
            Self::Officer(id) => {
                let own = journal.post_of(id, after).map(|(post, _)| cast[post].units.clone());
                (Some(id), own.unwrap_or_default())
            }
            Self::Unit(id) => (None, vec![id]),
        };
        let is_recent = |event: &&Event| event.minute + step * ONE_DANGER > after;
        let his = officer.into_iter().flat_map(|id| journal.of_officer(id, by).rev().take_while(is_recent));
        let theirs = units.iter().flat_map(|&id| journal.of_unit(id, by).rev().take_while(is_recent));
        let mut dangers: Vec<_> = his.chain(theirs).filter(|event| self.threatens(&event.what)).collect();
        dangers.sort_by_key(|event| event.id);
        let is_new = |&(index, event): &(usize, &&Event)| {
            let is_the_first = index == 0 || event.minute - dangers[index - 1].minute >= step * ONE_DANGER;
            let is_the_end =
                matches!((self, &event.what), (_, What::Falls { .. }) | (Self::Unit(_), What::UnitLost { .. }));
            event.minute > after && (is_the_first || is_the_end)
        };
        dangers.iter().enumerate().find(is_new).map(|(_, event)| *event)
    }
}
