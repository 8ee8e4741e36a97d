//! The writer of drawn orders: he sends them, follows how they get on, passes the word, and may break with them.

use super::{agenda, orders, plans};
use crate::{
    journal::{
        EventId, What,
        event::News,
        mission::{Cue, Mission, StepState, Task},
        question::{Choice, Phase, Question, Sighting},
        writing::OrderWriter,
    },
    rules::{
        Minutes,
        decision::{QuestionKind, Vigour},
        measure::least,
    },
    scenario::{cast::CommandId, plan::Order},
    sim::{
        generals::knowledge::{answers, cues, drawn_orders, own_troops, situation::Situation, thinker::Thinker},
        world::Given,
    },
};

/// These take the place of all that he meant to do.
pub fn adopt_plan(me: &mut Thinker, orders: &[Order], cause: EventId) {
    let event = me.write(Some(cause), What::Plan { officer: me.holder.officer });
    me.desk.given.clear();
    (me.mind.deliberation, me.mind.busy_until, me.mind.design) = (None, me.now, None);
    send(me, orders, event);
}

pub fn send(me: &mut Thinker, orders: &[Order], cause: EventId) {
    let enemies = me.beliefs.enemies.iter().filter(|enemy| enemy.men > 0.0).map(|enemy| enemy.at).collect();
    let writer = OrderWriter { setting: &me.game.setting, cast: &me.game.cast, now: me.now, enemies };
    let write = |order: &Order| {
        let to = writer.post(&order.to).ok()?;
        Some((to, writer.missions(order, own_troops::force(me, to).at).ok()?))
    };
    let mut written: Vec<_> = orders.iter().filter_map(write).collect();
    let own = written.extract_if(.., |(to, _)| *to == me.id).last();
    if own.as_ref().is_some_and(|(_, steps)| steps.iter().any(|step| step.task != Task::LendGuns)) {
        me.desk.given.clear();
    }
    if me.in_charge() && me.game.kind().on_land() {
        leave_off(me, written.iter().chain(&own).flat_map(|(_, steps)| steps).any(|step| step.task.attacks()), cause);
    }
    me.mind.has_a_new_intention |= me.in_charge();
    written.into_iter().for_each(|(to, steps)| give(me, to, steps, cause));
    match own {
        Some((_, steps)) if steps[0].drawn => agenda::take_up(me, steps, cause, false, cause),
        Some((_, steps)) => {
            (me.duty.put_by, me.mind.plan) = (None, None);
            orders::adopt(me, steps[0], cause);
            let each = |&to: &CommandId| Given { to, cause, ..Given::default() };
            me.desk.given = me.command().subordinates.iter().map(each).collect();
        }
        None => {}
    }
}

/// A plan of his own would cross the one that is drawn. A player's single orders leave his as it is.
fn leave_off(me: &mut Thinker, attacks: bool, cause: EventId) {
    if me.desk.player.is_none() || me.mind.plan.is_none() {
        (me.mind.plan, me.duty.put_by, me.duty.cause) = (None, None, Some(cause));
        if me.duty.errand.is_none() {
            (me.duty.mission.task, me.duty.detached) = (if attacks { Task::Pin } else { Task::Hold }, false);
        }
    }
}

fn give(me: &mut Thinker, to: CommandId, mut steps: Vec<Mission>, cause: EventId) {
    let told_off_by = (me.game.cast[to].superior != Some(me.id)).then_some(me.id);
    let planned = me.desk.player.is_none();
    steps.iter_mut().for_each(|step| (step.told_off_by, step.briefed) = (told_off_by, planned));
    me.desk.given.retain(|given| given.to != to);
    orders::issue(me, to, steps[0], steps[1..].to_vec(), cause);
    me.desk.given.push(Given { to, steps, cause, since: me.now, stage: None, met: Vec::new() });
}

/// He takes in the news of each order, and passes on what another is waiting to hear.
pub fn follow(me: &mut Thinker) {
    let now = me.now;
    for given in &mut me.desk.given {
        let heard = me.beliefs.friend(given.to).and_then(|state| state.stage).filter(|stage| stage.order > given.cause);
        if heard.is_some() && heard != given.stage {
            (given.stage, given.since) = (heard, now);
        }
    }
    for index in 0..me.desk.given.len() {
        let given = &me.desk.given[index];
        let come: Vec<_> = unmet(given)
            .filter(|&(_, cue)| cues::has_come_about(me, cue))
            .map(|(step, _)| (step, Minutes::ZERO))
            .collect();
        me.desk.given[index].met.extend(come);
        pass_the_word(me, index);
    }
    let Some(cause) = me.desk.given.last().map(|given| given.cause).filter(|_| me.command().superior.is_none()) else {
        return;
    };
    if me.duty.errand.is_some() {
        keep_the_road(me);
    } else if me.mind.plan.is_none() && me.desk.player.is_none() && !drawn_orders::holds_him(me) {
        // It has run its course, and he stands on what it has left him.
        me.mind.plan = Some(plans::plan(me, Choice::StandFast, Vigour::Plain, cause, Phase::Hold, me.duty.mission.at));
    }
}

fn unmet(given: &Given) -> impl Iterator<Item = (u8, Cue)> {
    let cues = (0..).zip(&given.steps).filter_map(|(index, step)| Some((index, step.cue?)));
    cues.filter(|(index, _)| given.met.iter().all(|(met, _)| met != index))
}

