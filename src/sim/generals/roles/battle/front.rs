//! Cutting a front into sectors, with reserves behind it, horse on its wings and guns in it.

use crate::{
    journal::{
        mission::{Mission, Sector, Task},
        waypoints::Waypoints,
    },
    rules::{Point, measure::right_of, troops::Arm},
    sim::generals::knowledge::{
        force::Part,
        situation::{Orders, Situation},
    },
};

/// Metres further forward or back that a part counts as standing, in choosing those for the line.
const IN_RESERVE: f32 = -600.0;
const ENGAGED: f32 = 2000.0;
const KEPT_OUT: f32 = -9000.0;
/// A part goes into reserve if this share of it is wanted there.
const HALF_WANTED: f32 = 0.5;
/// Metres between the wings of horse and the line.
const INTERVAL: f32 = 80.0;

/// His parts by the use that he has for them. With no foot, the horse form the line.
pub struct Arms {
    pub line: Vec<Part>,
    pub horse: Vec<Part>,
    pub guns: Vec<Part>,
}

impl Arms {
    pub fn of(parts: &[Part]) -> Self {
        let of = |arm| parts.iter().filter(|part| part.arm == arm).copied().collect::<Vec<_>>();
        let mut arms = Self { line: of(Arm::Foot), horse: of(Arm::Horse), guns: of(Arm::Guns) };
        if arms.line.is_empty() {
            arms.line = std::mem::take(if arms.horse.is_empty() { &mut arms.guns } else { &mut arms.horse });
        }
        arms
    }
}

pub fn fit(parts: &[Part]) -> f32 {
    parts.iter().map(|part| part.force.fit).sum()
}

pub fn frontage(parts: &[Part]) -> f32 {
    parts.iter().map(|part| part.width).sum()
}

pub fn from_left_to_right(parts: &mut [Part], facing: Point) {
    parts.sort_by(|a, b| a.force.at.dot(right_of(facing)).total_cmp(&b.force.at.dot(right_of(facing))));
}

/// Shares a front among parts by their size, in the order they stand now so that none crosses another.
pub fn abreast(parts: &[Part], whole: Mission) -> Vec<(Part, Mission)> {
    let (mut parts, line) = (parts.to_vec(), whole.sector());
    from_left_to_right(&mut parts, line.facing);
    let (scale, mut across) = (line.frontage / frontage(&parts), -line.half());
    let sector = |part: Part| {
        let frontage = part.width * scale;
        across += frontage;
        (part, whole.for_sector(Sector { frontage, ..line.shifted(across - frontage / 2.0, 0.0) }))
    };
    parts.into_iter().map(sector).collect()
}

pub fn addressed(missions: impl IntoIterator<Item = (Part, Mission)>) -> Orders {
    missions.into_iter().map(|(part, mission)| (part.command, mission)).collect()
}

