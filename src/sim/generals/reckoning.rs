//! What an officer makes of his beliefs: his own force, the enemy, and the `Situation` that he hands to a role.

use super::{
    battle::{
        army,
        enemy::{self, Enemy, EnemyLine},
        position::Position,
        situation::{Charge, JUDGEMENTS, Situation, misjudged},
    },
    campaign::column,
    commander, drawn,
    force::{Brigade, Force, Part, width_of},
    thinker::Thinker,
};
use crate::{
    journal::{
        mission::{Sector, Task},
        question::{Belief, Estimate, Movement, Sighting},
    },
    rules::{
        Minutes, Point,
        dice::Purpose,
        measure::{least, toward},
        ratings::Skill,
        troops::Arm,
    },
    scenario::{cast::CommandId, format::Aim},
    sim::world::{Delivery, Progress, Return},
};

/// In a campaign, an army's commander fights with the columns that are so many metres from him.
const IN_HAND: f32 = 9000.0;
const HORSE_PULL: f32 = 0.3;
/// Metres from its middle to which a body of his own reaches.
const A_BODY: f32 = 150.0;
/// For how long he counts on friends where he last heard of them.
const FRIENDS_CREDITED: Minutes = Minutes::new(480);
/// In a campaign the enemy is soon somewhere else, unless a night has kept him still.
const SOON_ELSEWHERE: Minutes = Minutes::new(150);
const DAYBREAK: Minutes = Minutes::new(30);
/// Metres a minute toward him or away, and the share of the enemy who must be doing it.
const RETREATING: (f32, f32) = (22.0, 0.35);
const ADVANCING: (f32, f32) = (15.0, 0.25);
const MARCHING: (f32, f32) = (20.0, 0.4);
const STILL_MOVING: Minutes = Minutes::new(40);
/// The error of judgement that is about rumours.
const ABOUT_RUMOUR: u32 = 99;
/// Metres that take in a whole field.
const ANYWHERE: f32 = 20_000.0;

/// Whether a subordinate is at his disposal for a battle.
pub(super) fn on_hand(me: &Thinker, sub: CommandId) -> bool {
    me.beliefs.friend(sub).is_none_or(|state| match me.on_campaign && me.game.post(sub).column == sub {
        true => {
            !me.game.post(sub).garrison
                && state.officer_at.distance(me.holder.at) < IN_HAND * if state.detached { 1.0 } else { 2.0 }
        }
        false => !state.detached,
    })
}

pub(super) fn has_light_horse(me: &Thinker, command: CommandId) -> bool {
    me.game.post(command).branch.iter().any(|&each| me.game.post(each).patrols)
}

/// The returns of those in a branch who are on the field and not off on a detachment.
pub(super) fn returns<'m>(me: &'m Thinker, command: CommandId) -> impl Iterator<Item = &'m Return> {
    let detached = move |id| me.game.cast.chain(id).take_while(|&each| each != command).any(|each| !on_hand(me, each));
    let has_others = !me.game.cast[command].subordinates.is_empty();
    let any_detached = if me.on_campaign {
        me.game.cast[command].superior.is_none()
    } else {
        has_others && me.beliefs.friends.iter().any(|state| state.detached)
    };
    let branch = me.game.post(command).branch.iter().filter(move |&&id| !(any_detached && detached(id)));
    let kept = move |state: &Return| {
        state.command == command
            || answers_to(me, state).is_none_or(|chief| me.game.cast.chain(chief).any(|each| each == command))
    };
    // Only a drawn order tells off an officer with others under him.
    let any_drawn =
        has_others && me.beliefs.friends.iter().any(|state| state.stage.is_some() && state.answers_to.is_some());
    let above = move |id| {
        me.game.cast.chain(id).take_while(move |&each| each != command).filter_map(|each| me.beliefs.friend(each))
    };
    let his = move |state: &&Return| kept(state) && (!any_drawn || above(state.command).all(kept));
    branch.filter_map(|&id| me.beliefs.friend(id)).filter(|state| state.seen <= me.now).filter(his)
}

