//! Keeps a picture of the ground that fits the camera exactly. A worker draws it; meanwhile the last is stretched.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Context, Painter, Rect, TextureHandle, TextureId};
use tiny_skia::Pixmap;

use super::{camera::Camera, symbols};
use crate::{
    chart::{self, MapArea},
    platform::tasks::{IN_THE_FRAME, Waker, Worker},
    rules::Point,
    scenario::Setting,
    viewer::theme,
};

/// A new texture is not on the graphics card until so many frames have been drawn.
const UPLOAD: u64 = 2;

/// In the order in which they are laid on each other.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Layer {
    /// The whole map, small and soon drawn.
    Minimap,
    Whole,
    /// What the camera saw.
    Close,
}

type LayerRequest = (Arc<Setting>, Layer, MapArea);
/// With the size of the map that it was drawn from.
type RenderedLayer = (Layer, MapArea, Point, Option<Pixmap>);

struct LayerImage {
    layer: Layer,
    area: MapArea,
    /// Of the map that it was drawn from.
    map_size: Point,
    texture: TextureHandle,
    loaded_in: u64,
}

pub struct GroundImage {
    setting: Arc<Setting>,
    renderer: Worker<LayerRequest, RenderedLayer>,
    /// One of each layer, and the close one before the last.
    shown: Vec<LayerImage>,
    uploading: Vec<LayerImage>,
    wanted: Option<MapArea>,
    last_seen: Option<MapArea>,
    minimap_asked: bool,
    busy: usize,
}

fn whole_map(size: Point, pixels: f32, pen: f32) -> MapArea {
    let metres_a_pixel = size.max_element() / pixels;
    let pixels = (size / metres_a_pixel).ceil().as_uvec2().into();
    MapArea { top_left: Point::new(0.0, size.y), metres_a_pixel, pixels, pen }
}

/// Pixel for pixel, unless that would be wider than the graphics card allows.
fn seen_by(camera: &Camera, pixels_a_point: f32, widest: usize) -> MapArea {
    const MARGIN: u32 = 2;
    let pen = pixels_a_point.min((widest as u32 - MARGIN) as f32 / camera.rect.size().max_elem());
    let corner = (camera.rect.min * pen).floor() / pen;
    let pixels = [camera.rect.width(), camera.rect.height()].map(|points| (points * pen) as u32 + MARGIN);
    MapArea { top_left: camera.ground(corner), metres_a_pixel: camera.scale / pen, pixels, pen }
}

impl GroundImage {
    pub fn new(setting: Arc<Setting>, waker: Waker) -> Self {
        let renderer = Worker::spawn(&waker, |(setting, layer, area): LayerRequest| {
            Some((layer, area, setting.scenario.map.size, chart::image(&setting, &area)))
        });
        Self {
            setting,
            renderer,
            shown: Vec::new(),
            uploading: Vec::new(),
            wanted: None,
            last_seen: None,
            minimap_asked: false,
            busy: 0,
        }
    }

    /// The old pictures stay until the new are ready.
    pub fn redraw(&mut self, setting: Arc<Setting>) {
        (self.setting, self.wanted, self.minimap_asked) = (setting, None, false);
    }

    pub fn is_sharp(&self) -> bool {
        self.busy == 0
            && self.uploading.is_empty()
            && self.shown.last().is_some_and(|last| Some(last.area) == self.wanted)
    }

    /// It is drawn for the table too, which wants none of the rest.
    pub fn minimap(&mut self, context: &Context) -> Option<TextureId> {
        self.take_in(context);
        if !std::mem::replace(&mut self.minimap_asked, true) {
            let area = whole_map(self.setting.scenario.map.size, 300.0, 0.4);
            self.busy += usize::from(self.renderer.send((self.setting.clone(), Layer::Minimap, area)));
        }
        self.shown.iter().find(|picture| picture.layer == Layer::Minimap).map(|picture| picture.texture.id())
    }

    fn take_in(&mut self, context: &Context) {
        let frame = context.cumulative_frame_nr();
        while let Some((layer, area, map_size, image)) = self.renderer.reply() {
            let texture = image.map(|image| theme::texture(context, &image));
            self.uploading.extend(texture.map(|texture| LayerImage {
                layer,
                area,
                map_size,
                texture,
                loaded_in: frame,
            }));
            self.busy -= 1;
        }
        for new in self.uploading.extract_if(.., |picture| picture.loaded_in + UPLOAD <= frame) {
            let same = self.shown.iter().filter(|old| old.layer == new.layer).count();
            if same > usize::from(new.layer == Layer::Close) {
                self.shown.remove(self.shown.partition_point(|old| old.layer < new.layer));
            }
            self.shown.insert(self.shown.partition_point(|old| old.layer <= new.layer), new);
        }
        if !self.uploading.is_empty() {
            context.request_repaint();
        }
    }

