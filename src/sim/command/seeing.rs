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
        Alert, Beliefs, Block, Clock, Duty, Field, Fight, Game, HOURLY, Holder, Log, ROUND, Return, STEP, Strips,
        by_id, keep_nearest,
    },
};

/// Minutes.
const STAFF_RIDE_EVERY: u32 = 30;
const AIDES_RIDE_EVERY: u32 = 15;
/// Guns that fired so long ago are still in his ears.
const ECHO: Minutes = Minutes::new(10);
/// Metres.
const SAME_CANNONADE: f32 = 5000.0;
/// Metres from its middle at which a body may still have a unit.
const BODY_SPREADS: f32 = 400.0;
/// Metres behind his front from which he came, when asking what hid an enemy.
const APPROACH: f32 = 600.0;

/// The state of the units directly under one officer, as he would write it down.
pub fn muster_return(game: &Game, field: &Field, id: CommandId, duty: &Duty, now: Minutes) -> Return {
    let (mut men, mut fit, mut fatigue, mut weight, mut middle) = (0.0, 0.0, 0.0, 0.0, Point::ZERO);
    for block in field.under(game, id) {
        men += block.fighter.men as f32;
        fit += block.fit;
        fatigue += block.fighter.fatigue * block.fighter.men as f32;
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
    command: CommandId,
    at: Point,
    /// Metres from there to its furthest unit.
    spread: f32,
    /// Those that are not lying hidden, and those whose smoke shows over a crest.
    in_the_open: Option<Tally>,
    firing: Option<Tally>,
}

impl Target {
    fn of(game: &Game, field: &Field, &Return { command, at, .. }: &Return) -> Self {
        let blocks = field.under(game, command);
        Self {
            command,
            at,
            spread: field.spread(game, command, at),
            in_the_open: Tally::of(blocks.clone().filter(|block| !block.lies_hidden())),
            firing: Tally::of(blocks.filter(|block| block.firing())),
        }
    }
}

/// Every body that has men left, and how it looks once anybody has been near enough to ask.
struct Targets<'a> {
    returns: &'a [Return],
    places: [Strips<CommandId>; 2],
    looks: Vec<OnceCell<Target>>,
}

impl<'a> Targets<'a> {
    fn of(game: &Game, returns: &'a [Return]) -> Self {
        let places = SideId::BOTH.map(|side| {
            let standing = returns.iter().filter(|body| game.cast[body.command].side == side && body.men > 0.0);
            standing.map(|body| (body.at, 0.0, body.command)).collect()
        });
        Self { returns, places, looks: returns.iter().map(|_| OnceCell::new()).collect() }
    }

    /// At most so many of a side's that are within reach of an eye, the nearest, in order of command.
    fn near(&self, side: SideId, eye: Point, reach: f32, most: usize) -> Vec<CommandId> {
        let mut near = Vec::with_capacity(most.min(self.returns.len()));
        self.places[side.index()].each(eye, reach, 0.0, |id| near.push(id));
        keep_nearest(&mut near, most, |id| self.returns[id.index()].at.distance_squared(eye));
        near.sort_unstable();
        near
    }

    fn get(&self, game: &Game, field: &Field, id: CommandId) -> &Target {
        self.looks[id.index()].get_or_init(|| Target::of(game, field, &self.returns[id.index()]))
    }
}

