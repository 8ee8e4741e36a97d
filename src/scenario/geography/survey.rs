//! What a source says of a piece of country, in the map's metres and with all its detail.

use std::collections::BTreeMap;

use crate::{
    rules::{Point, measure::least},
    terrain::{
        grid::Grid,
        map::{Road, Settlement, encloses},
    },
};

pub struct Site {
    pub name: String,
    pub at: Point,
    /// The greater keep their places when the map is thinned. A suburb has none.
    pub fame: u8,
    /// The most that it can have been.
    pub size: Settlement,
}

/// A stretch of a river or a stream.
#[derive(Clone)]
pub struct Course {
    pub name: String,
    pub through: Vec<Point>,
    /// In metres, if the source gives it.
    pub width: Option<f32>,
    pub stream: bool,
}

/// A south-west and a north-east corner.
#[derive(Clone, Copy)]
pub struct Window(pub Point, pub Point);

impl Window {
    pub fn of_map(size: Point, margin: f32) -> Self {
        Self(Point::splat(-margin), size + margin)
    }

    pub fn round<'a>(points: impl IntoIterator<Item = &'a Point>, margin: f32) -> Self {
        let (low, high) =
            points.into_iter().fold((Point::MAX, Point::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
        Self(low - margin, high + margin)
    }

    pub fn holds(self, at: Point) -> bool {
        at.cmpge(self.0).all() && at.cmple(self.1).all()
    }

    /// The nearest point that is not within it.
    pub fn way_out(self, at: Point) -> Point {
        let (low, high) = (self.0 - 1.0, self.1 + 1.0);
        let edges = [at.with_x(low.x), at.with_x(high.x), at.with_y(low.y), at.with_y(high.y)];
        least(edges, |edge| edge.distance(at)).filter(|_| self.holds(at)).unwrap_or(at)
    }
}

/// The ground within an odd number of its rings.
#[derive(Default)]
pub struct Area {
    pub name: String,
    pub rings: Vec<Vec<Point>>,
    /// If its rings were closed by guesswork, they hold only within this.
    pub window: Option<Window>,
}

impl Area {
    pub fn holds(&self, at: Point) -> bool {
        self.window.is_none_or(|window| window.holds(at))
            && self.rings.iter().filter(|ring| encloses(ring, at)).count() % 2 == 1
    }

    /// All of the window that it is not.
    pub fn inside_out(mut self, Window(low, high): Window) -> Self {
        let (low, high) = (low - 2.0, high + 2.0);
        self.rings.push(vec![low, low.with_x(high.x), high, low.with_y(high.y), low]);
        self
    }
}

#[derive(Default)]
pub struct Survey {
    pub sites: Vec<Site>,
    pub rivers: Vec<Course>,
    pub roads: Vec<Road>,
    pub woods: Vec<Area>,
    pub marshes: Vec<Area>,
    pub lakes: Vec<Area>,
    /// The water of its rivers.
    pub banks: Vec<Area>,
    /// Lakes or banks: it does not say which.
    pub waters: Vec<Area>,
    /// Within the window of each, the rest is land.
    pub seas: Vec<Area>,
    /// From a file that says nothing of the coast beyond them.
    pub islands: Vec<Area>,
    /// If it knows the coast everywhere, the rest is sea.
    pub land: Option<Vec<Area>>,
    /// With none, it is the atlas alone.
    pub coverage: Option<Coverage>,
    pub credit: String,
}

impl Survey {
    pub fn areas(&self) -> impl Iterator<Item = &Area> {
        [&self.woods, &self.marshes, &self.lakes, &self.banks, &self.waters, &self.seas, &self.islands]
            .into_iter()
            .flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.sites.is_empty() && self.rivers.is_empty() && self.roads.is_empty() && self.areas().next().is_none()
    }

    /// Another file of the same survey.
    pub fn add(&mut self, other: Self) {
        self.sites.extend(other.sites);
        self.rivers.extend(other.rivers);
        self.roads.extend(other.roads);
        self.woods.extend(other.woods);
        self.marshes.extend(other.marshes);
        self.lakes.extend(other.lakes);
        self.banks.extend(other.banks);
        self.waters.extend(other.waters);
        self.seas.extend(other.seas);
        self.islands.extend(other.islands);
        self.coverage = [self.coverage.take(), other.coverage].into_iter().flatten().reduce(Coverage::with);
        add_credit(&mut self.credit, &other.credit);
    }
}

/// Unless it is there already.
pub fn add_credit(credit: &mut String, more: &str) {
    if !credit.contains(more) {
        *credit += if credit.is_empty() { "" } else { "; " };
        *credit += more;
    }
}

/// Joins lines that meet end to end.
pub fn joined(mut lines: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let key = |point: &Point| point.to_array().map(f32::to_bits);
    // Files that overlap give the same line twice.
    let mut seen = std::collections::BTreeSet::new();
    lines.retain(|line| seen.insert(line.iter().map(key).collect::<Vec<_>>()));
    let mut ends = BTreeMap::<_, Vec<usize>>::new();
    for (index, line) in lines.iter().enumerate() {
        line.first().into_iter().chain(line.last()).for_each(|end| ends.entry(key(end)).or_default().push(index));
    }
    let mut chains = Vec::new();
    for index in 0..lines.len() {
        let mut chain = std::mem::take(&mut lines[index]);
        for _ in 0..2 {
            while let Some(&end) = chain.last()
                && let Some(&next) = ends[&key(&end)].iter().find(|&&other| !lines[other].is_empty())
            {
                let mut next = std::mem::take(&mut lines[next]);
                if next[0] != end {
                    next.reverse();
                }
                chain.extend(&next[1..]);
            }
            chain.reverse();
        }
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}

pub struct Coverage {
    /// Metres to the nearest ground that its features cover, and that its villages do.
    pub(super) from_features: Grid<f32>,
    pub(super) from_sites: Grid<f32>,
}
