//! A fight is recognised as a battle, given a result when the firing has died away, and leaves its mark.

use super::{camp::share, war::War};
use crate::{
    journal::{
        EventId, What,
        event::{BattleResult, Fate},
        frame::Presence,
    },
    rules::{Minutes, Point, measure::least, ratings::BEST_OF_TEN, reaction::Nerve, troops::Arm},
    scenario::cast::{CommandId, OfficerId, SideId, UnitId},
    sim::{
        battle::table::share_out_losses,
        world::{Action, Control},
    },
};

impl War<'_, '_, '_> {
    pub(super) fn remember_battles(&mut self, is_the_end: bool) {
        let (rules, over_after) = (&self.game.rules().battle, self.game.rules().campaign.over_after);
        let mut fights = std::mem::take(&mut self.clock.fights);
        let going_on: Vec<_> = fights
            .iter()
            .filter(|fight| self.now - fight.last < over_after)
            .map(|fight| (fight.id, fight.at))
            .collect();
        fights.retain_mut(|fight| {
            let units: Vec<_> =
                self.game.cast.unit_ids().filter(|&id| self.inspect(id).condition.fight == Some(fight.id)).collect();
            let battle = self.reckon(&units);
            // One side has gone on to fight somewhere else, and what it left here is a part of that battle.
            let outlying = battle.men.contains(&0);
            let a_combat = self.game.rules().campaign.a_combat;
            let named = battle.lost.iter().sum::<u32>() >= a_combat && battle.men.iter().all(|&men| men >= a_combat);
            if named && fight.joined.is_none() {
                fight.joined = Some(self.log.write(Some(fight.id), fight.at, What::BattleJoined));
                fight.named_at = Some(fight.at);
            }
            let silence = self.now - fight.last;
            // A battle goes on, overnight if need be, until one side has given up the field or the armies have parted.
            let is_settled = || !battle.pitched || self.has_given_way(&units).contains(&true);
            let lull = if battle.pitched { self.game.rules().campaign.battle_lapses } else { rules.lull };
            let is_quiet = silence >= over_after;
            let over = is_the_end
                || silence >= lull
                || (is_quiet && ((self.clock.night && is_settled()) || self.have_parted(&units)));
            let sequel = least(&going_on, |(_, at)| at.distance(fight.at))
                .filter(|(_, at)| over && outlying && at.distance(fight.at) < 2.0 * rules.one_fight.0);
            if let Some(&(sequel, _)) = sequel {
                units.iter().for_each(|&unit| self.troop(unit).condition.fight = Some(sequel));
            } else if over {
                units.iter().for_each(|&unit| self.mend(unit, &battle));
                if named {
                    self.close(fight.joined, fight.named_at.unwrap_or(fight.at), &units, battle);
                }
            }
            !over
        });
        self.clock.fights = fights;
    }

    /// Those whom the order to retreat has not reached see the rest go, and follow.
    pub(super) fn spread_retreats(&mut self) {
        let (game, field, now) = (self.game, self.field, self.now);
        for chief in game.cast.command_ids().filter(|&id| game.post(id).column == id && field.leader(id).retreating) {
            let plan = self.man(chief).mind.plan.as_ref().map(|plan| (plan.cause, plan.target, plan.since));
            let Some((cause, refuge, _)) =
                plan.filter(|(.., since)| now - *since >= game.rules().campaign.retreat_is_seen_in)
            else {
                continue;
            };
            for &id in game.post(chief).branch.iter().filter(|&&id| field.contact(id).alert && !game.post(id).garrison)
            {
                let man = self.man(id);
                if !man.duty.detached && !man.duty.mission.task.retires() {
                    let mind = man.mind.into_inner();
                    (mind.beaten, mind.stirred) = (Some((cause, refuge)), true);
                }
            }
        }
    }

    /// A battle from the table takes the place of any firing there has been.
    pub(super) fn enter_result(&mut self) {
        let Some((result, units, cause)) = self.campaign.tabled.take() else { return };
        let (game, so_far) = (self.game, self.reckon(&units));
        let lost = [0, 1].map(|side| so_far.lost[side] + result.lost[side]);
        let battle = BattleResult { winner: result.winner, pitched: true, lost, ..so_far };
        self.clock.fights.retain(|fight| fight.at.distance(result.at) > game.rules().battle.one_fight);
        // Those who were caught up in that firing but are not on the table are done with it too.
        for id in game.cast.unit_ids() {
            let fight = self.inspect(id).condition.fight;
            if units.contains(&id) || fight.is_some_and(|fight| self.clock.fights.iter().all(|other| other.id != fight))
            {
                self.mend(id, &battle);
            }
        }
        share_out_losses(game, &result, &units, self.units);
        self.close(Some(cause), result.at, &units, battle);
    }

    /// For each side, whether most of those who fought are in retreat or out of the fight.
    fn has_given_way(&self, units: &[UnitId]) -> [bool; 2] {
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

    /// The light wounds go to hospital, the scattered drift back, and what the unit has been through moves its Morale.
    fn mend(&mut self, id: UnitId, battle: &BattleResult) {
        let (unit, rules) = (&self.game.cast[id], &self.game.rules().campaign);
        let (brigadier, terrain) = (*self.field.leader(unit.command), self.game.terrain());
        let mut troop = self.troop(id);
        let (ranks, condition, morale) = (&mut *troop.ranks, &mut *troop.condition, &mut *troop.morale);
        if troop.placement.presence == Presence::Gone {
            // Guns that were overrun go to whoever keeps the field.
            if battle.winner == Some(unit.side) && ranks.men > 0 {
                ranks.guns = unit.guns;
            }
            if ranks.men >= unit.men / rules.reforms_with_one_in.max(1)
                && brigadier.present
                && (ranks.guns > 0 || unit.troops.arm != Arm::Guns)
            {
                let scattered = ranks.men / rules.straggle_one_in.max(1);
                (ranks.men, ranks.straggling) = (ranks.men - scattered, ranks.straggling + scattered);
                (troop.placement.presence, troop.placement.at) = (Presence::Present, terrain.footing(brigadier.at));
            } else {
                let left = ranks.strike_off();
                ranks.missing += left;
            }
        }
        if troop.placement.presence == Presence::Present {
            let wounded = share(ranks.hit - ranks.hit_before, rules.lightly_wounded, 0.0);
            (ranks.hit, ranks.hospital) = (ranks.hit - wounded, ranks.hospital + wounded);
            let found = share(ranks.fled, rules.fugitives_return, 0.0);
            (ranks.missing, ranks.straggling) = (ranks.missing - found, ranks.straggling + found);
        }
        match battle.winner.filter(|_| battle.pitched) {
            Some(side) if side == unit.side && condition.routs == 0 => {
                morale.usual = (morale.usual + 1).min(BEST_OF_TEN)
            }
            Some(side) if side != unit.side && condition.routs > 0 => morale.usual = (morale.usual - 1).max(1),
            _ => {}
        }
        let beaten = battle.winner == Some(unit.side.enemy());
        morale.current = if beaten {
            morale.current.max(morale.usual.saturating_sub(rules.defeat_costs)).min(morale.usual)
        } else {
            morale.usual
        };
        let lost = 1.0 - ranks.men as f32 / ranks.began.max(1) as f32;
        let shock = if battle.pitched { rules.battle_disorders[usize::from(beaten)] } else { 0.0 };
        condition.disorder = (condition.disorder + shock + rules.losses_disorder * lost.max(0.0)).min(1.0);
        (ranks.began, ranks.hit_before, ranks.fled, ranks.steps) = (ranks.men, ranks.hit, 0, 0);
        (condition.nerve, condition.routs, condition.failed_rallies, condition.fight) = (Nerve::Steady, 0, 0, None);
        *troop.action = Action::default();
        // A colonel who has a recall in his hand still reads it.
        if let Control::Strayed(_) = condition.control {
            condition.control = Control::UnderCommand;
        }
    }

    fn close(&mut self, cause: Option<EventId>, at: Point, units: &[UnitId], battle: BattleResult) {
        let (game, winner, pitched) = (self.game, battle.winner, battle.pitched);

        let (officers, place) = (battle.officers.clone(), game.terrain().road_map().place_near(at));
        let earlier = self.campaign.battlefields.iter().filter(|&&other| pitched && other == place).count() as u8;
        self.campaign.battlefields.extend(pitched.then_some(place));
        let event = self.log.write(cause, at, What::BattleOver(Box::new(BattleResult { earlier, ..battle })));
        // A detachment's fight is not the army's battle, nor its commander's.
        let fought = |id: CommandId| {
            let his = units
                .iter()
                .map(|&unit| &game.cast[unit])
                .filter(|unit| game.cast.chain(unit.command).any(|each| each == id));
            let posts = game.post(id).branch.iter().map(|&each| game.post(each));
            let in_the_field: u32 = posts.filter(|post| !post.garrison && !post.levy).map(|post| post.men).sum();
            his.map(|unit| unit.men).sum::<u32>() * game.rules().campaign.his_battle_one_in >= in_the_field.max(1)
        };
        // There are dead to bury, regiments to find and pouches to fill. Horse go on with the pursuit.
        for column in self.columns().into_iter().filter(|&id| pitched && game.cast[id].arm == Arm::Foot && fought(id)) {
            if winner != Some(game.cast[column].side.enemy()) {
                self.man(column).duty.road.halted_until = self.now + game.rules().campaign.victors_rest;
            }
        }
        let gave_way = self.has_given_way(units);
        let is_beaten = |id: CommandId| {
            pitched && winner == Some(game.cast[id].side.enemy()) && gave_way[game.cast[id].side.index()] && fought(id)
        };
        for id in game.cast.command_ids().filter(|&id| is_beaten(id) && !game.post(id).garrison) {
            let base = game.post(id).base;
            let home = game.terrain().road_map().usual_marches(at).along(base, game.rules().strategy.breaks_off.0);
            let mind = self.man(id).mind.into_inner();
            (mind.beaten, mind.stirred) = (Some((event, home.unwrap_or(base))), true);
        }
        for army in self.armies().filter(|&army| pitched && fought(army)) {
            self.bulletin(army, event, winner.map(|side| side == game.cast[army].side));
        }
        // The senior officer on the beaten side whose battle it was answers for it.
        let beaten = officers.into_iter().filter(|&officer| pitched && winner == Some(game.cast[officer].side.enemy()));
        let mut posts =
            beaten.filter_map(|officer| game.cast.command_ids().find(|&id| self.field.leader(id).officer == officer));
        let Some(id) = posts.find(|&id| fought(id)) else { return };
        let allowed = if self.at_feud(id) { 1 } else { game.rules().campaign.dismissed_after };
        let holder = &mut self.man(id).holder;
        holder.defeats = holder.defeats.saturating_add(1);
        let officer = holder.officer;
        if holder.defeats >= allowed && !game.cast[officer].sovereign {
            let takes =
                if game.cast[id].superior.is_none() { game.rules().campaign.recall_takes } else { Minutes::DAY };
            self.campaign.dismissals.push((officer, self.now + takes, event));
        }
    }

    /// A dismissal has to come from headquarters, or from the capital.
    pub(super) fn serve_dismissals(&mut self) {
        let now = self.now;
        for (officer, _, defeat) in
            self.campaign.dismissals.extract_if(.., |(_, due, _)| *due <= now).collect::<Vec<_>>()
        {
            if let Some(id) = self.game.cast.command_ids().find(|&id| self.field.leader(id).officer == officer) {
                self.man(id).holder.leaving.get_or_insert((Fate::Dismissed, defeat));
            }
        }
    }

    /// An army's commander learns of a battle won, lost or drawn.
    pub(super) fn bulletin(&mut self, army: CommandId, event: EventId, won: Option<bool>) {
        let now = self.now;
        let beliefs = self.man(army).beliefs.into_inner();
        let war = &mut beliefs.war;
        war.won_the_last = won == Some(true);
        war.won = war.won.saturating_add((won == Some(true)).into());
        war.lost = war.lost.saturating_add((won == Some(false)).into());
        (war.last_battle, beliefs.news) = (Some((event, now, won == Some(false))), Some((event, now)));
        let mind = self.man(army).mind.into_inner();
        (mind.stirred, mind.next_survey) = (true, now);
        // A victor calls his envoy back.
        mind.talks.take_if(|_| won == Some(true));
    }
}
