//! A commander's intention, in a sentence or two.

use super::{
    narrator::Narrator,
    words::{capital, list, roughly},
};
use crate::{
    journal::{
        Event, Journal, What,
        frame::Presence,
        intention::{Assumption, Because, Intent, Intention, Role},
        question::{Choice, Question},
    },
    rules::Minutes,
    scenario::cast::OfficerId,
};

/// So many roles are told, and so many officers in each.
const MOST: usize = 2;
/// Minutes.
const QUARTER: u32 = 15;

impl Narrator<'_> {
    pub(super) fn aim(&self, intention: &Intention, now: Minutes) -> String {
        let (at, landmark) = (self.at(intention.at), self.landmark(intention.at));
        let hour = |word: &str| {
            intention
                .hour
                .map_or_else(String::new, |hour| format!(" {word} {}", self.when(self.next_quarter(hour), now)))
        };
        match intention.aim {
            Intent::Chosen(choice) if choice.attacks() => {
                format!("{}{}", self.choice(Question::Course, choice), hour("at about"))
            }
            Intent::Chosen(Choice::StandFast) => format!("stand {at}{}", hour("until")),
            Intent::Chosen(choice) => format!("{}{}", self.choice(Question::Course, choice), hour("until")),
            Intent::Gather => format!("gather his army {at}{}, and then attack", hour("by")),
            Intent::SetPlan => "see his set plan through".into(),
            Intent::Rest => format!("rest his army near {landmark} until its ranks are in order again"),
            Intent::Advance => format!("advance on {landmark}"),
            Intent::ReForm => format!("re-form his line {at}"),
            Intent::Pursue => format!("pursue the enemy from {landmark}"),
            Intent::Retreat => format!("retreat on {landmark}"),
        }
    }

    /// Nobody names an hour to the minute.
    fn next_quarter(&self, hour: Minutes) -> Minutes {
        let past = self.setting.time_of_day(hour).whole();
        hour + Minutes::new(past.next_multiple_of(QUARTER) - past)
    }

    /// What he counts on.
    pub fn assumption(&self, assumption: Assumption) -> String {
        match assumption {
            Assumption::EnemyStays { at, .. } => format!("the enemy staying near {}", self.landmark(at)),
            Assumption::NoEnemyNear { at, .. } => format!("no enemy army coming near {}", self.landmark(at)),
            Assumption::EnemyBefore { front } => format!("the enemy staying before him {}", self.at(front.at)),
            Assumption::EnemyAtMost { men } => format!("meeting no more than {}", roughly(men)),
            Assumption::EnemyUnshaken { .. } => "the enemy being too steady to attack".into(),
        }
    }

    pub fn because(&self, because: Because) -> String {
        match because {
            Because::Failed(Assumption::EnemyStays { at, .. }) => format!("the enemy has left {}", self.landmark(at)),
            Because::Failed(Assumption::NoEnemyNear { at, .. }) => format!("the enemy is near {}", self.landmark(at)),
            Because::Failed(Assumption::EnemyBefore { .. }) => "the enemy is no longer before his front".into(),
            Because::Failed(Assumption::EnemyAtMost { .. }) => "the enemy is stronger than he thought".into(),
            Because::Failed(Assumption::EnemyUnshaken { .. }) => "the enemy is shaken".into(),
            Because::Won => "he has had the better of it".into(),
            Because::Lost => "he has had the worse of it".into(),
            Because::Drawn => "the fight has settled nothing".into(),
            Because::Arrived => "he has got where he was going".into(),
            Because::Contact => "he has found the enemy".into(),
            Because::EnemyGone => "the enemy is no longer at hand".into(),
            Because::Hour => "the hour that he named has come".into(),
            Because::Evening => "it is evening".into(),
            Because::Guns => "he hears his ally's guns".into(),
        }
    }

    /// "Lannes and Soult strike at Jena while Davout holds Naumburg".
    fn roles(&self, intention: &Intention) -> Option<String> {
        let mut kinds: Vec<_> = intention.roles.iter().map(|(_, role, _)| *role).collect();
        kinds.sort();
        kinds.dedup();
        let clause =
            |kind: Role| {
                let theirs: Vec<_> = intention.roles.iter().filter(|(_, role, _)| *role == kind).collect();
                let mut names: Vec<_> =
                    theirs.iter().take(MOST).map(|(officer, ..)| self.name(*officer).to_owned()).collect();
                names.extend((theirs.len() > MOST).then(|| {
                    if theirs.len() > MOST + 1 { "others".into() } else { self.name(theirs[MOST].0).to_owned() }
                }));
                let (at, landmark) = (self.at(theirs[0].2), self.landmark(theirs[0].2));
                let ([one, many], rest) = match kind {
                    Role::Strike => (["strikes", "strike"], at),
                    Role::Fix => (["holds", "hold"], format!("the enemy in play {at}")),
                    Role::Hold => (["stands", "stand"], at),
                    Role::CoverTheRoad => (["covers", "cover"], format!("the road {at}")),
                    Role::Mask => (["masks", "mask"], landmark),
                    Role::TakeTown => (["takes", "take"], landmark),
                    Role::March => (["marches", "march"], format!("on {landmark}")),
                    Role::Screen => (["screens", "screen"], format!("the army toward {landmark}")),
                    Role::Reserve => (["waits", "wait"], "in reserve".into()),
                };
                format!("{} {} {rest}", list(&names), if theirs.len() == 1 { one } else { many })
            };
        Some(Vec::from_iter(kinds.into_iter().take(MOST).map(clause)).join(" while ")).filter(|words| !words.is_empty())
    }

    pub(super) fn intention_clause(&self, he: &str, intention: &Intention, now: Minutes) -> String {
        let assumes = match intention.assumes[..] {
            [Assumption::EnemyStays { at, .. }, Assumption::EnemyStays { at: other, .. }] => {
                Some(format!("the enemy's armies staying near {} and {}", self.landmark(at), self.landmark(other)))
            }
            ref all => all.first().map(|&chief| self.assumption(chief)),
        };
        let assumes = assumes.map(|words| format!("counts on {words}"));
        let aim = format!("{he} means to {}", self.aim(intention, now));
        match (self.roles(intention).map(|roles| capital(&roles)), assumes) {
            (Some(roles), Some(assumes)) => format!("{aim}. {roles}; he {assumes}"),
            (Some(roles), None) => format!("{aim}. {roles}"),
            (None, Some(assumes)) => format!("{aim}. He {assumes}"),
            (None, None) => aim,
        }
    }

    /// What an officer is trying to do at a moment: his own intention, or else his mission. Nothing if he has no post.
    pub fn standing_intention(&self, journal: &Journal, officer: OfficerId, now: Minutes) -> Option<String> {
        let (post, posting) =
            journal.post_of(officer, now).filter(|(_, posting)| posting.presence == Presence::Present)?;
        let (he, is_a_chief) = (self.name(officer), self.cast[post].superior.is_none());
        let is_news = |event: &&Event| match event.what {
            What::Intention { .. } | What::Plan { .. } => event.what.officer() == Some(officer),
            What::OrderRead { officer: reader, understood, .. } => reader == officer && understood.is_some(),
            _ => false,
        };
        let mission = self.mission(&posting.mission, now);
        Some(match journal.of_officer(officer, now).rfind(is_news).map(|event| &event.what) {
            Some(What::Intention { intention, .. }) if is_a_chief || !posting.mission.errand => {
                let failed = intention.because.filter(|because| matches!(because, Because::Failed(_)));
                let why = failed.map(|because| format!(" He thought again because {}.", self.because(because)));
                format!("{}.{}", self.intention_clause(he, intention, now), why.unwrap_or_default())
            }
            Some(What::Plan { .. }) => format!("{he} means to see his set plan through."),
            Some(What::OrderRead { from, understood: Some(read), .. }) if read.task == posting.mission.task => {
                format!("{he} means to {mission}, as he understands {} to wish.", self.name(*from))
            }
            _ => format!("{he} means to {mission}."),
        })
    }
}
