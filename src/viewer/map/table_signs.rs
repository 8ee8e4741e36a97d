//! The map's signs that the table shows too: those that lie on its ground, and those that are written over it.

use bevy_egui::egui::{Rect, Shape, Vec2, vec2};

use super::{canvas::Canvas, figures::caption, labels::Label, symbols::TroopBlock};
use crate::{
    journal::frame::Detail,
    report::story::front::Front,
    rules::{Point, troops::Formation},
    scenario::format::Kind,
    terrain::map::Settlement,
    viewer::{scene::TroopBody, session::Selection, theme},
};

/// Metres of a battle to a point, within which a model is large enough to need no sign.
const MODELLED: f32 = 1.3;

impl Canvas<'_> {
    pub(super) fn is_modelled(&self, at: Point) -> bool {
        self.camera.lens.is_some() && self.camera.scale_at(at) < MODELLED * self.scene.recording.setting.kind().scale()
    }

    /// Drawn flat, to be laid on the relief.
    pub fn on_the_ground(&mut self, front: &Front) {
        self.muster();
        self.country();
        self.front(front);
        self.roads();
        self.arrows();
        self.strongholds();
        self.episode_arrows();
        self.other_line();
    }

    /// What the sea shows, however close the eye is.
    pub fn on_the_water(&self) {
        if self.scene.recording.setting.kind() == Kind::Naval {
            self.wakes();
        }
    }

    /// With no names it only finds what can be clicked, and shows what has been asked for.
    pub fn over_the_table(&mut self, bodies: &[TroopBody], names: bool) {
        self.labels.tagged = true;
        self.rain();
        let blocks = self.troops_on_the_table(bodies);
        self.pieces_on_the_table(names);
        if self.session.saddle().is_none() {
            self.order();
            self.sketch();
            self.players_orders();
            self.pin();
        }
        if names {
            self.muster();
            self.objective_rings();
            self.battle_signs();
            self.draw_counters();
            self.flags(bodies);
            let objectives = self.objectives();
            self.riders();
            self.battles();
            self.towns(&objectives);
            self.ghosts_on_the_table();
            self.name_troops(bodies, &blocks);
            for size in [Settlement::Village, Settlement::Hamlet, Settlement::Farm] {
                self.settlements(size, &objectives);
            }
        }
        self.labels.draw(self.painter);
    }

    fn troops_on_the_table(&mut self, bodies: &[TroopBody]) -> Vec<(usize, TroopBlock)> {
        let mut blocks = Vec::new();
        for (index, body) in bodies.iter().enumerate().filter(|(_, body)| self.scene.shows(body.command)) {
            let Some(over) = self.camera.over(body.at) else { continue };
            let (foot, reach) = (self.camera.screen(body.at), body.width / 2.0 / self.camera.scale_at(body.at));
            let tall = foot.distance(over);
            self.targets.extend(
                self.selects(body).map(|selection| (foot.lerp(over, 0.25), reach.max(tall).max(7.0), selection)),
            );
            if !body.merged && matches!(self.session.selection, Some(Selection::Unit(id, _)) if id == body.unit) {
                let depth = if body.formation == Formation::March { body.width } else { body.depth };
                let half = Point::new(body.width, depth) * 0.6 + 6.0;
                let ring =
                    (0..40u8).map(|step| Point::from_angle(f32::from(step) * std::f32::consts::TAU / 40.0) * half);
                let ring =
                    ring.map(|off| self.camera.screen(body.at + body.facing * off.y + body.facing.perp() * off.x));
                self.painter.add(Shape::closed_line(ring.collect(), (2.5, theme::GOLD)));
            }
            blocks.push((index, TroopBlock::new(over, vec2(0.0, -1.0), 14.0, 14.0)));
        }
        blocks
    }

    fn pieces_on_the_table(&mut self, names: bool) {
        let mut named = Vec::new();
        for piece in self.scene.pieces().into_iter().filter(|piece| piece.state.detail.is_some()) {
            let Some(over) = self.camera.over(piece.at) else { continue };
            let foot = self.camera.screen(piece.at);
            let place = Rect::from_center_size(over, Vec2::splat(6.0));
            self.add_unit_target(piece.id, foot.lerp(over, 0.35), foot.distance(over) * 0.4);
            match piece.state.detail {
                Some(Detail::Figure { act, .. }) if names => {
                    let label = caption(act)
                        .map(|words| Label { boxed: true, ..Label::plain(words, theme::italic(12.5), theme::INK) });
                    label.into_iter().for_each(|label| _ = self.labels.add(self.painter, place, label));
                }
                Some(Detail::Ship { .. }) if names && self.camera.scale_at(piece.at) < 2.0 => {
                    named.push((piece.id, place))
                }
                _ => {}
            }
        }
        self.name_pieces(&named);
    }

    /// The models are pale. Only their names are written here.
    fn ghosts_on_the_table(&mut self) {
        let ghosts = self.scene.sight.ghosts().filter(|_| self.session.saddle().is_none());
        let placed = ghosts.filter_map(|glimpse| {
            Some((*glimpse, Rect::from_center_size(self.camera.over(glimpse.at.point())?, Vec2::splat(12.0))))
        });
        self.name_ghosts(&placed.collect::<Vec<_>>());
    }
}
