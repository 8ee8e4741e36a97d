//! Words, figures and papers from a journal. Nothing here works anything out afresh: it only tells what was recorded.

pub mod account;
pub mod atlas;
mod campaign;
mod career;
pub mod character;
pub mod chronicle;
mod command;
mod correspondence;
pub mod danger;
pub mod factors;
pub mod film;
pub mod glossary;
mod intention;
mod intervention;
pub mod json;
mod letter;
mod morale;
mod narrator;
pub mod paper;
pub mod politics;
pub mod portrait;
pub mod positions;
mod reasoning;
pub mod sea;
mod sentence;
pub mod story;
pub mod street;
pub mod tabletop;
pub mod topic;
pub mod trail;
mod troops;
pub mod uniforms;
pub mod weighing;
pub mod weight;
pub mod words;

pub use narrator::{Narrator, Tense};
