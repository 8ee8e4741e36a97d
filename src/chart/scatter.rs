//! Noise that keeps its place from one drawing to the next.

/// A steady value from 0 to 1 for any three numbers, so that a tree or a house stays where it is.
#[inline]
pub fn scatter(a: i32, b: i32, c: i32) -> f32 {
    let mixed = (a.wrapping_mul(374_761_393) ^ b.wrapping_mul(668_265_263) ^ c.wrapping_mul(1_274_126_177)) as u32;
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(1_274_126_177);
    ((mixed ^ (mixed >> 16)) & 0xffff) as f32 / 65_535.0
}
