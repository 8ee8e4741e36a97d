//! The one test of whether a side's men can get from one place to another.
//!
//! Water, cliffs and broken bridges bar the way. So does the ground within shot of a formed enemy or of his fortress. It is
//! always allowed to draw away from those.

use super::{Block, Campaign, Field, Game};
use crate::{
    rules::{
        Point,
        measure::{nearest_on_segment, toward, turned},
        troops::Formation,
    },
    scenario::cast::SideId,
    terrain::{Travel, line},
};

/// Degrees off its way that a body tries, to either hand, in getting round something.
const SWERVES: [f32; 4] = [30.0, 60.0, 90.0, 115.0];
/// Metres nearer that count as closing on an enemy.
const CLOSING: f32 = 0.5;
/// A way by a bridge may be so many times the distance that is asked about.
const WAY_ROUND: f32 = 1.5;
/// Places that are tried for troops who come on to the map: so many rings, so many metres apart.
const RINGS: u8 = 30;
const A_RING: f32 = 200.0;

#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub game: &'a Game,
    pub field: &'a Field,
    pub campaign: &'a Campaign,
    pub side: SideId,
}

impl<'a> Reach<'a> {
    /// The enemy's that are not shut in, each with the range of its guns.
    pub fn fortresses(&self) -> impl Iterator<Item = (Point, f32)> {
        let places = self.game.strongholds.iter().zip(&self.campaign.holdings);
        let hostile = places.filter(|(_, held)| held.walled && !held.invested && held.side != self.side);
        hostile.map(|(place, _)| (place.at, self.game.rules().campaign.fortress_covers.0))
    }

    /// Those and the broken bridges, as circles for a route to keep out of.
    pub fn barriers(&self) -> Vec<(Point, f32)> {
        let margin = self.game.rules().drill.bridgehead.0;
        let bridges =
            self.campaign.broken.iter().map(|bridge| (self.game.terrain().crossings[bridge.crossing].at, 0.0));
        self.fortresses().chain(bridges).map(|(at, radius)| (at, radius + margin)).collect()
    }

    pub fn shot(&self) -> f32 {
        self.game.rules().tactics.musket_shot.0
    }

    /// Whether a straight walk comes to a broken bridge or under the guns of a fortress.
    pub fn is_closed(&self, from: Point, to: Point) -> bool {
        let covers = |(walls, range): (Point, f32)| {
            nearest_on_segment(from, to, walls).distance(walls) < range.min(from.distance(walls) - CLOSING)
        };
        self.fortresses().any(covers) || self.campaign.is_broken_between(self.game.terrain(), from, to)
    }

    /// Whether it closes to within so many metres of an enemy who stands in its way. Skirmishers give ground.
    pub fn meets_the_enemy(&self, from: Point, to: Point, berth: f32) -> bool {
        berth > 0.0
            && self.field.any_touching(self.side.enemy(), from.midpoint(to), from.distance(to) / 2.0 + berth, |enemy| {
                let nearest =
                    || enemy.distance_from(nearest_on_segment(from, to, enemy.at)).min(enemy.distance_from(to));
                enemy.formed()
                    && enemy.fighter.formation != Formation::Skirmish
                    && nearest() < berth.min(enemy.distance_from(from) - CLOSING)
            })
    }

    pub fn allows(&self, from: Point, to: Point, berth: f32) -> bool {
        self.game.terrain().walkable(from, to) && !self.is_closed(from, to) && !self.meets_the_enemy(from, to, berth)
    }

    /// Whether a place is out of shot of every fortress, and so many metres from any formed enemy.
    pub fn is_clear(&self, at: Point, berth: f32) -> bool {
        let near = |enemy: &Block| enemy.formed() && enemy.distance_from(at) < berth;
        self.fortresses().all(|(walls, range)| walls.distance(at) >= range)
            && !self.field.any_touching(self.side.enemy(), at, berth, near)
    }

