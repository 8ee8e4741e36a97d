//! The pointer on the map: a click picks a command, and a drag draws its next step.

use bevy_egui::egui::{CursorIcon, PointerButton, Response};

use super::Projection;
use crate::{
    journal::mission::Task,
    rules::{Point, measure::least},
    scenario::{
        cast::CommandId,
        plan::{MOST_STEPS, MOST_WAYPOINTS, Order, Step},
        written::Place,
    },
    terrain::line::corners,
    viewer::{order_pad::OrderPad, session::Pen},
};

/// Points of the screen: from troops that are clicked, that a hand wavers by, and from where an arrow should begin.
const ON_THEM: f32 = 22.0;
const WAVERS: f32 = 14.0;
const FROM_THEM: f32 = 70.0;

impl OrderPad<'_> {
    /// True while the pen has hold of the pointer, so that the map must stay still.
    pub fn follow_pointer(
        &self,
        pen: &mut Pen,
        orders: &mut Vec<Order>,
        response: &Response,
        camera: &Projection,
    ) -> bool {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let ground = |at| self.writer.setting.terrain.within(camera.ground(at)).round();
        let places_guns = pen.to.is_some() && pen.task == Task::LendGuns;
        let pointed =
            pointer.and_then(|at| self.pointed_at(ground(at), ON_THEM * camera.scale, pen.to)).filter(|_| !places_guns);
        match pointed.filter(|_| pen.stroke.is_empty()) {
            Some(id) => {
                _ = response
                    .clone()
                    .on_hover_cursor(CursorIcon::PointingHand)
                    .on_hover_text_at_pointer(&self.writer.cast[id].name)
            }
            None if pen.to.is_some() => _ = response.clone().on_hover_cursor(CursorIcon::Crosshair),
            None => {}
        }
        if response.secondary_clicked() || (response.clicked() && !places_guns) {
            pen.to = pointed.filter(|_| response.clicked());
        }
        let Some(to) = pen.to else { return false };
        if response.drag_started_by(PointerButton::Primary) {
            pen.stroke = Vec::from_iter(response.ctx.input(|input| input.pointer.press_origin()).map(ground));
        }
        let (dragged, done) = (
            response.dragged_by(PointerButton::Primary),
            response.drag_stopped_by(PointerButton::Primary) || (response.clicked() && places_guns),
        );
        pen.stroke.extend(pointer.map(ground).filter(|_| dragged || done));
        if done {
            self.add_step(orders, to, pen.task, &std::mem::take(&mut pen.stroke), camera.scale);
        }
        dragged
    }

    /// The greatest command that has the troops there, or the next one down if that is picked already.
    fn pointed_at(&self, place: Point, reach: f32, picked: Option<CommandId>) -> Option<CommandId> {
        let cast = self.writer.cast;
        let near = self
            .bodies
            .iter()
            .filter(|body| body.men > 0 && self.may_order(body.of) && body.at.distance(place) < reach);
        let body = least(near, |body| body.at.distance(place))?;
        let mut chain: Vec<_> =
            cast.chain(body.of).take_while(|&id| Some(id) != self.chief && cast[id].superior.is_some()).collect();
        chain.reverse();
        let next = chain.iter().position(|&id| Some(id) == picked).map_or(0, |index| index + 1);
        chain.get(next).or(chain.first()).copied().or(Some(body.of))
    }

    fn add_step(&self, orders: &mut Vec<Order>, to: CommandId, task: Task, stroke: &[Point], scale: f32) {
        let (&[first, ..], &[.., last]) = (stroke, stroke) else { return };
        let on_land = self.writer.setting.kind().on_land();
        let index = orders.iter().position(|order| self.writer.post(&order.to) == Ok(to)).unwrap_or_else(|| {
            orders.push(Order { to: self.id_of(to).into(), steps: Vec::new() });
            orders.len() - 1
        });
        let order = &mut orders[index];
        order.steps.truncate(if on_land { MOST_STEPS - 1 } else { 0 });
        let so_far = self
            .filled_out(order)
            .ok()
            .and_then(|(.., steps)| steps.into_iter().rfind(|step| step.task != Task::LendGuns));
        let from = so_far.map(|step| step.at).or(self.place_of(to)).unwrap_or(first);
        order.steps.push(match task {
            Task::Hold if on_land => Step { line_to: Some(Place::At(last)), ..Step::new(task, Place::At(first)) },
            Task::LendGuns => Step::new(task, Place::At(last)),
            _ => {
                let line: Vec<_> = (from.distance(first) > FROM_THEM * scale)
                    .then_some(from)
                    .into_iter()
                    .chain(stroke.iter().copied())
                    .collect();
                let via = corners(&line, WAVERS * scale, MOST_WAYPOINTS).into_iter().map(Place::At).collect();
                Step { via, ..Step::new(task, Place::At(last)) }
            }
        });
    }
}
