//! The sound device.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// It plays until it is dropped.
pub struct Speaker {
    _stream: cpal::Stream,
}

impl Speaker {
    /// `fill` is given the samples a second, and left and right samples to fill. Nothing if there is no device.
    pub fn open(mut fill: impl FnMut(f32, &mut [[f32; 2]]) + Send + 'static) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config = cpal::StreamConfig { channels: 2, ..device.default_output_config().ok()?.config() };
        let rate = config.sample_rate as f32;
        let play = move |samples: &mut [f32], _: &_| fill(rate, samples.as_chunks_mut().0);
        let stream = device.build_output_stream(config, play, drop, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream })
    }
}
