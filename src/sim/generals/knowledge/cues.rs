//! Whether what a step waits for has come about, so far as one officer knows.

use super::thinker::Thinker;
use crate::{
    journal::mission::{Cue, Mission, Sector, Stage, StepState, Task},
    rules::{Point, measure::toward},
    scenario::cast::CommandId,
    sim::world::{Progress, Return},
};

/// What the man who waits can tell for himself.
pub fn is_in_sight(me: &Thinker, cue: Cue) -> bool {
    match cue {
        Cue::Attacks(other) => me
            .beliefs
            .friend(other)
            .and_then(|state| state.stage)
            .is_some_and(|stage| stage.state == StepState::Engaged),
        Cue::EnemyPasses(place) => has_passed(me, place),
        _ => false,
    }
}

/// What the writer can tell, who knows all the orders.
pub fn has_come_about(me: &Thinker, cue: Cue) -> bool {
    let given = |other| me.desk.given.iter().find(|given| given.to == other);
    let reached = |other, wanted: fn(&Mission) -> bool, state| {
        given(other).and_then(|given| Some(is_past(given.stage, given.steps.iter().position(wanted)?, state)))
    };
    let (attack, rules) = (|step: &Mission| step.task.attacks(), &me.rules().attack);
    let attacking = |other, test: fn(Progress) -> bool| {
        share(me, other, |state| state.task == Task::Attack && test(state.progress))
    };
    match cue {
        Cue::Attacks(other) => reached(other, attack, StepState::Engaged)
            .unwrap_or_else(|| attacking(other, Progress::engaged) > rules.pressed_by),
        Cue::Carries(other) => reached(other, attack, StepState::Done)
            .unwrap_or_else(|| attacking(other, |progress| progress == Progress::InPlace) > rules.pressed_by),
        Cue::InPlace(other) => reached(other, |_| true, StepState::Done).unwrap_or_else(|| {
            share(me, other, |state| state.progress != Progress::UnderWay) >= me.rules().plans.there_with
        }),
        Cue::GunsOpen => {
            let own = me.duty.agenda.iter().map(|agenda| (&agenda.steps, Some(agenda.stage)));
            let all = me.desk.given.iter().map(|given| (&given.steps, given.stage)).chain(own);
            let guns = |step: &Mission| matches!(step.task, Task::Bombard | Task::LendGuns);
            let batteries =
                all.filter_map(|(steps, stage)| Some(is_past(stage, steps.iter().position(guns)?, StepState::Done)));
            me.guns_going && batteries.reduce(|one, other| one || other).unwrap_or(true)
        }
        Cue::EnemyPasses(place) => has_passed(me, place),
        Cue::Signal => false,
    }
}

/// Whether a step has got as far as `Engaged`, or as `Done`.
fn is_past(stage: Option<Stage>, step: usize, state: StepState) -> bool {
    stage.is_some_and(|stage| {
        let far_enough = stage.state == state || (state == StepState::Engaged && stage.state.is_over());
        usize::from(stage.step) > step || (usize::from(stage.step) == step && far_enough)
    })
}

fn share(me: &Thinker, command: CommandId, test: impl Fn(&Return) -> bool) -> f32 {
    let all = me
        .game
        .post(command)
        .branch
        .iter()
        .filter_map(|&each| me.beliefs.friend(each))
        .filter(|state| state.seen <= me.now);
    all.clone().filter(|state| test(state)).map(|state| state.fit).sum::<f32>()
        / all.map(|state| state.fit).sum::<f32>().max(1.0)
}

/// Some of the enemy are close by the place, and on his own side of it.
fn has_passed(me: &Thinker, place: Point) -> bool {
    let (near, far) = me.rules().plans.passes_within;
    let theirs = me.game.setting.locate(&me.game.side(me.command().side.enemy()).base);
    let reach = if me.duty.errand.is_some() { far } else { near }.0;
    let line = Sector { at: place, facing: toward(theirs, me.game.post(me.id).base), frontage: 2.0 * reach };
    me.beliefs
        .near(place, 2.0 * reach, me.now)
        .any(|enemy| enemy.fit > 0.0 && line.ahead(enemy.at) > 0.0 && line.spans(enemy.at, 0.0))
}
