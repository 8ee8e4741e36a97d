//! What the window and the table have in common when their frames are timed.

use std::time::Duration;

pub const FRAMES: usize = 120;

/// The share of the game that has gone by, in each frame of play.
pub fn while_playing(frame: usize) -> f32 {
    0.5 + frame as f32 / 4000.0
}

pub fn print_times(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{name}: median {:.1?}, worst {:.1?}", times[times.len() / 2], times[times.len() - 1]);
}