pub fn look(
    (game, clock, field, alert): (Res<Game>, Res<Clock>, Res<Field>, Res<Alert>),
    mut log: ResMut<Log>,
    mut posts: Query<(&Holder, &Duty, &mut Beliefs)>,
) {
    let (now, first, sight) = (clock.now, clock.now == STEP, &game.rules().sight);
    if clock.night && !first && !clock.every(HOURLY) {
        return;
    }
    let mut posts = by_id(&mut posts);
    let (by_day, long_look) = (clock.sight(game.rules()), clock.dawn() || clock.every(2 * ROUND));
    let range = match (clock.night, long_look) {
        (true, _) => sight.by_night.0.min(by_day),
        (false, true) => by_day,
        (false, false) => sight.glance.0.min(by_day),
    };
    let returns: Vec<_> =
        (game.cast.command_ids()).map(|id| muster_return(&game, &field, id, posts.get(id).1, now)).collect();
    let targets = Targets::of(&game, &returns);
    let (mut overnight, aides_ride) = (Vec::new(), clock.every(AIDES_RIDE_EVERY) && !clock.fights.is_empty());
    for id in game.cast.command_ids().filter(|&id| alert.of(id) || long_look || clock.night || aides_ride) {
        let (holder, duty, beliefs) = posts.get_mut(id);
        if !holder.present() {
            continue;
        }
        let observer = Observer { game: &game, field: &field, id, holder, now, range };
        beliefs.note_friend(returns[id.index()]);
        // A brigadier whose troops are at rest does not glance about between his long looks.
        let gazes = long_look || !field.leader(id).quiet || !game.cast[id].subordinates.is_empty();
        if gazes && (alert.of(id) || game.scale().staff_rides.is_none()) {
            observer.look_at_friends(&returns, beliefs);
        }
        if let Some(ride) = game.scale().staff_rides.filter(|_| clock.every(STAFF_RIDE_EVERY) || clock.dawn()) {
            observer.hear_from_staff(&returns, beliefs, ride);
        }
        if aides_ride {
            observer.hear_from_staff(&returns, beliefs, sight.aides_ride);
        }
        let knew = beliefs.credited(now).next().is_some();
        if gazes {
            observer.look_at_enemies(&targets, duty, beliefs, &mut log);
            observer.forget_the_furthest(beliefs);
        }
        let discovered = beliefs.credited(now).next().copied().filter(|_| !knew && !first);
        if let Some(enemy) = discovered {
            let men = beliefs.enemy_men(now) as u32;
            beliefs.news = Some((log.write(None, enemy.at, What::Sighted { officer: holder.officer, men }), now));
        }
        observer.listen(&clock, duty, beliefs, &mut log);
        if first {
            overnight.extend(beliefs.enemies.iter().map(|&enemy| (game.post(id).army, enemy)));
        }
    }
    // What the outposts could see before the start has reached headquarters already.
    overnight.sort_by(|a, b| b.1.men.total_cmp(&a.1.men));
    for (army, enemy) in overnight {
        posts.get_mut(army).2.note_enemy(enemy);
    }
}

struct Observer<'a> {
    game: &'a Game,
    field: &'a Field,
    id: CommandId,
    holder: &'a Holder,
    now: Minutes,
    range: f32,
}

