//! Trees, hedges and grass. Leaves take the coat's colour, so that no two need be alike.

use super::mesh::{COAT, Mesh, WOOD, matt};
use crate::{chart::scatter, rules::measure::bearing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tree {
    Oak,
    Poplar,
    Fir,
}

/// One unit tall.
pub fn tree(mesh: &mut Mesh, tree: Tree) {
    mesh.paint(WOOD.shaded(0.85)).turned(5, &[(-0.05, 0.055), (0.12, 0.036), (0.55, 0.025)]);
    match tree {
        Tree::Oak => {
            for bough in 0..15 {
                let (rise, chance) = (bough as f32 / 14.0, |about| scatter(bough, about, 7));
                let out = bearing(bough as f32 * 137.5) * (1.0 - rise * rise).sqrt() * (0.24 + 0.08 * chance(0));
                let (middle, radius) = (out.extend(0.42 + 0.43 * rise), 0.14 + 0.06 * chance(1));
                mesh.paint(COAT.shaded(0.72 + 0.22 * rise + 0.06 * chance(2))).ball(
                    6,
                    middle.into(),
                    [radius, radius, radius * 0.85],
                );
            }
            mesh.paint(COAT.shaded(0.65)).ball(6, [0.0, 0.0, 0.56], [0.28, 0.28, 0.26]);
        }
        Tree::Poplar => {
            for tier in 0..6 {
                let (out, radius) = (bearing(tier as f32 * 137.5) * 0.035, [0.11, 0.14, 0.14, 0.125, 0.1, 0.065][tier]);
                mesh.paint(COAT.shaded(0.75 + 0.05 * tier as f32)).ball(
                    6,
                    out.extend(0.3 + 0.16 * tier as f32).into(),
                    [radius, radius, 0.19],
                );
            }
        }
        Tree::Fir => {
            for tier in (0..4u8).map(f32::from) {
                let (low, radius) = (0.14 + 0.2 * tier, 0.28 - 0.055 * tier);
                mesh.paint(COAT.shaded(0.6 + 0.06 * tier))
                    .turned(7, &[(low + 0.03, 0.0), (low, radius), (low + 0.38, 0.0)]);
            }
        }
    }
}

pub fn far_tree(mesh: &mut Mesh, tree: Tree) {
    match tree {
        Tree::Oak => mesh
            .paint(COAT.shaded(0.82))
            .turned(6, &[(0.0, 0.03), (0.24, 0.06), (0.36, 0.38), (0.72, 0.36), (0.98, 0.06)]),
        Tree::Poplar => mesh.paint(COAT.shaded(0.85)).turned(4, &[(0.0, 0.04), (0.5, 0.17), (1.28, 0.02)]),
        Tree::Fir => mesh.paint(COAT.shaded(0.68)).turned(5, &[(0.08, 0.28), (1.1, 0.0)]),
    };
}

pub fn hedge(mesh: &mut Mesh) {
    for bush in 0..5 {
        let chance = |about| scatter(bush, about, 11);
        let middle = [(chance(0) - 0.5) * 0.3, (bush as f32 - 2.0) * 0.21, 0.3];
        mesh.paint(COAT.shaded(0.75 + 0.25 * chance(1))).ball(
            5,
            middle,
            [0.5 + 0.2 * chance(2), 0.17, 0.55 + 0.35 * chance(3)],
        );
    }
}

pub fn far_hedge(mesh: &mut Mesh) {
    mesh.paint(COAT.shaded(0.85))
        .tube(4, &[([0.0, -0.55, 0.2], 0.3), ([0.0, -0.1, 0.3], 0.75), ([0.0, 0.55, 0.2], 0.5)]);
}

/// Its blades are lit as the ground is, so that it is a texture and no eyesore.
pub fn tuft(mesh: &mut Mesh) {
    for blade in 0..7 {
        let (way, tall) = (bearing(blade as f32 * 137.5), 0.6 + 0.4 * scatter(blade, 0, 13));
        let rings =
            [((way * 0.2).extend(-0.05).into(), 0.11), ((way * (0.25 + 0.08 * blade as f32)).extend(tall).into(), 0.0)];
        mesh.paint(COAT.shaded(0.88 + 0.02 * blade as f32)).tube(3, &rings);
    }
}

pub fn haystack(mesh: &mut Mesh) {
    mesh.paint(matt(0xb8_9a50)).turned(8, &[(-0.1, 0.4), (0.4, 0.48)]);
    mesh.paint(matt(0xd2_b464)).turned(8, &[(0.38, 0.52), (0.75, 0.3), (1.0, 0.0)]);
}
