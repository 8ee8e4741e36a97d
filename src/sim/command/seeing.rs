//! What each officer sees and hears. Only this, the riders and a campaign's news put the truth into his beliefs.

use std::cell::OnceCell;

use bevy_ecs::prelude::*;

use super::sighting::Tally;
use crate::{
    journal::{
        What,
        question::{Sighting, Tactic},
    },
    rules::{
        Metres, Minutes, Point,
        measure::{least, squared},
        troops::Arm,
    },
    scenario::cast::{CommandId, SideId},
    sim::world::{
        Beliefs, Block, Clock, Contact, Duty, Field, Fights, Game, HOURLY, Id, LastLook, Leader, Log, ROUND, Return,
        SPAWNED, STEP, Strips, keep_nearest,
    },
};

/// Minutes.
const STAFF_RIDE_EVERY: u32 = 30;
const AIDES_RIDE_EVERY: u32 = 15;
/// Metres.
const SAME_CANNONADE: f32 = 5000.0;
/// Metres, and fit men, by which a body or an eye may change and be the same.
const SAME_PLACE: f32 = 80.0;
const SAME_STRENGTH: f32 = 100.0;
/// Metres from its middle at which a body may still have a unit.
const BODY_SPREADS: f32 = 400.0;
/// Metres behind his front from which he came, when asking what hid an enemy.
const APPROACH: f32 = 600.0;

/// The state of the units directly under one officer, as he would write it down.
pub fn muster_return(game: &Game, field: &Field, id: CommandId, duty: &Duty, now: Minutes) -> Return {
    let (mut men, mut fit, mut fatigue, mut disorder, mut weight, mut middle) = (0.0, 0.0, 0.0, 0.0, 0.0, Point::ZERO);
    for block in field.under(game, id) {
        men += block.fighter.men as f32;
        fit += block.fit;
        fatigue += block.fighter.fatigue * block.fighter.men as f32;
        disorder += block.disorder * block.fighter.men as f32;
        weight += block.fit + 1.0;
        middle += block.at * (block.fit + 1.0);
    }
    let at = if weight > 0.0 { middle / weight } else { field.leader(id).at };
    let (task, progress, heeded, detached) = (duty.own.task, duty.progress, duty.heeded, duty.detached);
    Return {
        command: id,
        officer: field.leader(id).officer,
        at,
        officer_at: field.leader(id).at,
        began: game.cast[id].units.iter().map(|&unit| field[unit].began as f32).sum(),
        starving: game.cast[id].units.iter().any(|&unit| field[unit].starving && field[unit].fighter.men > 0),
        wagons_empty: field.under(game, id).any(|block| block.wagons_empty),
        men,
        fit,
        fatigue: fatigue / men.max(1.0),
        disorder: disorder / men.max(1.0),
        task,
        progress,
        heeded,
        detached,
        sector: Some(duty.own.sector()),
        answers_to: duty.answers_to,
        stage: duty.stage(),
        seen: now,
    }
}

/// The units directly under one officer, as they would look from afar to any of the enemy.
struct Target {
    at: Point,
    /// Metres from there to its furthest unit.
    spread: f32,
    /// Those that are not lying hidden, and those whose smoke shows over a crest.
    in_the_open: Option<Tally>,
    firing: Option<Tally>,
}

/// Every body on the field. What is asked about one is worked out once, for all who ask.
struct Bodies<'a> {
    game: &'a Game,
    field: &'a Field,
    duty_of: &'a dyn Fn(CommandId) -> &'a Duty,
    now: Minutes,
    places: [Strips<CommandId>; 2],
    changed_at: Vec<Minutes>,
    returns: Vec<OnceCell<Return>>,
    targets: Vec<OnceCell<Target>>,
}

