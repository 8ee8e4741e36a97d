//! A commander's staff try the orders that have been drawn for him, on what he believes and as well as his Strategy allows.

use super::{
    Estimates,
    boards::{self, men, middle},
    forces::{self, Brigade},
};
use crate::{
    journal::{
        forecast::{Forecast, Reply},
        mission::{Mission, Sector, Task},
    },
    rules::{Minutes, measure::toward, ratings::Skill},
    scenario::cast::{CommandId, SideId},
    sim::generals::exercise::{
        ENEMY, OWN,
        battle::{self, Plan},
        campaign::{self, Aim, Errand, Scheme},
    },
};

/// The steps of one order, and whom it is for.
pub type Drawn = (CommandId, Vec<Mission>);

impl Estimates<'_> {
    /// Nothing while he knows of no enemy. With the enemy at hand it is of the battle, and otherwise of the campaign.
    pub fn try_orders(&self, time: Minutes, post: CommandId, orders: &[Drawn]) -> Option<Forecast> {
        let (game, side) = (&self.game, self.game.cast[post].side);
        let [own, mut enemy] =
            [side, side.enemy()].map(|of| forces::as_he_believed(game, self.journal, time, post, of));
        if own.is_empty() || enemy.is_empty() {
            return None;
        }
        let strategy =
            self.journal.ratings(&game.cast, self.journal.posting(post, time)?.officer, time)[Skill::Strategy];
        let (here, within) = (middle(&own), game.rules().front.one_army_within);
        let is_at_hand = |each: &Brigade| each.counter.line.at.distance(here) < within;
        // He was told how many took the field, and supposes that they have wasted as his own have.
        let took_the_field = |side: SideId| {
            let posts = game.cast.command_ids().filter(|&id| game.cast[id].side == side).map(|id| game.post(id));
            posts
                .filter(|post| !post.garrison && !post.levy && post.arrives <= time)
                .map(|post| post.men as f32)
                .sum::<f32>()
        };
        let in_all = took_the_field(side.enemy()) * (men(&own) / took_the_field(side).max(1.0)).min(1.0);
        Some(match game.setting.scenario.is_campaign() {
            false => self.try_in_battle((side, [&own, &enemy]), in_all, orders, strategy),
            true if enemy.iter().any(is_at_hand) => {
                enemy.retain(is_at_hand);
                self.try_in_battle((side, [&own, &enemy]), 0.0, orders, strategy)
            }
            true => {
                let unseen = (in_all / men(&enemy)).max(1.0);
                enemy.iter_mut().for_each(|each| each.men *= unseen);
                self.try_in_campaign((side, [&own, &enemy]), orders, strategy)
            }
        })
    }

    /// The nearest command, at or above one, that has an order.
    fn ordered(&self, id: CommandId, orders: &[Drawn]) -> Option<CommandId> {
        self.game.cast.chain(id).find(|&each| orders.iter().any(|(to, _)| *to == each))
    }

    fn try_in_battle(&self, forces: (SideId, [&[Brigade]; 2]), enemy: f32, orders: &[Drawn], strategy: u8) -> Forecast {
        let ([own, theirs], rules) = (forces.1, &self.game.rules().exercise);
        let (mut board, groups) =
            boards::board(&self.game, forces, rules.minutes_ahead(strategy), |id| self.ordered(id, orders));
        let line = Sector { at: middle(theirs), facing: toward(middle(own), middle(theirs)), frontage: 0.0 };
        board.reckon_the_enemy_at(enemy.max(men(theirs)), line);
        board.attacks[OWN] |= orders.iter().flat_map(|(_, steps)| steps).any(|step| step.task.attacks());
        let mut plan = Plan::new(&board, OWN);
        for (to, steps) in orders {
            let counters: Vec<_> = (0..groups.len()).filter(|&index| groups[index] == Some(*to)).collect();
            let mut hour = 0.0;
            for step in steps.iter().filter(|step| step.task != Task::LendGuns) {
                plan.order(&board, counters.clone(), step, hour);
                hour = plan.ready_in(&board, &counters).max(hour);
            }
        }
        plan.follow_through(&board);
        battle::forecast(&board, &plan, &battle::replies(&board, strategy), 0.0)
    }

    fn try_in_campaign(&self, forces: (SideId, [&[Brigade]; 2]), orders: &[Drawn], strategy: u8) -> Forecast {
        let (game, days) = (&self.game, self.game.rules().campaign_exercise.days_ahead(strategy));
        let column = |id| self.ordered(id, orders).unwrap_or(game.post(id).column);
        let (theatre, columns) = boards::theatre(game, forces, (days, 0.0), column);
        let errand = |column: &CommandId| {
            let steps = orders.iter().find(|(to, _)| to == column).map_or(&[][..], |(_, steps)| steps);
            let Some((last, earlier)) = steps.split_last() else { return Errand::here(Aim::Hold) };
            let by = earlier.last().map(|step| step.at).or(last.via.corner());
            let road = by.map_or([Some(last.at), None], |by| [Some(by), Some(last.at)]);
            let aim = match last.task {
                task if task.attacks() => Aim::Seek(None),
                task if task.retires() => Aim::Retire,
                Task::Advance => Aim::Take,
                _ => Aim::Hold,
            };
            Errand { road: road.map(|place| place.map(|at| theatre.roads.locate(at))), aim }
        };
        let scheme = Scheme { errands: columns.iter().map(errand).collect(), position: None, is_new: true };
        let likeliest = if theatre.prizes[ENEMY].is_some() { Reply::Attacks } else { Reply::MeetsTheBlow };
        campaign::forecast(&theatre, &scheme, likeliest, strategy)
    }
}
