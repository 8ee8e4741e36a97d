//! Broadsides, and what they do to hulls, rigging and men.

use bevy_ecs::prelude::*;

use super::fleet::{Ships, flagship, of_the_line};
use crate::{
    journal::{EventId, What, mission::Task, sea::ShipEvent},
    rules::{
        Point,
        dice::Purpose,
        measure::nearest_on_segment,
        ratings::{AVERAGE, share_of_best},
        sailing,
    },
    sim::{
        command::hit,
        world::{
            Activity, Block, Bravery, Clock, Duty, Field, Fighting, Fitness, Game, Holder, Log, SPAWNED, Ship,
            TroopItem,
        },
    },
};

/// Metres from the line of fire.
const HALF_A_SHIP: f32 = 35.0;

/// The hits that a broadside makes, in the hull and aloft.
struct Broadside<'a> {
    target: &'a Block,
    low: f32,
    high: f32,
    cause: Option<EventId>,
}

/// All broadsides are fired before any strikes, so that nobody gains by going first.
pub fn fire(
    (game, field): (Res<Game>, Res<Field>),
    (clock, mut fighting): (Res<Clock>, Fighting),
    mut log: ResMut<Log>,
    mut ships: Ships,
    mut posts: Query<(&mut Holder, &Duty)>,
    mut officers: Query<(&Bravery, &mut Fitness)>,
) {
    let (sea, now, mut broadsides) = (&game.rules().sea, clock.now, Vec::new());
    for me in field.acting() {
        let (mut ship, mut troop) = ships.get_mut(game.entity(me.id)).expect(SPAWNED);
        let task = posts.get(game.entity(me.command)).expect(SPAWNED).1.own.task;
        let served = me.fighter.men as f32 / game.cast[me.id].men as f32;
        troop.action.activity = Activity::Stand;
        for side in 0..2 {
            ship.loading[side] += (sea.untrained_load + share_of_best(me.fighter.training))
                * served
                * (sea.cowed_load + share_of_best(troop.morale.current) / 2.0);
            let loaded = ship.loading[side] >= sea.loading.as_f32();
            let Some(target) = mark(&game, &field, me, side, (task, clock.night)).filter(|_| loaded) else { continue };
            fighting.join(game.rules(), &mut log, me.id, me.at);
            (ship.loading[side], ship.fired[side], troop.action.activity) = (0.0, Some(now), Activity::Fire(target.id));
            broadsides.push(let_fly(&game, &mut log, (me, &ship, side), target, (task, clock.wind)));
        }
    }
    for broadside in broadsides {
        let target = broadside.target;
        let (mut ship, mut troop) = ships.get_mut(game.entity(target.id)).expect(SPAWNED);
        let lost = take_hits(&game, &mut log, &mut ship, &mut troop, &broadside);
        let mut dice = game.dice(Purpose::Wound, target.id.0, now, lost);
        let risk = sea.quarterdeck_risk * lost as f32 / target.fighter.men.max(1) as f32;
        if !ship.leaderless && dice.chance(risk) {
            let hap = ShipEvent::LosesCaptain { captain: ship.captain };
            log.write(broadside.cause, target.at, What::Ship { unit: target.id, hap });
            ship.lose_captain();
            troop.condition.colonel_promoted = true;
        }
        let mut admiral = posts.get_mut(game.entity(target.command)).expect(SPAWNED).0;
        let (bravery, mut fitness) = officers.get_mut(game.entity(admiral.officer)).expect(SPAWNED);
        if admiral.present()
            && admiral.leaving.is_none()
            && flagship(&game, &field, target.command).is_some_and(|flag| flag.id == target.id)
            && dice.chance(risk * f32::from(bravery.0) / f32::from(AVERAGE))
        {
            admiral.leaving = Some((hit(&game, &mut fitness, &mut dice), ship.cause.unwrap_or_default()));
        }
    }
}

