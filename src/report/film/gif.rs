//! A GIF in which each frame holds only what has changed.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Repeat};

use super::frames::Frame;
use crate::platform::parallel;

/// The last place in a palette stands for a pixel that is as it was.
const UNCHANGED: u8 = 127;
/// One pixel in so many is looked at, in choosing a palette.
const SAMPLED: i32 = 10;
/// A pixel that has changed by no more in any colour is left alone.
const UNSEEN: u8 = 6;
/// Pixels that are compared at once, since most are as they were.
const RUN: usize = 64;

pub fn encode(
    out: &mut dyn Write,
    size: [u32; 2],
    rate: u32,
    batches: impl Iterator<Item = io::Result<Vec<Frame>>>,
) -> io::Result<()> {
    let [width, height] = size.map(|pixels| pixels as u16);
    let mut encoder = Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let (mut shown, mut palette) = (Vec::<[u8; 4]>::new(), None);
    for batch in batches {
        let with_colours =
            |frame: Frame| (frame.cut.then(|| NeuQuant::new(SAMPLED, UNCHANGED.into(), frame.picture.data())), frame);
        let mut frames = Vec::new();
        for (colours, Frame { picture, cut, lasts }) in parallel::map(batch?, with_colours) {
            let (pixels, _) = picture.data().as_chunks::<4>();
            palette = colours.map(|colours| (colours, HashMap::new())).or(palette);
            let (colours, nearest) = palette.as_mut().expect("a film begins with a cut");
            shown.resize(pixels.len(), [0; 4]);
            let mut buffer = vec![UNCHANGED; pixels.len()];
            for ((now, was), indices) in pixels.chunks(RUN).zip(shown.chunks_mut(RUN)).zip(buffer.chunks_mut(RUN)) {
                if !cut && now == was {
                    continue;
                }
                for ((pixel, was), index) in now.iter().zip(was).zip(indices) {
                    if cut || pixel.iter().zip(*was).any(|(now, was)| now.abs_diff(was) > UNSEEN) {
                        *was = *pixel;
                        *index = *nearest.entry(*pixel).or_insert_with(|| colours.index_of(pixel) as u8);
                    }
                }
            }
            frames.push(gif::Frame {
                width,
                height,
                buffer: buffer.into(),
                palette: Some([colours.color_map_rgb(), vec![0; 3]].concat()),
                delay: (100 / rate * lasts as u32) as u16,
                transparent: Some(UNCHANGED),
                dispose: DisposalMethod::Keep,
                ..Default::default()
            });
        }
        let compressed = |mut frame: gif::Frame<'static>| {
            frame.make_lzw_pre_encoded();
            frame
        };
        for frame in parallel::map(frames, compressed) {
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        }
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
