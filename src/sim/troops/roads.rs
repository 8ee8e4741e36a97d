//! Each road and bridge is a queue. A column books the times at which it will enter them, a little way ahead.

use bevy_ecs::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::pace;
use crate::{
    rules::{
        Minutes,
        measure::{right_of, toward},
        troops::{Arm, Formation, Ground},
    },
    scenario::cast::CommandId,
    sim::world::{Block, Booking, Clock, Column, Field, Game, Id, STANDSTILL},
    terrain::cell::Cell,
};

/// Minutes ahead: it books again when it has less than the first in hand, and up to the second.
const BOOKS_AHEAD: [f64; 2] = [16.0, 60.0];
/// Metres beside the road, for each of the columns that march there.
const LANES: [f32; 4] = [50.0, -50.0, 100.0, -100.0];
/// Metres. With a bridge so near, there is nothing to be gained in the fields.
const BRIDGE_AHEAD: f32 = 600.0;
/// Minutes. A column stays on the road for a shorter wait, however long it has stood already.
const WORTH_FALLING_OUT: f32 = 15.0;
/// Metres a minute, so that no house rule stops time.
const SLOWEST: f32 = 0.5;

pub fn book(
    (game, clock, field): (Res<Game>, Res<Clock>, Res<Field>),
    mut columns: Query<(&Id<CommandId>, &mut Column)>,
) {
    let [soon, horizon] = BOOKS_AHEAD.map(|ahead| f64::from(clock.now.whole()) + ahead);
    let is_due = |column: &Column| {
        column.bookings.len() < column.route.len() && column.bookings.last().is_some_and(|last| last.time < soon)
    };
    if !columns.iter().any(|(_, column)| is_due(column)) {
        return;
    }
    let mut all: Vec<_> = columns.iter_mut().map(|(&Id(id), column)| (id, column)).collect();
    let mut due: Vec<_> = (0..all.len()).filter(|&index| is_due(&all[index].1)).collect();
    // Of those who set out together, the foremost go first.
    due.sort_by_key(|&index| ((all[index].1.end() - all[index].1.head) as u32, all[index].0));
    for index in due {
        let (id, mut column) = (all[index].0, std::mem::take(&mut *all[index].1));
        let arm = game.post(id).arm;
        let own = || field.under(&game, id).filter(|block| block.formed());
        let slowest = |block: &Block| pace::in_formation(&game, &clock, block, Formation::March);
        let of_its_arm = own().filter(|block| block.arm() == arm).map(slowest).reduce(f32::min);
        column.pace = of_its_arm.or_else(|| own().map(slowest).reduce(f32::min)).unwrap_or(column.pace).max(SLOWEST);
        let reach = 2.0 * column.pace * BOOKS_AHEAD[1] as f32;
        let neighbours = all.iter().filter(|(other, theirs)| {
            *other != id
                && game.cast[*other].side == game.cast[id].side
                && theirs.at.distance(column.at) < reach + theirs.length
        });
        let marched = own().map(|block| block.marched).fold(0.0, f32::max);
        let booker = Booker {
            game: &game,
            arm,
            lane: LANES[id.index() % LANES.len()],
            marched,
            traffic: traffic(neighbours.map(|(_, theirs)| &**theirs)),
        };
        while column.bookings.len() < column.route.len()
            && column.bookings.last().is_some_and(|last| last.time < horizon)
        {
            booker.book_the_next(&mut column);
        }
        *all[index].1 = column;
    }
}

/// The gates that some columns have booked and not yet cleared, each with the column and the index of its booking.
pub fn traffic<'a>(columns: impl Iterator<Item = &'a Column>) -> Vec<(u32, &'a Column, usize)> {
    let gates = |column: &'a Column| {
        let booked = column.leg(column.head - column.length)..column.bookings.len();
        booked.filter_map(move |index| Some((column.bookings[index].gate?, column, index)))
    };
    columns.flat_map(gates).collect()
}

pub struct Booker<'a> {
    pub game: &'a Game,
    pub arm: Arm,
    pub lane: f32,
    /// Metres today.
    pub marched: f32,
    pub traffic: Vec<(u32, &'a Column, usize)>,
}

