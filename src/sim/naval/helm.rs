//! Turns a captain's wish into what the wind, the land and other ships allow: beating, tacking and wearing.

use bevy_ecs::prelude::*;

use super::{
    captain::{ask, give_up},
    fleet::{Ships, flagship},
    pilot::{Pilot, Wish, astern_of},
};
use crate::{
    journal::{
        EventId, What,
        mission::{Mission, Task},
        question::Question,
        sea::{Colours, ShipEvent},
    },
    rules::{
        Minutes, Point,
        measure::{FULL_CIRCLE, HALF_CIRCLE, angle, nearest_on_segment, tenths, turned},
        modifier::Reason,
        ratings::{AVERAGE, Skill},
        sailing,
    },
    sim::world::{Block, Characters, Clock, Duty, Field, Game, Helm, Holder, Log, SPAWNED, Ship, TroopItem},
};

/// Metres within which another ship may be in her way.
const NEAR: f32 = 500.0;
/// Metres or degrees, against rounding.
const A_HAIR: f32 = 0.1;
const SHARES_OF_A_STEP: [f32; 3] = [1.0, 0.6, 0.3];
/// Degrees off the wind.
const MUCH_THE_BETTER: f32 = 40.0;
/// Metres ahead; for ships, so many and so many more under all sail.
const LOOKS_FOR_LAND: f32 = 800.0;
const LOOKS_FOR_SHIPS: f32 = 60.0;
const UNDER_ALL_SAIL: f32 = 130.0;
/// Metres a minute.
const DRAWING_AHEAD: f32 = 25.0;
/// Degrees, in the order that he tries them.
const SHEERS: [f32; 11] = [0.0, 20.0, -20.0, 45.0, -45.0, 75.0, -75.0, 110.0, -135.0, 150.0, 180.0];

/// Ships keep their middles so many metres apart.
const BERTH: f32 = 55.0;

pub fn sail(
    (game, field, clock): (Res<Game>, Res<Field>, Res<Clock>),
    mut log: ResMut<Log>,
    mut ships: Ships,
    mut posts: Query<(&mut Holder, &Duty)>,
    characters: Characters,
) {
    let (game, field, sea, wind, now) = (&*game, &*field, &game.rules().sea, clock.wind, clock.now);
    let before: Vec<_> = game.unit_entities.iter().map(|&ship| ships.get(ship).expect(SPAWNED).0.clone()).collect();
    let missions: Vec<_> = game.post_entities.iter().map(|&post| posts.get(post).expect(SPAWNED).1.own).collect();
    let mut places: Vec<_> = field.blocks.iter().map(|block| block.at).collect();
    let afloat =
        |block: &&Block| block.present || matches!(before[block.id.index()].colours, Colours::Struck | Colours::Prize);
    let mut order: Vec<_> = field.blocks.iter().filter(afloat).collect();
    // The sides take turns at having the right of way.
    order.sort_by_key(|block| (u32::from(block.side.0) + now.whole()) % 2);
    for me in order.iter().copied() {
        let (mut ship, mut troop) = ships.get_mut(game.entity(me.id)).expect(SPAWNED);
        let others =
            order.iter().filter(|other| other.id != me.id).map(|other| (places[other.id.index()], other.moved));
        let others: Vec<_> = others.filter(|(at, _)| at.distance(me.at) < NEAR).collect();
        let helmsman = Helmsman { game, characters: &characters, me, wind, others: &others };
        let (mut heading, mut step) = (me.facing, -wind * sea.drift);
        if ship.colours == Colours::Flying {
            let captain = characters.ratings(ship.captain);
            let skilful = captain[Skill::NavalTactics] >= sea.rakes_from;
            let wish = Pilot { game, field, ships: &before, missions: &missions, wind, now, me, skilful }.wish();
            heading =
                turned(wind.normalize_or(Point::Y), helmsman.steer(&mut log, &mut ship, helmsman.course(&wish, field)));
            ship.sail = wish.sail;
            let speed = sailing::speed(game.rules(), &me.fighter.troops, ship.rigging, wind, heading)
                * wish.sail
                * if ship.helm == Helm::Steady { 1.0 } else { sea.going_about };
            step = heading * speed + if ship.crippled(sea) { step } else { Point::ZERO };
            let seamanship = f32::from(captain[Skill::Seamanship]) / f32::from(AVERAGE);
            ship.rigging =
                (ship.rigging - if me.under_fire { 0.0 } else { sea.repairs * seamanship }).max(ship.spars_lost);
        }
        let to = helmsman.sea_room(step, ship.colours == Colours::Flying && !ship.crippled(sea));
        (troop.placement.at, troop.placement.moved, troop.placement.facing, places[me.id.index()]) =
            (to, to - me.at, heading, to);
        if let Some(hap) = come_to(game, field, (me, &mut ship, &mut troop), &missions[me.command.index()], now) {
            log.write(ship.cause.filter(|_| hap == ShipEvent::Aground), to, What::Ship { unit: me.id, hap });
        }
    }
    for id in game.cast.command_ids() {
        if let Some(flag) = flagship(game, field, id) {
            posts.get_mut(game.entity(id)).expect(SPAWNED).0.at = places[flag.id.index()];
        }
    }
}

