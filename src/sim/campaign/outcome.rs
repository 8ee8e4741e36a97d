//! When a campaign is over, and who has won it.

use super::operations::Operations;
use crate::{
    journal::{EventId, event::Ending, question::Choice},
    rules::{Minutes, Point},
    scenario::{
        cast::{CommandId, OfficerId, SideId},
        format::Aim,
    },
    sim::world::{Block, HOURLY, SAME_PLACE},
};

/// Of that distance, from the edge of the map.
const AT_THE_EDGE: f32 = 0.25;

impl Operations<'_, '_, '_> {
    fn end(&mut self, winner: Option<SideId>, ending: Ending, cause: Option<EventId>) {
        if self.clock.ended.is_none() {
            self.remember_battles(true);
            self.clock.end(self.game, self.log, winner, ending, cause);
        }
    }

    pub(super) fn armistice(&mut self, id: CommandId, decision: EventId) {
        let ending = Ending::Armistice { officer: self.field.leader(id).officer };
        self.end(Some(self.game.cast[id].side.enemy()), ending, Some(decision));
    }

    /// The share of some armies that is in the ranks, or will come back to them.
    fn left(&self, armies: &[CommandId]) -> f32 {
        let (game, mut men, mut began) = (self.game, 0, 0);
        for id in game.cast.unit_ids().filter(|&id| armies.contains(&game.post(game.cast[id].command).army)) {
            let ranks = self.inspect(id).ranks;
            (men, began) = (men + ranks.men + ranks.straggling / 2, began + game.cast[id].men);
        }
        men as f32 / began.max(1) as f32
    }

    /// The commander of a side's first army, if he gets away by the road on which an ally is to come.
    fn escaping(&mut self, side: SideId) -> Option<(OfficerId, EventId)> {
        let (game, field) = (self.game, self.field);
        let army = game.cast.armies(side).next()?;
        let design = self
            .man(army)
            .mind
            .design
            .clone()
            .filter(|design| matches!(design.choice, Choice::RetreatOnAlly { .. }))?;
        let gate = field.leader(game.cast.armies(side).find(|&ally| game.post(ally).arrives > self.now)?).at;
        let posts = game.post(army).branch.iter().map(|&id| game.post(id));
        let began: u32 = posts.filter(|post| !post.garrison && !post.levy).map(|post| post.men).sum();
        self.driven_out(side, gate, began).then(|| (field.leader(army).officer, design.cause))
    }

    /// An invader who has been beaten and is back at his base has lost, if the enemy asks no more than that.
    fn thrown_back(&mut self, side: SideId) -> Option<(SideId, OfficerId, EventId)> {
        let (game, near) = (self.game, self.game.rules().campaign.leaves_within.0);
        let invades = game.side(side).aim.advances() && !game.side(side.enemy()).aim.advances();
        let army = game.cast.armies(side).next().filter(|_| invades)?;
        let man = self.man(army);
        let design = man.mind.design.clone().filter(|design| !design.choice.offensive() && man.beliefs.war.lost > 0)?;
        let [home, all] = [near, f32::MAX].map(|reach| {
            let there =
                |block: &&Block| block.side == side && block.present && block.at.distance(game.post(army).base) < reach;
            self.field.blocks.iter().filter(there).map(|block| block.fit).sum::<f32>()
        });
        (2.0 * home > all).then(|| (side, self.field.leader(army).officer, design.cause))
    }

    /// The commander of an army that has come too late, if he goes back the way he came.
    fn turning_back(&mut self, army: CommandId) -> Option<(OfficerId, EventId)> {
        let (command, post) = (&self.game.cast[army], self.game.post(army));
        let design = self.man(army).mind.design.clone().filter(|design| !design.choice.offensive())?;
        self.driven_out(command.side, post.base, command.men).then(|| (self.field.leader(army).officer, design.cause))
    }

    /// Half of so many men are near a place on the edge of the map, with a stronger enemy at their heels.
    /// The country does not end where the map does, so they are not brought to bay there.
    fn driven_out(&self, side: SideId, gate: Point, men: u32) -> bool {
        let near = self.game.rules().campaign.leaves_within.0;
        let at_the_edge = gate.min(self.game.setting.scenario.map.size - gate).min_element() < near * AT_THE_EDGE;
        let own = self.field.fit_near(side, gate, near);
        at_the_edge && 2.0 * own > men as f32 && self.field.fit_near(side.enemy(), gate, 2.0 * near) > own
    }

    /// Of a side's men from a place.
    fn mean_distance(&self, side: SideId, place: Point) -> f32 {
        let troops = || self.field.blocks.iter().filter(|block| block.side == side && block.present);
        troops().map(|block| block.fit * block.at.distance(place)).sum::<f32>()
            / troops().map(|block| block.fit).sum::<f32>().max(1.0)
    }

    pub(super) fn judge(&mut self) {
        let (game, now, rules) = (self.game, self.now, self.game.rules());
        let out_of_time = now >= game.setting.scenario.lasts.0;
        if !self.clock.every(HOURLY) && !out_of_time {
            return;
        }
        let in_the_field =
            |side| game.cast.armies(side).filter(|&army| game.post(army).arrives == Minutes::ZERO).collect::<Vec<_>>();
        let left = SideId::BOTH.map(|side| self.left(&in_the_field(side)));
        let better = SideId(u8::from(left[1] > left[0]));
        // A conquest settles nothing for a side whose army is marching away from it.
        let forsaken = SideId::BOTH.map(|side| {
            let design = game.cast.armies(side).next().and_then(|army| self.man(army).mind.design.clone());
            matches!(game.side(side).aim, Aim::Take(_)) && design.is_some_and(|design| design.choice.retires())
        });
        let objective = |side: SideId| {
            let mut places = game.strongholds.iter().zip(&self.campaign.holdings);
            let (place, held) =
                places.find(|(place, _)| place.at.distance(game.objectives[side.index()]) < SAME_PLACE)?;
            (held.side == side && place.is_held(held) && !forsaken[side.index()]).then_some(*held)
        };
        let taken = |side: &SideId| {
            let aim = &game.side(*side).aim;
            let must_hold = if matches!(aim, Aim::Reach(_)) { Default::default() } else { rules.campaign.held_for };
            // A raid that has slipped past a stronger army settles nothing.
            let [own, enemy] = [*side, side.enemy()]
                .map(|each| self.field.fit_near(each, game.objectives[side.index()], rules.campaign.leaves_within.0));
            aim.advances() && own > enemy && objective(*side).is_some_and(|held| now - held.since >= must_hold)
        };
        // Nor is a place held by a side whose army has been driven further from it than the enemy's.
        let covers = |side: SideId| {
            let [own, enemy] = [side, side.enemy()].map(|each| self.mean_distance(each, game.objectives[side.index()]));
            game.side(side).aim.advances() || own < enemy.max(rules.campaign.leaves_within.0)
        };
        let taker = [better, better.enemy()].into_iter().find(taken);
        let met = SideId::BOTH.map(|side| out_of_time && objective(side).is_some() && covers(side));
        // An army that comes later carries on the war when those before it are lost.
        let later = game.cast.armies(better.enemy()).filter(|&army| game.post(army).arrives > Default::default());
        let ruined = |left: f32| left < rules.campaign.ruined_at;
        let lost = ruined(left[better.enemy().index()]);
        let standing: Vec<_> = later.filter(|&army| lost && !ruined(self.left(&[army]))).collect();
        let leaving: Option<Vec<_>> = standing.iter().map(|&army| self.turning_back(army)).collect();
        if lost && standing.is_empty() {
            self.end(Some(better), Ending::Ruined, None);
        } else if let Some(&[(officer, design), ..]) = leaving.as_deref() {
            self.end(Some(better), Ending::Retreated { officer }, Some(design));
        } else if taker.is_some() {
            self.end(taker, Ending::Taken, None);
        } else if let Some((side, officer, design)) = SideId::BOTH.into_iter().find_map(|side| self.thrown_back(side)) {
            self.end(Some(side.enemy()), Ending::Retreated { officer }, Some(design));
        } else if let Some((officer, design)) = SideId::BOTH.into_iter().find_map(|side| self.escaping(side)) {
            self.end(None, Ending::Escaped { officer }, Some(design));
        } else if out_of_time && met[0] != met[1] {
            self.end(Some(SideId(u8::from(met[1]))), Ending::AimMet, None);
        } else if out_of_time {
            self.end(
                ((left[0] - left[1]).abs() > rules.battle.drawn_within).then_some(better),
                Ending::Exhaustion,
                None,
            );
        }
    }
}