impl Situation<'_> {
    /// All but the garrisons of farms, who stay until the army leaves the field, and those on a second front.
    pub fn free_parts(&self) -> Arms {
        let garrison = |part: &Part| {
            let mut brigades = self.brigades.iter().filter(|each| each.part == part.command);
            self.parts.len() > 1 && brigades.all(|each| self.is_garrison(each) && self.is_sound(each))
        };
        let is_elsewhere = self.on_the_second_front();
        Arms::of(&self.parts.iter().filter(|part| !garrison(part) && !is_elsewhere(part)).copied().collect::<Vec<_>>())
    }

    pub fn is_spent(&self, part: &Part) -> bool {
        1.0 - part.force.spent() < self.rules.front.sound_with
    }

    pub fn can_attack(&self, part: &Part) -> bool {
        !self.is_spent(part) && !self.spares(part)
    }

    /// Takes about a share of the men out of a line: the spent, the picked, those in reserve already, then the rearmost.
    pub fn hold_back(&self, line: &mut Vec<Part>, share: f32, facing: Point, leaving: usize) -> Vec<Part> {
        let kept_out = |part: &Part| !self.can_attack(part);
        let readiness = |part: &Part| {
            let when = |applies: bool, metres: f32| if applies { metres } else { 0.0 };
            part.force.at.dot(facing)
                + when(part.task() == Some(Task::Reserve), IN_RESERVE)
                + when(part.force.engaged > 0.0, ENGAGED)
                + when(kept_out(part), KEPT_OUT)
        };
        line.sort_by(|a, b| readiness(b).total_cmp(&readiness(a)));
        let (mut wanted, mut reserve) = (share * fit(line), Vec::new());
        while let left @ 2.. = line.len()
            && let Some(part) =
                line.pop_if(|part| (left > leaving && part.force.fit * HALF_WANTED < wanted) || kept_out(part))
        {
            wanted -= part.force.fit;
            reserve.push(part);
        }
        reserve
    }

    /// The parts in close order, so far behind a line. Those who are waiting near their place are left alone.
    pub fn behind(&self, parts: &[Part], line: Mission, distance: f32) -> Orders {
        let rules = &self.rules.front;
        let mass = Sector { frontage: frontage(parts) * rules.in_mass, ..line.sector().shifted(0.0, -distance) };
        let moves = |(part, mission): &(Part, Mission)| {
            line.errand || part.task() != Some(Task::Reserve) || part.force.at.distance(mission.at) > rules.near_enough
        };
        addressed(
            abreast(parts, Mission { task: Task::Reserve, via: Waypoints::NONE, ..line.for_sector(mass) })
                .into_iter()
                .filter(moves),
        )
    }

    /// Horse beyond the ends of a line: the outermost on each side. The rest wait behind it.
    pub fn on_the_wings(&self, horse: &[Part], line: Mission) -> Orders {
        let (rules, sector, mut rest) = (&self.rules.front, line.sector(), horse.to_vec());
        from_left_to_right(&mut rest, sector.facing);
        let mut orders = Orders::new();
        for side in [1.0, -1.0] {
            if let Some(part) = rest.pop_if(|part| sector.across(part.force.at) * side > sector.half() / 2.0) {
                let frontage = part.width.min(rules.widest_wing.0);
                let wing = sector.shifted(side * (sector.half() + frontage / 2.0 + INTERVAL), -rules.wings_behind.0);
                orders
                    .push((part.command, Mission { task: Task::Hold, ..line.for_sector(Sector { frontage, ..wing }) }));
            }
            rest.reverse();
        }
        orders.extend(self.behind(&rest, line, rules.horse_behind.0));
        orders
    }

    /// Mans a line with about a share of its foot held back, and with all who do not fit in it.
    pub fn man(&self, line: Mission, share: f32) -> Orders {
        let (rules, mut arms) = (&self.rules.front, self.free_parts());
        let crowding = 1.0 - line.frontage.0 * rules.closest / frontage(&arms.line);
        let reserve = self.hold_back(&mut arms.line, crowding.max(share), line.facing, 1);
        let sector = Sector { frontage: line.frontage.0.min(frontage(&arms.line) * rules.stretches), ..line.sector() };
        let line = line.for_sector(sector);
        let mut orders = addressed(abreast(&arms.line, line));
        let depth = if self.in_charge { rules.reserve_behind } else { rules.supports_behind }.0;
        orders.extend(self.behind(&reserve, line, depth));
        let flanks_are_his = self.in_charge
            || arms.horse.iter().any(|part| part.task() == Some(Task::Hold) && !sector.spans(part.force.at, 0.0));
        orders.extend(if flanks_are_his {
            self.on_the_wings(&arms.horse, line)
        } else {
            self.behind(&arms.horse, line, rules.horse_behind.0)
        });
        orders.extend(self.battery(&arms.guns, line.for_sector(sector.shifted(0.0, rules.guns_before.0))));
        orders
    }

    pub fn battery(&self, guns: &[Part], at: Mission) -> Orders {
        let sector = Sector { frontage: frontage(guns), ..at.sector() };
        addressed(abreast(guns, Mission { task: Task::Bombard, via: Waypoints::NONE, ..at.for_sector(sector) }))
    }

    /// Nobody gives up ground in order to form on a line behind him.
    pub fn keep_ground(&self, orders: &mut Orders) {
        for (command, mission) in orders.iter_mut().filter(|(_, mission)| mission.task == Task::Pin) {
            if let Some(held) = self.span(mission.facing, |each| each.part == *command) {
                mission.at += mission.facing * mission.sector().ahead(held.at).max(0.0);
            }
        }
    }
}
