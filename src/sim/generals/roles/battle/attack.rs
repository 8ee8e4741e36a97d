//! An attack as an operation: its lanes, the troops told off for it, its battery, and what the rest of the line does.

use super::{
    corps::waves,
    forming::front_opposite,
    front::{abreast, addressed, fit, frontage},
};
use crate::{
    journal::{
        mission::{Mission, Sector, Task},
        question::{Choice, Movement, Sighting, Tactic, Wing},
    },
    rules::{
        Point,
        measure::{least, right_of, turned},
        ratings::Skill,
        troops::Arm,
    },
    sim::generals::knowledge::{
        enemy::{Enemy, EnemyLine},
        force::{KnownBrigade, Part},
        situation::{Orders, Situation},
    },
};

/// One lane of an attack, and those who go down it.
#[derive(Clone, Debug)]
pub struct Blow {
    /// Across its objective.
    pub lane: Sector,
    /// The corner by which it goes round a flank.
    pub via: Option<Point>,
    pub first: Vec<Part>,
    /// They follow the first wave, and pass through it.
    pub supports: Vec<Part>,
}

impl Blow {
    pub fn men(&self) -> f32 {
        fit(&self.first) + fit(&self.supports)
    }

    pub fn start(&self) -> Point {
        self.first.iter().map(|part| part.force.at * part.force.fit).sum::<Point>() / fit(&self.first)
    }
}

/// The orders for now, and those for the hour of the assault.
#[derive(Default)]
pub struct Operation {
    pub now: Orders,
    pub then: Orders,
    pub tactics: Vec<Tactic>,
}

/// The lane of an attack on a wing, or round it.
pub fn lane(situation: &Situation, line: &EnemyLine, choice: Choice) -> (Sector, Option<Point>) {
    let (rules, whole) = (&situation.rules.attack, line.sector);
    // A frontal attack goes straight ahead from his own line, never aslant across the enemy's.
    let (left, right) = front_opposite(situation, whole).map_or((-whole.half(), whole.half()), |own| {
        let middle = whole.across(own.at);
        ((middle - own.half()).max(-whole.half()), (middle + own.half()).min(whole.half()))
    });
    let (middle, shared) = (left.midpoint(right), right - left);
    // Against a short line he has troops enough to overlap it.
    let his_own = frontage(&situation.free_parts().line) * rules.overlaps_with;
    let narrow = (shared.max(his_own) * rules.lane).min(rules.widest_lane.0).max(rules.narrowest_lane.0);
    match choice {
        Choice::PinAndFlank { wing } => {
            let end = Sector { at: line.front(wing.sign()), ..whole };
            let facing = turned(whole.facing, rules.turns_in * wing.sign());
            // Behind his own line and its supports, and not through them.
            let behind = rules.stands_off.0 + situation.rules.front.reserve_behind.0;
            let via = end.point(wing.sign() * rules.stands_off.0, -behind);
            (
                Sector { at: end.point(0.0, rules.beyond.0), facing, frontage: narrow },
                Some(situation.terrain.footing(via)),
            )
        }
        Choice::Attack { wing } => {
            let at = line.front_at(middle + wing.sign() * (shared - narrow).max(0.0) / 2.0);
            (Sector { at: at + whole.facing * rules.beyond.0, frontage: narrow, ..whole }, None)
        }
        _ => (
            Sector {
                at: line.front_at(middle) + whole.facing * rules.beyond.0,
                frontage: shared.max(his_own).max(narrow),
                ..whole
            },
            None,
        ),
    }
}

