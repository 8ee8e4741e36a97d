//! Where in the recording the user is, and how fast they are moving through it.

use crate::rules::Minutes;

/// Steps of the game to a second of the user's.
const SPEEDS: [f32; 10] = [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 360.0];

pub struct Playhead {
    /// In minutes, with the fraction that makes motion smooth.
    pub time: f32,
    pub playing: bool,
    /// Minutes a second.
    pub speed: f32,
    /// The user's own, which comes back when the director lets go.
    pub chosen_speed: f32,
    /// The timeline gives away nothing beyond this.
    pub furthest: Minutes,
    step: Minutes,
}

impl Playhead {
    pub fn new(at: Option<Minutes>, step: Minutes) -> Self {
        let speed = if step.whole() > 0 { 5.0 } else { step.as_f32() };
        Self {
            time: at.unwrap_or_default().as_f32(),
            playing: at.is_none(),
            speed,
            chosen_speed: speed,
            step,
            furthest: at.unwrap_or_default(),
        }
    }

    pub fn minute(&self) -> Minutes {
        Minutes::floor(self.time, self.step)
    }

    pub fn seek(&mut self, time: f32, until: Minutes) {
        self.time = time.clamp(0.0, until.as_f32());
        self.furthest = self.furthest.max(self.minute());
    }

    pub fn change_speed(&mut self, by: isize) {
        let nearest =
            SPEEDS.iter().position(|speed| speed * 1.4 > self.speed / self.step.as_f32()).unwrap_or(SPEEDS.len() - 1);
        self.speed = SPEEDS[nearest.saturating_add_signed(by).min(SPEEDS.len() - 1)] * self.step.as_f32();
        self.chosen_speed = self.speed;
    }

    pub fn speed_in_words(&self) -> String {
        match self.speed {
            speed @ ..0.01 => format!("{:.1} s a second", speed * 60.0),
            speed @ ..0.99 => format!("{:.0} s a second", speed * 60.0),
            speed @ ..59.5 => format!("{speed:.0} min a second"),
            speed => format!("{:.0} h a second", speed / 60.0),
        }
    }
}
