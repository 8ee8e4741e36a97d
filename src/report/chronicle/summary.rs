//! A campaign in a few sentences: the whole of it to begin with, and how the beaten side stood at the end.

use super::historian::Historian;
use crate::{
    journal::{event::Ending, intention::Intention},
    report::{
        factors::distance,
        story::{Episode, Kind, Outcome},
        words::{capital, list, roughly, spelt},
    },
    rules::{Minutes, measure::least},
    scenario::cast::{CommandId, SideId},
};

impl Historian<'_> {
    pub(super) fn in_brief(&mut self) {
        let (reader, narrator) = (self.reader, self.narrator);
        let Some(outcome) = self.recording.outcome.as_ref().filter(|_| narrator.setting.scenario.is_campaign()) else {
            return;
        };
        let [first, second] = SideId::BOTH.map(|side| {
            let chiefs: Vec<_> = reader.cast.armies(side).map(|army| reader.name(reader.cast[army].officer)).collect();
            format!("{}, under {}, meant to {}", narrator.side(side), list(&chiefs), reader.aim(side))
        });
        let days = match self.journal.until.whole().div_ceil(Minutes::DAY.whole()) {
            ..2 => "a day".into(),
            days => format!("{} days", spelt(days as usize)),
        };
        let great = self.great_events();
        let has_won = |side| great.iter().any(|each| each.kind == Kind::Battle && each.gain_for(side) > 0.0);
        let result = match reader.winner() {
            Some(side) if has_won(side.enemy()) && !has_won(side) => {
                format!("Yet after {days} the campaign went to {}.", narrator.side(side))
            }
            Some(side) => format!("After {days} the campaign was won for {}.", narrator.side(side)),
            None => format!("After {days} neither side had won."),
        };
        let aims = format!("{}; {second}.", capital(&first));
        let bloodiest = least(great.iter().filter(|each| each.kind == Kind::Battle), |battle| -battle.weight);
        let toll = bloodiest.map(|battle| {
            let [men, lost] = [battle.arms.map(|arms| arms.men), battle.lost].map(|pair| roughly(pair.iter().sum()));
            let there = if great.len() > 1 { format!("in {}", reader.battle_name(battle)) } else { "there".into() };
            format!("Of the {men} men who fought {there}, {lost} were lost.")
        });
        let told =
            [Some(aims), self.turns_of_fortune(&great), toll, Some(result), Some(format!("{}.", outcome.reason))];
        self.text(told.into_iter().flatten());
    }

    /// "Blücher was beaten at Ligny on 16 June; then …".
    fn turns_of_fortune(&self, great: &[&Episode]) -> Option<String> {
        let turn = |episode: &&Episode| {
            let ([he, enemy], place) = (self.reader.at_the_close(episode), self.narrator.landmark(episode.at));
            let deed = match (episode.kind, episode.outcome) {
                (Kind::Surrender, _) => format!("{he} surrendered"),
                (_, Outcome::Won) => format!("{he} defeated {enemy}"),
                _ => format!("{he} and {enemy} fought a drawn battle"),
            };
            format!("{deed} at {place} on {}", self.date(episode.to))
        };
        let turns: Vec<_> = great.iter().map(turn).collect();
        (!turns.is_empty()).then(|| capital(&turns.join("; then ")) + ".")
    }

    /// What each army of the beaten side had left, how far it was from what mattered, and what it was about.
    pub(super) fn at_the_end(&self) -> Vec<String> {
        let (reader, narrator, end) = (self.reader, self.narrator, self.journal.until);
        let Some(winner) = reader.winner().filter(|_| narrator.setting.scenario.is_campaign()) else {
            return Vec::new();
        };
        let prize = match reader.ending() {
            Some(Ending::Taken | Ending::Reached) => reader.objective(winner),
            _ => reader.objective(winner.enemy()),
        };
        let has_signed = matches!(reader.ending(), Some(Ending::Armistice { .. }));
        let stood = |army: CommandId| {
            let (units, he) = (reader.units_under(army), reader.holder(army, end));
            let (at, state) = (reader.main_body(&units, end)?, reader.state(&units, end));
            let (place, goal) = (narrator.landmark(at), narrator.landmark(prize));
            let far =
                if place == goal { String::new() } else { format!(", {} from {goal}", distance(at.distance(prize))) };
            let has_a_purpose = reader.cast.armies(winner.enemy()).next() == Some(army) && !has_signed;
            let meant = reader.intention(he, end).filter(|_| has_a_purpose).map_or_else(String::new, |intention| {
                format!(", and meant to {}", narrator.aim(&Intention { hour: None, ..intention.clone() }, end))
            });
            let [men, began] = [state.men, state.began].map(roughly);
            Some(capital(&format!(
                "{} then stood near {place}{far}, with {men} of his {began} men{meant}.",
                reader.name(he)
            )))
        };
        let against = roughly(reader.arms_at(&reader.units_of(winner), end).men);
        let against = format!("{} still had {against} in the ranks.", capital(narrator.side(winner)));
        reader.cast.armies(winner.enemy()).filter_map(stood).chain([against]).collect()
    }
}
