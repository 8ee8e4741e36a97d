//! Archers' stakes, and the lines round a town under siege.

use super::stage::{Stage, wobble};
use crate::{
    rules::{
        Point,
        measure::{bearing, right_of},
        troops::{Drill, Formation, HandWeapon},
    },
    viewer::{
        scene::{TroopBody, UnitPose},
        table::{ground::colour, models::Model, pieces::Piece},
    },
};

/// Metres from the middle of a town: to its wall, to the besiegers' first line, and from each line to the next.
const WALL: f32 = 360.0;
const FIRST_LINE: f32 = 900.0;
const A_PARALLEL: f32 = 140.0;
/// The sides of a ring, and how many of them face the front that is attacked.
const SIDES: u8 = 24;
const ATTACKED: u8 = 6;
const STONE: u32 = 0xb3_a892;

impl Stage<'_> {
    /// Those who meet horse with points, and carry none long enough, plant them wherever they stand.
    pub(super) fn stakes(&mut self, body: &TroopBody, unit: &UnitPose) {
        let troops = self.troop_type(body);
        let needs_them = troops.knows(Drill::Brace) && troops.weapon == HandWeapon::Sword;
        if !needs_them || body.formation != Formation::Line || !body.nerve.formed() || unit.stride() != Point::ZERO {
            return;
        }
        let count = (body.width / (self.size * 1.8)).ceil();
        for index in 0..count as u32 {
            let aside = right_of(body.facing) * ((index as f32 + 0.5) / count - 0.5) * body.width;
            let at = body.at + aside + body.facing * (body.depth / 2.0 + 9.0 + wobble(body.unit.0, index, 9));
            self.pieces.add(Model::Stakes, Piece::new(self.eye.relief.on(at), body.facing, self.size));
        }
    }

    /// Of a model one unit long, in lengths that follow the ground.
    pub(super) fn work(&mut self, model: Model, through: &[Point], height: f32) {
        for leg in through.windows(2) {
            let lengths = (leg[0].distance(leg[1]) / (height * 3.0)).ceil();
            for length in 0..lengths as u32 {
                let [from, to] = [length, length + 1].map(|end| leg[0].lerp(leg[1], end as f32 / lengths));
                let width = height * if model == Model::Wall { 0.4 } else { 1.6 };
                let piece = Piece::between(self.eye.relief.on(from), self.eye.relief.on(to), width, height);
                self.pieces.add(model, piece.painted([colour(STONE); 3]));
            }
        }
    }

    /// An age that breaches walls with guns digs trenches and batteries. Any other builds a fence, engines and towers.
    pub(super) fn sieges(&mut self) {
        let has_guns = self.scene.recording.setting.rules.sieges.needs_guns;
        let (line, weapon) = if has_guns { (Model::Breastwork, Model::Gun) } else { (Model::Palisade, Model::Engine) };
        for siege in self.session.sieges() {
            if self.nearness(siege.at, FIRST_LINE).is_none() {
                continue;
            }
            let height = (self.eye.scale(self.eye.relief.on(siege.at)) * 4.0).clamp(7.0, 60.0);
            let out = |side: f32| bearing(side / f32::from(SIDES) * 360.0 + siege.at.x % 360.0);
            let ring = |radius: f32, sides: u8| Vec::from_iter((0..=sides).map(|n| siege.at + out(n.into()) * radius));
            // The breach is in the middle of the front that is attacked.
            let mut wall = ring(WALL, SIDES + ATTACKED / 2).split_off(usize::from(ATTACKED / 2));
            wall.truncate(wall.len() - usize::from(siege.is_breached));
            self.work(Model::Wall, &wall, height * 1.5);
            self.work(line, &ring(FIRST_LINE, SIDES), height);
            let nearest = |parallels: u8| (FIRST_LINE - A_PARALLEL * f32::from(parallels)).max(WALL + A_PARALLEL / 2.0);
            (1..=siege.parallels).for_each(|number| self.work(line, &ring(nearest(number), ATTACKED), height));
            let paints = [self.scene.recording.colour(siege.besiegers); 3];
            for side in 0..ATTACKED * 2 {
                let way = out((f32::from(side) + 0.5) / 2.0);
                let model = if !has_guns && side % 3 == 1 { Model::SiegeTower } else { weapon };
                let at = self.eye.relief.on(siege.at + way * (nearest(siege.parallels.max(1)) + height * 3.0));
                self.pieces.add(model, Piece::new(at, -way, height * 0.6).painted(paints));
            }
        }
    }
}
