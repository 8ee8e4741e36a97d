//! `chronicle`, `film`, `tabletop` and `note`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, bail, miette};

use super::{outputs, terminal::warn};
use crate::{
    platform::{files::check_writable, interrupt},
    recording::{Extent, Recording},
    report::{
        chronicle::chronicle,
        film,
        paper::Paper,
        tabletop::{self, Base, BaseSize, Collection, Owned, Table},
    },
    rules::Minutes,
    scenario::written::Place,
    umpire::request::locate,
    war::{self, file::is_a_wars_recording, history::History, report::gazette::gazette},
};

#[derive(clap::Args)]
pub struct ChronicleArgs {
    /// A .scodit file
    recording: PathBuf,
    /// One HTML file, or Markdown with its pictures in a folder NAME-pictures beside it
    #[arg(short, long, value_name = "FILE.html|FILE.md")]
    output: PathBuf,
}

#[derive(clap::Args)]
pub struct FilmArgs {
    /// A .scodit file
    recording: PathBuf,
    /// A GIF, or an MP4 if ffmpeg is installed
    #[arg(short, long, value_name = "FILE.gif|FILE.mp4")]
    output: PathBuf,
    /// How long it runs, from 10s to 15m [default: 90s]
    #[arg(long, value_name = "TIME", value_parser = film_length)]
    length: Option<Duration>,
}

fn film_length(text: &str) -> Result<Duration, String> {
    let length = Duration::from_secs(text.parse::<Minutes>()?.seconds().into());
    if film::LENGTHS.contains(&length) { Ok(length) } else { Err("a film runs from 10s to 15m".into()) }
}

#[derive(clap::Args)]
pub struct TabletopArgs {
    /// A .scodit file
    recording: PathBuf,
    /// Time since the start, such as 5h30m
    #[arg(long, value_name = "TIME")]
    at: Minutes,
    /// Which field, by a village, hill or wood within 8 km of it [default: the greatest]
    #[arg(long, value_name = "PLACE")]
    near: Option<String>,
    /// Such as 6x4ft or 180x120cm, in ft, in, cm or m, with sides of 50 to 750 cm. The sheet measures to match
    #[arg(long, value_name = "SIZE", default_value = "6x4ft")]
    table: Table,
    /// What one base stands for [default: brigade; with --ratio, battalion]
    #[arg(long, value_name = "BODY", ignore_case = true)]
    base: Option<Base>,
    /// The front of a base, such as 60mm or 3in [default: as fits the ground scale]
    #[arg(long, value_name = "SIZE")]
    base_size: Option<BaseSize>,
    /// How many bases there are for each side, such as 40 or 40,35 [default: enough]
    #[arg(long, value_name = "N")]
    bases: Option<Owned>,
    /// Men to a figure, 1 to 5,000, to count each base in figures too
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=5000))]
    ratio: Option<u32>,
    /// One HTML file, or Markdown with a folder of pictures beside it
    #[arg(short, long, value_name = "FILE.html|FILE.md")]
    output: PathBuf,
}

#[derive(clap::Args)]
pub struct NoteArgs {
    /// A .scodit file
    recording: PathBuf,
    /// Your words, in quotes
    text: String,
    /// Time since the start, such as 5h30m
    #[arg(long, value_name = "TIME")]
    at: Minutes,
}

fn check(recording: &Path, paper: &Path) -> Result<()> {
    outputs::check(&[recording.into()], [paper])?;
    Paper::check_name(paper)
}

fn reaching(path: &Path, time: Minutes, extent: Extent) -> Result<Recording> {
    let recording = Recording::open_part(path, extent)?;
    if time > recording.end() {
        bail!("{}: the recording ends at {}, before {time}", path.display(), recording.end());
    }
    Ok(recording)
}

impl ChronicleArgs {
    pub fn write(self) -> Result<String> {
        check(&self.recording, &self.output)?;
        let paper = match is_a_wars_recording(&self.recording) {
            true => gazette(&History::open(&self.recording)?),
            false => chronicle(&Recording::open(&self.recording)?),
        };
        paper.save(&self.output).map(|()| String::new())
    }
}

impl FilmArgs {
    pub fn write(self) -> Result<String> {
        outputs::check(std::slice::from_ref(&self.recording), [&*self.output])?;
        film::check(&self.output)?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left").into_diagnostic()?;
        let (bar, length) = (ProgressBar::no_length().with_style(style), self.length.unwrap_or(film::USUAL_LENGTH));
        interrupt::listen();
        let progress = |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
            !interrupt::was_asked()
        };
        let saved = match is_a_wars_recording(&self.recording) {
            true => war::report::film::save(&History::open(&self.recording)?, &self.output, length, progress),
            false => film::save(&Recording::open(&self.recording)?, &self.output, length, progress),
        };
        bar.finish_and_clear();
        saved?.iter().for_each(|warning| warn(warning));
        Ok(String::new())
    }
}

impl TabletopArgs {
    pub fn write(self) -> Result<String> {
        check(&self.recording, &self.output)?;
        let recording = reaching(&self.recording, self.at, Extent::PlacesAt(self.at))?;
        let near = self.near.map(|name| locate(&recording, &Place::Named(name))).transpose();
        let field = near.and_then(|near| tabletop::field(&recording, self.at, near));
        let base = self.base.unwrap_or(if self.ratio.is_some() { Base::Battalion } else { Base::Brigade });
        let collection = Collection {
            table: self.table,
            base,
            base_size: self.base_size,
            owned: self.bases,
            men_a_figure: self.ratio,
        };
        let sheet = field.and_then(|field| tabletop::sheet(&recording, self.at, field, collection));
        sheet
            .map_err(|cause| miette!("{} at {}: {cause}", self.recording.display(), self.at))?
            .save(&self.output)
            .map(|()| String::new())
    }
}

impl NoteArgs {
    pub fn pin(self) -> Result<String> {
        if self.text.trim().is_empty() {
            bail!("the note is empty");
        }
        check_writable(&self.recording)?;
        let mut recording = reaching(&self.recording, self.at, Extent::Nothing)?;
        recording.pin(self.at, self.text);
        recording.save(&self.recording).map(|()| String::new())
    }
}
