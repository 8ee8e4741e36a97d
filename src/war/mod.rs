//! A war of many powers and years. Its councils make campaigns, `umpire` fights them, and it takes back their results.

mod affairs;
pub mod errand;
pub mod event;
pub mod file;
pub mod history;
pub mod land;
pub mod making;
pub mod report;
pub mod scenario;
pub mod script;
mod soundness;
pub mod state;
pub mod subjects;
#[cfg(test)]
pub mod tests;
pub mod time;
pub mod world;

/// Whether a built-in name or a path is a war's, or its recording's.
pub fn is_one(source: &str) -> bool {
    file::is_a_wars_recording(source.as_ref()) || scenario::load::is_a_war(source)
}
