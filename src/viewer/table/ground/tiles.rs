//! Which tiles the eye wants, and which stand in until those are made.

use std::{collections::HashMap, sync::Arc};

use super::{
    square::{Square, within},
    tile::Tile,
};
use crate::{
    platform::tasks::{Waker, Worker},
    rules::Point,
    scenario::format::Kind,
    viewer::table::{eye::Eye, models::Model, pieces::Pieces, relief::Relief},
};

/// A tile is quartered when the eye is within so many of its sides, at the usual focal length.
const QUARTERED_WITHIN: f32 = 2.0;
const USUAL_FOCAL: f32 = 1100.0;
/// Every so many levels up, a tile is made for those below it to fall back on.
const STAND_INS: u8 = 3;
const MOST_ASKED: usize = 24;
const MOST_KEPT: usize = 420;

pub struct Board {
    maker: Worker<Square, Tile>,
    asked: Vec<Square>,
    /// With the frame in which each was last wanted.
    made: HashMap<Square, (Arc<Tile>, u64)>,
    frame: u64,
    pub patches: Vec<Patch>,
    pub scenery: Arc<Pieces>,
    /// Those that may have to make way for troops.
    pub near_trees: Pieces,
    /// What the scenery was gathered for: each square with its tile's, and the broken bridges.
    gathered: (Vec<[Square; 2]>, Vec<Point>),
    whole: bool,
}

fn wanted(eye: &Eye, reach: f32, square: Square, all: &mut Vec<Square>) {
    let (side, [low, high]) = (square.side(), square.bounds());
    let distance = eye.relief.roughly_on(eye.at.truncate().clamp(low, high)).distance(eye.at);
    if distance > eye.furthest()
        || !eye.sees(eye.relief.roughly_on(low.midpoint(high)), side * 0.8 + 25.0 * eye.relief.figure_scale())
    {
        return;
    }
    let finest = if eye.relief.setting.kind() == Kind::Skirmish { 4 } else { 7 };
    if square.level > finest && distance < side * QUARTERED_WITHIN * reach * (eye.focal / USUAL_FOCAL).clamp(1.0, 2.5) {
        square.quarters().into_iter().for_each(|quarter| wanted(eye, reach, quarter, all));
    } else {
        all.push(square);
    }
}

impl Board {
    pub fn new(relief: Relief, waker: &Waker) -> Self {
        Self {
            maker: Worker::spawn(waker, move |square| Tile::make(&relief, square)),
            asked: Vec::new(),
            made: HashMap::new(),
            frame: 0,
            patches: Vec::new(),
            scenery: Arc::default(),
            near_trees: Pieces::default(),
            gathered: Default::default(),
            whole: false,
        }
    }

    /// Every tile in view is as fine as it should be.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// The finest that is shown there.
    pub fn tile_at(&self, at: Point) -> Option<&Tile> {
        self.patches.iter().find(|patch| within(patch.bounds, at)).map(|patch| &*patch.tile)
    }

    pub fn update(&mut self, eye: &Eye, reach: f32, broken_bridges: Vec<Point>) {
        self.frame += 1;
        while let Some(tile) = self.maker.reply() {
            self.asked.retain(|&square| square != tile.square);
            self.made.insert(tile.square, (Arc::new(tile), self.frame));
        }
        let mut squares = Vec::new();
        Square::ROOTS.into_iter().for_each(|root| wanted(eye, reach.sqrt(), root, &mut squares));
        self.ask_for(&squares, eye.focus.truncate());
        let shown: Vec<_> = squares
            .iter()
            .filter_map(|&square| Some([square, square.and_above().find(|each| self.made.contains_key(each))?]))
            .collect();
        self.whole = shown.iter().filter(|[wanted, made]| wanted == made).count() == squares.len();
        for square in shown.iter().flat_map(|[_, made]| made.and_above()) {
            self.made.entry(square).and_modify(|(_, wanted_in)| *wanted_in = self.frame);
        }
        if (&shown, &broken_bridges) != (&self.gathered.0, &self.gathered.1) {
            self.patches = shown
                .iter()
                .map(|[square, made]| Patch { tile: self.made[made].0.clone(), bounds: square.bounds() })
                .collect();
            self.gathered = (shown, broken_bridges);
            let (trees, rest) =
                self.gather(eye.relief.setting.terrain.heights.cell).parted(|model| matches!(model, Model::Tree(_)));
            (self.near_trees, self.scenery) = (trees, Arc::new(rest));
        }
        while self.made.len() > MOST_KEPT
            && let Some((&stale, _)) =
                self.made.iter().filter(|(_, (_, frame))| *frame < self.frame).min_by_key(|(_, (_, frame))| *frame)
        {
            self.made.remove(&stale);
        }
    }

    /// Stand-ins first, so that there are no holes; then the nearest.
    fn ask_for(&mut self, squares: &[Square], focus: Point) {
        let mut missing = Vec::new();
        for square in squares.iter().filter(|square| !self.made.contains_key(square)) {
            let covered = square.and_above().take(usize::from(STAND_INS) + 1).any(|each| self.made.contains_key(&each));
            let stand_in = square.and_above().skip(1).find(|above| above.level % STAND_INS == 0).filter(|_| !covered);
            missing.extend(stand_in.map(|above| (-f32::from(above.level), above)));
            missing.push((square.bounds()[0].midpoint(square.bounds()[1]).distance(focus), *square));
        }
        missing.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, square) in missing {
            if self.asked.len() < MOST_ASKED && !self.asked.contains(&square) && self.maker.send(square) {
                self.asked.push(square);
            }
        }
    }

    fn gather(&self, near: f32) -> Pieces {
        let mut scenery = Pieces::default();
        for Patch { tile, bounds } in &self.patches {
            for (model, pieces) in &tile.scenery.batches {
                let batch = scenery.of(*model);
                if *bounds == tile.square.bounds() && *model != Model::Arch {
                    batch.extend_from_slice(pieces);
                    continue;
                }
                let blown =
                    |at: Point| *model == Model::Arch && self.gathered.1.iter().any(|gap| gap.distance(at) < near);
                batch.extend(pieces.iter().filter(|piece| within(*bounds, piece.place()) && !blown(piece.place())));
            }
        }
        scenery
    }
}

/// A tile of ground, or the part of one that stands in for a finer tile not yet made.
#[derive(Clone)]
pub struct Patch {
    pub tile: Arc<Tile>,
    pub bounds: [Point; 2],
}