impl Bodies<'_> {
    fn place(&self, id: CommandId) -> Point {
        self.field.contact(id).at.unwrap_or(self.field.leader(id).at)
    }

    /// At most so many of a side's that are within reach of an eye, the nearest, in order of command.
    fn near(&self, side: SideId, eye: Point, reach: f32, most: usize) -> Vec<CommandId> {
        let mut near = Vec::with_capacity(most.min(self.returns.len()));
        self.places[side.index()].each(eye, reach, 0.0, |id| near.push(id));
        keep_nearest(&mut near, most, |&id| self.place(id).distance_squared(eye));
        near
    }

    fn state(&self, id: CommandId) -> &Return {
        self.returns[id.index()].get_or_init(|| muster_return(self.game, self.field, id, (self.duty_of)(id), self.now))
    }

    fn target(&self, id: CommandId) -> &Target {
        self.targets[id.index()].get_or_init(|| {
            let (blocks, at) = (self.field.under(self.game, id), self.state(id).at);
            Target {
                at,
                spread: self.field.spread(self.game, id, at),
                in_the_open: Tally::of(blocks.clone().filter(|block| !block.lies_hidden())),
                firing: Tally::of(blocks.filter(|block| block.firing())),
            }
        })
    }
}

/// When each body last looked any different: by moving, losing men, or opening or ceasing fire.
fn note_changes(
    game: &Game,
    field: &Field,
    now: Minutes,
    looks: &mut Query<(&Id<CommandId>, &mut LastLook)>,
) -> Vec<Minutes> {
    let mut changed_at = vec![now; game.cast.commands.len()];
    for (&Id(id), mut last) in looks.iter_mut() {
        let Contact { at: Some(at), is_in_view: true, .. } = field.contact(id) else { continue };
        let add = |(fit, signs), block: &Block| {
            (fit + block.fit, signs | u8::from(block.firing()) | u8::from(block.moved != Point::ZERO) << 1)
        };
        let (fit, signs) = field.under(game, id).fold((0.0, 0), add);
        let appearance = ((at / SAME_PLACE).as_ivec2(), (fit / SAME_STRENGTH) as u32, signs);
        if last.appearance != appearance {
            (last.appearance, last.changed_at) = (appearance, now);
        }
        changed_at[id.index()] = last.changed_at;
    }
    changed_at
}

/// A brigadier who has his superior by him takes only every other long look himself.
fn leaves_it_to_his_chief(game: &Game, field: &Field, id: CommandId, clock: &Clock) -> bool {
    let is_by_him = |chief| field.leader(chief).at.distance(field.leader(id).at) < game.rules().sight.own_troops;
    let is_his_turn = (clock.now.whole() / (2 * ROUND) + id.0).is_multiple_of(2);
    field.contact(id).is_in_view
        && game.cast[id].subordinates.is_empty()
        && !is_his_turn
        && game.cast[id].superior.is_some_and(is_by_him)
}

