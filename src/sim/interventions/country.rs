//! The umpire's hand on the weather, the bridges and the arrivals.

use super::hand::{Done, Hand};
use crate::{
    journal::{What, frame::Presence},
    rules::{Minutes, Point, measure::least},
    scenario::cast::{CommandId, OfficerId},
    sim::world::{Action, Amendment, Beliefs, Campaign, Clock, Column, Holder, Mind, Placement, Rider},
};

const KILOMETRE: f32 = 1000.0;

/// How far a bridge may be from the place that is named for it.
const BRIDGE_WITHIN: f32 = 2500.0;

impl Hand<'_> {
    pub(super) fn change_weather(&mut self, rain: bool, mud: bool) -> Done {
        let mut clock = self.world.resource_mut::<Clock>();
        let (changes, lifts_fog) = (clock.weather() != (rain, mud), clock.fog > 0.0 && !rain && !mud);
        if !changes && !lifts_fog {
            return Err("that is the weather already".into());
        }
        (clock.rain, clock.mud) = (rain, f32::from(u8::from(mud)));
        if lifts_fog {
            clock.fog = 0.0;
        }
        let event = self.record(Point::ZERO);
        if lifts_fog {
            self.write(Some(event), Point::ZERO, What::Fog { lifted: true });
        }
        if changes {
            self.write(Some(event), Point::ZERO, What::Weather { rain, mud });
        }
        Ok(())
    }

    pub(super) fn blow_bridge(&mut self, near: Point) -> Done {
        let game = self.game();
        let bridges = game.terrain().crossings.iter().enumerate();
        let standing =
            bridges.filter(|(index, bridge)| !bridge.ford && !game.amendments.contains(&Amendment::Blown(*index)));
        let (index, at) = least(standing.map(|(index, bridge)| (index, bridge.at)), |(_, at)| at.distance(near))
            .filter(|(_, at)| at.distance(near) < BRIDGE_WITHIN)
            .ok_or_else(|| format!("no bridge stands within {} km of there", BRIDGE_WITHIN / KILOMETRE))?;
        self.record(at);
        self.amend(vec![Amendment::Blown(index)]);
        for id in self.cast.unit_ids() {
            let (terrain, from) = (self.game().terrain(), self.its::<Placement>(id).at);
            self.its_mut::<Placement>(id).at = if terrain.cell(from).passable() { from } else { terrain.footing(from) };
            self.its_mut::<Action>(id).path.clear();
        }
        for id in self.cast.command_ids() {
            let crosses = |column: &Column| {
                let mut legs = column.route[column.leg(column.head - column.length)..].windows(2);
                legs.any(|leg| !self.game().terrain().walkable(leg[0].0, leg[1].0))
            };
            if self.world.get(self.game().entity(id)).is_some_and(crosses) {
                self.disarray(id);
            }
            self.his_mut::<Mind>(id).ride.clear();
        }
        self.world.query::<&mut Rider>().iter_mut(self.world).for_each(|mut rider| rider.path.clear());
        self.call_a_round();
        Ok(())
    }

    pub(super) fn bring_on(&mut self, officer: OfficerId) -> Done {
        let (post, soon) = (self.post(officer)?, self.now + self.game().step());
        if self.his::<Holder>(post).presence != Presence::Awaited || self.game().post(post).arrives == soon {
            return Err(format!("{} is on the map already", self.name(officer)));
        }
        let event = self.record_with(post);
        if self.game().post(post).levy {
            self.world.resource_mut::<Campaign>().call_out(post, soon, event);
        } else {
            let due = self.game().post(post).arrives;
            let with_him: Vec<_> =
                self.cast.branch(post).into_iter().filter(|&id| self.game().post(id).arrives == due).collect();
            self.bring_forward(&with_him, soon);
        }
        self.call_a_round();
        Ok(())
    }

    pub(super) fn bring_forward(&mut self, posts: &[CommandId], to: Minutes) {
        self.amend(posts.iter().map(|&id| Amendment::Arrives(id, to)).collect());
        // Until they come, their returns are dated at the hour that they are expected.
        for id in self.cast.command_ids() {
            let friends = self.his_mut::<Beliefs>(id).friends.iter_mut();
            friends.filter(|state| posts.contains(&state.command)).for_each(|state| state.seen = to);
        }
    }
}
