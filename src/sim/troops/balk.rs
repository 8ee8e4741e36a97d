//! A unit that cannot get on does not pile into others: it waits behind those who are held up already, and backs out
//! of a friend's ranks.

use super::room::{Footprint, crowds, in_close_order, is_in_the_way, keeps_his_ground};
use crate::{
    rules::{
        Point,
        measure::{least, right_of, turned},
    },
    sim::world::{Balk, Block, Field},
    terrain::Terrain,
};

/// Degrees from straight back, in the order that it prefers them.
const WAYS_OUT: [f32; 7] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0];
/// Metres: the most that it goes out of its way at a time, and the gap within which an enemy would stop it.
const A_STEP_BACK: f32 = 70.0;
const AT_ARMS_LENGTH: f32 = 25.0;

/// Its place in a queue, if a step would take it into a friend who is nearer the head of it. So no two wait for each other.
pub fn queue_ahead(field: &Field, me: &Block, step: Point) -> Option<Balk> {
    let (ground, own) = (Footprint { at: me.at + step, ..Footprint::of(me) }, me.balk.unwrap_or(Balk::HeldUp));
    let before_it = |friend: &&Block| {
        friend.side == me.side
            && ground.overlaps(friend)
            && is_in_the_way(friend, me)
            && (friend.at - me.at).dot(step) > 0.0
            && friend.facing.dot(step) > 0.0
    };
    let friends = field.balked.iter().map(|&id| &field[id]).filter(before_it);
    match friends.filter_map(|friend| friend.balk).min().filter(|&balk| balk < own && in_close_order(me))? {
        Balk::Queueing(before) => before.checked_add(1).map(Balk::Queueing),
        Balk::HeldUp => None,
    }
}

/// The step that takes it out of a friend's ranks, if it was balked there and he has the better right.
pub fn way_out(field: &Field, terrain: &Terrain, me: &Block, stride: impl Fn(Point) -> f32) -> Option<Point> {
    let here = Footprint::of(me);
    let stays = |friend: &Block| crowds(friend, me, here) && (friend.balk.is_none() || keeps_his_ground(friend, me));
    if me.balk.is_none() || !in_close_order(me) || !field.any_touching(me.side, me.at, here.reach(), stays) {
        return None;
    }
    let steps = WAYS_OUT.map(|degrees| turned(-me.facing, degrees)).map(|way| way * stride(way).min(A_STEP_BACK));
    let is_open = |&step: &Point| {
        let bars = |enemy: &Block| {
            let gap = me.gap_to(enemy);
            gap.length() < AT_ARMS_LENGTH && (gap.dot(step) > 0.0 || (enemy.at - me.at).dot(step) > 0.0)
        };
        terrain.within(me.at + step) == me.at + step
            && terrain.dry(me.at, me.at + step)
            && !field.any_touching(me.side.enemy(), me.at, me.half_width + AT_ARMS_LENGTH, bars)
    };
    least(steps.into_iter().filter(is_open), |&step| {
        let (there, mut crowd) = (Footprint { at: me.at + step, ..here }, 0.0);
        field.each_touching(me.side, there.at, there.reach(), |friend| crowd += f32::from(crowds(friend, me, there)));
        crowd
    })
}

/// If it was balked in drawing away from an enemy because the wing of his front is in its way, it goes along that wing.
pub fn clear_of_the_enemy(field: &Field, me: &Block, step: Point) -> Point {
    let mut instead = step;
    if me.balk.is_some() {
        field.each_touching(me.side.enemy(), me.at, AT_ARMS_LENGTH, |enemy| {
            let (along, apart) = (right_of(enemy.facing), me.at - enemy.at);
            if step.dot(apart) > 0.0 && enemy.pierced_by(me, step) {
                instead = along * step.length().copysign(along.dot(apart));
            }
        });
    }
    instead
}