impl Observer<'_> {
    fn look_at_friends(&self, returns: &[Return], beliefs: &mut Beliefs) {
        let (cast, eye, sight) = (&self.game.cast, self.holder.at, &self.game.rules().sight);
        let mut look = |id: CommandId, range: Metres| {
            let state = &returns[id.index()];
            let distance = state.at.distance(eye);
            let seen = distance < self.range.min(range.0)
                && (distance < sight.friends_at_hand || self.game.terrain().in_sight(eye, state.at));
            if seen && (self.field.leader(id).present || state.men > 0.0) {
                beliefs.note_friend(*state);
            }
        };
        self.game.post(self.id).branch.iter().skip(1).for_each(|&id| look(id, sight.own_troops));
        let beside = cast[self.id].superior.iter().flat_map(|&above| &cast[above].subordinates);
        let beside = beside.filter(|&&other| other != self.id).flat_map(|&other| &self.game.post(other).branch);
        let distance = |id: &&CommandId| returns[id.index()].at.distance_squared(eye);
        let mut neighbours: Vec<_> = beside.filter(|id| distance(id) < squared(sight.neighbours.0)).collect();
        keep_nearest(&mut neighbours, self.game.bodies_minded(self.id), distance);
        neighbours.into_iter().for_each(|&id| look(id, sight.neighbours));
    }

    /// Of what he has seen and been told, other than of his own troops.
    fn forget_the_furthest(&self, beliefs: &mut Beliefs) {
        let (game, eye, most) = (self.game, self.holder.at, self.game.bodies_minded(self.id).saturating_mul(2));
        keep_nearest(&mut beliefs.enemies, most, |enemy| enemy.at.distance(eye));
        let his = |state: &Return| game.cast.chain(state.command).any(|each| each == self.id);
        let distance = |state: &Return| if his(state) { -1.0 } else { state.at.distance(eye) };
        keep_nearest(&mut beliefs.friends, most.saturating_add(game.post(self.id).branch.len()), distance);
    }

    fn hear_from_staff(&self, returns: &[Return], beliefs: &mut Beliefs, ride: Metres) {
        let near = |each: &&CommandId| {
            self.field.leader(**each).present && returns[each.index()].at.distance(self.holder.at) < ride
        };
        self.game.post(self.id).branch.iter().filter(near).for_each(|each| beliefs.note_friend(returns[each.index()]));
    }

    fn listen(&self, clock: &Clock, duty: &Duty, beliefs: &mut Beliefs, log: &mut Log) {
        let (sight, scale, &Holder { officer, at, .. }) = (&self.game.rules().sight, self.game.scale(), self.holder);
        let audible = |fight: &&Fight| {
            let ((when, batteries), distance) = (fight.cannonade, fight.at.distance(at));
            let carries = sight.guns_heard.0 * (batteries / scale.batteries_heard_afar).min(1.0).sqrt();
            self.now - when < ECHO
                && distance < carries
                && scale.distant_guns.is_none_or(|near| distance > near && fight.joined.is_some())
        };
        let heard = clock.fights.iter().find(audible).map(|fight| fight.at);
        let died_away = |sound| clock.night || clock.fight_near(sound, SAME_CANNONADE).is_none();
        if scale.distant_guns.is_some() && beliefs.guns_heard.is_some_and(died_away) {
            beliefs.guns_heard = None;
        }
        if duty.detached && heard.is_some() && !self.game.post(self.id).garrison {
            if beliefs.guns_heard.is_none() {
                beliefs.news = Some((log.write(None, at, What::HearsGuns { officer }), self.now));
            }
            beliefs.guns_heard = heard;
        }
    }

    fn look_at_enemies(&self, targets: &Targets, duty: &Duty, beliefs: &mut Beliefs, log: &mut Log) {
        let (terrain, sight, post) = (self.game.terrain(), &self.game.rules().sight, self.holder.at);
        // He rides to the head of his troops to look, and they tell him what is right before them.
        let own = self.field.under(self.game, self.id);
        let head = least(own, |block| -block.at.dot(block.facing)).map_or(post, |block| block.at);
        let eye = if terrain.height(head) > terrain.height(post) { head } else { post };
        let (enemy, most, mut bookmark) = (self.game.cast[self.id].side.enemy(), self.game.bodies_minded(self.id), 0);
        for id in targets.near(enemy, eye, self.range + BODY_SPREADS, most) {
            let target = targets.get(self.game, self.field, id);
            let Some(tally) = self.make_out(target, (eye, head)) else { continue };
            let sighting = tally.seen(self.game, (self.holder.officer, post), target.command, self.now);
            let runs_into = duty.own.task.attacks() && sighting.at.distance(head) < sight.surprise && head != post;
            if runs_into && !beliefs.has_heard_of(target.command) {
                self.note_surprise(&sighting, head, duty, log);
            }
            beliefs.note_next_enemy(sighting, &mut bookmark);
        }
        self.miss_the_departed((eye, head), beliefs);
    }

    /// As much of a body as he can see.
    fn make_out(&self, target: &Target, (eye, head): (Point, Point)) -> Option<Tally> {
        let (terrain, sight) = (self.game.terrain(), &self.game.rules().sight);
        let distance = |at: Point| at.distance_squared(eye).min(at.distance_squared(head)).sqrt();
        let (far, middle) = (target.at.distance(eye) > sight.seen_as_one, distance(target.at));
        if middle - target.spread >= self.range {
            return None;
        }
        let shows = far && terrain.in_sight(eye, target.at);
        if far && middle + target.spread < self.range && middle - target.spread >= sight.in_cover {
            return if shows { target.in_the_open } else { target.firing };
        }
        let visible = |block: &&Block| {
            let distance = distance(block.at);
            distance < sight.in_cover.0.min(self.range)
                || (distance < self.range
                    && !block.lies_hidden()
                    && if far { shows || block.firing() } else { terrain.in_sight(eye, block.at) })
        };
        Tally::of(self.field.under(self.game, target.command).filter(visible))
    }

    fn note_surprise(&self, enemy: &Sighting, head: Point, duty: &Duty, log: &mut Log) {
        let terrain = self.game.terrain();
        let hidden_by = Some(terrain.ground(enemy.at)).filter(|ground| ground.hides());
        if let Some(hidden_by) = hidden_by.or(terrain.obstacle(head - duty.own.facing * APPROACH, enemy.at)) {
            let by = if enemy.guns > 0.0 { Arm::Guns } else { enemy.arm };
            let (officer, rating) = (self.holder.officer, self.field.leader(self.id).offence);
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
            }
        }
    }
}
