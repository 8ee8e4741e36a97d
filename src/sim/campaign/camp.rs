//! Dusk and dawn: the day's food, what the march has cost, and who comes back to the colours.

use bevy_ecs::prelude::*;

use super::operations::Operations;
use crate::{
    journal::{What, event::SupplyNews},
    rules::{
        Metres, Minutes, Point,
        dice::Purpose,
        ratings::{Skill, share_of_best},
        rulebook::Wastage,
    },
    scenario::cast::UnitId,
    sim::world::{Fitness, Game, Holder, Log, SPAWNED},
};

const SQUARE_KILOMETRE: f32 = 1e6;

/// The side, in metres, of a square of country that a unit forages in.
const SQUARE: f32 = 8000.0;

/// How much of each hardship a unit has had today.
struct Day {
    marching: f32,
    forced: f32,
    mud: f32,
    starving: f32,
}

impl Day {
    fn costs(&self, rates: &Wastage) -> f32 {
        rates.always
            + self.marching * (rates.marching + self.mud * rates.mud)
            + self.forced * rates.forced
            + self.starving * rates.starving
    }
}

/// The luck that rounds a share to the nearest man.
pub(super) const ROUNDED: f32 = 0.5;

/// A share of a number of men, without always rounding the same way.
pub(super) fn share(men: u32, share: f32, luck: f32) -> u32 {
    ((men as f32 * share + luck) as u32).min(men)
}

