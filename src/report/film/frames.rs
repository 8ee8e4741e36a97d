//! Each frame of a film: a plate of the moment, over a band with the shot's words and the hour.

use std::{collections::BTreeMap, io, time::Duration};

use maud::{Markup, html};
use tiny_skia::{Pixmap, Transform};

use super::letters::Letters;
use crate::{
    chart::palette,
    platform::parallel,
    recording::Recording,
    report::{
        atlas::country::Country,
        paper::plate::{Plate, WIDTH, hex, svg},
        story::{Reader, Story, shots::Shot},
    },
    rules::{Minutes, Point},
    scenario::cast::SideId,
};

/// In units of the drawing: the height of the map, and of the band under it.
const MAP: f32 = 520.0;
const BAND: f32 = 80.0;
/// Letters in a line of the band, which has room for two, and in a title.
const LINE: usize = 112;
const TITLE: usize = 62;
/// Seconds that an episode needs, so that a short film tells fewer.
const AN_EPISODE: f32 = 6.0;
const FEWEST_EPISODES: usize = 3;
/// Pictures that are drawn together, for each core.
const A_BATCH: usize = 12;
/// Frames that one picture may stand for.
const LONGEST_STILL: usize = 100;

pub struct Frame {
    pub picture: Pixmap,
    /// The camera has moved since the last.
    pub cut: bool,
    /// The frames that show it.
    pub lasts: usize,
}

pub struct Frames<'a> {
    reader: Reader<'a>,
    story: Story,
    country: Country,
    shots: Vec<Shot>,
    /// Each frame's shot and moment.
    moments: Vec<(usize, Minutes)>,
    grain: f32,
    letters: &'a Letters,
}

impl<'a> Frames<'a> {
    pub fn new(recording: &'a Recording, length: Duration, rate: u32, grain: f32, letters: &'a Letters) -> Self {
        let (reader, story) = (Reader::from(recording), Story::of(recording));
        let shots = story.shots(reader, ((length.as_secs_f32() / AN_EPISODE) as usize).max(FEWEST_EPISODES));
        let (all, frames) =
            (shots.iter().map(|shot| shot.seconds).sum::<f32>(), (length.as_secs_f32() * rate as f32).round());
        let (mut moments, mut seconds) = (Vec::new(), 0.0);
        for (index, shot) in shots.iter().enumerate() {
            seconds += shot.seconds;
            let count = ((seconds / all * frames).round() as usize).saturating_sub(moments.len());
            let mut gone = 0.0;
            let first = moments.len();
            for (time, share) in shot.steps(reader) {
                gone += share;
                moments.resize(first + ((gone * count as f32).round() as usize).min(count), (index, time));
            }
        }
        Self { reader, story, country: Country::of(reader), shots, moments, grain, letters }
    }

    pub fn size(&self) -> [u32; 2] {
        [WIDTH, MAP + BAND].map(|units| (units * self.grain).round() as u32)
    }

