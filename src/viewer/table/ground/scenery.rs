//! What grows on a tile. Each thing has its place by chances that are the same for every tile, coarse or fine.

use bevy_egui::egui::Color32;

use super::{
    bridges::Bridge,
    fields::{MEADOWS, Season, colour, fields},
    nearby::Nearby,
    paint::{BROOK, Cover, Land, Painting},
    square::{Square, within},
};
use crate::{
    chart::scatter,
    rules::{
        Point,
        measure::{bearing, toward},
    },
    scenario::format::Kind,
    viewer::table::{
        models::{Model, Tree},
        pieces::{Piece, Pieces},
        relief::Relief,
    },
};

/// The sides of the largest tiles that have tufts of grass, fine models, every tree, and any at all.
const TUFTS_WITHIN: f32 = 128.0;
const FINE_WITHIN: f32 = 256.0;
const ALL_WITHIN: f32 = 1024.0;
const ANY_WITHIN: f32 = 8192.0;
/// Metres: between the trees of a wood, a tree's height, and a length of hedge.
const TREES_APART: f32 = 21.0;
const TREE: f32 = 21.0;
const HEDGE: f32 = 16.0;

pub struct Planter<'a> {
    pub relief: &'a Relief,
    pub square: Square,
    pub cover: &'a Cover,
    painting: &'a Painting,
    season: &'static Season,
    /// Times a battle's size that things are made.
    size: f32,
    pub pieces: Pieces,
}

/// A steady chance for a place.
pub fn chance(at: Point, about: i32) -> f32 {
    scatter((at.x * 4.0) as i32, (at.y * 4.0) as i32, about)
}

pub fn pick<T: Copy>(all: &[T], chance: f32) -> T {
    all[((chance * all.len() as f32) as usize).min(all.len() - 1)]
}

impl<'a> Planter<'a> {
    pub fn new(relief: &'a Relief, square: Square, cover: &'a Cover, painting: &'a Painting) -> Self {
        let (season, size) = (Season::of(&relief.setting), relief.figure_scale() / 3.0);
        Self { relief, square, cover, painting, season, size, pieces: Pieces::default() }
    }

    pub fn plant(mut self, nearby: &Nearby, bridges: &[Bridge]) -> Pieces {
        let side = self.square.side();
        if self.relief.setting.kind() == Kind::Naval {
            return self.pieces;
        }
        if side <= ANY_WITHIN {
            self.woods();
        }
        if side <= ALL_WITHIN * 2.0 {
            self.hedgerows();
            self.waysides(nearby);
        }
        if side <= TUFTS_WITHIN * self.size {
            self.tufts();
        }
        self.settlements(nearby);
        bridges
            .iter()
            .filter(|bridge| within(self.square.bounds(), bridge.at))
            .for_each(|bridge| bridge.build(&mut self.pieces));
        self.pieces
    }

    /// Nothing if it is another tile's.
    pub fn land(&self, at: Point) -> Option<Land> {
        within(self.square.bounds(), at).then(|| self.cover.land(at))
    }

    /// One place in each square of a lattice.
    fn strewn(&self, apart: f32) -> impl Iterator<Item = Point> + use<> {
        let [low, high] = self.square.bounds().map(|corner| (corner / apart).floor().as_ivec2());
        (low.y..=high.y).flat_map(move |north| {
            (low.x..=high.x).map(move |east| {
                Point::new(east as f32 + scatter(east, north, 1) * 0.9, north as f32 + scatter(east, north, 2) * 0.9)
                    * apart
            })
        })
    }

    fn leaves(&self, at: Point) -> [Color32; 3] {
        [pick(&self.season.leaves, chance(at, 3)).lerp_to_gamma(pick(&self.season.leaves, chance(at, 4)), 0.3); 3]
    }

    pub fn tree(&mut self, at: Point, tree: Tree, [broad, tall]: [f32; 2]) {
        let size = TREE * self.size * (0.75 + 0.5 * chance(at, 5));
        let model = if self.square.side() <= FINE_WITHIN * 2.0 { Model::Tree(tree) } else { Model::FarTree(tree) };
        let leaves = if tree == Tree::Fir { [colour(0x4a_7450); 3] } else { self.leaves(at) };
        let piece = Piece::new(self.relief.on(at), bearing(chance(at, 6) * 360.0), 1.0);
        self.pieces.add(model, piece.sized(size * broad, size * broad, size * tall).painted(leaves));
    }

