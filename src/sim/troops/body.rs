//! A brigade moves as one: a mark goes along one route at one pace, and every unit dresses on it.

use super::{
    array::{self, Piece},
    brigadier::{Aim, Brigadier},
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
        measure::{angle, least, toward, turned},
        ratings::Skill,
        reaction::Nerve,
        troops::{Arm, Formation},
    },
    scenario::cast::CommandId,
    sim::world::{Action, Block, Body, ById, Condition, Deed, Manner, Progress, Ranks, Stance, Station, Tether},
};

/// Metres by which an aim may shift, and the cosine by which it may turn, and be the same.
const SAME_PLACE: f32 = 50.0;
const SAME_FACING: f32 = 0.97;
/// The cosines beyond which it turns about rather than wheels, and within which it marches obliquely.
const ABOUT: f32 = -0.5;
const OBLIQUE: f32 = 0.7;
/// Degrees still to wheel, beyond which it does not advance as well.
const WHEELS_FIRST: f32 = 30.0;
/// Metres that its units may be out of their dressing with no check to the pace, and the most that one counts for.
const LOOSE: f32 = 25.0;
const STRAGGLING: f32 = 220.0;
/// Metres: half the front that the narrowest body wheels on.
const LEAST_RADIUS: f32 = 90.0;
/// Points of the road among which each unit joins it.
const JOINS_WITHIN: usize = 12;

