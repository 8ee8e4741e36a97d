//! A war's map in the window. It is the gazette's drawing, made into pictures in the background.

use std::{sync::Arc, task::Poll};

use bevy_egui::egui::{self, Color32, Pos2, Rect, Response, Sense, TextureHandle, Ui, vec2};
use maud::Markup;
use tiny_skia::Pixmap;

use crate::{
    platform::tasks::{Job, Waker},
    report::{film::Letters, paper::plate::svg},
    rules::Point,
    viewer::{map::symbols::picture, theme},
    war::{report::map::WarMap, world::World},
};

/// Pixels to a unit of the drawing are a multiple of this, so that dragging the window's edge does not redraw it all.
const GRAIN_STEP: f32 = 0.25;
const FINEST: f32 = 2.5;

/// One picture, which is drawn again when what it shows has changed. The old one stands meanwhile.
#[derive(Default)]
struct Layer {
    shown: Option<(egui::Id, TextureHandle)>,
    drawing: Option<(egui::Id, Job<Option<Pixmap>>)>,
}

impl Layer {
    fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        (key, waker): (egui::Id, &Waker),
        work: impl FnOnce() -> Option<Pixmap> + Send + 'static,
    ) -> bool {
        if let Some((key, Poll::Ready(done))) = self.drawing.as_ref().map(|(key, job)| (*key, job.poll())) {
            self.drawing = None;
            let blank = || Pixmap::new(1, 1);
            self.shown = done.flatten().or_else(blank).map(|pixmap| (key, theme::texture(ui.ctx(), &pixmap)));
        }
        let is_current = self.shown.as_ref().is_some_and(|(shown, _)| *shown == key);
        if !is_current && self.drawing.is_none() {
            self.drawing = Some((key, Job::spawn(waker, work)));
        }
        self.shown.iter().for_each(|(_, texture)| picture(ui.painter(), texture.id(), rect, Color32::WHITE));
        is_current
    }
}

pub struct Board {
    pub map: Arc<WarMap>,
    /// Counts the worlds that it has had, and their grounds.
    edition: [u32; 2],
    layers: [Layer; 3],
    rect: Rect,
    pub is_finished: bool,
    waker: Waker,
}

fn rendered(map: &WarMap, drawing: Markup, grain: f32) -> Option<Pixmap> {
    let pixels = (map.size * grain).round().as_uvec2();
    let mut pixmap = Pixmap::new(pixels.x, pixels.y)?;
    Letters::default().render(&svg(map.size, drawing), grain, &mut pixmap).ok().map(|()| pixmap)
}

impl Board {
    pub fn new(world: &Arc<World>, waker: &Waker) -> Self {
        let map = Arc::new(WarMap::new(world));
        Self {
            map,
            edition: [0; 2],
            layers: Default::default(),
            rect: Rect::ZERO,
            is_finished: false,
            waker: waker.clone(),
        }
    }

    pub fn redraw(&mut self, map: WarMap, has_new_ground: bool) {
        (self.map, self.edition) = (Arc::new(map), [self.edition[0] + 1, self.edition[1] + u32::from(has_new_ground)]);
    }

    /// From the screen to units of the drawing.
    pub fn place(&self, at: Pos2) -> Point {
        let within = (at - self.rect.min) / self.rect.width().max(1.0);
        Point::new(within.x, within.y) * self.map.size.x
    }

    pub fn screen(&self, place: Point) -> Pos2 {
        self.rect.min + vec2(place.x, place.y) * self.rect.width() / self.map.size.x
    }

    /// The borders and the overlay each come with a key, which changes when they do.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        borders: (egui::Id, impl FnOnce(&WarMap) -> Markup + Send + 'static),
        overlay: (egui::Id, impl FnOnce(&WarMap) -> Markup + Send + 'static),
    ) -> Response {
        let (room, size) = (ui.available_rect_before_wrap(), vec2(self.map.size.x, self.map.size.y));
        let scale = ((room.size() - vec2(16.0, 16.0)) / size).min_elem().max(0.05);
        let grain = ((scale * ui.pixels_per_point() / GRAIN_STEP).ceil() * GRAIN_STEP).min(FINEST);
        self.rect = Rect::from_center_size(room.center(), size * scale);
        ui.painter().rect_filled(room, 0.0, theme::MARGIN);
        ui.painter().rect_filled(self.rect, 0.0, theme::PAPER);
        let key = |key: egui::Id, edition: u32| (key.with((grain.to_bits(), edition)), &self.waker);
        let ([ground, land, marks], rect, [one, two, three]) =
            (&mut self.layers, self.rect, [(); 3].map(|()| self.map.clone()));
        let finished = [
            ground.paint(ui, rect, key(egui::Id::NULL, self.edition[1]), move || one.ground(grain)),
            land.paint(ui, rect, key(borders.0, self.edition[0]), move || rendered(&two, borders.1(&two), grain)),
            marks.paint(ui, rect, key(overlay.0, self.edition[0]), move || rendered(&three, overlay.1(&three), grain)),
        ];
        self.is_finished = finished == [true; 3];
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "The war's map"));
        response
    }
}