impl Operations<'_, '_, '_> {
    pub(super) fn make_camp(&mut self) {
        for column in self.columns() {
            let (leader, mut starving) = (*self.field.leader(column), false);
            let command = self.ratings(column)[Skill::Command];
            let rules = &self.game.rules().supply;
            let reach = self.reach(self.game.cast[column].side);
            let at_a_depot =
                self.depots(reach.side).any(|depot| reach.connects(leader.at, depot, rules.draws_within.0));
            let (mut marched, mut men) = (0.0, 0.0);
            for block in self.in_the_field(column) {
                let checked = self.field.any_near(block.side.enemy(), block.at, rules.foragers_checked.0, |_| true);
                let mouths = block.fighter.men.max(1) as f32;
                let sought = mouths * rules.foraged.at(command) * if checked { rules.checked_find } else { 1.0 };
                let found = if at_a_depot { rules.drawn } else { self.forage(block.at, sought) / mouths };
                let book = self.game.rules();
                let condition = &mut self.troop(block.id).condition;
                condition.food = (condition.food.max(0.0) + found - 1.0).min(rules.most_carried);
                starving |= condition.is_starving(book);
                condition.drawn = if at_a_depot { 0.0 } else { condition.drawn };
                self.waste(block.id);
                (marched, men) = (marched + block.marched * mouths, men + mouths);
            }
            let (officer, metres) = (leader.officer, Metres(marched / men));
            let forced = leader.road.forced;
            if metres > self.game.rules().campaign.shortest_march {
                self.log.write(None, leader.at, What::Marched { officer, metres, forced });
            }
            if std::mem::replace(&mut self.campaign.columns[column.index()].starving, starving) != starving {
                let state = if starving { SupplyNews::Starving } else { SupplyNews::FedAgain };
                self.tell(column, None, What::Supply { officer, state });
            }
            let short = !at_a_depot && self.in_the_field(column).any(|block| block.wagons_empty);
            if !std::mem::replace(&mut self.campaign.columns[column.index()].short_of_powder, short) && short {
                self.tell(column, None, What::Supply { officer, state: SupplyNews::ShortOfPowder });
            }
            let road = &mut self.man(column).duty.road;
            (road.forced_days, road.forced) = (if forced { road.forced_days.saturating_add(1) } else { 0 }, false);
        }
    }

    /// The rations found, of those sought. A district yields less as it is eaten bare.
    fn forage(&mut self, at: Point, sought: f32) -> f32 {
        let (square, eaten) = (((at.x / SQUARE) as i32, (at.y / SQUARE) as i32), &mut self.campaign.eaten);
        let index = eaten.binary_search_by_key(&square, |(square, _)| *square).unwrap_or_else(|index| {
            eaten.insert(index, (square, 0.0));
            index
        });
        let season = self.game.rules().seasons.forage[self.game.setting.month(self.now)];
        let stock = season * self.game.rules().supply.country * SQUARE * SQUARE / SQUARE_KILOMETRE;
        let left = (stock - eaten[index].1).max(0.0);
        let found = (sought * season.min(1.0) * (2.0 * left / stock.max(1.0)).min(1.0)).min(left);
        eaten[index].1 += found;
        found
    }

    fn waste(&mut self, id: UnitId) {
        let (rules, stint, mud) =
            (&self.game.rules().supply, self.game.rules().campaign.days_march.0.max(1.0), self.clock.mud);
        let (loyalty, _) = self.traits.get(self.game.entity(id)).expect(SPAWNED);
        let faithless = rules.faithless - share_of_best(loyalty.0);
        let luck = self.game.dice(Purpose::Conduct, id.0, self.now, 0).between(0.0, 1.0);
        let season = self.game.rules().seasons.sickness[self.game.setting.month(self.now)];
        let troop = self.troop(id);
        let (ranks, condition) = (troop.ranks.into_inner(), troop.condition.into_inner());
        let morale = troop.morale.into_inner();
        let marches = condition.marched / stint;
        let day = Day {
            marching: marches.min(1.0),
            forced: ((marches - rules.strain_from) / rules.strain_span).max(0.0).min(rules.most_strain),
            mud,
            starving: (-condition.food).max(0.0),
        };
        let resting = marches < rules.a_rest && day.starving == 0.0;
        condition.wear = (condition.wear + day.costs(&rules.wear) - if resting { rules.rest_mends } else { 0.0 })
            .max(0.0)
            .min(rules.most_wear);
        if condition.fight.is_none() {
            condition.disorder = (condition.disorder - rules.order_returns[usize::from(resting)]).max(0.0);
            morale.current = if day.starving > rules.starves_from {
                morale.current.saturating_sub(1).max(rules.starving_morale)
            } else {
                (morale.current + 1).min(morale.usual)
            };
        }

        let deserted = share(ranks.straggling, rules.desert * faithless, luck);
        let rejoined =
            share(ranks.straggling - deserted, rules.rejoin * if resting { rules.rejoin_resting } else { 1.0 }, luck);
        let recovered = share(ranks.hospital, rules.recover, luck);
        let fell_out = share(ranks.men, day.costs(&rules.straggling) * faithless * (1.0 + condition.wear), luck);
        let sickened = share(ranks.men - fell_out, season * day.costs(&rules.sickness), luck);
        ranks.missing += deserted;
        ranks.straggling = ranks.straggling + fell_out - deserted - rejoined;
        ranks.hospital = ranks.hospital + sickened - recovered;
        ranks.muster(ranks.men + rejoined + recovered - fell_out - sickened);
    }

    pub(super) fn break_camp(&mut self) {
        for id in self.game.cast.unit_ids() {
            let mut troop = self.troop(id);
            (troop.condition.marched, troop.condition.tempted) = (0.0, false);
        }
        for id in self.game.cast.command_ids() {
            self.man(id).duty.road.camp = self.field.leader(id).at;
        }
    }
}

/// A wounded officer who has stayed with the army gains a point of Fitness every other day.
pub fn nurse_the_wounded(
    game: Res<Game>,
    mut log: ResMut<Log>,
    holders: Query<&Holder>,
    mut officers: Query<&mut Fitness>,
) {
    if log.now % (Minutes::DAY + Minutes::DAY) < Minutes::DAY {
        return;
    }
    let holders = game.post_entities.iter().map(|&post| holders.get(post).expect(SPAWNED));
    for &Holder { officer, at, .. } in holders.filter(|holder| holder.present()) {
        let (mut fitness, sound) =
            (officers.get_mut(game.entity(officer)).expect(SPAWNED), game.cast[officer].ratings[Skill::Fitness]);
        if fitness.0 < sound {
            fitness.0 += 1;
            if fitness.0 == sound {
                log.write(None, at, What::Recovers { officer });
            }
        }
    }
}
