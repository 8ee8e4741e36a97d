//! Why a campaign was lost, so far as the record bears a reason out.

use super::{course::Course, historian::Historian};
use crate::{
    journal::{
        Event, What,
        event::{Decider, SupplyNews},
        question::Question,
    },
    report::{story::Outcome, words::spelt},
    rules::{Minutes, measure::least},
    scenario::cast::{OfficerId, SideId},
};

/// In ten orders: so many more must miscarry on one side, for that to be a reason.
const WORSE_SERVED: usize = 2;

impl Historian<'_> {
    pub(super) fn lessons(&self) -> Vec<String> {
        let winner = self.reader.winner().filter(|_| self.narrator.setting.scenario.is_campaign());
        let Some(winner) = winner else { return Vec::new() };
        let won = self.great_events().into_iter().filter(|it| it.side == winner && it.outcome == Outcome::Won);
        let course = least(won, |battle| -battle.weight).and_then(|battle| Course::of(self.reader, battle));
        let of_the_battle = course.and_then(|course| {
            let (battle, causes) = (course.battle, self.causes(&course));
            let phrases: Vec<_> = causes.iter().map(|cause| cause.phrase).collect();
            let (place, he) = (self.narrator.landmark(battle.at), course.chief(battle.side, battle.to));
            (!phrases.is_empty()).then(|| format!("At {place} {he} owed the day to {}.", phrases.join(", and to ")))
        });
        let of_the_campaign =
            [Self::starved, Self::wavered, Self::ill_served, Self::thorn].map(|lesson| lesson(self, winner.enemy()));
        [of_the_battle].into_iter().chain(of_the_campaign).flatten().collect()
    }

    fn starved(&self, side: SideId) -> Option<String> {
        let [own, theirs] = [side, side.enemy()].map(|side| {
            let is_hunger = |event: &&Event| {
                matches!(event.what, What::Supply { officer, state: SupplyNews::Starving } if self.reader.cast[officer].side == side)
            };
            let mut days: Vec<_> = self.journal.events.iter().filter(is_hunger).map(|it| self.date(it.minute)).collect();
            days.dedup();
            days.len()
        });
        (own > 2 * theirs.max(1)).then(|| {
            let side = self.narrator.side(side);
            format!(
                "Hunger had its share: on {} different days some part of the army of {side} ran out of bread.",
                spelt(own)
            )
        })
    }

    /// How often the dice kept a commander from the course that he thought the best.
    fn second_bests(&self, he: OfficerId) -> usize {
        let is_second_best = |event: &&Event| match event.what {
            What::Decision { question: Question::Design | Question::Course, choice, by: Decider::Dice, .. } => {
                let asked = self.journal.causes(event.cause).next();
                let best = asked.and_then(|asked| asked.what.weighed().next()).map(|(_, best)| best.choice);
                best.is_some_and(|best| best != choice && self.refusal(event, best).is_some())
            }
            _ => false,
        };
        self.journal.of_officer(he, self.journal.until).filter(is_second_best).count()
    }

    fn wavered(&self, side: SideId) -> Option<String> {
        let chief = |side| Some(self.reader.cast[self.reader.cast.armies(side).next()?].officer);
        let (he, enemy) = (chief(side)?, chief(side.enemy())?);
        (self.second_bests(he) > 2 * self.second_bests(enemy).max(1)).then(|| {
            format!("Time and again {} saw what he thought the best course, and did not take it.", self.reader.name(he))
        })
    }

    fn ill_served(&self, side: SideId) -> Option<String> {
        let [(he, own), (enemy, theirs)] = [side, side.enemy()].map(|side| {
            let chief = self.reader.cast.armies(side).next().map(|army| self.reader.cast[army].officer);
            let [all, understood, ..] = chief.map_or([0; 7], |he| self.orders_of(he, Minutes::ZERO));
            (chief, (10.0 * (all - understood) as f32 / all.max(1) as f32).round() as usize)
        });
        let [he, enemy] = [he?, enemy?].map(|chief| self.reader.name(chief));
        let chief = self.reader.cast[self.reader.cast.armies(side).next()?].officer;
        let [all, understood, _, _, ignored, ..] = self.orders_of(chief, Minutes::ZERO);
        let how = if 2 * ignored > all - understood { ", mostly because his officers would not obey him" } else { "" };
        (own >= theirs + WORSE_SERVED).then(|| {
            format!(
                "Of every ten orders that {he} gave, {} miscarried{how}; of {enemy}'s, {}.",
                spelt(own),
                spelt(theirs)
            )
        })
    }
}
