//! One frame's drawing of a scene, and what in it can be clicked.

use std::collections::BTreeSet;

use bevy_egui::egui::{Painter, Pos2, Rect, TextureId};

use super::{
    labels::{Label, Labels},
    projection::Projection,
};
use crate::{
    report::atlas::counters::Counter,
    rules::measure::least,
    scenario::cast::{CommandId, UnitId},
    viewer::{
        scene::{Scene, UnitPose},
        session::{Layer, Selection, Session},
        theme,
    },
};

pub struct Canvas<'a> {
    pub scene: Scene<'a>,
    pub session: &'a Session,
    pub painter: &'a Painter,
    pub camera: Projection<'a>,
    pub followed: Option<CommandId>,
    pub puff: TextureId,
    pub labels: Labels,
    pub layers_off: BTreeSet<Layer>,
    /// Empty unless it is a campaign seen from far out.
    pub(super) counters: Vec<Counter>,
    /// The middle of each, how near the pointer must be, and what it selects.
    pub targets: Vec<(Pos2, f32, Selection)>,
}

impl<'a> Canvas<'a> {
    pub fn new(session: &'a Session, painter: &'a Painter, camera: Projection<'a>) -> Self {
        let (scene, followed) = (session.scene(), session.followed());
        Self {
            scene,
            session,
            painter,
            camera,
            followed,
            puff: TextureId::default(),
            labels: Labels::default(),
            layers_off: BTreeSet::new(),
            counters: Vec::new(),
            targets: Vec::new(),
        }
    }

    /// Each figure or ship that is shown, with what it is drawn with.
    pub fn pieces(&self) -> Vec<(UnitPose<'a>, Painter)> {
        let cast = &self.scene.recording.cast;
        self.scene.pieces().into_iter().filter_map(|piece| Some((piece, self.brush(cast[piece.id].command)?))).collect()
    }

    /// In points of the screen.
    pub fn proper_front(&self, id: CommandId) -> f32 {
        let place = self.camera.lens.and_then(|_| self.scene.officer(id));
        self.scene.proper_front(id, place.map_or(self.camera.scale, |(_, at)| self.camera.scale_at(at)))
    }

    pub fn target_at(&self, pointer: Pos2) -> Option<Selection> {
        let reach = |(at, radius, _): &(Pos2, f32, Selection)| at.distance(pointer) / radius;
        least(&self.targets, |target| reach(target)).filter(|target| reach(target) < 1.0).map(|target| target.2)
    }

    /// It can be clicked, and is ringed if it has been.
    pub fn add_unit_target(&mut self, id: UnitId, at: Pos2, radius: f32) {
        self.targets.push((at, radius.max(7.0), Selection::Unit(id, None)));
        if matches!(self.session.selection, Some(Selection::Unit(picked, _)) if picked == id) {
            self.painter.circle_stroke(at, radius + 7.0, (2.5, theme::GOLD));
        }
    }

    pub fn name_pieces(&mut self, pieces: &[(UnitId, Rect)]) {
        pieces.iter().for_each(|(_, place)| self.labels.keep_clear(place.shrink(2.0)));
        for &(id, place) in pieces {
            let unit = &self.scene.recording.cast[id];
            if self.scene.recording.journal.post_of(unit.colonel, self.scene.now).is_none() || unit.troops.ship {
                self.labels.add(
                    self.painter,
                    place,
                    Label::plain(
                        &unit.name,
                        if unit.troops.ship { theme::italic(13.5) } else { theme::regular(13.0) },
                        self.scene.recording.colour(id),
                    ),
                );
            }
        }
    }

    pub fn name(&self, selection: Selection) -> String {
        let (cast, holder) =
            (&self.scene.recording.cast, |id| self.scene.recording.journal.posting(id, self.scene.now));
        match selection {
            Selection::Officer(officer, _) => match self.scene.recording.journal.post_of(officer, self.scene.now) {
                Some((post, _)) => format!("{}, {}", cast[officer].short_name(), cast[post].name),
                None => cast[officer].name.clone(),
            },
            Selection::Unit(unit, _) => cast[unit].name.clone(),
            Selection::Rider(rider) if rider.from == rider.to && rider.order.is_none() => {
                "A courier from the government".into()
            }
            Selection::Rider(rider) => {
                let name = |id| holder(id).map_or("", |posting| cast[posting.officer].short_name());
                format!(
                    "{} from {} to {}",
                    if rider.order.is_some() { "An order" } else { "A report" },
                    name(rider.from),
                    name(rider.to)
                )
            }
        }
    }

    pub fn is_selected(&self, id: CommandId) -> bool {
        self.session.selected_officer().is_some_and(|officer| {
            self.scene.recording.journal.posting(id, self.scene.now).is_some_and(|posting| posting.officer == officer)
        })
    }

    /// What a command is drawn with: nothing if it is out of sight, and faintly if it is beside the point.
    pub fn brush(&self, id: CommandId) -> Option<Painter> {
        let seen = self.scene.sight.sees(id);
        let aside =
            self.followed.is_some_and(|followed| self.scene.recording.cast.chain(id).all(|above| above != followed));
        let mut brush = self.scene.shows(id).then(|| self.painter.clone())?;
        brush.multiply_opacity(if !seen || aside { 0.42 } else { 1.0 });
        Some(brush)
    }
}
