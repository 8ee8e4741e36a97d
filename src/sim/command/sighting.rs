//! Counting the enemy.

use crate::{
    journal::{What, question::Sighting},
    rules::{Minutes, Point, dice::Purpose, measure::right_of},
    scenario::cast::{CommandId, OfficerId, main_arm},
    sim::world::{Beliefs, Block, Field, Game, Log, WIDEST},
};

/// Metres of front that a body is ever thought to have.
const NARROWEST: f32 = 50.0;

/// Some units of one body, added up.
#[derive(Clone, Copy)]
pub struct Tally {
    men: [u32; 3],
    fit: f32,
    guns: u32,
    at: Point,
    facing: Point,
    moving: Point,
    width: f32,
}

impl Tally {
    pub fn of<'b>(blocks: impl Iterator<Item = &'b Block>) -> Option<Self> {
        let (mut men, mut fit, mut guns, mut weight) = ([0; 3], 0.0, 0, 0.0);
        let (mut at, mut facing, mut moving) = (Point::ZERO, Point::ZERO, Point::ZERO);
        let (mut low, mut high) = (Point::MAX, Point::MIN);
        for block in blocks {
            let share = block.fit + 1.0;
            men[block.arm() as usize] += block.fighter.men;
            (fit, guns, weight) = (fit + block.fit, guns + block.fighter.guns, weight + share);
            (at, facing, moving) = (at + block.at * share, facing + block.facing * share, moving + block.moved * share);
            if block.formed() {
                (low, high) = (low.min(block.at - block.half_width), high.max(block.at + block.half_width));
            }
        }
        (weight > 0.0).then(|| {
            let facing = facing.normalize_or(Point::Y);
            let width = ((high - low).max(Point::ZERO) * right_of(facing)).length().clamp(NARROWEST, WIDEST);
            Self { men, fit, guns, at: at / weight, facing, moving: moving / weight, width }
        })
    }

    /// What an officer makes of it from where he is.
    pub fn seen(&self, game: &Game, (by, eye): (OfficerId, Point), command: CommandId, now: Minutes) -> Sighting {
        let (&Self { men, fit, guns, at, facing, moving, width }, sight) = (self, &game.rules().sight);
        // His error over one body is the same at each look, so that he does not seem to learn by staring.
        let bias = game.dice(Purpose::Counting, by.0, Minutes::ZERO, command.0).between(-1.0, 1.0);
        let error = 1.0 + bias * sight.miscount * (at.distance(eye) / sight.by_day.0).min(1.0);
        let counted = men.iter().sum::<u32>() as f32 * error;
        Sighting {
            command,
            at,
            facing,
            moving,
            width,
            arm: main_arm(men[0], men[1], men[2]),
            men: counted,
            fit: fit * error,
            most: counted,
            guns: guns as f32,
            seen: now,
            hearsay: false,
            by,
        }
    }
}

/// His estimate of those units of an enemy body that he can see.
pub fn count<'b>(
    game: &Game,
    observer: (OfficerId, Point),
    command: CommandId,
    blocks: impl Iterator<Item = &'b Block>,
    now: Minutes,
) -> Option<Sighting> {
    Some(Tally::of(blocks)?.seen(game, observer, command, now))
}

/// A column that is stopped by the enemy has found him, however well he was hidden.
pub fn run_into(game: &Game, field: &Field, log: &mut Log, (id, at): (CommandId, Point), beliefs: &mut Beliefs) {
    let (officer, now) = (field.leader(id).officer, log.now);
    let Some(enemy) = field.nearest(game.cast[id].side.enemy(), at, game.rules().sight.glance.0, Block::formed) else {
        return;
    };
    let Some(seen) = count(game, (officer, at), enemy.command, field.under(game, enemy.command), now) else { return };
    if beliefs.credited(now).all(|known| known.command != enemy.command) {
        beliefs.news = Some((log.write(None, seen.at, What::Sighted { officer, men: seen.men as u32 }), now));
    }
    beliefs.note_enemy(seen);
}
