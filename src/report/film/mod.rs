//! The director's cut as an animated map, drawn with no display.

mod frames;
mod gif;
mod letters;

use std::{io, path::Path, time::Duration};

use miette::{Result, bail};

use self::{
    frames::{Frame, Frames},
    letters::Letters,
};
use crate::{
    platform::{
        ffmpeg,
        files::{check_writable, ends_in, write_whole},
    },
    recording::Recording,
};

/// Frames a second, and pixels to a unit of the drawing.
const GIF: (u32, f32) = (10, 1.0);
const MP4: (u32, f32) = (25, 1.6);
const MOST_LETTERS_NAMED: usize = 20;
pub const LENGTHS: std::ops::RangeInclusive<Duration> = Duration::from_secs(10)..=Duration::from_secs(900);
pub const USUAL_LENGTH: Duration = Duration::from_secs(90);

/// Refuses before the work what could not be saved after it.
pub fn check(path: &Path) -> Result<()> {
    if !ends_in(path, &["gif", "mp4"]) {
        bail!("{} should end in .gif or .mp4", path.display());
    }
    if ends_in(path, &["mp4"])
        && let Err(cause) = ffmpeg::check()
    {
        bail!(help = "install an ffmpeg with libx264, or ask for a .gif", "{cause}");
    }
    check_writable(path)
}

/// `progress` is told how many frames are done, and of how many. It stops the work by answering false. The film
/// may come with a warning.
pub fn save(
    recording: &Recording,
    path: &Path,
    length: Duration,
    mut progress: impl FnMut(usize, usize) -> bool,
) -> Result<Option<String>> {
    check(path)?;
    let is_mp4 = ends_in(path, &["mp4"]);
    let (rate, grain) = if is_mp4 { MP4 } else { GIF };
    let letters = Letters::default();
    let frames = Frames::new(recording, length, rate, grain, &letters);
    let (all, size, mut done) = (frames.count(), frames.size(), 0);
    let batches = frames.batches().map(|batch| {
        done += batch.iter().flatten().map(|frame| frame.lasts).sum::<usize>();
        if progress(done, all) { batch } else { Err(io::Error::other("it was stopped")) }
    });
    let one_by_one = |batch: io::Result<Vec<Frame>>| {
        let (frames, fault) = batch.map_or_else(|fault| (Vec::new(), Some(fault)), |frames| (frames, None));
        let pictures = frames.into_iter().flat_map(|frame| std::iter::repeat_n(frame.picture.take(), frame.lasts));
        pictures.map(Ok).chain(fault.map(Err))
    };
    write_whole(path, |out| match is_mp4 {
        true => ffmpeg::encode(out, size, rate, batches.flat_map(one_by_one)),
        false => gif::encode(out, size, rate, batches),
    })?;
    let missing: String = letters.missing().into_iter().take(MOST_LETTERS_NAMED).collect();
    Ok((!missing.is_empty()).then(|| {
        format!("no font here has the letters {missing}, so the film has boxes for them; install one that has, such as a Noto font, and make it again")
    }))
}
