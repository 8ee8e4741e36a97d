//! Where an officer leads the units directly under him: toward his mission, to face an enemy who bars the way, or back.

use super::{array, claims::Claims};
use crate::{
    journal::{
        What,
        mission::{Mission, Sector, Task},
        question::Sighting,
    },
    rules::{
        Minutes, Point,
        keys::Array,
        measure::{least, nearest_on_segment, toward},
        ratings::{AVERAGE, Ratings, Skill},
        reaction::Nerve,
        rulebook::DrillRules,
        troops::Arm,
    },
    scenario::cast::{CommandId, OfficerId},
    sim::world::{Beliefs, Block, Clock, Deed, Drill, Duty, Field, Game, Log, Manner, MarchOrders, Progress},
};

/// How much more than a broken unit each counts in finding his front.
const FIRST_LINE: f32 = 1000.0;
const SUPPORTS: f32 = 30.0;
/// Metres from a place that he was to go by.
const PASSES_ON_THE_MARCH: f32 = 2000.0;
const PASSES: f32 = 400.0;
/// Cosines of the angles within which an enemy is in his way, squarely before him, and still before him.
const AHEAD: f32 = 0.35;
const SQUARELY_AHEAD: f32 = 0.6;
const STILL_AHEAD: f32 = 0.3;
/// Metres that an enemy must draw off before a halt is over.
const STILL_THERE: f32 = 200.0;
/// Metres from his line within which another brigade's first line has taken it over.
const TAKEN_OVER: f32 = 130.0;

/// What a body is to do now, and where.
pub type Aim = (Task, Sector);

