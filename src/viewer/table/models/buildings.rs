//! Houses, churches, walls and bridges. Walls take the coat's colour, and roofs the trim's.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Affine3A;

use super::mesh::{BASE, BRASS, COAT, Mesh, Paint, TRIM, WINDOW, WOOD, matt};

const STONE: Paint = matt(0xb3_a892);
const TIMBER: Paint = matt(0x4e_3826);
const UP: [f32; 3] = [0.0, 0.0, 1.0];
const RIGHT: [f32; 3] = [1.0, 0.0, 0.0];

/// Its ridge runs along y. It is laid in courses, each a little of another shade.
fn roof(mesh: &mut Mesh, [half_width, half_length]: [f32; 2], [eaves, ridge]: [f32; 2], overhang: f32) {
    let (slope, long) = ((ridge - eaves) / half_width, half_length + overhang);
    let edge = |share: f32, lift: f32| {
        let out = (half_width + overhang) * (1.0 - share);
        [-long, long].map(|y| [out, y, ridge - out * slope + lift * overhang])
    };
    mesh.mirrored(|mesh| {
        for (course, shade) in [0.86, 0.97, 0.9, 1.0, 0.93, 1.0].into_iter().enumerate() {
            let (low, high) = (edge(course as f32 / 6.0, 0.45), edge((course + 1) as f32 / 6.0, 0.25));
            mesh.paint(TRIM.shaded(shade)).leaf(&[low[0], low[1], high[1], high[0]]);
        }
    });
    for end in [-1.0, 1.0] {
        let y = half_length * end;
        mesh.paint(COAT).face(&[[-half_width, y, eaves], [half_width, y, eaves], [0.0, y, ridge]], [0.0, end, 0.0]);
    }
}

/// On the right-hand wall, which is so far out.
fn panel(mesh: &mut Mesh, paint: Paint, out: f32, along: f32, half_width: f32, [low, high]: [f32; 2]) {
    let (near, far) = (along - half_width, along + half_width);
    mesh.paint(paint).face(&[[out, near, low], [out, far, low], [out, far, high], [out, near, high]], RIGHT);
}

fn window(mesh: &mut Mesh, out: f32, along: f32, sill: f32) {
    panel(mesh, BASE, out + 0.04, along, 0.72, [sill, sill + 1.1]);
    panel(mesh, WINDOW, out + 0.08, along, 0.36, [sill, sill + 1.1]);
}

fn on_the_ends(mesh: &mut Mesh, make: impl Fn(&mut Mesh)) {
    mesh.placed(Affine3A::from_rotation_z(FRAC_PI_2), |mesh| mesh.mirrored(make));
}

/// Six metres by ten. Its shutters take the base's colour.
pub fn house(mesh: &mut Mesh, storeys: u8) {
    let eaves = [3.3, 2.9, 5.0][usize::from(storeys.min(2))];
    mesh.paint(STONE.shaded(0.8))
        .block([-3.06, -5.06, -3.0], [3.06, 5.06, 0.5])
        .paint(COAT)
        .block([-3.0, -5.0, 0.5], [3.0, 5.0, eaves]);
    roof(mesh, [3.0, 5.0], [eaves, eaves + 3.1], 0.4);
    if storeys == 0 {
        mesh.mirrored(|mesh| {
            panel(mesh, TIMBER, 3.1, 0.0, 1.4, [0.0, 2.9]);
            [-4.9, -3.2, 3.2, 4.9].into_iter().for_each(|along| panel(mesh, TIMBER, 3.05, along, 0.1, [0.5, eaves]));
        });
        return;
    }
    mesh.paint(matt(0x96_5a42)).block([-0.45, 3.4, eaves + 2.0], [0.45, 4.4, eaves + 4.1]);
    for sill in (0..storeys).map(|storey| 1.1 + 2.3 * f32::from(storey)) {
        mesh.mirrored(|mesh| [-3.3, -1.2, 3.2].into_iter().for_each(|along| window(mesh, 3.0, along, sill)));
        on_the_ends(mesh, |mesh| [-1.4, 1.4].into_iter().for_each(|along| window(mesh, 5.0, along, sill)));
    }
    on_the_ends(mesh, |mesh| panel(mesh, WINDOW, 5.05, 0.0, 0.3, [eaves + 0.7, eaves + 1.5]));
    mesh.mirrored(|mesh| panel(mesh, TIMBER, 3.1, 1.0, 0.5, [0.0, 2.1]));
}

pub fn church(mesh: &mut Mesh) {
    mesh.paint(COAT).block([-3.4, -7.0, -3.0], [3.4, 4.0, 5.4]).block([-2.1, 3.4, -3.0], [2.1, 7.6, 13.5]);
    mesh.moved([0.0, -1.5, 0.0], |mesh| roof(mesh, [3.4, 5.5], [5.4, 9.4], 0.35));
    mesh.mirrored(|mesh| {
        for along in [-5.2, -2.6, 0.0, 2.4] {
            panel(mesh, WINDOW, 3.45, along, 0.42, [2.0, 4.4]);
            mesh.paint(COAT.shaded(0.9)).block([3.4, along - 1.55, -1.0], [3.9, along - 1.05, 4.0]);
        }
    });
    mesh.moved([0.0, 5.5, 0.0], |mesh| {
        let belfry = |mesh: &mut Mesh| {
            [-0.65, 0.65].into_iter().for_each(|along| panel(mesh, TIMBER, 2.15, along, 0.38, [10.6, 12.6]))
        };
        mesh.mirrored(belfry);
        on_the_ends(mesh, belfry);
        on_the_ends(mesh, |mesh| panel(mesh, TIMBER, 2.15, 0.0, 0.8, [0.0, 2.9]));
        mesh.paint(TRIM).turned(8, &[(13.5, 2.9), (14.8, 1.7), (22.0, 0.0)]);
        mesh.paint(BRASS).rod([0.0, 0.0, 21.5], [0.0, 0.0, 23.4], 0.09).rod([-0.5, 0.0, 22.8], [0.5, 0.0, 22.8], 0.09);
    });
}

