//! The names of towns, rivers, woods and hills.

use bevy_egui::egui::{Rect, vec2};

use super::{canvas::Canvas, labels::Label};
use crate::{
    chart,
    rules::Point,
    terrain::map::{Settlement, middle, smoothed},
    viewer::theme,
};

impl Canvas<'_> {
    fn place_name(&mut self, at: Point, radius: f32, label: Label) {
        if let Some(at) = self.camera.over(at).filter(|_| !label.words.is_empty()) {
            self.labels.add(self.painter, Rect::from_center_size(at, vec2(radius, radius) * 2.0), label);
        }
    }

    pub(super) fn settlements(&mut self, size: Settlement, named: &[String]) {
        let (scale, rank) = (self.camera.scale, size as usize);
        let font = [
            theme::italic(14.0),
            theme::regular(14.0),
            theme::regular(if scale > 40.0 { 14.0 } else { 16.0 }),
            theme::bold(if scale > 40.0 { 15.0 } else { 17.0 }),
        ][rank]
            .clone();
        let radius = (size.radius() * 0.85 / scale)
            .max(if scale > 40.0 { 2.0 + 1.5 * rank as f32 } else { 4.0 + 2.5 * rank as f32 })
            .min(90.0);
        let camera = self.camera;
        // In perspective the far ones crowd together.
        let seen_at = |at| camera.scale_at(at) * if camera.lens.is_some() { 4.0 } else { 1.0 };
        for village in self.scene.recording.setting.scenario.map.villages.iter().filter(|village| {
            village.size == size && chart::shows(size, seen_at(village.at)) && !named.contains(&village.name)
        }) {
            // In a campaign the villages must not outshout the armies.
            let (colour, room) =
                if scale > 60.0 && size < Settlement::Town { (theme::FADED, 13.0) } else { (theme::INK, 0.0) };
            self.place_name(
                village.at,
                if camera.lens.is_some() { radius.min(14.0) } else { radius },
                Label { room, ..Label::plain(&village.name, font.clone(), colour) },
            );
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
            self.place_name(at, 4.0, Label::plain(&name, theme::italic(15.0), theme::ROAD_EDGE));
        }
        for tract in [&map.coasts, &map.shoals, &map.lakes, &map.marshes].into_iter().flatten() {
            self.place_name(
                middle(&tract.outline),
                0.0,
                Label::plain(&tract.name, theme::italic(15.0), theme::RIVER_NAME),
            );
        }
        for wood in &map.woods {
            self.place_name(middle(&wood.outline), 0.0, Label::plain(&wood.name, theme::italic(15.0), theme::GREEN));
        }
        for (name, at) in map.banks() {
            self.place_name(at, 14.0, Label::plain(name, theme::italic(15.0), theme::ROAD_EDGE));
        }
        for hill in &map.hills {
            self.place_name(middle(&hill.along), 14.0, Label::plain(&hill.name, theme::italic(15.0), theme::ROAD_EDGE));
        }
    }
}
