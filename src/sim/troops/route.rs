//! The one way that a whole body takes to its aim.

use super::brigadier::Brigadier;
use crate::{
    journal::{
        mission::{Sector, Task},
        question::Sighting,
    },
    rules::{Point, measure::toward, rulebook::DrillRules, troops::Arm},
    sim::world::{Aim, Column},
    terrain::Travel,
};

pub enum Route {
    /// In its array, by these places, last first.
    InArray(Vec<Point>),
    /// In its array to this place, out of the enemy's reach, where it will take the road.
    DrawingOff(Point),
    /// In column of march by these places, from its start, to form again at another.
    ByRoad(Vec<Point>, Point),
}

/// The corners that keep a move along the front behind the line, in the order that they are passed.
pub fn behind_the_line(rules: &DrillRules, from: Point, (task, goal): Aim) -> Vec<Point> {
    let (across, behind) = (goal.across(from), -goal.ahead(from));
    let in_line = task.stands() || task.attacks() || task == Task::Bombard;
    if !in_line || across.abs() < rules.sidles || behind < -rules.crosses_behind.0 {
        return Vec::new();
    }
    let clear = if task.attacks() { rules.forms_up } else { rules.crosses_behind }.0;
    if behind >= clear {
        vec![goal.point(0.0, -clear)]
    } else if across.abs() < behind {
        Vec::new()
    } else if task.attacks() {
        vec![goal.point(0.0, -behind.max(rules.crosses_behind.0))]
    } else {
        vec![goal.point(across, -clear), goal.point(0.0, -clear)]
    }
}

