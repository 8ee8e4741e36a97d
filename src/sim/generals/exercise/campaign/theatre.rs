//! Both sides' columns on the road map, where an officer believes them to be.

use crate::{
    rules::{Point, Rulebook, combat::Quality, measure::least, troops::Arm},
    terrain::road_map::{Location, RoadMap},
};

/// A column, or troops who stand together.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub arm: Arm,
    pub place: Location,
    pub men: f32,
    /// Of each, with his share of the guns, beside a man of average line.
    pub worth: f32,
    pub disorder: f32,
    /// Days of it in hand.
    pub bread: f32,
    /// It can bar a road and bring on a battle. Scouts, and those who are only awaited, cannot.
    pub is_an_army: bool,
}

impl Body {
    /// Fresh and fed. Its parts are given by their men, guns and quality.
    pub fn new(rules: &Rulebook, place: Location, men: f32, parts: impl Iterator<Item = (f32, f32, Quality)>) -> Self {
        let (worth, counted) = parts.fold((0.0, 0.0), |(worth, counted), (men, guns, quality)| {
            (worth + quality.worth(rules, men, guns), counted + men)
        });
        let (worth, bread) = (if counted > 0.0 { worth / counted } else { 1.0 }, rules.supply.carried);
        Self { arm: Arm::Foot, place, men, worth, disorder: 0.0, bread, is_an_army: true }
    }
}

pub struct Theatre<'a> {
    pub rules: &'a Rulebook,
    pub roads: &'a RoadMap,
    pub bodies: [Vec<Body>; 2],
    pub bases: [Location; 2],
    /// What each side has come to take, if anything.
    pub prizes: [Option<Location>; 2],
    pub broken_bridges: &'a [Point],
    /// How far ahead it is played.
    pub days: f32,
    /// What the generals add to his lead in any battle.
    pub skill: f32,
}

impl Theatre<'_> {
    /// The number of a side's army that is nearest to a place.
    pub fn nearest(&self, side: usize, to: Point) -> Option<usize> {
        let armies = (0..self.bodies[side].len()).filter(|&index| self.bodies[side][index].is_an_army);
        least(armies, |&index| self.bodies[side][index].place.at.distance_squared(to))
    }

    /// In average men.
    pub fn strength(&self, side: usize) -> f32 {
        self.bodies[side].iter().map(|body| body.men * body.worth).sum::<f32>().max(1.0)
    }
}
