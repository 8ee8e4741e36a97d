//! Which real state held a place in a year.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{
    rules::{Point, measure::least},
    scenario::{syntax::parse, written::Colour},
    terrain::globe::{Frame, LatLon},
};

/// Metres from its nearest seat, beyond which a place is no state's.
const REACH: f32 = 400_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RealState {
    pub name: String,
    from: i32,
    until: i32,
    pub tongue: String,
    pub title: String,
    pub colour: Colour,
    seats: Vec<LatLon>,
}

static STATES: LazyLock<Vec<RealState>> =
    LazyLock::new(|| parse(include_str!("../../../assets/states.ron")).expect("a test reads it"));

/// Every state of a year with each of its seats, as a map has them. A state's capital comes first.
pub struct Seats(Vec<(&'static RealState, Point)>);

impl Seats {
    pub fn of(frame: Frame, year: i32) -> Self {
        let states = STATES.iter().filter(|state| (state.from..state.until).contains(&year));
        Self(states.flat_map(|state| state.seats.iter().map(move |&seat| (state, frame.point(seat)))).collect())
    }

    fn nearest(&self, at: Point, suits: impl Fn(&RealState) -> bool) -> Option<&'static RealState> {
        let seats = self.0.iter().filter(|(state, seat)| suits(state) && seat.distance(at) < REACH);
        least(seats, |(_, seat)| seat.distance(at)).map(|(state, _)| *state)
    }

    pub fn holder(&self, at: Point) -> Option<&'static RealState> {
        self.nearest(at, |_| true)
    }

    /// The nearest other state.
    pub fn neighbour(&self, at: Point, of: &RealState) -> Option<&'static RealState> {
        self.nearest(at, |state| state.name != of.name)
    }

    pub fn capital(&self, name: &str) -> Option<Point> {
        self.0.iter().find(|(state, _)| state.name == name).map(|(_, seat)| *seat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{surnames::is_a_nation, tongues::Tongue};

    #[test]
    fn a_place_belongs_to_the_state_that_held_it_in_that_year() {
        let holder = |centre, year| {
            let frame = Frame { centre, size: Point::splat(1000.0) };
            Seats::of(frame, year).holder(frame.size / 2.0).map(|state| state.name.as_str())
        };
        let [verona, breslau] = [LatLon(45.44, 10.99), LatLon(51.11, 17.03)];
        assert_eq!([1740, 1830].map(|year| holder(verona, year)), [Some("Venice"), Some("Austria")]);
        assert_eq!([1735, 1756].map(|year| holder(breslau, year)), [Some("Austria"), Some("Prussia")]);
        assert_eq!(holder(verona, 1200), None);
        assert!(STATES.iter().all(|state| Tongue::named(&state.tongue).is_some_and(|it| is_a_nation(&it.surnames))));
    }
}