pub fn look(
    (game, clock, field, fights): (Res<Game>, Res<Clock>, Res<Field>, Fights),
    mut log: ResMut<Log>,
    duties: Query<&Duty>,
    mut beliefs: Query<&mut Beliefs>,
    mut looks: Query<(&Id<CommandId>, &mut LastLook)>,
) {
    let (game, field, now, sight) = (&*game, &*field, clock.now, &game.rules().sight);
    let (first, by_day) = (now == STEP, clock.sight(game.rules()));
    let looks_far = if clock.night { first || clock.every(HOURLY) } else { clock.dawn() || clock.every(2 * ROUND) };
    let range = if clock.night {
        sight.by_night.0
    } else if looks_far {
        by_day
    } else {
        sight.glance.0
    }
    .min(by_day);
    let staff_ride = game.scale().staff_rides.filter(|_| looks_far && (clock.every(STAFF_RIDE_EVERY) || clock.dawn()));
    let hears_guns = |id| fights.any(|fight| fight.at.distance(field.leader(id).at) < sight.guns_heard);
    let aides_ride = |id| clock.every(AIDES_RIDE_EVERY) && !clock.night && hears_guns(id);
    // Between his long looks only a brigadier whose troops are on the move or near the enemy glances about.
    let glances = |contact: Contact| contact.alert && contact.at.is_some() && !contact.is_quiet;
    let has_cause = |id| {
        field.contact(id).is_in_view
            || game.scale().staff_rides.is_none()
            || staff_ride.is_some()
            || first
            || hears_guns(id)
    };
    let is_due = |&id: &CommandId| {
        field.contact(id).minutes > 0
            && field.leader(id).present
            && ((looks_far && has_cause(id)) || field.contact(id).alert || aides_ride(id))
    };
    let mut due = game.cast.command_ids().filter(is_due).peekable();
    if due.peek().is_none() {
        return;
    }
    let in_view = |side| {
        let ids = game.cast.command_ids().filter(|&id| game.cast[id].side == side && field.contact(id).is_in_view);
        ids.filter_map(|id| Some((field.contact(id).at?, 0.0, id))).collect()
    };
    let bodies = Bodies {
        game,
        field,
        now,
        duty_of: &|id| duties.get(game.entity(id)).expect(SPAWNED),
        places: SideId::BOTH.map(in_view),
        changed_at: note_changes(game, field, now, &mut looks),
        returns: game.cast.command_ids().map(|_| OnceCell::new()).collect(),
        targets: game.cast.command_ids().map(|_| OnceCell::new()).collect(),
    };
    let mut overnight = Vec::new();
    for id in due {
        let (beliefs, contact) = (beliefs.get_mut(game.entity(id)).expect(SPAWNED).into_inner(), field.contact(id));
        let looks_far =
            looks_far && (first || clock.night || clock.dawn() || !leaves_it_to_his_chief(game, field, id, &clock));
        let range = if looks_far { range } else { range.min(sight.glance.0) };
        let observer = Observer { game, field, bodies: &bodies, id, leader: field.leader(id), now, range };
        beliefs.note_friend(*bodies.state(id));
        if looks_far && (contact.alert || game.scale().staff_rides.is_none()) {
            observer.look_at_friends(beliefs);
        }
        if let Some(ride) = staff_ride.or(aides_ride(id).then_some(sight.aides_ride)) {
            observer.hear_from_staff(beliefs, ride);
        }
        if (looks_far && (contact.is_in_view || !beliefs.enemies.is_empty())) || glances(contact) {
            let knew = beliefs.credited(now).next().is_some();
            observer.look_at_enemies(
                &mut looks.get_mut(game.entity(id)).expect(SPAWNED).1,
                looks_far,
                beliefs,
                &mut log,
            );
            observer.forget_the_furthest(beliefs);
            if let Some(at) = (!knew && !first).then(|| beliefs.credited(now).next().map(|enemy| enemy.at)).flatten() {
                let (officer, men) = (observer.leader.officer, beliefs.enemy_men(now) as u32);
                beliefs.news = Some((log.write(None, at, What::Sighted { officer, men }), now));
            }
        }
        observer.listen(&clock, &fights, beliefs, &mut log);
        if first {
            overnight.extend(beliefs.enemies.iter().map(|&enemy| (game.post(id).army, enemy)));
        }
    }
    // What the outposts could see before the start has reached headquarters already.
    overnight.sort_by(|a, b| b.1.men.total_cmp(&a.1.men));
    for (army, enemy) in overnight {
        beliefs.get_mut(game.entity(army)).expect(SPAWNED).note_enemy(enemy);
    }
}

struct Observer<'a> {
    game: &'a Game,
    field: &'a Field,
    id: CommandId,
    bodies: &'a Bodies<'a>,
    leader: &'a Leader,
    now: Minutes,
    range: f32,
}

