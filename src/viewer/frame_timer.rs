//! `watch --measure`: the window plays and seeks through a whole game by itself, and prints how long its frames took.

use std::time::Duration;

use bevy_egui::egui::Ui;

use super::{app::Viewer, session::View, table::Tally};
use crate::platform::clock::Stopwatch;

pub const FRAMES: usize = 120;

/// The share of the game that has gone by, in each frame of play.
pub fn while_playing(frame: usize) -> f32 {
    0.5 + frame as f32 / 4000.0
}

pub fn print_times(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{name}: median {:.1?}, worst {:.1?}", times[times.len() / 2], times[times.len() - 1]);
}

pub struct FrameTimer {
    began: Stopwatch,
    drawn: usize,
    first_frame: Option<Duration>,
    /// When the last frame began, by that watch.
    last: Duration,
    /// Our own work in each frame, and the whole frame: first playing, then seeking.
    laps: Vec<(Duration, Duration)>,
    /// Of the table, while playing.
    fullest: Tally,
}

impl FrameTimer {
    pub fn new(began: Stopwatch) -> Self {
        Self { began, drawn: 0, first_frame: None, last: Duration::ZERO, laps: Vec::new(), fullest: Tally::default() }
    }

    pub fn time(&mut self, viewer: &mut Viewer, ui: &mut Ui) {
        // The first pass loads the fonts and the second draws, so by the third it is on the screen.
        self.drawn += 1;
        if self.drawn == 3 {
            self.first_frame = Some(self.began.elapsed());
        }
        let (start, lap) = (self.began.elapsed(), self.laps.len());
        let timing = self.first_frame.is_some() && (lap > 0 || viewer.is_settled()) && lap < 2 * FRAMES;
        let session = &mut viewer.session;
        (session.directed, session.playhead.playing) = (false, false);
        if timing {
            let share = if lap < FRAMES { while_playing(lap) } else { (lap as f32 * 0.618).fract() };
            session.seek(session.playback.recording.journal.until.as_f32() * share);
        }
        viewer.draw(ui);
        ui.ctx().request_repaint();
        if timing {
            self.laps.push((self.began.elapsed() - start, start - self.last));
        }
        self.last = start;
        if timing && lap < FRAMES {
            self.fullest = self.fullest.max(viewer.field.tally());
        }
        if timing && self.laps.len() == 2 * FRAMES {
            self.print();
            if viewer.session.view != View::Map {
                println!("the fullest frame: {} figures, {} draw calls", self.fullest.figures, self.fullest.draw_calls);
            }
            viewer.quitting = true;
        }
    }

    fn print(&self) {
        let (playing, seeking) = self.laps.split_at(FRAMES);
        println!("first frame: {:.2?}", self.first_frame.unwrap_or_default());
        print_times("our work in a frame", playing.iter().map(|lap| lap.0).collect());
        print_times("a seek", seeking.iter().map(|lap| lap.0).collect());
        print_times("a whole frame", playing.iter().map(|lap| lap.1).collect());
    }
}