/// Those who can be spared to go round a flank, nearest first. Once the lines face each other, that is the reserves,
/// and a wing only if it is not at grips and leaves most of the front behind.
fn turning_force(situation: &Situation, theirs: Sector, line: &mut Vec<Part>, via: Point, men: f32) -> Vec<Part> {
    let (able, in_line) = (|part: &Part| situation.can_attack(part), front_opposite(situation, theirs).is_some());
    let holds =
        |part: &&Part| situation.in_the_line().any(|each| each.part == part.command && !situation.is_covered(each));
    let holders: Vec<_> = line.iter().filter(holds).filter(|_| in_line).copied().collect();
    let wing = least(&holders, |part| part.force.at.distance(via)).filter(|wing| {
        let at_grips = situation.enemies_near(wing.force.at, situation.rules.reserves.close.0).next().is_some();
        !at_grips && wing.force.fit < situation.rules.attack.goes_round * fit(&holders)
    });
    let free = |part: &Part| {
        holders.iter().all(|other| other.command != part.command)
            || wing.is_some_and(|wing| wing.command == part.command)
    };
    let mut taken = Vec::new();
    while line.iter().filter(|part| able(part)).count() > 1
        && let Some(index) =
            least((0..line.len()).filter(|&index| able(&line[index]) && free(&line[index])), |&index| {
                line[index].force.at.distance(via)
            })
        && (taken.is_empty() || fit(&taken) + line[index].force.fit / 2.0 <= men)
    {
        taken.push(line.remove(index));
    }
    taken
}

/// A flank is where the enemy's whole line ends. This says whether much of his foot lies beyond a wing, at any depth.
fn goes_on(situation: &Situation, enemy: &Enemy, wing: Wing) -> bool {
    let (rules, line) = (&situation.rules.front, enemy.line.sector);
    let all = enemy.sightings.iter().chain(enemy.others.iter().flat_map(|other| &other.bodies));
    let foot = all.filter(|body| body.arm == Arm::Foot);
    let is_beyond = |body: &&Sighting| {
        let beyond = line.across(body.at) * wing.sign() - line.half();
        (0.0..rules.one_army_within.0).contains(&beyond) && line.ahead(body.at).abs() < rules.one_army_within
    };
    foot.clone().filter(is_beyond).map(|body| body.fit).sum::<f32>()
        > rules.a_detachment * foot.map(|body| body.fit).sum::<f32>()
}

/// The main blow is the last. Nothing, if he has no troops for it.
pub fn blows(situation: &Situation, enemy: &Enemy, choice: Choice) -> Vec<Blow> {
    let (rules, mut line) = (&situation.rules.attack, situation.free_parts().line);
    let wings = match choice {
        Choice::PinAndFlank { wing } => vec![wing],
        Choice::Envelop => vec![Wing::Left, Wing::Right],
        _ => {
            let (lane, via) = lane(situation, &enemy.line, choice);
            let (first, mut supports) = waves(situation, &line, lane);
            let mut wanted = if situation.ratings[Skill::Offence] >= rules.sends_a_second_wave_from {
                fit(&first) * rules.second_wave
            } else {
                0.0
            };
            supports.retain(|part| {
                wanted -= part.force.fit;
                wanted + part.force.fit / 2.0 > 0.0
            });
            return Vec::from_iter((!first.is_empty()).then_some(Blow { lane, via, first, supports }));
        }
    };
    // An enemy who is going away will have gone before anyone is round him.
    if enemy.motion == Movement::Retreating || wings.iter().any(|&wing| goes_on(situation, enemy, wing)) {
        return Vec::new();
    }
    let men = fit(&line) * rules.goes_round / (wings.len() as f32).sqrt();
    let blow = |wing| {
        let (lane, via) = lane(situation, &enemy.line, Choice::PinAndFlank { wing });
        let first = turning_force(situation, enemy.line.sector, &mut line, via?, men);
        let lane = Sector { frontage: lane.frontage.min(frontage(&first)).max(frontage(&first) / 2.0), ..lane };
        (!first.is_empty()).then_some(Blow { lane, via, first, supports: Vec::new() })
    };
    let mut blows: Vec<_> = wings.into_iter().map(blow).collect::<Option<_>>().unwrap_or_default();
    // The end of the line that is next to a turning movement attacks with it, if others are left to hold the rest.
    line.retain(|part| situation.can_attack(part));
    if let Choice::PinAndFlank { wing } = choice
        && situation.ratings[Skill::Offence] >= rules.pins_in_earnest_from
        && !blows.is_empty()
    {
        let lane = lane(situation, &enemy.line, Choice::Attack { wing }).0;
        let first = waves(situation, &line, lane).0;
        if !first.is_empty() && first.len() < line.len() {
            blows.insert(0, Blow { lane, via: None, first, supports: Vec::new() });
        }
    }
    blows
}

