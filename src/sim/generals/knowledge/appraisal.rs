//! What an officer makes of the enemy whom he has seen or heard of.

use super::{
    enemy::{self, Enemy, EnemyLine},
    force::Force,
    judgement, objective, own_troops,
    position::Position,
    thinker::Thinker,
};
use crate::{
    journal::{
        mission::{Sector, Task},
        question::{Belief, Estimate, Movement, Sighting},
    },
    rules::{
        Minutes, Point,
        measure::{least, squared, toward},
        ratings::Skill,
        troops::Arm,
    },
};

/// The most that he counts of the troops reported near an enemy.
const COME_IN_TIME: f32 = 0.7;

/// For one on the march the enemy is soon somewhere else, unless a night has kept him still.
const SOON_ELSEWHERE: Minutes = Minutes::new(150);
const DAYBREAK: Minutes = Minutes::new(30);
/// Metres a minute toward him or away, and the share of the enemy who must be doing it.
const RETREATING: (f32, f32) = (22.0, 0.35);
const ADVANCING: (f32, f32) = (15.0, 0.25);
const MARCHING: (f32, f32) = (20.0, 0.4);
const STILL_MOVING: Minutes = Minutes::new(40);
/// The error of judgement that is about rumours.
const ABOUT_RUMOUR: u32 = 99;

/// Of the men reported elsewhere, those whom he expects to come to the enemy's aid.
fn supports_of(me: &Thinker, seen: &[Sighting], at: Point) -> f32 {
    let rules = &me.rules().strategy;
    let unseen = |enemy: &&Sighting| {
        me.now - enemy.seen < Minutes::DAY && seen.iter().all(|other| other.command != enemy.command)
    };
    let in_time =
        |enemy: &Sighting| enemy.fit * (1.0 - enemy.at.distance(at) / rules.supports_within.0).clamp(0.0, COME_IN_TIME);
    me.beliefs.enemies.iter().filter(unseen).map(in_time).sum()
}

/// The friends near a place who are keeping some of the enemy there busy.
pub fn friends_fighting(me: &Thinker, place: Point, reach: f32) -> f32 {
    let fighting = me.beliefs.guns_heard.is_some_and(|sound| sound.distance(place) < reach) || me.battle_begun;
    let (before, after) = me.rules().strategy.friends_count;
    own_troops::friends_near(me, place, reach) * if fighting { after } else { before }
}

/// For one who has no front to keep, or no need of it.
pub fn appraisal(me: &Thinker, own: &Force) -> Option<Enemy> {
    enemy_before(me, own, None)
}

pub fn enemy_before(me: &Thinker, own: &Force, front: Option<Sector>) -> Option<Enemy> {
    let rules = &me.rules().front;
    // Last night's news keeps a plan alive until he can see, but he makes no new one on it.
    let is_daybreak = me.mind.plan.is_some() && me.now - me.day_began < DAYBREAK;
    let still_there =
        |body: &&Sighting| me.duty.errand.is_none() || is_daybreak || me.now - body.seen <= SOON_ELSEWHERE;
    let bodies = me.beliefs.credited(me.now).filter(still_there).copied().collect();
    let army_of = |command| me.game.post(command).army;
    let chains = enemy::chains(rules, bodies, army_of);
    let mut others: Vec<_> = chains
        .into_iter()
        .map(|chain| EnemyLine::of(rules, chain, (own.at, own.fit), front, me.battle_begun))
        .collect();
    let line = enemy::take_the_main(&mut others, own.at, front)?.with_its_wings(rules, &mut others, front, army_of);
    let depth = rules.one_army_within.0;
    let behind = |other: &mut EnemyLine| {
        line.sector.spans(other.sector.at, depth / 2.0)
            && (-rules.near_enough.0..depth).contains(&line.sector.ahead(other.sector.at))
    };
    let mut sightings = line.bodies.clone();
    sightings.extend(others.extract_if(.., behind).flat_map(|other| other.bodies));
    let (at, men) = (enemy::mean(&sightings, |body| body.at), sightings.iter().map(|body| body.men).sum());
    let motion = self::motion(me, &sightings, line.sector.facing);
    let has_foot = sightings.iter().any(|body| body.arm == Arm::Foot);
    let main_body: Vec<_> =
        sightings.iter().filter(|body| body.arm != Arm::Horse || !has_foot).map(|body| body.at).collect();
    let ours = own_troops::returns(me, me.id).filter(|state| state.fit > 0.0 && state.task != Task::Scout);
    let gaps = ours.flat_map(|state| main_body.iter().map(|at| at.distance_squared(state.at)));
    let gap = gaps.reduce(f32::min).map_or(f32::MAX, f32::sqrt);
    let (fit, spent) = strength_of(me, &sightings, own, (at, motion));
    Some(Enemy { line, others, sightings, men, fit, spent, at, gap, motion })
}

