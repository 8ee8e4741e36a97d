//! The record of a run as plain data: events that each name their cause, and frames to draw.

pub mod event;
pub mod forecast;
pub mod frame;
pub mod intention;
pub mod intervention;
pub mod letter;
pub mod mission;
pub mod option;
pub mod politics;
pub mod question;
pub mod sea;
pub mod street;
pub mod waypoints;
pub mod writing;

use std::collections::BTreeMap;

pub use event::{Event, EventId, What};
use frame::{Frame, Glimpse, Posting, RiderState, Spot, Track, UnitState};
pub use intervention::Intervention;
use question::{Choice, Question};
use serde::{Deserialize, Serialize};

use crate::{
    rules::{
        Minutes,
        ratings::{Ratings, Skill},
    },
    scenario::cast::{Cast, CommandId, OfficerId, SideId, UnitId},
};

/// How a run ended. Its JSON is what `scodit run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub scenario: String,
    pub seed: u64,
    pub winner: Option<String>,
    pub reason: String,
    pub minutes: Minutes,
    pub units: usize,
    pub digest: String,
    pub sides: Vec<SideResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideResult {
    pub name: String,
    pub men: u32,
    /// Killed, wounded, captured and missing.
    pub lost: u32,
    pub prisoners: u32,
    pub guns_lost: u32,
    /// Out of the ranks at the end, but expected back.
    pub straggling: u32,
    pub in_hospital: u32,
    #[serde(default)]
    pub armies: Vec<ArmyResult>,
}

/// One army's part of its side's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmyResult {
    pub name: String,
    pub nation: String,
    pub men: u32,
    pub lost: u32,
}

/// A stretch of the record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reel {
    pub events: Vec<Event>,
    pub frames: Vec<Frame>,
    /// What has changed in each officer's beliefs, taken down every so often.
    pub glimpses: Vec<(Minutes, CommandId, Glimpse)>,
}

impl Reel {
    /// With the stretch that follows it.
    pub fn then(mut self, later: Self) -> Self {
        self.events.extend(later.events);
        self.frames.extend(later.frames);
        self.glimpses.extend(later.glimpses);
        self
    }

    /// Forgets all that came after the step to a minute, as a journal does.
    pub fn cut(&mut self, minute: Minutes) {
        self.events.truncate(self.events.iter().position(|event| event.is_after(minute)).unwrap_or(usize::MAX));
        self.frames.retain(|frame| frame.minute <= minute);
        self.glimpses.retain(|(when, ..)| *when <= minute);
    }
}

/// How often, in steps.
pub const GLIMPSES_EVERY: u32 = 15;

/// The record arranged for looking things up at any moment.
#[derive(Clone, Default)]
pub struct Journal {
    /// An event's id is its place here.
    pub events: Vec<Event>,
    pub effects: Vec<Vec<EventId>>,
    pub units: Vec<Track<UnitState>>,
    pub places: Vec<Track<Spot>>,
    pub postings: Vec<Track<Posting>>,
    pub riders: Track<Vec<RiderState>>,
    pub convoys: Track<Vec<(SideId, Spot)>>,
    /// Each side's men in the ranks, or still to come.
    pub strength: Track<[u32; 2]>,
    pub morale: Track<[u8; 2]>,
    pub until: Minutes,
    beliefs: Vec<BTreeMap<CommandId, Track<Glimpse>>>,
    /// The events about each officer, and about each unit.
    of_officers: Vec<Vec<EventId>>,
    of_units: Vec<Vec<EventId>>,
    interventions: Vec<EventId>,
}

impl Journal {
    pub fn new(cast: &Cast) -> Self {
        Self {
            units: vec![Track::default(); cast.units.len()],
            places: vec![Track::default(); cast.commands.len()],
            postings: vec![Track::default(); cast.commands.len()],
            beliefs: vec![BTreeMap::new(); cast.commands.len()],
            of_officers: vec![Vec::new(); cast.officers.len()],
            of_units: vec![Vec::new(); cast.units.len()],
            ..Self::default()
        }
    }

