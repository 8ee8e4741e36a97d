//! A brigade in its array moves as one: a mark goes along one route at one pace, and every unit keeps its slot on it.

use super::{brigadier::Brigadier, pace};
use crate::{
    journal::mission::{Sector, Task},
    rules::{
        Point,
        combat::Fighter,
        measure::{angle, toward, turned},
        troops::{Arm, Formation},
    },
    scenario::cast::CommandId,
    sim::world::{Activity, Aim, Behaviour, Body, Progress},
};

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

impl Brigadier<'_> {
    /// How far its units are from their places. A few who are fighting are not waited for.
    fn lag(&self) -> f32 {
        let (mut free, mut held) = ((0.0, 0.0), (0.0, 0.0));
        for block in self.own.iter().filter(|block| block.formed() && block.under_command && block.arm() == self.arm())
        {
            let busy = block.activity != Activity::Follow || block.behaviour == Behaviour::Skirmish;
            let tally = if busy { &mut held } else { &mut free };
            *tally = (tally.0 + block.out_of_place.min(STRAGGLING), tally.1 + 1.0);
        }
        if held.1 < free.1 { free.0 / free.1 } else { (free.0 + held.0) / f32::max(free.1 + held.1, 1.0) }
    }

    /// Metres a minute: the mean of what the units of its main arm can do, and no more than the slowest sort's best.
    fn pace(&self) -> f32 {
        let (rules, mut sum, mut count, mut slowest) = (self.game.rules(), 0.0, 0.0, f32::MAX);
        let has_its_arm = self.own.iter().any(|block| block.formed() && block.arm() == self.arm());
        for block in self.own.iter().filter(|block| !has_its_arm || (block.formed() && block.arm() == self.arm())) {
            let Fighter { formation, forming, troops, .. } = block.fighter;
            let going = self.game.terrain().cell(block.at).going(rules, troops.arm, formation);
            let drill = if forming && self.contact.marching_minutes == 1 { rules.marching.while_forming } else { 1.0 };
            sum += pace::in_formation(self.game, self.clock, block, formation) * going * drill;
            (count, slowest) = (count + 1.0, slowest.min(troops.pace));
        }
        slowest.min(sum / count)
    }

    /// Friends who stand in its way never stop it, but it takes time to file through them.
    fn is_among_friends(&self, mark: Sector) -> bool {
        self.field.any_touching(self.reach.side, mark.at, LOOSE, |friend| {
            let stands = friend.moved == Point::ZERO && friend.in_close_order() && friend.arm() != Arm::Guns;
            friend.command != self.id && stands && friend.distance_from(mark.at) < LOOSE + friend.depth / 2.0
        })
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
        if !advancing || self.duty.own.errand || self.now - self.brigade.since > rules.waits_for_the_line {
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
        if body.is_drawing_off {
            return body.mark.facing;
        }
        // From its middle, which stays where it is when it turns about, or it might turn about for ever.
        let middle = body.mark.point(0.0, body.depth() / -2.0);
        let (rules, heading) = (self.rules(), toward(body.mark.at, next));
        let set_out = body.mark.facing.dot(heading) > body.mark.facing.dot(goal.facing);
        let far = middle.distance(next) > rules.keeps_front_for.0 * if set_out { 0.5 } else { 1.0 };
        let safe =
            || task == Task::Withdraw || self.nearest_enemy(middle, rules.keeps_front_within.0, |_| true).is_none();
        if far && heading.dot(goal.facing) < OBLIQUE && safe() { heading } else { goal.facing }
    }

    /// Moves the mark for this step's minutes, as fast as its units keep up with it.
    pub fn advance(&mut self, body: &mut Body) {
        let (task, facing) = (body.aim.0, self.facing_on(body, body.aim));
        let last = std::mem::take(&mut body.moved.0);
        body.is_new = false;
        if (body.route.is_empty() && body.mark.facing == facing) || (self.clock.night && !task.retires()) {
            return body.under_way = false;
        }
        if facing.dot(body.mark.facing) < ABOUT {
            let rear = self.game.terrain().short_of_water(body.mark.at, body.mark.point(0.0, -body.depth()));
            body.mark = Sector { at: rear, facing: -body.mark.facing, ..body.mark };
            body.is_new = true;
            return self.draw_up(body);
        }
        let full = self.pace() * f32::from(self.contact.marching_minutes);
        let stride = (full + LOOSE - self.lag()).min(full).max(if task.retires() { full / 2.0 } else { 0.0 });
        let half = body.slots.iter().map(|slot| slot.across.abs()).fold(0.0, f32::max) + LEAST_RADIUS / 2.0;
        let to_wheel = if facing == body.mark.facing { 0.0 } else { angle(body.mark.facing, facing) };
        let most = (stride / half.max(LEAST_RADIUS)).to_degrees();
        body.mark.facing =
            if to_wheel.abs() <= most { facing } else { turned(body.mark.facing, most * to_wheel.signum()) };
        body.under_way = true;
        let Some(&next) = body.route.last().filter(|_| to_wheel.abs() < WHEELS_FIRST + most) else { return };
        let step = self.step_toward(body, next, (stride, half), last);
        body.mark.at = if step == next - body.mark.at { next } else { body.mark.at + step };
        body.route.pop_if(|next| *next == body.mark.at);
        body.moved.0 = step;
        if step.length() > LOOSE / 2.0 {
            (self.brigade.got_on, body.moved.1) = (self.now, self.now);
        }
    }

    fn step_toward(&mut self, body: &mut Body, next: Point, (mut stride, half): (f32, f32), last: Point) -> Point {
        let (task, mark, heading) = (body.aim.0, body.mark, toward(body.mark.at, next));
        let confronts = self.contact.alert && heading.dot(mark.facing) > 0.0 && !task.retires();
        stride *= pace::climbing_toward(self.game, mark.at, heading);
        if self.is_among_friends(mark) {
            stride *= self.game.rules().marching.through_friends;
        }
        if confronts {
            let (enemy, friends) = self.room_ahead(mark, half);
            (stride, body.under_way) = (stride.min(enemy).min(friends), enemy.min(friends) > LOOSE / 2.0);
            // Waiting its turn is no failure.
            self.brigade.got_on = if friends < enemy.min(LOOSE) { self.now } else { self.brigade.got_on };
        }
        if !body.under_way || self.outruns_the_line(mark, task) {
            return Point::ZERO;
        }
        let berth = match () {
            _ if confronts => 0.0,
            _ if task.retires() || !self.contact.alert => self.reach.shot() + half,
            _ => self.rules().foot_halt.0,
        };
        self.reach.step((mark.at, last), next, stride, berth).unwrap_or_else(|| {
            body.under_way = false;
            self.wait_at(mark.at, mark.facing);
            Point::ZERO
        })
    }
}
