//! The letters that are no orders, as a sentence for the dispatches and as their reader saw them.

use super::{
    narrator::Narrator,
    words::{capital, roughly},
};
use crate::{
    journal::{
        Event, Journal, What,
        event::News,
        letter::{Message, Reply, Subject},
        mission::{Cue, Mission},
        question::Question,
    },
    rules::Point,
    scenario::cast::OfficerId,
};

impl Narrator<'_> {
    /// Worded to follow the writer's name. `reader` is a name, or "him".
    pub(super) fn writes(&self, news: News, reader: &str) -> String {
        let Message { subject, at, enemy, .. } = match news {
            News::Message(message) => message,
            News::Reply(Reply::Coming(with)) => return format!("promises {reader} {}", self.troops(with)),
            News::Reply(Reply::NoHelp) => return format!("refuses {reader} help"),
            News::Reply(Reply::NoneToSpare) => return format!("has no troops to spare {reader}"),
            News::Reply(Reply::FallBack) => return format!("gives {reader} leave to fall back"),
            News::Reply(Reply::Stay) => return format!("refuses {reader} leave to fall back"),
            _ => return format!("writes to {reader}"),
        };
        let host = enemy.map(|(men, at)| format!("about {} of the enemy {}", roughly(men), self.at(at)));
        match (subject, host) {
            (Subject::Report, Some(host)) => format!("reports to {reader} {host}"),
            (Subject::Warning, Some(host)) => format!("warns {reader} of {host}"),
            (Subject::Report | Subject::Warning, None) => format!("tells {reader} that he is {}", self.at(at)),
            (Subject::Help, Some(host)) => format!("asks {reader} for help against {host}"),
            (Subject::Help, None) => format!("asks {reader} for help {}", self.at(at)),
            (Subject::Leave, _) => format!("asks {reader} for leave to fall back from {}", self.landmark(at)),
        }
    }

    /// The lines of the letter that an event puts into an officer's hands, or that he sends.
    pub fn letter_in(&self, journal: &Journal, event: &Event) -> Option<Vec<String>> {
        match event.what {
            What::OrderSent { .. } => self.letter(journal, event),
            What::OrderRead { order, .. } | What::Weighs { question: Question::Obey { order, .. }, .. } => {
                self.letter(journal, journal.event(order)?)
            }
            What::Writes { officer: from, to, news } | What::Report { from, to, news } => {
                Some(self.signed(from, to, self.in_his_words(news)))
            }
            What::Intercepts { from, betrays, .. } => {
                let loss = journal.event(event.cause?)?;
                match loss.what {
                    What::OrderLost { order, .. } => self.letter(journal, journal.event(order)?),
                    What::ReportLost { to, .. } => {
                        let (men, at) = betrays?;
                        Some(self.signed(from, to, format!("I have about {} men {}.", roughly(men), self.at(at))))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn signed(&self, from: OfficerId, to: OfficerId, body: String) -> Vec<String> {
        vec![format!("To {}.", self.cast[to].styled()), body, capital(self.name(from))]
    }

    fn in_his_words(&self, news: News) -> String {
        let host = |(men, at)| format!("I make the enemy about {} strong {}.", roughly(men), self.at(at));
        match news {
            News::Message(Message { subject, men, at, enemy }) => {
                let close = match subject {
                    Subject::Report => "",
                    Subject::Warning => " Be on your guard.",
                    Subject::Help => " Come to my help, with all the speed that you can.",
                    Subject::Leave => " I ask your leave to fall back.",
                };
                let enemy = enemy.map_or("I know of no enemy.".into(), host);
                format!("I am {} with {} men. {enemy}{close}", self.at(at), roughly(men))
            }
            News::Reply(Reply::Coming(with)) => format!("Hold on. You shall have {}.", self.troops(with)),
            News::Reply(Reply::NoHelp) => "I cannot help you. You must do what you can alone.".into(),
            News::Reply(Reply::NoneToSpare) => "I have nobody free to send you.".into(),
            News::Reply(Reply::FallBack) => "You may fall back. The order goes with this.".into(),
            News::Reply(Reply::Stay) => "You will keep to your orders.".into(),
            News::Enemy { men, at } => host((men, at)),
            News::HardPressed => "I am hard pressed.".into(),
            News::Repulsed => "My attack has been beaten off.".into(),
            News::FallingBack => "I am in retreat.".into(),
            News::Query => "I cannot make out your order. Pray send it again.".into(),
            News::Step { task, at, state } => {
                let step = Mission::new(task, at, Point::Y, 0.0);
                format!("The undersigned {}.", self.progress(&step, state))
            }
            News::Word { cue: Cue::Signal, .. } => "This is the signal.".into(),
            News::Word { cue, .. } => format!("{}.", capital(&self.cue_words(cue).1)),
        }
    }
}
