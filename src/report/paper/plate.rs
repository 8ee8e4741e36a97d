//! A map of one moment, as SVG over a picture of the ground.

use base64::{Engine, prelude::BASE64_STANDARD};
use ecolor::Color32;
use image::{DynamicImage, RgbaImage, codecs::jpeg::JpegEncoder};
use maud::{Markup, html};
use tiny_skia::Pixmap;

use crate::{
    chart,
    chart::{Framing, MapArea, palette},
    journal::frame::{Presence, UnitState},
    recording::Recording,
    report::{
        atlas::{
            counters::{Counter, counters, spread},
            is_far,
        },
        story::Reader,
    },
    rules::{
        Minutes, Point,
        reaction::Nerve,
        space::footprint,
        troops::{Arm, Formation},
    },
    scenario::cast::{CommandId, UnitId},
    terrain::map::{Settlement, middle},
};

pub const WIDTH: f32 = 900.0;
/// Pixels of the ground's picture to a unit of the drawing.
const GRAIN: f32 = 1.5;
/// Beyond so many metres to a unit of the drawing, a brigade is one block.
const MERGING: f32 = 22.0;

/// And beyond so many, only towns are named.
const TOWNS_ONLY: f32 = 55.0;

pub fn hex(colour: Color32) -> String {
    colour.to_hex()
}

/// A picture, for the `href` of an image.
pub fn as_text(ground: Pixmap) -> Option<String> {
    let picture = RgbaImage::from_raw(ground.width(), ground.height(), ground.take())?;
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 72).encode_image(&DynamicImage::from(picture).to_rgb8()).ok()?;
    Some(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
}

pub fn svg(size: Point, contents: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (size.x) " " (size.y) } font-size="15" fill=(hex(palette::INK))
            font-family="Libertinus Serif, Palatino, Georgia, serif" role="img" { (contents) }
    }
}

pub struct Plate<'a> {
    pub(super) recording: &'a Recording,
    pub(super) time: Minutes,
    /// Its pixels are the units of the drawing.
    pub(super) area: MapArea,

    /// The corners of what a name must not cover.
    pub(super) taken: Vec<(Point, Point)>,
    pub(super) marks: String,
    /// What lies over the troops.
    pub(super) overlay: String,
    names: String,
}

/// The units that are on the map at a moment.
pub fn troops(recording: &Recording, time: Minutes) -> impl Iterator<Item = (UnitId, &UnitState)> + Clone {
    let all = recording.cast.unit_ids().filter_map(move |id| Some((id, recording.journal.unit(id, time)?)));
    all.filter(|(_, state)| state.presence == Presence::Present && state.men > 0)
}

/// The middle of the box that holds some points, and its size.
pub fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let (low, high) = points.fold((Point::MAX, Point::ZERO), |(low, high), point| (low.min(point), high.max(point)));
    (low.min(high).midpoint(high), high - low.min(high))
}

pub fn points(corners: impl IntoIterator<Item = Point>) -> String {
    corners.into_iter().map(|corner| format!("{:.1},{:.1} ", corner.x, corner.y)).collect()
}

impl<'a> Plate<'a> {
    pub fn new(recording: &'a Recording, time: Minutes, centre: Point, extent: Point) -> Self {
        let metres_a_pixel = extent.x / WIDTH;
        let area = MapArea {
            top_left: centre + extent * Point::new(-0.5, 0.5),
            metres_a_pixel,
            pixels: (extent / metres_a_pixel).round().as_uvec2().into(),
            pen: 1.0,
        };
        Self {
            recording,
            time,
            area,
            taken: Vec::new(),
            marks: String::new(),
            overlay: String::new(),
            names: String::new(),
        }
    }

    /// So many times as wide as it is high, and on the map as far as it can be.
    pub fn framing(recording: &'a Recording, time: Minutes, Framing { centre, extent }: Framing, shape: f32) -> Self {
        let (map, extent) =
            (recording.setting.scenario.map.size, extent.max(Point::new(extent.y * shape, extent.x / shape)));
        let spare = (map - extent) / 2.0;
        Self::new(
            recording,
            time,
            centre.clamp(map / 2.0 - spare.max(Point::ZERO), map / 2.0 + spare.max(Point::ZERO)),
            extent,
        )
    }

    pub(super) fn size(&self) -> Point {
        Point::new(self.area.pixels[0] as f32, self.area.pixels[1] as f32)
    }

