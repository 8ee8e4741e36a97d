//! Loot, plunder, feuds and treachery.

use super::{
    camp::{ROUNDED, share},
    operations::Operations,
};
use crate::{
    journal::{
        EventId, What,
        event::{Fate, Misdeed},
        frame::Presence,
    },
    rules::{
        dice::Purpose,
        measure::squared,
        modifier::{Reason, circumstances},
        ratings::{Skill, bravery_of_ten, is_a_feud},
        reaction::{self, Danger, Occasion, Trait, Trial},
    },
    scenario::cast::{CommandId, UnitId},
    sim::{
        command::muster_return,
        troops::MoraleChecks,
        world::{Block, SAME_PLACE, SPAWNED},
    },
    terrain::map::Settlement,
};

/// Metres a minute.
const MARCHING: f32 = 20.0;
/// Metres from its commander.
const LONGEST_COLUMN: f32 = 15_000.0;

impl Operations<'_, '_, '_> {
    /// Whether a column's commander and his chief hate each other.
    pub(super) fn at_feud(&self, id: CommandId) -> bool {
        let personality = |id| self.characters.ratings(self.field.leader(id).officer)[Skill::Personality];
        is_a_feud(self.game.rules(), personality(id), personality(self.game.post(id).army))
    }

    pub(super) fn name_feuds(&mut self) {
        for id in self.columns().into_iter().filter(|&id| self.at_feud(id)).collect::<Vec<_>>() {
            let (leader, with) = (self.field.leader(id), self.field.leader(self.game.post(id).army).officer);
            self.log.write(None, leader.at, What::Feud { officer: leader.officer, with });
        }
    }

    /// One of an officer's characteristics on a D100: the event, and by how much he passed or failed.
    fn tempt(
        &mut self,
        id: CommandId,
        occasion: Occasion,
        name: Trait,
        counts: &[(Reason, u8)],
        cause: Option<EventId>,
    ) -> (EventId, i32) {
        let (rules, holder) = (self.game.rules(), self.man(id).holder.clone());
        let ratings = self.ratings(id);
        let rating = match name {
            Trait::Greed => ratings[Skill::Greed],
            Trait::Bravery => bravery_of_ten(ratings[Skill::Bravery]),
            _ => ratings[Skill::Loyalty],
        };
        // What stands between a man and his plunder is a neutral test.
        let usual =
            rules.reactions.difficulty.get(&occasion).filter(|_| occasion != Occasion::Plunder || name == Trait::Greed);
        let modifiers = circumstances(rules, counts);
        let difficulty = reaction::difficulty(usual.copied(), &modifiers);
        let (officer, trial) = (holder.officer, Trial { name, rating, difficulty });
        let (level, roll) = (
            reaction::level(rules, &[trial]),
            self.game.dice(Purpose::Conduct, officer.0, self.now, 1 + name as u32).d(100),
        );
        let passed = reaction::passes(level, roll);
        (
            self.log.write(
                cause,
                holder.at,
                What::Tempted { officer, occasion, trial, modifiers, level, roll, passed },
            ),
            i32::from(roll) - level,
        )
    }

    /// A greedy man stops his whole column for it, and his men follow his example.
    pub(super) fn test_greed(&mut self, id: CommandId, deed: Misdeed, mut cause: Option<EventId>) {
        let (leader, now) = (*self.field.leader(id), self.now);
        let has_stopped = self.man(id).duty.road.plunders_until > now;
        let enemy_within = |reach| self.field.any_near(self.game.cast[id].side.enemy(), leader.at, reach, |_| true);
        let rules = &self.game.rules().campaign;
        let danger = match () {
            // One who has already stopped for it is not tempted afresh by each wagon.
            _ if !leader.present || has_stopped => return,
            _ if enemy_within(rules.plunder_is_rash.0) => Danger::Close,
            _ if enemy_within(rules.plunder_is_safe.0) => Danger::FarOff,
            _ => Danger::OutOfSight,
        };
        let passes = |name| {
            let (event, margin) = self.tempt(id, Occasion::Plunder, name, &[], cause);
            cause = Some(event);
            margin > 0
        };
        if reaction::loots(danger, passes) {
            self.log.write(cause, leader.at, What::Misconduct { officer: leader.officer, deed });
            let road = &mut self.man(id).duty.into_inner().road;
            road.plunders_until = now + rules.plunder_takes;
            road.halted_until = road.halted_until.max(road.plunders_until);
            for &each in &self.game.post(id).branch {
                self.field.under(self.game, each).for_each(|block| self.break_ranks(block.id));
            }
        }
    }

    fn break_ranks(&mut self, id: UnitId) {
        let rules = &self.game.rules().supply;
        let mut troop = self.troop(id);
        let (men, looters) = (troop.ranks.men, share(troop.ranks.men, rules.looters, ROUNDED));
        troop.ranks.straggling += looters;
        troop.ranks.muster(men - looters);
        troop.condition.food = (troop.condition.food + rules.loot_feeds).min(rules.most_carried);
    }

    /// Each unit is tested at the first village of its day's march, and each commander at each enemy town.
    pub(super) fn pass_villages(&mut self) {
        let (game, field) = (self.game, self.field);
        let rules = &game.rules().campaign;
        let tempts = rules.town_tempts.0;
        let morale_checks = MoraleChecks { game, field, now: self.now };
        for column in self.columns() {
            let leader = field.leader(column);
            let marching = || {
                self.in_the_field(column)
                    .filter(|block| block.moved.length() > MARCHING && !field.contact(block.command).alert)
            };
            let marching: Vec<_> = marching().collect();
            let villages = game.terrain().map.villages.iter().filter(|_| !marching.is_empty());
            for village in villages.filter(|village| {
                village.size > Settlement::Farm && village.at.distance_squared(leader.at) < squared(LONGEST_COLUMN)
            }) {
                let town = village.size == Settlement::Town;
                for block in marching.iter().filter(|block| block.at.distance(village.at) < rules.village_tempts) {
                    let (_, &greed) = self.traits.get(game.entity(block.id)).expect(SPAWNED);
                    if !std::mem::replace(&mut self.troop(block.id).condition.tempted, true)
                        && !morale_checks.keeps_ranks(self.log, block, greed, town)
                    {
                        self.break_ranks(block.id);
                    }
                }
                let abroad =
                    !game.side(game.cast[column].side).home && village.at.distance(leader.road.camp) > 2.0 * tempts;
                let mut places = game.strongholds.iter().zip(&self.campaign.holdings);
                let spared = places.any(|(place, held)| {
                    (held.walled || held.side == game.cast[column].side) && place.at.distance(village.at) < SAME_PLACE
                });
                if town
                    && abroad
                    && !spared
                    && !field.any_near(game.cast[column].side.enemy(), village.at, rules.parted.0, Block::formed)
                    && village.at.distance(leader.at) < tempts
                    && !self.campaign.plundered.contains(&village.at)
                {
                    self.campaign.plundered.push(village.at);
                    self.test_greed(column, Misdeed::PlundersTown, None);
                }
            }
        }
    }

    /// A column's commander who is disloyal or has a grievance may hang back. With both, and a cause that he thinks lost,
    /// he may go over to the enemy.
    pub(super) fn test_loyalty(&mut self) {
        let (game, now, field, rules) = (self.game, self.now, self.field, &self.game.rules().campaign);
        for id in self.columns().into_iter().filter(|&id| game.cast[id].superior.is_some() && field.leader(id).present)
        {
            let (leader, side) = (field.leader(id), game.cast[id].side);
            let (unwilling, feud) = (game.cast[leader.officer].unwilling, self.at_feud(id));
            let war = &self.man(game.post(id).army).beliefs.war;
            let mut places = game.strongholds.iter().zip(&war.holdings);
            let place_lost = places.any(|(place, held)| place.side == side && held.side != side);
            let behind = war.lost.saturating_sub(war.won);
            let (losing, cause_lost) = (behind > 0, behind >= rules.cause_lost_at || (behind > 0 && place_lost));
            let doubtful = self.ratings(id)[Skill::Loyalty] <= rules.doubtful_loyalty;
            let man = self.man(id);
            let enemy_ahead = man
                .beliefs
                .enemies
                .iter()
                .any(|enemy| enemy.men > 0.0 && enemy.at.distance(leader.at) < rules.hangs_back_within);
            let occasion = losing || (enemy_ahead && man.duty.mission.errand);
            let grievance = unwilling || feud;
            if !occasion || !(grievance || doubtful) || self.campaign.columns[id.index()].next_temptation > now {
                continue;
            }
            self.campaign.columns[id.index()].next_temptation = now + rules.broods;
            let counts = [
                (Reason::UnwillingAlly, unwilling.into()),
                (Reason::Feud, feud.into()),
                (if cause_lost { Reason::CauseLost } else { Reason::LosingSide }, losing.into()),
            ];
            let (test, margin) = self.tempt(id, Occasion::StayLoyal, Trait::Loyalty, &counts, None);
            if doubtful && grievance && cause_lost && -margin >= game.rules().reactions.very_bad.into() {
                self.defect(id, unwilling, test);
            } else if margin <= 0 {
                self.log.write(
                    Some(test),
                    leader.at,
                    What::Misconduct { officer: leader.officer, deed: Misdeed::HoldsBack },
                );
                self.man(id).duty.road.halted_until = now + rules.hangs_back_for;
            }
        }
    }

    /// He tells the enemy where his own column lies. An ally takes his contingent out of the war as well.
    fn defect(&mut self, id: CommandId, with_his_troops: bool, test: EventId) {
        let (game, field, now) = (self.game, self.field, self.now);
        self.man(id).holder.leaving = Some((Fate::WentOver, test));
        if with_his_troops {
            return self.march_home(id, test);
        }
        let Some(enemy) = game.cast.armies(game.cast[id].side.enemy()).next() else { return };
        for &each in &game.post(game.post(id).column).branch {
            let state = muster_return(game, field, each, &self.man(each).duty, now);
            self.man(enemy).beliefs.note_enemy(state.betrayed(game.cast[each].arm, field.leader(id).officer));
        }
    }

    pub(super) fn march_home(&mut self, id: CommandId, cause: EventId) {
        let (game, field) = (self.game, self.field);
        let mut men = 0;
        for unit in self.roll(id) {
            let mut troop = self.troop(unit);
            let left = troop.ranks.strike_off();
            (troop.ranks.missing, troop.placement.presence, men) =
                (troop.ranks.missing + left, Presence::Gone, men + left);
        }
        game.post(id).branch.iter().skip(1).for_each(|&each| self.man(each).holder.presence = Presence::Gone);
        self.tell(
            id,
            Some(cause),
            What::Misconduct { officer: field.leader(id).officer, deed: Misdeed::MarchesHome(men) },
        );
    }
}
