//! Finds things by place.

use glam::Vec4;

use crate::rules::Point;

/// Metres.
const NARROWEST: f32 = 100.0;
const LANES: usize = 4;
/// As many fours as a mask has bits for.
const FOURS_AT_ONCE: usize = u64::BITS as usize / LANES;

#[derive(Clone, Copy)]
struct Four<Id> {
    east: Vec4,
    north: Vec4,
    radius: Vec4,
    ids: [Id; LANES],
}

/// Circles, such as one side's units, sorted into strips across their longer extent. Those near a place then lie in one run, which is
/// measured four at a time with no branch to guess wrong.
#[derive(Default)]
pub struct Strips<Id> {
    /// Strips to the metre, as a vector that points along them.
    scale: Point,
    origin: Point,
    /// Where each strip starts among them, and where the last ends.
    starts: Vec<u32>,
    fours: Vec<Four<Id>>,
    widest: f32,
    /// As they were added, each with its radius.
    unsorted: Vec<(Point, f32, Id)>,
}

impl<Id: Copy + Default> Strips<Id> {
    #[inline]
    fn strip(&self, point: Point) -> usize {
        ((point - self.origin).dot(self.scale) as u32 as usize).min(self.starts.len() - 3)
    }

    pub fn add(&mut self, at: Point, radius: f32, id: Id) {
        self.unsorted.push((at, radius, id));
    }

    /// Replaces its circles with those that have been added since it was last done.
    pub fn sort(&mut self) {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        let (mut low, mut high, mut widest) = (Vec4::MAX, Vec4::MIN, Vec4::ZERO);
        for &(at, radius, _) in &unsorted {
            let at = Vec4::from((at, at));
            (low, high, widest) = (low.min(at), high.max(at), widest.max(Vec4::splat(radius)));
        }
        let extent = Point::new(high.x - low.x, high.y - low.y).max(Point::ONE);
        let strips = (extent.max_element() / NARROWEST).min(unsorted.len() as f32);
        let along = if extent.x > extent.y { Point::X } else { Point::Y };
        (self.origin, self.scale, self.widest) = (Point::new(low.x, low.y), along * strips / extent, widest.x);
        self.starts.clear();
        self.starts.resize(strips as usize + 3, 0);
        for &(at, ..) in &unsorted {
            let strip = self.strip(at);
            self.starts[strip + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // No distance from nowhere is within reach.
        let nobody = Four { east: Vec4::NAN, north: Vec4::NAN, radius: Vec4::ZERO, ids: Default::default() };
        self.fours.truncate(unsorted.len() / LANES);
        self.fours.resize(unsorted.len().div_ceil(LANES), nobody);
        for (at, radius, id) in unsorted.drain(..) {
            let strip = self.strip(at);
            let next = &mut self.starts[strip + 1];
            let (four, lane) = (&mut self.fours[*next as usize / LANES], *next as usize % LANES);
            (four.east[lane], four.north[lane], four.radius[lane], four.ids[lane]) = (at.x, at.y, radius, id);
            *next += 1;
        }
        self.unsorted = unsorted;
    }

    /// Visits those within `reach` of a place and so many times their own radius more.
    #[inline]
    pub fn each(&self, place: Point, reach: f32, radii: f32, mut visit: impl FnMut(Id)) {
        self.any(place, reach, radii, |id| {
            visit(id);
            false
        });
    }

    /// Whether any passes a test, of the same.
    #[inline]
    pub fn any(&self, place: Point, reach: f32, radii: f32, mut test: impl FnMut(Id) -> bool) -> bool {
        if self.fours.is_empty() {
            return false;
        }
        let around = reach + radii * self.widest;
        let (from, to) = (self.starts[self.strip(place - around)], self.starts[self.strip(place + around) + 1]);
        let run = self.fours.get(from as usize / LANES..(to as usize).div_ceil(LANES)).unwrap_or_default();
        for fours in run.chunks(FOURS_AT_ONCE) {
            let mut within = fours.iter().rev().fold(0, |mask, four| {
                let (east, north, reach) = (four.east - place.x, four.north - place.y, four.radius * radii + reach);
                mask << LANES | u64::from((east * east + north * north).cmple(reach * reach).bitmask())
            });
            while within != 0 {
                let index = within.trailing_zeros() as usize;
                if test(fours[index / LANES].ids[index % LANES]) {
                    return true;
                }
                within &= within - 1;
            }
        }
        false
    }
}

impl<Id: Copy + Default> FromIterator<(Point, f32, Id)> for Strips<Id> {
    fn from_iter<Circles: IntoIterator<Item = (Point, f32, Id)>>(circles: Circles) -> Self {
        let mut strips = Self { unsorted: Vec::from_iter(circles), ..Self::default() };
        strips.sort();
        strips
    }
}
