//! How the drawn orders that an officer has given are getting on, so far as he has heard.

use super::{objective, thinker::Thinker};
use crate::{
    journal::mission::{Cue, Mission, StepState},
    rules::Minutes,
    scenario::cast::CommandId,
    sim::world::{Agenda, Given},
};

/// It is done, has failed, or has never been answered.
fn is_over(me: &Thinker, given: &Given) -> bool {
    let unanswered =
        || me.desk.issued.iter().any(|issued| issued.to == given.to && issued.tries >= me.rules().plans.sent_at_most);
    given.stage.map_or_else(unanswered, |stage| stage.state.is_over())
        || me
            .game
            .post(given.to)
            .branch
            .iter()
            .all(|&each| me.beliefs.friend(each).is_some_and(|state| state.fit == 0.0))
}

/// Its step, as he last heard, and whether that has yet to begin.
pub fn step_of(given: &Given) -> Option<(&Mission, bool)> {
    let step = given.steps.get(given.stage.map_or(0, |stage| stage.step.into()))?;
    Some((step, given.stage.is_none_or(|stage| stage.state == StepState::Waiting)))
}

pub fn is_under_orders(me: &Thinker, command: CommandId) -> bool {
    me.desk.given.iter().any(|given| given.to == command && !is_over(me, given))
}

/// Those that he is waiting to see through. One that provides against a move of the enemy's may never be called on.
pub fn awaited<'m>(me: &'m Thinker) -> impl Iterator<Item = &'m Given> {
    let in_case = |given: &Given| {
        step_of(given).is_none_or(|(step, waits)| waits && matches!(step.cue, Some(Cue::EnemyPasses(_))))
    };
    me.desk.given.iter().filter(move |given| {
        !in_case(given) && !is_over(me, given) && objective::counts_on(me, me.game.post(given.to).arrives)
    })
}

/// The steps that he has given himself, until they are over.
fn own_agenda<'m>(me: &'m Thinker) -> Option<&'m Agenda> {
    me.duty.agenda.as_ref().filter(|agenda| agenda.own && !agenda.stage.state.is_over())
}

/// While it does, he makes no plan of his own.
pub fn holds_him(me: &Thinker) -> bool {
    own_agenda(me).is_some() || awaited(me).next().is_some()
}

/// More of the plan has failed, or has made its march, than is still going on; or all of it waits on what does not come.
pub fn has_miscarried(me: &Thinker) -> bool {
    let men = |given: &Given| me.game.cast[given.to].men;
    let is_a_march = |given: &Given| given.steps.iter().any(|step| step.errand);
    let ended = |given: &&Given| {
        given
            .stage
            .is_some_and(|stage| stage.state == StepState::Failed || (is_a_march(given) && stage.state.is_over()))
    };
    let patience = |step: &Mission| if step.errand { Minutes::DAY } else { me.rules().plans.waits_on_a_friend };
    let stuck = |step: &Mission, waits: bool, since: Minutes| {
        waits && step.not_before <= me.now && me.now - since > patience(step)
    };
    let own_stuck = own_agenda(me).is_none_or(|agenda| {
        agenda.step().is_some_and(|step| stuck(&step, agenda.stage.state == StepState::Waiting, agenda.since))
    });
    me.desk.given.iter().filter(ended).map(men).sum::<u32>() > awaited(me).map(men).sum()
        || (own_stuck
            && awaited(me).all(|given| step_of(given).is_some_and(|(step, waits)| stuck(step, waits, given.since))))
}
