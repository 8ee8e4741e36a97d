//! A ship of the line, in the parts that she can lose. Her upper works take the coat's colour.

use std::f32::consts::PI;

use glam::vec3;

use super::mesh::{BLACK, BRASS, CANVAS, COAT, Mesh, Paint, WINDOW, WOOD, matt};

/// The main, fore and mizzen masts, in the order that they are kept: how far forward each stands, and its size.
pub const MASTS: [(f32, f32); 3] = [(-1.0, 1.0), (17.0, 0.9), (-16.0, 0.74)];

const OCHRE: Paint = matt(0xd6_a84e);
const DECK: Paint = matt(0xc8_ad7e);
const SPAR: Paint = matt(0xa8_7c44);
/// From stern to bow: how far forward, half the beam, and the sheer.
const STATIONS: [(f32, f32, f32); 9] = [
    (-26.0, 4.8, 1.6),
    (-19.0, 6.4, 0.9),
    (-10.0, 7.3, 0.3),
    (0.0, 7.5, 0.0),
    (10.0, 7.3, 0.1),
    (18.0, 6.4, 0.4),
    (23.0, 4.6, 0.7),
    (26.0, 2.4, 1.0),
    (27.5, 0.2, 1.2),
];
/// Metres: to the lowest gun deck, and from one to the next.
const WALE: f32 = 1.5;
const A_DECK: f32 = 2.5;

/// The right side at a height: it tumbles home.
fn side(along: f32, height: f32) -> [f32; 3] {
    let next = STATIONS.iter().position(|station| station.0 > along).unwrap_or(STATIONS.len() - 1).max(1);
    let (aft, fore) = (STATIONS[next - 1], STATIONS[next]);
    let share = (along - aft.0) / (fore.0 - aft.0);
    let (beam, sheer) = (aft.1 + (fore.1 - aft.1) * share, aft.2 + (fore.2 - aft.2) * share);
    [beam * (1.0 - 0.0028 * (height - 2.0).powi(2)), along, height + sheer * (height / 6.0).clamp(0.0, 1.0)]
}

fn across([x, y, z]: [f32; 3]) -> [f32; 3] {
    [-x, y, z]
}

/// A band of planking, all round or over some stations, with a deck within it if it is the last.
fn strake(mesh: &mut Mesh, paint: Paint, stations: &[(f32, f32, f32)], [low, high]: [f32; 2], decked: bool) {
    for (aft, fore) in stations.windows(2).map(|pair| (pair[0].0, pair[1].0)) {
        mesh.paint(paint)
            .mirrored(|mesh| _ = mesh.leaf(&[side(aft, low), side(fore, low), side(fore, high), side(aft, high)]));
        if decked {
            let [aft, fore] = [aft, fore].map(|along| side(along, high - 0.9));
            mesh.paint(DECK).face(&[aft, fore, across(fore), across(aft)], [0.0, 0.0, 1.0]);
        }
    }
    for end in [stations[0].0, stations[stations.len() - 1].0] {
        mesh.paint(paint).leaf(&[side(end, low), side(end, high), across(side(end, high)), across(side(end, low))]);
    }
}

pub fn hull(mesh: &mut Mesh, decks: u8) {
    strake(mesh, BLACK, &STATIONS, [-2.0, WALE], false);
    for low in (0..decks).map(|deck| WALE + A_DECK * f32::from(deck)) {
        strake(mesh, OCHRE, &STATIONS, [low, low + 1.6], false);
        strake(mesh, BLACK, &STATIONS, [low + 1.6, low + A_DECK], false);
        for along in (0..14u8).map(|port| -22.0 + 3.2 * f32::from(port)) {
            let out = |along: f32, height: f32, by: f32| {
                (glam::Vec3::from(side(along, low + height)) + vec3(by, 0.0, 0.0)).into()
            };
            mesh.mirrored(|mesh| {
                let port = [
                    out(along - 0.6, 0.3, 0.15),
                    out(along + 0.6, 0.3, 0.15),
                    out(along + 0.6, 1.3, 0.15),
                    out(along - 0.6, 1.3, 0.15),
                ];
                mesh.paint(BLACK).face(&port, [1.0, 0.0, 0.0]).rod(out(along, 0.8, 0.0), out(along, 0.8, 1.3), 0.22);
                mesh.paint(matt(0xa8_3426)).leaf(&[
                    port[3],
                    port[2],
                    out(along + 0.6, 1.6, 1.0),
                    out(along - 0.6, 1.6, 1.0),
                ]);
            });
        }
        for light in (0..6u8).map(|light| -3.6 + 1.25 * f32::from(light)) {
            let z = side(-26.0, low + 0.3)[2];
            mesh.paint(WINDOW).face(
                &[
                    [light, -26.15, z],
                    [light + 0.95, -26.15, z],
                    [light + 0.95, -26.15, z + 1.2],
                    [light, -26.15, z + 1.2],
                ],
                [0.0, -1.0, 0.0],
            );
        }
    }
    let rail = WALE + A_DECK * f32::from(decks);
    strake(mesh, COAT, &STATIONS, [rail, rail + 1.0], true);
    strake(mesh, COAT, &STATIONS[..3], [rail + 1.0, rail + 2.6], true);
    strake(mesh, COAT, &STATIONS[5..8], [rail + 1.0, rail + 1.9], true);
    mesh.paint(WOOD).block([-1.8, 3.0, rail], [1.8, 13.0, rail + 0.6]);
    mesh.paint(CANVAS).ball(6, [0.0, 8.0, rail + 1.0], [1.3, 4.4, 0.8]);
    mesh.paint(SPAR).tube(5, &[([0.0, 23.0, rail], 0.6), ([0.0, 45.0, 16.0], 0.2)]);
    mesh.paint(OCHRE).leaf(&[[0.0, 27.0, -1.0], [0.0, 32.0, rail - 0.5], [0.0, 26.0, rail]]);
    mesh.paint(BRASS).ball(5, [0.0, 32.0, rail], [0.6, 0.8, 1.3]);
    [-2.6, 0.0, 2.6].into_iter().for_each(|x| _ = mesh.ball(5, [x, -26.3, rail + 5.0], [0.5, 0.5, 0.8]));
}

