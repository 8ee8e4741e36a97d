//! A skirmish from above: each man with his weapon, the fallen, the doors and the loot.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Vec2, vec2};

use super::{camera::on_screen, canvas::Canvas, labels::Label, symbols::Sign};
use crate::{
    journal::{frame::Detail, street::Act},
    rules::troops::{Armour, Weapon},
    scenario::cast::UnitId,
    viewer::{scene::UnitPose, theme},
};

const STEEL: Color32 = Color32::from_rgb(176, 184, 192);

fn sample(painter: &Painter, at: Pos2, kit: (Weapon, Armour)) {
    man(painter, at - vec2(4.0, 0.0), vec2(6.0, 0.0), theme::BLUE, kit, 0.0);
}

pub const SIGNS: [(&str, Sign); 9] = [
    ("Sword and plate", |painter, at| sample(painter, at, (Weapon::Sword, Armour::Plate))),
    ("Axe and mail", |painter, at| sample(painter, at, (Weapon::Axe, Armour::Mail))),
    ("Spear and jack", |painter, at| sample(painter, at, (Weapon::Spear, Armour::Jack))),
    ("Longbow", |painter, at| sample(painter, at, (Weapon::Longbow, Armour::Jack))),
    ("Crossbow", |painter, at| sample(painter, at, (Weapon::Crossbow, Armour::Jack))),
    ("Club, no armour", |painter, at| sample(painter, at, (Weapon::Club, Armour::Clothes))),
    ("Down", |painter, at| fallen(painter, at, vec2(5.0, 0.0), theme::BLUE)),
    ("Loot", |painter, at| sack(painter, at, 4.5)),
    ("A wound", |painter, at| _ = painter.circle_filled(at, 2.5, theme::ROOF)),
];

/// `forward` is as long as he is broad to one side. `thrust` runs from 0 to 1.
fn man(painter: &Painter, at: Pos2, forward: Vec2, colour: Color32, (weapon, armour): (Weapon, Armour), thrust: f32) {
    let (right, size) = (-forward.rot90(), forward.length());
    let (point, line) = (
        |ahead: f32, aside: f32| at + forward * ahead + right * aside,
        |ends: [Pos2; 2], width: f32, colour| _ = painter.line_segment(ends, ((size * width).max(1.0), colour)),
    );
    let held =
        |from: f32, to: f32| [point(from + thrust * 0.6, 0.75), point(to + thrust * 0.6, 0.75 - 0.5 * thrust - 0.15)];
    match weapon {
        Weapon::Longbow => {
            painter.line(
                [-1.3, -0.7, 0.0, 0.7, 1.3].map(|aside: f32| point(1.35 - aside * aside * 0.35, aside)).into(),
                ((size * 0.16).max(1.0), theme::ROAD_EDGE),
            );
            line([point(0.76, -1.3), point(0.76, 1.3)], 0.04, theme::INK);
        }
        Weapon::Crossbow => {
            line([point(0.3, 0.0), point(1.7, 0.0)], 0.22, theme::ROAD_EDGE);
            line([point(1.45, -0.75), point(1.45, 0.75)], 0.15, theme::INK);
        }
        Weapon::Sword => {
            line(held(0.3, 2.1), 0.17, theme::INK);
            line([point(0.7 + thrust * 0.6, 0.4), point(0.7 + thrust * 0.6, 1.0)], 0.13, theme::GOLD);
        }
        Weapon::Club => line(held(0.3, 1.6), 0.28, theme::ROAD_EDGE),
        Weapon::Spear | Weapon::Axe | Weapon::Poleaxe => {
            let [butt, head] = match weapon {
                Weapon::Spear => held(-1.0, 3.4),
                Weapon::Poleaxe => held(-0.5, 2.7),
                _ => held(0.2, 1.7),
            };
            line([butt, head], 0.14, theme::ROAD_EDGE);
            line([head, head + if weapon == Weapon::Spear { forward * 0.5 } else { -right * 0.55 }], 0.3, theme::INK);
        }
    }
    let shoulders = |shift: Vec2| {
        (0..14)
            .map(|n| {
                let round = Vec2::angled(n as f32 * std::f32::consts::TAU / 14.0);
                point(round.x * 0.62, round.y * 1.05) + shift
            })
            .collect()
    };
    painter.add(Shape::convex_polygon(
        shoulders(Vec2::splat(size * 0.18)),
        theme::INK.gamma_multiply(0.22),
        (0.0, theme::INK),
    ));
    painter.add(Shape::convex_polygon(shoulders(Vec2::ZERO), colour, (1.0, theme::INK)));
    painter.circle(
        point(0.1, 0.0),
        size * 0.46,
        [theme::UPLAND, theme::SHADOW, STEEL, theme::SMOKE][armour as usize],
        (0.9, theme::INK),
    );
}

