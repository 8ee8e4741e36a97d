//! Making a line: from the march, by a change of front, and against a second enemy.

use super::front::{abreast, addressed, fit, frontage};
use crate::{
    journal::mission::{Sector, Task},
    rules::{
        Point,
        measure::{least, toward},
        troops::Arm,
    },
    sim::generals::knowledge::{
        enemy::{Enemy, EnemyLine, SAME_FRONT},
        force::Part,
        situation::{Orders, Situation},
    },
};

/// His own front, if he has one that stands opposite the enemy's.
pub fn front_opposite(situation: &Situation, theirs: Sector) -> Option<Sector> {
    situation.front().filter(|front| {
        front.facing.dot(theirs.facing) > SAME_FRONT
            && theirs.across(front.at).abs() < theirs.half().max(front.half()) * situation.rules.front.opposite_within
    })
}

/// The line on which an army forms before it attacks, and its orders. The foot nearest the enemy are the pivot. Those
/// who are within his range already turn to face him where they stand, and cover the rest.
pub fn form(situation: &Situation, enemy: &Enemy) -> Option<(Sector, Orders)> {
    let (rules, theirs, parts) = (&situation.rules.front, enemy.line.sector, situation.free_parts().line);
    let pivot = least(&parts, |part| part.force.at.distance(enemy.line.front_at(theirs.across(part.force.at))))?;
    let natural = frontage(&parts) * (1.0 - situation.doctrine.reserve);
    let width = theirs.frontage.clamp(natural / rules.closest, natural * rules.stretches.max(1.0));
    let on_the_pivot = theirs.across(pivot.force.at);
    let across = 0f32.clamp(on_the_pivot - width / 2.0, on_the_pivot + width / 2.0);
    let out_of_range = theirs.ahead(enemy.line.front_at(across)) - rules.forms_at.0;
    let ahead = out_of_range.min(theirs.ahead(pivot.force.at).max(out_of_range - rules.forms_at.0));
    let line = Sector { frontage: width, ..theirs.shifted(across, ahead) };
    let mut orders = situation.man(line.to(Task::Hold), situation.doctrine.reserve);
    cover(situation, line, &mut orders);
    Some((line, orders))
}

/// An army that has a front, with its goal not far before it, goes forward as it stands and does not break up its line.
pub fn advance_in_line(situation: &Situation, to: Point) -> Option<(Sector, Orders)> {
    let reach = situation.rules.front.one_army_within.0;
    let front =
        situation.front().filter(|front| front.spans(to, reach) && (0.0..2.0 * reach).contains(&front.ahead(to)))?;
    let aside = front.across(to) - front.across(to).clamp(-front.half(), front.half());
    let forward = front.point(aside, front.ahead(to)) - front.at;
    let order = |part: &Part| {
        let held = situation.span(front.facing, |each| each.part == part.command);
        let mass = Sector { at: part.force.at, frontage: part.width * situation.rules.front.in_mass, ..front };
        let (sector, task) = held.map_or((mass, Task::Reserve), |held| (held, Task::Pin));
        (part.command, Sector { at: sector.at + forward, ..sector }.to(task))
    };
    let parts = situation.free_parts();
    // A wing that is far from the way to his goal has its own ground to keep.
    let goes_too = |part: &&Part| (front.across(part.force.at) - front.across(to)).abs() < reach + part.width;
    let orders = [parts.line, parts.horse, parts.guns].iter().flatten().filter(goes_too).map(order).collect();
    Some((Sector { at: front.at + forward, ..front }, orders))
}

/// Nobody is marched off to a new line from under the enemy's muskets.
pub fn cover(situation: &Situation, line: Sector, orders: &mut Orders) {
    for (command, mission) in orders {
        let is_close = |part: &&Part| {
            let mut near = situation.enemies_near(part.force.at, situation.rules.attack.stands_off.0);
            part.command == *command && part.arm == Arm::Foot && near.any(|enemy| enemy.arm == Arm::Foot)
        };
        if let Some(part) = situation.parts.iter().find(is_close) {
            *mission = Sector { at: part.force.at, frontage: part.width, ..line }.to(Task::Hold);
        }
    }
}

impl Situation<'_> {
    fn second_enemy(&self) -> Option<(&EnemyLine, f32)> {
        self.enemy.as_ref()?.second(&self.rules.front, &self.own)
    }

    /// Whether a part has been posted against a second enemy. No plan against the first may take it away.
    pub fn on_the_second_front(&self) -> impl Fn(&Part) -> bool {
        let enemies = self.second_enemy().zip(self.enemy.as_ref());
        move |part| {
            let post = part.mission.filter(|mission| matches!(mission.task, Task::Hold | Task::Pin) && !mission.errand);
            post.zip(enemies).is_some_and(|(post, ((second, _), first))| {
                let bearing = toward(post.at, second.sector.at);
                post.facing.dot(bearing) > SAME_FRONT && post.facing.dot(first.line.sector.facing) < SAME_FRONT
            })
        }
    }

    /// The nearest foot that are not fighting, and the Guard last, until there are enough to hold that force off.
    pub fn second_front(&self) -> Orders {
        let (rules, Some((second, men))) = (&self.rules.front, self.second_enemy()) else { return Orders::new() };
        let is_there = self.on_the_second_front();
        let (there, mut free): (Vec<Part>, Vec<Part>) =
            self.parts.iter().filter(|part| part.arm == Arm::Foot).partition(|part| is_there(part));
        free.retain(|part| {
            let in_line = self.in_the_line().any(|each| each.part == part.command && !self.is_covered(each));
            !in_line && part.force.engaged == 0.0 && !self.is_spent(part)
        });
        free.sort_by_key(|part| (part.picked, part.force.at.distance(second.sector.at) as u32));
        let mut wanted = (men * rules.contains_with).min(self.own.fit * rules.most_held_back) - fit(&there);
        free.retain(|part| {
            wanted -= part.force.fit;
            wanted + part.force.fit > 0.0
        });
        let foot = self.brigades.iter().filter(|each| each.arm == Arm::Foot);
        let Some(flank) = least(foot, |each| each.at.distance(second.sector.at)).map(|each| each.at) else {
            return Orders::new();
        };
        let out = (flank.distance(second.sector.at) - rules.forms_at.0).min(rules.supports_behind.0);
        let facing = toward(self.own.at, second.sector.at);
        let beside = there.iter().filter_map(|part| part.mission).map(|post| post.sector()).next().map(|post| {
            post.shifted((post.half() + frontage(&free) / 2.0).copysign(post.across(second.sector.at)), 0.0)
        });
        let line = beside.unwrap_or(Sector { at: flank + facing * out, facing, frontage: 0.0 });
        addressed(abreast(&free, Sector { frontage: frontage(&free), ..line }.to(Task::Hold)))
    }
}
