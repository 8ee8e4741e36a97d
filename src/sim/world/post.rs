//! A post in the chain of command is an entity. When its officer falls, another man becomes its `Holder`.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{beliefs::Progress, rider::Order};
use crate::{
    journal::{
        EventId,
        event::{Fate, News},
        frame::Presence,
        letter::{Message, Subject},
        mission::{Cue, Mission, Sector, Stage},
        politics::Motion,
        question::{Choice, Sighting},
    },
    rules::{Minutes, Point, decision::QuestionKind, dice::TwoDice},
    scenario::{
        cast::{CommandId, OfficerId},
        plan,
    },
};

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Holder {
    pub officer: OfficerId,
    pub presence: Presence,
    pub at: Point,
    pub off_day: bool,
    /// He can do nothing before this, being wounded or new to the post.
    pub free_at: Minutes,
    /// He is about to leave his post, and why.
    pub leaving: Option<(Fate, EventId)>,
    /// The battles that he has lost in it.
    pub defeats: u8,
    /// Whom the umpire has named to succeed him.
    pub heir: Option<OfficerId>,
}

impl Holder {
    pub fn present(&self) -> bool {
        self.presence == Presence::Present
    }
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Duty {
    /// What his whole command is doing, and why.
    pub mission: Mission,
    pub since: Minutes,
    pub cause: Option<EventId>,
    /// The part of it that falls to the units directly under him.
    pub own: Mission,
    pub progress: Progress,
    pub heeded: Option<EventId>,
    /// Orders that he has put by for a while, and when he means to take them up again.
    pub put_by: Option<(Mission, Minutes)>,
    pub detached: bool,
    /// What an army or a column goes back to when the fighting is over. One with none has come for this battle alone.
    pub errand: Option<Mission>,
    pub road: MarchOrders,
    /// Who has told him off, over the head of his own superior.
    #[serde(default)]
    pub answers_to: Option<CommandId>,
    /// The battery that he has lent his guns to.
    #[serde(default)]
    pub battery: Option<Sector>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agenda: Option<Agenda>,
}

impl Duty {
    pub fn stage(&self) -> Option<Stage> {
        self.agenda.as_ref().map(|agenda| agenda.stage)
    }
}

/// A drawn order, as the officer who is carrying it out understands it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agenda {
    /// A step loses its cue when that has come about.
    pub steps: Vec<Mission>,
    pub stage: Stage,
    pub cause: EventId,
    /// When the stage last changed, and when the step was last seen to be getting on.
    pub since: Minutes,
    pub got_on: Minutes,
    /// When the step should be over: he then gives it up or, if it gathers guns, takes them to be there.
    pub due: Minutes,
    /// He gave it to himself, for his whole command.
    pub own: bool,
}

impl Agenda {
    pub fn step(&self) -> Option<Mission> {
        self.steps.get(usize::from(self.stage.step)).copied()
    }
}

/// A drawn order, as its writer remembers it. While he does, his staff give that command no other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    pub to: CommandId,
    pub steps: Vec<Mission>,
    pub cause: EventId,
    pub since: Minutes,
    /// The last that he has heard.
    pub stage: Option<Stage>,
    /// The steps whose cues he knows to have come about, each with when he may next send word of it.
    pub met: Vec<(u8, Minutes)>,
}

/// How a column is marching. All under its commander keep to it without orders.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct MarchOrders {
    pub halted_until: Minutes,
    #[serde(default)]
    pub plunders_until: Minutes,
    pub forced: bool,
    /// Forced marches in a row, before today.
    pub forced_days: u8,
    /// Where it lay last night.
    pub camp: Point,
}

/// The mission that he has given a subordinate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Issued {
    pub to: CommandId,
    pub mission: Mission,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Mission>,
    pub cause: EventId,
    pub given: Minutes,
    /// The first and the latest order that carried it.
    pub orders: Option<(EventId, EventId)>,
    pub state: Delivery,
    pub tries: u8,
}

impl Issued {
    /// The one that its reader has come to.
    pub fn step(&self, stage: Option<Stage>) -> Mission {
        let later = stage.and_then(|stage| self.then.get(usize::from(stage.step).checked_sub(1)?));
        later.copied().unwrap_or(self.mission)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Delivery {
    Unsent,
    /// He is riding over to give it in person, until this time.
    InPerson(Minutes),
    /// He expects to know by this time that it is being obeyed.
    Due(Minutes),
    Heeded,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Desk {
    /// The order that he has to read, and the earliest he will.
    pub unread: Option<(Order, Minutes)>,
    pub latest: Option<EventId>,
    pub issued: Vec<Issued>,
    /// The reading that left him wanting a clearer order.
    pub query: Option<EventId>,
    pub reported: Minutes,
    pub reported_enemy: f32,
    pub reported_progress: Progress,
    /// The umpire has settled his next answer to a question, or his next throw.
    pub overruled: Option<(QuestionKind, Choice)>,
    pub dice: Option<TwoDice>,
    #[serde(rename = "behests")]
    pub directives: Vec<(Directive, EventId)>,
    pub instructions: Vec<(u8, Motion, EventId)>,
    pub player: Option<Player>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Given>,
    /// Word of a cue: to be sent to a command, and come for a step of his own order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub word_out: Vec<(CommandId, News, EventId)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub word_in: Vec<(u8, Cue)>,
    /// What he has yet to report of his own drawn order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step_news: Option<(News, EventId)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed_over: Option<PassedOver>,
    /// Letters to be sent, letters that he has yet to decide on, and when he last wrote on each subject.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub out_tray: Vec<Posted>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub in_tray: Vec<Received>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wrote: Vec<(Subject, Minutes)>,
    /// What he has just taken from a letter. It goes into his beliefs at the end of his turn.
    #[serde(skip)]
    pub believed: Vec<(Sighting, EventId)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Posted {
    pub to: CommandId,
    pub news: News,
    pub cause: EventId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Received {
    pub from: CommandId,
    pub message: Message,
    pub written: Minutes,
    /// Its arrival.
    pub event: EventId,
    /// What the writer knew of the enemy.
    pub enclosed: Vec<Sighting>,
}

/// The last order that he knows to have gone over his head, and until when he resents such things.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PassedOver {
    pub order: EventId,
    pub resents_until: Minutes,
}

/// What he is to do as soon as he next thinks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Directive {
    /// A player's, which leave his other orders as they stand.
    Orders(Vec<plan::Order>),
    /// The scenario's or the umpire's, which takes the place of all that he meant to do.
    Plan(Vec<plan::Order>),
    Signal,
    NewAim,
    Write(CommandId, Subject),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    /// The last order that was set aside. It is not asked about again.
    pub refused: Option<Mission>,
    /// The further steps of the order that is before him.
    #[serde(default)]
    pub reading: Vec<Mission>,
    #[serde(default)]
    pub reckons: Option<u32>,
}
