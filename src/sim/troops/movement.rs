//! Units move over the ground, keeping clear of friends, queueing at bridges, and never passing through the enemy.

use bevy_ecs::prelude::*;

use super::{
    balk,
    mover::{Intent, Mover},
    rest,
    room::{Footprint, is_in_the_way},
};
use crate::{
    journal::frame::Presence,
    rules::{
        Point, Rulebook,
        measure::toward,
        troops::{Arm, Formation},
    },
    sim::world::{
        Action, Balk, Block, Campaign, Clock, Condition, Crossings, Deed, Disturbed, Field, Game, Stance, Station,
        by_id,
    },
    terrain::Terrain,
};

/// Enemies never come closer than so many metres.
const BAYONET: f32 = 10.0;
/// Metres a minute.
const CLOSING: f32 = 0.01;
/// The share of its step with less than which it has been brought to a stand.
const BALKED: f32 = 0.02;

pub fn march(
    (game, clock, field, campaign): (Res<Game>, Res<Clock>, Res<Field>, Res<Campaign>),
    (mut crossings, mut disturbed): (ResMut<Crossings>, ResMut<Disturbed>),
    mut units: Query<(&mut Stance, &mut Condition, &mut Station, &mut Action)>,
    mut intents: Local<Vec<Intent>>,
) {
    if field.awake.is_empty() {
        return;
    }
    let (rules, terrain, mut units) = (game.rules(), game.terrain(), by_id(&mut units));
    intents.resize(field.blocks.len(), Intent::default());
    let mut longest = 0.0f32;
    for me in field.awake() {
        let (stance, _, station, action) = units.get_mut(me.id);
        let mover = Mover {
            game: &game,
            field: &field,
            crossings: &crossings,
            me,
            formation: stance.formation,
            forming: stance.formed_at - clock.now,
            mud: clock.mud,
        };
        let mut intent = mover.intent(station, action, clock.now);
        if intent.step != Point::ZERO {
            let admitted =
                |index| !campaign.is_broken(index) && (!me.formed() || crossings.admits(&game, index, me, clock.now));
            let step =
                over_the_ground(terrain, me, action.deed, balk::clear_of_the_enemy(&field, me, intent.step), admitted);
            intent = Intent { step, stirs: true, balk: (step == Point::ZERO).then_some(Balk::Queueing(0)), ..intent };
            longest = longest.max(step.length_squared());
        }
        if stance.presence == Presence::Present {
            intents[me.id.index()] = intent;
        }
    }
    let (mut jostled, longest) = (Vec::new(), longest.sqrt());
    for me in field.awake() {
        let (stance, condition, _, action) = units.get_mut(me.id);
        let (intent, leader) = (intents[me.id.index()], field.leader(me.command));
        let mut share = room_before_enemy(&field, me, &intents, longest);
        if share < 1.0 && !terrain.cell(me.at + intent.step * share).passable() {
            share = 0.0;
        }
        let step = intent.step * share;
        (stance.at, stance.moved) = (me.at + step, step);
        action.balk = if share < BALKED { Some(Balk::Queueing(0)) } else { intent.balk };
        if intent.facing != Point::ZERO {
            stance.facing = wheel(rules, me, intent.facing);
        }
        if step != Point::ZERO {
            stance.dug_in = false;
            condition.marched += step.length();
            let minutes = (step.length() / me.fighter.troops.pace).clamp(1.0, f32::from(me.span));
            condition.fatigue = (condition.fatigue + rules.marching.tires_marching * minutes).min(1.0);
        } else if !matches!(action.deed, Deed::Fire(_)) && !me.under_fire {
            condition.recover(rules, me.span.into());
        }
        rest::settle((me, leader.alert), clock.now, intent.stirs, (stance, condition), action);
        // A friend at rest would not know for a long while that it has halted, deployed or wheeled on his ground.
        if step == Point::ZERO && (me.moved != Point::ZERO || (rest::dresses(me, clock.now) && !clock.night)) {
            let ground = Footprint::of(me);
            field.each_touching(me.side, me.at, ground.reach(), |friend| {
                let unaware = friend.rests_until.is_some() && is_in_the_way(me, friend);
                jostled.extend((unaware && ground.overlaps(friend)).then_some(friend.id));
            });
        }
    }
    // Taking them leaves the list blank for the next step.
    for friend in field.awake.iter().filter_map(|id| std::mem::take(&mut intents[id.index()]).passes) {
        units.get_mut(friend).3.opens_until = clock.now + rules.marching.stays_open_for;
        jostled.push(friend);
    }
    for friend in jostled {
        disturbed.rouse(friend, units.get_mut(friend).3);
    }
}

