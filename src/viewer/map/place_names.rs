//! The names of towns, rivers, woods and hills.

use bevy_egui::egui::{Color32, Rect, vec2};

use super::{canvas::Canvas, labels::Label};
use crate::{
    chart,
    rules::Point,
    terrain::map::{Settlement, middle, smoothed},
    viewer::theme,
};

/// Metres to a point, beyond which a battle is seen whole.
const WHOLE_FIELD: f32 = 6.0;

impl Canvas<'_> {
    /// The colour of a lesser name, and the room that it wants. From afar it is written only where there is plenty.
    fn recessive(&self, colour: Color32) -> (Color32, f32) {
        if self.camera.scale > WHOLE_FIELD * self.scene.recording.setting.kind().scale()
            && self.scene.recording.setting.kind().on_land()
        {
            (colour.lerp_to_gamma(theme::FADED, 0.7), 16.0)
        } else {
            (colour, 0.0)
        }
    }

    fn lesser_name(&mut self, at: Point, radius: f32, name: &str, colour: Color32) {
        let (colour, room) = self.recessive(colour);
        self.place_name(at, radius, Label { room, ..Label::plain(name, theme::italic(15.0), colour) });
    }

    fn place_name(&mut self, at: Point, radius: f32, label: Label) {
        if let Some(at) = self.camera.over(at).filter(|_| !label.words.is_empty()) {
            self.labels.add(self.painter, Rect::from_center_size(at, vec2(radius, radius) * 2.0), label);
        }
    }

    pub(super) fn settlements(&mut self, size: Settlement, named: &[String]) {
        let (scale, rank) = (self.camera.scale, size as usize);
        let is_far = self.is_far();
        let font = match size {
            Settlement::Farm => theme::italic(13.5),
            Settlement::Town if is_far => theme::regular(14.5),
            Settlement::Town => theme::bold(if scale > 40.0 { 15.0 } else { 17.0 }),
            _ if is_far => theme::italic(13.0),
            Settlement::Village if scale < WHOLE_FIELD => theme::regular(16.0),
            _ => theme::regular(14.0),
        };
        let radius = (size.radius() * 0.85 / scale)
            .max(if scale > 40.0 { 2.0 + 1.5 * rank as f32 } else { 4.0 + 2.5 * rank as f32 })
            .min(90.0);
        let camera = self.camera;
        // In perspective the far ones crowd together.
        let seen_at = |at| camera.scale_at(at) * if camera.lens.is_some() { 4.0 } else { 1.0 };
        for village in self.scene.recording.setting.scenario.map.villages.iter().filter(|village| {
            village.size == size && chart::shows(size, seen_at(village.at)) && !named.contains(&village.name)
        }) {
            // The lesser places must not outshout the armies.
            let insists = self.episodes().any(|episode| episode.is_an_attack() && episode.at == village.at);
            let (colour, room) = match size {
                _ if insists => (theme::INK, 0.0),
                Settlement::Town => (theme::INK, 0.0),
                _ if is_far => (theme::FADED, 30.0),
                Settlement::Village => (theme::INK, 0.0),
                _ => self.recessive(theme::INK),
            };
            self.place_name(
                village.at,
                if camera.lens.is_some() { radius.min(14.0) } else { radius },
                Label { room, insists, ..Label::plain(&village.name, font.clone(), colour) },
            );
        }
    }

    /// The places that the armies' intentions speak of, and then the `goals` of the marches, are named before any other,
    /// however small they are.
    pub(super) fn destinations(&mut self, goals: &[Point], named: &mut Vec<String>) {
        let (session, now, scenario) = (self.session, self.scene.now, &self.scene.recording.setting.scenario);
        if !self.is_far() {
            return;
        }
        let reader = session.playback.reader();
        let armies = reader.armies().filter(|&army| session.is_privy_to(reader.cast[army].side));
        let aims: Vec<_> = armies.filter_map(|army| reader.purpose(army, now)).collect();
        let is_spoken_of = |name: &str| {
            let mut after = aims.iter().filter_map(|purpose| Some(purpose.aim.split_once(name)?.1));
            after.any(|rest| rest.chars().next().is_none_or(|next| " ,:".contains(next)))
        };
        let villages = || scenario.map.villages.iter().filter(|village| !village.name.is_empty());
        let intended = villages().filter(|village| is_spoken_of(&village.name)).map(|village| (village, 14.5));
        let bound_for = goals.iter().filter_map(|&goal| {
            let name = reader.narrator.landmark(goal);
            Some((villages().find(|village| village.name == name)?, 13.0))
        });
        for (village, size) in intended.chain(bound_for) {
            let name = village.name.clone();
            if !named.contains(&name) {
                self.place_name(
                    village.at,
                    5.0,
                    Label { insists: true, ..Label::plain(&name, theme::bold(size), theme::INK) },
                );
                named.push(name);
            }
        }
    }

    pub(super) fn towns(&mut self, named: &[String]) {
        self.settlements(Settlement::Town, named);
    }

    pub(super) fn lesser_places(&mut self, named: &[String]) {
        let (map, camera) = (&self.scene.recording.setting.scenario.map, self.camera);
        for river in map.rivers.iter().filter(|river| !river.stream || camera.scale < 60.0) {
            let course = smoothed(&river.through, false, (40.0 * camera.scale).max(200.0));
            let in_view: Vec<_> =
                course.into_iter().filter(|at| camera.rect.shrink(50.0).contains(camera.screen(*at))).collect();
            let name = || Label::plain(&river.name, theme::italic(15.0), theme::RIVER_NAME);
            let mut places =
                in_view.iter().skip(in_view.len() / 2).filter(|_| !river.name.is_empty() && in_view.len() > 1);
            places.any(|&at| {
                self.labels
                    .add(self.painter, Rect::from_center_size(camera.screen(at), vec2(8.0, 8.0)), name())
                    .is_some()
            });
        }
        if self.is_far() {
            return self.settlements(Settlement::Village, named);
        }
        [Settlement::Village, Settlement::Hamlet, Settlement::Farm]
            .into_iter()
            .for_each(|size| self.settlements(size, named));
        for (name, at) in map
            .marks
            .iter()
            .map(|mark| (&mark.name, mark.at))
            .chain(map.buildings.iter().map(|building| (&building.name, middle(&building.outline))))
            .filter(|(name, _)| !named.contains(name))
        {
            let name = crate::report::words::capital(name.trim_start_matches("the "));
            self.lesser_name(at, 4.0, &name, theme::ROAD_EDGE);
        }
        for tract in [&map.coasts, &map.shoals, &map.lakes, &map.marshes].into_iter().flatten() {
            self.place_name(
                middle(&tract.outline),
                0.0,
                Label::plain(&tract.name, theme::italic(15.0), theme::RIVER_NAME),
            );
        }
        for wood in &map.woods {
            self.lesser_name(middle(&wood.outline), 0.0, &wood.name, theme::GREEN);
        }
        for (name, at) in map.banks() {
            self.lesser_name(at, 14.0, name, theme::ROAD_EDGE);
        }
        for hill in &map.hills {
            self.lesser_name(middle(&hill.along), 14.0, &hill.name, theme::ROAD_EDGE);
        }
    }
}
