//! Each corps as one counter with its name and strength, and each army's commander as a tablet with his flag.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{canvas::Canvas, labels::Label, symbols};
use crate::{
    report::atlas::counters::{Counter, ONE_LINE, in_one_line, spread},
    rules::{Point, measure::least, troops::Formation},
    scenario::cast::CommandId,
    viewer::{
        scene::TroopBody,
        session::{Layer, Selection},
        theme,
    },
};

/// Men: a smaller corps has a smaller counter.
const A_GREAT_CORPS: u32 = 12_000;
/// Points that a commander's flag takes on his tablet.
const FLAG: f32 = 21.0;
/// Points from its commander within which a corps is part of his knot.
const A_KNOT: f32 = 60.0;
const MOST_CAPTIONS: usize = 3;

/// A counter, or with none a commander's tablet.
struct Piece<'c> {
    post: CommandId,
    counter: Option<&'c Counter>,
    /// The men of the corps that a tablet stands for.
    folded: u32,
    foot: Pos2,
    /// Where it would lie, if there were room.
    wanted: Pos2,
}

pub(super) fn plaque(painter: &Painter, place: Rect, colour: Color32, is_horse: bool) {
    painter.rect_filled(place.translate(vec2(1.5, 2.0)), 2.0, theme::INK.gamma_multiply(0.3));
    painter.rect(place, 2.0, colour, (1.2, theme::CARD), StrokeKind::Inside);
    let corner = place.left_bottom() + vec2(2.5, -2.5);
    let slash = vec![corner, corner - vec2(0.0, 8.0), corner + vec2(8.0, 0.0)];
    painter.extend(is_horse.then(|| Shape::convex_polygon(slash, theme::CARD, Stroke::NONE)));
}

