//! What a scenario file says: its types, and loading, checking and generating one.

pub mod cast;
pub mod check;
pub mod command_tree;
pub mod complete;
pub mod deploy;
pub mod edit;
pub mod format;
pub mod generate;
pub mod geography;
pub mod house_rules;
pub mod ids;
pub mod life;
pub mod load;
pub mod names;
pub mod period;
pub mod plan;
pub mod plan_addresses;
pub mod problems;
pub mod raising;
pub mod recipe;
pub mod register;
pub mod roster;
pub mod save;
mod setting;
pub mod surnames;
pub mod syntax;
pub mod text;
pub mod tongues;
pub mod unit;
pub mod waits;
pub mod written;

pub use setting::Setting;
