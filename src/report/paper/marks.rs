//! What the story draws on a plate: the front, the ground won, the fallen and the arrows.
//!
//! Nothing has a plain `opacity`, for which a film would make a whole layer in each frame.

use ecolor::Color32;
use maud::html;

use super::plate::{Plate, hex, points};
use crate::{
    chart::{Framing, arrow, palette},
    journal::{What, option::Stroke},
    report::{
        atlas::country::{Country, Wash},
        story::{Episode, Reader, front::Front},
    },
    rules::{Minutes, Point},
    scenario::cast::{CommandId, SideId},
};

/// Metres to a unit of the drawing, beyond which the fallen would only be a smudge.
const GRAVES_SHOW: f32 = 30.0;

impl Plate<'_> {
    fn strokes<'s>(&self, strokes: impl Iterator<Item = &'s [Point; 2]>) -> String {
        strokes.map(|ends| format!("M{}", points(ends.map(|end| self.area.pixel(end))))).collect()
    }

    /// From far out: who holds the country, and where the battles were.
    pub fn with_country(mut self, country: &Country) -> Self {
        if !self.is_far() {
            return self;
        }
        let (recording, wash, size) = (self.recording, country.wash(self.time), self.size());
        let patches = |side, won| -> String {
            let his = wash
                .patches
                .iter()
                .filter(|patch| (patch.1, patch.2) == (side, won) && self.area.touches(&patch.0, 0.0));
            his.map(|(corners, ..)| format!("M{}z", points(corners.iter().map(|&corner| self.area.pixel(corner)))))
                .collect()
        };
        let battles = recording.journal.events_until(self.time).iter().filter_map(|event| match &event.what {
            What::BattleOver(battle) if battle.pitched => Some((self.area.pixel(event.at), battle.winner)),
            _ => None,
        });
        let battles: Vec<_> = battles.collect();
        self.marks += &html! {
            rect width=(size.x) height=(size.y) fill=(hex(palette::PAPER)) fill-opacity="0.4" {}
            @for (side, won) in SideId::BOTH.into_iter().flat_map(|side| [(side, false), (side, true)]) {
                path d=(patches(side, won)) fill=(hex(recording.colour(side))) fill-opacity=(Wash::strength(won)) {}
            }
            g fill="none" stroke-linecap="round" {
                path d=(self.strokes(wash.edge.iter())) stroke=(hex(palette::FRONT)) stroke-width="2" stroke-opacity="0.45" {}
                path d=(self.strokes(wash.frontier.iter().step_by(2))) stroke=(hex(palette::INK)) stroke-opacity="0.6" {}
                @for (at, winner) in battles {
                    path d={ "M" (points([at])) "m-8,8l16,-16m0,16l-16,-16m0,11l5,5m6,0l5,-5" } stroke-width="2.4"
                        stroke=(hex(winner.map_or(palette::INK, |side| recording.colour(side)))) {}
                }
            }
        }
        .0;
        self
    }

    /// With those who have fallen since a moment.
    pub fn with_front(mut self, since: Minutes) -> Self {
        let (recording, reader) = (self.recording, Reader::from(self.recording));
        let (corner, other) = (self.area.top_left, self.area.bottom_right());
        let front =
            Front::of(reader, Framing { centre: corner.midpoint(other), extent: (other - corner).abs() }, self.time);
        let won = |side| self.strokes(front.won.iter().filter(|(winner, _)| *winner == side).map(|(_, stroke)| stroke));
        let graves = |side| {
            let blows = recording
                .journal
                .events_between(since, self.time)
                .iter()
                .filter(|_| self.area.metres_a_pixel < GRAVES_SHOW);
            let his = blows.filter(|event| {
                matches!(event.what, What::MoraleLoss { .. } | What::UnitLost { .. })
                    && reader.narrator.side_of(event) == Some(side)
            });
            his.map(|event| format!("M{}m0,-3v6.5m-2.2,-4.3h4.4", points([self.area.pixel(event.at)])))
                .collect::<String>()
        };
        self.marks += &html! {
            g fill="none" stroke-linecap="round" {
                @for side in SideId::BOTH {
                    path d=(won(side)) stroke=(hex(recording.colour(side))) stroke-width="2.2" stroke-opacity="0.4" {}
                    path d=(graves(side)) stroke=(hex(recording.colour(side))) stroke-opacity="0.55" {}
                }
                path d=(self.strokes(front.line.iter())) stroke=(hex(palette::FRONT)) stroke-width="3" stroke-opacity="0.7" {}
            }
        }
        .0;
        self
    }

    fn arrow(&mut self, edges: &[[Point; 2]], colour: Color32, pale: bool) {
        let outline = points(arrow::outline(edges).map(|corner| self.area.pixel(corner)));
        self.overlay += &html! {
            g stroke-linejoin="round" {
                polygon points=(outline) fill="none" stroke=(hex(palette::CARD)) stroke-width="6" stroke-opacity="0.9" {}
                polygon points=(outline) fill=(hex(colour)) fill-opacity=(if pale { 0.25 } else { 0.85 }) stroke=(hex(colour)) stroke-width="1.4" {}
            }
        }.0;
    }

    /// An attack that has failed is barred in the defender's colour.
    pub fn with_arrows<'e>(mut self, episodes: impl Iterator<Item = &'e Episode>) -> Self {
        for episode in episodes {
            for each in episode.arrows.iter().filter(|each| each.from <= self.time).collect::<Vec<_>>() {
                let (edges, checked) = (
                    each.edges(self.recording, self.area.metres_a_pixel, self.time, episode),
                    episode.is_checked(self.time),
                );
                self.arrow(&edges, self.recording.colour(each.command), episode.is_pale(self.time));
                if let Some((bar, defender)) = arrow::bar(&edges).zip(episode.against).filter(|_| checked) {
                    self.overlay += &html! { path d=(self.strokes([bar].iter())) stroke=(hex(self.recording.colour(defender))) stroke-width="5" {} }.0;
                }
            }
        }
        self
    }

    pub fn with_sketch(mut self, sketch: &[(CommandId, Stroke)]) -> Self {
        for &(army, stroke) in sketch {
            let colour = self.recording.colour(army);
            match stroke {
                Stroke::Arrow { from, via, to } => {
                    let through: Vec<_> = [Some(from), via, Some(to)].into_iter().flatten().collect();
                    self.arrow(&arrow::edges(&through, arrow::BOLD * self.area.metres_a_pixel, 1.0), colour, false);
                }
                Stroke::Line(left, right) | Stroke::Enemy(left, right) => {
                    self.overlay += &html! { path d=(self.strokes([[left, right]].iter())) stroke=(hex(colour)) stroke-width="7" stroke-opacity="0.7" {} }.0;
                }
            }
        }
        self
    }
}
