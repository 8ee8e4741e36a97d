//! One plain sentence for each event.

use super::{
    narrator::{Narrator, Tense},
    words::capital,
};
use crate::{
    journal::{Event, What, event::Ending},
    scenario::{
        cast::SideId,
        format::{Aim, Kind},
    },
};

impl Narrator<'_> {
    pub fn sentence(&self, event: &Event) -> String {
        format!("{}.", capital(&self.say(&self.clause(event))))
    }

    pub fn ending(&self, winner: Option<SideId>, ending: Ending) -> String {
        if ending == Ending::Tabletop {
            return "The battle was fought out on the table".into();
        }
        if let Ending::Escaped { officer } = ending {
            return format!("{} drew off, and got clear with nothing settled", capital(self.name(officer)));
        }
        let Some(winner) = winner else { return "Time ran out with neither side the better".into() };
        let (victor, loser, aim) =
            (self.side(winner), self.side(winner.enemy()), &self.setting.scenario.sides[winner.index()].aim);
        let goal = self.place(self.setting.locate(aim.place()));
        let (kind, army) = (self.setting.kind(), ["army", "army", "men", "fleet"][self.setting.kind() as usize]);
        match ending {
            Ending::Retreated { officer } if kind == Kind::Naval => {
                format!("{} broke off the action and ran", capital(self.name(officer)))
            }
            Ending::Retreated { officer } if kind == Kind::Skirmish => {
                format!("{} called off his men", capital(self.name(officer)))
            }
            Ending::Collapsed if kind == Kind::Naval => format!("The fleet of {loser} had no ship left in the line"),
            Ending::Retreated { officer } if kind == Kind::Campaign => {
                format!("{} had been driven back the way that he had come", capital(self.name(officer)))
            }
            Ending::Retreated { officer } => format!("{} gave up the field and retreated", capital(self.name(officer))),
            Ending::Collapsed => format!("The {army} of {loser} broke and fled"),
            Ending::Armistice { officer } => {
                format!("{} asked for terms, and signed an armistice", capital(self.name(officer)))
            }
            Ending::Ruined if kind == Kind::Naval => {
                format!("The fleet of {loser} had lost too many ships to keep the sea")
            }
            Ending::Ruined => format!("The army of {loser} was too far gone to keep the field"),
            Ending::Taken => format!("The army of {victor} took {goal} and held it"),
            Ending::Reached => format!("The {army} of {victor} got through to {goal}"),
            Ending::AimMet if matches!(aim, Aim::Bar(_)) => {
                format!("Time ran out with the road to {goal} still barred")
            }
            Ending::AimMet => format!("Time ran out with {goal} in the hands of {victor}"),
            Ending::Exhaustion | Ending::Tabletop | Ending::Escaped { .. } => {
                format!("Time ran out with the {army} of {loser} the more spent")
            }
        }
    }

    /// What is told only in one kind of game, or in its own words there.
    pub(super) fn own_clause(&self, event: &Event, tense: Tense) -> Option<String> {
        match (&event.what, self.setting.kind()) {
            (What::Politics(affair), _) => Some(self.affair(affair, tense)),
            (_, Kind::Skirmish) => self.street_clause(event, tense),
            (_, Kind::Naval) => self.sea_clause(event, tense),
            _ => None,
        }
    }

    /// The match names every kind of event, so that a new one cannot go without words.
    fn clause(&self, event: &Event) -> String {
        if let Some(clause) = self.own_clause(event, Tense::Present) {
            return clause;
        }
        let he = event.what.officer().map_or("", |officer| self.name(officer));
        match &event.what {
            What::Intervention(intervention) => self.intervention(intervention),
            What::Start => format!("{} begins", self.setting.scenario.title),
            What::Dawn => format!("dawn, {}", self.day(event.minute)),
            What::Dusk => "night falls".into(),
            What::FirstShots { .. } => format!("firing begins {}", self.at(event.at)),
            What::End { winner, ending } => {
                let verdict = winner.map_or("a draw".into(), |side| format!("victory for {}", self.side(side)));
                format!("{}: {verdict}", self.ending(*winner, *ending))
            }
            What::Weighs { .. }
            | What::Roll { .. }
            | What::Council { .. }
            | What::Decision { .. }
            | What::Intention { .. }
            | What::Phase { .. }
            | What::Plan { .. }
            | What::Step { .. }
            | What::Tactic { .. } => self.decision_clause(event, he),
            What::OrderSent { .. }
            | What::OrderRead { .. }
            | What::OrderLost { .. }
            | What::Report { .. }
            | What::Writes { .. }
            | What::ReportLost { .. }
            | What::RidesOver { .. } => self.letter_clause(event, he),
            What::Sighted { .. }
            | What::HearsGuns { .. }
            | What::Arrives { .. }
            | What::OffDay { .. }
            | What::Repulsed { .. }
            | What::Carries { .. }
            | What::SpringsAmbush { .. }
            | What::Falls { .. }
            | What::Succeeds { .. } => self.officer_clause(event, he),
            What::Reaction { .. } | What::MoraleLoss { .. } | What::Melee { .. } | What::UnitLost { .. } => {
                self.troops_clause(event)
            }
            What::Weather { .. }
            | What::Fog { .. }
            | What::Marched { .. }
            | What::Supply { .. }
            | What::Hearsay { .. }
            | What::Bridge { .. }
            | What::Intercepts { .. } => self.march_clause(event, he),
            What::Tempted { .. } | What::Misconduct { .. } | What::Feud { .. } | What::Recovers { .. } => {
                self.conduct_clause(event, he)
            }
            What::Town { .. }
            | What::Summons { .. }
            | What::Storm { .. }
            | What::Capitulates { .. }
            | What::BattleJoined
            | What::BattleOver(_) => self.siege_or_battle_clause(event, he),
            // These have their words from `own_clause`.
            What::Figure { .. } | What::Shouts { .. } | What::Ship { .. } | What::Wind { .. } | What::Politics(_) => {
                String::new()
            }
        }
    }
}
