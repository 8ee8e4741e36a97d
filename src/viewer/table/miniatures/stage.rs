//! What every kind of miniature is set out with.

use std::f32::consts::TAU;

use bevy_egui::egui::Color32;
use glam::Vec3;

use super::wardrobe::Wardrobe;
use crate::{
    chart::scatter,
    rules::Point,
    scenario::cast::{CommandId, UnitId},
    viewer::{
        scene::Scene,
        session::Session,
        table::{
            eye::Eye,
            ground::{Board, colour},
            models::Model,
            picture::Puff,
            pieces::{Piece, Pieces},
        },
    },
};

/// Points of the screen that a man stands: above which he has every button, and below which he is part of a block.
const IN_FULL: f32 = 11.0;
const AT_ALL: f32 = 1.5;
const A_MAN: f32 = 1.85;

/// Bay, chestnut, brown, black and grey, as often as they are met.
const HIDES: [u32; 8] = [0x7a_4626, 0x8a_5028, 0x9c_5c30, 0x5a_3822, 0x6a_3e24, 0x34_2a26, 0x7a_4626, 0xcc_c8c0];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    Blocks,
    Far,
    Near,
}

pub struct Stage<'a> {
    pub session: &'a Session,
    pub scene: Scene<'a>,
    pub eye: &'a Eye,
    pub board: &'a Board,
    pub wardrobe: &'a Wardrobe,
    /// Seconds that the game has been seen to run. Legs and volleys keep to this, whatever the game's speed.
    pub beat: f32,
    pub reach: f32,
    pub darkness: f32,
    /// Times life that figures are made.
    pub size: f32,
    /// The way that the wind blows.
    pub blows: Point,
    /// The head and the length of each column of march.
    pub columns: Vec<(Point, f32)>,
    pub pieces: Pieces,
    pub puffs: Vec<Puff>,
    pub fires: Vec<Vec3>,
}

/// From -1 to 1, steady for a thing and a question about it.
#[inline]
pub fn wobble(key: u32, index: u32, about: i32) -> f32 {
    scatter(key as i32, index as i32, about) * 2.0 - 1.0
}

pub fn hide(key: u32, index: u32) -> Color32 {
    colour(HIDES[(scatter(key as i32, index as i32, 9) * 7.99) as usize])
}

impl Stage<'_> {
    /// How finely a thing there is drawn, if any of it is in view.
    pub fn nearness(&self, at: Point, radius: f32) -> Option<Nearness> {
        let at = self.eye.relief.roughly_on(at);
        let metres = (at.distance(self.eye.at) - radius * 0.4).max(1.0);
        let points = A_MAN * self.size * self.eye.focal / metres;
        // With room for the shadow of what is just out of view.
        self.eye.sees(at, radius + 12.0 * self.size).then_some(match points * self.reach {
            IN_FULL.. => Nearness::Near,
            _ if points * self.reach.sqrt() > AT_ALL => Nearness::Far,
            _ => Nearness::Blocks,
        })
    }

    /// Where in a stride, of so many a second.
    pub fn phase(&self, a_second: f32) -> f32 {
        (self.beat * a_second).fract() * TAU
    }

    /// Cloth that flies from a point, down the wind: a unit's own if it has any, and else its command's.
    pub fn cloth(&mut self, top: Vec3, flies: Point, hoist: f32, (of, unit): (CommandId, Option<UnitId>)) {
        let phase = self.phase(0.8) + top.x * 0.013;
        // From afar its nation's colour is enough.
        let own = unit.and_then(|unit| self.wardrobe.own_colours[unit.index()].as_ref());
        let (cloth, small) = (own.unwrap_or(&self.wardrobe.colours[of.index()]), hoist / self.eye.scale(top) < 5.0);
        let plain = [(self.scene.recording.colour(of), [Point::ZERO, Point::ONE])];
        for &(colour, [from, to]) in if small { &plain } else { &cloth[..] } {
            let [u, v, far_u, far_v] = [from.x, from.y, to.x, to.y].map(|share| (share * 255.0).round() as u8);
            let mut piece =
                Piece::new(top, flies, 1.0).sized(hoist, hoist * 1.25, hoist).painted([colour; 3]).striding(phase, 0.0);
            piece.paints[1] = [u, v, far_u, far_v];
            self.pieces.add(Model::Stripe, piece);
        }
    }

    pub fn colours(&mut self, foot: Vec3, height: f32, of: (CommandId, Option<UnitId>)) {
        self.pieces.add(Model::Staff, Piece::new(foot, Point::Y, height));
        self.cloth(foot + Vec3::Z * height * 0.99, self.blows, height * 0.36, of);
    }

    pub fn puff(&mut self, at: Vec3, radius: f32, seed: f32, colour: Color32, strength: f32) {
        let (floor, [red, green, blue, _]) = (self.eye.relief.roughly(at.truncate()), colour.to_array());
        self.puffs.push(Puff {
            at: at.into(),
            radius,
            floor,
            seed,
            colour: [red, green, blue, (strength * 255.0) as u8],
        });
    }

    pub fn glow(&mut self, at: Vec3, radius: f32, strength: f32) {
        self.puff(at, radius, -1.0, colour(0xff_9a38), strength);
    }
}
