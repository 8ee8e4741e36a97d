//! What a campaign adds to the map: fortresses, depots, convoys and battlefields.

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::{canvas::Canvas, labels::Label, symbols};
use crate::{
    journal::{Event, What, event::TownFate},
    report::words::capital,
    rules::Point,
    scenario::cast::SideId,
    viewer::{session::Layer, theme},
};

impl<'a> Canvas<'a> {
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
            .filter(|(side, _)| self.followed.is_none() && self.session.is_privy_to(*side) && self.shows(Layer::Supply))
        {
            symbols::waggon(
                self.painter,
                self.camera.screen(at.point()),
                self.scene.recording.colour(side).gamma_multiply(0.8),
            );
        }
    }

    /// Where each is drawn and how large: gold while it is being fought, and then in the winner's colour.
    fn battlefields(&self) -> Vec<(&'a Event, Pos2, f32, Color32)> {
        let under_way: Vec<_> = self.session.battles_under_way().collect();
        let sign = |event: &'a Event| {
            let (size, colour) = match &event.what {
                What::BattleOver(battle) => {
                    let colour = battle.winner.map_or(theme::INK, |side| self.scene.recording.colour(side));
                    (if battle.pitched { 8.0 } else { 4.0 }, colour)
                }
                What::BattleJoined if under_way.contains(&event) => (11.0, theme::GOLD),
                _ => return None,
            };
            Some((event, self.camera.over(event.at)?, size, colour))
        };
        self.session
            .landmarks()
            .filter(|_| self.camera.scale > 25.0 && self.shows(Layer::Battles))
            .filter_map(sign)
            .collect()
    }

    pub(super) fn battle_signs(&self) {
        let broken = self.session.broken_bridges().into_iter().filter_map(|at| self.camera.over(at));
        broken.for_each(|at| symbols::blown(self.painter, at));
        self.battlefields()
            .into_iter()
            .for_each(|(_, at, size, colour)| symbols::swords(self.painter, at, size, colour));
        for siege in self.session.sieges().into_iter().filter(|_| self.shows(Layer::Battles)) {
            let (radius, colour) =
                ((900.0 / self.camera.scale).max(18.0), self.scene.recording.colour(siege.besiegers));
            self.camera.over(siege.at).into_iter().for_each(|at| symbols::siege(self.painter, at, radius, colour));
        }
    }

    pub(super) fn battles(&mut self) {
        let narrator = self.session.playback.narrator();
        for (event, at, size, colour) in self.battlefields() {
            let words = match &event.what {
                What::BattleOver(battle) if battle.pitched => {
                    let joined = self.scene.recording.journal.causes(event.cause).next().unwrap_or(event);
                    let name = narrator.battle_name(battle, event.at);
                    format!("{}, {}", capital(name.trim_start_matches("the ")), narrator.date(joined.minute))
                }
                What::BattleJoined => format!("Fighting at {}", narrator.landmark(event.at)),
                _ => continue,
            };
            let place = Rect::from_center_size(at, Vec2::splat(2.0 * size + 4.0));
            self.labels.keep_clear(place);
            let label = Label::plain(&words, theme::bold(13.5), theme::INK);
            self.labels.add(self.painter, place, Label { insists: true, boxed: colour == theme::GOLD, ..label });
        }
    }
}
