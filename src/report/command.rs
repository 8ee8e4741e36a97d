//! The words for what officers decide, send, hear and suffer.

use super::{
    narrator::Narrator,
    words::{roughly, span},
};
use crate::{
    journal::{
        Event, What,
        event::{Fate, Mishap, News},
        mission::{Cue, Mission, StepState, Task},
        question::{Choice, Phase, Question},
    },
    rules::{
        Minutes, Point,
        decision::{Verdict, Vigour, margin},
        orders::Reading,
    },
};

impl Narrator<'_> {
    pub(super) fn decision_clause(&self, event: &Event, he: &str) -> String {
        let now = event.minute;
        match &event.what {
            What::Weighs { question, options, .. } if options[0].choice == Choice::Yes => {
                format!("{he} considers whether to {}", self.choice(*question, Choice::Yes))
            }
            What::Weighs { options, dropped, .. } => match options.len() + dropped.len() {
                1 => format!("{he} sees only one course"),
                courses => format!("{he} weighs {courses} courses"),
            },
            What::Roll { question, choice, again: Some(again), .. } => {
                format!("{he} dithers for {} over whether to {}", span(*again - now), self.choice(*question, *choice))
            }
            What::Roll { question, choice, test, dice, verdict, .. } => {
                let (answer, by) =
                    (if *verdict == Verdict::Yes { "yes" } else { "no" }, margin(test.level(), dice.total()));
                format!("{he} throws {} to {}: {answer}, by {by}", dice.total(), self.choice(*question, *choice))
            }
            What::Council { votes, .. } if votes.len() == 1 => {
                format!("{he} finds nobody at hand for his council of war")
            }
            What::Council { votes, .. } => format!("{he}'s council of war votes, with {} voices", votes.len()),
            What::Decision { question, choice, vigour, .. } => {
                format!("{he} {} {}", resolve(*question, *choice, *vigour), self.choice(*question, *choice))
            }
            What::Intention { intention, .. } => self.intention_clause(he, intention, now),
            What::Phase { phase, .. } => match phase {
                Phase::Advance => format!("{he}'s army breaks camp"),
                Phase::Form => format!("{he} forms his line of battle"),
                Phase::Deploy => format!("{he} deploys for the attack"),
                Phase::Bombard => format!("{he} prepares the assault with fire"),
                Phase::Assault => format!("{he} gives the word for the assault"),
                Phase::Exploit => format!("{he} follows up his success"),
                Phase::Hold => format!("{he} stands on the defensive"),
                Phase::Manoeuvre => format!("{he} begins his march round the enemy"),
                Phase::Pursuit => format!("{he} takes up the pursuit"),
                Phase::Retreat => format!("{he} orders a general retreat"),
            },
            What::Plan { .. } => format!("{he} gives out the orders of a set plan"),
            What::Step { mission, state, .. } => format!("{he} {}", self.progress(mission, *state)),
            What::Tactic { tactic, .. } => format!("{he} {}", self.tactic(*tactic)),
            _ => String::new(),
        }
    }

    pub(super) fn letter_clause(&self, event: &Event, he: &str) -> String {
        let now = event.minute;
        match &event.what {
            What::OrderSent { to, mission, forged: true, .. } => {
                format!("an order forged in {he}'s name tells {} to {}", self.name(*to), self.mission(mission, now))
            }
            What::OrderSent { to, mission, then, repeated, .. } => {
                format!(
                    "{he} {}orders {} to {}",
                    if *repeated { "again " } else { "" },
                    self.name(*to),
                    self.steps(mission, then, now)
                )
            }
            What::OrderRead { from, reading, understood, then, .. } => {
                let (from, will) =
                    (self.name(*from), understood.map_or_else(String::new, |mission| self.steps(&mission, then, now)));
                match reading {
                    Reading::Obey => format!("{he} understands, and will {will}"),
                    Reading::Dither => format!("{he} dithers over {from}'s order"),
                    Reading::Mistake if understood.is_some_and(|mission| mission.drawn) => {
                        format!("{he} misreads {from}'s order, and will {will}")
                    }
                    Reading::Mistake => {
                        format!("{he} misreads {from}'s order, and will {will}, wide of the place meant")
                    }
                    Reading::Clarify => format!("{he} is puzzled, and asks {from} for a clearer order"),
                    Reading::Ignore => format!("{he} ignores {from}'s order"),
                }
            }
            What::OrderLost { to, mishap, .. } => {
                self.lost(&format!("{he}'s order to {}", self.name(*to)), *mishap, event)
            }
            What::ReportLost { to, mishap, .. } => {
                self.lost(&format!("{he}'s report to {}", self.name(*to)), *mishap, event)
            }
            What::Report { from, news, .. } => {
                let from = self.name(*from);
                match *news {
                    News::Enemy { men, at } => {
                        format!("{he} hears from {from} of about {} of the enemy {}", roughly(men), self.at(at))
                    }
                    News::HardPressed => format!("{he} hears that {from} is hard pressed"),
                    News::Repulsed => format!("{he} hears that {from} is repulsed"),
                    News::FallingBack => format!("{he} hears that {from} is in retreat"),
                    News::Step { task, at, state } => format!(
                        "{he} hears that {from} {}",
                        self.progress(&Mission::new(task, at, Point::Y, 0.0), state)
                    ),
                    News::Word { cue: Cue::Signal, .. } => format!("{he} has the signal from {from}"),
                    News::Word { cue, .. } => {
                        let (_, news) = self.cue_words(cue);
                        format!("{he} has word from {from} that {news}")
                    }
                    News::Message(_) | News::Reply(_) => {
                        format!("{he} has a letter from {from}, who {}", self.writes(*news, "him"))
                    }
                    News::Query => format!("{he} hears that {from} cannot make out his order"),
                }
            }
            What::Writes { to, news, .. } => format!("{he} {}", self.writes(*news, self.name(*to))),
            What::RidesOver { to, .. } => format!("{he} loses patience, and rides over to {} himself", self.name(*to)),
            _ => String::new(),
        }
    }

    /// How a step of a drawn order stands, worded to follow his name.
    pub fn progress(&self, step: &Mission, state: StepState) -> String {
        let deed = self.mission(&Mission { cue: None, not_before: Minutes::ZERO, ..*step }, Minutes::ZERO);
        match state {
            StepState::Waiting => format!("waits to {}", self.mission(step, Minutes::ZERO)),
            StepState::UnderWay => format!("sets out to {deed}"),
            StepState::Engaged => format!("has gone in {}", self.at(step.at)),
            StepState::Done if step.task.attacks() => format!("has carried {}", self.place(step.at)),
            StepState::Done if step.task == Task::LendGuns => format!("has his guns in battery {}", self.at(step.at)),
            StepState::Done => format!("is in place {}", self.at(step.at)),
            StepState::Failed if step.task.attacks() => format!("has failed in his attack {}", self.at(step.at)),
            StepState::Failed => format!("has given up trying to {deed}"),
        }
    }

    fn lost(&self, what: &str, mishap: Mishap, event: &Event) -> String {
        match mishap {
            Mishap::Shot => format!("the rider with {what} is shot {}", self.at(event.at)),
            Mishap::Captured => format!("the rider with {what} is captured {}", self.at(event.at)),
            Mishap::Astray | Mishap::Unseen => format!("the rider with {what} goes astray {}", self.at(event.at)),
            Mishap::Overtaken => format!("{what} is overtaken by events"),
            Mishap::NobodyThere => format!("{what} finds nobody to take it"),
        }
    }

    pub(super) fn officer_clause(&self, event: &Event, he: &str) -> String {
        let here = || self.at(event.at);
        match &event.what {
            What::Sighted { men, .. } => format!("{he} sights about {} of the enemy {}", roughly(*men), here()),
            What::HearsGuns { .. } => format!("{he} hears the guns"),
            What::Arrives { .. } => format!("{he} comes up {}", here()),
            What::OffDay { .. } => format!("{he} is not himself today"),
            What::Repulsed { .. } => format!("{he}'s attack is repulsed {}", here()),
            What::Carries { .. } => format!("{he} carries {}", self.place(event.at)),
            What::SpringsAmbush { .. } => format!("{he} springs his ambush {}", here()),
            What::Falls { fate, .. } => match fate {
                Fate::Wounded { fitness } => {
                    format!("{he} is wounded {}, but stays in the saddle with Fitness {fitness}", here())
                }
                Fate::CarriedOff => format!("{he} is carried from the field, badly wounded"),
                Fate::Killed => format!("{he} is killed {}", here()),
                Fate::Captured => format!("{he} is taken prisoner {}", here()),
                Fate::Dismissed => format!("{he} is dismissed"),
                Fate::WentOver => format!("{he}'s loyalty gives way, and he goes over to the enemy"),
                Fate::Fled => format!("{he} loses his head, abandons his troops and rides for the rear"),
            },
            What::Succeeds { command, .. } => format!("{he} takes over {}", self.cast[*command].name),
            _ => String::new(),
        }
    }
}

/// How firmly he means it, worded to stand between his name and the option.
fn resolve(question: Question, choice: Choice, vigour: Vigour) -> &'static str {
    let holding_on = matches!(
        question,
        Question::Stand { .. } | Question::KeepTheField { .. } | Question::HoldOut | Question::FightOn
    );
    match (choice == Choice::No, vigour) {
        _ if matches!(question, Question::FindTheWay { .. } | Question::GrantCeasefire | Question::Talks) => "will",
        _ if matches!(choice, Choice::StandFast | Choice::CarryOn | Choice::Feint | Choice::Screen) => "will",
        (_, Vigour::Plain) => "will",
        (false, Vigour::Strong) => "is determined to",
        (false, Vigour::Extreme) => match question {
            _ if holding_on => "will at all costs",
            Question::Course | Question::OwnCourse | Question::Design => "does not hesitate: he will",
            _ => "will at once",
        },
        // Only a man who gives up is seen to lose his head. Any other no is just a no.
        (true, _) if !holding_on => "will",
        (true, Vigour::Strong) => "is quite sure that he must",
        (true, Vigour::Extreme) => "can think of nothing but to",
    }
}
