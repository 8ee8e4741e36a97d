//! Files, the wall clock, background work and sound: all that differs between a desktop and a browser.

pub mod clock;
pub mod importers;
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
mod machine;
mod paths;
pub mod shipped;
#[cfg(feature = "viewer")]
pub mod speaker;
pub mod tasks;

#[cfg(target_family = "wasm")]
pub use machine::tasks::server;
pub use machine::{add_system_fonts, atlas, ffmpeg, files, interrupt, parallel, seed};
#[cfg(feature = "viewer")]
pub use machine::{dialogs, page};
