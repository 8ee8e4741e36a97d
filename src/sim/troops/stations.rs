//! An officer gives each of his units its station in the body, and tells it how to bear itself there.

use super::{
    array::{self, Piece},
    body::Units,
    brigadier::Brigadier,
};
use crate::{
    journal::{What, mission::Task, question::Tactic},
    rules::{
        Point,
        keys::Array,
        ratings::Skill,
        troops::{Arm, Formation, Ground},
    },
    sim::world::{Action, Body, Manner, Progress, Slot, Station, Tether},
};

/// A unit at rest is roused only if this is news to it.
fn post(station: &mut Station, action: &mut Action, place: (Point, Point), bearing: (Manner, Formation, bool)) {
    let new = (Some(place), bearing.0, Some(bearing.1), bearing.2);
    if new != (station.place, station.manner, station.formation, station.under_way) {
        (station.place, station.manner, station.formation, station.under_way) = new;
        action.rests_until = None;
        action.aside = if station.under_way { Point::ZERO } else { action.aside };
    }
}

impl Brigadier<'_> {
    /// How its first line bears itself.
    fn manner(&self, body: &Body, task: Task) -> Manner {
        let going_back = body.route.last().is_some_and(|&next| body.mark.ahead(next) < -self.rules().carried.0);
        match task {
            Task::Withdraw => Manner::Retire,
            Task::Rearguard if !body.route.is_empty() => Manner::Retire,
            _ if going_back && !task.attacks() => Manner::Retire,
            Task::Reserve | Task::March | Task::Advance | Task::Scout => Manner::Support,
            Task::Attack | Task::Pursue | Task::BreakThrough => Manner::Assault,
            Task::Hold if !body.route.is_empty() && !body.under_way && self.arm() == Arm::Foot => Manner::Assault,
            Task::Ambush => Manner::Hide,
            Task::Hold | Task::Rearguard | Task::Pin | Task::Bombard | Task::LendGuns => Manner::Stand,
        }
    }

    pub fn give_stations(&self, units: &mut Units) {
        let Some(body @ &Body { aim: Some((task, _)), mark, .. }) = self.drill.body.as_ref() else { return };
        let (rules, terrain, first_line) = (self.rules(), self.game.terrain(), self.manner(body, task));
        let enemy =
            self.nearest_enemy(mark.at, rules.skirmish_within.0, |_| true).map(|enemy| enemy.at.distance(mark.at));
        let to_go = body.route.first().map_or(0.0, |goal| goal.distance(mark.at));
        let marching = to_go > rules.keeps_front_for && enemy.is_none_or(|enemy| enemy > rules.deploys_within);
        let no_horse =
            || self.nearest_enemy(mark.at, rules.deploys_within.0, |enemy| enemy.arm == Arm::Horse).is_none();
        let screened = enemy.is_some_and(|enemy| enemy > rules.skirmishers_recalled)
            && matches!(first_line, Manner::Stand | Manner::Assault)
            && !marching
            && body.slots.iter().any(|slot| slot.screens)
            && no_horse();
        for &Slot { unit, across, ahead, line, screens } in &body.slots {
            let (_, _, condition, action, station) = units.get_mut(unit);
            if !matches!(condition.tether, Tether::InHand) {
                continue;
            }
            let arm = self.field[unit].arm();
            let formation = if marching { Formation::Column } else { array::formation(body.array, arm, line) };
            let (ahead, manner, formation) = match first_line {
                Manner::Retire | Manner::Support => (ahead, first_line, formation),
                _ if screens && screened => (rules.skirmishers_ahead.0, Manner::Skirmish, Formation::Skirmish),
                Manner::Assault if arm == Arm::Guns => (ahead - rules.guns_behind.0, first_line, formation),
                _ if arm == Arm::Guns && task == Task::Bombard => (ahead, Manner::Bombard, formation),
                _ if arm == Arm::Guns => (ahead + body.guns_ahead, first_line, formation),
                _ if line > 0 && body.array != Array::Garrison => (ahead, Manner::Support, formation),
                _ => (ahead, first_line, formation),
            };
            let place = (array::place(terrain, mark, across, ahead), mark.facing);
            post(station, action, place, (manner, formation, body.under_way));
        }
        self.station_lent_guns(units);
    }

    fn station_lent_guns(&self, units: &mut Units) {
        let (game, Some(battery)) = (self.game, self.duty.battery) else { return };
        let guns = self.own.iter().filter(|block| block.arm() == Arm::Guns);
        let pieces: Vec<_> = guns.map(|block| Piece::fresh(game, block.id)).collect();
        for slot in array::draw_up(game.rules(), &game.post(self.id).doctrine, Array::Line, &pieces, battery) {
            let (.., action, station) = units.get_mut(slot.unit);
            let place = (array::place(game.terrain(), battery, slot.across, 0.0), battery.facing);
            post(station, action, place, (Manner::Bombard, Formation::Line, false));
        }
    }

    /// A good defender who is left in peace digs in.
    pub fn entrench(&mut self, units: &mut Units) {
        let (officer, rating) = (self.officer, self.ratings[Skill::Defence]);
        let settled = self.duty.own.task == Task::Hold && self.duty.progress == Progress::InPlace && !self.drill.fought;
        if !settled
            || rating < self.rules().entrenches_from
            || self.now - self.drill.since <= self.game.rules().combat.digging_takes
        {
            return;
        }
        let diggers = self.own.iter().filter(|block| block.arm() != Arm::Horse && block.manner == Manner::Stand);
        let mut dug = false;
        for block in diggers
            .filter(|block| block.fighter.ground == Ground::Open && block.moved == Point::ZERO && !block.under_fire)
        {
            let (stance, _, _, action, _) = units.get_mut(block.id);
            (stance.dug_in, action.rests_until, dug) = (true, None, true);
        }
        self.drill.since = self.now;
        if dug {
            self.log.write(
                self.duty.cause,
                self.duty.own.at,
                What::Tactic { officer, tactic: Tactic::Entrenches, rating },
            );
        }
    }
}
