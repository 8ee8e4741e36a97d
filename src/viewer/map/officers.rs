//! Officers' flags, what is said over them, and their riders.

use bevy_egui::egui::{Painter, Pos2, Rect, Shape, vec2};

use super::{canvas::Canvas, labels::Label, symbols};
use crate::{
    journal::{What, frame::Posting},
    report::topic::blunder,
    scenario::{cast::CommandId, format::Kind},
    viewer::{
        scene::{RiderPose, TroopBody},
        session::Selection,
        theme,
    },
};

/// A junior shows his flag once his proper front is this wide, in points.
const WORTH_A_FLAG: f32 = 130.0;
const MOST_CAPTIONS: usize = 4;

/// An officer's flag that has found room on the screen.
struct Flag<'a> {
    command: CommandId,
    posting: &'a Posting,
    selected: bool,
    depth: usize,
    foot: Pos2,
    height: f32,
    place: Rect,
    brush: Painter,
}

impl<'a> Canvas<'a> {
    pub(super) fn riders(&mut self) {
        let painter = self.painter;
        for RiderPose { state: rider, at, bound_for, .. } in self.scene.riders() {
            let picked = matches!(self.session.selection, Some(Selection::Rider(picked)) if picked.id == rider.id);
            let concerns = picked
                || [rider.from, rider.to].into_iter().any(|id| self.is_selected(id) || self.followed == Some(id));
            // From afar only the riders between great commands show, and while one officer is followed only his.
            let worth_seeing = self.followed.is_none()
                && self.proper_front(rider.to).min(self.proper_front(rider.from)) > 20.0
                && !self.is_far();
            if !concerns && !worth_seeing {
                continue;
            }
            let (Some(at), colour) = (self.camera.over(at), self.scene.recording.colour(rider.from)) else { continue };
            if let Some(to) = bound_for
                .filter(|_| picked || (rider.order.is_some() && (concerns || self.scene.depth(rider.from) == 0)))
            {
                painter.extend(Shape::dotted_line(&[at, self.camera.screen(to)], theme::GOLD, 6.0, 1.0));
            }
            if self.scene.recording.setting.kind() == Kind::Naval {
                super::ships::hoist(painter, at, rider.order.map_or(0, |order| order.0))
            } else if rider.order.is_some() || rider.from == rider.to {
                symbols::letter(painter, at, colour)
            } else {
                symbols::report(painter, at, colour)
            }
            if picked {
                painter.circle_stroke(at, 13.0, (2.5, theme::GOLD));
            }
            self.targets.push((at, if rider.order.is_some() { 9.0 } else { 5.0 }, Selection::Rider(*rider)));
        }
    }

    /// The higher the rank, the further off a flag shows. The selected officer's comes first, and then the highest.
    fn worth_a_flag(&self, bodies: &[TroopBody]) -> Vec<CommandId> {
        let cast = &self.scene.recording.cast;
        let merged = |id| bodies.iter().any(|body| body.merged && cast.chain(id).any(|above| above == body.command));
        let shows = |&id: &CommandId| {
            let (depth, front) = (self.scene.depth(id), self.proper_front(id));
            let is_named = self.has_a_counter(id)
                || (self.has_a_counter(self.session.playback.reader().corps_of(id)) && !self.is_selected(id));
            if is_named {
                return false;
            }
            self.is_selected(id) || depth == 0 || front > WORTH_A_FLAG || (depth == 1 && front > 18.0 && !merged(id))
        };
        let mut ranked: Vec<_> = cast.command_ids().filter(shows).collect();
        ranked.sort_by_cached_key(|&id| (!self.is_selected(id), self.scene.depth(id), id));
        ranked
    }

