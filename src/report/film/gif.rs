//! A GIF in which each frame holds only what has changed.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicU8, Ordering::Relaxed},
    },
};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Repeat};

use super::frames::Frame;
use crate::platform::parallel;

/// The last place in a palette stands for a pixel that is as it was.
const UNCHANGED: u8 = 127;
/// One pixel in so many is looked at, in choosing a palette.
const SAMPLED: i32 = 20;
/// A pixel that has changed by no more in any colour is left alone.
const UNSEEN: u8 = 6;
/// Pixels that are compared at once, since most are as they were.
const RUN: usize = 64;
/// Rows of the picture that one thread follows through a batch.
const A_STRIP: usize = 40;
/// Bits of each colour, by which a pixel finds its place in a palette.
const BITS: u32 = 6;

type Pixel = [u8; 4];

struct Palette {
    colours: NeuQuant,
    /// For each shade, once it has been asked for.
    nearest: Vec<AtomicU8>,
}

impl Palette {
    fn of(frame: &Frame) -> Self {
        let nearest = std::iter::repeat_with(|| AtomicU8::new(UNCHANGED)).take(1 << (3 * BITS)).collect();
        Self { colours: NeuQuant::new(SAMPLED, UNCHANGED.into(), frame.picture.data()), nearest }
    }

    fn index_of(&self, pixel: Pixel) -> u8 {
        let shade = pixel[..3].iter().fold(0, |shade, part| shade << BITS | usize::from(part >> (8 - BITS)));
        if self.nearest[shade].load(Relaxed) == UNCHANGED {
            // The middle of the shade, so that it does not matter which pixel asks first.
            let [red, green, blue, _] = pixel.map(|part| part >> (8 - BITS) << (8 - BITS) | 1 << (7 - BITS));
            self.nearest[shade].store(self.colours.index_of(&[red, green, blue, u8::MAX]) as u8, Relaxed);
        }
        self.nearest[shade].load(Relaxed)
    }
}

/// Brings some of the pixels that are shown up to date, and gives each one's place in the palette.
fn changes(pixels: &[Pixel], shown: &mut [Pixel], cut: bool, palette: &Palette) -> Vec<u8> {
    let mut buffer = vec![UNCHANGED; shown.len()];
    for ((now, was), indices) in pixels.chunks(RUN).zip(shown.chunks_mut(RUN)).zip(buffer.chunks_mut(RUN)) {
        if !cut && now == was {
            continue;
        }
        for ((pixel, was), index) in now.iter().zip(was).zip(indices) {
            if cut || pixel.iter().zip(*was).any(|(now, was)| now.abs_diff(was) > UNSEEN) {
                (*was, *index) = (*pixel, palette.index_of(*pixel));
            }
        }
    }
    buffer
}

/// The least rectangle that has all its changes.
fn cropped(buffer: &[u8], width: usize) -> gif::Frame<'static> {
    let is_new = |index: &u8| *index != UNCHANGED;
    let rows =
        buffer.chunks(width).enumerate().filter(|(_, row)| row.iter().fold(false, |any, index| any | is_new(index)));
    let spans = rows.filter_map(|(y, row)| Some([row.iter().position(is_new)?, y, row.iter().rposition(is_new)?, y]));
    let [left, top, right, bottom] =
        spans.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]]).unwrap_or_default();
    let rows: Vec<_> = buffer.chunks(width).take(bottom + 1).skip(top).map(|row| &row[left..=right]).collect();
    let [left, top, width, height] = [left, top, right - left + 1, rows.len()].map(|pixels| pixels as u16);
    gif::Frame { left, top, width, height, buffer: rows.concat().into(), ..Default::default() }
}

pub fn encode(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    rate: u32,
    batches: impl Iterator<Item = io::Result<Vec<Frame>>>,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let (mut shown, mut last, strip) = (vec![[0; 4]; (width * height) as usize], None, width as usize * A_STRIP);
    for batch in batches {
        let mut frames = Vec::new();
        for (new, frame) in parallel::map(batch?, |frame| (frame.cut.then(|| Arc::new(Palette::of(&frame))), frame)) {
            last = new.or(last);
            frames.push((frame, Arc::clone(last.as_ref().expect("a film begins with a cut"))));
        }
        let follow = |(number, shown): (usize, &mut [Pixel])| {
            let change = |(frame, palette): &(Frame, Arc<Palette>)| {
                changes(&frame.picture.data().as_chunks().0[number * strip..], shown, frame.cut, palette)
            };
            frames.iter().map(change).collect::<Vec<_>>()
        };
        let strips = parallel::map(shown.chunks_mut(strip).enumerate().collect(), follow);
        let compress = |(number, (frame, palette)): (usize, &(Frame, Arc<Palette>))| {
            let buffer = Vec::from_iter(strips.iter().map(|strip| &strip[number][..])).concat();
            let mut compressed = gif::Frame {
                palette: Some([palette.colours.color_map_rgb(), vec![0; 3]].concat()),
                delay: (100 / rate * frame.lasts as u32) as u16,
                transparent: Some(UNCHANGED),
                dispose: DisposalMethod::Keep,
                ..cropped(&buffer, width as usize)
            };
            compressed.make_lzw_pre_encoded();
            compressed
        };
        for frame in parallel::map(frames.iter().enumerate().collect(), compress) {
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        }
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
