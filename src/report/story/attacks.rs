//! Attacks on land: the brigades that go forward in one operation, and whoever meets them there.

use std::collections::BTreeMap;

use super::{
    episode::{Arms, Arrow, Episode, Kind, Outcome},
    reader::Reader,
};
use crate::{
    journal::{
        Event, EventId, What,
        event::{Fate, Mishap},
        frame::Doing,
        mission::Task,
        question::{Choice, Need, Question},
    },
    report::weight::ONE_FIELD,
    rules::{
        Minutes, Point,
        measure::{least, toward},
        orders::Reading,
        troops::Arm,
    },
    scenario::cast::{CommandId, UnitId},
};

const LOOK_EVERY: Minutes = Minutes::new(5);
/// An attack that nobody has pressed for so long is over.
const LULL: Minutes = Minutes::new(20);
/// Metres: round the ground fought for, and from a village for it to be the prize.
const THE_GROUND: f32 = 400.0;
const BY_THE_WALLS: f32 = 250.0;
/// Metres: a brigade's gain between two looks, its front's lead on its middle, and the shortest arrow that can be read.
const HEADWAY: f32 = 30.0;
const FRONT_RANK: f32 = 150.0;
const SHORTEST_ARROW: f32 = 900.0;
/// Times the enemy's men, to be master of the ground; and times the defenders, for their holding it to be a stand.
const MASTER: u32 = 2;
/// Of all the men on the field, lost in an attack that is worth telling, or else a whole battle's loss. A charge needs half as many.
const WORTH_TELLING: f32 = 0.009;
/// The share of that which is enough in a lull.
const IN_A_LULL: f32 = 0.33;
/// Of the attackers' share of their army, that winning or losing counts for.
const THE_GROUND_COUNTS: f32 = 0.15;
/// Of the men in an attack, for their absence to be felt.
const MISSED: f32 = 0.25;

/// An operation that is still being pressed.
struct Push {
    operation: EventId,
    army: CommandId,
    /// Each brigade, and when it set out.
    brigades: BTreeMap<CommandId, Minutes>,
    from: Minutes,
    pressed: Minutes,
}

/// One of the enemy's units: when it was first and last at grips with the attack, and how often.
#[derive(Clone, Copy)]
struct Contact {
    first: Minutes,
    last: Minutes,
    times: f32,
}

/// An operation is known by the id of the event that launched it. Fresh waves and second tries belong to the same one.
fn launches_an_operation(event: &&Event) -> bool {
    match event.what {
        What::Decision { question: Question::CommitReserve { need, .. }, .. } => need != Need::AttackStalled,
        What::Decision { question, .. } => !matches!(question, Question::RenewAssault { .. } | Question::Obey { .. }),
        What::Step { .. } | What::SpringsAmbush { .. } => true,
        _ => false,
    }
}