fn sum<'r>(me: &Thinker, returns: impl Iterator<Item = &'r Return>) -> Force {
    let (mut force, mut weight) = (Force::default(), 0.0);
    for state in returns {
        let post = me.game.post(state.command);
        let share = |applies: bool| if applies { state.fit } else { 0.0 };
        // Horse range far from the main body, and should not drag its centre after them.
        let pull = (state.fit + 1.0) * if me.game.cast[state.command].arm == Arm::Horse { HORSE_PULL } else { 1.0 };
        force.began += state.began;
        force.guns += if state.fit > 0.0 { post.guns } else { 0 };
        force.men += state.men;
        force.fit += state.fit;
        force.fatigue += state.fatigue * state.men;
        force.in_place += share(state.progress != Progress::UnderWay);
        force.engaged += share(state.progress.engaged());
        force.attacking +=
            share(state.task.attacks() && !matches!(state.progress, Progress::Repulsed | Progress::InPlace));
        force.at += state.at * pull;
        weight += pull;
    }
    Force {
        at: if weight > 0.0 { force.at / weight } else { me.holder.at },
        fatigue: force.fatigue / force.men.max(1.0),
        ..force
    }
}

pub(super) fn force(me: &Thinker, command: CommandId) -> Force {
    sum(me, returns(me, command))
}

/// Who has told it off, if that is not its own superior.
fn answers_to(me: &Thinker, state: &Return) -> Option<CommandId> {
    let by_him =
        || me.desk.issued.iter().any(|issued| issued.to == state.command && issued.mission.told_off_by.is_some());
    if me.game.cast[state.command].superior != Some(me.id) && by_him() { Some(me.id) } else { state.answers_to }
}

/// Those that he can give orders to, and that have anyone left to obey.
pub(super) fn parts(me: &Thinker) -> Vec<Part> {
    let mut parts = parts_among(me, |sub| on_hand(me, sub));
    let told_off = me.desk.issued.iter().filter(|issued| issued.mission.told_off_by.is_some());
    parts.extend(
        told_off.map(|issued| part_of(me, issued.to, force(me, issued.to))).filter(|part| part.force.fit > 0.0),
    );
    parts
}

fn part_of(me: &Thinker, command: CommandId, force: Force) -> Part {
    let (game, own) = (me.game, command == me.id);
    let arm = if own { game.post(command).arm } else { game.cast[command].arm };
    let issued = me.desk.issued.iter().find(|issued| issued.to == command && issued.mission.task != Task::LendGuns);
    let reported = || {
        me.beliefs
            .friend(command)
            .and_then(|state| Some(state.sector?.to(state.task)))
            .filter(|_| me.desk.issued.iter().any(|issued| issued.to == command))
    };
    let mostly_picked = || {
        let mut foot = [0.0; 2];
        for state in returns(me, command).filter(|state| game.post(state.command).arm == Arm::Foot) {
            foot[usize::from(game.post(state.command).picked)] += state.fit;
        }
        foot[1] > foot[0]
    };
    Part {
        command,
        arm,
        force,
        mission: if own {
            Some(me.duty.own)
        } else {
            issued.map(|issued| issued.step(me.beliefs.friend(command).and_then(|state| state.stage))).or_else(reported)
        },
        width: width_of(&me.rules().front, arm, force.fit, force.guns),
        picked: !own
            && arm == Arm::Foot
            && game.post(command).branch.iter().any(|&id| game.post(id).picked)
            && mostly_picked(),
    }
}

pub(super) fn parts_among(me: &Thinker, wanted: impl Fn(CommandId) -> bool) -> Vec<Part> {
    let his = |state: &Return| state.seen <= me.now && state.answers_to.is_none();
    let subordinates =
        me.command().subordinates.iter().filter(|&&sub| wanted(sub) && me.beliefs.friend(sub).is_some_and(his));
    let own = part_of(me, me.id, sum(me, me.beliefs.friend(me.id).into_iter()));
    subordinates.map(|&sub| part_of(me, sub, force(me, sub))).chain([own]).filter(|part| part.force.fit > 0.0).collect()
}

