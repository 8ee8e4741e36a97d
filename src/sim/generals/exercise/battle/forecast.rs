//! Plays a plan against each reply, and keeps what came of it.

use super::{board::Board, plan::Plan, play::Play};
use crate::{
    journal::forecast::{Forecast, Ghost, Reply},
    sim::generals::exercise::{ENEMY, OWN},
};

/// Steps between two places of a ghost.
const A_LOOK: usize = 2;

/// Those that an officer thinks of, each with its likelihood, the likeliest first.
pub fn replies(board: &Board, strategy: u8) -> Vec<(Reply, f32)> {
    let rules = &board.rules.exercise;
    let [likeliest, other] = match board.attacks[ENEMY] {
        true => [Reply::Attacks, Reply::MeetsTheBlow],
        false => [Reply::MeetsTheBlow, Reply::Attacks],
    };
    match strategy / rules.strategy_a_reply.max(1) {
        0 => vec![(Reply::StandsStill, 1.0)],
        1 => vec![(likeliest, 1.0)],
        _ => vec![(likeliest, rules.likeliest), (other, 1.0 - rules.likeliest)],
    }
}

/// `bias` is what his skill and his error add to his lead.
pub fn forecast(board: &Board, plan: &Plan, replies: &[(Reply, f32)], bias: f32) -> Forecast {
    let mut forecast = Forecast { prospects: Vec::new(), ghosts: Vec::new() };
    for &(reply, likelihood) in replies {
        let theirs = Plan::reply(board, reply);
        let mut play = Play::new(board, [plan, &theirs]);
        if forecast.prospects.is_empty() {
            forecast.ghosts = watch(&mut play);
        }
        while play.step() {}
        forecast.prospects.push(play.prospect(reply, likelihood, bias));
    }
    forecast
}

/// Plays it out, noting where every counter goes.
fn watch(play: &mut Play) -> Vec<Ghost> {
    let ghost = |side: usize| {
        play.pieces[side]
            .iter()
            .map(move |piece| Ghost::new(side == OWN, piece.counter.arm, piece.counter.line.frontage))
    };
    let mut ghosts: Vec<_> = ghost(OWN).chain(ghost(ENEMY)).collect();
    for look in 0..=u8::MAX {
        for (ghost, piece) in ghosts.iter_mut().zip(play.pieces.iter().flatten()) {
            ghost.note(look, (piece.counter.line.at, piece.counter.line.facing), piece.is_broken);
        }
        if (0..A_LOOK).take_while(|_| play.step()).count() == 0 {
            break;
        }
    }
    ghosts
}