/// Brings the line, less those who are going round, up to cannon shot of the enemy's. A line that faces his keeps its
/// sectors, and any other is cut afresh.
pub fn close_up(situation: &Situation, enemy: &EnemyLine, apart: &[Part]) -> Orders {
    let (rules, theirs, mut arms) = (&situation.rules.front, enemy.sector, situation.free_parts());
    arms.line.retain(|part| apart.iter().all(|other| other.command != part.command));
    let stands_off = situation.rules.attack.stands_off.0;
    let opposite =
        |sector: Sector| sector.shifted(0.0, sector.ahead(enemy.front_at(theirs.across(sector.at))) - stands_off);
    let line = opposite(theirs).to(Task::Pin);
    let held = |part: &Part| situation.span(theirs.facing, |each| each.part == part.command);
    let standing = front_opposite(situation, theirs).is_some() && arms.line.iter().any(|part| held(part).is_some());
    let (mut orders, reserve): (Orders, Vec<Part>) = if standing {
        let in_line = arms.line.iter().filter_map(|part| Some((part, held(part)?)));
        let moves = |(part, held): &(&Part, Sector)| {
            // One who has none of this line before him would only walk into whoever else is there.
            let faces_it = theirs.spans(held.at, held.half() + rules.one_line_within.0);
            (faces_it && held.ahead(opposite(*held).at) > rules.near_enough.0 / 2.0)
                || part.task().is_some_and(Task::attacks)
        };
        let orders = in_line.filter(moves).map(|(part, held)| (part.command, opposite(held).to(Task::Pin))).collect();
        // A flank that has been thrown back stays so.
        let elsewhere = |part: &Part| {
            situation
                .in_the_line()
                .any(|each| each.part == part.command && !situation.is_covered(each) && each.task.stands())
        };
        (orders, arms.line.iter().filter(|part| held(part).is_none() && !elsewhere(part)).copied().collect())
    } else {
        if arms.line.iter().any(|part| part.force.engaged == 0.0) {
            // Those who are at grips cannot be marched off to a new sector.
            arms.line.retain(|part| part.force.engaged == 0.0);
        }
        let prudent = situation.ratings[Skill::Offence] >= rules.keeps_a_reserve_from && apart.is_empty();
        let crowding = 1.0 - theirs.frontage * rules.closest / frontage(&arms.line).max(1.0);
        let share = crowding.min(rules.most_held_back).max(if prudent { situation.doctrine.reserve } else { 0.0 });
        let reserve = situation.hold_back(&mut arms.line, share, theirs.facing, 2);
        let natural = frontage(&arms.line);
        let line = line.for_sector(Sector {
            frontage: theirs.frontage.min(natural * rules.stretches).max(natural / rules.closest),
            ..line.sector()
        });
        let sectors =
            abreast(&arms.line, line).into_iter().map(|(part, each)| (part, each.for_sector(opposite(each.sector()))));
        (addressed(sectors), reserve)
    };
    situation.keep_ground(&mut orders);
    let (last, reserve): (Vec<Part>, Vec<Part>) = reserve.into_iter().partition(|part| part.picked);
    orders.extend(situation.behind(&reserve, line, rules.reserve_behind.0));
    orders.extend(situation.behind(&last, line, rules.last_reserve_behind.0));
    let moves = |(command, mission): &(_, Mission)| {
        let near = |part: &Part| part.command == *command && part.force.at.distance(mission.at) < rules.near_enough;
        !standing || !arms.horse.iter().any(near)
    };
    let own = situation
        .front()
        .filter(|_| standing)
        .map_or(line, |own| opposite(Sector { facing: theirs.facing, ..own }).to(Task::Pin));
    orders.extend(situation.on_the_wings(&arms.horse, own).into_iter().filter(moves));
    orders
}

