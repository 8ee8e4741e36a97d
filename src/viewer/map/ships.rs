//! Ships under sail, their wakes and smoke, their signals, and the wind.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{
    camera::on_screen,
    canvas::Canvas,
    symbols::{self, Sign},
};
use crate::{
    chart::scatter,
    journal::{
        frame::{Detail, UnitState},
        sea::Colours,
    },
    report::sea,
    rules::{Minutes, Point},
    scenario::cast::UnitId,
    viewer::{
        scene::{UnitPose, masts_standing},
        theme,
    },
};

#[derive(Clone, Copy)]
struct ShipSymbol {
    colour: Color32,
    masts: usize,
    sail: u8,
    struck: bool,
}

const SOUND: ShipSymbol = ShipSymbol { colour: theme::BLUE, masts: 3, sail: 3, struck: false };

fn sample(painter: &Painter, at: Pos2, symbol: ShipSymbol) {
    ship(painter, at, vec2(12.0, 0.0), vec2(0.5, 0.85), symbol);
}

pub const SIGNS: [(&str, Sign); 5] = [
    ("Under all sail", |painter, at| sample(painter, at, SOUND)),
    ("Under easy sail", |painter, at| sample(painter, at, ShipSymbol { sail: 1, ..SOUND })),
    ("Dismasted", |painter, at| sample(painter, at, ShipSymbol { masts: 0, ..SOUND })),
    ("She has struck", |painter, at| sample(painter, at, ShipSymbol { masts: 1, sail: 0, struck: true, ..SOUND })),
    ("A signal", |painter, at| hoist(painter, at + vec2(-10.0, 24.0), 5)),
];

/// `bow` is half her length, and `blows` the way that the wind goes.
fn ship(painter: &Painter, at: Pos2, bow: Vec2, blows: Vec2, symbol: ShipSymbol) {
    let (beam, size) = (bow.rot90(), bow.length());
    let outline = |share: f32, shift: Vec2| {
        [
            (1.0, 0.0),
            (0.8, 0.17),
            (0.45, 0.27),
            (-0.4, 0.28),
            (-0.95, 0.19),
            (-0.95, -0.19),
            (-0.4, -0.28),
            (0.45, -0.27),
            (0.8, -0.17),
        ]
        .map(|(along, abeam)| at + shift + bow * along * share.sqrt().sqrt() + beam * abeam * share)
        .to_vec()
    };
    painter.add(Shape::convex_polygon(
        outline(1.0, Vec2::splat(size * 0.07)),
        theme::BANK.gamma_multiply(0.4),
        Stroke::NONE,
    ));
    painter.line_segment([at + bow * 0.9, at + bow * 1.4], ((size * 0.05).max(0.8), theme::INK));
    painter.add(Shape::convex_polygon(
        outline(1.0, Vec2::ZERO),
        symbol.colour.lerp_to_gamma(theme::SEA, if symbol.struck { 0.55 } else { 0.0 }),
        (0.8, if size > 13.0 { theme::INK } else { symbol.colour }),
    ));
    if size > 13.0 {
        painter.add(Shape::convex_polygon(outline(0.6, Vec2::ZERO), theme::ROAD, Stroke::NONE));
    }
    // The yards are braced halfway between the wind and her course.
    let belly = (bow.normalized() * 1.15 + blows).normalized() * size;
    // From afar one sail is enough, and three would hide whose she is.
    for (index, (along, spread)) in
        [(-0.02, 0.56), (0.5, 0.48), (-0.55, 0.38)].into_iter().enumerate().take(if size > 11.0 { 3 } else { 1 })
    {
        let (mast, yard) = (at + bow * along, belly.rot90() * spread);
        if index < symbol.masts && symbol.sail > 0 {
            let fill = 0.08 + 0.075 * f32::from(symbol.sail);
            let canvas =
                [-1.0, -0.6, 0.0, 0.6, 1.0].map(|out: f32| mast + yard * out + belly * fill * (1.0 - out * out)).into();
            painter.add(Shape::convex_polygon(canvas, theme::SMOKE, (0.7, theme::FADED)));
        }
        if index < symbol.masts {
            painter.line_segment([mast - yard, mast + yard], ((size * 0.035).max(0.7), theme::INK));
        }
        if size > 9.0 {
            painter.circle_filled(mast, size * 0.05, theme::INK);
        }
    }
    let stern = at - bow * 0.95;
    painter.add(Shape::convex_polygon(
        vec![stern + blows.rot90() * size * 0.1, stern + blows * size * 0.5, stern - blows.rot90() * size * 0.1],
        if symbol.struck { theme::SMOKE } else { symbol.colour },
        (0.5, theme::INK),
    ));
}

/// Three flags, different for each signal.
pub fn hoist(painter: &Painter, ship: Pos2, number: u32) {
    for place in 0..3 {
        let colours = [theme::FIRE, theme::RED, theme::SMOKE, theme::BLUE];
        let flag = Rect::from_min_size(ship + vec2(8.0, -34.0 + 7.0 * place as f32), vec2(9.0, 6.0));
        painter.rect(
            flag,
            0.0,
            colours[((number >> (2 * place)) + place) as usize % 4],
            (0.7, theme::INK),
            StrokeKind::Middle,
        );
    }
}

