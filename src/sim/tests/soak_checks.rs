//! Goes round a game on land every few minutes, looking for units that are stuck or that stand in each other's ranks.

use std::collections::BTreeMap;

use super::*;
use crate::{
    rules::troops::{Arm, Formation},
    scenario::cast::UnitId,
    sim::world::{Action, Block, Column},
};

/// A queue for a bridge may take hours.
const STUCK_AFTER: [Minutes; 2] = [Minutes::new(60), Minutes::new(180)];
/// One brigade passes through another, or finds other ground, in less.
const MINGLED_FOR: Minutes = Minutes::new(45);
/// Metres.
const FAR_TO_GO: f32 = 400.0;
const NEAR: f32 = 800.0;
const GETS_ON: f32 = 100.0;

#[derive(Default)]
pub struct SoakChecks {
    /// For each unit on the march, where and when it last got on.
    marching: BTreeMap<UnitId, (Point, Minutes)>,
    /// The pairs in each other's ranks, and since when.
    mingled: BTreeMap<(UnitId, UnitId), Minutes>,
    pub marches_seen: usize,
}

fn stands_in_close_order(block: &Block) -> bool {
    let close = matches!(block.fighter.formation, Formation::Line | Formation::Column | Formation::Square);
    close && block.formed() && block.arm() != Arm::Guns && block.moved == Point::ZERO
}

/// The middle of one is within the ground that the other covers.
fn is_within(block: &Block, other: &Block) -> bool {
    let apart = block.at - other.at;
    apart.dot(other.facing).abs() < other.depth / 2.0 && apart.perp_dot(other.facing).abs() < other.half_width
}

impl SoakChecks {
    /// By night everybody lies where he is.
    pub fn check(&mut self, sim: &Sim) -> Result<(), String> {
        let (world, clock) = (&sim.world, sim.world.resource::<Clock>());
        if !world.resource::<Game>().kind().on_land() || !clock.is_whole_round() {
            return Ok(());
        }
        if clock.night {
            *self = Self { marches_seen: self.marches_seen, ..Self::default() };
            return Ok(());
        }
        self.find_the_stuck(sim)?;
        self.find_the_mingled(sim)
    }

    fn find_the_stuck(&mut self, sim: &Sim) -> Result<(), String> {
        let (world, now, before) = (&sim.world, sim.now(), std::mem::take(&mut self.marching));
        let (field, game) = (world.resource::<Field>(), world.resource::<Game>());
        for me in field.acting().filter(|me| me.activity == Activity::Follow) {
            let column = world.get::<Column>(game.entity(me.command));
            let is_on_a_march = column.is_some_and(|column| column.end() - column.head > FAR_TO_GO);
            if me.out_of_place <= FAR_TO_GO && !is_on_a_march {
                continue;
            }
            // One that has yet to file off gets on as the head of its column does.
            let at = column.filter(|_| me.out_of_place == 0.0).map_or(me.at, |column| column.at);
            let last = before.get(&me.id).filter(|(was, _)| was.distance(at) <= GETS_ON);
            let &mut (_, since) = self.marching.entry(me.id).or_insert(last.copied().unwrap_or((at, now)));
            let queues =
                || column.is_some() && game.terrain().crossings.iter().any(|bridge| bridge.at.distance(at) < NEAR);
            if now - since > STUCK_AFTER[0] && (now - since > STUCK_AFTER[1] || !queues()) {
                let (entity, head) = (game.entity(me.id), column.map(|column| (column.head, column.bookings.last())));
                let (action, assignment) = (part::<Action>(world, entity), part::<Assignment>(world, entity));
                return Err(format!("stuck at {now}: {head:?}, {action:?}, {assignment:?}, {me:?}"));
            }
            self.marches_seen += 1;
        }
        Ok(())
    }

    fn find_the_mingled(&mut self, sim: &Sim) -> Result<(), String> {
        let (field, now, before) = (sim.world.resource::<Field>(), sim.now(), std::mem::take(&mut self.mingled));
        for me in field.acting().filter(|me| stands_in_close_order(me)) {
            field.each_near(me.side, me.at, me.half_width + me.depth, |other| {
                if other.id != me.id && stands_in_close_order(other) && is_within(other, me) {
                    self.mingled.insert((me.id, other.id), before.get(&(me.id, other.id)).copied().unwrap_or(now));
                }
            });
        }
        let Some((&(one, other), _)) = self.mingled.iter().find(|(_, since)| now - **since > MINGLED_FOR) else {
            return Ok(());
        };
        let entity = |id| sim.world.resource::<Game>().entity(id);
        let [one, other] = [one, other].map(|id| (&field[id], part::<Assignment>(&sim.world, entity(id))));
        Err(format!("mingled at {now}: {one:?} and {other:?}"))
    }
}
