//! Turns a drawn map into heights and cells.

use fastnoise_lite::{FastNoiseLite, FractalType};

use super::{
    cell::{Cell, Crossing},
    countryside,
    elevation::Elevation,
    escarpment,
    grid::Grid,
    map::{Map, Relief, Settlement, Tract, smoothed},
    streets::Streets,
    surface::Terrain,
    survey::survey,
};
use crate::rules::{
    Point, Rulebook,
    measure::{least, meeting, nearest_on_segment, toward},
    troops::Ground,
};

/// Metres above the sea, of a map that has no survey.
const DATUM: f32 = 100.0;
const FINEST_CELL: f32 = 40.0;
/// A battlefield keeps to the first number of cells, and a campaign to the second unless they would be finer than this.
const MOST_CELLS: [f32; 2] = [250_000.0, 3_500_000.0];
const CAMPAIGN_CELL: f32 = 110.0;

impl Terrain {
    pub fn new(map: &Map, rules: &Rulebook) -> Self {
        let mut terrain = raise(&map.planted());
        terrain.ways = survey(&terrain, rules);
        terrain
    }

    /// The same ground with some of its crossings gone.
    pub fn without(&self, crossings: &[usize], rules: &Rulebook) -> Self {
        let mut terrain = Self { road_map: Default::default(), ..self.clone() };
        for cell in &mut terrain.cells.values {
            cell.crossing = cell.crossing.filter(|&index| !crossings.contains(&index.into()));
        }
        terrain.ways = survey(&terrain, rules);
        terrain
    }
}

fn cell_of(map: &Map) -> f32 {
    let [field, campaign] = MOST_CELLS.map(|cells| (map.size.element_product() / cells).sqrt());
    field.clamp(FINEST_CELL, campaign.max(CAMPAIGN_CELL))
}

fn raise(map: &Map) -> Terrain {
    let cell = cell_of(map);
    let heights = heights(map, cell);
    let mut cells = cover(map, cell);
    let countryside = if cell < CAMPAIGN_CELL { Map::default() } else { countryside::sow(map, &heights, &cells) };
    fill_in(&mut cells, &countryside);
    let crossings = crossings(map, cell);
    for (index, crossing) in crossings.iter().enumerate() {
        let reach = crossing.across * (crossing.span / 2.0 + cell * 2.0);
        cells.stroke(&[crossing.at - reach, crossing.at + reach], cell * 1.3, |cell| {
            cell.crossing = (cell.ground == Ground::River).then_some(index as u16);
        });
    }
    let mut skyline = heights.clone();
    for (top, cell) in skyline.values.iter_mut().zip(&cells.values) {
        *top += match cell.ground {
            Ground::Wood => 15.0,
            Ground::Village => 8.0,
            _ => 0.0,
        };
    }
    Terrain {
        clearance: clearance(&cells),
        map: map.clone(),
        heights,
        crossings,
        skyline,
        cells,
        countryside,
        ways: Default::default(),
        road_map: Default::default(),
        streets: Streets::of(map),
    }
}

/// One sweep up the map and one down give each cell its distance from a river or a cliff, in a chess king's moves.
fn clearance(cells: &Grid<Cell>) -> Grid<u8> {
    let (count, width) = (cells.values.len(), cells.columns);
    let mut clearance: Vec<_> = cells.values.iter().map(|cell| if cell.is_a_barrier() { 0 } else { u8::MAX }).collect();
    for _ in 0..2 {
        for index in 1..count {
            let behind = |by: usize| index.checked_sub(by).map_or(u8::MAX, |index| clearance[index]);
            let nearest = behind(1).min(behind(width - 1)).min(behind(width)).min(behind(width + 1));
            clearance[index] = clearance[index].min(nearest.saturating_add(1));
        }
        clearance.reverse();
    }
    cells.map(|index| clearance[index])
}

pub fn heights(map: &Map, cell: f32) -> Grid<f32> {
    heights_within(map, cell, &[Point::ZERO, map.size])
}

