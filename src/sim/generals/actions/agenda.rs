//! An officer carries out a drawn order, step by step.

use super::orders;
use crate::{
    journal::{
        EventId, What,
        event::News,
        mission::{Cue, Mission, Sector, Stage, StepState, Task},
        question::Question,
    },
    rules::{Minutes, Point, decision::QuestionKind, troops::Arm},
    sim::{
        generals::{
            knowledge::{answers, cues, drawn_orders, own_troops, thinker::Thinker},
            roles::battle::front::{abreast, addressed},
        },
        world::{Agenda, Progress, Return},
    },
};

/// A second copy that sets him right takes over from the step that he has come to.
pub fn take_up(me: &mut Thinker, steps: Vec<Mission>, order: EventId, repeated: bool, cause: EventId) {
    let same_tasks =
        |old: &&Agenda| repeated && old.steps.iter().map(|step| step.task).eq(steps.iter().map(|step| step.task));
    let step = me.duty.agenda.as_ref().filter(same_tasks).map_or(0, |old| old.stage.step);
    let stage = Stage { order, step, state: StepState::Waiting };
    me.duty.agenda =
        Some(Agenda { steps, stage, cause, since: me.now, got_on: me.now, due: me.now, own: order == cause });
    keep(me);
}

/// Whether he is already carrying out these very steps.
pub fn has(me: &Thinker, steps: &[Mission]) -> bool {
    let uncued = |step: &Mission| Mission { cue: None, ..*step };
    me.duty.agenda.as_ref().is_some_and(|agenda| {
        me.duty.heeded == Some(agenda.stage.order) && agenda.steps.iter().map(uncued).eq(steps.iter().map(uncued))
    })
}

pub fn keep(me: &mut Thinker) {
    for (step, cue) in std::mem::take(&mut me.desk.word_in) {
        let step = me.duty.agenda.as_mut().and_then(|agenda| agenda.steps.get_mut(usize::from(step)));
        step.into_iter().for_each(|step| step.cue = step.cue.filter(|awaited| *awaited != cue));
    }
    let Some(mut agenda) = me.duty.agenda.take_if(|agenda| !agenda.stage.state.is_over()) else { return };
    // What he has once seen, he remembers when its step comes.
    for step in &mut agenda.steps[usize::from(agenda.stage.step)..] {
        step.cue = step
            .cue
            .filter(|&cue| !if agenda.own { cues::has_come_about(me, cue) } else { cues::is_in_sight(me, cue) });
    }
    me.duty.agenda = Some(agenda);
    while let Some(state) = next_state(me) {
        enter(me, state);
    }
}

fn current(me: &Thinker) -> Option<(Mission, StepState)> {
    me.duty.agenda.as_ref().and_then(|agenda| Some((agenda.step()?, agenda.stage.state)))
}

fn next_state(me: &mut Thinker) -> Option<StepState> {
    let (rules, (step, state)) = (&me.rules().plans, current(me)?);
    let (since, got_on, due) =
        me.duty.agenda.as_ref().map(|agenda| (agenda.since.max(step.not_before), agenda.got_on, agenda.due))?;
    match state {
        StepState::Done | StepState::Failed => return None,
        StepState::Waiting => {
            return (step.cue.is_none() && step.not_before <= me.now + rules.warning).then_some(StepState::UnderWay);
        }
        _ if step.task == Task::LendGuns => return (me.now >= due).then_some(StepState::Done),
        // A fight of his own comes first.
        _ if me.now < since + rules.settles || (me.duty.errand.is_some() && me.mind.plan.is_some()) => return None,
        _ => {}
    }
    let stalled = me.now - got_on.max(since) > rules.held_up_for;
    let (verdict, getting_on) =
        if step.task.attacks() { attack(me, step, state, since, stalled) } else { march(me, step, stalled) };
    let now = me.now;
    me.duty.agenda.iter_mut().filter(|_| getting_on).for_each(|agenda| agenda.got_on = now);
    verdict.or((me.now > due && state != StepState::Engaged).then_some(StepState::Failed))
}

/// The fit men of his main arm of whom something is true.
fn men(me: &Thinker, test: impl Fn(&Return) -> bool) -> f32 {
    let main_arm = own_troops::returns(me, me.id).filter(|state| me.game.post(state.command).arm == me.command().arm);
    main_arm.filter(|state| test(state)).map(|state| state.fit).sum()
}

