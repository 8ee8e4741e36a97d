//! Fits the window, and what is drawn in it, to whatever screen there is.

use bevy::{
    prelude::*,
    render::renderer::RenderDevice,
    window::{Monitor, PrimaryMonitor},
};
use bevy_egui::{EguiInput, egui};

use crate::platform::page;

/// In points, where there is room for it.
const USUAL: Vec2 = Vec2::new(1600.0, 900.0);
/// What a title bar and a task bar take.
const DECORATIONS: Vec2 = Vec2::new(0.0, 80.0);
/// The fewest points in which the panels and a useful map all fit.
const SMALLEST_LAYOUT: egui::Vec2 = egui::vec2(1200.0, 675.0);
const LEAST_READABLE: f32 = 0.74;
const NARROWEST_PHONE: f32 = 350.0;

/// On a desktop it is hidden until `fit` has seen the screen. In a browser it fills the page.
pub fn window() -> Window {
    let resize_constraints = WindowResizeConstraints { min_width: 320.0, min_height: 180.0, ..default() };
    Window {
        title: "scodit".into(),
        resolution: (640, 360).into(),
        visible: page::CANVAS.is_some(),
        canvas: page::CANVAS.map(String::from),
        fit_canvas_to_parent: true,
        resize_constraints,
        ..default()
    }
}

pub fn fit(mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    if page::CANVAS.is_some() {
        return;
    }
    let monitor = monitors.iter().max_by_key(|(_, primary)| *primary).map(|(monitor, _)| monitor);
    let screen = monitor.map(|monitor| monitor.physical_size().as_vec2() / window.scale_factor());
    // A virtual display may give no size.
    let screen = screen.filter(|screen| screen.min_element() > 1.0).unwrap_or(USUAL + DECORATIONS);
    let size = USUAL.min(screen);
    window.resolution.set(size.x, size.y);
    // Only the window manager knows how much of a small screen is free.
    if (USUAL + DECORATIONS).cmpgt(screen).any() {
        window.set_maximized(true);
    }
    window.visible = true;
}

/// Untold, egui assumes that no picture may be wider than 2,048 pixels.
pub fn tell_the_texture_limit(mut inputs: Query<&mut EguiInput>, device: Option<Res<RenderDevice>>) {
    for mut input in &mut inputs {
        input.max_texture_side = device.as_ref().map(|device| device.limits().max_texture_dimension_2d as usize);
    }
}

/// The most that can be zoomed to, and leave room for the whole layout.
fn room(context: &egui::Context) -> f32 {
    (context.viewport_rect().size() * context.zoom_factor() / SMALLEST_LAYOUT).min_elem()
}

/// Such as a phone's, on which the whole layout could not be read.
pub fn is_small(context: &egui::Context) -> bool {
    room(context) < LEAST_READABLE
}

/// As large as the user wants it, or else as large as leaves room for the layout. The editor has only the one.
pub fn zoom(context: &egui::Context, wanted: f32, editing: bool) {
    /// So that dragging the window's edge does not redraw every letter in every frame.
    const STEPS: f32 = 20.0;
    let narrowest = (context.viewport_rect().size() * context.zoom_factor()).min_elem();
    let room = if is_small(context) && !editing { narrowest / NARROWEST_PHONE } else { room(context) };
    context.set_zoom_factor(wanted.min(((room * STEPS + 0.05).floor() / STEPS).max(0.2)));
}
