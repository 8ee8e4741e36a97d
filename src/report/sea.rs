//! The words for a fight under sail.

use super::narrator::{Narrator, Tense};
use crate::{
    journal::{
        Event, What,
        event::{Fate, Mishap},
        mission::Task,
        question::{Choice, Question},
        sea::ShipEvent,
    },
    rules::{Point, Rulebook, measure::angle, orders::Reading},
};

/// "west-south-west, 15 knots".
pub fn wind(wind: Point) -> String {
    const POINTS: [&str; 16] = [
        "north",
        "north-north-east",
        "north-east",
        "east-north-east",
        "east",
        "east-south-east",
        "south-east",
        "south-south-east",
        "south",
        "south-south-west",
        "south-west",
        "west-south-west",
        "west",
        "west-north-west",
        "north-west",
        "north-north-west",
    ];
    format!("{}, {:.0} knots", POINTS[((angle(wind, Point::Y) + 360.0) / 22.5).round() as usize % 16], wind.length())
}

pub fn point_of_sail(rules: &Rulebook, wind: Point, heading: Point) -> String {
    let off = angle(wind, heading);
    let tack = if off > 0.0 { "starboard" } else { "larboard" };
    match off.abs() - rules.sea.close_hauled {
        ..-3.0 => "in stays, head to wind".into(),
        ..12.0 => format!("close-hauled on the {tack} tack"),
        ..85.0 => format!("reaching on the {tack} tack"),
        _ => "running before the wind".into(),
    }
}

/// Worded to follow "he is to".
pub fn signal(task: Task) -> &'static str {
    match task {
        Task::Attack => "engage the enemy closely",
        Task::BreakThrough => "break the enemy's line",
        Task::Pursue => "chase",
        Task::Pin | Task::Bombard | Task::LendGuns | Task::Advance => "engage in line of battle",
        Task::March => "make sail in line",
        Task::Withdraw => "run for port",
        Task::Rearguard => "haul off and repair",
        Task::Hold | Task::Reserve | Task::Scout | Task::Ambush => "keep the line under easy sail",
    }
}

impl Narrator<'_> {
    pub(super) fn sea_clause(&self, event: &Event, tense: Tense) -> Option<String> {
        let (t, ship) = (|present, past| tense.of(present, past), |id| self.unit(id));
        let (he, she) = (
            event.what.officer().map_or("", |officer| self.name(officer)),
            event.what.unit().map_or_else(String::new, ship),
        );
        let his_ship =
            || event.what.officer().and_then(|officer| self.cast.unit_of(officer)).map_or_else(String::new, ship);
        Some(match event.what {
            What::Wind { wind: now } => format!("the wind {} {}", t("is", "was"), wind(now)),
            What::FirstShots { .. } => format!("{she} {} fire", t("opens", "opened")),
            What::Sighted { men, .. } => format!("{he} {} {men} sail of the enemy's line", t("counts", "counted")),
            What::OrderSent { .. } | What::OrderRead { .. } | What::OrderLost { .. } => {
                self.signal_clause(event, he, tense)?
            }
            What::Decision { question: Question::Tack, choice, .. } => format!(
                "{} {}",
                his_ship(),
                if choice == Choice::Yes {
                    t("goes about", "went about")
                } else {
                    t("misses stays, and must wear", "missed stays, and had to wear")
                }
            ),
            What::Decision { question: Question::Strike, choice: Choice::Yes, .. } => {
                format!("{he} {} not give up {}", t("will", "would"), his_ship())
            }
            What::Falls { fate, .. } => format!(
                "{he} {}",
                match fate {
                    Fate::Wounded { .. } => t("is wounded, but keeps the deck", "was wounded, but kept the deck"),
                    Fate::CarriedOff => t("is carried below, badly wounded", "was carried below, badly wounded"),
                    Fate::Killed => t("is killed on his quarterdeck", "was killed on his quarterdeck"),
                    Fate::Captured => t("gives up his sword", "gave up his sword"),
                    _ => return None,
                }
            ),
            What::Reaction { passed, .. } => format!(
                "the boarders of {she} {}",
                if passed { t("go over the side", "went over the side") } else { t("hang back", "hung back") }
            ),
            What::Ship { hap, .. } => self.ship_clause(hap, &she, event.at, tense),
            _ => return None,
        })
    }

    fn signal_clause(&self, event: &Event, he: &str, tense: Tense) -> Option<String> {
        let t = |present, past| tense.of(present, past);
        Some(match event.what {
            What::OrderSent { to, mission, repeated, forged: false, .. } => format!(
                "{he} {}{} {} to {}",
                if repeated { "again " } else { "" },
                t("signals", "signalled"),
                self.name(to),
                signal(mission.task)
            ),
            What::OrderRead { from, reading: Reading::Mistake, understood: Some(mistake), .. } => format!(
                "{he} {} {}'s signal for the one to {}",
                t("takes", "took"),
                self.name(from),
                signal(mistake.task)
            ),
            What::OrderRead { from, reading: Reading::Clarify, .. } => {
                format!("{he} {} make out {}'s signal", t("cannot", "could not"), self.name(from))
            }
            What::OrderRead { from, reading: Reading::Ignore, .. } => {
                format!("{he} {} no notice of {}'s signal", t("takes", "took"), self.name(from))
            }
            What::OrderLost { to, mishap: Mishap::Unseen | Mishap::Astray, .. } => {
                format!("{he}'s signal to {} {} lost in the smoke and the distance", self.name(to), t("is", "was"))
            }
            _ => return None,
        })
    }

    fn ship_clause(&self, hap: ShipEvent, she: &str, at: Point, tense: Tense) -> String {
        let (t, ship) = (|present, past| tense.of(present, past), |id| self.unit(id));
        match hap {
            ShipEvent::Rakes { foe, stern } => {
                format!("{she} {} {} from {}", t("rakes", "raked"), ship(foe), if stern { "astern" } else { "ahead" })
            }
            ShipEvent::BreaksLine { astern_of } => {
                format!("{she} {} the line astern of {}", t("cuts", "cut"), ship(astern_of))
            }
            ShipEvent::Dismasted => format!("{she} {} dismasted", t("is", "was")),
            ShipEvent::Boards { foe, won: true, .. } => {
                format!("{she} {} {} by boarding", t("carries", "carried"), ship(foe))
            }
            ShipEvent::Boards { foe, .. } => {
                format!("{} {} off the boarders of {she}", ship(foe), t("beats", "beat"))
            }
            ShipEvent::Strikes { to } => format!("{she} {} her colours to {}", t("strikes", "struck"), ship(to)),
            ShipEvent::Taken { by } => format!("{} {} possession of {she}", ship(by), t("takes", "took")),
            ShipEvent::Aground => format!("{she} {} aground {}", t("drives", "drove"), self.at(at)),
            ShipEvent::MakesPort => format!("{she} {} safety", t("reaches", "reached")),
            ShipEvent::LosesCaptain { captain } => {
                // A nameless officer is called after his ship already.
                let name = self.name(captain);
                let deck =
                    if name.ends_with(she) { "her quarterdeck".into() } else { format!("the quarterdeck of {she}") };
                format!("{name} {} on {deck}", t("falls", "fell"))
            }
            ShipEvent::Repeats => format!("{she} {} the signal", t("repeats", "repeated")),
        }
    }
}