/// What has come of it, if anything has, and whether it is getting on.
fn march(me: &Thinker, step: Mission, stalled: bool) -> (Option<StepState>, bool) {
    let (rules, all) = (&me.rules().plans, men(me, |_| true));
    let reach = step.frontage.0 / 2.0 + if step.errand { me.rules().strategy.on_its_way } else { rules.there_within }.0;
    let bound_there = |state: &Return| state.sector.is_some_and(|sector| sector.at.distance(step.at) < reach);
    let there = |state: &Return| {
        bound_there(state) && state.progress != Progress::UnderWay && state.at.distance(step.at) < reach
    };
    let stopped = men(me, |state| bound_there(state) && state.progress != Progress::UnderWay);
    let held_up = !step.errand && stopped >= rules.there_with * all;
    let verdict = match () {
        _ if all == 0.0 => Some(StepState::Failed),
        _ => (men(me, there) >= rules.there_with * all || (held_up && stalled)).then_some(StepState::Done),
    };
    (verdict, !held_up)
}

fn attack(me: &Thinker, step: Mission, state: StepState, since: Minutes, stalled: bool) -> (Option<StepState>, bool) {
    let rules = &me.rules().attack;
    let attackers = |test: &dyn Fn(Progress) -> bool| {
        men(me, |each| each.task.attacks() && each.seen >= since && test(each.progress))
    };
    let (all, lodged) = (attackers(&|_| true), attackers(&|progress| progress == Progress::InPlace));
    let pressed =
        attackers(&|progress| !matches!(progress, Progress::InPlace | Progress::Repulsed)) > rules.pressed_by * all;
    let carried = lodged > rules.carried_by * all && step.task == Task::Attack;
    let outcome = if carried || step.task == Task::Pursue { StepState::Done } else { StepState::Failed };
    let verdict = match state {
        StepState::UnderWay if attackers(&Progress::engaged) > 0.0 => Some(StepState::Engaged),
        StepState::UnderWay if all == 0.0 => return (None, true),
        _ => ((!pressed && (carried || stalled))
            || (state == StepState::Engaged && me.now - since > rules.lasts_at_most))
            .then_some(outcome),
    };
    (verdict, pressed)
}

pub fn enter(me: &mut Thinker, state: StepState) {
    let Some((step, _)) = current(me) else { return };
    let cause = me.duty.agenda.as_ref().map(|agenda| agenda.cause);
    let event = me.write(cause, What::Step { officer: me.holder.officer, mission: step, state });
    let (rules, from) = (me.rules(), own_troops::force(me, me.id).at);
    let march = Minutes::from_f32(step.via.length(from, step.at) / rules.attack.deploys_at);
    let due = me.now.max(step.not_before)
        + march
        + if step.errand { rules.plans.overdue_by.1 } else { rules.plans.overdue_by.0 };
    let Some(agenda) = &mut me.duty.agenda else { return };
    agenda.due = due;
    (agenda.stage.state, agenda.since, agenda.got_on) = (state, me.now, me.now);
    if state == StepState::Done && usize::from(agenda.stage.step) + 1 < agenda.steps.len() {
        (agenda.stage.step, agenda.stage.state) = (agenda.stage.step + 1, StepState::Waiting);
    }
    let own = agenda.own;
    let step = Mission { cue: None, ..step };
    match state {
        StepState::UnderWay if step.task == Task::LendGuns => gather_guns(me, step.sector(), event),
        StepState::UnderWay if own => lead(me, step, event),
        StepState::UnderWay => orders::obey(me, step, event),
        _ if own => {}
        _ => me.desk.step_news = Some((News::Step { task: step.task, at: step.at, state }, event)),
    }
}

/// A step that he has given himself.
fn lead(me: &mut Thinker, mission: Mission, cause: EventId) {
    (me.duty.put_by, me.mind.plan, me.duty.road.halted_until) = (None, None, me.now);
    let chief = me.command().superior.is_none();
    if me.duty.errand.is_some() {
        let task = if mission.errand { mission.task } else { Task::Hold };
        (me.duty.errand, me.duty.detached) = (Some(Mission { task, errand: true, ..mission }), !chief);
    } else {
        me.duty.detached = false;
    }
    if chief && mission.errand {
        let columns = own_troops::parts_among(me, |sub| !me.game.post(sub).garrison);
        orders::assign_all(me, addressed(abreast(&columns, Mission { drawn: false, ..mission })), cause);
        (me.duty.mission, me.duty.since, me.duty.cause) = (mission, me.now, Some(cause));
    } else {
        orders::adopt(me, mission, cause);
    }
}

