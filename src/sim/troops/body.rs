//! An officer draws his units up as one body, sets it toward an aim, and keeps its first line fresh.

use super::{
    array::{self, Piece},
    brigadier::Brigadier,
    defensive_line::{self, Siting},
    route::Route,
};
use crate::{
    journal::{
        What,
        mission::{Sector, Task},
        question::Tactic,
    },
    rules::{
        Point,
        keys::Array,
        measure::{least, toward},
        ratings::Skill,
        reaction::Nerve,
        troops::Arm,
    },
    sim::world::{Aim, Block, Body, Slot},
};

/// Metres by which an aim may shift, and the cosine by which it may turn, and be the same.
const SAME_PLACE: f32 = 50.0;
const SAME_FACING: f32 = 0.97;
/// Metres.
const MUCH_THE_SAME: f32 = 1200.0;

pub fn is_same_place(one: Sector, other: Sector) -> bool {
    one.at.distance(other.at) < SAME_PLACE && one.facing.dot(other.facing) > SAME_FACING
}

/// Fitness for the first line, the lowest being the best: the broken go last, then the spent, then the worn.
fn unfitness(block: &Block) -> u8 {
    let worn = block.fighter.nerve == Nerve::Shaken || block.fighter.short_of_powder || block.fighter.blown;
    let faults = [!block.formed() || !block.under_command, block.spent, worn];
    if block.present { faults.into_iter().fold(0, |rank, fault| rank * 2 + u8::from(fault)) } else { u8::MAX }
}

