//! What lies in the corners of the map: the scale bar, the legend and the minimap.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Sense, StrokeKind, TextureId, Ui, vec2};

use super::{
    camera::Camera,
    canvas::Canvas,
    symbols::{self, Badge, BlockKind, Sign, TroopBlock},
};
use crate::{
    journal::frame::Presence,
    rules::{
        Point,
        reaction::Nerve,
        troops::{Arm, Formation},
    },
    scenario::{cast::SideId, format},
    terrain::map::Map,
    viewer::theme,
};

const ROW: f32 = 22.0;
const MOST_ALLIES: usize = 4;
const FOOT: BlockKind = BlockKind {
    colour: theme::BLUE,
    arm: Arm::Foot,
    formation: Formation::Line,
    nerve: Nerve::Steady,
    guns: 6,
    badge: None,
};

fn sample(painter: &Painter, at: Pos2, width: f32, depth: f32, kind: BlockKind) {
    TroopBlock::new(at, vec2(0.0, -1.0), width, depth).draw(painter, kind);
}

fn badged(painter: &Painter, at: Pos2, badge: Badge) {
    sample(painter, at + vec2(0.0, 2.0), 24.0, 7.0, BlockKind { badge: Some(badge), ..FOOT });
}

const BADGES: [(Badge, (&str, Sign)); 4] = [
    (Badge::Points, ("Pikes or spears", |painter, at| badged(painter, at, Badge::Points))),
    (Badge::Bows, ("Bows", |painter, at| badged(painter, at, Badge::Bows))),
    (Badge::Shields, ("Swords and shields", |painter, at| badged(painter, at, Badge::Shields))),
    (Badge::Elephants, ("Elephants", |painter, at| badged(painter, at, Badge::Elephants))),
];

const SIGNS: [(&str, Sign); 22] = [
    ("The front", |painter, at| {
        painter.line_segment([at - vec2(13.0, -2.0), at + vec2(13.0, -2.0)], (3.0, theme::FRONT));
    }),
    ("Ground won", |painter, at| {
        let stroke = |x: f32| [at + vec2(x - 5.0, 5.0), at + vec2(x + 5.0, -5.0)];
        painter.extend(
            [-7.0, 0.0, 7.0].map(|x| egui::Shape::line_segment(stroke(x), (2.0, theme::BLUE.gamma_multiply(0.4)))),
        )
    }),
    ("Foot in line", |painter, at| sample(painter, at, 26.0, 7.0, FOOT)),
    ("In column", |painter, at| sample(painter, at, 12.0, 12.0, BlockKind { formation: Formation::Column, ..FOOT })),
    ("In square", |painter, at| sample(painter, at, 12.0, 12.0, BlockKind { formation: Formation::Square, ..FOOT })),
    ("Skirmishers", |painter, at| sample(painter, at, 26.0, 6.0, BlockKind { formation: Formation::Skirmish, ..FOOT })),
    ("Horse", |painter, at| sample(painter, at, 22.0, 9.0, BlockKind { arm: Arm::Horse, ..FOOT })),
    ("Guns", |painter, at| sample(painter, at + vec2(0.0, 1.0), 20.0, 8.0, BlockKind { arm: Arm::Guns, ..FOOT })),
    ("On the march", |painter, at| {
        symbols::column(
            painter,
            [(-13.0, 3.0), (0.0, -2.0), (13.0, 0.0)].map(|(x, y)| at + vec2(x, y)).into(),
            4.5,
            FOOT,
        )
    }),
    ("Wavering", |painter, at| sample(painter, at, 26.0, 7.0, BlockKind { nerve: Nerve::Shaken, ..FOOT })),
    ("In rout", |painter, at| sample(painter, at, 14.0, 0.1, BlockKind { nerve: Nerve::Routed, ..FOOT })),
    ("Believed there", |painter, at| TroopBlock::new(at, vec2(0.0, -1.0), 24.0, 10.0).ghost(painter, theme::RED)),
    ("An order", |painter, at| symbols::letter(painter, at, theme::BLUE)),
    ("A report", |painter, at| symbols::report(painter, at, theme::BLUE)),
    ("Men fell here", |painter, at| symbols::grave(painter, at, theme::INK)),
    ("A battle", |painter, at| symbols::swords(painter, at, 6.0, theme::INK)),
    ("A fortress", |painter, at| symbols::fortress(painter, at, 9.0, theme::BLUE)),
    ("A depot", |painter, at| symbols::depot(painter, at, theme::BLUE)),
    ("A convoy", |painter, at| symbols::waggon(painter, at, theme::BLUE)),
    ("A charge", |painter, at| {
        TroopBlock::new(at + vec2(0.0, 9.0), vec2(0.0, -1.0), 22.0, 1.0).charge(painter, theme::BLUE)
    }),
    ("A decision", |painter, at| symbols::decision(painter, at, theme::BLUE)),
    ("A blunder", |painter, at| symbols::blunder(painter, at, theme::BLUE)),
];

