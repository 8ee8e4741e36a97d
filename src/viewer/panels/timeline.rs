//! The timeline, with its chapters, its marks and its graphs of strength and morale.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, Response, Sense, Shape, Ui, pos2, vec2};

use super::{chances, transport};
use crate::{
    journal::What,
    report::{
        story::{Kind, dispatches::Dispatch, shots::Shot},
        topic::Topic,
    },
    rules::{Minutes, measure::least},
    scenario::cast::SideId,
    viewer::{
        map::symbols,
        session::{Session, Settings},
        theme,
    },
};

/// Points: the height of their band, and the least width that has room for a title.
const CHAPTERS: f32 = 17.0;
const TITLED: f32 = 44.0;
/// The fewest steps that it shows; times closer for a click; and points of the wheel that double it.
const CLOSEST: u32 = 30;
const A_CLICK: f32 = 2.5;
const DOUBLES_IN: f32 = 100.0;
/// Points that a day needs for its night to be shaded.
const A_DAY_SHOWS: f32 = 6.0;
const ATTACKS_SHOW: Minutes = Minutes::new(2 * 24 * 60);

struct Axis<'a> {
    painter: &'a Painter,
    session: &'a Session,
    rect: Rect,
    /// In minutes: where it begins, and how much it shows.
    from: f32,
    span: f32,
    /// Nothing is shown beyond what has been watched, nor how long it all lasts.
    known: Minutes,
}