    /// From further off, one tree stands for a clump.
    fn woods(&mut self) {
        let clump = (self.square.side() / ALL_WITHIN).max(1.0);
        for at in self.strewn(TREES_APART * self.size * clump) {
            let firs = scatter((at.x / 300.0) as i32, (at.y / 300.0) as i32, 9).powi(3);
            match self.land(at) {
                Some(Land::Wood) => self.tree(
                    at,
                    if chance(at, 7) < firs { Tree::Fir } else { Tree::Oak },
                    [clump * 1.15, clump.sqrt()],
                ),
                Some(Land::Enclosure | Land::Marsh) if clump == 1.0 && chance(at, 8) < 0.002 => {
                    self.tree(at, Tree::Oak, [1.1, 0.95])
                }
                _ => {}
            }
        }
    }

    fn hedge(&mut self, from: Point, to: Point) {
        let at = from.midpoint(to);
        if self.land(at) != Some(Land::Enclosure)
            || [from, to].iter().any(|end| self.cover.land(*end) == Land::Bare)
            || chance(at, 9) < 0.1
        {
            return;
        }
        if chance(at, 10) < 0.075 {
            self.tree(at, if chance(at, 11) < 0.2 { Tree::Poplar } else { Tree::Oak }, [0.9, 0.85]);
        }
        if self.square.side() <= ALL_WITHIN {
            let (model, size) = (
                if self.square.side() <= FINE_WITHIN { Model::Hedge } else { Model::FarHedge },
                self.size * (2.6 + chance(at, 12)),
            );
            let [from, to] = if chance(at, 13) < 0.5 { [from, to] } else { [to, from] }.map(|end| self.relief.on(end));
            self.pieces.add(model, Piece::between(from, to, size * 1.15, size).painted(self.leaves(at)));
        }
    }

    fn hedgerows(&mut self) {
        let (map, area) = (&self.relief.setting.terrain.map, self.cover.area);
        // In a skirmish a hedge would be cover, so there is none that the map has not drawn.
        let allowed = |at: Point| self.relief.setting.kind().on_land() || !map.holds(at);
        for field in fields(map.seed, &area) {
            for [from, to] in field.hedges() {
                let lengths = (from.distance(to) / HEDGE / self.size).ceil();
                for [from, to] in (0..lengths as u32)
                    .map(|length| [length, length + 1].map(|end| from.lerp(to, end as f32 / lengths)))
                {
                    if allowed(from) {
                        self.hedge(from, to);
                    }
                }
            }
            for (crop, [from, to]) in
                field.strips().filter(|_| field.chance(30) < 0.12 && self.square.side() < ALL_WITHIN)
            {
                for at in [0.12, 0.19, 0.26].map(|along| field.point(from.midpoint(to), along)) {
                    if crop >= MEADOWS && self.land(at) == Some(Land::Enclosure) && allowed(at) {
                        self.pieces.add(
                            Model::Haystack,
                            Piece::new(self.relief.on(at), Point::Y, self.size * (6.0 + 2.0 * chance(at, 14))),
                        );
                    }
                }
            }
        }
    }

    /// Willows by the water, and here and there an avenue of poplars.
    fn waysides(&mut self, nearby: &Nearby) {
        let rivers = nearby.rivers.iter().map(|(line, width)| (line, width.max(BROOK) / 2.0 + 10.0, Tree::Oak));
        let highways =
            nearby.roads.iter().filter(|(_, width)| *width > 6.0).map(|(line, _)| (line, 14.0, Tree::Poplar));
        for (line, aside, tree) in rivers.chain(highways).filter(|_| self.relief.setting.kind().on_land()) {
            for (piece, side) in line.windows(2).flat_map(|piece| [(piece, 1.0), (piece, -1.0)]) {
                let at = piece[0] + toward(piece[0], piece[1]).perp() * aside * side;
                let avenue = scatter((piece[0].x / 400.0) as i32, (piece[0].y / 400.0) as i32, 15) < 0.25;
                let likely = if tree == Tree::Oak { 0.16 } else { 0.5 * f32::from(u8::from(avenue)) };
                if chance(at, 16) < likely && matches!(self.land(at), Some(Land::Enclosure | Land::Marsh)) {
                    self.tree(at, tree, [0.8, if tree == Tree::Oak { 0.65 } else { 0.9 }]);
                }
            }
        }
    }

    fn tufts(&mut self) {
        for at in self.strewn(4.6 * self.size) {
            let tall = match self.land(at) {
                Some(Land::Marsh) => 3.2,
                Some(Land::Enclosure | Land::Village) if chance(at, 17) < 0.6 => 0.6 + 0.9 * chance(at, 18).powi(2),
                _ => continue,
            };
            let [red, green, blue, _] = self.painting.pixels[self.cover.index(at)].map(|part| part.saturating_add(10));
            let piece = Piece::new(self.relief.on(at), bearing(chance(at, 19) * 360.0), tall * self.size);
            self.pieces.add(Model::Tuft, piece.painted([Color32::from_rgb(red, green, blue); 3]));
        }
    }
}
