//! One counter for each corps, and where each lies so that none hides another.

use crate::{
    report::{story::Reader, words::roughly},
    rules::{Minutes, Point, troops::Arm},
    scenario::cast::{Cast, CommandId, OfficerId, UnitId},
};

/// Fewer men are left as the blocks that they are.
const FEWEST: u32 = 1000;
/// Points of the screen: within which troops are taken to be under their corps's counter, and between two counters.
const UNDER_IT: f32 = 34.0;
const GAP: f32 = 3.0;
const NUDGES: usize = 60;
/// Metres to a point, beyond which a counter is a single line, since an army is then little larger than one.
pub const ONE_LINE: f32 = 125.0;
/// Metres within which two corps face each other, and the points by which a counter then stands back from its troops.
const FACING: f32 = 7000.0;
const STANDS_BACK: f32 = 50.0;

#[derive(Clone, Debug)]
pub struct Counter {
    pub corps: CommandId,
    pub officer: OfficerId,
    /// Those that are shown.
    pub units: Vec<UnitId>,
    /// Its main body.
    pub at: Point,
    pub men: u32,
    pub is_horse: bool,
    /// Away from the enemy whom it faces: of length 1 when they are close, and nothing when there is none.
    pub rear: Point,
}

pub fn in_one_line(name: &str, men: u32) -> String {
    format!("{name} {}k", (men + 500) / 1000)
}

impl Counter {
    /// Its first line and any second, at so many metres to a point.
    pub fn lines(&self, cast: &Cast, scale: f32) -> (String, Option<String>) {
        let name = cast[self.officer].short_name();
        match scale > ONE_LINE {
            true => (in_one_line(name, self.men), None),
            false => (name.into(), Some(roughly(self.men))),
        }
    }

    /// Whether it stands for those of its troops who are at a place, at so many metres to a point.
    pub fn covers(&self, place: Point, scale: f32) -> bool {
        self.rear.length() < 0.5 && self.at.distance(place) < UNDER_IT * scale
    }

    /// Where it would lie. It leaves a front to be seen, as an atlas writes a name behind the line.
    pub fn place(&self, scale: f32) -> Point {
        self.at + self.rear * STANDS_BACK * scale
    }
}

/// `shown` says whose own units may be counted.
pub fn counters(reader: Reader, time: Minutes, shown: impl Fn(CommandId) -> bool) -> Vec<Counter> {
    let counter = |corps: CommandId| {
        let mut units = reader.units_of_corps(corps);
        units.retain(|&unit| shown(reader.cast[unit].command));
        let men = Some(reader.arms_at(&units, time).men).filter(|&men| men >= FEWEST)?;
        let (at, is_horse) = (reader.main_body(&units, time)?, reader.cast[corps].arm == Arm::Horse);
        Some(Counter { corps, officer: reader.holder(corps, time), units, at, men, is_horse, rear: Point::ZERO })
    };
    let mut counters: Vec<_> = reader.corps().filter_map(counter).collect();
    let places: Vec<_> = counters.iter().map(|counter| (reader.cast[counter.corps].side, counter.at)).collect();
    for counter in &mut counters {
        let enemies = places.iter().filter(|(side, _)| *side != reader.cast[counter.corps].side);
        counter.rear = rear(counter.at, enemies.map(|&(_, at)| at));
    }
    counters
}

pub(super) fn rear(at: Point, enemies: impl Iterator<Item = Point>) -> Point {
    let push = |enemy: Point| (at - enemy).normalize_or_zero() * (2.0 - 2.0 * at.distance(enemy) / FACING).max(0.0);
    enemies.map(push).sum::<Point>().clamp_length_max(1.0)
}

/// Nudges boxes apart, each given as its middle and its size. The first so many are `fixed`. Small moves of the troops
/// give small moves of the boxes.
pub fn spread(boxes: &mut [(Point, Point)], fixed: usize) {
    let first: Vec<_> = boxes.iter().map(|(middle, _)| *middle).collect();
    for _ in 0..NUDGES {
        let mut is_clear = true;
        for (one, other) in (fixed..boxes.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let (apart, needed) = (boxes[one].0 - boxes[other].0, (boxes[one].1 + boxes[other].1) / 2.0 + GAP);
            let overlap = needed - apart.abs();
            if overlap.min_element() <= GAP / 2.0 {
                continue;
            }
            // They part the way that they truly lie, so that a corps never crosses to the far side of its neighbour.
            let lie = (first[one] - first[other]) / needed + apart / needed;
            let axis = if lie.x.abs() > lie.y.abs() { Point::X } else { Point::Y };
            let nudge = axis * (needed.dot(axis) * lie.dot(axis).signum() - apart.dot(axis));
            let gives_way = if other < fixed { Point::ZERO } else { nudge / 2.0 };
            (boxes[one].0, boxes[other].0, is_clear) =
                (boxes[one].0 + nudge - gives_way, boxes[other].0 - gives_way, false);
        }
        if is_clear {
            return;
        }
    }
    // In a crowd that nudging does not clear, each in turn goes outward until it has room.
    let middle = first.iter().sum::<Point>() / first.len() as f32;
    for index in fixed..boxes.len() {
        let (placed, [(at, size), ..]) = boxes.split_at_mut(index) else { continue };
        let outward = (*at - middle).normalize_or(Point::Y);
        while placed.iter().any(|(other, its)| ((*size + *its) / 2.0 - (*at - *other).abs()).min_element() > 0.0) {
            *at += outward * GAP;
        }
    }
}
