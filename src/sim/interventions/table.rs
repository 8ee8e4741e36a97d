//! Takes back a battle that has been fought on the table.

use std::collections::BTreeSet;

use super::hand::{Done, Hand};
use crate::{
    journal::{
        EventId,
        frame::Presence,
        intervention::TableResult,
        mission::{Mission, Task},
    },
    rules::{Minutes, Point, measure::toward},
    scenario::cast::{CommandId, SideId, UnitId},
    sim::{
        step::whole_field,
        world::{Assignment, Brigade, Campaign, Desk, Duty, Field, Holder, Mind, Placement, Ranks, Reach},
    },
    terrain::map::middle,
};

/// The push of the enemy, against the pull of its base.
const FROM_THE_ENEMY: f32 = 1.5;

impl Hand<'_> {
    pub(super) fn enter(&mut self, result: TableResult) -> Done {
        let (cast, is_campaign) = (self.cast.clone(), self.game().setting.scenario.is_campaign());
        if !(Minutes::new(1)..=TableResult::LONGEST).contains(&result.lasted)
            || self.world.resource::<Campaign>().tabled.is_some()
        {
            return Err(format!("the table takes one battle at a time, of a minute to {}", TableResult::LONGEST));
        }
        let reach = (TableResult::FIELD + TableResult::PACE * result.lasted.as_f32()).min(TableResult::FURTHEST);
        // The sheet gives his earliest hour, and the players' dice say whether he came. Losses show that he did.
        let came_to_the_table = |id: CommandId| {
            let (post, written) = (self.game().post(id), |each| self.game().setting.written(each));
            let is_named = |each: CommandId| {
                result.by_command.iter().any(|&(named, _)| named == each)
                    && self.his::<Holder>(each).presence == Presence::Awaited
            };
            let earliest = cast.chain(id).filter_map(|each| Some(written(each).arrives?.0)).max();
            !post.levy && cast.chain(id).any(is_named) && earliest.is_some_and(|hour| hour < self.now + result.lasted)
        };
        let took_part = |id: &CommandId| {
            let there = |placement: &Placement| match placement.presence {
                Presence::Present => !is_campaign || placement.at.distance(result.at) < reach,
                Presence::Awaited if came_to_the_table(*id) => !is_campaign || placement.at.distance(result.at) < reach,
                Presence::Awaited => !is_campaign && self.game().post(*id).arrives < self.now + result.lasted,
                _ => false,
            };
            cast[*id].units.iter().any(|&unit| there(self.its(unit)))
        };
        let brigades: Vec<_> = cast.command_ids().filter(took_part).collect();
        let units = brigades.iter().flat_map(|&id| cast[id].units.iter().copied());
        let units: Vec<_> = units.filter(|&id| self.its::<Placement>(id).presence != Presence::Gone).collect();
        let mut middles = [Point::ZERO; 2];
        for side in SideId::BOTH {
            let own = || units.iter().filter(|&&id| cast[id].side == side);
            let (men, name) = (own().map(|&id| self.its::<Ranks>(id).men).sum::<u32>(), &self.game().side(side).name);
            if men == 0 || result.lost[side.index()] > men {
                return Err(format!("{name} has {men} men who could have fought there"));
            }
            middles[side.index()] = middle(&own().map(|&id| self.its::<Placement>(id).at).collect::<Vec<_>>());
        }
        self.check_shares(&result, &units)?;
        let soon = self.now + self.game().step();
        let come = brigades.iter().filter(|&&id| came_to_the_table(id)).flat_map(|&id| cast.chain(id));
        let come: BTreeSet<_> = come.filter(|&id| self.his::<Holder>(id).presence == Presence::Awaited).collect();
        let event = self.record(result.at);
        self.bring_forward(&Vec::from_iter(come), soon);
        let mut posts: Vec<_> = brigades.iter().flat_map(|&id| cast.chain(id)).collect();
        posts.retain(|&id| {
            is_campaign && (brigades.contains(&id) || self.his::<Holder>(id).at.distance(result.at) < reach)
        });
        posts.sort();
        posts.dedup();
        let field = whole_field(self.world);
        for id in posts {
            let side = cast[id].side;
            let (own, enemy) = (middles[side.index()], middles[side.enemy().index()]);
            let away = (toward(enemy, own) * FROM_THE_ENEMY + toward(own, self.game().post(id).base)).normalize();
            let beaten = self.game().rules().campaign.draws_off.0;
            let distance = result.winner.map_or(beaten / 2.0, |winner| if winner == side { 0.0 } else { beaten });
            self.halt(id, &field, (away * distance, -away), result.lasted, event);
        }
        self.world.resource_mut::<Campaign>().tabled = Some((result, units, event));
        self.call_a_round();
        Ok(())
    }

    /// The losses that are given by command must fit in the commands, and leave no more than the others can bear.
    fn check_shares(&self, result: &TableResult, engaged: &[UnitId]) -> Done {
        for (command, lost, units) in result.shares(&self.cast, engaged) {
            let men: u32 = units.iter().map(|&id| self.its::<Ranks>(id).men).sum();
            match (command, lost) {
                (Err(side), ..0) => {
                    return Err(format!(
                        "the commands of {} have lost more than the whole side",
                        self.game().side(side).name
                    ));
                }
                _ if lost <= men.into() => {}
                (Ok(id), _) => {
                    return Err(format!(
                        "{} has {men} men who could have fought there",
                        self.name(self.cast[id].officer)
                    ));
                }
                (Err(side), _) => {
                    return Err(format!(
                        "the other commands of {} have only {men} men to lose",
                        self.game().side(side).name
                    ));
                }
            }
        }
        Ok(())
    }

    /// Puts a command where the battle left it, to stand there for the hours that it took.
    fn halt(&mut self, id: CommandId, field: &Field, (moved, facing): (Point, Point), lasted: Minutes, cause: EventId) {
        let (cast, now) = (self.cast.clone(), self.now);
        let drawn_off = |hand: &Self, from: Point| {
            let (game, campaign) = (hand.game(), hand.world.resource::<Campaign>());
            let reach = Reach { game, field, campaign, side: cast[id].side };
            game.terrain().footing(reach.furthest(from, game.terrain().footing(from + moved)))
        };
        let mut places = Vec::new();
        for &unit in &cast[id].units {
            if self.its::<Placement>(unit).presence == Presence::Present {
                let at = drawn_off(self, self.its::<Placement>(unit).at);
                (self.its_mut::<Placement>(unit).at, *self.its_mut(unit)) = (at, Assignment::default());
                places.push(at);
            }
        }
        let post = drawn_off(self, self.his::<Holder>(id).at);
        let at = self.game().terrain().footing(if places.is_empty() { post } else { middle(&places) });
        let holder = self.his_mut::<Holder>(id);
        (holder.at, holder.free_at) = (post, now + lasted);
        *self.his_mut(id) = Brigade::default();
        self.disarray(id);
        let mind = self.his_mut::<Mind>(id);
        (mind.plan, mind.deliberation, mind.station, mind.borne) = (None, None, None, 0.0);
        if cast[id].superior.is_some() {
            self.his_mut::<Desk>(id).issued.clear();
        }
        let heads_a_column = self.game().post(id).column == id && cast[id].superior.is_some();
        let rests = self.game().rules().campaign.rests_after_the_table;
        let duty = self.his_mut::<Duty>(id);
        let stand = Mission { errand: true, ..Mission::new(Task::Hold, at, facing, duty.mission.frontage.0) };
        (duty.mission, duty.own, duty.since, duty.cause) = (stand, stand, now, Some(cause));
        (duty.detached, duty.road.camp, duty.agenda) = (heads_a_column, at, None);
        duty.put_by = duty.errand.filter(|_| heads_a_column).map(|errand| (errand, now + lasted + rests));
    }
}
