//! Where the two sides meet at a moment, and the ground that has changed hands.

use super::reader::Reader;
use crate::{
    chart::Framing,
    rules::{Minutes, Point, troops::Arm},
    scenario::cast::SideId,
};

/// Metres: between the points that are looked at, and within which troops command the ground.
const MESH: f32 = 110.0;
const REACH: f32 = 900.0;
/// Metres across, beyond which a view is too wide to show a front.
const WIDEST: f32 = 22_000.0;
/// Men's worth of command over a point: of each side for it to lie on the front, and for a side to hold it.
const CONTESTED: f32 = 60.0;
const HELD: f32 = 700.0;
/// Horse hold ground by so much less than foot.
const HORSE: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Front {
    pub line: Vec<[Point; 2]>,
    /// Strokes of hatching over ground that a side has won.
    pub won: Vec<(SideId, [Point; 2])>,
}

struct Mesh {
    corner: Point,
    columns: usize,
    /// Each side's command of each point, row by row.
    points: Vec<[f32; 2]>,
}

impl Mesh {
    fn of(reader: Reader, view: Framing, time: Minutes) -> Self {
        let corner = ((view.centre - view.extent / 2.0) / MESH).floor() * MESH;
        let size = (view.extent / MESH).as_uvec2() + 2;
        let mut mesh =
            Self { corner, columns: size.x as usize, points: vec![[0.0; 2]; size.element_product() as usize] };
        for (unit, state) in reader.cast.unit_ids().filter_map(|id| Some((&reader.cast[id], reader.formed(id, time)?)))
        {
            let (at, men) = (state.at.point(), state.men as f32 * [1.0, HORSE, 0.0][unit.troops.arm as usize]);
            let [low, high] = [-REACH, REACH + MESH].map(|reach| ((at + reach - corner) / MESH).as_uvec2().min(size));
            for index in (low.y..high.y)
                .filter(|_| unit.troops.arm != Arm::Guns)
                .flat_map(|row| (low.x..high.x).map(move |column| (row * size.x + column) as usize))
            {
                let nearness = (1.0 - mesh.point(index).distance(at) / REACH).max(0.0);
                mesh.points[index][unit.side.index()] += men * nearness * nearness;
            }
        }
        mesh
    }

    fn point(&self, index: usize) -> Point {
        self.corner + Point::new((index % self.columns) as f32, (index / self.columns) as f32) * MESH
    }

    fn holder(&self, index: usize) -> Option<SideId> {
        let command = |side: SideId| self.points[index][side.index()];
        SideId::BOTH.into_iter().find(|&side| command(side) > HELD.max(2.0 * command(side.enemy())))
    }

    /// The piece of the front in one square.
    fn crossing(&self, index: usize) -> Option<[Point; 2]> {
        let corners = [index, index + 1, index + 1 + self.columns, index + self.columns];
        let balance = |index: usize| self.points[index][0] - self.points[index][1];
        let is_contested = |one: usize, other: usize| {
            (0..2).all(|side| self.points[corners[one]][side].max(self.points[corners[other]][side]) > CONTESTED)
        };
        level_line(corners.map(|index| (self.point(index), balance(index))), is_contested)
    }
}

/// Where a value passes through nothing within a square, given its corners in turn and which of its sides count.
pub fn level_line(corners: [(Point, f32); 4], counts: impl Fn(usize, usize) -> bool) -> Option<[Point; 2]> {
    let mut crossings = (0..4).map(|side| (side, (side + 1) % 4)).filter_map(|(one, other)| {
        let [(from, before), (to, after)] = [corners[one], corners[other]];
        (before * after < 0.0 && counts(one, other)).then(|| from.lerp(to, before / (before - after)))
    });
    Some([crossings.next()?, crossings.next()?])
}

impl Front {
    pub fn shows(view: Framing) -> bool {
        view.extent.max_element() <= WIDEST
    }

    /// Ground is won if the enemy held it at the start of a battle. A campaign has a front only on a field of battle.
    pub fn of(reader: Reader, view: Framing, time: Minutes) -> Self {
        let setting = reader.narrator.setting;
        if !setting.kind().on_land() || !Self::shows(view) {
            return Self::default();
        }
        let mesh = Mesh::of(reader, view, time);
        let squares = (0..mesh.points.len() - mesh.columns).filter(|index| (index + 1) % mesh.columns != 0);
        let mut front = Self { line: squares.filter_map(|index| mesh.crossing(index)).collect(), won: Vec::new() };
        if !setting.scenario.is_campaign() {
            let at_first = Mesh::of(reader, view, Minutes::ZERO);
            let won = |index| {
                Some((
                    mesh.holder(index).filter(|side| at_first.holder(index) == Some(side.enemy()))?,
                    [-0.5, 0.5].map(|end| mesh.point(index) + MESH * end),
                ))
            };
            front.won = (0..mesh.points.len()).filter_map(won).collect();
        }
        front
    }
}