pub fn scale_place(map: Rect) -> Rect {
    Rect::from_min_size(map.left_bottom() + vec2(22.0, -48.0), vec2(190.0, 28.0))
}

/// Nowhere if most of the map is in view already.
pub fn minimap_place(camera: &Camera, map: Point) -> Option<Rect> {
    let (size, seen) =
        (map * (camera.rect.width() * 0.17).clamp(110.0, 200.0) / map.max_element(), camera.rect.size() * camera.scale);
    let corner = camera.rect.right_top() + vec2(-12.0 - size.x, 12.0);
    (seen.x.min(map.x) * seen.y.min(map.y) < 0.45 * map.element_product())
        .then(|| Rect::from_min_size(corner, vec2(size.x, size.y)))
}

impl Canvas<'_> {
    fn signs(&self) -> Vec<(&'static str, Sign)> {
        let cast = &self.scene.recording.cast;
        let is_here = |badge| cast.unit_ids().any(|id| Badge::of(&cast[id].troops) == Some(badge));
        match self.scene.recording.setting.kind() {
            format::Kind::Skirmish => super::figures::SIGNS.into(),
            format::Kind::Naval => super::ships::SIGNS.into(),
            _ if self.is_far() => super::atlas::SIGNS.into(),
            _ => SIGNS
                .into_iter()
                .chain(BADGES.into_iter().filter(|&(badge, _)| is_here(badge)).map(|(_, sign)| sign))
                .collect(),
        }
    }

    /// Each side's, and under it those of its allies.
    fn rows_of_flags(&self) -> usize {
        let allies = SideId::BOTH.map(|side| self.scene.recording.liveries.allies(side).count());
        1 + allies[0].max(allies[1]).min(MOST_ALLIES)
    }

    pub(super) fn legend_place(&self) -> Rect {
        let rows = self.signs().len().div_ceil(2) + self.rows_of_flags();
        Rect::from_min_size(self.camera.rect.min + vec2(12.0, 12.0), vec2(296.0, rows as f32 * ROW + 18.0))
    }

    pub(super) fn legend(&self, place: Rect) {
        let signs = self.signs();
        let (painter, rows) = (self.painter, signs.len().div_ceil(2));
        painter.rect(place, 5.0, theme::CARD.gamma_multiply(0.96), (1.0, theme::RULE), StrokeKind::Inside);
        let cell = |column: usize, row: usize| place.min + vec2(24.0 + 146.0 * column as f32, 20.0 + ROW * row as f32);
        for side in SideId::BOTH {
            let recording = self.scene.recording;
            let own = (self.session.playback.narrator().side(side), recording.livery(side));
            let nations = std::iter::once(own).chain(recording.liveries.allies(side).take(MOST_ALLIES));
            for (row, (name, livery)) in nations.enumerate() {
                let (at, font) =
                    (cell(side.index(), row), if row == 0 { theme::bold(14.5) } else { theme::regular(14.0) });
                symbols::flag(painter, at + vec2(-5.0, 7.0), 17.0, side, livery);
                let mut name = egui::text::LayoutJob::simple_singleline(name.into(), font, livery.colour);
                name.wrap = egui::text::TextWrapping::truncate_at_width(100.0);
                painter.galley(at + vec2(20.0, -8.0), painter.layout_job(name), theme::INK);
            }
        }

        for (index, (words, sign)) in signs.iter().enumerate() {
            let at = cell(index / rows, index % rows + self.rows_of_flags());
            sign(painter, at);
            painter.text(at + vec2(20.0, 0.0), Align2::LEFT_CENTER, words, theme::regular(14.0), theme::INK);
        }
    }

    /// Gives the place that the user points the camera to.
    pub fn minimap(&self, ui: &Ui, picture: TextureId, place: Rect) -> Option<Point> {
        let (cast, map) = (&self.scene.recording.cast, self.scene.recording.setting.scenario.map.size);
        let (small, painter) = (
            Camera { centre: map / 2.0, scale: map.x / place.width(), rect: place },
            self.painter.with_clip_rect(place),
        );
        self.painter.rect(place.expand(3.0), 3.0, theme::CARD, (1.0, theme::ROAD_EDGE), StrokeKind::Inside);
        symbols::picture(&painter, picture, place, Color32::WHITE);
        for id in cast.command_ids().filter(|&id| self.scene.sight.sees(id)) {
            let mut units =
                cast[id].units.iter().filter_map(|&unit| self.scene.recording.journal.unit(unit, self.scene.now));
            if let Some(unit) = units.find(|unit| unit.presence == Presence::Present) {
                painter.rect_filled(
                    Rect::from_center_size(small.screen(unit.at.point()), vec2(3.0, 3.0)),
                    0.0,
                    self.scene.recording.colour(id),
                );
            }
        }
        let rect = self.camera.rect;
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        let view = corners.map(|corner| small.screen(self.camera.ground(corner)));
        painter.add(egui::Shape::closed_line(view.into(), (1.3, theme::INK)));
        if Rect::from_points(&view).size().max_elem() < 5.0 {
            painter.circle_stroke(small.screen(self.camera.centre), 3.0, (1.3, theme::INK));
        }
        let response = ui.interact(place, "minimap".into(), Sense::CLICK | Sense::DRAG);
        response
            .on_hover_cursor(egui::CursorIcon::Crosshair)
            .interact_pointer_pos()
            .map(|pointer| small.ground(pointer))
    }
}