impl Booker<'_> {
    pub fn book_the_next(&self, column: &mut Column) {
        let (terrain, index) = (self.game.terrain(), column.bookings.len());
        let patience = self.game.rules().marching.waits_for_a_road;
        let arrives = column.bookings[index - 1].time + f64::from(self.minutes_for_leg(column, index - 1));
        let (from, Some(&(to, _))) = (column.route[index].0, column.route.get(index + 1)) else {
            return column.bookings.push(Booking { time: arrives, gate: None, crossing: None });
        };
        let (cell, crossing) = (terrain.cell(from.midpoint(to)), terrain.crossing_between(from, to));
        let name = || {
            crossing.map_or_else(
                || xxh3_64(&[from.x, from.y, to.x, to.y].map(f32::to_le_bytes).concat()) as u32,
                |index| index as u32,
            )
        };
        let gate = (cell.road || crossing.is_some()).then(name);
        let enters = gate.map_or(arrives, |gate| self.first_gap(gate, arrives, column.length / column.pace));
        let is_a_defile = cell.ground.is_shunned() || cell.ground == Ground::Wood;
        let worth_waiting = if is_a_defile { f32::MAX } else { self.cost_of_the_fields(column, index) };
        let stands_for = || {
            let since = match column.route[index - 1] {
                (at, _) if at.distance(column.stood.0) <= STANDSTILL => column.stood.1.whole().into(),
                (_, gone) => column.time_at((gone - STANDSTILL).max(0.0)),
            };
            (enters - since) as f32
        };
        let wait = (enters - arrives) as f32;
        let is_too_long = wait > 0.0 && (wait > worth_waiting || stands_for() > patience.as_f32());
        if is_too_long && crossing.is_none() && !self.nears_a_bridge(column, index) {
            let beside = from + right_of(toward(from, to)) * self.lane;
            if terrain.within(beside) == beside && terrain.far_from_water(from, from + 2.0 * from.distance(to)) {
                column.route[index].0 = beside;
            }
            column.bookings.push(Booking { time: arrives, gate: None, crossing: None });
        } else {
            if wait > WORTH_FALLING_OUT && stands_for() > self.game.rules().marching.waits_for_a_bridge.as_f32() {
                column.jam.get_or_insert((column.route[index].1, Minutes::from_f32(enters as f32)));
            }
            column.bookings.push(Booking { time: enters, gate, crossing: crossing.map(|index| index as u16) });
        }
    }

    fn minutes_for_leg(&self, column: &Column, leg: usize) -> f32 {
        let (rules, [(from, start), (to, end)]) = (self.game.rules(), [column.route[leg], column.route[leg + 1]]);
        let (cell, is_on_the_road) = (self.game.terrain().cell(from.midpoint(to)), column.bookings[leg].gate.is_some());
        let going = match is_on_the_road {
            true => rules.marching.road,
            false => {
                Cell { road: false, ..cell }.going(rules, self.arm, Formation::March).min(rules.marching.in_the_fields)
            }
        };
        let mut pace = column.pace * going * pace::climbing(self.game, from, to);
        // The whole column goes no faster than a bridge under it will pass men.
        if column.bookings[column.leg(start - column.length)..].iter().any(|booking| booking.crossing.is_some()) {
            pace = pace.min(rules.marching.crossing_men * rules.space.foot.on_road.0);
        }
        (end - start) / pace.max(SLOWEST)
    }

    /// When a column that comes at a time, and takes so many minutes to pass, may go through a gate.
    fn first_gap(&self, gate: u32, mut time: f64, takes: f32) -> f64 {
        let users = self.traffic.iter().filter(|(other, ..)| *other == gate);
        let passage = |&(_, theirs, index): &(u32, &Column, usize)| {
            (theirs.bookings[index].time, theirs.time_at(theirs.route[index].1 + theirs.length))
        };
        let mut passages: Vec<_> = users.map(passage).collect();
        passages.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (from, until) in passages {
            // One who will come only when it is half through can wait on its tail.
            time = if from < time + f64::from(takes / 2.0) { time.max(until) } else { time };
        }
        time
    }

    /// The minutes that it would lose by going beside the road for the rest of the day's march.
    fn cost_of_the_fields(&self, column: &Column, index: usize) -> f32 {
        let (rules, gone) = (self.game.rules(), column.route[index].1);
        let to_go =
            (column.end() - gone).min(rules.campaign.days_march.0 - self.marched - (gone - column.head)).max(0.0);
        (to_go / column.pace * (1.0 / rules.marching.in_the_fields - 1.0 / rules.marching.road)).max(0.0)
    }

    fn nears_a_bridge(&self, column: &Column, index: usize) -> bool {
        let mut legs =
            column.route[index..].windows(2).take_while(|leg| leg[0].1 < column.route[index - 1].1 + BRIDGE_AHEAD);
        legs.any(|leg| self.game.terrain().crossing_between(leg[0].0, leg[1].0).is_some())
    }
}
