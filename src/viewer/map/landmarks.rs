//! What a campaign adds to the map: fortresses, depots, convoys and battlefields.

use bevy_egui::egui::{Rect, Vec2, vec2};

use super::{canvas::Canvas, labels::Label, symbols};
use crate::{
    journal::{What, event::TownFate},
    report::words::capital,
    rules::Point,
    scenario::cast::SideId,
    viewer::theme,
};

impl Canvas<'_> {
    fn holder(&self, place: Point, first: SideId) -> SideId {
        let mut here = self.session.landmarks().filter(|event| event.at.distance(place) < 500.0);
        here.find_map(
            |event| if let What::Town { side, fortune: TownFate::Taken } = event.what { Some(side) } else { None },
        )
        .unwrap_or(first)
    }

    pub(super) fn strongholds(&mut self) {
        let setting = &self.scene.recording.setting;
        for (id, side) in
            SideId::BOTH.into_iter().zip(&setting.scenario.sides).filter(|_| setting.scenario.is_campaign())
        {
            let radius = (420.0 / self.camera.scale).max(11.0);
            for at in side
                .officers
                .iter()
                .filter_map(|officer| officer.governs.as_ref())
                .map(|fortress| setting.locate(&fortress.place))
            {
                symbols::fortress(
                    self.painter,
                    self.camera.screen(at),
                    radius,
                    self.scene.recording.colour(self.holder(at, id)),
                );
            }
            for at in side.depots.iter().chain([&side.base]).map(|place| setting.locate(place)) {
                let beside = self.camera.screen(at) + vec2(1.2, -0.9) * radius;
                symbols::depot(self.painter, beside, self.scene.recording.colour(self.holder(at, id)));
                self.labels.keep_clear(Rect::from_center_size(beside, Vec2::splat(10.0)));
            }
        }
    }

    pub(super) fn convoys(&self) {
        let convoys = self.scene.recording.journal.convoys.at(self.scene.now).into_iter().flatten();
        for &(side, at) in convoys
            .filter(|(side, _)| self.followed.is_none() && (self.scene.sight.privy_to(*side) || self.scene.truth))
        {
            symbols::waggon(
                self.painter,
                self.camera.screen(at.point()),
                self.scene.recording.colour(side).gamma_multiply(0.8),
            );
        }
    }

    /// Gold while it is being fought, and then in the winner's colour.
    pub(super) fn battles(&mut self) {
        let (narrator, mut over) = (self.session.playback.narrator(), Vec::new());
        let broken = self.session.broken_bridges().into_iter().filter_map(|at| self.camera.over(at));
        broken.for_each(|at| symbols::blown(self.painter, at));
        for event in self.session.landmarks().filter(|_| self.camera.scale > 25.0) {
            let at = self.camera.screen(event.at) - vec2(0.0, 20.0);
            let place = Rect::from_center_size(at, Vec2::splat(20.0));
            match &event.what {
                What::BattleOver(battle) => {
                    over.extend(event.cause);
                    symbols::swords(
                        self.painter,
                        at,
                        if battle.pitched { 8.0 } else { 5.0 },
                        battle.winner.map_or(theme::INK, |side| self.scene.recording.colour(side)),
                    );
                    if battle.pitched {
                        self.labels.keep_clear(place);
                        let name = narrator.battle_name(battle, event.at);
                        let words =
                            format!("{}, {}", capital(name.trim_start_matches("the ")), narrator.date(event.minute));
                        self.labels.add(self.painter, place, Label::plain(&words, theme::italic(14.0), theme::INK));
                    }
                }
                What::BattleJoined if !over.contains(&event.id) => {
                    symbols::swords(self.painter, at, 9.0, theme::GOLD);
                    self.labels.keep_clear(place);
                }
                _ => {}
            }
        }
    }
}
