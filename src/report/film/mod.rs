//! The director's cut as an animated map, drawn with no display.

mod frames;
mod gif;
mod letters;

use std::{io, path::Path, time::Duration};

use miette::{Result, bail};

use self::frames::Frames;
pub use self::{frames::Frame, letters::Letters};
use crate::{
    platform::{
        ffmpeg,
        files::{check_writable, ends_in, write_whole},
    },
    recording::Recording,
};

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
    progress: impl FnMut(usize, usize) -> bool,
) -> Result<Option<String>> {
    check(path)?;
    let ((rate, grain), letters) = (format_of(path), Letters::default());
    let frames = Frames::new(recording, length, rate, grain, &letters);
    encode(path, (frames.count(), frames.size()), frames.batches(), &letters, progress)
}

/// Frames a second, and pixels to a unit of the drawing.
pub fn format_of(path: &Path) -> (u32, f32) {
    if ends_in(path, &["mp4"]) { MP4 } else { GIF }
}

/// So many frames of a size, as they are drawn.
pub fn encode(
    path: &Path,
    (all, size): (usize, [u32; 2]),
    batches: impl Iterator<Item = io::Result<Vec<Frame>>>,
    letters: &Letters,
    mut progress: impl FnMut(usize, usize) -> bool,
) -> Result<Option<String>> {
    let (is_mp4, (rate, _), mut done) = (ends_in(path, &["mp4"]), format_of(path), 0);
    let batches = batches.map(|batch| {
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
