//! Aides-de-camp ride to a man who may be moving, and deliver their letters or are lost with them.

use bevy_ecs::prelude::*;

use super::sighting::count;
use crate::{
    journal::{
        EventId, What,
        event::{Mishap, News},
        question::Sighting,
    },
    rules::{Minutes, Point, dice::Purpose, measure::toward, troops::Arm},
    scenario::cast::{CommandId, OfficerId},
    sim::world::{
        Beliefs, Block, Campaign, Clock, Condition, Control, Delivery, Desk, Field, Game, Letter, Log, Mind, Order,
        ROUND, Reach, Received, Rider, SPAWNED, STEP,
    },
    terrain::Travel,
};

/// Metres a minute, as guessed for troops whose orders have been captured.
const MARCHING_PACE: f32 = 50.0;
/// Times the reach of the pickets.
const WIDE_BERTH: f32 = 1.5;
/// Metres.
const LOOKS_AHEAD: f32 = 20_000.0;
/// The cosine of the angle within which an enemy is ahead of him.
const IN_HIS_WAY: f32 = 0.3;
/// How much of his heading he keeps as he swerves.
const PRESSES_ON: f32 = 0.3;
/// When a broken bridge or a fortress closes the only way.
const TRIES_AGAIN_AFTER: Minutes = Minutes::HOUR;
/// Keeps a post's number apart from the minute in the key of a throw.
const POST_BITS: u32 = 12;