impl Canvas<'_> {
    fn counters_shown(&self) -> &[Counter] {
        if self.shows(Layer::Counters) { &self.counters } else { &[] }
    }

    /// Whether a counter or a tablet names him.
    pub(super) fn has_a_counter(&self, post: CommandId) -> bool {
        let reader = self.session.playback.reader();
        self.counters_shown().iter().any(|counter| counter.corps == post || reader.army_of(counter.corps) == post)
    }

    /// Its column is drawn on the road, and a detachment where it stands. The rest of a corps is its counter.
    pub(super) fn is_under_a_counter(&self, body: &TroopBody) -> bool {
        let corps = self.session.playback.reader().corps_of(body.command);
        let is_over_it = |counter: &Counter| counter.corps == corps && counter.covers(body.at, self.camera.scale);
        body.formation != Formation::March && self.counters_shown().iter().any(is_over_it)
    }

    /// From furthest out, an army at a battle is a knot that its corps's counters would bury. Its tablet stands for them.
    fn is_folded(&self, counter: &Counter) -> bool {
        let (army, scale) = (self.session.playback.reader().army_of(counter.corps), self.camera.scale);
        let chief = self.scene.officer(army).filter(|_| self.scene.shows(army));
        scale > ONE_LINE
            && !counter.covers(counter.at, scale)
            && chief.is_some_and(|(_, at)| at.distance(counter.at) < A_KNOT * scale)
    }

    fn pieces_in_view(&self) -> Vec<Piece<'_>> {
        let (reader, scale) = (self.session.playback.reader(), self.camera.scale);
        let (folded, apart): (Vec<_>, Vec<_>) = self.counters_shown().iter().partition(|each| self.is_folded(each));
        let corps = apart.into_iter().map(|each| (each.corps, Some(each), 0, each.at, each.place(scale)));
        let armies = reader.armies().filter(|&army| self.has_a_counter(army) && self.scene.shows(army));
        // He stands back as far as the nearest of his corps does.
        let chiefs = armies.filter_map(|army| {
            let (at, is_his) =
                (self.scene.officer(army)?.1, |counter: &&Counter| reader.army_of(counter.corps) == army);
            let nearest = least(self.counters_shown().iter().filter(is_his), |counter| counter.at.distance(at))?;
            let men = folded.iter().copied().filter(is_his).map(|counter| counter.men).sum();
            Some((army, None, men, at, at + nearest.place(scale) - nearest.at))
        });
        let piece = |(post, counter, folded, at, wanted)| {
            let foot = self.camera.over(at).filter(|foot| self.camera.rect.contains(*foot))?;
            Some(Piece { post, counter, folded, foot, wanted: self.camera.over(wanted)? })
        };
        corps.chain(chiefs).filter_map(piece).collect()
    }

    /// Its first line and the size of its letters, and any second line.
    fn words_on(&self, piece: &Piece) -> (String, f32, Option<String>) {
        let reader = self.session.playback.reader();
        let Some(counter) = piece.counter else {
            let name = reader.cast[reader.holder(piece.post, self.scene.now)].short_name();
            return (if piece.folded > 0 { in_one_line(name, piece.folded) } else { name.into() }, 16.0, None);
        };
        let (name, men) = counter.lines(reader.cast, self.camera.scale);
        (name, if men.is_none() || counter.men < A_GREAT_CORPS { 12.5 } else { 14.0 }, men)
    }

    fn paint(&self, piece: &Piece, place: Rect) {
        let (recording, (name, size, men)) = (self.scene.recording, self.words_on(piece));
        let (brush, colour) =
            (self.brush(piece.post).unwrap_or_else(|| self.painter.clone()), recording.colour(piece.post));
        if let Some(counter) = piece.counter {
            plaque(&brush, place, colour, counter.is_horse);
            let (top, is_horse) = (place.center_top() + vec2(0.0, 1.5), counter.is_horse && men.is_none());
            brush.text(
                top + vec2(if is_horse { 3.0 } else { 0.0 }, 0.0),
                Align2::CENTER_TOP,
                name,
                theme::bold(size),
                theme::CARD,
            );
            if let Some(men) = men {
                brush.text(place.center_bottom(), Align2::CENTER_BOTTOM, men, theme::regular(size - 1.0), theme::CARD);
            }
        } else {
            brush.rect(place, 4.0, theme::CARD, (1.6, colour), StrokeKind::Inside);
            let foot = place.left_bottom() + vec2(8.0, -5.0);
            symbols::flag(&brush, foot, 15.0, recording.cast[piece.post].side, recording.livery(piece.post));
            brush.text(
                place.left_center() + vec2(FLAG + 1.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                theme::bold(size),
                colour,
            );
        }
        if self.is_selected(piece.post) {
            self.painter.rect_stroke(place, 3.0, (2.5, theme::GOLD), StrokeKind::Outside);
        }
    }

    /// The objectives with room for their names below them, the battles that are being fought, and their fronts.
    fn not_to_be_hidden(&self) -> Vec<(Point, Point)> {
        let named = self.session.playback.reader().named_objectives().into_iter();
        let objectives = named.filter_map(|(name, at)| {
            let width = self.painter.layout_no_wrap(name, theme::bold(17.0), theme::INK).size().x;
            Some((self.camera.over(at)? + vec2(0.0, 10.0), Point::new(width + 6.0, 44.0)))
        });
        let fights = self
            .session
            .battles_under_way()
            .filter_map(|event| Some((self.camera.over(event.at)?, Point::splat(28.0))));
        let fronts = self.counters_shown().iter().filter(|counter| !counter.covers(counter.at, self.camera.scale));
        let fronts = fronts.filter_map(|counter| Some((self.camera.over(counter.at)?, Point::splat(14.0))));
        objectives.chain(fights).chain(fronts).map(|(at, size)| (Point::new(at.x, at.y), size)).collect()
    }

    pub(super) fn draw_counters(&mut self) {
        let pieces = self.pieces_in_view();
        let boxed = |piece: &Piece| {
            let (name, size, men) = self.words_on(piece);
            let width = self.painter.layout_no_wrap(name, theme::bold(size), theme::INK).size().x;
            let size = match piece.counter {
                Some(counter) if men.is_none() => {
                    Point::new(width + if counter.is_horse { 15.0 } else { 9.0 }, size * 1.4)
                }
                Some(counter) => {
                    Point::new(width.max(size * if counter.is_horse { 3.6 } else { 2.9 }) + 10.0, size * 2.2)
                }
                None => Point::new(width + FLAG + 7.0, 25.0),
            };
            (Point::new(piece.wanted.x, piece.wanted.y), size)
        };
        let mut boxes = self.not_to_be_hidden();
        let fixed = boxes.len();
        boxes.extend(pieces.iter().map(boxed));
        spread(&mut boxes, fixed);
        let places = boxes[fixed..]
            .iter()
            .map(|(middle, size)| Rect::from_center_size(pos2(middle.x, middle.y), vec2(size.x, size.y)));
        let placed: Vec<_> = pieces.iter().zip(places).collect();
        // One that has had to make room is tied to where its troops are.
        for (piece, place) in &placed {
            let colour = self.scene.recording.colour(piece.post);
            self.painter.line_segment([piece.foot, place.center()], (1.0, colour.gamma_multiply(0.6)));
            // At a front the troops themselves are drawn.
            if piece.counter.is_some_and(|counter| counter.covers(counter.at, self.camera.scale)) {
                self.painter.circle(piece.foot, 2.6, colour, (1.0, theme::CARD));
            }
        }
        placed.iter().for_each(|(piece, place)| self.paint(piece, *place));
        let placed: Vec<_> =
            placed.into_iter().map(|(piece, place)| (piece.post, piece.counter.is_none(), place)).collect();
        let mut captions = Vec::new();
        for (post, is_a_chief, place) in placed {
            self.labels.keep_clear(place.expand(1.0));
            let Some(posting) = self.scene.recording.journal.posting(post, self.scene.now) else { continue };
            let selection = Selection::Officer(posting.officer, None);
            self.targets.extend(
                [-0.25, 0.25]
                    .map(|half| (place.center() + vec2(half * place.width(), 0.0), place.width() * 0.35, selection)),
            );
            let is_privy = self.session.is_privy_to(self.scene.recording.cast[post].side);
            captions.extend(self.caption(posting, is_a_chief).filter(|_| is_privy).map(|words| (place, words)));
        }
        for (place, words) in captions.iter().take(MOST_CAPTIONS) {
            self.labels.add(
                self.painter,
                *place,
                Label { boxed: true, ..Label::plain(words, theme::italic(14.0), theme::INK) },
            );
        }
    }
}