/// The nearest enemy that one side's guns bear on.
fn mark<'a>(game: &Game, field: &'a Field, me: &Block, side: usize, (task, night): (Task, bool)) -> Option<&'a Block> {
    let sea = &game.rules().sea;
    let share = match () {
        _ if night => sea.opens_by_night,
        _ if task.attacks() => sea.opens_closing,
        _ => sea.opens,
    };
    field.nearest(me.side.enemy(), me.at, sea.broadside.reach() * me.fighter.troops.reach * share, |enemy| {
        sailing::bearing_side(game.rules(), me.facing, enemy.at - me.at) == Some(side)
            && of_the_line(game, enemy.id) >= of_the_line(game, me.id)
            && !masked(field, me, enemy)
            && !game.terrain().land_between(me.at, enemy.at)
    })
}

fn let_fly<'a>(
    game: &Game,
    log: &mut Log,
    (me, ship, side): (&Block, &Ship, usize),
    target: &'a Block,
    (task, wind): (Task, Point),
) -> Broadside<'a> {
    let (sea, way, metres) = (&game.rules().sea, target.at - me.at, me.at.distance(target.at));
    let rake = sailing::rakes(game.rules(), way, metres, target.facing);
    let weight = me.fighter.guns as f32 / 2.0
        * me.fighter.troops.fire
        * (1.0 - sea.guns_dismounted * ship.hull)
        * rake.map_or(1.0, |stern| if stern { sea.stern_rake } else { sea.bow_rake });
    let (worst, best) = sea.luck;
    let hits = weight
        * sea.broadside.at(metres / me.fighter.troops.reach)
        * game.dice(Purpose::Fire, me.id.0, log.now, side as u32).between(worst, best);
    // She heels away from an enemy to windward, and her shot goes high. In a chase both aim there.
    let high = task.retires() || (metres > sea.point_blank && (task == Task::Pursue || way.dot(wind) > 0.0));
    let aloft = if high { sea.aloft_firing_high } else { sea.aloft };
    let cause = rake.map(|stern| {
        log.write(None, target.at, What::Ship { unit: me.id, hap: ShipEvent::Rakes { foe: target.id, stern } })
    });
    Broadside { target, low: hits * (1.0 - aloft), high: hits * aloft, cause }
}

/// The men that she loses by it.
fn take_hits(game: &Game, log: &mut Log, ship: &mut Ship, troop: &mut TroopItem, broadside: &Broadside) -> u32 {
    let (sea, &Broadside { target, low, high, cause }) = (&game.rules().sea, broadside);
    let size = game.cast[target.id].guns as f32 * target.fighter.troops.fire.max(sea.lightest_build);
    let was_crippled = ship.crippled(sea);
    ship.hull = (ship.hull + low / (size * sea.hull).max(1.0)).min(1.0);
    ship.rigging = (ship.rigging + high / (size * sea.rigging).max(1.0)).min(1.0);
    ship.spars_lost =
        ship.spars_lost.max(if ship.crippled(sea) { ship.rigging } else { ship.rigging * sea.past_mending });
    let lost = troop.ranks.lose(low * sea.men_a_hit + high * sea.men_a_hit / sea.hits_aloft_for_one.max(1.0));
    (troop.ranks.hit, troop.condition.last_hit) = (troop.ranks.hit + lost, Some(log.now));
    ship.cause = troop.lose_heart(game.rules(), log, target).or(cause).or(ship.cause);
    if ship.crippled(sea) && !was_crippled {
        ship.cause = Some(log.write(cause, target.at, What::Ship { unit: target.id, hap: ShipEvent::Dismasted }));
    }
    lost
}

fn masked(field: &Field, me: &Block, enemy: &Block) -> bool {
    field.any_near(me.side, me.at.midpoint(enemy.at), me.at.distance(enemy.at) / 2.0, |friend| {
        friend.id != me.id && nearest_on_segment(me.at, enemy.at, friend.at).distance(friend.at) < HALF_A_SHIP
    })
}