    /// A step toward a goal, round any enemy or fortress in the way and to the same hand as its last. There is none if
    /// it is hemmed in, or if the goal itself is out of reach.
    pub fn step(&self, (from, last): (Point, Point), goal: Point, stride: f32, berth: f32) -> Option<Point> {
        let (terrain, straight) = (self.game.terrain(), (goal - from).clamp_length_max(stride));
        if !self.is_closed(from, from + straight) && !self.meets_the_enemy(from, from + straight, berth) {
            return Some(straight);
        }
        let hand = straight.perp_dot(last).signum();
        let swerves = [hand, -hand].into_iter().flat_map(|hand| SWERVES.map(|degrees| hand * degrees));
        let is_open = |&step: &Point| {
            let to = from + step;
            terrain.within(to) == to && self.allows(from, to, berth) && terrain.dry(to, goal)
        };
        let mut steps = swerves.map(|degrees| turned(straight, degrees)).filter(|step| step.dot(last) >= 0.0);
        self.is_clear(goal, berth).then(|| steps.find(is_open)).flatten()
    }

    /// The end of as much of a walk as they can make, by a bridge if need be.
    pub fn furthest(&self, from: Point, to: Point) -> Point {
        let terrain = self.game.terrain();
        let route = if terrain.walkable(from, to) { None } else { terrain.route(from, to, Travel::AcrossCountry, &[]) };
        let (mut at, mut left) = (from, from.distance(to));
        for next in line::evenly(&[vec![from], route.unwrap_or(vec![to])].concat(), self.shot()) {
            if left <= 0.0 || !self.allows(at, next, self.shot()) {
                break;
            }
            (at, left) = (next, left - at.distance(next));
        }
        at
    }

    /// Whether water, whole bridges allowed for, leaves a way between two places of about so many metres or less.
    pub fn connects(&self, from: Point, to: Point, metres: f32) -> bool {
        let (terrain, to) = (self.game.terrain(), self.game.terrain().footing(to));
        let is_open =
            |way: &[Point]| !way.windows(2).any(|leg| self.campaign.is_broken_between(terrain, leg[0], leg[1]));
        let by_a_bridge = || {
            let way = [vec![from], terrain.route(from, to, Travel::AcrossCountry, &self.barriers())?].concat();
            Some(line::length(&way) <= metres * WAY_ROUND && is_open(&way))
        };
        from.distance(to) <= metres
            && ((terrain.walkable(from, to) && is_open(&[from, to])) || by_a_bridge() == Some(true))
    }

    /// Its units that are within so many metres of a place and can get to it. A brigade goes by its first.
    pub fn units_by(&self, place: Point, metres: f32) -> Vec<&'a Block> {
        let mut near = Vec::new();
        self.field.each_near(self.side, place, metres, |block| near.push(block));
        near.sort_unstable_by_key(|block| block.id);
        let brigades = near.chunk_by(|one, next| one.command == next.command);
        brigades.filter(|units| self.connects(units[0].at, place, metres)).flatten().copied().collect()
    }

    pub fn fit_by(&self, place: Point, metres: f32) -> f32 {
        self.units_by(place, metres).iter().map(|block| block.fit).sum()
    }

    /// How far troops who were to come on at those places must be moved to be out of shot: the least, and homeward.
    pub fn shift_to_clear(&self, places: &[Point], home: Point) -> Option<Point> {
        let (terrain, back) = (self.game.terrain(), toward(*places.first()?, home));
        let ways = [0.0].into_iter().chain(SWERVES.into_iter().flat_map(|degrees| [degrees, -degrees]));
        let ring = |ring: u8| ways.clone().map(move |degrees| turned(back, degrees) * f32::from(ring) * A_RING);
        let is_free = |at: Point, to: Point| (at == to || terrain.dry(at, to)) && self.is_clear(to, self.shot());
        (0..RINGS).flat_map(ring).find(|&shift| places.iter().all(|&at| is_free(at, terrain.within(at + shift))))
    }
}
