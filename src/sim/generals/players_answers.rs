//! Which questions are put to a player, and what his answers do to the orders that he has written.

use super::knowledge::thinker::Thinker;
use crate::journal::question::{Choice, Question};

/// The rest are matters of luck or skill, not of will.
pub fn is_a_players(question: Question) -> bool {
    !matches!(question, Question::FindTheWay { .. } | Question::Talks | Question::DecideAlone)
}

/// A new course takes the place of the orders that the player has written. A refusal stands for a while.
pub fn heed_the_player(me: &mut Thinker, question: Question, choice: Choice) {
    let Some(player) = &mut me.desk.player else { return };
    match (question, choice) {
        (Question::Obey { mission, .. }, Choice::No) => player.refused = Some(mission),
        (Question::Obey { .. }, _) => {
            (player.refused, me.mind.plan) = (None, None);
            me.desk.given.clear();
        }
        (Question::KeepTheField { .. } | Question::Stand { .. }, Choice::No) => me.desk.given.clear(),
        (Question::KeepTheField { .. } | Question::Stand { .. }, _) => {}
        (Question::SendHelp { with, .. }, Choice::Yes) if with == me.id => me.desk.given.clear(),
        (Question::SendHelp { with: sent, .. } | Question::GrantLeave { from: sent }, Choice::Yes) => {
            me.desk.given.retain(|given| given.to != sent)
        }
        (_, Choice::No | Choice::CarryOn) => {
            me.mind.answered.last_mut().into_iter().for_each(|answer| answer.at = me.now + me.game.patience());
        }
        (Question::CommitReserve { reserve, .. }, _) => me.desk.given.retain(|given| given.to != reserve),
        (
            Question::ForcedMarch { .. }
            | Question::HaltToRest
            | Question::FindTheWay { .. }
            | Question::RaiseMilitia { .. }
            | Question::LaunchAssault { .. }
            | Question::BreakWithOrders { .. }
            | Question::RenewAssault { .. }
            | Question::FightOn,
            _,
        ) => {}
        _ => me.desk.given.clear(),
    }
}
