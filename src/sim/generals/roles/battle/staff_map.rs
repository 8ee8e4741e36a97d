//! A commander sets his situation out on the map, and tries on it the very orders that he would give.

use crate::{
    journal::{
        forecast::Reply,
        mission::{Mission, Sector, Task},
        option::ScoredOption,
        question::{Choice, Movement, Sighting},
    },
    rules::{
        combat::Quality,
        measure::squared,
        ratings::{AVERAGE, Skill},
    },
    scenario::cast::CommandId,
    sim::generals::{
        exercise::{self, Board, Counter, ENEMY, OWN, Plan, thinned},
        knowledge::{
            enemy::Enemy,
            force::{KnownBrigade, width_of},
            situation::{FLAWLESS, JUDGEMENTS, ObjectiveKind, Situation},
        },
    },
};

type Order = (CommandId, Mission);

pub struct StaffMap<'a> {
    situation: &'a Situation<'a>,
    board: Board<'a>,
    /// For each of his counters: the part that it belongs to, and its brigade if he can order that by itself.
    owners: Vec<(CommandId, Option<CommandId>)>,
    replies: Vec<(Reply, f32)>,
}

impl<'a> StaffMap<'a> {
    pub fn new(situation: &'a Situation, enemy: &Enemy) -> Self {
        let (rules, strategy) = (situation.rules, situation.ratings[Skill::Strategy]);
        let most = rules.exercise.most_counters;
        let quality = |id: CommandId| situation.posts.get(id.index()).map_or(Quality::AVERAGE, |post| post.quality);
        let own = |each: &KnownBrigade| {
            let KnownBrigade { arm, fit, began, .. } = *each;
            let line = Sector { at: each.at, facing: each.sector.facing, frontage: each.width };
            let guns = each.guns as f32;
            let counter =
                Counter { arm, line, fit, began: began.max(fit).max(1.0), guns, quality: quality(each.command) };
            ((each.part, (situation.brigades.len() <= most).then_some(each.command)), counter)
        };
        let theirs = |body: &Sighting| {
            let Sighting { arm, at, facing, fit, guns, .. } = *body;
            let line = Sector { at, facing, frontage: width_of(&rules.front, arm, fit, guns as u32) };
            ((), Counter { arm, line, fit, began: body.most.max(fit).max(1.0), guns, quality: quality(body.command) })
        };
        let counters_for = |bodies: Vec<&Sighting>| {
            thinned(bodies.into_iter().map(theirs).collect(), most).into_iter().map(|(_, counter)| counter)
        };
        let (owners, own) = thinned(situation.brigades.iter().map(own).collect(), most).into_iter().unzip();
        let (at_least, a_point) = rules.exercise.looks_ahead;
        let mut board = Board {
            rules,
            terrain: situation.terrain,
            counters: [own, counters_for(enemy.sightings.iter().collect()).collect()],
            attacks: [situation.eager, situation.enemy_is_eager || enemy.motion == Movement::Advancing],
            prize: (situation.objective_kind != ObjectiveKind::Free).then_some(situation.objective),
            minutes: (at_least + a_point * strategy.into()).min(situation.time_left).as_f32(),
        };
        board.reckon_the_enemy_at(enemy.fit, enemy.line.sector);
        // Those who are only on their way are in that reckoning. These are on the field, in a line of their own.
        let is_at_hand = |body: &&Sighting| body.at.distance(situation.own.at) < rules.front.one_army_within;
        let others = enemy.others.iter().flat_map(|line| &line.bodies).filter(is_at_hand);
        board.counters[ENEMY].extend(counters_for(others.collect()));
        Self { situation, owners, replies: exercise::replies(&board, strategy), board }
    }

    fn counters_of(&self, command: CommandId) -> Vec<usize> {
        let is_his = |index: &usize| self.owners[*index].0 == command || self.owners[*index].1 == Some(command);
        (0..self.owners.len()).filter(is_his).collect()
    }

    fn plan(&self, now: &[Order], then: &[Order]) -> Plan {
        let (board, mut plan) = (&self.board, Plan::new(&self.board, OWN));
        for (command, mission) in now.iter().filter(|(_, mission)| mission.task != Task::LendGuns) {
            plan.order(board, self.counters_of(*command), mission, 0.0);
        }
        let first_wave = then.iter().filter(|(_, mission)| mission.not_before.seconds() == 0);
        let first_wave: Vec<_> = first_wave.flat_map(|(command, _)| self.counters_of(*command)).collect();
        let prepares = board.rules.exercise.prepares.as_f32() / if self.situation.battle_begun { 2.0 } else { 1.0 };
        let hour = plan.ready_in(board, &first_wave) + prepares;
        for (command, mission) in then {
            plan.order(board, self.counters_of(*command), mission, hour + mission.not_before.as_f32());
        }
        plan.follow_through(board);
        plan
    }

    /// Tries the orders for now and those for the hour of an assault. `about` picks his error of judgement.
    pub fn try_out(&self, choice: Choice, (now, then): (&[Order], &[Order]), about: usize) -> ScoredOption {
        let (rules, ratings) = (&self.board.rules.exercise, self.situation.ratings);
        let skill = [Skill::Strategy, Skill::Offence, Skill::Defence].map(|skill| f32::from(ratings[skill]));
        let judges_by = ratings[if choice.attacks() { Skill::Offence } else { Skill::Defence }];
        let error = self.situation.errors[about % JUDGEMENTS] * squared(FLAWLESS.saturating_sub(judges_by).into());
        let bias = rules.lead_in_skill * (skill.iter().sum::<f32>() / 3.0 - f32::from(AVERAGE)) + rules.errs_by * error;
        let forecast = exercise::forecast(&self.board, &self.plan(now, then), &self.replies, bias);
        let men = self.board.counters.each_ref().map(|side| side.iter().map(|counter| counter.began).sum());
        self.situation.scorer().by_forecast(choice, forecast, men)
    }
}
