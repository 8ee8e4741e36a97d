//! A campaign in a few sentences: the whole of it to begin with, and how the beaten side stood at the end.

use super::{course::Course, historian::Historian};
use crate::{
    journal::{
        Event, What,
        event::{Ending, Fate},
    },
    report::{
        factors::distance,
        story::{Episode, Kind, Outcome},
        words::{capital, list, roughly, spelt},
    },
    rules::Minutes,
    scenario::cast::{CommandId, SideId},
};

impl<'a> Historian<'a> {
    pub(super) fn in_brief(&mut self) {
        let (reader, narrator) = (self.reader, self.narrator);
        if !reader.is_over() || !narrator.setting.scenario.is_campaign() {
            return;
        }
        let [first, second] = SideId::BOTH.map(|side| {
            let chiefs: Vec<_> = reader.cast.armies(side).map(|army| reader.name(reader.cast[army].officer)).collect();
            format!("{}, under {}, meant to {}", narrator.side(side), list(&chiefs), reader.aim(side))
        });
        let days = match self.journal.until.whole().div_ceil(Minutes::DAY.whole()) {
            ..2 => "a day".into(),
            days => format!("{} days", spelt(days as usize)),
        };
        let great = self.great_events();
        let has_won =
            |side| great.iter().any(|each| (each.kind, each.outcome, each.side) == (Kind::Battle, Outcome::Won, side));
        let result = match reader.winner() {
            Some(side) if has_won(side.enemy()) && !has_won(side) => {
                format!("Yet after {days} the campaign went to {}.", narrator.side(side))
            }
            Some(side) => format!("After {days} the campaign was won for {}.", narrator.side(side)),
            None => format!("After {days} neither side had won."),
        };
        let is_one_prize = reader.objective(SideId(0)) == reader.objective(SideId(1));
        let prize = format!(" {}", narrator.landmark(reader.objective(SideId(0))));
        let second =
            second.strip_suffix(&prize).filter(|_| is_one_prize).map_or(second.clone(), |rest| format!("{rest} it"));
        let aims = format!("{}; {second}.", capital(&first));
        let told = [Some(aims), self.turns_of_fortune(&great), self.chiefs_lost(), Some(result)];
        self.text(told.into_iter().flatten());
    }

    /// Those who began it in command of an army, and did not end it so.
    fn chiefs_lost(&self) -> Option<String> {
        let reader = self.reader;
        let fall = |event: &Event| match event.what {
            What::Falls { fate: Fate::Wounded { .. }, .. } => None,
            What::Falls { officer, fate }
                if reader.armies().any(|army| reader.cast[army].officer == officer)
                    && !self.has_capitulated(officer, event.minute) =>
            {
                Some(format!("on {} {} {}", self.date(event.minute), reader.name(officer), self.fate(fate, event)))
            }
            _ => None,
        };
        let falls: Vec<_> = self.journal.events.iter().filter_map(fall).collect();
        (!falls.is_empty()).then(|| capital(&falls.join("; ")) + ".")
    }

    /// "Blücher was beaten at Ligny on 16 June; then …".
    fn turns_of_fortune(&self, great: &[&'a Episode]) -> Option<String> {
        let mut last_beaten = None;
        let mut last_victor = None;
        let turn = |episode: &&'a Episode| {
            let (place, date) = (self.narrator.landmark(episode.at), self.date(episode.to));
            let Some(course) = Course::of(self.reader, episode) else {
                return format!("{} surrendered at {place} on {date}", self.reader.name(episode.officer));
            };
            let [he, enemy] = [episode.side, episode.side.enemy()].map(|side| course.chief(side, episode.from));
            // Nothing is credited to a man who fell on the way.
            let his_army = if course.chief(episode.side, episode.to) == he { "" } else { "'s army" };
            if episode.outcome != Outcome::Won {
                (last_victor, last_beaten) = (None, None);
                return format!("{he} and {enemy} fought a drawn battle at {place} on {date}");
            }
            if (last_victor, last_beaten) == (Some(he), Some(enemy)) {
                return format!("again at {place} on {date}");
            }
            if last_victor == Some(he) && self.reader.ally_in(episode).is_none() && his_army.is_empty() {
                last_beaten = Some(enemy);
                return format!("he beat {enemy} at {place} on {date}");
            }
            let but = if last_victor == Some(enemy) { "in his turn " } else { "" };
            (last_victor, last_beaten) = (Some(he), Some(enemy));
            let help = self.reader.ally_in(episode).map_or_else(String::new, |ally| format!(", with {ally}'s help,"));
            format!("{he}{his_army}{help} {but}defeated {enemy} at {place} on {date}")
        };
        let turns: Vec<_> = great.iter().map(turn).collect();
        (!turns.is_empty()).then(|| capital(&turns.join("; then ").replace("; then again", ", and again")) + ".")
    }

    /// What each army of the beaten side had left, and how far it was from what mattered.
    pub(super) fn at_the_end(&self) -> Vec<String> {
        let (reader, narrator, end) = (self.reader, self.narrator, self.journal.until);
        let Some(winner) = reader.winner().filter(|_| narrator.setting.scenario.is_campaign()) else {
            return Vec::new();
        };
        let prize = match reader.ending() {
            Some(Ending::Taken | Ending::Reached) => reader.objective(winner),
            _ => reader.objective(winner.enemy()),
        };
        let stood = |army: CommandId| {
            let (units, he) = (reader.units_under(army), reader.holder(army, end));
            let (at, state) = (reader.main_body(&units, end)?, reader.state(&units, end));
            let (place, goal) = (narrator.landmark(at), narrator.landmark(prize));
            let far =
                if place == goal { String::new() } else { format!(", {} from {goal}", distance(at.distance(prize))) };
            let men = roughly(state.men);
            Some(capital(&format!("{} then stood near {place}{far}, with {men} men.", reader.name(he))))
        };
        let against = roughly(reader.arms_at(&reader.units_of(winner), end).men);
        let against = format!("{} still had {against} in the ranks.", capital(narrator.side(winner)));
        reader.cast.armies(winner.enemy()).filter_map(stood).take(1).chain([against]).collect()
    }
}
