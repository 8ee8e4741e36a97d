//! Troops who are too far off to be figures.

use bevy_egui::egui::Color32;

use super::stage::{Stage, wobble};
use crate::{
    rules::{
        Point,
        measure::right_of,
        reaction::Nerve,
        troops::{Arm, Formation},
    },
    viewer::{
        scene::TroopBody,
        session::View,
        table::{models::Model, pieces::Piece},
    },
};

/// Points of the screen: a block's least depth, and its height.
const THINNEST: f32 = 5.5;
const TALL: f32 = 2.6;

impl Stage<'_> {
    /// It leans with the ground under its ends.
    fn slab(&mut self, arm: Arm, (middle, facing): (Point, Point), [width, depth]: [f32; 2], colour: Color32) {
        let scale = self.eye.scale(self.eye.relief.roughly_on(middle));
        let depth = depth.max(THINNEST * scale);
        let (width, front) = (width.max(THINNEST * scale), middle + facing * depth / 2.0);
        let [left, right] = [-0.5, 0.5].map(|side| self.eye.relief.roughly(middle + right_of(facing) * width * side));
        let at = front.extend(left.midpoint(right).max(self.eye.relief.roughly(middle)));
        let piece = Piece::new(at, facing, 1.0)
            .sized(width, depth, (TALL * scale).max(5.0))
            .tilted(0.0, (left - right).atan2(width));
        self.pieces.add(Model::Block(arm), piece.painted([colour; 3]));
    }

    pub(super) fn block(&mut self, body: &TroopBody) {
        let colour = self
            .scene
            .recording
            .colour(body.command)
            .lerp_to_gamma(Color32::WHITE, [0.0, 0.2, 0.4, 0.3][body.nerve as usize]);
        let scale = self.eye.scale(self.eye.relief.roughly_on(body.at));
        if body.nerve == Nerve::Routed {
            for index in 0..9 {
                let off = Point::new(wobble(body.unit.0, index, 1), wobble(body.unit.0, index, 2))
                    * (body.width / 2.0).clamp(9.0 * scale, 40.0 * scale);
                let at = self.eye.relief.roughly_on(body.at + off);
                self.pieces.add(
                    Model::Block(Arm::Foot),
                    Piece::new(at, off.normalize_or(Point::Y), 2.4 * scale).painted([colour; 3]),
                );
            }
        } else if body.formation == Formation::March {
            let mut trail = self.scene.trail(body.unit, body.at, body.column_length().max(9.0 * scale), 8.0 * scale);
            trail.extend((trail.len() == 1).then(|| body.at - body.facing * body.column_length().min(20.0 * scale)));
            for link in trail.windows(2) {
                let way = (link[0] - link[1]).normalize_or(body.facing);
                self.slab(Arm::Foot, (link[0].midpoint(link[1]), way), [0.0, link[0].distance(link[1])], colour);
            }
        } else {
            let least = if body.merged { 2.0 * THINNEST * scale } else { 0.0 };
            self.slab(
                body.arm,
                (body.at, body.facing),
                [body.width.max(least * 1.5), body.depth.min(70.0).max(least * 0.8)],
                colour,
            );
        }
    }

    /// Where troops are only believed to be. From the saddle he sees none.
    pub(super) fn ghosts(&mut self) {
        for glimpse in self.scene.sight.ghosts().filter(|_| self.session.view != View::Saddle) {
            let [red, green, blue, _] = self.scene.recording.colour(glimpse.of).to_array();
            let pale = Color32::from_rgba_premultiplied(red, green, blue, 150);
            self.slab(glimpse.arm, (glimpse.at.point(), glimpse.facing.way()), [glimpse.width.into(), 24.0], pale);
        }
    }
}
