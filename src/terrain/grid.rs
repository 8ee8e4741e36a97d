//! Values on a square lattice over the map.

use crate::rules::{Point, measure::nearest_on_segment};

#[derive(Clone, Debug)]
pub struct Grid<T> {
    pub cell: f32,
    per_metre: f32,
    pub columns: usize,
    pub rows: usize,
    pub values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn new(size: Point, cell: f32, value: T) -> Self {
        let (columns, rows) = ((size.x / cell) as usize + 2, (size.y / cell) as usize + 2);
        Self { cell, per_metre: 1.0 / cell, columns, rows, values: vec![value; columns * rows] }
    }
}

impl<T> Grid<T> {
    /// Row by row from the south, one unit apart.
    pub fn of_values(columns: usize, values: Vec<T>) -> Self {
        Self { cell: 1.0, per_metre: 1.0, columns, rows: values.len() / columns, values }
    }

    /// Another on the same lattice.
    pub fn map<U>(&self, value: impl FnMut(usize) -> U) -> Grid<U> {
        let Self { cell, per_metre, columns, rows, .. } = *self;
        Grid { cell, per_metre, columns, rows, values: (0..self.values.len()).map(value).collect() }
    }

    /// The eight that are round one, as far as there are any.
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> + use<T> {
        let (columns, rows, column, row) = (self.columns, self.rows, index % self.columns, index / self.columns);
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        steps.into_iter().filter_map(move |(east, north)| {
            let (column, row) = (column.checked_add_signed(east)?, row.checked_add_signed(north)?);
            (column < columns && row < rows).then_some(row * columns + column)
        })
    }

    /// Metres from each point to the nearest that is wanted.
    pub fn distances(&self, wanted: impl Fn(usize) -> bool) -> Grid<f32> {
        self.map(|index| if wanted(index) { 0.0 } else { f32::MAX / 2.0 }).worn_down(1.0)
    }

    /// Each group of wanted points that touch one another.
    pub fn patches(&self, wanted: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let (mut left, mut patches) = (self.map(wanted).values, Vec::new());
        for first in 0..left.len() {
            let (mut patch, mut next) = (Vec::from_iter(std::mem::take(&mut left[first]).then_some(first)), 0);
            while let Some(&index) = patch.get(next) {
                patch.extend(self.around(index).filter(|&near| std::mem::take(&mut left[near])));
                next += 1;
            }
            patches.extend((next > 0).then_some(patch));
        }
        patches
    }

    /// Visits each lattice point that is within an odd number of these outlines.
    pub fn fill<Ring: AsRef<[Point]>>(&mut self, rings: &[Ring], mut visit: impl FnMut(Point, &mut T)) {
        let mut crossings = Vec::new();
        for ring in rings.iter().map(AsRef::as_ref) {
            for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                for row in self.locate(a.min(*b)).1..=self.locate(a.max(*b)).1 {
                    let y = row as f32 * self.cell;
                    crossings
                        .extend(((a.y > y) != (b.y > y)).then(|| (row, a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))));
                }
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for pair in crossings.chunks_exact(2) {
            let ((row, west), (_, east)) = (pair[0], pair[1]);
            for column in self.locate(Point::splat(west)).0..=self.locate(Point::splat(east)).0 {
                let point = Point::new(column as f32, row as f32) * self.cell;
                if (west..east).contains(&point.x) {
                    visit(point, &mut self.values[row * self.columns + column]);
                }
            }
        }
    }

    /// Visits each lattice point within so many metres of a line, once for each piece that it is near.
    pub fn stroke(&mut self, line: &[Point], radius: f32, mut visit: impl FnMut(&mut T)) {
        for piece in line.windows(2) {
            self.paint(piece, radius, |point, value| {
                if nearest_on_segment(piece[0], piece[1], point).distance(point) <= radius {
                    visit(value);
                }
            });
        }
    }

    /// The column and row of the nearest lattice point.
    #[inline]
    pub fn locate(&self, point: Point) -> (usize, usize) {
        let nearest = |metres: f32, count: usize| ((metres * self.per_metre + 0.5) as i32).clamp(0, count as i32 - 1);
        (nearest(point.x, self.columns) as usize, nearest(point.y, self.rows) as usize)
    }