impl Observer<'_> {
    fn look_at_friends(&self, beliefs: &mut Beliefs) {
        let (cast, eye, sight) = (&self.game.cast, self.leader.at, &self.game.rules().sight);
        let mut look = |id: CommandId, range: Metres| {
            let (at, has_men) = (self.bodies.place(id), self.field.contact(id).at.is_some());
            let distance = at.distance(eye);
            let seen = distance < self.range.min(range.0)
                && (distance < sight.friends_at_hand || self.game.terrain().in_sight(eye, at));
            if seen && (self.field.leader(id).present || has_men) {
                beliefs.note_friend(*self.bodies.state(id));
            }
        };
        self.game.post(self.id).branch.iter().skip(1).for_each(|&id| look(id, sight.own_troops));
        let beside = cast[self.id].superior.iter().flat_map(|&above| &cast[above].subordinates);
        let beside = beside.filter(|&&other| other != self.id).flat_map(|&other| &self.game.post(other).branch);
        let distance = |id: &&CommandId| self.bodies.place(**id).distance_squared(eye);
        let mut neighbours: Vec<_> = beside.filter(|id| distance(id) < squared(sight.neighbours.0)).collect();
        keep_nearest(&mut neighbours, self.game.bodies_minded(self.id), distance);
        neighbours.into_iter().for_each(|&id| look(id, sight.neighbours));
    }

    /// Of what he has seen and been told, other than of his own troops.
    fn forget_the_furthest(&self, beliefs: &mut Beliefs) {
        let (game, eye, most) = (self.game, self.leader.at, self.game.bodies_minded(self.id).saturating_mul(2));
        keep_nearest(&mut beliefs.enemies, most, |enemy| enemy.at.distance(eye));
        let his = |state: &Return| game.cast.chain(state.command).any(|each| each == self.id);
        let distance = |state: &Return| if his(state) { -1.0 } else { state.at.distance(eye) };
        keep_nearest(&mut beliefs.friends, most.saturating_add(game.post(self.id).branch.len()), distance);
    }

    fn hear_from_staff(&self, beliefs: &mut Beliefs, ride: Metres) {
        let near = |each: &&CommandId| {
            self.field.leader(**each).present && self.bodies.place(**each).distance(self.leader.at) < ride
        };
        let post = self.game.post(self.id);
        // A column's commander hears from headquarters as it does from him.
        post.branch
            .iter()
            .chain((post.column == self.id).then_some(&post.army))
            .filter(near)
            .for_each(|&each| beliefs.note_friend(*self.bodies.state(each)));
    }

    fn listen(&self, clock: &Clock, fights: &Fights, beliefs: &mut Beliefs, log: &mut Log) {
        let (scale, &Leader { officer, at, .. }) = (self.game.scale(), self.leader);
        let heard = fights.heard_from(self.game, at, self.now);
        let died_away = |sound| clock.night || fights.nearest(sound, SAME_CANNONADE).is_none();
        if scale.distant_guns.is_some() && beliefs.guns_heard.is_some_and(died_away) {
            beliefs.guns_heard = None;
        }
        if heard.is_some() && (self.bodies.duty_of)(self.id).detached && !self.game.post(self.id).garrison {
            if beliefs.guns_heard.is_none() {
                beliefs.has_changed = true;
                beliefs.news = Some((log.write(None, at, What::HearsGuns { officer }), self.now));
            }
            beliefs.guns_heard = heard;
        }
    }

    fn look_at_enemies(&self, last: &mut LastLook, looks_far: bool, beliefs: &mut Beliefs, log: &mut Log) {
        let (terrain, sight, post) = (self.game.terrain(), &self.game.rules().sight, self.leader.at);
        // He rides to the head of his troops to look, and they tell him what is right before them.
        let own = self.field.under(self.game, self.id);
        let head = least(own, |block| -block.at.dot(block.facing)).map_or(post, |block| block.at);
        let eye = if head != post && terrain.heights.at(head) > terrain.heights.at(post) { head } else { post };
        let still_holds =
            |&(_, from, range): &(Minutes, Point, f32)| from.distance(head) < SAME_PLACE && range >= self.range;
        let held = last.taken.filter(still_holds);
        let (enemy, most) = (self.game.cast[self.id].side.enemy(), self.game.bodies_minded(self.id));
        for id in self.bodies.near(enemy, eye, self.range + BODY_SPREADS, most) {
            if let Some((looked, ..)) = held.filter(|(looked, ..)| self.bodies.changed_at[id.index()] <= *looked) {
                match beliefs.enemy_mut(id).filter(|known| known.seen >= looked) {
                    Some(known) if known.by != self.leader.officer || known.hearsay => {}
                    Some(known) => {
                        known.seen = if looks_far { self.now } else { known.seen };
                        continue;
                    }
                    None => continue,
                }
            }
            let Some(tally) = self.make_out(id, (eye, head)) else { continue };
            let sighting = tally.seen(self.game, (self.leader.officer, post), id, self.now);
            let runs_into = self.leader.task.attacks() && sighting.at.distance(head) < sight.surprise && head != post;
            if runs_into && !beliefs.has_heard_of(id) {
                self.note_surprise(&sighting, head, log);
            }
            beliefs.note_enemy(sighting);
        }
        if looks_far {
            last.taken = Some((self.now, held.map_or(head, |(_, from, _)| from), self.range));
            self.miss_the_departed((eye, head), beliefs);
        }
    }

    /// As much of a body as he can see. It shows or hides as a whole, but for its nearest unit and any that he is upon.
    fn make_out(&self, id: CommandId, (eye, head): (Point, Point)) -> Option<Tally> {
        let (terrain, sight, target) = (self.game.terrain(), &self.game.rules().sight, self.bodies.target(id));
        let distance = |at: Point| at.distance_squared(eye).min(at.distance_squared(head)).sqrt();
        let middle = distance(target.at);
        if middle - target.spread >= self.range {
            return None;
        }
        let (shows, is_far) = (terrain.in_sight(eye, target.at), middle > sight.seen_as_one);
        if (shows || is_far) && middle + target.spread < self.range && middle - target.spread >= sight.in_cover {
            return if shows { target.in_the_open } else { target.firing };
        }
        let blocks = self.field.under(self.game, id);
        let nearest = least(blocks.clone().filter(|_| !shows && !is_far), |block| block.at.distance_squared(eye));
        let nearest = nearest.filter(|block| terrain.in_sight(eye, block.at)).map(|block| block.id);
        let visible = |block: &&Block| {
            let (distance, is_bare) = (distance(block.at), shows || block.firing() || nearest == Some(block.id));
            distance < self.range && (distance < sight.in_cover || (is_bare && !block.lies_hidden()))
        };
        Tally::of(blocks.filter(visible))
    }

    fn note_surprise(&self, enemy: &Sighting, head: Point, log: &mut Log) {
        let (terrain, duty) = (self.game.terrain(), (self.bodies.duty_of)(self.id));
        let hidden_by = Some(terrain.ground(enemy.at)).filter(|ground| ground.hides());
        if let Some(hidden_by) = hidden_by.or(terrain.obstacle(head - duty.own.facing * APPROACH, enemy.at)) {
            let by = if enemy.guns > 0.0 { Arm::Guns } else { enemy.arm };
            let (officer, rating) = (self.leader.officer, self.field.leader(self.id).offence);
            let tactic = Tactic::Surprised { by, hidden_by };
            log.write(duty.cause, enemy.at, What::Tactic { officer, tactic, rating });
        }
    }

    fn miss_the_departed(&self, (eye, head): (Point, Point), beliefs: &mut Beliefs) {
        let (terrain, sight) = (self.game.terrain(), &self.game.rules().sight);
        let unseen = |known: &&mut Sighting| known.men > 0.0 && known.seen + sight.missed_after < self.now;
        for stale in beliefs.enemies.iter_mut().filter(unseen) {
            let distance = stale.at.distance_squared(eye).min(stale.at.distance_squared(head)).sqrt();
            let long_gone = self.now - stale.seen > Minutes::HOUR && distance < self.range * sight.seen_to_be_empty;
            let open = || !terrain.ground(stale.at).shelters() && terrain.in_sight(eye, stale.at);
            if distance < sight.in_cover.0.min(self.range) || (long_gone && open()) {
                *stale = Sighting { men: 0.0, fit: 0.0, seen: self.now, ..*stale };
                beliefs.has_changed = true;
            }
        }
    }
}
