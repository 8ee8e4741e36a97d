//! A solo wargame in which AI commanders fight, and the player umpires.
//!
//! The program's commands and their JSON are its interface. The library offers only [`main`].

// Much serves only the window or only the command line, and these builds leave one of them out.
#![cfg_attr(any(not(feature = "viewer"), target_family = "wasm"), allow(dead_code))]
#![cfg_attr(target_family = "wasm", allow(unused_imports))]

// Each module uses only those before it.
mod platform;

mod rules;

mod terrain;

mod scenario;

mod chart;

mod journal;

mod sim;

mod recording;

mod report;

mod umpire;

mod war;

#[cfg(feature = "viewer")]
mod viewer;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(all(target_family = "wasm", not(feature = "viewer")))]
mod second_program;

#[cfg(test)]
mod fuzz;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
