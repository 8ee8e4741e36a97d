//! Ships: their hulls, what masts they have left, their colours and their broadsides.

use glam::Vec3;

use super::{
    smoke::SMOKE,
    stage::{Stage, wobble},
};
use crate::{
    journal::{
        frame::{Detail, UnitState},
        sea::Colours,
    },
    rules::{Minutes, Point, measure::right_of},
    viewer::{
        scene::{UnitPose, masts_standing},
        table::{
            models::{MASTS, Model},
            pieces::Piece,
        },
    },
};

/// Times life that a ship is made, and the points of the screen that a metre of her is given at the least.
const LARGER: f32 = 1.35;
const LEAST: f32 = 0.42;
/// The guns of the smallest two-decker, and three-decker.
const RATES: [u32; 2] = [50, 90];
/// Radians that she heels under all sail with the wind abeam.
const HEEL: f32 = 0.1;
/// Seconds of the watcher's between broadsides, and minutes that their smoke hangs.
const RELOAD: f32 = 5.0;
const HANGS: u32 = 5;

impl Stage<'_> {
    pub(super) fn fleet(&mut self) {
        for ship in self.scene.pieces() {
            let size = LARGER.max(self.eye.scale(ship.at.extend(0.0)) * LEAST);
            if self.eye.sees(ship.at.extend(0.0), 200.0 * size) {
                self.ship(&ship, size);
                self.broadsides(&ship, size);
            }
        }
    }

    fn ship(&mut self, &UnitPose { id, state, at, facing, .. }: &UnitPose, size: f32) {
        let Some(Detail::Ship { colours, rigging, sail, .. }) = state.detail else { return };
        let (recording, masts) = (self.scene.recording, masts_standing(rigging));
        let decks = 1 + RATES.iter().filter(|&&guns| recording.cast[id].guns >= guns).count() as u8;
        let size = size * (0.76 + 0.12 * f32::from(decks));
        let swell = |period: f32| (self.beat / period + wobble(id.0, 0, 1) * 3.0).sin();
        let heel = self.blows.dot(right_of(facing)) * HEEL * f32::from(sail) / 3.0 * masts as f32 / 3.0;
        let lean = right_of(facing) * (heel + 0.025 * swell(1.1)) + facing * 0.012 * swell(0.8);
        let paints = [recording.colour(id); 3];
        let part = |along: f32, way: Point, scale: f32| {
            let foot = (at + facing * along * size).extend(-along * size * lean.dot(facing));
            Piece::new(foot, way, size * scale).tilted(-lean.dot(way), lean.dot(right_of(way))).painted(paints)
        };
        self.pieces.add(Model::Hull(decks), part(0.0, facing, 1.0));
        // The yards are braced halfway between the wind and her course.
        let braced = (facing * 1.5 + self.blows).normalize();
        for (index, (along, scale)) in MASTS.into_iter().enumerate() {
            if index < masts {
                self.pieces.add(Model::Mast(sail), part(along, braced, scale));
                self.pieces.add(Model::Shrouds, part(along, facing, scale));
            } else {
                self.pieces.add(Model::Stump, part(along, if index == 1 { -facing } else { facing }, scale));
            }
        }
        for (model, _) in
            [(Model::Jibs, 2), (Model::Spanker, 3)].into_iter().filter(|&(_, needs)| masts >= needs && sail > 0)
        {
            self.pieces.add(model, part(0.0, facing, 1.0));
        }
        let aloft = |along: f32, height: f32| (at + (facing * along + lean * height) * size).extend(height * size);
        let flies = match colours {
            Colours::Flying => Some(recording.cast[id].command),
            Colours::Prize => recording.cast.armies(recording.cast[id].side.enemy()).next(),
            _ => None,
        };
        let Some(flies) = flies else { return };
        self.pieces.add(Model::Staff, Piece::new(aloft(-26.5, 6.0), facing, 20.0 * size));
        self.cloth(aloft(-26.5, 25.5), self.blows, 8.0 * size, (flies, None));
        if masts > 0 {
            self.cloth(aloft(MASTS[0].0, 59.0), self.blows, 4.5 * size, (flies, None));
        }
    }

    fn broadsides(&mut self, ship: &UnitPose, size: f32) {
        let firing = |state: &UnitState| {
            let Some(Detail::Ship { firing, .. }) = state.detail else { return Vec::new() };
            [-1.0, 1.0].into_iter().zip(firing).filter(|(_, fires)| *fires).map(|(side, _)| side).collect::<Vec<f32>>()
        };
        for side in firing(ship.state) {
            let abeam = right_of(ship.facing) * side;
            for port in 0..7u8 {
                // It ripples from bow to stern.
                let since = (self.since_firing(ship.id.0, 0, RELOAD) - f32::from(port) * 0.035).rem_euclid(1.0);
                let muzzle = (ship.at + (ship.facing * (18.0 - 6.3 * f32::from(port)) + abeam * 8.5) * size)
                    .extend((3.0 + 2.0 * f32::from(port % 2)) * size);
                self.discharge(muzzle, abeam, 5.0 * size, since, f32::from(port) * 0.37);
            }
        }
        for age in 0..HANGS.min(self.scene.now.whole() + 1) {
            let minute = self.scene.now - Minutes::new(age);
            let Some(state) = self.scene.recording.journal.unit(ship.id, minute) else { continue };
            let (share, way) = ((age as f32 + self.scene.time.fract()) / HANGS as f32, state.facing.way());
            for (side, bank) in firing(state).into_iter().flat_map(|side| (0..5).map(move |bank| (side, bank))) {
                let stray = |about| wobble(ship.id.0, bank + minute.whole() * 5, about);
                let off =
                    way * stray(1) * 26.0 + right_of(way) * side * (26.0 + stray(2) * 8.0) + self.blows * 110.0 * share;
                let (radius, strength) =
                    ((13.0 + 20.0 * share) * size, 0.85 * (share * 8.0 + 0.6).min(1.0) * (1.0 - share));
                self.puff(
                    (state.at.point() + off * size).extend(0.0) + Vec3::Z * radius * 0.5,
                    radius,
                    stray(3) + 1.0,
                    SMOKE,
                    strength,
                );
            }
        }
    }
}
