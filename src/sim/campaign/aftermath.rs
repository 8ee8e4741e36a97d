//! What a battle leaves behind it: a retreat, disorder, a bulletin, and somebody to blame.

use super::{camp::share, operations::Operations};
use crate::{
    journal::{
        EventId, What,
        event::{BattleResult, Fate},
        frame::Presence,
    },
    rules::{Minutes, Point, ratings::BEST_OF_TEN, reaction::Nerve, troops::Arm},
    scenario::cast::{CommandId, UnitId},
    sim::world::{Action, Control},
};

impl Operations<'_, '_, '_> {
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

    /// The light wounds go to hospital, the scattered drift back, and what the unit has been through moves its Morale.
    pub(super) fn mend(&mut self, id: UnitId, battle: &BattleResult) {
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

    pub(super) fn close(
        &mut self,
        cause: Option<EventId>,
        at: Point,
        units: &[UnitId],
        gave_way: [bool; 2],
        battle: BattleResult,
    ) {
        let (game, winner, pitched) = (self.game, battle.winner, battle.pitched);

        let (officers, place) = (battle.officers.clone(), game.terrain().road_map().place_near(at));
        let earlier = self.campaign.battlefields.iter().filter(|&&other| pitched && other == place).count() as u8;
        self.campaign.battlefields.extend(pitched.then_some(place));
        let event = self.log.write(cause, at, What::BattleOver(Box::new(BattleResult { earlier, ..battle })));
        let engaged = |id: CommandId| {
            let his = units
                .iter()
                .map(|&unit| &game.cast[unit])
                .filter(|unit| game.cast.chain(unit.command).any(|each| each == id));
            let posts = game.post(id).branch.iter().map(|&each| game.post(each));
            let in_the_field: u32 = posts.filter(|post| !post.garrison && !post.levy).map(|post| post.men).sum();
            (his.map(|unit| unit.men).sum::<u32>() as f32 / in_the_field.max(1) as f32).min(1.0)
        };
        // A detachment's fight is not the army's battle, nor its commander's.
        let fought = |id: CommandId| engaged(id) * game.rules().campaign.his_battle_one_in as f32 >= 1.0;
        // There are dead to bury, regiments to find and pouches to fill. Horse go on with the pursuit.
        for column in self.columns().into_iter().filter(|&id| pitched && game.cast[id].arm == Arm::Foot && fought(id)) {
            if winner != Some(game.cast[column].side.enemy()) {
                self.man(column).duty.road.halted_until = self.now + game.rules().campaign.victors_rest;
            }
        }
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
            self.bulletin(army, event, winner.map(|side| side == game.cast[army].side), 1.0 - engaged(army));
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
    pub(super) fn bulletin(&mut self, army: CommandId, event: EventId, won: Option<bool>, spared: f32) {
        let now = self.now;
        let beliefs = self.man(army).beliefs.into_inner();
        let war = &mut beliefs.war;
        (war.won_the_last, war.spared) = (won == Some(true), spared);
        war.won = war.won.saturating_add((won == Some(true)).into());
        war.lost = war.lost.saturating_add((won == Some(false)).into());
        (war.last_battle, beliefs.news) = (Some((event, now, won == Some(false))), Some((event, now)));
        let mind = self.man(army).mind.into_inner();
        (mind.stirred, mind.next_survey) = (true, now);
        // A victor calls his envoy back.
        mind.talks.take_if(|_| won == Some(true));
    }
}