impl Brigadier<'_> {
    pub fn route(&self, from: Point, aim @ (task, goal): Aim) -> Route {
        let (rules, terrain) = (self.rules(), self.game.terrain());
        let under_orders = !self.is_halting();
        let via = self.waypoint().filter(|_| under_orders && !self.duty.own.keeps_to_route);
        let near = |enemy: &Sighting| enemy.arm != Arm::Horse && enemy.at.distance(from) < rules.a_march;
        let enemy_near = self.beliefs.credited(self.now).any(near);
        let length = via.map_or(from.distance(goal.at), |via| from.distance(via) + via.distance(goal.at));
        if length > rules.a_march.0 * if enemy_near { rules.across_country } else { 1.0 }
            && under_orders
            && let Some(march) = self.draw_off(from, aim).or_else(|| self.by_road(from, via, aim))
        {
            return march;
        }
        let corners =
            if enemy_near && under_orders { behind_the_line(rules, via.unwrap_or(from), aim) } else { Vec::new() };
        let places: Vec<_> = via.into_iter().chain(corners).map(|at| terrain.footing(at)).chain([goal.at]).collect();
        let legs = || std::iter::once(&from).chain(&places).zip(&places);
        if legs()
            .all(|(&from, &to)| terrain.dry(from, to) && (terrain.firm(from, to) || task.attacks() || !under_orders))
        {
            return Route::InArray(places.into_iter().rev().collect());
        }
        if terrain.dry(from, goal.at) && terrain.firm(from, goal.at) {
            return Route::InArray(vec![goal.at]);
        }
        // A short shift is not worth a bridge.
        let worth_it = under_orders && (task.attacks() || from.distance(goal.at) > rules.on_the_objective);
        let round = worth_it.then(|| self.over_water(from, goal)).flatten();
        round.unwrap_or_else(|| Route::InArray(vec![terrain.short_of_water(from, goal.at)]))
    }

    /// Where it can get to in its array, onward and out of an enemy's reach.
    fn clear_of(&self, enemy: Point, from: Point, goal: Point) -> Option<Point> {
        let (terrain, reach) = (self.game.terrain(), self.rules().column_halts.0);
        let (away, onward) = (toward(enemy, from), toward(from, goal));
        let to = terrain.within(from + (away + onward).normalize_or(away) * reach);
        (to.distance(enemy) > reach && terrain.dry(from, to) && terrain.firm(from, to)).then_some(to)
    }

    /// Nobody files on to a road within an enemy's reach. One who is on it already keeps to it for mere horse, or in a retreat.
    fn draw_off(&self, from: Point, (task, goal): Aim) -> Option<Route> {
        let stops_it = |enemy: &Sighting| self.column.is_none() || (enemy.arm != Arm::Horse && !task.retires());
        let enemy = self.nearest_enemy(from, self.rules().column_halts.0, stops_it).filter(|_| !task.attacks())?;
        self.clear_of(enemy.at, from, goal.at).map(Route::DrawingOff)
    }

    /// A column whose road has brought it within an enemy's reach gives up that road, if there is a way on without one.
    pub fn leave_a_road_under_his_guns(&mut self) {
        let is_on_its_way = |column: &Column| column.end() - column.head > self.rules().forms_up;
        let has_a_choice = self.column.as_ref().is_some_and(is_on_its_way) && !self.duty.own.keeps_to_route;
        let Some(aim) = self.brigade.body.as_ref().filter(|_| has_a_choice).map(|body| body.aim) else { return };
        let head = self.head();
        if self.draw_off(head, aim).is_some() && !matches!(self.route(head, aim), Route::ByRoad(..)) {
            self.brigade.body = None;
        }
    }

    fn known_barriers(&self) -> Vec<(Point, f32)> {
        self.beliefs.war.barriers(self.game, self.reach.side)
    }

    /// It files over the last bridge on its way, and forms again a little beyond.
    fn over_water(&self, from: Point, goal: Sector) -> Option<Route> {
        let terrain = self.game.terrain();
        let mut path = terrain.route(from, goal.at, Travel::AcrossCountry, &self.known_barriers())?;
        let legs = || std::iter::once(&from).chain(&path).zip(&path);
        let Some(last) = legs().enumerate().filter(|(_, (from, to))| !terrain.dry(**from, **to)).map(|(n, _)| n).last()
        else {
            return Some(Route::InArray(path.into_iter().rev().collect()));
        };
        let beyond = path[last].move_towards(*path.get(last + 1).unwrap_or(&goal.at), self.rules().bridgehead.0);
        path.truncate(last + 1);
        path.insert(0, from);
        Some(Route::ByRoad(path, terrain.footing(beyond)))
    }

    /// The circles that a march keeps out of.
    pub fn shunned(&self, task: Task) -> Vec<(Point, f32)> {
        let seeks_them = matches!(task, Task::Advance | Task::Scout) || task.attacks();
        let enemies = self.beliefs.credited(self.now).filter(|enemy| enemy.arm != Arm::Horse && !seeks_them);
        let berths = enemies.map(|enemy| (enemy.at, self.rules().gives_a_berth.0 + enemy.width / 2.0));
        berths.chain(self.known_barriers()).collect()
    }

    fn by_road(&self, mut from: Point, via: Option<Point>, (task, goal): Aim) -> Option<Route> {
        let (rules, terrain) = (self.rules(), self.game.terrain());
        let avoid = self.shunned(task);
        let mut path = vec![from];
        for to in via.into_iter().chain([goal.at]) {
            path.extend(terrain.route(from, to, Travel::ByRoad, &avoid)?);
            from = to;
        }
        let short = if task.attacks() { rules.forms_up.0 + rules.deploys.0 } else { rules.deploys.0 };
        let leaves = |at: &Point| at.distance(goal.at) > short || !terrain.dry(*at, goal.at);
        let last = path.iter().rposition(leaves).filter(|&last| last > 0)?;
        path.truncate(last + 1 + usize::from(!terrain.dry(path[last], goal.at)));
        let end = path[path.len() - 1];
        let forms = if task.attacks() {
            terrain.footing(terrain.short_of_water(end, end.move_towards(goal.at, rules.deploys.0)))
        } else {
            goal.at
        };
        Some(Route::ByRoad(path, forms))
    }
}