/// An order of his that a brigade has yet to answer counts as its mission.
fn brigade(me: &Thinker, &Part { command: part, picked, .. }: &Part, state: &Return) -> Brigade {
    let (post, leaf) = (me.game.post(state.command), me.game.cast[state.command].subordinates.is_empty());
    let issued = me
        .desk
        .issued
        .iter()
        .find(|issued| issued.to == state.command && leaf && issued.mission.task != Task::LendGuns);
    let unanswered = issued.filter(|issued| issued.state != Delivery::Heeded).map(|issued| issued.mission);
    let own = (state.command == me.id && me.drill.mission != Some(me.duty.own)).then_some(me.duty.own);
    let width = width_of(&me.rules().front, post.arm, state.fit, post.guns);
    let reported = state.sector.unwrap_or(Sector { at: state.at, facing: me.duty.mission.facing, frontage: width });
    let (task, sector, progress) = own
        .or(unanswered)
        .map_or((state.task, reported, state.progress), |mission| (mission.task, mission.sector(), Progress::UnderWay));
    Brigade {
        command: state.command,
        part,
        at_call: state.command == me.id || (leaf && (me.in_charge() || part == state.command)),
        arm: post.arm,
        picked: post.picked || picked,
        at: state.at,
        began: state.began,
        fit: state.fit,
        guns: post.guns,
        width,
        task,
        sector,
        progress,
        ordered: issued.map(|issued| issued.given).filter(|given| *given > Minutes::ZERO),
    }
}

pub(super) fn situation<'a>(me: &Thinker<'a>) -> Situation<'a> {
    let (game, parts, in_charge) = (me.game, self::parts(me), me.in_charge());
    let mut brigades = Vec::new();
    for part in &parts {
        let his = |state: &&Return| state.men > 0.0 && (part.command != me.id || state.command == me.id);
        brigades.extend(returns(me, part.command).filter(his).map(|state| brigade(me, part, state)));
    }
    let fresh = me.desk.issued.iter().filter(|issued| {
        let lately = me.now - issued.given < me.rules().reserves.answered_for && issued.given > Minutes::ZERO;
        lately
            && !game.cast[issued.to].subordinates.is_empty()
            && (issued.mission.task.stands() || issued.mission.task.attacks())
    });
    let charge = match game.post(me.id).aim {
        _ if me.on_campaign => Charge::Free,
        Aim::Take(_) => Charge::Take,
        Aim::Reach(_) => Charge::Reach,
        Aim::Hold(_) | Aim::Bar(_) => Charge::Guard,
    };
    let mut situation = Situation {
        rules: me.rules(),
        doctrine: &game.post(me.id).doctrine,
        terrain: me.terrain(),
        now: me.now,
        me: me.id,
        ratings: me.ratings,
        errors: std::array::from_fn::<_, JUDGEMENTS, _>(|about| error(me, about as u32)),
        in_charge,
        mission: me.duty.mission,
        charge,
        objective: commander::objective(me),
        base: game.post(me.id).base,
        eager: in_charge && commander::must_attack(me),
        battle_begun: me.battle_begun,
        failed: me.mind.failed.clone(),
        own: force(me, me.id),
        parts,
        brigades,
        pending: fresh.map(|issued| issued.mission).collect(),
        promised: me
            .mind
            .plan
            .iter()
            .flat_map(|plan| &plan.next)
            .map(|(command, _)| *command)
            .chain(me.desk.given.iter().map(|given| given.to).filter(|&to| drawn::is_under_orders(me, to)))
            .collect(),
        sightings: me.beliefs.near(me.holder.at, ANYWHERE, me.now).copied().collect(),
        enemy: None,
    };
    situation.enemy = in_charge.then(|| enemy_before(me, &situation.own, situation.front())).flatten();
    situation
}

/// The fit men of each side that he believes to be near a place: his own, then the enemy's.
pub(super) fn strengths_near(me: &Thinker, place: Point, reach: f32) -> (f32, f32) {
    let recent = |state: &&Return| state.at.distance(place) < reach + A_BODY && me.now - state.seen <= Minutes::HOUR;
    let own = me.beliefs.friends.iter().filter(recent).map(|state| state.fit).sum();
    (own, me.beliefs.near(place, reach, me.now).map(|enemy| enemy.fit).sum())
}

/// The fit men of his side, not under his own hand, whom he believes to be near a place.
pub(super) fn friends_near(me: &Thinker, place: Point, reach: f32) -> f32 {
    let near = |state: &&Return| state.at.distance(place) < reach && me.now - state.seen < FRIENDS_CREDITED;
    let fit = |state: &Return| state.fit;
    (me.beliefs.friends.iter().filter(near).map(fit).sum::<f32>()
        - returns(me, me.id).filter(near).map(fit).sum::<f32>())
    .max(0.0)
}

/// For one who has no front to keep, or no need of it.
pub(super) fn appraisal(me: &Thinker, own: &Force) -> Option<Enemy> {
    enemy_before(me, own, None)
}

