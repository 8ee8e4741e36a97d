//! The table as a view of the field: its eye, and the picture that is made for each frame.

use bevy_egui::{
    egui::{Response, Ui},
    render::EguiBevyPaintCallback,
};
use glam::Vec3;

use super::{
    eye::Eye,
    ground::Board,
    light::Light,
    marks,
    miniatures::{Stage, Wardrobe},
    models::Model,
    orbit::Orbit,
    picture::{Detail, Globals, MOST_FIRES, Picture},
    pieces::Pieces,
    relief::Relief,
    sound::Sound,
};
use crate::{
    platform::tasks::Waker,
    report::story::front::Front,
    rules::{
        Point,
        measure::{bearing, degrees_of, least, right_of},
    },
    scenario::{cast::CommandId, format::Kind},
    viewer::{
        map::{
            Canvas,
            camera::{Camera, CameraRig},
        },
        scene::TroopBody,
        session::{CameraMove, Framing, Playback, Session, Settings, Viewpoint, director},
        theme,
    },
};

/// Metres that a camp fire lights, and in which the thickest fog hides everything.
const FIRELIGHT: f32 = 34.0;
const THICKEST_FOG: f32 = 330.0;
/// Where the wind goes on land, which the rules do not say.
const BREEZE: f32 = 75.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    Card,
    Software,
    /// For a screenshot, which has every detail on any machine, and is not drawn until the board is whole.
    Still,
}

/// What the last frame held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally {
    pub figures: usize,
    pub draw_calls: usize,
}

pub struct TableView {
    relief: Relief,
    board: Board,
    wardrobe: Wardrobe,
    orbit: Orbit,
    /// In whose saddle, and which way he looks.
    saddle: Option<(CommandId, Orbit)>,
    beat: f32,
    sound: Sound,
    pub tally: Tally,
}

impl TableView {
    pub fn new(playback: &Playback, waker: &Waker) -> Self {
        let relief = Relief::of(playback.recording.setting.clone());
        let (board, wardrobe) = (Board::new(relief.clone(), waker), Wardrobe::default());
        Self {
            relief,
            board,
            wardrobe,
            orbit: Orbit::default(),
            saddle: None,
            beat: 0.0,
            sound: Sound::default(),
            tally: Tally::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.board.is_whole() && !self.orbit.is_turning()
    }

    fn battle_scale(&self, scale: f32) -> f32 {
        scale / self.relief.setting.kind().scale()
    }

    pub fn look_as(&mut self, viewpoint: Viewpoint, scale: f32) {
        self.orbit = Orbit::facing(viewpoint.bearing.unwrap_or_default());
        if let Some(tilt) = viewpoint.tilt {
            self.orbit.set_tilt(tilt, self.battle_scale(scale));
        }
    }

    /// Its bearing and its tilt.
    pub fn angles(&self, scale: f32) -> [f32; 2] {
        self.orbit.over_the_table(self.battle_scale(scale))
    }

    pub fn eye(&mut self, session: &Session, camera: Camera) -> Eye {
        let mounted = session.saddle().and_then(|post| Some((post, session.scene().officer(post)?)));
        let Some((post, (posting, at))) = mounted else {
            self.saddle = None;
            let angles = self.orbit.over_the_table(self.battle_scale(camera.scale));
            return Eye::over(&self.relief, camera.rect, camera.centre, camera.scale, angles);
        };
        self.saddle.take_if(|(other, _)| *other != post);
        // At first he looks to the nearest enemy that he knows of, or else the way that he is sent.
        let looks = || {
            let cast = &session.playback.recording.cast;
            let enemies = session.sight.known.iter().filter(|glimpse| cast[glimpse.of].side != cast[post].side);
            let nearest = least(enemies.map(|glimpse| glimpse.at.point() - at), |way| way.length());
            (post, Orbit::facing(degrees_of(nearest.unwrap_or(posting.mission.facing))))
        };
        let (glass, angles) = self.saddle.get_or_insert_with(looks).1.in_the_saddle();
        let head = match self.relief.setting.kind() {
            Kind::Naval => 24.0,
            Kind::Skirmish => 2.4,
            Kind::Battle | Kind::Campaign => 4.4 * self.relief.figure_scale(),
        };
        Eye::in_the_saddle(&self.relief, camera.rect, self.relief.on(at) + Vec3::Z * head, glass, angles)
    }

    pub fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &Session,
        rig: &mut CameraRig,
        eye: &Eye,
        pans: bool,
    ) {
        let seconds = ui.input(|input| input.stable_dt).min(0.25);
        let orbit = match &mut self.saddle {
            Some((_, orbit)) => {
                orbit.look_about(ui, response, eye);
                orbit
            }
            None => {
                self.orbit.steer(ui, response, rig, eye, pans);
                &mut self.orbit
            }
        };
        orbit.ease(seconds);
        if orbit.is_turning() {
            ui.ctx().request_repaint();
        }
        if session.playhead.playing {
            self.beat += seconds;
        }
    }

    /// Does what is the table's own, and gives back what the camera must do.
    pub fn heed(&mut self, asked: CameraMove, scale: f32) -> Option<CameraMove> {
        let scale = self.battle_scale(scale);
        match (asked, &mut self.saddle) {
            (CameraMove::Turn(by), Some((_, orbit))) => orbit.turn_his_head(by),
            (CameraMove::Pan(by), Some((_, orbit))) => orbit.turn_his_head(by * Point::new(60.0, -20.0)),
            (CameraMove::Closer(times), Some((_, orbit))) => orbit.magnify(times),
            (CameraMove::Turn(by), None) => self.orbit.turn(by, scale),
            (CameraMove::Pan(by), None) => {
                let ahead = bearing(self.orbit.heading());
                return Some(CameraMove::Pan(right_of(ahead) * by.x + ahead * by.y));
            }
            _ => return Some(asked),
        }
        None
    }

