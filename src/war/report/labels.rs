//! Finds room on a war's map for its names.

use ecolor::Color32;
use maud::{Markup, html};

use crate::{chart::palette, report::paper::plate::hex, rules::Point};

/// The boxes that names already cover.
#[derive(Default)]
pub struct Labels(Vec<[Point; 2]>);

impl Labels {
    pub fn take(&mut self, middle: Point, half: Point) {
        self.0.push([middle - half, middle + half]);
    }

    /// The first of some places at which there is room.
    pub fn place(&mut self, places: impl IntoIterator<Item = Point>, half: Point, within: Point) -> Option<Point> {
        let is_clear = |&at: &Point| {
            let (low, high) = (at - half, at + half);
            low.cmpge(Point::ZERO).all()
                && high.cmple(within).all()
                && !self.0.iter().any(|taken| low.cmplt(taken[1]).all() && high.cmpgt(taken[0]).all())
        };
        places.into_iter().find(is_clear).inspect(|&at| self.take(at, half))
    }
}

pub fn half_size(words: &str, size: f32, breadth: f32) -> Point {
    Point::new(words.chars().count() as f32 * size * breadth + 2.0, size * 0.55)
}

pub fn round_about(at: Point, half: Point, gaps: &[f32]) -> Vec<Point> {
    let ways = [Point::Y, -Point::Y, Point::X, -Point::X];
    gaps.iter().flat_map(|&gap| ways.map(|way| at + way * (half + gap))).collect()
}

pub fn lettering(at: Point, size: f32, colour: Color32, words: &str) -> Markup {
    html! {
        text x=(at.x.round()) y=((at.y + size * 0.33).round()) font-size=(size) fill=(hex(colour)) text-anchor="middle"
            stroke=(hex(palette::PAPER)) stroke-opacity="0.75" stroke-width="2.6" stroke-linejoin="round" paint-order="stroke" { (words) }
    }
}
