//! The events between and during the episodes, in their order: what the commanders resolved, and what befell them.

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        event::{BridgeWork, Fate, Misdeed, Mishap, SupplyNews, TownFate},
        question::{Choice, Question},
    },
    report::{
        Tense,
        paper::Passage,
        weight::Weight,
        words::{self, capital, roughly},
    },
    rules::Minutes,
    scenario::cast::OfficerId,
};

impl Historian<'_> {
    /// All that has not been told up to a moment, and the umpire's notes. A campaign has a paragraph to a day.
    pub(super) fn meanwhile(&mut self, to: Minutes) {
        let after = self.told;
        let within = |time: Minutes| after.is_none_or(|after| after < time) && time <= to;
        let (mut paragraph, mut last) = (Vec::<String>::new(), None::<Minutes>);
        for event in
            self.journal.events_between(after.unwrap_or_default(), to).iter().filter(|event| within(event.minute))
        {
            if last.is_some_and(|last| self.date(last) != self.date(event.minute)) {
                self.text(std::mem::take(&mut paragraph));
            }
            let Some(entry) = self.entry(event).filter(|entry| !paragraph.iter().any(|told| told.ends_with(entry)))
            else {
                continue;
            };
            paragraph.push(capital(format!("{} {entry}", self.hour_after(last, event.minute)).trim_start()));
            last = Some(event.minute);
        }
        self.text(paragraph);
        for note in self.recording.notes.iter().filter(|note| within(note.minute)) {
            let (date, clock) = (self.narrator.date(note.minute), self.narrator.clock(note.minute));
            self.blocks.push(Passage::Aside(format!("The umpire's note, {date} {clock}: {}", note.text)));
        }
        self.told = Some(to).max(after);
    }

    /// One or more sentences, worded to follow its hour.
    fn entry(&mut self, event: &Event) -> Option<String> {
        let is_news =
            self.narrator.setting.scenario.is_campaign() && self.narrator.news(self.journal, event) == Weight::Headline;
        match event.what {
            What::Decision { officer, question: Question::Design, choice, .. } if is_news => {
                // A man who goes back and forth between two designs has each told once.
                let is_alike = |(he, was): &(OfficerId, Choice)| {
                    *he == officer && was.is_like(choice) && (!choice.offensive() || *was == choice)
                };
                if self.designs_told.iter().any(is_alike) {
                    self.second_thoughts.push(officer);
                    return None;
                }
                self.designs_told.push((officer, choice));
                // The margin has the dice for the first of his designs that is told.
                let his = format!("{}'s dice", capital(self.narrator.name(officer)));
                if !self.blocks.iter().any(|block| matches!(block, Passage::Margin(dice) if dice.starts_with(&his))) {
                    self.blocks.extend(self.margin(event));
                }
                self.resolve(event)
            }
            What::Decision { question: Question::Course | Question::KeepTheField { .. }, .. }
                if is_news && self.is_in_the_battle(event) =>
            {
                self.resolve(event)
            }
            // It is told where it begins, since its commanders may act on it before it is closed.
            What::BattleJoined => {
                let ends = self
                    .journal
                    .effects_of(event.id, self.journal.until)
                    .find(|end| matches!(end.what, What::BattleOver(_)))?;
                let battle = &self.reader.battle(ends).filter(|_| self.narrator.weight(ends) == Weight::Headline)?;
                let line = self.lower(battle, self.reader.closing_line(battle, Tense::Past));
                let line = Vec::from_iter([line].into_iter().chain(self.who_gave_up(battle))).join(" ");
                let ended = match self.date(battle.from) == self.date(battle.to) {
                    true => self.narrator.clock(battle.to),
                    false => self.date(battle.to),
                };
                (!self.explained.contains(&ends.id))
                    .then(|| format!("a fight began that lasted until {ended}. {}", capital(&line)))
            }
            What::SpringsAmbush { .. } if self.narrator.setting.scenario.is_campaign() => None,
            _ => self.by_the_way(event).or_else(|| self.mishap(event, is_news)).map(|clause| clause + "."),
        }
    }

    fn is_in_the_battle(&self, event: &Event) -> bool {
        self.battle_began.is_some() && event.what.officer().is_some_and(|officer| self.narrator.depth(officer) == 0)
    }

    fn resolve(&mut self, decision: &Event) -> Option<String> {
        let (deed, reasons) = self.resolution(decision, "decided", false)?;
        Some(Vec::from_iter([deed].into_iter().chain(reasons)).join(" "))
    }

    /// What only a campaign has.
    fn mishap(&self, event: &Event, is_news: bool) -> Option<String> {
        let (narrator, place) = (self.narrator, self.narrator.landmark(event.at));
        let he = event.what.officer().map_or("", |officer| narrator.name(officer));
        let leads_a_corps = |officer| narrator.setting.scenario.is_campaign() && narrator.depth(officer) == 1;
        Some(match event.what {
            What::OrderLost { to, mishap: Mishap::Captured, .. }
                if leads_a_corps(to) && self.battle_began.is_some() =>
            {
                format!("{he}'s order to {} was captured with its rider", narrator.name(to))
            }
            _ if !is_news => return None,
            What::Decision { question: Question::MarchToGuns { .. }, .. } if self.battle_began.is_some() => {
                format!("{he} marched to the sound of the guns")
            }
            What::Arrives { officer } if narrator.depth(officer) == 0 => {
                format!("{he} entered the country near {place}")
            }
            What::Misconduct { deed: Misdeed::HoldsBack, .. } => {
                format!("{he} found reasons to hang back near {place}")
            }
            What::Misconduct { deed: Misdeed::PlundersTown, .. } => format!("{he} stopped to plunder {place}"),
            What::Supply { officer, state: SupplyNews::Starving } => {
                let first =
                    self.journal.of_officer(officer, event.minute).find(|earlier| earlier.what == event.what)?;
                (first.id == event.id).then(|| format!("the men under {he} ate the last of their bread"))?
            }
            What::Town { side, fortune } => match fortune {
                TownFate::Taken => format!("{place} fell to {}", narrator.side(side)),
                TownFate::Invested => format!("{place} was invested by {}", narrator.side(side)),
                TownFate::Relieved => format!("{place} was relieved"),
                TownFate::SiegeRaised => format!("the siege of {place} was raised"),
                TownFate::Parallel(1) => format!("the first parallel was finished before {place}"),
                TownFate::Sortie { spoils: true, .. } => {
                    format!("a sortie from {place} wrecked the besiegers' trenches")
                }
                TownFate::Parallel(_) | TownFate::Sortie { .. } => return None,
                TownFate::Breached => format!("the walls of {place} were breached"),
            },
            What::Storm { won, lost, .. } => {
                format!(
                    "{he} {} {place}, and lost {} men",
                    if won { "stormed" } else { "failed to storm" },
                    roughly(lost)
                )
            }
            What::Capitulates { men, .. } if !self.explained.contains(&event.id) => {
                format!("{he} capitulated at {place} with {} men", roughly(men))
            }
            _ => return None,
        })
    }

    /// What a history should mention, though it is no episode, worded to follow its hour.
    fn by_the_way(&self, event: &Event) -> Option<String> {
        let (narrator, place) = (self.narrator, self.narrator.landmark(event.at));
        let (he, depth) =
            event.what.officer().map_or(("", 0), |officer| (narrator.name(officer), narrator.depth(officer)));
        let clause = match &event.what {
            What::Intervention(done) if !done.is_a_move() => {
                format!("a hand from outside fell on the game: {}", narrator.intervention(done))
            }
            What::Politics(_) if narrator.weight(event) == Weight::Headline => {
                narrator.own_clause(event, Tense::Past)?
            }
            What::Falls { fate: Fate::Wounded { .. }, .. } if depth > 0 => return None,
            What::Falls { fate, .. } if depth == 0 || (depth == 1 && *fate != Fate::Captured) => {
                format!("{he} {}", self.fate(*fate, event))
            }
            What::Succeeds { command, .. } if narrator.cast[*command].superior.is_none() => {
                format!("{} passed to {he}", narrator.cast[*command].name)
            }
            What::SpringsAmbush { .. } => format!("{he} sprang his ambush {}", narrator.at(event.at)),
            What::Fog { lifted: true } => "the last of the fog lifted".into(),
            What::Supply { officer, state: SupplyNews::LineCut } => self.lines_cut(*officer, event)?,

            What::Bridge { work: BridgeWork::Blown, .. }
                if self.journal.effects_of(event.id, self.journal.until).next().is_some() =>
            {
                format!("{he} blew the bridge at {place} behind him")
            }
            What::Misconduct { deed: Misdeed::MarchesHome(men), .. } => {
                format!("{he} took his {} men out of the war", roughly(*men))
            }
            What::Decision { question: Question::FightOn, choice: Choice::No, .. } => {
                format!("{he} asked for a ceasefire")
            }
            What::Decision { question: Question::GrantCeasefire, choice: Choice::No, .. } => {
                format!("{he} refused a ceasefire")
            }
            What::Decision { question: Question::Talks, choice: Choice::No, .. } => "the talks broke down".into(),
            _ => return None,
        };
        Some(clause)
    }

    /// All of a side's in one day, told with the first of them.
    fn lines_cut(&self, officer: OfficerId, event: &Event) -> Option<String> {
        let (narrator, side) = (self.narrator, self.narrator.cast[officer].side);
        let cut = self.journal.events_between(event.minute - Minutes::DAY, event.minute + Minutes::DAY).iter().filter(|other| {
            matches!(other.what, What::Supply { officer, state: SupplyNews::LineCut } if narrator.cast[officer].side == side)
                && self.date(other.minute) == self.date(event.minute)
        });
        let names: Vec<_> = cut.clone().filter_map(|other| Some(narrator.name(other.what.officer()?))).collect();
        (cut.clone().next()?.id == event.id)
            .then(|| format!("no convoy could get past the enemy to {}", words::list(&names)))
    }
}
