//! A retreating general blows the bridge behind him, and whoever finds it broken must bring up pontoons.

use super::operations::Operations;
use crate::{
    journal::{What, event::BridgeWork},
    rules::{Minutes, Point, ratings::Skill},
    scenario::cast::{CommandId, SideId},
    sim::world::{Block, BrokenBridge},
};

impl Operations<'_, '_, '_> {
    pub(super) fn blow_bridges(&mut self) {
        let (game, field, now, rules) = (self.game, self.field, self.now, &self.game.rules().campaign);
        for id in game.cast.command_ids().filter(|&id| field.leader(id).task.retires()) {
            let just_cleared = self.man(id).brigade.last_crossing.filter(|&(_, when)| now - when < Minutes::HOUR);
            let Some(((crossing, _), last)) = just_cleared.zip(field.under(game, id).next()) else { continue };
            let (bridge, column) = (&game.terrain().crossings[crossing], game.post(id).column);
            let far_bank = bridge.across * (bridge.at - last.at).dot(bridge.across).signum();
            let beyond = |at: Point, reach: f32| (at - bridge.at).dot(far_bank) > 0.0 && at.distance(bridge.at) < reach;
            let knows_how = self.ratings(column)[Skill::Defence] >= rules.blows_bridges_from;
            let man = self.man(column);
            let reach = rules.blows_with_enemy_within.0;
            let followed = man.beliefs.credited(now).any(|enemy| beyond(enemy.at, reach));
            let wanted =
                !bridge.ford && knows_how && followed && man.duty.mission.task.retires() && man.holder.present();
            let cause = man.duty.cause;
            let still_to_cross = |friend: &Block| beyond(friend.at, reach / 2.0) && friend.formed();
            if wanted
                && !self.campaign.is_broken(crossing)
                && !field.any_near(last.side, bridge.at, reach / 2.0, still_to_cross)
            {
                let what = What::Bridge { officer: field.leader(column).officer, work: BridgeWork::Blown };
                let blown = self.log.write(cause, bridge.at, what);
                self.campaign.broken.push(BrokenBridge { crossing, blown, worked: Minutes::ZERO });
                self.learns_of(column, bridge.at);
            }
        }
    }

    /// Whether it is news to a column. Its army's commander hears of it too.
    fn learns_of(&mut self, column: CommandId, bridge: Point) -> bool {
        let game = self.game;
        let news = !self.man(column).beliefs.war.broken_bridges.contains(&bridge);
        let members = game.post(column).branch.iter().copied().filter(|&id| game.post(id).column == column);
        for id in members.chain([game.post(column).army]).filter(|_| news) {
            let known = &mut self.man(id).beliefs.war.broken_bridges;
            known.extend((!known.contains(&bridge)).then_some(bridge));
        }
        news
    }

    pub(super) fn come_to_broken_bridges(&mut self, minutes: u16) {
        let (game, field, rules) = (self.game, self.field, &self.game.rules().campaign);
        let mut broken = std::mem::take(&mut self.campaign.broken);
        broken.retain_mut(|bridge| {
            let at = game.terrain().crossings[bridge.crossing].at;
            let there = SideId::BOTH.map(|side| field.nearest(side, at, rules.bridge_seen_from.0, Block::formed));
            let columns = there.map(|block| block.map(|block| game.post(block.command).column));
            for column in columns.into_iter().flatten() {
                if self.learns_of(column, at) {
                    let what = What::Bridge { officer: field.leader(column).officer, work: BridgeWork::FoundBroken };
                    self.log.write(Some(bridge.blown), at, what);
                }
            }
            // Nobody lays pontoons under the enemy's guns.
            let ([Some(column), None] | [None, Some(column)]) = columns else { return true };
            bridge.worked = bridge.worked + Minutes::new(minutes.into());
            if bridge.worked < rules.pontoons_take {
                return true;
            }
            let what = What::Bridge { officer: field.leader(column).officer, work: BridgeWork::Pontoons };
            self.log.write(Some(bridge.blown), at, what);
            for id in game.cast.command_ids().filter(|&id| game.cast[id].side == game.cast[column].side) {
                self.man(id).beliefs.war.broken_bridges.retain(|known| *known != at);
            }
            false
        });
        self.campaign.broken = broken;
    }
}
