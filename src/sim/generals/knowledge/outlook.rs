//! The campaign as an army's commander believes it to stand: who can be where by when, and whose road is open.

use super::{force::Part, scoring::Scorer};
use crate::{
    journal::question::{Choice, Sighting},
    rules::{Minutes, Point, Rulebook, measure::least, ratings::Skill, rulebook::StrategyRules},
    scenario::cast::CommandId,
    sim::world::{Design, Post},
    terrain::{Terrain, road_map::Marches},
};

/// Of a day's march, over which late comers count for less and less.
const LATE: f32 = 0.6;

/// Enemy troops who stand together.
#[derive(Clone, Debug)]
pub struct EnemyGroup {
    pub at: Point,
    /// With its share of those whom he has only heard of.
    pub men: f32,
    pub moving: Point,
    pub sightings: Vec<Sighting>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ally {
    pub at: Point,
    pub men: f32,
    /// Otherwise `at` is where it is awaited.
    pub in_the_field: bool,
    /// Where it is heard to be fighting.
    pub guns: Option<Point>,
}

pub struct Outlook<'a> {
    pub rules: &'a Rulebook,
    pub terrain: &'a Terrain,
    pub scorer: Scorer<'a>,
    /// From -1 to 1, in his hopes. It stays with him until the next battle.
    pub error: f32,
    /// What sort of troops each command has is known to all, and so is the temper of the enemy's commander.
    pub posts: &'a [Post],
    pub enemys_tenacity: u8,
    /// The enemy has come to take what he guards.
    pub enemy_invades: bool,
    /// What he is to take, if anything, and the place that he must not lose.
    pub objective: Option<Point>,
    pub guarded: Point,
    pub holds_objective: bool,
    pub base: Point,
    pub enemy_base: Point,
    pub now: Minutes,
    pub days_left: f32,
    /// His staff can manage more than one.
    pub several_roads: bool,
    /// His whole army, near and far.
    pub columns: Vec<Part>,
    pub men: f32,
    pub at: Point,
    /// The column of horse that he can best spare to scout.
    pub scouts: Option<CommandId>,
    /// The shares of his men whose wagons have no powder, and who have no bread.
    pub without_powder: f32,
    pub starving: f32,
    pub disorder: f32,
    /// The one that matters most first.
    pub groups: Vec<EnemyGroup>,
    /// The men whom he knows to be in the field, but has put in no group.
    pub unplaced: f32,
    pub ally: Option<Ally>,
    /// Whether he won the battle that he has just fought.
    pub just_won: Option<bool>,
    /// When his last battle ended.
    pub fought_at: Option<Minutes>,
    /// He is drawing off from the enemy, or has lost a battle and is not yet fit for another.
    pub has_given_way: bool,
    /// Less his defeats.
    pub victories: f32,
    pub design: Option<Design>,
    /// A fortress of his that is besieged, and those of the enemy's that hold out.
    pub besieged: Option<Point>,
    pub enemy_fortresses: Vec<Point>,
    /// The depots and prizes that the enemy holds without walls. His own objective is one only after a victory.
    pub enemy_towns: Vec<Point>,
    pub broken_bridges: Vec<Point>,
}

/// Where a design takes the army.
pub fn goal_of(design: Choice) -> Option<Point> {
    match design {
        Choice::AdvanceOn { to, .. }
        | Choice::RetreatOnBase { to }
        | Choice::RetreatOnAlly { to }
        | Choice::OntoTheRear { by: to, .. } => Some(to),
        Choice::Strike { at }
        | Choice::StrikeBetween { at, .. }
        | Choice::Relieve { at }
        | Choice::AidAlly { at }
        | Choice::Concentrate { at } => Some(at),
        _ => None,
    }
}

