//! What comes of lying close to an enemy: boarding, striking and prizes.

use bevy_ecs::prelude::*;

use super::{
    captain::{ask, give_up},
    fleet::{Ships, flagship, of_the_line},
};
use crate::{
    journal::{
        EventId, What,
        event::Fate,
        question::Question,
        sea::{Colours, ShipEvent},
    },
    rules::{
        combat::melee_chance,
        dice::Purpose,
        measure::tenths,
        modifier::{Reason, outnumbering},
    },
    scenario::cast::UnitId,
    sim::{
        troops::MoraleChecks,
        world::{Block, Characters, Duty, Field, Game, Holder, Log, SPAWNED, Ship},
    },
};

/// Moves.
const BETWEEN_BOARDINGS: u32 = 3;

/// Friends at hand beyond the enemy's, that count toward holding out.
const MOST_COVER: u8 = 2;

/// A ship that must strike, to whom, and why.
type Striking = (UnitId, UnitId, EventId);

struct Alongside<'a> {
    game: &'a Game,
    field: &'a Field,
    characters: &'a Characters<'a, 'a>,
    me: &'a Block,
    enemy: &'a Block,
}

pub fn close_quarters(
    (game, field): (Res<Game>, Res<Field>),
    mut log: ResMut<Log>,
    mut ships: Ships,
    mut posts: Query<(&mut Holder, &Duty)>,
    characters: Characters,
) {
    let (sea, mut struck) = (&game.rules().sea, Vec::new());
    for me in &field.blocks {
        let matters = |enemy: &Block| of_the_line(&game, enemy.id) || !me.present;
        let Some(enemy) = field.nearest(me.side.enemy(), me.at, sea.in_company.0, matters) else { continue };
        let (mut ship, mut troop) = ships.get_mut(game.entity(me.id)).expect(SPAWNED);
        if ship.colours == Colours::Struck && !enemy.under_fire {
            give_up(&mut ship, &mut troop, Colours::Prize);
            log.write(ship.cause, me.at, What::Ship { unit: me.id, hap: ShipEvent::Taken { by: enemy.id } });
        }
        if !me.present {
            continue;
        }
        let damage = ship.hull + if ship.crippled(sea) { sea.crippled_counts_as } else { 0.0 };
        let alongside = Alongside { game: &game, field: &field, characters: &characters, me, enemy };
        if damage >= sea.doubts_at.max(ship.borne + sea.doubts_again) {
            struck.extend(alongside.think_of_striking(&mut log, &mut ship, damage, troop.ranks.steps));
        } else if posts.get(game.entity(me.command)).expect(SPAWNED).1.own.task.attacks() {
            struck.extend(alongside.think_of_boarding(&mut log, &mut ships));
        }
    }
    for (unit, to, cause) in struck {
        let block = &field[unit];
        let (mut ship, mut troop) = ships.get_mut(game.entity(block.id)).expect(SPAWNED);
        if ship.colours == Colours::Flying {
            give_up(&mut ship, &mut troop, Colours::Struck);
            let event = log.write(Some(cause), block.at, What::Ship { unit: block.id, hap: ShipEvent::Strikes { to } });
            (ship.cause, troop.condition.colonel_promoted) = (Some(event), true);
            if flagship(&game, &field, block.command).is_some_and(|flag| flag.id == block.id) {
                posts.get_mut(game.entity(block.command)).expect(SPAWNED).0.leaving = Some((Fate::Captured, event));
            }
        }
    }
}

impl Alongside<'_> {
    fn think_of_striking(&self, log: &mut Log, ship: &mut Ship, damage: f32, steps_lost: u8) -> Option<Striking> {
        let (sea, me) = (&self.game.rules().sea, self.me);
        let [friends, enemies] = [me.side, me.side.enemy()].map(|side| {
            let mut ships = 0;
            self.field.each_near(side, me.at, sea.in_company.0, |ship| {
                ships += u8::from(ship.id != me.id && of_the_line(self.game, ship.id))
            });
            ships
        });
        // With her own line about her she hauls out of it, and does not strike.
        let (alone, covered) = (friends == 0, (friends + 1).saturating_sub(enemies).min(friends).min(MOST_COVER));
        let counts = [
            (Reason::ColoursFlying, 1),
            (Reason::Battered, tenths(ship.hull)),
            (Reason::Crippled, ship.crippled(sea).into()),
            (Reason::Outnumbered, u8::from(alone) * 2),
            (Reason::HelpComing, covered + u8::from(!alone)),
            (Reason::ArmySpent, steps_lost),
        ];
        let (fights_on, decision) = ask(self.game, self.characters, log, (me, ship), Question::Strike, &counts)?;
        if fights_on {
            ship.borne = damage.min(sea.doubts_always);
        }
        (!fights_on).then_some((me.id, self.enemy.id, decision))
    }

    fn think_of_boarding(&self, log: &mut Log, ships: &mut Ships) -> Option<Striking> {
        let (&Self { game, field, me, enemy, .. }, now) = (self, log.now);
        let sea = &game.rules().sea;
        let [own, theirs] = [me, enemy].map(|block| {
            let morale = ships.get(game.entity(block.id)).expect(SPAWNED).1.morale.current;
            block.fighter.men as f32
                * block.fighter.troops.melee
                * (sea.boarders_worth + f32::from(block.fighter.training) + f32::from(morale))
        });
        let prey = ships.get(game.entity(enemy.id)).expect(SPAWNED).0;
        let held = prey.crippled(sea) && me.at.distance(enemy.at) < sea.alongside;
        let (mut ship, troop) = ships.get_mut(game.entity(me.id)).expect(SPAWNED);
        if !held || ship.next_boarding > now || own <= sea.boards_at * theirs {
            return None;
        }
        let counts = [(Reason::Outnumbering, outnumbering(game.rules(), own / theirs.max(1.0)))];
        let (boards, decision) =
            ask(game, self.characters, log, (me, &mut ship), Question::Board { foe: enemy.id }, &counts)?;
        ship.next_boarding = now + game.setting.a_move() * BETWEEN_BOARDINGS;
        let morale_checks = MoraleChecks { game, field, now };
        let (test, _) = boards
            .then(|| morale_checks.dares_board(log, me, troop.morale.current, enemy, decision))
            .filter(|(_, dares)| *dares)?;
        let chance = melee_chance(own, theirs);
        let won = game.dice(Purpose::Melee, me.id.0, now, enemy.id.0).chance(chance);
        let hap = ShipEvent::Boards { foe: enemy.id, won, chance };
        let fight = log.write(Some(test), enemy.at, What::Ship { unit: me.id, hap });
        for (party, beaten) in [(me, !won), (enemy, won)] {
            let mut troop = ships.get_mut(game.entity(party.id)).expect(SPAWNED).1;
            let share = if beaten { sea.beaten_lose } else { sea.victors_lose };
            troop.ranks.hit += troop.ranks.lose(me.fighter.men.min(enemy.fighter.men) as f32 * share);
            troop.lose_heart(game.rules(), log, party);
        }
        won.then_some((enemy.id, me.id, fight))
    }
}
