//! A campaign from far out: who holds the country, the lines of supply, and the marches made and intended.

use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{
    canvas::Canvas,
    symbols::{self, Sign},
};
use crate::{
    report::atlas::{counters::counters, country::Wash, is_far},
    rules::Point,
    viewer::{session::Layer, theme},
};

/// How much of the ground's colour is washed out, so that the armies stand forward.
const VEIL: f32 = 0.45;
/// Points: a shorter march has no room for its arrow.
const SHORTEST: f32 = 34.0;

fn made(painter: &Painter, way: &[Pos2], colour: Color32) {
    for (leg, index) in way.windows(2).zip(0u16..) {
        let left = 1.0 - f32::from(index) / way.len() as f32;
        painter.line_segment([leg[0], leg[1]], (1.5 + 3.5 * left, colour.gamma_multiply(0.12 + 0.38 * left)));
    }
}

fn intended(painter: &Painter, way: &[Pos2], colour: Color32) {
    let [.., tip] = *way else { return };
    let neck = way.iter().rfind(|at| at.distance(tip) > 9.0).unwrap_or(&way[0]);
    let ahead = (tip - *neck).normalized();
    painter.line(way.to_vec(), (4.5, theme::CARD.gamma_multiply(0.55)));
    painter.extend(Shape::dashed_line(way, (2.2, colour), 7.0, 4.5));
    let head =
        vec![tip + ahead * 4.0, tip - ahead * 9.0 + ahead.rot90() * 5.5, tip - ahead * 9.0 - ahead.rot90() * 5.5];
    painter.add(Shape::convex_polygon(head, colour, (1.0, theme::CARD)));
}

fn supply(painter: &Painter, road: &[Pos2], colour: Color32) {
    painter.extend(Shape::dotted_line(road, colour.lerp_to_gamma(theme::PAPER, 0.25), 6.0, 1.15));
}

fn cut(painter: &Painter, at: Pos2) {
    for pen in [(6.0, theme::CARD), (3.0, theme::RED)] {
        painter.extend([vec2(6.0, 6.0), vec2(6.0, -6.0)].map(|arm| Shape::line_segment([at - arm, at + arm], pen)));
    }
}

fn town(painter: &Painter, at: Pos2, colour: Color32) {
    painter.circle(at, 4.2, colour, (1.2, theme::CARD));
}

fn across(at: Pos2) -> [Pos2; 5] {
    [-13.0, -6.0, 0.0, 6.0, 13.0].map(|x| at + vec2(x, 0.0))
}

fn patch(painter: &Painter, at: Pos2, is_won: bool) {
    painter.rect_filled(
        Rect::from_center_size(at, vec2(26.0, 14.0)),
        0.0,
        theme::BLUE.gamma_multiply(Wash::strength(is_won) * 1.4),
    );
}

pub(super) const SIGNS: [(&str, Sign); 17] = [
    ("A corps", |painter, at| {
        super::counters::plaque(painter, Rect::from_center_size(at, vec2(26.0, 15.0)), theme::BLUE, false)
    }),
    ("Of horse", |painter, at| {
        super::counters::plaque(painter, Rect::from_center_size(at, vec2(26.0, 15.0)), theme::BLUE, true)
    }),
    ("March made", |painter, at| made(painter, &across(at).map(|point| at + (at - point)), theme::BLUE)),
    ("March intended", |painter, at| intended(painter, &across(at)[..4], theme::BLUE)),
    ("Line of supply", |painter, at| supply(painter, &across(at), theme::BLUE)),
    ("Cut here", cut),
    ("A depot", |painter, at| symbols::depot(painter, at, theme::BLUE)),
    ("A convoy", |painter, at| symbols::waggon(painter, at, theme::BLUE)),
    ("Country held", |painter, at| patch(painter, at, false)),
    ("Country won", |painter, at| patch(painter, at, true)),
    ("A town held", |painter, at| town(painter, at, theme::BLUE)),
    ("The old frontier", |painter, at| painter.extend(Shape::dashed_line(&across(at), (1.2, theme::INK), 4.0, 4.0))),
    ("The front", |painter, at| _ = painter.line(across(at).into(), (2.5, theme::FRONT))),
    ("An objective", |painter, at| _ = painter.circle_stroke(at, 7.0, (2.5, theme::GOLD))),
    ("A fortress", |painter, at| symbols::fortress(painter, at, 9.0, theme::BLUE)),
    ("A siege", |painter, at| symbols::siege(painter, at, 8.0, theme::RED)),
    ("A battle", |painter, at| symbols::swords(painter, at, 6.0, theme::INK)),
];

/// The key that stands in for the legend leaves out the counters, which explain themselves.
const IN_THE_KEY: usize = 2;
const KEY_SIZE: Vec2 = vec2(900.0, 42.0);

