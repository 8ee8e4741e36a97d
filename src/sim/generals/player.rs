//! An officer whose place a player has taken. His staff go on with the routine, and leave the choices to the player.

use super::{
    actions::{agenda, drawn, plans},
    deliberate,
    knowledge::{appraisal, objective, own_troops, thinker::Thinker},
    questions::letters,
};
use crate::{
    journal::{
        EventId,
        question::{Choice, Question},
    },
    rules::decision::{QuestionKind, Vigour},
    sim::world::{Council, Directive},
};

pub fn follow_directives(me: &mut Thinker) {
    for (directive, cause) in std::mem::take(&mut me.desk.directives) {
        match directive {
            Directive::Orders(orders) => {
                answer_by_orders(me);
                drawn::send(me, &orders, cause)
            }
            Directive::Plan(orders) => drawn::adopt_plan(me, &orders, cause),
            Directive::Signal => drawn::signal(me, cause),
            Directive::Write(to, subject) => letters::write(me, to, subject, Some(cause)),
            Directive::NewAim => take_new_aim(me, cause),
        }
    }
}

fn take_new_aim(me: &mut Thinker, cause: EventId) {
    agenda::give_up(me);
    (me.mind.deliberation, me.mind.busy_until) = (None, me.now);
    me.mind.answered.retain(|answer| !matches!(answer.kind, QuestionKind::Design | QuestionKind::Course));
    if me.duty.errand.is_some() {
        (me.mind.design, me.mind.roused, me.mind.next_survey) = (None, true, me.now);
    } else if !me.game.kind().on_land() {
        me.mind.plan = None;
    } else {
        me.duty.detached = false;
        plans::advance(me, objective::objective(me), Vigour::Plain, cause);
    }
}

/// His staff keep one figure for the enemy before him.
pub fn reckon(me: &mut Thinker) {
    let enemy = me.game.kind().on_land().then(|| appraisal::appraisal(me, &own_troops::force(me, me.id))).flatten();
    me.desk.player.iter_mut().for_each(|player| player.reckons = enemy.as_ref().map(|enemy| enemy.fit as u32));
}

/// An order that has come is put to the player as a question, when he has settled the one before him.
pub fn show_order(me: &mut Thinker) {
    let asked =
        me.mind.deliberation.as_ref().is_some_and(|open| matches!(open.council, Council::Asked | Council::Answered(_)));
    let Some((order, _)) = me.desk.unread.take_if(|_| !asked) else { return };
    let Some(player) = &mut me.desk.player else { return };
    let refused = player.refused;
    (player.reading, me.mind.deliberation) = (order.then.clone(), None);
    deliberate::take_up(
        me,
        Question::Obey { order: order.id, from: order.from, mission: order.mission },
        Some(order.id),
    );
    let settled = match () {
        _ if !order.repeated => None,
        _ if refused.is_some_and(|refused| refused.is_much_like(&order.mission, me.game.kind())) => Some(Choice::No),
        _ if order.mission.drawn => None,
        _ => me.duty.mission.is_much_like(&order.mission, me.game.kind()).then_some(Choice::Yes),
    };
    if let Some((choice, mut open)) = settled.zip(me.mind.deliberation.take_if(|_| settled.is_some())) {
        (open.council, me.mind.busy_until) = (Council::Answered(choice), me.now);
        deliberate::conclude(me, &open, choice, Vigour::Plain);
    }
}

/// A player's orders settle the question of what he is to do, or his dice would later undo them.
fn answer_by_orders(me: &mut Thinker) {
    let of_his_course = |question| {
        matches!(
            question,
            Question::Course | Question::Design | Question::BeginOffensive { .. } | Question::Respond { .. }
        )
    };
    let Some(mut open) =
        me.mind.deliberation.take_if(|open| open.council == Council::Asked && of_his_course(open.question))
    else {
        return;
    };
    let choice = if open.question == Question::Course { Choice::CarryOn } else { Choice::No };
    (open.council, me.mind.busy_until) = (Council::Answered(choice), me.now);
    // To carry on with a design would be to have one.
    if open.question != Question::Design {
        deliberate::conclude(me, &open, choice, Vigour::Plain);
    }
}