/// Those that its terrain has between two corners, without raising a whole theatre. The rest of the grid means nothing.
pub fn heights_of_a_field(map: &Map, corners: &[Point; 2]) -> Grid<f32> {
    heights_within(map, cell_of(map), corners)
}

fn heights_within(map: &Map, cell: f32, corners: &[Point; 2]) -> Grid<f32> {
    let (folds, valleys) = match map.relief {
        Relief::Flat => (2.0, 3.0),
        Relief::Rolling => (8.0, 9.0),
        Relief::Rugged => (25.0, 25.0),
    };
    let mut noise = FastNoiseLite::with_seed(map.seed);
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(3));
    noise.set_fractal_gain(Some(0.4));
    noise.set_frequency(Some(1.0 / 2600.0));
    let folded = |cell: f32| {
        let mut heights = Grid::new(map.size, cell, 0.0);
        heights.paint(corners, cell * 2.0, |point, height| {
            *height = DATUM + folds * noise.get_noise_2d(point.x, point.y);
        });
        heights
    };
    // Noise is dear, and a campaign map has millions of cells.
    let mut heights = if cell < CAMPAIGN_CELL {
        folded(cell)
    } else {
        let (coarse, mut fine) = (folded(cell * 2.0), Grid::new(map.size, cell, 0.0));
        fine.paint(corners, cell * 2.0, |point, height| *height = coarse.interpolated(point));
        fine
    };
    if let Some(given) = &map.heights {
        let height_at = given.sampler([heights.columns as u32, heights.rows as u32]);
        heights.paint(corners, cell * 2.0, |point, height| *height += height_at(point / map.size));
    }
    if let Some(Ok(height_at)) = map.elevation.as_ref().map(Elevation::sampler) {
        heights.paint(corners, cell * 2.0, |point, height| *height += height_at(point) - DATUM);
    }
    let hills = map.hills.iter().map(|hill| (&hill.along, hill.height.0, hill.width.0));
    // A survey has its valleys already.
    let beds = map.rivers.iter().filter(|_| map.elevation.is_none()).map(|river| {
        if river.stream { (&river.through, -valleys * 0.5, 450.0) } else { (&river.through, -valleys, 900.0) }
    });
    // How near each point is to the line in hand, from 1 on it to 0 at its width; all 0 between lines.
    let mut nearness = Grid::new(map.size, cell, 0.0f32);
    for (line, rise, width) in hills.chain(beds) {
        let line = smoothed(line, false, width.max(cell * 4.0) / 1.5);
        let (reach, [one, other]) = (width + cell * 2.0, *corners);
        let is_near = |[from, to]: &[Point; 2]| {
            (from.max(*to) + reach).cmpge(one.min(other)).all() && (from.min(*to) - reach).cmple(one.max(other)).all()
        };
        let pieces =
            || line.iter().zip(line.iter().skip(1).chain(line.last())).map(|(from, to)| [*from, *to]).filter(is_near);
        for [from, to] in pieces() {
            nearness.paint(&[from, to], width, |point, near| {
                *near = near.max(1.0 - nearest_on_segment(from, to, point).distance(point) / width);
            });
        }
        for piece in pieces() {
            nearness.paint(&piece, width, |point, near| {
                if *near > 0.0 {
                    let (index, near) = (heights.index(point), std::mem::take(near));
                    heights.values[index] += rise * near * near * (3.0 - 2.0 * near);
                }
            });
        }
    }
    escarpment::lift(map, &mut heights);
    heights
}

fn fill(cells: &mut Grid<Cell>, tract: &Tract, ground: Ground) {
    let outline = smoothed(&tract.outline, true, cells.cell * 4.0);
    cells.fill(&[outline], |_, cell| cell.ground = ground);
}

/// The countryside takes only the open ground that the map has left.
fn fill_in(cells: &mut Grid<Cell>, countryside: &Map) {
    let thin = cells.cell * 0.75;
    let lay =
        |ground| move |cell: &mut Cell| cell.ground = if cell.ground == Ground::Open { ground } else { cell.ground };
    for hamlet in &countryside.villages {
        cells.stroke(&[hamlet.at; 2], hamlet.size.radius().max(thin), lay(Ground::Village));
    }
    for brook in &countryside.rivers {
        cells.stroke(&brook.through, thin, lay(Ground::Stream));
    }
    for copse in &countryside.woods {
        cells.fill(&[&copse.outline], |_, cell| lay(Ground::Wood)(cell));
    }
}

