//! A war of many years in the window: choosing one, watching it, and editing its world.

mod bars;
mod board;
mod chooser;
mod editor;
mod forms;
mod game;
mod pages;
mod screen;
mod umpire;
mod wars;

pub use wars::Wars;
