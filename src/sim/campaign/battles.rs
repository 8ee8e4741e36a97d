//! A fight is recognised as a battle, and given a result when one side has gone.

use bevy_ecs::entity::Entity;

use super::{camp::share, war::War};
use crate::{
    journal::{What, event::BattleResult},
    rules::{Point, measure::least, troops::Arm},
    scenario::cast::{CommandId, OfficerId, SideId, UnitId},
    sim::{
        battle::table::share_out_losses,
        world::{Battle, Fight},
    },
};

impl War<'_, '_, '_> {
    /// Names those that have grown into battles, and closes those that are over. At the end of the war, all are.
    pub(super) fn remember_battles(&mut self, is_the_end: bool) {
        let mut fights: Vec<_> = self.fights.iter().collect();
        fights.sort_by_key(|(_, fight, _)| fight.id);
        let (rules, now) = (&self.game.rules().campaign, self.now);
        let is_going_on = |fight: &&Fight| !is_the_end && now - fight.last < rules.over_after;
        let going_on: Vec<_> = fights.iter().map(|&(_, fight, _)| fight).filter(is_going_on).collect();
        for (entity, fight, battle) in fights {
            let is_in_it = |id: &UnitId| self.inspect(*id).condition.fight == Some(fight.id);
            let units: Vec<_> = self.game.cast.unit_ids().filter(is_in_it).collect();
            let result = self.reckon(&units);
            let has_a_name = result.lost.iter().sum::<u32>() >= rules.a_combat
                && result.men.iter().all(|&men| men >= rules.a_combat);
            let battle = has_a_name.then(|| battle.copied().unwrap_or_else(|| self.name_the_battle(entity, fight)));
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
            if let Some(Battle { joined, named_at }) = battle {
                self.close(Some(joined), named_at, &units, result);
            }
        }
    }

    fn name_the_battle(&mut self, entity: Entity, fight: &Fight) -> Battle {
        let battle =
            Battle { joined: self.log.write(Some(fight.id), fight.at, What::BattleJoined), named_at: fight.at };
        self.commands.entity(entity).insert(battle);
        battle
    }

    /// A battle goes on, overnight if need be, until one side has given up the field or the armies have parted.
    fn is_over(&self, fight: &Fight, units: &[UnitId], is_pitched: bool) -> bool {
        let (rules, silence) = (self.game.rules(), self.now - fight.last);
        let lull = if is_pitched { rules.campaign.battle_lapses } else { rules.battle.lull };
        let is_settled = || self.clock.night && (!is_pitched || self.has_given_way(units).contains(&true));
        silence >= lull || (silence >= rules.campaign.over_after && (is_settled() || self.have_parted(units)))
    }

    /// A battle from the table takes the place of any firing there has been.
    pub(super) fn enter_result(&mut self) {
        let Some((result, units, cause)) = self.campaign.tabled.take() else { return };
        let (game, so_far) = (self.game, self.reckon(&units));
        let lost = [0, 1].map(|side| so_far.lost[side] + result.lost[side]);
        let battle = BattleResult { winner: result.winner, pitched: true, lost, ..so_far };
        let mut ended = Vec::new();
        for (entity, fight, _) in self.fights {
            if fight.at.distance(result.at) <= game.rules().battle.one_fight {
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
        share_out_losses(game, &result, &units, self.units);
        self.close(Some(cause), result.at, &units, battle);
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

    fn reckon(&mut self, units: &[UnitId]) -> BattleResult {
        let (cast, field) = (&self.game.cast, self.field);
        let (mut men, mut lost, mut standing, mut commands) = ([0; 2], [0; 2], [0.0; 2], Vec::new());
        for block in units.iter().map(|&id| &field[id]) {
            let (side, ranks) = (block.side.index(), self.inspect(block.id).ranks.clone());
            men[side] += ranks.began;
            lost[side] += ranks
                .began
                .saturating_sub(ranks.men + share(ranks.fled, self.game.rules().campaign.fugitives_return, 0.0));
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
            commanders: SideId::BOTH.map(|side| self.commander_of(side, units)),
            officers: commands.iter().map(|&id| field.leader(id).officer).collect(),
            armies,
            earlier: 0,
        }
    }

    /// The senior general at hand of those over most of the men, in the army that had most; or else the lowest of them.
    fn commander_of(&self, side: SideId, units: &[UnitId]) -> Option<OfficerId> {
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
        let middle = under(army).map(|&unit| field[unit].at).sum::<Point>() / under(army).count() as f32;
        let at_hand = |&id: &CommandId| field.leader(id).at.distance(middle) < within;
        chiefs.clone().find(at_hand).or(chiefs.last()).map(|id| field.leader(id).officer)
    }
}
