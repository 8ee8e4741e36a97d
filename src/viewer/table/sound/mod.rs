//! The noise of the battle, made as it is played from what is on the table and how far off.

mod din;
mod synth;

use std::sync::{Arc, Mutex};

pub use din::Din;
#[cfg(test)]
pub use din::Source;
use synth::Synth;

use super::eye::Eye;
use crate::{platform::speaker::Speaker, viewer::scene::Scene};

#[derive(Default)]
pub struct Sound {
    din: Arc<Mutex<Din>>,
    /// It is opened when there is first something to hear, and is then nothing if there is no device.
    speaker: Option<Option<Speaker>>,
}

impl Sound {
    pub fn play(&mut self, scene: &Scene, eye: &Eye, volume: f32) {
        let din = Din { volume: volume.clamp(0.0, 1.0), ..Din::of(scene, eye) };
        self.set(din);
        if self.speaker.is_none() && din.is_audible() {
            let (shared, mut synth, mut din) = (self.din.clone(), Synth::default(), din);
            self.speaker = Some(Speaker::open(move |rate, samples| {
                din = shared.try_lock().map_or(din, |latest| *latest);
                synth.fill(&din, rate, samples);
            }));
        }
    }

    pub fn hush(&mut self) {
        self.set(Din::default());
    }

    fn set(&self, din: Din) {
        if let Ok(mut shared) = self.din.lock() {
            *shared = din;
        }
    }
}