    /// It takes the first free place around its subject, or is left out.
    pub(super) fn name(&mut self, at: Point, words: &str, size: f32, colour: Color32, bold: bool) {
        let (at, half) = (
            self.area.pixel(at),
            Point::new(words.chars().count() as f32 * size * if bold { 0.3 } else { 0.27 } + 3.0, size * 0.58),
        );
        let ways = [6.0, 16.0, 30.0, 48.0]
            .into_iter()
            .flat_map(|gap| [Point::Y, -Point::Y, Point::X, -Point::X].map(|way| at + way * (half + gap)));
        let clear = |place: &Point| {
            let (low, high) = (*place - half, *place + half);
            low.cmpge(Point::ZERO).all()
                && high.cmple(self.size()).all()
                && !self.taken.iter().any(|taken| low.cmplt(taken.1).all() && high.cmpgt(taken.0).all())
        };
        let Some(place) = ways
            .take(if size > 15.0 {
                16
            } else if bold {
                8
            } else {
                4
            })
            .find(clear)
        else {
            return;
        };
        self.taken.push((place - half, place + half));
        let (x, y) = (place.x.round(), (place.y + size * 0.33).round());
        self.names += &html! { text x=(x) y=(y) font-size=(size) fill=(hex(colour)) font-weight=[bold.then_some("bold")] { (words) } }.0;
    }

    fn block(&mut self, command: CommandId, arm: Arm, state: &UnitState, width: f32) {
        let (at, facing) = (self.area.pixel(state.at.point()), state.facing.way() * Point::new(1.0, -1.0));
        let (across, front) = (facing.perp() * (width / self.area.metres_a_pixel).max(7.0) / 2.0, facing * 3.2);
        let corners = [at + front - across, at + front + across, at - front + across, at - front - across];
        let (colour, ink) = (hex(self.recording.colour(command)), hex(palette::INK));
        let opacity = [1.0, 0.85, 0.6, 0.35][state.nerve as usize];
        self.marks += &html! {
            polygon points=(points(corners)) fill=(colour) fill-opacity=(opacity) stroke=(ink) stroke-width="0.7" stroke-dasharray=[(state.nerve == Nerve::Routed).then_some("2 2")] {}
            @match arm {
                Arm::Horse => polygon points=(points([corners[0], corners[2], corners[3]])) fill=(hex(palette::CARD)) stroke=(ink) stroke-width="0.5" {},
                Arm::Guns => polyline points=(points([at, at + front * 2.6])) stroke=(ink) stroke-width="2.4" {},
                Arm::Foot => {}
            }
        }.0;
        self.taken.push((at - 3.0, at + 3.0));
    }

    /// A figure as a disc, and a ship as her hull. Those who are out of the fight are pale.
    fn piece(&mut self, id: UnitId, state: &UnitState) {
        let (at, bow) = (self.area.pixel(state.at.point()), state.facing.way() * Point::new(1.0, -1.0));
        let (colour, ink) = (hex(self.recording.colour(id)), hex(palette::INK));
        let opacity = if state.presence == Presence::Present { 1.0 } else { 0.3 };
        let length = (32.0 / self.area.metres_a_pixel).max(6.0);
        let hull = [(1.0, 0.0), (0.4, 0.3), (-0.9, 0.24), (-0.9, -0.24), (0.4, -0.3)]
            .map(|(along, abeam)| at + (bow * along + bow.perp() * abeam) * length);
        self.marks += &html! { g fill=(colour) fill-opacity=(opacity) stroke=(ink) stroke-width="0.7" {
@if self.recording.cast[id].troops.ship { polygon points=(points(hull)) {} } @else { circle cx=(at.x) cy=(at.y) r=((0.45 / self.area.metres_a_pixel).max(3.5)) {} } } }.0;
        self.taken.push((at - 3.0, at + 3.0));
    }

    fn armies(&mut self) {
        let (recording, cast) = (self.recording, &self.recording.cast);
        if !recording.setting.kind().on_land() {
            let time = self.time;
            let states = cast.unit_ids().filter_map(|id| Some((id, recording.journal.unit(id, time)?)));
            return states.filter(|(_, state)| state.is_drawn()).for_each(|(id, state)| self.piece(id, state));
        }
        let shown: Vec<_> =
            troops(recording, self.time).filter(|(_, state)| self.area.touches(&[state.at.point()], 200.0)).collect();
        let (reader, scale) = (Reader::from(recording), self.area.metres_a_pixel);
        let counters = counters(reader, self.time, |_| self.is_far());
        for brigade in shown.chunk_by(|a, b| cast[a.0].command == cast[b.0].command) {
            let (command, at) = (cast[brigade[0].0].command, brigade[brigade.len() / 2].1.at.point());
            if counters.iter().any(|counter| counter.corps == reader.corps_of(command) && counter.covers(at, scale)) {
                continue;
            }
            if self.area.metres_a_pixel > MERGING {
                let men: u32 = brigade.iter().map(|(_, state)| state.men).sum();
                let width = (men as f32 * 0.25).max((men as f32).sqrt() * 0.2 * self.area.metres_a_pixel);
                self.block(command, cast[command].arm, brigade[brigade.len() / 2].1, width);
                continue;
            }
            for &(id, state) in brigade {
                let formation = if state.formation == Formation::March { Formation::Column } else { state.formation };
                let (width, _) =
                    footprint(&recording.setting.rules, &cast[id].troops, formation, state.men, state.guns);
                self.block(command, cast[id].troops.arm, state, width);
            }
        }
        self.counters(&counters);
    }

