//! How fast troops go, in metres a minute.

use crate::{
    rules::{
        Point,
        troops::{Arm, Formation},
    },
    sim::world::{Block, Clock, Game},
};

/// Metres ahead over which a slope is measured.
const SLOPE_OVER: f32 = 80.0;

/// What mud and weariness leave of any pace.
pub fn vigour(game: &Game, clock: &Clock, me: &Block) -> f32 {
    (1.0 - game.rules().campaign.mud * clock.mud) * (1.0 - game.rules().marching.weary_lose * me.fighter.fatigue)
}

/// Past a forced march since dawn, men and horses slow to a crawl, whatever their orders.
pub fn legs_left(game: &Game, me: &Block) -> f32 {
    let rules = &game.rules().campaign;
    if me.marched <= rules.forced_march || !game.scale().marches_by_the_day {
        return 1.0;
    }
    (1.0 - (me.marched - rules.forced_march.0) / rules.legs_give_out.0.max(1.0)).max(rules.crawl).min(1.0)
}

/// It has marched so far today that only fear will move it.
pub fn is_footsore(game: &Game, me: &Block) -> bool {
    legs_left(game, me) <= game.rules().marching.last_effort
}

/// On level, open ground.
pub fn in_formation(game: &Game, clock: &Clock, me: &Block, formation: Formation) -> f32 {
    let order = match (me.arm(), formation) {
        (Arm::Guns, Formation::Line) => game.rules().marching.manhandling,
        (Arm::Horse, _) => 1.0,
        _ => game.rules().formations.of(formation).pace,
    };
    me.fighter.troops.pace * order * legs_left(game, me) * vigour(game, clock, me)
}

/// The share of it that is left on the way from one place to another, for the slope.
pub fn climbing(game: &Game, from: Point, to: Point) -> f32 {
    let rise = (game.terrain().heights.at(to) - game.terrain().heights.at(from)).max(0.0);
    1.0 / (1.0 + game.rules().marching.climb * rise / from.distance(to).max(SLOPE_OVER))
}

pub fn climbing_toward(game: &Game, from: Point, heading: Point) -> f32 {
    climbing(game, from, from + heading * SLOPE_OVER)
}
