//! Makes an MP4 with the user's own ffmpeg.

use std::{
    io::{self, Read, Seek, Write},
    process::{Command, Stdio},
    sync::LazyLock,
};

use super::drafts::Draft;

/// Those whose films a browser plays, the most widely played first. Left to itself, ffmpeg may take one that none does.
const ENCODERS: [&[&str]; 6] = [
    &["libx264"],
    &["libopenh264", "-b:v", "4M"],
    &["h264_videotoolbox", "-b:v", "4M"],
    &["h264_mf", "-b:v", "4M"],
    &["libvpx-vp9", "-crf", "32", "-b:v", "0", "-deadline", "realtime", "-cpu-used", "6"],
    &["libsvtav1"],
];

/// Its name and settings. One that is listed may still lack its hardware, so each is tried on a blank frame.
static ENCODER: LazyLock<Result<&[&str], &str>> = LazyLock::new(|| {
    let listed = Command::new("ffmpeg").args(["-v", "error", "-encoders"]).stdin(Stdio::null()).output();
    let listed = listed.map_err(|_| "an MP4 needs the program ffmpeg, which was not found")?.stdout;
    let is_listed = |name: &str| String::from_utf8_lossy(&listed).split_whitespace().any(|word| word == name);
    let works = |encoder| run(&mut io::sink(), encoder, [128; 2], 25, [Ok(vec![0; 128 * 128 * 4])].into_iter()).is_ok();
    let found = ENCODERS.into_iter().find(|encoder| is_listed(encoder[0]) && works(encoder));
    found.ok_or("this ffmpeg cannot write H.264, VP9 or AV1, and a browser plays no other MP4")
});

/// Or why no MP4 can be made.
pub fn check() -> Result<(), &'static str> {
    ENCODER.map(drop)
}

/// Each frame is its rows of red, green, blue and alpha.
pub fn encode(
    out: &mut dyn Write,
    size: [u32; 2],
    rate: u32,
    frames: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    run(out, ENCODER.map_err(io::Error::other)?, size, rate, frames)
}

fn run(
    out: &mut dyn Write,
    encoder: &[&str],
    [width, height]: [u32; 2],
    rate: u32,
    mut frames: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    // ffmpeg goes back over its file, so it cannot write to a pipe.
    let (film, mut complaints) = (Draft::for_another_program(&std::env::temp_dir())?, tempfile::tempfile()?);
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba"])
        .args(["-s", &format!("{width}x{height}"), "-r", &rate.to_string(), "-i", "-", "-c:v"])
        .args(encoder)
        .args(["-pix_fmt", "yuv420p", "-movflags", "+faststart", "-f", "mp4"])
        .arg(film.path())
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
    fed.and_then(|()| io::copy(&mut film.file(), out).map(drop))
}
