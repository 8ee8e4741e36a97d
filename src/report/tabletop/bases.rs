//! Gathers the armies into bases.

use super::field::Battlefield;
use crate::{
    journal::frame::UnitState,
    report::paper::plate::bounds,
    rules::{Minutes, Point, rulebook::ByArm, troops::Arm},
    scenario::cast::{CommandId, SideId, UnitId},
};

type Units<'a> = Vec<(UnitId, &'a UnitState)>;

/// The troops that one base stands for.
pub struct Stand<'a> {
    /// The lowest command that has all of them under it.
    pub command: CommandId,
    pub arm: Arm,
    pub units: Units<'a>,
    /// Until they could be on the table.
    pub comes_in: Minutes,
}

fn strength(arm: Arm, units: &[(UnitId, &UnitState)]) -> u32 {
    units.iter().map(|(_, state)| if arm == Arm::Guns { state.guns } else { state.men }).sum()
}

impl Stand<'_> {
    /// In men or in guns.
    pub fn strength(&self) -> u32 {
        strength(self.arm, &self.units)
    }

    pub fn men(&self) -> u32 {
        strength(Arm::Foot, &self.units)
    }

    pub fn mean(&self, of: impl Fn(&UnitState) -> f32) -> f32 {
        self.units.iter().map(|(_, state)| of(state) * state.men as f32).sum::<f32>() / self.men() as f32
    }

    pub fn at(&self) -> Point {
        Point::new(self.mean(|state| state.at.point().x), self.mean(|state| state.at.point().y))
    }

    pub fn facing(&self) -> Point {
        Point::new(self.mean(|state| state.facing.way().x), self.mean(|state| state.facing.way().y))
            .normalize_or(Point::Y)
    }
}

/// In the order of the chain of command.
pub fn of_side<'a>(field: &Battlefield<'a>, side: SideId, size: &ByArm<f32>) -> Vec<Stand<'a>> {
    let (cast, mut all) = (&field.recording.cast, Vec::new());
    for (army, arm) in cast.armies(side).flat_map(|army| [Arm::Foot, Arm::Horse, Arm::Guns].map(|arm| (army, arm))) {
        gather(field, army, arm, *size.of(arm), &mut all);
    }
    all.sort_by_cached_key(|stand| cast.chain(stand.command).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>());
    all
}

/// Makes bases of one arm of a command, and gives back those who are too few for one.
fn gather<'a>(field: &Battlefield<'a>, id: CommandId, arm: Arm, size: f32, all: &mut Vec<Stand<'a>>) -> Units<'a> {
    let (cast, setting) = (&field.recording.cast, &field.recording.setting);
    let mut units: Units = field.units(id).filter(|(unit, _)| cast[*unit].troops.arm == arm).collect();
    units.retain(|_| field.comes_in(id).is_some());
    cast[id].subordinates.iter().for_each(|&sub| units.extend(gather(field, sub, arm, size, all)));
    let (bases, from) = (strength(arm, &units) as f32 / size, setting.rules.tabletop.stands_alone_from);
    let garrison =
        arm == Arm::Foot && units.iter().any(|(_, state)| setting.scenario.map.is_in_a_farm(state.at.point()));
    let depth = cast.chain(id).count() - 1;
    let alone = depth == 0 || (depth == 1 && bases >= from) || (garrison && bases >= from / 2.0);
    let count = (bases.round() as usize).max(alone.into()).min(units.len());
    if count == 0 {
        return units;
    }
    // Neighbours go together, and so do those who come at one time.
    let (_, spread) = bounds(units.iter().map(|(_, state)| state.at.point()));
    let along = |state: &UnitState| if spread.x > spread.y { state.at.point().x } else { state.at.point().y };
    let comes_in = |unit: UnitId| field.comes_in(cast[unit].command).unwrap_or_default();
    units.sort_by(|a, b| comes_in(a.0).cmp(&comes_in(b.0)).then(along(a.1).total_cmp(&along(b.1))));
    for left in (1..=count).rev() {
        let share = strength(arm, &units) as f32 / left as f32;
        let miss = |taken: &usize| (strength(arm, &units[..*taken]) as f32 - share).abs() as u32;
        let taken = if left == 1 { units.len() } else { (1..=units.len() + 1 - left).min_by_key(miss).unwrap_or(1) };
        let units: Units = units.drain(..taken).collect();
        let over_all = |above: &CommandId| {
            units.iter().all(|(unit, _)| cast.chain(cast[*unit].command).any(|each| each == *above))
        };
        let command = cast.chain(cast[units[0].0].command).find(over_all).unwrap_or(id);
        all.push(Stand { command, arm, comes_in: comes_in(units[units.len() / 2].0), units });
    }
    Vec::new()
}