    #[inline]
    pub fn index(&self, point: Point) -> usize {
        let (column, row) = self.locate(point);
        row * self.columns + column
    }

    #[inline]
    pub fn at(&self, point: Point) -> &T {
        &self.values[self.index(point)]
    }

    /// Gives the index of each of `steps` even steps in turn. Whole numbers make this the cheapest way along a line.
    #[inline]
    pub fn between(&self, from: Point, to: Point, steps: u32) -> impl FnMut() -> usize {
        let (last, columns) = (Point::new(self.columns as f32, self.rows as f32) - 1.0, self.columns);
        let [from, to] = [from, to].map(|point| ((point * self.per_metre).max(Point::ZERO).min(last) + 0.5) * 65_536.0);
        let (mut at, step) = (from.as_i64vec2(), ((to - from) / steps as f32).as_i64vec2());
        move || {
            at += step;
            (at.y >> 16) as usize * columns + (at.x >> 16) as usize
        }
    }

    pub fn point(&self, index: usize) -> Point {
        Point::new((index % self.columns) as f32, (index / self.columns) as f32) * self.cell
    }

    /// Visits each lattice point in the box that holds `points`, widened by `margin`.
    pub fn paint(&mut self, points: &[Point], margin: f32, mut visit: impl FnMut(Point, &mut T)) {
        let (left, bottom) = self.locate(points.iter().fold(Point::MAX, |low, p| low.min(*p)) - margin);
        let (right, top) = self.locate(points.iter().fold(Point::MIN, |high, p| high.max(*p)) + margin);
        for row in bottom..=top {
            for column in left..=right {
                visit(Point::new(column as f32, row as f32) * self.cell, &mut self.values[row * self.columns + column]);
            }
        }
    }
}

impl Grid<f32> {
    /// Between the lattice points by a Catmull-Rom surface, which has no creases.
    pub fn curved(&self, point: Point) -> f32 {
        let place =
            (point * self.per_metre).clamp(Point::ZERO, Point::new(self.columns as f32, self.rows as f32) - 1.0);
        let taps = |place: f32, count: usize| {
            let (first, t) = (place as usize, place - (place as u32) as f32);
            let weights = [
                t * (t * (2.0 - t) - 1.0),
                t * t * (3.0 * t - 5.0) + 2.0,
                t * (t * (4.0 - 3.0 * t) + 1.0),
                t * t * (t - 1.0),
            ];
            [0, 1, 2, 3].map(|tap| ((first + tap).saturating_sub(1).min(count - 1), weights[tap] / 2.0))
        };
        let across = taps(place.x, self.columns);
        let along = |row: usize| {
            across.iter().map(|(column, weight)| self.values[row * self.columns + column] * weight).sum::<f32>()
        };
        taps(place.y, self.rows).iter().map(|(row, weight)| along(*row) * weight).sum()
    }

    /// Lowers each value until none rises from another by more than a slope.
    pub fn worn_down(mut self, slope: f32) -> Self {
        let count = self.values.len();
        for index in (0..count).chain((0..count).rev()) {
            let through = |near: usize| self.values[near] + slope * self.point(near).distance(self.point(index));
            self.values[index] = self.around(index).map(through).fold(self.values[index], f32::min);
        }
        self
    }

    /// Each the mean of itself and its neighbours.
    pub fn blurred(&self) -> Self {
        self.map(|index| {
            let (sum, count) = self
                .around(index)
                .fold((self.values[index], 1.0), |(sum, count), near| (sum + self.values[near], count + 1.0));
            sum / count
        })
    }

    pub fn interpolated(&self, point: Point) -> f32 {
        let last = Point::new(self.columns as f32, self.rows as f32) - 1.001;
        let place = (point * self.per_metre).clamp(Point::ZERO, last);
        let (column, row) = (place.x as usize, place.y as usize);
        let (east, north) = (place.x - column as f32, place.y - row as f32);
        let along = |at: usize| self.values[at] + (self.values[at + 1] - self.values[at]) * east;
        let south = along(row * self.columns + column);
        south + (along((row + 1) * self.columns + column) - south) * north
    }
}
