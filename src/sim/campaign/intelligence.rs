//! Patrols and spies. Their word is late, rough and sometimes wrong.

use super::operations::Operations;
use crate::{
    journal::{What, mission::Task, question::Sighting},
    rules::{
        Minutes, Point,
        dice::{Dice, Purpose},
        measure::{FULL_CIRCLE, bearing, nearest_on_segment},
        troops::Arm,
    },
    sim::{command::count, world::STEP},
};

impl Operations<'_, '_, '_> {
    fn garble(&self, sighting: Sighting, astray: f32, dice: &mut Dice) -> Sighting {
        let rules = &self.game.rules().campaign;
        let (fewest, most) = rules.reported_between;
        let error =
            if dice.chance(rules.misreported) { dice.choose(rules.misreported_as) } else { dice.between(fewest, most) };
        let at = sighting.at + bearing(dice.between(0.0, FULL_CIRCLE)) * dice.between(0.0, astray);
        let [men, fit, most] = [sighting.men, sighting.fit, sighting.most].map(|men| men * error);
        Sighting { at: self.game.terrain().within(at), men, fit, most, ..sighting }
    }

    /// An hour's work by the patrols of all light horse, and of any horse sent to scout.
    pub(super) fn patrol(&mut self) {
        let (game, field, now, rules) = (self.game, self.field, self.now, &self.game.rules().campaign);
        let mut bodies = Vec::new();
        for id in game.cast.command_ids() {
            let Some(block) = field.under(game, id).find(|block| block.formed()) else { continue };
            let scouting = game.cast[id].arm == Arm::Horse && self.man(id).duty.own.task == Task::Scout;
            bodies.push((id, block.side, block.at, game.post(id).patrols || scouting));
        }
        for &(id, side, from, _) in bodies.iter().filter(|&&(id, .., patrols)| patrols && field.leader(id).present) {
            let (officer, knew) = (field.leader(id).officer, self.man(id).beliefs.credited(now).next().is_some());
            let enemies = || bodies.iter().filter(|body| body.1 != side && body.2.distance(from) < rules.patrol);
            for &(enemy, _, at, _) in enemies() {
                let in_the_way = |screen: Point| nearest_on_segment(from, at, screen).distance(screen) < rules.screens;
                let screened =
                    enemies().any(|&(other, _, screen, patrols)| patrols && other != enemy && in_the_way(screen));
                let (distance, mut dice) = (at.distance(from), game.dice(Purpose::Patrol, id.0, now, enemy.0));
                let chance = rules.patrol_finds
                    * (1.0 - distance / rules.patrol.0).sqrt()
                    * if screened { rules.screened } else { 1.0 };
                // The patrol has to ride back with it.
                let seen =
                    now - Minutes::from_f32(rules.patrol_takes.as_f32() + distance / game.rules().orders.rider_pace);
                if let Some(sighting) = dice
                    .chance(chance)
                    .then(|| count(game, (officer, from), enemy, field.under(game, enemy), seen))
                    .flatten()
                {
                    let sighting = self.garble(sighting, distance * rules.patrol_errs, &mut dice);
                    self.man(id).beliefs.note_enemy(sighting);
                }
            }
            let beliefs = self.man(id).beliefs;
            let (men, first) = (beliefs.enemy_men(now) as u32, beliefs.credited(now).next().map(|enemy| enemy.at));
            if let Some(at) = first.filter(|_| !knew) {
                let event = self.log.write(None, at, What::Sighted { officer, men });
                self.man(id).beliefs.news = Some((event, now));
            }
        }
    }

    /// A commander's patrols search the country round his own troops, and tell him who is no longer there.
    pub(super) fn search_the_country(&mut self) {
        let (game, field, now, rules) = (self.game, self.field, self.now, &self.game.rules().campaign);
        for army in self.armies() {
            let own = game.post(army).branch.iter().filter_map(|&id| field.contact(id).at);
            let own: Vec<_> = own.filter(|at| at.distance(field.leader(army).at) < rules.patrol).collect();
            let beliefs = self.man(army).beliefs.into_inner();
            for stale in
                beliefs.enemies.iter_mut().filter(|body| body.men > 0.0 && now - body.seen > rules.search_takes)
            {
                let is_there = field.contact(stale.command).at.is_some_and(|at| at.distance(stale.at) < rules.searches);
                if !is_there && own.iter().any(|at| at.distance(stale.at) < rules.searches) {
                    (stale.men, stale.fit, beliefs.has_changed) = (0.0, 0.0, true);
                }
            }
        }
    }

    /// Each commander hears where some of the enemy's columns lay last night, and who holds what.
    pub(super) fn hear_from_spies(&mut self) {
        let (game, field, rules) = (self.game, self.field, &self.game.rules().campaign);
        let (at_the_outset, columns) = (self.now == STEP, self.columns());
        for army in self.armies() {
            let (side, officer, mut men) = (game.cast[army].side, field.leader(army).officer, 0.0);
            let chance = if game.side(side).home { rules.spies_at_home } else { rules.spies_abroad };
            for &column in columns.iter().filter(|&&column| game.cast[column].side != side) {
                let mut dice = game.dice(Purpose::Patrol, army.0, self.now, !column.0);
                let (sure, share) = rules.spies_before_the_war;
                if !dice.chance(if at_the_outset { sure + share * chance } else { chance }) {
                    continue;
                }
                let (leader, seen) =
                    (field.leader(column), if at_the_outset { Minutes::ZERO } else { self.clock.turned });
                for &body in game.post(column).branch.iter().filter(|&&body| game.post(body).column == column) {
                    let Some(sighting) = count(game, (officer, Point::MIN), body, field.under(game, body), seen) else {
                        continue;
                    };
                    let camp = Sighting { at: sighting.at - leader.at + leader.road.camp, hearsay: true, ..sighting };
                    let sighting = self.garble(camp, rules.spies_err.0, &mut dice);
                    men += sighting.men;
                    self.man(army).beliefs.note_enemy(sighting);
                }
            }
            for &id in &game.post(army).branch {
                self.man(id).beliefs.war.holdings = self.campaign.holdings.clone();
            }
            if men > 0.0 {
                self.tell(army, None, What::Hearsay { officer, men: men as u32 });
            }
        }
    }
}