/// What her move has brought her to: the rocks, her port, or the far side of the enemy's line.
fn come_to(
    game: &Game,
    field: &Field,
    (me, ship, troop): (&Block, &mut Ship, &mut TroopItem),
    mission: &Mission,
    now: Minutes,
) -> Option<ShipEvent> {
    let (sea, to, flying) = (&game.rules().sea, troop.placement.at, ship.colours == Colours::Flying);
    if !game.terrain().cell(to).passable() {
        give_up(ship, troop, Colours::Wrecked);
        return Some(ShipEvent::Aground);
    }
    if flying && mission.task == Task::Withdraw && to.distance(mission.at) < sea.in_port {
        give_up(ship, troop, Colours::Away);
        return Some(ShipEvent::MakesPort);
    }
    let astern = sea.breaks_the_line.0;
    let passed = |enemy: &Block| nearest_on_segment(me.at, to, astern_of(enemy)).distance(astern_of(enemy)) < astern;
    let breaking = flying && mission.task == Task::BreakThrough && ship.through.is_none();
    let enemy = field.nearest(me.side.enemy(), to, 2.0 * astern, passed).filter(|_| breaking)?;
    ship.through = Some(now);
    Some(ShipEvent::BreaksLine { astern_of: enemy.id })
}

/// Courses here are degrees off the wind, their sign being the tack.
struct Helmsman<'a> {
    game: &'a Game,
    characters: &'a Characters<'a, 'a>,
    me: &'a Block,
    wind: Point,
    /// Where the ships near her are, and how they last moved.
    others: &'a [(Point, Point)],
}

impl Helmsman<'_> {
    /// Where as much of a step as fouls nobody takes her.
    fn sea_room(&self, step: Point, manageable: bool) -> Point {
        let (from, terrain) = (self.me.at, self.game.terrain());
        let fouls = |to: Point| {
            self.others
                .iter()
                .any(|(at, _)| nearest_on_segment(from, to, *at).distance(*at) < BERTH.min(at.distance(from) - A_HAIR))
        };
        let mut ways = SHARES_OF_A_STEP.into_iter().map(|share| from + step * share);
        ways.find(|&to| terrain.within(to) == to && !fouls(to) && (!manageable || terrain.dry(from, to)))
            .unwrap_or(from)
    }

    /// The nearest to his wish that she can lie, and that is clear.
    fn course(&self, wish: &Wish, field: &Field) -> f32 {
        let (me, terrain, nearest) = (self.me, self.game.terrain(), self.game.rules().sea.close_hauled);
        let (now, mut wanted) = (angle(self.wind, me.facing), angle(self.wind, wish.way));
        if wanted.abs() < nearest {
            // She stands on until the other tack is much the better, or her consort has gone about.
            let consorts = wish.consort.map(|consort| angle(self.wind, field[consort].facing));
            wanted = nearest.copysign(if wanted.abs() > MUCH_THE_BETTER { wanted } else { consorts.unwrap_or(now) });
        }
        let clear = |course: &f32| {
            let way = turned(self.wind.normalize_or(Point::Y), *course);
            let (far, reach) = (me.at + way * LOOKS_FOR_LAND, LOOKS_FOR_SHIPS + UNDER_ALL_SAIL * wish.sail);
            let in_her_way = |&(at, moved): &(Point, Point)| {
                (at - me.at).dot(way) > 0.0
                    && moved.dot(way) < DRAWING_AHEAD
                    && nearest_on_segment(me.at, me.at + way * reach, at).distance(at) < BERTH
            };
            course.abs() >= nearest
                && terrain.within(far) == far
                && terrain.dry(me.at, far)
                && !self.others.iter().any(in_her_way)
        };
        SHEERS
            .into_iter()
            .map(|sheer| (wanted + sheer * now.signum() + (FULL_CIRCLE + HALF_CIRCLE)) % FULL_CIRCLE - HALF_CIRCLE)
            .find(clear)
            .unwrap_or(wanted)
    }

    /// A minute's turning. Head to wind she makes no way, so a tack costs time even when it is well done.
    fn steer(&self, log: &mut Log, ship: &mut Ship, wanted: f32) -> f32 {
        let (sea, now) = (&self.game.rules().sea, angle(self.wind, self.me.facing));
        let rate = sea.turn
            * if self.me.fighter.troops.light { sea.frigates_turn } else { 1.0 }
            * (1.0 - sea.dismasted_turn * ship.rigging);
        let toward = |course: f32| now + (course - now).clamp(-rate, rate);
        let (tack, close_hauled) = (now.signum(), sea.close_hauled);
        if ship.helm == Helm::Steady && wanted.signum() != tack && now.abs() >= close_hauled - A_HAIR {
            let through_the_wind = now.abs() + wanted.abs() < sea.wears_beyond
                && ship.rigging < sea.cannot_tack_at
                && ship.stays_missed <= log.now;
            if through_the_wind && now.abs() > close_hauled + 1.0 {
                return toward(close_hauled * tack);
            }
            let counts = [(Reason::Routine, 1), (Reason::Battered, tenths(ship.rigging))];
            let answer = if through_the_wind {
                ask(self.game, self.characters, log, (self.me, ship), Question::Tack, &counts)
            } else {
                Some((false, EventId::default()))
            };
            let Some((stays, _)) = answer else { return now };
            ship.helm = if stays { Helm::Tacking(-tack) } else { Helm::Wearing(-tack) };
            if through_the_wind && !stays {
                ship.stays_missed = log.now + self.game.setting.a_move() * 2;
            }
        }
        match ship.helm {
            Helm::Tacking(new) | Helm::Wearing(new) if new == tack && now.abs() >= close_hauled - A_HAIR => {
                ship.helm = Helm::Steady;
                toward(wanted.abs() * tack)
            }
            Helm::Tacking(new) => toward(close_hauled * new),
            Helm::Wearing(new) => now - new * rate,
            Helm::Steady if wanted.signum() != tack => toward(close_hauled * tack),
            Helm::Steady => toward(wanted),
        }
    }
}
