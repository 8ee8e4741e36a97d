//! Which part of the map is in the window, and how it gets from one part to another.

use bevy_egui::egui::{Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::{
    rules::Point,
    viewer::session::{CameraMove, Framing},
};

/// Metres to a point of the screen: at the closest, for a good view of a battle, and of a fight on the table.
const CLOSEST: f32 = 0.35;
const A_BATTLE: f32 = 9.0;
const A_FIGHT: f32 = 0.6;
const CLOSER_ON_THE_TABLE: f32 = 7.0;
/// Seconds that a move takes, and that the director holds a framing at the least.
const GLIDE: f64 = 0.8;
const HOLD: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub centre: Point,
    /// Metres to a point of the screen.
    pub scale: f32,
    pub rect: Rect,
}

/// A direction on the ground, as it lies on the screen.
pub fn on_screen(way: Point) -> Vec2 {
    vec2(way.x, -way.y)
}

impl Camera {
    pub fn framing(framing: Framing, rect: Rect) -> Self {
        Self {
            centre: framing.centre,
            scale: (framing.extent.x / rect.width()).max(framing.extent.y / rect.height()),
            rect,
        }
    }

    pub fn screen(&self, point: Point) -> Pos2 {
        self.rect.center() + on_screen(point - self.centre) / self.scale
    }

    pub fn ground(&self, place: Pos2) -> Point {
        let from_centre = (place - self.rect.center()) * self.scale;
        self.centre + Point::new(from_centre.x, -from_centre.y)
    }

    /// Whether a point is within so much of the way from the middle to the edge.
    fn holds(&self, point: Point, share: f32) -> bool {
        self.rect.scale_from_center(share).contains(self.screen(point))
    }

    fn kept_on(self, Bounds { map, roams }: Bounds) -> Self {
        let points = Point::new(self.rect.width(), self.rect.height());
        let closest = CLOSEST.min(map.max_element() / 8000.0) / if roams { CLOSER_ON_THE_TABLE } else { 1.0 };
        let scale = self.scale.min((map / points).max_element() * 1.05).max(closest);
        let half = if roams { Point::ZERO } else { (points * scale).min(map) / 2.0 };
        Self { centre: self.centre.clamp(half, map - half), scale, ..self }
    }
}

/// A map fills its frame. Over the table the camera roams to the edge, and comes down among the figures.
#[derive(Clone, Copy)]
struct Bounds {
    map: Point,
    roams: bool,
}

/// The camera on its way to where it is wanted. The user's own hand moves it at once.
pub struct CameraRig {
    pub goal: Camera,
    from: Camera,
    set_out: f64,
    /// The window's clock, in seconds.
    time: f64,
    bounds: Bounds,
}

impl CameraRig {
    pub fn new(camera: Camera, map: Point) -> Self {
        let bounds = Bounds { map, roams: false };
        Self { goal: camera.kept_on(bounds), from: camera, set_out: -HOLD, time: 0.0, bounds }
    }

    /// Keeps it up with the window's clock and size, and with which view it serves.
    pub fn fit(&mut self, ui: &Ui, rect: Rect, roams: bool) {
        if self.bounds.roams && !roams {
            // What is a fine view of figures is only a block or two of the map.
            self.goal.scale = self.goal.scale.max(self.allowed(0.0) * CLOSER_ON_THE_TABLE * CLOSER_ON_THE_TABLE);
        }
        (self.time, self.bounds.roams) = (ui.input(|input| input.time), roams);
        self.goal = Camera { rect, ..self.goal }.kept_on(self.bounds);
    }

    /// The nearest scale that it may take.
    pub fn allowed(&self, scale: f32) -> f32 {
        Camera { scale, ..self.goal }.kept_on(self.bounds).scale
    }

    /// What the wheel or a pinch zooms about. Fingers that have rested a moment no longer count as a pointer.
    pub fn aim(ui: &Ui, response: &Response) -> Option<Pos2> {
        let fingers = ui.input(|input| input.multi_touch()).map(|fingers| fingers.center_pos);
        fingers.filter(|&at| response.rect.contains(at)).or(response.hover_pos())
    }