pub fn draw(ui: &mut Ui, session: &mut Session, settings: &mut Settings) {
    ui.horizontal_centered(|ui| {
        transport::draw(ui, session, settings);
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (recording, rect) =
            (&session.playback.recording, rect.with_min_x(rect.left() + 44.0).with_max_x(rect.right() - 18.0));
        let known = session.playhead.furthest.min(recording.journal.until);
        let seen_out = session.turn.is_none() && session.playback.is_complete() && known == recording.journal.until;
        let whole = if seen_out { known } else { recording.setting.scenario.lasts.0 }.max(recording.setting.step());
        let (from, span) = zoom(ui, session, &response, rect, whole.as_f32());
        let (band, rect) = rect.split_top_bottom_at_y(rect.top() + CHAPTERS);
        let (strip, rect) = rect.split_top_bottom_at_y(rect.top() + chances::height(session, settings));
        let axis = Axis { painter: ui.painter(), session, rect, from, span, known };
        let chapter = axis.chapters(band, response.hover_pos());
        axis.hours();
        axis.graphs();
        let odds = (strip.height() > 0.0)
            .then(|| chances::band(ui, session, strip, |time| axis.x(time.as_f32()), response.hover_pos()))
            .flatten();
        let marks = axis.marks();
        axis.playhead();
        let pointed = response.hover_pos().and_then(|pointer| {
            least(&marks, |(at, _)| at.distance(pointer)).filter(|(at, _)| at.distance(pointer) < 7.0)
        });
        if let Some((from, title)) = chapter.filter(|_| !response.dragged()) {
            if response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(title).clicked() {
                session.seek(from.as_f32());
            }
            return;
        }
        match (pointed.map(|&(_, dispatch)| dispatch), response.interact_pointer_pos()) {
            (Some(dispatch), _) if response.clicked() => session.stop_for(dispatch),
            (_, Some(pointer)) => {
                session.directed = false;
                session.seek(
                    ((from + ((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * span)
                        / session.playback.recording.setting.step().as_f32())
                    .round()
                        * session.playback.recording.setting.step().as_f32(),
                );
            }
            (Some(dispatch), None) => {
                let (reader, story) = (session.playback.reader(), &session.playback.story);
                let words = format!(
                    "{}  {}",
                    reader.narrator.when(dispatch.minute, session.now()),
                    story.wording(reader, &dispatch)
                );
                response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(words);
            }
            (None, None) => odds.into_iter().for_each(|words| drop(response.clone().on_hover_text_at_pointer(words))),
        }
    });
}

/// The wheel, a pinch and two small buttons zoom it, and a sideways scroll moves it. Gives the part that is shown.
fn zoom(ui: &Ui, session: &mut Session, response: &Response, rect: Rect, whole: f32) -> (f32, f32) {
    let (lengths, playhead) = (session.playback.reader().steps(CLOSEST).as_f32()..=whole, session.playhead.time);
    let Session { zoom, .. } = session;
    zoom.follow(playhead, whole);
    let (from, span) = zoom.shown(whole);
    if let Some(pointer) = response.hover_pos() {
        let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        let about = from + span * ((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0);
        zoom.magnify(pinch * (wheel.y / DOUBLES_IN).exp2(), about, lengths.clone());
        zoom.pan(-wheel.x / rect.width() * span, whole);
    }
    for (left, sign, name, times) in
        [(-60.0, "−", "Zoom the timeline out", 1.0 / A_CLICK), (-42.0, "+", "Zoom the timeline in", A_CLICK)]
    {
        let place = Rect::from_min_size(rect.left_bottom() + vec2(left, -17.0), vec2(16.0, 16.0));
        let button = ui.interact(place, name.into(), Sense::CLICK);
        button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
        let fill = if button.hovered() { theme::HIGHLIGHT } else { theme::CARD };
        ui.painter().rect(place, 3.0, fill, (1.0, theme::RULE), egui::StrokeKind::Inside);
        ui.painter().text(place.center(), Align2::CENTER_CENTER, sign, theme::regular(14.0), theme::INK);
        if button.on_hover_text(format!("{name}, as the wheel does")).clicked() {
            zoom.magnify(times, playhead.clamp(from, from + span), lengths.clone());
        }
    }
    zoom.shown(whole)
}

impl Axis<'_> {
    fn x(&self, minutes: f32) -> f32 {
        self.rect.left() + self.rect.width() * ((minutes - self.from) / self.span).clamp(0.0, 1.0)
    }

    fn shows(&self, minutes: f32) -> bool {
        (self.from..=self.from + self.span).contains(&minutes)
    }

    fn y(&self) -> f32 {
        self.rect.bottom() - 24.0
    }

    fn colour(&self, side: SideId) -> egui::Color32 {
        self.session.playback.recording.colour(side)
    }

    /// The director's episodes, as far as they have been watched. Gives the beginning and the title of the one pointed at.
    fn chapters(&self, band: Rect, pointer: Option<Pos2>) -> Option<(Minutes, String)> {
        let (playback, mut pointed) = (&self.session.playback, None);
        let all: Vec<_> = playback.story.with_wholes().collect();
        // Until it is zoomed in, a campaign's battle is one chapter.
        let chapter = |shot: &Shot| {
            shot.episode.map(|index| if self.span > ATTACKS_SHOW.as_f32() { all[index].1 } else { all[index].0 })
        };
        let is_the_same =
            |one: &Shot, next: &Shot| chapter(one).map(std::ptr::from_ref) == chapter(next).map(std::ptr::from_ref);
        for shots in playback.shots.chunk_by(is_the_same).filter(|shots| shots[0].from <= self.known) {
            let Some(episode) = chapter(&shots[0]).filter(|episode| self.session.is_privy_to(episode.side)) else {
                continue;
            };
            let (from, to) = (shots[0].from, shots[shots.len() - 1].to.min(self.known));
            let place = Rect::from_x_y_ranges(
                self.x(from.as_f32()) + 0.5..=self.x(to.as_f32()) - 0.5,
                band.top()..=band.bottom() - 2.0,
            );
            let title = if episode.to <= self.known {
                playback.reader().headline(episode)
            } else {
                playback.reader().title(episode)
            };
            if place.width() <= 0.0 {
                continue;
            }
            // A battle is its victor's, which is not to be told before it is over.
            let is_undecided = episode.kind == Kind::Battle && episode.to > self.known;
            let colour = if is_undecided { theme::GOLD } else { playback.recording.colour(episode.officer) };
            self.painter.rect_filled(place, 2.0, colour.gamma_multiply(0.22));
            if place.width() > TITLED {
                let short = title.strip_prefix("The battle of ").unwrap_or(&title).to_owned();
                let mut words = egui::text::LayoutJob::simple_singleline(short, theme::regular(12.5), theme::INK);
                words.wrap = egui::text::TextWrapping::truncate_at_width(place.width() - 6.0);
                self.painter.galley(place.min + vec2(3.0, 0.0), self.painter.layout_job(words), theme::INK);
            }
            pointed = pointed.or(pointer.filter(|&pointer| place.contains(pointer)).map(|_| (from, title)));
        }
        pointed
    }

    fn hours(&self) {
        let (narrator, from, to) =
            (self.session.playback.narrator(), self.from.ceil() as u32, (self.from + self.span) as u32);
        let (scenario, first) = (&narrator.setting.scenario, narrator.setting.scenario.starts.time_of_day().whole());
        let days = (from / 1440..=to / 1440 + 2).filter(|_| self.rect.width() * 1440.0 / self.span > A_DAY_SHOWS);
        for midnight in days.map(|day| (day * 1440) as f32 - first as f32) {
            let night = self.x(midnight - 1440.0 + scenario.daylight().end.as_f32())
                ..=self.x(midnight + scenario.daylight().start.as_f32());
            self.painter.rect_filled(
                Rect::from_x_y_ranges(night, self.rect.top()..=self.y()),
                0.0,
                theme::NIGHT.gamma_multiply(0.06),
            );
        }
        let room = if narrator.setting.step().whole() > 0 { 58.0 } else { 80.0 };
        let every = [1, 2, 5, 10, 30, 60, 120, 180, 360, 720, 1440, 2880, 4320, 10_080, 20_160, 43_200, 129_600]
            .into_iter()
            .find(|&every| self.rect.width() * every as f32 / self.span > room)
            .unwrap_or(525_600);
        let ticks = (first.next_multiple_of(every.min(1440)) - first..=to).step_by(every as usize);
        for minute in ticks.filter(|&minute| minute >= from).map(Minutes::new) {
            let midnight = narrator.setting.time_of_day(minute) == Minutes::ZERO;
            let (words, colour) =
                if midnight { (narrator.date(minute), theme::INK) } else { (narrator.clock(minute), theme::FADED) };
            self.painter.text(
                pos2(self.x(minute.as_f32()), self.y() + 8.0),
                Align2::CENTER_TOP,
                words,
                theme::regular(14.0),
                colour,
            );
        }
    }

    /// Each falls from the top as a side loses up to half of what it began with.
    fn graphs(&self) {
        let journal = &self.session.playback.recording.journal;
        let men = |time, side: SideId| self.session.playback.recording.strength(side, time) as f32;
        let morale = |time, side: SideId| journal.morale.at(time).map_or(0.0, |morale| f32::from(morale[side.index()]));
        let graphs: [(_, _, &dyn Fn(Minutes, SideId) -> f32); 2] = [("men", 3.0, &men), ("morale", 23.0, &morale)];
        let points = ((self.x(self.known.as_f32()) - self.rect.left()) / 4.0).max(1.0) as u32;
        for (name, top, value) in graphs {
            let top = self.rect.top() + top;
            self.painter.text(
                pos2(self.rect.left() - 6.0, top - 5.0),
                Align2::RIGHT_TOP,
                name,
                theme::italic(13.0),
                theme::FADED,
            );
            for side in SideId::BOTH.into_iter().filter(|&side| self.session.sight.privy_to(side)) {
                let point = |n: u32| {
                    let last = self.known.as_f32().min(self.from + self.span);
                    let time = Minutes::from_f32(egui::lerp(self.from.min(last)..=last, n as f32 / points as f32));
                    let fall = 1.0 - value(time, side) / value(Minutes::ZERO, side).max(1.0);
                    pos2(self.x(time.as_f32()), top + 2.0 * f32::from(side.0) + fall.clamp(-0.1, 0.6) * 28.0)
                };
                self.painter.line((0..=points).map(point).collect(), (1.3, self.colour(side)));
            }
        }
    }

    fn marks(&self) -> Vec<(Pos2, Dispatch)> {
        let (mut marks, mut last) = (Vec::new(), [f32::MIN; 3]);
        let journal = &self.session.playback.recording.journal;
        for dispatch in
            self.session.playback.dispatches_until(self.known).iter().filter(|each| self.shows(each.minute.as_f32()))
        {
            let at = pos2(self.x(dispatch.minute.as_f32()), self.y() - 11.0);
            let kind = match dispatch.topic {
                Topic::Decisions => 0,
                Topic::Blunders => 1,
                Topic::Fighting
                    if matches!(
                        journal.events[dispatch.id.index()].what,
                        What::BattleJoined | What::FirstShots { .. }
                    ) =>
                {
                    2
                }
                _ => continue,
            };
            // The lesser gives way where they would touch.
            let room = at.x - last[kind] > 7.0 && (kind != 1 || at.x - last[0].max(last[2]) > 8.0);
            if room && self.session.is_marked(dispatch) {
                last[kind] = at.x;
                marks.push((kind, at, dispatch));
            }
        }
        marks.sort_by_key(|(kind, ..)| [1, 0, 2][*kind]);
        for &(kind, at, dispatch) in &marks {
            let colour = dispatch.colour(&self.session.playback.recording).unwrap_or(theme::INK);
            match kind {
                0 => symbols::decision(self.painter, at, colour),
                1 => symbols::blunder(self.painter, at, colour),
                _ => symbols::swords(self.painter, at, 6.0, theme::INK),
            }
        }
        marks.into_iter().map(|(_, at, dispatch)| (at, *dispatch)).collect()
    }

    fn playhead(&self) {
        let (y, painter) = (self.y(), self.painter);
        let at = |minutes: f32| pos2(self.x(minutes), y);
        painter.line_segment([at(0.0), at(f32::MAX)], (4.0, theme::RULE));
        painter.line_segment([at(0.0), at(self.known.as_f32())], (4.0, theme::FADED));
        painter.line_segment([at(0.0), at(self.session.playhead.time)], (4.0, theme::INK));
        let notes =
            self.session.playback.recording.notes.iter().map(|note| &note.minute).filter(|&&time| time <= self.known);
        for foot in self
            .session
            .bookmarks
            .iter()
            .chain(notes)
            .map(|time| time.as_f32())
            .filter(|&time| self.shows(time))
            .map(at)
        {
            painter.line_segment([foot, pos2(foot.x, self.rect.top())], (1.0, theme::GOLD));
            let top = pos2(foot.x, self.rect.top());
            painter.add(Shape::convex_polygon(
                vec![top, top + vec2(9.0, 4.0), top + vec2(0.0, 8.0)],
                theme::GOLD,
                egui::Stroke::NONE,
            ));
        }
        if self.shows(self.session.playhead.time.min(self.known.as_f32())) {
            painter.circle(at(self.session.playhead.time), 7.0, theme::GOLD, (1.0, theme::INK));
        }
    }
}