impl<'a> Outlook<'a> {
    pub fn strategy(&self) -> &'a StrategyRules {
        &self.rules.strategy
    }

    pub fn rating(&self, skill: Skill) -> u8 {
        self.scorer.ratings[skill]
    }

    pub fn marches(&self, from: Point) -> Marches<'a> {
        if self.broken_bridges.is_empty() {
            return self.terrain.road_map().usual_marches(from);
        }
        let delay =
            |junction| if self.broken_bridges.contains(&junction) { self.strategy().pontoons_delay.0 } else { 0.0 };
        self.terrain.road_map().slowed_marches(from, delay)
    }

    pub fn days(&self, metres: f32) -> f32 {
        metres / self.strategy().a_days_march.0.max(1.0)
    }

    /// The men of some bodies who could be at the start of those marches in so many days.
    fn gathered(&self, marches: &Marches, bodies: impl Iterator<Item = (Point, f32)>, days: f32) -> f32 {
        bodies.map(|(at, men)| men * (1.0 + (days - self.days(marches.to(at))) / LATE).clamp(0.0, 1.0)).sum()
    }

    fn ally_there(&self, marches: &Marches, days: f32) -> f32 {
        let ally = self.ally.iter().filter(|ally| ally.in_the_field).map(|ally| (ally.at, ally.men));
        self.gathered(marches, ally, days) * self.strategy().ally_counts
    }

    pub fn enemy_there(&self, marches: &Marches, days: f32) -> f32 {
        self.gathered(marches, self.groups.iter().map(|group| (group.at, group.men)), days).max(1.0)
    }

    /// His men, with any ally's, and the enemy's, in a battle tomorrow where a group stands.
    pub fn strengths_at(&self, group: &EnemyGroup) -> (f32, f32) {
        let marches = self.marches(group.at);
        (self.men + self.ally_there(&marches, 1.0), self.enemy_there(&marches, LATE))
    }

    /// Those that are more than detachments.
    pub fn armies(&self) -> impl Iterator<Item = &EnemyGroup> + Clone {
        let smaller = self.men.min(self.groups.iter().map(|group| group.men).sum::<f32>() + self.unplaced);
        self.groups.iter().filter(move |group| group.men > self.strategy().a_host * smaller)
    }

    pub fn is_near(&self, group: &EnemyGroup) -> bool {
        group.at.distance(self.at).min(group.at.distance(self.guarded)) < self.strategy().threatens
    }

    /// The enemy whom his ally is heard to be fighting; or one in strength who is close to his ally, and whom he could
    /// reach in a day or two.
    pub fn upon_his_ally(&self) -> Option<&EnemyGroup> {
        let (ally, rules) = (self.ally.filter(|ally| ally.in_the_field)?, self.strategy());
        if let Some(guns) = ally.guns {
            let nearest = least(self.armies(), |group| group.at.distance(guns));
            return nearest.filter(|group| group.at.distance(guns) < rules.ally_pressed_within);
        }
        self.armies().find(|group| {
            let distance = group.at.distance(self.at);
            2.0 * group.men > ally.men
                && group.at.distance(ally.at) < rules.ally_pressed_within
                && distance > rules.ring
                && distance < rules.threatens
        })
    }

    /// Whether his wagons could reach a place past the enemy.
    pub fn line_is_open(&self, to: Point) -> bool {
        let (rules, bodies) = (&self.rules.supply, self.armies().flat_map(|group| &group.sightings));
        let foot: Vec<_> = bodies.filter(|body| body.men > rules.road_barred_by).collect();
        let barred = |junction: Point| {
            junction.distance(to) > rules.road_barred_within
                && foot.iter().any(|body| body.at.distance(junction) < rules.road_barred_within)
        };
        self.terrain.line_is_open(rules, (to, self.base), barred)
    }

    /// A battle has left his army in no state for another.
    pub fn must_rest(&self) -> bool {
        self.disorder > self.strategy().fit_for_battle || self.without_powder > self.strategy().empty_wagons
    }

    /// For how many he has waited, with an army that is fit to fight.
    pub fn days_idle(&self) -> f32 {
        let since = self.design.as_ref().and_then(|design| design.idle_since);
        since.map_or(0.0, |since| (self.now - since).in_days().round())
    }

    /// Whether this is the design that he has, near enough, and no defeat has called it into question.
    pub fn is_under_way(&self, choice: Choice) -> bool {
        self.design.as_ref().is_some_and(|design| {
            let near = self.strategy().same_design.0 * if choice.offensive() { 1.0 } else { LATE / 2.0 };
            let same_place = goal_of(choice).is_none_or(|goal| goal.distance(design.goal) < near);
            choice == design.choice || (choice.is_like(design.choice) && same_place)
        })
    }

    /// Where the wing of a design is to stand, if it is now at a place, and the enemy whom it is to hold in play.
    pub fn post_of_a_wing(&self, design: Choice, wing: Point) -> Option<(Point, Point)> {
        let rules = self.strategy();
        let (held, from, strays) = match design {
            Choice::StrikeBetween { at, other } => (other, at.midpoint(self.at), rules.wing_strays.0),
            Choice::OntoTheRear { at, .. } => (at, wing, f32::MAX),
            _ => return None,
        };
        let post = held.move_towards(from, rules.wing_stands_off.0.max(held.distance(from) - strays));
        Some((self.terrain.footing(post), held))
    }

    /// The place by which he passes an enemy on the way to his rear, on the side that he is on already.
    pub fn wide_of(&self, enemy: Point, rear: Point) -> Point {
        let across = (rear - enemy).normalize_or(Point::X).perp();
        self.terrain.within(rear + across * (self.at - enemy).dot(across).signum() * self.strategy().goes_wide_by.0)
    }
}
