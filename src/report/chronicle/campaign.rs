//! The body of a campaign's chronicle: its great battles, with the stages between them.

use super::{
    course::{Course, beginning},
    historian::Historian,
};
use crate::{
    journal::{What, question::Choice},
    report::{
        Tense,
        paper::Passage,
        story::{Episode, Kind},
        words::{capital, roughly},
    },
    rules::Minutes,
};

/// Of the men lost in the dearest, for another battle to be told at length too; and the most that are.
const GREAT: f32 = 0.35;
const MOST_GREAT: usize = 4;

impl<'a> Historian<'a> {
    /// The battles and surrenders that have chapters of their own, in their order.
    pub(super) fn great_events(&self) -> Vec<&'a Episode> {
        let story = self.story;
        let mut great: Vec<_> = story.weightiest(usize::MAX).into_iter().map(|index| &story.episodes[index]).collect();
        great.retain(|episode| matches!(episode.kind, Kind::Battle | Kind::Surrender));
        // A surrender in the midst of a battle is a part of it.
        let battles: Vec<_> = great.iter().copied().filter(|episode| episode.kind == Kind::Battle).collect();
        let is_in = |surrender: &Episode, battle: &Episode| (battle.from..=battle.to).contains(&surrender.to);
        great.retain(|episode| episode.kind == Kind::Battle || !battles.iter().any(|battle| is_in(episode, battle)));
        let cost = |episode: &Episode| episode.lost.iter().sum::<u32>() as f32;
        let (weightiest, dearest) = (great.first().copied(), great.iter().copied().map(cost).fold(0.0, f32::max));
        great.retain(|&episode| cost(episode) >= GREAT * dearest || Some(episode) == weightiest);
        great.truncate(MOST_GREAT);
        great.sort_by_key(|episode| beginning(episode));
        great
    }

    pub(super) fn campaign(&mut self) {
        let (great, mut from) = (self.great_events(), Minutes::ZERO);
        // Their results are told in their own chapters.
        for episode in &great {
            let is_its_end = |what: &What| match what {
                What::Capitulates { officer, .. } => episode.kind == Kind::Surrender && *officer == episode.officer,
                _ => false,
            };
            let ends =
                self.journal.events_between(episode.to, episode.to).iter().filter(|event| is_its_end(&event.what));
            self.explained
                .extend(ends.map(|event| event.id).chain(episode.cause.filter(|_| episode.kind == Kind::Battle)));
        }
        let mut last = None;
        for episode in great {
            self.stages((from, beginning(episode)), [last, Some(episode)]);
            self.blocks.push(Passage::Chapter(self.reader.headline(episode)));
            match Course::of(self.reader, episode) {
                Some(course) => self.great_battle(&course),
                None => self.surrender(episode),
            }
            (from, last) = (from.max(episode.to), Some(episode));
        }
        self.stages((from, self.journal.until), [last, None]);
    }

    fn surrender(&mut self, episode: &Episode) {
        let (reader, decision) = (self.reader, self.reader.cause_of(episode));
        let summons = self.lower(episode, reader.opening_line(episode, Tense::Past));
        let plight = self.journal.causes(episode.cause).find_map(|cause| match &cause.what {
            What::Weighs { belief, .. } => belief.enemy.as_ref().map(|enemy| roughly(enemy.men)),
            _ => None,
        });
        let he = capital(reader.name(episode.officer));
        self.blocks.extend(decision.and_then(|decision| self.refusal(decision, Choice::Yes)));
        let told = [
            episode.against.map(|_| self.dated(episode.from, false, &summons)),
            plight
                .map(|men| format!("{he} believed himself hemmed in by {men} men, and had not the heart to hold out.")),
            Some(reader.closing_line(episode, Tense::Past)),
            self.consequence(episode),
        ];
        self.text(told.into_iter().flatten());
        self.map(episode, &reader.headline(episode));
        self.meanwhile(episode.to);
    }
}
