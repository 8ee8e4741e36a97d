//! Units move over the ground, keeping clear of friends, queueing at bridges, and never passing through the enemy.

use bevy_ecs::prelude::*;

use super::{
    mover::{Intent, Mover},
    rest,
    room::Footprint,
};
use crate::{
    journal::frame::Presence,
    rules::{
        Point, Rulebook,
        measure::toward,
        troops::{Arm, Formation},
    },
    sim::world::{
        Action, Block, Campaign, Clock, Condition, Crossings, Deed, Disturbed, Field, Game, SPAWNED, Stance, Station,
    },
};

/// Metres: half of the widest front, and the longest step that it can take.
const ENEMYS_REACH: f32 = 420.0;
/// Enemies never come closer than so many metres.
const BAYONET: f32 = 10.0;
/// Metres a minute.
const CLOSING: f32 = 0.01;

pub fn march(
    (game, clock, field, campaign): (Res<Game>, Res<Clock>, Res<Field>, Res<Campaign>),
    (mut crossings, mut disturbed): (ResMut<Crossings>, ResMut<Disturbed>),
    mut units: Query<(&mut Stance, &mut Condition, &mut Station, &mut Action)>,
) {
    let (rules, terrain) = (game.rules(), game.terrain());
    if field.awake().next().is_none() {
        return;
    }
    let mut intents = vec![Intent::default(); field.blocks.len()];
    for me in field.awake() {
        let (stance, _, mut station, mut action) = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        let mover = Mover {
            game: &game,
            field: &field,
            crossings: &crossings,
            campaign: &campaign,
            me,
            formation: stance.formation,
            forming: ((stance.formed_at.as_f32() - clock.now.as_f32()) / f32::from(me.span)).clamp(0.0, 1.0),
            mud: clock.mud,
        };
        let mut intent = mover.intent(&mut station, &mut action, clock.now);
        intent.stirs |= intent.step != Point::ZERO;
        if intent.step != Point::ZERO {
            let to = terrain.within(me.at + intent.step);
            let onto = terrain.crossing_between(me.at, to).filter(|_| terrain.cell(me.at).crossing.is_none());
            let mut admitted =
                |index| !campaign.is_broken(index) && (!me.formed() || crossings.admits(&game, index, me, clock.now));
            let free = terrain.walkable(me.at, to) && onto.is_none_or(&mut admitted);
            intent.step = if free { to - me.at } else { Point::ZERO };
        }
        if stance.presence == Presence::Present {
            intents[me.id.index()] = intent;
        }
    }
    let mut jostled = Vec::new();
    for me in field.awake() {
        let (mut stance, mut condition, _, mut action) = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        let intent = intents[me.id.index()];
        let mut step = intent.step * room_before_enemy(&field, me, &intents);
        if step != intent.step && !terrain.cell(me.at + step).passable() {
            step = Point::ZERO;
        }
        (stance.at, stance.moved) = (me.at + step, step);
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
        rest::settle(me, clock.now, intent.stirs, &stance, &condition, &mut action);
        if step == Point::ZERO && me.moved != Point::ZERO {
            let ground = Footprint::of(me);
            field.each_near(me.side, me.at, ground.reach(), |friend| {
                jostled.extend(ground.overlaps(friend).then_some(friend.id));
            });
        }
    }
    for friend in field.awake.iter().filter_map(|id| intents[id.index()].passes) {
        units.get_mut(game.entity(friend)).expect(SPAWNED).3.opens_until = clock.now + rules.marching.stays_open_for;
        jostled.push(friend);
    }
    for friend in jostled {
        disturbed.rouse(friend, &mut units.get_mut(game.entity(friend)).expect(SPAWNED).3);
    }
}

/// The share of its step that a unit can take. Two enemies closing on each other share the gap between them.
fn room_before_enemy(field: &Field, me: &Block, intents: &[Intent]) -> f32 {
    let step = intents[me.id.index()].step;
    let mut share = 1.0f32;
    if step != Point::ZERO {
        let reach = step.length() + me.half_width + ENEMYS_REACH;
        field.each_enemy_near(me, reach, |enemy| {
            let theirs = intents[enemy.id.index()].step;
            if me.at.distance(enemy.at) > step.length() + theirs.length() + me.half_width + enemy.half_width + BAYONET {
                return;
            }
            let (gap, tangled) = (me.gap_to(enemy), me.crosses(enemy));
            let pierces = |step: Point| enemy.pierced_by(me, step) || me.pierced_by(enemy, -step);
            // Two who have brought each other to a stand can always draw apart.
            let parts = me.moved == Point::ZERO && enemy.moved == Point::ZERO && step.dot(enemy.at - me.at) < 0.0;
            if (tangled || gap.length() < BAYONET * 2.0) && !parts && (pierces(step) || pierces(step - theirs)) {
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