/// It is sent at once, and again while he hears that the man is still waiting.
fn pass_the_word(me: &mut Thinker, index: usize) {
    let (rules, given) = (&me.game.rules().orders, &mut me.desk.given[index]);
    let distance = me.beliefs.friend(given.to).map_or(0.0, |state| state.officer_at.distance(me.holder.at));
    for (step, again) in given.met.iter_mut().filter(|(_, again)| *again <= me.now) {
        let waiting = given.stage.is_some_and(|stage| (stage.step, stage.state) == (*step, StepState::Waiting));
        let to_come = *again == Minutes::ZERO && given.stage.is_none_or(|stage| stage.step < *step);
        if let Some(cue) = given.steps[usize::from(*step)].cue.filter(|_| waiting || to_come) {
            *again = me.now + Minutes::from_f32(distance / rules.rider_pace * rules.there_and_back) + rules.patience;
            me.desk.word_out.push((given.to, News::Word { step: *step, cue }, given.cause));
        }
    }
}

/// He rides with his strongest column, and sends on their way again those that he had stopped for a fight.
fn keep_the_road(me: &mut Thinker) {
    if me.mind.plan.is_some() || me.mind.design.is_some() {
        return;
    }
    me.mind.roused |= me.desk.player.is_none() && !drawn_orders::holds_him(me);
    let main = least(&me.desk.given, |given| -(me.game.cast[given.to].men as f32)).and_then(drawn_orders::step_of);
    if let Some((&step, _)) = main.filter(|_| me.duty.agenda.is_none()) {
        let whole = Mission { errand: true, ..step.sector().to(step.task) };
        (me.duty.errand, me.duty.mission) = (Some(whole), whole);
    }
    let stopped = |given: &&Given| me.desk.issued.iter().any(|issued| issued.to == given.to && !issued.mission.drawn);
    for given in drawn_orders::awaited(me).filter(stopped).cloned().collect::<Vec<_>>() {
        let event = me.write(Some(given.cause), What::Plan { officer: me.holder.officer });
        give(me, given.to, given.steps[given.stage.map_or(0, |stage| stage.step.into())..].to_vec(), event);
    }
}

/// Each who waits for it goes on to his next step that does.
pub fn signal(me: &mut Thinker, cause: EventId) {
    for given in &mut me.desk.given {
        let next = unmet(given).find(|(_, cue)| *cue == Cue::Signal);
        given.met.extend(next.map(|(step, _)| (step, Minutes::ZERO)));
    }
    let own = me.duty.agenda.iter_mut().filter(|agenda| agenda.own).flat_map(|agenda| &mut agenda.steps);
    own.filter(|step| step.cue == Some(Cue::Signal)).take(1).for_each(|step| step.cue = None);
    let sent = me.desk.word_out.len();
    (0..me.desk.given.len()).for_each(|index| pass_the_word(me, index));
    me.desk.word_out[sent..].iter_mut().for_each(|(.., why)| *why = cause);
}

/// All who are to go on his signal are ready, or have had time enough.
pub fn time_for_the_signal(me: &Thinker) -> Option<Question> {
    let signalled = |given: &&Given| unmet(given).any(|(_, cue)| cue == Cue::Signal);
    let ready = |step: &Mission, waits: bool| waits && step.cue == Some(Cue::Signal);
    let own = me.duty.agenda.iter().filter(|agenda| agenda.own).filter_map(|agenda| {
        agenda
            .step()
            .filter(|step| ready(step, agenda.stage.state == StepState::Waiting))
            .map(|step| (step.at, agenda.since))
    });
    let waiting = drawn_orders::awaited(me).filter(signalled).filter_map(|given| {
        drawn_orders::step_of(given)
            .filter(|&(step, waits)| ready(step, waits) && given.stage.is_some())
            .map(|(step, _)| (step.at, given.since))
    });
    let waiting: Vec<_> = waiting.chain(own).collect();
    let &(at, since) = waiting.iter().min_by_key(|(_, since)| *since)?;
    let due = waiting.len() >= drawn_orders::awaited(me).filter(signalled).count()
        || me.now - since > me.rules().plans.waits_on_a_friend;
    (due && me.desk.player.is_none()
        && answers::open_after(me, QuestionKind::Assault, me.rules().conduct.answer_stands))
    .then_some(Question::LaunchAssault { at })
}

/// In a battle he thinks of breaking with it only when it has miscarried, his line gives, or a second army comes up.
pub fn second_thoughts(me: &Thinker, situation: &Situation) -> Option<Question> {
    let (rules, enemy) = (&me.rules().conduct, situation.enemy.as_ref());
    let army = |body: &Sighting| me.game.post(body.command).army;
    let main = enemy.and_then(|enemy| enemy.line.bodies.first()).map(army);
    let others = enemy
        .iter()
        .flat_map(|enemy| &enemy.others)
        .flat_map(|line| &line.bodies)
        .filter(|body| Some(army(body)) != main);
    let near =
        others.filter(|body| situation.brigades.iter().any(|each| each.at.distance(body.at) < rules.close_contact));
    let second = near
        .clone()
        .next()
        .map(|body| body.at)
        .filter(|_| near.map(|body| body.fit).sum::<f32>() > rules.help_is * situation.own.fit);
    let open = me.desk.player.is_none() && answers::open_after(me, QuestionKind::Respond, rules.plan_stands);
    let upset = || {
        second
            .or_else(|| situation.unmended().filter(|_| situation.own.spent() > me.rules().battle.doubt_step))
            .or_else(|| drawn_orders::has_miscarried(me).then(|| enemy.map_or(situation.objective, |enemy| enemy.at)))
    };
    time_for_the_signal(me).or_else(|| open.then(upset).flatten().map(|at| Question::Respond { at }))
}
