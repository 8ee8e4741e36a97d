//! Near the eye, trees are lifted off the board where troops stand, as a wargamer lifts his.

use super::stage::{Nearness, Stage};
use crate::{
    rules::{
        Point,
        measure::{nearest_on_segment, right_of},
        troops::Formation,
    },
    viewer::{scene::TroopBody, table::pieces::Piece},
};

/// Metres from the ranks: within which a tree is gone, and over which it grows back.
const CLEARED: f32 = 17.0;
const REGROWS: f32 = 7.0;

impl Stage<'_> {
    pub(super) fn trees(&mut self, bodies: &[TroopBody]) {
        let near = bodies.iter().filter(|body| self.nearness(body.at, body.width) == Some(Nearness::Near));
        let fronts: Vec<([Point; 2], f32)> = near
            .filter(|body| body.formation != Formation::March)
            .map(|body| {
                let half = right_of(body.facing) * (body.width - body.depth).max(0.0) / 2.0;
                ([body.at - half, body.at + half], body.depth / 2.0 + CLEARED)
            })
            .collect();
        for (model, trees) in &self.board.near_trees.batches {
            let standing = trees.iter().filter_map(|tree| {
                let room = fronts.iter().map(|&([left, right], cleared)| {
                    nearest_on_segment(left, right, tree.place()).distance(tree.place()) - cleared
                });
                let share = room.fold(REGROWS, f32::min) / REGROWS;
                (share > 0.05).then(|| Piece { size: tree.size.map(|metres| metres * share), ..*tree })
            });
            self.pieces.of(*model).extend(standing);
        }
    }
}
