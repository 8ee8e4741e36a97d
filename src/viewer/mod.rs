//! The window. Bevy opens and renders it; egui draws in it; both only ever read a recording.

mod app;
mod editor;
mod field;
mod frame_timer;
mod keys;
mod map;
mod orders;
mod panels;
mod scene;
mod screen;
mod session;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod window;

pub use app::LaunchOptions;
pub use session::{EditorFile, Playback, View};
pub use window::open;
