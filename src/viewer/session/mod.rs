//! What is open, where the user is in it and what they have picked: state with no drawing.

mod aftermath;
pub mod chances;
pub mod director;
mod drafts;
mod drawing;
mod editor_file;
mod file_tasks;
mod focus;
mod forecaster;
mod forms;
mod framing;
mod library;
mod lines;
pub mod link;
mod navigation;
mod opened;
mod orders_sent;
mod pending;
mod place;
mod playback;
mod players;
mod playhead;
mod saved_games;
mod settings;
mod shared_file;
mod state;
mod views;

pub use drafts::Drafts;
pub use drawing::{Drawing, Pen};
pub use editor_file::EditorFile;
pub use file_tasks::{FileResult, FileTasks, refusal_text};
pub use focus::{Modal, Page, Selection, Tab, View};
pub use forecaster::StudyKind;
pub use forms::{DiceForm, TableForm, ThrowFor};
pub use framing::{CameraMove, Framing, Viewpoint};
pub use library::{Library, SavedGame};
pub use lines::WHAT_IF_TAKES;
pub use opened::Opened;
pub use place::Place;
#[cfg(target_family = "wasm")]
pub use place::Query;
pub use playback::Playback;
pub use saved_games::SavedGames;
pub use settings::Settings;
pub use state::Session;