    pub(super) fn is_far(&self) -> bool {
        is_far(&self.recording.setting, self.area.metres_a_pixel)
    }

    fn counters(&mut self, counters: &[Counter]) {
        let (cast, scale) = (&self.recording.cast, self.area.metres_a_pixel);
        let size = |counter: &Counter| {
            let (name, men) = counter.lines(cast, scale);
            Point::new(name.chars().count().max(6) as f32 * 6.6 + 12.0, if men.is_some() { 28.0 } else { 16.0 })
        };
        let mut boxes: Vec<_> =
            Reader::from(self.recording).objectives().map(|at| (self.area.pixel(at), Point::splat(20.0))).collect();
        let fixed = boxes.len();
        boxes.extend(counters.iter().map(|counter| (self.area.pixel(counter.place(scale)), size(counter))));
        spread(&mut boxes, fixed);
        let mut faces = String::new();
        for (counter, (middle, size)) in counters.iter().zip(boxes.split_off(fixed)) {
            let (corner, colour, at) =
                (middle - size / 2.0, hex(self.recording.colour(counter.corps)), self.area.pixel(counter.at));
            let (name, men) = counter.lines(cast, scale);
            self.taken.push((corner, corner + size));
            self.overlay += &html! {
                polyline points=(points([at, middle])) stroke=(colour) stroke-width="1.5" {}
                circle cx=(at.x) cy=(at.y) r="3" fill=(colour) {}
            }
            .0;
            faces += &html! {
                rect x=(corner.x) y=(corner.y) width=(size.x) height=(size.y) rx="2" fill=(colour) stroke=(hex(palette::CARD)) {}
                g fill=(hex(palette::CARD)) text-anchor="middle" {
                    @if counter.is_horse {
                        polygon points=(points([Point::ZERO, Point::X, -Point::Y].map(|way| corner + Point::new(2.0, size.y - 2.0) + way * 8.0))) {}
                    }
                    // The reader's font may be broader than ours.
                    text x=(middle.x + 1.0) y=(corner.y + 12.0) font-size="12" font-weight="bold"
                        textLength=(name.chars().count() as f32 * 6.6) lengthAdjust="spacingAndGlyphs" { (name) }
                    @if let Some(men) = men { text x=(middle.x) y=(corner.y + 24.5) font-size="12" { (men) } }
                }
            }.0;
        }
        self.overlay += &faces;
    }

    /// Squares of so many metres, lettered across and numbered down.
    pub fn with_grid(mut self, square: f32) -> Self {
        let (side, size) = (square / self.area.metres_a_pixel, self.size());
        let counts = (size / side - 0.01).ceil().as_uvec2();
        for (column, row) in (0..counts.x).flat_map(|column| (0..counts.y).map(move |row| (column, row))) {
            let corner = Point::new(column as f32, row as f32) * side;
            self.taken.push((corner, corner + Point::new(30.0, 20.0)));
            self.marks += &html! {
                rect x=(corner.x) y=(corner.y) width=(side) height=(side) fill="none" stroke=(hex(palette::INK)) stroke-width="0.7" {}
                text x=(corner.x + 4.0) y=(corner.y + 16.0) font-weight="bold" { (square_name(column, row)) }
            }.0;
        }
        self
    }

    /// With so many pixels to a unit of the drawing.
    pub fn ground(&self, grain: f32) -> Option<Pixmap> {
        let pixels = (self.size() * grain).round().as_uvec2().into();
        chart::image(
            &self.recording.setting,
            &MapArea { metres_a_pixel: self.area.metres_a_pixel / grain, pixels, pen: grain, ..self.area },
        )
    }

    fn ground_as_text(&self) -> Option<String> {
        as_text(self.ground(GRAIN)?)
    }

    fn name_officers(&mut self, named: usize) {
        let (recording, cast) = (self.recording, &self.recording.cast);
        let mut posts: Vec<_> = cast
            .command_ids()
            .map(|id| (cast.chain(id).count() - 1, id))
            .filter(|(depth, _)| *depth <= named)
            .collect();
        posts.sort();
        for (depth, id) in posts {
            let posting =
                recording.journal.posting(id, self.time).filter(|posting| posting.presence == Presence::Present);
            if let Some((posting, at)) = posting.zip(recording.journal.places[id.index()].at(self.time)) {
                if depth == 0 && !self.is_far() {
                    self.flag(id, self.area.pixel(at.point()));
                }
                self.name(
                    at.point(),
                    cast[posting.officer].short_name(),
                    [19.0, 14.5, 12.5][depth.min(2)],
                    recording.colour(id),
                    depth < 2,
                );
            }
        }
    }

