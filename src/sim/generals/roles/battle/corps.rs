//! An officer with others under him turns his mission into theirs.

use super::front::{Arms, abreast, addressed, frontage};
use crate::{
    journal::mission::{Mission, Sector, Task},
    rules::{ratings::Skill, troops::Arm},
    sim::generals::knowledge::{
        enemy::SAME_FRONT,
        force::Part,
        situation::{Orders, Situation},
    },
};

/// With fewer parts in his line he cannot spare one.
const ENOUGH_FOR_A_RESERVE: usize = 3;
/// Metres aside that count as much as one behind, in choosing the first wave.
const DEPTH_COUNTS: f32 = 0.4;

pub fn share(situation: &Situation, mission: Mission) -> Orders {
    match mission.task {
        Task::Advance | Task::March | Task::Scout | Task::Reserve | Task::Withdraw => in_mass(situation, mission),
        Task::Pursue => pursue(situation, mission),
        Task::Attack | Task::BreakThrough => attack(situation, mission),
        _ if holds_already(situation, mission) => Vec::new(),
        _ => {
            let prudent = situation.ratings[mission.task.skill()] >= situation.rules.front.keeps_a_reserve_from
                && situation.free_parts().line.len() >= ENOUGH_FOR_A_RESERVE;
            let mut orders = situation.man(mission, if prudent { situation.doctrine.reserve } else { 0.0 });
            situation.keep_ground(&mut orders);
            orders
        }
    }
}

fn holds_already(situation: &Situation, mission: Mission) -> bool {
    let near = situation.rules.front.near_enough.0 / 2.0;
    let quiet = !situation.brigades.iter().any(|each| each.task.attacks() && each.arm != Arm::Horse);
    let there = |front: Sector| front.at.distance(mission.at) < near && front.facing.dot(mission.facing) > SAME_FRONT;
    quiet
        && !mission.drawn
        && !mission.errand
        && mission.task != Task::Rearguard
        && situation.front().is_some_and(there)
}

fn in_mass(situation: &Situation, mission: Mission) -> Orders {
    let (rules, arms) = (&situation.rules.front, Arms::of(&situation.parts));
    let natural = frontage(&arms.line);
    let spread = mission.task == Task::Scout && mission.errand;
    let width = if spread { mission.frontage.0 } else { natural.min(mission.frontage.0.max(natural * rules.in_mass)) };
    let mut orders = addressed(abreast(&arms.line, mission.for_sector(Sector { frontage: width, ..mission.sector() })));
    let rest = [arms.horse, arms.guns].concat();
    let rear =
        Sector { frontage: frontage(&rest) * rules.in_mass, ..mission.sector().shifted(0.0, -rules.supports_behind.0) };
    orders.extend(addressed(abreast(&rest, mission.for_sector(rear))));
    orders
}

fn pursue(situation: &Situation, mission: Mission) -> Orders {
    let mut arms = Arms::of(&situation.parts);
    let able = |parts: &mut Vec<Part>| {
        parts.retain(|part| !situation.is_spent(part));
        addressed(abreast(parts, mission.for_sector(Sector { frontage: frontage(parts), ..mission.sector() })))
    };
    [able(&mut arms.line), able(&mut arms.horse)].concat()
}

/// Those who are nearest to a lane and enough to fill it, then the others who have no sector to keep.
pub fn waves(situation: &Situation, line: &[Part], lane: Sector) -> (Vec<Part>, Vec<Part>) {
    // A drawn attack is for his whole command.
    let held = |part: &Part| {
        situation.span(lane.facing, |each| {
            each.part == part.command && each.task.stands() && (situation.in_charge || !situation.mission.drawn)
        })
    };
    let aside = |part: &Part| {
        let (at, half) = held(part).map_or((part.force.at, part.width / 2.0), |held| (held.at, held.half()));
        (lane.across(at).abs() - half).max(0.0)
    };

    let mut able: Vec<_> = line.iter().filter(|part| situation.can_attack(part)).copied().collect();
    let effort = |part: &Part| {
        aside(part) - lane.ahead(part.force.at) * DEPTH_COUNTS
            + part.force.spent() * situation.rules.attack.fresh_is_worth.0
    };
    able.sort_by(|a, b| effort(a).total_cmp(&effort(b)));
    let nearest = able.first().copied();
    // Nobody leaves a sector for a lane that does not run through it.
    able.retain(|part| held(part).is_none() || aside(part) < lane.half() * situation.rules.attack.fills);
    able.extend(nearest.filter(|_| able.is_empty()));
    let mut filled = 0.0;
    let has_room = |part: &&Part| {
        filled += part.width;
        filled - part.width < lane.frontage * situation.rules.attack.fills
    };
    let first = able.iter().take_while(has_room).count();
    let supports = able.split_off(first);
    (able, supports.into_iter().filter(|part| held(part).is_none()).collect())
}

fn attack(situation: &Situation, mission: Mission) -> Orders {
    let (rules, arms, lane) = (&situation.rules.attack, situation.free_parts(), mission.sector());
    let (first, supports) = waves(situation, &arms.line, lane);
    let width = lane.frontage.min(frontage(&first) * situation.rules.front.stretches);
    let mut orders = addressed(abreast(&first, mission.for_sector(Sector { frontage: width, ..lane })));
    orders.extend(situation.behind(&supports, mission, rules.supports_behind.0));
    let idle: Vec<_> = arms.horse.into_iter().filter(|part| part.task() != Some(Task::Hold)).collect();
    if situation.ratings[Skill::Offence] >= rules.combines_arms_from || mission.drawn {
        let side = idle.first().map_or(1.0, |part| lane.across(part.force.at).signum());
        let beside = lane.shifted(side * (width + frontage(&idle) * situation.rules.front.in_mass) / 2.0, 0.0);
        orders.extend(situation.behind(&idle, mission.for_sector(beside), rules.horse_behind.0));
    }
    let idle: Vec<_> =
        arms.guns.into_iter().filter(|part| part.force.at.distance(lane.at) > rules.horse_behind).collect();
    let at_once = Mission { not_before: situation.now, ..mission };
    orders.extend(situation.battery(&idle, at_once.for_sector(lane.shifted(0.0, -rules.supports_behind.0))));
    orders
}
