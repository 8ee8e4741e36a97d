//! A fight is recognised as a battle, and given a result when one side has gone.

use super::{camp::share, operations::Operations};
use crate::{
    journal::{
        What,
        event::{BattleResult, CorpsReturn},
    },
    rules::{Point, measure::least, troops::Arm},
    scenario::cast::{CommandId, SideId, UnitId},
    sim::{
        battle::table::share_out_losses,
        world::{Battle, Fight, Table},
    },
};

impl Operations<'_, '_, '_> {
    /// Names those that have grown into battles, and closes those that are over. At the end of the war, all are.
    pub(super) fn remember_battles(&mut self, is_the_end: bool) {
        let mut fights: Vec<_> = self.fights.iter().collect();
        fights.retain(|(_, fight, _)| self.campaign.tables.iter().all(|table| !self.takes_in(table, fight)));
        fights.sort_by_key(|(_, fight, _)| fight.id);
        let (rules, now) = (&self.game.rules().campaign, self.now);
        let is_going_on = |fight: &&Fight| !is_the_end && now - fight.last < rules.over_after;
        let going_on: Vec<_> = fights.iter().map(|&(_, fight, _)| fight).filter(is_going_on).collect();
        for (entity, fight, battle) in fights {
            let is_in_it = |id: &UnitId| self.inspect(*id).condition.fight == Some(fight.id);
            let units: Vec<_> = self.game.cast.unit_ids().filter(is_in_it).collect();
            let mut result = self.reckon(&units);
            let has_a_name = result.lost.iter().sum::<u32>() >= rules.a_combat
                && result.men.iter().all(|&men| men >= rules.a_combat);
            let mut battle = has_a_name.then(|| battle.cloned().unwrap_or_else(|| self.name_the_battle(fight)));
            if let Some(battle) = battle.as_mut().filter(|battle| is_going_on(&fight) || battle.led_by.is_empty()) {
                for side in SideId::BOTH {
                    let chief = self.in_charge(side, &units, fight.at, fight.shots);
                    chief.into_iter().for_each(|post| battle.credit(post, result.men[side.index()]));
                }
                self.commands.entity(entity).insert(battle.clone());
            }
            if !is_the_end && !self.is_over(fight, &units, result.pitched) {
                continue;
            }
            self.commands.entity(entity).despawn();
            // One side has gone on to fight somewhere else, and what it left here is a part of that battle.
            let is_near = |other: &&&Fight| other.at.distance(fight.at) < 2.0 * self.game.rules().battle.one_fight.0;
            let sequel = least(going_on.iter().filter(is_near), |other| other.at.distance(fight.at));
            if let Some(sequel) = sequel.filter(|_| result.men.contains(&0)) {
                units.iter().for_each(|&unit| self.troop(unit).condition.fight = Some(sequel.id));
                continue;
            }
            units.iter().for_each(|&unit| self.mend(unit, &result));
            if let Some(Battle { joined, named_at, led_by }) = battle {
                result.commanders = SideId::BOTH.map(|side| {
                    let his = led_by.iter().filter(|(post, _)| self.game.cast[*post].side == side);
                    his.max_by_key(|(_, men)| men).map(|&(post, _)| self.field.leader(post).officer)
                });
                self.close(Some(joined), named_at, &units, self.has_given_way(&units), result);
            }
        }
    }

    fn name_the_battle(&mut self, fight: &Fight) -> Battle {
        Battle::new(self.log.write(Some(fight.id), fight.at, What::BattleJoined), fight.at)
    }

    /// A battle goes on, overnight if need be, until one side has given up the field or the armies have parted.
    fn is_over(&self, fight: &Fight, units: &[UnitId], is_pitched: bool) -> bool {
        let (rules, silence) = (self.game.rules(), self.now - fight.last);
        let lull = if is_pitched { rules.campaign.battle_lapses } else { rules.battle.lull };
        let is_settled = || self.clock.night && (!is_pitched || self.has_given_way(units).contains(&true));
        silence >= lull || (silence >= rules.campaign.over_after && (is_settled() || self.have_parted(units)))
    }

    fn takes_in(&self, table: &Table, fight: &Fight) -> bool {
        table.covers(fight.at) || fight.at.distance(table.result.at) <= self.game.rules().battle.one_fight
    }

    pub(super) fn enter_results(&mut self) {
        let (game, clock) = (self.game, &*self.clock);
        for table in Vec::from_iter(self.campaign.tables.extract_if(.., |table| table.is_over(game, clock))) {
            self.enter_result(&table);
        }
    }

    /// A battle from the table takes the place of any firing there has been.
    fn enter_result(&mut self, table: &Table) {
        let (Table { result, units, cause, .. }, game) = (table, self.game);
        let so_far = self.reckon(units);
        let lost = [0, 1].map(|side| so_far.lost[side] + result.lost[side]);
        let commanders = SideId::BOTH
            .map(|side| self.in_charge(side, units, result.at, f32::MAX).map(|post| self.field.leader(post).officer));
        let mut battle = BattleResult { winner: result.winner, pitched: true, lost, commanders, ..so_far };
        let mut ended = Vec::new();
        for (entity, fight, _) in self.fights {
            if self.takes_in(table, fight) {
                self.commands.entity(entity).despawn();
                ended.push(fight.id);
            }
        }
        // Those who were caught up in that firing but are not on the table are done with it too.
        for id in game.cast.unit_ids() {
            let fight = self.inspect(id).condition.fight;
            if units.contains(&id) || fight.is_some_and(|fight| ended.contains(&fight)) {
                self.mend(id, &battle);
            }
        }
        let before: Vec<_> = units.iter().map(|&unit| self.inspect(unit).ranks.men).collect();
        share_out_losses(game, table, self.units);
        for (&unit, men) in units.iter().zip(before) {
            self.enter(&mut battle.returns, unit, 0, men.saturating_sub(self.inspect(unit).ranks.men));
        }
        let gave_way = SideId::BOTH.map(|side| result.winner == Some(side.enemy()));
        self.close(Some(*cause), result.at, units, gave_way, battle);
    }

    /// For each side, whether most of those who fought are in retreat or out of the fight.
    pub(super) fn has_given_way(&self, units: &[UnitId]) -> [bool; 2] {
        let (mut began, mut standing) = ([0; 2], [0; 2]);
        for block in units.iter().map(|&id| &self.field[id]) {
            let stands = block.present && block.formed() && !self.field.leader(block.command).task.retires();
            began[block.side.index()] += block.began;
            standing[block.side.index()] += if stands { block.began } else { 0 };
        }
        [0, 1].map(|side| 2 * standing[side] < began[side])
    }

    fn have_parted(&self, units: &[UnitId]) -> bool {
        let (field, parted) = (self.field, self.game.rules().campaign.parted.0);
        let mut standing = units.iter().map(|&id| &field[id]).filter(|block| block.present && block.formed());
        !standing.any(|block| {
            field.any_near(block.side.enemy(), block.at, parted, |enemy| enemy.formed() && enemy.arm() == Arm::Foot)
        })
    }

    /// Adds a unit's men and losses to those of its corps.
    fn enter(&self, returns: &mut Vec<CorpsReturn>, unit: UnitId, men: u32, lost: u32) {
        let corps = self.game.post(self.game.cast[unit].command).column;
        match returns.iter_mut().find(|each| each.corps == corps) {
            Some(known) => (known.men, known.lost) = (known.men + men, known.lost + lost),
            None => returns.push(CorpsReturn { corps, men, lost }),
        }
    }

    /// All but who commanded.
    fn reckon(&mut self, units: &[UnitId]) -> BattleResult {
        let (cast, field) = (&self.game.cast, self.field);
        let (mut men, mut lost, mut standing, mut commands) = ([0; 2], [0; 2], [0.0; 2], Vec::new());
        let mut returns = Vec::new();
        for block in units.iter().map(|&id| &field[id]) {
            let (side, ranks) = (block.side.index(), self.inspect(block.id).ranks.clone());
            let fallen = ranks
                .began
                .saturating_sub(ranks.men + share(ranks.fled, self.game.rules().campaign.fugitives_return, 0.0));
            (men[side], lost[side]) = (men[side] + ranks.began, lost[side] + fallen);
            self.enter(&mut returns, block.id, ranks.began, fallen);
            let gave_way = self.man(block.command).duty.own.task.retires();
            standing[side] += if block.present && !gave_way { block.fit.midpoint(ranks.men as f32) } else { 0.0 };
            commands.extend(
                cast.chain(block.command)
                    .filter(|&id| field.leader(id).at.distance(block.at) < self.game.rules().campaign.answers_within),
            );
        }
        commands.sort_by_key(|&id| (cast.chain(id).count(), id));
        commands.dedup();
        let rules = &self.game.rules().campaign;
        let held = standing[0] / men[0].max(1) as f32 - standing[1] / men[1].max(1) as f32;
        let edge = held + rules.losses_weigh * (lost[1] as f32 - lost[0] as f32) / (lost[0] + lost[1]).max(1) as f32;
        let mut armies: Vec<_> = units.iter().map(|&unit| self.game.post(cast[unit].command).army).collect();
        armies.sort();
        armies.dedup();
        let winner = match self.has_given_way(units) {
            [first, second] if first != second => Some(SideId(u8::from(first))),
            _ => (edge.abs() > rules.decides).then_some(SideId(u8::from(edge < 0.0))),
        };
        BattleResult {
            winner,
            pitched: lost[0] + lost[1] >= rules.a_battle && men.iter().all(|&men| men >= rules.a_battle_has),
            men,
            lost,
            commanders: [None; 2],
            officers: commands.iter().map(|&id| field.leader(id).officer).collect(),
            armies,
            earlier: 0,
            returns,
        }
    }

    /// The senior general at hand of those over most of the men, in the army that had most; or else the lowest of them.
    /// A general with two fights within his reach attends to the one with more `shots`.
    fn in_charge(&self, side: SideId, units: &[UnitId], at: Point, shots: f32) -> Option<CommandId> {
        let (cast, field, within) = (&self.game.cast, self.field, self.game.rules().campaign.commands_within);
        let under =
            |id: CommandId| units.iter().filter(move |&&unit| cast.chain(cast[unit].command).any(|each| each == id));
        let men = |id: CommandId| under(id).map(|&unit| cast[unit].men).sum::<u32>();
        let army = cast.armies(side).max_by_key(|&army| men(army)).filter(|&army| men(army) > 0)?;
        let is_a_general = |id: CommandId| field.leader(id).officer.index() < cast.commands.len();
        let lower = |id: &CommandId| {
            cast[*id].subordinates.iter().copied().find(|&sub| 2 * men(sub) > men(army) && is_a_general(sub))
        };
        let chiefs = std::iter::successors(Some(army), lower);
        let at_hand = |&id: &CommandId| {
            let is_near = |fight: Point| field.leader(id).at.distance(fight) < within;
            let is_hotter =
                |other: &Fight| other.shots > shots && self.now - other.last < self.game.rules().campaign.over_after;
            is_near(at) && !self.fights.iter().any(|(_, other, _)| is_hotter(other) && is_near(other.at))
        };
        chiefs.clone().find(at_hand).or(chiefs.last())
    }
}