pub fn scale_bar(painter: &Painter, camera: &Camera) {
    let scale = camera.scale;
    let lengths = (0..7).flat_map(|power| [1.0, 2.0, 4.0, 5.0].map(|figure| figure * 10u32.pow(power) as f32));
    let metres = lengths.into_iter().find(|metres| metres / scale > 90.0).unwrap_or(1e7);
    let bar = Rect::from_min_size(scale_place(camera.rect).left_bottom() + vec2(4.0, -8.0), vec2(metres / scale, 5.0));
    for quarter in 0..4 {
        let part =
            Rect::from_min_size(bar.min + vec2(bar.width() / 4.0 * quarter as f32, 0.0), vec2(bar.width() / 4.0, 5.0));
        painter.rect(
            part,
            0.0,
            if quarter % 2 == 0 { theme::INK } else { theme::CARD },
            (1.0, theme::INK),
            StrokeKind::Middle,
        );
    }
    let length = if metres < 1000.0 { format!("{metres} m") } else { format!("{} km", metres / 1000.0) };
    painter.text(bar.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, "0", theme::regular(14.0), theme::INK);
    painter.text(bar.right_top() - vec2(0.0, 2.0), Align2::RIGHT_BOTTOM, length, theme::regular(14.0), theme::INK);
}

/// Whose data the map was made from.
pub fn credit(painter: &Painter, camera: &Camera, map: &Map) {
    let words = painter.layout_no_wrap(map.credit.clone(), theme::regular(12.0), theme::FADED);
    let place = Align2::CENTER_BOTTOM.anchor_size(camera.rect.center_bottom(), words.size());
    painter.rect_filled(place, 0.0, theme::PAPER.gamma_multiply(0.8));
    painter.galley(place.min, words, theme::FADED);
}
