//! Hours, fates and lesser events in the past tense, and the dice for the margin.

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        event::{BridgeWork, Fate, Misdeed, SupplyNews, TownFate},
        question::{Choice, Question},
    },
    report::{
        Tense,
        paper::Passage,
        weight::Weight,
        words::{self, capital, roughly, span},
    },
    rules::{Minutes, decision::Verdict},
    scenario::{cast::OfficerId, format::Kind},
};

/// Metres from a town, within which troops are those who took it.
const IN_THE_TOWN: f32 = 3000.0;

/// The verbs of a factor, as the inspector has them and as a history does.
const VERBS: [(&str, &str); 28] = [
    ("is", "was"),
    ("are", "were"),
    ("has", "had"),
    ("have", "had"),
    ("can", "could"),
    ("rests", "rested"),
    ("leads", "led"),
    ("keeps", "kept"),
    ("puts", "put"),
    ("opens", "opened"),
    ("strikes", "struck"),
    ("takes", "took"),
    ("gives", "gave"),
    ("stands", "stood"),
    ("stand", "stood"),
    ("covers", "covered"),
    ("uncovers", "uncovered"),
    ("bear", "bore"),
    ("lies", "lay"),
    ("lie", "lay"),
    ("goes", "went"),
    ("sees", "saw"),
    ("look", "looked"),
    ("looks", "looked"),
    ("must", "had to"),
    ("means", "meant"),
    ("expects", "expected"),
    ("dwells", "dwelt"),
];

pub(super) fn in_the_past(factor: &str) -> String {
    factor
        .split(' ')
        .map(|word| VERBS.iter().find(|(present, _)| *present == word).map_or(word, |(_, past)| past))
        .collect::<Vec<_>>()
        .join(" ")
}

impl Historian<'_> {
    pub(super) fn date(&self, time: Minutes) -> String {
        self.recording.setting.scenario.starts.after(time).format("%-d %B").to_string()
    }

    /// "at 13:20", with the day if it is not the first.
    pub(super) fn hour(&self, time: Minutes) -> String {
        let (setting, clock) = (self.narrator.setting, self.narrator.clock(time));
        match setting.kind() {
            Kind::Skirmish if time < Minutes::new(1) => "within the first minute".into(),
            Kind::Skirmish => format!("after {}", span(Minutes::new(time.whole()))),
            Kind::Campaign => format!("on {}", self.date(time)),
            _ if self.date(time) == self.date(Minutes::ZERO) => format!("at {clock}"),
            _ => format!("at {clock} on {}", self.date(time)),
        }
    }

    /// Worded to follow his name.
    pub(super) fn fate(&self, fate: Fate, event: &Event) -> String {
        let (place, kind) = (self.narrator.landmark(event.at), self.narrator.setting.kind());
        match fate {
            Fate::Wounded { .. } | Fate::CarriedOff if !kind.on_land() => "was wounded".into(),
            Fate::Fled if !kind.on_land() => "ran".into(),
            Fate::Wounded { .. } => format!("was wounded near {place}, but stayed in the saddle"),
            Fate::CarriedOff => format!("was carried from the field near {place}, badly wounded"),
            Fate::Killed => format!("was killed near {place}"),
            Fate::Captured => format!("was taken prisoner near {place}"),
            Fate::Fled => "lost his head, and rode for the rear".into(),
            Fate::Dismissed => "was dismissed".into(),
            Fate::WentOver => "went over to the enemy".into(),
        }
    }

    /// What a history should mention, though it is no episode, worded to follow its hour.
    pub(super) fn by_the_way(&self, event: &Event) -> Option<String> {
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
            What::Town { side, fortune: TownFate::Taken }
                if self.reader.objectives().any(|at| narrator.landmark(at) == place) =>
            {
                let mut there = self.reader.units_of(*side);
                there.retain(|&unit| {
                    self.reader
                        .present(unit, event.minute)
                        .is_some_and(|state| state.at.point().distance(event.at) < IN_THE_TOWN)
                });
                let taker = self.reader.leader(&self.reader.by_men(&there), event.minute);
                let taker =
                    taker.map(|post| format!("{}'s men", narrator.name(self.reader.holder(post, event.minute))));
                format!("{place} fell to {}", taker.as_deref().unwrap_or(narrator.side(*side)))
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

    /// The ratings and the dice behind a decision.
    pub(super) fn margin(&self, decision: &Event) -> Option<Passage> {
        let throw = |roll: &Event| {
            let What::Roll { question, choice, test, dice, verdict, .. } = &roll.what else { return None };
            let answer = match verdict {
                Verdict::Yes => "yes",
                Verdict::Dither => "he dithered",
                Verdict::No => "no",
            };
            Some(format!(
                "To {}: {}; threw {}, so {answer}.",
                self.narrator.choice(*question, *choice),
                words::test(test),
                dice.total()
            ))
        };
        let throws: Vec<_> = self.journal.effects_of(decision.cause?, decision.minute).filter_map(throw).collect();
        let he = self.narrator.name(decision.what.officer()?);
        (!throws.is_empty()).then(|| Passage::Margin(format!("{}'s dice. {}", capital(he), throws.join(" "))))
    }
}
