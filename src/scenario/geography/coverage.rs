//! Which parts of a map a survey speaks for. An extract's box says little, since it is often cut to a frontier.

use super::{
    grain::Grain,
    survey::{Coverage, Survey, Window},
    tracts,
};
use crate::{rules::Point, terrain::grid::Grid};

/// Lattice points across the longer side of the map.
const FINENESS: f32 = 120.0;
/// Metres beyond its last feature to which a survey is taken to have looked, and found nothing.
const MARGIN: f32 = 2000.0;

impl Coverage {
    /// Of one file, which speaks for nothing outside the window.
    pub fn of(survey: &Survey, window: Window, grain: Grain) -> Self {
        let mut marked = Grid::new(grain.size, grain.size.max_element() / FINENESS, false);
        let cell = marked.cell;
        let on_the_map = Window::of_map(grain.size, cell);
        for site in survey.sites.iter().filter(|site| on_the_map.holds(site.at)) {
            marked.stroke(&[site.at; 2], cell, |marked| *marked = true);
        }
        let from_sites = between(&marked, window, grain.towns_apart);
        let lines =
            survey.rivers.iter().map(|river| &river.through).chain(survey.roads.iter().map(|road| &road.through));
        for line in lines.chain(survey.areas().flat_map(|area| &area.rings).filter(|ring| ring.len() > 5)) {
            marked.stroke(line, cell * 0.75, |marked| *marked = true);
        }
        survey.areas().for_each(|area| tracts::paint(&mut marked, area, true));
        let near = between(&marked, window, grain.towns_apart);
        let within = |index| if window.holds(near.point(index)) { near.values[index] } else { f32::MAX };
        Self { from_features: near.map(within), from_sites }
    }

    pub fn with(self, other: Self) -> Self {
        let nearer = |one: Grid<f32>, other: Grid<f32>| one.map(|index| one.values[index].min(other.values[index]));
        Self {
            from_features: nearer(self.from_features, other.from_features),
            from_sites: nearer(self.from_sites, other.from_sites),
        }
    }

    /// Whatever it leaves out there is not there.
    pub fn includes(&self, at: Point) -> bool {
        *self.from_features.at(at) < MARGIN
    }

    pub fn is_among_its_villages(&self, at: Point) -> bool {
        *self.from_sites.at(at) == 0.0
    }

    /// Of the map.
    pub fn share(&self) -> f32 {
        let all = &self.from_features.values;
        all.iter().filter(|metres| **metres < MARGIN).count() as f32 / all.len() as f32
    }
}

/// Metres from the ground that lies between the marks: where no circle of that radius can go without touching one.
fn between(marked: &Grid<bool>, window: Window, radius: f32) -> Grid<f32> {
    // The circle may stand off the map.
    let (margin, size) = (radius + 2.0 * marked.cell, marked.point(marked.values.len() - 1));
    let wider = Grid::new(size + 2.0 * margin, marked.cell, ());
    let is_marked = |at: Point| Window::of_map(size, marked.cell / 2.0).holds(at) && *marked.at(at);
    let from_marks = wider.distances(|index| is_marked(wider.point(index) - margin));
    let from_circles = wider.distances(|index| from_marks.values[index] > radius);
    marked.distances(|index| {
        let at = marked.point(index);
        window.holds(at) && (marked.values[index] || *from_circles.at(at + margin) > radius)
    })
}
