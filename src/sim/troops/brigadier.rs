//! Where an officer leads the units directly under him: toward his mission, to face an enemy who bars the way, or back.

use super::{array, pace};
use crate::{
    journal::{
        What,
        mission::{Mission, Sector, Task},
        question::Sighting,
    },
    rules::{
        Minutes, Point,
        keys::Array,
        measure::{least, nearest_on_segment, toward, turned, turned_to_meet},
        ratings::{AVERAGE, Ratings, Skill},
        reaction::Nerve,
        rulebook::DrillRules,
        troops::Arm,
    },
    scenario::cast::{CommandId, OfficerId},
    sim::world::{
        Activity, Aim, Behaviour, Beliefs, Block, Body, Brigade, Clock, Column, Contact, Duty, Field, Game, Log,
        MarchOrders, Progress, Reach, Reservations,
    },
};

/// How much more than a broken unit each counts in finding his front.
const FIRST_LINE: f32 = 1000.0;
const SUPPORTS: f32 = 30.0;
/// Metres from a place that he was to go by.
const PASSES_ON_THE_MARCH: f32 = 2000.0;
const PASSES: f32 = 400.0;
/// Cosines of the angles within which an enemy is in his way, and squarely before him.
pub const AHEAD: f32 = 0.35;
pub const SQUARELY_AHEAD: f32 = 0.6;
/// Metres.
const SAME_GROUND: f32 = 50.0;
/// Degrees from straight back, the likeliest first.
const WAYS_OUT: [f32; 5] = [0.0, 30.0, -30.0, 60.0, -60.0];
/// Metres from his line within which another brigade's first line has taken it over.
const TAKEN_OVER: f32 = 130.0;

pub struct Brigadier<'a> {
    pub game: &'a Game,
    /// He reads it only for what is within musket shot of his line.
    pub field: &'a Field,
    pub clock: &'a Clock,
    pub id: CommandId,
    pub now: Minutes,
    pub officer: OfficerId,
    pub ratings: Ratings,
    pub contact: Contact,
    pub reach: Reach<'a>,
    pub beliefs: &'a Beliefs,
    pub own: &'a [&'a Block],
    pub reservations: &'a mut Reservations,
    pub duty: &'a mut Duty,
    pub brigade: &'a mut Brigade,
    pub column: Option<Column>,
    /// Where the head of his column has run into the enemy in this step.
    pub ran_into_them_at: Option<Point>,
    pub log: &'a mut Log,
}

