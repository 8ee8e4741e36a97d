//! Goes round a game on land every few minutes, looking for units that are stuck or that stand in each other's ranks.

use std::collections::BTreeMap;

use super::*;
use crate::{
    rules::troops::{Arm, Formation},
    scenario::cast::UnitId,
    sim::world::{Action, Block, Campaign, Crossings},
    terrain::Travel,
};

/// A queue, for a bridge or behind a long column, may take hours.
const STUCK_AFTER: [Minutes; 2] = [Minutes::new(60), Minutes::new(180)];
/// One brigade passes through another, or finds other ground, in less.
const MINGLED_FOR: Minutes = Minutes::new(45);
/// Metres.
const FAR_TO_GO: f32 = 400.0;
const NEAR: f32 = 800.0;
const GETS_ON: f32 = 100.0;

#[derive(Default)]
pub struct SoakChecks {
    /// For each unit on the march, where and when it last got on, and whether it has queued since.
    marching: BTreeMap<UnitId, (Point, Minutes, bool)>,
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
        if !world.resource::<Game>().kind().on_land() || !clock.round() {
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
            let station = part::<Assignment>(world, game.entity(me.id));
            let action = part::<Action>(world, game.entity(me.id));
            let place = station.place.map_or(me.at, |(place, _)| place + action.aside);
            let has_far_to_go = place.distance(me.at) > FAR_TO_GO;
            let footsore = game.scale().marches_by_the_day && me.marched > game.rules().campaign.forced_march;
            if !has_far_to_go || footsore || field.any_near(me.side.enemy(), me.at, NEAR, |_| true) {
                continue;
            }
            let near = |index: &usize| {
                game.terrain().crossings[*index].at.distance(me.at) < game.rules().campaign.bridge_seen_from
            };
            let mut crossings = (0..game.terrain().crossings.len()).filter(near);
            // It waits for its pontoons, which is the campaign's business.
            if crossings.clone().any(|index| world.resource::<Campaign>().is_broken(index)) {
                continue;
            }
            let last = before.get(&me.id).filter(|(at, ..)| at.distance(me.at) <= GETS_ON);
            let (_, since, queued) = self.marching.entry(me.id).or_insert(last.copied().unwrap_or((me.at, now, false)));
            *queued |= action.waited > 0 || crossings.any(|index| world.resource::<Crossings>().in_use(index, now));
            // The umpire may have blown the only bridge.
            let has_a_way = || game.terrain().route(me.at, place, Travel::AcrossCountry, &[]).is_some();
            if now - *since > STUCK_AFTER[usize::from(*queued)] && has_a_way() {
                return Err(format!("stuck at {now}: {me:?} with {action:?}, on its way to {station:?}"));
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
