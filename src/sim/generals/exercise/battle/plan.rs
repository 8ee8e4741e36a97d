//! What each counter is to do: by his plan, or by a reply of the enemy's.

use super::board::{Board, Counter};
use crate::{
    journal::{
        forecast::Reply,
        mission::{Mission, Sector, Task},
    },
    rules::measure::Point,
    sim::generals::exercise::{ENEMY, OWN},
};

#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// Minutes from now.
    pub hour: f32,
    pub via: Option<Point>,
    pub to: Sector,
    pub task: Task,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// For each counter, in order of their hours.
    pub moves: Vec<Vec<Move>>,
    /// Those who have no enemy before them go where the fighting is.
    pub reacts: bool,
    /// When all who are not yet fighting go forward, in minutes from now.
    pub general_advance: Option<f32>,
}

impl Plan {
    /// Everybody stays where he is.
    pub fn new(board: &Board, side: usize) -> Self {
        Self { moves: vec![Vec::new(); board.counters[side].len()], reacts: true, general_advance: None }
    }

    pub fn reply(board: &Board, reply: Reply) -> Self {
        let general_advance = (reply == Reply::Attacks).then_some(board.rules.exercise.enemy_attacks_in.as_f32());
        let mut plan = Self { reacts: reply != Reply::StandsStill, general_advance, ..Self::new(board, ENEMY) };
        // One who has come for a place marches on it meanwhile.
        if let Some(prize) = board.prize.filter(|_| board.attacks[ENEMY] && plan.reacts) {
            let counters = &board.counters[ENEMY];
            let middle = counters.iter().map(|counter| counter.line.at).sum::<Point>() / counters.len() as f32;
            for (moves, counter) in plan.moves.iter_mut().zip(counters) {
                let to =
                    Sector { at: counter.line.at + (prize - middle) * board.rules.exercise.marches_on, ..counter.line };
                moves.push(Move { hour: 0.0, via: None, to, task: Task::Advance });
            }
        }
        plan
    }

    /// Shares a mission's front among some of his counters, in the order in which they stand.
    pub fn order(&mut self, board: &Board, mut counters: Vec<usize>, mission: &Mission, hour: f32) {
        let (all, whole) = (&board.counters[OWN], mission.sector());
        counters.sort_by(|&one, &other| whole.across(all[one].line.at).total_cmp(&whole.across(all[other].line.at)));
        let wanted: f32 = counters.iter().map(|&index| all[index].line.frontage).sum();
        let mut across = -whole.half();
        for index in counters {
            let frontage = all[index].line.frontage * whole.frontage / wanted.max(1.0);
            let to = Sector { frontage, ..whole.shifted(across + frontage / 2.0, 0.0) };
            self.moves[index].push(Move { hour, via: mission.via.corner(), to, task: mission.task });
            across += frontage;
        }
    }

    /// The minutes until the slowest of some of his counters has made its moves so far.
    pub fn ready_in(&self, board: &Board, counters: &[usize]) -> f32 {
        let takes = |&index: &usize| {
            let Counter { line, arm, .. } = board.counters[OWN][index];
            let metres = |each: &Move| {
                each.via.map_or(line.at.distance(each.to.at), |via| line.at.distance(via) + via.distance(each.to.at))
            };
            self.moves[index].last().map_or(0.0, metres) / board.rules.exercise.pace.of(arm).max(1.0)
        };
        counters.iter().map(takes).fold(0.0, f32::max)
    }

    pub fn hour_of_attack(&self) -> Option<f32> {
        self.moves.iter().flatten().filter(|each| each.task.attacks()).map(|each| each.hour).reduce(f32::min)
    }

    /// An army that has come to attack goes on until the day is decided, whatever it begins with.
    pub fn follow_through(&mut self, board: &Board) {
        let rules = &board.rules.exercise;
        self.general_advance = match self.hour_of_attack() {
            Some(hour) => Some(hour + rules.goes_on_after.as_f32()),
            None => board.attacks[OWN].then_some(rules.waits_for_him.as_f32()),
        };
    }
}
