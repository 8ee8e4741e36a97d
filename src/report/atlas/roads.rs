//! A corps's roads: the way that it has come, the way that it means to go, and its line of supply.

use super::{counters::Counter, country::Country};
use crate::{
    report::story::Reader,
    rules::{Minutes, Point, measure::least},
    terrain::map::smoothed,
};

/// The march that is shown is so many looks back, so far apart.
const LOOKS: u32 = 16;
const LOOK_EVERY: Minutes = Minutes::new(120);
/// Metres: less is no march.
const A_STAGE: f32 = 2500.0;
/// Metres of a curve's pieces.
const PIECE: f32 = 700.0;

pub struct SupplyLine {
    /// From the depot.
    pub road: Vec<Point>,
    /// Where the enemy was nearest to it, when it was cut.
    pub cut: Option<Point>,
}

/// By the usual road, without the turns at either end that only lead to a junction.
fn road(reader: Reader, from: Point, to: Point) -> impl Iterator<Item = Point> {
    let junctions = reader.narrator.setting.terrain.road_map().usual_marches(from).road(to);
    let on_the_way = move |at: &Point| at.distance(from).max(at.distance(to)) < from.distance(to);
    junctions.into_iter().map(|(junction, _)| junction.at).filter(on_the_way).chain([to])
}

fn curve(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut points: Vec<_> = points.collect();
    let end = points.last().copied();
    points.dedup_by(|next, last| next.distance(*last) < A_STAGE);
    if let [_, .., last] = &mut points[..] {
        *last = end.unwrap_or(*last);
        return smoothed(&points, false, PIECE);
    }
    Vec::new()
}

impl Counter {
    /// From where it is, backward. Empty if it has stood still.
    pub fn march_made(&self, reader: Reader, time: Minutes) -> Vec<Point> {
        let last = Minutes::floor(time.as_f32(), LOOK_EVERY);
        let looks = (0..LOOKS).filter_map(|back| reader.main_body(&self.units, last - LOOK_EVERY * back));
        curve([self.at].into_iter().chain(looks))
    }

    /// Empty if it is where its orders want it.
    pub fn march_intended(&self, reader: Reader, time: Minutes) -> Vec<Point> {
        let Some(mission) = reader.journal.posting(self.corps, time).map(|posting| posting.mission) else {
            return Vec::new();
        };
        let is_ahead = |via: &Point| via.distance(mission.at) < self.at.distance(mission.at);
        let stops: Vec<_> =
            [self.at].into_iter().chain(mission.via.iter().copied().filter(is_ahead)).chain([mission.at]).collect();
        curve([self.at].into_iter().chain(stops.windows(2).flat_map(|leg| road(reader, leg[0], leg[1]))))
    }

    /// Nothing if its side has no depot left.
    pub fn supply_line(&self, reader: Reader, country: &Country, time: Minutes) -> Option<SupplyLine> {
        let side = reader.cast[self.corps].side;
        let depot = least(country.depots(side, time), |depot| depot.distance(self.at))?;
        let road: Vec<_> = [depot].into_iter().chain(road(reader, depot, self.at)).collect();
        let cut = reader.cut_off_since(self.corps, time).and_then(|since| {
            let theirs = reader.units_of(side.enemy()).into_iter().filter_map(|unit| reader.journal.unit(unit, since));
            let enemies: Vec<_> = theirs.filter(|unit| unit.men > 0).map(|unit| unit.at.point()).collect();
            let stretches = road.windows(2).map(|pair| pair[0].midpoint(pair[1]));
            least(stretches, |at| enemies.iter().map(|enemy| enemy.distance(*at)).fold(f32::MAX, f32::min))
        });
        Some(SupplyLine { road, cut })
    }
}
