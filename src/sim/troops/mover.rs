//! Where one unit means to go this minute: at what pace, by what way, and behind whom.

use super::{
    balk,
    room::{Footprint, is_in_the_way},
};
use crate::{
    rules::{
        Minutes, Point,
        measure::{right_of, toward},
        rulebook::MarchingRules,
        troops::{Arm, Formation},
    },
    scenario::cast::UnitId,
    sim::world::{Action, Balk, Block, Crossings, Deed, Field, Game, Manner, ROUND, Station},
    terrain::{Travel, line},
};

/// Metres ahead over which a slope is measured.
const SLOPE_OVER: f32 = 80.0;
/// The cosine of the angle within which it fires without turning.
const BEFORE_ITS_FRONT: f32 = 0.3;
/// Metres from a station.
const GUNS_IN_PLACE: f32 = 60.0;
const IN_PLACE: f32 = 6.0;
/// Metres from a point of a path at which it is passed.
const WAYPOINT: f32 = 70.0;
/// Metres, for water in its way.
const LOOKS_AHEAD: f32 = 700.0;
/// Metres ahead that are searched for friends on the march.
const COLUMNS_TAIL: f32 = 520.0;
/// Metres.
const ELBOW_ROOM: f32 = 15.0;
/// Metres within which neither is ahead.
const ABREAST: f32 = 5.0;
/// A cosine.
const SAME_WAY: f32 = 0.5;
/// Metres from an enemy who bars its way, and how much it draws off from him for each that it goes along.
const BARRED: f32 = 25.0;
const SHEERS_OFF: f32 = 0.2;
/// Metres from a bridge.
const QUEUE: f32 = 600.0;
/// The middle and the reach, in metres, of the road that is searched for those ahead.
const ROAD_AHEAD: f32 = 800.0;
const ROAD_REACH: f32 = 900.0;
/// Metres to one side, and one more for each so many ahead, since roads bend.
const SAME_ROAD: f32 = 60.0;
const BENDS: f32 = 4.0;

/// Where a unit means to go this minute, and which way it will then face.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub step: Point,
    pub facing: Point,
    /// A friend whom it asks to open his ranks.
    pub passes: Option<UnitId>,
    /// It wanted to move, whether or not the ground let it.
    pub stirs: bool,
    pub balk: Option<Balk>,
}

pub struct Mover<'a> {
    pub game: &'a Game,
    pub field: &'a Field,
    pub crossings: &'a Crossings,
    pub me: &'a Block,
    pub formation: Formation,
    /// What is left of its change of formation.
    pub forming: Minutes,
    pub mud: f32,
}

impl Intent {
    fn new(step: Point, facing: Point) -> Self {
        Self { step, facing, ..Self::default() }
    }
}