    pub fn direct(&mut self, session: &Session) -> Framing {
        let (framing, heading) = director::on_the_table(session);
        heading.into_iter().for_each(|heading| self.orbit.turn_to(heading, true));
        framing
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        eye: &Eye,
        front: &Front,
        (names, fine): (bool, Option<bool>),
        graphics: Graphics,
    ) {
        let session = canvas.session;
        let detail = if fine.unwrap_or(graphics != Graphics::Software) { Detail::FULL } else { Detail::PLAIN };
        let bodies = self.bodies(session, eye);
        let mut picture = self.picture(session, eye, &bodies, detail);
        let (marks, [east, north, half]) = marks::on_the_ground(canvas, eye, front, detail.mark_pixels);
        (picture.marks, picture.globals.marks) = (marks, [east, north, half, 1.0]);
        picture.pixels = (eye.rect.size() * canvas.painter.pixels_per_point()).round().into();
        self.tally = Tally { figures: picture.pieces.count(Model::is_a_figure), draw_calls: picture.draw_calls() };
        // With no mesh at all in a frame, bevy_egui would draw nothing.
        canvas.painter.rect_filled(eye.rect, 0.0, theme::MARGIN);
        if graphics != Graphics::Still || self.board.is_whole() {
            canvas.painter.add(EguiBevyPaintCallback::new_paint_callback(eye.rect, picture));
        }
        if names {
            marks::title(canvas, eye);
        }
        canvas.over_the_table(&bodies, names);
    }

    pub(super) fn bodies(&self, session: &Session, eye: &Eye) -> Vec<TroopBody> {
        if self.relief.setting.kind().on_land() { session.scene().bodies(eye.scale_at_the_focus()) } else { Vec::new() }
    }

    pub(super) fn picture(&mut self, session: &Session, eye: &Eye, bodies: &[TroopBody], detail: Detail) -> Picture {
        let (scene, light) = (session.scene(), Light::of(session));
        self.board.update(eye, detail.reach, session.broken_bridges());
        self.wardrobe.fit(scene.recording);
        let mut stage = Stage {
            session,
            scene,
            eye,
            board: &self.board,
            wardrobe: &self.wardrobe,
            beat: self.beat,
            reach: detail.reach,
            darkness: light.darkness,
            size: self.relief.figure_scale(),
            blows: (-session.playback.wind(scene.now)).normalize_or(bearing(BREEZE)),
            columns: Vec::new(),
            pieces: Pieces::default(),
            puffs: Vec::new(),
            fires: Vec::new(),
        };
        stage.set_out(bodies);
        let Stage { pieces, mut puffs, fires, .. } = stage;
        let nearer = |at: [f32; 3]| -Vec3::from(at).distance_squared(eye.at);
        puffs.sort_unstable_by(|a, b| nearer(a.at).total_cmp(&nearer(b.at)));
        let globals = self.globals(eye, &light, fires, detail);
        Picture {
            detail,
            pixels: eye.rect.size().into(),
            globals,
            patches: self.board.patches.clone(),
            scenery: self.board.scenery.clone(),
            pieces,
            puffs,
            marks: Vec::new(),
        }
    }

    fn globals(&self, eye: &Eye, light: &Light, mut fires: Vec<Vec3>, detail: Detail) -> Globals {
        let between = eye.focus.lerp(eye.at, 0.25);
        fires.sort_by(|a, b| a.distance_squared(between).total_cmp(&b.distance_squared(between)));
        fires.truncate((MOST_FIRES as f32 * detail.reach) as usize);
        let ((sun_view, pixel), opening, kind) =
            (light.shadows(eye, detail.shadow_pixels), eye.opening(), self.relief.setting.kind());
        // From above, the watcher must still see what the generals cannot.
        let in_fog = (THICKEST_FOG * kind.scale()).max(if self.saddle.is_some() { 0.0 } else { eye.distance * 1.7 });
        let clear = eye.furthest() * 0.42 * (1.0 - 0.55 * light.overcast);
        let (haze, size) = (clear * (in_fog / clear).powf(light.fog), self.relief.setting.scenario.map.size);
        let fire = |index: usize| fires.get(index).map_or([0.0; 4], |fire| (*fire - eye.at).extend(FIRELIGHT).into());
        Globals {
            view: eye.matrix().to_cols_array(),
            sun_view: sun_view.to_cols_array(),
            eye: eye.at.extend(self.beat).into(),
            right: eye.right.extend(opening.x).into(),
            up: eye.up.extend(opening.y).into(),
            ahead: eye.ahead.extend(fires.len() as f32).into(),
            sun: light.sun.extend(pixel).into(),
            sunlight: light.sunlight.extend(light.darkness).into(),
            ambient: light.ambient.extend(light.overcast).into(),
            horizon: light.horizon.extend(haze).into(),
            zenith: light.zenith.extend(if self.saddle.is_some() { 0.0 } else { eye.distance * 0.6 }).into(),
            marks: [0.0, 0.0, 1.0, 0.0],
            board: [size.x, size.y, self.relief.figure_scale() / 3.0, f32::from(u8::from(detail == Detail::FULL))],
            fires: std::array::from_fn(fire),
        }
    }

    /// With no eye it is the map that is shown, which is silent.
    pub fn play_sounds(&mut self, session: &Session, eye: Option<&Eye>, settings: &Settings) {
        match eye.filter(|_| session.playhead.playing && !settings.mute) {
            Some(eye) => self.sound.play(&session.scene(), eye, settings.volume),
            None => self.hush(),
        }
    }

    pub fn hush(&mut self) {
        self.sound.hush();
    }
}
