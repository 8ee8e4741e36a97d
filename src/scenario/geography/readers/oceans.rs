//! Roughly where the oceans are, so that ground at their level can be told from them anywhere on earth.

use std::sync::LazyLock;

use serde_bytes::ByteBuf;

use crate::{
    scenario::geography::{atlas::unpack, heights::Ocean},
    terrain::globe::LatLon,
};

const SQUARES_A_DEGREE: f64 = 12.0;

static SQUARES: LazyLock<ByteBuf> = LazyLock::new(|| unpack(include_bytes!("../../../../assets/atlas/oceans.zst")));

pub fn at(LatLon(north, east): LatLon) -> Ocean {
    let [row, column, columns] =
        [north + 90.0, (east + 180.0).rem_euclid(360.0), 360.0].map(|degrees| (degrees * SQUARES_A_DEGREE) as usize);
    match SQUARES.get(row * columns + column) {
        Some(1) => Ocean::Coast,
        Some(2) => Ocean::Open,
        _ => Ocean::Inland,
    }
}
