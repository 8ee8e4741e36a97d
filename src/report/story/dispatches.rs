//! The dispatches: the story's episodes as they open and close, among the events that are news in themselves.

use ecolor::Color32;

use super::{
    Story,
    episode::{Episode, Kind},
    reader::Reader,
};
use crate::{
    journal::{Event, EventId, What},
    recording::Recording,
    report::{Tense, topic::Topic, weight::Weight},
    rules::Minutes,
    scenario::cast::{OfficerId, SideId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Event,
    /// By its place in the story.
    Opening(usize),
    Blunder(usize),
    Close(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Dispatch {
    pub subject: Subject,
    /// The event that it tells, or that lies behind its episode.
    pub id: EventId,
    pub minute: Minutes,
    pub weight: Weight,
    pub topic: Topic,
    pub side: Option<SideId>,
    /// The man of that side whom it is about.
    pub officer: Option<OfficerId>,
}

impl Dispatch {
    pub fn colour(&self, recording: &Recording) -> Option<Color32> {
        self.officer.map(|officer| recording.colour(officer)).or(self.side.map(|side| recording.colour(side)))
    }
}

impl Reader<'_> {
    pub fn dispatch(&self, event: &Event) -> Dispatch {
        let (weight, side) = (self.narrator.news(self.journal, event), self.narrator.side_of(event));
        Dispatch {
            subject: Subject::Event,
            id: event.id,
            minute: event.minute,
            weight,
            topic: Topic::of(&event.what),
            side,
            officer: event.what.officer().filter(|&officer| Some(self.cast[officer].side) == side),
        }
    }
}

/// The lines that an episode adds. The rest of it is told by its own events.
fn lines(reader: Reader, index: usize, episode: &Episode) -> Vec<Dispatch> {
    let (id, side) = (episode.cause.unwrap_or_default(), Some(episode.side));
    let line = |subject, minute| Dispatch {
        subject,
        id,
        minute,
        weight: Weight::Headline,
        topic: Topic::Fighting,
        side,
        officer: Some(episode.officer),
    };
    let (opening, close) = (line(Subject::Opening(index), episode.from), line(Subject::Close(index), episode.to));
    let blunder = episode.blunder.and_then(|(id, _)| reader.journal.event(id));
    let blunder = blunder.map(|event| Dispatch {
        id: event.id,
        topic: Topic::Blunders,
        ..line(Subject::Blunder(index), event.minute)
    });
    match episode.kind {
        Kind::Attack | Kind::Charge | Kind::Stand => [opening, close].into_iter().chain(blunder).collect(),
        Kind::Arrival => vec![opening, close],
        Kind::Retreat | Kind::Clash => vec![close],
        Kind::Manoeuvre | Kind::Battle | Kind::Surrender | Kind::Spoils => Vec::new(),
    }
}

impl Story {
    /// Those of a weight or more, in order of time.
    pub fn dispatches(&self, reader: Reader, least: Weight) -> Vec<Dispatch> {
        let mut all: Vec<_> = reader
            .journal
            .events
            .iter()
            .map(|event| reader.dispatch(event))
            .filter(|dispatch| dispatch.weight <= least)
            .collect();
        all.extend(self.episodes.iter().enumerate().flat_map(|(index, episode)| lines(reader, index, episode)));
        let ends = |dispatch: &Dispatch| {
            dispatch.subject == Subject::Event
                && matches!(reader.journal.events[dispatch.id.index()].what, What::End { .. })
        };
        let comes = |dispatch: &Dispatch| matches!(dispatch.subject, Subject::Opening(index) if self.episodes[index].kind == Kind::Arrival);
        all.sort_by_key(|dispatch| (dispatch.minute, ends(dispatch), !comes(dispatch)));
        all
    }

    pub fn wording(&self, reader: Reader, dispatch: &Dispatch) -> String {
        match dispatch.subject {
            Subject::Event => {
                let (narrator, event) = (&reader.narrator, &reader.journal.events[dispatch.id.index()]);
                narrator.sentence(event) + &narrator.motive(reader.journal, event).unwrap_or_default()
            }
            Subject::Opening(index) => reader.opening_line(&self.episodes[index], Tense::Present),
            Subject::Blunder(index) => reader.blunder_line(&self.episodes[index], Tense::Present).unwrap_or_default(),
            Subject::Close(index) => reader.closing_line(&self.episodes[index], Tense::Present),
        }
    }
}
