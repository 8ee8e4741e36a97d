//! Flags, tents, fires, and the blocks that stand for troops far off.

use glam::{Vec3, vec3};

use super::mesh::{BLACK, BRASS, CANVAS, COAT, EMBER, FLAG, FLAME, Mesh, Paint, WHITE, WOOD, matt};
use crate::rules::{measure::bearing, troops::Arm};

pub fn staff(mesh: &mut Mesh) {
    mesh.paint(WOOD).turned(4, &[(0.0, 0.011), (1.0, 0.009)]);
    mesh.paint(BRASS).turned(4, &[(1.0, 0.008), (1.03, 0.026), (1.08, 0.0)]);
}

pub fn stripe(mesh: &mut Mesh) {
    mesh.paint(FLAG).cloth([8, 2], |out, down| vec3(0.0, out, down));
}

/// Marked on top as the map's are: horse with a white half, guns with a ball.
pub fn block(mesh: &mut Mesh, arm: Arm) {
    mesh.paint(COAT).block([-0.5, -1.0, -1.0], [0.5, 0.0, 1.0]);
    let up = [0.0, 0.0, 1.0];
    match arm {
        Arm::Foot => {
            mesh.paint(WHITE).face(&[[-0.5, 0.0, 1.05], [0.5, 0.0, 1.05], [0.5, -0.14, 1.05], [-0.5, -0.14, 1.05]], up)
        }
        Arm::Horse => mesh.paint(WHITE).face(&[[-0.5, -1.0, 1.05], [0.5, -1.0, 1.05], [0.5, 0.0, 1.05]], up),
        Arm::Guns => mesh.paint(BLACK).ball(6, [0.0, -0.5, 1.0], [0.2, 0.36, 0.7]),
    };
}

pub const LEATHER: Paint = matt(0x8c_6642);

pub fn tent(mesh: &mut Mesh, cloth: Paint) {
    mesh.paint(cloth).mirrored(|mesh| {
        mesh.face(&[[1.3, 1.4, -0.1], [1.3, -1.4, -0.1], [0.0, -1.4, 1.9], [0.0, 1.4, 1.9]], [1.0, 0.0, 1.0]);
        mesh.face(&[[1.3, -1.4, -0.1], [0.0, -2.0, -0.1], [0.0, -1.4, 1.9]], [1.0, -1.0, 0.0]);
        mesh.face(&[[1.3, 1.4, -0.1], [0.45, 1.5, -0.1], [0.0, 1.4, 1.9]], [0.0, 1.0, 0.0]);
    });
    mesh.paint(BLACK).face(&[[0.6, 1.38, 0.0], [-0.6, 1.38, 0.0], [0.0, 1.38, 1.8]], [0.0, 1.0, 0.0]);
    mesh.paint(WOOD).rod([0.0, 1.45, 0.0], [0.0, 1.45, 2.15], 0.035);
}

/// Every other gore takes the coat's colour.
pub fn pavilion(mesh: &mut Mesh) {
    for gore in 0..12u8 {
        let out = |edge: f32| bearing((f32::from(gore) + edge - 0.5) * 30.0);
        let ring = |radius: f32, height: f32| [0.0, 1.0].map(|edge| (out(edge) * radius).extend(height).to_array());
        let (foot, eaves, side) = (ring(1.9, -0.1), ring(1.6, 1.8), out(0.5).extend(0.0));
        let cloth = if gore % 2 == 0 { CANVAS } else { COAT };
        mesh.paint(if gore == 0 { BLACK } else { cloth }).face(&[foot[0], foot[1], eaves[1], eaves[0]], side.into());
        mesh.paint(cloth).face(&[eaves[0], eaves[1], [0.0, 0.0, 3.3]], (side + Vec3::Z).into());
    }
    mesh.paint(BRASS).turned(4, &[(3.2, 0.05), (3.55, 0.11), (3.8, 0.0)]);
}

/// Its stride is its flicker.
pub fn fire(mesh: &mut Mesh) {
    for tongue in (0..5u8).map(f32::from) {
        let out = |metres: f32, height: f32| (bearing(tongue * 72.0) * metres).extend(height).into();
        mesh.paint(WOOD.shaded(0.6)).rod(out(0.55, 0.04), out(0.05, 0.22), 0.07);
        mesh.hinged([0.0, 0.0], 0.2, tongue * 2.0, |mesh| {
            mesh.paint(FLAME)
                .tube(4, &[(out(0.17, 0.1), 0.1), (out(0.2, 0.3), 0.13), (out(0.1, 0.6 + tongue * 0.06), 0.0)]);
        });
    }
    mesh.paint(EMBER).turned(5, &[(0.1, 0.14), (0.4, 0.17), (1.05, 0.0)]);
}

pub fn sack(mesh: &mut Mesh) {
    mesh.paint(matt(0xc9_a55c)).turned(6, &[(0.0, 0.22), (0.2, 0.3), (0.48, 0.08), (0.58, 0.13)]);
}
