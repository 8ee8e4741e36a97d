//! `watch --measure`: the window plays and seeks through a whole game by itself, and prints how long its frames took.

use std::time::Duration;

use bevy_egui::egui::Ui;

use super::{
    app::Viewer,
    frame_times::{FRAMES, print_times, while_playing},
    session::View,
    table::Tally,
};
use crate::platform::clock::Stopwatch;

/// A quick window plays on for so long, to see several stints of the band of chances begin, but not past the end.
const PLAYS_FOR: Duration = Duration::from_secs(10);
const MOST_FRAMES: usize = 1600;
/// At sixty a second.
const A_FRAME: Duration = Duration::from_micros(16_667);

struct Lap {
    our_work: Duration,
    whole: Duration,
    band_at_work: bool,
}

pub struct FrameTimer {
    began: Stopwatch,
    drawn: usize,
    first_frame: Option<Duration>,
    /// When the last frame began, by that watch.
    last: Duration,
    playing: Vec<Lap>,
    seeks: Vec<Duration>,
    /// Of the table, while playing.
    fullest: Tally,
}

impl FrameTimer {
    pub fn new(began: Stopwatch) -> Self {
        let (playing, seeks) = (Vec::new(), Vec::new());
        Self { began, drawn: 0, first_frame: None, last: Duration::ZERO, playing, seeks, fullest: Tally::default() }
    }

    fn has_played(&self) -> bool {
        let played = self.playing.iter().map(|lap| lap.whole).sum::<Duration>();
        self.playing.len() >= if played < PLAYS_FOR { MOST_FRAMES } else { FRAMES }
    }

    pub fn time(&mut self, viewer: &mut Viewer, ui: &mut Ui) {
        // The first pass loads the fonts and the second draws, so by the third it is on the screen.
        self.drawn += 1;
        if self.drawn == 3 {
            self.first_frame = Some(self.began.elapsed());
        }
        let (seeking, start) = (self.has_played(), self.began.elapsed());
        let timing = self.first_frame.is_some()
            && (!self.playing.is_empty() || viewer.is_settled())
            && self.seeks.len() < FRAMES;
        let session = &mut viewer.session;
        (session.directed, session.playhead.playing) = (false, false);
        if timing {
            let share =
                if seeking { (self.seeks.len() as f32 * 0.618).fract() } else { while_playing(self.playing.len()) };
            session.seek(session.playback.recording.journal.until.as_f32() * share);
        }
        viewer.draw(ui);
        ui.ctx().request_repaint();
        let (our_work, whole) = (self.began.elapsed() - start, start - std::mem::replace(&mut self.last, start));
        if timing && seeking {
            self.seeks.push(our_work);
        } else if timing {
            self.playing.push(Lap { our_work, whole, band_at_work: viewer.session.playback.chances.is_working() });
            self.fullest = self.fullest.max(viewer.main_view.tally());
        }
        if timing && self.seeks.len() == FRAMES {
            self.print();
            if viewer.session.view != View::Map {
                println!("the fullest frame: {} figures, {} draw calls", self.fullest.figures, self.fullest.draw_calls);
            }
            viewer.quitting = true;
        }
    }

    fn print(&self) {
        println!("first frame: {:.2?}", self.first_frame.unwrap_or_default());
        // The first is a seek to the middle of the game, which the second's whole time includes.
        let playing = || self.playing.iter().skip(2);
        print_times("our work in a frame", playing().map(|lap| lap.our_work).collect());
        print_times("a seek", self.seeks.clone());
        print_times("a whole frame", playing().map(|lap| lap.whole).collect());
        let with_band = || playing().filter(|lap| lap.band_at_work);
        let late = with_band().filter(|lap| lap.our_work > A_FRAME).count();
        println!(
            "with the band of chances at work: {} frames, and our work took over 1/60 s in {late}",
            with_band().count()
        );
    }
}
