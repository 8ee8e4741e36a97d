//! A war as an animated map: the borders move, slowly while there is news and quickly in peace.

use std::{io, path::Path, time::Duration};

use maud::html;
use miette::Result;
use tiny_skia::{Pixmap, Transform};

use super::{map::WarMap, news::Importance, reporter::Reporter};
use crate::{
    chart::palette,
    platform::parallel,
    report::{
        film::{self, Frame, Letters},
        paper::plate::{hex, svg},
    },
    rules::{Minutes, Point},
    war::{event::Event, history::History, state::Tenure},
};

/// In units of the drawing: the height of the band under the map, and the breadth of a letter in it.
const BAND: f32 = 80.0;
const A_LETTER: f32 = 7.2;
/// The days between two pictures of a campaign; and how many of those a headline is held for.
const STEP: u32 = 3;
const A_HEADLINE: usize = 9;
const A_BATCH: usize = 12;

/// Each moment to be shown, with the latest headline by then and its share of the film.
fn moments<'a>(reporter: Reporter<'a>) -> Vec<(Minutes, Option<&'a Event>, usize)> {
    let (history, mut moments) = (reporter.0, vec![(Minutes::ZERO, None, A_HEADLINE)]);
    let is_news =
        |event: &&Event| reporter.importance(event) == Importance::Headline && reporter.headline(event).is_some();
    let news: Vec<_> = history.events().filter(is_news).collect();
    let greatest =
        |same: &[&'a Event]| same.iter().rev().copied().max_by_key(|event| reporter.headline(event).map(|it| it.0));
    let days = news.chunk_by(|a, b| a.minute == b.minute).filter_map(greatest);
    moments.extend(days.map(|event| (event.minute, Some(event), A_HEADLINE)));
    let steps = (0..history.until().in_days() as u32 / STEP).map(|step| Minutes::DAY * (step * STEP));
    let marching = steps.filter(|&time| history.campaigns().any(|(_, campaign)| campaign.is_under_way(time)));
    moments.extend(marching.map(|time| (time, None, 1)));
    moments.sort_by_key(|(time, ..)| *time);
    let mut latest = None;
    for (_, event, _) in &mut moments {
        latest = event.or(latest);
        *event = latest;
    }
    moments.push((history.until(), None, 2 * A_HEADLINE));
    moments
}

pub fn save(
    history: &History,
    path: &Path,
    length: Duration,
    progress: impl FnMut(usize, usize) -> bool,
) -> Result<Option<String>> {
    film::check(path)?;
    let (reporter, map, letters) = (Reporter(history), WarMap::new(&history.world), Letters::default());
    let ((rate, grain), size) = (film::format_of(path), map.size + Point::Y * BAND);
    let (pixels, ground) = (((size * grain / 2.0).ceil() * 2.0).as_uvec2(), map.ground(grain));
    let (moments, all) = (moments(reporter), (length.as_secs_f32() * rate as f32).round() as usize);
    let (whole, mut gone) = (moments.iter().map(|(.., share)| share).sum::<usize>(), 0);
    let timed = moments.into_iter().map(|(time, event, share)| {
        let first = gone * all / whole;
        gone += share;
        (time, event, gone * all / whole - first)
    });
    let stills: Vec<_> = timed.filter(|(.., lasts)| *lasts > 0).collect();
    let land = |tenures: &[Tenure]| {
        let mut picture = Pixmap::new(pixels.x, pixels.y).ok_or(io::Error::other("the frame has no size"))?;
        picture.fill(tiny_skia::Color::WHITE);
        ground
            .iter()
            .for_each(|it| picture.draw_pixmap(0, 0, it.as_ref(), &Default::default(), Transform::identity(), None));
        letters.render(&svg(size, map.borders(tenures, |_| false)), grain, &mut picture).map(|()| picture)
    };
    let draw = |(mut picture, cut, (time, event, lasts)): (Pixmap, bool, (Minutes, Option<&Event>, usize))| {
        let (calendar, war) = (reporter.calendar(), &history.world.war);
        let title = event.and_then(|event| reporter.headline(event)).map_or(war.title.clone(), |(_, words)| words);
        let words = event.map_or_else(String::new, |event| reporter.sentence(event));
        let drawing = html! {
            (map.overlay(Some(reporter), &history.tenures(time), [calendar.begins(calendar.season_at(time)), time]))
            rect y=(map.size.y) width=(size.x + 2.0) height=(BAND + 2.0) fill=(hex(palette::PAPER)) {}
            rect y=(map.size.y) width=(size.x * time.in_days() / history.until().in_days().max(1.0)) height="3" fill=(hex(palette::GOLD)) {}
            text x="16" y=(map.size.y + 29.0) font-size="22" font-weight="bold" { (title) }
            @for (row, line) in (0u8..2).zip(textwrap::wrap(&words, (size.x / A_LETTER) as usize)) {
                text x="16" y=(map.size.y + 51.0 + 19.0 * f32::from(row)) font-size="15.5" { (line) }
            }
            text x=(size.x - 16.0) y=(map.size.y + 29.0) font-size="20" text-anchor="end" fill=(hex(palette::FADED)) { (calendar.day(time)) }
        };
        letters.render(&svg(size, drawing), grain, &mut picture).map(|()| Frame { picture, cut, lasts })
    };
    let mut last = None::<(Vec<Tenure>, Pixmap)>;
    let batches = stills.chunks(A_BATCH * parallel::cores()).map(|batch| {
        let mut work = Vec::new();
        for &still in batch {
            let tenures = history.tenures(still.0);
            let cut = last.take_if(|(shown, _)| *shown != tenures).is_some() || last.is_none();
            if cut {
                last = Some((tenures.clone(), land(&tenures)?));
            }
            work.extend(last.as_ref().map(|(_, picture)| (picture.clone(), cut, still)));
        }
        parallel::map(work, draw).into_iter().collect()
    });
    film::encode(path, (all, pixels.into()), batches, &letters, progress)
}
