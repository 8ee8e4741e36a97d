//! The scenario's plans. Their orders are drawn on the board.

use std::sync::Arc;

use bevy_egui::egui::{Painter, Response, Ui};

use crate::{
    scenario::{Setting, cast::Cast, plan::Plan, text::same_word},
    viewer::{
        editor::{
            fields::{tick, words},
            state::Editor,
            subject::Subject,
        },
        map::camera::Camera,
        order_pad::OrderPad,
        panels::widgets::{faded, toggle},
    },
};

impl Editor {
    /// The plan that is open, with the draft as it was last checked.
    fn open_plan(&self) -> Option<(usize, Arc<Setting>, Cast)> {
        let (Subject::Plan(index), setting) = (self.chosen, self.checker.setting.clone()?) else { return None };
        let cast = Cast::muster(&setting, 0);
        Some((index.min(self.draft.now.plans.len().checked_sub(1)?), setting, cast))
    }

    pub(super) fn plan_form(&mut self, ui: &mut Ui, index: usize) {
        if !self.draft.now.kind.on_land() {
            return faded(ui, "Only a battle or a campaign has plans.");
        }

        ui.horizontal_wrapped(|ui| {
            let plans = &mut self.draft.now.plans;
            for (each, plan) in plans.iter().enumerate() {
                if toggle(ui, each == index.min(plans.len() - 1), &plan.name).clicked() {
                    self.chosen = Subject::Plan(each);
                }
            }
            if ui.button("Add a plan").clicked() {
                let name = (1..)
                    .map(|number| format!("plan {number}"))
                    .find(|name| plans.iter().all(|plan| !same_word(&plan.name, name)));
                self.chosen = Subject::Plan(plans.len());
                plans.push(Plan { name: name.unwrap_or_default(), ..Plan::default() });
            }
        });
        let Some((index, setting, cast)) = self.open_plan() else {
            return faded(
                ui,
                "A plan holds opening orders, for either side or both. With none, the generals make their own.",
            );
        };
        let (scenario, pad) = (&mut self.draft.now, OrderPad::at_the_outset(&setting, &cast));
        let plan = &mut scenario.plans[index];
        let was_chosen = scenario.plan.as_ref().is_some_and(|name| same_word(name, &plan.name));
        let mut chosen = was_chosen;
        words(ui, "Name", &mut plan.name, "");
        words(ui, "About", &mut plan.about, "what it is, in a sentence");
        tick(ui, &mut chosen, "The game opens with it");
        pad.pens(ui, &mut self.pen);
        pad.form(ui, &mut self.pen, &mut plan.orders, |_, _| None);
        let deleted = ui.button("Delete the plan").clicked();
        if chosen || was_chosen {
            scenario.plan = (chosen && !deleted).then(|| plan.name.clone());
        }
        if deleted {
            scenario.plans.remove(index);
        }
    }

    /// Nothing if no plan is open. Otherwise, whether the pen has hold of the pointer.
    pub(in crate::viewer::editor) fn draw_orders(&mut self, response: &Response, camera: &Camera) -> Option<bool> {
        let (index, setting, cast) = self.open_plan()?;
        self.pen.to = self.pen.to.filter(|id| id.index() < cast.commands.len());
        Some(OrderPad::at_the_outset(&setting, &cast).follow_pointer(
            &mut self.pen,
            &mut self.draft.now.plans[index].orders,
            response,
            &camera.flat(),
        ))
    }

    pub(in crate::viewer::editor) fn paint_orders(&self, painter: &Painter, camera: &Camera) {
        if let Some((index, setting, cast)) = self.open_plan() {
            OrderPad::at_the_outset(&setting, &cast).paint(
                painter,
                &camera.flat(),
                &self.pen,
                &self.draft.now.plans[index].orders,
            );
        }
    }
}
