//! Names on the map. Each takes the first free place near its subject, or gives way to those placed before it.

use std::sync::Arc;

use bevy_egui::egui::{Color32, FontId, Galley, Painter, Rect, StrokeKind, vec2};

use crate::viewer::theme;

#[derive(Default)]
pub struct Labels {
    /// Each has a tag to lie on, where the ground is too busy for bare letters.
    pub tagged: bool,
    taken: Vec<Rect>,
    /// What lies under a card is not named beside it.
    covered: Vec<Rect>,
    /// With whether it goes in a box.
    placed: Vec<(Rect, Arc<Galley>, bool)>,
}

pub struct Label<'a> {
    pub words: &'a str,
    pub font: FontId,
    pub colour: Color32,
    pub boxed: bool,
    /// It goes further from its subject rather than give way.
    pub insists: bool,
    /// Points that it wants clear around it.
    pub room: f32,
}

impl<'a> Label<'a> {
    pub fn plain(words: &'a str, font: FontId, colour: Color32) -> Self {
        Self { words, font, colour, boxed: false, insists: false, room: 0.0 }
    }
}

impl Labels {
    pub fn cover(&mut self, card: Rect) {
        self.covered.push(card);
        self.keep_clear(card.expand(3.0));
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Below its subject if there is room, else above or beside it.
    pub fn add(&mut self, painter: &Painter, subject: Rect, label: Label) -> Option<Rect> {
        if !painter.clip_rect().intersects(subject) || self.covered.iter().any(|card| card.contains(subject.center())) {
            return None;
        }
        let galley = painter.layout_no_wrap(label.words.to_owned(), label.font, label.colour);
        let size = galley.size() + if label.boxed { vec2(12.0, 6.0) } else { vec2(2.0, -2.0) };
        let reach = (subject.size() + size) / 2.0 + vec2(1.0, 1.0);
        let ways = [vec2(0.0, 1.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
        let places =
            [0.0, 12.0, 26.0, 42.0, 60.0].into_iter().take(if label.insists { 5 } else { 1 }).flat_map(|further| {
                ways.map(|way| Rect::from_center_size(subject.center() + way * (reach + vec2(further, further)), size))
            });
        let free = |place: &Rect| {
            painter.clip_rect().contains_rect(*place)
                && !self.taken.iter().any(|taken| taken.intersects(place.expand(label.room)))
        };
        let place = places.into_iter().find(free)?;
        self.taken.push(place);
        self.placed.push((place, galley, label.boxed));
        Some(place)
    }

    pub fn draw(&self, painter: &Painter) {
        for (place, galley, boxed) in &self.placed {
            let at = (place.center() - galley.size() / 2.0).round();
            if *boxed {
                painter.rect(*place, 4.0, theme::CARD.gamma_multiply(0.94), (1.0, theme::RULE), StrokeKind::Inside);
            } else if self.tagged {
                painter.rect_filled(place.expand2(vec2(2.0, 0.5)), 3.0, theme::CARD.gamma_multiply(0.82));
            } else {
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-2.0, 0.0), (2.0, 0.0)] {
                    painter.galley_with_override_text_color(
                        at + vec2(x, y),
                        galley.clone(),
                        theme::PAPER.gamma_multiply(0.6),
                    );
                }
            }
            painter.galley(at, galley.clone(), theme::INK);
        }
    }
}
