//! The verdict, the cost, the orders that went astray, and the generals who fell.

use super::{historian::Historian, reckoning};
use crate::{
    journal::{
        Event, What,
        event::{Fate, Mishap},
        frame::Detail,
        sea::Colours,
    },
    report::{
        paper::{Passage, graph, row},
        story::returns::RETURN_TITLES,
        words::{self, capital, count},
    },
    rules::{Minutes, orders::Reading},
    scenario::{
        cast::{CommandId, OfficerId, SideId, UnitId},
        format::Kind,
    },
};

impl Historian<'_> {
    pub(super) fn aftermath(&mut self) {
        self.end();
        self.staff_work();
        self.roll_call();
        self.fates();
        // A campaign's first plans are soon overtaken.
        let is_campaign = self.narrator.setting.scenario.is_campaign();
        let plans = self.reader.armies().filter(|_| !is_campaign).filter_map(|army| self.reader.first_plan(army));
        let tables: Vec<_> = plans.flat_map(|plan| reckoning(self.narrator, self.journal, plan)).collect();
        self.blocks.extend((!tables.is_empty()).then(|| Passage::Chapter("How the first plans were weighed".into())));
        self.blocks.extend(tables);
    }

    fn end(&mut self) {
        let (recording, narrator, journal) = (self.recording, self.narrator, self.journal);
        self.blocks.push(Passage::Chapter("The verdict".into()));
        match &recording.outcome {
            Some(outcome) => {
                let result = outcome
                    .winner
                    .as_ref()
                    .map_or("Neither side had won".into(), |winner| format!("It was a victory for {winner}"));
                let over = format!(
                    "It was over at {} on {}. {}. {result}.",
                    narrator.hour(journal.until),
                    self.date(journal.until),
                    outcome.reason
                );
                let over = match outcome.winner.as_ref().filter(|_| narrator.setting.scenario.is_campaign()) {
                    Some(winner) => {
                        format!("It ended on {} in victory for {winner}. {}.", self.date(journal.until), outcome.reason)
                    }
                    None if narrator.setting.scenario.is_campaign() => {
                        format!("It ended on {}, with neither side the victor.", self.date(journal.until))
                    }
                    None => over,
                };
                let (mut verdict, lessons) = (self.story.verdict(self.reader), self.lessons());
                // With a lesson to draw from its turning points, the rest of the verdict goes before them.
                let turning_points: Vec<_> =
                    verdict.drain(..if lessons.is_empty() { verdict.len() } else { verdict.len().min(1) }).collect();
                self.text([over].into_iter().chain(verdict).chain(self.at_the_end()));
                self.text(turning_points.into_iter().chain(lessons));
                self.text(
                    outcome.sides.iter().map(|toll| words::toll(toll).replace(" are straggling", " were straggling")),
                );
                if narrator.setting.scenario.is_campaign() {
                    self.blocks.push(Passage::Aside(
                        "These totals count gunners, garrisons and militia. They are not the sums of the battles, whose lightly wounded and strayed came back.".into(),
                    ));
                }
            }
            None => self.text([format!("The record breaks off on {}, before the end.", self.date(journal.until))]),
        }
        if narrator.setting.kind() == Kind::Battle {
            let rows = self.reader.return_rows(&self.reader.return_of_the_day(journal.until), Minutes::ZERO);
            self.blocks.push(Passage::Table(
                [row(RETURN_TITLES)].into_iter().chain(rows.into_iter().map(|(_, cells)| cells.into())).collect(),
            ));
        }
        let caption = "Men gone from the ranks, from all causes.".into();
        self.blocks.push(Passage::Picture { svg: graph::wastage(recording), caption });
        let toll = |event: &Event| match &event.what {
            What::BattleOver(battle) if battle.pitched => {
                Some((format!("{}, {}", narrator.landmark(event.at), narrator.date(event.minute)), battle.lost))
            }
            _ => None,
        };
        let tolls: Vec<_> = journal.events.iter().filter_map(toll).collect();
        if !tolls.is_empty() {
            self.blocks.push(Passage::Picture {
                svg: graph::tolls(recording, &tolls),
                caption: format!("Men lost in each battle, those of {} above.", narrator.side(SideId(0))),
            });
        }
    }

    /// Every figure, or every ship.
    fn roll_call(&mut self) {
        let (narrator, journal, cast) = (self.narrator, self.journal, self.narrator.cast);
        let line = |id: UnitId| {
            let state = journal.unit(id, journal.until)?;
            let fate = match state.detail? {
                Detail::Figure { .. } => format!("He {}.", narrator.deeds(journal, id)),
                Detail::Ship { colours: Colours::Flying | Colours::Away, hull, rigging, .. } => format!(
                    "{} men lost; {hull}% of her hull and {rigging}% of her rigging shot away.",
                    cast[id].men.saturating_sub(state.men)
                ),
                Detail::Ship { colours, .. } => if colours == Colours::Wrecked { "Wrecked." } else { "Taken." }.into(),
            };
            Some(vec![cast[id].name.clone(), fate])
        };
        for side in SideId::BOTH.into_iter().filter(|_| !narrator.setting.kind().on_land()) {
            let rows = [row(["Name", "Fate"])]
                .into_iter()
                .chain(cast.unit_ids().filter(|&id| cast[id].side == side).filter_map(line));
            self.blocks.extend([
                Passage::Chapter(format!("The roll of {}", narrator.side(side))),
                Passage::Table(rows.collect()),
            ]);
        }
    }

    /// All that a commander gave since a moment, and then by what became of them, as the table has its columns.
    pub(super) fn orders_of(&self, officer: OfficerId, since: Minutes) -> [u32; 7] {
        let journal = self.journal;
        let mut tally = [0; 7];
        for order in journal
            .of_officer(officer, journal.until)
            .filter(|event| event.minute >= since)
            .filter(|event| matches!(event.what, What::OrderSent { from, forged: false, .. } if from == officer))
        {
            let column = |effect: &Event| match effect.what {
                What::OrderRead { reading: Reading::Obey, .. } => Some(1),
                What::Weighs { .. } => {
                    journal.effects_of(effect.id, journal.until).find_map(|answer| match answer.what {
                        What::Decision { choice, .. } => {
                            Some(if choice == crate::journal::question::Choice::Yes { 1 } else { 4 })
                        }
                        _ => None,
                    })
                }
                What::OrderRead { reading: Reading::Dither, .. } => None,
                What::OrderRead { reading, .. } => Some(reading as usize),
                What::OrderLost {
                    mishap: Mishap::Shot | Mishap::Captured | Mishap::Astray | Mishap::Unseen, ..
                } => Some(5),
                _ => None,
            };
            tally[0] += 1;
            tally[journal.effects_of(order.id, journal.until).find_map(column).unwrap_or(6)] += 1;
        }
        tally
    }

    fn staff_work(&mut self) {
        let (narrator, journal) = (self.narrator, self.journal);
        let mut rows = vec![row([
            "Commander",
            "Orders",
            "Understood",
            "Misread",
            "Queried",
            "Ignored",
            "Lost",
            "Too late, or on the road",
        ])];
        let mut chiefs: Vec<_> = self
            .reader
            .armies()
            .flat_map(|army| journal.postings[army.index()].until(journal.until))
            .map(|&(since, posting)| (since, posting.officer))
            .collect();
        chiefs.dedup_by_key(|(_, officer)| *officer);
        for (since, officer) in chiefs {
            let tally = self.orders_of(officer, since);
            rows.push([capital(narrator.name(officer))].into_iter().chain(tally.map(count)).collect());
        }
        self.blocks.push(Passage::Chapter("The orders that went astray".into()));
        self.text([
            "This is what became of all the orders that the commanders gave, with those that they had to send again."
                .into(),
        ]);
        self.blocks.push(Passage::Table(rows));
    }

    /// Only those to whom something happened.
    fn fates(&mut self) {
        let (narrator, cast) = (self.narrator, self.narrator.cast);
        let fate = |event: &Event| match event.what {
            // A campaign has too many brigadiers' scratches to name.
            What::Falls { officer, fate }
                if narrator.setting.scenario.is_campaign()
                    && narrator.depth(officer) > 1
                    && matches!(fate, Fate::Wounded { .. }) =>
            {
                None
            }
            What::Falls { officer, fate } if officer.index() < cast.commands.len() => {
                // Each row stands alone.
                self.dated.set(Minutes::ZERO);
                let (name, command) = (capital(narrator.name(officer)), capital(&cast[CommandId(officer.0)].name));
                Some(vec![
                    name,
                    capital(&cast[officer].nation),
                    command,
                    format!(
                        "He {} {}.",
                        self.fate(fate, event).replace(", but stayed in the saddle", ""),
                        self.hour(event.minute)
                    ),
                ])
            }
            _ => None,
        };
        let is_his_last = |event: &&Event| {
            let What::Falls { officer, .. } = event.what else { return false };
            let is_a_fall = |it: &&Event| matches!(it.what, What::Falls { officer: he, .. } if he == officer);
            self.journal.of_officer(officer, self.journal.until).rfind(is_a_fall).is_none_or(|last| last.id == event.id)
        };
        let rows: Vec<_> = [row(["General", "Nation", "Command", "His fate"])]
            .into_iter()
            .chain(self.journal.events.iter().filter(is_his_last).filter_map(fate))
            .collect();
        let has_left_out = self.journal.events.iter().any(|event| {
            matches!(event.what, What::Falls { officer, .. } if officer.index() < cast.commands.len())
                && fate(event).is_none()
        });
        if rows.len() > 1 && narrator.setting.kind().on_land() {
            self.blocks.extend([Passage::Chapter("The generals who were lost or hurt".into()), Passage::Table(rows)]);
            self.text(has_left_out.then(|| "The slight wounds of lesser generals are left out.".into()));
        }
    }
}