type Posts<'w, 's> = Query<'w, 's, (&'static mut Beliefs, &'static mut Desk, &'static mut Mind)>;

pub fn ride(
    mut commands: Commands,
    (game, clock, field, campaign): (Res<Game>, Res<Clock>, Res<Field>, Res<Campaign>),
    mut log: ResMut<Log>,
    mut riders: Query<(Entity, &mut Rider)>,
    mut posts: Posts,
    mut conditions: Query<&mut Condition>,
) {
    // He is stepped as often as the man whom he rides to, when he is near him.
    let is_his_turn = |rider: &Rider| {
        let is_near = rider.at.distance(field.leader(rider.to).at) < game.rules().orders.long_ride.0 / 2.0;
        rider.is_a_voice() || clock.is_whole_round() || (is_near && field.contact(rider.to).minutes > 0)
    };
    let mut abroad: Vec<_> =
        riders.iter_mut().filter(|(_, rider)| rider.held_until < clock.now && is_his_turn(rider)).collect();
    abroad.sort_by_key(|(_, rider)| rider.id);
    for (entity, mut rider) in abroad {
        let (receiver, place, there) = match rider.letter {
            Letter::Recall(unit, _) => (game.cast[unit].colonel, field[unit].at, field[unit].present),
            _ => {
                let leader = field.leader(rider.to);
                (leader.officer, leader.at, leader.present || game.post(rider.to).arrives > clock.now)
            }
        };
        let since = rider.rode_until.replace(clock.now).unwrap_or(clock.now - STEP).max(rider.held_until);
        let (minutes, side) = ((clock.now - since).as_f32(), game.cast[rider.from].side);
        let reach = Reach { game: &game, field: &field, campaign: &campaign, side };
        let arrived = rider.is_a_voice() || gallop(reach, &mut rider, place, &clock, minutes);
        let mishap = match (there, arrived) {
            (false, _) => Some(Mishap::NobodyThere),
            (true, true) => None,
            (true, false) => match hazard(&game, &field, &rider, &clock, minutes).filter(|_| !rider.spared) {
                None => continue,
                mishap => mishap,
            },
        };
        commands.entity(entity).despawn();
        let told = log.next;
        end_journey(&game, &mut log, &rider, (receiver, mishap), &mut posts, &mut conditions);
        let pickets = game.rules().orders.pickets.0;
        let captor = field.nearest(game.cast[rider.from].side.enemy(), rider.at, pickets, |_| true);
        if let (Some(Mishap::Captured), Some(captor)) = (mishap, captor) {
            let reader = game.post(captor.command).column;
            let mut beliefs = posts.get_mut(game.entity(reader)).expect(SPAWNED).0;
            intercept(&game, &field, &mut log, &rider, (reader, &mut beliefs), told);
        }
    }
}

/// His letter is delivered, or its loss is recorded.
fn end_journey(
    game: &Game,
    log: &mut Log,
    rider: &Rider,
    (to, mishap): (OfficerId, Option<Mishap>),
    posts: &mut Posts,
    conditions: &mut Query<&mut Condition>,
) {
    let lose = |log: &mut Log, &Order { id, from, .. }: &Order, mishap| {
        log.write(Some(id), rider.at, What::OrderLost { order: id, from, to, mishap });
    };
    let (mut beliefs, mut desk, mut mind) = posts.get_mut(game.entity(rider.to)).expect(SPAWNED);
    // He may not believe a report or a warning.
    let is_doubted = matches!(rider.letter, Letter::Report { news: Some(News::Message(message)), .. } if !message.subject.wants_an_answer());
    if mishap.is_none() {
        rider.sightings.iter().filter(|_| !is_doubted).for_each(|&sighting| beliefs.note_enemy(sighting));
        rider.neighbours.iter().for_each(|&state| beliefs.note_friend(state));
    }
    match (&rider.letter, mishap) {
        (Letter::Order(order) | Letter::Recall(_, order), Some(mishap)) => lose(log, order, mishap),
        (Letter::Order(_), None) => hand_in(rider, log, to, None, (&mut desk, &mut mind)),
        (&Letter::Instruction(government, motion, vote), _) => desk.instructions.push((government, motion, vote)),
        (Letter::Recall(unit, order), None) => {
            let mut condition = conditions.get_mut(game.entity(*unit)).expect(SPAWNED);
            match condition.control {
                Control::Strayed(_) => condition.control = Control::Reading(Box::new(order.clone()), log.now),
                _ => lose(log, order, Mishap::Overtaken),
            }
        }
        (Letter::Report { .. }, Some(Mishap::NobodyThere)) => {}
        (&Letter::Report { from, cause, .. }, Some(mishap)) => {
            log.write(cause, rider.at, What::ReportLost { from, to, mishap });
        }
        (Letter::Report { from, news, cause, returns }, None) => {
            returns.iter().for_each(|&state| beliefs.note_friend(state));
            let Some(news) = *news else { return };
            let event = log.write(*cause, rider.at, What::Report { from: *from, to, news });
            if news == News::Query {
                let queried =
                    desk.issued.iter_mut().filter(|issued| issued.to == rider.from && issued.state != Delivery::Heeded);
                queried.for_each(|issued| issued.state = Delivery::Unsent);
            } else if let News::Message(message) = news {
                let (from, written, enclosed) = (rider.from, rider.since, rider.sightings.clone());
                desk.in_tray.push(Received { from, message, written, event, enclosed });
                mind.stirred = true;
            } else if let News::Word { step, cue } = news {
                desk.word_in.push((step, cue));
                mind.stirred = true;
            } else {
                (beliefs.news, mind.stirred) = (Some((event, log.now)), true);
            }
        }
    }
}

/// The end of an order's journey. Of two orders that meet on a desk, the earlier is lost, unless it was drawn over
/// the head of the other's writer.
pub fn hand_in(
    rider: &Rider,
    log: &mut Log,
    to: OfficerId,
    mishap: Option<Mishap>,
    (desk, mind): (&mut Desk, &mut Mind),
) {
    let Letter::Order(order) = &rider.letter else { return };
    let outranks = |order: &Order| order.mission.drawn && order.mission.told_off_by.is_some();
    let gives_way = desk.latest > Some(order.id) || desk.unread.as_ref().is_some_and(|(unread, _)| outranks(unread));
    let lost = if mishap.is_some() || (gives_way && !outranks(order)) {
        Some(order.clone())
    } else {
        (desk.latest, mind.stirred) = (desk.latest.max(Some(order.id)), true);
        desk.unread.replace((order.clone(), log.now)).map(|(unread, _)| unread)
    };
    if let Some(Order { id, from, .. }) = lost {
        log.write(
            Some(id),
            rider.at,
            What::OrderLost { order: id, from, to, mishap: mishap.unwrap_or(Mishap::Overtaken) },
        );
    }
}

/// A report betrays the troops in it, and an order those that it is meant for.
fn intercept(
    game: &Game,
    field: &Field,
    log: &mut Log,
    rider: &Rider,
    (reader, beliefs): (CommandId, &mut Beliefs),
    loss: EventId,
) {
    let (officer, now) = (field.leader(reader).officer, log.now);
    let (from, betrayed) = match &rider.letter {
        Letter::Report { from, returns, .. } => {
            (*from, returns.iter().map(|state| state.betrayed(game.cast[state.command].arm, officer)).collect())
        }
        Letter::Order(order) if order.mission.errand => {
            let bound = |&id: &CommandId| {
                let body = count(game, (officer, rider.at), id, field.under(game, id), now)?;
                Some(Sighting { moving: toward(body.at, order.mission.at) * MARCHING_PACE, hearsay: true, ..body })
            };
            (order.from, game.post(rider.to).branch.iter().filter_map(bound).collect())
        }
        _ => (officer, Vec::new()),
    };
    if game.scale().captured_letters_tell && betrayed.iter().any(|body| body.men > 0.0) {
        let men: f32 = betrayed.iter().map(|body| body.men).sum();
        let betrays = Some((men as u32, betrayed.iter().map(|body| body.at * body.men).sum::<Point>() / men));
        betrayed.into_iter().filter(|body| body.men > 0.0).for_each(|body| beliefs.note_enemy(body));
        beliefs.news = Some((log.write(Some(loss), rider.at, What::Intercepts { officer, from, betrays }), now));
    }
}

/// So many minutes' ride toward a man who may himself be moving. True on arrival.
fn gallop(reach: Reach, rider: &mut Rider, goal: Point, clock: &Clock, minutes: f32) -> bool {
    let (rules, terrain) = (reach.game.rules(), reach.game.terrain());
    let pace = if clock.now - rider.since <= rules.orders.gallop_lasts {
        rules.orders.gallop_pace
    } else {
        rules.orders.rider_pace
    };
    let off_road = || rules.ground.of(terrain.ground(rider.at)).pace.max(rules.orders.worst_going);
    let going = if terrain.cell(rider.at).road { 1.0 } else { off_road() };
    let mut stride = minutes * pace * going * if clock.night { rules.orders.by_night } else { 1.0 };
    let long_ride = rules.orders.long_ride.0;
    let far = rider.at.distance(goal) > if rider.path.is_empty() { long_ride } else { long_ride / 2.0 };
    if !far && terrain.dry(rider.at, goal) && !reach.is_closed(rider.at, goal) {
        rider.path.clear();
    } else if rider.path.is_empty() {
        // He goes round those who are near enough to be where they were seen. The rest he meets as they come.
        let is_known =
            |enemy: &&Sighting| enemy.men > 0.0 && !enemy.hearsay && enemy.at.distance(rider.at) < LOOKS_AHEAD;
        let known = rider.sightings.iter().filter(|_| far).filter(is_known);
        let avoid: Vec<_> =
            known.map(|enemy| (enemy.at, rules.orders.pickets.0 * WIDE_BERTH)).chain(reach.barriers()).collect();
        rider.path = terrain
            .route(rider.at, goal, if far { Travel::ByRoad } else { Travel::AcrossCountry }, &avoid)
            .unwrap_or_default();
        rider.path.reverse();
    }
    while let Some(&next) = rider.path.last() {
        let distance = rider.at.distance(next);
        let to = rider.at.move_towards(next, stride);
        if reach.is_closed(rider.at, to) {
            (rider.held_until, rider.path) = (clock.now + TRIES_AGAIN_AFTER, Vec::new());
            return false;
        }
        rider.at = to;
        if distance > stride {
            return false;
        }
        stride -= distance;
        rider.path.pop();
    }
    if !reach.allows(rider.at, rider.at.move_towards(goal, stride), 0.0) {
        return false;
    }
    if rider.at.distance(goal) <= stride {
        rider.at = goal;
        return true;
    }
    let mut heading = toward(rider.at, goal);
    // He skirts the enemy whom he can see, unless the man he seeks is nearer.
    let in_view = |block: &Block| block.formed() && !block.lies_hidden();
    let enemy = reach.field.nearest(reach.side.enemy(), rider.at, rules.orders.rider_skirts.0, in_view);
    if let Some(enemy) = enemy.filter(|enemy| enemy.at.distance(rider.at) < rider.at.distance(goal)) {
        let danger = toward(rider.at, enemy.at);
        let swerve = danger.perp() * danger.perp_dot(heading).signum();
        if heading.dot(danger) > IN_HIS_WAY && terrain.dry(rider.at, rider.at + swerve * stride) {
            heading = (swerve + heading * PRESSES_ON).normalize_or(heading);
        }
    }
    rider.at = terrain.within(rider.at + heading * stride);
    false
}

fn hazard(game: &Game, field: &Field, rider: &Rider, clock: &Clock, minutes: f32) -> Option<Mishap> {
    let (rules, side, now) = (&game.rules().orders, game.cast[rider.from].side, clock.now);
    let dice = || game.dice(Purpose::Ride, rider.from.0, now, rider.to.0 ^ (rider.since.whole() << POST_BITS));
    let picketed = |side| field.any_near(side, rider.at, rules.pickets.0, Block::formed);
    if game.scale().picketed && clock.round() && picketed(side.enemy()) && !picketed(side) {
        return dice().chance(rules.rider_taken * (minutes / ROUND as f32).max(1.0)).then_some(Mishap::Captured);
    }
    let enemy = field.nearest(side.enemy(), rider.at, rules.rider_danger.0, |block| block.formed())?;
    let mut dice = dice();
    let escorted = field.any_near(side, rider.at, rules.rider_danger.0, |block| block.formed());
    let outridden = if enemy.arm() == Arm::Horse { rules.outridden } else { 1.0 };
    if !escorted && dice.chance(rules.rider_taken * outridden * minutes) {
        Some(Mishap::Captured)
    } else {
        dice.chance(rules.rider_shot * minutes).then_some(Mishap::Shot)
    }
}
