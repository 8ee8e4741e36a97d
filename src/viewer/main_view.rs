//! The middle of the window, as the map or as the table. They share one camera, and a click means the same on both.

use bevy_egui::egui::{self, Rect, Response, Sense, Ui};

use super::{
    map::{
        Canvas, FrontAt, MapView, Projection,
        camera::{Camera, CameraRig},
        overlays,
    },
    order_pad::OrderPad,
    screen,
    session::{CameraMove, Drawing, Framing, Playback, Selection, Session, Settings, View, Viewpoint, director},
    table::{Graphics, TableView, Tally},
};
use crate::{platform::tasks::Waker, rules::Point};

pub struct MainView {
    /// Nothing until the armies have been framed.
    rig: Option<CameraRig>,
    last_rect: Option<Rect>,
    /// A view that was asked for by name, and the camera that gave it.
    named: Option<(Viewpoint, Camera)>,
    /// Nothing is written on or round the table, until the panels are brought back.
    pub bare: bool,
    map: MapView,
    table: TableView,
    front: FrontAt,
}

impl MainView {
    pub fn new(playback: &Playback, waker: &Waker) -> Self {
        let (map, table) = (MapView::new(playback, waker.clone()), TableView::new(playback, waker));
        Self { rig: None, last_rect: None, named: None, bare: false, map, table, front: FrontAt::default() }
    }

    pub fn is_finished(&self, view: View) -> bool {
        let drawn = if view == View::Map { self.map.is_sharp() } else { self.table.is_finished() };
        drawn && self.rig.as_ref().is_some_and(|rig| !rig.is_gliding())
    }

    pub fn tally(&self) -> Tally {
        self.table.tally
    }

    /// `covered` is the part that the list of all the dispatches lies on, if it is open.
    pub fn draw(&mut self, ui: &mut Ui, session: &mut Session, settings: &Settings, graphics: Graphics, covered: Rect) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (rect, asked, flat) = (response.rect, session.camera_move.take(), session.view == View::Map);
        if rect.size().min_elem() < 50.0 || (session.playhead.minute() > session.now() && self.rig.is_none()) {
            return;
        }
        // The window takes a frame or two to find its size, and the armies are framed for that.
        if self.rig.is_none() && self.last_rect.replace(rect) != Some(rect) {
            return ui.ctx().request_repaint();
        }
        session.directed &= !response.dragged();
        let (setting, cast) = (session.playback.recording.setting.clone(), session.playback.recording.cast.clone());
        let size = setting.scenario.map.size;
        let rig =
            self.rig.get_or_insert_with(|| CameraRig::new(Camera::framing(director::armies(session), rect), size));
        // A page may find its size late, so a named view is kept until something else moves the camera.
        self.named.take_if(|(_, camera)| *camera != rig.goal);
        rig.fit(ui, rect, !flat);
        let resized = self.named.filter(|(_, camera)| camera.rect != rect).map(|(viewpoint, _)| viewpoint);
        if let Some(viewpoint) = session.viewpoint.or(resized) {
            rig.cut(Camera { centre: viewpoint.centre, scale: viewpoint.across / rect.width(), rect });
            self.named = Some((viewpoint, rig.goal));
        }
        if let Some(viewpoint) = session.viewpoint.take() {
            self.table.look_as(viewpoint, rig.goal.scale);
            session.directed = false;
        }

        let pad = OrderPad::of(session, &setting, &cast);
        let eye = (!flat).then(|| self.table.eye(session, rig.camera()));
        let projection = Projection { lens: eye.as_ref().map(|eye| eye as _), ..rig.camera().flat() };
        let drawing = pad.as_ref().is_some_and(|pad| draw_orders(pad, session, &response, &projection));
        match (&eye, &pad) {
            (Some(eye), _) => self.table.steer(ui, &response, session, rig, eye, !drawing),
            // A second click goes down the chain of command, and is no double click.
            (None, Some(_)) => rig.steer(ui, &response, !drawing),
            (None, None) => rig.handle_pointer(ui, &response),
        }
        let asked = if flat { asked } else { asked.and_then(|asked| self.table.heed(asked, rig.goal.scale)) };
        move_camera(rig, &response, session, asked, || {
            if flat { director::framing(session) } else { self.table.direct(session) }
        });
        if rig.is_gliding() {
            ui.ctx().request_repaint();
        }

