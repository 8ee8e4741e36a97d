//! When a brigade stops short of its place, to face an enemy who bars the way or is on its flank.

use super::brigadier::{AHEAD, Brigadier, SQUARELY_AHEAD};
use crate::{
    journal::{
        mission::{Sector, Task},
        question::Sighting,
    },
    rules::{Point, measure::toward, ratings::Skill, troops::Arm},
    sim::world::Column,
};

/// Cosines of the angles within which an enemy is on his road, and still before him.
const ON_HIS_ROAD: f32 = 0.75;
const STILL_AHEAD: f32 = 0.3;
/// Metres that an enemy must draw off before a halt is over.
const STILL_THERE: f32 = 200.0;

impl Brigadier<'_> {
    /// How near an enemy in his way may come before he halts and forms front.
    fn wariness(&self, front: Point, there: bool) -> f32 {
        let (mission, rules) = (self.duty.own, self.rules());
        match mission.task {
            Task::Withdraw => 0.0,
            Task::Rearguard if !there => 0.0,
            // He drives out whoever has got into the sector that he is to hold.
            Task::Hold if !there && self.arm() == Arm::Foot && front.distance(mission.at) < rules.retakes_within => 0.0,
            Task::Advance => rules.advance_halts.0,
            Task::Scout => rules.scouts_halt.0,
            _ => rules.others_halt.0,
        }
    }

    /// Halts his units to face an enemy who bars their way or is on their flank, or lets them go on.
    pub fn halt_if_barred(&mut self, there: bool) {
        let (mission, rules, front) = (self.duty.own, self.rules(), self.head());
        let near = self.wariness(front, there);
        // Troops who have marched from afar form out of range of an enemy who is squarely between them and their place.
        let has_marched = mission.errand || self.brigade.start.distance(mission.at) > rules.a_march;
        let wary = if has_marched && near > 0.0 && !there { near.max(rules.column_halts.0) } else { near };
        let is_short_of_it =
            |metres: f32| mission.errand || metres < front.distance(mission.at) + rules.on_the_objective.0;
        let heading = toward(front, self.waypoint().unwrap_or(mission.at));
        let bars = |enemy: &Sighting| {
            let (bearing, distance) = (toward(front, enemy.at), enemy.at.distance(front));
            if there {
                let fenced = self.game.terrain().ground(front).shelters();
                let in_mass = !mission.task.stands() && self.arm() != Arm::Guns;
                let watchful = self.ratings[Skill::Defence] >= rules.faces_a_flank_from;
                distance < if watchful { rules.faces_a_flank } else { self.game.rules().tactics.musket_shot }
                    && enemy.arm == Arm::Foot
                    && !fenced
                    && (in_mass || bearing.dot(mission.facing) < 0.0)
            } else {
                let a_screen =
                    enemy.arm == Arm::Horse && distance > rules.ignores_horse_beyond && mission.task != Task::Scout;
                let is_on_his_road = bearing.dot(heading) > ON_HIS_ROAD && is_short_of_it(distance);
                !a_screen && if distance < near { bearing.dot(heading) > AHEAD } else { is_on_his_road }
            }
        };
        let before = |line: Sector, reach: f32, within: f32| {
            self.nearest_enemy(line.at, reach, |enemy| toward(line.at, enemy.at).dot(line.facing) > within).is_some()
        };
        let pinned =
            there && mission.task.stands() && before(Sector { at: front, ..mission.sector() }, wary, SQUARELY_AHEAD);
        // A column forms further back than where it was stopped.
        let stays_halted_within = wary.max(rules.forms_up.0) + STILL_THERE;
        if wary == 0.0 || !self.brigade.halt.is_some_and(|halt| before(halt, stays_halted_within, STILL_AHEAD)) {
            let barring = self.nearest_enemy(front, wary, bars).filter(|_| wary > 0.0 && !pinned);
            self.brigade.halt = barring.map(|enemy| {
                let facing = self.front_against(front, enemy.at);
                let too_near = (rules.forms_up.0 - enemy.at.distance(front)).max(0.0);
                let back = |column: &Column| {
                    self.game.terrain().footing(column.place(column.head.min(column.end()) - too_near).0)
                };
                Sector { at: self.column.as_ref().map_or(front, back), facing, frontage: mission.frontage.0 }
            });
        }
        if let (Task::Scout, Some(halt)) = (mission.task, self.brigade.halt)
            && self.nearest_enemy(halt.at, rules.scouts_shy.0, |_| true).is_some()
        {
            let at = self.game.terrain().footing(halt.point(0.0, -rules.scouts_retire.0));
            self.brigade.halt = Some(Sector { at, ..halt });
        }
    }
}
