//! What an officer knows of his own side, from the returns that have reached him.

use super::{
    force::{Force, KnownBrigade, Part, width_of},
    thinker::Thinker,
};
use crate::{
    journal::mission::{Sector, Task},
    rules::{Minutes, Point, troops::Arm},
    scenario::cast::CommandId,
    sim::world::{Delivery, Progress, Return},
};

/// An army's commander fights with the columns that are so many metres from him.
pub const IN_HAND: f32 = 9000.0;
const HORSE_PULL: f32 = 0.3;
/// Metres from its middle to which a body of his own reaches.
const A_BODY: f32 = 150.0;
/// For how long he counts on friends where he last heard of them.
const FRIENDS_CREDITED: Minutes = Minutes::new(480);

/// Light horse count as so many times fewer, in choosing the scouts.
pub const LIGHT: f32 = 10.0;

/// Whether a subordinate is at his disposal for a battle.
pub fn on_hand(me: &Thinker, sub: CommandId) -> bool {
    let takes_in_columns = me.duty.errand.is_some() && !me.game.post(sub).garrison;
    me.beliefs
        .friend(sub)
        .is_none_or(|state| !state.detached || (takes_in_columns && state.officer_at.distance(me.holder.at) < IN_HAND))
}

pub fn has_light_horse(me: &Thinker, command: CommandId) -> bool {
    me.game.post(command).branch.iter().any(|&each| me.game.post(each).patrols)
}

/// The returns of those in a branch who are on the field and not off on a detachment.
pub fn returns<'m>(me: &'m Thinker, command: CommandId) -> impl Iterator<Item = &'m Return> {
    let detached = move |id| me.game.cast.chain(id).take_while(|&each| each != command).any(|each| !on_hand(me, each));
    let has_others = !me.game.cast[command].subordinates.is_empty();
    let any_detached = has_others && me.game.post(command).branch.iter().skip(1).any(|&sub| !on_hand(me, sub));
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
        force.disorder += state.disorder * state.men;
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
        disorder: force.disorder / force.men.max(1.0),
        ..force
    }
}

pub fn force(me: &Thinker, command: CommandId) -> Force {
    sum(me, returns(me, command))
}

/// Who has told it off, if that is not its own superior.
fn answers_to(me: &Thinker, state: &Return) -> Option<CommandId> {
    let by_him =
        || me.desk.issued.iter().any(|issued| issued.to == state.command && issued.mission.told_off_by.is_some());
    if me.game.cast[state.command].superior != Some(me.id) && by_him() { Some(me.id) } else { state.answers_to }
}

/// Those that he can give orders to, and that have anyone left to obey.
pub fn parts(me: &Thinker) -> Vec<Part> {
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

pub fn parts_among(me: &Thinker, wanted: impl Fn(CommandId) -> bool) -> Vec<Part> {
    let his = |state: &Return| state.seen <= me.now && state.answers_to.is_none();
    let subordinates =
        me.command().subordinates.iter().filter(|&&sub| wanted(sub) && me.beliefs.friend(sub).is_some_and(his));
    let own = part_of(me, me.id, sum(me, me.beliefs.friend(me.id).into_iter()));
    subordinates.map(|&sub| part_of(me, sub, force(me, sub))).chain([own]).filter(|part| part.force.fit > 0.0).collect()
}

/// An order of his that a brigade has yet to answer counts as its mission.
pub fn brigade(me: &Thinker, &Part { command: part, picked, .. }: &Part, state: &Return) -> KnownBrigade {
    let (post, leaf) = (me.game.post(state.command), me.game.cast[state.command].subordinates.is_empty());
    let issued = me
        .desk
        .issued
        .iter()
        .find(|issued| issued.to == state.command && leaf && issued.mission.task != Task::LendGuns);
    let unanswered = issued.filter(|issued| issued.state != Delivery::Heeded).map(|issued| issued.mission);
    let own = (state.command == me.id && me.brigade.mission != Some(me.duty.own)).then_some(me.duty.own);
    let width = width_of(&me.rules().front, post.arm, state.fit, post.guns);
    let reported = state.sector.unwrap_or(Sector { at: state.at, facing: me.duty.mission.facing, frontage: width });
    let (task, sector, progress) = own
        .or(unanswered)
        .map_or((state.task, reported, state.progress), |mission| (mission.task, mission.sector(), Progress::UnderWay));
    KnownBrigade {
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

/// The fit men of each side that he believes to be near a place: his own, then the enemy's.
pub fn strengths_near(me: &Thinker, place: Point, reach: f32) -> (f32, f32) {
    let recent = |state: &&Return| state.at.distance(place) < reach + A_BODY && me.now - state.seen <= Minutes::HOUR;
    let own = me.beliefs.friends.iter().filter(recent).map(|state| state.fit).sum();
    (own, me.beliefs.near(place, reach, me.now).map(|enemy| enemy.fit).sum())
}

/// The fit men of his side, not under his own hand, whom he believes to be near a place.
pub fn friends_near(me: &Thinker, place: Point, reach: f32) -> f32 {
    let near = |state: &&Return| state.at.distance(place) < reach && me.now - state.seen < FRIENDS_CREDITED;
    let fit = |state: &Return| state.fit;
    (me.beliefs.friends.iter().filter(near).map(fit).sum::<f32>()
        - returns(me, me.id).filter(near).map(fit).sum::<f32>())
    .max(0.0)
}

/// The men whom he counts on who are not yet in the fight: those due within a day, and half of his friends near by.
pub fn help(me: &Thinker) -> f32 {
    let game = me.game;
    let is_due = |id: &CommandId| {
        let arrives = game.post(*id).arrives;
        game.cast[*id].side == me.command().side && arrives > me.now && arrives < me.now + Minutes::DAY
    };
    let awaited: u32 = game.cast.command_ids().filter(is_due).map(|id| game.post(id).men).sum();
    awaited as f32 + friends_near(me, force(me, me.id).at, me.rules().conduct.help_within.0) / 2.0
}