/// As much of a step as the edge of the map, the water and the queue at a bridge allow.
fn over_the_ground(
    terrain: &Terrain,
    me: &Block,
    deed: Deed,
    step: Point,
    admitted: impl FnOnce(usize) -> bool,
) -> Point {
    let mut to = terrain.within(me.at + step);
    if terrain.far_from_water(me.at, to) {
        return to - me.at;
    }
    if !terrain.walkable(me.at, to) {
        to = me.at + if deed == Deed::ToStation { terrain.skirting(me.at, to - me.at) } else { Point::ZERO };
    }
    let onto = terrain.crossing_between(me.at, to).filter(|_| terrain.cell(me.at).crossing.is_none());
    if onto.is_none_or(admitted) { terrain.within(to) - me.at } else { Point::ZERO }
}

/// The share of its step that a unit can take. Two enemies closing on each other share the gap between them.
fn room_before_enemy(field: &Field, me: &Block, intents: &[Intent], longest_step: f32) -> f32 {
    let step = intents[me.id.index()].step;
    let mut share = 1.0f32;
    let clear = me.half_width + 2.0 * step.abs().element_sum() < field.leader(me.command).clear_for / 2.0;
    if step != Point::ZERO && !clear {
        let reach = step.length() + longest_step + me.half_width + BAYONET;
        field.each_touching(me.side.enemy(), me.at, reach, |enemy| {
            let theirs = intents[enemy.id.index()].step;
            if me.at.distance(enemy.at) > step.length() + theirs.length() + me.half_width + enemy.half_width + BAYONET {
                return;
            }
            let (gap, tangled) = (me.gap_to(enemy), me.crosses(enemy));
            // Two who have brought each other to a stand can always draw apart.
            let parts = me.moved == Point::ZERO && enemy.moved == Point::ZERO && step.dot(enemy.at - me.at) < 0.0;
            let pierces = |step: Point| enemy.pierced_by(me, step) || (!parts && me.pierced_by(enemy, -step));
            if (tangled || gap.length() < BAYONET * 2.0) && (pierces(step) || pierces(step - theirs)) {
                share = 0.0;
            }
            // Fronts that have wheeled across each other are parted along the line between their centres.
            let line = if tangled { toward(me.at, enemy.at) } else { gap.normalize_or(toward(me.at, enemy.at)) };
            let (mine, theirs) = (step.dot(line), (-theirs.dot(line)).max(0.0));
            if mine > CLOSING {
                share = share.min(if tangled { 0.0 } else { (gap.length() - BAYONET).max(0.0) / (mine + theirs) });
            }
        });
    }
    share
}

fn wheel(rules: &Rulebook, me: &Block, to: Point) -> Point {
    // The sine and cosine of the most it can turn in a minute.
    let (sin, cos) = if me.fighter.formation == Formation::Line && me.arm() == Arm::Foot {
        rules.marching.line_wheels
    } else {
        (1.0, 0.0)
    };
    if me.facing.dot(to) >= cos || !me.formed() || me.span > 1 {
        to
    } else {
        (me.facing * cos + me.facing.perp() * sin * me.facing.perp_dot(to).signum()).normalize_or(to)
    }
}
