//! What the story draws on the map: the front, the ground won, the arrows of its episodes and the objectives.

use bevy_egui::egui::{Color32, Rect, Shape, Vec2};

use super::{canvas::Canvas, labels::Label, symbols};
use crate::{
    chart::{Framing, arrow},
    report::story::{Episode, Kind, front::Front},
    rules::{Minutes, Point},
    viewer::{session::Session, theme},
};

/// The front at a moment. It is too much work for every frame.
#[derive(Default)]
pub struct FrontAt(Option<(Minutes, Framing)>, Front);

impl FrontAt {
    /// In a battle it is of the whole field, so that moving the camera costs nothing.
    pub fn update(&mut self, session: &Session, view: Framing) -> &Front {
        let setting = &session.playback.recording.setting;
        let (map, now) = (setting.scenario.map.size, session.now());
        let field = Framing { centre: map / 2.0, extent: map };
        let wanted = (now, if Front::shows(field) { field } else { view });
        if self.0.replace(wanted) != Some(wanted) {
            self.1 = Front::of(session.playback.reader(), wanted.1, now);
        }
        &self.1
    }
}

impl<'a> Canvas<'a> {
    pub(super) fn sees_all(&self) -> bool {
        self.scene.sight.side.is_none() || self.scene.truth
    }

    pub(super) fn front(&self, front: &Front) {
        let stroke =
            |ends: &[Point; 2], pen: (f32, Color32)| Shape::line_segment(ends.map(|end| self.camera.screen(end)), pen);
        if self.sees_all() {
            self.painter.extend(
                front
                    .won
                    .iter()
                    .map(|(side, ends)| stroke(ends, (2.2, self.scene.recording.colour(*side).gamma_multiply(0.36)))),
            );
            self.painter.extend(front.line.iter().map(|ends| stroke(ends, (3.0, theme::FRONT.gamma_multiply(0.65)))));
        }
    }

    /// Those that these eyes may see, unless the user is looking at an order or following one man.
    pub(super) fn episodes(&self) -> impl Iterator<Item = &'a Episode> + use<'a> {
        let session = self.session;
        let wanted = session.order_shown().is_none() && session.option_pointed_at.is_none() && self.followed.is_none();
        let episodes = session.playback.story.on_the_map(session.playback.reader(), self.scene.now);
        // A campaign's marches are drawn corps by corps.
        episodes.filter(move |episode| wanted && episode.kind != Kind::Manoeuvre && session.is_privy_to(episode.side))
    }

    /// An attack that has failed is barred in the defender's colour.
    pub(super) fn episode_arrows(&self) {
        let (recording, now) = (self.scene.recording, self.scene.now);
        for episode in self.episodes() {
            for each in episode.arrows.iter().filter(|each| each.from <= now) {
                let (edges, checked) =
                    (each.edges(recording, self.camera.scale, now, episode), episode.is_checked(now));
                symbols::arrow(
                    self.painter,
                    &self.camera,
                    &edges,
                    recording.colour(each.command).gamma_multiply(if episode.is_pale(now) { 0.25 } else { 0.8 }),
                );
                if let Some((bar, defender)) = arrow::bar(&edges).zip(episode.against).filter(|_| checked) {
                    self.painter
                        .line_segment(bar.map(|end| self.camera.screen(end)), (5.0, recording.colour(defender)));
                }
            }
        }
        for &(army, stroke) in self
            .session
            .shot()
            .iter()
            .filter(|_| self.session.option_pointed_at.is_none())
            .flat_map(|shot| &shot.sketch)
        {
            self.stroke(army, stroke);
        }
    }

    pub(super) fn objective_rings(&self) {
        let places = self.session.playback.reader().objectives().filter_map(|at| self.camera.over(at));
        self.painter.extend(places.map(|at| Shape::circle_stroke(at, 9.0, (2.5, theme::GOLD))));
    }

    /// They are named before other places. It gives the names, so that they are not written twice.
    pub(super) fn objectives(&mut self) -> Vec<String> {
        let named = self.session.playback.reader().named_objectives();
        for (name, at) in &named {
            let Some(at) = self.camera.over(*at) else { continue };
            let label = Label { insists: true, ..Label::plain(name, theme::bold(17.0), theme::INK) };
            self.labels.add(self.painter, Rect::from_center_size(at, Vec2::splat(20.0)), label);
        }
        named.into_iter().map(|(name, _)| name).collect()
    }
}