    /// Asks for the picture that the camera is on its way to. `map_size` may be newer than the pictures, which are
    /// then stretched to it.
    pub fn draw(&mut self, painter: &Painter, camera: &Camera, goal: &Camera, map_size: Point) {
        self.minimap(painter.ctx());
        let area = seen_by(goal, painter.pixels_per_point(), painter.ctx().input(|input| input.max_texture_side));
        // Where drawing would hold up the frames, it waits for the camera to stop.
        let restless = IN_THE_FRAME
            && (self.last_seen.replace(area) != Some(area)
                || camera != goal
                || painter.ctx().input(|input| input.pointer.any_down()));
        if restless {
            painter.ctx().request_repaint();
        } else if (self.busy == 0 || self.shown.is_empty() && self.wanted.is_none())
            && self.wanted != Some(area)
            && map_size == self.setting.scenario.map.size
        {
            let first = self.wanted.replace(area).is_none();
            let all = [(Layer::Close, area), (Layer::Whole, whole_map(map_size, 1400.0, 0.8))];
            for (layer, area) in all.into_iter().filter(|(layer, _)| first || *layer == Layer::Close) {
                self.busy += usize::from(self.renderer.send((self.setting.clone(), layer, area)));
            }
        }
        let exact =
            camera == goal && self.shown.last().is_some_and(|last| last.area == area && last.map_size == map_size);
        if !exact {
            painter.rect_filled(camera.rect, 0.0, theme::MARGIN);
        }
        let has_whole = self.shown.iter().any(|picture| picture.layer == Layer::Whole);
        for picture in &self.shown[if exact { self.shown.len() - 1 } else { usize::from(has_whole) }..] {
            let [top_left, bottom_right] = [picture.area.top_left, picture.area.bottom_right()]
                .map(|corner| camera.screen(corner * (map_size / picture.map_size)));
            symbols::picture(painter, picture.texture.id(), Rect::from_min_max(top_left, bottom_right), Color32::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{RawInput, vec2};

    use super::*;
    use crate::recording::migrate::load;

    fn camera(width: f32, height: f32) -> Camera {
        Camera {
            centre: Point::splat(3000.0),
            scale: 5.0,
            rect: Rect::from_min_size([0.0; 2].into(), vec2(width, height)),
        }
    }

    #[test]
    fn the_picture_covers_the_view_and_is_never_wider_than_the_device_allows() {
        for (width, pixels_a_point, widest, expected) in
            [(970.0, 2.25, 8192, 2184), (970.0, 2.25, 2048, 2048), (4490.0, 1.0, 4096, 4096)]
        {
            let camera = camera(width, 700.0);
            let area = seen_by(&camera, pixels_a_point, widest);
            assert!((expected - 1..=expected).contains(&area.pixels[0]), "{area:?}");
            assert!(camera.screen(area.bottom_right()).x >= camera.rect.right());
        }
    }

    #[test]
    fn a_picture_is_shown_until_the_next_has_reached_the_graphics_card() {
        let (context, setting) = (Context::default(), Arc::new(load("marengo-1800").unwrap()));
        let (mut ground, camera) = (GroundImage::new(setting.clone(), Waker::default()), camera(200.0, 100.0));
        let mut seen = Vec::new();
        for _ in 0..2 {
            ground.redraw(setting.clone());
            while !ground.is_sharp() {
                let frame = context.cumulative_frame_nr();
                let size = setting.scenario.map.size;
                context
                    .run_ui(RawInput::default(), |ui| ground.draw(ui.painter(), &camera, &camera, size))
                    .textures_delta
                    .clear();
                assert!(ground.shown.iter().all(|picture| picture.loaded_in + UPLOAD <= frame));
                assert!(seen.is_empty() || ground.shown.len() >= 3);
                std::thread::yield_now();
            }
            seen.extend(ground.shown.last().map(|picture| picture.texture.id()));
        }
        assert_ne!(seen[0], seen[1]);
    }
}