/// A gatehouse, in a wall that runs along y.
pub fn gate(mesh: &mut Mesh) {
    mesh.paint(COAT).block([-1.2, -2.6, -2.0], [1.2, 2.6, 4.2]);
    mesh.mirrored(|mesh| panel(mesh, TIMBER, 1.25, 0.0, 1.5, [0.0, 3.2]));
    roof(mesh, [1.2, 2.6], [4.2, 5.6], 0.3);
}

pub fn wall(mesh: &mut Mesh) {
    mesh.paint(COAT).block([-0.5, -0.5, -0.6], [0.5, 0.5, 0.9]).paint(TRIM).block([-0.7, -0.5, 0.9], [0.7, 0.5, 1.0]);
}

pub fn timbered_wall(mesh: &mut Mesh) {
    mesh.paint(COAT)
        .block([-0.5, -0.5, 0.0], [0.5, 0.5, 0.97])
        .paint(STONE)
        .block([-0.62, -0.5, 0.0], [0.62, 0.5, 0.16]);
    mesh.paint(TIMBER).block([-0.62, -0.5, 0.94], [0.62, 0.5, 1.0]).block([-0.6, -0.5, 0.52], [0.6, 0.5, 0.56]);
    mesh.block([-0.64, -0.52, 0.0], [0.64, -0.45, 0.99]).block([-0.64, 0.45, 0.0], [0.64, 0.52, 0.99]);
    mesh.mirrored(|mesh| {
        mesh.paint(TIMBER)
            .face(&[[0.56, -0.46, 0.16], [0.56, -0.36, 0.16], [0.56, 0.46, 0.53], [0.56, 0.36, 0.53]], RIGHT);
        panel(mesh, TIMBER, 0.54, 0.0, 0.2, [0.56, 0.86]);
        panel(mesh, WINDOW, 0.58, 0.0, 0.15, [0.6, 0.83]);
    });
}

/// One that lifts off.
pub fn loose_roof(mesh: &mut Mesh) {
    roof(mesh, [0.5, 0.5], [0.0, 1.0], 0.06);
}

pub fn door(mesh: &mut Mesh) {
    mesh.paint(WOOD).block([-0.5, -0.5, 0.0], [0.5, 0.5, 1.0]);
    [0.2, 0.75].into_iter().for_each(|low| _ = mesh.paint(TIMBER).block([-0.7, -0.5, low], [0.7, 0.5, low + 0.06]));
}

/// A bank of earth, with gabions along its top.
pub fn breastwork(mesh: &mut Mesh) {
    mesh.paint(matt(0x8a_6f4a)).tube(
        6,
        &[([0.0, -0.62, -0.1], 0.2), ([0.0, -0.5, 0.0], 0.62), ([0.0, 0.5, 0.0], 0.62), ([0.0, 0.62, -0.1], 0.2)],
    );
    for along in [-0.33, 0.0, 0.33] {
        mesh.paint(matt(0x9a_8250)).ball(6, [0.0, along, 0.68], [0.2, 0.16, 0.36]);
    }
}

/// A length of bridge, with its roadway at the origin.
pub fn span(mesh: &mut Mesh, arched: bool) {
    let under = |step: u8| {
        let (sin, cos) = (f32::from(step) / 8.0 * PI).sin_cos();
        (cos * 0.38, if arched { sin * 0.62 - 0.8 } else { -1.6 })
    };
    mesh.paint(matt(0xb9_a57c)).face(&[[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0], [-0.5, 0.5, 0.0]], UP);
    for ((near, low), (far, high)) in (0..8).map(|step| (under(step), under(step + 1))) {
        mesh.paint(STONE.shaded(0.6))
            .face(&[[-0.5, near, low], [0.5, near, low], [0.5, far, high], [-0.5, far, high]], [0.0, -near, -0.3]);
        mesh.mirrored(|mesh| {
            mesh.paint(STONE).face(&[[0.5, near, low], [0.5, far, high], [0.5, far, 0.0], [0.5, near, 0.0]], RIGHT);
            let ring =
                [[0.51, near, low], [0.51, far, high], [0.51, far * 1.15, high + 0.1], [0.51, near * 1.15, low + 0.1]];
            mesh.paint(STONE.shaded(if (near * 37.0).rem_euclid(2.0) < 1.0 { 1.15 } else { 0.85 })).face(&ring, RIGHT);
        });
    }
    mesh.paint(STONE.shaded(0.93))
        .block([-0.54, -0.5, -1.6], [0.54, -0.38, -0.02])
        .block([-0.54, 0.38, -1.6], [0.54, 0.5, -0.02]);
    mesh.mirrored(|mesh| {
        mesh.paint(STONE)
            .block([0.45, -0.5, 0.0], [0.51, 0.5, 0.17])
            .paint(STONE.shaded(1.15))
            .block([0.44, -0.5, 0.17], [0.53, 0.5, 0.21]);
    });
}