    /// The cast has gained or lost units that were raised during the game.
    pub fn fit_to(&mut self, cast: &Cast) {
        self.units.resize(cast.units.len(), Track::default());
        self.of_units.resize(cast.units.len(), Vec::new());
        self.of_officers.resize(cast.officers.len(), Vec::new());
    }

    pub fn add(&mut self, reel: &Reel) {
        for event in &reel.events {
            self.effects.push(Vec::new());
            if let Some(effects) = event.cause.and_then(|cause| self.effects.get_mut(cause.index())) {
                effects.push(event.id);
            }
            event.what.officers().for_each(|officer| self.of_officers[officer.index()].push(event.id));
            event.what.units().for_each(|unit| self.of_units[unit.index()].push(event.id));
            self.interventions.extend(matches!(event.what, What::Intervention(_)).then_some(event.id));
            self.events.push(event.clone());
        }
        for &(minute, believer, glimpse) in &reel.glimpses {
            self.beliefs[believer.index()].entry(glimpse.of).or_default().push(minute, glimpse);
        }
        for frame in &reel.frames {
            self.until = frame.minute;
            frame.units.iter().for_each(|&(id, state)| self.units[id.index()].push(frame.minute, state));
            frame.places.iter().for_each(|&(id, spot)| self.places[id.index()].push(frame.minute, spot));
            frame.postings.iter().for_each(|&(id, posting)| self.postings[id.index()].push(frame.minute, posting));
            self.riders.push(frame.minute, frame.riders.clone());
            frame.convoys.iter().for_each(|convoys| self.convoys.push(frame.minute, convoys.clone()));
            self.strength.push(frame.minute, frame.strength);
            self.morale.push(frame.minute, frame.morale);
        }
    }

    /// Forgets how everyone came to be where he is.
    pub fn forget_the_marches(&mut self) {
        self.units.iter_mut().for_each(Track::keep_the_last);
        self.places.iter_mut().for_each(Track::keep_the_last);
        self.riders.keep_the_last();
    }

    /// Forgets all that came after the step to a minute.
    pub fn cut(&mut self, minute: Minutes) {
        let intervened =
            self.interventions().find(|(event, _)| event.minute == minute).map(|(event, _)| event.id.index());
        let kept = intervened.unwrap_or(self.events_until(minute).len());
        self.events.truncate(kept);
        self.effects.truncate(kept);
        let lists = self.effects.iter_mut().chain(&mut self.of_officers).chain(&mut self.of_units);
        lists.chain([&mut self.interventions]).for_each(|ids| ids.retain(|id| id.index() < kept));
        self.units.iter_mut().for_each(|track| track.cut(minute));
        self.places.iter_mut().for_each(|track| track.cut(minute));
        self.postings.iter_mut().for_each(|track| track.cut(minute));
        self.beliefs.iter_mut().flat_map(BTreeMap::values_mut).for_each(|track| track.cut(minute));
        self.riders.cut(minute);
        self.convoys.cut(minute);
        self.strength.cut(minute);
        self.morale.cut(minute);
        self.until = minute;
    }

    pub fn interventions(&self) -> impl DoubleEndedIterator<Item = (&Event, &Intervention)> {
        self.interventions.iter().filter_map(|&id| match self.event(id)? {
            event @ Event { what: What::Intervention(intervention), .. } => Some((event, &**intervention)),
            _ => None,
        })
    }

    /// As they were diced, with his wounds and whatever the umpire has changed.
    pub fn ratings(&self, cast: &Cast, id: OfficerId, time: Minutes) -> Ratings {
        let mut ratings = cast[id].ratings;
        for event in self.of_officer(id, time) {
            match &event.what {
                What::Falls { fate: event::Fate::Wounded { fitness }, .. } => ratings[Skill::Fitness] = *fitness,
                What::Recovers { .. } => ratings[Skill::Fitness] = cast[id].ratings[Skill::Fitness],
                What::Intervention(intervention) => {
                    if let Intervention::Rerate { ratings: given, .. } = &**intervention {
                        ratings.fix(given);
                    }
                }
                _ => {}
            }
        }
        ratings
    }