impl Canvas<'_> {
    pub(super) fn key_place(&self) -> Option<Rect> {
        let place = Rect::from_min_size(self.camera.rect.min + vec2(8.0, 8.0), KEY_SIZE);
        (self.is_far() && self.camera.rect.width() > place.width() + 20.0).then_some(place)
    }

    /// In two rows, each column as wide as its longer words.
    pub(super) fn key(&self, place: Rect) {
        self.painter.rect_filled(place, 4.0, theme::CARD.gamma_multiply(0.9));
        let mut left = place.left();
        for column in SIGNS[IN_THE_KEY..].chunks(2) {
            let middle = left + 20.0;
            for ((words, sign), down) in column.iter().zip([11.5, 30.5]) {
                let (at, font) = (Pos2::new(middle, place.top() + down), theme::regular(12.5));
                sign(self.painter, at);
                let written = self.painter.text(at + vec2(16.0, 0.0), Align2::LEFT_CENTER, words, font, theme::FADED);
                left = left.max(written.right());
            }
        }
    }

    pub(super) fn is_far(&self) -> bool {
        is_far(&self.scene.recording.setting, self.camera.scale)
    }

    pub(super) fn shows(&self, layer: Layer) -> bool {
        !self.layers_off.contains(&layer)
    }

    /// Finds the corps that these eyes may see whole. The enemy's chain of command cannot be seen.
    pub(super) fn muster(&mut self) {
        let (scene, is_far) = (self.scene, self.is_far());
        let is_shown = |id| scene.shows(id) && (scene.truth || scene.sight.is_friend(scene.recording.cast[id].side));
        self.counters = if is_far { counters(self.session.playback.reader(), scene.now, is_shown) } else { Vec::new() };
    }

    fn on_screen(&self, way: &[Point]) -> Vec<Pos2> {
        way.iter().map(|&at| self.camera.screen(at)).collect()
    }

    pub(super) fn veil(&self) {
        if self.is_far() {
            self.painter.rect_filled(self.camera.rect, 0.0, theme::PAPER.gamma_multiply(VEIL));
        }
    }

    /// A side would not know how far the enemy's patrols had got, so it is only for one who sees all.
    pub(super) fn country(&self) {
        if !self.is_far() || !self.shows(Layer::Country) || !self.sees_all() {
            return;
        }
        let (recording, country, mut mesh) = (self.scene.recording, &self.session.playback.country, Mesh::default());
        let wash = country.wash(self.scene.now);
        // A plain mesh has no soft edges, which would show as seams.
        for (corners, side, is_won) in &wash.patches {
            let (first, colour) =
                (mesh.vertices.len() as u32, recording.colour(*side).gamma_multiply(Wash::strength(*is_won)));
            corners.iter().for_each(|&corner| mesh.colored_vertex(self.camera.screen(corner), colour));
            (2..corners.len() as u32).for_each(|next| mesh.add_triangle(first, first + next - 1, first + next));
        }
        self.painter.add(mesh);
        let stroke = |ends: &[Point; 2], pen: Stroke| Shape::line_segment(ends.map(|end| self.camera.screen(end)), pen);
        self.painter.extend(wash.edge.iter().map(|ends| stroke(ends, (2.5, theme::FRONT.gamma_multiply(0.45)).into())));
        self.painter.extend(
            wash.frontier.iter().step_by(2).map(|ends| stroke(ends, (1.2, theme::INK.gamma_multiply(0.6)).into())),
        );
        country
            .towns(self.scene.now)
            .for_each(|(at, side)| town(self.painter, self.camera.screen(at), recording.colour(side)));
    }

    /// Gives the places that the marches are bound for.
    pub(super) fn roads(&self) -> Vec<Point> {
        let (reader, now, country) = (self.session.playback.reader(), self.scene.now, &self.session.playback.country);
        let open = || self.counters.iter().filter(|counter| self.session.is_privy_to(reader.cast[counter.corps].side));
        let mut cuts = Vec::new();
        for counter in open().filter(|_| self.shows(Layer::Supply)) {
            let Some(line) = counter.supply_line(reader, country, now) else { continue };
            let colour =
                if line.cut.is_some() { theme::RED } else { reader.recording.colour(reader.cast[counter.corps].side) };
            supply(self.painter, &self.on_screen(&line.road), colour);
            cuts.extend(line.cut);
        }
        for counter in open().filter(|_| self.shows(Layer::MarchesMade)) {
            made(
                self.painter,
                &self.on_screen(&counter.march_made(reader, now)),
                reader.recording.colour(counter.corps),
            );
        }
        let mut goals = Vec::new();
        for counter in open().filter(|_| self.shows(Layer::MarchesIntended) && self.session.order_shown().is_none()) {
            let march = counter.march_intended(reader, now);
            let way = self.on_screen(&march);
            if way.first().zip(way.last()).is_some_and(|(tail, tip)| tail.distance(*tip) > SHORTEST) {
                intended(self.painter, &way, reader.recording.colour(counter.corps));
                goals.extend(march.last());
            }
        }
        cuts.into_iter().for_each(|at| cut(self.painter, self.camera.screen(at)));
        goals
    }
}
