//! The staff map as a view of the field: its ground, and the order that all else is drawn in.

use bevy_egui::egui::{Painter, Rect, TextureHandle, TextureId};

use super::{camera::CameraRig, canvas::Canvas, ground::GroundImage, overlays, symbols};
use crate::{platform::tasks::Waker, report::story::front::Front, scenario::format::Kind, viewer::session::Playback};

pub struct MapView {
    ground: GroundImage,
    puff: Option<TextureHandle>,
}

impl Canvas<'_> {
    /// What is drawn later lies on top; what is named sooner finds room.
    fn draw(&mut self, front: &Front) {
        let kind = self.scene.recording.setting.kind();
        self.muster();
        let mut bodies = if kind.on_land() { self.scene.bodies(self.camera.scale) } else { Vec::new() };
        bodies.retain(|body| !self.is_under_a_counter(body));
        self.veil();
        self.light();
        self.country();
        self.front(front);
        if kind.on_land() {
            self.fallen();
        }
        let goals = self.roads();
        self.arrows();
        self.strongholds();
        self.campfires(&bodies);
        let blocks = self.troops(&bodies);
        let pieces = match kind {
            Kind::Skirmish => self.figures(),
            Kind::Naval => self.ships(),
            _ => Vec::new(),
        };
        self.episode_arrows();
        let ghosts = self.ghosts();
        self.other_line();
        self.convoys();
        self.fog();
        self.rain();
        self.order();
        self.sketch();
        self.players_orders();
        self.pin();
        self.objective_rings();
        self.battle_signs();
        self.draw_counters();
        self.flags(&bodies);
        let mut objectives = self.objectives();
        self.riders();
        self.battles();
        self.destinations(&goals, &mut objectives);
        self.towns(&objectives);
        self.name_ghosts(&ghosts);
        self.name_troops(&bodies, &blocks);
        self.name_pieces(&pieces);
        self.lesser_places(&objectives);
        self.labels.draw(self.painter);
    }
}

impl MapView {
    pub fn new(playback: &Playback, waker: Waker) -> Self {
        Self { ground: GroundImage::new(playback.recording.setting.clone(), waker), puff: None }
    }

    pub fn is_sharp(&self) -> bool {
        self.ground.is_sharp()
    }

    pub fn minimap(&mut self, painter: &Painter) -> Option<TextureId> {
        self.ground.minimap(painter.ctx())
    }

    pub fn draw(&mut self, canvas: &mut Canvas, rig: &CameraRig, front: &Front, legend: bool) {
        let (painter, camera, setting) = (canvas.painter, rig.camera(), &canvas.scene.recording.setting);
        self.ground.draw(painter, &camera, &rig.goal, setting.scenario.map.size);
        let load = || painter.ctx().load_texture("puff", symbols::puff(), Default::default());
        canvas.puff = self.puff.get_or_insert_with(load).id();
        let legend: Option<Rect> = legend.then(|| canvas.legend_place());
        legend.into_iter().chain([overlays::scale_place(camera.rect)]).for_each(|taken| canvas.labels.cover(taken));
        let key = canvas.key_place().filter(|_| legend.is_none());
        key.into_iter().for_each(|taken| canvas.labels.cover(taken));
        canvas.draw(front);
        key.into_iter().for_each(|place| canvas.key(place));
        overlays::scale_bar(painter, &camera);
        legend.into_iter().for_each(|place| canvas.legend(place));
    }
}