/// Topsails are set first, then topgallants, and courses last.
pub fn mast(mesh: &mut Mesh, sail: u8) {
    mesh.paint(SPAR).turned(6, &[(2.0, 0.65), (26.0, 0.5), (43.0, 0.3), (56.0, 0.12)]);
    mesh.paint(BLACK).block([-2.2, -2.0, 25.4], [2.2, 1.0, 26.0]).block([-1.2, -1.0, 41.6], [1.2, 0.6, 42.0]);
    // The height of each yard and of its sail's foot, half their lengths, and the sail that she must carry to set it.
    for (head, foot, yard, clew, from) in
        [(24.0, 12.5, 14.0, 14.5, 3), (40.0, 25.0, 9.5, 13.2, 1), (50.5, 41.0, 6.2, 9.0, 2)]
    {
        mesh.paint(BLACK)
            .tube(4, &[([-yard - 1.0, 0.9, head], 0.15), ([0.0, 0.9, head], 0.4), ([yard + 1.0, 0.9, head], 0.15)]);
        if sail < from {
            mesh.paint(CANVAS).tube(
                5,
                &[([-yard, 1.2, head - 0.4], 0.2), ([0.0, 1.2, head - 0.7], 0.75), ([yard, 1.2, head - 0.4], 0.2)],
            );
            continue;
        }
        for (cloth, shade) in [1.0, 0.96, 0.99, 0.94, 1.0, 0.96].into_iter().enumerate() {
            mesh.paint(CANVAS.shaded(shade)).cloth([1, 5], |share, down| {
                let out = (cloth as f32 + share) / 3.0 - 1.0;
                let (full, drop) = (1.0 - out * out, head - foot);
                let belly = (down * PI * 0.8).sin() * (0.35 + 0.65 * full) * drop * 0.24;
                vec3(out * (yard + (clew - yard) * down), 1.2 + belly, head - drop * down * (1.0 - 0.12 * full))
            });
        }
    }
}

pub fn shrouds(mesh: &mut Mesh) {
    let rope = |mesh: &mut Mesh, from, to| _ = mesh.paint(BLACK).tube(3, &[(from, 0.09), (to, 0.09)]);
    mesh.mirrored(|mesh| {
        [0.0, -1.5, -3.0, -4.5].into_iter().for_each(|aft| rope(mesh, [7.2, aft, 7.0], [0.5, -0.3, 25.4]));
        [0.0, -1.8].into_iter().for_each(|aft| rope(mesh, [2.2, aft, 26.0], [0.3, -0.2, 41.6]));
        rope(mesh, [7.0, -7.0, 7.0], [0.0, 0.0, 52.0]);
    });
    rope(mesh, [0.0, 17.0, 9.0], [0.0, 0.0, 25.0]);
    rope(mesh, [0.0, 18.0, 22.0], [0.0, 0.0, 41.5]);
}

pub fn stump(mesh: &mut Mesh) {
    mesh.paint(SPAR).turned(6, &[(2.0, 0.65), (14.0, 0.6), (16.0, 0.0)]).rod(
        [1.0, 0.0, 10.0],
        [19.0, -7.0, -0.5],
        0.45,
    );
    mesh.paint(CANVAS.shaded(0.85)).cloth([4, 4], |out, along| {
        vec3(
            6.0 + out * 11.0,
            -9.0 + along * 11.0 - out * 3.0,
            0.3 + 8.5 * (1.0 - out).powi(3) + 0.4 * (along * 9.0).sin(),
        )
    });
}

/// A sail with three corners, bellied to the right.
fn staysail(mesh: &mut Mesh, corners: [[f32; 2]; 3]) {
    let [tack, head, clew] = corners.map(|[along, up]| vec3(0.0, along, up));
    mesh.paint(CANVAS).cloth([4, 4], |aft, up| {
        let up = up * 0.98;
        tack.lerp(clew, aft).lerp(head, up) + glam::Vec3::X * (aft * PI * 0.7).sin() * (1.0 - up) * (1.5 + 6.0 * up)
    });
}

pub fn jibs(mesh: &mut Mesh) {
    staysail(mesh, [[44.0, 16.0], [19.0, 44.0], [31.0, 15.0]]);
    staysail(mesh, [[35.0, 12.5], [19.0, 35.0], [24.0, 13.0]]);
}

pub fn spanker(mesh: &mut Mesh) {
    mesh.paint(CANVAS).cloth([4, 3], |aft, up| {
        vec3((aft * PI * 0.7).sin() * 2.0, -16.6 - aft * (13.0 - 3.5 * up), 13.0 + up * (6.0 + 7.0 * aft))
    });
    mesh.paint(BLACK).rod([0.0, -16.0, 19.0], [1.6, -26.5, 26.3], 0.22);
}
