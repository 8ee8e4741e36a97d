//! Makes an MP4 with the user's own ffmpeg.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    process::{Command, Stdio},
};

pub fn is_installed() -> bool {
    Command::new("ffmpeg").arg("-version").output().is_ok()
}

/// Each frame is its rows of red, green, blue and alpha.
pub fn encode(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    rate: u32,
    mut frames: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let (folder, mut complaints) = (tempfile::tempdir()?, tempfile::tempfile()?);
    let film = folder.path().join("film.mp4");
    let mut ffmpeg = Command::new("ffmpeg")
        .args([
            "-v",
            "error",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgba",
            "-s",
            &format!("{width}x{height}"),
            "-r",
            &rate.to_string(),
        ])
        .args(["-i", "-", "-pix_fmt", "yuv420p", "-movflags", "+faststart"])
        .arg(&film)
        .stdin(Stdio::piped())
        .stderr(complaints.try_clone()?)
        .spawn()?;
    let fed = ffmpeg.stdin.take().map_or(Ok(()), |mut pipe| frames.try_for_each(|frame| pipe.write_all(&frame?)));
    if !ffmpeg.wait()?.success() {
        let mut cause = String::new();
        complaints.rewind()?;
        complaints.read_to_string(&mut cause)?;
        return Err(io::Error::other(format!("ffmpeg failed: {}", cause.trim())));
    }
    fed.and_then(|()| io::copy(&mut File::open(film)?, out).map(drop))
}
