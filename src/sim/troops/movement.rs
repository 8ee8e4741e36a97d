//! Units go where their brigade carries them. Only one that has left its slot moves by itself, and never through the enemy.

use bevy_ecs::prelude::*;

use super::walker::{Step, Walker};
use crate::{
    journal::frame::Presence,
    rules::{
        Point, Rulebook,
        measure::toward,
        troops::{Arm, Formation},
    },
    sim::world::{
        Action, Activity, Assignment, Block, Busy, Campaign, Clock, Condition, Field, Game, Placement, Reach, SPAWNED,
    },
};

/// Enemies never come closer than so many metres.
const BAYONET: f32 = 10.0;
/// Metres a minute.
const CLOSING: f32 = 0.01;
/// The share of its step with less than which it has been stopped.
const STOPPED: f32 = 0.02;

type UnitParts<'a> = (&'a mut Placement, &'a mut Condition, &'a Assignment, &'a mut Action);

pub fn move_units(
    (game, clock, field, campaign): (Res<Game>, Res<Clock>, Res<Field>, Res<Campaign>),
    mut busy: ResMut<Busy>,
    mut units: Query<UnitParts>,
) {
    let (game, clock, field, busy) = (&*game, &*clock, &*field, &mut *busy);
    let mut steps = Vec::with_capacity(busy.deciding.len());
    for me in busy.deciding.iter().map(|&id| &field[id]) {
        let (placement, _, assignment, action) = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        let (reach, is_carried) = (
            Reach { game, field, campaign: &campaign, side: me.side },
            std::mem::take(&mut busy.is_carried[me.id.index()]),
        );
        let walker = Walker { reach, clock, me, assignment, placement: &placement };
        steps.push(match assignment.place.filter(|_| is_carried && action.activity == Activity::Follow) {
            _ if placement.presence != Presence::Present => Step::to(me.at, me.facing),
            Some((at, facing)) => Step::to(at, facing),
            None => walker.step(action),
        });
    }
    let step_of =
        |unit: &Block| busy.deciding.binary_search(&unit.id).map_or(Point::ZERO, |index| steps[index].to - unit.at);
    let longest =
        busy.deciding.iter().zip(&steps).map(|(&id, step)| field[id].at.distance(step.to)).fold(0.0, f32::max);
    for (me, step) in busy.deciding.iter().map(|&id| &field[id]).zip(&steps) {
        let is_near = step.to != me.at && field.contact(me.command).is_close;
        let mut share = if is_near { room_before_enemy(field, me, step_of, longest) } else { 1.0 };
        if share < 1.0 && !game.terrain().cell(me.at.lerp(step.to, share)).passable() {
            share = 0.0;
        }
        let (placement, condition, _, mut action) = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        let to = if share == 1.0 { step.to } else { me.at.lerp(step.to, share) };
        put(game, field, me, (to, wheel(game.rules(), field, me, step.facing)), placement, condition);
        if action.blocked != (step.is_blocked || share < STOPPED) {
            action.blocked = !action.blocked;
        }
    }
    for me in busy.carried.drain(..).filter(|id| std::mem::take(&mut busy.is_carried[id.index()])).map(|id| &field[id])
    {
        let (placement, condition, assignment, _) = units.get_mut(game.entity(me.id)).expect(SPAWNED);
        put(game, field, me, assignment.place.unwrap_or((me.at, me.facing)), placement, condition);
    }
    busy.deciding.clear();
}

fn put(
    game: &Game,
    field: &Field,
    me: &Block,
    (to, facing): (Point, Point),
    mut placement: Mut<Placement>,
    mut condition: Mut<Condition>,
) {
    let contact = field.contact(me.command);
    // One that goes further than it could in this step's minutes has been carried for longer.
    let is_carried = to.distance(me.at) > me.fighter.troops.pace * f32::from(contact.minutes);
    let minutes = f32::from(if is_carried { contact.marching_minutes.max(contact.minutes) } else { contact.minutes });
    if (to, facing, Point::ZERO) != (me.at, me.facing, me.moved) {
        (placement.at, placement.facing, placement.moved) = (to, facing, (to - me.at) / minutes);
    }
    if to != me.at {
        let (metres, tires) = (to.distance(me.at), game.rules().marching.tires_marching);
        (placement.dug_in, condition.marched) = (false, condition.marched + metres);
        condition.fatigue =
            (condition.fatigue + tires * (metres / me.fighter.troops.pace).clamp(1.0, minutes)).min(1.0);
    }
}

/// The share of its step that a unit can take. Two enemies closing on each other share the gap between them.
fn room_before_enemy(field: &Field, me: &Block, step_of: impl Fn(&Block) -> Point, longest_step: f32) -> f32 {
    let step = step_of(me);
    let mut share = 1.0f32;
    let reach = step.length() + longest_step + me.half_width + BAYONET;
    field.each_touching(me.side.enemy(), me.at, reach, |enemy| {
        let theirs = step_of(enemy);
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
    share
}

fn wheel(rules: &Rulebook, field: &Field, me: &Block, to: Point) -> Point {
    // The sine and cosine of the most it can turn in a minute.
    let (sin, cos) = if me.fighter.formation == Formation::Line && me.arm() == Arm::Foot {
        rules.marching.line_wheels
    } else {
        (1.0, 0.0)
    };
    if me.facing.dot(to) >= cos || !me.formed() || !field.contact(me.command).alert {
        to
    } else {
        (me.facing * cos + me.facing.perp() * sin * me.facing.perp_dot(to).signum()).normalize_or(to)
    }
}
