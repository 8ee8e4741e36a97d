//! What the record's events change, that no frame shows.

use super::Follower;
use crate::{
    journal::{
        Event, Intervention, What,
        event::{BattleResult, BridgeWork, Carrier, Fate, TownFate},
        mission::{Mission, Stage, StepState},
        politics::{Affair, Business, Motion},
        street::FigureEvent,
    },
    rules::{Minutes, measure::least, orders::Reading, ratings::Skill},
    scenario::cast::{CommandId, OfficerId, SideId},
    sim::world::{Agenda, Battle, BrokenBridge, Delivery, Fight, Given, Holding, Issued, Order, SAME_PLACE},
};

/// How long after sending an order an officer is taken to wait for word that it is obeyed.
const ANSWER_DUE: Minutes = Minutes::HOUR;

impl Follower<'_> {
    pub fn event(&mut self, event: &Event) {
        let (&Event { id, minute, at, .. }, clock) = (event, &mut self.core.clock);
        match &event.what {
            What::Dawn | What::Dusk => clock.turned = minute,
            &What::Weather { rain, mud } => (clock.rain, clock.mud) = (rain, f32::from(u8::from(mud))),
            What::Fog { lifted: true } => clock.fog = 0.0,
            What::Wind { wind } => clock.wind = *wind,
            What::FirstShots { .. } => self.core.fights.push((Fight::begun(id, at, minute), None)),
            What::BattleJoined => {
                let fight = self.core.fights.iter_mut().find(|(fight, _)| Some(fight.id) == event.cause);
                fight.into_iter().for_each(|(_, battle)| *battle = Some(Battle::new(id, at)));
            }
            What::BattleOver(battle) => self.battle_over(event, battle),
            &What::Falls { officer, fate } => {
                self.post_of(officer).into_iter().for_each(|post| self.core.officers[post].holder.leaving = None);
                if let Fate::Wounded { fitness } = fate {
                    self.ratings(officer)[Skill::Fitness] = fitness;
                }
            }
            &What::Recovers { officer } => {
                self.ratings(officer)[Skill::Fitness] = self.game.cast[officer].ratings[Skill::Fitness]
            }
            &What::Succeeds { officer, .. } => {
                let unit = self.game.cast.unit_of(officer);
                unit.into_iter().for_each(|unit| self.core.units[unit.index()].condition.colonel_promoted = true);
            }
            &What::MoraleLoss { unit, steps, .. } => self.core.units[unit.index()].ranks.steps = steps,
            What::OrderSent { .. } => self.order_sent(event),
            What::OrderRead { .. } => self.order_read(event),
            &What::Step { officer, mission, state } => self.step(event, officer, mission, state),
            &What::Town { side, fortune } => self.town(event, side, fortune),
            &What::Bridge { work, .. } => self.bridge(event, work),
            &What::Figure { feat: FigureEvent::Opens { door, .. }, .. } => {
                self.core.town.open[usize::from(door)] = true
            }
            &What::Figure { feat: FigureEvent::Takes { building, marks }, .. } => {
                let loot = &mut self.core.town.loot[usize::from(building)];
                *loot = loot.saturating_sub(marks);
            }
            What::Politics(affair) => self.politics(affair),
            What::Intervention(done) => match &**done {
                Intervention::Rerate { officer, ratings } => self.ratings(*officer).fix(ratings),
                Intervention::Disband { unit, .. } => {
                    let unit = self.game.cast.find_unit(unit);
                    unit.into_iter().for_each(|unit| self.core.units[unit.index()].ranks.discharge());
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn battle_over(&mut self, event: &Event, battle: &BattleResult) {
        let over =
            self.core.fights.extract_if(.., |(_, battle)| battle.as_ref().map(|battle| battle.joined) == event.cause);
        let over: Vec<_> = over.map(|(fight, _)| fight.id).collect();
        for unit in
            self.core.units.iter_mut().filter(|unit| unit.condition.fight.is_some_and(|fight| over.contains(&fight)))
        {
            let ranks = &mut unit.ranks;
            (unit.condition.fight, ranks.began, ranks.hit_before, ranks.steps) = (None, ranks.men, ranks.hit, 0);
        }
        self.core.campaign.battlefields.extend(battle.pitched.then_some(event.at));
        for (army, winner) in
            battle.armies.iter().filter_map(|&army| Some((army, battle.winner.filter(|_| battle.pitched)?)))
        {
            let (news, lost) = (&mut self.core.officers[army.index()].beliefs.war, self.game.cast[army].side != winner);
            let tally = if lost { &mut news.lost } else { &mut news.won };
            *tally = tally.saturating_add(1);
            news.last_battle = Some((event.id, event.minute, lost));
        }
    }

    fn order_sent(&mut self, event: &Event) {
        let &What::OrderSent { from, to, mission, ref then, repeated, forged } = &event.what else { return };
        let (id, now, clarity) = (event.id, event.minute, self.ratings(from)[Skill::Command]);
        let order = Order {
            id,
            from,
            mission,
            then: then.clone(),
            written_at: event.at,
            clarity,
            repeated,
            by: Carrier::Rider,
        };
        if let Some((writer, reader)) = self.post_of(from).zip(self.post_of(to)).filter(|_| !forged) {
            let (desk, to, cause) =
                (&mut self.core.officers[writer].desk, CommandId(reader as u32), event.cause.unwrap_or(id));
            desk.directives.clear();
            desk.issued.retain(|issued| issued.to != to);
            desk.given.retain(|given| given.to != to);
            let (then, orders, state) = (then.clone(), Some((id, id)), Delivery::Due(now + ANSWER_DUE));
            desk.issued.push(Issued { to, mission, then, cause, given: now, orders, state, tries: 1 });
            desk.given.extend(mission.drawn.then(|| Given {
                to,
                steps: order.steps(),
                cause,
                since: now,
                ..Given::default()
            }));
        }
        self.orders.push((order, to));
    }

    fn order_read(&mut self, event: &Event) {
        let &What::OrderRead { order, officer, from, reading, understood, ref then, .. } = &event.what else { return };
        let (Some(reader), now) = (self.post_of(officer), event.minute) else { return };
        let post = &mut self.core.officers[reader];
        let sent = self.orders.iter().map(|(sent, _)| sent).chain(post.desk.unread.as_ref().map(|(unread, _)| unread));
        let unread = sent.into_iter().find(|sent| sent.id == order && reading == Reading::Dither).cloned();
        (post.desk.unread, post.desk.latest) = (unread.map(|order| (order, now)), Some(order));
        if let Some(first) = understood {
            let (steps, stage) = ([&[first], &then[..]].concat(), Stage { order, step: 0, state: StepState::Waiting });
            post.duty.agenda = first.drawn.then_some(Agenda {
                steps,
                stage,
                cause: event.id,
                since: now,
                got_on: now,
                due: now,
                own: false,
            });
        }
        if reading == Reading::Obey {
            post.duty.heeded = Some(order);
            let issued = self
                .post_of(from)
                .into_iter()
                .flat_map(|writer| {
                    self.core.officers[writer]
                        .desk
                        .issued
                        .iter()
                        .position(|it| it.orders.is_some_and(|(_, last)| last == order))
                        .map(|index| (writer, index))
                })
                .next();
            issued
                .into_iter()
                .for_each(|(writer, index)| self.core.officers[writer].desk.issued[index].state = Delivery::Heeded);
        }
    }

    /// A step that is under way is begun again, which gives it a time to be done by.
    fn step(&mut self, event: &Event, officer: OfficerId, mission: Mission, state: StepState) {
        let Some(agenda) = self.post_of(officer).and_then(|post| self.core.officers[post].duty.agenda.as_mut()) else {
            return;
        };
        let is_it = |step: &Mission| (step.task, step.at) == (mission.task, mission.at);
        let Some(step) = (usize::from(agenda.stage.step)..agenda.steps.len()).find(|&step| is_it(&agenda.steps[step]))
        else {
            return;
        };
        (agenda.steps[step].cue, agenda.since) = (None, event.minute);
        (agenda.stage.step, agenda.stage.state) = match state {
            StepState::Done if step + 1 < agenda.steps.len() => (step as u8 + 1, StepState::Waiting),
            StepState::Done | StepState::Failed => (step as u8, state),
            _ => (step as u8, StepState::Waiting),
        };
    }

    fn town(&mut self, event: &Event, side: SideId, fortune: TownFate) {
        let places = self.game.strongholds.iter().zip(&mut self.core.campaign.holdings);
        for (_, held) in places.filter(|(place, _)| place.at.distance(event.at) < SAME_PLACE / 2.0) {
            *held = match fortune {
                TownFate::Taken => Holding { side, since: event.minute, walled: false, invested: false },
                _ => Holding { invested: fortune.leaves_it_invested(), ..*held },
            };
        }
    }

    fn bridge(&mut self, event: &Event, work: BridgeWork) {
        let crossings = self.game.terrain().crossings.iter().enumerate();
        let Some((crossing, _)) = least(crossings, |(_, bridge)| bridge.at.distance(event.at)) else { return };
        match work {
            BridgeWork::Blown => {
                self.core.campaign.broken.push(BrokenBridge { crossing, blown: event.id, worked: Minutes::ZERO })
            }
            BridgeWork::Pontoons => self.core.campaign.broken.retain(|bridge| bridge.crossing != crossing),
            BridgeWork::FoundBroken => {}
        }
    }

    /// A vote whose courier was still on the road is taken again, since it stays on the agenda.
    fn politics(&mut self, affair: &Affair) {
        let army = match affair.business {
            Business::Instructs { officer, .. } => self.post_of(officer),
            _ => None,
        };
        let cabinet = &mut self.core.cabinets.0[usize::from(affair.government)];
        match affair.business {
            Business::Forms { ratings, ref seats } => {
                (cabinet.head, cabinet.ratings, cabinet.seats) = (affair.head.clone(), ratings, seats.clone())
            }
            Business::Hears { .. } if !cabinet.post.is_empty() => {
                let first = least(0..cabinet.post.len(), |&index| cabinet.post[index].0.as_f32());
                first.into_iter().for_each(|index| _ = cabinet.post.remove(index));
            }
            Business::Instructs { motion: Motion::War, .. } => {
                cabinet.at_war = true;
                army.into_iter().for_each(|army| self.core.officers[army].beliefs.war.at_peace = false);
            }
            Business::Instructs { motion: Motion::Alliance(side), .. } => {
                (cabinet.side, cabinet.at_war) = (Some(side), true)
            }
            Business::Instructs { motion: Motion::Peace, .. } => cabinet.done = true,
            _ => {}
        }
    }
}
