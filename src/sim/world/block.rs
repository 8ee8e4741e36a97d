//! The ground that a unit covers, and how it stands to another.

use glam::{Vec2, Vec2Swizzles, Vec4};

use super::unit::{Activity, Behaviour};
use crate::{
    rules::{
        Minutes, Point,
        combat::Fighter,
        measure::{nearest_on_segment, right_of, toward},
        troops::{Arm, Formation, Ground},
    },
    scenario::cast::{CommandId, SideId, UnitId},
};

/// Metres beyond the end of a front that still count as in it.
const GRAZES: f32 = 5.0;
/// The cosine of the angle at which a front ends and a flank begins.
const ABEAM: f32 = 0.05;

/// A unit as it stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub id: UnitId,
    pub side: SideId,
    pub command: CommandId,
    pub present: bool,
    pub at: Point,
    pub facing: Point,
    pub moved: Point,
    pub half_width: f32,
    pub depth: f32,
    pub fighter: Fighter,
    pub began: u32,
    pub fit: f32,
    pub starving: bool,
    /// It has no powder but what it carries.
    pub wagons_empty: bool,
    pub disorder: f32,
    pub marched: f32,
    pub activity: Activity,
    pub behaviour: Behaviour,
    /// Within musket shot of a formed enemy.
    pub engaged: bool,
    pub under_fire: bool,
    pub spent: bool,
    pub under_command: bool,
    /// Metres from the place that its brigadier has given it.
    pub out_of_place: f32,
    /// It is steady, in its place and as its brigadier wants it, so that its colonel has nothing to decide.
    pub settled: bool,
    /// Its brigade is on the road, and it has yet to file off.
    pub waits_its_turn: bool,
    /// It is tired or has fired.
    pub needs_rest: bool,
    /// When time alone will change it.
    pub expires: Option<Minutes>,
}

impl Block {
    pub fn arm(&self) -> Arm {
        self.fighter.troops.arm
    }

    pub fn formed(&self) -> bool {
        self.fighter.nerve.formed()
    }

    /// Metres from its middle to its furthest corner, at the most. A column of march is met only at its head.
    pub fn radius(&self) -> f32 {
        self.half_width + if self.fighter.formation == Formation::March { 0.0 } else { self.depth / 2.0 }
    }

    /// Skirmishers and columns of march take up no ground of their own.
    pub fn in_close_order(&self) -> bool {
        self.formed() && !matches!(self.fighter.formation, Formation::Skirmish | Formation::March)
    }

    /// Metres from a place to its front.
    pub fn distance_from(&self, place: Point) -> f32 {
        let (left, right) = self.ends();
        nearest_on_segment(left, right, place).distance(place)
    }

    pub fn ends(&self) -> (Point, Point) {
        let half = right_of(self.facing) * self.half_width;
        (self.at - half, self.at + half)
    }

    /// The shortest line from its front to another's.
    pub fn gap_to(&self, other: &Self) -> Point {
        // From each end of either front to the nearest point of the other, all four at once.
        let (own, his, apart) = (right_of(self.facing), right_of(other.facing), other.at - self.at);
        let (mine, theirs) =
            (Vec2::new(-self.half_width, self.half_width), Vec2::new(-other.half_width, other.half_width));
        let on_his = (mine * own.dot(his) - apart.dot(his)).max(theirs.xx()).min(theirs.yy());
        let on_mine = (theirs * own.dot(his) + apart.dot(own)).max(mine.xx()).min(mine.yy());
        let (from, to) = (Vec4::from((mine, on_mine)), Vec4::from((on_his, theirs)));
        let (east, north) = (apart.x + his.x * to - own.x * from, apart.y + his.y * to - own.y * from);
        let squares = east * east + north * north;
        let shortest = squares.cmpeq(Vec4::splat(squares.min_element())).bitmask().trailing_zeros() as usize % 4;
        Point::new(east[shortest], north[shortest])
    }

    /// Whether its front cuts across another's.
    pub fn crosses(&self, other: &Self) -> bool {
        let straddles =
            |one: &Self, (a, b): (Point, Point)| (a - one.at).dot(one.facing) * (b - one.at).dot(one.facing) < 0.0;
        straddles(self, other.ends()) && straddles(other, self.ends())
    }

    /// Whether another's centre would go through its front, if it moved so much more than this one.
    pub fn pierced_by(&self, other: &Self, step: Point) -> bool {
        let from = other.at - self.at;
        let (before, after) = (from.dot(self.facing), (from + step).dot(self.facing));
        before * after < 0.0 && (from + step * before / (before - after)).length() < self.half_width + GRAZES
    }

    /// Whether someone at this place is on its flank or in its rear.
    pub fn exposed_to(&self, place: Point) -> bool {
        let all_round = matches!(self.fighter.formation, Formation::Square | Formation::Skirmish)
            || matches!(self.fighter.ground, Ground::Village | Ground::Farm | Ground::Redoubt);
        !all_round && toward(self.at, place).dot(self.facing) < ABEAM
    }

    pub fn firing(&self) -> bool {
        matches!(self.activity, Activity::Fire(_))
    }

    /// Among trees or houses, and not giving itself away.
    pub fn lies_hidden(&self) -> bool {
        self.fighter.ground.hides() && !self.firing()
    }
}
