//! A summons to a garrison or a surrounded army, and what follows if it is accepted.

use super::operations::Operations;
use crate::{
    journal::{EventId, What, event::Fate, frame::Presence},
    rules::{measure::toward, troops::Arm},
    scenario::cast::CommandId,
    sim::world::Block,
};

/// The cosine of the angle within which troops bar a way.
const THAT_WAY: f32 = 0.6;

impl Operations<'_, '_, '_> {
    pub(super) fn summon(&mut self, id: CommandId, by: CommandId, men: f32, cause: Option<EventId>) {
        let next = &mut self.campaign.columns[id.index()].next_summons;
        if *next <= self.now {
            *next = self.now + self.game.rules().campaign.summons_every;
            let [officer, by] = [id, by].map(|id| self.field.leader(id).officer);
            let event = self.tell(id, cause, What::Summons { officer, by });
            self.man(id).beliefs.summons = Some((event, men as u32));
        }
    }

    /// He is beaten or starving, and superior foot stand across the way to his base and on two more sides of him.
    pub(super) fn summon_the_surrounded(&mut self) {
        let (game, field) = (self.game, self.field);
        let rules = &game.rules().campaign;
        let ring = rules.ring.0;
        let with_his_chief = |id: CommandId| {
            let chief = field.leader(game.post(id).army);
            chief.present && chief.at.distance(field.leader(id).at) < rules.pocket
        };
        let on_their_own =
            self.columns().into_iter().filter(|&id| !with_his_chief(id) && game.cast[id].arm == Arm::Foot);
        for id in self.armies().chain(on_their_own).filter(|&id| field.leader(id).present) {
            let (side, at) = (game.cast[id].side, field.leader(id).at);
            let may_summon = |block: &Block| {
                block.arm() == Arm::Foot && block.formed() && !field.leader(game.post(block.command).army).retreating
            };
            let Some(nearest) = field.nearest(side.enemy(), at, rules.summoned_from.0, may_summon) else { continue };
            let (own, enemy) = (field.fit_near(side, at, ring), field.fit_near(side.enemy(), at, ring));
            let in_the_way = |way| {
                let mut men = 0.0;
                field.each_near(side.enemy(), at, ring, |block| {
                    men += if block.at.distance(at) > rules.bars_the_way_beyond
                        && toward(at, block.at).dot(way) > THAT_WAY
                    {
                        block.fit
                    } else {
                        0.0
                    };
                });
                men > rules.bars_the_way * own
            };
            let home = toward(at, game.post(id).base);
            let hemmed_in = || {
                in_the_way(home)
                    && [-home, home.perp(), -home.perp()].into_iter().filter(|&way| in_the_way(way)).count() >= 2
            };
            let past_help = || enemy > field.fit_near(side, at, 2.0 * ring);
            let has_troops = || self.pocketed(id).any(|each| field.under(game, each).any(|block| block.fit > 0.0));
            let trapped = enemy >= own * rules.surrounds_at && has_troops() && past_help() && hemmed_in();
            if trapped && self.is_at_his_last(id) {
                self.summon(id, game.post(nearest.command).column, enemy, None);
            }
        }
    }

    /// His men are starving, or have been beaten.
    fn is_at_his_last(&mut self, id: CommandId) -> bool {
        let (game, field, now) = (self.game, self.field, self.now);
        let blocks = || self.pocketed(id).flat_map(|each| field.under(game, each));
        let (fit, began) =
            blocks().fold((0.0, 0.0), |(fit, began), block| (fit + block.fit, began + block.began as f32));
        let broken = fit < began * (1.0 - game.rules().battle.breaking_from) || blocks().any(|block| block.starving);
        let last_battle = self.man(game.post(id).army).beliefs.war.last_battle;
        broken || last_battle.is_some_and(|(_, when, lost)| lost && now - when < game.rules().strategy.beaten_for)
    }

    /// The commands that he can answer for.
    fn pocketed(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        let (game, field) = (self.game, self.field);
        game.post(id).branch.iter().copied().filter(move |&each| {
            (each == id || !game.post(each).garrison)
                && field.leader(each).present
                && field.leader(each).at.distance(field.leader(id).at) <= game.rules().campaign.pocket
        })
    }

    /// A governor who has stood a breach, or eaten his last bread, has done enough. He is let go with his men.
    pub(super) fn has_earned_honours(&self, id: CommandId) -> bool {
        let mut places = self.game.strongholds.iter().zip(&self.campaign.sieges);
        places
            .find(|(place, _)| place.garrison.is_some_and(|(governor, _)| governor == id))
            .is_some_and(|(_, siege)| siege.battered >= self.breach_at(id) || siege.stores <= 0.0)
    }

    /// Those of his command who are with him lay down their arms. The rest fight on under a successor.
    pub(super) fn capitulate(&mut self, id: CommandId, honours: bool, cause: EventId) {
        let (game, field, now) = (self.game, self.field, self.now);
        let (leader, mut men, mut guns) = (field.leader(id), 0, 0);
        for each in self.pocketed(id).collect::<Vec<_>>() {
            for &unit in &game.cast[each].units {
                let mut troop = self.troop(unit);
                let (ranks, there) = (&mut *troop.ranks, &mut troop.placement.presence);
                (men, guns) =
                    (men + ranks.men + ranks.straggling + ranks.hospital, guns + std::mem::take(&mut ranks.guns));
                *there = Presence::Gone;
                if honours { ranks.discharge() } else { ranks.surrender() }
            }
            // Their captors have counted them, and look for them no more.
            for army in game.cast.armies(game.cast[id].side.enemy()) {
                if let Some(known) = self.man(army).beliefs.into_inner().enemy_mut(each) {
                    (known.men, known.fit, known.most, known.seen) = (0.0, 0.0, 0.0, now);
                }
            }
            match honours {
                true => self.man(each).holder.presence = Presence::Gone,
                false => self.man(each).holder.leaving = Some((Fate::Captured, cause)),
            }
        }
        let event =
            self.log.write(Some(cause), leader.at, What::Capitulates { officer: leader.officer, men, guns, honours });
        if men >= 2 * game.rules().campaign.a_battle {
            self.bulletin(game.post(id).army, event, Some(false), 0.0);
        }
    }
}