fn fallen(painter: &Painter, at: Pos2, forward: Vec2, colour: Color32) {
    let size = forward.length();
    painter.circle_filled(at + forward.rot90() * 0.5, size * 0.9, theme::ROOF.gamma_multiply(0.35));
    for leg in [-0.45, 0.45] {
        painter.line_segment([at, at - forward * 2.0 + forward.rot90() * leg], (size * 0.4, theme::FADED));
    }
    painter.line_segment([at - forward * 0.5, at + forward], (size * 1.15, colour));
    painter.circle(at + forward * 1.4, size * 0.42, theme::UPLAND, (0.8, theme::FADED));
}

fn sack(painter: &Painter, at: Pos2, size: f32) {
    painter.circle(at, size, theme::FIRE, (1.0, theme::GOLD));
    painter.circle_stroke(at, size * 0.5, (0.8, theme::GOLD));
}

fn wounds_and_loot(painter: &Painter, at: Pos2, forward: Vec2, wounds: u8, laden: bool) {
    let size = forward.length();
    for wound in 0..wounds {
        let spot = at - forward + forward.rot90() * (0.7 * f32::from(wound) - 0.35);
        painter.circle(spot, size * 0.28, theme::ROOF, (0.6, theme::CARD));
    }
    if laden {
        sack(painter, at - forward * 0.4 + forward.rot90() * 1.2, size * 0.5);
    }
}

pub(super) fn caption(act: Act) -> Option<&'static str> {
    match act {
        Act::BacksOff => Some("backs off"),
        Act::Flees => Some("runs"),
        Act::Loots(_) => Some("looting"),
        Act::MakesOff => Some("makes off"),
        Act::Helps(_) => Some("helps a friend"),
        _ => None,
    }
}

impl Canvas<'_> {
    /// Gives those who are near enough to be named.
    pub(super) fn figures(&mut self) -> Vec<(UnitId, Rect)> {
        self.doors_and_loot();
        let (size, step, mut named) =
            ((0.42 / self.camera.scale).max(5.0), self.scene.recording.setting.step(), Vec::new());
        let (beat, mut captions) = ((self.scene.time - self.scene.now.as_f32()) / step.as_f32(), Vec::new());
        for (UnitPose { id, state, at, facing, .. }, brush) in self.pieces() {
            let (unit, at, forward) =
                (&self.scene.recording.cast[id], self.camera.screen(at), on_screen(facing) * size);
            let (Some(Detail::Figure { act, wounds, marks }), Some(kit), colour) =
                (state.detail, unit.troops.kit, self.scene.recording.colour(unit.command))
            else {
                continue;
            };
            let thrust = if matches!(act, Act::Fights(_)) {
                ((beat + id.0 as f32 * 0.37) * std::f32::consts::PI).sin().abs()
            } else {
                0.0
            };
            match act {
                Act::Down => fallen(&brush, at, -forward, colour.lerp_to_gamma(theme::PAVING, 0.3)),
                Act::Dead => fallen(&brush, at, -forward, colour.lerp_to_gamma(theme::PAVING, 0.62)),
                Act::Yielded => _ = brush.circle(at, size * 0.8, theme::CARD, (2.0, colour)),
                _ => man(&brush, at, forward, colour, kit, thrust),
            }
            if let Act::Shoots(foe) = act {
                self.line_of_fire(&brush, at + forward * 2.0, foe, colour);
            }
            if !act.is_out() {
                wounds_and_loot(&brush, at, forward, wounds, marks > 0);
            }
            let place = Rect::from_center_size(at, Vec2::splat(size * 2.4));
            captions.extend(caption(act).map(|words| (place, words)));
            self.add_unit_target(id, at, size * 1.2);
            self.labels.keep_clear(place.shrink(2.0));
            named.extend((size > 7.0 && !act.is_out()).then_some((id, place)));
        }
        for (place, words) in captions.into_iter().take(5) {
            self.labels.add(
                self.painter,
                place,
                Label { boxed: true, ..Label::plain(words, theme::italic(12.5), theme::INK) },
            );
        }
        named
    }

    fn line_of_fire(&self, brush: &Painter, from: Pos2, foe: UnitId, colour: Color32) {
        if let Some(foe) = self.scene.recording.journal.unit(foe, self.scene.now) {
            let to = self.camera.screen(foe.at.point());
            brush.extend(Shape::dotted_line(&[from, to], colour.gamma_multiply(0.4), 7.0, 0.8));
        }
    }

    fn doors_and_loot(&self) {
        let scale = self.camera.scale;
        for door in self.session.doors() {
            self.painter.line_segment(door.map(|at| self.camera.screen(at)), ((0.2 / scale).max(1.5), theme::GOLD));
        }
        self.session.loot().for_each(|heap| sack(self.painter, self.camera.screen(heap), (0.38 / scale).max(3.0)));
    }
}
