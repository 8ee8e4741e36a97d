//! Bread, powder and recruits go from the depots to the columns, unless the enemy is across the road.

use super::operations::Operations;
use crate::{
    journal::{
        What,
        event::{Misdeed, SupplyNews},
    },
    rules::{Minutes, Point, troops::Arm},
    scenario::cast::{CommandId, SideId},
    sim::world::{Convoy, QUARTER_HOUR, SPAWNED},
    terrain::Travel,
};

/// Times the reach of raiders: the berth that a convoy gives them, and the reach of its friends.
const WIDE_BERTH: f32 = 1.5;
/// A convoy may leave so long before it is due.
const EARLY: Minutes = Minutes::new(600);
const PER_CENT: u32 = 100;

impl Operations<'_, '_, '_> {
    /// Those that a side holds, can get out of, and has kept stocked.
    pub(super) fn depots(&self, side: SideId) -> impl Iterator<Item = Point> {
        let places = self.game.strongholds.iter().zip(&self.campaign.holdings).zip(&self.campaign.sieges);
        let stocked =
            places.filter(|(_, siege)| siege.cut_off < self.game.rules().supply.depot_lasts).map(|(place, _)| place);
        stocked
            .filter(move |(place, held)| place.depot && place.side == side && held.side == side && !held.invested)
            .map(|(place, _)| place.at)
    }

    /// Whether a side's wagons can pass between two places. The enemy bars a junction where he is the stronger,
    /// and so do his fortresses and broken bridges.
    pub(super) fn line_is_open(&self, side: SideId, from: Point, to: Point) -> bool {
        let (field, rules, barriers) = (self.field, &self.game.rules().supply, self.reach(side).barriers());
        let near = rules.road_barred_within.0;
        let is_held = |junction: Point| {
            let needed = || rules.road_barred_by.max(field.fit_near(side, junction, near));
            let there = field.fit_near(side.enemy(), junction, near);
            there > rules.road_barred_by
                && there > needed()
                && self.reach(side.enemy()).fit_by(junction, near) > needed()
        };
        let is_closed = |junction: Point| {
            let is_an_end = junction.distance(from).min(junction.distance(to)) < rules.delivered_within;
            !is_an_end && barriers.iter().any(|&(at, radius)| at.distance(junction) < radius)
        };
        let barred = |junction| is_closed(junction) || is_held(junction);
        self.game.terrain().line_is_open(rules, (from, to), barred)
    }

    /// A depot is only as good as the road behind it.
    pub(super) fn stock_depots(&mut self) {
        let game = self.game;
        for (index, place) in game.strongholds.iter().enumerate().filter(|(_, place)| place.depot) {
            let fed =
                game.cast.armies(place.side).any(|army| self.line_is_open(place.side, place.at, game.post(army).base));
            let days = &mut self.campaign.sieges[index].cut_off;
            *days = if fed { 0 } else { days.saturating_add(1) };
        }
    }

    /// A road to a column that keeps clear of the enemy as its army's commander knows him.
    fn safe_road(&mut self, from: Point, to: CommandId) -> Option<Vec<Point>> {
        let (game, now, goal) = (self.game, self.now, self.field.leader(to).at);
        let rules = &game.rules().supply;
        if !self.line_is_open(game.cast[to].side, goal, from) {
            return None;
        }
        let beliefs = self.man(game.post(to).army).beliefs;
        let troops = beliefs
            .enemies
            .iter()
            .filter(|enemy| enemy.men > 0.0 && now - enemy.seen < Minutes::DAY)
            .map(|enemy| enemy.at);
        let avoid: Vec<_> = troops
            .filter(|at| at.distance(goal) > rules.delivered_within)
            .map(|at| (at, rules.raided_within.0 * WIDE_BERTH))
            .chain(beliefs.war.barriers(game, game.cast[to].side))
            .collect();
        let mut path = game.terrain().route(from, game.terrain().footing(goal), Travel::ByRoad, &avoid)?;
        path.reverse();
        Some(path)
    }

    pub(super) fn send_convoys(&mut self) {
        let (game, rules) = (self.game, &self.game.rules().supply);
        for to in self.columns() {
            let (side, leader) = (game.cast[to].side, *self.field.leader(to));
            if game.side(side).depots.is_empty() {
                continue;
            }
            let mut depots: Vec<_> = self.depots(side).collect();
            depots.sort_by(|a, b| a.distance(leader.at).total_cmp(&b.distance(leader.at)));
            depots.truncate(2);
            depots.retain(|&depot| self.line_is_open(side, leader.at, depot));
            let news = |state| What::Supply { officer: leader.officer, state };
            let is_cut = depots.is_empty();
            match (std::mem::replace(&mut self.campaign.columns[to.index()].line_cut, is_cut), is_cut) {
                (false, true) => _ = self.tell(to, None, news(SupplyNews::LineCut)),
                (true, false) => _ = self.log.write(None, leader.at, news(SupplyNews::LineOpen)),
                _ => {}
            }
            // Dawn comes at the same minute each day, but the first convoy may have left at another.
            let due = self.campaign.columns[to.index()].next_convoy <= self.now + EARLY;
            let road = depots.into_iter().filter(|_| due).find_map(|depot| Some((depot, self.safe_road(depot, to)?)));
            let Some((at, path)) = road else { continue };
            let army = game.post(to).army;
            let food = rules.convoyed.at(self.characters.staff_work(army, self.man(army).holder.officer));
            let days = rules.convoy_every.in_days();
            let men: u32 = self.roll(to).map(|unit| game.cast[unit].men).sum();
            let recruits = game.side(side).recruits as f32 * days * men as f32 / game.setting.men(side) as f32;
            self.campaign.columns[to.index()].next_convoy = self.now + rules.convoy_every;
            self.campaign.convoys.push(Convoy { to, at, path, food, recruits: recruits as u32 });
        }
    }

    pub(super) fn drive_convoys(&mut self, minutes: u16) {
        let rules = self.game.rules();
        let stride = QUARTER_HOUR as f32 * rules.supply.convoy_pace * (1.0 - rules.campaign.mud * self.clock.mud);
        let mut convoys = std::mem::take(&mut self.campaign.convoys);
        convoys.retain_mut(|convoy| (0..u32::from(minutes).div_ceil(QUARTER_HOUR)).all(|_| self.drive(convoy, stride)));
        self.campaign.convoys = convoys;
    }

    /// False when its journey is over.
    fn drive(&mut self, convoy: &mut Convoy, mut stride: f32) -> bool {
        while let Some(&next) = convoy.path.last().filter(|_| stride > 1.0) {
            let to = convoy.at.move_towards(next, stride);
            if self.reach(self.game.cast[convoy.to].side).is_closed(convoy.at, to) {
                return false;
            }
            (stride, convoy.at) = (stride - convoy.at.distance(to), to);
            convoy.path.pop_if(|next| *next == to);
        }
        let (field, side, leader) = (self.field, self.game.cast[convoy.to].side, self.field.leader(convoy.to));
        let rules = &self.game.rules().supply;
        let raider = field.nearest(side.enemy(), convoy.at, rules.raided_within.0, |block| {
            block.formed() && block.arm() != Arm::Guns
        });
        if let Some(raider) = raider.filter(|raider| {
            field.fit_near(side, convoy.at, rules.raided_within.0 * WIDE_BERTH) == 0.0
                && self.reach(raider.side).connects(raider.at, convoy.at, rules.raided_within.0)
        }) {
            let loss = self.log.write(
                None,
                convoy.at,
                What::Supply { officer: leader.officer, state: SupplyNews::ConvoyLost },
            );
            self.test_greed(raider.command, Misdeed::PlundersBaggage, Some(loss));
            return false;
        }
        if !leader.present {
            return false;
        }
        if self.reach(side).connects(convoy.at, leader.at, rules.delivered_within.0) {
            self.unload(convoy);
            return false;
        }
        // The column has marched on. With no safe road after it, the convoy goes home.
        if convoy.path.is_empty() {
            convoy.path = self.safe_road(convoy.at, convoy.to).unwrap_or_default();
        }
        !convoy.path.is_empty()
    }

    fn unload(&mut self, convoy: &Convoy) {
        let (cast, rules) = (&self.game.cast, &self.game.rules().supply);
        for block in self.in_the_field(convoy.to) {
            let condition = &mut self.troop(block.id).condition;
            (condition.food, condition.drawn) = ((condition.food.max(0.0) + convoy.food).min(rules.most_carried), 0.0);
        }
        // Recruits go to the battalions that have lost most.
        let mut foot: Vec<_> = self.in_the_field(convoy.to).filter(|block| block.arm() == Arm::Foot).collect();
        foot.sort_by_key(|block| block.fighter.men * PER_CENT / cast[block.id].men);
        let mut waiting = convoy.recruits;
        for block in foot {
            let mut troop = self.troop(block.id);
            let (men, recruits) = (troop.ranks.men, waiting.min(cast[block.id].men.saturating_sub(troop.ranks.men)));
            troop.ranks.joined += recruits;
            troop.ranks.muster(men + recruits);
            let training = &mut self.training.get_mut(self.game.entity(block.id)).expect(SPAWNED).0;
            *training +=
                (rules.recruits_training.min(*training) - *training) * recruits as f32 / (men + recruits).max(1) as f32;
            waiting -= recruits;
        }
        if waiting < convoy.recruits {
            let (officer, state) =
                (self.field.leader(convoy.to).officer, SupplyNews::Recruits(convoy.recruits - waiting));
            self.log.write(None, convoy.at, What::Supply { officer, state });
        }
    }
}
