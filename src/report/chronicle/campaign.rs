//! The body of a campaign's chronicle: its great battles, with the stages between them.

use super::{battle::beginning, historian::Historian};
use crate::{
    journal::What,
    report::{
        paper::Passage,
        story::{Episode, Kind},
    },
    rules::Minutes,
};

/// Of the weightiest, for another battle to be told at length too; and the most that are.
const GREAT: f32 = 0.5;
const MOST_GREAT: usize = 3;

impl<'a> Historian<'a> {
    /// The battles and surrenders that have chapters of their own, in their order.
    pub(super) fn great_events(&self) -> Vec<&'a Episode> {
        let story = self.story;
        let mut great: Vec<_> = story.weightiest(usize::MAX).into_iter().map(|index| &story.episodes[index]).collect();
        great.retain(|episode| matches!(episode.kind, Kind::Battle | Kind::Surrender));
        let greatest = great.first().map_or(0.0, |first| first.weight);
        great.retain(|episode| episode.weight >= GREAT * greatest);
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
        for episode in great {
            self.stages(from, beginning(episode));
            self.blocks.push(Passage::Chapter(self.reader.headline(episode)));
            if episode.kind == Kind::Battle {
                self.great_battle(episode);
            } else {
                self.begin(episode, false);
                self.finish(episode, episode.to, true);
            }
            from = from.max(episode.to);
        }
        self.stages(from, self.journal.until);
    }
}
