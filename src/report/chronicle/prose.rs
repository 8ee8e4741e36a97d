//! Hours and fates in the past tense, and the dice for the margin.

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        event::{Decider, Fate},
        question::Choice,
    },
    report::{
        paper::Passage,
        words::{self, capital, span},
    },
    rules::{Minutes, decision::Verdict},
    scenario::format::Kind,
};

impl Historian<'_> {
    pub(super) fn date(&self, time: Minutes) -> String {
        self.narrator.long_date(time)
    }

    pub(super) fn part_of_the_day(&self, time: Minutes) -> &'static str {
        match self.narrator.setting.time_of_day(time).whole() / 60 {
            ..12 => "morning",
            12..18 => "afternoon",
            _ => "evening",
        }
    }

    pub(super) fn part_and_day(&self, time: Minutes) -> String {
        format!("the {} of {}", self.part_of_the_day(time), self.date(time))
    }

    /// "at 13:20", with the day if that has changed. Between its battles a campaign has no hours.
    pub(super) fn hour(&self, time: Minutes) -> String {
        let (setting, clock) = (self.narrator.setting, self.narrator.hour(time));
        match setting.kind() {
            Kind::Skirmish if time < Minutes::new(1) => "within the first minute".into(),
            Kind::Skirmish => format!("after {}", span(Minutes::new(time.whole()))),
            Kind::Campaign if self.battle_began.is_none() => {
                format!("on {}", self.part_and_day(time))
            }
            _ if self.date(time) == self.date(self.dated.replace(time)) => format!("at {clock}"),
            _ => format!("at {clock} on {}", self.date(time)),
        }
    }

    /// The same, for a reader who has just been given another. Empty if that will do for both.
    pub(super) fn hour_after(&self, last: Option<Minutes>, time: Minutes) -> String {
        let has_hours = self.narrator.setting.kind() != Kind::Campaign || self.battle_began.is_some();
        let is_at_once = |last: Minutes| match has_hours {
            true => (self.date(last), self.narrator.hour(last)) == (self.date(time), self.narrator.hour(time)),
            false => self.part_and_day(last) == self.part_and_day(time),
        };
        match last {
            Some(last) if is_at_once(last) && has_hours => {
                self.vary("same hour", ["at about the same time", ""]).into()
            }
            Some(last) if is_at_once(last) => String::new(),
            Some(last) if self.date(last) == self.date(time) && !has_hours => {
                format!("that {}", self.part_of_the_day(time))
            }
            Some(last) if self.date(last + Minutes::DAY) == self.date(time) && !has_hours => {
                self.vary("next day", [format!("next {}", self.part_of_the_day(time)), self.hour(time)])
            }
            Some(_) if !has_hours => format!("on {}", self.date(time)),
            _ => self.hour(time),
        }
    }

    /// Worded to follow his name.
    pub(super) fn fate(&self, fate: Fate, event: &Event) -> String {
        let (place, kind) = (self.narrator.landmark(event.at), self.narrator.setting.kind());
        match fate {
            Fate::Wounded { .. } | Fate::CarriedOff if !kind.on_land() => "was wounded".into(),
            Fate::Fled if !kind.on_land() => "ran".into(),
            Fate::Wounded { .. } => format!("was wounded near {place}, but stayed in the saddle"),
            Fate::CarriedOff => format!("was badly wounded near {place}, and carried from the field"),
            Fate::Killed => format!("was killed near {place}"),
            Fate::Captured => format!("was taken prisoner near {place}"),
            Fate::Fled => "lost his head, and rode for the rear".into(),
            Fate::Dismissed
                if self.journal.causes(event.cause).take(1).any(|it| matches!(it.what, What::BattleOver(_))) =>
            {
                "was dismissed after a defeat".into()
            }
            Fate::Dismissed => "was dismissed".into(),
            Fate::WentOver => "went over to the enemy".into(),
        }
    }

    /// The throw by which a commander said no to a course, if he did.
    pub(super) fn refusal(&self, decision: &Event, refused: Choice) -> Option<Passage> {
        let he = self.narrator.name(decision.what.officer()?);
        self.journal.effects_of(decision.cause?, decision.minute).find_map(|roll| match &roll.what {
            What::Roll { question, choice, test, dice, verdict: Verdict::No, .. } if *choice == refused => {
                let (course, rating) =
                    (self.narrator.choice(*question, refused), format!("{} {}", test.skill, test.rating));
                let when = match self.battle_began {
                    Some(_) => format!("at {}", self.narrator.hour(roll.minute)),
                    None => format!("on {}", self.date(roll.minute)),
                };
                Some(Passage::Margin(match test.level() {
                    ..=2 => {
                        format!(
                            "The dice {when}: so much was against it that no throw would let {he} ({rating}) {course}."
                        )
                    }
                    level => format!(
                        "The dice {when}: to {course}, {he} ({rating}) needed under {level}, and threw {}.",
                        dice.total()
                    ),
                }))
            }
            _ => None,
        })
    }

    /// The ratings and the dice behind a decision.
    pub(super) fn margin(&self, decision: &Event) -> Option<Passage> {
        let What::Decision { choice: taken, by: Decider::Dice, .. } = decision.what else { return None };
        let throw = |roll: &Event| {
            let What::Roll { question, choice, test, dice, verdict, .. } = &roll.what else { return None };
            let answer = match verdict {
                Verdict::Yes => "yes",
                Verdict::Dither => "he dithered",
                // A man who has refused every course is left with one of them.
                Verdict::No if *choice == taken => "he hesitated, but found nothing better",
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
        let is_the_first = !self.blocks.iter().any(|block| matches!(block, Passage::Margin(_)));
        let key =
            if is_the_first { " (Two dice must come under his rating, with what counts for and against.)" } else { "" };
        (!throws.is_empty()).then(|| Passage::Margin(format!("{}'s dice. {}{key}", capital(he), throws.join(" "))))
    }
}
