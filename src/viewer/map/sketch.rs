//! The option that is pointed at in the inspector, as the officer would draw it and as he imagined it going.

use bevy_egui::egui::Shape;

use super::canvas::Canvas;
use crate::{
    journal::{forecast::Ghost, option::Stroke},
    rules::{Point, measure::right_of, troops::Arm},
    scenario::cast::CommandId,
    viewer::theme,
};

// In points of the screen.
const LINE_WIDTH: f32 = 4.0;
const DASH: f32 = 9.0;
const GAP: f32 = 4.0;
const ARROW_BREADTH: f32 = 8.0;
const SHORTEST_ARROW: f32 = 12.0;
/// A pale edge parts a line from the troops that stand on it.
const EDGED_WIDTH: f32 = 8.0;

const EDGE_STRENGTH: f32 = 0.7;
const ARROW_STRENGTH: f32 = 0.6;

/// Of a ghost's track, and those that it waits at the end.
const LOOKS_A_SECOND: f64 = 1.5;
const PAUSE: f64 = 2.0;
/// In metres, and in points of the screen at the least.
const GHOST_DEPTH: (f32, f32) = (110.0, 7.0);
/// The strength of its colour within it, and of all its colour when it has broken.
const GHOST_WASH: f32 = 0.3;
const BROKEN: f32 = 0.25;

impl Canvas<'_> {
    pub(super) fn sketch(&self) {
        self.session.imagined.iter().for_each(|(post, ghosts)| self.play_ghosts(*post, ghosts));
        let journal = &self.scene.recording.journal;
        let pointed = self.session.option_pointed_at.and_then(|(asked, index)| {
            let asked = journal.event(asked)?;
            Some((self.session.playback.reader().post_in(asked)?, asked.what.weighed().nth(index)?.1))
        });
        let Some((post, option)) = pointed else { return };
        option.sketch.iter().for_each(|&stroke| self.stroke(post, stroke));
        option.forecast.iter().for_each(|forecast| self.play_ghosts(post, &forecast.ghosts));
    }

    /// Over and over, with a pause at the end.
    fn play_ghosts(&self, post: CommandId, ghosts: &[Ghost]) {
        let recording = self.scene.recording;
        let colours = [recording.colour(recording.cast[post].side.enemy()), recording.colour(post)];
        let last = ghosts.iter().map(|ghost| ghost.track.len()).max().unwrap_or(0);
        let seconds = self.painter.ctx().input(|input| input.time);
        let look = (seconds * LOOKS_A_SECOND % (last as f64 + PAUSE)) as f32;
        let depth = GHOST_DEPTH.0.max(GHOST_DEPTH.1 * self.camera.scale);
        for ghost in ghosts {
            let place = |look: usize| ghost.track.get(look).or(ghost.track.last());
            let Some((from, to)) = place(look as usize).zip(place(look as usize + 1)) else { continue };
            let at = from.0.point().lerp(to.0.point(), look.fract());
            let facing = from.1.way().lerp(to.1.way(), look.fract()).normalize_or(to.1.way());
            let (half, rear) = (right_of(facing) * f32::from(ghost.width) / 2.0, -facing * depth);
            let corners = [at - half, at + half, at + half + rear, at - half + rear].map(|at| self.camera.screen(at));
            let is_broken = ghost.breaks_after.is_some_and(|after| look >= f32::from(after));
            let colour = colours[usize::from(ghost.is_his)].gamma_multiply(if is_broken { BROKEN } else { 1.0 });
            self.painter.add(Shape::convex_polygon(corners.into(), colour.gamma_multiply(GHOST_WASH), (1.3, colour)));
            if ghost.arm == Arm::Horse {
                self.painter.line_segment([corners[0], corners[2]], (1.3, colour));
            }
        }
        self.painter.ctx().request_repaint();
    }

    pub(super) fn stroke(&self, post: CommandId, stroke: Stroke) {
        let recording = self.scene.recording;
        let edged = |left: Point, right: Point| {
            let ends = [left, right].map(|end| self.camera.screen(end));
            self.painter.line_segment(ends, (EDGED_WIDTH, theme::PAPER.gamma_multiply(EDGE_STRENGTH)));
            ends
        };
        match stroke {
            Stroke::Line(left, right) => {
                self.painter.line_segment(edged(left, right), (LINE_WIDTH, recording.colour(post)));
            }
            Stroke::Enemy(left, right) => {
                let pen = (LINE_WIDTH, recording.colour(recording.cast[post].side.enemy()));
                self.painter.extend(Shape::dashed_line(&edged(left, right), pen, DASH, GAP));
            }
            Stroke::Arrow { from, via, to } if from.distance(to) > SHORTEST_ARROW * self.camera.scale => {
                let via = via.filter(|&via| via != from && via != to);
                self.curved_arrow(from, via, to, ARROW_BREADTH, recording.colour(post).gamma_multiply(ARROW_STRENGTH));
            }
            Stroke::Arrow { .. } => {}
        }
    }
}