    fn flag(&mut self, army: CommandId, foot: Point) {
        let (cloth, top) = (Point::new(21.0, 14.0), foot - Point::Y * 27.0);
        self.taken.push((top, foot + Point::X * cloth.x));
        self.overlay += &html! {
            @for (colour, [low, high]) in self.recording.livery(army).flag.cloths() {
                @let (corner, size) = (top + low * cloth, (high - low) * cloth);
                rect x=(corner.x) y=(corner.y) width=(size.x) height=(size.y) fill=(hex(colour)) {}
            }
            g fill="none" stroke=(hex(palette::INK)) {
                rect x=(top.x) y=(top.y) width=(cloth.x) height=(cloth.y) stroke-width="0.8" {}
                polyline points=(points([top, foot])) stroke-width="1.5" {}
            }
        }
        .0;
    }

    /// They are named before all else.
    fn name_objectives(&mut self) -> Vec<String> {
        let objectives = Reader::from(self.recording).named_objectives();
        for (name, at) in &objectives {
            let centre = self.area.pixel(*at);
            self.marks += &html! { circle cx=(centre.x) cy=(centre.y) r="9" fill="none" stroke=(hex(palette::GOLD)) stroke-width="2.5" {} }.0;
            self.name(*at, name, 16.0, palette::INK, true);
        }
        objectives.into_iter().map(|(name, _)| name).collect()
    }

    fn name_places(&mut self, named: &[String]) {
        let (map, scale) = (&self.recording.setting.scenario.map, self.area.metres_a_pixel);
        let mut villages: Vec<_> = map
            .villages
            .iter()
            .filter(|village| {
                chart::shows(village.size, scale * 1.5)
                    && (scale < TOWNS_ONLY || village.size == Settlement::Town)
                    && !named.contains(&village.name)
            })
            .collect();
        villages.sort_by_key(|village| std::cmp::Reverse(village.size));
        for village in villages {
            let town = village.size == Settlement::Town;
            self.name(
                village.at,
                &village.name,
                if town && !self.is_far() { 15.0 } else { 12.5 },
                if town || scale < 40.0 { palette::INK } else { palette::FADED },
                town && !self.is_far(),
            );
        }
        for (name, at) in map
            .marks
            .iter()
            .map(|mark| (&mark.name, mark.at))
            .chain(map.buildings.iter().map(|building| (&building.name, middle(&building.outline))))
        {
            if !name.is_empty() && !named.contains(name) {
                self.name(at, name, 12.5, palette::FADED, false);
            }
        }
    }

    /// Officers are named down to so many links below an army's commander.
    pub fn draw(self, named: usize) -> Markup {
        let size = self.size();
        svg(
            size,
            html! { image href=[self.ground_as_text()] width=(size.x) height=(size.y) {} (self.over_the_ground(named)) },
        )
    }

    pub fn over_the_ground(mut self, named: usize) -> Markup {
        let (scale, size) = (self.area.metres_a_pixel, self.size());
        let lengths = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|figure| figure * 10u32.pow(power) as f32));
        let metres = lengths.into_iter().find(|metres| metres / scale > 70.0).unwrap_or(1e7);
        self.taken.push((Point::new(0.0, size.y - 44.0), Point::new(30.0 + metres / scale, size.y)));
        self.taken.push((Point::new(size.x / 2.0, size.y - 20.0), size));
        self.armies();
        let objectives = self.name_objectives();
        self.name_officers(if self.is_far() { 0 } else { named });
        self.name_places(&objectives);
        html! {
            (self.lettering())
            rect x="18" y=(size.y - 20.0) width=(metres / scale) height="4" {}
            text x="18" y=(size.y - 26.0) { @if metres < 1000.0 { (metres) " m" } @else { (metres / 1000.0) " km" } }
        }
    }

    /// The marks, the names and the border.
    pub(super) fn lettering(&self) -> Markup {
        let size = self.size();
        html! {
                        (maud::PreEscaped(&self.marks))
                        (maud::PreEscaped(&self.overlay))
                        g text-anchor="middle" stroke=(hex(palette::PAPER)) stroke-width="3" stroke-opacity="0.8" stroke-linejoin="round" paint-order="stroke" {
                            (maud::PreEscaped(&self.names))
                        }
                        text x=(size.x - 6.0) y=(size.y - 7.0) font-size="11" text-anchor="end" { (self.recording.setting.scenario.map.credit) }
        rect width=(size.x) height=(size.y) fill="none" stroke=(hex(palette::ROAD_EDGE)) stroke-width="2" {}
                }
    }
}

pub fn square_name(column: u32, row: u32) -> String {
    format!("{}{}", char::from(b'A' + column.min(25) as u8), row + 1)
}
