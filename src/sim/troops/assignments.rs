//! An officer gives each of his units its place in the body, and says how it is to behave there.

use bevy_ecs::prelude::*;

use super::{array, brigadier::Brigadier, marching};
use crate::{
    journal::{
        What,
        mission::{Sector, Task},
        question::{Sighting, Tactic},
    },
    rules::{
        Metres, Point,
        keys::Array,
        measure::right_of,
        ratings::Skill,
        troops::{Arm, Formation, Ground},
    },
    sim::world::{Assignment, Behaviour, Block, Body, Busy, Footprint, Placement, Progress, SPAWNED, Slot},
};

/// Times what a unit marches in a step. With its new place no further off, it is carried there with its brigade.
const KEEPS_UP: f32 = 1.25;

/// Metres before and behind it, in all, in which a unit minds its friends.
const LOOKS_AHEAD: f32 = 120.0;

pub type Units<'w, 's> = Query<'w, 's, (&'static mut Assignment, &'static mut Placement)>;

impl Brigadier<'_> {
    /// Its first line's.
    fn behaviour(&self, body: &Body) -> Behaviour {
        let going_back = body.route.last().is_some_and(|&next| body.mark.ahead(next) < -self.rules().carried.0);
        let task = body.aim.0;
        match task {
            Task::Withdraw => Behaviour::Retire,
            Task::Rearguard if !body.route.is_empty() => Behaviour::Retire,
            _ if going_back && !task.attacks() => Behaviour::Retire,
            Task::Reserve | Task::March | Task::Advance | Task::Scout => Behaviour::Support,
            Task::Attack | Task::Pursue | Task::BreakThrough => Behaviour::Assault,
            Task::Hold if !body.route.is_empty() && !body.under_way && self.arm() == Arm::Foot => Behaviour::Assault,
            Task::Ambush => Behaviour::Hide,
            Task::Hold | Task::Rearguard | Task::Pin | Task::Bombard | Task::LendGuns => Behaviour::Stand,
        }
    }

    /// Of the mark. Guns follow an attack, and stand out on the crest before a line.
    pub fn metres_ahead(&self, body: &Body, slot: &Slot) -> f32 {
        match body.aim.0 {
            _ if self.field[slot.unit].arm() != Arm::Guns => slot.ahead,
            task if task.attacks() => slot.ahead - self.rules().guns_behind.0,
            _ => slot.ahead + body.guns_ahead,
        }
    }

    /// Whether it is far enough from its goal and the enemy to move in columns, and whether its skirmishers are out.
    fn is_marching_or_screened(&self, body: &Body, first_line: Behaviour) -> (bool, bool) {
        let (rules, at) = (self.rules(), body.mark.at);
        let enemy = |reach: Metres, test: fn(&Sighting) -> bool| {
            self.nearest_enemy(at, reach.0, test).map(|enemy| enemy.at.distance(at))
        };
        let has_far_to_go = body.route.first().is_some_and(|goal| goal.distance(at) > rules.keeps_front_for);
        let has_a_screen =
            matches!(first_line, Behaviour::Stand | Behaviour::Assault) && body.slots.iter().any(|slot| slot.screens);
        let nearest = (has_a_screen || (has_far_to_go && body.array != Array::Mass))
            .then(|| enemy(rules.skirmish_within, |_| true))
            .flatten();
        let marching = has_far_to_go && nearest.is_none_or(|gap| gap > rules.deploys_within);
        let has_room = nearest.is_some_and(|gap| gap > rules.skirmishers_recalled);
        (
            marching,
            has_a_screen
                && has_room
                && !marching
                && enemy(rules.deploys_within, |enemy| enemy.arm == Arm::Horse).is_none(),
        )
    }

    pub fn assign(&self, body: &Body, units: &mut Units, busy: &mut Busy) {
        let (terrain, mark, first_line) = (self.game.terrain(), body.mark, self.behaviour(body));
        let (marching, screened) = self.is_marching_or_screened(body, first_line);
        let is_lent = |unit| body.lent.iter().any(|(lent, _)| *lent == unit);
        for slot in body.slots.iter().filter(|slot| !is_lent(slot.unit)) {
            let (me, skirmishes) = (&self.field[slot.unit], slot.screens && screened);
            let behaviour = match first_line {
                Behaviour::Retire | Behaviour::Support => first_line,
                _ if skirmishes => Behaviour::Skirmish,
                _ if me.arm() == Arm::Guns && body.aim.0 == Task::Bombard => Behaviour::Bombard,
                _ if me.arm() != Arm::Guns && slot.line > 0 && body.array != Array::Garrison => Behaviour::Support,
                _ => first_line,
            };
            let on_the_road = self.column.as_ref().and_then(|column| marching::place_in(column, me));
            let (place, formation) = on_the_road.unwrap_or_else(|| {
                let (ahead, formation) = match () {
                    _ if skirmishes => (self.rules().skirmishers_ahead.0, Formation::Skirmish),
                    _ if marching || (me.arm() == Arm::Guns && body.under_way) => {
                        (self.metres_ahead(body, slot), Formation::Column)
                    }
                    _ => (self.metres_ahead(body, slot), array::formation(body.array, me.arm(), slot.line)),
                };
                let mut at = array::place(terrain, mark, slot.across, ahead);
                if slot.shift != Point::ZERO && !skirmishes {
                    at = terrain.short_of_water(at, Sector { at, ..mark }.point(slot.shift.x, slot.shift.y));
                }
                if body.under_way && self.contact.alert && me.in_close_order() && me.arm() != Arm::Guns {
                    at = self.by_an_interval(me, at, mark.facing);
                }
                ((at, mark.facing), Some(formation))
            });
            let under_way = body.under_way || on_the_road.is_some();
            self.give(me, Assignment { place: Some(place), behaviour, formation, under_way }, units, busy);
        }
        for (&(unit, at), battery) in body.lent.iter().zip(self.duty.battery.iter().cycle()) {
            let (place, formation) = (Some((at, battery.facing)), Some(Formation::Line));
            let assignment = Assignment { place, behaviour: Behaviour::Bombard, formation, under_way: false };
            self.give(&self.field[unit], assignment, units, busy);
        }
    }

    /// A unit that would march over a friend goes by the nearer end of him, if that is not far out of its way.
    fn by_an_interval(&self, me: &Block, at: Point, facing: Point) -> Point {
        let (lane, right) =
            (Footprint { at, facing, half_width: me.half_width, depth: me.depth + LOOKS_AHEAD }, right_of(facing));
        let mut aside = 0.0;
        self.field.any_touching(me.side, at, lane.radius(), |friend| {
            let ground = Footprint { at: friend.at + friend.moved, ..Footprint::of(friend) };
            let is_in_the_way = friend.command != self.id
                && friend.in_close_order()
                && friend.arm() != Arm::Guns
                && lane.overlaps(&ground);
            if is_in_the_way {
                let breadth = friend.half_width * friend.facing.dot(facing).abs()
                    + friend.depth / 2.0 * friend.facing.dot(right).abs();
                let across = (at - ground.at).dot(right);
                aside = (breadth + me.half_width).copysign(across) - across;
            }
            is_in_the_way
        });
        if aside != 0.0 && aside.abs() < self.game.rules().marching.goes_round_by {
            self.game.terrain().short_of_water(at, at + right * aside)
        } else {
            at
        }
    }

    fn give(&self, me: &Block, new: Assignment, units: &mut Units, busy: &mut Busy) {
        let (mut assignment, _) = units.get_mut(self.game.entity(me.id)).expect(SPAWNED);
        let Some((at, _)) = new.place.filter(|_| me.present && me.under_command && *assignment != new) else { return };
        *assignment = new;
        let stride =
            me.fighter.troops.pace.max(self.own[0].fighter.troops.pace) * f32::from(self.contact.marching_minutes);
        // The road itself is known to be passable, though a straight line between two points of it may not be.
        let keeps_to_the_road = new.formation == Some(Formation::March) && me.out_of_place == 0.0;
        let is_carried =
            keeps_to_the_road || (me.at.distance(at) <= stride * KEEPS_UP && self.reach.allows(me.at, at, 0.0));
        if self.contact.minutes > 0 {
            busy.carried.extend(is_carried.then_some(me.id));
            let changes = new.formation.is_some_and(|formation| formation != me.fighter.formation);
            busy.deciding.extend((!is_carried || changes).then_some(me.id));
        }
    }

    /// A good defender who is left in peace digs in.
    pub fn entrench(&mut self, units: &mut Units) {
        let (officer, rating) = (self.officer, self.ratings[Skill::Defence]);
        let settled =
            self.duty.own.task == Task::Hold && self.duty.progress == Progress::InPlace && !self.brigade.fought;
        if !settled
            || rating < self.rules().entrenches_from
            || self.now - self.brigade.since <= self.game.rules().combat.digging_takes
        {
            return;
        }
        let diggers = self.own.iter().filter(|block| block.arm() != Arm::Horse && block.behaviour == Behaviour::Stand);
        let mut dug = false;
        for block in diggers
            .filter(|block| block.fighter.ground == Ground::Open && block.moved == Point::ZERO && !block.under_fire)
        {
            (units.get_mut(self.game.entity(block.id)).expect(SPAWNED).1.dug_in, dug) = (true, true);
        }
        self.brigade.since = self.now;
        if dug {
            self.log.write(
                self.duty.cause,
                self.duty.own.at,
                What::Tactic { officer, tactic: Tactic::Entrenches, rating },
            );
        }
    }
}
