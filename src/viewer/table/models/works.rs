//! What soldiers build of timber and earth.

use super::{
    camp::LEATHER,
    mesh::{BLACK, Mesh, Paint, WOOD, matt},
};

const EARTH: Paint = matt(0x8a_6f4a);
const FRESH_CUT: Paint = matt(0xc4_a672);

/// Three, in two rows, that lean toward the enemy.
pub fn stakes(mesh: &mut Mesh) {
    for (aside, ahead, lean) in [(-0.6, 0.0, -0.1), (0.05, 0.8, 0.05), (0.6, 0.1, 0.12)] {
        let along = |share: f32| [aside + lean * share, ahead + 1.15 * share, 1.45 * share - 0.1];
        mesh.paint(WOOD).rod(along(0.0), along(0.78), 0.07);
        mesh.paint(FRESH_CUT).tube(4, &[(along(0.78), 0.07), (along(1.0), 0.0)]);
    }
}

/// A bank with a fence along its top.
pub fn palisade(mesh: &mut Mesh) {
    mesh.paint(EARTH).mirrored(|mesh| {
        mesh.face(&[[0.5, -0.5, -0.1], [0.5, 0.5, -0.1], [0.0, 0.5, 0.4], [0.0, -0.5, 0.4]], [1.0, 0.0, 1.0]);
    });
    for pale in (0..10u8).map(f32::from) {
        let (along, top) = (pale / 10.0 - 0.5, 0.9 + 0.05 * (pale % 3.0));
        mesh.paint(WOOD.shaded(1.15 + 0.2 * (pale % 2.0))).block([-0.04, along + 0.01, 0.3], [0.04, along + 0.09, top]);
    }
}

/// On wheels, and hung with hides.
pub fn siege_tower(mesh: &mut Mesh) {
    for (storey, half) in [(0.0, 2.0), (1.0, 1.8), (2.0, 1.6)] {
        let floor = 0.5 + storey * 2.7;
        mesh.paint(LEATHER).block([-half, -half, floor], [half, half, floor + 2.5]);
        mesh.paint(WOOD).block([-half - 0.2, -half - 0.2, floor + 2.5], [half + 0.2, half + 0.2, floor + 2.7]);
        mesh.paint(BLACK).block([-0.5, half, floor + 0.9], [0.5, half + 0.05, floor + 2.0]);
    }
    mesh.mirrored(|mesh| {
        for end in [-1.4, 1.4] {
            mesh.paint(WOOD).tube(8, &[([2.0, end, 0.7], 0.8), ([2.3, end, 0.7], 0.8)]);
            mesh.block([1.2, end - 0.3, 8.6], [1.8, end + 0.3, 9.4]);
        }
    });
}
