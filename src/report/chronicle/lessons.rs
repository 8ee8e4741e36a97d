//! Why a campaign was lost, so far as the record bears a reason out.

use super::{course::Course, historian::Historian};
use crate::{
    journal::{
        Event, What,
        event::{Decider, SupplyNews},
        question::Question,
    },
    report::{
        story::{Outcome, verdict::MORE},
        words::{capital, roughly, spelt},
    },
    rules::{Minutes, measure::least},
    scenario::cast::{OfficerId, SideId},
};

/// Times those engaged, for a side to have been beaten in detail.
const IN_DETAIL: f32 = 1.6;
/// A battle so lately before another has left its mark.
const STILL_WORN: Minutes = Minutes::new(3 * 24 * 60);
/// Of the beaten side's loss, for its failed attacks to have been its undoing.
const THROWN_AWAY: f32 = 0.2;
/// In ten orders: so many more must miscarry on one side, for that to be a reason.
const WORSE_SERVED: usize = 2;

impl Historian<'_> {
    pub(super) fn lessons(&self) -> Vec<String> {
        let winner = self.reader.winner().filter(|_| self.narrator.setting.scenario.is_campaign());
        let Some(winner) = winner else { return Vec::new() };
        let won = self.great_events().into_iter().filter(|it| it.side == winner && it.outcome == Outcome::Won);
        let course = least(won, |battle| -battle.weight).and_then(|battle| Course::of(self.reader, battle));
        let of_the_battle =
            course.iter().flat_map(|it| [self.numbers(it), self.helped(it), self.worn(it), self.thrown_away(it)]);
        of_the_battle
            .chain([Self::starved, Self::wavered, Self::ill_served].map(|lesson| lesson(self, winner.enemy())))
            .flatten()
            .collect()
    }

    fn numbers(&self, course: &Course) -> Option<String> {
        let (reader, battle) = (self.reader, course.battle);
        let [own, theirs] = [battle.own(battle.arms), battle.theirs(battle.arms)].map(|arms| arms.men as f32);
        let (he, place, beaten) =
            (course.chief(battle.side, battle.to), self.narrator.landmark(battle.at), battle.side.enemy());
        let all = reader.arms_at(&reader.units_of(beaten), battle.from).men;
        Some(match () {
            _ if own > MORE * theirs && all as f32 > IN_DETAIL * theirs => format!(
                "{} had {} men in the country, but only {} of them fought at {place}, and there {he} outnumbered them.",
                capital(self.narrator.side(beaten)),
                roughly(all),
                roughly(theirs as u32)
            ),
            _ if own > MORE * theirs => format!("At {place} {he} had the weight of numbers."),
            _ if theirs > MORE * own => format!("At {place} {he} won against greater numbers."),
            _ => return None,
        })
    }

    fn helped(&self, course: &Course) -> Option<String> {
        let (battle, (army, men)) = (course.battle, *course.allies(course.battle.side).first()?);
        let (ally, he) = (self.reader.name(self.reader.holder(army, battle.to)), course.chief(battle.side, battle.to));
        Some(capital(&format!(
            "{ally} brought {} men to {he}'s aid, and the enemy had two armies to fight at once.",
            roughly(men)
        )))
    }

    /// The beaten army came from another battle, and the victor's did not.
    fn worn(&self, course: &Course) -> Option<String> {
        let (reader, battle) = (self.reader, course.battle);
        let [victor, beaten] = [battle.side, battle.side.enemy()].map(|side| reader.army_of(course.post(side)));
        let earlier =
            self.journal.events_between(battle.from - STILL_WORN, battle.from).iter().rev().find_map(|event| {
                let What::BattleOver(result) = &event.what else { return None };
                (result.pitched && result.armies.contains(&beaten) && !result.armies.contains(&victor))
                    .then_some((event, result))
            });
        let (name, lost) =
            earlier.map(|(end, result)| (self.narrator.battle_name(result, end.at), battle.theirs(result.lost)))?;
        let [he, enemy] = [battle.side, battle.side.enemy()].map(|side| course.chief(side, battle.from));
        Some(capital(&format!(
            "{enemy}'s army came to it worn by {name}, which had cost {} men, and in which {he}'s had had no share.",
            roughly(lost)
        )))
    }

    fn thrown_away(&self, course: &Course) -> Option<String> {
        let (battle, beaten) = (course.battle, course.battle.side.enemy());
        let failed = course.attacks().into_iter().filter(|it| it.side == beaten && it.outcome != Outcome::Won);
        let lost: u32 = failed.map(|attack| attack.own(attack.lost)).sum();
        (lost as f32 > THROWN_AWAY * battle.theirs(battle.lost) as f32).then(|| {
            capital(&format!(
                "{} spent {} men there in attacking, and could not break through.",
                course.chief(beaten, battle.from),
                roughly(lost)
            ))
        })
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
        let times = self.second_bests(he);
        (times > 2 * self.second_bests(enemy).max(1)).then(|| {
            let he = self.reader.name(he);
            capital(&format!(
                "on {} occasions {he} saw what he thought the best course, and did not take it.",
                spelt(times)
            ))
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