    /// A junior's flag gives way to any that is placed before it.
    fn place_flags(&self, bodies: &[TroopBody]) -> Vec<Flag<'a>> {
        let mut flags: Vec<Flag> = Vec::new();
        for command in self.worth_a_flag(bodies) {
            let (Some((posting, at)), Some(brush)) = (self.scene.officer(command), self.brush(command)) else {
                continue;
            };
            let (selected, depth) = (self.is_selected(command), self.scene.depth(command));
            let Some(foot) = self.camera.over(at).filter(|_| self.session.saddle() != Some(command)) else { continue };
            let height = if self.is_modelled(at) { 0.0 } else { [26.0, 20.0, 15.0][depth.min(2)] };
            let place = Rect::from_min_max(foot - vec2(height * 0.3, height), foot + vec2(height * 0.7, 3.0));
            let crowded = !selected && depth > 0 && flags.iter().any(|other| other.place.intersects(place));
            if self.camera.rect.intersects(place) && !crowded {
                flags.push(Flag { command, posting, selected, depth, foot, height, place, brush });
            }
        }
        flags
    }

    /// Gives a caption for the officer if he has one, with what it is to go beside.
    fn name_flag(&mut self, flag: &Flag) -> Option<(Rect, String)> {
        let (cast, officer) = (&self.scene.recording.cast, flag.posting.officer);
        let (side, foremost) = (cast[flag.command].side, flag.depth == 0 || flag.selected);
        let privy = self.scene.sight.is_friend(side) || self.scene.truth;
        if !privy && flag.depth > 0 {
            return None;
        }
        let font = theme::bold(if foremost { 16.0 } else { 14.0 - flag.depth.min(2) as f32 * 0.5 });
        let colour =
            self.scene.recording.colour(officer).lerp_to_gamma(theme::PAPER, (1.0 - flag.brush.opacity()) * 0.7);
        let label = Label { insists: foremost, ..Label::plain(cast[officer].short_name(), font, colour) };
        let name =
            self.labels.add(self.painter, if flag.selected { flag.place.expand(5.0) } else { flag.place }, label)?;
        self.targets.push((name.center(), name.width() * 0.4, Selection::Officer(officer, None)));
        let captioned = (self.scene.sight.privy_to(side) || self.scene.truth) && flag.brush.opacity() == 1.0;
        captioned.then(|| self.caption(flag.posting, foremost))?.map(|words| (name.union(flag.place), words))
    }

    pub(super) fn flags(&mut self, bodies: &[TroopBody]) {
        let (flags, painter) = (self.place_flags(bodies), self.painter);
        for &Flag { command, posting, selected, foot, height, place, ref brush, .. } in flags.iter().rev() {
            if selected {
                painter.circle_stroke(foot - vec2(0.0, height * 0.4), height * 0.6 + 8.0, (2.5, theme::GOLD));
            }
            if height > 0.0 {
                symbols::flag(
                    brush,
                    foot,
                    height,
                    self.scene.recording.cast[command].side,
                    self.scene.recording.livery(command),
                );
            }
            self.labels.keep_clear(place.shrink(1.0));
            self.targets.push((place.center(), (height * 0.7).max(10.0), Selection::Officer(posting.officer, None)));
        }
        let captions: Vec<_> = flags.iter().filter_map(|flag| self.name_flag(flag)).collect();
        for (subject, words) in captions.iter().take(MOST_CAPTIONS) {
            self.labels.add(
                painter,
                *subject,
                Label { boxed: true, ..Label::plain(words, theme::italic(14.0), theme::INK) },
            );
        }
    }

    /// It stands long enough to be read at any speed. A junior's slip is news only if something comes of it.
    pub(super) fn caption(&self, posting: &Posting, foremost: bool) -> Option<String> {
        if let Some(until) = posting.dithering_until.filter(|_| foremost) {
            return Some(format!("Dithering until {}", self.session.playback.narrator().clock(until)));
        }
        let stands = {
            let step = self.scene.recording.setting.step();
            step * (self.session.playhead.speed / step.as_f32() * 3.0)
                .clamp(if step.whole() > 0 { 20.0 } else { 5.0 }, 120.0) as u32
        };
        let lately = self
            .scene
            .recording
            .journal
            .of_officer(posting.officer, self.scene.now)
            .rev()
            .take_while(|event| event.minute + stands > self.scene.now);
        lately
            .filter(|event| event.what.officer() == Some(posting.officer))
            .filter(|event| {
                foremost
                    || !matches!(event.what, What::OrderRead { .. } | What::OrderLost { .. })
                    || self
                        .session
                        .playback
                        .story
                        .all()
                        .any(|episode| episode.blunder.is_some_and(|(id, _)| id == event.id))
            })
            .find_map(|event| blunder(&event.what))
            .map(str::to_owned)
    }
}