impl<'a> Brigadier<'a> {
    pub fn rules(&self) -> &'a DrillRules {
        &self.game.rules().drill
    }

    pub fn arm(&self) -> Arm {
        self.game.post(self.id).arm
    }

    pub fn take_up_mission(&mut self) {
        let (start, body) = (self.front(), self.brigade.body.take());
        let (mission, since, fit_at_start) = (Some(self.duty.own), self.now, self.fit());
        let same_route =
            self.duty.own.keeps_to_route && self.brigade.mission.is_some_and(|old| old.via == self.duty.own.via);
        let last_crossing = self.brigade.last_crossing;
        let passed = if same_route { self.brigade.passed } else { 0 };
        *self.brigade = Brigade {
            mission,
            passed,
            since,
            fit_at_start,
            start,
            got_on: since,
            body,
            last_crossing,
            ..Brigade::default()
        };
        self.duty.progress = Progress::UnderWay;
    }

    /// Where he himself rides: close behind his line, and closer in an attack.
    pub fn own_station(&self) -> Point {
        if let Some(column) = &self.column {
            return column.place(column.head - column.files.first().map_or(0.0, |file| file.behind)).0;
        }
        let (rules, front) = (self.rules(), self.front());
        let Some(body) = self.brigade.body.as_ref().filter(|body| body.array != Array::Garrison) else {
            return self.game.terrain().footing(front);
        };
        let behind = rules.rides_behind.0 - rules.nearer_by_bravery.0 * f32::from(self.ratings[Skill::Bravery]);
        let behind = behind * if self.duty.own.task.attacks() { rules.leads_an_attack } else { 1.0 };
        self.game.terrain().short_of_water(front, front - body.mark.facing * behind)
    }

    fn fit(&self) -> f32 {
        self.own.iter().map(|block| block.fit).sum()
    }

    pub fn is_worn(&self) -> bool {
        let began: u32 = self.own.iter().map(|block| block.began).sum();
        self.fit()
            < (self.brigade.fit_at_start * self.rules().hard_pressed_at)
                .max(began as f32 * self.game.rules().front.sound_with)
    }

    /// The middle of his first line.
    pub fn front(&self) -> Point {
        self.brigade
            .body
            .as_ref()
            .filter(|_| self.column.is_none())
            .map_or_else(|| self.troops_at(), |body| body.mark.at)
    }

    /// Where the units of his first line really are, or failing them whatever he has left.
    pub fn troops_at(&self) -> Point {
        let weight = |block: &Block| match (block.formed() && block.arm() == self.arm(), block.behaviour) {
            (true, Behaviour::Stand | Behaviour::Assault | Behaviour::Hide) => FIRST_LINE,
            (true, _) => SUPPORTS,
            (false, _) => 1.0,
        } * (block.fit + 1.0);
        self.own.iter().map(|block| block.at * weight(block)).sum::<Point>()
            / self.own.iter().map(|block| weight(block)).sum::<f32>()
    }

    pub fn nearest_enemy(&self, place: Point, reach: f32, test: impl Fn(&Sighting) -> bool) -> Option<&'a Sighting> {
        let standing = |enemy: &&Sighting| enemy.fit > self.rules().beaten_enemy * enemy.men && test(enemy);
        least(self.beliefs.near(place, reach, self.now).filter(standing), |enemy| enemy.at.distance(place))
    }

    /// The way that he faces to meet an enemy. He dresses on the front of the army, and wheels no more than he must.
    pub fn front_against(&self, from: Point, enemy: Point) -> Point {
        let (mission, rules, bearing) = (self.duty.own, &self.game.rules().front, toward(from, enemy));
        // An errand says nothing of where the enemy would be, so he looks to those who are in line already.
        if mission.errand && !mission.gathers {
            let mut neighbours = Point::ZERO;
            self.field.each_near(self.reach.side, from, rules.one_line_within.0, |friend| {
                let is_in_line = friend.formed() && matches!(friend.behaviour, Behaviour::Stand | Behaviour::Assault);
                if friend.command != self.id && is_in_line && friend.facing.dot(bearing) > 0.0 {
                    neighbours += friend.facing * friend.fit;
                }
            });
            return turned_to_meet(neighbours.normalize_or(bearing), bearing, rules.fights_aslant);
        }
        let is_before_him = bearing.dot(mission.facing) > AHEAD;
        if is_before_him { mission.facing } else { turned_to_meet(mission.facing, bearing, rules.fights_aslant) }
    }

    pub fn metres_left_today(&self, road: MarchOrders) -> f32 {
        let rules = &self.game.rules().campaign;
        let days_march = match self.duty.own.task {
            _ if road.forced => rules.forced_march.0,
            Task::Scout => rules.days_march.0 * rules.scouts_march,
            _ => rules.days_march.0,
        } * (1.0 - rules.mud * self.clock.mud / 2.0);
        days_march - self.own.iter().filter(|block| block.formed()).map(|block| block.marched).fold(0.0, f32::max)
    }

    /// The head halts when the day's march is done or night falls, and the rest close up to it.
    pub fn bivouac(&mut self, road: MarchOrders) -> Option<Aim> {
        let (mission, rules) = (self.duty.own, &self.game.rules().campaign);
        let has_done_it = self.metres_left_today(road) <= 0.0;
        let is_nearly_there = self.head().distance(mission.at) < rules.pushes_on;
        let rests =
            mission.errand && (has_done_it || road.halted_until > self.now) && !self.contact.alert && !is_nearly_there;
        let is_on_the_road = self.column.as_ref().is_some_and(|column| column.head < column.end());
        let is_benighted =
            self.clock.night && !mission.task.retires() && (is_on_the_road || self.brigade.bivouac.is_some());
        let is_footsore = self
            .own
            .iter()
            .any(|block| block.formed() && block.out_of_place == 0.0 && pace::is_footsore(self.game, block));
        let head = self.head();
        self.brigade.bivouac = (rests || is_benighted || is_footsore).then(|| self.brigade.bivouac.unwrap_or(head));
        let at = self.brigade.bivouac?;
        Some((Task::Reserve, Sector { at, facing: toward(at, mission.at), frontage: self.frontage_at_rest() }))
    }

    /// Nothing if it is not yet time.
    pub fn direct(&mut self) -> Option<Aim> {
        let (mission, front) = (self.duty.own, self.front());
        let engaged = self.own.iter().any(|block| {
            (block.engaged && block.behaviour != Behaviour::Skirmish) || matches!(block.activity, Activity::Charge(_))
        });
        self.brigade.fought |= engaged;
        if self.duty.progress != Progress::Repulsed && self.has_had_enough(front) {
            self.give_way(front);
        }
        if let Some(rallying) = self.brigade.halt.filter(|_| self.duty.progress == Progress::Repulsed) {
            if !self.may_go_back_in() {
                let retiring = rallying.ahead(front) > self.rules().carried;
                return Some((if retiring { Task::Rearguard } else { Task::Pin }, rallying));
            }
            self.take_up_mission();
        }
        if mission.not_before > self.now {
            self.brigade.got_on = self.now;
            return None;
        }
        while self.waypoint().is_some_and(|via| self.has_passed(via, front)) {
            self.brigade.passed += 1;
        }
        let (aim, progress) = match self.waypoint().filter(|_| mission.keeps_to_route) {
            _ if let Some((place, _)) = self.brigade.waiting => self.wait(place, front),
            Some(via) => self.march_by(via, front),
            None if mission.task.attacks() => self.attack(front),
            None => self.proceed(front),
        };
        let was = std::mem::replace(&mut self.duty.progress, progress);
        if engaged {
            self.duty.progress = if self.is_worn() { Progress::HardPressed } else { Progress::Fighting };
        } else if mission.task == Task::Attack
            && progress == Progress::InPlace
            && was != progress
            && std::mem::take(&mut self.brigade.fought)
        {
            self.log.write(self.duty.cause, front, What::Carries { officer: self.officer });
        }
        Some(aim)
    }

    /// Scouts and troops on the march do not stand to be shot at. They go back out of range, and wait for orders.
    pub fn keep_out_of_range(&mut self) {
        let (mission, range, front) = (self.duty.own, self.rules().column_halts.0, self.head());
        let has_a_post =
            mission.task == Task::Hold && self.duty.progress != Progress::UnderWay && self.arm() == Arm::Foot;
        let is_free = (mission.errand || mission.task == Task::Scout) && !mission.task.retires() && !has_a_post;
        if !is_free || !self.own.iter().any(|block| block.under_fire) || self.is_engaged() {
            return;
        }
        let Some(enemy) = self.field.nearest(self.reach.side.enemy(), front, range, Block::firing) else { return };
        let (terrain, facing) = (self.game.terrain(), toward(front, enemy.at));
        if self.brigade.waiting.is_none_or(|(place, _)| place.at.distance(enemy.at) < self.rules().forms_up) {
            // With a river at their backs they go along it.
            let way_out = |degrees: f32| {
                let place = terrain.within(enemy.at - turned(facing, degrees) * range);
                terrain.footing(terrain.short_of_water(terrain.footing(front), place))
            };
            let shortfall = |at: &Point| (range - at.distance(enemy.at)).max(SAME_GROUND);
            let at = least(WAYS_OUT.map(way_out), shortfall).unwrap_or(front);
            let place = Sector { at, facing: self.front_against(at, enemy.at), frontage: self.frontage_at_rest() };
            self.brigade.waiting = Some((place, self.now + self.rules().keeps_out_of_range_for));
        }
    }

    /// It faces whatever bars its road. So near its goal, it has arrived.
    fn wait(&self, place: Sector, front: Point) -> (Aim, Progress) {
        let has_arrived = front.distance(self.duty.own.at) < self.rules().on_the_objective;
        let task = if self.contact.alert { Task::Pin } else { Task::Reserve };
        ((task, place), if has_arrived { Progress::InPlace } else { Progress::Halted })
    }

    /// The aim that it has already, or else to stay where it stands.
    pub fn as_it_is(&self) -> Aim {
        let here = || Sector { at: self.troops_at(), facing: self.own[0].facing, frontage: self.frontage_at_rest() };
        let kept =
            |&Body { aim: (task, goal), .. }: &Body| (task, self.brigade.ground.map_or(goal, |(wanted, _)| wanted));
        self.brigade.body.as_ref().map_or_else(|| (Task::Pin, here()), kept)
    }

    /// Where it found room, when it wanted a place.
    fn ground_for(&self, place: Point) -> Point {
        self.brigade
            .ground
            .filter(|(wanted, _)| wanted.at.distance(place) < SAME_GROUND)
            .map_or(place, |(_, found)| found.at)
    }

    pub fn frontage_at_rest(&self) -> f32 {
        array::natural_frontage(self.game, self.id) * self.rules().bivouac
    }

    /// The head of his column, or the middle of his first line.
    pub fn head(&self) -> Point {
        self.column.as_ref().map_or_else(|| self.front(), |column| self.game.terrain().footing(column.at))
    }

    /// He has stopped short of where his orders send him.
    pub fn is_halting(&self) -> bool {
        self.brigade.halt.is_some() || self.brigade.bivouac.is_some() || self.brigade.waiting.is_some()
    }

    /// The next that it is to go by.
    pub fn waypoint(&self) -> Option<Point> {
        self.duty.own.via.get(usize::from(self.brigade.passed)).copied()
    }

    fn has_passed(&self, via: Point, front: Point) -> bool {
        let (mission, reach) = (&self.duty.own, if self.duty.own.errand { PASSES_ON_THE_MARCH } else { PASSES });
        let stands_by_it = || self.ground_for(via).distance(front) < reach;
        via.distance(front) < reach
            || match mission.keeps_to_route {
                true => {
                    stands_by_it()
                        || self.own.iter().any(|block| block.formed() && block.at.distance(via) < reach / 2.0)
                }
                false => front.distance(mission.at) < via.distance(mission.at),
            }
    }

    /// One leg of a drawn route, in close order. It halts only for an enemy who stands on it.
    fn march_by(&mut self, via: Point, front: Point) -> (Aim, Progress) {
        let (mission, berth) = (self.duty.own, self.game.rules().plans.barred_within);
        let from = usize::from(self.brigade.passed).checked_sub(1).map_or(self.brigade.start, |last| mission.via[last]);
        let on_the_route = |enemy: &Sighting| {
            let passed = nearest_on_segment(front, via, enemy.at);
            passed != front && passed.distance(enemy.at) < berth && (enemy.arm == Arm::Foot || self.arm() != Arm::Foot)
        };
        let barring =
            self.nearest_enemy(front, self.rules().others_halt.0, on_the_route).filter(|_| !mission.task.retires());
        let frontage = self.frontage_at_rest();
        let facing_him =
            |enemy: &Sighting| Sector { at: front, facing: self.front_against(front, enemy.at), ..mission.sector() };
        self.brigade.halt =
            barring.filter(|_| !mission.task.attacks()).map(|enemy| self.brigade.halt.unwrap_or(facing_him(enemy)));
        match self.brigade.halt {
            Some(halt) => ((Task::Pin, halt), Progress::Halted),
            None if barring.is_some() => {
                ((mission.task, Sector { at: via, facing: toward(from, via), ..mission.sector() }), Progress::UnderWay)
            }
            None => ((Task::March, Sector { at: via, facing: toward(from, via), frontage }), Progress::UnderWay),
        }
    }

    /// Whether a friend's first line stands on a line.
    fn taken_over(&self, line: Sector) -> bool {
        self.field.any_near(self.own[0].side, line.at, line.half() + TAKEN_OVER, |friend| {
            let holds = matches!(friend.behaviour, Behaviour::Stand | Behaviour::Assault) && friend.formed();
            let sound = self.field.leader(friend.command).progress != Progress::HardPressed
                && friend.fighter.nerve == Nerve::Steady;
            let on_it = line.ahead(friend.at).abs() < TAKEN_OVER && line.spans(friend.at, -friend.half_width);
            friend.command != self.id && friend.arm() == self.arm() && holds && sound && on_it
        })
    }

    fn has_had_enough(&self, front: Point) -> bool {
        let (mission, rules) = (self.duty.own, self.rules());
        let fighters = || self.own.iter().filter(|block| block.arm() == self.arm());
        let in_line =
            fighters().any(|block| block.formed() && block.at.distance(front) < mission.frontage.0 + rules.at_grips.0);
        let driven_on = rules.drives_by_tenacity * (f32::from(self.ratings[Skill::Tenacity]) - f32::from(AVERAGE));
        let left = self.fit() / self.brigade.fit_at_start.max(1.0) + driven_on;
        let relieved = self.is_worn()
            && (mission.task.stands() || mission.task.attacks())
            && self.taken_over(Sector { at: front, ..mission.sector() });
        if !self.brigade.fought && !relieved && (in_line || left >= rules.repulsed_at) && !mission.task.attacks() {
            return false;
        }
        if mission.task.attacks() {
            let horse = self.arm() == Arm::Horse;
            // Horse that have cleared their ground get their breath on it.
            let is_opposed = || fighters().any(|block| block.engaged);
            let blown = horse
                && 2 * fighters().filter(|block| block.fighter.blown).count() > fighters().count()
                && is_opposed();
            let patience = if horse { rules.horse_hover_for } else { rules.attack_stalls_after };
            let stalled = self.duty.progress != Progress::InPlace && self.now - self.brigade.got_on > patience;
            return left < rules.repulsed_at || relieved || (mission.task == Task::Attack && (blown || stalled));
        }
        let behind_walls = self.game.terrain().ground(front).shelters();
        let driven = !in_line || (left < rules.driven_off_at && !behind_walls);
        mission.task.stands() && (driven || relieved)
    }

    /// An attack goes back to where it began, and a line rallies behind its sector.
    fn give_way(&mut self, front: Point) {
        let (mission, rules) = (self.duty.own, self.rules());
        let line = Sector { at: front, ..mission.sector() };
        let came = if mission.task.attacks() { -line.ahead(self.brigade.start) } else { 0.0 };
        let back = came.min(rules.returns_at_most.0).max(rules.recoils.0);
        let at = self.game.terrain().short_of_water(front, line.point(0.0, -back));
        let frontage = line.frontage.max(self.frontage_at_rest());
        let beaten = self.arm() != Arm::Horse || self.fit() < self.brigade.fit_at_start * rules.hard_pressed_at;
        if mission.task.attacks() && self.brigade.fought && beaten {
            self.log.write(self.duty.cause, front, What::Repulsed { officer: self.officer });
        }
        (self.duty.progress, self.brigade.halt, self.brigade.since) =
            (Progress::Repulsed, Some(Sector { at, frontage, ..line }), self.now);
    }

    /// A line that has rallied goes back to its sector, unless another has it.
    fn may_go_back_in(&self) -> bool {
        let (mission, rules) = (self.duty.own, self.rules());
        let began: u32 = self.own.iter().map(|block| block.began).sum();
        mission.task.stands()
            && self.now - self.brigade.since > rules.rallies_for
            && self.fit() > rules.repulsed_at * began as f32
            && !self.taken_over(mission.sector())
    }

    /// Down its lane to the objective, on to whoever still stands close by, and then it holds what it has taken.
    fn attack(&mut self, front: Point) -> (Aim, Progress) {
        let (mission, rules) = (self.duty.own, self.rules());
        let lane = self.brigade.quarry.unwrap_or(mission.sector());
        if self.brigade.halt.is_none() && front.distance(lane.at) > rules.carried {
            return ((mission.task, lane), Progress::UnderWay);
        }
        let pursuing = mission.task == Task::Pursue;
        let beyond = if pursuing { rules.pursues_beyond } else { rules.attacks_beyond };
        let fair_game = |enemy: &&Sighting| {
            let worth_it = if pursuing { enemy.men > 0.0 } else { enemy.fit > rules.beaten_enemy * enemy.men };
            let catchable = self.arm() == Arm::Horse || enemy.arm != Arm::Horse;
            let before_him = pursuing || mission.sector().spans(enemy.at, enemy.width / 2.0);
            worth_it
                && catchable
                && before_him
                && lane.ahead(enemy.at) > if pursuing { -rules.carried.0 } else { rules.carried.0 }
                && enemy.at.distance(front) > rules.carried
        };
        // Horse follow the beaten for as long as they can see any.
        let from = if pursuing && self.arm() == Arm::Horse { front } else { mission.at };
        let near = self.beliefs.near(from, beyond.0, self.now).filter(fair_game);
        if let Some(enemy) = least(near, |enemy| enemy.at.distance(front)) {
            let bearing = toward(front, enemy.at);
            let facing = if bearing.dot(mission.facing) > SQUARELY_AHEAD {
                mission.facing
            } else {
                (bearing + mission.facing).normalize_or(bearing)
            };
            // Foot keep to their lane, or all would close on the last enemy standing.
            let in_lane = lane.point(0.0, lane.ahead(enemy.at).max(0.0));
            let quarry = if pursuing || self.arm() == Arm::Horse {
                Sector { at: enemy.at, facing, ..lane }
            } else {
                Sector { at: in_lane, ..lane }
            };
            (self.brigade.quarry, self.brigade.halt, self.brigade.got_on) = (Some(quarry), None, self.now);
            return ((mission.task, quarry), Progress::UnderWay);
        }
        self.brigade.got_on = self.now;
        ((Task::Pin, *self.brigade.halt.get_or_insert(Sector { at: front, ..lane })), Progress::InPlace)
    }

    fn proceed(&mut self, front: Point) -> (Aim, Progress) {
        let mission: Mission = self.duty.own;
        let there =
            front.distance(self.ground_for(mission.at)) < self.rules().on_the_objective && self.waypoint().is_none();
        self.halt_if_barred(there);
        let progress = |otherwise| if there { Progress::InPlace } else { otherwise };
        match (self.brigade.halt, mission.task) {
            (Some(halt), Task::Scout | Task::Bombard) => ((mission.task, halt), progress(Progress::Halted)),
            (Some(halt), _) => ((Task::Pin, halt), progress(Progress::Halted)),
            (None, _) => ((mission.task, mission.sector()), progress(Progress::UnderWay)),
        }
    }
}