pub struct Brigadier<'a> {
    pub game: &'a Game,
    /// He reads it only for what is within musket shot of his line.
    pub field: &'a Field,
    pub id: CommandId,
    pub now: Minutes,
    pub officer: OfficerId,
    pub ratings: Ratings,
    pub beliefs: &'a Beliefs,
    pub own: &'a [&'a Block],
    /// Those of his side.
    pub claims: &'a Claims,
    pub duty: &'a mut Duty,
    pub drill: &'a mut Drill,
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
        let (start, body) = (self.front(), self.drill.body.take());
        let (mission, since, fit_at_start) = (Some(self.duty.own), self.now, self.fit());
        let same_route =
            self.duty.own.keeps_to_route && self.drill.mission.is_some_and(|old| old.via == self.duty.own.via);
        let passed = if same_route { self.drill.passed } else { 0 };
        *self.drill = Drill { mission, passed, since, fit_at_start, start, got_on: since, body, ..Drill::default() };
        self.duty.progress = Progress::UnderWay;
    }

    /// Where he himself rides: close behind his line, and closer in an attack.
    pub fn own_station(&self) -> Point {
        let (rules, front) = (self.rules(), self.front());
        let Some(body) = self.drill.body.as_ref().filter(|body| !body.filing && body.array != Array::Garrison) else {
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
            < (self.drill.fit_at_start * self.rules().hard_pressed_at)
                .max(began as f32 * self.game.rules().front.sound_with)
    }

    /// The middle of his first line.
    pub fn front(&self) -> Point {
        self.drill.body.as_ref().filter(|body| !body.filing).map_or_else(|| self.troops_at(), |body| body.mark.at)
    }

    /// Where the units of his first line really are, or failing them whatever he has left.
    pub fn troops_at(&self) -> Point {
        let weight = |block: &Block| match (block.formed() && block.arm() == self.arm(), block.manner) {
            (true, Manner::Stand | Manner::Assault | Manner::Hide) => FIRST_LINE,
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

    /// On a march of the campaign, the head halts when the day's stint is done and the rest close up to it.
    pub fn bivouac(&mut self, road: MarchOrders, clock: &Clock, alert: bool) -> Option<Aim> {
        let (mission, rules) = (self.duty.own, &self.game.rules().campaign);
        let flight = self.game.scale().marches_by_the_day && mission.task == Task::Withdraw;
        let marching = self.own.iter().filter(|block| block.formed() && (mission.errand || flight));
        let head = least(marching, |block| -block.marched)?;
        let stint = match mission.task {
            _ if road.forced => rules.forced_march.0,
            Task::Scout => rules.days_march.0 * rules.scouts_march,
            _ => rules.days_march.0,
        } * (1.0 - rules.mud * clock.mud / 2.0);
        let done = head.marched >= stint || road.halted_until > self.now;
        if !done || alert || head.at.distance(mission.at) < rules.pushes_on {
            self.drill.bivouac = None;
            return None;
        }
        let at = *self.drill.bivouac.get_or_insert(head.at);
        let frontage = array::natural_frontage(self.game, self.id) * self.rules().bivouac;
        Some((Task::Reserve, Sector { at, facing: toward(at, mission.at), frontage }))
    }

    /// Nothing if his units should be left as they are.
    pub fn direct(&mut self) -> Option<Aim> {
        let (mission, front) = (self.duty.own, self.front());
        let engaged = self
            .own
            .iter()
            .any(|block| (block.engaged && block.manner != Manner::Skirmish) || matches!(block.deed, Deed::Charge(_)));
        self.drill.fought |= engaged;
        if self.duty.progress != Progress::Repulsed && self.has_had_enough(front) {
            self.give_way(front);
        }
        if let Some(rallying) = self.drill.halt.filter(|_| self.duty.progress == Progress::Repulsed) {
            if !self.may_go_back_in() {
                let retiring = rallying.ahead(front) > self.rules().carried;
                return Some((if retiring { Task::Rearguard } else { Task::Pin }, rallying));
            }
            self.take_up_mission();
        }
        if mission.not_before > self.now {
            self.drill.got_on = self.now;
            return None;
        }
        while self.waypoint().is_some_and(|via| self.has_passed(via, front)) {
            self.drill.passed += 1;
        }
        let (aim, progress) = match self.waypoint().filter(|_| mission.keeps_to_route) {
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
            && std::mem::take(&mut self.drill.fought)
        {
            self.log.write(self.duty.cause, front, What::Carries { officer: self.officer });
        }
        Some(aim)
    }

    /// The next that it is to go by.
    pub fn waypoint(&self) -> Option<Point> {
        self.duty.own.via.get(usize::from(self.drill.passed)).copied()
    }

    fn has_passed(&self, via: Point, front: Point) -> bool {
        let (mission, reach) = (&self.duty.own, if self.duty.own.errand { PASSES_ON_THE_MARCH } else { PASSES });
        let stands_by_it =
            || self.drill.claim.is_some_and(|claim| claim.wanted == via && claim.front.at.distance(front) < reach);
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
        let from = usize::from(self.drill.passed).checked_sub(1).map_or(self.drill.start, |last| mission.via[last]);
        let on_the_route = |enemy: &Sighting| {
            let passed = nearest_on_segment(front, via, enemy.at);
            passed != front && passed.distance(enemy.at) < berth && (enemy.arm == Arm::Foot || self.arm() != Arm::Foot)
        };
        let barring =
            self.nearest_enemy(front, self.rules().others_halt.0, on_the_route).filter(|_| !mission.task.retires());
        let frontage = array::natural_frontage(self.game, self.id) * self.rules().bivouac;
        let facing_him =
            |enemy: &Sighting| Sector { at: front, facing: toward(front, enemy.at), frontage: mission.frontage.0 };
        self.drill.halt =
            barring.filter(|_| !mission.task.attacks()).map(|enemy| self.drill.halt.unwrap_or(facing_him(enemy)));
        match self.drill.halt {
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
            let holds = matches!(friend.manner, Manner::Stand | Manner::Assault) && friend.formed();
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
        let left = self.fit() / self.drill.fit_at_start.max(1.0) + driven_on;
        let relieved = self.is_worn()
            && (mission.task.stands() || mission.task.attacks())
            && self.taken_over(Sector { at: front, ..mission.sector() });
        if !self.drill.fought && !relieved && (in_line || left >= rules.repulsed_at) && !mission.task.attacks() {
            return false;
        }
        if mission.task.attacks() {
            let horse = self.arm() == Arm::Horse;
            let blown = horse && 2 * fighters().filter(|block| block.fighter.blown).count() > fighters().count();
            let patience = if horse { rules.horse_hover_for } else { rules.attack_stalls_after };
            let stalled = self.duty.progress != Progress::InPlace && self.now - self.drill.got_on > patience;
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
        let came = if mission.task.attacks() { -line.ahead(self.drill.start) } else { 0.0 };
        let back = came.min(rules.returns_at_most.0).max(rules.recoils.0);
        let at = self.game.terrain().short_of_water(front, line.point(0.0, -back));
        let frontage = line.frontage.max(array::natural_frontage(self.game, self.id) * rules.bivouac);
        let beaten = self.arm() != Arm::Horse || self.fit() < self.drill.fit_at_start * rules.hard_pressed_at;
        if mission.task.attacks() && self.drill.fought && beaten {
            self.log.write(self.duty.cause, front, What::Repulsed { officer: self.officer });
        }
        (self.duty.progress, self.drill.halt, self.drill.since) =
            (Progress::Repulsed, Some(Sector { at, frontage, ..line }), self.now);
    }

    /// A line that has rallied goes back to its sector, unless another has it.
    fn may_go_back_in(&self) -> bool {
        let (mission, rules) = (self.duty.own, self.rules());
        let began: u32 = self.own.iter().map(|block| block.began).sum();
        mission.task.stands()
            && self.now - self.drill.since > rules.rallies_for
            && self.fit() > rules.repulsed_at * began as f32
            && !self.taken_over(mission.sector())
    }

    /// Down its lane to the objective, on to whoever still stands close by, and then it holds what it has taken.
    fn attack(&mut self, front: Point) -> (Aim, Progress) {
        let (mission, rules) = (self.duty.own, self.rules());
        let lane = self.drill.quarry.unwrap_or(mission.sector());
        if self.drill.halt.is_none() && front.distance(lane.at) > rules.carried {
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
        let near = self.beliefs.near(mission.at, beyond.0, self.now).filter(fair_game);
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
            (self.drill.quarry, self.drill.halt, self.drill.got_on) = (Some(quarry), None, self.now);
            return ((mission.task, quarry), Progress::UnderWay);
        }
        self.drill.got_on = self.now;
        ((Task::Pin, *self.drill.halt.get_or_insert(Sector { at: front, ..lane })), Progress::InPlace)
    }

    /// How near an enemy in his way may come before he halts and forms front.
    fn wariness(&self, front: Point, there: bool) -> f32 {
        let (mission, rules) = (self.duty.own, self.rules());
        match mission.task {
            Task::Withdraw => 0.0,
            Task::Rearguard if !there => 0.0,
            // He drives out whoever has got into the sector that he is to hold.
            Task::Hold if !there && self.arm() == Arm::Foot && front.distance(mission.at) < rules.retakes_within => 0.0,
            Task::Advance => rules.advance_halts.0,
            Task::Scout => rules.scouts_halt.0,
            _ => rules.others_halt.0,
        }
    }

    /// Halts his units to face an enemy who bars their way or is on their flank, or lets them go on.
    fn halt_if_barred(&mut self, front: Point, there: bool) {
        let (mission, rules, wary) = (self.duty.own, self.rules(), self.wariness(front, there));
        let heading = toward(front, self.waypoint().unwrap_or(mission.at));
        let bars = |enemy: &Sighting| {
            let (bearing, distance) = (toward(front, enemy.at), enemy.at.distance(front));
            if there {
                let fenced = self.game.terrain().ground(front).shelters();
                let in_mass = !mission.task.stands() && self.arm() != Arm::Guns;
                let watchful = self.ratings[Skill::Defence] >= rules.faces_a_flank_from;
                distance < if watchful { rules.faces_a_flank } else { self.game.rules().tactics.musket_shot }
                    && enemy.arm == Arm::Foot
                    && !fenced
                    && (in_mass || bearing.dot(mission.facing) < 0.0)
            } else {
                let a_screen =
                    enemy.arm == Arm::Horse && distance > rules.ignores_horse_beyond && mission.task != Task::Scout;
                !a_screen && bearing.dot(heading) > AHEAD
            }
        };
        let before = |line: Sector, reach: f32, within: f32| {
            self.nearest_enemy(line.at, reach, |enemy| toward(line.at, enemy.at).dot(line.facing) > within).is_some()
        };
        let pinned =
            there && mission.task.stands() && before(Sector { at: front, ..mission.sector() }, wary, SQUARELY_AHEAD);
        if wary == 0.0 || !self.drill.halt.is_some_and(|halt| before(halt, wary + STILL_THERE, STILL_AHEAD)) {
            let barring = self.nearest_enemy(front, wary, bars).filter(|_| wary > 0.0 && !pinned);
            self.drill.halt = barring.map(|enemy| {
                let filing = self.drill.body.as_ref().is_some_and(|body| body.filing);
                let head = least(self.own.iter().filter(|_| filing), |block| block.at.distance(enemy.at));
                let bearing = toward(front, enemy.at);
                // He keeps the front of the army if he can.
                let facing =
                    if bearing.dot(mission.facing) > AHEAD && !mission.errand { mission.facing } else { bearing };
                Sector { at: head.map_or(front, |block| block.at), facing, frontage: mission.frontage.0 }
            });
        }
        if let (Task::Scout, Some(halt)) = (mission.task, self.drill.halt)
            && self.nearest_enemy(halt.at, rules.scouts_shy.0, |_| true).is_some()
        {
            let at = self.game.terrain().footing(halt.point(0.0, -rules.scouts_retire.0));
            self.drill.halt = Some(Sector { at, ..halt });
        }
    }

    fn proceed(&mut self, front: Point) -> (Aim, Progress) {
        let mission: Mission = self.duty.own;
        let ground =
            self.drill.claim.filter(|claim| claim.wanted == mission.at).map_or(mission.at, |claim| claim.front.at);
        let there = front.distance(ground) < self.rules().on_the_objective && self.waypoint().is_none();
        self.halt_if_barred(front, there);
        let progress = |otherwise| if there { Progress::InPlace } else { otherwise };
        match (self.drill.halt, mission.task) {
            (Some(halt), Task::Scout | Task::Bombard) => ((mission.task, halt), progress(Progress::Halted)),
            (Some(halt), _) => ((Task::Pin, halt), progress(Progress::Halted)),
            (None, _) => ((mission.task, mission.sector()), progress(Progress::UnderWay)),
        }
    }
}
