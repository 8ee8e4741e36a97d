//! A campaign as a plate of an atlas shows it. The window, the chronicle and the film all draw these.

pub mod counters;
pub mod country;
pub mod roads;
#[cfg(test)]
mod tests;

use crate::scenario::Setting;

/// Metres to a point, beyond which a corps is one counter.
const FAR: f32 = 55.0;

pub fn is_far(setting: &Setting, scale: f32) -> bool {
    setting.scenario.is_campaign() && scale > FAR
}
