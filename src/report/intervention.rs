//! The words for what the umpire and the players do, and the things that might have gone another way.

use std::cmp::Reverse;

use super::{
    narrator::Narrator,
    words::{count, list, roughly, span},
};
use crate::{
    journal::{
        Event, Intervention, Journal, What,
        event::Mishap,
        mission::{Mission, Task},
        question::{Choice, Question},
    },
    rules::{Minutes, Point, dice::TwoDice, orders::Reading},
    scenario::{cast::CommandId, format::Aim, plan::Order},
};

impl Narrator<'_> {
    pub fn task(&self, task: Task, at: Point) -> String {
        self.mission(&Mission::new(task, at, Point::Y, 0.0), Minutes::ZERO)
    }

    pub fn intervention(&self, intervention: &Intervention) -> String {
        let he = intervention.officer().map_or("", |officer| self.name(officer));
        let deed = match intervention {
            Intervention::TakeCommand { .. } => return format!("a player takes {he}'s place"),
            Intervention::HandBack { .. } => return format!("the player gives {he} back to his own dice"),
            Intervention::Answer { question, choice, .. } => {
                return format!("the player, as {he}, chooses to {}", self.choice(*question, *choice));
            }
            Intervention::Order { officer, to, task, at } => {
                let whom = if officer == to { "his whole command" } else { self.name(*to) };
                return format!("the player, as {he}, tells {whom} to {}", self.task(*task, *at));
            }
            Intervention::Orders { orders, .. } => {
                return format!("the player, as {he}, writes to {}", self.addressees(orders));
            }
            Intervention::Write { to, .. } => {
                return format!("the player, as {he}, writes to {}", self.name(self.cast[*to].officer));
            }
            Intervention::Signal { .. } => return format!("{he} is made to give his signal"),
            Intervention::Plan { orders, .. } => {
                format!("puts into {he}'s head a plan for {}", self.addressees(orders))
            }
            Intervention::Tabletop(result) => {
                let verdict = result.winner.map_or("drawn".into(), |side| format!("won by {}", self.side(side)));
                return format!(
                    "the battle of {} is fought on the table for {}, and {verdict}",
                    self.landmark(result.at),
                    span(result.lasted)
                );
            }
            Intervention::Overrule { question, choice, .. } => {
                format!("rules that {he} shall {}", self.choice(*question, *choice))
            }
            Intervention::Dice { dice, .. } => format!("gives {he} a {} and a {} for his next throw", dice.0, dice.1),
            Intervention::Delay { to, by, .. } => {
                format!("holds up {he}'s rider to {} for {}", self.name(*to), span(*by))
            }
            Intervention::Lose { to, .. } => format!("sends {he}'s rider to {} astray", self.name(*to)),
            Intervention::Spare { to, .. } => format!("keeps {he}'s rider to {} from harm", self.name(*to)),
            Intervention::Forge { task, at, .. } => format!("forges an order for {he} to {}", self.task(*task, *at)),
            Intervention::Plant { men, at, .. } => {
                format!("has {he} hear of {} of the enemy {}", roughly(*men), self.at(*at))
            }
            Intervention::Wound { .. } => format!("has {he} wounded"),
            Intervention::Kill { .. } => format!("has {he} killed"),
            Intervention::Dismiss { .. } => format!("has {he} recalled"),
            Intervention::Replace { with, .. } => format!("puts {} in {he}'s place", self.name(*with)),
            Intervention::Rerate { ratings, .. } => {
                let ratings: Vec<_> = ratings.0.iter().map(|(skill, rating)| format!("{skill} {rating}")).collect();
                format!("gives {he} {}", ratings.join(", "))
            }
            Intervention::Weather { .. } => "changes the weather".into(),
            Intervention::BlowBridge { at } => format!("blows the bridge at {}", self.landmark(*at)),
            Intervention::BringOn { .. } => format!("brings {he} on before his time"),
            Intervention::Reinforce { men, .. } => format!("sends {he} {} more men", count(*men)),
            Intervention::Raise { troops, men, .. } => {
                format!("raises {} men for {he}, as {}", count(*men), troops.to_lowercase().replace('_', " "))
            }
            Intervention::Disband { unit, .. } => {
                format!("disbands {}", self.cast.find_unit(unit).map_or(unit, |id| &self.cast[id].name))
            }
            Intervention::Instruct { aim, .. } => {
                let verb = match aim {
                    Aim::Take(_) => "take",
                    Aim::Hold(_) => "hold",
                    Aim::Reach(_) => "reach",
                    Aim::Bar(_) => "bar the way to",
                };
                format!("has the government instruct {he} to {verb} {}", self.place(self.setting.locate(aim.place())))
            }
        };
        format!("the umpire {deed}")
    }

    fn addressees(&self, orders: &[Order]) -> String {
        let posts = orders.iter().filter_map(|order| self.setting.scenario.officer_called(&order.to).ok());
        list(
            &posts
                .map(|(_, number, _)| self.name(self.cast[CommandId(number as u32)].officer).to_owned())
                .collect::<Vec<_>>(),
        )
    }

    /// What, done the minute before, would have had an event go the other way.
    pub fn otherwise(&self, journal: &Journal, event: &Event) -> Option<Intervention> {
        match event.what {
            What::Decision { question: Question::DecideAlone, .. } => None,
            What::Decision { officer, question, choice, .. } => {
                let mut choices = journal.event(event.cause?)?.what.weighed().map(|(_, option)| option.choice);
                Some(Intervention::Overrule { officer, question, choice: choices.find(|&other| other != choice)? })
            }
            What::OrderLost { from, to, mishap: Mishap::Shot | Mishap::Captured, .. } => {
                Some(Intervention::Spare { officer: from, to })
            }
            What::OrderRead {
                officer,
                reading: Reading::Mistake | Reading::Clarify | Reading::Ignore,
                ref test,
                ..
            } if test.level() > 2 => Some(Intervention::Dice { officer, dice: TwoDice(1, 1) }),
            _ => None,
        }
    }

    /// Worded to follow "if".
    pub fn had(&self, otherwise: &Intervention) -> String {
        let he = otherwise.officer().map_or("", |officer| self.name(officer));
        match otherwise {
            Intervention::Overrule { question, choice, .. } => {
                format!("{he} had chosen to {}", self.choice(*question, *choice))
            }
            Intervention::Spare { .. } => "the rider had got through".into(),
            _ => format!("{he} had done as he was told"),
        }
    }

    /// The decisions and mishaps most worth replaying the other way: the weightiest, a quarter of them orders.
    pub fn what_ifs<'j>(&self, journal: &'j Journal, until: Minutes, most: usize) -> Vec<(&'j Event, Intervention)> {
        let worth = |event: &Event| match event.what {
            What::Decision { choice: Choice::CarryOn, .. } => 0,
            What::Decision { .. } => u32::from(self.moment(event)),
            What::OrderLost { to: officer, .. } | What::OrderRead { officer, .. } if self.depth(officer) == 1 => {
                journal.post_of(officer, event.minute).map_or(0, |(post, _)| self.cast[post].men)
            }
            _ => 0,
        };
        let possible = journal.events_until(until).iter().filter(|event| worth(event) > 0);
        let mut all: Vec<_> = possible.filter_map(|event| Some((event, self.otherwise(journal, event)?))).collect();
        // One man's doings must not crowd out the rest.
        let earlier = |event: &Event| {
            let same = |other: &&Event| {
                other.id < event.id
                    && std::mem::discriminant(&other.what) == std::mem::discriminant(&event.what)
                    && worth(other) == worth(event)
            };
            event
                .what
                .officer()
                .map_or(0, |officer| journal.of_officer(officer, event.minute).filter(same).count() as u32)
        };
        all.sort_by_cached_key(|(event, _)| Reverse(worth(event) * 6 / (2 + earlier(event))));
        let (mut decisions, mut orders): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(event, _)| matches!(event.what, What::Decision { .. }));
        orders.truncate((most / 4).max(most.saturating_sub(decisions.len())));
        decisions.truncate(most - orders.len());
        decisions.extend(orders);
        decisions
    }
}