fn cover(map: &Map, cell: f32) -> Grid<Cell> {
    let mut cells = Grid::new(map.size, cell, Cell::default());
    // Thick enough that no diagonal step slips between two cells of a line.
    let thin = cell * 0.75;
    for wood in &map.woods {
        fill(&mut cells, wood, Ground::Wood);
    }
    for marsh in &map.marshes {
        fill(&mut cells, marsh, Ground::Marsh);
    }
    for scarp in &map.escarpments {
        let radius = escarpment::face(cell) / 2.0;
        cells.stroke(&escarpment::waist(scarp, cell), radius, |cell| {
            (cell.ground, cell.cliff) = (Ground::Escarpment, cell.cliff || scarp.cliff)
        });
    }
    for road in &map.sunken_roads {
        cells.stroke(&smoothed(&road.through, false, cell * 2.0), thin, |cell| cell.ground = Ground::SunkenRoad);
    }
    for work in &map.works {
        let ground = if work.redoubt { Ground::Redoubt } else { Ground::Breastwork };
        cells.stroke(&work.through, thin.max(45.0), |cell| cell.ground = ground);
    }
    for village in &map.villages {
        let ground = if village.size == Settlement::Farm { Ground::Farm } else { Ground::Village };
        cells.stroke(&[village.at; 2], village.size.radius().max(thin), |cell| cell.ground = ground);
    }
    for (stream, ground) in [(true, Ground::Stream), (false, Ground::River)] {
        for river in map.rivers.iter().filter(|river| river.stream == stream) {
            let course = smoothed(&river.through, false, cell * 2.0);
            cells.stroke(&course, thin.max(river.width.0 / 2.0), |cell| cell.ground = ground);
        }
    }
    // What cannot be crossed is all one: to a ship the land is what a river is to an army.
    for tract in [&map.lakes, &map.coasts, &map.shoals].into_iter().flatten() {
        fill(&mut cells, tract, Ground::River);
    }
    for road in map.all_roads() {
        cells.stroke(&smoothed(road, false, cell * 2.0), thin, |cell| cell.road = true);
    }
    cells
}

fn crossings(map: &Map, cell: f32) -> Vec<Crossing> {
    let roads: Vec<_> = map.all_roads().map(|road| smoothed(road, false, cell * 2.0)).collect();
    let (mut crossings, within) = (Vec::<Crossing>::new(), cell * 100.0);
    for river in map.rivers.iter().filter(|river| !river.stream) {
        let (course, span) = (smoothed(&river.through, false, cell * 2.0), river.width.0);
        // A long river is searched a stretch at a time.
        let stretches: Vec<_> =
            (0..course.len()).step_by(32).map(|from| &course[from..(from + 33).min(course.len())]).collect();
        for piece in roads.iter().flat_map(|road| road.windows(2)) {
            let near = stretches.iter().filter(|stretch| stretch[0].distance_squared(piece[0]) < within * within);
            let met = near.flat_map(|stretch| stretch.windows(2)).find_map(|reach| meeting(piece, reach));
            if let Some(at) = met.filter(|at| crossings.iter().all(|known| known.at.distance(*at) > cell)) {
                crossings.push(Crossing { at, across: toward(piece[0], piece[1]), span, ford: false });
            }
        }
        for &ford in &map.fords {
            let banks = course.windows(2).map(|reach| (nearest_on_segment(reach[0], reach[1], ford), reach));
            let nearest = least(banks, |(at, _)| at.distance(ford)).filter(|(at, _)| at.distance(ford) < 300.0);
            crossings.extend(nearest.map(|(at, reach)| Crossing {
                at,
                across: toward(reach[0], reach[1]).perp(),
                span,
                ford: true,
            }));
        }
    }
    crossings
}
