//! Closes an outline of which a file has only some stretches, as when a lake is cut by the edge of an extract.

use crate::{
    rules::{
        Point,
        measure::{bearing, degrees_of, least},
    },
    scenario::geography::survey::{Window, joined},
    terrain::line::length,
};

/// Degrees between the corners of the way round.
const STEP: f32 = 30.0;
/// More loose ends than this are not matched with each other, but all led out.
const MOST_ENDS: usize = 200;

pub struct Closed {
    pub rings: Vec<Vec<Point>>,
    /// A ring was closed beyond the window, so the rings may hold all that the area is not.
    pub may_be_inside_out: bool,
    /// Metres of outline that were made up within the window.
    pub guessed: f32,
}

pub fn is_closed(line: &[Point]) -> bool {
    line.first() == line.last()
}

/// The ends of the lines that do not close, if they are within the window.
pub fn loose_ends(chains: &[Vec<Point>], window: Window) -> Vec<Point> {
    let open = chains.iter().filter(|chain| !is_closed(chain));
    open.flat_map(|chain| [chain[0], chain[chain.len() - 1]]).filter(|&end| window.holds(end)).collect()
}

/// However lines are joined beyond the window, they part it in the same way. Only which part is the area can differ.
pub fn closed(chains: Vec<Vec<Point>>, window: Window) -> Closed {
    let (mut ends, mut lines) = (loose_ends(&chains, window), chains);
    let to_the_edge = |end: Point| window.way_out(end).distance(end);
    let mut guessed = 0.0;
    while ends.len() <= MOST_ENDS {
        let pairs = (0..ends.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let apart = |&[one, other]: &[usize; 2]| ends[one].distance(ends[other]);
        let short = pairs.filter(|pair| apart(pair) < to_the_edge(ends[pair[0]]) + to_the_edge(ends[pair[1]]));
        let Some(pair) = least(short, apart) else { break };
        let gap = pair.map(|index| ends.remove(index)).to_vec();
        guessed += length(&gap);
        lines.push(gap);
    }
    guessed += ends.into_iter().map(to_the_edge).sum::<f32>();
    let mut rings = joined(lines);
    let may_be_inside_out = !rings.iter().all(|ring| is_closed(ring));
    for ring in rings.iter_mut().filter(|ring| !is_closed(ring)) {
        ring.extend(way_round(ring[ring.len() - 1], ring[0], window));
    }
    Closed { rings, may_be_inside_out, guessed }
}

/// From one end to the other, well clear of the window.
fn way_round(from: Point, to: Point, window: Window) -> Vec<Point> {
    let (middle, radius) = (window.0.midpoint(window.1), window.0.distance(window.1));
    let [out, back] = [from, to].map(|end| window.way_out(end));
    let [first, last] = [out, back].map(|end| degrees_of(end - middle));
    let turn = (last - first + 180.0).rem_euclid(360.0) - 180.0;
    let steps = (turn.abs() / STEP).ceil().max(1.0);
    let arc = (0..=steps as u8).map(|step| middle + bearing(first + turn * f32::from(step) / steps) * radius);
    [out].into_iter().chain(arc).chain([back, to]).collect()
}
