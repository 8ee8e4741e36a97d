//! Opens the window with Bevy, and gives egui a frame of it to draw in.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    asset::AssetEventSystems,
    camera::{CompositingSpace, Hdr},
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
    render::{
        error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
        renderer::RenderAdapterInfo,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    shader::Source,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui,
};

use super::{
    app::{LaunchOptions, Viewer},
    frame_timer::FrameTimer,
    screen,
    session::Opened,
    table::Graphics,
};
use crate::{
    platform::{
        files::{data_folder, write_whole},
        page,
        tasks::Waker,
    },
    scenario::text::printable,
};

/// What went wrong inside the window, kept for the command line to report.
#[derive(Resource, Clone, Default)]
pub struct Failure(Arc<Mutex<Option<String>>>);

impl Failure {
    fn note(&self, cause: String) {
        if let Ok(mut first) = self.0.lock() {
            first.get_or_insert(cause);
        }
    }
}

#[derive(Resource)]
struct WindowState {
    screenshot: Option<PathBuf>,
    /// Frames drawn since everything was ready. Panels take a few to find their sizes.
    settled_for: u8,
    frame_timer: Option<FrameTimer>,
    size: Vec2,
}

#[cfg(not(target_family = "wasm"))]
pub fn open(opened: Opened, options: LaunchOptions) -> miette::Result<()> {
    use std::panic::AssertUnwindSafe;

    use miette::{bail, miette};
    const NO_WINDOW: &str = "`scodit run durand-1798` fights with no window";
    let unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && unset("DISPLAY") && unset("WAYLAND_DISPLAY") {
        if options.measure.is_some() && opened.place.view == Some(super::View::Table) {
            let session = super::session::Session::new(opened.playback, opened.place.at, &Default::default());
            return super::table::off_screen::measure(session, opened.place.camera);
        }
        bail!(help = NO_WINDOW, "there is no display to open a window on");
    }
    if options
        .screenshot
        .as_ref()
        .is_some_and(|path| path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("png")))
    {
        bail!("a screenshot is a PNG, so its name should end in .png");
    }
    // Bevy panics when it finds no display or no graphics driver.
    let (failure, usual_hook) = (Failure::default(), std::panic::take_hook());
    let noted = failure.clone();
    std::panic::set_hook(Box::new(move |panic| noted.note(format!("the window failed: {panic}"))));
    let finished = std::panic::catch_unwind(AssertUnwindSafe(|| run(opened, options, failure.clone())));
    std::panic::set_hook(usual_hook);
    match (failure.0.lock().ok().and_then(|mut cause| cause.take()), finished) {
        (Some(cause), Err(_)) => Err(miette!(help = NO_WINDOW, "{cause}")),
        (Some(cause), Ok(())) => Err(miette!("{cause}")),
        (None, _) => Ok(()),
    }
}

pub fn run(opened: Opened, mut options: LaunchOptions, failure: Failure) {
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(screen::window()), ..default() });
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.set(bevy::log::LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default()));
    let proxy = Mutex::new((**app.world().resource::<EventLoopProxyWrapper>()).clone());
    let waker = Waker::new(move || drop(proxy.lock().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp))));
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(60));
    let folder = data_folder().filter(|_| options.screenshot.is_none() && options.measure.is_none());
    app.insert_non_send(Viewer::new(opened, &mut options, folder, waker))
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(WindowState {
            screenshot: options.screenshot,
            settled_for: 0,
            size: Vec2::ZERO,
            frame_timer: options.measure.map(FrameTimer::new),
        })
        .insert_resource(failure)
        .insert_resource(RenderErrorHandler(give_up))
        // Or else new letters would reach the screen a frame after the words that use them.
        .configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput))
        .add_systems(Startup, (screen::fit, blend_as_egui_expects, suit_the_graphics))
        .add_systems(
            PreUpdate,
            (let_it_sleep, screen::tell_the_texture_limit)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw)
        .run();
}

