//! An officer's working thoughts: questions, plans and the handling of his own units.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    journal::{
        EventId,
        intention::{Assumption, Because},
        mission::{Mission, Sector},
        option::ScoredOption,
        question::{Choice, Phase, Question},
    },
    rules::{
        Minutes, Point,
        decision::{QuestionKind, Vigour},
    },
    scenario::cast::CommandId,
};

/// A question on which he is dithering, or has called a council.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deliberation {
    pub event: EventId,
    #[serde(rename = "matter")]
    pub question: Question,
    pub options: Vec<ScoredOption>,
    /// Those that he dropped or struck off, which the umpire may yet choose.
    pub others: Vec<Choice>,
    /// The option that he has come to.
    #[serde(rename = "rung")]
    pub rank: usize,
    /// Where he thought the enemy was, and how strong.
    pub enemy: Option<(Point, f32)>,
    pub council: Council,
    /// His orders call for attack.
    pub eager: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Council {
    NotThoughtOf,
    /// He is asking himself whether to call one: the event of that question.
    Doubting(EventId),
    Declined,
    Sitting,
    Voted(Choice),
    /// The question is before a player, or has their answer.
    Asked,
    Answered(Choice),
}

/// When he last answered a question, and how often he has put it off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Answered {
    #[serde(rename = "question")]
    pub kind: QuestionKind,
    pub at: Minutes,
    pub put_off: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub choice: Choice,
    pub vigour: Vigour,
    pub cause: EventId,
    pub phase: Phase,
    pub since: Minutes,
    /// When the phase has run its time.
    pub until: Minutes,
    /// Where the enemy was when he made it.
    pub enemy_at: Option<Point>,
    pub target: Point,
    /// The part of the enemy's line that his lanes were laid out from.
    pub aimed_at: Point,
    /// The men in the main blow, and the fit men of each army when it went in.
    pub blow: f32,
    pub stake: (f32, f32),
    pub assumes: Vec<Assumption>,
    /// The missions kept for the next phase; their `not_before` counts from its start.
    pub next: Vec<(CommandId, Mission)>,
}

impl Plan {
    /// When he means to strike, or to think again, if he has named it.
    pub fn hour(&self) -> Option<Minutes> {
        Some(self.until).filter(|&until| until > self.since && matches!(self.phase, Phase::Deploy | Phase::Hold))
    }
}

/// An army commander's plan of campaign.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    pub choice: Choice,
    pub vigour: Vigour,
    pub cause: EventId,
    pub since: Minutes,
    /// Where he then thought the enemy's main body was.
    pub enemy_at: Option<Point>,
    /// Where the army is bound now.
    pub goal: Point,
    /// A march on the enemy's rear has got there.
    pub turned: bool,
    /// The column that he has told off to pin or to screen.
    pub wing: Option<CommandId>,
    /// The one that he has sent to take an open town, and the town.
    pub raid: Option<(CommandId, Point)>,
    pub assumes: Vec<Assumption>,
    /// Where the army is to form for an attack, and whether it has.
    pub field: Option<Sector>,
    pub is_gathered: bool,
    /// When he will attack with those who have come, or wait no longer.
    pub hour: Option<Minutes>,
    /// The army is in no state for a battle.
    pub rests: bool,
    /// When he began to wait, by this design or by those before it.
    pub idle_since: Option<Minutes>,
}

impl Design {
    pub fn new(choice: Choice, vigour: Vigour, cause: EventId, since: Minutes, goal: Point) -> Self {
        let (enemy_at, wing, assumes, field, hour) = (None, None, Vec::new(), None, None);
        Self {
            choice,
            vigour,
            cause,
            since,
            enemy_at,
            goal,
            turned: false,
            wing,
            raid: None,
            assumes,
            field,
            is_gathered: false,
            hour,
            rests: false,
            idle_since: None,
        }
    }
}

/// A decision that changes the world itself, and is left for the campaign to carry out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Decree {
    RaiseLevy(CommandId),
    Storm(Point),
    Capitulate,
    AskCeasefire,
    /// To the commander who asked for it.
    GrantCeasefire(CommandId),
    Armistice,
    SendHome(CommandId),
}

/// His working thoughts. A checkpoint may drop them, and he then thinks afresh.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mind {
    pub deliberation: Option<Deliberation>,
    pub busy_until: Minutes,
    pub answered: Vec<Answered>,
    pub plan: Option<Plan>,
    /// When he last had an enemy before him who called for a plan.
    #[serde(default)]
    pub last_contact: Minutes,
    pub design: Option<Design>,
    /// It has yet to be put on record, with the reason why he thought again.
    pub has_a_new_intention: bool,
    pub because: Option<Because>,
    /// The defeat or the retreat that he has seen for himself, and the place on their road home.
    pub beaten: Option<(EventId, Point)>,
    pub next_survey: Minutes,
    /// Since he last looked at the map of the campaign.
    pub has_news_of_the_war: bool,
    /// He has said yes to an offensive, or to answering the enemy's.
    pub roused: bool,
    pub decrees: Vec<(Decree, EventId)>,
    pub levied: Vec<CommandId>,
    pub summons_answered: Option<EventId>,
    pub summonses: u8,
    /// The enemy's call for a ceasefire.
    pub overture: Option<FlagOfTruce>,
    /// The enemy's grant of one, with terms.
    pub talks: Option<FlagOfTruce>,
    /// He has granted one, and begins no offensive before the answer to his terms is due.
    pub ceasefire_until: Minutes,
    /// When he made up his mind to use his picked troops, rather than give up the day.
    pub last_card: Option<Minutes>,
    /// The attacks that have failed today.
    pub failed: Vec<Choice>,
    /// The share of his army that was out of the fight when he last chose to stay.
    pub borne: f32,
    /// The umpire chose his course, when he thought the enemy so placed and so strong.
    pub bound: Option<(Point, f32)>,
    pub last_council: Option<Minutes>,
    /// Something has come in that cannot wait for his next look round.
    pub stirred: bool,
    pub thought_at: Minutes,
    /// When he will think again though he has no news.
    pub wakes_at: Minutes,
    /// Where he means to be, and his way there round water, last point first.
    pub station: Option<Point>,
    pub ride: Vec<Point>,
}

/// A message from one army's commander to the enemy's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FlagOfTruce {
    pub from: CommandId,
    pub decision: EventId,
    /// When it reaches him.
    pub due: Minutes,
}

impl Mind {
    pub fn is_under_a_truce(&self, now: Minutes) -> bool {
        self.talks.is_some() || now < self.ceasefire_until
    }
}