/// A corps or a division sends all its guns. An army's commander takes only those that are idle.
fn gather_guns(me: &mut Thinker, spot: Sector, cause: EventId) {
    let (game, chief) = (me.game, me.command().superior.is_none());
    let free = |state: &Return| {
        let idle = game.post(state.command).arm == Arm::Guns
            || (state.task == Task::Reserve && game.post(state.command).arm == Arm::Foot);
        let promised = game.cast.chain(state.command).any(|above| drawn_orders::is_under_orders(me, above));
        game.post(state.command).guns > 0
            && state.fit > 0.0
            && !state.progress.engaged()
            && (!chief || (idle && !promised))
    };
    let mut batteries: Vec<_> = own_troops::returns(me, me.id).copied().filter(free).collect();
    batteries.sort_by(|a, b| spot.across(a.at).total_cmp(&spot.across(b.at)));
    let width = |state: &Return| game.post(state.command).guns as f32 * game.rules().front.front_per_gun.0;
    let mut across = -batteries.iter().map(width).sum::<f32>() / 2.0;
    let furthest = batteries.iter().map(|state| state.at.distance(spot.at)).fold(0.0, f32::max);
    for state in &batteries {
        let place = Sector { frontage: width(state), ..spot.shifted(across + width(state) / 2.0, 0.0) };
        let whole = game.post(state.command).arm == Arm::Guns && game.cast[state.command].subordinates.is_empty();
        orders::assign(
            me,
            state.command,
            Mission { briefed: true, ..place.to(if whole { Task::Bombard } else { Task::LendGuns }) },
            cause,
        );
        across += width(state);
    }
    let ready = me.now + Minutes::from_f32(furthest / game.rules().attack.deploys_at) + game.rules().plans.settles;
    me.duty.agenda.iter_mut().for_each(|agenda| agenda.due = ready);
}

/// He has waited long on a friend, and thinks of attacking without him.
pub fn impatience(me: &Thinker) -> Option<Question> {
    let (patience, since) = (me.rules().plans.waits_on_a_friend, me.duty.agenda.as_ref()?.since);
    let (step, _) = current(me).filter(|(step, state)| *state == StepState::Waiting && step.task.attacks())?;
    let on_a_friend = !matches!(step.cue?, Cue::Signal | Cue::EnemyPasses(_));
    (on_a_friend
        && me.battle_begun
        && me.now - since > patience
        && answers::open_after(me, QuestionKind::BreakWithOrders, me.rules().conduct.stands_for))
    .then_some(Question::BreakWithOrders { at: step.at })
}

pub fn waits_to_attack(me: &Thinker, at: Point) -> bool {
    current(me).is_some_and(|(step, state)| state == StepState::Waiting && step.at == at)
}

pub fn wait_no_longer(me: &mut Thinker, decision: EventId) {
    me.duty.agenda.iter_mut().for_each(|agenda| agenda.cause = decision);
    enter(me, StepState::UnderWay);
}

/// An order as he has understood it, with its id and whether it is a second copy.
pub fn take_order(me: &mut Thinker, steps: Vec<Mission>, (order, repeated): (EventId, bool), cause: EventId) {
    let mission = steps[0];
    if mission.task == Task::LendGuns && !mission.drawn {
        return me.duty.battery = Some(mission.sector());
    }
    me.duty.answers_to = mission.told_off_by;
    if mission.drawn {
        // So that his report goes at once.
        me.duty.since = me.now;
        return self::take_up(me, steps, order, repeated, cause);
    }
    me.duty.agenda = None;
    let at = if mission.halts { me.terrain().footing(own_troops::force(me, me.id).at) } else { mission.at };
    orders::obey(me, Mission { at, halts: false, ..mission }, cause);
}

pub fn give_up(me: &mut Thinker) {
    me.desk.given.clear();
    if me.duty.stage().is_some_and(|stage| !stage.state.is_over()) {
        self::enter(me, StepState::Failed);
    }
}
