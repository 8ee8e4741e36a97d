//! An attack in a historian's words, which are not the same from one to the next.

use super::historian::Historian;
use crate::report::{
    Tense,
    story::{Episode, Kind, Outcome},
    words::{capital, roughly},
};

/// "120 men".
pub fn men(number: u32) -> String {
    match number {
        0 => "no men".into(),
        1 => "one man".into(),
        _ => format!("{} men", roughly(number)),
    }
}

/// The attackers' loss, and the defenders' to follow it.
pub fn losses(attack: &Episode) -> (String, String) {
    let theirs = attack.theirs(attack.lost);
    (men(attack.own(attack.lost)), if theirs == 0 { "none".into() } else { roughly(theirs) })
}

impl Historian<'_> {
    /// Worded to follow its hour.
    pub(super) fn setting_out(&self, episode: &Episode) -> String {
        let reader = self.reader;
        if !episode.is_an_attack() {
            return self.lower(episode, reader.opening_line(episode, Tense::Past));
        }
        let (he, enemy, there) = (reader.name(episode.officer), reader.enemy_in(episode), reader.whereabouts(episode));
        let force = reader.force(episode.own(episode.arms));
        let is_his_last =
            |other: &&Episode| other.is_an_attack() && other.officer == episode.officer && other.to <= episode.from;
        if self.story.all().find(is_his_last).is_some() {
            let again = self.vary("again", ["came on again", "made another effort"]);
            return format!("{he} {again}, with {force} against {enemy} {there}.");
        }
        self.vary(
            "attack",
            [
                format!("{he} sent {force} against {enemy} {there}."),
                format!("{he} fell on {enemy} {there}, with {force}."),
                format!("{he} launched {force} at {enemy} {there}."),
            ],
        )
    }

    /// How one that has been told at length came out. Its place has been named already.
    pub(super) fn issue(&self, attack: &Episode) -> String {
        let ([he, enemy], (own, theirs)) = (self.reader.at_the_close(attack), losses(attack));
        let by = capital(&self.hour(attack.to).replacen("at ", "by ", 1));
        match attack.outcome {
            // Horse hold no ground, and all that is known of a charge is the harm that it did.
            Outcome::Won if attack.kind == Kind::Charge => {
                format!("{by} the charge was over. {} had lost {own}, and {enemy} {theirs}.", capital(&he))
            }
            Outcome::Won => self.vary(
                "carried",
                [
                    format!("{by} {he} had driven {enemy} back. He had lost {own}, and {enemy} {theirs}."),
                    format!("{by} the ground was won. It had cost {he} {own}, and {enemy} {theirs}."),
                ],
            ),
            Outcome::Lost => self.vary(
                "repulsed",
                [
                    format!("{by} the attack had spent itself, and {enemy} still held. {} had lost {own}, and the defence {theirs}.", capital(&he)),
                    format!("{by} {he} had been thrown back, the poorer by {own}; {enemy} had lost {theirs}."),
                ],
            ),
            _ => self.vary(
                "undecided",
                [
                    format!("{by} the two had fought to a standstill, {he} with {own} lost and {enemy} with {theirs}."),
                    format!("{by} it had died down, with neither side master. {} had lost {own}, and {enemy} {theirs}.", capital(&he)),
                ],
            ),
        }
    }

    /// A lesser one in a single sentence, to follow its hour. Nothing if either of its leaders fell in it.
    pub(super) fn in_passing(&self, attack: &Episode) -> Option<String> {
        let (reader, (own, theirs)) = (self.reader, losses(attack));
        if !attack.is_an_attack() || attack.fell.contains(&true) {
            return None;
        }
        let (he, enemy, there) = (reader.name(attack.officer), reader.enemy_in(attack), reader.whereabouts(attack));
        let number = roughly(attack.own(attack.arms).men);
        let opening = match attack.kind {
            Kind::Charge => format!("{he} charged {enemy} {there} with {number} horse"),
            _ => {
                format!(
                    "{he} {} {enemy} {there} with {number} men",
                    self.vary("tried", ["attacked", "went in against"])
                )
            }
        };
        let (won, lost) = (["drove him off", "carried the ground"], ["was thrown back", "could not shift him"]);
        let issue = match attack.outcome {
            Outcome::Won if attack.kind == Kind::Charge => {
                self.vary("charged", ["gave better than he got", "had the better of the exchange"])
            }
            Outcome::Won => self.vary("won", won),
            Outcome::Lost => self.vary("lost", lost),
            _ => "neither could master the other",
        };
        Some(self.vary(
            "cost",
            [
                format!("{opening}, and {issue}; the attack cost {own}, and the defence {theirs}."),
                format!("{opening}, and {issue}. {} lost {own} to {enemy}'s {theirs}.", capital(he)),
            ],
        ))
    }
}
