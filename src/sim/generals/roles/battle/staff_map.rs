//! A commander sets his situation out on the map, and tries on it the very orders that he would give.

use crate::{
    journal::{
        forecast::{Forecast, Reply},
        mission::{Mission, Sector, Task},
        option::ScoredOption,
        question::{Choice, Movement, Sighting},
    },
    rules::{combat::Quality, ratings::Skill, troops::Arm},
    scenario::cast::CommandId,
    sim::generals::{
        exercise::{
            ENEMY, OWN,
            battle::{self, Board, Counter, Plan, thinned},
        },
        knowledge::{
            enemy::Enemy,
            force::{KnownBrigade, width_of},
            situation::{JUDGEMENTS, ObjectiveKind, Situation},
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
        let mut board = Board {
            rules,
            terrain: situation.terrain,
            counters: [own, counters_for(enemy.sightings.iter().collect()).collect()],
            attacks: [situation.eager, situation.enemy_is_eager || enemy.motion == Movement::Advancing],
            prize: (situation.objective_kind != ObjectiveKind::Free).then_some(situation.objective),
            minutes: rules.exercise.minutes_ahead(strategy).min(situation.time_left).as_f32(),
        };
        board.reckon_the_enemy_at(enemy.fit, enemy.line.sector);
        // Those who are only on their way are in that reckoning. These are on the field, in a line of their own.
        let is_at_hand = |body: &&Sighting| body.at.distance(situation.own.at) < rules.front.second_front_within;
        let others = enemy.others.iter().flat_map(|line| &line.bodies).filter(is_at_hand);
        board.counters[ENEMY].extend(counters_for(others.collect()));
        Self { situation, owners, replies: battle::replies(&board, strategy), board }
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
        let judged_by = if choice.attacks() { Skill::Offence } else { Skill::Defence };
        let bias = self.situation.scorer().lead(judged_by, self.situation.errors[about % JUDGEMENTS]);
        let forecast = battle::forecast(&self.board, &self.plan(now, then), &self.replies, bias);
        let men = self.board.counters.each_ref().map(|side| side.iter().map(|counter| counter.began).sum());
        self.situation.scorer().by_forecast(choice, forecast, men)
    }

    /// How the day will go if every brigade goes on as it is, and so many friends come up behind.
    pub fn as_things_stand(&self, help: f32) -> Forecast {
        let (situation, mut board) = (self.situation, self.board.clone());
        let (rules, facing) = (situation.rules, situation.mission.facing);
        let at = situation.own.at - facing * rules.exercise.help_is_behind.0;
        let line = Sector { at, facing, frontage: width_of(&rules.front, Arm::Foot, help, 0) };
        let (guns, quality) = (help * rules.exercise.unseen_guns, Quality::AVERAGE);
        board.counters[OWN].extend((help >= 1.0).then_some(Counter {
            arm: Arm::Foot,
            line,
            fit: help,
            began: help,
            guns,
            quality,
        }));
        let mut plan = Plan::new(&board, OWN);
        for brigade in situation.brigades.iter().filter(|each| each.task.attacks() && situation.is_sound(each)) {
            plan.order(&board, self.counters_of(brigade.command), &brigade.sector.to(brigade.task), 0.0);
        }
        plan.follow_through(&board);
        let bias = situation.scorer().lead(Skill::Strategy, situation.errors[JUDGEMENTS - 1]);
        battle::forecast(&board, &plan, &self.replies, bias)
    }
}
