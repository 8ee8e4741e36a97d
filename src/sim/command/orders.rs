//! Orders go down the chain of command, by voice within hail and otherwise by rider.

use bevy_ecs::prelude::*;

use super::reports::Reporter;
use crate::{
    journal::{EventId, What, event::Carrier, mission::Mission, question::Sighting},
    rules::{Minutes, Point, rulebook::OrdersRules},
    scenario::cast::{CommandId, OfficerId},
    sim::world::{
        Beliefs, Characters, Clock, Delivery, Desk, Duty, Field, Game, Holder, Id, Issued, Letter, Log, Mind, Order,
        Posted, QUARTER_HOUR, ROUND, Return, Rider, keep_nearest,
    },
};

/// Minutes. With no news and no enemy near, an officer asks himself so seldom whether a return is due.
const ROUTINE_EVERY: u32 = 60;

/// Writes an order and enters it in the record.
pub fn write_order(
    log: &mut Log,
    holder: &Holder,
    clarity: u8,
    to: OfficerId,
    (mission, then): (Mission, Vec<Mission>),
    cause: EventId,
    repeated: bool,
) -> Order {
    let from = holder.officer;
    Order {
        id: log.write(
            Some(cause),
            holder.at,
            What::OrderSent { from, to, mission, then: then.clone(), repeated, forged: false },
        ),
        from,
        mission,
        then,
        written_at: holder.at,
        clarity,
        repeated,
        by: Carrier::Rider,
    }
}

pub fn write_issued(issued: &Issued, log: &mut Log, holder: &Holder, clarity: u8, to: OfficerId) -> Order {
    write_order(log, holder, clarity, to, (issued.mission, issued.then.clone()), issued.cause, issued.tries > 0)
}

pub fn mark_sent(issued: &mut Issued, order: EventId, answer_due: Minutes) {
    issued.orders = Some((issued.orders.map_or(order, |(first, _)| first), order));
    (issued.state, issued.tries) = (Delivery::Due(answer_due), issued.tries.saturating_add(1));
}

type Writer<'a> = (&'a Id<CommandId>, &'a Holder, &'a Duty, &'a Beliefs, &'a Mind, &'a mut Desk);

/// Each officer sends his orders, and then his report.
pub fn send(
    mut commands: Commands,
    (game, field): (Res<Game>, Res<Field>),
    mut clock: ResMut<Clock>,
    mut log: ResMut<Log>,
    characters: Characters,
    mut posts: Query<Writer>,
) {
    let (rules, now, mut writers) = (&game.rules().orders, clock.now, Vec::new());
    for (&Id(id), holder, duty, beliefs, mind, desk) in &mut posts {
        let is_routine = || clock.every(if field.contact(id).alert { QUARTER_HOUR } else { ROUTINE_EVERY });
        let has_thought = || now - mind.thought_at < Minutes::new(ROUND.max(field.contact(id).minutes.into()));
        let is_his_round = clock.round() && field.contact(id).minutes > 0;
        let reports = desk.query.is_some() || (is_his_round && (has_thought() || is_routine()));
        let has_orders =
            || desk.issued.iter().any(|issued| matches!(issued.state, Delivery::Unsent | Delivery::InPerson(_)));
        if (reports || !desk.word_out.is_empty() || !desk.out_tray.is_empty() || has_orders()) && holder.present() {
            writers.push((id, holder, duty, beliefs, desk.into_inner(), reports));
        }
    }
    writers.sort_unstable_by_key(|(id, ..)| *id);
    for (id, holder, duty, beliefs, desk, reports) in writers {
        for issued in &mut desk.issued {
            if !matches!(issued.state, Delivery::Unsent | Delivery::InPerson(_)) {
                continue;
            }
            let receiver = field.leader(issued.to);
            let in_hail = receiver.at.distance(holder.at) <= rules.hail;
            if matches!(issued.state, Delivery::InPerson(until) if !in_hail && now < until) {
                continue;
            }
            let clarity = characters.staff_work(id, holder.officer);
            let mut order = write_issued(issued, &mut log, holder, clarity, receiver.officer);
            if in_hail {
                order.by = Carrier::Voice;
            }
            let distance = beliefs.friend(issued.to).map_or(0.0, |state| state.at.distance(holder.at));
            let ride = distance / rules.rider_pace
                * if distance > rules.long_ride { rules.there_and_back } else { 1.0 }
                + if issued.mission.errand { rules.errand_takes.as_f32() } else { 0.0 };
            mark_sent(issued, order.id, now + Minutes::from_f32(ride) + rules.patience);
            let mut sightings = enclosures(rules, beliefs, holder.at, &issued.mission, now);
            keep_nearest(&mut sightings, game.bodies_minded(issued.to), |enemy| enemy.at.distance(issued.mission.at));
            let beside = |state: &&Return| {
                game.post(state.command).column != issued.to
                    && state.seen <= now
                    && state.at.distance(receiver.at) < rules.errand_tells_of
            };
            let neighbours = beliefs.friends.iter().filter(|_| issued.mission.errand).filter(beside).copied().collect();
            let rider = Rider::mount(&mut clock, id, issued.to, holder.at, Letter::Order(order));
            commands.spawn(Rider { sightings, neighbours, ..rider });
        }
        for (to, news, cause) in desk.word_out.drain(..) {
            let letter =
                Letter::Report { from: holder.officer, news: Some(news), cause: Some(cause), returns: Vec::new() };
            commands.spawn(Rider::mount(&mut clock, id, to, holder.at, letter));
        }
        let reporter = Reporter { game: &game, field: &field, id, holder, duty, beliefs };
        for Posted { to, news, cause } in desk.out_tray.drain(..) {
            commands.spawn(reporter.report(&mut clock, to, Some(news), Some(cause)));
        }
        if reports {
            reporter.write(&mut clock, desk, field.contact(id).alert, &mut commands);
        }
    }
}

/// An order tells its reader where the enemy is thought to be, so far as it concerns him.
fn enclosures(rules: &OrdersRules, beliefs: &Beliefs, from: Point, mission: &Mission, now: Minutes) -> Vec<Sighting> {
    let reach = if mission.errand { rules.errand_tells_of } else { rules.order_tells_of };
    let concerns = |at: Point| at.distance(mission.at).min(at.distance(from)) < reach;
    let rumoured =
        beliefs.enemies.iter().filter(|enemy| mission.errand && enemy.hearsay && now - enemy.seen < Minutes::DAY);
    beliefs.credited(now).chain(rumoured).filter(|enemy| concerns(enemy.at)).copied().collect()
}