    /// Times closer that the wheel or a pinch asks for.
    pub fn wheel(ui: &Ui) -> f32 {
        ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 220.0).exp())
    }

    pub fn is_gliding(&self) -> bool {
        self.time < self.set_out + GLIDE
    }

    pub fn camera(&self) -> Camera {
        if !self.is_gliding() {
            return self.goal;
        }
        let share = ((self.time - self.set_out) / GLIDE) as f32;
        let (eased, (from, goal)) = (share * share * (3.0 - 2.0 * share), (self.from, self.goal));
        let scale = from.scale * (goal.scale / from.scale).powf(eased);
        // Most of the ground is covered while the camera is high, so that the far end stays in view.
        let covered = if (goal.scale / from.scale).ln().abs() > 0.3 {
            (scale - from.scale) / (goal.scale - from.scale)
        } else {
            eased
        };
        Camera { centre: from.centre.lerp(goal.centre, covered), scale, ..goal }
    }

    pub fn glide(&mut self, to: Camera) {
        let to = to.kept_on(self.bounds);
        if to != self.goal {
            (self.from, self.goal, self.set_out) = (self.camera(), to, self.time);
        }
    }

    pub fn cut(&mut self, to: Camera) {
        (self.goal, self.set_out) = (to.kept_on(self.bounds), self.time - GLIDE);
    }

    pub fn apply(&mut self, camera_move: CameraMove, armies: impl FnOnce() -> Framing) {
        let goal = self.goal;
        self.glide(match camera_move {
            CameraMove::Toward(place) if goal.holds(place, 0.8) => goal,
            CameraMove::Toward(centre) => Camera { centre, ..goal },
            CameraMove::Into(centre) if self.bounds.roams => Camera { centre, scale: goal.scale.min(A_FIGHT), ..goal },
            CameraMove::Into(centre) => Camera { centre, scale: goal.scale.min(A_BATTLE), ..goal },
            CameraMove::Pan(by) => Camera { centre: goal.centre + by * goal.scale * goal.rect.height(), ..goal },
            CameraMove::Turn(_) => goal,
            CameraMove::Closer(times) => Camera { scale: goal.scale / times, ..goal },
            CameraMove::AtTheArmies => Camera::framing(armies(), goal.rect),
        });
    }

    pub fn follow(&mut self, centre: Point) {
        if !self.is_gliding() && !self.goal.holds(centre, 0.45) {
            self.glide(Camera { centre, ..self.goal });
        }
    }

    /// A restless camera is tiring, so it moves only for a picture that is really another.
    pub fn direct(&mut self, framing: impl FnOnce() -> Framing) {
        if self.time > self.set_out + HOLD {
            let wanted = Camera::framing(framing(), self.goal.rect).kept_on(self.bounds);
            if !(0.85..1.05).contains(&(wanted.scale / self.goal.scale)) || !self.goal.holds(wanted.centre, 0.12) {
                self.glide(wanted);
            }
        }
    }

    /// Pans with a drag, and zooms about the pointer with the wheel or a double click.
    pub fn handle_pointer(&mut self, ui: &Ui, response: &Response) {
        self.steer(ui, response, true);
        if let Some(pointer) = response.hover_pos().filter(|_| response.double_clicked()) {
            let camera = self.camera();
            self.glide(Camera { centre: camera.ground(pointer), scale: (camera.scale / 3.0).min(A_BATTLE), ..camera });
        }
    }

    /// The wheel, and a drag unless something else has hold of it.
    pub fn steer(&mut self, ui: &Ui, response: &Response, pans: bool) {
        self.fit(ui, response.rect, false);
        let wheel = Self::wheel(ui);
        let (mut camera, pointer) = (self.camera(), Self::aim(ui, response));
        if pans && response.dragged() {
            camera.centre = camera.ground(camera.rect.center() - response.drag_delta());
            self.cut(camera);
        }
        if let Some(pointer) = pointer.filter(|_| wheel != 1.0) {
            let pinned = camera.ground(pointer);
            camera.scale = self.allowed(camera.scale / wheel);
            camera.centre += pinned - camera.ground(pointer);
            self.cut(camera);
        }
    }
}