impl Mover<'_> {
    fn rules(&self) -> &MarchingRules {
        &self.game.rules().marching
    }

    /// Metres that it can cover now in that direction, at a pace for open ground.
    fn stride(&self, pace: f32, heading: Point) -> f32 {
        let (rules, terrain, me) = (self.game.rules(), self.game.terrain(), self.me);
        let going = terrain.cell(me.at).going(rules, me.arm(), self.formation);
        let rise = (terrain.heights.at(me.at + heading * SLOPE_OVER) - terrain.heights.at(me.at)).max(0.0) / SLOPE_OVER;
        f32::from(me.span)
            * pace
            * going
            * (1.0 - rules.campaign.mud * self.mud)
            * (1.0 - self.rules().weary_lose * me.fighter.fatigue)
            / (1.0 + rules.marching.climb * rise)
    }

    fn pace(&self) -> f32 {
        let order = match (self.me.arm(), self.formation) {
            (Arm::Guns, Formation::Line) => self.rules().manhandling,
            (Arm::Horse, _) => 1.0,
            (_, formation) => self.game.rules().formations.of(formation).pace,
        };
        let pace = self.me.fighter.troops.pace * order * self.legs_left();
        if self.forming == Minutes::ZERO {
            return pace;
        }
        let forming = (self.forming.as_f32() / f32::from(self.me.span)).min(1.0);
        pace * (1.0 - forming * (1.0 - self.rules().while_forming))
    }

    /// Past a forced march since dawn, men and horses slow to a crawl, whatever their orders.
    fn legs_left(&self) -> f32 {
        let rules = &self.game.rules().campaign;
        if self.me.marched <= rules.forced_march || !self.game.scale().marches_by_the_day {
            return 1.0;
        }
        (1.0 - (self.me.marched - rules.forced_march.0) / rules.legs_give_out.0.max(1.0)).max(rules.crawl).min(1.0)
    }

    pub fn intent(&self, station: &mut Station, action: &mut Action, now: Minutes) -> Intent {
        let me = self.me;
        if let Some(step) = balk::way_out(self.field, self.game.terrain(), me, |way| self.stride(self.pace(), way)) {
            action.holds_back_until = now + Minutes::new(self.rules().waits_on_a_friend.into());
            return Intent::new(step, me.facing);
        }
        let go = |heading: Point, pace: f32, limit: f32| heading * self.stride(pace, heading).min(limit.max(0.0));
        // Fear and the trumpet get a little more out of them than orders do.
        let spur = || self.legs_left().max(self.rules().last_effort);
        match action.deed {
            Deed::Stand => Intent::new(Point::ZERO, me.facing),
            Deed::Fire(target) => Intent::new(Point::ZERO, self.facing_for(&self.field[target], station)),
            Deed::Close(target) => {
                let gap = me.gap_to(&self.field[target]);
                Intent::new(
                    go(gap.normalize_or(me.facing), self.pace(), gap.length() - self.rules().closes_to.0),
                    gap.normalize_or(me.facing),
                )
            }
            Deed::Charge(target) => {
                let (gap, gallop) = (me.gap_to(&self.field[target]), *self.game.rules().marching.charge.of(me.arm()));
                // Horse gather at the trot before they are let go.
                let pace = if me.arm() == Arm::Horse && action.lasted == 0 { me.fighter.troops.pace } else { gallop };
                Intent::new(
                    go(gap.normalize_or(me.facing), pace * spur(), gap.length()),
                    toward(me.at, self.field[target].at),
                )
            }
            Deed::GiveGround(away) => {
                let pace =
                    if self.formation == Formation::Square { self.pace() } else { me.fighter.troops.pace * spur() };
                let front =
                    station.place.map(|(_, facing)| facing).filter(|facing| me.formed() && facing.dot(away) < 0.0);
                Intent::new(go(away, pace, f32::MAX), front.unwrap_or(-away))
            }
            Deed::Flee(away) => {
                Intent::new(go(away, me.fighter.troops.pace * self.rules().flight * spur(), f32::MAX), away)
            }
            Deed::ToStation => self.to_station(station, action, now),
        }
    }

    /// It keeps the brigade's front unless the enemy is on its flank.
    fn facing_for(&self, enemy: &Block, station: &Station) -> Point {
        let (me, front) = (self.me, station.place.map_or(self.me.facing, |(_, facing)| facing));
        let bearing = toward(me.at, enemy.at);
        let bears = bearing.dot(front).max(me.gap_to(enemy).normalize_or(bearing).dot(front)) > BEFORE_ITS_FRONT;
        if self.formation == Formation::Square || (bears && me.arm() != Arm::Guns) { front } else { bearing }
    }

    fn to_station(&self, station: &mut Station, action: &mut Action, now: Minutes) -> Intent {
        let (me, terrain) = (self.me, self.game.terrain());
        let Some((place, facing)) = station.place else { return Intent::default() };
        let place =
            if action.aside == Point::ZERO { place } else { terrain.short_of_water(place, place + action.aside) };
        let distance = me.at.distance(place);
        let near_enough =
            if me.arm() == Arm::Guns && self.formation == Formation::Line { GUNS_IN_PLACE } else { IN_PLACE };
        let halt = || Intent::new(Point::ZERO, facing);
        if distance < near_enough && station.path.is_empty() {
            action.waited = 0;
            return halt();
        }
        if now < action.holds_back_until {
            return Intent { stirs: true, balk: Some(Balk::HeldUp), ..Intent::new(Point::ZERO, me.facing) };
        }
        while let [.., after, next] = station.path[..]
            && me.at.distance(next) < WAYPOINT
            && terrain.walkable(me.at, after)
        {
            station.path.pop();
        }
        if station.path.len() == 1 && me.at.distance(station.path[0]) < WAYPOINT && terrain.walkable(me.at, place) {
            station.path.clear();
        }
        let mut next = station.path.last().copied().unwrap_or(place);
        if next.distance(me.at) < 1.0 || !terrain.walkable(me.at, me.at.move_towards(next, LOOKS_AHEAD)) {
            station.path = terrain.route(me.at, place, Travel::AcrossCountry, &[]).unwrap_or_default();
            station.path.reverse();
            station.path.retain(|point| point.distance(me.at) >= 1.0);
            // A leg that just clips a bank may look closed from half-way along it. Going back to its start would not help.
            if let [.., after, start] = station.path[..]
                && line::nearest(&[start, after], me.at).is_some_and(|on_it| on_it.distance(me.at) < 1.0)
            {
                station.path.pop();
            }
            let Some(&first) = station.path.last() else { return Intent { balk: Some(Balk::HeldUp), ..halt() } };
            next = first;
        }
        let heading = toward(me.at, next);
        if let Some(way) = self.round_the_enemy(heading, station, action) {
            return Intent::new(way * self.stride(self.pace(), way), me.facing);
        }
        let full = self.stride(self.pace(), heading);
        let stride = full.min(me.at.distance(next));
        let queue = balk::queue_ahead(self.field, me, heading * stride);
        if queue.is_some() && action.waited < self.rules().waits_at_a_bridge {
            action.waited = action.waited.saturating_add(me.span);
            return Intent { stirs: true, balk: queue, ..Intent::new(Point::ZERO, me.facing) };
        }
        if (me.span > 1 || self.formation == Formation::March) && !station.path.is_empty() {
            return self.follow_the_road(heading, full, station, action);
        }
        // In its brigade's array it keeps the brigade's front, whichever way it steps.
        let keeps_front = distance < self.rules().sidesteps || action.foe.is_some() && station.manner != Manner::Retire;
        let facing = if keeps_front && station.path.is_empty() { facing } else { heading };
        let (mut passes, filing) = (None, self.formation == Formation::March || !station.path.is_empty());
        let (step, held_up) = if filing {
            self.in_file(heading, stride, action.waited, now)
        } else {
            self.in_array((heading, stride), full, action.waited, &mut passes)
        };
        // Once its patience is gone it pushes on for a few minutes before it gives way again.
        action.waited = match action.waited {
            waited if held_up => waited.saturating_add(me.span),
            waited if waited >= self.rules().waits_on_a_friend && !now.whole().is_multiple_of(ROUND) => waited,
            _ => 0,
        };
        // In an array most waits are short, and not worth leaving its place for.
        let balked = held_up && (filing || action.waited > self.rules().waits_on_a_friend);
        Intent { passes, balk: balked.then_some(Balk::HeldUp), ..Intent::new(step, facing) }
    }

    /// One that is not there to fight, and has been brought up short by an enemy, edges along his front to its end.
    fn round_the_enemy(&self, heading: Point, station: &Station, action: &Action) -> Option<Point> {
        let (me, (foe, gap)) = (self.me, action.foe?);
        let passing = matches!(station.manner, Manner::Retire | Manner::Support) || !station.path.is_empty();
        let foe = &self.field[foe];
        if !passing || me.moved.length() > IN_PLACE || gap > BARRED || heading.dot(foe.at - me.at) <= 0.0 {
            return None;
        }
        let along = right_of(foe.facing) * (me.at - foe.at).dot(right_of(foe.facing)).signum();
        Some((along + foe.facing * (me.at - foe.at).dot(foe.facing).signum() * SHEERS_OFF).normalize_or(along))
    }

    /// The step that its friends leave it room for, and whether it is waiting on one. It follows a friend who is
    /// going its way, goes round one if it can, keeps behind one who is fighting, and files through one who stands idle.
    fn in_array(
        &self,
        (heading, stride): (Point, f32),
        full: f32,
        waited: u16,
        passes: &mut Option<UnitId>,
    ) -> (Point, bool) {
        let (me, rules, step) = (self.me, self.rules(), heading * stride);
        if self.formation == Formation::Skirmish {
            return (step, false);
        }
        let ground = Footprint { at: me.at + step, ..Footprint::of(me) };
        let (mut held_up, mut swerve, side) = (false, Point::ZERO, right_of(heading));
        // Those who keep pace with it are no nearer after the step than before it.
        let around = (me.at.midpoint(ground.at), ground.reach() + stride / 2.0);
        self.field.each_touching(me.side, around.0, around.1, |friend| {
            let then = Footprint { at: friend.at + friend.moved, ..Footprint::of(friend) };
            if friend.id == me.id || !ground.meets(&then) || !is_in_the_way(friend, me) {
                return;
            }
            let off = (ground.at - then.at).dot(side);
            let short = ground.clearance(&Footprint::of(friend), side) - off.abs();
            if friend.moved.dot(step) <= 0.0 && short < rules.goes_round_by {
                swerve = side * short * off.signum();
                return;
            }
            let along = (friend.at - me.at).dot((heading + friend.moved.normalize_or_zero()).normalize_or_zero());
            let leads = friend.moved.dot(step) > 0.0 && (along > ABREAST || (along >= -ABREAST && friend.id < me.id));
            let fighting = friend.firing()
                && friend.arm() != Arm::Guns
                && friend.manner != Manner::Support
                && along > 0.0
                && step.dot(friend.facing) > 0.0;
            let entering =
                friend.moved == Point::ZERO && !Footprint::of(me).overlaps(friend) && me.manner != Manner::Retire;
            *passes = passes.or((friend.moved == Point::ZERO && !friend.engaged).then_some(friend.id));
            held_up |=
                (leads && waited < rules.waits_on_a_friend) || (entering && (fighting || waited < rules.passage_takes));
        });
        let step = if swerve == Point::ZERO { step } else { (step + swerve).clamp_length_max(full) };
        (if held_up { Point::ZERO } else { step }, held_up)
    }

    /// The same on a road, where it follows the tail of the unit ahead and queues for a bridge.
    fn in_file(&self, heading: Point, stride: f32, waited: u16, now: Minutes) -> (Point, bool) {
        let (me, rules) = (self.me, self.rules());
        let (mut step, mut held_up) = (heading * stride, false);
        self.field.each_near(me.side, me.at + heading * COLUMNS_TAIL / 2.0, COLUMNS_TAIL / 2.0, |friend| {
            let apart = friend.at - me.at;
            let (along, across) = (apart.dot(heading), apart.dot(right_of(heading)));
            let aside = across.abs() > me.half_width + friend.half_width + ELBOW_ROOM;
            let same_way = friend.deed == Deed::ToStation && friend.facing.dot(heading) > SAME_WAY;
            if friend.id == me.id || !friend.formed() || aside || !same_way || (along <= ABREAST && friend.id > me.id) {
                return;
            }
            // Nobody queues for an empty bridge, or two who each think the other ahead would wait for ever.
            let bridge = || self.game.terrain().crossing_between(me.at, me.at + heading * QUEUE);
            let queueing =
                friend.moved == Point::ZERO && bridge().is_some_and(|index| self.crossings.in_use(index, now));
            let overtakes = me.fighter.troops.pace > friend.fighter.troops.pace * rules.overtakes && !queueing;
            let patience = if queueing { rules.waits_at_a_bridge } else { rules.waits_on_a_friend };
            let clearance = along - friend.depth - ELBOW_ROOM;
            if (queueing || friend.moved.dot(heading) > 0.0) && !overtakes && waited < patience && clearance < stride {
                (step, held_up) = (step.clamp_length_max(clearance.max(0.0)), clearance <= 0.0);
            }
        });
        (step, held_up)
    }

    /// Its march along a path, behind the tail of whoever is ahead on it: the same by the minute as by the round.
    fn follow_the_road(&self, heading: Point, full: f32, station: &mut Station, action: &mut Action) -> Intent {
        let (me, mut room) = (self.me, f32::MAX);
        // One who leaves it no room is enough, which spares it the rest of a jam.
        self.field.any_near(me.side, me.at + heading * ROAD_AHEAD, ROAD_REACH, |friend| {
            let marching = friend.fighter.formation == Formation::March && friend.deed == Deed::ToStation;
            let (apart, passes) =
                (friend.at - me.at, me.fighter.troops.pace > friend.fighter.troops.pace * self.rules().overtakes);
            if marching
                && !passes
                && friend.facing.dot(heading) > SAME_WAY
                && apart.perp_dot(heading).abs() < SAME_ROAD + apart.length() / BENDS
            {
                let ahead = apart.dot(me.facing + friend.facing);
                if ahead > 1.0 || (ahead >= -1.0 && friend.id < me.id) {
                    room = room.min(apart.length() - friend.depth + friend.moved.length());
                }
            }
            room <= 0.0
        });
        action.waited = if room < full / 2.0 { action.waited.saturating_add(me.span) } else { 0 };
        // Once it has its turn at a bridge, it would lose that by falling in behind those who come up later.
        let has_its_turn = me.balk == Some(Balk::Queueing(0));
        let follows =
            self.formation == Formation::March && action.waited <= self.rules().waits_on_a_road && !has_its_turn;
        let mut stride = if follows { room.clamp(0.0, full) } else { full };
        let (mut at, mut facing) = (me.at, heading);
        while let Some(&next) = station.path.last().filter(|_| stride > 1.0) {
            let to = at.move_towards(next, stride);
            if !self.game.terrain().walkable(me.at, to) {
                at = if at == me.at { to } else { at };
                break;
            }
            (facing, stride, at) = (toward(at, next), stride - at.distance(to), to);
            if to == next {
                station.path.pop();
            }
        }
        Intent { balk: (at == me.at).then_some(Balk::HeldUp), ..Intent::new(at - me.at, facing) }
    }
}
