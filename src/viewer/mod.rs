//! The window. Bevy opens and renders it; egui draws in it; both only ever read a recording.

mod address;
mod app;
#[cfg(target_family = "wasm")]
mod browser;
mod editor;
mod frame_timer;
mod frame_times;
mod keys;
mod main_view;
mod map;
mod order_pad;
#[cfg(target_family = "wasm")]
mod page_labels;
mod panels;
mod phone;
mod scene;
mod screen;
mod session;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod war;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use self::{
    app::LaunchOptions,
    session::{EditorFile, Opened, Place, Playback, Selection, View, WarFile, link},
    window::open,
};
