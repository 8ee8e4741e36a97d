//! The editor, in which the user draws a map and raises armies on it.

mod atlas_map;
mod bars;
mod board;
mod checker;
mod draft;
pub(super) mod fields;
mod forms;
mod layout;
mod new_game;
mod pointer;
mod roster_import;
mod state;
mod subject;
#[cfg(test)]
mod tests;
mod tool;
mod tree;

pub use state::Editor;