impl Canvas<'_> {
    /// Gives those that are near enough to be named.
    pub(super) fn ships(&mut self) -> Vec<(UnitId, Rect)> {
        let (wind, pieces, mut named) = (self.session.playback.wind(self.scene.now), self.pieces(), Vec::new());
        let blows = on_screen(-wind.normalize_or(Point::Y));
        self.breeze(wind);
        self.wakes();
        for (UnitPose { id, state, at, facing, .. }, brush) in &pieces {
            let (unit, Some(Detail::Ship { colours, rigging, sail, .. })) =
                (&self.scene.recording.cast[*id], state.detail)
            else {
                continue;
            };
            // Like the blocks on land, they are larger than life from afar.
            let (at, size) = (
                self.camera.screen(*at),
                (36.0 / self.camera.scale).max((72.0 / self.camera.scale).clamp(6.5, 15.0))
                    * (0.62 + unit.guns as f32 / 200.0),
            );
            let symbol = ShipSymbol {
                colour: self.scene.recording.colour(unit.command),
                masts: masts_standing(rigging),
                sail,
                struck: colours != Colours::Flying,
            };
            ship(brush, at, on_screen(*facing) * size, blows, symbol);
            self.add_unit_target(*id, at, size);
            named.extend((self.camera.scale < 4.5).then(|| (*id, Rect::from_center_size(at, Vec2::splat(size * 1.7)))));
        }
        pieces.iter().for_each(|(piece, _)| self.broadsides(piece.id, blows));
        named
    }

    pub(super) fn wakes(&self) {
        for (UnitPose { id, at, .. }, brush) in &self.pieces() {
            let track = self.scene.recording.journal.units[id.index()]
                .until(self.scene.now)
                .iter()
                .rev()
                .take(5)
                .filter(|(minute, _)| self.scene.now - *minute < Minutes::new(5));
            let wake: Vec<_> = [*at]
                .into_iter()
                .chain(track.map(|(_, state)| state.at.point()))
                .map(|at| self.camera.screen(at))
                .collect();
            for (piece, age) in wake.windows(2).zip(0u8..) {
                brush.line_segment(
                    [piece[0], piece[1]],
                    ((9.0 / self.camera.scale).max(1.5), theme::SMOKE.gamma_multiply(0.45 - 0.08 * f32::from(age))),
                );
            }
        }
    }

    fn broadsides(&self, id: UnitId, blows: Vec2) {
        for age in 0..4 {
            let Some(&UnitState { at, facing, detail: Some(Detail::Ship { firing, .. }), .. }) =
                self.scene.recording.journal.unit(id, self.scene.now - Minutes::new(age))
            else {
                continue;
            };
            let (age, size) = ((age as f32 + self.scene.time.fract()) / 4.0, (50.0 / self.camera.scale).max(7.0));
            for (side, along) in [1.0, -1.0]
                .into_iter()
                .zip(firing)
                .filter(|(_, fired)| *fired)
                .flat_map(|(side, _)| [-0.5, 0.0, 0.5].map(|along| (side, along)))
            {
                let muzzle = self.camera.screen(at.point())
                    + on_screen(facing.way() * along + facing.way().perp() * side * (0.6 + age)) * size
                    + blows * size * age * 3.0;
                for (colour, strength, grown) in
                    [(theme::FADED, 0.22, 1.25), (theme::SMOKE, 0.8, 1.1), (theme::FIRE, 1.0 - age * 14.0, 0.6)]
                {
                    symbols::picture(
                        self.painter,
                        self.puff,
                        Rect::from_center_size(muzzle, Vec2::splat(size * grown * (1.0 + 1.6 * age))),
                        colour.gamma_multiply((strength * (1.0 - age)).max(0.0)),
                    );
                }
            }
        }
    }

    /// Streaks that go with the wind, and a vane in the corner.
    fn breeze(&mut self, wind: Point) {
        let (rect, blows) = (self.camera.rect, on_screen(-wind.normalize_or(Point::Y)));
        for streak in 0..(rect.area() / 26_000.0) as i32 {
            let life = (self.scene.time * wind.length() / 160.0 + scatter(streak, 3, 0)).fract();
            let at = rect.min + vec2(scatter(streak, 1, 0), scatter(streak, 2, 0)) * rect.size() + blows * 120.0 * life;
            self.painter
                .line_segment([at, at + blows * 26.0], (1.0, theme::SMOKE.gamma_multiply(2.4 * life * (1.0 - life))));
        }
        let centre = rect.left_bottom() + vec2(62.0, -128.0);
        self.painter.circle(centre, 34.0, theme::CARD.gamma_multiply(0.9), (1.0, theme::ROAD_EDGE));
        for point in 0..16 {
            let way = Vec2::angled(point as f32 * std::f32::consts::FRAC_PI_8);
            self.painter.line_segment(
                [centre + way * if point % 4 == 0 { 26.0 } else { 30.0 }, centre + way * 34.0],
                (1.0, theme::ROAD_EDGE),
            );
        }
        self.painter.text(centre - vec2(0.0, 35.0), Align2::CENTER_BOTTOM, "N", theme::bold(13.0), theme::ROAD_EDGE);
        self.painter.line_segment([centre - blows * 24.0, centre + blows * 12.0], (3.0, theme::INK));
        self.painter.add(Shape::convex_polygon(
            vec![
                centre + blows * 26.0,
                centre + blows * 9.0 + blows.rot90() * 7.0,
                centre + blows * 9.0 - blows.rot90() * 7.0,
            ],
            theme::INK,
            Stroke::NONE,
        ));
        let words = self.painter.text(
            centre + vec2(-38.0, 40.0),
            Align2::LEFT_TOP,
            format!("Wind {}", sea::wind(wind)),
            theme::italic(14.0),
            theme::INK,
        );
        self.labels.cover(words.union(Rect::from_center_size(centre, Vec2::splat(90.0))));
    }
}