fn enemy_before(me: &Thinker, own: &Force, front: Option<Sector>) -> Option<Enemy> {
    let rules = &me.rules().front;
    let still_there =
        |body: &&Sighting| !me.on_campaign || me.now - me.day_began < DAYBREAK || me.now - body.seen <= SOON_ELSEWHERE;
    let bodies = me.beliefs.credited(me.now).filter(still_there).copied().collect();
    let chains = enemy::chains(rules, bodies, |command| me.game.post(command).army);
    let mut others: Vec<_> =
        chains.into_iter().map(|chain| EnemyLine::of(rules, chain, own.at, front, me.battle_begun)).collect();
    let line = enemy::take_the_main(&mut others, own.at, front)?;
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
    let ours = returns(me, me.id).filter(|state| state.fit > 0.0 && state.task != Task::Scout);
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
    let (all, rumour) = if me.on_campaign { (seen, 0.0) } else { (&me.beliefs.enemies[..], me.beliefs.rumour) };
    let ever: f32 = all.iter().filter(|body| body.men > 0.0).map(|body| body.most).sum();
    let unseen = (judged(me, rumour, Skill::Strategy, ABOUT_RUMOUR).midpoint(rumour) - ever).max(0.0);
    let spent = (ever - all.iter().map(|body| body.fit).sum::<f32>()) / (ever + unseen).max(1.0);
    // One who has marched to the guns, or has friends beside him, has to reckon only with what the enemy can spare.
    let spared = match me.beliefs.guns_heard {
        _ if me.on_campaign => {
            own.fit / (own.fit + column::friends_fighting(me, at, me.rules().front.one_army_within.0)).max(1.0)
        }
        Some(_) => own.began / me.game.cast.men(me.command().side) as f32,
        None => 1.0,
    };
    let behind = if me.on_campaign { column::supports_of(me, seen, at, motion) } else { 0.0 };
    ((seen.iter().map(|body| body.fit).sum::<f32>() + unseen + behind) * spared.min(1.0), spent)
}

/// How many men one defender is worth on a line.
pub(super) fn ground_worth(me: &Thinker, line: Sector) -> f32 {
    Position::read(me.terrain(), line).worth(me.rules())
}

fn strong_position(me: &Thinker, enemy: &Enemy) -> bool {
    let line = Sector { at: enemy.line.front(0.0), facing: -enemy.line.sector.facing, ..enemy.line.sector };
    matches!(enemy.motion, Movement::Standing | Movement::Crossing)
        && ground_worth(me, line) > me.rules().front.strong_from
}

pub(super) fn bars_the_way(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    army::bars_the_way(own.at, commander::objective(me), enemy, me.rules().attack.berth.0)
}

pub(super) fn error(me: &Thinker, about: u32) -> f32 {
    let day = Minutes::new((me.game.setting.scenario.starts.time_of_day() + me.now).whole() / Minutes::DAY.whole());
    me.game.dice(Purpose::Judgement, me.holder.officer.0, day, about).between(-1.0, 1.0)
}

/// A quantity as he judges it: the lower the rating, the further out he may be. The error stays with him all day.
pub(super) fn judged(me: &Thinker, truth: f32, skill: Skill, about: u32) -> f32 {
    misjudged(me.rules(), truth, me.rating(skill), error(me, about))
}

/// What he believes of the whole field, for the record.
pub(super) fn belief(me: &Thinker, own: &Force, appraisal: Option<&Enemy>, with_sightings: bool) -> Belief {
    let estimate = appraisal.and_then(|appraisal| {
        let source = least(&appraisal.sightings, |enemy| -enemy.men)?;
        Some(Estimate {
            men: appraisal.fit as u32,
            at: appraisal.at,
            strong_position: strong_position(me, appraisal),
            bars_the_way: commander::marches_on_objective(me) && bars_the_way(me, own, appraisal),
            motion: appraisal.motion,
            seen: source.seen,
            by: source.by,
            sightings: if with_sightings { appraisal.sightings.clone() } else { Vec::new() },
        })
    });
    Belief { own_men: own.fit as u32, enemy: estimate }
}

/// What he believes of the fight around one place.
pub(super) fn local_belief(me: &Thinker, place: Point, own_men: f32) -> Belief {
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
    });
    Belief { own_men: own_men as u32, enemy: estimate }
}