impl Reader<'_> {
    fn is_pressing(&self, id: CommandId, now: Minutes) -> bool {
        let mission = self.journal.posting(id, now).map(|posting| posting.mission);
        let Some(mission) = mission.filter(|mission| mission.task == Task::Attack && mission.not_before <= now) else {
            return false;
        };
        let presses = |&unit: &UnitId| {
            let states = self.formed(unit, now).zip(self.journal.unit(unit, now - LOOK_EVERY));
            states.filter(|_| self.cast[unit].troops.arm != Arm::Guns).is_some_and(|(state, before)| {
                let gained = before.at.point().distance(mission.at) - state.at.point().distance(mission.at);
                gained > HEADWAY || matches!(state.doing, Doing::Firing(_) | Doing::Charging(_))
            })
        };
        self.cast[id].units.iter().any(presses)
    }

    /// The operation that a brigade's orders are part of.
    fn operation_of(&self, id: CommandId, now: Minutes) -> Option<EventId> {
        let cause = self.journal.posting(id, now)?.cause;
        self.journal.causes(cause).find(launches_an_operation).map(|event| event.id).or(cause)
    }

    /// Great and small.
    pub(super) fn attacks(&self) -> Vec<Episode> {
        let (mut open, mut told, mut now) = (Vec::<Push>::new(), Vec::new(), Minutes::ZERO);
        let brigades: Vec<_> = self.cast.command_ids().filter(|&id| !self.cast[id].units.is_empty()).collect();
        while now + LOOK_EVERY <= self.journal.until {
            now = now + LOOK_EVERY;
            open.extract_if(.., |push| now - push.pressed >= LULL).for_each(|push| self.tell(push, now, &mut told));
            // No attack outlasts its battle.
            let events = self.journal.events_between(now - LOOK_EVERY + self.steps(1), now);
            for end in events.iter().filter(|event| matches!(event.what, What::BattleOver(_))) {
                let is_in_it = |id: &CommandId| {
                    self.centre(&self.cast[*id].units, now).is_some_and(|at| at.distance(end.at) < ONE_FIELD)
                };
                open.extract_if(.., |push| push.brigades.keys().any(is_in_it))
                    .for_each(|push| self.tell(push, end.minute, &mut told));
            }
            let pressing = brigades.iter().filter(|&&id| self.is_pressing(id, now));
            for (id, operation) in pressing.filter_map(|&id| Some((id, self.operation_of(id, now)?))) {
                let (army, from) = (self.army_of(id), now - LOOK_EVERY);
                let index = open.iter().position(|push| (push.operation, push.army) == (operation, army));
                let index = index.unwrap_or_else(|| {
                    open.push(Push { operation, army, brigades: BTreeMap::new(), from, pressed: now });
                    open.len() - 1
                });
                open[index].pressed = now;
                open[index].brigades.entry(id).or_insert(from);
            }
        }
        open.into_iter().filter(|_| self.is_over()).for_each(|push| self.tell(push, self.journal.until, &mut told));
        told.into_iter().map(|(_, episode)| episode).collect()
    }

    /// Two operations of one army that fall on the same ground at the same time are one attack, the first launched.
    fn tell(&self, mut push: Push, to: Minutes, told: &mut Vec<(Push, Episode)>) {
        while let Some(episode) = self.attack(&push, to) {
            let is_the_same = |(other, earlier): &(Push, Episode)| {
                other.army == push.army && earlier.at == episode.at && earlier.to > push.from
            };
            let Some(index) = told.iter().position(is_the_same) else { return told.push((push, episode)) };
            let (earlier, _) = told.remove(index);
            push.operation = push.operation.min(earlier.operation);
            push.from = push.from.min(earlier.from);
            push.brigades.extend(earlier.brigades);
        }
    }

    /// Those that are news, and lesser ones that began when nothing else was going on. `on_the_field` counts both sides.
    pub(super) fn worth_telling(
        &self,
        mut attacks: Vec<Episode>,
        on_the_field: impl Fn(Minutes) -> u32,
    ) -> Vec<Episode> {
        let (a_battle, mut told_until) = (self.narrator.setting.rules.campaign.a_battle as f32, Minutes::ZERO);
        attacks.retain(|attack| {
            let needed = (WORTH_TELLING * on_the_field(attack.from) as f32).min(a_battle)
                * if attack.kind == Kind::Charge { 0.5 } else { 1.0 }
                * if attack.from >= told_until { IN_A_LULL } else { 1.0 };
            let is_told = (attack.lost[0] + attack.lost[1]) as f32 >= needed.max(1.0);
            told_until = if is_told { told_until.max(attack.to) } else { told_until };
            is_told
        });
        attacks
    }

    /// The enemy's units that the attackers struck at, or that struck at them.
    fn contacts(&self, attackers: &BTreeMap<UnitId, Minutes>, push: &Push, to: Minutes) -> BTreeMap<UnitId, Contact> {
        let mut contacts = BTreeMap::<UnitId, Contact>::new();
        for unit in self.cast.unit_ids() {
            for &(time, state) in self.journal.units[unit.index()].between(push.from, to) {
                let (Doing::Firing(target) | Doing::Charging(target)) = state.doing else { continue };
                let in_it = |id: UnitId| {
                    attackers.get(&id).is_some_and(|&set_out| set_out <= time) && self.cast[id].troops.arm != Arm::Guns
                };
                let enemy = [(unit, target), (target, unit)].into_iter().find(|&(attacker, _)| in_it(attacker));
                if let Some((_, enemy)) = enemy {
                    let contact = contacts.entry(enemy).or_insert(Contact { first: time, last: time, times: 0.0 });
                    *contact = Contact {
                        first: contact.first.min(time),
                        last: contact.last.max(time),
                        times: contact.times + 1.0,
                    };
                }
            }
        }
        contacts
    }

    /// Where the defenders stood thickest when it reached them.
    fn ground_fought_for(&self, defenders: &[(UnitId, Contact)]) -> Option<Point> {
        let stood = |(unit, contact): &(UnitId, Contact)| {
            Some((self.journal.unit(*unit, contact.first)?.at.point(), contact.times))
        };
        let stood: Vec<_> = defenders.iter().filter_map(stood).collect();
        let around = |place: Point| {
            stood.iter().filter(|(at, _)| at.distance(place) < THE_GROUND).map(|(_, times)| times).sum::<f32>()
        };
        let (at, _) = *least(&stood, |(at, _)| -around(*at))?;
        let villages = self.narrator.setting.scenario.map.villages.iter().map(|village| village.at);
        least(villages, |village| village.distance(at))
            .filter(|village| village.distance(at) < BY_THE_WALLS)
            .or(Some(at))
    }

    pub(super) fn men_on(&self, ground: Point, time: Minutes) -> [u32; 2] {
        let mut men = [0; 2];
        for unit in self.cast.unit_ids().filter(|&unit| self.cast[unit].troops.arm != Arm::Guns) {
            let there = self.formed(unit, time).filter(|state| state.at.point().distance(ground) < THE_GROUND);
            men[self.cast[unit].side.index()] += there.map_or(0, |state| state.men);
        }
        men
    }

    fn attack(&self, push: &Push, to: Minutes) -> Option<Episode> {
        let (cast, side) = (self.cast, self.cast[push.army].side);
        let came_to_grips =
            |id: CommandId, set_out: Minutes| cast[id].units.iter().any(|&unit| self.fought(unit, set_out, to));
        let attackers: BTreeMap<_, _> = push
            .brigades
            .iter()
            .filter(|&(&id, &set_out)| came_to_grips(id, set_out))
            .flat_map(|(&id, &set_out)| cast[id].units.iter().map(move |&unit| (unit, set_out)))
            .collect();
        let contacts = self.contacts(&attackers, push, to);
        let in_line: Vec<_> = contacts
            .iter()
            .map(|(&unit, &contact)| (unit, contact))
            .filter(|(unit, _)| cast[*unit].troops.arm != Arm::Guns)
            .collect();
        let at = self.ground_fought_for(&in_line)?;
        let units: Vec<_> = attackers.keys().copied().filter(|&unit| cast[unit].troops.arm != Arm::Guns).collect();
        // It is the work of whoever led it when it struck, and not of one who fell on the way.
        let struck = contacts.values().map(|contact| contact.first).min()?;
        let leader = self.leader(&self.by_men(&units), struck)?;
        let defender =
            self.leader(&in_line.iter().map(|(unit, contact)| (*unit, contact.times)).collect::<Vec<_>>(), push.from)?;
        let (mut arms, mut lost) = ([Arms::default(); 2], [0; 2]);
        let (own, theirs, a_moment) = (side.index(), side.enemy().index(), self.steps(1));
        arms[own] = self.arms(attackers.iter().map(|(&unit, &set_out)| (unit, set_out)));
        arms[theirs] = self.arms(contacts.iter().map(|(&unit, contact)| (unit, contact.first - a_moment)));
        lost[own] = attackers.iter().map(|(&unit, &set_out)| self.lost(unit, set_out, to)).sum();
        lost[theirs] = in_line
            .iter()
            .map(|(unit, contact)| self.lost(*unit, contact.first - a_moment, (contact.last + LOOK_EVERY).min(to)))
            .sum();
        // Horse cannot hold ground, so a charge is judged by the harm that it does.
        let (charge, men) = (arms[own].foot == 0, self.men_on(at, to));
        let [ours, others] = if charge { [lost[theirs] * MASTER, lost[own]] } else { [men[own], men[theirs]] };
        let outcome = match () {
            _ if ours > MASTER * others => Outcome::Won,
            _ if charge || others > MASTER * ours => Outcome::Lost,
            _ => Outcome::Drawn,
        };
        let against_odds =
            self.narrator.setting.terrain.ground(at).is_walled() || arms[own].men > MASTER * arms[theirs].men;
        let kind = match outcome {
            _ if charge => Kind::Charge,
            Outcome::Lost if against_odds => Kind::Stand,
            _ => Kind::Attack,
        };
        let fell = |post, then| {
            let mut since = self
                .journal
                .of_officer(self.holder(post, then), to)
                .rev()
                .take_while(|event| event.minute >= push.from);
            since.any(|event| matches!(event.what, What::Falls { fate, .. } if !matches!(fate, Fate::Wounded { .. })))
        };
        let launched = self.journal.event(push.operation).map_or(push.from, |event| event.minute.clamp(push.from, to));
        let episode = Episode {
            against: Some(self.holder(defender, push.from)),
            fell: [fell(leader, struck), fell(defender, push.from)],
            arms,
            lost,
            operation: Some(push.operation),
            cause: self.decision_behind(push),
            blunder: self
                .missed(push, to)
                .filter(|&(_, men)| outcome != Outcome::Won && men as f32 > MISSED * arms[own].men as f32),
            arrows: self.thrusts(leader, &units, push, (at, to)),
            officer: self.holder(leader, struck),
            ..self.episode(kind, leader, (launched, to), at, outcome)
        };
        let sign = f32::from(u8::from(outcome == Outcome::Won)) - f32::from(u8::from(outcome == Outcome::Lost));
        Some(self.weighed(episode, sign * THE_GROUND_COUNTS * self.share(side, arms[own].men)))
    }

    /// The arrows run from where each body set out to the furthest that it got.
    fn thrusts(&self, leader: CommandId, units: &[UnitId], push: &Push, (at, to): (Point, Minutes)) -> Vec<Arrow> {
        let thrust = |(command, units): (CommandId, Vec<UnitId>)| {
            let from = units.iter().filter_map(|&unit| push.brigades.get(&self.cast[unit].command)).copied().min()?;
            let start = self.centre(&units, from)?;
            let bound_for =
                self.journal.posting(self.cast[units[0]].command, from + LOOK_EVERY).map(|posting| posting.mission);
            let objective = bound_for.filter(|mission| mission.task == Task::Attack).map_or(at, |mission| mission.at);
            let way = toward(start, objective);
            let looks = std::iter::successors(Some(from), |&time| Some(time + LOOK_EVERY).filter(|&next| next <= to));
            let furthest = least(looks, |&time| self.centre(&units, time).map_or(f32::MAX, |at| -at.dot(way)))?;
            let mut arrow = self.arrow(command, &units, from, furthest)?;
            let tip = *arrow.through.last()? + way * FRONT_RANK;
            arrow.through = match start.distance(tip) < SHORTEST_ARROW {
                true => vec![tip - way * SHORTEST_ARROW, tip],
                false => vec![start, arrow.through[arrow.through.len() / 2].lerp(start.midpoint(tip), 0.5), tip],
            };
            Some(Arrow {
                bound_for: Some(arrow.through[0] + way * objective.distance(arrow.through[0]).max(SHORTEST_ARROW)),
                ..arrow
            })
        };
        let mut arrows: Vec<Arrow> = Vec::new();
        // Columns that make for one place are one blow, and crossing arrows say nothing.
        for arrow in self.bodies(leader, units).into_iter().filter_map(thrust) {
            let near = |other: &&mut Arrow| {
                other.bound_for.zip(arrow.bound_for).is_some_and(|(one, two)| one.distance(two) < SHORTEST_ARROW)
            };
            match arrows.iter_mut().find(near) {
                Some(other) => other.men += arrow.men,
                None => arrows.push(arrow),
            }
        }
        arrows
    }

    /// The choice that it was launched for.
    fn decision_behind(&self, push: &Push) -> Option<EventId> {
        let mut causes = self.journal.causes(Some(push.operation));
        // The word to go only follows from the plan.
        let is_a_choice = |event: &&Event| match event.what {
            What::Decision { question: Question::LaunchAssault { .. } | Question::Obey { .. }, .. } => false,
            What::Decision { choice, .. } => choice == Choice::Yes || choice.attacks(),
            _ => false,
        };
        causes.find(is_a_choice).map(|event| event.id)
    }

    /// The order to join it that went astray, and kept most men away.
    fn missed(&self, push: &Push, to: Minutes) -> Option<(EventId, u32)> {
        let astray = |event: &Event| {
            let (What::OrderRead { order, reading: Reading::Mistake | Reading::Ignore | Reading::Clarify, .. }
            | What::OrderLost { order, mishap: Mishap::Shot | Mishap::Captured | Mishap::Astray, .. }) = event.what
            else {
                return None;
            };
            let What::OrderSent { to: reader, mission, .. } = self.journal.event(order)?.what else { return None };
            let (post, _) = self.journal.post_of(reader, event.minute)?;
            let operation = self.journal.causes(Some(order)).find(launches_an_operation)?;
            let wanted = mission.task == Task::Attack && operation.id == push.operation;
            let came = push.brigades.keys().any(|&brigade| self.is_under(brigade, post));
            (wanted && !came).then(|| (event.id, self.arms_at(&self.units_under(post), event.minute).men))
        };
        self.journal
            .events_between(self.journal.event(push.operation)?.minute, to - LULL)
            .iter()
            .filter_map(astray)
            .max_by_key(|&(_, men)| men)
    }
}
