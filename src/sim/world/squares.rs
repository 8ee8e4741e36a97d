//! Finds units by place.

use crate::{rules::Point, scenario::cast::UnitId};

const SQUARES_A_UNIT: usize = 2;
const FEWEST_SQUARES: usize = 64;
/// Metres.
const SMALLEST_SQUARE: f32 = 250.0;

/// One side's units sorted into squares, row by row, so that a row of squares is one slice.
#[derive(Default)]
pub struct Squares {
    origin: Point,
    per_metre: f32,
    columns: i32,
    rows: i32,
    starts: Vec<u32>,
    units: Vec<(Point, UnitId)>,
    /// The same as they were added, each with its square.
    unsorted: Vec<(Point, UnitId, u32)>,
}

impl Squares {
    fn square(&self, point: Point) -> (i32, i32) {
        let place = (point - self.origin) * self.per_metre + 1.0;
        (place.x as i32 - 1, place.y as i32 - 1)
    }

    pub fn clear(&mut self) {
        self.unsorted.clear();
    }

    pub fn add(&mut self, at: Point, id: UnitId) {
        self.unsorted.push((at, id, 0));
    }

    pub fn sort(&mut self) {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        let (places, count) = (unsorted.iter().map(|unit| unit.0), unsorted.len());
        let (low, high) = places.fold((Point::MAX, Point::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let extent = (high - low).max(Point::ONE);
        self.origin = if count == 0 { Point::ZERO } else { low };
        self.per_metre = 1.0
            / (extent.element_product() / (SQUARES_A_UNIT * count + FEWEST_SQUARES) as f32).sqrt().max(SMALLEST_SQUARE);
        let (columns, rows) = self.square(self.origin + extent);
        (self.columns, self.rows) = (columns + 2, rows + 2);
        self.starts.clear();
        self.starts.resize((self.columns * self.rows) as usize + 2, 0);
        self.units.resize(count, Default::default());
        for (at, _, square) in &mut unsorted {
            let (column, row) = self.square(*at);
            *square = (row * self.columns + column) as u32;
            self.starts[*square as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &(at, id, square) in &unsorted {
            let next = &mut self.starts[square as usize + 1];
            self.units[*next as usize] = (at, id);
            *next += 1;
        }
        self.unsorted = unsorted;
    }

    /// The units in the squares around a place, a row at a time.
    #[inline]
    pub fn rows(&self, place: Point, reach: f32) -> impl Iterator<Item = &[(Point, UnitId)]> {
        let ((left, bottom), (right, top)) = (self.square(place - reach), self.square(place + reach));
        let (left, right) = (left.max(0), right.min(self.columns - 1));
        (bottom.max(0)..if left > right { 0 } else { top.min(self.rows - 1) + 1 }).map(move |row| {
            let [from, to] = [left, right + 1].map(|column| self.starts[(row * self.columns + column) as usize]);
            &self.units[from as usize..to as usize]
        })
    }
}