        let [bearing, tilt] = self.table.angles(rig.goal.scale).map(|degrees| Some(degrees).filter(|_| !flat));
        session.camera =
            Some(Viewpoint { centre: rig.goal.centre, across: rig.goal.scale * rect.width(), bearing, tilt });
        let (camera, names) = (rig.camera(), settings.names && !self.bare);
        let eye = (!flat).then(|| self.table.eye(session, camera));
        let projection = Projection { lens: eye.as_ref().map(|eye| eye as _), ..camera.flat() };
        let mut canvas = Canvas::new(session, &painter, projection);
        canvas.layers_off.clone_from(&settings.layers_off);
        let minimap =
            self.map.minimap(&painter).filter(|_| settings.minimap && (flat || names) && !screen::is_small(ui.ctx()));
        let minimap = minimap.zip(overlays::minimap_place(&camera, size));
        minimap.iter().map(|(_, place)| *place).chain([covered]).for_each(|taken| canvas.labels.cover(taken));
        let view =
            Framing { centre: rig.goal.centre, extent: Point::new(rect.width(), rect.height()) * rig.goal.scale };
        let front = self.front.update(session, view);
        match &eye {
            Some(eye) => self.table.draw(&mut canvas, eye, front, (names, settings.fine_detail), graphics),
            None => self.map.draw(&mut canvas, rig, front, settings.legend),
        }
        self.table.play_sounds(session, eye.as_ref(), settings);
        pad.iter().for_each(|pad| {
            pad.paint(&painter, &projection, &session.forms.drawing.pen, &session.forms.drawing.orders)
        });
        overlays::credit(&painter, &camera, &setting.scenario.map);
        if let Some(centre) = minimap.and_then(|(picture, place)| canvas.minimap(ui, picture, place)) {
            rig.cut(Camera { centre, ..rig.goal });
            ui.ctx().request_repaint();
        }
        if pad.is_none() && graphics != Graphics::Still {
            let pointed = hover(&canvas, &response);
            if response.clicked() {
                click(session, response.interact_pointer_pos().map(|pointer| projection.ground(pointer)), pointed);
                ui.ctx().request_repaint();
            }
        }
    }

    /// For when something else has the window.
    pub fn hush(&mut self) {
        self.table.hush();
    }
}

/// The clock waits while he is at it. True while the pen has hold of the pointer.
fn draw_orders(pad: &OrderPad, session: &mut Session, response: &Response, projection: &Projection) -> bool {
    let Drawing { pen, orders, .. } = &mut session.forms.drawing;
    let held = pad.follow_pointer(pen, orders, response, projection);
    session.playhead.playing &= !(held || (response.clicked() && pen.to.is_some()));
    held
}

/// What was asked for comes before whoever is followed, and he before the director.
fn move_camera(
    rig: &mut CameraRig,
    response: &Response,
    session: &Session,
    asked: Option<CameraMove>,
    directed: impl FnOnce() -> Framing,
) {
    let place = |post: crate::scenario::cast::CommandId| session.scene().officer(post).map(|(_, at)| at);
    let (carried, followed) =
        (session.saddle().and_then(place).or(session.followed_rider()), session.followed().and_then(place));
    match (asked, carried, followed) {
        (Some(asked), ..) => rig.apply(asked, || director::armies(session)),
        (None, Some(centre), _) if rig.is_gliding() => rig.goal.centre = centre,
        (None, Some(centre), _) => rig.cut(Camera { centre, ..rig.goal }),
        (None, None, Some(place)) if !response.dragged() => rig.follow(place),
        (None, None, None) if session.directed => rig.direct(directed),
        _ => {}
    }
}

/// Names what a click would select, and gives it.
fn hover(canvas: &Canvas, response: &Response) -> Option<Selection> {
    if canvas.session.aiming {
        response.clone().on_hover_cursor(egui::CursorIcon::Crosshair);
        return None;
    }
    let target = canvas.target_at(response.hover_pos()?)?;
    response.clone().on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(canvas.name(target));
    Some(target)
}

fn click(session: &mut Session, at: Option<Point>, pointed: Option<Selection>) {
    match at.filter(|_| std::mem::take(&mut session.aiming)) {
        Some(at) => {
            session.forms.place = Some(at.clamp(Point::ZERO, session.playback.recording.setting.scenario.map.size))
        }
        None => {
            session.selection = pointed;
            pointed.into_iter().for_each(|_| session.turn_to_the_inspector());
        }
    }
}
