//! Plays a design against the replies that he thinks of, and keeps what came of it.

use super::{
    marches::{Marches, STEP},
    play::Play,
    scheme::Scheme,
    theatre::Theatre,
};
use crate::{
    journal::forecast::{Forecast, Ghost, Prospect, Reply},
    rules::measure::least,
    sim::generals::exercise::{ENEMY, OWN},
};

/// Days between two places of a ghost.
const A_LOOK: f32 = 2.0 * STEP;
/// Metres of a ghost's front for each man, and the most.
const FRONT: (f32, f32) = (0.2, 12_000.0);

fn prospect(theatre: &Theatre, scheme: &Scheme, reply: Reply, watch: &mut dyn FnMut(&Marches)) -> Prospect {
    let play = Play::new(theatre, [scheme, &Scheme::reply(theatre, ENEMY, reply)]);
    watch(&play.marches);
    let ending = play.ending(watch);
    Prospect {
        reply,
        likelihood: 1.0,
        chance: ending.chance + (0.5 - ending.chance) * theatre.rules.campaign_exercise.goes_wrong,
        lost: ending.lost,
        hungry: ending.hungry[OWN],
        clash: ending.clash,
    }
}

/// Against one reply, with nothing kept for the record.
pub fn try_scheme(theatre: &Theatre, scheme: &Scheme, reply: Reply) -> Prospect {
    prospect(theatre, scheme, reply, &mut |_| ())
}

/// `likeliest` is what the enemy's reputation suggests. An officer who thinks of two replies adds the most dangerous.
pub fn forecast(theatre: &Theatre, scheme: &Scheme, likeliest: Reply, strategy: u8) -> Forecast {
    let rules = &theatre.rules.exercise;
    let ghosts_of = |side: usize| {
        let ghost = move |body: &super::Body| Ghost::new(side == OWN, body.arm, (body.men * FRONT.0).min(FRONT.1));
        theatre.bodies[side].iter().map(ghost)
    };
    let mut ghosts: Vec<_> = ghosts_of(OWN).chain(ghosts_of(ENEMY)).collect();
    let mut watch = |marches: &Marches| {
        let look = marches.day / A_LOOK;
        for (ghost, piece) in ghosts.iter_mut().zip(marches.pieces.iter().flatten()).filter(|_| look.fract() == 0.0) {
            ghost.note(look as u8, (piece.at(), piece.facing), false);
        }
    };
    let thinks_of = strategy / rules.strategy_a_reply.max(1);
    let first = prospect(theatre, scheme, if thinks_of == 0 { Reply::StandsStill } else { likeliest }, &mut watch);
    let is_another = |&reply: &Reply| {
        thinks_of > 1 && reply != likeliest && (reply != Reply::MarchesOn || theatre.prizes[ENEMY].is_some())
    };
    let others = [Reply::Attacks, Reply::MeetsTheBlow, Reply::MarchesOn].into_iter().filter(is_another);
    let men: f32 = theatre.bodies[OWN].iter().map(|body| body.men).sum();
    let safety = |other: &Prospect| other.chance - other.lost[OWN] / men.max(1.0);
    let prospects = match least(others.map(|reply| try_scheme(theatre, scheme, reply)), safety) {
        Some(worst) => vec![
            Prospect { likelihood: rules.likeliest, ..first },
            Prospect { likelihood: 1.0 - rules.likeliest, ..worst },
        ],
        None => vec![first],
    };
    Forecast { prospects, ghosts }
}