/// After an attack, those who took part hold what they have reached, and the spent go to the rear.
pub fn re_form(situation: &Situation, enemy: &EnemyLine) -> Orders {
    let took_part = |part: &&Part| part.task() == Some(Task::Attack) && part.arm != Arm::Guns;
    let order = |part: &Part| {
        let lane = part.mission?.sector();
        let held = situation.span(lane.facing, |each| each.part == part.command);
        let standing = Sector { at: part.force.at, frontage: part.width, ..lane };
        let gap = standing.ahead(enemy.front_at(enemy.sector.across(standing.at)));
        let clear = gap - situation.rules.attack.stands_off.0;
        let alone =
            situation.brigades.iter().filter(|each| each.part == part.command).all(|each| !situation.is_covered(each));
        Some((
            part.command,
            match held {
                Some(held) => held.to(Task::Pin),
                None if alone && part.arm == Arm::Foot && !situation.is_spent(part) => {
                    standing.shifted(0.0, clear.min(0.0)).to(Task::Pin)
                }
                None => {
                    standing.shifted(0.0, clear.min(0.0) - situation.rules.front.supports_behind.0).to(Task::Reserve)
                }
            },
        ))
    };
    situation.parts.iter().filter(took_part).filter_map(order).collect()
}

impl Operation {
    pub fn lay_out(situation: &Situation, enemy: &Enemy, choice: Choice, blows: &[Blow]) -> Self {
        let apart: Vec<_> =
            blows.iter().filter(|blow| blow.via.is_some()).flat_map(|blow| &blow.first).copied().collect();
        let mut operation = Self { now: close_up(situation, &enemy.line, &apart), ..Self::default() };
        let Some(main) = blows.last() else { return operation };
        for blow in blows {
            operation.form_up(situation, &enemy.line, blow);
        }
        let frontal = Sector { at: enemy.line.front_at(enemy.line.sector.across(main.lane.at)), ..enemy.line.sector };
        let guns = operation.gather_guns(
            situation,
            if main.via.is_some() {
                frontal.shifted(frontal.across(enemy.at).signum() * main.lane.half(), 0.0)
            } else {
                frontal
            },
        );
        operation.place_horse(situation, main);
        let leader = least(&main.first, |part| -part.force.fit).map_or(situation.me, |part| part.command);
        let men = blows.iter().map(Blow::men).sum::<f32>() as u32;
        operation.tactics.insert(0, Tactic::Operation { leader, at: main.lane.at, men, guns });
        operation
            .tactics
            .extend((choice == Choice::GeneralAttack && !situation.battle_begun).then_some(Tactic::Cordon));
        operation
    }

    fn order_now(&mut self, orders: Orders) {
        self.now.retain(|(command, _)| orders.iter().all(|(other, _)| other != command));
        self.now.extend(orders);
    }

    fn form_up(&mut self, situation: &Situation, line: &EnemyLine, blow: &Blow) {
        let (rules, lane) = (&situation.rules.attack, blow.lane);
        let width = lane.frontage.min(frontage(&blow.first) * situation.rules.front.stretches);
        let start = -rules.stands_off.0 - rules.beyond.0;
        for (part, mut attack) in abreast(&blow.first, Sector { frontage: width, ..lane }.to(Task::Attack)) {
            if blow.via.is_none() {
                attack.at = line.front_at(line.sector.across(attack.at)) + lane.facing * rules.beyond.0;
            }
            let place = attack.sector().shifted(0.0, start);
            let ordered =
                self.now.iter().find(|(command, _)| *command == part.command).map(|(_, mission)| mission.task);
            let in_line = ordered
                .map_or(situation.span(lane.facing, |each| each.part == part.command).is_some(), |task| {
                    task == Task::Pin
                });
            if blow.via.is_some() {
                let via = blow
                    .via
                    .filter(|via| part.force.at.distance(place.at) > via.distance(place.at) + rules.stands_off.0);
                self.order_now(vec![(part.command, Mission { via: via.into(), ..place.to(Task::Reserve) })]);
            } else if !in_line {
                self.order_now(vec![(
                    part.command,
                    place.shifted(0.0, -situation.rules.front.supports_behind.0).to(Task::Reserve),
                )]);
            }
            self.then.push((part.command, attack));
        }
        let behind = situation.rules.front.reserve_behind.0 - start;
        self.now.retain(|(command, _)| blow.supports.iter().all(|part| part.command != *command));
        self.now.extend(situation.behind(&blow.supports, lane.to(Task::Reserve), behind));
        let width = lane.frontage.min(frontage(&blow.supports) * situation.rules.front.stretches);
        let deeper = Sector { frontage: width, ..lane.shifted(0.0, rules.second_wave_beyond.0) }.to(Task::Attack);
        self.then.extend(addressed(abreast(&blow.supports, Mission { not_before: rules.second_wave_after, ..deeper })));
    }

