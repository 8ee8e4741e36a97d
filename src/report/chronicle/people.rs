//! What lesser men did to a campaign: who hung back, plundered or lost his way, and who fell.

use super::{course::Course, historian::Historian};
use crate::{
    journal::{
        Event, EventId, What,
        event::{Fate, Misdeed},
        question::{Choice, Question},
    },
    report::{
        weight::ONE_FIELD,
        words::{list, roughly},
    },
    rules::{modifier::Reason, orders::Reading},
    scenario::cast::{OfficerId, SideId},
};

/// In one stage.
const MOST_LAPSES: usize = 2;
/// Orders that one man must have ignored, for it to be remembered of him.
const AGAIN_AND_AGAIN: usize = 8;
/// Of a side's men, for their standing idle or going astray to be worth telling.
const A_CORPS: f32 = 0.12;

impl Historian<'_> {
    /// The first of each kind, worded to follow its hour. Each man's failing is told once.
    pub(super) fn lapses(&self, events: &[Event]) -> Vec<(EventId, String)> {
        let kinds = [Self::hung_back, Self::plundered, Self::went_astray];
        let is_new = |event: &&Event| self.the_like(event).next().is_none_or(|first| first.id == event.id);
        let first = |kind: &fn(&Self, &Event) -> Option<String>| {
            events.iter().find_map(|it| Some((it.id, kind(self, it).filter(|_| is_new(&it))?)))
        };
        kinds.iter().filter_map(first).take(MOST_LAPSES).collect()
    }

    /// All the times that a man did the same.
    fn the_like<'e>(&'e self, deed: &'e Event) -> impl Iterator<Item = &'e Event> {
        let his = deed.what.officer().into_iter().flat_map(|he| self.journal.of_officer(he, self.journal.until));
        his.filter(move |event| event.what == deed.what)
    }

    /// His name with his chief's, and the men that he led, if he had a corps that mattered.
    fn lieutenant(&self, event: &Event) -> Option<(String, String)> {
        let (reader, post) = (self.reader, self.reader.post_in(event)?);
        let (chief, men) = (reader.cast[post].superior?, reader.arms_at(&reader.units_under(post), event.minute).men);
        let [he, chief] = [post, chief].map(|post| reader.name(reader.holder(post, event.minute)));
        (reader.share(reader.cast[post].side, men) > A_CORPS)
            .then(|| (format!("{chief}'s lieutenant {he}"), roughly(men)))
    }

    fn hung_back(&self, event: &Event) -> Option<String> {
        let What::Misconduct { deed: Misdeed::HoldsBack, .. } = event.what else { return None };
        let What::Tempted { modifiers, .. } = &self.journal.event(event.cause?)?.what else { return None };
        let why = modifiers.first().map_or("whose loyalty was doubtful", |modifier| match modifier.reason {
            Reason::UnwillingAlly => "who had never wanted this war",
            Reason::Feud => "who could not abide him",
            _ => "who thought the cause as good as lost",
        });
        let ((he, men), place) = (self.lieutenant(event)?, self.narrator.landmark(event.at));
        let again = if self.the_like(event).count() > 1 { "; nor was it the last time" } else { "" };
        Some(format!("{he}, {why}, found reasons to keep {men} men idle near {place}{again}."))
    }

    fn plundered(&self, event: &Event) -> Option<String> {
        let What::Misconduct { deed: Misdeed::PlundersTown, .. } = event.what else { return None };
        let ((he, men), town) = (self.lieutenant(event)?, self.narrator.landmark(event.at));
        let wordings = [
            format!("greed got the better of {he}, who halted {men} men to sack {town}."),
            format!("{he} could not pass {town} without plundering it."),
        ];
        Some(self.vary("plunder", wordings))
    }

    fn went_astray(&self, event: &Event) -> Option<String> {
        let What::Decision { question: Question::FindTheWay { .. }, choice: Choice::No, .. } = event.what else {
            return None;
        };
        let ((he, men), place) = (self.lieutenant(event)?, self.narrator.landmark(event.at));
        self.is_fresh("astray")
            .then(|| format!("{he} misread his map near {place}, and led {men} men down the wrong road."))
    }

    /// The one of a side's lieutenants who ignored most of his chief's orders, if that was far more than the rest did.
    pub(super) fn thorn(&self, side: SideId) -> Option<String> {
        let (cast, end) = (self.reader.cast, self.journal.until);
        let army = cast.armies(side).next()?;
        let ignored = |he: OfficerId| {
            let is_one = |event: &&Event| matches!(event.what, What::OrderRead { officer, reading: Reading::Ignore, .. } if officer == he);
            (self.journal.of_officer(he, end).filter(is_one).count(), he)
        };
        let all: Vec<_> = cast[army].subordinates.iter().map(|&post| ignored(cast[post].officer)).collect();
        let (&(most, he), sum) = (all.iter().max()?, all.iter().map(|(times, _)| times).sum::<usize>());
        let [he, chief] = [he, cast[army].officer].map(|officer| self.reader.name(officer));
        (most >= AGAIN_AND_AGAIN && 2 * most >= sum && self.reader.holder(army, end) == cast[army].officer)
            .then(|| format!("{chief} had a second enemy in his own lieutenant {he}, who ignored order after order."))
    }

    /// The generals who were killed in a battle.
    pub(super) fn the_dead(&self, course: &Course) -> Option<String> {
        let (reader, battle) = (self.reader, course.battle);
        let of = |side: SideId| {
            let dead =
                self.journal.events_between(battle.from, battle.to).iter().filter_map(|event| match event.what {
                    What::Falls { officer, fate: Fate::Killed } if event.at.distance(battle.at) < ONE_FIELD => {
                        Some(officer)
                    }
                    _ => None,
                });
            let is_his =
                |&he: &OfficerId| reader.cast[he].side == side && (0..usize::MAX).contains(&self.narrator.depth(he));
            let names: Vec<_> = dead.filter(is_his).map(|he| reader.name(he)).collect();
            (!names.is_empty()).then(|| (names.len(), format!("{} for {}", list(&names), self.narrator.side(side))))
        };
        let (counts, lists): (Vec<_>, Vec<_>) = SideId::BOTH.into_iter().filter_map(of).unzip();
        match counts.iter().sum::<usize>() {
            0 => None,
            1 => {
                Some(format!("Among the dead was the general {}.", lists[0].replacen(" for ", ", who fought for ", 1)))
            }
            _ => Some(format!("Among the dead were the generals {}.", lists.join(", and "))),
        }
    }
}
