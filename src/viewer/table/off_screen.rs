//! `watch --measure --view table` with no display: times the table alone, on a graphics card that has no screen.

use std::time::Duration;

use bevy::tasks::block_on;
use bevy_egui::egui::{Pos2, Rect, vec2};
use miette::{IntoDiagnostic, Result};

use super::{models::Model, picture::Detail, render::Renderer, view::TableView};
use crate::{
    platform::{clock::Stopwatch, tasks::Waker},
    viewer::{
        frame_times::{FRAMES, print_times, while_playing},
        map::camera::Camera,
        session::{Session, Viewpoint, director},
    },
};

const PIXELS: [u32; 2] = [1920, 1080];

pub fn measure(mut session: Session, viewpoint: Option<Viewpoint>) -> Result<()> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let wanted =
        wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..Default::default() };
    let adapter = block_on(instance.request_adapter(&wanted)).into_diagnostic()?;
    let (device, queue) = block_on(adapter.request_device(&Default::default())).into_diagnostic()?;
    let mut renderer = Renderer::new(&device, &queue, Detail::FULL, wgpu::TextureFormat::Rgba8Unorm);
    while !session.playback.is_complete() {
        session.playback.catch_up();
        std::thread::sleep(Duration::from_millis(10));
    }
    let (rect, until) = (
        Rect::from_min_size(Pos2::ZERO, vec2(PIXELS[0] as f32, PIXELS[1] as f32)),
        session.playback.recording.journal.until,
    );
    let (mut view, mut camera) =
        (TableView::new(&session.playback, &Waker::default()), Camera::framing(director::armies(&session), rect));
    if let Some(viewpoint) = viewpoint {
        camera = Camera { centre: viewpoint.centre, scale: viewpoint.across / rect.width(), rect };
        view.look_as(viewpoint, camera.scale);
    }
    let (mut ours, mut whole, mut fullest) = (Vec::new(), Vec::new(), (0, 0));
    while ours.len() < FRAMES {
        session.seek(until.as_f32() * while_playing(ours.len()));
        let (began, eye) = (Stopwatch::start(), view.eye(&session, camera));
        let picture = view.picture(&session, &eye, &view.bodies(&session, &eye), Detail::FULL);
        if view.is_finished() {
            renderer.draw(&device, &queue, &picture, PIXELS);
            ours.push(began.elapsed());
            device.poll(wgpu::PollType::wait_indefinitely()).into_diagnostic()?;
            whole.push(began.elapsed());
            fullest = fullest.max((picture.pieces.count(Model::is_a_figure), picture.draw_calls()));
        }
    }
    println!("no display: the table alone, at {} by {}, on {}", PIXELS[0], PIXELS[1], adapter.get_info().name);
    print_times("our work in a frame", ours);
    print_times("a whole frame", whole);
    println!("the fullest frame: {} figures, {} draw calls", fullest.0, fullest.1);
    Ok(())
}