    /// A good general masses every idle gun against the point of attack. It returns their number.
    fn gather_guns(&mut self, situation: &Situation, mark: Sector) -> u32 {
        let (rules, terrain) = (&situation.rules.attack, situation.terrain);
        let massed = situation.ratings[Skill::Offence] >= situation.doctrine.masses_guns_from;
        let told_off = |each: &KnownBrigade| self.then.iter().any(|(command, _)| *command == each.part);
        let idle = |each: &&KnownBrigade| {
            let lends = massed
                && each.task == Task::Reserve
                && each.guns > 0
                && !told_off(each)
                && self.now.iter().all(|(command, _)| *command != each.command);
            let far = each.at.distance(mark.at) > rules.guns_come_from;
            each.at_call
                && !far
                && situation.is_sound(each)
                && !each.progress.engaged()
                && (each.arm == Arm::Guns || lends)
        };
        let mut batteries: Vec<_> = situation.brigades.iter().filter(idle).collect();
        batteries.sort_by(|a, b| mark.across(a.at).total_cmp(&mark.across(b.at)));
        let guns: u32 = batteries.iter().map(|each| each.guns).sum();
        let sees = |range: &&f32| {
            terrain.in_sight(mark.point(0.0, -**range), mark.at)
                && !terrain.ground(mark.point(0.0, -**range)).shelters()
        };
        let range = rules.battery_ranges.iter().find(sees).or(rules.battery_ranges.first()).filter(|_| massed);
        let range = range.copied().unwrap_or(rules.stands_off.0);
        let per_gun = situation.rules.front.front_per_gun.0;
        let mut across = -(guns as f32) * per_gun / 2.0;
        for each in batteries {
            let frontage = each.guns as f32 * per_gun;
            let place = Sector { frontage, ..mark.shifted(across + frontage / 2.0, -range) };
            // No battery is planted under the walls of an outpost.
            let clear = situation.rules.drill.others_halt.0;
            let outposts = terrain.farms().filter(|&at| at.distance(place.at) < clear && situation.is_not_his(at));
            let place = place.shifted(0.0, outposts.map(|at| place.ahead(at) - clear).fold(0.0, f32::min));
            self.order_now(vec![(
                each.command,
                place.to(if each.arm == Arm::Guns { Task::Bombard } else { Task::LendGuns }),
            )]);
            across += frontage;
        }
        self.tactics.extend((guns > 0 && massed).then_some(Tactic::MassesGuns { guns }));
        guns
    }

    /// Skill sends the horse in beside the foot, when those are at grips. Want of it sends them in first.
    fn place_horse(&mut self, situation: &Situation, main: &Blow) {
        let (rules, offence, lane) = (&situation.rules.attack, situation.ratings[Skill::Offence], main.lane);
        let horse = situation.free_parts().horse;
        let fresh = horse.iter().filter(|part| !situation.is_spent(part));
        let Some(part) = least(fresh, |part| part.force.at.distance(lane.at)) else { return };
        let lane = Sector { frontage: part.width.min(rules.horse_lane.0), ..lane };
        if offence <= rules.wastes_horse_up_to {
            self.then.push((part.command, lane.to(Task::Attack)));
            self.tactics.push(Tactic::HorseAlone);
        } else if offence >= rules.combines_arms_from {
            let outward = right_of(lane.facing).dot(if main.via.is_some() {
                lane.at - situation.own.at
            } else {
                part.force.at - lane.at
            });
            let beside = lane.shifted((main.lane.half() + lane.half()) * outward.signum(), 0.0);
            let waits = Mission {
                via: main.via.into(),
                ..beside.shifted(0.0, -rules.horse_behind.0 - rules.beyond.0).to(Task::Reserve)
            };
            self.order_now(vec![(part.command, waits)]);
            self.then.push((part.command, Mission { not_before: rules.horse_follow_after, ..beside.to(Task::Attack) }));
            self.tactics.push(Tactic::CombinedArms);
        }
    }
}
