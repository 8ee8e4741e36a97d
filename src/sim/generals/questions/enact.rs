//! What an officer does with his answer.

use super::{letters, review, small_force, subordinate, war};
use crate::{
    journal::{
        EventId,
        question::{Choice, Phase, Question},
    },
    rules::decision::Vigour,
    sim::generals::{
        actions::{agenda, drawn, plans},
        knowledge::thinker::Thinker,
    },
};

/// Returns the question that this answer raises at once, if there is one.
pub fn enact(
    me: &mut Thinker,
    question: Question,
    choice: Choice,
    vigour: Vigour,
    decision: EventId,
) -> Option<Question> {
    let yes = choice == Choice::Yes;
    match question {
        Question::Obey { order, mission, .. } if yes => {
            let then = me.desk.player.as_mut().map(|player| std::mem::take(&mut player.reading)).unwrap_or_default();
            me.duty.heeded = Some(order);
            agenda::take_order(me, [vec![mission], then].concat(), (order, false), decision);
        }
        _ if !me.game.kind().on_land() => small_force::enact(me, question, choice, vigour, decision),
        Question::Believe { .. } | Question::SendHelp { .. } | Question::GrantLeave { .. } => {
            letters::enact(me, question, yes, vigour, decision)
        }
        Question::Course if choice == Choice::CarryOn => me.mind.plan = None,
        Question::Course => plans::follow(me, choice, vigour, decision),
        Question::OwnCourse => subordinate::please_himself(me, choice, decision),
        Question::Design => review::embark(me, choice, vigour, decision),
        Question::BeginOffensive { .. } | Question::Respond { .. }
            if me.duty.errand.is_some() && me.phase().is_none_or(|phase| phase == Phase::Retreat) =>
        {
            me.mind.roused |= yes;
            if yes && me.command().superior.is_none() {
                return Some(Question::Design);
            }
        }
        Question::BeginOffensive { to } if yes => plans::advance(me, to, vigour, decision),
        Question::Respond { .. } if yes => return Some(Question::Course),
        Question::LaunchAssault { .. } if yes && me.phase() != Some(Phase::Deploy) => drawn::signal(me, decision),
        Question::BreakWithOrders { at } if yes && agenda::waits_to_attack(me, at) => {
            agenda::wait_no_longer(me, decision)
        }
        Question::LaunchAssault { .. } if yes => plans::launch(me, vigour, decision),
        Question::RenewAssault { .. } if yes => subordinate::renew(me, vigour, decision),
        Question::Stand { .. } if !yes => subordinate::give_ground(me, vigour, decision),
        Question::CommitReserve { reserve, .. } if yes => subordinate::commit(me, reserve, vigour, decision),
        Question::AidNeighbour { at, .. } | Question::BreakWithOrders { at } if yes => {
            subordinate::strike_unbidden(me, at, vigour, decision)
        }
        Question::MarchToGuns { sound } if yes => subordinate::march_to_guns(me, sound, vigour, decision),
        Question::KeepTheField { spent, .. } if yes => me.mind.borne = spent,
        Question::KeepTheField { .. } => plans::retreat(me, vigour, decision),
        Question::Pursue { .. } if yes => plans::pursue(me, vigour, decision),
        _ => war::enact_in_a_campaign(me, question, yes, vigour, decision),
    }
    None
}