    fn band(&self, shot: &Shot, time: Minutes) -> Markup {
        let (narrator, recording) = (self.reader.narrator, self.reader.recording);
        let hour = if narrator.setting.scenario.is_campaign() {
            format!("{}, {}", narrator.date(time), narrator.clock(time))
        } else {
            narrator.clock(time)
        };
        let title = if shot.title.is_empty() && narrator.setting.is_night(time) { "Night" } else { &shot.title };
        let gone = WIDTH * time.as_f32() / recording.journal.until.as_f32().max(f32::EPSILON);
        let words = shot.words(self.reader, time, |_| true);
        let lost = self.reader.lost_by_each_side(Minutes::ZERO, time);
        html! {
            rect y=(MAP) width=(WIDTH) height=(BAND) fill=(hex(palette::PAPER)) {}
            rect y=(MAP) width=(gone) height="3" fill=(hex(palette::GOLD)) {}
            text x="16" y=(MAP + 29.0) font-size=(23 * TITLE / title.chars().count().max(TITLE)) font-weight="bold" { (title) }
            @for (row, line) in (0u8..2).zip(textwrap::wrap(&words, LINE)) {
                text x="16" y=(MAP + 51.0 + 19.0 * f32::from(row)) font-size="15.5" { (line) }
            }
            text x=(WIDTH - 16.0) y=(MAP + 29.0) font-size="20" text-anchor="end" fill=(hex(palette::FADED)) { (hour) }
            // What is left of each side.
            @for side in SideId::BOTH {
                @let (left, top) = (WIDTH - 116.0, MAP + 42.0 + 16.0 * f32::from(side.0));
                rect x=(left) y=(top) width=(100.0 * (1.0 - self.reader.share(side, lost[side.index()]))) height="10" fill=(hex(recording.colour(side))) {}
                rect x=(left) y=(top) width="100" height="10" fill="none" stroke=(hex(palette::FADED)) stroke-width="0.7" {}
            }
        }
    }

    fn plate(&self, shot: usize, time: Minutes) -> Plate<'a> {
        Plate::framing(self.reader.recording, time, self.shots[shot].framing, WIDTH / MAP)
    }

    /// The whole picture, with nothing yet in the band.
    fn ground(&self, shot: usize) -> Option<Pixmap> {
        let ([width, height], map) = (self.size(), self.plate(shot, Minutes::ZERO).ground(self.grain)?);
        let mut picture = Pixmap::new(width, height)?;
        picture.draw_pixmap(0, 0, map.as_ref(), &Default::default(), Transform::identity(), None);
        Some(picture)
    }

    fn draw(&self, index: usize, time: Minutes, mut picture: Pixmap) -> io::Result<Pixmap> {
        let shot = &self.shots[index];
        let plate = self
            .plate(index, time)
            .with_country(&self.country)
            .with_front(self.reader.graves_from(time))
            .with_arrows(self.story.on_the_map(self.reader, time))
            .with_sketch(&shot.sketch);
        let drawing = svg(Point::new(WIDTH, MAP + BAND), html! { (plate.over_the_ground(1)) (self.band(shot, time)) });
        self.letters.render(&drawing, self.grain, &mut picture)?;
        Ok(picture)
    }

    pub fn count(&self) -> usize {
        self.moments.len()
    }

    /// All the frames in order, each batch drawn on every core.
    pub fn batches(&self) -> impl Iterator<Item = io::Result<Vec<Frame>>> {
        // Each with the first shot to have its framing, whose ground it is drawn on.
        let (mut stills, mut set_up) = (Vec::new(), None::<usize>);
        for same in self.moments.chunk_by(PartialEq::eq).flat_map(|same| same.chunks(LONGEST_STILL)) {
            let (shot, time) = same[0];
            let cut = set_up.is_none_or(|first| self.shots[first].framing != self.shots[shot].framing);
            set_up.take_if(|_| cut);
            stills.push((*set_up.get_or_insert(shot), shot, time, cut, same.len()));
        }
        let batches: Vec<_> = stills.chunks(A_BATCH * parallel::cores()).map(<[_]>::to_vec).collect();
        let mut grounds = BTreeMap::new();
        batches.into_iter().map(move |batch| {
            grounds = grounds.split_off(&batch[0].0);
            let new = batch.iter().filter(|(.., cut, _)| *cut).map(|(first, ..)| *first).collect();
            grounds.extend(parallel::map(new, |first| (first, self.ground(first))));
            let draw = |(first, shot, time, cut, lasts)| {
                let ground: Option<Pixmap> = Option::clone(&grounds[&first]);
                let picture = self.draw(shot, time, ground.ok_or(io::Error::other("the frame has no size"))?)?;
                Ok(Frame { picture, cut, lasts })
            };
            parallel::map(batch, draw).into_iter().collect()
        })
    }
}