    pub fn event(&self, id: EventId) -> Option<&Event> {
        self.events.get(id.index())
    }

    /// All that has happened by a moment.
    pub fn events_until(&self, time: Minutes) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.minute <= time)]
    }

    /// From one moment to another, with both.
    pub fn events_between(&self, from: Minutes, to: Minutes) -> &[Event] {
        let events = self.events_until(to);
        &events[events.partition_point(|event| event.minute < from)..]
    }

    /// An event, its cause, the cause of that, and so on.
    pub fn causes(&self, id: Option<EventId>) -> impl Iterator<Item = &Event> + Clone {
        std::iter::successors(id.and_then(|id| self.event(id)), |event| self.event(event.cause?))
    }

    fn listed<'a>(&'a self, ids: &'a [EventId], time: Minutes) -> impl DoubleEndedIterator<Item = &'a Event> + Clone {
        let past = ids.partition_point(|&id| self.event(id).is_some_and(|event| event.minute <= time));
        ids[..past].iter().filter_map(|&id| self.event(id))
    }

    /// All that had concerned an officer by a moment.
    pub fn of_officer(&self, id: OfficerId, time: Minutes) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.listed(&self.of_officers[id.index()], time)
    }

    /// Each design of campaign that an officer had taken by a moment.
    pub fn designs(&self, id: OfficerId, time: Minutes) -> impl DoubleEndedIterator<Item = (&Event, Choice)> + Clone {
        self.of_officer(id, time).filter_map(|event| match event.what {
            What::Decision { question: Question::Design, choice, .. } if choice != Choice::CarryOn => {
                Some((event, choice))
            }
            _ => None,
        })
    }

    /// The one that he had until he took a decision.
    pub fn design_before(&self, decision: &Event) -> Option<(&Event, Choice)> {
        self.designs(decision.what.officer()?, decision.minute).rfind(|(event, _)| event.id < decision.id)
    }

    pub fn of_unit(&self, id: UnitId, time: Minutes) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.listed(&self.of_units[id.index()], time)
    }

    /// What the holder of a post believed at a moment, of friend and foe.
    pub fn beliefs(&self, id: CommandId, time: Minutes) -> impl Iterator<Item = &Glimpse> {
        self.beliefs[id.index()].values().filter_map(move |track| track.at(time))
    }

    /// The post that an officer held at a moment.
    pub fn post_of(&self, officer: OfficerId, time: Minutes) -> Option<(CommandId, &Posting)> {
        let postings = self.postings.iter().zip(0..).filter_map(|(track, id)| Some((CommandId(id), track.at(time)?)));
        postings
            .into_iter()
            .find(|(_, posting)| posting.officer == officer && posting.presence != frame::Presence::Gone)
    }

    /// What an event had directly caused by a moment.
    pub fn effects_of(&self, id: EventId, time: Minutes) -> impl Iterator<Item = &Event> {
        let effects = self.effects.get(id.index()).into_iter().flatten();
        effects.filter_map(|&effect| self.event(effect)).filter(move |effect| effect.minute <= time)
    }

    /// What the receiver had made of an order by a moment, if he had taken it up.
    pub fn understood(&self, order: EventId, time: Minutes) -> Option<mission::Mission> {
        self.effects_of(order, time).find_map(|effect| match effect.what {
            What::OrderRead { understood, .. } => understood,
            What::Weighs { question: question::Question::Obey { mission, .. }, .. } => Some(mission),
            _ => None,
        })
    }

    pub fn unit(&self, id: UnitId, time: Minutes) -> Option<&UnitState> {
        self.units[id.index()].at(time)
    }

    pub fn posting(&self, id: CommandId, time: Minutes) -> Option<&Posting> {
        self.postings[id.index()].at(time)
    }
}
