//! Drawn orders as they lie on the map.

use bevy_egui::egui::{Align2, Color32, Painter, Shape};

use super::{Projection, symbols};
use crate::{
    chart::arrow,
    journal::mission::{Mission, Task},
    rules::Point,
    scenario::plan::Order,
    viewer::{order_pad::OrderPad, session::Pen, theme},
};

/// Each step's route, and the front that it ends on.
pub fn paint_steps(painter: &Painter, camera: &Projection, mut from: Point, steps: &[Mission], colour: Color32) {
    for (number, step) in (1..).zip(steps) {
        let route: Vec<_> = std::iter::once(from).chain(step.via.iter().copied()).chain([step.at]).collect();
        let (breadth, guns) =
            (if step.task.attacks() { 8.0 } else { 4.5 }, matches!(step.task, Task::LendGuns | Task::Bombard));
        if step.via.length(from, step.at) > 30.0 * camera.scale {
            symbols::arrow(
                painter,
                camera,
                &arrow::edges(&route, breadth * camera.scale, 1.0),
                colour.gamma_multiply(0.55),
            );
        }
        let (at, ends) = (camera.screen(step.at), step.sector().ends().map(|end| camera.screen(end)));
        match step.task {
            Task::LendGuns => _ = painter.circle_stroke(at, 13.0, (3.0, colour)),
            task if task.stands() || guns => _ = painter.line_segment(ends, (4.0, colour)),
            _ => painter.extend(Shape::dashed_line(&ends, (3.0, colour), 9.0, 4.0)),
        }
        if guns || step.task.stands() {
            painter.line_segment([at, camera.screen(step.at + step.facing * 22.0 * camera.scale)], (3.0, colour));
        }
        if steps.len() > 1 {
            painter.circle(at, 9.0, theme::CARD, (1.5, colour));
            painter.text(at, Align2::CENTER_CENTER, number, theme::bold(14.0), theme::INK);
        }
        from = if step.task == Task::LendGuns { from } else { step.at };
    }
}

impl OrderPad<'_> {
    pub fn paint(&self, painter: &Painter, camera: &Projection, pen: &Pen, orders: &[Order]) {
        let picked = self
            .bodies
            .iter()
            .filter(|body| body.men > 0 && self.writer.cast.chain(body.of).any(|id| Some(id) == pen.to));
        picked.for_each(|body| _ = painter.circle_stroke(camera.screen(body.at), 17.0, (2.5, theme::GOLD)));
        for (to, from, steps) in orders.iter().filter_map(|order| self.filled_out(order).ok()) {
            paint_steps(painter, camera, from, &steps, if Some(to) == pen.to { theme::GOLD } else { self.colour });
        }
        let ends = [pen.stroke.first(), pen.stroke.last()].into_iter().flatten();
        let stroke: Vec<_> = if pen.task == Task::Hold { ends.collect() } else { pen.stroke.iter().collect() };
        painter.line(stroke.into_iter().map(|&point| camera.screen(point)).collect(), (3.5, theme::GOLD));
    }
}