pub type UnitParts =
    (&'static mut Stance, &'static Ranks, &'static Condition, &'static mut Action, &'static mut Station);
pub type Units<'w, 's> = ById<'w, 's, UnitParts>;

impl Brigadier<'_> {
    /// Fitness for the first line: the broken go last, then the spent, then the worn.
    fn turn_of(&self, block: &Block, units: &Units) -> u8 {
        let (_, ranks, condition, ..) = units.get(block.id);
        let worn = block.fighter.nerve == Nerve::Shaken || block.fighter.short_of_powder || block.fighter.blown;
        let out_of_hand = !block.formed() || !matches!(condition.tether, Tether::InHand);
        [out_of_hand, condition.spent(self.game.rules(), ranks), worn]
            .into_iter()
            .fold(0, |turn, fault| turn * 2 + u8::from(fault))
    }

    fn draw_up(&self, body: &mut Body, units: &Units) {
        let lent = |block: &&&Block| self.duty.battery.is_some() && block.arm() == Arm::Guns;
        let piece = |block: &&Block| Piece {
            at: block.at,
            turn: self.turn_of(block, units),
            ..Piece::fresh(self.game, block.id)
        };
        let pieces: Vec<_> = self.own.iter().filter(|block| !lent(block)).map(piece).collect();
        body.slots =
            array::draw_up(self.game.rules(), &self.game.post(self.id).doctrine, body.array, &pieces, body.mark);
    }

    /// Sets the body toward an aim, unless it is going there already.
    pub fn lead(&mut self, aim @ (task, wanted): Aim, units: &mut Units) {
        let (terrain, doctrine) = (self.game.terrain(), &self.game.post(self.id).doctrine);
        let same = |(was, there): Aim| {
            was == task && there.at.distance(wanted.at) < SAME_PLACE && there.facing.dot(wanted.facing) > SAME_FACING
        };
        if self.drill.body.as_ref().is_some_and(|body| body.aim.is_some_and(same)) {
            return;
        }
        let (array, siting) = (array::array_for(terrain, doctrine, self.arm(), task, wanted.at), self.siting(aim));
        let sited = terrain.short_of_water(wanted.at, wanted.point(0.0, siting.troops));
        let at = terrain.footing(terrain.farm_at(wanted.at).filter(|_| array == Array::Garrison).unwrap_or(sited));
        // Out of a column of march he forms on the place where he halts it.
        let halts_there =
            self.drill.bivouac.is_some() || (self.drill.halt.is_some() && self.duty.progress != Progress::Repulsed);
        let formed = self.drill.body.as_ref().filter(|body| !body.filing).map(|body| body.mark);
        let in_place = self.drill.body.is_none() && self.troops_at().distance(at) < self.rules().on_the_objective;
        let from =
            formed.map_or(if halts_there || in_place { at } else { terrain.footing(self.troops_at()) }, |mark| mark.at);
        let mark =
            Sector { at: from, facing: formed.map_or(wanted.facing, |mark| mark.facing), frontage: wanted.frontage };
        let (route, guns_ahead, slots) = (Vec::new(), siting.guns - siting.troops, Vec::new());
        let mut body = Body { mark, aim: Some(aim), route, filing: false, under_way: false, array, slots, guns_ahead };
        self.set_out(&mut body, self.route(from, (task, Sector { at, ..wanted })), units);
        match self.drill.body.take().filter(|old| old.array == array && self.is_engaged() && formed.is_some()) {
            Some(old) => body.slots = old.slots,
            None => self.draw_up(&mut body, units),
        }
        let garrisons = task == Task::Hold && array != Array::Garrison && {
            let foot = body
                .slots
                .iter_mut()
                .filter(|slot| slot.line == 0 && self.game.cast[slot.unit].troops.arm == Arm::Foot);
            defensive_line::man_the_cover(
                terrain,
                self.rules(),
                Sector { at, ..wanted },
                self.ratings[Skill::Defence],
                foot,
            )
        };
        let tactic = siting.tactic.or(garrisons.then_some(Tactic::Garrisons));
        if let Some(tactic) =
            tactic.filter(|_| self.drill.since == self.now && !self.duty.own.errand && self.arm() == Arm::Foot)
        {
            let (officer, rating) = (self.officer, self.ratings[Skill::Defence]);
            self.log.write(self.duty.cause, at, What::Tactic { officer, tactic, rating });
        }
        self.drill.body = Some(body);
    }

    fn siting(&self, (task, line): Aim) -> Siting {
        if task != Task::Hold || self.arm() == Arm::Horse {
            return Siting::default();
        }
        let doctrine = &self.game.post(self.id).doctrine;
        defensive_line::site(self.game.terrain(), self.rules(), doctrine, line, self.ratings[Skill::Defence])
    }

    fn set_out(&self, body: &mut Body, route: Route, units: &mut Units) {
        let mut road = Vec::new();
        match (route, body.aim) {
            (Route::Arrayed(places), _) => body.route = places,
            (Route::Filing(path, at), aim) => {
                let facing = aim.map_or(body.mark.facing, |(_, goal)| goal.facing);
                (road, body.mark, body.filing) = (path, Sector { at, facing, ..body.mark }, true);
            }
        }
        for block in self.own {
            let (.., action, station) = units.get_mut(block.id);
            action.rests_until = None;
            // Each joins the road at its nearest point, of those not far along.
            let near = (road.len().saturating_sub(JOINS_WITHIN)..road.len())
                .filter(|&n| self.game.terrain().dry(block.at, road[n]));
            let joins = least(near, |&index| road[index].distance(block.at)).unwrap_or(road.len());
            (station.path, station.by_road) = (road[..joins.max(1).min(road.len())].to_vec(), body.filing);
        }
    }

    pub fn is_engaged(&self) -> bool {
        self.own.iter().any(|block| block.engaged)
    }

    /// A fresh unit from behind changes places with one that has had enough. In a lull the gaps are closed.
    pub fn relieve(&mut self, units: &Units) {
        let Some(mut body) = self.drill.body.take() else { return };
        let in_the_array = self.own.iter().filter(|block| self.duty.battery.is_none() || block.arm() != Arm::Guns);
        if body.slots.len() != in_the_array.count() && !self.is_engaged() {
            self.draw_up(&mut body, units);
        }
        let turn = |unit| if self.field[unit].present { self.turn_of(&self.field[unit], units) } else { u8::MAX };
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
                body.slots[index].screens = false;
            }
        }
        self.drill.body = Some(body);
    }

    /// How far its units are from their places. A few who are fighting or held up are not waited for.
    fn lag(&self, units: &Units) -> f32 {
        let (mut free, mut held) = ((0.0, 0.0), (0.0, 0.0));
        for block in self.own.iter().filter(|block| block.formed() && block.arm() == self.arm()) {
            let (_, _, condition, action, station) = units.get(block.id);
            if let (Some((place, _)), Tether::InHand) = (station.place, &condition.tether) {
                let busy =
                    !matches!(block.deed, Deed::ToStation) || action.waited > 0 || block.manner == Manner::Skirmish;
                let tally = if busy { &mut held } else { &mut free };
                *tally = (tally.0 + (place + action.aside).distance(block.at).min(STRAGGLING), tally.1 + 1.0);
            }
        }
        if held.1 < free.1 { free.0 / free.1 } else { (free.0 + held.0) / f32::max(free.1 + held.1, 1.0) }
    }

    /// Metres that it can go straight ahead before it is at grips with the enemy, or upon a friend who is.
    fn room_ahead(&self, mark: Sector, half: f32) -> (f32, f32) {
        let (rules, side) = (self.rules(), self.own[0].side);
        let halts = if self.arm() == Arm::Foot { rules.foot_halt } else { rules.horse_halt }.0;
        let (mut enemy, reach) = (f32::MAX, half + rules.supports_at.0);
        self.field.each_near(side.enemy(), mark.point(0.0, halts), reach, |block| {
            let gives_way = block.fighter.formation == Formation::Skirmish && !block.fighter.ground.shelters();
            let in_lane = mark.across(block.at).abs() < half + block.half_width && mark.ahead(block.at) > 0.0;
            if block.formed() && !gives_way && in_lane {
                enemy = enemy.min(mark.ahead(block.at) - halts);
            }
        });
        let (mut friends, mut masked) = (f32::MAX, 0.0);
        self.field.each_near(side, mark.point(0.0, rules.supports_at.0), reach, |block| {
            let leader = self.field.leader(block.command);
            // The one whose officer is foremost leads, so that two never wait for each other.
            let keeps_on = mark.ahead(leader.at) > mark.ahead(self.field.leader(self.id).at)
                && (leader.progress == Progress::Fighting
                    || (leader.progress == Progress::UnderWay && leader.task.attacks()));
            let in_lane = mark.across(block.at).abs() < half + block.half_width && mark.ahead(block.at) > LOOSE;
            let same_way = block.facing.dot(mark.facing) > OBLIQUE && block.arm() == self.arm();
            if block.command != self.id && block.formed() && keeps_on && in_lane && same_way {
                (friends, masked) =
                    (friends.min(mark.ahead(block.at) - rules.supports_at.0), masked + block.half_width);
            }
        });
        (enemy, if masked > half * rules.masked_by { friends } else { f32::MAX })
    }

    /// In an advance it waits a while for neighbours who are slow to start.
    fn outruns_the_line(&self, mark: Sector, task: Task) -> bool {
        let (game, rules) = (self.game, self.rules());
        let advancing =
            matches!(task, Task::Advance | Task::Pin | Task::Bombard) && mark.ahead(self.duty.own.at) > LOOSE;
        if !advancing || self.duty.own.errand || self.now - self.drill.since > rules.waits_for_the_line {
            return false;
        }
        let in_line = |id: &&CommandId| {
            let leader = self.field.leader(**id);
            let foot = game.post(**id).arm == Arm::Foot && !game.cast[**id].units.is_empty();
            foot && leader.present && leader.task != Task::Reserve && leader.at.distance(mark.at) < rules.dresses_within
        };
        let neighbours = game.post(game.post(self.id).army).branch.iter().filter(in_line);
        let (sum, count) =
            neighbours.fold((0.0, 0.0), |(sum, count), &id| (sum + mark.ahead(self.field.leader(id).at), count + 1.0));
        -sum > count * rules.leads_the_line_by.0
    }

    /// The way that it faces on a leg of its route: to the front of the army, unless it has far to go in safety.
    fn facing_on(&self, body: &Body, (task, goal): Aim) -> Point {
        let Some(&next) = body.route.last() else { return goal.facing };
        // From its middle, which stays where it is when it turns about, or it might turn about for ever.
        let middle = body.mark.point(0.0, body.depth() / -2.0);
        let (rules, heading) = (self.rules(), toward(body.mark.at, next));
        let set_out = body.mark.facing.dot(heading) > body.mark.facing.dot(goal.facing);
        let far = middle.distance(next) > rules.keeps_front_for.0 * if set_out { 0.5 } else { 1.0 };
        let safe =
            || task == Task::Withdraw || self.nearest_enemy(middle, rules.keeps_front_within.0, |_| true).is_none();
        if far && heading.dot(goal.facing) < OBLIQUE && safe() { heading } else { goal.facing }
    }

    /// Moves the mark for so many minutes, as fast as its units keep up with it.
    pub fn advance(&mut self, minutes: f32, units: &mut Units) {
        let Some(mut body) = self.drill.body.take() else { return };
        if let Some(aim) = body.aim {
            if body.filing {
                self.close_up(&mut body, aim, units);
            } else {
                self.step(&mut body, aim, minutes, units);
            }
        }
        self.drill.body = Some(body);
    }

    /// The column is over when most have left the road, and the body goes on from where they have formed.
    fn close_up(&mut self, body: &mut Body, (_, goal): Aim, units: &Units) {
        let formed = || self.own.iter().filter(|block| block.formed());
        let arrived = |block: &&&Block| units.get(block.id).4.path.is_empty();
        self.drill.got_on = self.now;
        if formed().filter(arrived).count() as f32 >= formed().count() as f32 * self.rules().closed_up {
            body.filing = false;
            body.route = vec![self.game.terrain().short_of_water(body.mark.at, goal.at)];
            if body.route[0] != self.game.terrain().within(goal.at)
                && body.route[0].distance(goal.at) > self.rules().on_the_objective
            {
                body.aim = None;
            }
        }
    }

    fn step(&mut self, body: &mut Body, aim @ (task, _): Aim, minutes: f32, units: &Units) {
        let facing = self.facing_on(body, aim);
        if body.route.is_empty() && body.mark.facing == facing {
            return body.under_way = false;
        }
        if facing.dot(body.mark.facing) < ABOUT {
            let rear = body.mark.point(0.0, -body.depth());
            body.mark = Sector {
                at: self.game.terrain().short_of_water(body.mark.at, rear),
                facing: -body.mark.facing,
                ..body.mark
            };
            return self.draw_up(body, units);
        }
        let slowest = self.own.iter().filter(|block| block.arm() == self.arm()).map(|block| block.fighter.troops.pace);
        let full = slowest.reduce(f32::min).unwrap_or(0.0) * minutes;
        let least_stride = if task.retires() { full / 2.0 } else { 0.0 };
        let mut stride = (full + LOOSE - self.lag(units)).min(full).max(least_stride);
        let half = body.slots.iter().map(|slot| slot.across.abs()).fold(0.0, f32::max) + LEAST_RADIUS / 2.0;
        let to_wheel = if facing == body.mark.facing { 0.0 } else { angle(body.mark.facing, facing) };
        let most = (stride / half.max(LEAST_RADIUS)).to_degrees();
        body.mark.facing =
            if to_wheel.abs() <= most { facing } else { turned(body.mark.facing, most * to_wheel.signum()) };
        body.under_way = true;
        let Some(&next) = body.route.last().filter(|_| to_wheel.abs() < WHEELS_FIRST + most) else { return };
        if toward(body.mark.at, next).dot(body.mark.facing) > 0.0 && !task.retires() && self.own[0].span == 1 {
            let (enemy, friends) = self.room_ahead(body.mark, half);
            (stride, body.under_way) = (stride.min(enemy).min(friends).max(0.0), enemy.min(friends) > LOOSE / 2.0);
            // Waiting its turn is no failure.
            self.drill.got_on = if friends < enemy.min(LOOSE) { self.now } else { self.drill.got_on };
        }
        if body.under_way && !self.outruns_the_line(body.mark, task) {
            body.mark.at = body.mark.at.move_towards(next, stride);
            body.route.pop_if(|next| *next == body.mark.at);
            self.drill.got_on = if stride > LOOSE / 2.0 { self.now } else { self.drill.got_on };
        }
    }
}