impl Brigadier<'_> {
    fn in_the_array(&self) -> impl Iterator<Item = &Block> {
        self.own.iter().copied().filter(|block| self.duty.battery.is_none() || block.arm() != Arm::Guns)
    }

    pub fn draw_up(&self, body: &mut Body) {
        let piece = |block: &Block| Piece { at: block.at, turn: unfitness(block), ..Piece::fresh(self.game, block.id) };
        let (pieces, doctrine) = (Vec::from_iter(self.in_the_array().map(piece)), &self.game.post(self.id).doctrine);
        (body.slots, body.reserved_for) =
            (array::draw_up(self.game.rules(), doctrine, body.array, &pieces, body.mark), None);
    }

    /// Sets the body toward an aim, unless it is going there already.
    pub fn lead(&mut self, aim @ (task, wanted): Aim) {
        if self.brigade.body.as_ref().is_some_and(|body| body.aim.0 == task && is_same_place(body.aim.1, wanted)) {
            return;
        }
        // A column with far to go is not formed afresh for a small change at the end of its road.
        let is_far_off = self.column.as_ref().is_some_and(|column| column.end() - column.head > self.rules().a_march);
        let is_much_the_same = |body: &&mut Body| {
            body.aim.0 == task
                && body.mark.at.distance(wanted.at) < MUCH_THE_SAME
                && body.aim.1.facing.dot(wanted.facing) > SAME_FACING
        };
        if let Some(body) = self.brigade.body.as_mut().filter(|_| is_far_off).filter(is_much_the_same) {
            let at = self.game.terrain().short_of_water(body.mark.at, wanted.at);
            return (body.aim, body.mark, body.reserved_for) = (aim, Sector { at, ..wanted }, None);
        }
        let (terrain, doctrine) = (self.game.terrain(), &self.game.post(self.id).doctrine);
        let (array, siting) = (array::array_for(terrain, doctrine, self.arm(), task, wanted.at), self.siting(aim));
        let sited = terrain.short_of_water(wanted.at, wanted.point(0.0, siting.troops));
        let at = terrain.footing(terrain.farm_at(wanted.at).filter(|_| array == Array::Garrison).unwrap_or(sited));
        let goal = array::on_the_bank(terrain, Sector { at, ..wanted });
        let (mut body, way) = self.start_for((task, goal), array);
        (body.aim, body.guns_ahead) = (aim, siting.guns - siting.troops);
        match self.brigade.body.take().filter(|old| old.array == array && self.is_engaged() && self.column.is_none()) {
            Some(old) => body.slots = old.slots,
            None => self.draw_up(&mut body),
        }
        if let Some(way) = way {
            self.column = Some(self.form_column(&way, &body.slots));
        }
        let garrisons = task == Task::Hold && array != Array::Garrison && self.man_the_cover(&mut body, goal);
        let is_worth_telling = self.brigade.since == self.now && !self.duty.own.errand && self.arm() == Arm::Foot;
        if let Some(tactic) = siting.tactic.or(garrisons.then_some(Tactic::Garrisons)).filter(|_| is_worth_telling) {
            let (officer, rating) = (self.officer, self.ratings[Skill::Defence]);
            self.log.write(self.duty.cause, at, What::Tactic { officer, tactic, rating });
        }
        self.brigade.body = Some(body);
    }

    /// A body with its mark and its route but no slots, and the road that it is to take first, if any.
    fn start_for(&mut self, aim @ (task, goal): Aim, array: Array) -> (Body, Option<Vec<Point>>) {
        let (terrain, formed) = (self.game.terrain(), self.brigade.body.as_ref().map(|body| body.mark));
        let from = match (&self.column, formed) {
            (Some(column), _) => terrain.footing(column.at),
            (None, Some(mark)) => mark.at,
            (None, None) if self.troops_at().distance(goal.at) < self.rules().on_the_objective => goal.at,
            (None, None) => terrain.footing(self.troops_at()),
        };
        let facing = formed.filter(|_| self.column.is_none()).map_or(goal.facing, |mark| mark.facing);
        let (mut mark, mut route, mut way) = (Sector { at: from, facing, ..goal }, Vec::new(), None);
        let chosen = self.route(from, aim);
        let is_drawing_off = matches!(chosen, Route::DrawingOff(_));
        match chosen {
            Route::DrawingOff(to) => {
                route = vec![to];
                self.column.iter_mut().for_each(|column| column.halt_by(from, self.now));
            }
            Route::ByRoad(points, _) if self.is_plainly_closed(&points) => {
                self.wait_at(from, toward(from, points[points.len() - 1]));
                self.column.iter_mut().for_each(|column| column.halt_by(from, self.now));
            }
            Route::ByRoad(points, forms) => (way, mark) = (Some(points), Sector { at: forms, ..goal }),
            // A retreat does not wait for the tail to come up.
            Route::InArray(places)
                if task.retires() && self.column.is_some() && terrain.dry(self.troops_at(), goal.at) =>
            {
                (self.column, mark.at, route) = (None, terrain.footing(self.troops_at()), places[..1].to_vec());
            }
            // Out of a column he forms on a place that is close by, and otherwise on its head.
            Route::InArray(places) => {
                let is_close = self.column.is_some() && places.len() == 1 && self.is_halting();
                (mark.at, route) = if is_close { (places[0], Vec::new()) } else { (from, places) };
                self.column.iter_mut().for_each(|column| column.halt_by(mark.at, self.now));
            }
        }
        let (slots, lent, moved) = (Vec::new(), Vec::new(), (Point::ZERO, self.now));
        (
            Body {
                mark,
                moved,
                aim,
                route,
                under_way: false,
                is_new: true,
                is_drawing_off,
                array,
                slots,
                guns_ahead: 0.0,
                lent,
                reserved_for: None,
            },
            way,
        )
    }

    /// When its column has closed up or it has drawn off, the body goes the rest of the way in its array, or by road.
    pub fn go_on(&mut self, body: &mut Body) {
        let (from, goal) = (body.mark.at, body.aim.1.at);
        if !body.route.is_empty() || (from.distance(goal) < self.rules().on_the_objective && !body.aim.0.attacks()) {
            return;
        }
        match self.route(from, body.aim) {
            _ if self.brigade.waiting.is_some() => {}
            Route::DrawingOff(to) => (body.route, body.is_drawing_off) = (vec![to], true),
            Route::InArray(places) => body.route = places,
            Route::ByRoad(points, forms) => {
                (self.column, body.mark) =
                    (Some(self.form_column(&points, &body.slots)), Sector { at: forms, ..body.aim.1 })
            }
        }
    }

    fn siting(&self, (task, line): Aim) -> Siting {
        if task != Task::Hold || self.arm() == Arm::Horse {
            return Siting::default();
        }
        let doctrine = &self.game.post(self.id).doctrine;
        defensive_line::site(self.game.terrain(), self.rules(), doctrine, line, self.ratings[Skill::Defence])
    }

    fn man_the_cover(&self, body: &mut Body, line: Sector) -> bool {
        let is_foot = |slot: &&mut Slot| slot.line == 0 && self.game.cast[slot.unit].troops.arm == Arm::Foot;
        let foot = body.slots.iter_mut().filter(is_foot);
        defensive_line::man_the_cover(self.game.terrain(), self.rules(), line, self.ratings[Skill::Defence], foot)
    }

    pub fn is_engaged(&self) -> bool {
        self.own.iter().any(|block| block.engaged)
    }

    /// A fresh unit from behind changes places with one that has had enough. In a lull the gaps are closed.
    pub fn relieve(&mut self) {
        let Some(mut body) = self.brigade.body.take() else { return };
        if body.slots.len() != self.in_the_array().count() && !self.is_engaged() {
            self.draw_up(&mut body);
        }
        let turn = |unit| unfitness(&self.field[unit]);
        let skilled = self.ratings[self.duty.own.task.skill()] >= self.rules().relieves_under_fire_from;
        for first in 0..body.slots.len() {
            let (slot, arm) = (body.slots[first], self.field[body.slots[first].unit].arm());
            let waits = !skilled && self.field[slot.unit].formed() && self.field[slot.unit].engaged;
            if slot.line > 0 || body.array == Array::Mass || turn(slot.unit) == 0 || waits {
                continue;
            }
            let fresher = (0..body.slots.len()).filter(|&index| {
                let other = body.slots[index];
                let block = &self.field[other.unit];
                other.line > 0 && block.arm() == arm && block.formed() && turn(other.unit) < turn(slot.unit)
            });
            if let Some(index) = least(fresher, |&index| (body.slots[index].across - slot.across).abs()) {
                (body.slots[first].unit, body.slots[index].unit) = (body.slots[index].unit, slot.unit);
                (body.slots[index].screens, body.reserved_for) = (false, None);
            }
        }
        self.brigade.body = Some(body);
    }
}