fn give_up(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let cause = format!("the graphics failed: {}", error.description);
    page::fail(&cause);
    world.resource::<Failure>().note(cause);
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

fn suit_the_graphics(mut viewer: NonSendMut<Viewer>, adapter: Option<Res<RenderAdapterInfo>>, state: Res<WindowState>) {
    let software = adapter.is_none_or(|adapter| adapter.device_type == wgpu::DeviceType::Cpu);
    viewer.suit(match state.screenshot {
        Some(_) => Graphics::Still,
        None if software => Graphics::Software,
        None => Graphics::Card,
    });
}

/// egui's colours are made to be blended in sRGB. bevy_egui blends them in linear light, which thins text and turns
/// translucent colours grey, and has no setting for it. So its shader is left in sRGB, on a canvas that Bevy converts.
fn blend_as_egui_expects(mut commands: Commands, mut shaders: ResMut<Assets<Shader>>) -> Result {
    const TO_LINEAR: &str = "linear_from_gamma_rgb(color_gamma.rgb)";
    commands.spawn((Camera2d, Hdr, CompositingSpace::Srgb, Msaa::Off, Tonemapping::None));
    let shader = shaders.get_mut(&bevy_egui::render::EGUI_SHADER_HANDLE);
    let mut shader =
        shader.filter(|shader| shader.source.as_str().contains(TO_LINEAR)).ok_or("egui's shader has changed")?;
    shader.source = Source::Wgsl(shader.source.as_str().replace(TO_LINEAR, "color_gamma.rgb").into());
    Ok(())
}

/// `bevy_egui` reports the modifier keys in every frame, and egui draws another frame after any event.
fn let_it_sleep(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(
            |event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *held, *now) == *now),
        );
    }
}

fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut viewer: NonSendMut<Viewer>,
    mut state: ResMut<WindowState>,
    mut window: Single<&mut Window>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let context = contexts.ctx_mut()?;
    #[cfg(target_family = "wasm")]
    context.add_plugin(super::page_labels::Labels);
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "window".into(), builder);
    match &mut state.frame_timer {
        Some(frame_timer) => frame_timer.time(&mut viewer, &mut ui),
        None => viewer.draw(&mut ui),
    }
    let title = printable(&viewer.title()).replace(['\n', '\t'], " ");
    if window.title != title {
        window.title = title;
    }
    if viewer.wants_to_quit() {
        exit.write(AppExit::Success);
    }
    // The renderer needs some frames to make its pipelines, and a sleeping window would give it none.
    state.settled_for =
        if viewer.is_settled() { state.settled_for.saturating_add(1) } else { state.settled_for.min(8) };
    // egui learns of a new size a frame late.
    if std::mem::replace(&mut state.size, window.size()) != state.size {
        state.settled_for = state.settled_for.min(8);
    }
    if state.settled_for < 12 || state.screenshot.is_some() {
        context.request_repaint();
    }
    if state.settled_for == 12 && state.screenshot.is_some() {
        commands.spawn(Screenshot::primary_window()).observe(save_screenshot);
    }
    Ok(())
}

fn save_screenshot(
    captured: On<ScreenshotCaptured>,
    state: Res<WindowState>,
    failure: Res<Failure>,
    mut exit: MessageWriter<AppExit>,
) {
    let save = |path: &PathBuf| -> std::result::Result<(), Box<dyn std::error::Error>> {
        let mut png = std::io::Cursor::new(Vec::new());
        let format = bevy::image::ImageFormat::Png.as_image_crate_format().ok_or("no PNG encoder")?;
        captured.image.clone().try_into_dynamic()?.to_rgb8().write_to(&mut png, format)?;
        Ok(write_whole(path, |out| out.write_all(png.get_ref()))?)
    };
    if let Some(Err(cause)) = state.screenshot.as_ref().map(save) {
        failure.note(cause.to_string());
    }
    exit.write(AppExit::Success);
}
