//! Missions as arrows, and one order as it was meant and as it was understood.

use bevy_egui::egui::{Color32, Rect, Shape, Vec2};

use super::{canvas::Canvas, drawn_orders::paint_steps, labels::Label, symbols};
use crate::{
    chart::arrow,
    journal::{What, mission::Mission},
    rules::{Point, measure::least},
    scenario::format::Kind,
    viewer::{order_pad::OrderPad, session::Page, theme},
};

impl Canvas<'_> {
    /// Where the commanders' chief subordinates are bound, and the selected officer and his.
    pub(super) fn arrows(&mut self) {
        let cast = &self.scene.recording.cast;
        for id in cast
            .command_ids()
            .filter(|&id| self.scene.sight.privy_to(cast[id].side) && self.session.order_shown().is_none())
        {
            let chosen = cast.chain(id).take(2).any(|each| self.is_selected(each) || self.followed == Some(each));
            let kind = self.scene.recording.setting.kind();
            let leads_troops = (cast[id].superior.is_some()
                || !cast[id].units.is_empty() && !kind.on_land()
                || cast[id].subordinates.is_empty())
                && kind != Kind::Naval;
            // In a battle the story's arrows say it better, when it has any.
            let told = !self.scene.recording.setting.scenario.is_campaign()
                && self.episodes().any(|episode| episode.side == cast[id].side);
            let notable = self.followed.is_none()
                && !self.is_far()
                && self.scene.depth(id) <= 1
                && self.proper_front(id) > 6.0
                && !told;
            let Some((posting, from)) =
                self.scene.officer(id).filter(|_| leads_troops && (chosen || notable) && self.scene.sight.sees(id))
            else {
                continue;
            };
            let mission = &posting.mission;
            // Its corps's march is drawn already.
            if self.counters.iter().any(|counter| cast.chain(id).any(|above| above == counter.corps)) {
                continue;
            }
            // From close by, an arrow to somewhere far off would only be a stripe across the picture.
            let points = from.distance(mission.at) / self.camera.scale;
            if points > (650.0 * kind.scale() / self.camera.scale).max(50.0)
                && (chosen || points < self.camera.rect.width())
            {
                let strength =
                    if chosen { 0.5 } else { 0.32 } * if mission.not_before > self.scene.now { 0.6 } else { 1.0 };
                self.arrow(from, mission, self.scene.recording.colour(id).gamma_multiply(strength));
            }
        }
    }

    pub(super) fn order(&mut self) {
        let journal = &self.scene.recording.journal;
        let Some(order) = self.session.order_shown().and_then(|order| journal.event(order)) else { return };
        let What::OrderSent { to, mission, .. } = &order.what else { return };
        let Some(from) =
            journal.post_of(*to, order.minute).and_then(|(post, _)| journal.places[post.index()].at(order.minute))
        else {
            return;
        };
        let understood = journal.understood(order.id, self.scene.now);
        let meant = (
            *mission,
            if understood == Some(*mission) { "as meant, and understood" } else { "as meant" },
            theme::GREEN,
        );
        let mistaken = understood
            .filter(|understood| understood != mission)
            .map(|mistake| (mistake, "as understood", theme::MISTAKE));
        for (mission, words, colour) in [meant].into_iter().chain(mistaken) {
            let front = [1.0, -1.0].map(|way| {
                self.camera.screen(
                    mission.at + mission.facing.perp() * way * (mission.frontage.0 / 2.0).max(9.0 * self.camera.scale),
                )
            });
            self.painter.extend(Shape::dashed_line(&front, (3.0, colour), 9.0, 4.0));
            if from.point().distance(mission.at) > 30.0 * self.camera.scale {
                self.arrow(from.point(), &mission, colour.gamma_multiply(0.55));
            }
            let subject = Rect::from_center_size(self.camera.screen(mission.at), Vec2::splat(24.0));
            self.labels.add(
                self.painter,
                subject,
                Label { boxed: true, insists: true, ..Label::plain(words, theme::bold(14.0), colour) },
            );
        }
    }

    /// The mission that a player has, and the last that he has given each subordinate, from where he believes him to be.
    pub(super) fn players_orders(&self) {
        let recording = self.scene.recording;
        let pad =
            OrderPad::of(self.session, &recording.setting, &recording.cast).filter(|_| self.session.turn.is_some());
        let Some((pad, id)) = pad.and_then(|pad| pad.chief.map(|id| (pad, id))) else { return };
        let own = self.scene.officer(id).filter(|(posting, here)| {
            here.distance(posting.mission.at) > 30.0 * self.camera.scale && recording.cast[id].superior.is_some()
        });
        own.into_iter().for_each(|(posting, here)| self.arrow(here, &posting.mission, theme::GOLD.gamma_multiply(0.5)));
        let colour = pad.colour.gamma_multiply(0.55);
        for (sub, from) in
            recording.cast.branch(id).into_iter().skip(1).filter_map(|sub| Some((sub, pad.place_of(sub)?)))
        {
            let Some(order) = self.session.last_order_to(sub) else { continue };
            let step = order.stage.map_or(0, |stage| usize::from(stage.step) + usize::from(stage.state.is_over()));
            paint_steps(self.painter, &self.camera, from, order.steps.get(step..).unwrap_or_default(), colour);
        }
    }

    /// The place that has been pointed out for an order or an intervention.
    pub(super) fn pin(&self) {
        let wanted = self.session.turn.is_some() || self.session.page == Page::Intervene;
        if let Some(at) = self.session.forms.place.filter(|_| wanted).map(|place| self.camera.screen(place)) {
            self.painter.circle_stroke(at, 9.0, (2.5, theme::GOLD));
            self.painter.circle_filled(at, 2.5, theme::INK);
        }
    }

    fn arrow(&self, from: Point, mission: &Mission, colour: Color32) {
        let margin = 200.0 * self.scene.recording.setting.kind().scale();
        let breadth = if mission.task.attacks() { 8.0 } else { 4.5 };
        // He is past the nearest waypoint if he is nearer than it is to the next.
        let (via, nearest) = (&mission.via, least(0..mission.via.len(), |&index| mission.via[index].distance(from)));
        let passed = nearest.map_or(0, |index| {
            let next = via.get(index + 1).copied().unwrap_or(mission.at);
            index + usize::from(from.distance(next) < via[index].distance(next) + margin)
        });
        let ahead = via[passed..].to_vec();
        if ahead.is_empty() {
            return self.curved_arrow(from, None, mission.at, breadth, colour);
        }
        let route = [vec![from], ahead, vec![mission.at]].concat();
        symbols::arrow(self.painter, &self.camera, &arrow::edges(&route, breadth * self.camera.scale, 1.0), colour);
    }

    pub(super) fn curved_arrow(&self, from: Point, via: Option<Point>, to: Point, breadth: f32, colour: Color32) {
        let bow = via.unwrap_or(from.midpoint(to) + (to - from).perp() * 0.06);
        symbols::arrow(
            self.painter,
            &self.camera,
            &arrow::edges(&[from, bow, to], breadth * self.camera.scale, 1.0),
            colour,
        );
    }
}
