//! The part of the game that the timeline shows.

use std::ops::RangeInclusive;

/// In minutes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zoom {
    /// Its beginning and its length. Nothing for the whole game.
    part: Option<(f32, f32)>,
    /// Where the playhead was when it was last followed.
    playhead: f32,
}

impl Zoom {
    /// Its beginning and its length, within a game so long.
    pub fn shown(&self, whole: f32) -> (f32, f32) {
        let (from, length) = self.part.unwrap_or((0.0, whole));
        (from.clamp(0.0, (whole - length).max(0.0)), length.min(whole))
    }

    /// So many times closer, with one moment staying where it is. `lengths` ends with the whole game's.
    pub fn magnify(&mut self, times: f32, about: f32, lengths: RangeInclusive<f32>) {
        let (whole, (from, length)) = (*lengths.end(), self.shown(*lengths.end()));
        let new = (length / times).max(*lengths.start());
        self.part = (new < whole).then_some((about - (about - from) * new / length, new));
    }

    pub fn pan(&mut self, minutes: f32, whole: f32) {
        let (from, length) = self.shown(whole);
        self.part = self.part.map(|_| (from + minutes, length));
    }

    /// It turns the page when the playhead moves, and is off it.
    pub fn follow(&mut self, playhead: f32, whole: f32) {
        let (from, length) = self.shown(whole);
        if std::mem::replace(&mut self.playhead, playhead) != playhead && !(from..=from + length).contains(&playhead) {
            self.pan(playhead - length / 4.0 - from, whole);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_year_zooms_to_a_day_about_the_pointer_follows_the_playhead_and_comes_back() {
        let (mut zoom, year) = (Zoom::default(), 365.0 * 1440.0);
        zoom.magnify(365.0, year / 2.0, 60.0..=year);
        assert_eq!(zoom.shown(year), (year / 2.0 - 720.0, 1440.0));
        zoom.follow(10_000.0, year);
        assert_eq!(zoom.shown(year), (10_000.0 - 360.0, 1440.0));
        zoom.magnify(1000.0, 10_000.0, 60.0..=year);
        assert_eq!(zoom.shown(year).1, 60.0);
        zoom.magnify(1e-6, 10_000.0, 60.0..=year);
        assert_eq!(zoom.shown(year), (0.0, year));
    }
}