fn motion(me: &Thinker, bodies: &[Sighting], forward: Point) -> Movement {
    let men: f32 = bodies.iter().map(|body| body.men).sum();
    let most = |(speed, share): (f32, f32), of: &dyn Fn(Point) -> f32| {
        let doing_so = bodies.iter().filter(|body| me.now - body.seen <= STILL_MOVING && of(body.moving) > speed);
        doing_so.map(|body| body.men).sum::<f32>() > share * men
    };
    match () {
        _ if most(RETREATING, &|moving| moving.dot(forward)) => Movement::Retreating,
        _ if most(ADVANCING, &|moving| -moving.dot(forward)) => Movement::Advancing,
        _ if most(MARCHING, &|moving| moving.length()) => Movement::Crossing,
        _ => Movement::Standing,
    }
}

/// The fit men whom he has to reckon with, seen or not, and the share of the enemy that is out of the fight.
fn strength_of(me: &Thinker, seen: &[Sighting], own: &Force, (at, motion): (Point, Movement)) -> (f32, f32) {
    let (field, known) = (me.rules().battle.one_fight.0, &me.beliefs.enemies);
    let ever = |body: &Sighting| if body.men > 0.0 { body.most } else { 0.0 };
    let here =
        known.iter().filter(|body| !body.hearsay && body.at.distance(at) < field && me.now - body.seen < Minutes::DAY);
    let (began, fit) = here.fold((0.0, 0.0), |(began, fit), body| (began + ever(body), fit + body.fit));
    // Those whom he has only heard of may be anywhere on the map, which may be no larger than this field.
    let rumour = judgement::judged(me, me.beliefs.rumour, Skill::Strategy, ABOUT_RUMOUR).midpoint(me.beliefs.rumour);
    let unplaced = (rumour - known.iter().map(ever).sum::<f32>()).max(0.0);
    let unseen = unplaced * (squared(2.0 * field) / me.game.setting.scenario.map.size.element_product()).min(1.0);
    let in_view: f32 = seen.iter().map(|body| body.fit).sum();
    // What he sees coming on may be only the head of a column.
    let tail = if motion == Movement::Advancing { me.rules().strategy.on_its_heels * in_view } else { 0.0 };
    let behind = (unseen + supports_of(me, seen, at)).max(if rumour > 0.0 { tail.min(unplaced) } else { tail });
    // One who has friends beside him has to reckon only with what the enemy can spare.
    let spared = own.fit / (own.fit + friends_fighting(me, at, me.rules().front.one_army_within.0)).max(1.0);
    ((in_view + behind) * spared, (began - fit) / (began + unseen).max(1.0))
}

/// How many men one defender is worth on a line.
pub fn ground_worth(me: &Thinker, line: Sector) -> f32 {
    Position::read(me.terrain(), line).worth(me.rules())
}

fn strong_position(me: &Thinker, enemy: &Enemy) -> bool {
    let line = Sector { at: enemy.line.front(0.0), facing: -enemy.line.sector.facing, ..enemy.line.sector };
    matches!(enemy.motion, Movement::Standing | Movement::Crossing)
        && ground_worth(me, line) > me.rules().front.strong_from
}

pub fn bars_the_way(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    enemy::bars_the_way(own.at, objective::objective(me), enemy, me.rules().attack.berth.0)
}

/// What he believes of the whole field, for the record.
pub fn belief(me: &Thinker, own: &Force, appraisal: Option<&Enemy>, with_sightings: bool) -> Belief {
    let estimate = appraisal.and_then(|appraisal| {
        let source = least(&appraisal.sightings, |enemy| -enemy.men)?;
        Some(Estimate {
            men: appraisal.fit as u32,
            at: appraisal.at,
            strong_position: strong_position(me, appraisal),
            bars_the_way: objective::marches_on_objective(me) && bars_the_way(me, own, appraisal),
            motion: appraisal.motion,
            seen: source.seen,
            by: source.by,
            sightings: if with_sightings { appraisal.sightings.clone() } else { Vec::new() },
            second: appraisal.second(&me.rules().front, own).map(|(line, men)| (line.sector.at, men as u32)),
        })
    });
    Belief { own_men: own.fit as u32, enemy: estimate }
}

/// What he believes of the fight around one place.
pub fn local_belief(me: &Thinker, place: Point, own_men: f32) -> Belief {
    let near = me.beliefs.near(place, me.rules().conduct.one_fight.0, me.now);
    let estimate = least(near.clone(), |enemy| enemy.at.distance(place)).map(|nearest| Estimate {
        men: near.map(|enemy| enemy.fit).sum::<f32>() as u32,
        at: nearest.at,
        strong_position: nearest.moving == Point::ZERO && me.terrain().ground(nearest.at).shelters(),
        bars_the_way: false,
        motion: match nearest.moving.dot(toward(nearest.at, me.holder.at)) {
            speed if speed > ADVANCING.0 => Movement::Advancing,
            speed if speed < -RETREATING.0 => Movement::Retreating,
            _ => Movement::Standing,
        },
        seen: nearest.seen,
        by: nearest.by,
        sightings: Vec::new(),
        second: None,
    });
    Belief { own_men: own_men as u32, enemy: estimate }
}
