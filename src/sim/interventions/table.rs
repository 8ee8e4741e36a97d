//! Takes back a battle that has been fought on the table. Its troops stand out of the game for the hours that it took.

use std::collections::BTreeSet;

use super::hand::{Done, Hand};
use crate::{
    journal::{
        EventId,
        frame::Presence,
        intervention::{Bearer, TableResult},
        mission::{Mission, Task},
    },
    rules::{Minutes, Point, measure::toward},
    scenario::cast::{CommandId, SideId, UnitId},
    sim::{
        step::whole_field,
        world::{
            Action, Assignment, Brigade, Campaign, Desk, Duty, Field, Holder, Mind, Nearness, Placement, Ranks, Reach,
            Table, Turns,
        },
    },
    terrain::map::middle,
};

/// The push of the enemy, against the pull of its base.
const FROM_THE_ENEMY: f32 = 1.5;

impl Hand<'_> {
    pub(super) fn enter(&mut self, result: TableResult) -> Done {
        let (cast, is_campaign) = (self.cast.clone(), self.game().setting.scenario.is_campaign());
        if !(Minutes::new(1)..=TableResult::LONGEST).contains(&result.lasted) {
            return Err(format!("a battle on the table lasts from a minute to {}", TableResult::LONGEST));
        }
        let tables = &self.world.resource::<Campaign>().tables;
        if let Some(other) = tables.iter().find(|other| !is_campaign || other.covers(result.at)) {
            return Err(format!("a battle is on the table there until {}", other.ends));
        }
        let reach = (TableResult::FIELD + TableResult::PACE * result.lasted.as_f32()).min(TableResult::FURTHEST);
        let named: Vec<_> = result.named().map(|(bearer, _)| bearer.command(&cast)).collect();
        // The sheet gives his earliest hour, and the players' dice say whether he came. Losses show that he did.
        let came_to_the_table = |id: CommandId| {
            let (post, written) = (self.game().post(id), |each| self.game().setting.written(each));
            let is_named =
                |each: CommandId| named.contains(&each) && self.his::<Holder>(each).presence == Presence::Awaited;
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
            (result.on_the_sheet.is_empty() || result.on_the_sheet.contains(id))
                && tables.iter().all(|other| !other.brigades.contains(id))
                && cast[*id].units.iter().any(|&unit| there(self.its(unit)))
        };
        let brigades: Vec<_> = cast.command_ids().filter(took_part).collect();
        let units = brigades.iter().flat_map(|&id| cast[id].units.iter().copied());
        let units: Vec<_> = units.filter(|&id| self.its::<Placement>(id).presence != Presence::Gone).collect();
        let mut middles = [Point::ZERO; 2];
        for side in SideId::BOTH {
            let own: Vec<_> = units.iter().copied().filter(|&id| cast[id].side == side).collect();
            self.check_side(&result, side, &own)?;
            middles[side.index()] = middle(&own.iter().map(|&id| self.its::<Placement>(id).at).collect::<Vec<_>>());
        }
        self.check_shares(&result, &units)?;
        let is_there = |id: &CommandId| {
            !is_campaign || brigades.contains(id) || self.his::<Holder>(*id).at.distance(result.at) < reach
        };
        let posts: BTreeSet<_> = brigades.iter().flat_map(|&id| cast.chain(id)).filter(is_there).collect();
        let was_there = |&(officer, _)| self.post_on_the_map(officer).is_ok_and(|post| posts.contains(&post));
        if let Some((officer, _)) = result.fallen.iter().find(|fallen| !was_there(fallen)) {
            return Err(format!("{} was not on the table", self.name(*officer)));
        }

        let soon = self.now + self.game().step();
        let come = brigades.iter().filter(|&&id| came_to_the_table(id)).flat_map(|&id| cast.chain(id));
        let come: BTreeSet<_> = come.filter(|&id| self.his::<Holder>(id).presence == Presence::Awaited).collect();
        let cause = self.record(result.at);
        self.bring_forward(&Vec::from_iter(come), soon);
        let (field, ends, winner) = (whole_field(self.world), self.now + result.lasted, result.winner);
        let mut table =
            Table { result, cause, ends, brigades, units, unit_places: Vec::new(), post_places: Vec::new() };
        for id in posts {
            let side = cast[id].side;
            let (own, enemy) = (middles[side.index()], middles[side.enemy().index()]);
            let away = (toward(enemy, own) * FROM_THE_ENEMY + toward(own, self.game().post(id).base)).normalize();
            let beaten = if is_campaign { self.game().rules().campaign.draws_off.0 } else { 0.0 };
            let distance = winner.map_or(beaten / 2.0, |winner| if winner == side { 0.0 } else { beaten });
            self.halt(id, &field, (away * distance, -away), &mut table, cause);
        }
        self.world.resource_mut::<Campaign>().tables.push(table);
        self.call_a_round();
        Ok(())
    }

    fn check_side(&self, result: &TableResult, side: SideId, engaged: &[UnitId]) -> Done {
        let all = |of: fn(&Ranks) -> u32| engaged.iter().map(|&id| of(self.its(id))).sum::<u32>();
        let (men, guns, name) = (all(|ranks| ranks.men), all(|ranks| ranks.guns), &self.game().side(side).name);
        let [lost, taken, guns_lost] = [result.lost, result.prisoners, result.guns].map(|each| each[side.index()]);
        match () {
            _ if men == 0 || lost > men => Err(format!("{name} has {men} men who could have fought there")),
            _ if taken > lost => Err(format!("the prisoners are among the men lost, and {name} lost only {lost}")),
            _ if guns_lost > guns => Err(format!("{name} has {guns} guns there")),
            _ => Ok(()),
        }
    }

    /// The losses that are given by name must fit in those named, and leave no more than the others can bear.
    fn check_shares(&self, result: &TableResult, engaged: &[UnitId]) -> Done {
        for (bearer, lost, units) in result.shares(&self.cast, engaged) {
            let men: u32 = units.iter().map(|&id| self.its::<Ranks>(id).men).sum();
            let side = |side: SideId| &self.game().side(side).name;
            let name = match bearer {
                Err(own) if lost < 0 => {
                    return Err(format!("the commands of {} have lost more than the whole side", side(own)));
                }
                _ if lost <= men.into() => continue,
                Err(own) => return Err(format!("the other commands of {} have only {men} men to lose", side(own))),
                Ok(Bearer::Command(id)) => self.name(self.cast[id].officer),
                Ok(Bearer::Unit(id)) => &self.cast[id].name,
            };
            return Err(format!("{name} has {men} men who could have fought there"));
        }
        Ok(())
    }

    /// Stops a command where it is, and notes where the battle will leave it.
    fn halt(
        &mut self,
        id: CommandId,
        field: &Field,
        (moved, facing): (Point, Point),
        table: &mut Table,
        cause: EventId,
    ) {
        let (cast, now, ends) = (self.cast.clone(), self.now, table.ends);
        let drawn_off = |hand: &Self, from: Point| {
            let (game, campaign) = (hand.game(), hand.world.resource::<Campaign>());
            let reach = Reach { game, field, campaign, side: cast[id].side };
            game.terrain().footing(reach.furthest(from, game.terrain().footing(from + moved)))
        };
        let mut places = Vec::new();
        for &unit in cast[id].units.iter().filter(|unit| table.units.contains(unit)) {
            if self.its::<Placement>(unit).presence == Presence::Present {
                places.push(drawn_off(self, self.its::<Placement>(unit).at));
                table.unit_places.extend(places.last().map(|&at| (unit, at)));
                (*self.its_mut(unit), *self.its_mut(unit)) = (Assignment::default(), Action::default());
                self.its_mut::<Placement>(unit).moved = Point::ZERO;
            }
        }
        let post = drawn_off(self, self.his::<Holder>(id).at);
        table.post_places.push((id, post));
        let at = self.game().terrain().footing(if places.is_empty() { post } else { middle(&places) });
        self.his_mut::<Holder>(id).free_at = ends;
        self.world.resource_mut::<Turns>().0[id.index()].nearness = Nearness::OnTheTable;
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
        let stand = Mission::new(Task::Hold, at, facing, duty.mission.frontage.0);
        let stand = Mission { errand: duty.errand.is_some() || duty.mission.errand, ..stand };
        (duty.mission, duty.own, duty.since, duty.cause) = (stand, stand, now, Some(cause));
        (duty.detached, duty.road.camp, duty.agenda) = (heads_a_column, at, None);
        duty.put_by = duty.errand.filter(|_| heads_a_column).map(|errand| (errand, ends + rests));
    }
}
